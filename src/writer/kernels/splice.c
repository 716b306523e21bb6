#include "writer/kernels/splice.h"

#include "core/base/arithmetic.h"
#include "core/base/compiler.h"
#include "writer/kernels/strided.h"

#include <string.h>

#define SPLICED_AT_ONCE 16 /* records, which share the cost of interpreting a splice */

/* Runs the statement for `count` records, with `to` and `from` set from `ends`. With `unrolls`, the
 * count is a multiple of four. */
#define FOR_EACH_RECORD(statement)                                                                 \
    do {                                                                                           \
        if (unrolls) {                                                                             \
            size_t fours = count / 4;                                                              \
            do                                                                                     \
                VTX_FOR_FOUR_VALUES(ends, statement);                                              \
            while (--fours > 0);                                                                   \
        } else {                                                                                   \
            VTX_FOR_EACH_VALUE(ends, count, statement);                                            \
        }                                                                                          \
    } while (0)

/* gcc and clang keep these in a vector register, on any CPU that has one. */
#if (defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 12)) &&                               \
    (defined(__SSE2__) || defined(__ARM_NEON) || defined(__wasm_simd128__))
typedef uint32_t four_words __attribute__((vector_size(16)));
#define PICK_WORDS(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)

static VTX_ALWAYS_INLINE four_words blend_words(four_words value, four_words kept,
                                                four_words rest) {
    return (value & kept) | rest;
}
#else
typedef struct four_words {
    uint32_t words[4];
} four_words;

#define PICK_WORD(a, b, i) ((i) < 4 ? (a) : (b)).words[(i) % 4]
#define PICK_WORDS(a, b, i, j, k, l)                                                               \
    ((four_words){{PICK_WORD(a, b, i), PICK_WORD(a, b, j), PICK_WORD(a, b, k), PICK_WORD(a, b, l)}})

static VTX_ALWAYS_INLINE four_words blend_words(four_words value, four_words kept,
                                                four_words rest) {
    for (size_t i = 0; i < 4; i++)
        value.words[i] = (value.words[i] & kept.words[i]) | rest.words[i];
    return value;
}
#endif

static VTX_ALWAYS_INLINE four_words load_words(const uint8_t *from) {
    four_words words;
    memcpy(&words, from, sizeof words);
    return words;
}

static VTX_ALWAYS_INLINE void store_words(uint8_t *to, four_words words) {
    memcpy(to, &words, sizeof words);
}

/* The first `size` of 16 bytes are all ones. */
static VTX_ALWAYS_INLINE four_words first_bytes_set(size_t size) {
    static const uint32_t ones_then_zeros[8] = {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    return load_words((const uint8_t *)ones_then_zeros + 16 - size);
}

/* Stores the x's, y's, z's and perhaps w's of four vectors, `step` apart. */
static VTX_ALWAYS_INLINE void store_transposed(uint8_t *to, size_t step, const four_words rows[4],
                                               bool has_w) {
    const four_words low01 = PICK_WORDS(rows[0], rows[1], 0, 4, 1, 5);
    const four_words low23 = PICK_WORDS(rows[2], rows[3], 0, 4, 1, 5);
    const four_words high01 = PICK_WORDS(rows[0], rows[1], 2, 6, 3, 7);
    const four_words high23 = PICK_WORDS(rows[2], rows[3], 2, 6, 3, 7);
    store_words(to, PICK_WORDS(low01, low23, 0, 1, 4, 5));
    store_words(to + step, PICK_WORDS(low01, low23, 2, 3, 6, 7));
    store_words(to + 2 * step, PICK_WORDS(high01, high23, 0, 1, 4, 5));
    if (has_w)
        store_words(to + 3 * step, PICK_WORDS(high01, high23, 2, 3, 6, 7));
}

static VTX_ALWAYS_INLINE void transpose_words(uint8_t *to, const uint8_t *from, size_t pitch,
                                              bool has_w) {
    const four_words rows[4] = {load_words(from), load_words(from + pitch),
                                load_words(from + 2 * pitch), load_words(from + 3 * pitch)};
    store_transposed(to, 16, rows, has_w);
}

static VTX_ALWAYS_INLINE void store_two_pairs(uint8_t *to, size_t step, four_words words) {
    memcpy(to, &words, 8);
    memcpy(to + step, (const uint8_t *)&words + 8, 8);
}

/* Runs a zipped splice and its partners. `to` is at record `first`; `count` is a multiple of 4. */
static VTX_ALWAYS_INLINE void zip_words(uint8_t *to, size_t stride, const vtx_splice *splice,
                                        const uint8_t *const *inputs, size_t first, size_t count) {
    const uint8_t *x = inputs[splice[0].input] + splice[0].from;
    const uint8_t *y = inputs[splice[1].input] + splice[1].from;
    const size_t end = 4 * (first + count);
    if (splice->zipped == 2) {
        for (size_t at = 4 * first; at < end; at += 16, to += 4 * stride) {
            const four_words xs = load_words(x + at);
            const four_words ys = load_words(y + at);
            store_two_pairs(to, stride, PICK_WORDS(xs, ys, 0, 4, 1, 5));
            store_two_pairs(to + 2 * stride, stride, PICK_WORDS(xs, ys, 2, 6, 3, 7));
        }
        return;
    }
    const uint8_t *z = inputs[splice[2].input] + splice[2].from;
    const uint8_t *w = inputs[splice[3].input] + splice[3].from;
    for (size_t at = 4 * first; at < end; at += 16, to += 4 * stride) {
        const four_words rows[4] = {load_words(x + at), load_words(y + at), load_words(z + at),
                                    load_words(w + at)};
        store_transposed(to, stride, rows, true);
    }
}

static VTX_ALWAYS_INLINE void transpose_exactly(uint8_t *to, const uint8_t *from, size_t pitch,
                                                size_t size) {
    for (size_t i = 0; i < size / 4; i++)
        memcpy(to + 4 * i, from + i % 4 * pitch + i / 4 * 4, 4);
}

static VTX_ALWAYS_INLINE void copy_up_to_three(uint8_t *to, const uint8_t *from, size_t size) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
}

