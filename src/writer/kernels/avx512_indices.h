/* The index kernels on AVX-512. One byte permutation narrows or widens the indices and lays out a
 * list, and masks take care of the ends. */
#ifndef VTX_WRITER_KERNELS_AVX512_INDICES_H
#define VTX_WRITER_KERNELS_AVX512_INDICES_H

#include "core/layout/index_list.h"
#include "writer/kernels/avx512.h"

ZMM_INLINE __m512i zmm_splat_units(uint32_t value, size_t unit) {
    const uint32_t all_ones = vtx_all_ones(unit);
    return _mm512_set1_epi32((int32_t)((value & all_ones) * (UINT32_MAX / all_ones)));
}

ZMM_INLINE __m512i zmm_add_units(__m512i a, __m512i b, size_t unit) {
    return unit == 4   ? _mm512_add_epi32(a, b)
           : unit == 2 ? _mm512_add_epi16(a, b)
                       : _mm512_add_epi8(a, b);
}

ZMM_INLINE __m512i zmm_max_units(__m512i a, __m512i b, size_t unit) {
    return unit == 4   ? _mm512_max_epu32(a, b)
           : unit == 2 ? _mm512_max_epu16(a, b)
                       : _mm512_max_epu8(a, b);
}

/* The greatest unit of a register. Each step folds one half onto the other. */
ZMM_INLINE uint32_t zmm_greatest_unit(__m512i units, size_t unit) {
    units = zmm_max_units(units, _mm512_shuffle_i32x4(units, units, 0x4e), unit);
    units = zmm_max_units(units, _mm512_shuffle_i32x4(units, units, 0xb1), unit);
    units = zmm_max_units(units, _mm512_unpackhi_epi64(units, units), unit);
    for (unsigned bits = 32; bits >= 8 * unit; bits /= 2)
        units = zmm_max_units(units, _mm512_srli_epi64(units, bits), unit);
    return (uint32_t)_mm_cvtsi128_si32(_mm512_castsi512_si128(units)) & vtx_all_ones(unit);
}

ZMM_INLINE void zmm_take_in(__m512i *most, size_t registers, const uint8_t *from, size_t unit,
                            __m512i added) {
    ZMM_FOR(r, registers) {
        const __m512i given = _mm512_loadu_si512(from + r * ZMM_SIZE);
        most[r] = zmm_max_units(most[r], zmm_add_units(given, added, unit), unit);
    }
}

/* It starts with the last block, which may overlap the others. Two blocks are taken at a time, as a
 * maximum takes longer than a load. */
ZMM_INLINE uint32_t zmm_greatest_in_blocks(const uint8_t *from, size_t size, size_t unit,
                                           size_t stride, uint32_t added) {
    const __m512i addend = zmm_splat_units(added, unit);
    const uint8_t *last = from + size - VTX_INDEX_BLOCK;
    __m512i most[6];
    ZMM_FOR(r, 6) {
        most[r] = zmm_add_units(_mm512_loadu_si512(last + r % 3 * ZMM_SIZE), addend, unit);
    }
    for (; size >= 2 * VTX_INDEX_BLOCK; size -= 2 * VTX_INDEX_BLOCK, from += 2 * VTX_INDEX_BLOCK)
        zmm_take_in(most, 6, from, unit, addend);
    if (size > VTX_INDEX_BLOCK)
        zmm_take_in(most, 3, from, unit, addend);
    uint64_t wanted[3] = {0, 0, 0}; /* the bytes of a block that belong to indices */
    for (size_t at = 0; stride != unit && at < VTX_INDEX_BLOCK; at += stride)
        wanted[at / ZMM_SIZE] |= ((UINT64_C(1) << unit) - 1) << at % ZMM_SIZE;
    __m512i all = _mm512_setzero_si512();
    ZMM_FOR(r, 3) {
        const __m512i both = zmm_max_units(most[r], most[r + 3], unit);
        all = zmm_max_units(all, stride == unit ? both : _mm512_maskz_mov_epi8(wanted[r], both),
                            unit);
    }
    return zmm_greatest_unit(all, unit);
}

