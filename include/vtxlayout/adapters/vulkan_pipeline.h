/* A pipeline's shaders as the parts of a VkPipelineLayout. Include the Vulkan adapter, which
 * includes this. */
#ifndef VTXLAYOUT_ADAPTERS_VULKAN_PIPELINE_H
#define VTXLAYOUT_ADAPTERS_VULKAN_PIPELINE_H

#include "../pipeline.h"
#include "common.h"

/* VK_DESCRIPTOR_TYPE_MAX_ENUM for a kind that Vulkan lacks. A shader does not say whether a buffer
 * has a dynamic offset; change the type of those that do. */
static inline VkDescriptorType vtx_vk_descriptor_type(vtx_resource_kind kind) {
    switch (kind) {
    case VTX_RESOURCE_UNIFORM_BUFFER:
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    case VTX_RESOURCE_STORAGE_BUFFER:
        return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    case VTX_RESOURCE_TEXTURE:
        return VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
    case VTX_RESOURCE_STORAGE_TEXTURE:
        return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    case VTX_RESOURCE_SAMPLER:
        return VK_DESCRIPTOR_TYPE_SAMPLER;
    case VTX_RESOURCE_COMBINED_SAMPLER:
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    case VTX_RESOURCE_TEXEL_BUFFER:
        return VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    case VTX_RESOURCE_STORAGE_TEXEL_BUFFER:
        return VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    case VTX_RESOURCE_INPUT_ATTACHMENT:
        return VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
#ifdef VK_KHR_acceleration_structure
    case VTX_RESOURCE_ACCELERATION_STRUCTURE:
        return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
#endif
    default:
        return VK_DESCRIPTOR_TYPE_MAX_ENUM;
    }
}

static inline bool vtx_vk_binding_(const vtx_resource *resource, uint32_t runtime_count,
                                   VkDescriptorSetLayoutBinding *binding, vtx_error *error) {
    memset(binding, 0, sizeof *binding);
    binding->binding = resource->binding;
    binding->descriptorType = vtx_vk_descriptor_type(resource->kind);
    binding->descriptorCount =
        resource->count == VTX_RUNTIME_SIZED ? runtime_count : resource->count;
    binding->stageFlags = resource->stages;
    if (binding->descriptorType == VK_DESCRIPTOR_TYPE_MAX_ENUM)
        return vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED, resource->name,
                                 "Vulkan has no descriptor for this kind of resource");
    return binding->descriptorCount != 0 ||
           vtx_adapter_fail_(error, VTX_ERROR_ARGUMENT, resource->name,
                             "the shader gives this array no length; pass one as runtime_count");
}

/* Checks the shaders as vtx_check_pipeline does, and fills *count bindings, in rising order, for
 * the VkDescriptorSetLayoutCreateInfo of one set. An array without a length gets `runtime_count`
 * descriptors. `bindings` may be NULL to ask only for the count. */
static inline bool vtx_vk_set_bindings(const vtx_pipeline_shader *shaders, size_t shader_count,
                                       uint32_t set, uint32_t runtime_count,
                                       VkDescriptorSetLayoutBinding *bindings, size_t capacity,
                                       uint32_t *count, vtx_error *error) {
    vtx_resource next;
    VkDescriptorSetLayoutBinding trial;
    uint32_t found = 0;
    if (!vtx_adapter_needs_(count, "count", error) ||
        !vtx_check_pipeline(shaders, shader_count, NULL, error))
        return false;
    for (uint32_t from = 0; vtx_pipeline_next_resource(shaders, shader_count, set, from, &next);
         from = next.binding + 1, found++)
        if (!vtx_vk_binding_(&next, runtime_count, &trial, error))
            return false;
    if (bindings && found > capacity)
        return vtx_adapter_fail_(error, VTX_ERROR_BOUNDS, "bindings",
                                 "has too little room for the set; pass NULL to get the count");
    for (uint32_t from = 0;
         bindings && vtx_pipeline_next_resource(shaders, shader_count, set, from, &next);
         from = next.binding + 1)
        vtx_vk_binding_(&next, runtime_count, bindings++, NULL);
    *count = found;
    return true;
}

/* vtx_pipeline_push_ranges, for a VkPipelineLayoutCreateInfo. NULL limits are those that every
 * device has. VTX_MAX_PUSH_RANGES is always room enough. */
static inline bool vtx_vk_push_ranges(const vtx_pipeline_shader *shaders, size_t shader_count,
                                      const vtx_limits *limits, VkPushConstantRange *ranges,
                                      size_t capacity, uint32_t *count, vtx_error *error) {
    const vtx_limits guaranteed = vtx_api_limits(VTX_API_VULKAN);
    vtx_push_range found[VTX_MAX_PUSH_RANGES];
    size_t found_count = 0;
    if (!vtx_adapter_needs_(ranges, "ranges", error) ||
        !vtx_adapter_needs_(count, "count", error) ||
        !vtx_pipeline_push_ranges(shaders, shader_count, limits ? limits : &guaranteed, found,
                                  &found_count, error))
        return false;
    if (found_count > capacity)
        return vtx_adapter_fail_(error, VTX_ERROR_BOUNDS, "ranges",
                                 "has too little room; give it one for each stage");
    for (size_t i = 0; i < found_count; i++) {
        ranges[i].stageFlags = found[i].stages;
        ranges[i].offset = found[i].offset;
        ranges[i].size = found[i].size;
    }
    *count = (uint32_t)found_count;
    return true;
}

#endif
