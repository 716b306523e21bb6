/* Row copies: their geometry, their refusals and some known bytes. pixels/ has the model's tests.
 */
#include "support/guard.h"
#include "support/random.h"
#include "support/stack.h"
#include "writer/suite.h"

#define F(name) VTX_FORMAT_##name

static vtx_error error;

TEST(a_rectangle_goes_in_upside_down_and_padding_stays) {
    const char image[] = "abcd"
                         "efgh"
                         "ijkl";
    const vtx_footprint footprint = {.offset = 1, .row_bytes = 2, .row_pitch = 3, .rows = 2};
    char buffer[] = "......";
    const vtx_rows rows = {.pitch = 4, .flip = true};
    assert_true(vtx_write_rows(&footprint, buffer, 6, image + 5, 6, rows, NULL));
    assert_string_equal(buffer, ".jk.fg");
    char back[] = "------------";
    assert_true(vtx_read_rows(&footprint, buffer, 6, back + 5, 6, rows, NULL));
    assert_string_equal(back, "-----fg--jk-");
}

/* The definition: one byte at a time. */
static void copy_bytes(const vtx_footprint *print, vtx_rows rows, uint8_t *buffer, uint8_t *pixels,
                       bool to_buffer) {
    const size_t pitch = rows.pitch ? rows.pitch : print->row_bytes;
    const size_t slice_pitch = rows.slice_pitch ? rows.slice_pitch : pitch * print->rows;
    for (size_t z = 0; z < print->depth; z++)
        for (size_t y = 0; y < print->rows; y++)
            for (size_t x = 0; x < print->row_bytes; x++) {
                uint8_t *staged =
                    buffer + print->offset + (z * print->rows + y) * print->row_pitch + x;
                uint8_t *pixel =
                    pixels + z * slice_pitch + (rows.flip ? print->rows - 1 - y : y) * pitch + x;
                *(to_buffer ? staged : pixel) = *(to_buffer ? pixel : staged);
            }
}

static void check_copy(rng *random, const vtx_footprint *print, vtx_rows rows, size_t pixels_size,
                       bool to_buffer) {
    const guard_side side = rng_one_in(random, 4) ? GUARD_BEFORE : GUARD_AFTER;
    const guarded buffer = guarded_create((size_t)(print->offset + print->size), side);
    const guarded pixels = guarded_create(pixels_size, side);
    const guarded to = to_buffer ? buffer : pixels;
    const guarded from = to_buffer ? pixels : buffer;
    uint8_t *expected = test_malloc(to.size);
    memset(expected, UNTOUCHED, to.size);
    memset(to.data, UNTOUCHED, to.size);
    rng_fill(random, from.data, from.size);
#define COPY(buffer_size, pixels_size)                                                             \
    (to_buffer                                                                                     \
         ? vtx_write_rows(print, buffer.data, buffer_size, pixels.data, pixels_size, rows, &error) \
         : vtx_read_rows(print, buffer.data, buffer_size, pixels.data, pixels_size, rows, &error))
    assert_fails(COPY(buffer.size - 1, pixels.size), error, VTX_ERROR_BOUNDS, "buffer: ");
    assert_fails(COPY(buffer.size, pixels.size - 1), error, VTX_ERROR_BOUNDS, "pixels: ");
    assert_memory_equal(to.data, expected, to.size);
    assert_succeeds(COPY(buffer.size, pixels.size), error);
    copy_bytes(print, rows, to_buffer ? expected : buffer.data, to_buffer ? pixels.data : expected,
               to_buffer);
    assert_memory_equal(to.data, expected, to.size);
    test_free(expected);
    guarded_destroy(buffer);
    guarded_destroy(pixels);
}

TEST(random_copies_agree_with_a_byte_loop) {
    rng random = {.state = 11};
    for (int round = 0; round < 600; round++) {
        vtx_texture_desc desc = {.mip_levels = 2};
        desc.width = 2 + rng_below(&random, round % 2 ? 20 : 150);
        desc.height = 1 + rng_below(&random, 12);
        desc.depth = 1 + rng_below(&random, 5);
        desc.block_bytes = 1 + rng_below(&random, 4);
        vtx_footprint prints[2];
        const vtx_limits limits = vtx_api_limits((vtx_api)rng_below(&random, VTX_API_WEBGL2 + 1));
        assert_true(vtx_texture_footprints(&desc, &limits, prints, 2, NULL, NULL));
        const vtx_footprint *print = &prints[rng_below(&random, 2)];

        vtx_rows rows = {.flip = rng_one_in(&random, 2)};
        size_t pitch = print->row_bytes;
        if (rng_one_in(&random, 2))
            rows.pitch = pitch += rng_below(&random, 9);
        const size_t slice_size = (print->rows - 1) * pitch + print->row_bytes;
        size_t slice_pitch = print->rows * pitch;
        if (rng_one_in(&random, 2))
            rows.slice_pitch = slice_pitch = slice_size + rng_below(&random, 40);
        check_copy(&random, print, rows, (print->depth - 1) * slice_pitch + slice_size,
                   rng_one_in(&random, 2));
    }
}

