/* Each entry of each kernel table alone, against the portable entry, on random bits. Every buffer
 * is exactly as large as the kernel may use, and ends at a guard page. */
#include "support/guard.h"
#include "support/random.h"
#include "writer/kernels/formats.h"
#include "writer/records/shuffling.h"
#include "writer/records/splicing.h"
#include "writer/suite.h"

enum {
    ARENA_SIZE = 1 << 19,
    ARENA_COUNT = 8,
    MOST_UNITS = 75 /* past two blocks of any set */
};

static guarded arenas[ARENA_COUNT];
static rng random_bits;

/* Random bytes at the end of an arena. Half of the words are floats from -1.5 to 1.5. */
static uint8_t *noise(size_t arena, size_t size) {
    uint8_t *bytes = arenas[arena].data + ARENA_SIZE - size;
    for (size_t i = 0; i < size; i += 4) {
        const uint64_t bits = rng_next(&random_bits);
        const float value = (float)(bits >> 40) * 0x3p-24F - 1.5F;
        const uint32_t word = bits >> 32 & 1 ? vtx_float_bits(value) : (uint32_t)bits;
        memcpy(bytes + i, &word, size - i < 4 ? size - i : 4);
    }
    return bytes;
}

/* The portable kernel's output, and the other's. They start equal, with a margin before them. */
typedef struct output_pair {
    uint8_t *expected, *actual;
    size_t size;
} output_pair;

static output_pair outputs(size_t size) {
    uint8_t *expected = noise(0, size + 64);
    uint8_t *actual = memcpy(arenas[1].data + ARENA_SIZE - size - 64, expected, size + 64);
    return (output_pair){expected + 64, actual + 64, size};
}

static void assert_same(output_pair pair, const char *name, size_t count) {
    for (ptrdiff_t i = -64; i < (ptrdiff_t)pair.size; i++)
        if (pair.expected[i] != pair.actual[i])
            fail_msg("%s of %zu: byte %td is %02x, not %02x", name, count, i, pair.actual[i],
                     pair.expected[i]);
}

static void check_flat(const char *name, vtx_flat_kernel *kernel, vtx_flat_kernel *portable,
                       size_t to_size, size_t from_size) {
    /* These are only given what they can hold, and coordinates from -1 to 1. */
    const bool takes_integers = strncmp(name, "encode_i", 8) == 0 ||
                                strcmp(name, "encode_u8") == 0 || strcmp(name, "encode_u16") == 0;
    const bool unfolds = strcmp(name, "unfold") == 0;
    for (size_t count = 0; count <= MOST_UNITS; count++) {
        uint8_t *from = noise(2, count * from_size);
        for (size_t i = 0; (takes_integers || unfolds) && i < count * from_size; i += 4)
            vtx_store_float(from + i,
                            unfolds ? (float)(from[i] - 128) / 128 : (float)(from[i] >> 1));
        const output_pair to = outputs(count * to_size);
        portable(to.expected, from, count);
        kernel(to.actual, from, count);
        assert_same(to, name, count);
    }
}

