/* The kernels that run a vtx_program, written once over the primitives of avx2.h or neon.h. */
#ifndef VTX_WRITER_KERNELS_VECTOR_SHUFFLE_H
#define VTX_WRITER_KERNELS_VECTOR_SHUFFLE_H

#include "writer/kernels/partial.h"
#include "writer/kernels/vector_flat.h"

#define MIX_LIMIT 5 /* see FOR_EACH_MIX */

#define GROUPS_AT_ONCE 8 /* they share the cost of interpreting a shuffle */
#define WINDOW_REGISTERS (GROUPS_AT_ONCE / WINDOWS)

/* A shuffle's numbers for normalizing, in registers. */
typedef struct code_range {
    lanes lowest, largest_code;
} code_range;

PRIMITIVE code_range load_code_range(const vtx_shuffle *shuffle) {
    return (code_range){load_window((const uint8_t *)shuffle->lowest),
                        load_window((const uint8_t *)shuffle->largest_code)};
}

PRIMITIVE lanes fuse_windows(lanes windows, code_range range, vtx_fusion fusion) {
    if (fusion == VTX_FUSE_NOTHING)
        return windows;
    if (fusion == VTX_FUSE_HALVE)
        return halve_windows(windows);
    if (fusion == VTX_FUSE_TRUTH)
        return bytes_min(windows, splat(0x01010101));
    const lanes above = f_max(zero_if_nan(windows), range.lowest);
    const lanes codes = rounded_product(f_min(above, splat_float(1)), range.largest_code);
    return fusion == VTX_FUSE_PACK ? pack_windows(codes) : codes;
}

PRIMITIVE void fuse_each(lanes *windows, size_t count, const vtx_shuffle *shuffle,
                         vtx_fusion fusion) {
    FOR_UNROLLED(i, count) windows[i] = fuse_windows(windows[i], load_code_range(shuffle), fusion);
}

/* Branches once for all of the registers. */
PRIMITIVE void fuse_as_told(lanes *windows, size_t count, const vtx_shuffle *shuffle) {
    if (shuffle->fusion == VTX_FUSE_NOTHING)
        return;
    if (shuffle->fusion == VTX_FUSE_NORMALIZE)
        fuse_each(windows, count, shuffle, VTX_FUSE_NORMALIZE);
    else if (shuffle->fusion == VTX_FUSE_PACK)
        fuse_each(windows, count, shuffle, VTX_FUSE_PACK);
    else if (shuffle->fusion == VTX_FUSE_HALVE)
        fuse_each(windows, count, shuffle, VTX_FUSE_HALVE);
    else
        fuse_each(windows, count, shuffle, VTX_FUSE_TRUTH);
}

PRIMITIVE const uint8_t *picks_of(const vtx_program *program, size_t shuffle) {
    return program->picks + shuffle * VTX_COLUMN;
}

PRIMITIVE const uint8_t *window_at(const vtx_shuffle *shuffle, const uint8_t *const *inputs,
                                   size_t record) {
    return inputs[shuffle->input] + shuffle->offset + record * shuffle->stride;
}

/* The bytes that can be read from a window on, when so many records are left. */
PRIMITIVE ptrdiff_t room_of(const vtx_shuffle *shuffle, size_t records) {
    return (ptrdiff_t)((records - 1) * shuffle->stride) + shuffle->room;
}

/* Where GROUPS_AT_ONCE groups come from and go to. */
typedef struct group_run {
    const vtx_program *program;
    const uint8_t *const *inputs;
    size_t first;  /* record */
    size_t length; /* of a group, in records */
    size_t pitch;  /* from one group's output to the next one's */
} group_run;

/* Each returns the place, and moves it on. */
PRIMITIVE uint8_t *next_group_output(uint8_t **place, size_t step) {
    uint8_t *current = *place;
    VTX_HIDE(current);
    *place = current + step;
    return current;
}

PRIMITIVE const uint8_t *next_group_input(const uint8_t **place, size_t step) {
    const uint8_t *current = *place;
    VTX_HIDE(current);
    *place = current + step;
    return current;
}

