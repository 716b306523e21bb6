/* The conversions that need more precision than an f32 between their two ends has: f64, 32- and
 * 64-bit integers, bools, and 16-bit codes that would be rounded twice. Counts are components. */
#ifndef VTX_WRITER_CONVERT_PRECISE_H
#define VTX_WRITER_CONVERT_PRECISE_H

#include "writer/convert/conversion.h"

typedef struct vtx_number {
    double real;     /* rounded, if it is an integer past 2^53 */
    uint64_t bits;   /* of an integer: exact, in two's complement */
    bool is_integer; /* else `bits` is unused */
} vtx_number;

/* VTX_STEP_PRECISE, scale and bias included. Each end is f32 where another step decodes or encodes.
 */
void vtx_convert_precisely(const vtx_conversion *conversion, vtx_scaling scaling, uint8_t *to,
                           const uint8_t *from, size_t count);

/* The index of the first component that the integer destination cannot hold, or `count`. `from` is
 * what the steps before VTX_STEP_PRECISE gave. */
size_t vtx_find_unfit(const vtx_conversion *conversion, vtx_scaling scaling, const uint8_t *from,
                      size_t count, vtx_number *unfit);

/* Rounded once, on a CPU that computes wider too. */
double vtx_double_product(double a, double b);
double vtx_double_quotient(double a, double b);

/* Replaces each decoded f32 by one that encodes to what the exact quotient rounds to. */
void vtx_requantize(const vtx_conversion *conversion, uint8_t *restrict to,
                    const uint8_t *restrict from, size_t count);

#endif
