/* A draw whose pipeline layout and buffer sizes come from reflection alone, judged by a driver and
 * the validation layer. */
#include <stdlib.h>
#include <vtxlayout/adapters/vulkan.h>

#include "reflection.h"
#include "spirv_tools.h"
#include "vulkan_pipeline.h"

enum {
    MOST_SETS = 3,
    MOST_BINDINGS = 4,
    LIGHTS = 2
};

#define DECLARATIONS                                                                               \
    "#version 450\n"                                                                               \
    "struct Light { vec3 position; float range; mat4 shadow; vec2 cone; };"                        \
    "layout(binding = 3) uniform Scene { vec4 tint; vec3 eye; };"                                  \
    "layout(binding = 1) readonly buffer Lights { Light lights[]; };"

static const char vertex_glsl[] = DECLARATIONS
    "layout(push_constant) uniform Push { float scale; };"
    "layout(location = 0) flat out float lit;"
    "void main() {"
    "    lit = eye.z * scale + lights[1].cone.y;"
    "    gl_Position = vec4(gl_VertexIndex % 2 * 4 - 1, gl_VertexIndex / 2 * 4 - 1, 0, 1);"
    "}";

static const char fragment_glsl[] =
    DECLARATIONS "layout(constant_id = 0) const int MAPS = 1;"
                 "layout(push_constant) uniform Push { layout(offset = 16) float bias; };"
                 "layout(set = 2, binding = 0) uniform texture2D maps[MAPS];"
                 "layout(set = 2, binding = 1) uniform sampler nearest;"
                 "layout(set = 2, binding = 2) uniform sampler2D combined;"
                 "layout(set = 2, binding = 5) writeonly buffer Result { vec4 seen; float count; };"
                 "layout(location = 0) flat in float lit;"
                 "layout(location = 0) out vec4 color;"
                 "void main() {"
                 "    seen = vec4(lit + lights[0].cone.y, bias, texture(sampler2D(maps[MAPS - 1], "
                 "nearest), vec2(0)).r,"
                 "                texture(combined, vec2(0)).g + tint.w);"
                 "    count = lights.length();"
                 "    color = vec4(0);"
                 "}";

static vtx_error error;

/* Everything that the draw needs. */
typedef struct scene {
    vtx_shader *owned[2];
    vtx_pipeline_shader shaders[2];
    VkShaderModule modules[2];
    uint32_t set_count, range_count;
    VkDescriptorSetLayout set_layouts[MOST_SETS];
    VkDescriptorPool pools[MOST_SETS];
    VkDescriptorSet sets[MOST_SETS];
    VkPushConstantRange ranges[VTX_MAX_PUSH_RANGES];
    VkPipelineLayout layout;
    vulkan_buffer buffers[MOST_BINDINGS]; /* in the order of their sets and bindings */
    size_t buffer_count;
    vulkan_image images[2]; /* the texture and the target */
    VkImageView views[2];
    VkSampler sampler;
} scene;

static void add_stage(scene *s, int index, const char *stage, const char *glsl) {
    const spirv_code code = spirv_compile(stage, glsl);
    const vtx_shader_desc desc = {VTX_LANGUAGE_SPIRV, code.words, code.size,
                                  .defines = &(vtx_define){"MAPS", "3"}, .define_count = 1};
    s->owned[index] = vtx_shader_create(&desc, NULL, &error);
    assert_succeeds(s->owned[index], error);
    s->shaders[index].shader = s->owned[index];
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = code.size, .pCode = code.words};
    assert_vk(vkCreateShaderModule(vulkan.device, &info, NULL, &s->modules[index]));
    free(code.words);
}

