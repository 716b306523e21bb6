#include "vtxlayout/writer.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "writer/convert/by_index.h"
#include "writer/convert/float_mode.h"
#include "writer/convert/run.h"
#include "writer/records/binding.h"

#include <math.h>

#define TILE_FLOATS (16 * VTX_PATTERN)

/* Entry i belongs to component i % components. Independent entries let compilers vectorise. */
typedef struct extremes {
    float low[VTX_PATTERN], high[VTX_PATTERN];
} extremes;

/* A NaN loses both comparisons. */
static void take_in(extremes *restrict found, const float *restrict values, size_t count) {
    for (size_t start = 0; start < count; start += VTX_PATTERN)
        for (size_t i = 0; i < VTX_MIN(count - start, VTX_PATTERN); i++) {
            found->low[i] = VTX_MIN(values[start + i], found->low[i]);
            found->high[i] = VTX_MAX(values[start + i], found->high[i]);
        }
}

static void take_in_strided(extremes *found, const vtx_conversion *conversion, const uint8_t *from,
                            size_t stride, size_t count) {
    float values[TILE_FLOATS];
    const size_t length = TILE_FLOATS / conversion->carried;
    for (size_t done = 0; done < count; done += length) {
        const size_t here = VTX_MIN(length, count - done);
        const vtx_ends ends = {(uint8_t *)values, from + done * stride, conversion->to.size,
                               stride};
        vtx_conversion_run(conversion, &(vtx_transfer){.ends = ends, .count = here});
        take_in(found, values, here * conversion->carried);
    }
}

static void report(const extremes *found, size_t components, float min[4], float max[4]) {
    for (size_t component = 0; component < 4; component++) {
        float low = INFINITY;
        float high = -INFINITY;
        for (size_t i = component; component < components && i < VTX_PATTERN; i += components) {
            low = VTX_MIN(found->low[i], low);
            high = VTX_MAX(found->high[i], high);
        }
        min[component] = low <= high ? low : 0;
        max[component] = low <= high ? high : 0;
    }
}

/* Copies the chosen values together first, unless one alone is more than a tile. */
static void take_in_indexed(extremes *found, const vtx_conversion *conversion,
                            const vtx_source *source, size_t stride, size_t count) {
    const vtx_index_list list = vtx_index_list_of(source->indices);
    const size_t length = VTX_MAX(source->length, 1);
    const size_t size = length * conversion->from.size;
    uint8_t values[VTX_ZERO_VALUE_SIZE];
    size_t used = 0;
    for (size_t step = 0; step < count; step++) {
        const uint64_t index = vtx_index_at(&list, step);
        const uint8_t *value =
            index == VTX_RESTART
                ? vtx_zero_value
                : (const uint8_t *)source->data + (size_t)(index + list.base_vertex) * stride;
        if (size > sizeof values) {
            take_in_strided(found, conversion, value, conversion->from.size, length);
            continue;
        }
        vtx_copy_small(values + used * size, value, size);
        if ((++used + 1) * size > sizeof values || step + 1 == count) {
            take_in_strided(found, conversion, values, conversion->from.size, used * length);
            used = 0;
        }
    }
}

static VTX_NOINLINE void find_bounds(const vtx_source *source, const vtx_value_extent *extent,
                                     size_t count, float min[4], float max[4]) {
    const vtx_type_info info = vtx_type_describe(source->type);
    vtx_conversion conversion = {.to = vtx_encoding_of(VTX_F32, info.rows, VTX_RULES_HOST),
                                 .from = vtx_encoding_of(info.scalar, info.rows, VTX_RULES_HOST)};
    vtx_conversion_prepare(&conversion);
    extremes found;
    for (size_t i = 0; i < VTX_PATTERN; i++) {
        found.low[i] = INFINITY;
        found.high[i] = -INFINITY;
    }
    const uint8_t *data = source->data;
    const size_t records = source->constant ? VTX_MIN(count, 1) : count;
    if (source->indices)
        take_in_indexed(&found, &conversion, source, extent->stride, count);
    else if (source->length <= 1)
        take_in_strided(&found, &conversion, data, extent->stride, records);
    else
        for (size_t i = 0; i < records; i++)
            take_in_strided(&found, &conversion, data + i * extent->stride, conversion.from.size,
                            source->length);
    report(&found, info.rows, min, max);
}

bool vtx_source_bounds(const vtx_source *source, size_t count, float min[4], float max[4],
                       vtx_error *error) {
    if (!source || !min || !max)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s is NULL",
                        !source ? "source"
                        : !min  ? "min"
                                : "max");
    vtx_member given = {.name = source->path ? source->path : "source", .array = {source->length}};
    vtx_value_extent extent;
    if (!vtx_describe_given(source, &given, error))
        return false;
    if (vtx_type_describe(source->type).columns > 1 || source->type == VTX_RAW32)
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                        "%.100s: %s has no bounds; they are for scalars and vectors", given.name,
                        vtx_type_name(source->type));
    vtx_steps steps;
    if (source->indices ? !vtx_source_steps(source, &given, 0, count, &steps, error) ||
                              !vtx_indexed_extent(source, &given, &steps, &extent, error)
                        : !vtx_source_extent(source, &given, 0, count, &extent, error))
        return false;
    const uint64_t mode = vtx_float_mode_enter();
    find_bounds(source, &extent, count, min, max);
    vtx_float_mode_leave(mode);
    return true;
}
