/* Converted textures on a Vulkan driver. */
#include <vtxlayout/adapters/vulkan.h>

#include "format_trial.h"
#include "vulkan_pipeline.h"

static bool driver_samples(vtx_format format) {
    const VkFormatFeatureFlags needed = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT |
                                        VK_FORMAT_FEATURE_TRANSFER_SRC_BIT |
                                        VK_FORMAT_FEATURE_TRANSFER_DST_BIT;
    VkFormatProperties properties = {0};
    if (format < VTX_FORMAT_A1B5G5R5_UNORM_PACK16) /* the later ones are Vulkan 1.4's */
        vkGetPhysicalDeviceFormatProperties(vulkan.physical, (VkFormat)format, &properties);
    return (properties.optimalTilingFeatures & needed) == needed;
}

static void check_plane(const trial_plane *plane, vulkan_image *image, VkFormat format,
                        VkShaderModule shader) {
    const VkImageViewCreateInfo view_info = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image->image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
        .subresourceRange = {vtx_vk_texture_aspect(plane->footprint), 0, 1, 0, 1}};
    vulkan_bindings bindings = {
        2,
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE},
        {vulkan_buffer_create(NULL, sizeof(trial_samples))},
        VK_NULL_HANDLE};
    assert_vk(vkCreateImageView(vulkan.device, &view_info, NULL, &bindings.view));
    const vulkan_buffer readback = vulkan_buffer_create(NULL, FORMAT_TRIAL_BYTES);
    const VkBufferImageCopy region = vtx_vk_texture_copy(plane->footprint, 0);
    vulkan_begin();
    vulkan_image_transition(image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    const vulkan_pipeline pipeline = vulkan_bind_compute(shader, &bindings);
    vkCmdDispatch(vulkan.commands, 1, 1, 1);
    vulkan_image_transition(image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vkCmdCopyImageToBuffer(vulkan.commands, image->image, image->layout, readback.buffer, 1,
                           &region);
    vulkan_submit();
    format_trial_check_samples(plane, bindings.buffers[0].mapped);
    format_trial_check_readback(plane, readback.mapped);

    vulkan_pipeline_destroy(pipeline);
    vulkan_buffer_destroy(readback);
    vulkan_buffer_destroy(bindings.buffers[0]);
    vkDestroyImageView(vulkan.device, bindings.view, NULL);
}

static void check_format(const format_trial *trial, const VkShaderModule *shaders) {
    VkFormat format = VK_FORMAT_UNDEFINED;
    assert_true(vtx_vk_texture_format(trial->format, &format, NULL));
    const vulkan_buffer upload = vulkan_buffer_create(trial->staged, sizeof trial->staged);
    vulkan_image image = vulkan_image_create(&trial->desc, format, VK_IMAGE_USAGE_SAMPLED_BIT);
    vulkan_begin();
    vulkan_image_transition(&image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    for (uint32_t i = 0; i < trial->plane_count; i++) {
        const VkBufferImageCopy region = vtx_vk_texture_copy(trial->planes[i].footprint, 0);
        vkCmdCopyBufferToImage(vulkan.commands, upload.buffer, image.image, image.layout, 1,
                               &region);
    }
    vulkan_submit();
    for (uint32_t i = 0; i < trial->plane_count; i++)
        check_plane(&trial->planes[i], &image, format, shaders[trial->planes[i].class]);
    vulkan_image_destroy(image);
    vulkan_buffer_destroy(upload);
}

TEST(a_shader_samples_each_format_and_it_comes_back) {
    VkShaderModule shaders[SAMPLE_CLASS_COUNT];
    for (sample_class class = 0; class < SAMPLE_CLASS_COUNT; class ++)
        shaders[class] = vulkan_compile("comp", format_trial_glsl(class, VTX_API_VULKAN));
    int sampled = 0;
    vtx_format format;
    for (size_t i = 0; (format = vtx_format_at(i)) != VTX_FORMAT_NONE; i++) {
        format_trial trial;
        if (!driver_samples(format)) {
            assert_int_not_equal(vtx_nearest_format(format, VTX_API_VULKAN), format);
        } else if (format_trial_begin(&trial, format, VTX_API_VULKAN)) {
            check_format(&trial, shaders);
            sampled++;
        }
    }
    for (sample_class class = 0; class < SAMPLE_CLASS_COUNT; class ++)
        vkDestroyShaderModule(vulkan.device, shaders[class], NULL);
    print_message("%d formats were sampled\n", sampled);
}

int run_vulkan_format_tests(void) {
    const struct CMUnitTest formats[] = {
        cmocka_unit_test(a_shader_samples_each_format_and_it_comes_back),
    };
    return RUN_TESTS(formats, NULL, NULL);
}
