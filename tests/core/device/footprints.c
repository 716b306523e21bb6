#include "suites.h"

#include "support/random.h"

#define TEXTURE(...) (&(const vtx_texture_desc){__VA_ARGS__})
#define BC7 .block_bytes = 16, .block_width = 4, .block_height = 4

static vtx_error error;
static vtx_footprint prints[64];
static uint64_t total;

static bool measure(const vtx_texture_desc *desc, const vtx_limits *limits) {
    return vtx_texture_footprints(desc, limits, prints, VTX_COUNTOF(prints), &total, &error);
}

TEST(a_row_pitch_is_rounded_up_to_256) {
    assert_int_equal(vtx_align_row_pitch(400), 512);
    assert_int_equal(vtx_align_row_pitch(256), 256);
    assert_int_equal(vtx_align_row_pitch(257), 512);
    assert_int_equal(vtx_align_row_pitch(0), 0);
    assert_int_equal(vtx_align_row_pitch(UINT32_MAX), UINT64_C(1) << 32);
}

TEST(a_full_chain_ends_at_one_texel) {
    assert_int_equal(vtx_mip_level_count(1, 0, 0), 1);
    assert_int_equal(vtx_mip_level_count(255, 2, 1), 8);
    assert_int_equal(vtx_mip_level_count(2, 256, 1), 9);
    assert_int_equal(vtx_mip_level_count(100, 60, 130), 8);
    assert_int_equal(vtx_mip_level_count(UINT32_MAX, 1, 1), 32);
}

TEST(the_last_row_of_a_readback_is_not_padded) {
    assert_true(
        measure(TEXTURE(.width = 3, .height = 2, .block_bytes = 4), LIMITS(.api = VTX_API_WEBGPU)));
    assert_int_equal(prints[0].row_pitch, 256);
    assert_int_equal(prints[0].size, 268);
    assert_int_equal(total, 268);
}

TEST(opengl_pads_rows_to_4_by_default) {
    const vtx_texture_desc rgb8 = {.width = 7, .height = 2, .block_bytes = 3};
    assert_true(measure(&rgb8, LIMITS(.api = VTX_API_OPENGL)));
    assert_int_equal(prints[0].row_pitch, 24);
    assert_int_equal(total, 45);
    assert_true(measure(&rgb8, LIMITS(.api = VTX_API_OPENGL, .row_pitch_alignment = 1)));
    assert_int_equal(prints[0].row_pitch, 21);
    assert_int_equal(total, 42);
}

TEST(an_opengl_pitch_can_always_be_expressed) {
    const vtx_texture_desc rgb8 = {.width = 5, .height = 2, .block_bytes = 3};
    assert_true(measure(&rgb8, LIMITS(.api = VTX_API_WEBGL2)));
    assert_int_equal(prints[0].row_pitch, 16);
    assert_int_equal(prints[0].row_length, 5);
    const vtx_limits *wide = LIMITS(.api = VTX_API_OPENGL, .row_pitch_alignment = 64);
    assert_true(measure(&rgb8, wide));
    assert_int_equal(prints[0].row_pitch, 192);
    assert_int_equal(prints[0].row_length, 64);
    assert_true(measure(TEXTURE(.width = 8, .height = 8, BC7), wide));
    assert_int_equal(prints[0].row_pitch, 32);
}

TEST(a_mip_smaller_than_a_block_takes_a_block) {
    const uint32_t extent[API_COUNT] = {4, 2, 4, 2, 2, 2};
    for (vtx_api api = 0; api < API_COUNT; api++) {
        assert_true(
            measure(TEXTURE(.width = 4, .height = 4, .mip_levels = 2, BC7), LIMITS(.api = api)));
        assert_int_equal(prints[1].size, 16);
        assert_int_equal(prints[1].width, extent[api]);
        assert_int_equal(prints[1].height, extent[api]);
        assert_int_equal(prints[1].image_height, 4);
    }
}

TEST(vulkan_and_metal_keep_to_whole_texels) {
    const vtx_texture_desc rgb8 = {
        .width = 5, .height = 3, .layers = 2, .mip_levels = 2, .block_bytes = 3};
    const vtx_api apis[] = {VTX_API_VULKAN, VTX_API_METAL};
    for (size_t i = 0; i < VTX_COUNTOF(apis); i++) {
        assert_true(measure(&rgb8, LIMITS(.api = apis[i])));
        assert_int_equal(prints[1].offset, 48); /* 45, up to a multiple of 4 and of 3 */
        assert_int_equal(prints[2].offset, 60);
        assert_true(measure(&rgb8, LIMITS(.api = apis[i], .row_pitch_alignment = 256)));
        assert_int_equal(prints[0].row_pitch, 768);
        assert_int_equal(prints[0].row_length, 256);
    }
}

