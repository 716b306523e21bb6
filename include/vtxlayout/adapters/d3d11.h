/* Layouts and footprints as Direct3D 11's structs. Header-only, for C and C++.
 *
 * At feature level 11, Direct3D 11 has Direct3D 12's formats and its rules for vertices and
 * cbuffers. So its limits are those of VTX_API_D3D12, and messages name D3D12. */
#ifndef VTXLAYOUT_ADAPTERS_D3D11_H
#define VTXLAYOUT_ADAPTERS_D3D11_H

#include <d3d11.h>

#include "direct3d.h"

/* A type that Direct3D lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has. */
static inline bool vtx_d3d11_vertex_format(vtx_type type, DXGI_FORMAT *format, vtx_error *error) {
    return vtx_dxgi_vertex_format_(type, format, error);
}

/* For VTX_U16 and VTX_U32. */
static inline bool vtx_d3d11_index_format(vtx_type type, DXGI_FORMAT *format, vtx_error *error) {
    return vtx_dxgi_index_format_(type, format, error);
}

#define VTX_D3D11_MAX_ELEMENTS VTX_D3D_MAX_ELEMENTS_

/* The elements of all the vertex buffers of a pipeline: input.elements and input.count go to
 * CreateInputLayout. Zero it first. The elements point into it, so do not move it. */
typedef struct vtx_d3d11_input {
    D3D11_INPUT_ELEMENT_DESC elements[VTX_D3D11_MAX_ELEMENTS];
    UINT count;
    vtx_d3d_semantic_ semantics[VTX_D3D11_MAX_ELEMENTS];
} vtx_d3d11_input;

/* Checks the layout as vtx_bind_attributes does, and appends its elements to *input. The stride for
 * IASetVertexBuffers is layout->stride. `semantic` is as for vtx_d3d12_vertex_layout: NULL takes
 * the semantics from the members' names. */
static inline bool vtx_d3d11_vertex_layout(const vtx_layout *layout, vtx_binding binding,
                                           const char *semantic, vtx_d3d11_input *input,
                                           vtx_error *error) {
    return vtx_adapter_needs_(input, "input", error) &&
           vtx_d3d_vertex_layout_(layout, binding, semantic, input->elements, &input->count,
                                  input->semantics, error);
}

/* vtx_shader_check_semantics of an input layout: that of a vtx_d3d11_input, or your own. */
static inline bool vtx_d3d11_check_input(const vtx_shader *shader, const char *entry_point,
                                         const D3D11_INPUT_ELEMENT_DESC *elements, UINT count,
                                         vtx_error *error) {
    return vtx_d3d_check_input_(shader, entry_point, elements, count, error);
}

/* A format that DXGI lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has. */
static inline bool vtx_d3d11_texture_format(vtx_format format, DXGI_FORMAT *result,
                                            vtx_error *error) {
    return vtx_dxgi_texture_format_(format, result, error);
}

static inline bool vtx_d3d11_check_one_plane_(vtx_footprint footprint, vtx_error *error) {
    return vtx_format_describe(footprint.texture_format).planes < 2 ||
           vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED,
                             vtx_format_name(footprint.texture_format),
                             "Direct3D 11 keeps all planes in one subresource; describe that by "
                             "block_bytes, without a format");
}

/* The initial data of a subresource, or the last three arguments of UpdateSubresource, for a
 * footprint in `buffer`. Any pitch will do, so make the footprints with NULL limits. A footprint's
 * place in its array is its subresource index. A format of several planes is
 * VTX_ERROR_UNSUPPORTED, and a slice of 4 GiB or more is VTX_ERROR_LIMIT. */
static inline bool vtx_d3d11_texture_copy(vtx_footprint footprint, const void *buffer,
                                          D3D11_SUBRESOURCE_DATA *data, vtx_error *error) {
    const uint64_t slice_pitch = (uint64_t)footprint.row_pitch * footprint.rows;
    if (!vtx_adapter_needs_(buffer, "buffer", error) || !vtx_adapter_needs_(data, "data", error) ||
        !vtx_d3d11_check_one_plane_(footprint, error))
        return false;
    if (slice_pitch > UINT32_MAX)
        return vtx_adapter_fail_(error, VTX_ERROR_LIMIT, "footprint",
                                 "Direct3D 11 takes slices of less than 4 GiB");
    data->pSysMem = (const char *)buffer + footprint.offset;
    data->SysMemPitch = footprint.row_pitch;
    data->SysMemSlicePitch = (UINT)slice_pitch;
    return true;
}

/* The driver chooses the pitches of a mapped texture. This gives the footprint of one depth slice
 * (0 for a 2D texture) at mapped->pData, for vtx_write_rows and vtx_read_rows. Their buffer size is
 * result->offset + result->size. */
static inline bool vtx_d3d11_mapped_footprint(vtx_footprint footprint,
                                              const D3D11_MAPPED_SUBRESOURCE *mapped,
                                              uint32_t slice, vtx_footprint *result,
                                              vtx_error *error) {
    if (!vtx_adapter_needs_(mapped, "mapped", error) ||
        !vtx_adapter_needs_(result, "result", error) ||
        !vtx_d3d11_check_one_plane_(footprint, error))
        return false;
    if (slice >= footprint.depth || footprint.rows == 0)
        return vtx_adapter_fail_(error, VTX_ERROR_BOUNDS, "slice", "is past the footprint's depth");
    if (mapped->RowPitch < footprint.row_bytes)
        return vtx_adapter_fail_(error, VTX_ERROR_MISMATCH, "mapped",
                                 "its RowPitch is less than a row; the footprint is of another "
                                 "level or format");
    *result = footprint;
    result->offset = (uint64_t)slice * mapped->DepthPitch;
    result->size = (uint64_t)(footprint.rows - 1) * mapped->RowPitch + footprint.row_bytes;
    result->row_pitch = mapped->RowPitch;
    result->row_length = 0; /* the pitch need not be a whole number of texels */
    result->depth = 1;
    return true;
}

#endif
