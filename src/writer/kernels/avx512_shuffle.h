/* The kernels that run a vtx_program on AVX-512. Loads and stores are masked, so they touch only
 * the bytes that count: there is no margin, and an update is built as a whole record is. */
#ifndef VTX_WRITER_KERNELS_AVX512_SHUFFLE_H
#define VTX_WRITER_KERNELS_AVX512_SHUFFLE_H

#include "writer/kernels/avx512.h"

#define ZMM_MOST_GROUPS 8

/* How many groups are built at once, and of how many registers their columns are. All but
 * `records` are constants wherever the functions below are inlined. */
typedef struct zmm_shape {
    size_t groups, registers;
    bool has_one_input;
    bool is_partial; /* there is one group, with only `records` records */
    size_t records;
} zmm_shape;

/* Gives each vector four lanes, of which those it lacks are filled from (0, 0, 0, 1). */
ZMM_INLINE void zmm_spread(__m512i *windows, size_t count, const vtx_shuffle *shuffle) {
    const __mmask16 given = (__mmask16)(((1U << shuffle->components) - 1) * 0x1111U);
    const __m512i lanes = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    const __m512i order =
        _mm512_maskz_expand_epi32(given, _mm512_maskz_compress_epi32(shuffle->floats, lanes));
    const __m512i missing = _mm512_set4_epi32(0x3f800000, 0, 0, 0);
    ZMM_FOR(i, count) windows[i] = _mm512_mask_permutexvar_epi32(missing, given, order, windows[i]);
}

ZMM_INLINE void zmm_fuse(__m512i *windows, size_t count, const vtx_shuffle *shuffle) {
    if (shuffle->fusion == VTX_FUSE_NOTHING)
        return;
    const __m512 lowest = zmm_repeat_floats(shuffle->lowest);
    const __m512 largest_code = zmm_repeat_floats(shuffle->largest_code);
    if (shuffle->fusion == VTX_FUSE_NORMALIZE) {
        ZMM_FOR(i, count) windows[i] = zmm_normalize(windows[i], lowest, largest_code);
    } else if (shuffle->fusion == VTX_FUSE_HALVE) {
        ZMM_FOR(i, count) windows[i] = zmm_halve(windows[i]);
    } else if (shuffle->fusion == VTX_FUSE_PACK) {
        zmm_spread(windows, count, shuffle);
        ZMM_FOR(i, count) windows[i] = zmm_pack(zmm_normalize(windows[i], lowest, largest_code));
    } else {
        ZMM_FOR(i, count) windows[i] = _mm512_min_epu8(windows[i], _mm512_set1_epi8(1));
    }
}

ZMM_INLINE void zmm_merge(__m512i bytes[2][ZMM_MOST_GROUPS], const vtx_shuffle *shuffle,
                          const uint8_t *picks, const uint8_t *from, size_t step, zmm_shape shape) {
    uint64_t loaded = shuffle->loaded;
    if (shape.is_partial)
        loaded = zmm_first_bytes(loaded, (ptrdiff_t)((shape.records - 1) * shuffle->stride) +
                                             shuffle->room);
    __m512i windows[ZMM_MOST_GROUPS];
    ZMM_FOR(i, shape.groups) windows[i] = _mm512_maskz_loadu_epi8(loaded, from + i * step);
    zmm_fuse(windows, shape.groups, shuffle);
    ZMM_FOR(r, shape.registers) {
        const __m512i pick = _mm512_loadu_si512(picks + r * ZMM_SIZE);
        const __mmask64 picked = _mm512_cmpge_epi8_mask(pick, _mm512_setzero_si512());
        ZMM_FOR(i, shape.groups)
        bytes[r][i] = zmm_merge_bytes(bytes[r][i], picked, pick, windows[i]);
    }
}

