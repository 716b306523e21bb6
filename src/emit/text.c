#include "emit/text.h"

#include "core/layout/field.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* Far more than one call puts: a few names. Some C libraries refuse a size above INT_MAX. */
#define MOST_AT_ONCE ((size_t)8 * VTX_MAX_NAME_LENGTH)

#define HASH_PRIME UINT64_C(0x100000001b3)

static VTX_NOINLINE VTX_PRINTF(2, 0) void add_to_hash(uint64_t *hash, const char *format,
                                                      va_list arguments) {
    char piece[2 * VTX_MAX_NAME_LENGTH];
    vsnprintf(piece, sizeof piece, format, arguments);
    for (const char *at = piece; *at; at++)
        *hash = (*hash ^ (unsigned char)*at) * HASH_PRIME;
}

void vtx_put(vtx_text *text, const char *format, ...) {
    char *end = text->data ? text->data + text->length : NULL;
    const size_t room = text->data ? text->capacity - (size_t)text->length : 0;
    va_list arguments;
    va_start(arguments, format);
    if (text->hash)
        add_to_hash(text->hash, format, arguments);
    else
        text->length +=
            (uint64_t)vsnprintf(end, room < MOST_AT_ONCE ? room : MOST_AT_ONCE, format, arguments);
    va_end(arguments);
}

void vtx_put_lengths(vtx_text *text, const uint32_t array[VTX_MAX_ARRAY_RANK],
                     const char *runtime) {
    for (uint32_t i = 0; i < vtx_array_rank(array); i++) {
        if (array[i] == VTX_RUNTIME_SIZED)
            vtx_put(text, "[%s]", runtime);
        else
            vtx_put(text, "[%" PRIu32 "]", array[i]);
    }
}
