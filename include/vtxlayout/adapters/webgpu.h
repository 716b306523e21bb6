/* Layouts and footprints as the structs of webgpu.h, from November 2024 on. Header-only, for C and
 * C++. It includes webgpu.h unless the caller already has. */
#ifndef VTXLAYOUT_ADAPTERS_WEBGPU_H
#define VTXLAYOUT_ADAPTERS_WEBGPU_H

#if !defined(WEBGPU_H_) && defined(__has_include)
#if __has_include(<webgpu/webgpu.h>)
#include <webgpu/webgpu.h>
#endif
#endif
#ifndef WEBGPU_H_
#include <webgpu.h>
#endif

/* Older headers lack many names that are used below, and one error is clearer than dozens. Of the
 * changes of autumn 2024, only this macro can be seen from the preprocessor. */
#ifndef WGPU_STRLEN
#error "this webgpu.h is too old for vtxlayout: it needs one from November 2024 or later"
#else

#include "common.h"
#include "webgpu_formats.h"
#include "webgpu_pipeline.h"

/* A type that WebGPU lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has.
 * The preprocessor cannot see whether webgpu.h has WGPUVertexFormat_Snorm10_10_10_2, so define
 * VTX_WGPU_HAS_SNORM10_10_10_2 before this header if yours does. */
static inline bool vtx_wgpu_vertex_format(vtx_type type, WGPUVertexFormat *format,
                                          vtx_error *error) {
#define VTX_NARROW_(name)                                                                          \
    { WGPUVertexFormat_##name, WGPUVertexFormat_##name##x2, 0, WGPUVertexFormat_##name##x4 }
#define VTX_WIDE_(name)                                                                            \
    {                                                                                              \
        WGPUVertexFormat_##name, WGPUVertexFormat_##name##x2, WGPUVertexFormat_##name##x3,         \
            WGPUVertexFormat_##name##x4                                                            \
    }
    static const vtx_format_row_ rows[] = {
        {VTX_F32, VTX_WIDE_(Float32)},
        {VTX_U32, VTX_WIDE_(Uint32)},
        {VTX_I32, VTX_WIDE_(Sint32)},
        {VTX_F16, VTX_NARROW_(Float16)},
        {VTX_U8, VTX_NARROW_(Uint8)},
        {VTX_I8, VTX_NARROW_(Sint8)},
        {VTX_U16, VTX_NARROW_(Uint16)},
        {VTX_I16, VTX_NARROW_(Sint16)},
        {VTX_UNORM8, VTX_NARROW_(Unorm8)},
        {VTX_SNORM8, VTX_NARROW_(Snorm8)},
        {VTX_UNORM16, VTX_NARROW_(Unorm16)},
        {VTX_SNORM16, VTX_NARROW_(Snorm16)},
        {VTX_UNORM10_10_10_2, {WGPUVertexFormat_Unorm10_10_10_2}},
#ifdef VTX_WGPU_HAS_SNORM10_10_10_2
        {VTX_SNORM10_10_10_2, {WGPUVertexFormat_Snorm10_10_10_2}},
#endif
        {VTX_UNORM8X4_BGRA, {WGPUVertexFormat_Unorm8x4BGRA}},
    };
#undef VTX_NARROW_
#undef VTX_WIDE_
    if (!vtx_adapter_needs_(format, "format", error) ||
        !vtx_vertex_format(type, VTX_API_WEBGPU, &type, error))
        return false;
    const uint32_t spelled = vtx_spell_format_(rows, VTX_COUNTOF(rows), type);
    if (spelled == 0)
        return vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED, vtx_type_name(type),
                                 "needs a webgpu.h that has it, and VTX_WGPU_HAS_SNORM10_10_10_2 "
                                 "defined; else use snorm16x4");
    *format = (WGPUVertexFormat)spelled;
    return true;
}

/* For VTX_U16 and VTX_U32. */
static inline bool vtx_wgpu_index_format(vtx_type type, WGPUIndexFormat *format, vtx_error *error) {
    if (!vtx_adapter_check_index_(type, format, error))
        return false;
    *format = type == VTX_U16 ? WGPUIndexFormat_Uint16 : WGPUIndexFormat_Uint32;
    return true;
}

