/* The vector primitives on little-endian AArch64. avx2.h has the same names, and their meanings. */
#ifndef VTX_WRITER_KERNELS_NEON_H
#define VTX_WRITER_KERNELS_NEON_H

#include "writer/kernels/primitive.h"

#include <arm_neon.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define VECTOR_TARGET /* every AArch64 has these instructions */

#define LANES 4
typedef uint32x4_t lanes;
typedef uint8x16x2_t column_bytes;

#define AS_FLOATS(values) vreinterpretq_f32_u32(values)
#define AS_SIGNED(values) vreinterpretq_s32_u32(values)
#define FROM_F(values) vreinterpretq_u32_f32(values)
#define FROM_S(values) vreinterpretq_u32_s32(values)

BINARY_PRIMITIVE(f_add, FROM_F(vaddq_f32(AS_FLOATS(a), AS_FLOATS(b))))
BINARY_PRIMITIVE(f_sub, FROM_F(vsubq_f32(AS_FLOATS(a), AS_FLOATS(b))))
BINARY_PRIMITIVE(f_div, FROM_F(vdivq_f32(AS_FLOATS(a), AS_FLOATS(b))))
BINARY_PRIMITIVE(f_min, FROM_F(vminq_f32(AS_FLOATS(a), AS_FLOATS(b))))
BINARY_PRIMITIVE(f_max, FROM_F(vmaxq_f32(AS_FLOATS(a), AS_FLOATS(b))))
BINARY_PRIMITIVE(f_less, vcltq_f32(AS_FLOATS(a), AS_FLOATS(b)))
BINARY_PRIMITIVE(f_equal, vceqq_f32(AS_FLOATS(a), AS_FLOATS(b)))
BINARY_PRIMITIVE(i_add, vaddq_u32(a, b))
BINARY_PRIMITIVE(i_sub, vsubq_u32(a, b))
BINARY_PRIMITIVE(i_min, vminq_u32(a, b))
BINARY_PRIMITIVE(i_max, FROM_S(vmaxq_s32(AS_SIGNED(a), AS_SIGNED(b))))
BINARY_PRIMITIVE(bytes_min,
                 vreinterpretq_u32_u8(vminq_u8(vreinterpretq_u8_u32(a), vreinterpretq_u8_u32(b))))
BINARY_PRIMITIVE(bit_and, vandq_u32(a, b))
BINARY_PRIMITIVE(bit_or, vorrq_u32(a, b))
BINARY_PRIMITIVE(bit_xor, veorq_u32(a, b))
UNARY_PRIMITIVE(f_sqrt, FROM_F(vsqrtq_f32(AS_FLOATS(a))))
UNARY_PRIMITIVE(f_from_int, FROM_F(vcvtq_f32_s32(AS_SIGNED(a))))
UNARY_PRIMITIVE(f_positive, vandq_u32(a, vcgtzq_f32(AS_FLOATS(a))))
UNARY_PRIMITIVE(f_from_half, FROM_F(vcvt_f32_f16(vreinterpret_f16_u16(vmovn_u32(a)))))
SHIFT_PRIMITIVE(shift_left, vshlq_u32(a, vdupq_n_s32(bits)))
SHIFT_PRIMITIVE(shift_right, vshlq_u32(a, vdupq_n_s32(-bits)))
SHIFT_PRIMITIVE(shift_right_signed, FROM_S(vshlq_s32(AS_SIGNED(a), vdupq_n_s32(-bits))))

PRIMITIVE lanes unorm8_products(lanes a, lanes b) {
    const uint16x8_t products = vmulq_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b));
    return vreinterpretq_u32_u16(vrshrq_n_u16(vrsraq_n_u16(products, products, 8), 8));
}

PRIMITIVE lanes f_mul(lanes a, lanes b) {
    lanes product = FROM_F(vmulq_f32(AS_FLOATS(a), AS_FLOATS(b)));
    VTX_UNFUSE(product);
    return product;
}

