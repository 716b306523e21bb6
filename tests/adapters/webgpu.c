/* tests/gpu/ proves each format but BGRA on a device. */
#include <vtxlayout/adapters/webgpu.h>

#include "fixtures.h"

TEST(a_missing_format_names_the_nearest) {
    WGPUVertexFormat format = 0;
    assert_fails(vtx_wgpu_vertex_format(VTX_SNORM16X3, &format, &error), error,
                 VTX_ERROR_UNSUPPORTED, "WebGPU", "use snorm16x4");
    assert_false(vtx_wgpu_vertex_format(VTX_F32, NULL, NULL));

    assert_true(vtx_wgpu_vertex_format(VTX_UNORM8X4_BGRA, &format, NULL));
    assert_int_equal(format, WGPUVertexFormat_Unorm8x4BGRA);

    WGPUIndexFormat index;
    assert_true(vtx_wgpu_index_format(VTX_U16, &index, NULL) && index == WGPUIndexFormat_Uint16);
    assert_true(vtx_wgpu_index_format(VTX_U32, &index, NULL) && index == WGPUIndexFormat_Uint32);
    assert_false(vtx_wgpu_index_format(VTX_U8, &index, NULL));
}

TEST(a_layout_fills_the_buffer_layout) {
    WGPUVertexAttribute a[3] = {{0}};
    WGPUVertexBufferLayout b = {0};
    assert_fails(vtx_wgpu_vertex_layout(flagged, first_buffer, a, 3, &b, &error), error,
                 VTX_ERROR_UNSUPPORTED, "flag: ", "WebGPU");
    assert_false(vtx_wgpu_vertex_layout(vertex, first_buffer, a, 2, &b, NULL));
    assert_false(vtx_wgpu_vertex_layout(vertex, first_buffer, NULL, 3, &b, NULL));
    assert_false(vtx_wgpu_vertex_layout(vertex, first_buffer, a, 3, NULL, NULL));
    assert_numbers(NUMBERS(a[0].format, b.arrayStride), 0, 0);

    assert_true(vtx_wgpu_vertex_layout(vertex, first_buffer, a, 3, &b, NULL));
    assert_numbers(NUMBERS(b.attributeCount, b.arrayStride, b.stepMode), 3, 20,
                   WGPUVertexStepMode_Vertex);
    assert_true(vtx_wgpu_vertex_layout(vertex, fixed_slots, a, 3, &b, NULL));
    assert_numbers(NUMBERS(a[0].shaderLocation, a[1].shaderLocation, a[2].shaderLocation), 0, 5, 2);
    assert_true(vtx_wgpu_vertex_layout(instance, instance_buffer, a, 3, &b, NULL));
    assert_numbers(NUMBERS(b.attributeCount, b.arrayStride, b.stepMode), 3, 36,
                   WGPUVertexStepMode_Instance);
    assert_ptr_equal(b.attributes, a);
    assert_numbers(NUMBERS(a[1].shaderLocation, a[1].format, a[1].offset), 4,
                   WGPUVertexFormat_Float32x4, 16);
}

TEST(a_format_that_the_header_lacks_is_refused) {
    vtx_layout *layout =
        layout_struct_tight(&(vtx_field){.name = "normal", .type = VTX_SNORM10_10_10_2}, 1, NULL);
    WGPUVertexAttribute attribute = {.offset = 7};
    WGPUVertexBufferLayout buffer = {0};
    assert_fails(vtx_wgpu_vertex_layout(layout, first_buffer, &attribute, 1, &buffer, &error),
                 error, VTX_ERROR_UNSUPPORTED, "snorm10-10-10-2", "webgpu.h", "use snorm16x4");
    assert_numbers(NUMBERS(attribute.offset, buffer.arrayStride), 7, 0);
    vtx_layout_destroy(layout);
}

