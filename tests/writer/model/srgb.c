#include "srgb.h"

#define LIMBS 20
#define FRACTION_BITS 70 /* the least value on the curve is above 2^-9 */

/* An unsigned integer, lowest limb first. */
typedef struct big {
    uint32_t limbs[LIMBS];
} big;

static big big_product(const big *a, const big *b) {
    big product = {{0}};
    for (int i = 0; i < LIMBS; i++) {
        uint64_t carry = 0;
        for (int j = 0; b->limbs[i] != 0 && i + j < LIMBS; j++) {
            carry += product.limbs[i + j] + (uint64_t)a->limbs[j] * b->limbs[i];
            product.limbs[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    return product;
}

static big times_power(big value, big base, int power) {
    while (power-- > 0)
        value = big_product(&value, &base);
    return value;
}

static bool big_exceeds(const big *a, const big *b) {
    int i = LIMBS - 1;
    while (i > 0 && a->limbs[i] == b->limbs[i])
        i--;
    return a->limbs[i] > b->limbs[i];
}

/* (top / bottom)^(12 / 5), which is below 1: the largest y / 2^FRACTION_BITS whose fifth power is
 * not above the twelfth of the fraction, found bit by bit. The last bit stands for the rest. */
static number curve(uint32_t top, uint32_t bottom) {
    big scale = {{0}};
    scale.limbs[5 * FRACTION_BITS / 32] = 1U << 5 * FRACTION_BITS % 32;
    const big bound = times_power(scale, (big){{top}}, 12);
    const big factor = times_power((big){{1}}, (big){{bottom}}, 12);
    big y = {{0}};
    number value = {.denominator = 1};
    for (int bit = FRACTION_BITS - 1; bit >= 0 && value.numerator >> 62 == 0; bit--) {
        big larger = y;
        larger.limbs[bit / 32] |= 1U << bit % 32;
        const big power = times_power(factor, larger, 5);
        const bool fits = !big_exceeds(&power, &bound);
        if (fits)
            y = larger;
        value.numerator = 2 * value.numerator + fits;
        value.exponent--;
    }
    value.numerator |= 1;
    return value;
}

number srgb_to_linear(unsigned half_codes) {
    static number known[511];
    if (half_codes == 510)
        return number_whole(1);
    if (half_codes <= 20) /* 0.04045 is 20.6 half codes; 510 * 12.92 is 32946 / 5 */
        return (number){.numerator = 5 * (uint64_t)half_codes, .denominator = 32946};
    if (known[half_codes].denominator == 0) /* (x + 0.055) / 1.055 */
        known[half_codes] = curve(100 * half_codes + 2805, 53805);
    return known[half_codes];
}
