/* Loads and stores of part of a register, for the last values of a buffer. They are written over
 * the primitives of a little-endian vector set. */
#ifndef VTX_WRITER_KERNELS_PARTIAL_H
#define VTX_WRITER_KERNELS_PARTIAL_H

#include "writer/kernels/endian.h"
#include "writer/kernels/program.h"

/* As load_window, but reads only `size` bytes, if those are fewer. The others are zero. */
PRIMITIVE lanes load_window_within(const uint8_t *from, ptrdiff_t size) {
    if (size >= VTX_WINDOW)
        return load_window(from);
    if (size > 8)
        return window_of(vtx_load(from, 8), vtx_load(from + size - 8, 8) >> 8 * (16 - size));
    if (size >= 4)
        return window_of(vtx_load(from, 4) | vtx_load(from + size - 4, 4) << 8 * (size - 4), 0);
    if (size >= 2)
        return window_of(vtx_load(from, 2) | vtx_load(from + size - 1, 1) << 8 * (size - 1), 0);
    return window_of(size > 0 ? *from : 0, 0);
}

/* Stores a column, or only its first `size` bytes, if those are fewer. */
PRIMITIVE void store_column_within(uint8_t *to, column_bytes bytes, size_t size) {
    if (size >= VTX_COLUMN) {
        store_column(to, bytes);
        return;
    }
    uint8_t whole[VTX_COLUMN];
    store_column(whole, bytes);
    if (size & 16)
        memcpy(to, whole, 16);
    if (size & 8)
        memcpy(to + (size & 16), whole + (size & 16), 8);
    if (size & 4)
        memcpy(to + (size & 24), whole + (size & 24), 4);
    if (VTX_LIKELY(size % 4 == 0))
        return;
    if (size & 2)
        memcpy(to + (size & 28), whole + (size & 28), 2);
    if (size & 1)
        to[size - 1] = whole[size - 1];
}

#endif
