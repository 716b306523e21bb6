/* The types of fields, sources and targets. */
#ifndef VTXLAYOUT_TYPE_H
#define VTXLAYOUT_TYPE_H

#include "error.h"

VTX_BEGIN_API_

/* Constant expressions for any vector (1 to 4 components) and any matrix (2 to 4 columns and rows)
 * of a plain scalar. Arguments out of range give VTX_TYPE_NONE. */
#define VTX_VEC(scalar, n) VTX_SHAPE_(scalar, 1, n, 1)
#define VTX_MAT(scalar, columns, rows) VTX_SHAPE_(scalar, columns, rows, (columns) == 1 ? 1 : 2)

#define VTX_WITHIN_(value, low, high) ((int64_t)(value) >= (low) && (int64_t)(value) <= (high))
#define VTX_SHAPE_(scalar, columns, rows, least_rows)                                              \
    ((vtx_type)(VTX_WITHIN_(scalar, VTX_F16, VTX_SNORM16) && VTX_WITHIN_(columns, 1, 4) &&         \
                        VTX_WITHIN_(rows, least_rows, 4)                                           \
                    ? (uint32_t)(scalar) | ((uint32_t)(rows)-1) << 8 |                             \
                          ((uint32_t)(columns)-1) << 12                                            \
                    : 0))

