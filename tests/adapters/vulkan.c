#include <vtxlayout/adapters/vulkan.h>

#include "fixtures.h"

static uint32_t spell(vtx_type type) {
    VkFormat format = VK_FORMAT_UNDEFINED;
    vtx_vk_vertex_format(type, &format, NULL);
    return format;
}

TEST(formats_have_the_numbers_of_the_specification) {
    static const format_numbers table[] = {
        {VTX_UNORM8, {9, 16, 23, 37}},
        {VTX_SNORM8, {10, 17, 24, 38}},
        {VTX_U8, {13, 20, 27, 41}},
        {VTX_I8, {14, 21, 28, 42}},
        {VTX_UNORM16, {70, 77, 84, 91}},
        {VTX_SNORM16, {71, 78, 85, 92}},
        {VTX_U16, {74, 81, 88, 95}},
        {VTX_I16, {75, 82, 89, 96}},
        {VTX_F16, {76, 83, 90, 97}},
        {VTX_U32, {98, 101, 104, 107}},
        {VTX_I32, {99, 102, 105, 108}},
        {VTX_F32, {100, 103, 106, 109}},
        {VTX_U64, {110, 113, 116, 119}},
        {VTX_I64, {111, 114, 117, 120}},
        {VTX_F64, {112, 115, 118, 121}},
        {VTX_UNORM8X4_BGRA, {44}},
        {VTX_UNORM10_10_10_2, {64}},
        {VTX_SNORM10_10_10_2, {65}},
        {VTX_UFLOAT11_11_10, {122}},
        {VTX_OCT_SNORM8X2, {17}},
        {VTX_OCT_SNORM16X2, {78}},
        {VTX_SRGB8X3, {23}},
        {VTX_SRGB8X4, {37}},
        {VTX_UFLOAT9_9_9_E5, {123}},
    };
    check_formats(spell, table, VTX_COUNTOF(table));
    assert_false(vtx_vk_vertex_format(VTX_F32, NULL, NULL));

    VkIndexType index;
    assert_true(vtx_vk_index_format(VTX_U16, &index, NULL) && index == VK_INDEX_TYPE_UINT16);
    assert_true(vtx_vk_index_format(VTX_U32, &index, NULL) && index == VK_INDEX_TYPE_UINT32);
    assert_false(vtx_vk_index_format(VTX_U8, &index, NULL));
}

TEST(a_layout_fills_the_descriptions) {
    VkVertexInputAttributeDescription a[3] = {{0}};
    VkVertexInputBindingDescription b = {0};
    uint32_t count = 0;
    assert_fails(vtx_vk_vertex_layout(flagged, first_buffer, a, 3, &count, &b, &error), error,
                 VTX_ERROR_UNSUPPORTED, "flag: ", "Vulkan");
    assert_false(vtx_vk_vertex_layout(vertex, first_buffer, a, 2, &count, &b, NULL));
    assert_false(vtx_vk_vertex_layout(vertex, first_buffer, NULL, 3, &count, &b, NULL));
    assert_false(vtx_vk_vertex_layout(vertex, first_buffer, a, 3, NULL, &b, NULL));
    assert_false(vtx_vk_vertex_layout(vertex, first_buffer, a, 3, &count, NULL, NULL));
    assert_numbers(NUMBERS(a[0].format, count, b.stride), 0, 0, 0);

    assert_true(vtx_vk_vertex_layout(vertex, first_buffer, a, 3, &count, &b, NULL));
    assert_numbers(NUMBERS(count, b.binding, b.stride, b.inputRate), 3, 0, 20,
                   VK_VERTEX_INPUT_RATE_VERTEX);
    assert_true(vtx_vk_vertex_layout(vertex, fixed_slots, a, 3, &count, &b, NULL));
    assert_numbers(NUMBERS(a[0].location, a[1].location, a[2].location), 0, 5, 2);
    assert_true(vtx_vk_vertex_layout(instance, instance_buffer, a, 3, &count, &b, NULL));
    assert_numbers(NUMBERS(count, b.binding, b.stride, b.inputRate), 3, 1, 36,
                   VK_VERTEX_INPUT_RATE_INSTANCE);
    assert_numbers(NUMBERS(a[1].location, a[1].binding, a[1].format, a[1].offset), 4, 1,
                   VK_FORMAT_R32G32B32A32_SFLOAT, 16);
}

TEST(a_footprint_fills_the_region) {
    const VkBufferImageCopy c =
        vtx_vk_texture_copy(bc1_footprint(VTX_API_VULKAN), VK_IMAGE_ASPECT_COLOR_BIT);
    const VkImageSubresourceLayers s = c.imageSubresource;
    assert_numbers(NUMBERS(c.bufferOffset, c.bufferRowLength, c.bufferImageHeight), 288, 12, 8);
    assert_numbers(NUMBERS(s.aspectMask, s.mipLevel, s.baseArrayLayer, s.layerCount), 1, 1, 1, 1);
    assert_numbers(NUMBERS(c.imageExtent.width, c.imageExtent.height, c.imageExtent.depth), 10, 6,
                   1);
}

