/* The index kernels, over the primitives of a vector set. */
#ifndef VTX_WRITER_KERNELS_VECTOR_INDICES_H
#define VTX_WRITER_KERNELS_VECTOR_INDICES_H

#include "core/base/arithmetic.h"
#include "core/layout/index_list.h"
#include "writer/kernels/endian.h"
#include "writer/kernels/kernels.h"

#define BLOCK_REGISTERS (VTX_INDEX_BLOCK / sizeof(lanes))

PRIMITIVE void take_in_block(lanes most[BLOCK_REGISTERS], const uint8_t *from, size_t unit,
                             lanes added) {
    VTX_UNROLL
    for (size_t i = 0; i < BLOCK_REGISTERS; i++)
        most[i] =
            units_max(most[i], units_add(load_lanes(from + i * sizeof(lanes)), added, unit), unit);
}

/* Each place in a block keeps its own maximum. Those between the indices are left out at the end.
 */
PRIMITIVE uint32_t greatest_in_blocks(const uint8_t *from, size_t size, size_t unit, size_t stride,
                                      uint32_t added) {
    const lanes addend = splat(added * (UINT32_MAX / vtx_all_ones(unit)));
    lanes most[BLOCK_REGISTERS];
    VTX_UNROLL
    for (size_t i = 0; i < BLOCK_REGISTERS; i++)
        most[i] = splat(0);
    for (size_t done = 0; size - done > VTX_INDEX_BLOCK; done += VTX_INDEX_BLOCK)
        take_in_block(most, from + done, unit, addend);
    take_in_block(most, from + size - VTX_INDEX_BLOCK, unit, addend);

    const bool registers_are_alike = stride <= sizeof(lanes) && vtx_is_power_of_two(stride);
    uint8_t places[VTX_INDEX_BLOCK];
    lanes all = splat(0);
    VTX_UNROLL
    for (size_t i = 0; i < BLOCK_REGISTERS; i++) {
        store_lanes(places + i * sizeof(lanes), most[i]);
        all = units_max(all, most[i], unit);
    }
    if (registers_are_alike)
        store_lanes(places, all);
    uint32_t greatest = 0;
    for (size_t at = 0; at < (registers_are_alike ? sizeof(lanes) : sizeof places); at += stride)
        greatest = VTX_MAX(greatest, vtx_load_index(places + at, unit));
    return greatest;
}

VECTOR_KERNEL uint32_t vector_greatest(const uint8_t *from, size_t count, size_t unit,
                                       size_t stride, uint32_t added) {
    if (unit == 4)
        return greatest_in_blocks(from, count * stride, 4, stride, added);
    if (unit == 2)
        return greatest_in_blocks(from, count * stride, 2, stride, added);
    return greatest_in_blocks(from, count * stride, 1, stride, added);
}

/* All ones in the lanes that hold a restart. Only that differs from all ones by less than 1. */
PRIMITIVE lanes restart_lanes(lanes indices, size_t unit) {
    const lanes difference = bit_xor(indices, splat(vtx_all_ones(unit)));
    return i_sub(i_min(difference, splat(1)), splat(1));
}

PRIMITIVE uint64_t restarts_in_lanes(const uint8_t *from, size_t unit) {
    uint64_t bits = 0;
    VTX_UNROLL
    for (size_t i = 0; i < 64; i += LANES)
        bits |= (uint64_t)sign_bits(restart_lanes(load_widened(from + i * unit, unit, false), unit))
                << i;
    return bits;
}

VECTOR_KERNEL uint64_t vector_find_restarts(const uint8_t *from, size_t unit) {
    if (unit == 4)
        return restarts_in_lanes(from, 4);
    return unit == 2 ? restarts_in_lanes(from, 2) : restarts_in_lanes(from, 1);
}

PRIMITIVE void change_four_registers(uint8_t *to, const uint8_t *from, size_t first, lanes added,
                                     size_t to_unit, size_t from_unit, bool keeps_restarts) {
    lanes values[4];
    VTX_UNROLL
    for (size_t i = 0; i < 4; i++) {
        const size_t at = first + i * LANES;
        const lanes given = load_widened(from + at * from_unit, from_unit, false);
        values[i] = i_add(given, added);
        if (keeps_restarts)
            values[i] = bit_or(values[i], restart_lanes(given, from_unit));
        if (to_unit == 4)
            store_lanes(to + 4 * at, values[i]);
    }
    if (to_unit == 2)
        store_narrowed(to + 2 * first, values, 2);
}

