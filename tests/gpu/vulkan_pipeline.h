/* Pipelines from GLSL. Each call records into vulkan.commands. */
#ifndef TESTS_GPU_VULKAN_PIPELINE_H
#define TESTS_GPU_VULKAN_PIPELINE_H

#include "vulkan_device.h"

#define PIPELINE_MAX_BUFFERS 9

typedef struct vulkan_pipeline {
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkPipelineLayout layout;
    VkPipeline pipeline;
} vulkan_pipeline;

/* Buffer n is at binding n. There is at least one. A sampled image takes `view` instead. */
typedef struct vulkan_bindings {
    uint32_t count;
    VkDescriptorType types[PIPELINE_MAX_BUFFERS];
    vulkan_buffer buffers[PIPELINE_MAX_BUFFERS];
    VkImageView view;
} vulkan_bindings;

VkShaderModule vulkan_compile(const char *stage, const char *glsl);

/* These two bind the pipeline and its buffers. */
vulkan_pipeline vulkan_bind_compute(VkShaderModule shader, const vulkan_bindings *bindings);

/* With a fragment shader it draws triangles on one RGBA8 pixel; without, points on nothing. */
vulkan_pipeline vulkan_bind_graphics(VkShaderModule vertex, VkShaderModule fragment,
                                     const VkPipelineVertexInputStateCreateInfo *input,
                                     const vulkan_bindings *bindings);

/* Only the pipeline of vulkan_bind_graphics. `constants`, for the fragment stage, may be NULL. */
VkPipeline vulkan_create_graphics(VkShaderModule vertex, VkShaderModule fragment,
                                  const VkSpecializationInfo *constants,
                                  const VkPipelineVertexInputStateCreateInfo *input,
                                  VkPipelineLayout layout);

/* target may be VK_NULL_HANDLE. */
void vulkan_draw(VkImageView target, uint32_t vertices, uint32_t instances);

void vulkan_pipeline_destroy(vulkan_pipeline pipeline);

#endif
