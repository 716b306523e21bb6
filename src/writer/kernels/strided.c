#include "writer/kernels/strided.h"

#include "core/base/compiler.h"

#include <string.h>

/* `size` is a constant wherever this is inlined, which turns each memcpy into a move or two. */
static VTX_ALWAYS_INLINE void copy_each(vtx_ends ends, size_t size, size_t count) {
    for (; count > 4; count -= 4)
        VTX_FOR_FOUR_VALUES(ends, memcpy(to, from, size));
    VTX_FOR_EACH_VALUE(ends, count, memcpy(to, from, size));
}

static VTX_NOINLINE void copy_rare_values(uint8_t *first_to, const uint8_t *first_from,
                                          size_t to_stride, size_t from_stride, size_t size,
                                          size_t count) {
    const vtx_ends ends = {first_to, first_from, to_stride, from_stride};
    if (size > 64)
        VTX_FOR_EACH_VALUE(ends, count, memcpy(to, from, size));
    else if (size > 48)
        VTX_FOR_EACH_VALUE(ends, count, vtx_copy_both_ends(to, from, size, 32));
    else if (size > 32)
        VTX_FOR_EACH_VALUE(
            ends, count,
            (memcpy(to, from, 16), vtx_copy_both_ends(to + 16, from + 16, size - 16, 16)));
    else if (size > 16)
        VTX_FOR_EACH_VALUE(ends, count, vtx_copy_both_ends(to, from, size, 16));
    else if (size > 8)
        VTX_FOR_EACH_VALUE(ends, count, vtx_copy_both_ends(to, from, size, 8));
    else if (size == 6)
        copy_each(ends, 6, count);
    else if (size > 4)
        VTX_FOR_EACH_VALUE(ends, count, vtx_copy_both_ends(to, from, size, 4));
    else if (size == 3)
        copy_each(ends, 3, count);
    else if (size == 2)
        copy_each(ends, 2, count);
    else if (size == 1)
        copy_each(ends, 1, count);
}

/* The common sizes are told apart by bits, as a jump table costs more than a few values do. */
static void copy_values(uint8_t *first_to, const uint8_t *first_from, size_t to_stride,
                        size_t from_stride, size_t size, size_t count) {
    const vtx_ends ends = {first_to, first_from, to_stride, from_stride};
    if (count == 0)
        return;
    if (size % 4 != 0 || size - 1 >= 16)
        copy_rare_values(first_to, first_from, to_stride, from_stride, size, count);
    else if (size & 16)
        copy_each(ends, 16, count);
    else if (!(size & 4))
        copy_each(ends, 8, count);
    else if (size & 8)
        copy_each(ends, 12, count);
    else
        copy_each(ends, 4, count);
}

void vtx_copy_values(uint8_t *to, const uint8_t *from, size_t to_stride, size_t from_stride,
                     size_t size, size_t count) {
    if (count <= 1 || (to_stride == size && from_stride == size))
        vtx_copy_small(to, from, size * count);
    else if (to_stride == size && from_stride > size && size <= 24 && count >= 16)
        vtx_gather(to, from, from_stride, size, count);
    else
        copy_values(to, from, to_stride, from_stride, size, count);
}

void vtx_gather(uint8_t *to, const uint8_t *from, size_t stride, size_t size, size_t count) {
    /* Three components move faster as four. The fourth ends inside the next value on both sides. */
    const size_t widened = size % 3 == 0 ? count - 1 : 0;
    if (widened > 0)
        copy_values(to, from, size, stride, size / 3 * 4, widened);
    copy_values(to + widened * size, from + widened * stride, size, stride, size, count - widened);
}

void vtx_prefetch(const uint8_t *data, size_t size) {
    const size_t cache_line = 64;
    for (size_t offset = 0; offset < size; offset += cache_line)
        VTX_PREFETCH(data + offset);
}