PRIMITIVE lanes f_fma(lanes a, lanes b, lanes c) {
    return FROM_F(vfmaq_f32(AS_FLOATS(c), AS_FLOATS(a), AS_FLOATS(b)));
}
PRIMITIVE lanes select_lanes(lanes mask, lanes set, lanes clear) {
    return vbslq_u32(mask, set, clear);
}
BINARY_PRIMITIVE(narrow_windows, vreinterpretq_u32_u16(vmovn_high_u32(vmovn_u32(a), b)))
PRIMITIVE uint32_t sign_bits(lanes values) {
    static const int32_t shifts[4] = {0, 1, 2, 3};
    return vaddvq_u32(vshlq_u32(vshrq_n_u32(values, 31), vld1q_s32(shifts)));
}
#define IN_UNITS(operation, bits, a, b)                                                            \
    vreinterpretq_u32_u##bits(                                                                     \
        operation##_u##bits(vreinterpretq_u##bits##_u32(a), vreinterpretq_u##bits##_u32(b)))
PRIMITIVE lanes units_add(lanes a, lanes b, size_t unit) {
    return unit == 1   ? IN_UNITS(vaddq, 8, a, b)
           : unit == 2 ? IN_UNITS(vaddq, 16, a, b)
                       : vaddq_u32(a, b);
}
PRIMITIVE lanes units_max(lanes a, lanes b, size_t unit) {
    return unit == 1   ? IN_UNITS(vmaxq, 8, a, b)
           : unit == 2 ? IN_UNITS(vmaxq, 16, a, b)
                       : vmaxq_u32(a, b);
}
PRIMITIVE lanes splat(uint32_t bits) {
    return vdupq_n_u32(bits);
}
PRIMITIVE lanes splat_float(float value) {
    return FROM_F(vdupq_n_f32(value));
}

PRIMITIVE lanes load_lanes(const uint8_t *from) {
    return vreinterpretq_u32_u8(vld1q_u8(from));
}
PRIMITIVE void store_lanes(uint8_t *to, lanes values) {
    vst1q_u8(to, vreinterpretq_u8_u32(values));
}
PRIMITIVE column_bytes load_column(const uint8_t *from) {
    const column_bytes bytes = {{vld1q_u8(from), vld1q_u8(from + 16)}};
    return bytes;
}
PRIMITIVE void store_column(uint8_t *to, column_bytes bytes) {
    vst1q_u8(to, bytes.val[0]);
    vst1q_u8(to + 16, bytes.val[1]);
}

PRIMITIVE lanes window_of(uint64_t low, uint64_t high) {
    return vreinterpretq_u32_u64(vcombine_u64(vcreate_u64(low), vcreate_u64(high)));
}

PRIMITIVE lanes load_window(const uint8_t *from) {
    return load_lanes(from);
}

/* A register holds one window, so the plural is the singular. */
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
    uint8_t cells[sizeof(lanes)];
    VTX_UNROLL
    for (size_t i = 0; i < sizeof cells / cell; i++)
        memcpy(cells + i * cell, from + i * stride, cell);
    return load_lanes(cells);
}

/* tbx leaves a byte alone where the pick is out of range, so it needs no OR. */
PRIMITIVE column_bytes merge_column(column_bytes bytes, lanes window, column_bytes pick) {
    bytes.val[0] = vqtbx1q_u8(bytes.val[0], vreinterpretq_u8_u32(window), pick.val[0]);
    bytes.val[1] = vqtbx1q_u8(bytes.val[1], vreinterpretq_u8_u32(window), pick.val[1]);
    return bytes;
}

PRIMITIVE lanes merge_windows(lanes bytes, lanes windows, lanes pick) {
    return vreinterpretq_u32_u8(vqtbx1q_u8(
        vreinterpretq_u8_u32(bytes), vreinterpretq_u8_u32(windows), vreinterpretq_u8_u32(pick)));
}

