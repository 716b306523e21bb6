#include "steps.h"

#include "place.h"

size_t index_of_step(const vtx_indices *indices, size_t step) {
    if (!indices)
        return step;
    if (indices->sequential)
        return step + indices->base_vertex;
    const size_t width = vtx_type_describe(indices->type).size;
    const size_t stride = indices->stride ? indices->stride : width;
    const uint64_t index = load_word((const uint8_t *)indices->data + step * stride, width, true);
    if (indices->restart && index == low_bits(8 * (unsigned)width))
        return NO_INDEX;
    return (size_t)index + indices->base_vertex;
}

size_t index_reach(const vtx_indices *indices, vtx_range range) {
    if (!indices)
        return range.count > 0 ? range.first + range.count : 0;
    size_t reach = 0;
    for (size_t step = range.first; step < range.first + range.count; step++) {
        const size_t index = index_of_step(indices, step);
        reach = index != NO_INDEX && index >= reach ? index + 1 : reach;
    }
    return reach;
}

bool step_is_overwritten(vtx_range range, size_t step) {
    if (!range.indices || range.indices->sequential)
        return false;
    const size_t record = index_of_step(range.indices, step);
    for (size_t later = step + 1; later < range.first + range.count; later++)
        if (index_of_step(range.indices, later) == record)
            return true;
    return false;
}
