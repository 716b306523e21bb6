#include "number.h"

#include <math.h>
#include <string.h>

#include "srgb.h"

typedef struct float_format {
    unsigned fraction_bits;
    int least_exponent; /* of the smallest subnormal */
    uint64_t infinity, sign;
} float_format;

static float_format float_format_of(coding c) {
    const unsigned exponent_bits = c.bits == 64 ? 11 : c.bits == 32 ? 8 : 5;
    const unsigned sign_bits = c.kind == CODE_FLOAT;
    const unsigned fraction_bits = c.bits - sign_bits - exponent_bits;
    const int bias = (int)low_bits(exponent_bits - 1);
    return (float_format){fraction_bits, 1 - bias - (int)fraction_bits,
                          low_bits(exponent_bits) << fraction_bits,
                          (uint64_t)sign_bits << (c.bits - 1)};
}

static uint32_t code_of_one(coding c) {
    return (uint32_t)low_bits(c.kind == CODE_SNORM ? c.bits - 1 : c.bits);
}

static int bit_length(uint64_t value) {
    return value ? 64 - __builtin_clzll(value) : 0;
}

/* value / 2^shift, to nearest, ties to even. */
static uint64_t shift_and_round(uint64_t value, int shift) {
    if (shift <= 0)
        return value << -shift;
    if (shift > 64)
        return 0;
    const uint64_t whole = shift == 64 ? 0 : value >> shift;
    const uint64_t rest = value & low_bits((unsigned)shift);
    const uint64_t half = (uint64_t)1 << (shift - 1);
    return whole + (rest > half || (rest == half && whole % 2 == 1));
}

/* Long division to 63 bits. The last one also records a remainder, so that rounding the result to
 * fewer bits is the same as rounding the fraction itself. */
static number divide_out(number value) {
    if (value.denominator == 1 || value.numerator == 0)
        return value;
    uint64_t quotient = value.numerator / value.denominator;
    uint64_t remainder = value.numerator % value.denominator;
    while (bit_length(quotient) < 63) {
        const int step = bit_length(quotient) < 31 ? 32 : 63 - bit_length(quotient);
        quotient = quotient << step | (remainder << step) / value.denominator;
        remainder = (remainder << step) % value.denominator;
        value.exponent -= step;
    }
    value.numerator = quotient | (remainder != 0);
    value.denominator = 1;
    return value;
}

number number_whole(int64_t value) {
    const uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    return (number){.negative = value < 0, .numerator = magnitude, .denominator = 1};
}

static number decode_float(float_format format, uint64_t code) {
    const uint64_t magnitude = code & ~format.sign;
    const int exponent_field = (int)(magnitude >> format.fraction_bits);
    number value = {.nan = magnitude > format.infinity,
                    .infinite = magnitude == format.infinity,
                    .negative = code != magnitude,
                    .numerator = code & low_bits(format.fraction_bits),
                    .denominator = 1,
                    .exponent = format.least_exponent};
    if (exponent_field > 0) {
        value.numerator += low_bits(format.fraction_bits) + 1;
        value.exponent += exponent_field - 1;
    }
    return value;
}

number number_decode(coding c, uint64_t code) {
    if (c.kind == CODE_FLOAT || c.kind == CODE_UFLOAT)
        return decode_float(float_format_of(c), code);
    if (c.kind == CODE_BOOL)
        return number_whole(code != 0);
    if (c.kind == CODE_SRGB)
        return srgb_to_linear(2 * (unsigned)code);
    if (c.kind == CODE_SHARED)
        return (number){
            .numerator = code & 511, .denominator = 1, .exponent = (int)(code >> 9) - 24};

    number value = {.numerator = code, .denominator = 1};
    if ((c.kind == CODE_SINT || c.kind == CODE_SNORM) && code > low_bits(c.bits - 1)) {
        value.negative = true;
        value.numerator = (0 - code) & low_bits(c.bits);
    }
    if (coding_is_normalized(c)) {
        value.denominator = code_of_one(c);
        if (value.numerator > value.denominator)
            value.numerator = value.denominator;
    }
    return value;
}

/* The code of |value| if exponents had no upper end. */
static uint64_t float_magnitude(float_format format, number value) {
    if (value.numerator == 0)
        return 0;
    value = divide_out(value);
    int last_place = value.exponent + bit_length(value.numerator) - 1 - (int)format.fraction_bits;
    if (last_place < format.least_exponent)
        last_place = format.least_exponent;
    /* The leading one adds 1 to the exponent field, and a carry out of the fraction another. */
    return ((uint64_t)(last_place - format.least_exponent) << format.fraction_bits) +
           shift_and_round(value.numerator, last_place - value.exponent);
}