typedef enum vtx_type {
    VTX_TYPE_NONE,

    /* Plain scalars. */
    VTX_F16,
    VTX_F32,
    VTX_F64,
    VTX_I8,
    VTX_U8,
    VTX_I16,
    VTX_U16,
    VTX_I32,
    VTX_U32,
    VTX_I64,
    VTX_U64,
    VTX_BOOL, /* 4 bytes; 1 under METAL and HOST; C's bool in a source or a target */
    VTX_UNORM8,
    VTX_SNORM8,
    VTX_UNORM16,
    VTX_SNORM16,

    /* Packed: whole vectors, never an argument of VTX_VEC. x is in the lowest bits. */
    VTX_UNORM10_10_10_2,
    VTX_SNORM10_10_10_2,
    VTX_UFLOAT11_11_10,
    VTX_UNORM8X4_BGRA, /* in memory: z, y, x, w */
    VTX_OCT_SNORM8X2,  /* a unit vec3, octahedral, that the shader unfolds from a snorm8x2 */
    VTX_OCT_SNORM16X2, /* likewise from a snorm16x2 */

    /* Only in a source or a target, or under VTX_RULES_HOST; each is one uint32_t. */
    VTX_HEX_RGBA, /* the colour 0xRRGGBBAA */
    VTX_RAW32,    /* a word to store little-endian as it is, in any 4-byte field */

    /* Packed colours. sRGB's bytes are r, g, b and a linear a; a vertex fetch reads them as unorm8,
     * for the shader to decode. */
    VTX_SRGB8X3,
    VTX_SRGB8X4,
    VTX_UFLOAT9_9_9_E5, /* RGB9E5: three mantissas, from the lowest bits, that share an exponent */

    /* Vectors. */
    VTX_VEC2H = VTX_F16 | 0x100,
    VTX_VEC3H = VTX_F16 | 0x200,
    VTX_VEC4H = VTX_F16 | 0x300,
    VTX_VEC2F = VTX_F32 | 0x100,
    VTX_VEC3F = VTX_F32 | 0x200,
    VTX_VEC4F = VTX_F32 | 0x300,
    VTX_VEC2D = VTX_F64 | 0x100,
    VTX_VEC3D = VTX_F64 | 0x200,
    VTX_VEC4D = VTX_F64 | 0x300,
    VTX_VEC2I = VTX_I32 | 0x100,
    VTX_VEC3I = VTX_I32 | 0x200,
    VTX_VEC4I = VTX_I32 | 0x300,
    VTX_VEC2U = VTX_U32 | 0x100,
    VTX_VEC3U = VTX_U32 | 0x200,
    VTX_VEC4U = VTX_U32 | 0x300,
    VTX_VEC2B = VTX_BOOL | 0x100,
    VTX_VEC3B = VTX_BOOL | 0x200,
    VTX_VEC4B = VTX_BOOL | 0x300,
    VTX_I8X2 = VTX_I8 | 0x100,
    VTX_I8X3 = VTX_I8 | 0x200,
    VTX_I8X4 = VTX_I8 | 0x300,
    VTX_U8X2 = VTX_U8 | 0x100,
    VTX_U8X3 = VTX_U8 | 0x200,
    VTX_U8X4 = VTX_U8 | 0x300,
    VTX_I16X2 = VTX_I16 | 0x100,
    VTX_I16X3 = VTX_I16 | 0x200,
    VTX_I16X4 = VTX_I16 | 0x300,
    VTX_U16X2 = VTX_U16 | 0x100,
    VTX_U16X3 = VTX_U16 | 0x200,
    VTX_U16X4 = VTX_U16 | 0x300,
    VTX_I64X2 = VTX_I64 | 0x100,
    VTX_I64X3 = VTX_I64 | 0x200,
    VTX_I64X4 = VTX_I64 | 0x300,
    VTX_U64X2 = VTX_U64 | 0x100,
    VTX_U64X3 = VTX_U64 | 0x200,
    VTX_U64X4 = VTX_U64 | 0x300,
    VTX_UNORM8X2 = VTX_UNORM8 | 0x100,
    VTX_UNORM8X3 = VTX_UNORM8 | 0x200,
    VTX_UNORM8X4 = VTX_UNORM8 | 0x300,
    VTX_SNORM8X2 = VTX_SNORM8 | 0x100,
    VTX_SNORM8X3 = VTX_SNORM8 | 0x200,
    VTX_SNORM8X4 = VTX_SNORM8 | 0x300,
    VTX_UNORM16X2 = VTX_UNORM16 | 0x100,
    VTX_UNORM16X3 = VTX_UNORM16 | 0x200,
    VTX_UNORM16X4 = VTX_UNORM16 | 0x300,
    VTX_SNORM16X2 = VTX_SNORM16 | 0x100,
    VTX_SNORM16X3 = VTX_SNORM16 | 0x200,
    VTX_SNORM16X4 = VTX_SNORM16 | 0x300,

    /* Float matrices, columns first: MAT4X3 has four columns of three rows. */
    VTX_MAT2X2H = VTX_F16 | 0x1100,
    VTX_MAT2X3H = VTX_F16 | 0x1200,
    VTX_MAT2X4H = VTX_F16 | 0x1300,
    VTX_MAT3X2H = VTX_F16 | 0x2100,
    VTX_MAT3X3H = VTX_F16 | 0x2200,
    VTX_MAT3X4H = VTX_F16 | 0x2300,
    VTX_MAT4X2H = VTX_F16 | 0x3100,
    VTX_MAT4X3H = VTX_F16 | 0x3200,
    VTX_MAT4X4H = VTX_F16 | 0x3300,
    VTX_MAT2X2F = VTX_F32 | 0x1100,
    VTX_MAT2X3F = VTX_F32 | 0x1200,
    VTX_MAT2X4F = VTX_F32 | 0x1300,
    VTX_MAT3X2F = VTX_F32 | 0x2100,
    VTX_MAT3X3F = VTX_F32 | 0x2200,
    VTX_MAT3X4F = VTX_F32 | 0x2300,
    VTX_MAT4X2F = VTX_F32 | 0x3100,
    VTX_MAT4X3F = VTX_F32 | 0x3200,
    VTX_MAT4X4F = VTX_F32 | 0x3300,
    VTX_MAT2X2D = VTX_F64 | 0x1100,
    VTX_MAT2X3D = VTX_F64 | 0x1200,
    VTX_MAT2X4D = VTX_F64 | 0x1300,
    VTX_MAT3X2D = VTX_F64 | 0x2100,
    VTX_MAT3X3D = VTX_F64 | 0x2200,
    VTX_MAT3X4D = VTX_F64 | 0x2300,
    VTX_MAT4X2D = VTX_F64 | 0x3100,
    VTX_MAT4X3D = VTX_F64 | 0x3200,
    VTX_MAT4X4D = VTX_F64 | 0x3300,

    VTX_TYPE_FORCE_32_BITS = 0x7fffffff
} vtx_type;

typedef struct vtx_type_info {
    vtx_type scalar;        /* a packed type is its own scalar */
    uint32_t columns, rows; /* a vector is one column; a packed type has a row per component */
    uint32_t size;          /* without padding; 0 for an invalid type */
} vtx_type_info;

/* All zero for an invalid type. bool counts as 4 bytes. */
vtx_type_info vtx_type_describe(vtx_type type);

/* A static string that vtx_type_parse reads back, such as "f32", "vec3f", "mat4x3h" or "unorm8x4";
 * "invalid" for an unknown value. */
const char *vtx_type_name(vtx_type type);

/* Takes WGSL, GLSL and WebGPU spellings: "vec3f", "vec3<f32>", "vec3", "float32x3". It also takes
 * any scalar's name with a shape, columns first: "f32x3", "u8x2x2".
 * Gives VTX_TYPE_NONE for NULL or an unknown name. */
vtx_type vtx_type_parse(const char *name);

VTX_END_API_

#endif
