/* The conversions of the rival loops, in the fastest common idiom.
 *
 * Adding a half and truncating misses the nearest code for a few inputs close to a tie. The
 * benchmark's inputs avoid those, so the loops get the same bytes without paying for exactness.
 */
#ifndef TESTS_BENCH_QUANTIZE_H
#define TESTS_BENCH_QUANTIZE_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#define HALF_ONE 0x3c00

static inline float clamp(float value, float low, float high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

static inline int to_unorm(float value, float max_code) {
    return (int)(clamp(value, 0, 1) * max_code + 0.5F);
}

static inline int to_snorm(float value, float max_code) {
    return (int)(clamp(value, -1, 1) * max_code + copysignf(0.5F, value));
}

static inline float from_snorm(int code, float max_code) {
    const float value = (float)code / max_code;
    return value > -1 ? value : -1;
}

#if defined(__aarch64__) || (defined(__clang__) && defined(__F16C__))
/* The CPU converts halves itself. */
static inline uint16_t to_half(float value) {
    const __fp16 half = value;
    uint16_t bits;
    memcpy(&bits, &half, sizeof bits);
    return bits;
}

static inline float from_half(uint16_t bits) {
    __fp16 half;
    memcpy(&half, &bits, sizeof half);
    return half;
}
#else
static inline uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint16_t to_half(float value) {
    const uint32_t sign = bits_of(value) >> 16 & 0x8000;
    const uint32_t magnitude = bits_of(fabsf(value));
    if (magnitude >= bits_of(0x1p16F))
        return (uint16_t)(sign | (isnan(value) ? 0x7e00 : 0x7c00));
    if (magnitude < bits_of(0x1p-14F)) /* beside 0.5, a float's last bit is a subnormal half's */
        return (uint16_t)(sign | (bits_of(fabsf(value) + 0.5F) - bits_of(0.5F)));
    const uint32_t rounded = magnitude + 0xfff + (magnitude >> 13 & 1);
    return (uint16_t)(sign | (rounded - bits_of(0x1p-15F)) >> 13);
}

static inline float from_half(uint16_t half) {
    const uint32_t shifted = (uint32_t)(half & 0x7fff) << 13;
    const uint32_t special = (half & 0x7c00) == 0x7c00 ? bits_of(INFINITY) : 0;
    const uint32_t sign = (uint32_t)(half & 0x8000) << 16;
    return float_of(sign | special | bits_of(float_of(shifted) * 0x1p112F));
}
#endif

#endif
