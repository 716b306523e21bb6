/* The library and its Vulkan adapter, judged by a driver and the validation layer. */
#include <stdlib.h>
#include <vtxlayout/adapters/vulkan.h>

#include "block_trial.h"
#include "driver.h"
#include "format_trial.h"
#include "reflection.h"
#include "spirv_tools.h"
#include "texture_trial.h"
#include "vertex_trial.h"
#include "vulkan_pipeline.h"

static vtx_error error;

/* The bindings of a shader that stores what it received. */
static vulkan_bindings results_of_size(size_t size) {
    return (vulkan_bindings){
        1, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}, {vulkan_buffer_create(NULL, size)}, VK_NULL_HANDLE};
}

typedef struct vertex_input {
    VkVertexInputBindingDescription buffers[2];
    VkVertexInputAttributeDescription attributes[4];
    VkPipelineVertexInputStateCreateInfo state;
} vertex_input;

static vulkan_buffer add_vertex_buffer(vertex_input *input, const vtx_layout *layout,
                                       vtx_binding binding, const void *data, size_t size) {
    VkPipelineVertexInputStateCreateInfo *state = &input->state;
    const uint32_t used = state->vertexAttributeDescriptionCount;
    uint32_t count = 0;
    assert_succeeds(vtx_vk_vertex_layout(layout, binding, input->attributes + used, 4 - used,
                                         &count, &input->buffers[binding.slot], &error),
                    error);
    *state = (VkPipelineVertexInputStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        NULL,
        0,
        binding.slot + 1,
        input->buffers,
        used + count,
        input->attributes};
    const vulkan_buffer buffer = vulkan_buffer_create(data, size);
    vkCmdBindVertexBuffers(vulkan.commands, binding.slot, 1, &buffer.buffer, &(VkDeviceSize){0});
    return buffer;
}

/* Ends the commands that bound the vertices, whose buffer it destroys. The caller destroys the
 * result. */
static vulkan_buffer run_vertex_shader(VkShaderModule shader, const vertex_input *input,
                                       vulkan_buffer vertices) {
    const vulkan_bindings results = results_of_size(sizeof(double[TRIAL_VERTICES][4]));
    const vulkan_pipeline pipeline =
        vulkan_bind_graphics(shader, VK_NULL_HANDLE, &input->state, &results);
    vulkan_draw(VK_NULL_HANDLE, TRIAL_VERTICES, 1);
    vulkan_submit();
    vulkan_pipeline_destroy(pipeline);
    vulkan_buffer_destroy(vertices);
    return results.buffers[0];
}

static void fetch_vertices(vertex_trial *trial, VkShaderModule shader) {
    vulkan_begin();
    vertex_input input = {0};
    const vulkan_buffer vertices =
        add_vertex_buffer(&input, trial->layout, (vtx_binding){0}, trial->buffer, trial->size);
    const vulkan_buffer received = run_vertex_shader(shader, &input, vertices);
    vertex_trial_end(trial, received.mapped);
    vulkan_buffer_destroy(received);
}

/* The lavapipe of Mesa 22 lists all R64 integer formats, but clamps the signed ones to 32 bits and
 * drops a second location. So a driver is first asked without the library's help. */