PRIMITIVE lanes halve_windows(lanes window) {
    const uint32x2_t halves = vreinterpret_u32_f16(vcvt_f16_f32(AS_FLOATS(window)));
    return vcombine_u32(halves, halves);
}

PRIMITIVE lanes pack_windows(lanes window) {
    static const int32_t shifts[4] = {0, 10, 20, 30};
    return splat(vaddvq_u32(vshlq_u32(bit_and(window, splat(0x3ff)), vld1q_s32(shifts))));
}

PRIMITIVE lanes load_halves(const uint8_t *from) {
    return FROM_F(vcvt_f32_f16(vreinterpret_f16_u8(vld1_u8(from))));
}
PRIMITIVE void store_halves(uint8_t *to, lanes values) {
    vst1_u8(to, vreinterpret_u8_f16(vcvt_f16_f32(AS_FLOATS(values))));
}

PRIMITIVE lanes load_doubles(const uint8_t *from) {
    const float32x2_t low = vcvt_f32_f64(vreinterpretq_f64_u32(load_lanes(from)));
    return FROM_F(vcvt_high_f32_f64(low, vreinterpretq_f64_u32(load_lanes(from + 16))));
}

PRIMITIVE void store_doubles(uint8_t *to, lanes values) {
    store_lanes(to, vreinterpretq_u32_f64(vcvt_f64_f32(vget_low_f32(AS_FLOATS(values)))));
    store_lanes(to + 16, vreinterpretq_u32_f64(vcvt_high_f64_f32(AS_FLOATS(values))));
}

PRIMITIVE lanes load_widened(const uint8_t *from, size_t size, bool is_signed) {
    if (size == 4)
        return load_lanes(from);
    if (size == 2) {
        const uint8x8_t shorts = vld1_u8(from);
        return is_signed ? FROM_S(vmovl_s16(vreinterpret_s16_u8(shorts)))
                         : vmovl_u16(vreinterpret_u16_u8(shorts));
    }
    uint32_t word = 0;
    memcpy(&word, from, sizeof word);
    const uint32x2_t bytes = vdup_n_u32(word);
    return is_signed ? FROM_S(vmovl_s16(vget_low_s16(vmovl_s8(vreinterpret_s8_u32(bytes)))))
                     : vmovl_u16(vget_low_u16(vmovl_u8(vreinterpret_u8_u32(bytes))));
}

PRIMITIVE uint8x16_t low_shorts(lanes a, lanes b) {
    return vreinterpretq_u8_u16(vuzp1q_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b)));
}

PRIMITIVE void store_narrowed(uint8_t *to, const lanes values[4], size_t size) {
    const column_bytes shorts = {
        {low_shorts(values[0], values[1]), low_shorts(values[2], values[3])}};
    if (size == 1)
        vst1q_u8(to, vuzp1q_u8(shorts.val[0], shorts.val[1]));
    else
        store_column(to, shorts);
}

/* The structure loads and stores need no alignment either. */
#define PLANES(n)                                                                                  \
    PRIMITIVE void load_planes##n(lanes planes[n], const uint8_t *from) {                          \
        const uint32x4x##n##_t loaded = vld##n##q_u32((const void *)from);                         \
        VTX_UNROLL                                                                                 \
        for (size_t i = 0; i < (n); i++)                                                           \
            planes[i] = loaded.val[i];                                                             \
    }                                                                                              \
    PRIMITIVE void store_planes##n(uint8_t *to, const lanes planes[n]) {                           \
        uint32x4x##n##_t stored;                                                                   \
        VTX_UNROLL                                                                                 \
        for (size_t i = 0; i < (n); i++)                                                           \
            stored.val[i] = planes[i];                                                             \
        vst##n##q_u32((void *)to, stored);                                                         \
    }

PLANES(2)
PLANES(3)
PLANES(4)

#include "writer/kernels/fused.h"

#endif