/* One half of a column, whose shuffles start with number `first`. */
PRIMITIVE void build_half(const group_run *run, uint8_t *to, size_t index, size_t first,
                          size_t half) {
    const vtx_program *program = run->program;
    lanes bytes[WINDOW_REGISTERS];
    FOR_UNROLLED(i, WINDOW_REGISTERS)
    bytes[i] = load_window(program->constants + index * VTX_COLUMN + half * VTX_WINDOW);
    for (size_t n = first, end = first + program->columns[index].shuffle_count; n < end; n++) {
        const vtx_shuffle *shuffle = &program->shuffles[n];
        if (!(shuffle->halves >> half & 1))
            continue;
        const uint8_t *from = window_at(shuffle, run->inputs, run->first);
        const size_t step = run->length * shuffle->stride;
        const lanes pick = load_window(picks_of(program, n) + half * VTX_WINDOW);
        lanes windows[WINDOW_REGISTERS];
        FOR_UNROLLED(i, WINDOW_REGISTERS)
        windows[i] = load_windows(next_group_input(&from, WINDOWS * step), step);
        fuse_as_told(windows, WINDOW_REGISTERS, shuffle);
        FOR_UNROLLED(i, WINDOW_REGISTERS) bytes[i] = merge_windows(bytes[i], windows[i], pick);
    }
    to += half * VTX_WINDOW;
    FOR_UNROLLED(i, WINDOW_REGISTERS)
    store_windows(next_group_output(&to, WINDOWS * run->pitch), run->pitch, bytes[i]);
}

/* A whole column that converts nothing, which takes half the stores. */
PRIMITIVE void build_copied_column(const group_run *run, uint8_t *to, size_t index, size_t first) {
    const vtx_program *program = run->program;
    column_bytes bytes[GROUPS_AT_ONCE];
    FOR_UNROLLED(i, GROUPS_AT_ONCE) bytes[i] = load_column(program->constants + index * VTX_COLUMN);
    for (size_t n = first, end = first + program->columns[index].shuffle_count; n < end; n++) {
        const uint8_t *from = window_at(&program->shuffles[n], run->inputs, run->first);
        const size_t step = run->length * program->shuffles[n].stride;
        const column_bytes pick = load_column(picks_of(program, n));
        FOR_UNROLLED(i, GROUPS_AT_ONCE)
        bytes[i] = merge_column(bytes[i], load_window(next_group_input(&from, step)), pick);
    }
    FOR_UNROLLED(i, GROUPS_AT_ONCE) store_column(next_group_output(&to, run->pitch), bytes[i]);
}

PRIMITIVE void build_column(const group_run *run, uint8_t *to, size_t index, size_t first) {
    const vtx_column *current = &run->program->columns[index];
    const vtx_shuffle *shuffles = &run->program->shuffles[first];
    if (current->is_verbatim) {
        const uint8_t *from = window_at(shuffles, run->inputs, run->first);
        const size_t step = run->length * shuffles->stride;
        FOR_UNROLLED(i, GROUPS_AT_ONCE)
        store_column(next_group_output(&to, run->pitch),
                     load_column(next_group_input(&from, step)));
    } else if (current->shuffle_count == 0 ||
               shuffles[current->shuffle_count - 1].fusion == VTX_FUSE_NOTHING) {
        build_copied_column(run, to, index, first);
    } else {
        for (size_t half = current->offset + VTX_WINDOW < run->pitch ? 2 : 1; half-- > 0;)
            build_half(run, to, index, first, half);
    }
}

/* The records from `done` on, a group at a time, with loads and stores that stay in bounds. */
VECTOR_KERNEL VTX_NOINLINE void build_exactly(const vtx_program *program, uint8_t *to,
                                              const uint8_t *const *inputs, size_t count,
                                              size_t done) {
    for (; done < count; done += program->group_length) {
        const size_t size = VTX_MIN(program->group_length, count - done) * program->size;
        size_t n = 0;
        for (size_t offset = 0; offset < size; offset += VTX_COLUMN) {
            const vtx_column *current = &program->columns[offset / VTX_COLUMN];
            column_bytes bytes = load_column(program->constants + offset);
            if (current->is_verbatim)
                bytes = load_column(window_at(&program->shuffles[n++], inputs, done));
            for (size_t left = current->is_verbatim ? 0 : current->shuffle_count; left > 0;
                 left--, n++) {
                const vtx_shuffle *shuffle = &program->shuffles[n];

                lanes window = load_window_within(window_at(shuffle, inputs, done),
                                                  room_of(shuffle, count - done));
                fuse_as_told(&window, 1, shuffle);
                bytes = merge_column(bytes, window, load_column(picks_of(program, n)));
            }
            store_column_within(to + done * program->stride + offset, bytes, size - offset);
        }
    }
}