TEST(a_device_gives_its_limits) {
    const vtx_limits l = vtx_vk_limits(&(VkPhysicalDeviceLimits){
        .maxVertexInputBindingStride = 4096,
        .maxVertexInputAttributes = 32,
        .maxVertexInputBindings = 24,
        .maxVertexInputAttributeOffset = 4095,
        .maxPushConstantsSize = 256,
        .maxUniformBufferRange = 65536,
        .minUniformBufferOffsetAlignment = 16,
    });
    assert_numbers(NUMBERS(l.api, l.max_vertex_stride, l.max_vertex_attributes, l.max_uniform_size,
                           l.uniform_offset_alignment),
                   VTX_API_VULKAN, 4096, 32, 65536, 16);
    assert_numbers(
        NUMBERS(l.max_vertex_buffers, l.max_vertex_attribute_offset, l.max_push_constant_size), 24,
        4095, 256);
    assert_int_equal(vtx_vk_limits(NULL).max_uniform_size, 16384);
}

TEST(shaders_fill_the_pipeline_layout) {
    static const char wgsl[] =
        "@group(0) @binding(5) var maps: binding_array<texture_2d<f32>>;"
        "@group(0) @binding(2) var<uniform> time: f32;"
        "@group(1) @binding(0) var video: texture_external;"
        "var<immediate> push: vec3f;"
        "@vertex fn vs() { _ = time; } @fragment fn fs() { _ = maps; _ = time + push.x; }";
    vtx_shader *shader = vtx_shader_from_wgsl(wgsl, sizeof wgsl, NULL, NULL);
    const vtx_pipeline_shader all = {shader, NULL};
    VkDescriptorSetLayoutBinding b[2] = {{.binding = 99}};
    uint32_t count = 0;
    vtx_error failure;
    assert_fails(vtx_vk_set_bindings(&all, 1, 0, 0, b, 2, &count, &failure), failure,
                 VTX_ERROR_ARGUMENT, "maps", "runtime_count");
    assert_fails(vtx_vk_set_bindings(&all, 1, 0, 64, b, 1, &count, &failure), failure,
                 VTX_ERROR_BOUNDS, "bindings");
    assert_fails(vtx_vk_set_bindings(&all, 1, 1, 64, b, 2, &count, &failure), failure,
                 VTX_ERROR_UNSUPPORTED, "video");
    assert_true(vtx_vk_set_bindings(&all, 1, 0, 64, NULL, 0, &count, NULL));
    assert_numbers(NUMBERS(count, b[0].binding), 2, 99);
    assert_true(vtx_vk_set_bindings(&all, 1, 0, 64, b, 2, &count, NULL));
    assert_numbers(
        NUMBERS(b[0].binding, b[0].descriptorType, b[0].descriptorCount, b[0].stageFlags), 2,
        VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1,
        VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
    assert_numbers(
        NUMBERS(b[1].binding, b[1].descriptorType, b[1].descriptorCount, b[1].stageFlags), 5,
        VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, 64, VK_SHADER_STAGE_FRAGMENT_BIT);
    VkPushConstantRange range = {0};
    assert_fails(vtx_vk_push_ranges(&all, 1, NULL, &range, 0, &count, &failure), failure,
                 VTX_ERROR_BOUNDS, "ranges");
    assert_true(vtx_vk_push_ranges(&all, 1, NULL, &range, 1, &count, NULL));
    assert_numbers(NUMBERS(count, range.stageFlags, range.offset, range.size), 1,
                   VK_SHADER_STAGE_FRAGMENT_BIT, 0, 12);
    vtx_shader_destroy(shader);
}

TEST(stages_have_vulkans_bits) {
    assert_numbers(NUMBERS(VTX_STAGE_TESSELLATION_CONTROL, VTX_STAGE_TESSELLATION_EVALUATION,
                           VTX_STAGE_GEOMETRY, VTX_STAGE_COMPUTE, VTX_STAGE_TASK, VTX_STAGE_MESH,
                           VTX_STAGE_RAYGEN, VTX_STAGE_ANY_HIT, VTX_STAGE_CLOSEST_HIT,
                           VTX_STAGE_MISS, VTX_STAGE_INTERSECTION, VTX_STAGE_CALLABLE),
                   VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
                   VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, VK_SHADER_STAGE_GEOMETRY_BIT,
                   VK_SHADER_STAGE_COMPUTE_BIT, VK_SHADER_STAGE_TASK_BIT_NV,
                   VK_SHADER_STAGE_MESH_BIT_NV, VK_SHADER_STAGE_RAYGEN_BIT_KHR,
                   VK_SHADER_STAGE_ANY_HIT_BIT_KHR, VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR,
                   VK_SHADER_STAGE_MISS_BIT_KHR, VK_SHADER_STAGE_INTERSECTION_BIT_KHR,
                   VK_SHADER_STAGE_CALLABLE_BIT_KHR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shaders_fill_the_pipeline_layout),
        cmocka_unit_test(stages_have_vulkans_bits),
        cmocka_unit_test(formats_have_the_numbers_of_the_specification),
        cmocka_unit_test(a_layout_fills_the_descriptions),
        cmocka_unit_test(a_footprint_fills_the_region),
        cmocka_unit_test(a_device_gives_its_limits),
    };
    return RUN_TESTS(tests, create_layouts, destroy_layouts);
}
