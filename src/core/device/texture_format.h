/* Questions about texture formats that only the library asks. */
#ifndef VTX_CORE_DEVICE_TEXTURE_FORMAT_H
#define VTX_CORE_DEVICE_TEXTURE_FORMAT_H

#include "core/device/texture_table.h"

/* NULL and VTX_ERROR_ARGUMENT for an unknown value, which the message calls `what`. */
const vtx_format_facts *vtx_format_facts_of(vtx_format format, const char *what, vtx_error *error);

static inline bool vtx_format_is_plain(const vtx_format_facts *facts) {
    return facts->storage <= VTX_STORAGE_PACKED;
}

/* The bytes that byte order reverses: one channel, or the whole of a packed texel. */
static inline uint32_t vtx_format_word_bytes(const vtx_format_facts *facts) {
    return facts->storage == VTX_STORAGE_PACKED ? facts->block_bytes : (facts->bits[0] + 7U) / 8;
}

/* Which of a plain format's fields holds component 0 to 3 (r, g, b, a); -1 if none does. Depth and
 * stencil count as component 0. */
int vtx_format_field(const vtx_format_facts *facts, uint32_t component);

/* The format of one plane's texels in a buffer. */
vtx_format vtx_plane_format(const vtx_format_facts *facts, uint32_t plane);

#endif