ZMM_KERNEL uint32_t zmm_greatest(const uint8_t *from, size_t count, size_t unit, size_t stride,
                                 uint32_t added) {
    if (unit == 4 && added == 0)
        return zmm_greatest_in_blocks(from, count * stride, 4, stride, 0);
    if (unit == 4)
        return zmm_greatest_in_blocks(from, count * stride, 4, stride, added);
    if (unit == 2)
        return zmm_greatest_in_blocks(from, count * stride, 2, stride, added);
    return zmm_greatest_in_blocks(from, count * stride, 1, stride, added);
}

ZMM_KERNEL uint64_t zmm_find_restarts(const uint8_t *from, size_t unit) {
    const __m512i ones = _mm512_set1_epi8(-1);
    uint64_t bits = 0;
    if (unit == 1)
        return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(from), ones);
    for (size_t r = 0; r < unit; r++) {
        const __m512i given = _mm512_loadu_si512(from + r * ZMM_SIZE);
        bits |= unit == 2 ? (uint64_t)_mm512_cmpeq_epi16_mask(given, ones) << 32 * r
                          : (uint64_t)_mm512_cmpeq_epi32_mask(given, ones) << 16 * r;
    }
    return bits;
}

/* How to make one register of 16- or 32-bit indices. */
typedef struct zmm_index_picks {
    __m512i positions; /* of the indices to take, counted from the first one loaded */
    __m512i bytes;     /* the same, byte by byte */
    uint64_t taken;    /* the bytes that come from an index; the others are 0 */
    uint64_t hubs;
} zmm_index_picks;

/* `positions` has a byte for each index, and the load starts at position `start`. */
ZMM_INLINE zmm_index_picks zmm_plan_picks(const uint8_t *positions, size_t start, size_t to_unit,
                                          size_t from_unit) {
    const __m512i wide = to_unit == 2
                             ? _mm512_cvtepi8_epi16(_mm256_loadu_si256((const void *)positions))
                             : _mm512_cvtepi8_epi32(_mm_loadu_si128((const void *)positions));
    zmm_index_picks picks = {.hubs = _mm512_movepi8_mask(wide)};
    picks.positions = zmm_add_units(wide, zmm_splat_units(0U - (uint32_t)start, to_unit), to_unit);
    const __m512i spread = zmm_splat_units((uint32_t)from_unit * 0x01010101, to_unit);
    picks.bytes = _mm512_add_epi8(to_unit == 2 ? _mm512_mullo_epi16(picks.positions, spread)
                                               : _mm512_mullo_epi32(picks.positions, spread),
                                  zmm_splat_units(0x03020100, to_unit));
    picks.taken = ~picks.hubs & (from_unit == 2 && to_unit == 4 ? UINT64_MAX / 5 : UINT64_MAX);
    return picks;
}

/* The register that takes its indices from position `start` on. With `at_end` it may reach past
 * the last index, and is loaded under a mask. */
ZMM_INLINE __m512i zmm_pick_indices(const vtx_index_copy *copy, size_t start,
                                    const zmm_index_picks *picks, bool at_end) {
    const size_t unit = copy->from_unit;
    if (unit == 0)
        return _mm512_maskz_mov_epi8(picks->taken,
                                     zmm_add_units(picks->positions,
                                                   zmm_splat_units((uint32_t)start, copy->to_unit),
                                                   copy->to_unit));
    const uint8_t *from = copy->from + start * unit;
    const ptrdiff_t size = (ptrdiff_t)((copy->count - start) * unit);
    const __m512i low = at_end ? _mm512_maskz_loadu_epi8(zmm_first_bytes(UINT64_MAX, size), from)
                               : _mm512_loadu_si512(from);
    if (unit <= copy->to_unit || (at_end && size <= ZMM_SIZE))
        return _mm512_maskz_permutexvar_epi8(picks->taken, picks->bytes, low);
    const __m512i high =
        at_end
            ? _mm512_maskz_loadu_epi8(zmm_first_bytes(UINT64_MAX, size - ZMM_SIZE), from + ZMM_SIZE)
            : _mm512_loadu_si512(from + ZMM_SIZE);
    return _mm512_maskz_permutex2var_epi8(picks->taken, low, picks->bytes, high);
}

