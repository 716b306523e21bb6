/* The kernels that run shuffles on AVX-512. Loads and stores are masked, so they touch only the
 * bytes that count: there is no margin, and an update is built as a whole record is.
 *
 * Nothing else takes a mask, since setting one delays whatever waits for it. So a pick here chooses
 * from two registers: 0 to 63 keep a byte of the column, and 64 to 127 take one of the window. */
#ifndef VTX_WRITER_KERNELS_AVX512_SHUFFLE_H
#define VTX_WRITER_KERNELS_AVX512_SHUFFLE_H

#include "writer/kernels/avx512.h"

#define ZMM_MOST_GROUPS 4
#define ZMM_MOST_STRAIGHT 6 /* shuffles in straight-line code */

/* Gives each vector four lanes, of which those it lacks are filled from (0, 0, 0, 1). */
ZMM_INLINE __m512i zmm_spread(__m512i window, const vtx_shuffle *shuffle) {
    if (shuffle->floats == UINT16_MAX)
        return window;
    const __m512i order = _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)shuffle->spread));
    return _mm512_permutex2var_epi32(window, order, _mm512_set4_epi32(0x3f800000, 0, 0, 0));
}

ZMM_INLINE void zmm_fuse(__m512i *windows, size_t count, const vtx_shuffle *shuffle) {
    const unsigned fusion = shuffle->fusion;
    if (VTX_LIKELY(fusion == VTX_FUSE_NOTHING))
        return;
    const __m512 lowest = zmm_repeat_floats(shuffle->lowest);
    const __m512 largest_code = zmm_repeat_floats(shuffle->largest_code);
    if (VTX_LIKELY(fusion == VTX_FUSE_NORMALIZE)) {
        ZMM_FOR(i, count) windows[i] = zmm_normalize(windows[i], lowest, largest_code);
    } else if (fusion < VTX_FUSE_HALVE) {
        ZMM_FOR(i, count)
        windows[i] = zmm_pack(zmm_normalize(zmm_spread(windows[i], shuffle), lowest, largest_code));
    } else if (fusion < VTX_FUSE_TRUTH) {
        ZMM_FOR(i, count) windows[i] = zmm_halve(windows[i]);
    } else {
        ZMM_FOR(i, count) windows[i] = _mm512_min_epu8(windows[i], _mm512_set1_epi8(1));
    }
}

/* The masks of a group that has only so many records. */
ZMM_INLINE uint64_t zmm_loaded_of(const vtx_shuffle *shuffle, size_t records) {
    return zmm_first_bytes(shuffle->loaded,
                           (ptrdiff_t)((records - 1) * shuffle->stride) + shuffle->room);
}

ZMM_INLINE uint64_t zmm_stored_of(const vtx_program *program, const vtx_column *column,
                                  size_t index, size_t records) {
    const size_t start = column->offset + index * ZMM_SIZE;
    return zmm_first_bytes(column->stored[index], (ptrdiff_t)(records * program->stride - start));
}

/* Most vertices are one column of a few shuffles. Each such count gets straight-line code, with its
 * picks, masks and pointers in registers. `shuffles` and `registers` are constants. */