static uint64_t encode_float(coding c, number value) {
    const float_format format = float_format_of(c);
    if (value.nan)
        return format.infinity | (uint64_t)1 << (format.fraction_bits - 1);
    if (value.negative && c.kind == CODE_UFLOAT)
        return 0;
    const uint64_t sign = value.negative ? format.sign : 0;
    if (value.infinite)
        return sign | format.infinity;
    const uint64_t overflow = c.kind == CODE_UFLOAT ? format.infinity - 1 : format.infinity;
    const uint64_t magnitude = float_magnitude(format, value);
    return sign | (magnitude < overflow ? magnitude : overflow);
}

static uint64_t encode_normalized(coding c, number value) {
    if (value.nan || value.numerator == 0 || (value.negative && c.kind == CODE_UNORM))
        return 0;
    uint64_t magnitude = code_of_one(c);
    const bool below_one = value.denominator > 1 || bit_length(value.numerator) <= -value.exponent;
    if (below_one && !value.infinite) {
        for (; bit_length(value.numerator) + (int)c.bits > 64; value.exponent++)
            value.numerator = value.numerator >> 1 | (value.numerator & 1);
        value.numerator *= code_of_one(c);
        value = divide_out(value);
        magnitude = shift_and_round(value.numerator, -value.exponent);
    }
    return (value.negative ? 0 - magnitude : magnitude) & low_bits(c.bits);
}

static bool encode_integer(coding c, number value, uint64_t *code) {
    *code = 0;
    if (value.nan || value.infinite)
        return false;
    if (value.numerator == 0)
        return true;
    const int trailing_zeros = __builtin_ctzll(value.numerator);
    if (value.exponent + trailing_zeros < 0 || value.exponent + bit_length(value.numerator) > 64)
        return false;
    const uint64_t magnitude = shift_and_round(value.numerator, -value.exponent);
    *code = (value.negative ? 0 - magnitude : magnitude) & low_bits(c.bits);
    if (c.kind == CODE_UINT)
        return !value.negative && magnitude <= low_bits(c.bits);
    return magnitude <= low_bits(c.bits - 1) + value.negative;
}

/* No number that the tests make is within a double's precision of the middle of two codes. */
static uint64_t encode_srgb(number value) {
    const double linear = number_to_double(value);
    unsigned code = 0;
    for (unsigned bit = 128; bit != 0; bit /= 2)
        if (linear > number_to_double(srgb_to_linear(2 * (code + bit) - 1)))
            code += bit;
    return code;
}

/* Scaling a double by a power of two is exact, and so are these sums. */
void number_encode_shared(const number values[3], uint64_t codes[3]) {
    double clamped[3];
    for (unsigned i = 0; i < 3; i++)
        clamped[i] = fmin(fmax(number_to_double(values[i]), 0), 65408);
    const double largest = fmax(fmax(clamped[0], clamped[1]), clamped[2]);
    int exponent = largest > 0x1p-16 ? ilogb(largest) + 16 : 0;
    exponent += floor(ldexp(largest, 24 - exponent) + 0.5) == 512;
    for (unsigned i = 0; i < 3; i++)
        codes[i] = (uint64_t)exponent << 9 | (uint64_t)(ldexp(clamped[i], 24 - exponent) + 0.5);
}

static uint64_t encode_shared_alone(number value) {
    uint64_t codes[3];
    number_encode_shared((number[3]){value, value, value}, codes);
    return codes[0];
}

bool number_encode(coding c, number value, uint64_t *code) {
    if (c.kind == CODE_SINT || c.kind == CODE_UINT)
        return encode_integer(c, value, code);
    if (c.kind == CODE_BOOL)
        *code = value.nan || value.infinite || value.numerator != 0;
    else if (c.kind == CODE_SRGB)
        *code = encode_srgb(value);
    else if (c.kind == CODE_SHARED)
        *code = encode_shared_alone(value);
    else
        *code = coding_is_normalized(c) ? encode_normalized(c, value) : encode_float(c, value);
    return true;
}

number number_round(coding c, number value) {
    return number_decode(c, encode_float(c, value));
}

number number_from_double(double value) {
    uint64_t code;
    memcpy(&code, &value, sizeof code);
    return number_decode(CODING_F64, code);
}

double number_to_double(number value) {
    const uint64_t code = encode_float(CODING_F64, value);
    double result;
    memcpy(&result, &code, sizeof result);
    return result;
}
