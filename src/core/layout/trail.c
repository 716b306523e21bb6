#include "core/layout/trail.h"

#include "core/base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define ELLIPSIS "..."
#define ELLIPSIS_LENGTH (sizeof ELLIPSIS - 1)
#define MESSAGE_SIZE sizeof(((vtx_error *)0)->message)

vtx_short_name vtx_shorten(const char *name, size_t length) {
    vtx_short_name result = {{0}};
    if (length < sizeof result.text) {
        memcpy(result.text, name, length);
        return result;
    }
    size_t head = (sizeof result.text - sizeof ELLIPSIS) / 2;
    size_t tail = head;
    while (head > 0 && vtx_utf8_continues(name[head]))
        head--;
    while (tail > 0 && vtx_utf8_continues(name[length - tail]))
        tail--;
    snprintf(result.text, sizeof result.text, "%.*s" ELLIPSIS "%.*s", (int)head, name, (int)tail,
             name + length - tail);
    return result;
}

static char *prepend(char *text, const char *prefix, size_t length) {
    return memcpy(text - length, prefix, length);
}

/* Writes the path so that it ends at `end`, and gives its start. The last name is always written;
 * those before it are as long as they fit in `room`. */
static char *prepend_path(char *end, const vtx_trail *trail, size_t room) {
    char *start = end;
    for (; trail; trail = trail->outer) {
        const vtx_short_name name = vtx_shorten(trail->name, strlen(trail->name));
        const size_t length = strlen(name.text);
        if (start != end) {
            const size_t step = length + trail->indices * strlen("[0]") + strlen(".");
            if ((size_t)(end - start) + step + (trail->outer ? ELLIPSIS_LENGTH : 0) > room)
                return prepend(start, ELLIPSIS, ELLIPSIS_LENGTH);
            start = prepend(start, ".", strlen("."));
        }
        for (uint32_t i = 0; i < trail->indices; i++)
            start = prepend(start, "[0]", strlen("[0]"));
        start = prepend(start, name.text, length);
    }
    return start;
}

void vtx_report_at(vtx_error *error, vtx_status status, const vtx_trail *trail, const char *format,
                   ...) {
    if (!error)
        return;
    char text[MESSAGE_SIZE - sizeof ": " + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    char path[MESSAGE_SIZE] = {0};
    const size_t room = sizeof text - 1 - strlen(text);
    vtx_report(error, status, "%s: %s",
               trail ? prepend_path(&path[sizeof path - 1], trail, room) : "layout", text);
}