static bool driver_keeps_64_bits(const vertex_trial *trial, VkShaderModule shader) {
    const VkFormat formats[4][2] = {{VK_FORMAT_R64_UINT, VK_FORMAT_R64_SINT},
                                    {VK_FORMAT_R64G64_UINT, VK_FORMAT_R64G64_SINT},
                                    {VK_FORMAT_R64G64B64_UINT, VK_FORMAT_R64G64B64_SINT},
                                    {VK_FORMAT_R64G64B64A64_UINT, VK_FORMAT_R64G64B64A64_SINT}};
    const int last = trial->components - 1;
    uint64_t data[TRIAL_VERTICES][5] = {{0}, {1}, {2}, {3}};
    data[0][1 + last] = UINT64_C(1) << 40;
    vertex_input input = {
        .buffers = {{0, sizeof data[0], VK_VERTEX_INPUT_RATE_VERTEX}},
        .attributes = {{0, 0, VK_FORMAT_R32_UINT, 0},
                       {1, 0, formats[last][trial->class == CLASS_INT64], 8}},
        .state = {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, NULL, 0, 1,
                  input.buffers, 2, input.attributes},
    };
    const vulkan_buffer vertices = vulkan_buffer_create(data, sizeof data);
    vulkan_begin();
    vkCmdBindVertexBuffers(vulkan.commands, 0, 1, &vertices.buffer, &(VkDeviceSize){0});
    const vulkan_buffer received = run_vertex_shader(shader, &input, vertices);
    const uint64_t *components = received.mapped;
    const bool kept = components && components[last] == data[0][1 + last];
    vulkan_buffer_destroy(received);
    if (!kept)
        print_message("the driver lists %s, but garbles it\n", vtx_type_name(trial->type));
    return kept;
}

static bool driver_fetches(vtx_type type) {
    VkFormat format;
    VkFormatProperties properties;
    if (!vtx_vk_vertex_format(type, &format, NULL))
        return false;
    vkGetPhysicalDeviceFormatProperties(vulkan.physical, format, &properties);
    if (properties.bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT)
        return true;
    assert_true(vtx_vertex_format_is_optional(type, VTX_API_VULKAN));
    print_message("the driver lacks %s\n", vtx_type_name(type));
    return false;
}

TEST(a_shader_receives_every_vertex_format) {
    VkShaderModule shaders[CLASS_UINT64 + 1][5] = {{0}};
    int fetched = 0;
    for (int i = 0; i < TRIAL_TYPE_COUNT; i++) {
        if (!driver_fetches(trial_type(i)))
            continue;
        vertex_trial trial;
        vertex_trial_begin(&trial, trial_type(i));
        VkShaderModule *shader = &shaders[trial.class][trial.components];
        if (!*shader)
            *shader = vulkan_compile("vert", vertex_trial_glsl(&trial));
        if (trial.class >= CLASS_INT64 && !driver_keeps_64_bits(&trial, *shader)) {
            vtx_layout_destroy(trial.layout);
            continue;
        }
        fetch_vertices(&trial, *shader);
        fetched++;
    }
    for (size_t i = 0; i < VTX_COUNTOF(shaders) * 5; i++)
        vkDestroyShaderModule(vulkan.device, shaders[i / 5][i % 5], NULL);
    print_message("%d types were fetched\n", fetched);
    assert_true(fetched >= 41 + 2); /* what Vulkan guarantees, and the octahedral types */
}

