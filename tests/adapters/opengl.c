/* tests/gpu/ proves each format on a driver. */
#include <GL/glcorearb.h>

#include <vtxlayout/adapters/opengl.h>

#include "fixtures.h"

TEST(webgl_lacks_some_formats) {
    vtx_gl_format f = {0};
    assert_true(vtx_gl_vertex_format(VTX_UNORM8X4_BGRA, VTX_API_OPENGL, &f, NULL));
    assert_numbers(NUMBERS(f.call, f.size, f.type, f.normalized), VTX_GL_POINTER, GL_BGRA,
                   GL_UNSIGNED_BYTE, GL_TRUE);
    assert_fails(vtx_gl_vertex_format(VTX_UNORM8X4_BGRA, VTX_API_WEBGL2, &f, &error), error,
                 VTX_ERROR_UNSUPPORTED, "WebGL2", "use unorm8x4");
    assert_fails(vtx_gl_vertex_format(VTX_F32, VTX_API_VULKAN, &f, &error), error,
                 VTX_ERROR_ARGUMENT, "Vulkan", "VTX_API_OPENGL");
    assert_false(vtx_gl_vertex_format(VTX_F32, VTX_API_OPENGL, NULL, NULL));
}

TEST(the_calls_keep_their_numbers) {
    assert_numbers(NUMBERS(VTX_GL_POINTER, VTX_GL_I_POINTER, VTX_GL_L_POINTER), 0, 1, 2);
}

TEST(indices_may_have_8_bits) {
    GLenum index;
    assert_true(vtx_gl_index_format(VTX_U8, &index, NULL) && index == GL_UNSIGNED_BYTE);
    assert_true(vtx_gl_index_format(VTX_U16, &index, NULL) && index == GL_UNSIGNED_SHORT);
    assert_true(vtx_gl_index_format(VTX_U32, &index, NULL) && index == GL_UNSIGNED_INT);
    assert_false(vtx_gl_index_format(VTX_I16, &index, NULL));
}

TEST(a_layout_fills_the_arguments) {
    const vtx_api api = VTX_API_WEBGL2;
    vtx_gl_attribute a[3] = {{0}};
    size_t count = 0;
    assert_fails(vtx_gl_vertex_layout(flagged, api, first_buffer, a, 3, &count, &error), error,
                 VTX_ERROR_UNSUPPORTED, "flag: ", "WebGL2");
    assert_false(vtx_gl_vertex_layout(vertex, VTX_API_METAL, first_buffer, a, 3, &count, NULL));
    assert_false(vtx_gl_vertex_layout(vertex, api, first_buffer, a, 2, &count, NULL));
    assert_false(vtx_gl_vertex_layout(vertex, api, first_buffer, NULL, 3, &count, NULL));
    assert_false(vtx_gl_vertex_layout(vertex, api, first_buffer, a, 3, NULL, NULL));
    assert_numbers(NUMBERS(a[0].stride, count), 0, 0);

    assert_true(vtx_gl_vertex_layout(vertex, api, first_buffer, a, 3, &count, NULL));
    assert_numbers(NUMBERS(count, a[0].stride, a[0].divisor), 3, 20, 0);
    assert_true(vtx_gl_vertex_layout(vertex, api, fixed_slots, a, 3, &count, NULL));
    assert_numbers(NUMBERS(a[0].index, a[1].index, a[2].index), 0, 5, 2);
    assert_true(vtx_gl_vertex_layout(instance, api, instance_buffer, a, 3, &count, NULL));
    const vtx_gl_attribute id = a[2];
    assert_string_equal(id.name, "id");
    assert_numbers(NUMBERS(id.index, id.stride, id.offset, (uintptr_t)id.pointer, id.divisor), 5,
                   36, 32, 32, 1);
    assert_numbers(NUMBERS(id.format.call, id.format.size, id.format.type), VTX_GL_I_POINTER, 1,
                   GL_UNSIGNED_SHORT);
}

TEST(a_footprint_fills_the_pixel_store) {
    vtx_footprint footprint = bc1_footprint(VTX_API_OPENGL);
    const vtx_gl_copy c = vtx_gl_texture_copy(footprint);
    assert_numbers(NUMBERS((uintptr_t)c.pointer, c.image_size, c.level, c.layer), 288, 48, 1, 1);
    assert_numbers(NUMBERS(c.width, c.height, c.depth, c.row_length, c.image_height), 10, 6, 1, 12,
                   8);
    footprint.size = UINT64_C(1) << 32;
    assert_true(vtx_gl_texture_copy(footprint).image_size < 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(webgl_lacks_some_formats),
        cmocka_unit_test(the_calls_keep_their_numbers),
        cmocka_unit_test(indices_may_have_8_bits),
        cmocka_unit_test(a_layout_fills_the_arguments),
        cmocka_unit_test(a_footprint_fills_the_pixel_store),
    };
    return RUN_TESTS(tests, create_layouts, destroy_layouts);
}
