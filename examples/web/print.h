/* The page's answer is JSON on standard output. */
#ifndef WEB_PRINT_H
#define WEB_PRINT_H

#include "cli/escape.h"

#include <inttypes.h>
#include <vtxlayout.h>

static inline void put_text(const char *before, const char *text) {
    fputs(before, stdout);
    put_json_string(stdout, text);
}

static inline void put_problem(const char *message, uint32_t line, uint32_t column) {
    put_text("\"message\": ", message);
    printf(", \"line\": %" PRIu32 ", \"column\": %" PRIu32, line, column);
}

static inline void put_error(const vtx_error *error) {
    fputs("\"error\": {", stdout);
    put_problem(error->message + error->reason, error->line, error->column);
    fputs("}", stdout);
}

#endif