/* How many of the records may be built with whole loads and stores. */
PRIMITIVE size_t roomy_records(const vtx_program *program, size_t count, size_t following) {
    return count - VTX_MIN(count, program->margin - VTX_MIN(program->margin, following));
}

/* The last column goes first, because its stores run over into the next group. */
VECTOR_KERNEL void build_any(const vtx_program *program, uint8_t *to, const uint8_t *const *inputs,
                             size_t count, size_t following) {
    const size_t length = program->group_length;
    const size_t roomy = roomy_records(program, count, following);
    group_run run = {program, inputs, 0, length, length * program->stride};
    for (; run.first + GROUPS_AT_ONCE * length <= roomy; run.first += GROUPS_AT_ONCE * length) {
        uint8_t *group = to + run.first * program->stride;
        size_t first = program->shuffle_count;
        for (size_t index = program->column_count; index-- > 0;) {
            first -= program->columns[index].shuffle_count;
            build_column(&run, group + index * VTX_COLUMN, index, first);
        }
    }
    if (run.first < count)
        build_exactly(program, to, inputs, count, run.first);
}

/* For a program whose windows all lie within one record's input. */
VECTOR_KERNEL bool build_any_one(const vtx_program *program, uint8_t *to, const uint8_t *from) {
    const vtx_shuffle *shuffle = program->shuffles;
    const uint8_t *pick = program->picks;
    const vtx_column *current = program->columns;
    const size_t size = program->size;
    for (size_t offset = 0; offset < size; offset += VTX_COLUMN, current++) {
        if (current->is_verbatim) {
            store_column(to + offset, load_column(from + shuffle++->offset));
            pick += VTX_COLUMN;
            continue;
        }
        column_bytes bytes = load_column(program->constants + offset);
        for (size_t left = current->shuffle_count; left > 0; left--, pick += VTX_COLUMN) {
            lanes window = load_window(from + shuffle->offset);
            fuse_as_told(&window, 1, shuffle++);
            bytes = merge_column(bytes, window, load_column(pick));
        }
        store_column_within(to + offset, bytes, size - offset);
    }
    return true;
}

/* Most vertices are one column of a few copies and a few normalized vectors. Each such mix gets
 * straight-line code, with its picks and pointers in registers. */
/* clang-format off */
#define FOR_EACH_MIX(MIX) \
              MIX(0, 1) MIX(0, 2) MIX(0, 3) \
    MIX(1, 0) MIX(1, 1) MIX(1, 2) MIX(1, 3) \
    MIX(2, 0) MIX(2, 1) MIX(2, 2) \
    MIX(3, 0) MIX(3, 1) MIX(3, 2) \
    MIX(4, 0) MIX(4, 1) \
    MIX(5, 0)
/* clang-format on */

/* Merges one window of each of two groups into their columns. */
PRIMITIVE void merge_two(column_bytes bytes[2], const uint8_t *from, size_t step, column_bytes pick,
                         code_range range, bool normalizes) {
    FOR_UNROLLED(i, 2) {
        lanes window = load_window(from + i * step);
        if (normalizes) {
            const lanes windows = load_windows(from + (i - i % WINDOWS) * step, step);
            window = one_window(fuse_windows(windows, range, VTX_FUSE_NORMALIZE), i % WINDOWS);
        }
        bytes[i] = merge_column(bytes[i], window, pick);
    }
}