static VTX_ALWAYS_INLINE void pad_exactly(uint8_t *to, const uint8_t *from, size_t size,
                                          const uint8_t *rest) {
    memcpy(to, rest, 16);
    if (size >= 8)
        vtx_copy_both_ends(to, from, size, 8);
    else if (size >= 4)
        vtx_copy_both_ends(to, from, size, 4);
    else
        copy_up_to_three(to, from, size);
}

static VTX_ALWAYS_INLINE void run_padded_splice(const vtx_program *program,
                                                const vtx_splice *splice, vtx_ends ends,
                                                size_t count, bool unrolls) {
    const four_words kept = first_bytes_set(splice->size);
    const four_words rest = load_words(program->constants + splice->to);
    FOR_EACH_RECORD(store_words(to, blend_words(load_words(from), kept, rest)));
}

static VTX_ALWAYS_INLINE void run_rare_splice(const vtx_program *program, const vtx_splice *splice,
                                              unsigned kind, vtx_ends ends, size_t count) {
    const size_t size = splice->size;
    if (kind & VTX_SPLICE_TRANSPOSE)
        VTX_FOR_EACH_VALUE(ends, count, transpose_words(to, from, splice->pitch, size == 64));
    else if (kind & VTX_SPLICE_PADDED_EXACT)
        VTX_FOR_EACH_VALUE(ends, count,
                           pad_exactly(to, from, size, program->constants + splice->to));
    else if (kind & VTX_SPLICE_TRANSPOSE_EXACT)
        VTX_FOR_EACH_VALUE(ends, count, transpose_exactly(to, from, splice->pitch, size));
    else if (kind & 4)
        VTX_FOR_EACH_VALUE(ends, count, vtx_copy_both_ends(to, from, size, 4));
    else if (kind & VTX_SPLICE_TWICE)
        VTX_FOR_EACH_VALUE(ends, count, vtx_copy_both_ends(to, from, 3, 2));
    else if (kind & 2)
        VTX_FOR_EACH_VALUE(ends, count, memcpy(to, from, 2));
    else
        VTX_FOR_EACH_VALUE(ends, count, *to = *from);
}

