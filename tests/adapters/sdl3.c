/* What a driver cannot show. tests/draw has the rest. */
#include <vtxlayout/adapters/sdl3.h>

#include "layer.h"

static uint32_t spell(vtx_type type) {
    SDL_GPUVertexElementFormat format = SDL_GPU_VERTEXELEMENTFORMAT_INVALID;
    vtx_sdl_vertex_format(type, &format, NULL);
    return format;
}

TEST(a_missing_format_is_refused_for_one_that_sdl_has) {
    SDL_GPUVertexElementFormat format;
    SDL_GPUTextureFormat texture;
    check_nearest_types(vtx_sdl_nearest_vertex_type, spell);
    assert_fails(vtx_sdl_vertex_format(VTX_UNORM10_10_10_2, &format, &error), error,
                 VTX_ERROR_UNSUPPORTED, "SDL has no", "use unorm16x4");
    assert_fails(vtx_sdl_vertex_format(VTX_MAT4X4F, &format, &error), error, VTX_ERROR_UNSUPPORTED,
                 "column");
    assert_fails(vtx_sdl_vertex_format(VTX_TYPE_NONE, &format, &error), error, VTX_ERROR_ARGUMENT,
                 "vtx_type");
    assert_fails(vtx_sdl_texture_format(VTX_FORMAT_R8G8B8_UNORM, &texture, &error), error,
                 VTX_ERROR_UNSUPPORTED, "SDL has no", "use R8G8B8A8_UNORM");
    assert_fails(vtx_sdl_texture_format((vtx_format)999, &texture, &error), error,
                 VTX_ERROR_ARGUMENT, "999");
}

TEST(every_texture_format_of_sdl_is_reached_once) {
    int times[SDL_GPU_TEXTUREFORMAT_ASTC_12x12_FLOAT + 1] = {0};
    for (size_t i = 0; vtx_format_at(i) != VTX_FORMAT_NONE; i++) {
        SDL_GPUTextureFormat format = SDL_GPU_TEXTUREFORMAT_INVALID;
        vtx_sdl_texture_format(vtx_format_at(i), &format, NULL);
        times[format]++;
    }
    for (size_t i = 1; i < VTX_COUNTOF(times); i++)
        assert_int_equal(times[i], 1);
}

static bool describe(const vtx_layout *layout, vtx_binding binding) {
    SDL_GPUVertexAttribute attributes[3];
    SDL_GPUVertexBufferDescription buffer;
    Uint32 count = 0;
    return vtx_sdl_vertex_layout(layout, binding, attributes, 3, &count, &buffer, &error);
}

TEST(a_layout_must_suit_every_backend_unless_one_is_named) {
    const vtx_limits vulkan = vtx_api_limits(VTX_API_VULKAN);
    vtx_layout *close = pair_of(VTX_U8X2, VTX_U8X2, 2);
    assert_fails(describe(close, first_buffer), error, VTX_ERROR_UNSUPPORTED, "b: offset 2",
                 "Metal");
    assert_succeeds(describe(close, (vtx_binding){.limits = &vulkan}), error);
    vtx_layout_destroy(close);
    assert_fails(describe(instance, instance_buffer), error, VTX_ERROR_UNSUPPORTED, "id: SDL",
                 "use u16x2");
    assert_fails(describe(flagged, first_buffer), error, VTX_ERROR_UNSUPPORTED,
                 "flag: ", "use u8x2");
    assert_succeeds(describe(vertex, (vtx_binding){.slot = 15, .first_location = 13}), error);
    assert_fails(describe(vertex, (vtx_binding){.first_location = 14}), error, VTX_ERROR_LIMIT,
                 "color: location 16");
    assert_fails(describe(vertex, (vtx_binding){.slot = 16}), error, VTX_ERROR_LIMIT, "slot", "15");
    assert_fails(describe(NULL, first_buffer), error, VTX_ERROR_ARGUMENT, "NULL");
}

static bool copy(vtx_texture_desc desc, vtx_api api) {
    const vtx_limits limits = vtx_api_limits(api);
    vtx_footprint footprints[2];
    assert_true(vtx_texture_footprints(&desc, &limits, footprints, 2, NULL, NULL));
    return vtx_sdl_texture_copy(footprints[0], NULL, NULL, &(vtx_sdl_copy){0}, &error);
}

TEST(a_copy_that_sdl_cannot_express_is_refused) {
    assert_fails(
        copy((vtx_texture_desc){4, 4, .format = VTX_FORMAT_D24_UNORM_S8_UINT}, VTX_API_VULKAN),
        error, VTX_ERROR_UNSUPPORTED, "plane");
    assert_fails(copy((vtx_texture_desc){3, 3, .block_bytes = 3}, VTX_API_D3D12), error,
                 VTX_ERROR_UNSUPPORTED, "pitch");
    assert_fails(copy((vtx_texture_desc){4, 4, .block_bytes = 4, .base_offset = UINT32_MAX - 7},
                      VTX_API_VULKAN),
                 error, VTX_ERROR_LIMIT, "4 GiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_format_is_refused_for_one_that_sdl_has),
        cmocka_unit_test(every_texture_format_of_sdl_is_reached_once),
        cmocka_unit_test(a_layout_must_suit_every_backend_unless_one_is_named),
        cmocka_unit_test(a_copy_that_sdl_cannot_express_is_refused),
    };
    return RUN_TESTS(tests, create_layouts, destroy_layouts);
}
