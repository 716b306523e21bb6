/* The vector primitives on WebAssembly's SIMD. avx2.h has the same names, and their meanings.
 * This set has no fused multiply-add and no half floats, so it builds both from what it has. */
#ifndef VTX_WRITER_KERNELS_WASM_H
#define VTX_WRITER_KERNELS_WASM_H

#include "writer/kernels/primitive.h"
#include "writer/kernels/scalar.h"

#include <wasm_simd128.h>

#define VECTOR_TARGET /* a module that has these instructions needs them to load at all */

#define LANES 4
typedef v128_t lanes;
typedef struct column_bytes {
    lanes low, high;
} column_bytes;

BINARY_PRIMITIVE(f_add, wasm_f32x4_add(a, b))
BINARY_PRIMITIVE(f_sub, wasm_f32x4_sub(a, b))
BINARY_PRIMITIVE(f_mul, wasm_f32x4_mul(a, b))
BINARY_PRIMITIVE(f_div, wasm_f32x4_div(a, b))
/* On x86, pmin and pmax are one instruction each, where min and max are about eight. */
BINARY_PRIMITIVE(f_min, wasm_f32x4_pmin(b, a))
BINARY_PRIMITIVE(f_max, wasm_f32x4_pmax(b, a))
BINARY_PRIMITIVE(f_less, wasm_f32x4_lt(a, b))
BINARY_PRIMITIVE(f_equal, wasm_f32x4_eq(a, b))
BINARY_PRIMITIVE(i_add, wasm_i32x4_add(a, b))
BINARY_PRIMITIVE(i_sub, wasm_i32x4_sub(a, b))
BINARY_PRIMITIVE(i_min, wasm_u32x4_min(a, b))
BINARY_PRIMITIVE(i_max, wasm_i32x4_max(a, b))
BINARY_PRIMITIVE(bytes_min, wasm_u8x16_min(a, b))
BINARY_PRIMITIVE(bit_and, wasm_v128_and(a, b))
BINARY_PRIMITIVE(bit_or, wasm_v128_or(a, b))
BINARY_PRIMITIVE(bit_xor, wasm_v128_xor(a, b))
BINARY_PRIMITIVE(narrow_windows, wasm_u16x8_narrow_i32x4(a, b))
UNARY_PRIMITIVE(f_sqrt, wasm_f32x4_sqrt(a))
UNARY_PRIMITIVE(f_from_int, wasm_f32x4_convert_i32x4(a))
UNARY_PRIMITIVE(f_positive, wasm_f32x4_pmax(wasm_f32x4_splat(0), a))
SHIFT_PRIMITIVE(shift_left, wasm_i32x4_shl(a, (uint32_t)bits))
SHIFT_PRIMITIVE(shift_right, wasm_u32x4_shr(a, (uint32_t)bits))
SHIFT_PRIMITIVE(shift_right_signed, wasm_i32x4_shr(a, (uint32_t)bits))

PRIMITIVE lanes splat(uint32_t bits) {
    return wasm_i32x4_splat((int32_t)bits);
}
PRIMITIVE lanes splat_float(float value) {
    return wasm_f32x4_splat(value);
}
PRIMITIVE lanes select_lanes(lanes mask, lanes set, lanes clear) {
    return wasm_v128_bitselect(set, clear, mask);
}
PRIMITIVE uint32_t sign_bits(lanes values) {
    return (uint32_t)wasm_i32x4_bitmask(values);
}
PRIMITIVE lanes units_add(lanes a, lanes b, size_t unit) {
    return unit == 1 ? wasm_i8x16_add(a, b) : unit == 2 ? wasm_i16x8_add(a, b) : i_add(a, b);
}
PRIMITIVE lanes units_max(lanes a, lanes b, size_t unit) {
    return unit == 1   ? wasm_u8x16_max(a, b)
           : unit == 2 ? wasm_u16x8_max(a, b)
                       : wasm_u32x4_max(a, b);
}
PRIMITIVE lanes unorm8_products(lanes a, lanes b) {
    const lanes products = wasm_i16x8_add(wasm_i16x8_mul(a, b), wasm_i16x8_splat(128));
    return wasm_u16x8_shr(wasm_i16x8_add(products, wasm_u16x8_shr(products, 8)), 8);
}