ZMM_INLINE void zmm_build_straight(const vtx_program *program, uint8_t *to,
                                   const uint8_t *const *inputs, size_t count, size_t shuffles,
                                   size_t registers) {
    const size_t length = program->group_length;
    const uint8_t *from[ZMM_MOST_STRAIGHT];
    size_t steps[ZMM_MOST_STRAIGHT];
    __mmask64 loaded[ZMM_MOST_STRAIGHT];
    __mmask64 stored[2];
    __m512i picks[ZMM_MOST_STRAIGHT][2];
    ZMM_FOR(i, shuffles) {
        from[i] = inputs[program->shuffles[i].input] + program->shuffles[i].offset;
        steps[i] = length * program->shuffles[i].stride;
        loaded[i] = program->shuffles[i].loaded;
        ZMM_FOR(r, registers)
        picks[i][r] = _mm512_loadu_si512(program->picks + (i * registers + r) * ZMM_SIZE);
    }
    ZMM_FOR(r, registers) stored[r] = program->columns->stored[r];
    const size_t pitch = length * program->stride;
    to += program->columns->offset;
    for (size_t left = count; left > 0;) {
        if (left < length) {
            ZMM_FOR(i, shuffles) loaded[i] = zmm_loaded_of(&program->shuffles[i], left);
            ZMM_FOR(r, registers) stored[r] = zmm_stored_of(program, program->columns, r, left);
            left = length;
        }
        do {
            __m512i bytes[2];
            ZMM_FOR(r, registers) bytes[r] = _mm512_loadu_si512(program->constants + r * ZMM_SIZE);
            ZMM_FOR(i, shuffles) {
                __m512i window = _mm512_maskz_loadu_epi8(loaded[i], from[i]);
                from[i] += steps[i];
                zmm_fuse(&window, 1, &program->shuffles[i]);
                ZMM_FOR(r, registers)
                bytes[r] = _mm512_permutex2var_epi8(bytes[r], picks[i][r], window);
            }
            ZMM_FOR(r, registers) _mm512_mask_storeu_epi8(to + r * ZMM_SIZE, stored[r], bytes[r]);
            to += pitch;
            left -= length;
        } while (left >= length);
    }
}

/* Any other program is interpreted, for some groups at once. All but `records` are constants. */
typedef struct zmm_shape {
    size_t groups, registers; /* of a column */
    bool has_one_input;
    bool is_partial; /* there is one group, with only `records` records */
    size_t records;
} zmm_shape;

ZMM_INLINE void zmm_merge(__m512i bytes[2][ZMM_MOST_GROUPS], const vtx_shuffle *shuffle,
                          const uint8_t *picks, const uint8_t *from, size_t step, zmm_shape shape) {
    const uint64_t loaded =
        shape.is_partial ? zmm_loaded_of(shuffle, shape.records) : shuffle->loaded;
    __m512i windows[ZMM_MOST_GROUPS];
    ZMM_FOR(i, shape.groups) windows[i] = _mm512_maskz_loadu_epi8(loaded, from + i * step);
    zmm_fuse(windows, shape.groups, shuffle);
    ZMM_FOR(r, shape.registers) {
        const __m512i pick = _mm512_loadu_si512(picks + r * ZMM_SIZE);
        ZMM_FOR(i, shape.groups)
        bytes[r][i] = _mm512_permutex2var_epi8(bytes[r][i], pick, windows[i]);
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
        ZMM_FOR(r, shape.registers)
        stored[r] =
            shape.is_partial ? zmm_stored_of(program, column, r, shape.records) : column->stored[r];
        uint8_t *group = to + first * stride + column->offset;
        ZMM_FOR(i, shape.groups) {
            ZMM_FOR(r, shape.registers)
            _mm512_mask_storeu_epi8(group + r * ZMM_SIZE, stored[r], bytes[r][i]);
            group += length * stride;
        }
    }
}

ZMM_INLINE void zmm_interpret(const vtx_program *program, uint8_t *to, const uint8_t *const *inputs,
                              size_t count, size_t registers) {
    const size_t length = program->group_length;
    size_t done = 0;
    for (; count - done >= ZMM_MOST_GROUPS * length; done += ZMM_MOST_GROUPS * length)
        zmm_build_groups(program, to, inputs, done,
                         (zmm_shape){.groups = ZMM_MOST_GROUPS, .registers = registers});
    for (; done < count; done += length)
        zmm_build_groups(program, to, inputs, done,
                         (zmm_shape){.groups = 1,
                                     .registers = registers,
                                     .is_partial = true,
                                     .records = VTX_MIN(length, count - done)});
}

#define ZMM_BUILDER(name, call)                                                                    \
    ZMM_KERNEL void name(const vtx_program *program, uint8_t *to, const uint8_t *const *inputs,    \
                         size_t count, VTX_UNUSED size_t following) {                              \
        call;                                                                                      \
    }
