/* The list of flat kernels, which every kernel set instantiates.
 *
 * A set defines each generic function as f(to, from, to_size, from_size, argument), for one unit or
 * for one block of them. Inlined with the constants below, it becomes the body of a kernel.
 */
#ifndef VTX_WRITER_KERNELS_FORMATS_H
#define VTX_WRITER_KERNELS_FORMATS_H

#include "writer/kernels/endian.h"
#include "writer/kernels/kernels.h"

#define BYTE_SHIFT(index) (8 * (vtx_host_is_big_endian() ? 3 - (index) : (index)))
#define FIELDS_UNORM10 ((vtx_bitfields){{0, 10, 20, 30}, {10, 10, 10, 2}, false})
#define FIELDS_SNORM10 ((vtx_bitfields){{0, 10, 20, 30}, {10, 10, 10, 2}, true})
#define FIELDS_HEX ((vtx_bitfields){{24, 16, 8, 0}, {8, 8, 8, 8}, false})
#define FIELDS_BGRA                                                                                \
    ((vtx_bitfields){                                                                              \
        {BYTE_SHIFT(2), BYTE_SHIFT(1), BYTE_SHIFT(0), BYTE_SHIFT(3)}, {8, 8, 8, 8}, false})

/* clang-format off */

/* name, generic function, unit size out and in, table entry, argument */
#define FOR_EACH_KERNEL(KERNEL) \
    KERNEL(decode_f16,     decode_half,       4,  2,  decode[VTX_F16],              0) \
    KERNEL(decode_f64,     decode_double,     4,  8,  decode[VTX_F64],              0) \
    KERNEL(decode_i8,      decode_integer,    4,  1,  decode[VTX_I8],               true) \
    KERNEL(decode_u8,      decode_integer,    4,  1,  decode[VTX_U8],               false) \
    KERNEL(decode_i16,     decode_integer,    4,  2,  decode[VTX_I16],              true) \
    KERNEL(decode_u16,     decode_integer,    4,  2,  decode[VTX_U16],              false) \
    KERNEL(decode_i32,     decode_integer,    4,  4,  decode[VTX_I32],              true) \
    KERNEL(decode_unorm8,  decode_normalized, 4,  1,  decode[VTX_UNORM8],           false) \
    KERNEL(decode_snorm8,  decode_normalized, 4,  1,  decode[VTX_SNORM8],           true) \
    KERNEL(decode_unorm16, decode_normalized, 4,  2,  decode[VTX_UNORM16],          false) \
    KERNEL(decode_snorm16, decode_normalized, 4,  2,  decode[VTX_SNORM16],          true) \
    KERNEL(decode_unorm10, decode_bitfields,  16, 4,  decode[VTX_UNORM10_10_10_2],  FIELDS_UNORM10) \
    KERNEL(decode_snorm10, decode_bitfields,  16, 4,  decode[VTX_SNORM10_10_10_2],  FIELDS_SNORM10) \
    KERNEL(decode_bgra,    decode_bitfields,  16, 4,  decode[VTX_UNORM8X4_BGRA],    FIELDS_BGRA) \
    KERNEL(decode_hex,     decode_bitfields,  16, 4,  decode[VTX_HEX_RGBA],         FIELDS_HEX) \
    KERNEL(decode_ufloat,  decode_ufloats,    12, 4,  decode[VTX_UFLOAT11_11_10],   0) \
    KERNEL(encode_f16,     encode_half,       2,  4,  encode[VTX_F16],              0) \
    KERNEL(encode_f64,     encode_double,     8,  4,  encode[VTX_F64],              0) \
    KERNEL(encode_i8,      encode_integer,    1,  4,  encode[VTX_I8],               0) \
    KERNEL(encode_u8,      encode_integer,    1,  4,  encode[VTX_U8],               0) \
    KERNEL(encode_i16,     encode_integer,    2,  4,  encode[VTX_I16],              0) \
    KERNEL(encode_u16,     encode_integer,    2,  4,  encode[VTX_U16],              0) \
    KERNEL(encode_unorm8,  encode_normalized, 1,  4,  encode[VTX_UNORM8],           false) \
    KERNEL(encode_snorm8,  encode_normalized, 1,  4,  encode[VTX_SNORM8],           true) \
    KERNEL(encode_unorm16, encode_normalized, 2,  4,  encode[VTX_UNORM16],          false) \
    KERNEL(encode_snorm16, encode_normalized, 2,  4,  encode[VTX_SNORM16],          true) \
    KERNEL(encode_unorm10, encode_bitfields,  4,  16, encode[VTX_UNORM10_10_10_2],  FIELDS_UNORM10) \
    KERNEL(encode_snorm10, encode_bitfields,  4,  16, encode[VTX_SNORM10_10_10_2],  FIELDS_SNORM10) \
    KERNEL(encode_bgra,    encode_bitfields,  4,  16, encode[VTX_UNORM8X4_BGRA],    FIELDS_BGRA) \
    KERNEL(encode_hex,     encode_bitfields,  4,  16, encode[VTX_HEX_RGBA],         FIELDS_HEX) \
    KERNEL(encode_ufloat,  encode_ufloats,    4,  12, encode[VTX_UFLOAT11_11_10],   0) \
    KERNEL(widen_i8,       widen_integer,     4,  1,  widen[VTX_I8],                true) \
    KERNEL(widen_u8,       widen_integer,     4,  1,  widen[VTX_U8],                false) \
    KERNEL(widen_i16,      widen_integer,     4,  2,  widen[VTX_I16],               true) \
    KERNEL(widen_u16,      widen_integer,     4,  2,  widen[VTX_U16],               false) \
    KERNEL(narrow_8,       narrow_integer,    1,  4,  narrow[1],                    0) \
    KERNEL(narrow_16,      narrow_integer,    2,  4,  narrow[2],                    0) \
    KERNEL(fold,           fold_octahedron,   8,  12, fold,                         0) \
    KERNEL(unfold,         unfold_octahedron, 12, 8,  unfold,                       0)

/* clang-format on */

/* The code of 1 in a normalized integer. */
static VTX_ALWAYS_INLINE int32_t largest_code(int bits, bool is_signed) {
    return (1 << (bits - is_signed)) - 1;
}

#endif
