/* Size arithmetic that cannot overflow unnoticed. */
#ifndef VTX_CORE_BASE_ARITHMETIC_H
#define VTX_CORE_BASE_ARITHMETIC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VTX_MIN(a, b) ((a) < (b) ? (a) : (b))
#define VTX_MAX(a, b) ((a) > (b) ? (a) : (b))

/* *result = a * b + c, or false if that is above `limit`. */
static inline bool vtx_multiply_add(uint64_t a, uint64_t b, uint64_t c, uint64_t limit,
                                    uint64_t *result) {
    const bool product_may_wrap = (a | b) > UINT32_MAX;
    if (c > limit || (product_may_wrap && b != 0 && a > UINT64_MAX / b) || a * b > limit - c)
        return false;
    *result = a * b + c;
    return true;
}

/* For values that are known to be far from overflow. `multiple` is any positive number. */
static inline uint64_t vtx_round_up(uint64_t value, uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/* Of positive numbers, where the result is known to fit. */
static inline uint64_t vtx_least_common_multiple(uint64_t a, uint64_t b) {
    uint64_t divisor = a;
    for (uint64_t rest = b; rest != 0;) {
        const uint64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return a / divisor * b;
}

static inline bool vtx_is_power_of_two(uint64_t value) {
    return value != 0 && (value & (value - 1)) == 0;
}

/* The index of the lowest bit that is set; there must be one. */
static inline unsigned vtx_lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned index = 0;
    while (!(bits >> index & 1))
        index++;
    return index;
#endif
}

#endif
