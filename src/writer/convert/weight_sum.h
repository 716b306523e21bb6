/* Skin weights that add up to 1 across several vectors, such as two sets of four. */
#ifndef VTX_WRITER_CONVERT_WEIGHT_SUM_H
#define VTX_WRITER_CONVERT_WEIGHT_SUM_H

#include "writer/convert/run.h"

/* One vector of each vertex. */
typedef struct vtx_weight_part {
    const vtx_conversion *conversion; /* to f32; the weights that it does not give are 0 */
    vtx_scaling scaling;
    vtx_ends ends;
    size_t size; /* of the stored vector */
} vtx_weight_part;

/* Stores `count` vertices' weights as unorm codes of `unit` bytes, reversed if `swapped`. The parts
 * have VTX_MAX_WEIGHTS at most. */
void vtx_sum_weights(const vtx_weight_part *parts, size_t part_count, size_t unit, bool swapped,
                     size_t count);

#endif