/* The last four registers overlap those before them. */
PRIMITIVE void change_in_lanes(uint8_t *to, const vtx_index_copy *copy, size_t to_unit,
                               size_t from_unit, bool keeps_restarts) {
    const uint8_t *from = copy->from;
    const lanes added = splat(copy->added);
    const size_t last = copy->count - 4 * LANES;
    for (size_t done = 0; done < last; done += 4 * LANES)
        change_four_registers(to, from, done, added, to_unit, from_unit, keeps_restarts);
    change_four_registers(to, from, last, added, to_unit, from_unit, keeps_restarts);
}

PRIMITIVE void change_from_unit(uint8_t *to, const vtx_index_copy *copy, size_t from_unit) {
    if (copy->to_unit == 2 && copy->keeps_restarts)
        change_in_lanes(to, copy, 2, from_unit, true);
    else if (copy->to_unit == 2)
        change_in_lanes(to, copy, 2, from_unit, false);
    else if (copy->keeps_restarts)
        change_in_lanes(to, copy, 4, from_unit, true);
    else
        change_in_lanes(to, copy, 4, from_unit, false);
}

VECTOR_KERNEL void vector_change(uint8_t *to, const vtx_index_copy *copy) {
    if (!vtx_suits_vectors(copy) || copy->from_unit == 0 || copy->count < 4 * LANES)
        vtx_portable_kernels.indices.change(to, copy);
    else if (copy->from_unit == 4)
        change_from_unit(to, copy, 4);
    else
        change_from_unit(to, copy, 2);
}

/* A list is made in groups of three registers, which hold whole periods. Each 16-byte window of a
 * group is a shuffle of a window of the indices. Three windows make a round, and window w of a
 * round takes the indices that start w quarters into the round's. */
#define LIST_GROUP (3 * sizeof(lanes))

typedef struct list_shuffles {
    lanes picks[3];
    lanes positions[3];    /* the pattern's */
    lanes hubs[3];         /* all ones in the units that are a fan's hub */
    size_t starts[6];      /* of each window's indices, from the group's */
    size_t advance, reach; /* the indices from one group to the next, and that one loads */
} list_shuffles;

/* A window of indices is loaded in the narrower of the two units. */
PRIMITIVE list_shuffles shuffles_of(const vtx_list_pattern *pattern, size_t to_unit,
                                    size_t loaded_unit) {
    const size_t per_window = 16 / to_unit;
    const size_t round = pattern->step * (3 * per_window / VTX_PERIOD);
    const uint32_t each_byte = UINT32_MAX / 255;
    const uint32_t bytes = loaded_unit == 4 ? 0x03020100 : 0x80800100; /* 0x80 picks a zero */
    list_shuffles shuffles = {.advance = LIST_GROUP / 48 * round};
    uint8_t picks[LIST_GROUP];
    uint8_t hubs[LIST_GROUP];
    uint8_t positions[LIST_GROUP];
    VTX_UNROLL
    for (size_t w = 0; w < LIST_GROUP / 16; w++) {
        const size_t start = shuffles.starts[w] = w / 3 * round + w % 3 * round / 4;
        for (size_t i = w * per_window; i < (w + 1) * per_window; i++) {
            const uint32_t position = pattern->positions[i];
            const uint32_t hub = 0U - (position == VTX_HUB);
            const uint32_t pick = (position - (uint32_t)start) * (uint32_t)loaded_unit * each_byte;
            vtx_store(picks + i * to_unit, to_unit, (pick + bytes) | hub);
            vtx_store(hubs + i * to_unit, to_unit, hub);
            vtx_store(positions + i * to_unit, to_unit, position);
        }
        shuffles.reach = start + 16 / loaded_unit;
    }
    VTX_UNROLL
    for (size_t r = 0; r < 3; r++) {
        shuffles.picks[r] = load_lanes(picks + r * sizeof(lanes));
        shuffles.positions[r] = load_lanes(positions + r * sizeof(lanes));
        shuffles.hubs[r] = load_lanes(hubs + r * sizeof(lanes));
    }
    return shuffles;
}

PRIMITIVE lanes splat_units(uint32_t value, size_t unit) {
    return splat(unit == 4 ? value : (value & 0xffff) * 0x10001);
}