static void create_set(scene *s, uint32_t set) {
    VkDescriptorSetLayoutBinding bindings[MOST_BINDINGS];
    VkDescriptorSetLayoutCreateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                            .pBindings = bindings};
    assert_succeeds(vtx_vk_set_bindings(s->shaders, 2, set, 0, bindings, MOST_BINDINGS,
                                        &info.bindingCount, &error),
                    error);
    assert_vk(vkCreateDescriptorSetLayout(vulkan.device, &info, NULL, &s->set_layouts[set]));
    if (info.bindingCount == 0)
        return;
    VkDescriptorPoolSize sizes[MOST_BINDINGS];
    for (uint32_t i = 0; i < info.bindingCount; i++)
        sizes[i] = (VkDescriptorPoolSize){bindings[i].descriptorType, bindings[i].descriptorCount};
    const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1, .poolSizeCount = info.bindingCount,
                                             .pPoolSizes = sizes};
    assert_vk(vkCreateDescriptorPool(vulkan.device, &pool, NULL, &s->pools[set]));
    const VkDescriptorSetAllocateInfo one = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = s->pools[set],
        .descriptorSetCount = 1, .pSetLayouts = &s->set_layouts[set]};
    assert_vk(vkAllocateDescriptorSets(vulkan.device, &one, &s->sets[set]));
}

static void create_pipeline_layout(scene *s) {
    assert_succeeds(vtx_check_pipeline(s->shaders, 2, &s->set_count, &error), error);
    assert_int_equal(s->set_count, MOST_SETS);
    for (uint32_t set = 0; set < s->set_count; set++)
        create_set(s, set);
    assert_succeeds(vtx_vk_push_ranges(s->shaders, 2, NULL, s->ranges, VTX_MAX_PUSH_RANGES,
                                       &s->range_count, &error),
                    error);
    const VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = s->set_count,
        .pSetLayouts = s->set_layouts, .pushConstantRangeCount = s->range_count,
        .pPushConstantRanges = s->ranges};
    assert_vk(vkCreatePipelineLayout(vulkan.device, &info, NULL, &s->layout));
}