TEST(an_orange_vertex_is_an_orange_pixel) {
    orange_scene scene;
    orange_scene_begin(&scene);
    vulkan_begin();
    const vtx_texture_desc one_pixel = {1, 1, 1, 1, 1, 4, 1, 1, 0, 0};
    vulkan_image target = vulkan_image_create(&one_pixel, VK_FORMAT_R8G8B8A8_UNORM,
                                              VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    const VkImageViewCreateInfo view_info = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = target.image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = VK_FORMAT_R8G8B8A8_UNORM,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkImageView view;
    assert_vk(vkCreateImageView(vulkan.device, &view_info, NULL, &view));
    vertex_input input = {0};
    vulkan_buffer buffers[2];
    for (int i = 0; i < 2; i++)
        buffers[i] = add_vertex_buffer(&input, scene.layouts[i], scene.bindings[i],
                                       scene.buffers[i], sizeof scene.buffers[i]);
    VkShaderModule shaders[] = {vulkan_compile("vert", orange_vertex_glsl),
                                vulkan_compile("frag", orange_fragment_glsl)};
    const vulkan_bindings pixel = results_of_size(4);
    const vulkan_pipeline pipeline =
        vulkan_bind_graphics(shaders[0], shaders[1], &input.state, &pixel);
    vulkan_image_transition(&target, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    vulkan_draw(view, 3, 2);
    vulkan_image_transition(&target, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {1, 1, 1}};
    vkCmdCopyImageToBuffer(vulkan.commands, target.image, target.layout, pixel.buffers[0].buffer, 1,
                           &region);
    vulkan_submit();
    orange_scene_end(&scene, pixel.buffers[0].mapped);

    vulkan_pipeline_destroy(pipeline);
    for (int i = 0; i < 2; i++) {
        vkDestroyShaderModule(vulkan.device, shaders[i], NULL);
        vulkan_buffer_destroy(buffers[i]);
    }
    vulkan_buffer_destroy(pixel.buffers[0]);
    vkDestroyImageView(vulkan.device, view, NULL);
    vulkan_image_destroy(target);
}

static const char block_extensions[] =
    "#extension GL_EXT_scalar_block_layout : require\n"
    "#extension GL_EXT_shader_explicit_arithmetic_types : require\n";

#define SCALARS_OF_32_BITS (SET_OF(VTX_F32) | SET_OF(VTX_I32) | SET_OF(VTX_U32) | SET_OF(VTX_BOOL))
#define ALL_GLSL_SCALARS (SET_OF(VTX_BOOL + 1) - SET_OF(VTX_F16))

static void read_blocks(rng *random, vtx_rules rules, uint32_t scalars) {
    block_trial *trial =
        block_trial_create(random, (block_trial_desc){rules, scalars, 2, 2, block_extensions});
    vulkan_bindings bindings = results_of_size(sizeof trial->expected);
    for (const trial_block *block = trial->blocks; block < trial->blocks + trial->block_count;
         block++) {
        bindings.types[bindings.count] = block->is_uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                           : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        bindings.buffers[bindings.count++] =
            vulkan_buffer_create(block->bytes, block->layout->stride);
    }
    VkShaderModule shader = vulkan_compile("comp", trial->glsl);
    vulkan_begin();
    const vulkan_pipeline pipeline = vulkan_bind_compute(shader, &bindings);
    vkCmdDispatch(vulkan.commands, 1, 1, 1);
    vulkan_submit();
    block_trial_check(trial, bindings.buffers[0].mapped);

    vulkan_pipeline_destroy(pipeline);
    vkDestroyShaderModule(vulkan.device, shader, NULL);
    for (uint32_t i = 0; i < bindings.count; i++)
        vulkan_buffer_destroy(bindings.buffers[i]);
    block_trial_destroy(trial);
}

TEST(a_shader_reads_every_member_of_nested_blocks) {
    const vtx_rules rules[] = {VTX_RULES_STD140, VTX_RULES_STD430, VTX_RULES_SCALAR};
    rng random = {.state = 1};
    for (int round = 0; round < driver_rounds(3); round++)
        read_blocks(&random, rules[round % 3],
                    round % 6 < 3 ? ALL_GLSL_SCALARS : SCALARS_OF_32_BITS);
}

TEST(the_uniform_check_gives_the_validators_verdict) {
    const vtx_rules rules[] = {VTX_RULES_STD140, VTX_RULES_STD430, VTX_RULES_SCALAR};
    const vtx_limits limits = vtx_api_limits(VTX_API_VULKAN);
    rng random = {.state = 2};
    for (int round = 0; round < driver_rounds(6); round++) {
        block_trial *trial = block_trial_create(
            &random,
            (block_trial_desc){rules[round % 3], round % 2 ? ALL_GLSL_SCALARS : SCALARS_OF_32_BITS,
                               1, 0, block_extensions});
        const spirv_code code = spirv_compile("comp", trial->glsl);
        const bool accepted = vtx_check_uniform_layout(trial->blocks[0].layout, &limits, &error);
        if (accepted != spirv_is_valid(code))
            fail_msg("spirv-val disagrees with: %s\n%s", accepted ? "valid" : error.message,
                     trial->glsl);
        free(code.words);
        block_trial_destroy(trial);
    }
}

static void copy_texture(vtx_texture_desc desc, VkFormat format, uint32_t row_alignment) {
    texture_trial trial;
    texture_trial_begin(&trial, &desc,
                        (vtx_limits){.api = VTX_API_VULKAN, .row_pitch_alignment = row_alignment});
    VkBufferImageCopy ours[TRIAL_MAX_LEVELS];
    VkBufferImageCopy by_hand[TRIAL_MAX_LEVELS];
    for (uint32_t i = 0; i < trial.count; i++) {
        const packed_level *level = &trial.levels[i];
        ours[i] = vtx_vk_texture_copy(trial.footprints[i], VK_IMAGE_ASPECT_COLOR_BIT);
        by_hand[i] = (VkBufferImageCopy){
            .bufferOffset = level->offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level->mip, level->layer, 1},
            .imageExtent = {level->width, level->height, level->depth}};
    }
    const vulkan_buffer upload = vulkan_buffer_create(trial.staged, trial.staged_size);
    const vulkan_buffer staged = vulkan_buffer_create(NULL, trial.staged_size);
    const vulkan_buffer packed = vulkan_buffer_create(NULL, trial.pixels_size);
    vulkan_begin();
    vulkan_image image = vulkan_image_create(&desc, format, 0);
    vulkan_image_transition(&image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdCopyBufferToImage(vulkan.commands, upload.buffer, image.image, image.layout, trial.count,
                           ours);
    vulkan_image_transition(&image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vkCmdCopyImageToBuffer(vulkan.commands, image.image, image.layout, staged.buffer, trial.count,
                           ours);
    vkCmdCopyImageToBuffer(vulkan.commands, image.image, image.layout, packed.buffer, trial.count,
                           by_hand);
    vulkan_submit();
    texture_trial_check_packed(&trial, packed.mapped);
    texture_trial_check_staged(&trial, staged.mapped);

    vulkan_image_destroy(image);
    vulkan_buffer_destroy(upload);
    vulkan_buffer_destroy(staged);
    vulkan_buffer_destroy(packed);
    texture_trial_end(&trial);
}

TEST(mip_chains_go_up_and_come_back) {
    for (uint32_t rows = 1; rows <= 256; rows *= 16) {
        copy_texture((vtx_texture_desc){37, 19, 1, 3, 6, 4, 1, 1, 0, 0}, VK_FORMAT_R8G8B8A8_UNORM,
                     rows);
        copy_texture((vtx_texture_desc){37, 19, 1, 3, 6, 12, 1, 1, 0, 0}, VK_FORMAT_R32G32B32_UINT,
                     rows);
        copy_texture((vtx_texture_desc){13, 13, 1, 6, 4, 1, 1, 1, 0, 0}, VK_FORMAT_R8_UNORM, rows);
        copy_texture((vtx_texture_desc){9, 5, 21, 1, 5, 2, 1, 1, 0, 0}, VK_FORMAT_R16_UINT, rows);
        copy_texture((vtx_texture_desc){50, 27, 1, 2, 6, 16, 4, 4, 0, 0}, VK_FORMAT_BC7_UNORM_BLOCK,
                     rows);
    }
}

TEST(the_validation_layer_is_listening) {
    const VkBufferCreateInfo empty = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                      .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    VkBuffer buffer = VK_NULL_HANDLE;
    assert_int_equal(vulkan.messages, 0);
    print_message("one message about a buffer of size 0 is expected\n");
    vkCreateBuffer(vulkan.device, &empty, NULL, &buffer);
    vkDestroyBuffer(vulkan.device, buffer, NULL);
    assert_int_equal(vulkan.messages, 1);
    vulkan.messages = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shader_receives_every_vertex_format),
        cmocka_unit_test(an_orange_vertex_is_an_orange_pixel),
        cmocka_unit_test(a_shader_reads_every_member_of_nested_blocks),
        cmocka_unit_test(the_uniform_check_gives_the_validators_verdict),
        cmocka_unit_test(mip_chains_go_up_and_come_back),
        cmocka_unit_test(the_validation_layer_is_listening),
    };
    if (!vulkan_open())
        return driver_absent();
    int failures = RUN_TESTS(tests, NULL, NULL) + run_vulkan_format_tests();
    failures += run_vulkan_reflection_tests();
    vulkan_close();
    return failures != 0 || vulkan.messages != 0;
}