static VTX_ALWAYS_INLINE void run_splice(const vtx_program *program, const vtx_splice *splice,
                                         unsigned kind, vtx_ends ends, size_t count, bool unrolls) {
    const size_t size = splice->size;
    if (kind & 16)
        FOR_EACH_RECORD(store_words(to, load_words(from)));
    else if (kind & VTX_SPLICE_PADDED)
        run_padded_splice(program, splice, ends, count, unrolls);
    else if (kind == 8)
        FOR_EACH_RECORD(memcpy(to, from, 8));
    else if (kind & 8)
        FOR_EACH_RECORD(vtx_copy_both_ends(to, from, size, 8));
    else if (kind == 4)
        FOR_EACH_RECORD(memcpy(to, from, 4));
    else if (kind & 64)
        FOR_EACH_RECORD(memcpy(to, from, 64));
    else if (kind & 32)
        FOR_EACH_RECORD(memcpy(to, from, 32));
    else
        run_rare_splice(program, splice, kind, ends, count);
}

static VTX_ALWAYS_INLINE const uint8_t *input_of(const vtx_program *program,
                                                 const vtx_splice *splice, const uint8_t *input) {
    return (splice->is_constant ? program->constants : input) + splice->from;
}

/* Builds `count` records from number `first` on. Those that are `roomy` may be read past. */
static VTX_ALWAYS_INLINE void run_splices(const vtx_program *program, uint8_t *to,
                                          const uint8_t *const *inputs, size_t first, size_t count,
                                          bool roomy, bool unrolls) {
    const size_t stride = program->stride;
    const vtx_splice *splice = program->splices;
    to += first * stride;
    for (const vtx_splice *end = splice + program->splice_count; splice < end; splice++) {
        if (unrolls && splice->zipped) {
            zip_words(to + splice->to, stride, splice, inputs, first, count);
            splice += splice->zipped - 1;
            continue;
        }
        const uint8_t *from = input_of(program, splice, inputs[splice->input]);
        const vtx_ends ends = {to + splice->to, from + first * splice->stride, stride,
                               splice->stride};
        run_splice(program, splice, roomy ? splice->roomy_kind : splice->kind, ends, count,
                   unrolls);
    }
}

static VTX_NOINLINE void splice_some(const vtx_program *program, uint8_t *to,
                                     const uint8_t *const *inputs, size_t first, size_t count) {
    run_splices(program, to, inputs, first, count, false, false);
}

/* How many of the records may be read and written past. */
static size_t roomy_splices(const vtx_program *program, size_t count, size_t following) {
    return count - (program->margin - VTX_MIN(program->margin, following));
}

/* This is apart from its loop, so that it has the registers to itself. */
static VTX_NOINLINE void splice_block(const vtx_program *program, uint8_t *to,
                                      const uint8_t *const *inputs, size_t first, size_t count) {
    run_splices(program, to, inputs, first, count, true, true);
}

static void splice_many(const vtx_program *program, uint8_t *to, const uint8_t *const *inputs,
                        size_t count, size_t following) {
    const size_t roomy = roomy_splices(program, count, following);
    size_t done = 0;
    while (roomy - done >= 4) {
        const size_t length = VTX_MIN(roomy - done, SPLICED_AT_ONCE) / 4 * 4;
        splice_block(program, to, inputs, done, length);
        done += length;
    }
    if (done < count)
        splice_some(program, to, inputs, done, count - done);
}

/* x86-64 has too few registers for three numbers for each move, and loading one costs as much as a
 * move does. So each offset is a byte of one word, which the compiler must not take apart early. */
#if defined(__GNUC__) && defined(__x86_64__)
#define KEEP_WHOLE(word) __asm__ volatile("" : "+Q"(word))
#else
#define KEEP_WHOLE(word) ((void)0)
#endif

typedef struct straight_run {
    size_t moves; /* a constant */
    const uint8_t *from[VTX_MAX_STRAIGHT_SPLICES];
    size_t steps[VTX_MAX_STRAIGHT_SPLICES];
    uint64_t offsets;
} straight_run;

static VTX_ALWAYS_INLINE void move_straight(straight_run *run, uint8_t *first, bool is_crowded) {
    uint64_t offsets = run->offsets;
    VTX_UNROLL
    for (size_t i = 0; i < run->moves; i++) {
        if (i % 2 == 1) {
            offsets >>= i > 1 ? 16 : 0;
            if (is_crowded)
                KEEP_WHOLE(offsets);
        }
        const size_t offset = i == 0 ? 0 : (uint8_t)(offsets >> (i - 1) % 2 * 8);
        store_words(first + offset, load_words(run->from[i]));
        run->from[i] += run->steps[i];
    }
}