/* The most indices that zmm_pick_indices loads. */
#define ZMM_INDEX_REACH 32

ZMM_INLINE __m512i zmm_change_indices(const vtx_index_copy *copy, size_t start,
                                      const zmm_index_picks *picks, bool at_end) {
    const size_t unit = copy->to_unit;
    const __m512i picked = zmm_pick_indices(copy, start, picks, at_end);
    const __m512i moved = zmm_add_units(picked, zmm_splat_units(copy->added, unit), unit);
    if (!copy->keeps_restarts)
        return moved;
    /* An index that fits does not narrow to all ones. */
    const __m512i restart = zmm_splat_units(vtx_all_ones(copy->from_unit), unit);
    const __m512i ones = _mm512_set1_epi8(-1);
    return unit == 2 ? _mm512_mask_mov_epi16(moved, _mm512_cmpeq_epi16_mask(picked, restart), ones)
                     : _mm512_mask_mov_epi32(moved, _mm512_cmpeq_epi32_mask(picked, restart), ones);
}

ZMM_INLINE void zmm_change_with(uint8_t *to, vtx_index_copy copy, bool keeps_restarts) {
    static const uint8_t in_turn[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                        11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                        22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    const zmm_index_picks picks = zmm_plan_picks(in_turn, 0, copy.to_unit, copy.from_unit);
    const size_t length = ZMM_SIZE / copy.to_unit;
    size_t done = 0;
    copy.keeps_restarts = keeps_restarts;
    for (; done + 3 * length + ZMM_INDEX_REACH <= copy.count; done += 4 * length)
        ZMM_FOR(r, 4) {
            _mm512_storeu_si512(to + done * copy.to_unit + r * ZMM_SIZE,
                                zmm_change_indices(&copy, done + r * length, &picks, false));
        }
    for (; done < copy.count; done += length)
        _mm512_mask_storeu_epi8(
            to + done * copy.to_unit,
            zmm_first_bytes(UINT64_MAX, (ptrdiff_t)((copy.count - done) * copy.to_unit)),
            zmm_change_indices(&copy, done, &picks, true));
}

/* A copy whose units the compiler knows. */
ZMM_INLINE vtx_index_copy zmm_in_units(const vtx_index_copy *copy, size_t to_unit,
                                       size_t from_unit) {
    return (vtx_index_copy){copy->from, from_unit,   from_unit, copy->count,
                            to_unit,    copy->added, false,     copy->pattern};
}

ZMM_INLINE void zmm_change_in_units(uint8_t *to, const vtx_index_copy *copy, size_t to_unit,
                                    size_t from_unit) {
    if (from_unit != 0 && copy->keeps_restarts)
        zmm_change_with(to, zmm_in_units(copy, to_unit, from_unit), true);
    else
        zmm_change_with(to, zmm_in_units(copy, to_unit, from_unit), false);
}

/* Three registers hold whole periods. Register r takes the indices that start r quarters into
 * those of the three. */
typedef struct zmm_list_picks {
    zmm_index_picks of[3];
    size_t quarter;
} zmm_list_picks;

/* Stores the next three registers of a list, or as many as reach `end`. Returns where they end. */
ZMM_INLINE uint8_t *zmm_list_three(uint8_t *to, const uint8_t *end, const vtx_index_copy *copy,
                                   size_t start, const zmm_list_picks *picks,
                                   const __m512i added[3], bool at_end) {
    ZMM_FOR(r, 3) {
        const __m512i picked =
            zmm_pick_indices(copy, start + r * picks->quarter, &picks->of[r], at_end);
        const __m512i listed = zmm_add_units(picked, added[r], copy->to_unit);
        if (at_end)
            _mm512_mask_storeu_epi8(to, zmm_first_bytes(UINT64_MAX, end - to), listed);
        else
            _mm512_storeu_si512(to, listed);
        if (end - to <= ZMM_SIZE)
            return to + (end - to);
        to += ZMM_SIZE;
    }
    return to;
}

ZMM_INLINE uint8_t *zmm_list_in_units(uint8_t *to, const uint8_t *limit,
                                      const vtx_index_copy *given, const vtx_index_run *runs,
                                      size_t run_count, size_t to_unit, size_t from_unit) {
    const vtx_index_copy copy = zmm_in_units(given, to_unit, from_unit);
    const size_t length = ZMM_SIZE / to_unit;
    const __m512i base = zmm_splat_units(copy.added, to_unit);
    zmm_list_picks picks;
    picks.quarter = copy.pattern->step * (3 * length / VTX_PERIOD) / 4;
    ZMM_FOR(r, 3) {
        picks.of[r] = zmm_plan_picks(copy.pattern->positions + r * length, r * picks.quarter,
                                     to_unit, from_unit);
    }
    const size_t reach = 2 * picks.quarter + ZMM_INDEX_REACH;
    for (const vtx_index_run *run = runs; run < runs + run_count; run++) {
        const uint8_t *end = to + run->listed * to_unit;
        __m512i added[3];
        ZMM_FOR(r, 3) {
            added[r] =
                _mm512_mask_mov_epi8(base, picks.of[r].hubs, zmm_splat_units(run->hub, to_unit));
        }
        size_t start = run->first;
        for (; to != end && limit - to >= 3 * ZMM_SIZE && start + reach <= copy.count;
             start += 4 * picks.quarter)
            to = zmm_list_three(to, end, &copy, start, &picks, added, false);
        for (; to != end; start += 4 * picks.quarter)
            to = zmm_list_three(to, end, &copy, start, &picks, added, true);
    }
    return to;
}

#define ZMM_WITH_FROM_UNIT(function, ...)                                                          \
    (copy->from_unit == 4   ? function(__VA_ARGS__, 4)                                             \
     : copy->from_unit == 2 ? function(__VA_ARGS__, 2)                                             \
                            : function(__VA_ARGS__, 0))

ZMM_KERNEL void zmm_change(uint8_t *to, const vtx_index_copy *copy) {
    if (!vtx_suits_vectors(copy))
        vtx_portable_kernels.indices.change(to, copy);
    else if (copy->to_unit == 2)
        ZMM_WITH_FROM_UNIT(zmm_change_in_units, to, copy, 2);
    else
        ZMM_WITH_FROM_UNIT(zmm_change_in_units, to, copy, 4);
}

ZMM_KERNEL uint8_t *zmm_list(uint8_t *to, const uint8_t *limit, const vtx_index_copy *copy,
                             const vtx_index_run *runs, size_t run_count) {
    if (!vtx_suits_vectors(copy))
        return vtx_portable_kernels.indices.list(to, limit, copy, runs, run_count);
    return copy->to_unit == 2
               ? ZMM_WITH_FROM_UNIT(zmm_list_in_units, to, limit, copy, runs, run_count, 2)
               : ZMM_WITH_FROM_UNIT(zmm_list_in_units, to, limit, copy, runs, run_count, 4);
}

static inline void zmm_use_indices(vtx_index_kernels *kernels) {
    kernels->greatest = zmm_greatest;
}

static inline void zmm_use_extra_indices(vtx_index_kernels *kernels) {
    kernels->find_restarts = zmm_find_restarts;
    kernels->change = zmm_change;
    kernels->list = zmm_list;
}

#endif