TEST(a_cube_map_is_six_layers) {
    assert_true(
        measure(TEXTURE(.width = 4, .height = 4, .layers = 6, .mip_levels = 3, .block_bytes = 4),
                LIMITS(.api = VTX_API_D3D12)));
    const uint64_t level_offsets[] = {0, 1024, 1536}; /* after 784 and 264 bytes */
    for (uint32_t i = 0; i < 18; i++) {
        assert_int_equal(prints[i].offset, i / 3 * 2048 + level_offsets[i % 3]);
        assert_int_equal(prints[i].layer, i / 3);
        assert_int_equal(prints[i].mip_level, i % 3);
    }
    assert_int_equal(total, 5 * 2048 + 1536 + 4);
}

TEST(totals_take_64_bits) {
    const vtx_limits *vulkan = LIMITS(.api = VTX_API_VULKAN);
    assert_true(
        measure(TEXTURE(.width = 2048, .height = 2048, .depth = 2048, .block_bytes = 16), vulkan));
    assert_int_equal(total, UINT64_C(1) << 37);
    assert_true(vtx_texture_footprints(
        TEXTURE(.width = 1024, .height = 1024, .layers = UINT32_MAX, .block_bytes = 4), vulkan,
        NULL, 0, &total, NULL));
    assert_int_equal(total, (uint64_t)UINT32_MAX << 22);
}

static uint32_t halve(uint32_t size, uint32_t times) {
    while (times-- > 0 && size > 1)
        size /= 2;
    return size;
}

/* The first multiple of both numbers from `value` on, found by counting. */
static uint64_t count_up(uint64_t value, uint32_t a, uint32_t b) {
    while (value % a != 0 || value % b != 0)
        value++;
    return value;
}

static void check_by_counting(const vtx_texture_desc *desc, vtx_api api) {
    const vtx_limits limits = vtx_api_limits(api);
    const uint32_t unit = api == VTX_API_VULKAN || api == VTX_API_METAL ? desc->block_bytes : 1;
    assert_succeeds(measure(desc, &limits), error);
    uint64_t end = 0;
    for (uint32_t i = 0; i < desc->layers * desc->mip_levels; i++) {
        const uint32_t mip = i % desc->mip_levels;
        uint32_t row_bytes = 0;
        for (uint32_t x = 0; x < halve(desc->width, mip); x += desc->block_width)
            row_bytes += desc->block_bytes;
        const uint64_t start = count_up(end, limits.footprint_alignment, unit);
        const uint64_t pitch = count_up(row_bytes, limits.row_pitch_alignment, unit);
        uint64_t row = start;
        for (uint32_t z = 0; z < halve(desc->depth, mip); z++)
            for (uint32_t y = 0; y < halve(desc->height, mip); y += desc->block_height) {
                end = row + row_bytes;
                row += pitch;
            }
        assert_int_equal(prints[i].offset, start);
        assert_int_equal(prints[i].row_bytes, row_bytes);
        assert_int_equal(prints[i].row_pitch, pitch);
        assert_int_equal(prints[i].size, end - start);
    }
    assert_int_equal(total, end);
}

TEST(random_textures_agree_with_counting) {
    static const uint32_t blocks[][3] = {{1, 1, 1}, {1, 1, 2},  {1, 1, 3},  {1, 1, 4},   {1, 1, 12},
                                         {4, 4, 8}, {4, 4, 16}, {5, 4, 16}, {12, 10, 16}};
    rng random = {.state = 5};
    for (int round = 0; round < 1200; round++) {
        const uint32_t *block = blocks[rng_below(&random, VTX_COUNTOF(blocks))];
        vtx_texture_desc desc = {.depth = 1,
                                 .layers = 1,
                                 .block_bytes = block[2],
                                 .block_width = block[0],
                                 .block_height = block[1]};
        desc.width = 1 + rng_below(&random, 200);
        desc.height = 1 + rng_below(&random, 50);
        *(round % 4 == 0 ? &desc.depth : &desc.layers) += rng_below(&random, 7);
        desc.mip_levels =
            1 + rng_below(&random, vtx_mip_level_count(desc.width, desc.height, desc.depth));
        check_by_counting(&desc, (vtx_api)rng_below(&random, API_COUNT));
    }
}

