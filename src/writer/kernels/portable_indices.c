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

static VTX_ALWAYS_INLINE void store_as_they_are(uint8_t *restrict to, vtx_index_run run,
                                                size_t done) {
    const uint32_t restarted = run.keeps_restarts ? UINT32_MAX : 0;
    for (size_t i = done; i < run.count; i++) {
        const uint32_t index = take_index(run.from, i, run.from_unit, run.stride);
        const bool all_ones = run.from_unit != 0 && index == vtx_all_ones(run.from_unit);
        put_index(to + i * run.to_unit, run.to_unit,
                  (index + run.added) | (all_ones ? restarted : 0));
    }
}

static VTX_ALWAYS_INLINE uint32_t listed_index(const vtx_index_run *run, size_t start,
                                               size_t position) {
    return position == VTX_HUB
               ? run->hub
               : take_index(run->from, start + position, run->from_unit, run->stride) + run->added;
}

static VTX_ALWAYS_INLINE void store_as_list(uint8_t *restrict to, vtx_index_run run, size_t done) {
    const size_t step = run.pattern->step;
    size_t positions[VTX_PERIOD];
    VTX_UNROLL
    for (size_t i = 0; i < VTX_PERIOD; i++)
        positions[i] = run.pattern->positions[i];
    size_t start = done / VTX_PERIOD * step;
    for (; run.count - done >= VTX_PERIOD; done += VTX_PERIOD, start += step) {
        VTX_UNROLL
        for (size_t i = 0; i < VTX_PERIOD; i++)
            put_index(to + (done + i) * run.to_unit, run.to_unit,
                      listed_index(&run, start, positions[i]));
    }
    for (size_t i = 0; done + i < run.count; i++)
        put_index(to + (done + i) * run.to_unit, run.to_unit,
                  listed_index(&run, start, run.pattern->positions[i]));
}

static VTX_ALWAYS_INLINE void store_in_units(uint8_t *to, const vtx_index_run *given, size_t done,
                                             size_t to_unit, size_t from_unit) {
    vtx_index_run run = *given;
    run.to_unit = to_unit;
    run.from_unit = from_unit;
    if (run.pattern) {
        store_as_list(to, run, done);
    } else if (to_unit > 1 && run.stride == from_unit) {
        run.stride = from_unit; /* now a constant, so that the loop can be vectorised */
        store_as_they_are(to, run, done);
    } else {
        store_as_they_are(to, run, done);
    }
}

static VTX_ALWAYS_INLINE void store_to_unit(uint8_t *to, const vtx_index_run *run, size_t done,
                                            size_t to_unit) {
    if (run->from_unit == 4)
        store_in_units(to, run, done, to_unit, 4);
    else if (run->from_unit == 2)
        store_in_units(to, run, done, to_unit, 2);
    else if (run->from_unit == 1)
        store_in_units(to, run, done, to_unit, 1);
    else
        store_in_units(to, run, done, to_unit, 0);
}

void vtx_store_rest_of_run(uint8_t *to, const vtx_index_run *run, size_t done) {
    if (run->to_unit == 2)
        store_to_unit(to, run, done, 2);
    else if (run->to_unit == 4)
        store_to_unit(to, run, done, 4);
    else
        store_to_unit(to, run, done, 1);
}

static void portable_store_run(uint8_t *to, const vtx_index_run *run) {
    vtx_store_rest_of_run(to, run, 0);
}

void vtx_use_portable_indices(vtx_index_kernels *kernels) {
    *kernels = (vtx_index_kernels){portable_greatest, portable_find_restarts, portable_store_run};
}