/* Checks the layout as vtx_bind_attributes does, and fills *buffer, which then points at
 * `attributes`. binding.slot is not used: it is the buffer's place in WGPUVertexState.buffers. */
static inline bool vtx_wgpu_vertex_layout(const vtx_layout *layout, vtx_binding binding,
                                          WGPUVertexAttribute *attributes, size_t capacity,
                                          WGPUVertexBufferLayout *buffer, vtx_error *error) {
    vtx_attribute bound[VTX_MAX_LOCATIONS];
    WGPUVertexFormat formats[VTX_MAX_LOCATIONS];
    size_t count = 0;
    if (!vtx_adapter_needs_(attributes, "attributes", error) ||
        !vtx_adapter_needs_(buffer, "buffer", error) ||
        !vtx_bind_attributes(layout, VTX_API_WEBGPU, binding, bound, capacity, &count, error))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!vtx_wgpu_vertex_format(bound[i].type, &formats[i], error))
            return false;
    for (size_t i = 0; i < count; i++) {
        memset(&attributes[i], 0, sizeof attributes[i]); /* newer headers add nextInChain */
        attributes[i].format = formats[i];
        attributes[i].offset = bound[i].offset;
        attributes[i].shaderLocation = bound[i].location;
    }
    memset(buffer, 0, sizeof *buffer);
    buffer->stepMode =
        binding.per_instance ? WGPUVertexStepMode_Instance : WGPUVertexStepMode_Vertex;
    buffer->arrayStride = layout->stride;
    buffer->attributeCount = count;
    buffer->attributes = attributes;
    return true;
}

/* The arguments of wgpuCommandEncoderCopyBufferToTexture, of its reverse and, with buffer.layout,
 * of wgpuQueueWriteTexture. */
typedef struct vtx_wgpu_copy {
    WGPUTexelCopyBufferInfo buffer;
    WGPUTexelCopyTextureInfo
        texture; /* the footprint's aspect, at (0, 0) of the level and the layer */
    WGPUExtent3D extent;
} vtx_wgpu_copy;

/* For a footprint that was made with WebGPU's limits. */
static inline vtx_wgpu_copy vtx_wgpu_texture_copy(vtx_footprint footprint, WGPUBuffer buffer,
                                                  WGPUTexture texture) {
    const vtx_format_info info = vtx_format_describe(footprint.format);
    vtx_wgpu_copy copy;
    memset(&copy, 0, sizeof copy);
    copy.buffer.buffer = buffer;
    copy.buffer.layout.offset = footprint.offset;
    copy.buffer.layout.bytesPerRow = footprint.row_pitch;
    copy.buffer.layout.rowsPerImage = footprint.rows;
    copy.texture.texture = texture;
    copy.texture.mipLevel = footprint.mip_level;
    copy.texture.origin.z = footprint.layer;
    copy.texture.aspect = info.depth     ? WGPUTextureAspect_DepthOnly
                          : info.stencil ? WGPUTextureAspect_StencilOnly
                                         : WGPUTextureAspect_All;
    copy.extent.width = footprint.width;
    copy.extent.height = footprint.height;
    copy.extent.depthOrArrayLayers = footprint.depth;
    return copy;
}

/* A device's own limits, from what wgpuDeviceGetLimits gave. Older headers lack maxImmediateSize,
 * so copy that to max_push_constant_size yourself if you need more than the guarantee. */
static inline vtx_limits vtx_wgpu_limits(const WGPULimits *device) {
    vtx_limits limits = vtx_api_limits(VTX_API_WEBGPU);
    if (device) {
        const uint64_t uniform_size = device->maxUniformBufferBindingSize;
        limits.max_vertex_stride = device->maxVertexBufferArrayStride;
        limits.max_vertex_attributes = device->maxVertexAttributes;
        limits.max_vertex_buffers = device->maxVertexBuffers;
        limits.max_uniform_size = uniform_size < UINT32_MAX ? (uint32_t)uniform_size : UINT32_MAX;
        limits.uniform_offset_alignment = device->minUniformBufferOffsetAlignment;
    }
    return limits;
}

#endif /* WGPU_STRLEN */
#endif