#define CHECK_FLAT(name, generic, to_size, from_size, entry, argument)                             \
    check_flat(#name, kernels->entry, vtx_portable_kernels.entry, to_size, from_size);

TEST(flat_kernels) {
    const vtx_kernels *kernels = vtx_kernels_get();
    FOR_EACH_KERNEL(CHECK_FLAT)
}

TEST(scale_and_bias) {
    const vtx_kernels *kernels = vtx_kernels_get();
    for (size_t count = 0; count <= MOST_UNITS; count++) {
        vtx_affine affine;
        memcpy(&affine, noise(2, sizeof affine), sizeof affine);
        const uint8_t *from = noise(2, 8 * count);
        const output_pair to = outputs(4 * count);
        vtx_portable_kernels.affine(to.expected, from + 4 * count, count, &affine);
        kernels->affine(to.actual, from + 4 * count, count, &affine);
        assert_same(to, "affine", count);
        vtx_portable_kernels.affine_doubles(to.expected, from, count, &affine);
        kernels->affine_doubles(to.actual, from, count, &affine);
        assert_same(to, "affine_doubles", count);
    }
}

/* Each vector alone goes through the portable flat kernel. */
static void check_strided_affine(size_t components, bool from_doubles, bool scales, size_t count) {
    vtx_affine affine;
    memcpy(&affine, noise(2, sizeof affine), sizeof affine);
    const size_t from_size = components * (from_doubles ? 8 : 4);
    const size_t from_stride = from_size + rng_below(&random_bits, 9);
    const size_t to_stride = 4 * components + rng_below(&random_bits, 9);
    uint8_t *from = noise(2, (count - 1) * from_stride + from_size);
    memset(from + count / 2 * from_stride, 0xfb, from_size);
    from[count / 2 * from_stride + (from_doubles ? 7 : 3)] =
        0xff; /* a NaN, on a little-endian CPU */
    const output_pair to = outputs((count - 1) * to_stride + 4 * components);
    for (size_t i = 0; i < count; i++)
        if (scales)
            (from_doubles ? vtx_portable_kernels.affine_doubles : vtx_portable_kernels.affine)(
                to.expected + i * to_stride, from + i * from_stride, components, &affine);
        else
            vtx_portable_kernels.decode[VTX_F64](to.expected + i * to_stride,
                                                 from + i * from_stride, components);
    const size_t factors = 4 * components;
    const vtx_vector_affine vector = {
        scales ? memcpy(noise(3, factors), affine.scale, factors) : NULL,
        scales ? memcpy(noise(4, factors), affine.bias, factors) : NULL, components, from_doubles};
    vtx_kernels_get()->affine_strided(&(vtx_ends){to.actual, from, to_stride, from_stride}, count,
                                      &vector);
    assert_same(to, "affine_strided", count);
}

TEST(strided_scale_and_bias) {
    for (size_t count = 1; vtx_kernels_get()->affine_strided && count <= MOST_UNITS; count++) {
        check_strided_affine(2 + count % 3, false, true, count);
        check_strided_affine(2 + count % 3, true, true, count);
        check_strided_affine(2 + count % 3, true, false, count);
    }
}

TEST(weights_and_scans) {
    const vtx_kernels *kernels = vtx_kernels_get();
    for (size_t count = 0; count <= MOST_UNITS; count++) {
        const vtx_weights format = {.components = 2 + count % 3, .unit = 1 + count % 2};
        const uint8_t *from = noise(2, 4 * format.components * count);
        const output_pair to = outputs(format.unit * format.components * count);
        vtx_portable_kernels.round_weights(to.expected, from, count, format);
        kernels->round_weights(to.actual, from, count, format);
        assert_same(to, "round_weights", count);

        uint8_t *words = memset(noise(2, 8 * count + 8), 0, 8 * count + 8);
        vtx_store(words + 8 * (size_t)rng_below(&random_bits, (uint32_t)count + 1), 8, 6);
        assert_int_equal(kernels->or_words(words, count + 1, false), 6);
        assert_int_equal(kernels->or_words(words, count + 1, true), 10);
    }
}

TEST(gathers_and_streams) {
    const vtx_kernels *kernels = vtx_kernels_get();
    for (size_t count = 1; kernels->gather && count <= MOST_UNITS; count++)
        for (size_t size = 1; size <= 8; size++) {
            const size_t stride = size + count % 7;
            const uint8_t *from = noise(2, (count - 1) * stride + size);
            uint8_t *to = noise(1, count * size + VTX_WINDOW);
            const size_t done = kernels->gather(to, from, stride, size, count);
            assert_in_range(done, 0, count);
            for (size_t i = 0; i < done; i++)
                assert_memory_equal(to + i * size, from + i * stride, size);
        }
    for (size_t count = 0; kernels->stream && count <= MOST_UNITS; count++) {
        const uint8_t *from = noise(2, 4 * count);
        const output_pair to = outputs(4 * count);
        memcpy(to.expected, from, 4 * count);
        kernels->stream(to.actual, from, 4 * count);
        kernels->stream_fence();
        assert_same(to, "stream", count);
    }
}

/* With the most values, the first components count through every code. */
static void check_strided_decoder(vtx_type scalar, uint32_t components, size_t count) {
    const vtx_kernels *kernels = vtx_kernels_get();
    const bool is_word = vtx_type_is_packed(scalar);
    const int bits = is_word ? 10 : 8 * (int)vtx_type_describe(scalar).size;
    const size_t size = is_word ? 4 : components * (size_t)bits / 8;
    const bool takes_all_codes = count > MOST_UNITS;
    const size_t stride =
        takes_all_codes
            ? size
            : size + rng_below(&random_bits, VTX_MOST_DECODED_STRIDE + 1 - (uint32_t)size);
    uint8_t *from = noise(2, (count - 1) * stride + size);
    for (size_t i = 0; takes_all_codes && i < count * size / 2; i++)
        vtx_store(from + 2 * i, 2, i);
    const output_pair to = outputs(4 * count * components);
    for (size_t i = 0; i < count; i++)
        vtx_portable_kernels.decode[scalar](to.expected + 4 * i * components, from + i * stride,
                                            is_word ? 1 : components);
    const vtx_coded_vector format = {{{0, bits, 2 * bits, 3 * bits},
                                      {bits, bits, bits, is_word ? 2 : bits},
                                      vtx_type_kind(scalar) == VTX_KIND_SNORM},
                                     (uint8_t)components,
                                     (uint8_t)size,
                                     scalar == VTX_F16};
    kernels->decode_strided(to.actual, from, stride, count, &format);
    assert_same(to, vtx_type_name(scalar), count);
}

TEST(strided_decoders) {
    const vtx_type scalars[] = {VTX_F16,     VTX_UNORM8,          VTX_SNORM8,         VTX_UNORM16,
                                VTX_SNORM16, VTX_UNORM10_10_10_2, VTX_SNORM10_10_10_2};
    for (size_t i = 0; vtx_kernels_get()->decode_strided && i < VTX_COUNTOF(scalars); i++) {
        for (size_t count = 1; count <= MOST_UNITS; count++)
            check_strided_decoder(scalars[i], vtx_type_is_packed(scalars[i]) ? 4 : 1 + count % 4,
                                  count);
        check_strided_decoder(scalars[i], 4, 1 << 14);
    }
}

/* A random record, and the conversions that its pieces point at. */
typedef struct drawn_recipe {
    vtx_recipe recipe;
    vtx_conversion conversions[16];
} drawn_recipe;

static uint32_t draw_below(uint32_t end) {
    return rng_below(&random_bits, end);
}

/* Returns the size of the piece's input. */
static uint32_t draw_fusion(vtx_piece *piece, vtx_conversion *conversion) {
    static const vtx_type scalars[] = {VTX_UNORM8,         VTX_SNORM8, VTX_UNORM16,
                                       VTX_SNORM16,        VTX_F16,    VTX_UNORM10_10_10_2,
                                       VTX_SNORM10_10_10_2};
    const vtx_type scalar = scalars[draw_below(VTX_COUNTOF(scalars))];
    const uint32_t components = 2 + draw_below(3);
    *conversion = (vtx_conversion){.to = vtx_encoding_of(scalar, components, VTX_RULES_HOST),
                                   .from = vtx_encoding_of(VTX_F32, components, VTX_RULES_HOST)};
    vtx_conversion_prepare(conversion);
    piece->conversion = conversion;
    piece->size = conversion->to.size;
    piece->fusion = scalar == VTX_F16            ? VTX_FUSE_HALVE
                    : vtx_type_is_packed(scalar) ? VTX_FUSE_PACK
                                                 : VTX_FUSE_NORMALIZE;
    return conversion->from.size;
}

static void draw_recipe(drawn_recipe *drawn, bool splices) {
    static const uint8_t fill[4] = {1, 2, 3, 4};
    vtx_recipe *recipe = &drawn->recipe;
    const bool has_masks = !splices && vtx_kernels_get()->has_masks;
    *recipe = (vtx_recipe){.is_whole = !(splices || has_masks) || draw_below(3),
                           .has_masks = has_masks,
                           .piece_count = 1 + draw_below(draw_below(3) ? 4 : 12)};
    for (size_t i = 0; i < recipe->piece_count; i++) {
        vtx_piece *piece = &recipe->pieces[i];
        *piece = (vtx_piece){.to = recipe->size + (draw_below(3) ? 0 : draw_below(20)),
                             .size = 1 + draw_below(draw_below(6) ? 16 : 100),
                             .input = (uint8_t)draw_below(3)};
        vtx_input_shape *input = &recipe->inputs[piece->input];
        piece->from = input->size;
        if (draw_below(8) == 0)
            *piece = (vtx_piece){.to = piece->to, .size = 1 + draw_below(4), .fill = fill};
        else
            input->size +=
                splices || draw_below(2) ? piece->size : draw_fusion(piece, &drawn->conversions[i]);
        input->stride = input->size + (draw_below(4) ? 0 : draw_below(40));
        recipe->size = piece->to + piece->size;
    }
    recipe->stride =
        recipe->size + ((splices || has_masks) && draw_below(4) == 0 ? draw_below(40) : 0);
}

/* Each input is one packed column. Words get zipped, and matrices have code of their own. */
static void draw_columns(vtx_recipe *recipe) {
    const bool has_matrices = draw_below(2);
    *recipe = (vtx_recipe){.is_whole = draw_below(4) != 0,
                           .piece_count = 1 + draw_below(ARENA_COUNT - 2)};
    for (size_t i = 0; i < recipe->piece_count; i++) {
        const uint32_t size = has_matrices && draw_below(2) ? 64 : draw_below(5) ? 4 : 12;
        recipe->pieces[i] = (vtx_piece){
            .to = recipe->size + (draw_below(8) ? 0 : 4), .size = size, .input = (uint8_t)i};
        recipe->inputs[i] = (vtx_input_shape){size, size};
        recipe->size = recipe->pieces[i].to + size;
    }
    recipe->stride = recipe->size + (draw_below(4) ? 0 : 8);
}

static void build_piece_by_piece(const vtx_recipe *recipe, uint8_t *to,
                                 const uint8_t *const *inputs, size_t record) {
    if (recipe->is_whole)
        memset(to, 0, recipe->size);
    for (const vtx_piece *piece = recipe->pieces; piece < recipe->pieces + recipe->piece_count;
         piece++) {
        const uint8_t *from =
            inputs[piece->input] + record * recipe->inputs[piece->input].stride + piece->from;
        float floats[4] = {0, 0, 0, 1};
        if (!piece->conversion) {
            memcpy(to + piece->to, piece->fill ? piece->fill : from, piece->size);
            continue;
        }
        memcpy(floats, from, piece->conversion->from.size);
        vtx_portable_kernels.encode[piece->conversion->to.scalar](
            to + piece->to, (const uint8_t *)floats, piece->conversion->units);
    }
}

/* False if the program has no room for the recipe. */
static bool check_builder(bool splices) {
    static drawn_recipe drawn;
    static vtx_program program;
    const vtx_recipe *recipe = &drawn.recipe;
    if (splices && draw_below(3) == 0)
        draw_columns(&drawn.recipe);
    else
        draw_recipe(&drawn, splices);
    if (!(splices ? vtx_assemble_splices : vtx_assemble_shuffles)(&program, recipe))
        return false;
    if (!splices)
        vtx_kernels_get()->choose_builders(&program);
    const size_t count = 1 + draw_below(draw_below(2) ? 8 : 150);
    const uint8_t *inputs[ARENA_COUNT - 2];
    for (size_t i = 0; i < VTX_COUNTOF(inputs); i++)
        inputs[i] = noise(2 + i, (count - 1) * recipe->inputs[i].stride + recipe->inputs[i].size);
    const output_pair to = outputs((count - 1) * recipe->stride + recipe->size);
    for (size_t i = 0; i < count; i++)
        build_piece_by_piece(recipe, to.expected + i * recipe->stride, inputs, i);
    program.build(&program, to.actual, inputs, count, 0);
    assert_same(to, splices ? "splices" : "shuffles", count);
    return true;
}

TEST(builders) {
    for (int splices = !vtx_kernels_get()->choose_builders; splices <= 1; splices++) {
        unsigned built = 0;
        for (unsigned i = 0; i < rounds(600); i++)
            built += check_builder(splices);
        assert_true(built > rounds(500));
    }
}

static int run_on_each_set(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flat_kernels),           cmocka_unit_test(scale_and_bias),
        cmocka_unit_test(weights_and_scans),      cmocka_unit_test(gathers_and_streams),
        cmocka_unit_test(strided_decoders),       cmocka_unit_test(builders),
        cmocka_unit_test(strided_scale_and_bias),
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}

int test_each_kernel(void) {
    for (size_t i = 0; i < ARENA_COUNT; i++)
        arenas[i] = guarded_create(ARENA_SIZE, GUARD_AFTER);
    const int failures = run_on_each_set();
    for (size_t i = 0; i < ARENA_COUNT; i++)
        guarded_destroy(arenas[i]);
    return failures;
}
