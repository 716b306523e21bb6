/* Text that is appended to a buffer of fixed size, or only measured. */
#ifndef VTX_CORE_BASE_TEXT_H
#define VTX_CORE_BASE_TEXT_H

#include "core/base/compiler.h"

#include <stddef.h>
#include <stdint.h>

typedef struct vtx_text {
    char *data;      /* NULL to measure only; else it ends with a NUL after each vtx_put */
    size_t capacity; /* with the NUL; what does not fit is dropped */
    uint64_t length; /* of all that was put, whether it fitted or not */
    uint64_t *hash;  /* if not NULL, what is put goes into this hash and nowhere else */
} vtx_text;

/* An empty text in an array of char. */
#define VTX_TEXT_IN(array) ((array)[0] = '\0', (vtx_text){array, sizeof(array), 0, NULL})

/* One call may put up to VTX_MAX_PUT bytes, or a quarter of that into a hash. */
#define VTX_MAX_PUT 8192
void vtx_put(vtx_text *text, const char *format, ...) VTX_PRINTF(2, 3);

#define VTX_EMPTY_HASH UINT64_C(0xcbf29ce484222325)

/* Adds bytes to a 64-bit FNV-1a hash. */
static inline uint64_t vtx_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return hash;
}

#endif