TEST(stencil_offsets_are_valid_whatever_the_caller_asks) {
    const vtx_texture_desc s8 = {
        .width = 5, .height = 3, .mip_levels = 3, .format = VTX_FORMAT_S8_UINT};
    assert_true(measure(&s8, LIMITS(.api = VTX_API_VULKAN, .footprint_alignment = 1)));
    assert_int_equal(prints[1].offset, 16);
    assert_int_equal(prints[2].offset, 20);
}

TEST(a_base_offset_is_rounded_up_to_a_valid_one) {
    static const struct {
        vtx_format format;
        uint64_t offsets[API_COUNT];
    } cases[] = {
        {VTX_FORMAT_R8_UNORM, {1001, 1004, 1024, 1001, 1001, 1001}},
        {VTX_FORMAT_D16_UNORM, {1004, 1004, 1024, 1004, 1002, 1002}},
        {VTX_FORMAT_R32G32B32A32_SFLOAT, {1008, 1008, 1024, 1008, 1004, 1004}},
        {VTX_FORMAT_BC7_UNORM_BLOCK, {1008, 1008, 1024, 1008, 1001, 1001}},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++)
        for (vtx_api api = 0; api < API_COUNT; api++) {
            assert_true(measure(
                TEXTURE(.width = 4, .layers = 2, .format = cases[i].format, .base_offset = 1001),
                LIMITS(.api = api, .footprint_alignment = 1)));
            assert_int_equal(prints[0].offset, cases[i].offsets[api]);
            assert_int_equal(total, prints[1].offset + prints[1].size);
        }
}

static void assert_plane(uint32_t index, vtx_format format, uint64_t offset, uint32_t row_bytes,
                         uint32_t row_pitch, uint32_t rows) {
    assert_int_equal(prints[index].format, format);
    assert_int_equal(prints[index].offset, offset);
    assert_int_equal(prints[index].row_bytes, row_bytes);
    assert_int_equal(prints[index].row_pitch, row_pitch);
    assert_int_equal(prints[index].rows, rows);
}

/* The numbers are those of Microsoft's D3DX12GetCopyableFootprints. */
TEST(d3d12_gives_planes_a_pitch_of_512) {
    const vtx_limits *d3d12 = LIMITS(.api = VTX_API_D3D12);
    assert_true(
        measure(TEXTURE(.width = 3, .height = 2, .format = VTX_FORMAT_D24_UNORM_S8_UINT), d3d12));
    assert_plane(0, VTX_FORMAT_X8_D24_UNORM_PACK32, 0, 12, 512, 2);
    assert_plane(1, VTX_FORMAT_S8_UINT, 1024, 3, 512, 2);
    assert_int_equal(total, 1539);
    assert_true(measure(TEXTURE(.width = 6, .height = 4, .format = VTX_FORMAT_P010), d3d12));
    assert_plane(0, VTX_FORMAT_R10X6_UNORM_PACK16, 0, 12, 512, 4);
    assert_plane(1, VTX_FORMAT_R10X6G10X6_UNORM_2PACK16, 2048, 12, 512, 2);
}

TEST(planes_come_one_after_another_with_all_their_layers) {
    assert_true(measure(TEXTURE(.width = 2, .height = 2, .layers = 2, .mip_levels = 2,
                                .format = VTX_FORMAT_D16_UNORM_S8_UINT),
                        NULL));
    const uint64_t offsets[] = {0, 8, 10, 18, 20, 24, 25, 29};
    for (uint32_t i = 0; i < 8; i++) {
        assert_int_equal(prints[i].offset, offsets[i]);
        assert_int_equal((prints[i].plane * 2 + prints[i].layer) * 2 + prints[i].mip_level, i);
        assert_int_equal(prints[i].format, i < 4 ? VTX_FORMAT_D16_UNORM : VTX_FORMAT_S8_UINT);
    }
    assert_int_equal(total, 30);
}