TEST(a_footprint_fills_the_copy) {
    const vtx_wgpu_copy c = vtx_wgpu_texture_copy(bc1_footprint(VTX_API_WEBGPU), NULL, NULL);
    const WGPUTexelCopyBufferLayout b = c.buffer.layout;
    assert_numbers(NUMBERS(b.offset, b.bytesPerRow, b.rowsPerImage), 768 + 512 + 768, 256, 2);
    assert_numbers(NUMBERS(c.texture.mipLevel, c.texture.origin.z), 1, 1);
    assert_numbers(NUMBERS(c.extent.width, c.extent.height, c.extent.depthOrArrayLayers), 12, 8, 1);
}

TEST(a_device_gives_its_limits) {
    const vtx_limits l = vtx_wgpu_limits(&(WGPULimits){
        .maxVertexBufferArrayStride = 4096,
        .maxVertexAttributes = 30,
        .maxVertexBuffers = 12,
        .maxUniformBufferBindingSize = UINT64_C(1) << 32,
        .minUniformBufferOffsetAlignment = 32,
    });
    assert_numbers(NUMBERS(l.api, l.max_vertex_stride, l.max_vertex_attributes, l.max_uniform_size,
                           l.uniform_offset_alignment),
                   VTX_API_WEBGPU, 4096, 30, UINT32_MAX, 32);
    assert_int_equal(l.max_vertex_buffers, 12);
    assert_int_equal(vtx_wgpu_limits(NULL).max_uniform_size, 65536);
}

TEST(shaders_fill_the_pipeline_layout) {
    static const char wgsl[] =
        "@group(0) @binding(3) var<storage> eye: vec3f;"
        "@group(0) @binding(4) var ids: texture_multisampled_2d<i32>;"
        "@group(1) @binding(0) var maps: binding_array<texture_2d<f32>, 2>;"
        "@group(2) @binding(0) var video: texture_external;"
        "@group(3) @binding(0) var odd: texture_storage_2d<rgb7unorm, write>;"
        "var<immediate> push: vec3f;"
        "@vertex fn vs() { _ = eye + push; }";
    vtx_shader *shader = vtx_shader_from_wgsl(wgsl, sizeof wgsl, NULL, NULL);
    const vtx_pipeline_shader all = {shader, NULL};
    WGPUBindGroupLayoutEntry e[2] = {0};
    size_t count = 0;
    vtx_error failure;
    assert_fails(vtx_wgpu_group_entries(&all, 1, 0, e, 1, &count, &failure), failure,
                 VTX_ERROR_BOUNDS, "entries");
    for (uint32_t group = 1; group <= 3; group++)
        assert_fails(vtx_wgpu_group_entries(&all, 1, group, e, 2, &count, &failure), failure,
                     VTX_ERROR_UNSUPPORTED, vtx_shader_resources(shader, NULL)[1 + group].name);
    assert_true(vtx_wgpu_group_entries(&all, 1, 0, e, 2, &count, NULL));
    assert_numbers(
        NUMBERS(count, e[0].binding, e[0].visibility, e[0].buffer.type, e[0].buffer.minBindingSize),
        2, 3, WGPUShaderStage_Vertex, WGPUBufferBindingType_ReadOnlyStorage, 12);
    assert_numbers(NUMBERS(e[1].visibility, e[1].buffer.type, e[1].texture.sampleType,
                           e[1].texture.multisampled),
                   0, 0, WGPUTextureSampleType_Sint, 1);
    uint32_t size = 0;
    WGPUShaderStage visibility = 0;
    assert_succeeds(vtx_wgpu_push_range(&all, 1, NULL, &size, &visibility, &failure), failure);
    assert_numbers(NUMBERS(size, visibility), 12, WGPUShaderStage_Vertex);
    vtx_shader_destroy(shader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shaders_fill_the_pipeline_layout),
        cmocka_unit_test(a_missing_format_names_the_nearest),
        cmocka_unit_test(a_layout_fills_the_buffer_layout),
        cmocka_unit_test(a_format_that_the_header_lacks_is_refused),
        cmocka_unit_test(a_footprint_fills_the_copy),
        cmocka_unit_test(a_device_gives_its_limits),
    };
    return RUN_TESTS(tests, create_layouts, destroy_layouts);
}
