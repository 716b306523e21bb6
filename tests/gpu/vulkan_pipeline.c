#include "vulkan_pipeline.h"

#include <stdlib.h>

#include "spirv_tools.h"

VkShaderModule vulkan_compile(const char *stage, const char *glsl) {
    const spirv_code code = spirv_compile(stage, glsl);
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = code.size, .pCode = code.words};
    VkShaderModule module;
    assert_vk(vkCreateShaderModule(vulkan.device, &info, NULL, &module));
    free(code.words);
    return module;
}

static vulkan_pipeline create_layout(const vulkan_bindings *bindings) {
    VkDescriptorSetLayoutBinding slots[PIPELINE_MAX_BUFFERS];
    VkDescriptorPoolSize sizes[PIPELINE_MAX_BUFFERS];
    for (uint32_t i = 0; i < bindings->count; i++) {
        slots[i] =
            (VkDescriptorSetLayoutBinding){i, bindings->types[i], 1, VK_SHADER_STAGE_ALL, NULL};
        sizes[i] = (VkDescriptorPoolSize){bindings->types[i], 1};
    }
    vulkan_pipeline result = {0};
    const VkDescriptorSetLayoutCreateInfo set = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = bindings->count,
        .pBindings = slots};
    const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1, .poolSizeCount = bindings->count,
                                             .pPoolSizes = sizes};
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &result.set_layout};
    assert_vk(vkCreateDescriptorSetLayout(vulkan.device, &set, NULL, &result.set_layout));
    assert_vk(vkCreateDescriptorPool(vulkan.device, &pool, NULL, &result.pool));
    assert_vk(vkCreatePipelineLayout(vulkan.device, &layout, NULL, &result.layout));
    return result;
}

static void bind(const vulkan_pipeline *pipeline, VkPipelineBindPoint point,
                 const vulkan_bindings *bindings) {
    const VkDescriptorSetAllocateInfo info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, .descriptorPool = pipeline->pool,
        .descriptorSetCount = 1, .pSetLayouts = &pipeline->set_layout};
    VkDescriptorSet set;
    assert_vk(vkAllocateDescriptorSets(vulkan.device, &info, &set));
    for (uint32_t i = 0; i < bindings->count; i++) {
        const VkDescriptorBufferInfo buffer = {bindings->buffers[i].buffer, 0, VK_WHOLE_SIZE};
        const VkDescriptorImageInfo image = {VK_NULL_HANDLE, bindings->view,
                                             VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        const VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            .dstSet = set,
                                            .dstBinding = i,
                                            .descriptorCount = 1,
                                            .descriptorType = bindings->types[i],
                                            .pImageInfo = &image,
                                            .pBufferInfo = &buffer};
        vkUpdateDescriptorSets(vulkan.device, 1, &write, 0, NULL);
    }
    vkCmdBindPipeline(vulkan.commands, point, pipeline->pipeline);
    vkCmdBindDescriptorSets(vulkan.commands, point, pipeline->layout, 0, 1, &set, 0, NULL);
}

static VkPipelineShaderStageCreateInfo stage_of(VkShaderStageFlagBits stage,
                                                VkShaderModule module) {
    return (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = stage, .module = module, .pName = "main"};
}

vulkan_pipeline vulkan_bind_compute(VkShaderModule shader, const vulkan_bindings *bindings) {
    vulkan_pipeline result = create_layout(bindings);
    const VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stage_of(VK_SHADER_STAGE_COMPUTE_BIT, shader), .layout = result.layout};
    assert_vk(
        vkCreateComputePipelines(vulkan.device, VK_NULL_HANDLE, 1, &info, NULL, &result.pipeline));
    bind(&result, VK_PIPELINE_BIND_POINT_COMPUTE, bindings);
    return result;
}

VkPipeline vulkan_create_graphics(VkShaderModule vertex, VkShaderModule fragment,
                                  const VkSpecializationInfo *constants,
                                  const VkPipelineVertexInputStateCreateInfo *input,
                                  VkPipelineLayout layout) {
    const uint32_t targets = fragment ? 1 : 0;
    VkPipelineShaderStageCreateInfo stages[] = {stage_of(VK_SHADER_STAGE_VERTEX_BIT, vertex),
                                                stage_of(VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};
    stages[1].pSpecializationInfo = constants;
    const VkPipelineRenderingCreateInfo rendering = {
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, .colorAttachmentCount = targets,
        .pColorAttachmentFormats = &(VkFormat){VK_FORMAT_R8G8B8A8_UNORM}};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology =
            fragment ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST : VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
        .pViewports = &(VkViewport){0, 0, 1, 1, 0, 1}, .scissorCount = 1,
        .pScissors = &(VkRect2D){.extent = {1, 1}}};
    const VkPipelineRasterizationStateCreateInfo rasterization = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .rasterizerDiscardEnable = !fragment, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendStateCreateInfo blend = {
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = targets,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}};
    const VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &rendering,
        .stageCount = 1 + targets,
        .pStages = stages,
        .pVertexInputState = input,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &samples,
        .pColorBlendState = &blend,
        .layout = layout,
    };
    VkPipeline pipeline;
    assert_vk(vkCreateGraphicsPipelines(vulkan.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

vulkan_pipeline vulkan_bind_graphics(VkShaderModule vertex, VkShaderModule fragment,
                                     const VkPipelineVertexInputStateCreateInfo *input,
                                     const vulkan_bindings *bindings) {
    vulkan_pipeline result = create_layout(bindings);
    result.pipeline = vulkan_create_graphics(vertex, fragment, NULL, input, result.layout);
    bind(&result, VK_PIPELINE_BIND_POINT_GRAPHICS, bindings);
    return result;
}

void vulkan_draw(VkImageView target, uint32_t vertices, uint32_t instances) {
    const VkRenderingAttachmentInfo color = {
        VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .imageView = target,
        .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    const VkRenderingInfo info = {VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea.extent = {1, 1},
                                  .layerCount = 1, .colorAttachmentCount = target ? 1 : 0,
                                  .pColorAttachments = &color};
    vkCmdBeginRendering(vulkan.commands, &info);
    vkCmdDraw(vulkan.commands, vertices, instances, 0, 0);
    vkCmdEndRendering(vulkan.commands);
}

void vulkan_pipeline_destroy(vulkan_pipeline pipeline) {
    vkDestroyPipeline(vulkan.device, pipeline.pipeline, NULL);
    vkDestroyPipelineLayout(vulkan.device, pipeline.layout, NULL);
    vkDestroyDescriptorPool(vulkan.device, pipeline.pool, NULL);
    vkDestroyDescriptorSetLayout(vulkan.device, pipeline.set_layout, NULL);
}
