/* The index kernels, over the primitives of a vector set. */
#ifndef VTX_WRITER_KERNELS_VECTOR_INDICES_H
#define VTX_WRITER_KERNELS_VECTOR_INDICES_H

#include "core/base/arithmetic.h"
#include "core/layout/index_list.h"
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

/* One register of a run's indices from `position` on, each in a lane. */
PRIMITIVE lanes load_run_lanes(const uint8_t *from, size_t position, size_t unit) {
    static const uint32_t counting[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return unit == 0 ? i_add(load_lanes((const uint8_t *)counting), splat((uint32_t)position))
                     : load_widened(from + position * unit, unit, false);
}

PRIMITIVE void store_four_registers(uint8_t *to, const lanes values[4], size_t unit) {
    if (unit < 4)
        store_narrowed(to, values, unit);
    VTX_UNROLL
    for (size_t i = 0; unit == 4 && i < 4; i++)
        store_lanes(to + i * sizeof(lanes), values[i]);
}

/* This and the next store the first indices of a run, and return how many. */
PRIMITIVE size_t store_unlisted_lanes(uint8_t *to, vtx_index_run run, bool keeps_restarts) {
    const lanes added = splat(run.added);
    const lanes one = splat(1);
    size_t done = 0;
    for (; run.count - done >= 4 * LANES; done += 4 * LANES) {
        lanes values[4];
        VTX_UNROLL
        for (size_t i = 0; i < 4; i++) {
            const lanes given = load_run_lanes(run.from, done + i * LANES, run.from_unit);
            values[i] = i_add(given, added);
            if (keeps_restarts) { /* only a restart differs from all ones by less than 1 */
                const lanes difference = bit_xor(given, splat(vtx_all_ones(run.from_unit)));
                values[i] = bit_or(values[i], i_sub(i_min(difference, one), one));
            }
        }
        store_four_registers(to + done * run.to_unit, values, run.to_unit);
    }
    return done;
}

/* Three registers hold whole periods, so they take three permutations in turn. Register r picks
 * from the indices that start r quarters into the three's input. */
PRIMITIVE size_t store_listed_lanes(uint8_t *to, vtx_index_run run) {
    const size_t advance = run.pattern->step * (3 * LANES / VTX_PERIOD);
    lanes picks[3], kept[3], added[3];
    VTX_UNROLL
    for (size_t r = 0; r < 3; r++) {
        const lanes positions = load_widened(run.pattern->positions + r * LANES, 1, true);
        const lanes is_hub = shift_right_signed(positions, 31);
        picks[r] = i_sub(positions, splat((uint32_t)(r * advance / 4)));
        kept[r] = bit_xor(is_hub, splat(UINT32_MAX));
        added[r] = select_lanes(is_hub, splat(run.hub), splat(run.added));
    }
    size_t done = 0;
    for (size_t start = 0;
         run.count - done >= 12 * LANES && start + 4 * advance + LANES <= run.readable;
         start += 4 * advance) {
        VTX_UNROLL
        for (size_t group = 0; group < 3; group++, done += 4 * LANES) {
            lanes values[4];
            VTX_UNROLL
            for (size_t i = 0; i < 4; i++) {
                const size_t three = (4 * group + i) / 3;
                const size_t r = (4 * group + i) % 3;
                const size_t first = start + three * advance + r * advance / 4;
                const lanes picked =
                    permute_lanes(load_run_lanes(run.from, first, run.from_unit), picks[r]);
                values[i] = i_add(bit_and(picked, kept[r]), added[r]);
            }
            store_four_registers(to + done * run.to_unit, values, run.to_unit);
        }
    }
    return done;
}

PRIMITIVE size_t store_run_lanes(uint8_t *to, const vtx_index_run *given, size_t to_unit,
                                 size_t from_unit) {
    vtx_index_run run = *given;
    run.to_unit = to_unit;
    run.from_unit = from_unit;
    if (run.pattern)
        return store_listed_lanes(to, run);
    if (from_unit != 0 && run.keeps_restarts)
        return store_unlisted_lanes(to, run, true);
    return store_unlisted_lanes(to, run, false);
}

PRIMITIVE size_t store_run_lanes_as(uint8_t *to, const vtx_index_run *run, size_t to_unit) {
    if (run->from_unit == 4)
        return store_run_lanes(to, run, to_unit, 4);
    return run->from_unit == 2 ? store_run_lanes(to, run, to_unit, 2)
                               : store_run_lanes(to, run, to_unit, 0);
}

/* Indices of 8 bits are for meshes too small to gain from this. */
VECTOR_KERNEL void vector_store_run(uint8_t *to, const vtx_index_run *run) {
    size_t done = 0;
    if (run->count >= 12 * LANES && run->stride == run->from_unit && run->from_unit != 1 &&
        run->to_unit != 1)
        done = run->to_unit == 2 ? store_run_lanes_as(to, run, 2) : store_run_lanes_as(to, run, 4);
    vtx_store_rest_of_run(to, run, done);
}

static void use_vector_indices(vtx_index_kernels *kernels) {
    kernels->greatest = vector_greatest;
    kernels->store = vector_store_run;
}

#endif