/* Register r of the group at `from`, before anything is added. Its hubs are 0. */
PRIMITIVE lanes shuffle_indices(const uint8_t *from, const list_shuffles *shuffles, size_t r,
                                size_t to_unit, size_t from_unit) {
    const size_t *starts = shuffles->starts + r * (sizeof(lanes) / 16);
    const size_t apart = (starts[sizeof(lanes) / 16 - 1] - starts[0]) * from_unit;
    const uint8_t *first = from + starts[0] * from_unit;
    lanes windows = load_windows(first, apart);
    if (from_unit > to_unit)
        windows = narrow_windows(windows, load_windows(first + 16, apart));
    return merge_windows(splat(0), windows, shuffles->picks[r]);
}

/* The same for sequential indices, in the group at position `start`. */
PRIMITIVE lanes count_indices(size_t start, const list_shuffles *shuffles, size_t r, size_t unit) {
    const lanes counted =
        units_add(shuffles->positions[r], splat_units((uint32_t)start, unit), unit);
    return bit_xor(bit_or(counted, shuffles->hubs[r]), shuffles->hubs[r]);
}

PRIMITIVE uint8_t *list_in_lanes(uint8_t *to, const uint8_t *limit, const vtx_index_copy *copy,
                                 const vtx_index_run *runs, size_t run_count, size_t to_unit,
                                 size_t from_unit) {
    const uint8_t *from = copy->from;
    const list_shuffles shuffles =
        shuffles_of(copy->pattern, to_unit, from_unit == 0 ? to_unit : VTX_MIN(to_unit, from_unit));
    const size_t last_start = copy->count - shuffles.reach;
    const lanes base = splat_units(copy->added, to_unit);
    for (const vtx_index_run *run = runs; run < runs + run_count; run++) {
        const uint8_t *end = to + run->listed * to_unit;
        const uint8_t *stop = VTX_MIN(end, limit - LIST_GROUP + 1);
        uint8_t *next = to;
        size_t start = run->first;
        lanes added[3];
        VTX_UNROLL
        for (size_t r = 0; r < 3; r++)
            added[r] = bit_xor(
                base, bit_and(shuffles.hubs[r], bit_xor(base, splat_units(run->hub, to_unit))));
        for (; next < stop && start <= last_start; next += LIST_GROUP, start += shuffles.advance) {
            VTX_UNROLL
            for (size_t r = 0; r < 3; r++) {
                const lanes picked = from_unit == 0
                                         ? count_indices(start, &shuffles, r, to_unit)
                                         : shuffle_indices(from + start * from_unit, &shuffles, r,
                                                           to_unit, from_unit);
                store_lanes(next + r * sizeof(lanes), units_add(picked, added[r], to_unit));
            }
        }
        if (next < end) {
            const vtx_index_run rest = {start, (size_t)(end - next) / to_unit, run->hub};
            vtx_portable_kernels.indices.list(next, end, copy, &rest, 1);
        }
        to += run->listed * to_unit;
    }
    return to;
}

VECTOR_KERNEL uint8_t *vector_list(uint8_t *to, const uint8_t *limit, const vtx_index_copy *copy,
                                   const vtx_index_run *runs, size_t run_count) {
    /* So many indices are more than a group loads, and repay making the shuffles. */
    if (!vtx_suits_vectors(copy) || copy->count < 64 || (size_t)(limit - to) < LIST_GROUP)
        return vtx_portable_kernels.indices.list(to, limit, copy, runs, run_count);
    if (copy->from_unit == 4)
        return copy->to_unit == 2 ? list_in_lanes(to, limit, copy, runs, run_count, 2, 4)
                                  : list_in_lanes(to, limit, copy, runs, run_count, 4, 4);
    if (copy->from_unit == 2)
        return copy->to_unit == 2 ? list_in_lanes(to, limit, copy, runs, run_count, 2, 2)
                                  : list_in_lanes(to, limit, copy, runs, run_count, 4, 2);
    return copy->to_unit == 2 ? list_in_lanes(to, limit, copy, runs, run_count, 2, 0)
                              : list_in_lanes(to, limit, copy, runs, run_count, 4, 0);
}

static inline void use_vector_indices(vtx_index_kernels *kernels) {
    kernels->greatest = vector_greatest;
}

static inline void use_extra_vector_indices(vtx_index_kernels *kernels) {
    kernels->find_restarts = vector_find_restarts;
    kernels->change = vector_change;
    kernels->list = vector_list;
}

#endif
