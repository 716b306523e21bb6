#include "writer/convert/by_index.h"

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
    VTX_UNROLL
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

/* Three words move faster as four. A value that starts at or after `tight` has no fourth. */
static void gather_three_words(vtx_ends ends, size_t tight, vtx_picks picks) {
    VTX_UNROLL
    for (size_t i = 0; i < picks.count;
         i++, picks.indices += picks.stride, ends.to += ends.to_stride) {
        const size_t offset = (size_t)vtx_load(picks.indices, 4) * ends.from_stride;
        if (VTX_LIKELY(offset < tight))
            memcpy(ends.to, ends.from + offset, 12 + VTX_GATHER_EXCESS);
        else
            memcpy(ends.to, ends.from + offset, 12);
    }
}

void vtx_gather_by_index(const vtx_ends *ends, size_t size, size_t readable,
                         const vtx_picks *picks) {
    if (size == 12 && readable >= 16 && !picks->restart)
        gather_three_words(*ends, readable - 15, *picks);
    else if (picks->restart)
        copy_picked_by_size(ends, size, picks, PICKING_GATHERS_OR_ZEROES);
    else
        copy_picked_by_size(ends, size, picks, PICKING_GATHERS);
}

void vtx_scatter_by_index(const vtx_ends *ends, size_t size, const vtx_picks *picks) {
    copy_picked_by_size(ends, size, picks, PICKING_SCATTERS);
}
