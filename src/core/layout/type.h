/* What the type table says beyond vtx_type_describe. */
#ifndef VTX_CORE_LAYOUT_TYPE_H
#define VTX_CORE_LAYOUT_TYPE_H

#include "vtxlayout/layout.h"

/* How a type's bits stand for a number. */
typedef enum vtx_kind {
    VTX_KIND_NONE,
    VTX_KIND_FLOAT, /* the UFLOAT types too */
    VTX_KIND_SINT,
    VTX_KIND_UINT, /* RAW32 too */
    VTX_KIND_BOOL,
    VTX_KIND_UNORM, /* BGRA, HEX_RGBA and sRGB too */
    VTX_KIND_SNORM  /* the octahedral types too */
} vtx_kind;

#define VTX_SCALAR_COUNT (VTX_UFLOAT9_9_9_E5 + 1) /* plain and packed, for tables */

vtx_kind vtx_type_kind(vtx_type type);

/* True from VTX_UNORM10_10_10_2 to VTX_UFLOAT9_9_9_E5. */
static inline bool vtx_type_is_packed(vtx_type type) {
    return type > VTX_SNORM16 && type < VTX_SCALAR_COUNT;
}

static inline bool vtx_type_is_srgb(vtx_type type) {
    return type == VTX_SRGB8X3 || type == VTX_SRGB8X4;
}

/* The unorm8 vector that an sRGB type is placed and fetched as. Any other type stays as it is. */
static inline vtx_type vtx_type_without_srgb(vtx_type type) {
    return type == VTX_SRGB8X3 ? VTX_UNORM8X3 : type == VTX_SRGB8X4 ? VTX_UNORM8X4 : type;
}

/* The bytes of one component of a valid type, or of the whole of a packed one. Only bool's depends
 * on the rules. */
uint32_t vtx_scalar_size(vtx_type type, vtx_rules rules);

/* The u32 or vec2u in which a shader receives a normalized or packed type of 4 or 8 bytes. Any
 * other type is its own carrier. */
vtx_type vtx_type_carrier(vtx_type type);

/* The type that has this name in the library, in WGSL's long form or as a WebGPU format; else
 * VTX_TYPE_NONE. vtx_type_parse adds GLSL's spellings. */
vtx_type vtx_type_named(const char *name);

#endif
