#include "core/layout/index_list.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"

bool vtx_check_index_type(vtx_type type, const char *what, vtx_error *error) {
    if (type != VTX_U8 && type != VTX_U16 && type != VTX_U32)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%s is %s, but indices are VTX_U8, VTX_U16 or VTX_U32", what,
                        vtx_type_name(type));
    return true;
}

bool vtx_index_list_open(const vtx_indices *indices, vtx_index_list *list, vtx_error *error) {
    if (!indices)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "indices is NULL");
    *list = vtx_index_list_of(indices);
    if (indices->sequential)
        return true;
    if (!vtx_check_index_type(indices->type, "indices.type", error))
        return false;
    if (list->stride < list->unit)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "indices: stride %zu is below the %zu bytes of one index; it counts bytes, "
                        "and 0 means packed",
                        list->stride, list->unit);
    uint64_t size = 0;
    if (list->count > 0 &&
        !vtx_multiply_add(list->count - 1, list->stride, list->unit, PTRDIFF_MAX, &size))
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "indices: %zu at a stride of %zu overflow the address space", list->count,
                        list->stride);
    list->size = (size_t)size;
    return vtx_check_bytes("indices", indices->data, indices->size, list->size, error);
}

uint64_t vtx_index_end(const vtx_index_list *list, size_t first, size_t count) {
    if (list->unit == 0)
        return count > 0 ? (uint64_t)first + count : 0;
    uint64_t end = 0;
    for (size_t i = first; i < first + count; i++) {
        const uint64_t next = vtx_index_at(list, i) + 1; /* a restart wraps to 0 */
        end = VTX_MAX(end, next);
    }
    return end;
}

uint64_t vtx_index_limit(const vtx_index_list *list, uint64_t available) {
    const uint64_t limit = available - VTX_MIN(list->base_vertex, available);
    return list->vertex_count != 0 ? VTX_MIN(list->vertex_count, limit) : limit;
}

size_t vtx_find_index_past(const vtx_index_list *list, size_t first, uint64_t limit) {
    if (list->unit == 0)
        return (size_t)VTX_MAX(first, limit);
    while (vtx_index_at(list, first) + 1 <= limit)
        first++;
    return first;
}
