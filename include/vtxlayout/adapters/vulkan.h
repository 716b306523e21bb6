/* Layouts and footprints as Vulkan's structs. Header-only, for C and C++. It calls no Vulkan
 * function, so it works with any loader; include volk.h, where that is used, before it. */
#ifndef VTXLAYOUT_ADAPTERS_VULKAN_H
#define VTXLAYOUT_ADAPTERS_VULKAN_H

#include <vulkan/vulkan_core.h>

#include "common.h"
#include "vulkan_pipeline.h"

/* A type that Vulkan lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has.
 * vtx_vertex_format_is_optional says whether a device may lack the format. */
static inline bool vtx_vk_vertex_format(vtx_type type, VkFormat *format, vtx_error *error) {
#define VTX_FAMILY_(n, suffix)                                                                     \
    {                                                                                              \
        VK_FORMAT_R##n##suffix, VK_FORMAT_R##n##G##n##suffix, VK_FORMAT_R##n##G##n##B##n##suffix,  \
            VK_FORMAT_R##n##G##n##B##n##A##n##suffix                                               \
    }
    static const vtx_format_row_ rows[] = {
        {VTX_F32, VTX_FAMILY_(32, _SFLOAT)},
        {VTX_F16, VTX_FAMILY_(16, _SFLOAT)},
        {VTX_F64, VTX_FAMILY_(64, _SFLOAT)},
        {VTX_U8, VTX_FAMILY_(8, _UINT)},
        {VTX_I8, VTX_FAMILY_(8, _SINT)},
        {VTX_U16, VTX_FAMILY_(16, _UINT)},
        {VTX_I16, VTX_FAMILY_(16, _SINT)},
        {VTX_U32, VTX_FAMILY_(32, _UINT)},
        {VTX_I32, VTX_FAMILY_(32, _SINT)},
        {VTX_U64, VTX_FAMILY_(64, _UINT)},
        {VTX_I64, VTX_FAMILY_(64, _SINT)},
        {VTX_UNORM8, VTX_FAMILY_(8, _UNORM)},
        {VTX_SNORM8, VTX_FAMILY_(8, _SNORM)},
        {VTX_UNORM16, VTX_FAMILY_(16, _UNORM)},
        {VTX_SNORM16, VTX_FAMILY_(16, _SNORM)},
        /* PACK32 names list the high bits first. */
        {VTX_UNORM10_10_10_2, {VK_FORMAT_A2B10G10R10_UNORM_PACK32}},
        {VTX_SNORM10_10_10_2, {VK_FORMAT_A2B10G10R10_SNORM_PACK32}},
        {VTX_UFLOAT11_11_10, {VK_FORMAT_B10G11R11_UFLOAT_PACK32}},
        {VTX_UFLOAT9_9_9_E5, {VK_FORMAT_E5B9G9R9_UFLOAT_PACK32}},
        {VTX_UNORM8X4_BGRA, {VK_FORMAT_B8G8R8A8_UNORM}},
    };
#undef VTX_FAMILY_
    if (!vtx_adapter_needs_(format, "format", error) ||
        !vtx_vertex_format(type, VTX_API_VULKAN, &type, error))
        return false;
    *format = (VkFormat)vtx_spell_format_(rows, VTX_COUNTOF(rows), type);
    return true;
}

/* For VTX_U16 and VTX_U32. */
static inline bool vtx_vk_index_format(vtx_type type, VkIndexType *format, vtx_error *error) {
    if (!vtx_adapter_check_index_(type, format, error))
        return false;
    *format = type == VTX_U16 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32;
    return true;
}

/* Checks the layout as vtx_bind_attributes does, and fills one binding and *count attributes for a
 * VkPipelineVertexInputStateCreateInfo. */
