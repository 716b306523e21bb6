/* A pipeline's shaders as the parts of a WGPUPipelineLayout. Include the WebGPU adapter, which
 * includes this. */
#ifndef VTXLAYOUT_ADAPTERS_WEBGPU_PIPELINE_H
#define VTXLAYOUT_ADAPTERS_WEBGPU_PIPELINE_H

#include "../pipeline.h"
#include "common.h"
#include "webgpu_formats.h"

/* Of vtx_stage bits. Those of stages that WebGPU lacks are dropped. */
static inline WGPUShaderStage vtx_wgpu_visibility(uint32_t stages) {
    return (stages & VTX_STAGE_VERTEX ? WGPUShaderStage_Vertex : WGPUShaderStage_None) |
           (stages & VTX_STAGE_FRAGMENT ? WGPUShaderStage_Fragment : WGPUShaderStage_None) |
           (stages & VTX_STAGE_COMPUTE ? WGPUShaderStage_Compute : WGPUShaderStage_None);
}

static inline WGPUTextureViewDimension vtx_wgpu_view_dimension_(const vtx_resource *texture) {
    if (texture->dimension == VTX_DIMENSION_1D)
        return WGPUTextureViewDimension_1D;
    if (texture->dimension == VTX_DIMENSION_3D)
        return WGPUTextureViewDimension_3D;
    if (texture->dimension == VTX_DIMENSION_CUBE)
        return texture->arrayed ? WGPUTextureViewDimension_CubeArray
                                : WGPUTextureViewDimension_Cube;
    return texture->arrayed ? WGPUTextureViewDimension_2DArray : WGPUTextureViewDimension_2D;
}

static inline WGPUTextureSampleType vtx_wgpu_sample_type_(const vtx_resource *texture) {
    if (texture->depth)
        return WGPUTextureSampleType_Depth;
    if (texture->sample_type == VTX_I32)
        return WGPUTextureSampleType_Sint;
    if (texture->sample_type == VTX_U32)
        return WGPUTextureSampleType_Uint;
    return texture->sampled ? WGPUTextureSampleType_Float : WGPUTextureSampleType_UnfilterableFloat;
}

static inline bool vtx_wgpu_storage_texture_(const vtx_resource *texture,
                                             WGPUStorageTextureBindingLayout *layout,
                                             vtx_error *error) {
    layout->access = WGPUStorageTextureAccess_ReadWrite;
    if (!texture->readable)
        layout->access = WGPUStorageTextureAccess_WriteOnly;
    else if (!texture->writable)
        layout->access = WGPUStorageTextureAccess_ReadOnly;
    layout->viewDimension = vtx_wgpu_view_dimension_(texture);
    return vtx_wgpu_texture_format(texture->format, &layout->format, NULL) ||
           vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED, texture->name,
                             "a storage texture needs a format that webgpu.h has");
}

static inline bool vtx_wgpu_entry_(const vtx_resource *resource, WGPUBindGroupLayoutEntry *entry,
                                   vtx_error *error) {
    memset(entry, 0, sizeof *entry);
    entry->binding = resource->binding;
    entry->visibility = vtx_wgpu_visibility(resource->stages);
    entry->buffer.minBindingSize = resource->block ? resource->block->min_binding_size : 0;
    if (resource->count != 1)
        return vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED, resource->name,
                                 "WebGPU has no arrays of bindings");
    switch (resource->kind) {
    case VTX_RESOURCE_UNIFORM_BUFFER:
        entry->buffer.type = WGPUBufferBindingType_Uniform;
        return true;
    case VTX_RESOURCE_STORAGE_BUFFER:
        entry->buffer.type = resource->writable ? WGPUBufferBindingType_Storage
                                                : WGPUBufferBindingType_ReadOnlyStorage;
        return true;
    case VTX_RESOURCE_SAMPLER:
        entry->sampler.type =
            resource->depth ? WGPUSamplerBindingType_Comparison : WGPUSamplerBindingType_Filtering;
        return true;
    case VTX_RESOURCE_TEXTURE:
        entry->texture.sampleType = vtx_wgpu_sample_type_(resource);
        entry->texture.viewDimension = vtx_wgpu_view_dimension_(resource);
        entry->texture.multisampled = resource->multisampled;
        return true;
    case VTX_RESOURCE_STORAGE_TEXTURE:
        return vtx_wgpu_storage_texture_(resource, &entry->storageTexture, error);
    default:
        return vtx_adapter_fail_(
            error, VTX_ERROR_UNSUPPORTED, resource->name,
            resource->kind == VTX_RESOURCE_COMBINED_SAMPLER
                ? "WebGPU needs the texture and the sampler at bindings of their own"
                : "webgpu.h has no entry for this kind of resource");
    }
}

/* Checks the shaders as vtx_check_pipeline does, and fills *count entries, in rising order, for the
 * WGPUBindGroupLayoutDescriptor of one group. `entries` may be NULL to ask only for the count.
 *
 * What a shader does not say is as in WebGPU's automatic layouts: no buffer has a dynamic offset,
 * samplers filter, and a float texture must be filterable only if it may be sampled. */
static inline bool vtx_wgpu_group_entries(const vtx_pipeline_shader *shaders, size_t shader_count,
                                          uint32_t group, WGPUBindGroupLayoutEntry *entries,
                                          size_t capacity, size_t *count, vtx_error *error) {
    vtx_resource next;
    WGPUBindGroupLayoutEntry trial;
    size_t found = 0;
    if (!vtx_adapter_needs_(count, "count", error) ||
        !vtx_check_pipeline(shaders, shader_count, NULL, error))
        return false;
    for (uint32_t from = 0; vtx_pipeline_next_resource(shaders, shader_count, group, from, &next);
         from = next.binding + 1, found++)
        if (!vtx_wgpu_entry_(&next, &trial, error))
            return false;
    if (entries && found > capacity)
        return vtx_adapter_fail_(error, VTX_ERROR_BOUNDS, "entries",
                                 "has too little room for the group; pass NULL to get the count");
    for (uint32_t from = 0;
         entries && vtx_pipeline_next_resource(shaders, shader_count, group, from, &next);
         from = next.binding + 1)
        vtx_wgpu_entry_(&next, entries++, NULL);
    *count = found;
    return true;
}

/* WebGPU's push constants are one range from byte 0: *size is the pipeline layout's immediateSize,
 * and 0 if there are none. *visibility, which may be NULL, is for wgpu's WGPUPushConstantRange.
 * NULL limits are those that every device has. */
static inline bool vtx_wgpu_push_range(const vtx_pipeline_shader *shaders, size_t shader_count,
                                       const vtx_limits *limits, uint32_t *size,
                                       WGPUShaderStage *visibility, vtx_error *error) {
    const vtx_limits guaranteed = vtx_api_limits(VTX_API_WEBGPU);
    vtx_push_range ranges[VTX_MAX_PUSH_RANGES];
    size_t count = 0;
    uint32_t stages = 0;
    if (!vtx_adapter_needs_(size, "size", error) ||
        !vtx_pipeline_push_ranges(shaders, shader_count, limits ? limits : &guaranteed, ranges,
                                  &count, error))
        return false;
    *size = 0;
    for (size_t i = 0; i < count; i++) {
        stages |= ranges[i].stages;
        if (ranges[i].offset + ranges[i].size > *size)
            *size = ranges[i].offset + ranges[i].size;
    }
    if (visibility)
        *visibility = vtx_wgpu_visibility(stages);
    return true;
}

#endif
