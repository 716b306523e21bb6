/* Layouts and footprints as the values that Metal's descriptors and blits take. Header-only, for C,
 * C++ and Objective-C. Metal has no C header, so enums are given as the numbers of its ABI. */
#ifndef VTXLAYOUT_ADAPTERS_METAL_H
#define VTXLAYOUT_ADAPTERS_METAL_H

#include "common.h"

/* An MTLVertexFormat. A type that Metal lacks is VTX_ERROR_UNSUPPORTED, and the message names the
 * nearest it has. */
static inline bool vtx_metal_vertex_format(vtx_type type, uint32_t *format, vtx_error *error) {
    static const vtx_format_row_ rows[] = {
        {VTX_F32, {28, 29, 30, 31}},     /* Float to Float4 */
        {VTX_F16, {53, 25, 26, 27}},     /* Half */
        {VTX_U8, {45, 1, 2, 3}},         /* UChar */
        {VTX_I8, {46, 4, 5, 6}},         /* Char */
        {VTX_U16, {49, 13, 14, 15}},     /* UShort */
        {VTX_I16, {50, 16, 17, 18}},     /* Short */
        {VTX_U32, {36, 37, 38, 39}},     /* UInt */
        {VTX_I32, {32, 33, 34, 35}},     /* Int */
        {VTX_UNORM8, {47, 7, 8, 9}},     /* UCharNormalized */
        {VTX_SNORM8, {48, 10, 11, 12}},  /* CharNormalized */
        {VTX_UNORM16, {51, 19, 20, 21}}, /* UShortNormalized */
        {VTX_SNORM16, {52, 22, 23, 24}}, /* ShortNormalized */
        {VTX_UNORM10_10_10_2, {41}},     /* UInt1010102Normalized */
        {VTX_SNORM10_10_10_2, {40}},     /* Int1010102Normalized */
        {VTX_UFLOAT11_11_10, {54}},      /* FloatRG11B10 */
        {VTX_UFLOAT9_9_9_E5, {55}},      /* FloatRGB9E5 */
        {VTX_UNORM8X4_BGRA, {42}},       /* UChar4Normalized_BGRA */
    };
    if (!vtx_adapter_needs_(format, "format", error) ||
        !vtx_vertex_format(type, VTX_API_METAL, &type, error))
        return false;
    *format = vtx_spell_format_(rows, VTX_COUNTOF(rows), type);
    return true;
}

/* An MTLIndexType, for VTX_U16 and VTX_U32. */
static inline bool vtx_metal_index_format(vtx_type type, uint32_t *format, vtx_error *error) {
    if (!vtx_adapter_check_index_(type, format, error))
        return false;
    *format = type == VTX_U16 ? 0 : 1;
    return true;
}

/* The properties of MTLVertexDescriptor.attributes[index]. */
typedef struct vtx_metal_attribute {
    uint32_t index;
    uint32_t format; /* an MTLVertexFormat */
    uint32_t offset, buffer_index;
} vtx_metal_attribute;

/* The properties of MTLVertexDescriptor.layouts[index]. */
typedef struct vtx_metal_buffer {
    uint32_t index;
    uint32_t stride;
    uint32_t step_function; /* an MTLVertexStepFunction */
    uint32_t step_rate;
} vtx_metal_buffer;

/* Checks the layout as vtx_bind_attributes does, and fills one buffer and *count attributes. */
static inline bool vtx_metal_vertex_layout(const vtx_layout *layout, vtx_binding binding,
                                           vtx_metal_attribute *attributes, size_t capacity,
                                           size_t *count, vtx_metal_buffer *buffer,
                                           vtx_error *error) {
    const uint32_t step_per_vertex = 1;
    const uint32_t step_per_instance = 2;
    vtx_attribute bound[VTX_MAX_LOCATIONS];
    if (!vtx_adapter_needs_(attributes, "attributes", error) ||
        !vtx_adapter_needs_(count, "count", error) ||
        !vtx_adapter_needs_(buffer, "buffer", error) ||
        !vtx_bind_attributes(layout, VTX_API_METAL, binding, bound, capacity, count, error))
        return false;
    for (size_t i = 0; i < *count; i++) {
        attributes[i].index = bound[i].location;
        vtx_metal_vertex_format(bound[i].type, &attributes[i].format, NULL);
        attributes[i].offset = bound[i].offset;
        attributes[i].buffer_index = binding.slot;
    }
    buffer->index = binding.slot;
    buffer->stride = layout->stride;
    buffer->step_function = binding.per_instance ? step_per_instance : step_per_vertex;
    buffer->step_rate = 1;
    return true;
}

/* An MTLPixelFormat. A format that Metal lacks is VTX_ERROR_UNSUPPORTED, and the message names the
 * nearest it has. */
static inline bool vtx_metal_texture_format(vtx_format format, uint32_t *result, vtx_error *error) {
    return vtx_adapter_needs_(result, "result", error) &&
           vtx_format_to_api(format, VTX_API_METAL, result, error);
}

/* The arguments of MTLBlitCommandEncoder's copyFromBuffer:...toTexture: and its reverse. */
typedef struct vtx_metal_copy {
    uint64_t offset, bytes_per_row;
    uint64_t bytes_per_image; /* 0 for one image, as Metal demands */
    uint32_t width, height, depth;
    uint32_t slice, level;
    uint32_t options; /* an MTLBlitOption, which picks the plane of a depth-stencil texture */
} vtx_metal_copy;

/* For a footprint that was made with Metal's limits. */
static inline vtx_metal_copy vtx_metal_texture_copy(vtx_footprint footprint) {
    const uint32_t depth_from_depth_stencil = 1;
    const uint32_t stencil_from_depth_stencil = 2;
    const vtx_format_info texture = vtx_format_describe(footprint.texture_format);
    vtx_metal_copy copy;
    copy.offset = footprint.offset;
    copy.bytes_per_row = footprint.row_pitch;
    copy.bytes_per_image = footprint.depth > 1 ? copy.bytes_per_row * footprint.rows : 0;
    copy.width = footprint.width;
    copy.height = footprint.height;
    copy.depth = footprint.depth;
    copy.slice = footprint.layer;
    copy.level = footprint.mip_level;
    copy.options = 0;
    if (texture.depth && texture.stencil)
        copy.options = footprint.plane == 0 ? depth_from_depth_stencil : stencil_from_depth_stencil;
    return copy;
}

#endif