/* Builds the groups from record `first` on. */
ZMM_INLINE void zmm_build_groups(const vtx_program *program, uint8_t *to,
                                 const uint8_t *const *inputs, size_t first, zmm_shape shape) {
    const size_t length = program->group_length;
    const size_t stride = program->stride;
    const vtx_shuffle *shuffle = program->shuffles;
    const uint8_t *picks = program->picks;
    const uint8_t *constants = program->constants;
    const vtx_column *column = program->columns;
    for (const vtx_column *end = column + program->column_count; column < end; column++) {
        __m512i bytes[2][ZMM_MOST_GROUPS];
        ZMM_FOR(r, shape.registers) {
            ZMM_FOR(i, shape.groups) bytes[r][i] = _mm512_loadu_si512(constants);
            constants += ZMM_SIZE;
        }
        for (size_t left = column->shuffle_count; left > 0; left--, shuffle++) {
            const uint8_t *from = inputs[shape.has_one_input ? 0 : shuffle->input] +
                                  shuffle->offset + first * shuffle->stride;
            zmm_merge(bytes, shuffle, picks, from, length * shuffle->stride, shape);
            picks += shape.registers * ZMM_SIZE;
        }
        uint64_t stored[2];
        ZMM_FOR(r, shape.registers) {
            const size_t start = column->offset + r * ZMM_SIZE;
            stored[r] = !shape.is_partial
                            ? column->stored[r]
                            : zmm_first_bytes(column->stored[r],
                                              (ptrdiff_t)(shape.records * stride - start));
        }
        uint8_t *group = to + first * stride + column->offset;
        ZMM_FOR(i, shape.groups) {
            ZMM_FOR(r, shape.registers)
            _mm512_mask_storeu_epi8(group + r * ZMM_SIZE, stored[r], bytes[r][i]);
            group += length * stride;
        }
    }
}

/* The records from `done` on, a group at a time. */
ZMM_INLINE void zmm_build_few(const vtx_program *program, uint8_t *to, const uint8_t *const *inputs,
                              size_t count, size_t done, size_t registers) {
    for (; count - done >= program->group_length; done += program->group_length)
        zmm_build_groups(program, to, inputs, done, (zmm_shape){1, .registers = registers});
    if (done < count)
        zmm_build_groups(program, to, inputs, done,
                         (zmm_shape){1, registers, .is_partial = true, .records = count - done});
}

/* Returns how many records it has built. */
ZMM_INLINE size_t zmm_build_many(const vtx_program *program, uint8_t *to,
                                 const uint8_t *const *inputs, size_t count, size_t registers) {
    const zmm_shape shape = {ZMM_MOST_GROUPS / registers, .registers = registers};
    const size_t length = shape.groups * program->group_length;
    size_t done = 0;
    for (; count - done >= length; done += length)
        zmm_build_groups(program, to, inputs, done, shape);
    return done;
}

/* Each size of call has a function of its own, so that a small one saves few registers. */
#define ZMM_BUILDERS(registers)                                                                    \
    ZMM_KERNEL VTX_NOINLINE void zmm_few_##registers(const vtx_program *program, uint8_t *to,      \
                                                     const uint8_t *const *inputs, size_t count,   \
                                                     size_t done) {                                \
        zmm_build_few(program, to, inputs, count, done, registers);                                \
    }                                                                                              \
    ZMM_KERNEL VTX_NOINLINE void zmm_many_##registers(                                             \
        const vtx_program *program, uint8_t *to, const uint8_t *const *inputs, size_t count) {     \
        zmm_few_##registers(program, to, inputs, count,                                            \
                            zmm_build_many(program, to, inputs, count, registers));                \
    }                                                                                              \
    ZMM_KERNEL VTX_NOINLINE void zmm_group_##registers(                                            \
        const vtx_program *program, uint8_t *to, const uint8_t *const *inputs, size_t count) {     \
        zmm_build_groups(program, to, inputs, 0,                                                   \
                         (zmm_shape){1, registers, .is_partial = true, .records = count});         \
    }                                                                                              \
    static void zmm_records_##registers(const vtx_program *program, uint8_t *to,                   \
                                        const uint8_t *const *inputs, size_t count,                \
                                        VTX_UNUSED size_t following) {                             \
        if (count <= program->group_length)                                                        \
            zmm_group_##registers(program, to, inputs, count);                                     \
        else if (count * (registers) < ZMM_MOST_GROUPS * (size_t)program->group_length)            \
            zmm_few_##registers(program, to, inputs, count, 0);                                    \
        else                                                                                       \
            zmm_many_##registers(program, to, inputs, count);                                      \
    }

ZMM_BUILDERS(1)
ZMM_BUILDERS(2)

ZMM_KERNEL bool zmm_build_one(const vtx_program *program, uint8_t *to, const uint8_t *from) {
    zmm_build_groups(program, to, &from, 0, (zmm_shape){1, 1, .has_one_input = true});
    return true;
}

static bool zmm_build_part_of_group(const vtx_program *program, uint8_t *to, const uint8_t *from) {
    program->build(program, to, &from, 1, 0);
    return true;
}

static void zmm_choose_builders(vtx_program *program) {
    program->build = program->column_size == ZMM_SIZE ? zmm_records_1 : zmm_records_2;
    program->build_one = program->group_length == 1 ? zmm_build_one : zmm_build_part_of_group;
}

#endif
