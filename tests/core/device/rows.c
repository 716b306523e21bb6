#include "suites.h"

#include "support/guard.h"
#include "support/random.h"

#define UNTOUCHED 0xcd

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
        const vtx_limits limits = vtx_api_limits((vtx_api)rng_below(&random, API_COUNT));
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

int run_row_tests(void) {
    const struct CMUnitTest rows[] = {
        cmocka_unit_test(a_rectangle_goes_in_upside_down_and_padding_stays),
        cmocka_unit_test(random_copies_agree_with_a_byte_loop),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return RUN_TESTS(rows, NULL, NULL);
}
