#include "core/base/fail.h"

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
    while (end > 0 && ((unsigned char)message[end] & 0xc0) == 0x80)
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
