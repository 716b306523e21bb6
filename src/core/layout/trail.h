/* Messages about a member, that keep their numbers and their fix however long the names are. */
#ifndef VTX_CORE_LAYOUT_TRAIL_H
#define VTX_CORE_LAYOUT_TRAIL_H

#include "core/base/fail.h"

/* The way from the root to a member, kept on the stack. NULL is the root itself. */
typedef struct vtx_trail {
    const struct vtx_trail *outer;
    const char *name;
    uint32_t indices; /* how many times "[0]" follows the name */
} vtx_trail;

/* Reports "outer.name: text". The start of the path gives way to the text. */
void vtx_report_at(vtx_error *error, vtx_status status, const vtx_trail *trail, const char *format,
                   ...) VTX_PRINTF(4, 5);

#define VTX_FAIL_AT(error, status, trail, ...)                                                     \
    (vtx_report_at(error, status, trail, __VA_ARGS__), false)

typedef struct vtx_short_name {
    char text[64];
} vtx_short_name;

/* The name, with "..." for its middle if it is too long. */
vtx_short_name vtx_shorten(const char *name, size_t length);

#endif