#define ZMM_STRAIGHT_BUILDERS(shuffles)                                                            \
    ZMM_BUILDER(zmm_##shuffles##_into_1,                                                           \
                zmm_build_straight(program, to, inputs, count, shuffles, 1))                       \
    ZMM_BUILDER(zmm_##shuffles##_into_2,                                                           \
                zmm_build_straight(program, to, inputs, count, shuffles, 2))

ZMM_BUILDER(zmm_any_into_1, zmm_interpret(program, to, inputs, count, 1))
ZMM_BUILDER(zmm_any_into_2, zmm_interpret(program, to, inputs, count, 2))
ZMM_STRAIGHT_BUILDERS(1)
ZMM_STRAIGHT_BUILDERS(2)
ZMM_STRAIGHT_BUILDERS(3)
ZMM_STRAIGHT_BUILDERS(4)
ZMM_STRAIGHT_BUILDERS(5)
ZMM_STRAIGHT_BUILDERS(6)

ZMM_KERNEL bool zmm_build_one(const vtx_program *program, uint8_t *to, const uint8_t *from) {
    zmm_build_groups(program, to, &from, 0,
                     (zmm_shape){.groups = 1, .registers = 1, .has_one_input = true});
    return true;
}

static bool zmm_build_part_of_group(const vtx_program *program, uint8_t *to, const uint8_t *from) {
    program->build(program, to, &from, 1, 0);
    return true;
}

/* Lane 16 + n is lane n of the (0, 0, 0, 1) that fills a vector. */
ZMM_INLINE void zmm_find_spread(vtx_shuffle *shuffle) {
    const __mmask16 given = (__mmask16)(((1U << shuffle->components) - 1) * 0x1111U);
    const __m512i lanes = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    const __m512i order =
        _mm512_mask_expand_epi32(_mm512_set4_epi32(19, 18, 17, 16), given,
                                 _mm512_maskz_compress_epi32(shuffle->floats, lanes));
    _mm_storeu_si128((void *)shuffle->spread, _mm512_cvtepi32_epi8(order));
}

ZMM_INLINE void zmm_adapt_picks(vtx_program *program) {
    const __m512i own = _mm512_add_epi8(
        _mm512_set4_epi32(0x0f0e0d0c, 0x0b0a0908, 0x07060504, 0x03020100),
        _mm512_set_epi64(0x3030303030303030, 0x3030303030303030, 0x2020202020202020,
                         0x2020202020202020, 0x1010101010101010, 0x1010101010101010, 0, 0));
    for (size_t at = 0; at < (size_t)program->shuffle_count * program->column_size;
         at += ZMM_SIZE) {
        const __m512i pick = _mm512_loadu_si512(program->picks + at);
        const __m512i of_window = _mm512_add_epi8(pick, _mm512_set1_epi8(ZMM_SIZE));
        _mm512_storeu_si512(program->picks + at,
                            _mm512_mask_blend_epi8(_mm512_movepi8_mask(pick), of_window, own));
    }
}

ZMM_KERNEL void zmm_choose_builders(vtx_program *program) {
    static vtx_records_kernel *const builders[ZMM_MOST_STRAIGHT + 1][2] = {
        {zmm_any_into_1, zmm_any_into_2}, {zmm_1_into_1, zmm_1_into_2},
        {zmm_2_into_1, zmm_2_into_2},     {zmm_3_into_1, zmm_3_into_2},
        {zmm_4_into_1, zmm_4_into_2},     {zmm_5_into_1, zmm_5_into_2},
        {zmm_6_into_1, zmm_6_into_2}};
    zmm_adapt_picks(program);
    for (size_t i = 0; i < program->shuffle_count; i++)
        if (program->shuffles[i].fusion == VTX_FUSE_PACK)
            zmm_find_spread(&program->shuffles[i]);
    const bool is_straight =
        program->column_count == 1 && program->shuffle_count <= ZMM_MOST_STRAIGHT;
    program->build =
        builders[is_straight ? program->shuffle_count : 0][program->column_size > ZMM_SIZE];
    program->build_one = program->group_length == 1 ? zmm_build_one : zmm_build_part_of_group;
}

#endif