static inline bool vtx_vk_vertex_layout(const vtx_layout *layout, vtx_binding binding,
                                        VkVertexInputAttributeDescription *attributes,
                                        size_t capacity, uint32_t *count,
                                        VkVertexInputBindingDescription *buffer, vtx_error *error) {
    vtx_attribute bound[VTX_MAX_LOCATIONS];
    size_t bound_count = 0;
    if (!vtx_adapter_needs_(attributes, "attributes", error) ||
        !vtx_adapter_needs_(count, "count", error) ||
        !vtx_adapter_needs_(buffer, "buffer", error) ||
        !vtx_bind_attributes(layout, VTX_API_VULKAN, binding, bound, capacity, &bound_count, error))
        return false;
    for (size_t i = 0; i < bound_count; i++) {
        attributes[i].location = bound[i].location;
        attributes[i].binding = binding.slot;
        vtx_vk_vertex_format(bound[i].type, &attributes[i].format, NULL);
        attributes[i].offset = bound[i].offset;
    }
    *count = (uint32_t)bound_count;
    buffer->binding = binding.slot;
    buffer->stride = layout->stride;
    buffer->inputRate =
        binding.per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX;
    return true;
}

/* Only an unknown format fails. Ask the device whether it has the result. */
static inline bool vtx_vk_texture_format(vtx_format format, VkFormat *result, vtx_error *error) {
    if (!vtx_adapter_needs_(result, "result", error) ||
        !vtx_format_to_api(format, VTX_API_VULKAN, NULL, error))
        return false;
    *result = (VkFormat)format;
    return true;
}

/* The aspect of a footprint's plane; colour if it has no format. */
static inline VkImageAspectFlags vtx_vk_texture_aspect(vtx_footprint footprint) {
    const vtx_format_info info = vtx_format_describe(footprint.format);
    if (info.depth || info.stencil)
        return info.depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_STENCIL_BIT;
    if (vtx_format_describe(footprint.texture_format).planes < 2)
        return VK_IMAGE_ASPECT_COLOR_BIT;
    return footprint.plane == 0   ? VK_IMAGE_ASPECT_PLANE_0_BIT
           : footprint.plane == 1 ? VK_IMAGE_ASPECT_PLANE_1_BIT
                                  : VK_IMAGE_ASPECT_PLANE_2_BIT;
}

/* A region for vkCmdCopyBufferToImage or its reverse, from a footprint that was made with Vulkan's
 * limits. Its imageOffset is zero. Pass 0 for the footprint's own aspect. */
static inline VkBufferImageCopy vtx_vk_texture_copy(vtx_footprint footprint,
                                                    VkImageAspectFlags aspect) {
    VkBufferImageCopy copy;
    memset(&copy, 0, sizeof copy);
    copy.bufferOffset = footprint.offset;
    copy.bufferRowLength = footprint.row_length;
    copy.bufferImageHeight = footprint.image_height;
    copy.imageSubresource.aspectMask = aspect != 0 ? aspect : vtx_vk_texture_aspect(footprint);
    copy.imageSubresource.mipLevel = footprint.mip_level;
    copy.imageSubresource.baseArrayLayer = footprint.layer;
    copy.imageSubresource.layerCount = 1;
    copy.imageExtent.width = footprint.width;
    copy.imageExtent.height = footprint.height;
    copy.imageExtent.depth = footprint.depth;
    return copy;
}

/* A device's own limits. Set any_uniform_placement as well if scalarBlockLayout is enabled. */
static inline vtx_limits vtx_vk_limits(const VkPhysicalDeviceLimits *device) {
    vtx_limits limits = vtx_api_limits(VTX_API_VULKAN);
    if (device) {
        limits.max_vertex_stride = device->maxVertexInputBindingStride;
        limits.max_vertex_attributes = device->maxVertexInputAttributes;
        limits.max_vertex_buffers = device->maxVertexInputBindings;
        limits.max_vertex_attribute_offset = device->maxVertexInputAttributeOffset;
        limits.max_push_constant_size = device->maxPushConstantsSize;
        limits.max_uniform_size = device->maxUniformBufferRange;
        limits.uniform_offset_alignment = (uint32_t)device->minUniformBufferOffsetAlignment;
    }
    return limits;
}

#endif