/* `first` is the first record's first move, and `matrices` is a constant. */
static VTX_ALWAYS_INLINE void run_straight(straight_run *run, const vtx_program *program,
                                           const uint8_t *const *inputs, uint8_t *first,
                                           const uint8_t *end, size_t matrices) {
    const size_t stride = program->stride;
    const uint8_t *from[VTX_MAX_STRAIGHT_MATRICES];
    size_t steps[VTX_MAX_STRAIGHT_MATRICES];
    ptrdiff_t offsets[VTX_MAX_STRAIGHT_MATRICES];
    VTX_UNROLL
    for (size_t i = 0; i < matrices; i++) {
        const vtx_splice *matrix = &program->matrices[i];
        from[i] = input_of(program, matrix, inputs[matrix->input]);
        steps[i] = matrix->stride;
        offsets[i] = (ptrdiff_t)matrix->to - (ptrdiff_t)program->straight[0].to;
    }
    for (; first < end; first += stride) {
        move_straight(run, first, run->moves + matrices > 4);
        VTX_UNROLL
        for (size_t i = 0; i < matrices; i++) {
            memcpy(first + offsets[i], from[i], 64);
            from[i] += steps[i];
        }
    }
}

/* One record after another, with the pointers in registers. */
static VTX_ALWAYS_INLINE void splice_straight(const vtx_program *program, uint8_t *to,
                                              const uint8_t *const *inputs, size_t count,
                                              size_t following, size_t moves) {
    const size_t roomy = roomy_splices(program, count, following);
    straight_run run;
    run.moves = moves;
    run.offsets = program->straight_offsets;
    VTX_UNROLL
    for (size_t i = 0; i < moves; i++) {
        const vtx_splice *move = &program->straight[i];
        run.from[i] = input_of(program, move, inputs[move->input]);
        run.steps[i] = move->stride;
    }
    uint8_t *first = to + program->straight[0].to;
    const uint8_t *end = first + roomy * program->stride;
    if (program->matrix_count == 0)
        run_straight(&run, program, inputs, first, end, 0);
    else if (program->matrix_count == 1 || moves > VTX_MAX_SPLICES_BESIDE_MATRICES)
        run_straight(&run, program, inputs, first, end, 1);
    else
        run_straight(&run, program, inputs, first, end, 2);
    if (roomy < count)
        splice_some(program, to, inputs, roomy, count - roomy);
}

/* clang-format off */
#define FOR_EACH_STRAIGHT_COUNT(X) X(1) X(2) X(3) X(4) X(5) X(6)
/* clang-format on */

#define DEFINE_STRAIGHT(moves)                                                                     \
    static void splice_straight_##moves(const vtx_program *program, uint8_t *to,                   \
                                        const uint8_t *const *inputs, size_t count,                \
                                        size_t following) {                                        \
        splice_straight(program, to, inputs, count, following, moves);                             \
    }
#define STRAIGHT_ENTRY(moves) splice_straight_##moves,

FOR_EACH_STRAIGHT_COUNT(DEFINE_STRAIGHT)

static void splice_records(const vtx_program *program, uint8_t *to, const uint8_t *const *inputs,
                           size_t count, size_t following) {
    if (count < 8 + program->margin && (program->margin > 0 || count < 3))
        splice_some(program, to, inputs, 0, count);
    else
        program->splice_many(program, to, inputs, count, following);
}

static bool splice_record(const vtx_program *program, uint8_t *to, const uint8_t *from) {
    const vtx_splice *splice = program->splices;
    for (const vtx_splice *end = splice + program->splice_count; splice < end; splice++) {
        const vtx_ends ends = {to + splice->to, input_of(program, splice, from), 0, 0};
        run_splice(program, splice, splice->kind, ends, 1, false);
    }
    return true;
}

void vtx_choose_splicers(vtx_program *program, size_t straight_count) {
    static vtx_records_kernel *const builders[] = {splice_many,
                                                   FOR_EACH_STRAIGHT_COUNT(STRAIGHT_ENTRY)};
    program->straight_offsets = 0;
    for (size_t i = 1; i < straight_count; i++)
        program->straight_offsets |= (uint64_t)(program->straight[i].to - program->straight[0].to)
                                     << 8 * (i - 1);
    program->splice_many = builders[straight_count];
    program->build = splice_records;
    program->build_one = splice_record;
}
