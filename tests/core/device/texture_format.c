/* The look-ups. tests/adapters/check_formats.py holds the table itself against the APIs' headers.
 */
#include "suites.h"

#define F(name) VTX_FORMAT_##name
#define UNKNOWN ((vtx_format)185)

static vtx_error error;

TEST(an_unknown_format_has_no_facts) {
    assert_int_equal(vtx_format_describe(UNKNOWN).block_bytes, 0);
    assert_int_equal(vtx_format_describe(F(NONE)).planes, 0);
    assert_string_equal(vtx_format_name(UNKNOWN), "invalid");
    assert_null(vtx_format_api_name(F(R8_UNORM), NO_API));
    assert_int_equal(vtx_nearest_format(UNKNOWN, VTX_API_VULKAN), F(NONE));
    assert_int_equal(vtx_nearest_format(F(R8_UNORM), NO_API), F(NONE));
    assert_int_equal(vtx_format_gl_pixels(UNKNOWN).format, 0);
    assert_fails(vtx_format_to_api(UNKNOWN, VTX_API_VULKAN, NULL, &error), error,
                 VTX_ERROR_ARGUMENT, "185 is not a vtx_format");
    assert_fails(vtx_format_to_api(F(R8_UNORM), NO_API, NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "not a vtx_api");
    const uint32_t codes[] = {0, 185, 0x18229, UINT32_MAX};
    for (vtx_api api = 0; api <= API_COUNT; api++)
        for (size_t i = 0; i < VTX_COUNTOF(codes); i++)
            assert_int_equal(vtx_format_from_api(api, codes[i]), F(NONE));
}

TEST(names_are_read_in_any_case_and_without_a_prefix) {
    const char *const names[] = {"R8G8B8A8_SRGB",
                                 "vk_format_r8g8b8a8_srgb",
                                 "VTX_FORMAT_R8G8B8A8_SRGB",
                                 "R8G8B8A8_UNORM_SRGB",
                                 "DXGI_FORMAT_R8G8B8A8_UNORM_SRGB",
                                 "RGBA8UNORM-SRGB",
                                 "WGPUTextureFormat_RGBA8UnormSrgb",
                                 "MTLPixelFormatRGBA8Unorm_sRGB",
                                 "GL_SRGB8_ALPHA8"};
    for (size_t i = 0; i < VTX_COUNTOF(names); i++)
        assert_int_equal(vtx_format_parse(names[i]), F(R8G8B8A8_SRGB));
    assert_int_equal(vtx_format_parse("nv12"), F(G8_B8R8_2PLANE_420_UNORM));
    assert_int_equal(vtx_format_parse("i420"), F(G8_B8_R8_3PLANE_420_UNORM));
    assert_int_equal(vtx_format_parse("B5G6R5_UNORM"), F(R5G6B5_UNORM_PACK16));
    const char *const wrong[] = {NULL, "", "VK_FORMAT_", "R8G8B8A8", "rgba8unorm ", "invalid"};
    for (size_t i = 0; i < VTX_COUNTOF(wrong); i++)
        assert_int_equal(vtx_format_parse(wrong[i]), F(NONE));
}

TEST(names_and_codes_lead_back_to_their_format) {
    vtx_format format;
    for (size_t i = 0; (format = vtx_format_at(i)) != F(NONE); i++)
        for (vtx_api api = 0; api < API_COUNT; api++) {
            uint32_t code = 0;
            const char *name = vtx_format_api_name(format, api);
            assert_int_equal(vtx_format_to_api(format, api, &code, NULL), name != NULL);
            if (!name)
                continue;
            const vtx_format named = vtx_format_parse(name);
            if (api == VTX_API_OPENGL || api == VTX_API_WEBGL2)
                assert_string_equal(vtx_format_api_name(named, api), name);
            else
                assert_int_equal(named, format);
            assert_int_equal(vtx_format_from_api(api, code),
                             api == VTX_API_WEBGPU ? F(NONE) : named);
        }
    /* GL_RGB10_A2 and GL_COMPRESSED_RGBA_ASTC_4x4_KHR each stand for two formats. */
    assert_int_equal(vtx_format_from_api(VTX_API_OPENGL, 0x8059), F(A2B10G10R10_UNORM_PACK32));
    assert_int_equal(vtx_format_from_api(VTX_API_OPENGL, 0x93B0), F(ASTC_4x4_UNORM_BLOCK));
}

TEST(the_nearest_format_loses_nothing) {
    static const struct {
        vtx_api api;
        vtx_format format, nearest;
    } cases[] = {
        {VTX_API_WEBGPU, F(R8G8B8_UNORM), F(R8G8B8A8_UNORM)},
        {VTX_API_OPENGL, F(R8G8B8_UNORM), F(R8G8B8_UNORM)},
        {VTX_API_WEBGL2, F(B8G8R8A8_SRGB), F(R8G8B8A8_SRGB)},
        {VTX_API_VULKAN, F(R8_SRGB), F(R8G8B8A8_SRGB)},
        {VTX_API_WEBGPU, F(R5G6B5_UNORM_PACK16), F(R8G8B8A8_UNORM)},
        {VTX_API_D3D12, F(R4G4B4A4_UNORM_PACK16), F(A4R4G4B4_UNORM_PACK16)},
        {VTX_API_VULKAN, F(R4G4_UNORM_PACK8), F(R8G8_UNORM)},
        {VTX_API_VULKAN, F(A8_UNORM), F(R8G8B8A8_UNORM)},
        {VTX_API_WEBGPU, F(R16_UNORM), F(R32_SFLOAT)},
        {VTX_API_METAL, F(R16G16B16_UNORM), F(R16G16B16A16_UNORM)},
        {VTX_API_METAL, F(R32G32B32_SFLOAT), F(R32G32B32A32_SFLOAT)},
        {VTX_API_WEBGPU, F(A2B10G10R10_SNORM_PACK32), F(R16G16B16A16_SFLOAT)},
        {VTX_API_D3D12, F(R8_USCALED), F(R16_SFLOAT)},
        {VTX_API_D3D12, F(S8_UINT), F(R8_UINT)},
        {VTX_API_METAL, F(X8_D24_UNORM_PACK32), F(D32_SFLOAT)},
        {VTX_API_METAL, F(D24_UNORM_S8_UINT), F(D32_SFLOAT_S8_UINT)},
        {VTX_API_VULKAN, F(R64_SFLOAT), F(NONE)},
        {VTX_API_D3D12, F(BC7_SRGB_BLOCK), F(BC7_SRGB_BLOCK)},
        {VTX_API_WEBGPU, F(BC7_SRGB_BLOCK), F(NONE)},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++)
        assert_string_equal(vtx_format_name(vtx_nearest_format(cases[i].format, cases[i].api)),
                            vtx_format_name(cases[i].nearest));
}

TEST(a_missing_format_names_the_way_out) {
    uint32_t code = 77;
#define LACKS(api, format, words)                                                                  \
    assert_fails(vtx_format_to_api(F(format), VTX_API_##api, &code, &error), error,                \
                 VTX_ERROR_UNSUPPORTED, #format, words)
    LACKS(WEBGPU, R8G8B8_SRGB, "use R8G8B8A8_SRGB");
    LACKS(D3D12, BC1_RGB_SRGB_BLOCK, "use BC1_RGBA_SRGB_BLOCK");
    LACKS(D3D12, ASTC_4x4_UNORM_BLOCK, "transcode");
    LACKS(METAL, R64_SFLOAT, "narrower");
    LACKS(WEBGL2, G8_B8R8_2PLANE_420_UNORM, "each plane");
    assert_int_equal(code, 77);
}

int run_texture_format_tests(void) {
    const struct CMUnitTest texture_formats[] = {
        cmocka_unit_test(an_unknown_format_has_no_facts),
        cmocka_unit_test(names_are_read_in_any_case_and_without_a_prefix),
        cmocka_unit_test(names_and_codes_lead_back_to_their_format),
        cmocka_unit_test(the_nearest_format_loses_nothing),
        cmocka_unit_test(a_missing_format_names_the_way_out),
    };
    return RUN_TESTS(texture_formats, NULL, NULL);
}
