/* Layouts and footprints as Direct3D 12's structs. Header-only, for C and C++. It includes d3d12.h
 * unless the caller already has. */
#ifndef VTXLAYOUT_ADAPTERS_D3D12_H
#define VTXLAYOUT_ADAPTERS_D3D12_H

#ifndef __d3d12_h__
#ifndef _WIN32
#include <wsl/winadapter.h>
#endif
#include <d3d12.h>
#endif

#include "direct3d.h"

/* A type that D3D12 lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has. */
static inline bool vtx_d3d12_vertex_format(vtx_type type, DXGI_FORMAT *format, vtx_error *error) {
    return vtx_dxgi_vertex_format_(type, format, error);
}

/* For VTX_U16 and VTX_U32. */
static inline bool vtx_d3d12_index_format(vtx_type type, DXGI_FORMAT *format, vtx_error *error) {
    return vtx_dxgi_index_format_(type, format, error);
}

#define VTX_D3D12_MAX_ELEMENTS VTX_D3D_MAX_ELEMENTS_
#define VTX_D3D12_MAX_SEMANTIC_LENGTH VTX_D3D_MAX_SEMANTIC_LENGTH_

/* The elements of all the vertex buffers of a pipeline: {input.elements, input.count} is its
 * D3D12_INPUT_LAYOUT_DESC. Zero it first. The elements point into it, so do not move it. */
typedef struct vtx_d3d12_input {
    D3D12_INPUT_ELEMENT_DESC elements[VTX_D3D12_MAX_ELEMENTS];
    UINT count;
    char semantics[VTX_D3D12_MAX_ELEMENTS][VTX_D3D12_MAX_SEMANTIC_LENGTH + 1];
} vtx_d3d12_input;

/* Checks the layout as vtx_bind_attributes does, and appends its elements to *input. The stride of
 * its D3D12_VERTEX_BUFFER_VIEW is layout->stride.
 *
 * With a NULL `semantic`, members give theirs: "position" is POSITION0, "uv1" is UV1, and the
 * columns of "world" are WORLD0 to WORLD3. Else every element has that semantic, with its location
 * as the index: "TEXCOORD" suits HLSL from SPIRV-Cross. A repeated one is VTX_ERROR_ARGUMENT. */
static inline bool vtx_d3d12_vertex_layout(const vtx_layout *layout, vtx_binding binding,
                                           const char *semantic, vtx_d3d12_input *input,
                                           vtx_error *error) {
    return vtx_adapter_needs_(input, "input", error) &&
           vtx_d3d_vertex_layout_(layout, binding, semantic, input->elements, &input->count,
                                  input->semantics, error);
}

/* A format that D3D12 lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has. */
static inline bool vtx_d3d12_texture_format(vtx_format format, DXGI_FORMAT *result,
                                            vtx_error *error) {
    return vtx_dxgi_texture_format_(format, result, error);
}

/* One plane of several is copied as typeless words. */
static inline DXGI_FORMAT vtx_d3d12_plane_format_(vtx_footprint footprint) {
    DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
    const vtx_format_info info = vtx_format_describe(footprint.format);
    if (vtx_format_describe(footprint.texture_format).planes < 2)
        vtx_d3d12_texture_format(footprint.format, &format, NULL);
    else if (info.components == 2)
        format = info.block_bytes == 2 ? DXGI_FORMAT_R8G8_TYPELESS : DXGI_FORMAT_R16G16_TYPELESS;
    else
        format = info.block_bytes == 1   ? DXGI_FORMAT_R8_TYPELESS
                 : info.block_bytes == 2 ? DXGI_FORMAT_R16_TYPELESS
                                         : DXGI_FORMAT_R32_TYPELESS;
    return format;
}

/* vtx_shader_check_semantics of an input layout: that of a vtx_d3d12_input, or your own. */
static inline bool vtx_d3d12_check_input(const vtx_shader *shader, const char *entry_point,
                                         const D3D12_INPUT_ELEMENT_DESC *elements, UINT count,
                                         vtx_error *error) {
    return vtx_d3d_check_input_(shader, entry_point, elements, count, error);
}

/* The buffer's side of CopyTextureRegion, from a footprint that was made with D3D12's limits. The
 * footprint's place in its array is the texture's subresource index. Pass DXGI_FORMAT_UNKNOWN for
 * the footprint's own format. */
static inline D3D12_PLACED_SUBRESOURCE_FOOTPRINT vtx_d3d12_texture_copy(vtx_footprint footprint,
                                                                        DXGI_FORMAT format) {
    D3D12_PLACED_SUBRESOURCE_FOOTPRINT placed;
    placed.Offset = footprint.offset;
    placed.Footprint.Format =
        format != DXGI_FORMAT_UNKNOWN ? format : vtx_d3d12_plane_format_(footprint);
    placed.Footprint.Width = footprint.width;
    placed.Footprint.Height = footprint.height;
    placed.Footprint.Depth = footprint.depth;
    placed.Footprint.RowPitch = footprint.row_pitch;
    return placed;
}

#endif