TEST(bad_arguments_are_refused) {
    uint8_t memory[64] = {0};
    uint8_t *const pixels = memory + 32;
    memset(pixels, 1, 32);
    const vtx_footprint good = {.row_bytes = 4, .row_pitch = 8, .rows = 2, .depth = 2};
    vtx_footprint print = good;
#define WRITE(...) vtx_write_rows(&print, memory, 32, pixels, 32, (vtx_rows){__VA_ARGS__}, &error)
    assert_fails(WRITE(.pitch = 3), error, VTX_ERROR_ARGUMENT, "pixels: pitch 3", "4 bytes");
    assert_fails(WRITE(.slice_pitch = 7), error, VTX_ERROR_ARGUMENT, "slice_pitch 7", "8 bytes");
    assert_fails(WRITE(.pitch = SIZE_MAX), error, VTX_ERROR_LIMIT, "pixels: ");
    assert_fails(WRITE(.slice_pitch = SIZE_MAX), error, VTX_ERROR_LIMIT, "pixels: ");
    print.offset = UINT64_MAX;
    assert_fails(WRITE(0), error, VTX_ERROR_LIMIT, "buffer: ");
    print = good;
    print.row_pitch = 2;
    assert_fails(WRITE(0), error, VTX_ERROR_ARGUMENT, "buffer: pitch 2");
    print = good;
    print.image_height = 8;
    assert_fails(WRITE(.flip = true), error, VTX_ERROR_UNSUPPORTED, "flip", "compressed");
    print = (vtx_footprint){0};
    assert_fails(WRITE(0), error, VTX_ERROR_ARGUMENT, "empty");

    const vtx_rows packed = {0};
    assert_fails(vtx_write_rows(NULL, memory, 32, pixels, 32, packed, &error), error,
                 VTX_ERROR_ARGUMENT, "footprint is NULL");
    assert_fails(vtx_write_rows(&good, NULL, 32, pixels, 32, packed, &error), error,
                 VTX_ERROR_ARGUMENT, "buffer: ", "NULL");
    assert_fails(vtx_read_rows(&good, memory, 32, NULL, 32, packed, &error), error,
                 VTX_ERROR_ARGUMENT, "pixels: ", "NULL");
    assert_fails(vtx_write_rows(&good, memory, SIZE_MAX, pixels, 32, packed, &error), error,
                 VTX_ERROR_BOUNDS, "PTRDIFF_MAX");
    assert_fails(vtx_write_rows(&good, memory, 32, memory + 27, 32, packed, &error), error,
                 VTX_ERROR_ARGUMENT, "overlap");
    assert_fails(vtx_write_rows(&good, memory + 15, 32, memory, 16, packed, &error), error,
                 VTX_ERROR_ARGUMENT, "overlap");
    assert_memory_equal(memory, (uint8_t[32]){0}, 32);
    assert_true(vtx_write_rows(&good, memory, 64, memory + 28, 16, packed, NULL));
}

static vtx_footprint footprint_of(vtx_format format, uint32_t width, uint32_t height, vtx_api api) {
    const vtx_texture_desc desc = {.width = width, .height = height, .format = format};
    const vtx_limits limits = vtx_api_limits(api);
    vtx_footprint prints[3];
    assert_succeeds(vtx_texture_footprints(&desc, &limits, prints, 3, NULL, &error), error);
    return prints[0];
}

#define WRITE_ROWS(print, buffer, pixels, ...)                                                     \
    vtx_write_rows(&(print), buffer, sizeof(buffer), pixels, sizeof(pixels),                       \
                   (vtx_rows){__VA_ARGS__}, &error)
#define READ_ROWS(print, buffer, pixels, ...)                                                      \
    vtx_read_rows(&(print), buffer, sizeof(buffer), pixels, sizeof(pixels),                        \
                  (vtx_rows){__VA_ARGS__}, &error)