/* ---- exact rounding, as fused.h defines it ---- */

PRIMITIVE lanes low_doubles(lanes values) {
    return wasm_f64x2_promote_low_f32x4(values);
}
PRIMITIVE lanes high_doubles(lanes values) {
    return low_doubles(wasm_i64x2_shuffle(values, values, 1, 1));
}

/* The product of two floats is exact in a double. Adding 1.5 * 2^52 rounds it to an integer, which
 * it leaves in the low word. */
PRIMITIVE lanes rounded_product(lanes values, lanes factor) {
    const float first = wasm_f32x4_extract_lane(factor, 0);
    if (__builtin_constant_p(first) && first == 1) /* a constant factor is the same in each lane */
        return f_add(values, splat_float(0x1.8p23F));
    const lanes rounder = wasm_f64x2_splat(0x1.8p52);
    const lanes low = wasm_f64x2_mul(low_doubles(values), low_doubles(factor));
    const lanes high = wasm_f64x2_mul(high_doubles(values), high_doubles(factor));
    return wasm_i32x4_shuffle(wasm_f64x2_add(low, rounder), wasm_f64x2_add(high, rounder), 0, 2, 4,
                              6);
}

PRIMITIVE lanes exact_quotient(lanes codes, int32_t largest) {
    return f_div(codes, splat_float((float)largest));
}

/* ---- half floats, one in each lane ---- */

/* As vtx_bits_from_half. */
PRIMITIVE lanes f_from_half(lanes halves) {
    const lanes magnitude = bit_and(halves, splat(0x7fff));
    const lanes normal = i_add(shift_left(magnitude, 13), splat(VTX_SMALL_REBIAS));
    const lanes subnormal = f_mul(f_from_int(magnitude), splat_float(0x1p-24F));
    const lanes number = select_lanes(wasm_i32x4_gt(magnitude, splat(0x3ff)), normal, subnormal);
    const lanes infinity =
        bit_and(wasm_i32x4_gt(magnitude, splat(0x7bff)), splat(VTX_FLOAT_INFINITY));
    const lanes quiet = bit_and(wasm_i32x4_gt(magnitude, splat(0x7c00)), splat(0x400000));
    const lanes sign = shift_left(bit_xor(halves, magnitude), 16);
    return bit_or(bit_or(number, sign), bit_or(infinity, quiet));
}

/* As vtx_half_from_bits. Adding 2^13 times the value's own power of
 * two, or that of the least normal half, makes the addition round it to a half's precision. The
 * sum's low bits then count on from the half's exponent, which the addend brings in its own. */
PRIMITIVE lanes half_from_f(lanes values) {
    const lanes bits = wasm_f32x4_abs(values);
    const lanes capped = i_min(bits, splat_float(65536));
    const lanes power =
        i_max(bit_and(capped, splat(VTX_FLOAT_INFINITY)), splat(VTX_SMALL_LEAST_NORMAL));
    const lanes addend = i_add(i_add(power, shift_right(power, 13)),
                               splat((13U << 23) - (VTX_SMALL_LEAST_NORMAL >> 13)));
    const lanes sign = shift_right(bit_xor(values, bits), 16);
    const lanes number = bit_or(bit_and(f_add(capped, addend), splat(0x7fff)), sign);
    const lanes is_nan = wasm_f32x4_ne(values, values);
    if (VTX_LIKELY(!wasm_v128_any_true(is_nan)))
        return number;
    const lanes payload = bit_or(bit_and(shift_right(bits, 13), splat(0x3ff)), splat(0x200));
    return bit_or(number, bit_and(payload, is_nan));
}

/* ---- loads, stores and shuffles ---- */

