#include "vtxlayout/indices.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "writer/convert/index_scan.h"
#include "writer/kernels/strided.h"
#include "writer/topology.h"

static bool size_of_indices(vtx_type type, size_t count, size_t *size, vtx_error *error) {
    uint64_t bytes = 0;
    if (!vtx_multiply_add(count, vtx_type_describe(type).size, 0, PTRDIFF_MAX - 3, &bytes))
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "%zu indices of type %s overflow the address space",
                        count, vtx_type_name(type));
    *size = (size_t)bytes;
    return true;
}

bool vtx_index_buffer_size(vtx_type type, size_t count, size_t *size, vtx_error *error) {
    size_t unpadded = 0;
    if (!size)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "size is NULL");
    if (!vtx_check_index_type(type, "type", error) ||
        !size_of_indices(type, count, &unpadded, error))
        return false;
    *size = (size_t)vtx_round_up(unpadded, 4);
    return true;
}

/* Opens the indices, and counts those that are to be stored. */
static bool open_and_count(const vtx_indices *indices, vtx_index_list *list, size_t *count,
                           vtx_error *error) {
    if (!vtx_index_list_open(indices, list, error))
        return false;
    if ((uint32_t)indices->topology > VTX_TOPOLOGY_LINE_LOOP)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "indices.topology %d is not a vtx_topology",
                        (int)indices->topology);
    /* No list is more than three times as long as its topology. */
    if (indices->topology != VTX_TOPOLOGY_AS_IS && list->count > SIZE_MAX / 3)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "indices: a list of %zu overflows the address space", list->count);
    *count = vtx_listed_count(list, indices->topology);
    return true;
}

bool vtx_index_count(const vtx_indices *indices, size_t *count, vtx_error *error) {
    vtx_index_list list;
    if (!count)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "count is NULL");
    return open_and_count(indices, &list, count, error);
}

/* Checks every index against vertex_count and the type that it is stored as. */
static bool check_indices_fit(const vtx_index_list *list, vtx_type type, uint32_t restart,
                              vtx_error *error) {
    const uint64_t limit = vtx_index_limit(list, restart);
    if (vtx_scan_indices(list, 0, list->count) <= limit)
        return true;
    const size_t position = vtx_find_index_past(list, 0, limit);
    const unsigned long long index = vtx_index_at(list, position);
    const unsigned long long moved = index + list->base_vertex;
    const bool may_be_restart = list->unit != 0 && index == vtx_all_ones(list->unit);
    const char *hint = may_be_restart ? "; if it is meant as a restart, set `restart`" : "";
    if (list->vertex_count != 0 && index >= list->vertex_count)
        return VTX_FAIL(error, VTX_ERROR_RANGE, "indices[%zu]: %llu is not below vertex_count %u%s",
                        position, index, list->vertex_count, hint);
    const bool is_base_at_fault = type == VTX_U32 && list->base_vertex != 0;
    return VTX_FAIL(
        error, VTX_ERROR_RANGE, "indices[%zu]: %llu with base_vertex %u is %llu, which %s %s; %s%s",
        position, index, list->base_vertex, moved,
        moved == restart ? "is the restart value of" : "does not fit", vtx_type_name(type),
        is_base_at_fault  ? "use a smaller base_vertex"
        : type == VTX_U32 ? "split the mesh"
                          : "use a wider index type, or split the mesh",
        hint);
}

bool vtx_write_indices(vtx_type type, void *buffer, size_t buffer_size, const vtx_indices *indices,
                       vtx_error *error) {
    vtx_index_list list;
    size_t count = 0;
    size_t size = 0;
    if (!vtx_check_index_type(type, "type", error) ||
        !open_and_count(indices, &list, &count, error) ||
        !size_of_indices(type, count, &size, error) ||
        !vtx_check_bytes("buffer", buffer, buffer_size, size, error))
        return false;
    const size_t unit = vtx_type_describe(type).size;
    const size_t padded = VTX_MIN((size_t)vtx_round_up(size, 4), buffer_size);
    if (size > 0 && list.size > 0 && vtx_overlap(buffer, padded, list.data, list.size))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "indices: the data overlaps the buffer; use separate memory");
    if (!check_indices_fit(&list, type, vtx_all_ones(unit), error))
        return false;
    if (size > 0)
        vtx_store_listed(buffer, size, unit, &list, indices->topology);
    if (padded > size)
        memset((uint8_t *)buffer + size, 0, padded - size);
    return true;
}
