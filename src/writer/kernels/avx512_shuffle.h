/* The kernels that run shuffles on AVX-512. Loads and stores are masked, so they touch only the
 * bytes that count: there is no margin, and an update is built as a whole record is.
 *
 * Nothing else takes a mask, since setting one delays whatever waits for it. So a pick here chooses
 * from two registers: 0 to 63 keep a byte of the column, and 64 to 127 take one of the window. */
#ifndef VTX_WRITER_KERNELS_AVX512_SHUFFLE_H
#define VTX_WRITER_KERNELS_AVX512_SHUFFLE_H

#include "writer/kernels/avx512.h"

#define ZMM_MOST_GROUPS 4
#define ZMM_MOST_OF_ONE_VERTEX 4
#define ZMM_MOST_STRAIGHT 5 /* shuffles in straight-line code */

/* Gives each vector four lanes, of which those it lacks are filled from (0, 0, 0, 1). */
ZMM_INLINE void zmm_spread(__m512i *windows, size_t count, const vtx_shuffle *shuffle) {
    const __m512i order = _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)shuffle->spread));
    ZMM_FOR(i, count)
    windows[i] =
        _mm512_permutex2var_epi32(windows[i], order, _mm512_set4_epi32(0x3f800000, 0, 0, 0));
}

/* Without `constants`, the program is known to convert no floats. */
ZMM_INLINE void zmm_fuse(__m512i *windows, size_t count, const vtx_shuffle *shuffle,
                         const zmm_constants *constants) {
    const unsigned fusion = shuffle->fusion;
    if (VTX_LIKELY(fusion == VTX_FUSE_NOTHING))
        return;
    if (constants && VTX_LIKELY(fusion == VTX_FUSE_NORMALIZE)) {
        const __m512 lowest = zmm_repeat_floats(shuffle->lowest);
        const __m512 largest_code = zmm_repeat_floats(shuffle->largest_code);
        ZMM_FOR(i, count) windows[i] = zmm_normalize(windows[i], lowest, largest_code, constants);
    } else if (constants && fusion == VTX_FUSE_HALVE) {
        ZMM_FOR(i, count) windows[i] = zmm_halve(windows[i]);
    } else if (constants && fusion == VTX_FUSE_PACK) {
        const __m512 lowest = zmm_repeat_floats(shuffle->lowest);
        const __m512 largest_code = zmm_repeat_floats(shuffle->largest_code);
        if (shuffle->floats != UINT16_MAX)
            zmm_spread(windows, count, shuffle);
        ZMM_FOR(i, count)
        windows[i] =
            zmm_pack(zmm_normalize(windows[i], lowest, largest_code, constants), constants);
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
 * picks, masks and pointers in registers. */
typedef struct zmm_straight {
    const uint8_t *from[ZMM_MOST_STRAIGHT];
    __mmask64 loaded[ZMM_MOST_STRAIGHT], stored[2];
    __m512i picks[ZMM_MOST_STRAIGHT][2];
} zmm_straight;

/* The integer registers would not hold `steps` too, and gcc would keep them in vector ones, where
 * each use waits for all the arithmetic before it. The last three counts are constants. */
ZMM_INLINE void zmm_run_straight(zmm_straight *run, const vtx_program *program, uint8_t *to,
                                 size_t pitch, const volatile size_t *steps,
                                 const zmm_constants *constants, size_t shuffles, size_t registers,
                                 size_t groups) {
    __m512i bytes[2][2];
    ZMM_FOR(r, registers) {
        ZMM_FOR(g, groups) bytes[g][r] = _mm512_loadu_si512(program->constants + r * ZMM_SIZE);
    }
    ZMM_FOR(i, shuffles) {
        const size_t step = steps[i];
        __m512i windows[2];
        ZMM_FOR(g, groups)
        windows[g] = _mm512_maskz_loadu_epi8(run->loaded[i], run->from[i] + g * step);
        run->from[i] += groups * step;
        if (groups > 1)
            zmm_fuse(windows, groups, &program->shuffles[i], constants);
        ZMM_FOR(g, groups) {
            ZMM_FOR(r, registers)
            bytes[g][r] = _mm512_permutex2var_epi8(bytes[g][r], run->picks[i][r], windows[g]);
        }
    }
    ZMM_FOR(g, groups) {
        ZMM_FOR(r, registers)
        _mm512_mask_storeu_epi8(to + g * pitch + r * ZMM_SIZE, run->stored[r], bytes[g][r]);
    }
}

/* The last groups go through the same code, with masks for the records that they have. A group that
 * has no second is built twice. */
ZMM_INLINE void zmm_build_straight(const vtx_program *program, uint8_t *to,
                                   const uint8_t *const *inputs, size_t count, size_t shuffles,
                                   size_t registers, bool fuses) {
    const zmm_constants constants = zmm_load_constants(fuses);
    const size_t length = program->group_length;
    zmm_straight run;
    volatile size_t steps[ZMM_MOST_STRAIGHT];
    const size_t groups = fuses ? 2 : 1; /* two at once share the branches of a conversion */
    ZMM_FOR(i, shuffles) {
        run.from[i] = inputs[program->shuffles[i].input] + program->shuffles[i].offset;
        steps[i] = length * program->shuffles[i].stride;
        run.loaded[i] = program->shuffles[i].loaded;
        ZMM_FOR(r, registers)
        run.picks[i][r] = _mm512_loadu_si512(program->picks + (i * registers + r) * ZMM_SIZE);
    }
    ZMM_FOR(r, registers) run.stored[r] = program->columns->stored[r];
    size_t pitch = length * program->stride;
    size_t at_once = groups * length;
    to += program->columns->offset;
    for (size_t left = count; left > 0;) {
        if (left < at_once) {
            at_once = VTX_MIN(left, length);
            ZMM_FOR(i, shuffles) {
                run.from[i] += pitch == 0 ? length * program->shuffles[i].stride : 0;
                run.loaded[i] = zmm_loaded_of(&program->shuffles[i], at_once);
                steps[i] = 0;
            }
            ZMM_FOR(r, registers)
            run.stored[r] = zmm_stored_of(program, program->columns, r, at_once);
            to += pitch == 0 ? length * program->stride : 0;
            pitch = 0;
        }
        do {
            zmm_run_straight(&run, program, to, pitch, steps, &constants, shuffles, registers,
                             groups);
            to += groups * pitch;
            left -= at_once;
        } while (left >= at_once);
    }
}

/* Any other program is interpreted, for some groups at once. All but `records` are constants. */
typedef struct zmm_shape {
    size_t groups, registers; /* of a column */
    bool has_one_input, converts_no_floats;
    bool is_partial; /* there is one group, with only `records` records */
    size_t records;
} zmm_shape;

ZMM_INLINE void zmm_merge(__m512i bytes[2][ZMM_MOST_GROUPS], const vtx_shuffle *shuffle,
                          const uint8_t *picks, const uint8_t *from, size_t step, zmm_shape shape) {
    const zmm_constants constants = zmm_load_constants(false);
    const uint64_t loaded =
        shape.is_partial ? zmm_loaded_of(shuffle, shape.records) : shuffle->loaded;
    __m512i windows[ZMM_MOST_GROUPS];
    ZMM_FOR(i, shape.groups) windows[i] = _mm512_maskz_loadu_epi8(loaded, from + i * step);
    zmm_fuse(windows, shape.groups, shuffle, shape.converts_no_floats ? NULL : &constants);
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
#define ZMM_STRAIGHT_BUILDERS(n)                                                                   \
    ZMM_BUILDER(zmm_copy_##n##_into_1,                                                             \
                zmm_build_straight(program, to, inputs, count, n, 1, false))                       \
    ZMM_BUILDER(zmm_copy_##n##_into_2,                                                             \
                zmm_build_straight(program, to, inputs, count, n, 2, false))                       \
    ZMM_BUILDER(zmm_fuse_##n##_into_1, zmm_build_straight(program, to, inputs, count, n, 1, true)) \
    ZMM_BUILDER(zmm_fuse_##n##_into_2, zmm_build_straight(program, to, inputs, count, n, 2, true))
#define ZMM_STRAIGHT_ENTRY(n)                                                                      \
    {                                                                                              \
        {zmm_copy_##n##_into_1, zmm_copy_##n##_into_2}, {                                          \
            zmm_fuse_##n##_into_1, zmm_fuse_##n##_into_2                                           \
        }                                                                                          \
    }

ZMM_BUILDER(zmm_any_into_1, zmm_interpret(program, to, inputs, count, 1))
ZMM_BUILDER(zmm_any_into_2, zmm_interpret(program, to, inputs, count, 2))
ZMM_STRAIGHT_BUILDERS(1)
ZMM_STRAIGHT_BUILDERS(2)
ZMM_STRAIGHT_BUILDERS(3)
ZMM_STRAIGHT_BUILDERS(4)
/* Five is the skinned vertex. Its other forms are too rare for their code. */
ZMM_BUILDER(zmm_fuse_5_into_2, zmm_build_straight(program, to, inputs, count, 5, 2, true))

/* A record of one column, which needs too few registers to save any. */
ZMM_KERNEL bool zmm_build_one_vertex(const vtx_program *program, uint8_t *to, const uint8_t *from) {
    const zmm_constants constants = zmm_load_constants(false);
    __m512i bytes = _mm512_loadu_si512(program->constants);
    ZMM_FOR(i, ZMM_MOST_OF_ONE_VERTEX) {
        const vtx_shuffle *shuffle = &program->shuffles[i];
        if (i == program->shuffle_count)
            break;
        __m512i window = _mm512_maskz_loadu_epi8(shuffle->loaded, from + shuffle->offset);
        zmm_fuse(&window, 1, shuffle, &constants);
        bytes = _mm512_permutex2var_epi8(bytes, _mm512_loadu_si512(program->picks + i * ZMM_SIZE),
                                         window);
    }
    _mm512_mask_storeu_epi8(to + program->columns->offset, program->columns->stored[0], bytes);
    return true;
}

ZMM_KERNEL bool zmm_build_one_block(const vtx_program *program, uint8_t *to, const uint8_t *from) {
    zmm_build_groups(
        program, to, &from, 0,
        (zmm_shape){
            .groups = 1, .registers = 1, .has_one_input = true, .converts_no_floats = true});
    return true;
}

static bool zmm_build_any_one(const vtx_program *program, uint8_t *to, const uint8_t *from) {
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
    static vtx_records_kernel *const straight[ZMM_MOST_STRAIGHT][2][2] = {
        ZMM_STRAIGHT_ENTRY(1),
        ZMM_STRAIGHT_ENTRY(2),
        ZMM_STRAIGHT_ENTRY(3),
        ZMM_STRAIGHT_ENTRY(4),
        {{zmm_any_into_1, zmm_fuse_5_into_2}, {zmm_any_into_1, zmm_fuse_5_into_2}}};
    bool fuses = false;
    bool takes_floats = false;
    zmm_adapt_picks(program);
    for (vtx_shuffle *shuffle = program->shuffles;
         shuffle < program->shuffles + program->shuffle_count; shuffle++) {
        fuses |= shuffle->fusion != VTX_FUSE_NOTHING;
        takes_floats |= shuffle->floats != 0;
        if (shuffle->fusion == VTX_FUSE_PACK)
            zmm_find_spread(shuffle);
    }
    const bool has_one_column = program->column_count == 1;
    const bool is_wide = program->column_size > ZMM_SIZE;
    program->build = is_wide ? zmm_any_into_2 : zmm_any_into_1;
    if (has_one_column && program->shuffle_count - 1 < ZMM_MOST_STRAIGHT)
        program->build = straight[program->shuffle_count - 1][fuses][is_wide];
    program->build_one = zmm_build_any_one;
    if (program->group_length == 1 && has_one_column &&
        program->shuffle_count <= ZMM_MOST_OF_ONE_VERTEX)
        program->build_one = zmm_build_one_vertex;
    else if (program->group_length == 1 && !takes_floats)
        program->build_one = zmm_build_one_block;
}

#endif