static void create_images(scene *s) {
    const vtx_texture_desc pixel = {1, 1, 1, 1, .mip_levels = 1};
    const VkImageSubresourceRange all = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    for (int i = 0; i < 2; i++) {
        s->images[i] =
            vulkan_image_create(&pixel, VK_FORMAT_R8G8B8A8_UNORM,
                                VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
        const VkImageViewCreateInfo view = {
            VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = s->images[i].image,
            .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = VK_FORMAT_R8G8B8A8_UNORM,
            .subresourceRange = all};
        assert_vk(vkCreateImageView(vulkan.device, &view, NULL, &s->views[i]));
    }
    vulkan_image_transition(&s->images[0], VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdClearColorImage(vulkan.commands, s->images[0].image, s->images[0].layout,
                         &(VkClearColorValue){{1, 1, 0, 0}}, 1, &all);
    vulkan_image_transition(&s->images[0], VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    vulkan_image_transition(&s->images[1], VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    assert_vk(vkCreateSampler(
        vulkan.device, &(VkSamplerCreateInfo){.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO}, NULL,
        &s->sampler));
}

/* A block that is an array of structs gets LIGHTS of them. */
static size_t size_of_buffer(const vtx_block *block) {
    const vtx_layout *element = block->layout->members[0].nested;
    return element ? (size_t)LIGHTS * element->stride : block->size;
}

static void bind_resource(scene *s, const vtx_resource *resource) {
    VkDescriptorBufferInfo buffer = {.range = VK_WHOLE_SIZE};
    if (resource->block) {
        s->buffers[s->buffer_count] = vulkan_buffer_create(NULL, size_of_buffer(resource->block));
        buffer.buffer = s->buffers[s->buffer_count++].buffer;
    }
    const VkDescriptorImageInfo image = {s->sampler, s->views[0], s->images[0].layout};
    for (uint32_t i = 0; i < resource->count; i++) {
        const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            .dstSet = s->sets[resource->set],
                                            .dstBinding = resource->binding,
                                            .dstArrayElement = i,
                                            .descriptorCount = 1,
                                            .descriptorType =
                                                vtx_vk_descriptor_type(resource->kind),
                                            .pImageInfo = &image,
                                            .pBufferInfo = &buffer};
        vkUpdateDescriptorSets(vulkan.device, 1, &write, 0, NULL);
    }
}

static void bind_resources(scene *s) {
    vtx_resource next;
    for (uint32_t set = 0; set < s->set_count; set++) {
        for (uint32_t from = 0; vtx_pipeline_next_resource(s->shaders, 2, set, from, &next);
             from = next.binding + 1)
            bind_resource(s, &next);
        if (s->sets[set])
            vkCmdBindDescriptorSets(vulkan.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, s->layout,
                                    set, 1, &s->sets[set], 0, NULL);
    }
    for (uint32_t i = 0; i < s->range_count; i++)
        vkCmdPushConstants(vulkan.commands, s->layout, s->ranges[i].stageFlags, s->ranges[i].offset,
                           s->ranges[i].size, &(float){(float)(2 + i)});
}

/* Sets one member in each of `count` records. */
static void write_member(const scene *s, const char *name, vulkan_buffer buffer, vtx_source source,
                         size_t count) {
    const vtx_layout *layout = vtx_shader_layout(s->owned[1], name, &error);
    assert_succeeds(layout && vtx_write_records(layout, buffer.mapped, count * layout->stride,
                                                (vtx_range){.count = count}, &source, 1, &error),
                    error);
}

static VkPipeline draw_scene(const scene *s) {
    const VkSpecializationInfo three_maps = {
        1,
        &(VkSpecializationMapEntry){vtx_shader_constants(s->owned[1], NULL)->id, 0,
                                    sizeof(int32_t)},
        sizeof(int32_t), &(int32_t){3}};
    const VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipeline pipeline =
        vulkan_create_graphics(s->modules[0], s->modules[1], &three_maps, &input, s->layout);
    vkCmdBindPipeline(vulkan.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vulkan_draw(s->views[1], 3, 1);
    return pipeline;
}

static void destroy_scene(const scene *s) {
    vkDestroyPipelineLayout(vulkan.device, s->layout, NULL);
    vkDestroySampler(vulkan.device, s->sampler, NULL);
    for (uint32_t set = 0; set < s->set_count; set++) {
        vkDestroyDescriptorPool(vulkan.device, s->pools[set], NULL);
        vkDestroyDescriptorSetLayout(vulkan.device, s->set_layouts[set], NULL);
    }
    for (size_t i = 0; i < s->buffer_count; i++)
        vulkan_buffer_destroy(s->buffers[i]);
    for (int i = 0; i < 2; i++) {
        vkDestroyImageView(vulkan.device, s->views[i], NULL);
        vulkan_image_destroy(s->images[i]);
        vkDestroyShaderModule(vulkan.device, s->modules[i], NULL);
        vtx_shader_destroy(s->owned[i]);
    }
}

TEST(a_pipeline_is_built_from_reflection_alone) {
    scene s = {0};
    add_stage(&s, 0, "vert", vertex_glsl);
    add_stage(&s, 1, "frag", fragment_glsl);
    create_pipeline_layout(&s);
    vulkan_begin();
    create_images(&s);
    bind_resources(&s);
    assert_int_equal(s.buffer_count, 3);
    const float cones[LIGHTS][2] = {{0, 100}, {0, 1000}};
    const float eye[3] = {0, 0, 7};
    write_member(&s, "Light", s.buffers[0],
                 (vtx_source){"cone", VTX_VEC2F, cones, .size = sizeof cones}, LIGHTS);
    write_member(&s, "Scene", s.buffers[1], (vtx_source){"eye", VTX_VEC3F, eye, .size = sizeof eye},
                 1);
    VkPipeline pipeline = draw_scene(&s);
    vulkan_submit();
    const float expected[] = {7 * 2 + 1000 + 100, 3, 1, 1, LIGHTS};
    assert_memory_equal(s.buffers[2].mapped, expected, sizeof expected);
    vkDestroyPipeline(vulkan.device, pipeline, NULL);
    destroy_scene(&s);
}

int run_vulkan_reflection_tests(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_pipeline_is_built_from_reflection_alone)};
    return RUN_NAMED_TESTS("reflection", tests, NULL, NULL);
}
