/* The kernels that run a vtx_program, written once over the primitives of avx2.h or neon.h. */
#ifndef VTX_WRITER_KERNELS_VECTOR_SHUFFLE_H
#define VTX_WRITER_KERNELS_VECTOR_SHUFFLE_H

#include "writer/kernels/vector_flat.h"

#define MIX_LIMIT 5 /* see FOR_EACH_MIX */

#define REGISTERS (VTX_GROUP / WINDOWS)

/* A shuffle's numbers for normalizing, in registers. */
typedef struct code_range {
    lanes lowest, largest_code;
} code_range;

PRIMITIVE code_range load_code_range(const vtx_shuffle *shuffle) {
    return (code_range){load_window((const uint8_t *)shuffle->lowest),
                        load_window((const uint8_t *)shuffle->largest_code)};
}

PRIMITIVE lanes fuse(lanes windows, code_range range, vtx_fusion fusion) {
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
    FOR_UNROLLED(i, count) windows[i] = fuse(windows[i], load_code_range(shuffle), fusion);
}

/* Branches once for all of the registers. */
PRIMITIVE void interpret(lanes *windows, size_t count, const vtx_shuffle *shuffle) {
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

/* One half of a column, for VTX_GROUP records from `first` on. */
PRIMITIVE void build_half(uint8_t *to, size_t stride, const vtx_column *current, size_t half,
                          const vtx_shuffle *shuffle, const vtx_shuffle_input *input,
                          size_t first) {
    lanes bytes[REGISTERS];
    FOR_UNROLLED(i, REGISTERS) bytes[i] = load_window(current->constant + half * VTX_WINDOW);
    for (const vtx_shuffle *end = shuffle + current->shuffle_count; shuffle < end;
         shuffle++, input++) {
        if (!shuffle->fills_half[half])
            continue;
        const uint8_t *from = input->data + first * input->stride;
        const lanes pick = load_window(shuffle->pick + half * VTX_WINDOW);
        lanes windows[REGISTERS];
        FOR_UNROLLED(i, REGISTERS)
        windows[i] = load_windows(from + i * WINDOWS * input->stride, input->stride);
        interpret(windows, REGISTERS, shuffle);
        FOR_UNROLLED(i, REGISTERS) bytes[i] = merge_windows(bytes[i], windows[i], pick);
    }
    FOR_UNROLLED(i, REGISTERS)
    store_windows(to + i * WINDOWS * stride + half * VTX_WINDOW, stride, bytes[i]);
}

/* A whole column that converts nothing, which takes half the stores. */
PRIMITIVE void build_column(uint8_t *to, size_t stride, const vtx_column *current,
                            const vtx_shuffle *shuffle, const vtx_shuffle_input *input,
                            size_t first) {
    column_bytes bytes[VTX_GROUP];
    FOR_UNROLLED(i, VTX_GROUP) bytes[i] = load_column(current->constant);
    for (uint32_t left = current->shuffle_count; left > 0; left--, shuffle++, input++) {
        const uint8_t *from = input->data + first * input->stride;
        const column_bytes pick = load_column(shuffle->pick);
        FOR_UNROLLED(i, VTX_GROUP)
        bytes[i] = merge_column(bytes[i], load_window(from + i * input->stride), pick);
    }
    FOR_UNROLLED(i, VTX_GROUP) store_column(to + i * stride, bytes[i]);
}

/* The end of the records goes first, because its stores run over into the next record. */
PRIMITIVE void build_groups(const vtx_program *program, uint8_t *to,
                            const vtx_shuffle_input *inputs, size_t count, bool fuses) {
    const size_t stride = program->size;
    const size_t column_count = program->column_count;
    const size_t shuffle_count = program->shuffle_count;
    for (size_t first = 0; first < count; first += VTX_GROUP, to += VTX_GROUP * stride) {
        size_t next = shuffle_count;
        for (size_t index = column_count; index-- > 0;) {
            const vtx_column *current = &program->columns[index];
            uint8_t *start = to + index * VTX_COLUMN;
            next -= current->shuffle_count;
            if (!fuses)
                build_column(start, stride, current, &program->shuffles[next], &inputs[next],
                             first);
            if (fuses && index * VTX_COLUMN + VTX_WINDOW < stride)
                build_half(start, stride, current, 1, &program->shuffles[next], &inputs[next],
                           first);
            if (fuses)
                build_half(start, stride, current, 0, &program->shuffles[next], &inputs[next],
                           first);
        }
    }
}

VECTOR_KERNEL void build_many(const vtx_program *program, uint8_t *to,
                              const vtx_shuffle_input *inputs, size_t count) {
    build_groups(program, to, inputs, count, true);
}

VECTOR_KERNEL void build_many_copies(const vtx_program *program, uint8_t *to,
                                     const vtx_shuffle_input *inputs, size_t count) {
    build_groups(program, to, inputs, count, false);
}

/* Stores the first `size` bytes, a multiple of 4 below a whole column. */
PRIMITIVE void store_column_start(uint8_t *to, column_bytes bytes, size_t size) {
    uint8_t whole[VTX_COLUMN];
    store_column(whole, bytes);
    const size_t second = size & 16;
    const size_t third = size & 24;
    if (size & 16)
        memcpy(to, whole, 16);
    if (size & 8)
        memcpy(to + second, whole + second, 8);
    if (size & 4)
        memcpy(to + third, whole + third, 4);
}

PRIMITIVE void store_column_within(uint8_t *to, column_bytes bytes, size_t room) {
    if (room >= VTX_COLUMN)
        store_column(to, bytes);
    else
        store_column_start(to, bytes, room);
}

VECTOR_KERNEL bool build_one(const vtx_program *program, uint8_t *to, const uint8_t *from) {
    const vtx_shuffle *shuffle = program->shuffles;
    const vtx_column *current = program->columns;
    const size_t size = program->size;
    for (size_t offset = 0; offset < size; offset += VTX_COLUMN, current++) {
        column_bytes bytes = load_column(current->constant);
        for (uint32_t left = current->shuffle_count; left > 0; left--, shuffle++) {
            lanes window = load_window(from + shuffle->offset);
            interpret(&window, 1, shuffle);
            bytes = merge_column(bytes, window, load_column(shuffle->pick));
        }
        store_column_within(to + offset, bytes, size - offset);
    }
    return true;
}

/* Most vertices are one column of a few copies and a few normalized vectors. Each such mix gets
 * straight-line code, with its recipes and pointers in registers. */
/* clang-format off */
#define FOR_EACH_MIX(MIX) \
              MIX(0, 1) MIX(0, 2) MIX(0, 3) \
    MIX(1, 0) MIX(1, 1) MIX(1, 2) MIX(1, 3) \
    MIX(2, 0) MIX(2, 1) MIX(2, 2) \
    MIX(3, 0) MIX(3, 1) MIX(3, 2) \
    MIX(4, 0) MIX(4, 1) \
    MIX(5, 0)
/* clang-format on */

/* Merges one window of each of two records into their columns. */
PRIMITIVE void merge_two(column_bytes bytes[2], vtx_shuffle_input from, column_bytes pick,
                         code_range range, bool normalizes) {
    FOR_UNROLLED(i, 2) {
        lanes window = load_window(from.data + i * from.stride);
        if (normalizes) {
            const lanes windows =
                load_windows(from.data + (i - i % WINDOWS) * from.stride, from.stride);
            window = one_window(fuse(windows, range, VTX_FUSE_NORMALIZE), i % WINDOWS);
        }
        bytes[i] = merge_column(bytes[i], window, pick);
    }
}

PRIMITIVE void build_many_of_mix(const vtx_program *program, uint8_t *to,
                                 const vtx_shuffle_input *inputs, size_t count, size_t copies,
                                 size_t windows, bool streams) {
    const column_bytes constant = load_column(program->columns[0].constant);
    const size_t stride = streams ? VTX_COLUMN : program->size;
    column_bytes picks[MIX_LIMIT];
    code_range ranges[MIX_LIMIT];
    vtx_shuffle_input from[MIX_LIMIT];
    FOR_UNROLLED(i, windows) {
        picks[i] = load_column(program->shuffles[i].pick);
        ranges[i] = load_code_range(&program->shuffles[i]);
        from[i] = inputs[i];
    }
    for (const uint8_t *end = to + count * stride; to < end; to += 2 * stride) {
        column_bytes bytes[2] = {constant, constant};
        FOR_UNROLLED(i, windows) {
            merge_two(bytes, from[i], picks[i], ranges[i], i >= copies);
            from[i].data += 2 * from[i].stride;
        }
        FOR_UNROLLED(i, 2) put_column(to + i * stride, bytes[i], streams);
    }
}

PRIMITIVE bool build_one_of_mix(const vtx_program *program, uint8_t *to, const uint8_t *from,
                                size_t copies, size_t windows) {
    column_bytes bytes = load_column(program->columns[0].constant);
    FOR_UNROLLED(i, windows) {
        const vtx_shuffle *shuffle = &program->shuffles[i];
        const lanes window = fuse(load_window(from + shuffle->offset), load_code_range(shuffle),
                                  i < copies ? VTX_FUSE_NOTHING : VTX_FUSE_NORMALIZE);
        bytes = merge_column(bytes, window, load_column(shuffle->pick));
    }
    store_column_within(to, bytes, program->size);
    return true;
}

#define DEFINE_BULK(name, copies, normalized, streams)                                             \
    VECTOR_KERNEL void name##_##copies##_##normalized(                                             \
        const vtx_program *program, uint8_t *to, const vtx_shuffle_input *inputs, size_t count) {  \
        build_many_of_mix(program, to, inputs, count, copies, (copies) + (normalized), streams);   \
    }