TEST(the_chroma_of_an_odd_frame_is_rounded_up) {
    assert_true(measure(TEXTURE(.width = 5, .height = 3, .format = VTX_FORMAT_I420), NULL));
    assert_plane(0, VTX_FORMAT_R8_UNORM, 0, 5, 5, 3);
    assert_plane(1, VTX_FORMAT_R8_UNORM, 15, 3, 3, 2);
    assert_plane(2, VTX_FORMAT_R8_UNORM, 21, 3, 3, 2);
    assert_true(measure(TEXTURE(.width = 5, .height = 3, .format = VTX_FORMAT_NV12), NULL));
    assert_plane(1, VTX_FORMAT_R8G8_UNORM, 15, 6, 6, 2);
    assert_int_equal(prints[1].width, 3);
    assert_true(
        measure(TEXTURE(.width = 5, .height = 3, .format = VTX_FORMAT_G8B8G8R8_422_UNORM), NULL));
    assert_plane(0, VTX_FORMAT_G8B8G8R8_422_UNORM, 0, 12, 12, 3);
}

/* IMG_texture_compression_pvrtc: max(w, 16) * max(h, 8) / 4 bytes at 2 bits for each texel, and
 * max(w, 8) * max(h, 8) / 2 at 4. PVRTC2 has no smallest level. */
TEST(a_level_of_pvrtc1_takes_at_least_32_bytes) {
    static const struct {
        vtx_format format;
        uint64_t sizes[6];
    } cases[] = {
        {VTX_FORMAT_PVRTC1_2BPP_UNORM_BLOCK_IMG, {256, 64, 32, 32, 32, 32}},
        {VTX_FORMAT_PVRTC1_4BPP_SRGB_BLOCK_IMG, {512, 128, 32, 32, 32, 32}},
        {VTX_FORMAT_PVRTC2_4BPP_UNORM_BLOCK_IMG, {512, 128, 32, 8, 8, 8}},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++) {
        assert_true(
            measure(TEXTURE(.width = 32, .height = 32, .mip_levels = 6, .format = cases[i].format),
                    LIMITS(.api = VTX_API_METAL, .row_pitch_alignment = i < 2 ? 64 : 1)));
        for (uint32_t mip = 0; mip < 6; mip++)
            assert_int_equal(prints[mip].size, cases[i].sizes[mip]);
        assert_int_equal(prints[5].width, 1);
    }
}

TEST(a_format_gives_the_footprints_of_its_blocks) {
    vtx_format format;
    for (size_t i = 0; (format = vtx_format_at(i)) != VTX_FORMAT_NONE; i++) {
        const vtx_format_info info = vtx_format_describe(format);
        if (info.planes > 1 || strstr(vtx_format_name(format), "PVRTC1"))
            continue;
        const vtx_limits *limits = LIMITS(.api = i % 2 ? VTX_API_VULKAN : VTX_API_D3D12);
        vtx_texture_desc desc = {.width = 37, .height = 22, .layers = 2, .mip_levels = 6};
        vtx_texture_desc by_format = desc;
        by_format.format = format;
        desc.block_bytes = info.block_bytes;
        desc.block_width = info.block_width;
        desc.block_height = info.block_height;
        assert_true(measure(&desc, limits));
        const vtx_footprint last = prints[11];
        assert_int_equal(last.format, VTX_FORMAT_NONE);
        assert_true(measure(&by_format, limits));
        assert_plane(11, format, last.offset, last.row_bytes, last.row_pitch, last.rows);
    }
}

TEST(bad_descriptions_are_refused) {
    const vtx_limits *webgpu = LIMITS(.api = VTX_API_WEBGPU);
    prints[0].offset = total = 77;
    assert_fails(measure(NULL, webgpu), error, VTX_ERROR_ARGUMENT, "desc is NULL");
    assert_fails(measure(TEXTURE(.width = 1, BC7), LIMITS(.api = NO_API)), error,
                 VTX_ERROR_ARGUMENT, "not a vtx_api");
    assert_fails(measure(TEXTURE(.width = 1, BC7, .format = VTX_FORMAT_BC7_SRGB_BLOCK), webgpu),
                 error, VTX_ERROR_ARGUMENT, "both a format and block_");
    assert_fails(measure(TEXTURE(.width = 1, .format = (vtx_format)999), webgpu), error,
                 VTX_ERROR_ARGUMENT, "999 is not a vtx_format", "vtx_format_from_api");
    assert_fails(measure(TEXTURE(.width = 2, .layers = 22, .format = VTX_FORMAT_I420), webgpu),
                 error, VTX_ERROR_BOUNDS, "planes 3", "66 footprints");
    assert_fails(measure(TEXTURE(.height = 4, BC7), webgpu), error, VTX_ERROR_ARGUMENT,
                 "width is 0");
    assert_fails(measure(TEXTURE(.width = 4), webgpu), error, VTX_ERROR_ARGUMENT,
                 "block_bytes is 0");
    assert_fails(measure(TEXTURE(.width = 100, .height = 60, .mip_levels = 8, BC7), webgpu), error,
                 VTX_ERROR_ARGUMENT, "mip_levels is 8", "100 x 60", "at most 7");
    assert_fails(measure(TEXTURE(.width = 4, .depth = 2, .layers = 6, BC7), webgpu), error,
                 VTX_ERROR_ARGUMENT, "depth 2", "6 layers");
    assert_fails(measure(TEXTURE(.width = 16, .layers = 13, .mip_levels = 5, BC7), webgpu), error,
                 VTX_ERROR_BOUNDS, "65 footprints", "room for 64");
    assert_int_equal(prints[0].offset, 77);
    assert_int_equal(total, 77);
    assert_true(vtx_texture_footprints(TEXTURE(.width = 1, BC7), webgpu, prints, 1, NULL, NULL));
}