PRIMITIVE lanes load_lanes(const uint8_t *from) {
    return wasm_v128_load(from);
}
PRIMITIVE void store_lanes(uint8_t *to, lanes values) {
    wasm_v128_store(to, values);
}
PRIMITIVE column_bytes load_column(const uint8_t *from) {
    return (column_bytes){load_lanes(from), load_lanes(from + 16)};
}
PRIMITIVE void store_column(uint8_t *to, column_bytes bytes) {
    store_lanes(to, bytes.low);
    store_lanes(to + 16, bytes.high);
}

PRIMITIVE lanes window_of(uint64_t low, uint64_t high) {
    return wasm_i64x2_make((int64_t)low, (int64_t)high);
}

PRIMITIVE lanes load_window(const uint8_t *from) {
    return load_lanes(from);
}
PRIMITIVE lanes load_windows(const uint8_t *from, VTX_UNUSED size_t stride) {
    return load_lanes(from);
}
PRIMITIVE void store_windows(uint8_t *to, VTX_UNUSED size_t stride, lanes windows) {
    store_lanes(to, windows);
}
PRIMITIVE lanes one_window(lanes windows, VTX_UNUSED size_t index) {
    return windows;
}

PRIMITIVE lanes load_cells(const uint8_t *from, size_t stride, size_t cell) {
    if (cell == 8)
        return wasm_v128_load64_lane(from + stride, wasm_v128_load64_zero(from), 1);
    lanes cells = wasm_v128_load32_lane(from + stride, wasm_v128_load32_zero(from), 1);
    cells = wasm_v128_load32_lane(from + 2 * stride, cells, 2);
    return wasm_v128_load32_lane(from + 3 * stride, cells, 3);
}

/* A pick that is out of range gives zero. */
PRIMITIVE lanes merge_windows(lanes bytes, lanes windows, lanes pick) {
    return bit_or(bytes, wasm_i8x16_swizzle(windows, pick));
}
PRIMITIVE column_bytes merge_column(column_bytes bytes, lanes window, column_bytes pick) {
    return (column_bytes){merge_windows(bytes.low, window, pick.low),
                          merge_windows(bytes.high, window, pick.high)};
}

PRIMITIVE lanes halve_windows(lanes window) {
    const lanes halves = half_from_f(window);
    return narrow_windows(halves, halves);
}

/* A multiplication by powers of two would become shifts by lane, which WebAssembly lacks. */
PRIMITIVE lanes pack_windows(lanes window) {
    const lanes fields = bit_and(window, splat(0x3ff));
    const lanes pairs = bit_or(fields, wasm_u64x2_shr(fields, 22));
    return bit_or(pairs, shift_left(wasm_i64x2_shuffle(pairs, pairs, 1, 1), 20));
}

PRIMITIVE lanes load_halves(const uint8_t *from) {
    return f_from_half(wasm_u32x4_load16x4(from));
}
PRIMITIVE void store_halves(uint8_t *to, lanes values) {
    wasm_v128_store64_lane(to, halve_windows(values), 0);
}

PRIMITIVE lanes load_doubles(const uint8_t *from) {
    return wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(load_lanes(from)),
                              wasm_f32x4_demote_f64x2_zero(load_lanes(from + 16)), 0, 2);
}
PRIMITIVE void store_doubles(uint8_t *to, lanes values) {
    store_column(to, (column_bytes){low_doubles(values), high_doubles(values)});
}

PRIMITIVE lanes load_widened(const uint8_t *from, size_t size, bool is_signed) {
    if (size == 4)
        return load_lanes(from);
    if (size == 2)
        return is_signed ? wasm_i32x4_load16x4(from) : wasm_u32x4_load16x4(from);
    const lanes bytes = wasm_v128_load32_zero(from);
    return is_signed ? wasm_i32x4_extend_low_i16x8(wasm_i16x8_extend_low_i8x16(bytes))
                     : wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(bytes));
}

