#include "core/base/fail.h"

#include "core/base/text.h"
#include "core/base/utf8.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *vtx_status_name(vtx_status status) {
    static const char *const names[] = {
        "VTX_OK",          "VTX_ERROR_ARGUMENT", "VTX_ERROR_NOT_FOUND", "VTX_ERROR_UNSUPPORTED",
        "VTX_ERROR_LIMIT", "VTX_ERROR_BOUNDS",   "VTX_ERROR_RANGE",     "VTX_ERROR_MISMATCH",
        "VTX_ERROR_PARSE", "VTX_ERROR_MEMORY",
    };
    return (size_t)status < VTX_COUNTOF(names) ? names[status] : "invalid";
}

/* Ends a message that did not fit with "...", between two UTF-8 characters. */
static void mark_cut(char *message, size_t capacity) {
    size_t end = capacity - sizeof "...";
    while (end > 0 && vtx_utf8_continues(message[end]))
        end--;
    memcpy(message + end, "...", sizeof "...");
}

/* Names come from users' files; they must not break the line or steer a terminal. */
static void hide_control_characters(char *message) {
    for (; *message; message++)
        if ((unsigned char)*message < 0x20 || *message == 0x7f)
            *message = '?';
}

void vtx_report(vtx_error *error, vtx_status status, const char *format, ...) {
    if (!error)
        return;
    vtx_error report = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(report.message, sizeof report.message, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof report.message)
        mark_cut(report.message, sizeof report.message);
    hide_control_characters(report.message);
    *error = report;
}

/* A long path gives way to the reason. The error's `file` has all of it. */
#define MOST_PATH_BYTES 72

void vtx_locate(vtx_error *error, const char *file, uint32_t line, uint32_t column) {
    if (!error)
        return;
    char place[MOST_PATH_BYTES + sizeof "...:4294967295:4294967295: "];
    vtx_text text = VTX_TEXT_IN(place);
    if (file && *file) {
        const size_t length = strlen(file);
        const char *shown = length > MOST_PATH_BYTES ? file + length - MOST_PATH_BYTES : file;
        while (shown != file && vtx_utf8_continues(*shown))
            shown++;
        vtx_put(&text, "%s%s:", shown == file ? "" : "...", shown);
    }
    vtx_put(&text, "%" PRIu32 ":%" PRIu32 ": ", line, column);
    vtx_report(error, error->status, "%s%s", place, error->message);
    error->file = file;
    error->line = line;
    error->column = column;
    error->reason = (uint32_t)text.length;
}

bool vtx_check_bytes(const char *what, const void *data, size_t size, size_t needed,
                     vtx_error *error) {
    if (!data && needed > 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: the data is NULL, but %zu bytes are needed", what, needed);
    if (size > PTRDIFF_MAX)
        return VTX_FAIL(error, VTX_ERROR_BOUNDS,
                        "%.100s: size %zu is above PTRDIFF_MAX; was it a negative number?", what,
                        size);
    if (size < needed)
        return VTX_FAIL(error, VTX_ERROR_BOUNDS, "%.100s: has %zu bytes, but %zu are needed", what,
                        size, needed);
    return true;
}
