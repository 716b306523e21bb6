/* Skin weights whose codes add up to exactly 1, by largest remainder.
 *
 * This is plain C on planes of vertices. Each kernel set inlines it, so that the compiler
 * vectorises it for that set.
 */
#ifndef VTX_WRITER_KERNELS_WEIGHTS_H
#define VTX_WRITER_KERNELS_WEIGHTS_H

#include "core/base/arithmetic.h"
#include "vtxlayout/writer.h"
#include "writer/kernels/kernels.h"
#include "writer/kernels/scalar.h"
#include "writer/kernels/strided.h"

#define WEIGHT_CELLS 128 /* the weights of a group of vertices */

/* `given` and `codes` hold vertex after vertex, each of `width` weights. The others are planes:
 * weight c of vertex i is at c * length + i. */
typedef struct weight_group {
    float given[WEIGHT_CELLS];
    double weights[WEIGHT_CELLS];
    double remainders[WEIGHT_CELLS];
    double floors[WEIGHT_CELLS];
    double missing[WEIGHT_CELLS / 8]; /* steps still to hand out */
    uint16_t codes[WEIGHT_CELLS];
} weight_group;

typedef struct group_shape {
    size_t width, length;
} group_shape;

/* Negatives and NaN are 0, and infinity the largest float. */
static VTX_ALWAYS_INLINE double usable_weight(float given) {
    const uint32_t bits = vtx_float_bits(given);
    const uint32_t finite = bits - (bits == VTX_FLOAT_INFINITY);
    return (double)vtx_float_from_bits(finite & (0U - (bits <= VTX_FLOAT_INFINITY)));
}

static VTX_ALWAYS_INLINE void load_weights(weight_group *group, group_shape shape,
                                           int32_t from_largest) {
    for (size_t i = 0; i < shape.length; i++) {
        VTX_UNROLL
        for (size_t c = 0; c < shape.width; c++)
            group->weights[c * shape.length + i] = usable_weight(group->given[i * shape.width + c]);
    }
    for (size_t i = 0; from_largest != 0 && i < shape.width * shape.length; i++)
        group->weights[i] = vtx_round_even(group->weights[i] * from_largest);
}

/* Remainders stay multiplied by the sum: they are then exact, and equal ones compare equal. */
static VTX_ALWAYS_INLINE void divide_weights(weight_group *group, group_shape shape, double total) {
    for (size_t i = 0; i < shape.length; i++) {
        double sum = 0;
        VTX_UNROLL
        for (size_t c = 0; c < shape.width; c++)
            sum += group->weights[c * shape.length + i];
        const double divisor = sum + DBL_MIN; /* changes only a sum of 0 */
        double missing = sum > 0 ? total : 0;
        VTX_UNROLL
        for (size_t c = 0; c < shape.width; c++) {
            const double share = group->weights[c * shape.length + i] * total;
            const double whole = (int32_t)(double)(share / divisor);
            group->floors[c * shape.length + i] = whole;
            group->remainders[c * shape.length + i] = share - (double)(whole * sum);
            missing -= whole;
        }
        group->missing[i] = missing;
    }
}

static VTX_ALWAYS_INLINE double one_if(bool condition) {
    return condition ? 1 : 0;
}

/* A weight gains a step if fewer than the missing steps go to others first. */
static VTX_ALWAYS_INLINE void hand_out_steps(weight_group *group, group_shape shape) {
    for (size_t i = 0; i < shape.length; i++) {
        const double *remainders = group->remainders + i;
        double ahead[VTX_MAX_WEIGHTS];
        VTX_UNROLL
        for (size_t later = 0; later < shape.width; later++) {
            ahead[later] = 0;
            VTX_UNROLL
            for (size_t earlier = 0; earlier < later; earlier++) {
                const double earlier_wins =
                    one_if(remainders[earlier * shape.length] >= remainders[later * shape.length]);
                ahead[later] += earlier_wins;
                ahead[earlier] += 1 - earlier_wins;
            }
        }
        VTX_UNROLL
        for (size_t c = 0; c < shape.width; c++)
            group->codes[i * shape.width + c] =
                (uint16_t)(int32_t)(group->floors[c * shape.length + i] +
                                    one_if(ahead[c] < group->missing[i]));
    }
}

static VTX_ALWAYS_INLINE void store_codes(uint8_t *restrict to, const weight_group *group,
                                          group_shape shape, size_t count, vtx_weights format) {
    uint8_t bytes[WEIGHT_CELLS];
    for (size_t i = 0; i < shape.width * shape.length; i++)
        bytes[i] = (uint8_t)group->codes[i];
    const size_t size = format.unit * format.components;
    const uint8_t *codes = format.unit == 1 ? bytes : (const uint8_t *)group->codes;
    vtx_copy_strided(&(vtx_ends){to, codes, size, shape.width * format.unit}, size, count);
}

/* Weights that a vertex lacks, up to the shape's width, are 0. */
static VTX_ALWAYS_INLINE void round_in_groups(uint8_t *restrict to, const uint8_t *restrict from,
                                              size_t count, vtx_weights format, weight_group *group,
                                              group_shape shape) {
    const size_t size = sizeof(float) * format.components;
    memset(group->given, 0, sizeof(float) * shape.width * shape.length);
    for (size_t done = 0; done < count; done += shape.length) {
        const size_t length = VTX_MIN(shape.length, count - done);
        vtx_copy_strided(&(vtx_ends){(uint8_t *)group->given, from + done * size,
                                     sizeof(float) * shape.width, size},
                         size, length);
        load_weights(group, shape, format.from_largest);
        divide_weights(group, shape, format.unit == 1 ? UINT8_MAX : UINT16_MAX);
        hand_out_steps(group, shape);
        store_codes(to + done * format.unit * format.components, group, shape, length, format);
    }
}

static VTX_ALWAYS_INLINE void vtx_round_weights(uint8_t *restrict to, const uint8_t *restrict from,
                                                size_t count, vtx_weights format) {
    weight_group group;
    if (format.components <= 4)
        round_in_groups(to, from, count, format, &group, (group_shape){4, 16});
    else if (format.components <= 8)
        round_in_groups(to, from, count, format, &group, (group_shape){8, 16});
    else
        round_in_groups(to, from, count, format, &group, (group_shape){format.components, 1});
}

#endif
