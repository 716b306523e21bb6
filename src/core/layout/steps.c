#include "core/layout/steps.h"

#include "core/base/fail.h"

bool vtx_steps_open(vtx_steps *steps, const vtx_indices *indices, size_t first, size_t count,
                    vtx_index_scanner *scan, const char *owner, vtx_error *error) {
    *steps = (vtx_steps){.first = first, .count = count};
    if (indices->topology != VTX_TOPOLOGY_AS_IS)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: its indices have a topology; store them as a list with "
                        "vtx_write_indices, and give that",
                        owner);
    if (count == 0)
        return true;
    const vtx_index_list *list = &steps->list;
    if (!vtx_index_list_open(indices, &steps->list, error))
        return error && VTX_FAIL(error, error->status, "%.100s: %s", owner, error->message);
    if (first > list->count || count > list->count - first)
        return VTX_FAIL(error, VTX_ERROR_BOUNDS,
                        "%.100s: has %zu indices, but the range takes %zu steps from step %zu",
                        owner, list->count, count, first);
    const uint64_t end = scan(list, first, count);
    if (list->vertex_count != 0 && end > list->vertex_count) {
        const size_t step = vtx_find_index_past(list, first, list->vertex_count);
        return VTX_FAIL(error, VTX_ERROR_RANGE,
                        "%.100s: step %zu has index %llu, which is not below vertex_count %u",
                        owner, step, (unsigned long long)vtx_index_at(list, step),
                        list->vertex_count);
    }
    if (end > UINT64_MAX - list->base_vertex)
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "%.100s: its indices overflow with base_vertex %u",
                        owner, list->base_vertex);
    steps->end = end > 0 ? end + list->base_vertex : 0;
    return true;
}

bool vtx_check_steps(const vtx_steps *steps, uint64_t available, const char *owner,
                     const char *holder, const char *things, vtx_error *error) {
    if (steps->end <= available)
        return true;
    const vtx_index_list *list = &steps->list;
    const size_t step = vtx_find_index_past(list, steps->first, vtx_index_limit(list, available));
    const unsigned long long index = vtx_index_at(list, step);
    if (list->base_vertex != 0)
        return VTX_FAIL(
            error, VTX_ERROR_RANGE,
            "%.100s: step %zu has index %llu, which is %llu with base_vertex, but %.60s "
            "has %llu %s",
            owner, step, index, index + list->base_vertex, holder, (unsigned long long)available,
            things);
    return VTX_FAIL(error, VTX_ERROR_RANGE,
                    "%.100s: step %zu has index %llu, but %.60s has %llu %s", owner, step, index,
                    holder, (unsigned long long)available, things);
}