TEST(rgb_gets_an_alpha_on_its_way_to_webgpu) {
    const uint8_t rgb[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18};
    const vtx_footprint print = footprint_of(F(R8G8B8A8_UNORM), 3, 2, VTX_API_WEBGPU);
    BUFFER(buffer, 268);
    assert_succeeds(WRITE_ROWS(print, buffer, rgb, .format = F(R8G8B8_UNORM)), error);
    assert_first_bytes(buffer, 13, "010203ff 040506ff 070809ff ..");
    assert_first_bytes(buffer + 255, 13, ".. 0a0b0cff 0d0e0fff 101112ff");
}

TEST(too_few_pixels_name_the_format_that_was_assumed) {
    const vtx_footprint print = footprint_of(F(R8G8B8A8_UNORM), 2, 1, VTX_API_VULKAN);
    uint8_t buffer[8];
    const uint8_t rgb[6] = {0};
    assert_fails(vtx_write_rows(&print, buffer, 8, rgb, 6, (vtx_rows){0}, &error), error,
                 VTX_ERROR_BOUNDS, "has 6 bytes", "R8G8B8A8_UNORM", "rows.format");
    assert_fails(
        vtx_write_rows(&print, buffer, 8, rgb, 5, (vtx_rows){.format = F(R8G8B8_UNORM)}, &error),
        error, VTX_ERROR_BOUNDS, "has 5 bytes");
    assert_null(strstr(error.message, "rows.format"));
}

TEST(premultiplying_is_in_linear_light) {
    const uint8_t rgba[] = {0xff, 0x80, 0x40, 0x80, 0xc8, 0x64, 0x32, 0, 0x0a, 0x14, 0x1e, 0xff};
    vtx_footprint print = footprint_of(F(R8G8B8A8_UNORM), 3, 1, VTX_API_VULKAN);
    BUFFER(buffer, 12);
    BUFFER(back, 12);
    assert_succeeds(WRITE_ROWS(print, buffer, rgba, .premultiply = true), error);
    assert_bytes(buffer, "80402080 00000000 0a141eff");
    assert_succeeds(READ_ROWS(print, buffer, back, .premultiply = true), error);
    assert_bytes(back, "ff804080 00000000 0a141eff");
    print.format = F(B8G8R8A8_SRGB);
    assert_succeeds(
        WRITE_ROWS(print, buffer, rgba, .format = F(R8G8B8A8_UNORM), .premultiply = true), error);
    assert_bytes(buffer, "2d5dbc80 00000000 1e140aff");
}

TEST(a_depth_plane_is_read_without_its_high_byte) {
    const uint8_t words[] = {0xff, 0xff, 0xff, 0xaa, 0x00, 0x00, 0x80, 0xab};
    const vtx_footprint print = footprint_of(F(D24_UNORM_S8_UINT), 2, 1, VTX_API_VULKAN);
    float depths[2];
    assert_succeeds(READ_ROWS(print, words, depths, .format = F(R32_SFLOAT)), error);
    assert_memory_equal(depths, ((float[]){1, 0.50000006F}), sizeof depths);
}

TEST(a_swizzle_names_components_and_not_bytes) {
    const uint8_t grey_alpha[] = {0x10, 0x20};
    vtx_footprint print = footprint_of(F(B8G8R8A8_UNORM), 1, 1, VTX_API_VULKAN);
    BUFFER(buffer, 4);
    assert_true(WRITE_ROWS(print, buffer, grey_alpha, .format = F(R8G8_UNORM), .swizzle = "r10g"));
    assert_bytes(buffer, "00ff1020");
    print = footprint_of(F(A8_UNORM), 1, 1, VTX_API_VULKAN);
    assert_true(WRITE_ROWS(print, buffer, grey_alpha, .format = F(R8G8_UNORM), .swizzle = "y"));
    assert_first_bytes(buffer, 1, "20");
}

