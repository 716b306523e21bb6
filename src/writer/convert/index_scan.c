#include "writer/convert/index_scan.h"

#include "core/base/arithmetic.h"
#include "writer/kernels/kernels.h"

static bool suits_blocks(const vtx_index_list *list, size_t count) {
    const size_t stride = list->stride;
    return count * stride >= VTX_INDEX_BLOCK && stride <= VTX_INDEX_BLOCK &&
           VTX_INDEX_BLOCK % (uint32_t)stride == 0 && (stride & (list->unit - 1)) == 0;
}

uint64_t vtx_scan_indices(const vtx_index_list *list, size_t first, size_t count) {
    /* A kernel reads the gap after each index, and the last one's may lie outside the data. */
    const size_t left_out = count > 0 && list->stride != list->unit;
    const size_t taken = count - left_out;
    if (!suits_blocks(list, taken))
        return vtx_index_end(list, first, count);

    /* Adding 1 makes a restart 0, and any other index its own end. */
    const uint32_t greatest = vtx_kernels_get()->indices.greatest(
        list->data + first * list->stride, taken, list->unit, list->stride, list->restart);
    const uint64_t end = (uint64_t)greatest + !list->restart;
    const uint64_t last_end = vtx_index_end(list, first + taken, left_out);
    return VTX_MAX(end, last_end);
}
