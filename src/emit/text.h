/* Text that is written twice: once to learn its length, and once into the caller's buffer. */
#ifndef VTX_EMIT_TEXT_H
#define VTX_EMIT_TEXT_H

#include "core/base/compiler.h"
#include "vtxlayout/layout.h"

typedef struct vtx_text {
    char *data;      /* NULL to count only */
    size_t capacity; /* if there is data: enough for all that will be put, and a NUL */
    uint64_t length;
    uint64_t *hash; /* if not NULL, what is put goes into this hash and nowhere else */
} vtx_text;

#define VTX_EMPTY_HASH UINT64_C(0xcbf29ce484222325) /* the hash is 64-bit FNV-1a */

/* For a hash, one call may put at most one name. */
void vtx_put(vtx_text *text, const char *format, ...) VTX_PRINTF(2, 3);

/* "[2][3]". A runtime length is `runtime`, between its brackets. */
void vtx_put_lengths(vtx_text *text, const uint32_t array[VTX_MAX_ARRAY_RANK], const char *runtime);

#endif
