#include "writer/convert/weight_sum.h"

#include "core/base/arithmetic.h"
#include "vtxlayout/writer.h"
#include "writer/kernels/weights.h"

#define TILE_WEIGHTS 384

#define SUM_LANES 8 /* the vertices that are rounded side by side, so that the loops vectorise */

/* The rounding of weights.h, for any number of weights. Each array has a plane for each weight. */
typedef struct sum_planes {
    double remainders[VTX_MAX_WEIGHTS][SUM_LANES]; /* at first, the weights */
    int32_t codes[VTX_MAX_WEIGHTS][SUM_LANES];
    double missing[SUM_LANES]; /* steps still to hand out */
} sum_planes;

static void divide_planes(sum_planes *planes, size_t width, double total) {
    double sums[SUM_LANES] = {0};
    for (size_t c = 0; c < width; c++)
        for (size_t i = 0; i < SUM_LANES; i++)
            sums[i] += planes->remainders[c][i];
    for (size_t i = 0; i < SUM_LANES; i++)
        planes->missing[i] = sums[i] > 0 ? total : 0;
    for (size_t c = 0; c < width; c++)
        for (size_t i = 0; i < SUM_LANES; i++) {
            const double share = planes->remainders[c][i] * total;
            const int32_t whole = (int32_t)(double)(share / (double)(sums[i] + DBL_MIN));
            planes->codes[c][i] = whole;
            planes->remainders[c][i] = share - (double)(whole * sums[i]);
            planes->missing[i] -= whole;
        }
}

static void round_planes_up(sum_planes *planes, size_t width) {
    for (size_t c = 0; c < width; c++) {
        const double *own = planes->remainders[c];
        double ahead[SUM_LANES] = {0};
        for (size_t other = 0; other < c; other++)
            for (size_t i = 0; i < SUM_LANES; i++)
                ahead[i] += one_if(planes->remainders[other][i] >= own[i]);
        for (size_t other = c + 1; other < width; other++)
            for (size_t i = 0; i < SUM_LANES; i++)
                ahead[i] += one_if(planes->remainders[other][i] > own[i]);
        for (size_t i = 0; i < SUM_LANES; i++)
            planes->codes[c][i] += (int32_t)one_if(ahead[i] < planes->missing[i]);
    }
}

/* It reads and writes whole groups of SUM_LANES vertices. */
static VTX_NOINLINE void round_sums(uint8_t *codes, const float *weights, size_t count,
                                    vtx_weights format) {
    const size_t width = format.components;
    sum_planes planes;
    for (size_t first = 0; first < count * width; first += SUM_LANES * width) {
        for (size_t c = 0; c < width; c++) {
            for (size_t i = 0; i < SUM_LANES; i++)
                planes.remainders[c][i] = usable_weight(weights[first + i * width + c]);
            for (size_t i = 0; format.from_largest != 0 && i < SUM_LANES; i++)
                planes.remainders[c][i] =
                    vtx_round_even(planes.remainders[c][i] * format.from_largest);
        }
        divide_planes(&planes, width, format.unit == 1 ? UINT8_MAX : UINT16_MAX);
        round_planes_up(&planes, width);
        for (size_t c = 0; c < width; c++)
            for (size_t i = 0; i < SUM_LANES; i++)
                vtx_store(codes + (first + i * width + c) * format.unit, format.unit == 1 ? 1 : 2,
                          (uint64_t)planes.codes[c][i]);
    }
}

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
    const size_t length = TILE_WEIGHTS / VTX_MAX(format.components, 1) / SUM_LANES * SUM_LANES;
    float weights[TILE_WEIGHTS];
    uint8_t codes[2 * TILE_WEIGHTS];
    for (size_t done = 0; done < count; done += length) {
        const size_t vertices = VTX_MIN(length, count - done);
        memset(weights, 0,
               (size_t)vtx_round_up(vertices, SUM_LANES) * format.components * sizeof *weights);
        for (size_t i = 0, at = 0; i < part_count; at += parts[i++].size / unit) {
            vtx_ends ends = vtx_ends_skip(parts[i].ends, done);
            ends.to = (uint8_t *)(weights + at);
            ends.to_stride = format.components * sizeof *weights;
            vtx_conversion_run(
                parts[i].conversion,
                &(vtx_transfer){.ends = ends, .count = vertices, .scaling = parts[i].scaling});
        }
        round_sums(codes, weights, vertices, format);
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
