/* One number to and from its code. Written without branches, so that compilers can vectorise. */
#ifndef VTX_WRITER_KERNELS_SCALAR_H
#define VTX_WRITER_KERNELS_SCALAR_H

#include "writer/kernels/endian.h"

#include <float.h>
#include <math.h>

#define VTX_FLOAT_SIGN 0x80000000U
#define VTX_FLOAT_ONE 0x3f800000U
#define VTX_FLOAT_INFINITY 0x7f800000U
#define VTX_SMALL_REBIAS (112U << 23)       /* from f32's exponent bias, 127, to 15 */
#define VTX_SMALL_LEAST_NORMAL (113U << 23) /* 2^-14 */

/* To nearest, ties to even. The result must fit. */
static VTX_ALWAYS_INLINE int32_t vtx_round_even(double value) {
#if FLT_EVAL_METHOD == 0
    const double shifted = value + 0x1.8p52; /* leaves the integer in the low bits */
    return (int32_t)vtx_load((const uint8_t *)&shifted, sizeof shifted);
#else
    return (int32_t)lrint(value); /* x87 would round that sum twice */
#endif
}

/* The clamp works on the bits, since compilers turn a chain of float comparisons into branches. The
 * product is exact in a double, and so is rounded only once. */
static VTX_ALWAYS_INLINE int32_t vtx_normalize(float value, int32_t largest, bool is_signed) {
    const uint32_t bits = vtx_float_bits(value);
    const uint32_t magnitude = is_signed ? bits & ~VTX_FLOAT_SIGN : bits;
    const uint32_t above_one = 0U - ((int32_t)magnitude > (int32_t)VTX_FLOAT_ONE);
    const uint32_t counts =
        0U - (magnitude <= VTX_FLOAT_INFINITY); /* not NaN, nor a negative unorm */
    const uint32_t clamped = (bits ^ ((magnitude ^ VTX_FLOAT_ONE) & above_one)) & counts;
    return vtx_round_even((double)vtx_float_from_bits(clamped) * largest);
}

static VTX_ALWAYS_INLINE float vtx_denormalize(int32_t code, int32_t largest) {
    return (float)(code < -largest ? -largest : code) / (float)largest;
}

/* Adding this float to one below 2^-14 rounds it to a subnormal with `mantissa` bits. */
static VTX_ALWAYS_INLINE uint32_t vtx_subnormal_rounder(int mantissa) {
    return (uint32_t)(127 + 9 - mantissa) << 23;
}

/* The bits of a non-negative f32 to a float with 5 exponent bits. Overflow gives infinity. */
static VTX_ALWAYS_INLINE uint32_t vtx_small_float(uint32_t bits, int mantissa) {
    const int dropped = 23 - mantissa;
    const uint32_t infinity = 31U << mantissa;
    const uint32_t rounder = vtx_subnormal_rounder(mantissa);
    const uint32_t subnormal =
        vtx_float_bits(vtx_float_from_bits(bits) + vtx_float_from_bits(rounder)) - rounder;
    const uint32_t half_step = (1U << (dropped - 1)) - 1 + (bits >> dropped & 1);
    const uint32_t normal = (bits - VTX_SMALL_REBIAS + half_step) >> dropped;
    const uint32_t nan = 63U << (mantissa - 1) | (bits & 0x7fffff) >> dropped;
    const uint32_t number = (int32_t)bits < (int32_t)VTX_SMALL_LEAST_NORMAL ? subnormal : normal;
    const uint32_t capped = (int32_t)number < (int32_t)infinity ? number : infinity;
    return (int32_t)bits > (int32_t)VTX_FLOAT_INFINITY ? nan : capped;
}

static VTX_ALWAYS_INLINE uint32_t vtx_half_from_bits(uint32_t bits) {
    return (bits & VTX_FLOAT_SIGN) >> 16 | vtx_small_float(bits & ~VTX_FLOAT_SIGN, 10);
}

static VTX_ALWAYS_INLINE uint32_t vtx_ufloat_from_bits(uint32_t bits, int mantissa) {
    const uint32_t magnitude = bits & ~VTX_FLOAT_SIGN;
    const uint32_t code = vtx_small_float(magnitude, mantissa);
    const bool overflowed = code == 31U << mantissa && magnitude != VTX_FLOAT_INFINITY;
    return bits != magnitude && magnitude <= VTX_FLOAT_INFINITY ? 0 : code - overflowed;
}

/* A NaN comes out quiet, as it does from hardware. */
static VTX_ALWAYS_INLINE uint32_t vtx_bits_from_half(uint32_t half) {
    const int32_t magnitude = (int32_t)(half & 0x7fff);
    const uint32_t normal = ((uint32_t)magnitude << 13) + VTX_SMALL_REBIAS;
    const uint32_t subnormal = vtx_float_bits((float)magnitude * 0x1p-24F);
    const uint32_t special =
        (magnitude >= 0x7c00 ? VTX_FLOAT_INFINITY : 0) | (magnitude > 0x7c00 ? 0x400000U : 0);
    return (half & 0x8000) << 16 | (magnitude < 0x400 ? subnormal : normal) | special;
}

#endif
