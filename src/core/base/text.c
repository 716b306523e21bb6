#include "core/base/text.h"

#include "core/base/arithmetic.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static VTX_NOINLINE VTX_PRINTF(2, 0) void add_to_hash(uint64_t *hash, const char *format,
                                                      va_list arguments) {
    char piece[VTX_MAX_PUT / 4];
    vsnprintf(piece, sizeof piece, format, arguments);
    *hash = vtx_hash_bytes(*hash, piece, strlen(piece));
}

void vtx_put(vtx_text *text, const char *format, ...) {
    const bool has_room = text->data && text->length < text->capacity;
    char *end = has_room ? text->data + text->length : NULL;
    /* Some C libraries refuse a size above INT_MAX. */
    const size_t room = has_room ? VTX_MIN(text->capacity - (size_t)text->length, VTX_MAX_PUT) : 0;
    va_list arguments;
    va_start(arguments, format);
    if (text->hash)
        add_to_hash(text->hash, format, arguments);
    else
        text->length += (uint64_t)vsnprintf(end, room, format, arguments);
    va_end(arguments);
}