TEST(a_copy_that_does_not_convert_needs_no_format) {
    const uint8_t block[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    vtx_footprint print = footprint_of(F(BC4_UNORM_BLOCK), 4, 4, VTX_API_VULKAN);
    BUFFER(buffer, 8);
    assert_succeeds(WRITE_ROWS(print, buffer, block, .format = F(BC4_UNORM_BLOCK)), error);
    assert_bytes(buffer, "0102030405060708");
    print.format = (vtx_format)0x12345; /* as a program for 0.1.0 may leave it */
    assert_succeeds(WRITE_ROWS(print, buffer, block, 0), error);
}

TEST(bad_conversions_are_refused) {
    const float pixels[8] = {1, 2, 3, 4, 5, 6, 256, 8};
    BUFFER(buffer, 64);
    vtx_footprint print = footprint_of(F(R8G8B8A8_UNORM), 1, 2, VTX_API_VULKAN);
#define REFUSES(status, words, ...)                                                                \
    assert_fails(WRITE_ROWS(print, buffer, pixels, __VA_ARGS__), error, VTX_ERROR_##status, words)
    REFUSES(ARGUMENT, "rows.format: 999 is not", .format = (vtx_format)999);
    REFUSES(UNSUPPORTED, "BC7_SRGB_BLOCK is compressed", .format = F(BC7_SRGB_BLOCK));
    REFUSES(UNSUPPORTED, "copy each plane", .format = F(NV12));
    REFUSES(UNSUPPORTED, "two planes", .format = F(D24_UNORM_S8_UINT));
    REFUSES(UNSUPPORTED, "only one is normalized", .format = F(R8G8B8A8_UINT));
    REFUSES(UNSUPPORTED, "D32_SFLOAT cannot be", .format = F(D32_SFLOAT), .premultiply = true);
    REFUSES(ARGUMENT, "give 4 letters", .swizzle = "rgb");
    REFUSES(ARGUMENT, "give 4 letters", .swizzle = "rgba1");
    REFUSES(ARGUMENT, "give 4 letters", .swizzle = "");
    REFUSES(ARGUMENT, "character 2 must be one of", .swizzle = "rGba");
    REFUSES(ARGUMENT, "pitch 8 is less than the 16", .format = F(R32G32B32A32_SFLOAT), .pitch = 8);
    REFUSES(BOUNDS, "pixels: ", .format = F(R64G64B64_SFLOAT));
    print.format = F(R8G8B8A8_UINT);
    REFUSES(RANGE, "pixel (0, 1, 0) has 256", .format = F(R32G32B32A32_SFLOAT));
    print.format = F(A2B10G10R10_UINT_PACK32);
    REFUSES(RANGE, "pixel (0, 0, 0) has 4", .format = F(R32G32B32A32_SFLOAT));
    print.format = F(R8G8B8_UNORM);
    REFUSES(ARGUMENT, "a multiple of 3", .premultiply = true);
    print.format = F(NONE);
    REFUSES(ARGUMENT, "give vtx_texture_desc a format", .swizzle = "bgra");
    print.format = (vtx_format)999;
    REFUSES(ARGUMENT, "footprint: 999 is not", .premultiply = true);
    print = footprint_of(F(BC1_RGB_UNORM_BLOCK), 4, 4, VTX_API_VULKAN);
    REFUSES(UNSUPPORTED, "transcode", .format = F(R8G8B8A8_UNORM));
    REFUSES(UNSUPPORTED, "compressed", .premultiply = true);
    assert_untouched(buffer);
}

#ifdef MEASURES_STACK
static void write_by_the_longest_way(void *done) {
    static const double pixels[64][4];
    static uint8_t buffer[64][2];
    const vtx_footprint print = {
        .row_bytes = 128, .row_pitch = 128, .rows = 1, .format = F(R8G8_SRGB)};
    *(bool *)done = WRITE_ROWS(print, buffer, pixels, .format = F(R64G64B64A64_SFLOAT),
                               .swizzle = "bg", .premultiply = true);
}

TEST(a_conversion_keeps_to_the_promised_stack) {
    bool done = false;
    assert_in_range(stack_bytes_of(write_by_the_longest_way, &done), 1, PROMISED_STACK_BYTES);
    assert_true(done);
}
#endif

int test_rows(void) {
    const struct CMUnitTest rows[] = {
        cmocka_unit_test(a_rectangle_goes_in_upside_down_and_padding_stays),
        cmocka_unit_test(random_copies_agree_with_a_byte_loop),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(rgb_gets_an_alpha_on_its_way_to_webgpu),
        cmocka_unit_test(too_few_pixels_name_the_format_that_was_assumed),
        cmocka_unit_test(premultiplying_is_in_linear_light),
        cmocka_unit_test(a_depth_plane_is_read_without_its_high_byte),
        cmocka_unit_test(a_swizzle_names_components_and_not_bytes),
        cmocka_unit_test(a_copy_that_does_not_convert_needs_no_format),
        cmocka_unit_test(bad_conversions_are_refused),
#ifdef MEASURES_STACK
        cmocka_unit_test(a_conversion_keeps_to_the_promised_stack),
#endif
    };
    return RUN_TESTS(rows, NULL, NULL);
}
