#include "writer/convert/weight_sum.h"

#include "core/base/arithmetic.h"
#include "writer/kernels/endian.h"

#define TILE_WEIGHTS 384

/* Normalized weights go back to their exact codes, if all have the same code of 1. */
static vtx_weights format_of_parts(const vtx_weight_part *parts, size_t part_count, size_t unit) {
    vtx_weights format = {0, unit, vtx_largest_code(parts->conversion->from.scalar)};
    for (const vtx_weight_part *part = parts; part < parts + part_count; part++) {
        format.components += part->size / unit;
        if (part->conversion->scaled ||
            vtx_largest_code(part->conversion->from.scalar) != format.from_largest)
            format.from_largest = 0;
    }
    return format;
}

void vtx_sum_weights(const vtx_weight_part *parts, size_t part_count, size_t unit, bool swapped,
                     size_t count) {
    const vtx_weights format = format_of_parts(parts, part_count, unit);
    const size_t length = TILE_WEIGHTS / VTX_MAX(format.components, 1);
    float weights[TILE_WEIGHTS];
    uint8_t codes[2 * TILE_WEIGHTS];
    for (size_t done = 0; done < count; done += length) {
        const size_t vertices = VTX_MIN(length, count - done);
        memset(weights, 0, vertices * format.components * sizeof *weights);
        for (size_t i = 0, at = 0; i < part_count; at += parts[i++].size / unit) {
            vtx_ends ends = vtx_ends_skip(parts[i].ends, done);
            ends.to = (uint8_t *)(weights + at);
            ends.to_stride = format.components * sizeof *weights;
            vtx_conversion_run(
                parts[i].conversion,
                &(vtx_transfer){.ends = ends, .count = vertices, .scaling = parts[i].scaling});
        }
        parts->conversion->kernels->round_weights(codes, (const uint8_t *)weights, vertices,
                                                  format);
        const uint8_t *stored = codes;
        if (swapped) {
            vtx_swap_bytes((uint8_t *)weights, codes, vertices * format.components * unit, unit);
            stored = (const uint8_t *)weights;
        }
        for (size_t i = 0; i < part_count; stored += parts[i++].size) {
            const vtx_ends ends = vtx_ends_skip(parts[i].ends, done);
            vtx_copy_values(ends.to, stored, ends.to_stride, format.components * unit,
                            parts[i].size, vertices);
        }
    }
}