PRIMITIVE void store_narrowed(uint8_t *to, const lanes values[4], size_t size) {
    const lanes kept = splat(size == 1 ? 0xff : 0xffff); /* narrowing saturates */
    const column_bytes shorts = {
        narrow_windows(bit_and(values[0], kept), bit_and(values[1], kept)),
        narrow_windows(bit_and(values[2], kept), bit_and(values[3], kept))};
    if (size == 1)
        store_lanes(to, wasm_u8x16_narrow_i16x8(shorts.low, shorts.high));
    else
        store_column(to, shorts);
}

#define EVEN_LANES(a, b) wasm_i32x4_shuffle(a, b, 0, 2, 4, 6)
#define ODD_LANES(a, b) wasm_i32x4_shuffle(a, b, 1, 3, 5, 7)
#define ZIP_LOW(a, b) wasm_i32x4_shuffle(a, b, 0, 4, 1, 5)
#define ZIP_HIGH(a, b) wasm_i32x4_shuffle(a, b, 2, 6, 3, 7)

PRIMITIVE void load_planes2(lanes planes[2], const uint8_t *from) {
    const column_bytes pairs = load_column(from);
    planes[0] = EVEN_LANES(pairs.low, pairs.high);
    planes[1] = ODD_LANES(pairs.low, pairs.high);
}
PRIMITIVE void store_planes2(uint8_t *to, const lanes planes[2]) {
    store_column(to, (column_bytes){ZIP_LOW(planes[0], planes[1]), ZIP_HIGH(planes[0], planes[1])});
}

PRIMITIVE void load_planes3(lanes planes[3], const uint8_t *from) {
    const lanes a = load_lanes(from);                      /* x0 y0 z0 x1 */
    const lanes b = load_lanes(from + 16);                 /* y1 z1 x2 y2 */
    const lanes c = load_lanes(from + 32);                 /* z2 x3 y3 z3 */
    const lanes xy = wasm_i32x4_shuffle(b, c, 2, 3, 5, 6); /* of 2 and 3 */
    const lanes yz = wasm_i32x4_shuffle(a, b, 1, 2, 4, 5); /* of 0 and 1 */
    planes[0] = wasm_i32x4_shuffle(a, xy, 0, 3, 4, 6);
    planes[1] = wasm_i32x4_shuffle(yz, xy, 0, 2, 5, 7);
    planes[2] = wasm_i32x4_shuffle(yz, c, 1, 3, 4, 7);
}
PRIMITIVE void store_planes3(uint8_t *to, const lanes planes[3]) {
    const lanes xy = EVEN_LANES(planes[0], planes[1]);                     /* x0 x2 y0 y2 */
    const lanes yz = ODD_LANES(planes[1], planes[2]);                      /* y1 y3 z1 z3 */
    const lanes zx = wasm_i32x4_shuffle(planes[2], planes[0], 0, 2, 5, 7); /* z0 z2 x1 x3 */
    store_lanes(to, EVEN_LANES(xy, zx));
    store_lanes(to + 16, wasm_i32x4_shuffle(yz, xy, 0, 2, 5, 7));
    store_lanes(to + 32, ODD_LANES(zx, yz));
}

PRIMITIVE void load_planes4(lanes planes[4], const uint8_t *from) {
    lanes first[2];
    lanes second[2];
    load_planes2(first, from);
    load_planes2(second, from + 32);
    VTX_UNROLL
    for (size_t i = 0; i < 2; i++) {
        planes[i] = EVEN_LANES(first[i], second[i]);
        planes[i + 2] = ODD_LANES(first[i], second[i]);
    }
}
PRIMITIVE void store_planes4(uint8_t *to, const lanes planes[4]) {
    store_planes2(to,
                  (const lanes[]){ZIP_LOW(planes[0], planes[2]), ZIP_LOW(planes[1], planes[3])});
    store_planes2(to + 32,
                  (const lanes[]){ZIP_HIGH(planes[0], planes[2]), ZIP_HIGH(planes[1], planes[3])});
}

#endif
