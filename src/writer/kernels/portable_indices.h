/* The index kernels in plain C. */
#ifndef VTX_WRITER_KERNELS_PORTABLE_INDICES_H
#define VTX_WRITER_KERNELS_PORTABLE_INDICES_H

#include "core/base/arithmetic.h"
#include "core/layout/index_list.h"
#include "writer/kernels/endian.h"
#include "writer/kernels/index_kernels.h"

/* Each function here that is inlined gets its units as constants. */

static VTX_ALWAYS_INLINE uint32_t greatest_of_unit(const uint8_t *from, size_t count, size_t unit,
                                                   size_t stride, uint32_t added) {
    uint32_t most[4] = {0, 0, 0, 0}; /* four chains of comparisons run side by side */
    for (; count >= 4; count -= 4, from += 4 * stride) {
        VTX_UNROLL
        for (size_t i = 0; i < 4; i++) {
            const uint32_t index =
                (vtx_load_index(from + i * stride, unit) + added) & vtx_all_ones(unit);
            most[i] = VTX_MAX(most[i], index);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t index =
            (vtx_load_index(from + i * stride, unit) + added) & vtx_all_ones(unit);
        most[0] = VTX_MAX(most[0], index);
    }
    return VTX_MAX(VTX_MAX(most[0], most[1]), VTX_MAX(most[2], most[3]));
}

static uint32_t portable_greatest(const uint8_t *from, size_t count, size_t unit, size_t stride,
                                  uint32_t added) {
    if (unit == 4)
        return greatest_of_unit(from, count, 4, stride, added);
    if (unit == 2)
        return greatest_of_unit(from, count, 2, stride, added);
    return greatest_of_unit(from, count, 1, stride, added);
}

static VTX_ALWAYS_INLINE uint64_t restarts_of_unit(const uint8_t *from, size_t unit) {
    uint8_t marks[64];
    for (size_t i = 0; i < 64; i++)
        marks[i] = vtx_load_index(from + i * unit, unit) == vtx_all_ones(unit);
    /* The product gathers the low bits of eight bytes in its top byte. */
    const uint64_t gather =
        vtx_host_is_big_endian() ? UINT64_C(0x8040201008040201) : UINT64_C(0x0102040810204080);
    uint64_t bits = 0;
    VTX_UNROLL
    for (size_t i = 0; i < 64; i += 8)
        bits |= vtx_load(marks + i, 8) * gather >> 56 << i;
    return bits;
}

static uint64_t portable_find_restarts(const uint8_t *from, size_t unit) {
    if (unit == 4)
        return restarts_of_unit(from, 4);
    return unit == 2 ? restarts_of_unit(from, 2) : restarts_of_unit(from, 1);
}

static VTX_ALWAYS_INLINE void put_index(uint8_t *to, size_t unit, uint32_t index) {
    if (!vtx_host_is_big_endian())
        vtx_store(to, unit, index);
    for (size_t byte = 0; vtx_host_is_big_endian() && byte < unit; byte++)
        to[byte] = (uint8_t)(index >> 8 * byte);
}

static VTX_ALWAYS_INLINE uint32_t take_index(const uint8_t *from, size_t position, size_t unit,
                                             size_t stride) {
    return unit == 0 ? (uint32_t)position : vtx_load_index(from + position * stride, unit);
}

static VTX_ALWAYS_INLINE void change_at_stride(uint8_t *restrict to, const vtx_index_copy *copy,
                                               size_t to_unit, size_t from_unit, size_t stride) {
    const uint8_t *from = copy->from;
    const uint32_t added = copy->added;
    const uint32_t restarted = copy->keeps_restarts ? UINT32_MAX : 0;
    for (size_t i = 0, count = copy->count; i < count; i++) {
        const uint32_t index = take_index(from, i, from_unit, stride);
        const bool all_ones = from_unit != 0 && index == vtx_all_ones(from_unit);
        put_index(to + i * to_unit, to_unit, (index + added) | (all_ones ? restarted : 0));
    }
}

static VTX_ALWAYS_INLINE void change_in_units(uint8_t *to, const vtx_index_copy *copy,
                                              size_t to_unit, size_t from_unit) {
    if (to_unit > 1 && copy->stride == from_unit) /* a constant stride lets it be vectorised */
        change_at_stride(to, copy, to_unit, from_unit, from_unit);
    else
        change_at_stride(to, copy, to_unit, from_unit, copy->stride);
}

static VTX_ALWAYS_INLINE uint8_t *list_in_units(uint8_t *restrict to, const vtx_index_copy *copy,
                                                const vtx_index_run *runs, size_t run_count,
                                                size_t to_unit, size_t from_unit) {
    const uint8_t *from = copy->from;
    const size_t stride = copy->stride;
    const size_t step = copy->pattern->step;
    const uint32_t added = copy->added;
    uint8_t positions[VTX_PERIOD];
    memcpy(positions, copy->pattern->positions, sizeof positions);
    for (const vtx_index_run *run = runs; run < runs + run_count; run++) {
        uint8_t *end = to + run->listed * to_unit;
        for (size_t start = run->first; to != end; start += step) {
            VTX_UNROLL
            for (size_t i = 0; i < VTX_PERIOD; i++, to += to_unit) {
                if (i >= 2 && to == end) /* no list ends after one index of a period */
                    break;
                put_index(to, to_unit,
                          positions[i] == VTX_HUB
                              ? run->hub
                              : take_index(from, start + positions[i], from_unit, stride) + added);
            }
        }
    }
    return to;
}

/* Calls a function with the copy's two units as its last arguments, and as constants. */
#define WITH_FROM_UNIT(function, ...)                                                              \
    (copy->from_unit == 4   ? function(__VA_ARGS__, 4)                                             \
     : copy->from_unit == 2 ? function(__VA_ARGS__, 2)                                             \
     : copy->from_unit == 1 ? function(__VA_ARGS__, 1)                                             \
                            : function(__VA_ARGS__, 0))
#define WITH_UNITS(function, ...)                                                                  \
    (copy->to_unit == 2   ? WITH_FROM_UNIT(function, __VA_ARGS__, 2)                               \
     : copy->to_unit == 4 ? WITH_FROM_UNIT(function, __VA_ARGS__, 4)                               \
                          : WITH_FROM_UNIT(function, __VA_ARGS__, 1))

static void portable_change(uint8_t *to, const vtx_index_copy *copy) {
    WITH_UNITS(change_in_units, to, copy);
}

static uint8_t *portable_list(uint8_t *to, const uint8_t *limit, const vtx_index_copy *copy,
                              const vtx_index_run *runs, size_t run_count) {
    (void)limit;
    return WITH_UNITS(list_in_units, to, copy, runs, run_count);
}

static inline void use_portable_indices(vtx_index_kernels *kernels) {
    kernels->greatest = portable_greatest;
}

static inline void use_extra_portable_indices(vtx_index_kernels *kernels) {
    kernels->find_restarts = portable_find_restarts;
    kernels->change = portable_change;
    kernels->list = portable_list;
}

#endif
