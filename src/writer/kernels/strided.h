/* Values that lie a stride apart, and copies between them. */
#ifndef VTX_WRITER_KERNELS_STRIDED_H
#define VTX_WRITER_KERNELS_STRIDED_H

#include "core/base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The two ends of a transfer. A from_stride of 0 repeats one value. */
typedef struct vtx_ends {
    uint8_t *to;
    const uint8_t *from;
    size_t to_stride, from_stride;
} vtx_ends;

static inline vtx_ends vtx_ends_skip(vtx_ends ends, size_t count) {
    ends.to += count * ends.to_stride;
    ends.from += count * ends.from_stride;
    return ends;
}

/* Hides how a variable got its value. In an unrolled loop, gcc would otherwise work out every
 * multiple of a stride beforehand, and keep them on the stack. */
#if defined(__GNUC__) && !defined(__wasm__)
#define VTX_HIDE(variable) __asm__ volatile("" : "+r"(variable))
#else
#define VTX_HIDE(variable) ((void)0)
#endif

static VTX_ALWAYS_INLINE vtx_ends vtx_ends_after_two(vtx_ends ends) {
    ends = vtx_ends_skip(ends, 2);
    VTX_HIDE(ends.to);
    VTX_HIDE(ends.from);
    return ends;
}

/* Each runs a statement for some values, with `to` and `from` set from the vtx_ends. This one moves
 * the ends past its four. */
#define VTX_FOR_FOUR_VALUES(ends, statement)                                                       \
    do {                                                                                           \
        VTX_UNROLL                                                                                 \
        for (size_t i = 0; i < 4; i++) {                                                           \
            uint8_t *to = (ends).to + i % 2 * (ends).to_stride;                                    \
            const uint8_t *from = (ends).from + i % 2 * (ends).from_stride;                        \
            statement;                                                                             \
            if (i % 2 == 1)                                                                        \
                (ends) = vtx_ends_after_two(ends);                                                 \
        }                                                                                          \
    } while (0)

/* For one value or more. */
#define VTX_FOR_EACH_VALUE(ends, count, statement)                                                 \
    do {                                                                                           \
        uint8_t *to = (ends).to;                                                                   \
        const uint8_t *from = (ends).from;                                                         \
        for (size_t left = count;; to += (ends).to_stride, from += (ends).from_stride) {           \
            statement;                                                                             \
            if (--left == 0)                                                                       \
                break;                                                                             \
        }                                                                                          \
    } while (0)

/* Copies `count` values of `size` bytes, and writes nothing between them. */
void vtx_copy_values(uint8_t *to, const uint8_t *from, size_t to_stride, size_t from_stride,
                     size_t size, size_t count);

static inline void vtx_copy_strided(const vtx_ends *ends, size_t size, size_t count) {
    vtx_copy_values(ends->to, ends->from, ends->to_stride, ends->from_stride, size, count);
}

/* Copies from one to two units, as two moves that may overlap. `unit` is a constant. */
static VTX_ALWAYS_INLINE void vtx_copy_both_ends(uint8_t *to, const uint8_t *from, size_t size,
                                                 size_t unit) {
    memcpy(to, from, unit);
    memcpy(to + size - unit, from + size - unit, unit);
}

/* memcpy, without a call for 4 to 64 bytes. */
static VTX_ALWAYS_INLINE void vtx_copy_small(uint8_t *to, const uint8_t *from, size_t size) {
    if (size - 8 <= 8)
        vtx_copy_both_ends(to, from, size, 8);
    else if (size - 4 <= 4)
        vtx_copy_both_ends(to, from, size, 4);
    else if (size - 16 <= 16)
        vtx_copy_both_ends(to, from, size, 16);
    else if (size - 32 <= 32)
        vtx_copy_both_ends(to, from, size, 32);
    else
        memcpy(to, from, size);
}

/* As vtx_copy_values, to packed values of up to 32 bytes. */
void vtx_gather(uint8_t *to, const uint8_t *from, size_t stride, size_t size, size_t count);

/* Starts loading bytes that a later tile reads, so that memory works while the CPU does. */
void vtx_prefetch(const uint8_t *data, size_t size);

/* Whether two runs of bytes, neither of them empty, share one. */
static inline bool vtx_overlap(const void *a, size_t a_size, const void *b, size_t b_size) {
    return (uintptr_t)a - (uintptr_t)b + (a_size - 1) < a_size + b_size - 1;
}

#endif
