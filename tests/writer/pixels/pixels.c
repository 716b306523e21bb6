/* Converting row copies against the model. */
#include "writer/driver/row_trial.h"
#include "writer/model/srgb.h"
#include "writer/suite.h"

#define F(name) VTX_FORMAT_##name

/* Each pair gets a trial in a full run, and a seventh of them in a usual one. */
TEST(pairs_of_plain_formats_follow_the_model) {
    rng random = {.state = 3};
    const unsigned count = plain_format_count();
    for (unsigned pair = 0; pair < count * count; pair += is_full_run() ? 1 : 7) {
        const pixel_move m = {plain_format_number(pair / count), plain_format_number(pair % count),
                              .reads = rng_one_in(&random, 2)};
        assert_true(row_trial_passes(&random, &m, is_full_run() ? 300 : 37, 1, 1));
    }
}

TEST(random_copies_follow_the_model) {
    rng random = {.state = 4};
    for (unsigned round = 0; round < rounds(1500); round++)
        assert_true(random_row_trial_passes(&random));
}

static uint8_t input[65536 * 8], output[65536 * 16], portable[sizeof output];

/* Converts the first `count` pixels of `input` on each kernel set. */
static void check_pixels(const pixel_move *m, uint32_t count) {
    const vtx_format texture = m->reads ? m->from.format : m->to.format;
    const vtx_rows rows = {.format = m->reads ? m->to.format : m->from.format,
                           .premultiply = m->premultiply};
    vtx_footprint print;
    assert_true(vtx_texture_footprints(&(vtx_texture_desc){.width = count, .format = texture}, NULL,
                                       &print, 1, NULL, NULL));
    for (unsigned set = 0; select_kernel_set(set); set++) {
        uint8_t *to = set == 0 ? portable : output;
        assert_true(
            m->reads ? vtx_read_rows(&print, input, sizeof input, to, sizeof output, rows, NULL)
                     : vtx_write_rows(&print, to, sizeof output, input, sizeof input, rows, NULL));
        assert_true(memcmp(to, portable, (size_t)count * m->to.size) == 0);
    }
    for (size_t i = 0; i < count; i++)
        assert_true(pixel_is_right(m, portable + i * m->to.size, input + i * m->from.size));
}

/* Going by way of a float rounds twice, which would show on only a few codes. */
TEST(each_code_is_rounded_once) {
    static const vtx_format sources[] = {F(R5G6B5_UNORM_PACK16),      F(R4G4B4A4_UNORM_PACK16),
                                         F(R8G8B8A8_UNORM),           F(R8G8B8A8_SRGB),
                                         F(A2R10G10B10_UNORM_PACK32), F(R12X4_UNORM_PACK16)};
    static const vtx_format others[] = {F(R16_UNORM),  F(R16_SNORM),
                                        F(R16_SFLOAT), F(R32_SFLOAT),
                                        F(R64_SFLOAT), F(B10G11R11_UFLOAT_PACK32),
                                        F(R8_SNORM),   F(E5B9G9R9_UFLOAT_PACK32)};
    for (size_t i = 0; i < VTX_COUNTOF(sources); i++) {
        pixel_move m = {.from = pixel_format_of(sources[i])};
        const uint32_t count = 2U << m.from.codings[0].bits; /* green may have one more bit */
        for (uint32_t code = 0; code < count; code++)
            for (unsigned c = 0; c < m.from.count; c++)
                pixel_store(&m.from, input + (size_t)code * m.from.size, true, c, code);
        for (size_t to = 0; to < VTX_COUNTOF(sources) + VTX_COUNTOF(others); to++) {
            m.to = pixel_format_of(to < VTX_COUNTOF(sources) ? sources[to]
                                                             : others[to - VTX_COUNTOF(sources)]);
            check_pixels(&m, count);
        }
    }
}

TEST(each_byte_goes_with_each_alpha) {
    const pixel_format rgba = pixel_format_of(F(R8G8B8A8_UNORM));
    uint32_t count = 0;
    for (unsigned alpha = 0; alpha < 256; alpha++)
        for (unsigned colour = 0; colour < 256; colour += 3, count++)
            memcpy(input + 4 * (size_t)count, (uint8_t[]){colour, colour + 1, colour + 2, alpha},
                   4);
    check_pixels(&(pixel_move){rgba, rgba, .premultiply = true}, count);
    check_pixels(&(pixel_move){rgba, rgba, .premultiply = true, .reads = true}, count);
    const pixel_format small[] = {pixel_format_of(F(R5G6B5_UNORM_PACK16)),
                                  pixel_format_of(F(R4G4B4A4_UNORM_PACK16))};
    for (size_t i = 0; i < VTX_COUNTOF(small); i++)
        check_pixels(&(pixel_move){small[i], rgba, .premultiply = true}, count);
}

/* The vector kernels trust their estimate a little way from each threshold, so the floats go from
 * its neighbours out to well past that. */
TEST(floats_around_each_srgb_threshold_get_their_side) {
    const pixel_move triples = {pixel_format_of(F(R8G8B8_SRGB)),
                                pixel_format_of(F(R32G32B32_SFLOAT)), .reads = false};
    const pixel_move quads = {pixel_format_of(F(R8G8B8A8_SRGB)),
                              pixel_format_of(F(R32G32B32A32_SFLOAT)), .reads = false};
    for (int distance = 0; distance < 3000; distance += 1 + distance / 2)
        for (int side = -1; side <= 1; side += 2) {
            for (unsigned i = 0; i < 4 * 256; i++) {
                uint64_t middle;
                number_encode(CODING_F32, srgb_to_linear(2 * (i / 3 % 255) + 1), &middle);
                const uint32_t bits = (uint32_t)middle + (uint32_t)(side * distance);
                memcpy(input + 4 * (size_t)i, &bits, 4);
            }
            check_pixels(&triples, 256);
            check_pixels(&quads, 256);
        }
}

/* A full run takes every float from 0 to 1, and a usual one some of them. */
TEST(srgb_codes_rise_at_the_thresholds_alone) {
    const uint32_t step = is_full_run() ? 1 : 4099;
    const uint32_t count = 3 * 4096;
    const vtx_footprint print = {
        .row_bytes = count, .row_pitch = count, .rows = 1, .format = F(R8G8B8_SRGB)};
    for (unsigned set = 0; select_kernel_set(set); set++) {
        unsigned code = 0;
        double threshold = number_to_double(srgb_to_linear(1));
        for (uint32_t bits = 0; bits <= 0x3f800000;) {
            for (size_t i = 0; i < count; i++, bits += step)
                memcpy(input + 4 * i, &bits, 4);
            assert_true(vtx_write_rows(&print, output, count, input, sizeof input,
                                       (vtx_rows){.format = F(R32G32B32_SFLOAT)}, NULL));
            for (size_t i = 0; i < count; i++) {
                float value;
                memcpy(&value, input + 4 * i, 4);
                if (code < 255 && value > threshold && ++code < 255)
                    threshold = number_to_double(srgb_to_linear(2 * code + 1));
                if (output[i] != code)
                    fail_msg("%a gave %u on the %s kernels", value, output[i], vtx_kernel_name());
            }
        }
        assert_int_equal(code, 255);
    }
}

int test_pixels(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_of_plain_formats_follow_the_model),
        cmocka_unit_test(random_copies_follow_the_model),
        cmocka_unit_test(each_code_is_rounded_once),
        cmocka_unit_test(each_byte_goes_with_each_alpha),
        cmocka_unit_test(floats_around_each_srgb_threshold_get_their_side),
        cmocka_unit_test(srgb_codes_rise_at_the_thresholds_alone),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
