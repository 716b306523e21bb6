#include <vtxlayout/adapters/metal.h>

#include "fixtures.h"

static uint32_t spell(vtx_type type) {
    uint32_t format = 0;
    vtx_metal_vertex_format(type, &format, NULL);
    return format;
}

/* Built from the order of MTLVertexFormat: nine families with 2 to 4 components from 1 on, and the
 * same families with one component from 45 on. */
TEST(formats_follow_the_order_of_metals_enum) {
    format_numbers table[21] = {
        [9] = {VTX_F32, {28, 29, 30, 31}},
        {VTX_I32, {32, 33, 34, 35}},
        {VTX_U32, {36, 37, 38, 39}},
        {VTX_SNORM10_10_10_2, {40}},
        {VTX_UNORM10_10_10_2, {41}},
        {VTX_UNORM8X4_BGRA, {42}},
        {VTX_UFLOAT11_11_10, {54}},
        {VTX_OCT_SNORM8X2, {10}},
        {VTX_OCT_SNORM16X2, {22}},
        {VTX_SRGB8X3, {8}},
        {VTX_SRGB8X4, {9}},
        {VTX_UFLOAT9_9_9_E5, {55}},
    };
    const vtx_type order[] = {VTX_U8,  VTX_I8,      VTX_UNORM8,  VTX_SNORM8, VTX_U16,
                              VTX_I16, VTX_UNORM16, VTX_SNORM16, VTX_F16};
    for (uint32_t i = 0; i < VTX_COUNTOF(order); i++)
        table[i] = (format_numbers){order[i], {45 + i, 3 * i + 1, 3 * i + 2, 3 * i + 3}};
    check_formats(spell, table, VTX_COUNTOF(table));

    uint32_t format;
    assert_fails(vtx_metal_vertex_format(VTX_VEC3D, &format, &error), error, VTX_ERROR_UNSUPPORTED,
                 "Metal", "use vec3f");
    assert_fails(vtx_metal_vertex_format(VTX_F32, NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "format", "NULL");
}

TEST(indices_have_16_or_32_bits) {
    uint32_t format = 9;
    assert_true(vtx_metal_index_format(VTX_U16, &format, NULL) && format == 0);
    assert_true(vtx_metal_index_format(VTX_U32, &format, NULL) && format == 1);
    assert_fails(vtx_metal_index_format(VTX_U8, &format, &error), error, VTX_ERROR_UNSUPPORTED,
                 "use u16");
    assert_fails(vtx_metal_index_format(VTX_F32, &format, &error), error, VTX_ERROR_ARGUMENT,
                 "f32");
    assert_false(vtx_metal_index_format(VTX_U16, NULL, NULL));
}

TEST(a_layout_fills_the_descriptor) {
    vtx_metal_attribute a[3] = {{0}};
    vtx_metal_buffer b = {0};
    size_t count = 0;
    assert_fails(vtx_metal_vertex_layout(flagged, first_buffer, a, 3, &count, &b, &error), error,
                 VTX_ERROR_UNSUPPORTED, "flag: ", "use u8");
    assert_fails(vtx_metal_vertex_layout(vertex, first_buffer, a, 2, &count, &b, &error), error,
                 VTX_ERROR_BOUNDS, "3 attributes");
    assert_false(vtx_metal_vertex_layout(vertex, first_buffer, NULL, 3, &count, &b, NULL));
    assert_false(vtx_metal_vertex_layout(vertex, first_buffer, a, 3, NULL, &b, NULL));
    assert_false(vtx_metal_vertex_layout(vertex, first_buffer, a, 3, &count, NULL, NULL));
    assert_numbers(NUMBERS(a[0].format, count, b.stride), 0, 0, 0);

    assert_true(vtx_metal_vertex_layout(vertex, first_buffer, a, 3, &count, &b, NULL));
    assert_numbers(NUMBERS(count, b.index, b.stride, b.step_function, b.step_rate), 3, 0, 20, 1, 1);
    assert_true(vtx_metal_vertex_layout(vertex, fixed_slots, a, 3, &count, &b, NULL));
    assert_numbers(NUMBERS(a[0].index, a[1].index, a[2].index), 0, 5, 2);
    assert_true(vtx_metal_vertex_layout(instance, instance_buffer, a, 3, &count, &b, NULL));
    assert_numbers(NUMBERS(count, b.index, b.stride, b.step_function, b.step_rate), 3, 1, 36, 2, 1);
    assert_numbers(NUMBERS(a[1].index, a[1].format, a[1].offset, a[1].buffer_index), 4, 31, 16, 1);
}

TEST(a_footprint_fills_the_blit) {
    vtx_footprint footprint = bc1_footprint(VTX_API_METAL);
    const vtx_metal_copy c = vtx_metal_texture_copy(footprint);
    assert_numbers(NUMBERS(c.offset, c.bytes_per_row, c.bytes_per_image), 120 + 48 + 120, 24, 0);
    assert_numbers(NUMBERS(c.width, c.height, c.depth, c.slice, c.level), 10, 6, 1, 1, 1);
    footprint.depth = 2;
    assert_int_equal(vtx_metal_texture_copy(footprint).bytes_per_image, 48);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_follow_the_order_of_metals_enum),
        cmocka_unit_test(indices_have_16_or_32_bits),
        cmocka_unit_test(a_layout_fills_the_descriptor),
        cmocka_unit_test(a_footprint_fills_the_blit),
    };
    return RUN_TESTS(tests, create_layouts, destroy_layouts);
}