TEST(overflow_is_refused) {
    const uint32_t big = UINT32_C(1) << 31;
    const vtx_limits *webgpu = LIMITS(.api = VTX_API_WEBGPU);
    total = 77;
#define OVERFLOWS(limits, words, ...)                                                              \
    assert_fails(vtx_texture_footprints(TEXTURE(__VA_ARGS__), limits, NULL, 0, &total, &error),    \
                 error, VTX_ERROR_LIMIT, words)
    OVERFLOWS(webgpu, "row pitch", .width = big, .block_bytes = 2);
    OVERFLOWS(webgpu, "row pitch", .width = UINT32_MAX, .block_bytes = 1);
    OVERFLOWS(webgpu, "row pitch", .width = UINT32_MAX, .block_bytes = UINT32_MAX);
    OVERFLOWS(LIMITS(.api = VTX_API_VULKAN), "row pitch", .width = big, .block_bytes = 1);
    OVERFLOWS(webgpu, "32 bits", .width = UINT32_MAX, .block_bytes = 1, .block_width = 4);
    OVERFLOWS(webgpu, "32 bits", .width = 4, .height = UINT32_MAX, BC7);
    OVERFLOWS(webgpu, "64 bits", .width = big, .height = big, .depth = 4, .block_bytes = 1);
    OVERFLOWS(webgpu, "64 bits", .width = big, .height = big, .layers = 4, .block_bytes = 1);
    OVERFLOWS(webgpu, "64 bits", .width = 1, .block_bytes = 1, .base_offset = UINT64_MAX - 9);
    OVERFLOWS(NULL, "64 bits", .width = 9, .format = VTX_FORMAT_NV12,
              .base_offset = UINT64_MAX - 9);
    /* Level 0 fits, and the chain does not. */
    OVERFLOWS(webgpu, "64 bits", .width = big, .height = UINT32_MAX, .depth = 2, .mip_levels = 2,
              .block_bytes = 1);
    assert_int_equal(total, 77);
}

int run_footprint_tests(void) {
    const struct CMUnitTest footprints[] = {
        cmocka_unit_test(a_row_pitch_is_rounded_up_to_256),
        cmocka_unit_test(a_full_chain_ends_at_one_texel),
        cmocka_unit_test(the_last_row_of_a_readback_is_not_padded),
        cmocka_unit_test(opengl_pads_rows_to_4_by_default),
        cmocka_unit_test(an_opengl_pitch_can_always_be_expressed),
        cmocka_unit_test(a_mip_smaller_than_a_block_takes_a_block),
        cmocka_unit_test(vulkan_and_metal_keep_to_whole_texels),
        cmocka_unit_test(a_cube_map_is_six_layers),
        cmocka_unit_test(totals_take_64_bits),
        cmocka_unit_test(random_textures_agree_with_counting),
        cmocka_unit_test(stencil_offsets_are_valid_whatever_the_caller_asks),
        cmocka_unit_test(a_base_offset_is_rounded_up_to_a_valid_one),
        cmocka_unit_test(d3d12_gives_planes_a_pitch_of_512),
        cmocka_unit_test(planes_come_one_after_another_with_all_their_layers),
        cmocka_unit_test(the_chroma_of_an_odd_frame_is_rounded_up),
        cmocka_unit_test(a_level_of_pvrtc1_takes_at_least_32_bytes),
        cmocka_unit_test(a_format_gives_the_footprints_of_its_blocks),
        cmocka_unit_test(bad_descriptions_are_refused),
        cmocka_unit_test(overflow_is_refused),
    };
    return RUN_TESTS(footprints, NULL, NULL);
}