#define DEFINE_MIX(copies, normalized)                                                             \
    DEFINE_BULK(build_many, copies, normalized, false)                                             \
    DEFINE_BULK(stream_many, copies, normalized, true)                                             \
    VECTOR_KERNEL bool build_one_##copies##_##normalized(const vtx_program *program, uint8_t *to,  \
                                                         const uint8_t *from) {                    \
        return build_one_of_mix(program, to, from, copies, (copies) + (normalized));               \
    }
#define MIX_ENTRY(copies, normalized)                                                              \
    [copies][normalized] = {build_many_##copies##_##normalized,                                    \
                            CAN_STREAM ? stream_many_##copies##_##normalized : NULL,               \
                            build_one_##copies##_##normalized},

FOR_EACH_MIX(DEFINE_MIX)

static vtx_builders choose_builders(const vtx_program *program) {
    static const vtx_builders mixes[MIX_LIMIT + 1][MIX_LIMIT + 1] = {FOR_EACH_MIX(MIX_ENTRY)};
    size_t copies = 0;
    size_t normalized = 0;
    for (uint32_t i = 0; i < program->shuffle_count; i++) {
        copies += program->shuffles[i].fusion == VTX_FUSE_NOTHING;
        normalized += program->shuffles[i].fusion == VTX_FUSE_NORMALIZE;
    }
    const bool is_mix = program->column_count == 1 && program->shuffle_count <= MIX_LIMIT &&
                        copies + normalized == program->shuffle_count &&
                        mixes[copies][normalized].many;
    if (!is_mix)
        return (vtx_builders){copies == program->shuffle_count ? build_many_copies : build_many,
                              NULL, build_one};
    const vtx_builders *mix = &mixes[copies][normalized];
    return (vtx_builders){mix->many, program->size == VTX_COLUMN ? mix->streamed : NULL, mix->one};
}

static void use_vector_shuffle(vtx_kernels *kernels) {
    kernels->choose_builders = choose_builders;
}

#endif
