/* What the type table says beyond vtx_type_describe. */
#ifndef VTX_CORE_LAYOUT_TYPE_H
#define VTX_CORE_LAYOUT_TYPE_H

#include "core/layout/rules.h"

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

typedef struct vtx_scalar_facts {
    vtx_kind kind;
    uint8_t size;
    uint8_t packed_rows;     /* 0 for a plain scalar */
    const char *names[4][4]; /* by columns - 1 and rows - 1; NULL for what is no type */
    const char *webgpu;      /* float32, as in float32x3 */
} vtx_scalar_facts;

/* The table is visible so that its look-ups inline: a small write makes dozens of them. */
extern const vtx_scalar_facts vtx_scalars[VTX_SCALAR_COUNT];

/* A vtx_type has its scalar in the low byte, and then its rows and its columns, less one. */
static inline uint32_t vtx_scalar_bits(vtx_type type) {
    return (uint32_t)type & 0xff;
}

static inline uint32_t vtx_row_bits(vtx_type type) {
    return (uint32_t)type >> 8 & 3;
}

static inline uint32_t vtx_column_bits(vtx_type type) {
    return (uint32_t)type >> 12 & 3;
}

/* NULL for an invalid type. */
static inline const char *vtx_valid_type_name(vtx_type type) {
    if (((uint32_t)type & ~0x3300U) >= VTX_SCALAR_COUNT)
        return NULL;
    return vtx_scalars[vtx_scalar_bits(type)].names[vtx_column_bits(type)][vtx_row_bits(type)];
}

/* vtx_type_describe, inline. */
static inline vtx_type_info vtx_type_facts(vtx_type type) {
    if (!vtx_valid_type_name(type))
        return (vtx_type_info){VTX_TYPE_NONE, 0, 0, 0};
    const vtx_scalar_facts *facts = &vtx_scalars[vtx_scalar_bits(type)];
    const uint32_t columns = vtx_column_bits(type) + 1;
    const uint32_t rows = vtx_row_bits(type) + 1;
    return (vtx_type_info){(vtx_type)vtx_scalar_bits(type), columns,
                           facts->packed_rows ? facts->packed_rows : rows,
                           columns * rows * facts->size};
}

static inline vtx_kind vtx_type_kind(vtx_type type) {
    return vtx_valid_type_name(type) ? vtx_scalars[vtx_scalar_bits(type)].kind : VTX_KIND_NONE;
}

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
static inline uint32_t vtx_scalar_size(vtx_type type, vtx_rules rules) {
    if (vtx_scalar_bits(type) == VTX_BOOL && vtx_rule_sets[rules].one_byte_bool)
        return 1;
    return vtx_scalars[vtx_scalar_bits(type)].size;
}

/* The u32 or vec2u in which a shader receives a normalized or packed type of 4 or 8 bytes. Any
 * other type is its own carrier. */
vtx_type vtx_type_carrier(vtx_type type);

/* The type that has this name in the library, in WGSL's long form or as a WebGPU format; else
 * VTX_TYPE_NONE. vtx_type_parse adds GLSL's spellings. */
vtx_type vtx_type_named(const char *name);

#endif
