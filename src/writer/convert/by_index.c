#include "writer/convert/by_index.h"

#include "core/base/arithmetic.h"
#include "writer/kernels/endian.h"

const uint8_t vtx_zero_value[VTX_ZERO_VALUE_SIZE] = {0};

typedef enum picking {
    PICKING_GATHERS,
    PICKING_GATHERS_OR_ZEROES,
    PICKING_SCATTERS
} picking;

/* A `size` of 0 stands for any other, which `any_size` then gives. */
static VTX_ALWAYS_INLINE void copy_picked(vtx_ends ends, vtx_picks picks, picking way, size_t size,
                                          size_t any_size) {
    for (size_t i = 0; i < picks.count; i++, picks.indices += picks.stride) {
        const size_t index = (size_t)vtx_load(picks.indices, 4);
        uint8_t *to = ends.to;
        const uint8_t *from = ends.from;
        if (way == PICKING_SCATTERS) {
            to += index * ends.to_stride;
            ends.from += ends.from_stride;
        } else {
            const bool is_zero = way == PICKING_GATHERS_OR_ZEROES && index == UINT32_MAX;
            from = is_zero ? vtx_zero_value : from + index * ends.from_stride;
            ends.to += ends.to_stride;
        }
        if (size != 0)
            memcpy(to, from, size);
        else
            vtx_copy_small(to, from, any_size);
    }
}

#define PICKED_SIZE(size)                                                                          \
    case size:                                                                                     \
        copy_picked(*ends, *picks, way, size, size);                                               \
        return

/* The usual sizes become constants, and so a move or two. */
static VTX_ALWAYS_INLINE void copy_picked_by_size(const vtx_ends *ends, size_t size,
                                                  const vtx_picks *picks, picking way) {
    switch (size) {
        PICKED_SIZE(4);
        PICKED_SIZE(8);
        PICKED_SIZE(12);
        PICKED_SIZE(16);
        PICKED_SIZE(32);
    default:
        copy_picked(*ends, *picks, way, 0, size);
    }
}

static VTX_ALWAYS_INLINE void gather_exactly(uint8_t *to, const uint8_t *values, size_t index,
                                             size_t size, bool restart) {
    memcpy(to, restart && index == UINT32_MAX ? vtx_zero_value : values + index * size, size);
}

/* For packed values, whose constant stride saves most of the arithmetic. Three words move faster as
 * four. One comparison sets aside both a restart and a value with no word after it. */
static VTX_ALWAYS_INLINE void gather_packed(vtx_ends ends, size_t size, size_t readable,
                                            const vtx_picks *picks) {
    const size_t moved = size == 12 ? size + VTX_GATHER_EXCESS : size;
    const size_t roomy = readable < moved ? 0 : VTX_MIN((readable - moved) / size + 1, UINT32_MAX);
    const uint8_t *indices = picks->indices;
    const size_t stride = picks->stride;
    const size_t count = picks->count;
    size_t done = 0;
    for (; count - done >= 4; done += 4, ends.to += 4 * size) {
        const uint8_t *four = indices + done * stride;
        VTX_UNROLL
        for (size_t i = 0; i < 4; i++) {
            const size_t index = (size_t)vtx_load(four + i * stride, 4);
            if (VTX_LIKELY(index < roomy))
                memcpy(ends.to + i * size, ends.from + index * size, moved);
            else
                gather_exactly(ends.to + i * size, ends.from, index, size, picks->restart);
        }
    }
    for (; done < count; done++, ends.to += size)
        gather_exactly(ends.to, ends.from, (size_t)vtx_load(indices + done * stride, 4), size,
                       picks->restart);
}

void vtx_gather_by_index(const vtx_ends *ends, size_t size, size_t readable,
                         const vtx_picks *picks) {
    const bool is_packed = ends->to_stride == size && ends->from_stride == size;
    if (is_packed && size == 12)
        gather_packed(*ends, 12, readable, picks);
    else if (is_packed && size == 8)
        gather_packed(*ends, 8, readable, picks);
    else if (picks->restart)
        copy_picked_by_size(ends, size, picks, PICKING_GATHERS_OR_ZEROES);
    else
        copy_picked_by_size(ends, size, picks, PICKING_GATHERS);
}

void vtx_scatter_by_index(const vtx_ends *ends, size_t size, const vtx_picks *picks) {
    copy_picked_by_size(ends, size, picks, PICKING_SCATTERS);
}
