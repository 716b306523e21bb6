#include "writer/kernels/strided.h"

#include "core/base/compiler.h"

#include <string.h>

/* `size` is a constant wherever this is inlined, which turns each memcpy into a move or two. */
static VTX_ALWAYS_INLINE void copy_each(vtx_ends ends, size_t size, size_t count) {
    size_t to = 0;
    size_t from = 0;
    for (; count >= 4; count -= 4, to += 4 * ends.to_stride, from += 4 * ends.from_stride) {
        memcpy(ends.to + to, ends.from + from, size);
        memcpy(ends.to + to + ends.to_stride, ends.from + from + ends.from_stride, size);
        memcpy(ends.to + to + 2 * ends.to_stride, ends.from + from + 2 * ends.from_stride, size);
        memcpy(ends.to + to + 3 * ends.to_stride, ends.from + from + 3 * ends.from_stride, size);
    }
    for (; count > 0; count--, to += ends.to_stride, from += ends.from_stride)
        memcpy(ends.to + to, ends.from + from, size);
}

#define COPY_CASE(size)                                                                            \
    case size:                                                                                     \
        copy_each(ends, size, count);                                                              \
        return

static void copy_values(uint8_t *to, const uint8_t *from, size_t to_stride, size_t from_stride,
                        size_t size, size_t count) {
    const vtx_ends ends = {to, from, to_stride, from_stride};
    switch (size) {
        COPY_CASE(1);
        COPY_CASE(2);
        COPY_CASE(3);
        COPY_CASE(4);
        COPY_CASE(6);
        COPY_CASE(8);
        COPY_CASE(12);
        COPY_CASE(16);
        COPY_CASE(20);
        COPY_CASE(24);
        COPY_CASE(32);
        COPY_CASE(64);
    default:
        copy_each(ends, size, count);
    }
}

void vtx_copy_values(uint8_t *to, const uint8_t *from, size_t to_stride, size_t from_stride,
                     size_t size, size_t count) {
    if (count == 1 || (to_stride == size && from_stride == size))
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
