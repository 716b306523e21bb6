/* Exact numbers, and the codes that stand for them. All in integer arithmetic, so that neither the
 * host's floating-point unit nor its mode has a say. */
#ifndef TESTS_WRITER_MODEL_NUMBER_H
#define TESTS_WRITER_MODEL_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

typedef enum code_kind {
    CODE_FLOAT,  /* IEEE 754, of 16, 32 or 64 bits */
    CODE_UFLOAT, /* no sign, five bits of exponent */
    CODE_SINT,
    CODE_UINT,
    CODE_BOOL,
    CODE_UNORM,
    CODE_SNORM,
    CODE_SRGB,
    CODE_SHARED /* five bits of exponent above nine of mantissa, with no leading one */
} code_kind;

/* How one component is stored. */
typedef struct coding {
    code_kind kind;
    unsigned bits;
} coding;

#define CODING_F32 ((coding){CODE_FLOAT, 32})
#define CODING_F64 ((coding){CODE_FLOAT, 64})

/* numerator / denominator * 2^exponent */
typedef struct number {
    bool nan, infinite, negative;
    uint64_t numerator;
    uint32_t denominator;
    int exponent;
} number;

static inline uint64_t low_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static inline bool coding_is_normalized(coding c) {
    return c.kind == CODE_UNORM || c.kind == CODE_SNORM || c.kind == CODE_SRGB;
}

static inline bool coding_is_integer(coding c) {
    return c.kind == CODE_SINT || c.kind == CODE_UINT || c.kind == CODE_BOOL;
}

number number_whole(int64_t value);
number number_decode(coding c, uint64_t code);

/* The nearest code. False where an integer cannot hold the value. Every NaN gives the positive
 * quiet one. */
bool number_encode(coding c, number value, uint64_t *code);

/* Three CODE_SHARED codes with one exponent, by the formula of Vulkan's specification. */
void number_encode_shared(const number values[3], uint64_t codes[3]);

/* The nearest value that a float coding has. */
number number_round(coding c, number value);

number number_from_double(double value);
double number_to_double(number value);

#endif