PRIMITIVE void build_mix(const vtx_program *program, uint8_t *to, const uint8_t *const *inputs,
                         size_t count, size_t following, size_t copies, size_t windows) {
    const column_bytes constant = load_column(program->constants);
    const size_t length = program->group_length;
    const size_t pitch = length * program->stride;
    const size_t roomy = roomy_records(program, count, following);
    column_bytes picks[MIX_LIMIT];
    code_range ranges[MIX_LIMIT];
    const uint8_t *from[MIX_LIMIT];
    size_t steps[MIX_LIMIT];
    FOR_UNROLLED(i, windows) {
        picks[i] = load_column(picks_of(program, i));
        ranges[i] = load_code_range(&program->shuffles[i]);
        from[i] = window_at(&program->shuffles[i], inputs, 0);
        steps[i] = length * program->shuffles[i].stride;
    }
    size_t left = roomy;
    for (uint8_t *group = to; left >= 2 * length; left -= 2 * length, group += 2 * pitch) {
        column_bytes bytes[2] = {constant, constant};
        FOR_UNROLLED(i, windows) {
            merge_two(bytes, from[i], steps[i], picks[i], ranges[i], i >= copies);
            from[i] += 2 * steps[i];
        }
        FOR_UNROLLED(i, 2) store_column(group + i * pitch, bytes[i]);
    }
    /* The last few go one by one, with loads and stores that stay in bounds. Only the short mixes
     * of sprites and particles, whose calls are small, are worth code of their own for that. */
    if (windows > 3) {
        build_exactly(program, to, inputs, count, roomy - left);
        return;
    }
    for (size_t done = roomy - left; done < count; done += length) {
        column_bytes bytes = constant;
        FOR_UNROLLED(i, windows) {
            const vtx_shuffle *shuffle = &program->shuffles[i];
            const lanes window = load_window_within(from[i], room_of(shuffle, count - done));
            bytes = merge_column(
                bytes,
                fuse_windows(window, ranges[i], i < copies ? VTX_FUSE_NOTHING : VTX_FUSE_NORMALIZE),
                picks[i]);
            from[i] += steps[i];
        }
        store_column_within(to + done * program->stride, bytes,
                            VTX_MIN(length, count - done) * program->size);
    }
}

PRIMITIVE bool build_one_of_mix(const vtx_program *program, uint8_t *to, const uint8_t *from,
                                size_t copies, size_t windows) {
    column_bytes bytes = load_column(program->constants);
    FOR_UNROLLED(i, windows) {
        const vtx_shuffle *shuffle = &program->shuffles[i];
        const lanes window =
            fuse_windows(load_window(from + shuffle->offset), load_code_range(shuffle),
                         i < copies ? VTX_FUSE_NOTHING : VTX_FUSE_NORMALIZE);
        bytes = merge_column(bytes, window, load_column(picks_of(program, i)));
    }
    store_column_within(to, bytes, program->size);
    return true;
}

#define DEFINE_MIX(copies, normalized)                                                             \
    VECTOR_KERNEL void build_mix_##copies##_##normalized(const vtx_program *program, uint8_t *to,  \
                                                         const uint8_t *const *inputs,             \
                                                         size_t count, size_t following) {         \
        build_mix(program, to, inputs, count, following, copies, (copies) + (normalized));         \
    }                                                                                              \
    VECTOR_KERNEL bool build_one_##copies##_##normalized(const vtx_program *program, uint8_t *to,  \
                                                         const uint8_t *from) {                    \
        return build_one_of_mix(program, to, from, copies, (copies) + (normalized));               \
    }
#define MIX_CASE(copies, normalized)                                                               \
    case (copies) * (MIX_LIMIT + 1) + (normalized):                                                \
        program->build = build_mix_##copies##_##normalized;                                        \
        program->build_one = build_one_##copies##_##normalized;                                    \
        break;

FOR_EACH_MIX(DEFINE_MIX)

static void choose_mix(vtx_program *program) {
    size_t copies = 0;
    size_t normalized = 0;
    for (uint32_t i = 0; i < program->shuffle_count; i++) {
        copies += program->shuffles[i].fusion == VTX_FUSE_NOTHING;
        normalized += program->shuffles[i].fusion == VTX_FUSE_NORMALIZE;
    }
    switch (copies + normalized == program->shuffle_count ? copies * (MIX_LIMIT + 1) + normalized
                                                          : 0) {
        FOR_EACH_MIX(MIX_CASE)
    default:
        break;
    }
}

static void vector_choose_builders(vtx_program *program) {
    program->build = build_any;
    program->build_one = build_any_one;
    if (program->column_count == 1 && program->shuffle_count <= MIX_LIMIT &&
        !program->columns[0].is_verbatim)
        choose_mix(program);
    if (program->load_margin > 0 || program->group_length > 1)
        program->build_one = NULL;
}

static void use_vector_shuffle(vtx_kernels *kernels) {
    kernels->choose_builders = vector_choose_builders;
}

#endif
