/* Skin weights whose codes add up to exactly 1, by largest remainder.
 *
 * This is plain C on planes of vertices. Each kernel set inlines it, so that the compiler
 * vectorises it for that set.
 */
#ifndef VTX_WRITER_KERNELS_WEIGHTS_H
#define VTX_WRITER_KERNELS_WEIGHTS_H

#include "core/base/arithmetic.h"
#include "writer/kernels/kernels.h"
#include "writer/kernels/scalar.h"
#include "writer/kernels/strided.h"

#define WEIGHT_GROUP 16

typedef struct weight_group {
    float given[WEIGHT_GROUP][4];
    double weights[4][WEIGHT_GROUP];
    double remainders[4][WEIGHT_GROUP];
    double floors[4][WEIGHT_GROUP];
    double missing[WEIGHT_GROUP]; /* steps still to hand out */
    uint16_t codes[WEIGHT_GROUP][4];
} weight_group;

/* Negatives and NaN are 0, and infinity the largest float. */
static VTX_ALWAYS_INLINE double usable_weight(float given) {
    const uint32_t bits = vtx_float_bits(given);
    const uint32_t finite = bits - (bits == VTX_FLOAT_INFINITY);
    return (double)vtx_float_from_bits(finite & (0U - (bits <= VTX_FLOAT_INFINITY)));
}

static VTX_ALWAYS_INLINE void load_weights(weight_group *group, int32_t from_largest) {
    for (size_t i = 0; i < WEIGHT_GROUP; i++) {
        VTX_UNROLL
        for (size_t c = 0; c < 4; c++)
            group->weights[c][i] = usable_weight(group->given[i][c]);
    }
    for (size_t c = 0; from_largest != 0 && c < 4; c++)
        for (size_t i = 0; i < WEIGHT_GROUP; i++)
            group->weights[c][i] = vtx_round_even(group->weights[c][i] * from_largest);
}

/* Remainders stay multiplied by the sum: they are then exact, and equal ones compare equal. */
static VTX_ALWAYS_INLINE void divide_weights(weight_group *group, double total) {
    for (size_t i = 0; i < WEIGHT_GROUP; i++) {
        double sum = 0;
        VTX_UNROLL
        for (size_t c = 0; c < 4; c++)
            sum += group->weights[c][i];
        const double divisor = sum + DBL_MIN; /* changes only a sum of 0 */
        double missing = sum > 0 ? total : 0;
        VTX_UNROLL
        for (size_t c = 0; c < 4; c++) {
            const double share = group->weights[c][i] * total;
            const double whole = (int32_t)(double)(share / divisor);
            group->floors[c][i] = whole;
            group->remainders[c][i] = share - (double)(whole * sum);
            missing -= whole;
        }
        group->missing[i] = missing;
    }
}

static VTX_ALWAYS_INLINE double one_if(bool condition) {
    return condition ? 1 : 0;
}

/* A weight gains a step if fewer than the missing steps go to others first. */
static VTX_ALWAYS_INLINE void hand_out_steps(weight_group *group) {
    for (size_t i = 0; i < WEIGHT_GROUP; i++) {
        double ahead[4] = {0, 0, 0, 0};
        VTX_UNROLL
        for (size_t later = 1; later < 4; later++) {
            VTX_UNROLL
            for (size_t earlier = 0; earlier < later; earlier++) {
                const double earlier_wins =
                    one_if(group->remainders[earlier][i] >= group->remainders[later][i]);
                ahead[later] += earlier_wins;
                ahead[earlier] += 1 - earlier_wins;
            }
        }
        VTX_UNROLL
        for (size_t c = 0; c < 4; c++)
            group->codes[i][c] =
                (uint16_t)(int32_t)(group->floors[c][i] + one_if(ahead[c] < group->missing[i]));
    }
}

static VTX_ALWAYS_INLINE void store_codes(uint8_t *restrict to, const weight_group *group,
                                          size_t count, vtx_weights format) {
    uint8_t bytes[WEIGHT_GROUP][4];
    for (size_t i = 0; i < WEIGHT_GROUP; i++) {
        VTX_UNROLL
        for (size_t c = 0; c < 4; c++)
            bytes[i][c] = (uint8_t)group->codes[i][c];
    }
    const size_t size = format.unit * format.components;
    const uint8_t *codes =
        format.unit == 1 ? (const uint8_t *)bytes : (const uint8_t *)group->codes;
    vtx_copy_strided(&(vtx_ends){to, codes, size, 4 * format.unit}, size, count);
}

static VTX_ALWAYS_INLINE void vtx_round_weights(uint8_t *restrict to, const uint8_t *restrict from,
                                                size_t count, vtx_weights format) {
    const size_t size = sizeof(float) * format.components;
    weight_group group;
    memset(group.given, 0, sizeof group.given);
    for (size_t done = 0; done < count; done += WEIGHT_GROUP) {
        const size_t length = VTX_MIN(WEIGHT_GROUP, count - done);
        vtx_copy_strided(
            &(vtx_ends){(uint8_t *)group.given, from + done * size, sizeof group.given[0], size},
            size, length);
        load_weights(&group, format.from_largest);
        divide_weights(&group, format.unit == 1 ? UINT8_MAX : UINT16_MAX);
        hand_out_steps(&group);
        store_codes(to + done * format.unit * format.components, &group, length, format);
    }
}

#endif
