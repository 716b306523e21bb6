/* What a driver cannot show. tests/draw has the rest. */
#include <vtxlayout/adapters/sokol.h>

#include "layer.h"

static uint32_t spell(vtx_type type) {
    sg_vertex_format format = SG_VERTEXFORMAT_INVALID;
    vtx_sg_vertex_format(type, &format, NULL);
    return format;
}

TEST(a_missing_format_is_refused_for_one_that_sokol_has) {
    sg_vertex_format format;
    sg_pixel_format texture;
    check_nearest_types(vtx_sg_nearest_vertex_type, spell);
    assert_fails(vtx_sg_vertex_format(VTX_OCT_SNORM8X2, &format, &error), error,
                 VTX_ERROR_UNSUPPORTED, "sokol_gfx has no", vtx_type_name(VTX_OCT_SNORM16X2));
    assert_fails(vtx_sg_texture_format(VTX_FORMAT_R8G8B8_SRGB, &texture, &error), error,
                 VTX_ERROR_UNSUPPORTED, "use R8G8B8A8_SRGB");
}

static sg_vertex_layout_state filled;

static bool describe(vtx_binding first, const vtx_layout *layout, vtx_binding second) {
    const vtx_vertex_buffer buffers[] = {{vertex, first}, {layout, second}};
    return vtx_sg_vertex_layout(buffers, 2, &filled, &error);
}

TEST(what_sokol_would_misread_is_refused) {
    vtx_layout *good = pair_of(VTX_F32, VTX_VEC2H, 4);
    vtx_layout *odd = pair_of(VTX_F32, VTX_U8X4, 5);
    assert_fails(describe(first_buffer, good, (vtx_binding){.slot = 1, .first_location = 4}), error,
                 VTX_ERROR_UNSUPPORTED, "location 3", "gap");
    assert_fails(describe(first_buffer, good, (vtx_binding){.slot = 1, .first_location = 2}), error,
                 VTX_ERROR_ARGUMENT, "location 2");
    assert_fails(describe(first_buffer, good, (vtx_binding){.first_location = 3}), error,
                 VTX_ERROR_ARGUMENT, "slot");
    assert_fails(describe((vtx_binding){.slot = 8}, good, instance_buffer), error, VTX_ERROR_LIMIT,
                 "slot");
    assert_fails(describe(first_buffer, odd, instance_buffer), error, VTX_ERROR_UNSUPPORTED,
                 "b: offset 5");
    assert_memory_equal(&filled, &(sg_vertex_layout_state){0}, sizeof filled);
    assert_succeeds(describe(first_buffer, good, instance_buffer), error);
    assert_numbers(NUMBERS(filled.attrs[4].buffer_index, filled.attrs[4].offset,
                           filled.attrs[4].format, filled.buffers[1].stride,
                           filled.buffers[1].step_func),
                   1, 4, SG_VERTEXFORMAT_HALF2, 8, SG_VERTEXSTEP_PER_INSTANCE);
    vtx_layout_destroy(good);
    vtx_layout_destroy(odd);
}

TEST(the_layers_of_a_level_lie_together) {
    vtx_texture_desc desc = {
        4, 2, .layers = 2, .mip_levels = 2, .block_bytes = 4, .base_offset = 8};
    vtx_footprint f[4];
    uint64_t total = 0;
    assert_succeeds(vtx_sg_texture_footprints(&desc, f, 4, &total, &error), error);
    assert_numbers(NUMBERS(f[0].offset, f[2].offset, f[1].offset, f[3].offset, total), 8, 40, 72,
                   80, 88);
    assert_fails(vtx_sg_texture_footprints(&desc, f, 3, NULL, &error), error, VTX_ERROR_BOUNDS,
                 "3");
    desc = (vtx_texture_desc){1 << 16, .mip_levels = 17, .block_bytes = 1};
    assert_fails(vtx_sg_texture_footprints(&desc, NULL, 0, NULL, &error), error, VTX_ERROR_LIMIT,
                 "mip_levels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_format_is_refused_for_one_that_sokol_has),
        cmocka_unit_test(what_sokol_would_misread_is_refused),
        cmocka_unit_test(the_layers_of_a_level_lie_together),
    };
    return RUN_TESTS(tests, create_layouts, destroy_layouts);
}
