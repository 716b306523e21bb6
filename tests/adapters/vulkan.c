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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_have_the_numbers_of_the_specification),
        cmocka_unit_test(a_layout_fills_the_descriptions),
        cmocka_unit_test(a_footprint_fills_the_region),
        cmocka_unit_test(a_device_gives_its_limits),
    };
    return RUN_TESTS(tests, create_layouts, destroy_layouts);
}
