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

#include "../shader.h"
#include "common.h"

/* A type that D3D12 lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has. */
static inline bool vtx_d3d12_vertex_format(vtx_type type, DXGI_FORMAT *format, vtx_error *error) {
#define VTX_FAMILY_(n, suffix, triple)                                                             \
    {                                                                                              \
        DXGI_FORMAT_R##n##suffix, DXGI_FORMAT_R##n##G##n##suffix, triple,                          \
            DXGI_FORMAT_R##n##G##n##B##n##A##n##suffix                                             \
    }
    static const vtx_format_row_ rows[] = {
        {VTX_F32, VTX_FAMILY_(32, _FLOAT, DXGI_FORMAT_R32G32B32_FLOAT)},
        {VTX_U32, VTX_FAMILY_(32, _UINT, DXGI_FORMAT_R32G32B32_UINT)},
        {VTX_I32, VTX_FAMILY_(32, _SINT, DXGI_FORMAT_R32G32B32_SINT)},
        {VTX_F16, VTX_FAMILY_(16, _FLOAT, 0)},
        {VTX_U8, VTX_FAMILY_(8, _UINT, 0)},
        {VTX_I8, VTX_FAMILY_(8, _SINT, 0)},
        {VTX_U16, VTX_FAMILY_(16, _UINT, 0)},
        {VTX_I16, VTX_FAMILY_(16, _SINT, 0)},
        {VTX_UNORM8, VTX_FAMILY_(8, _UNORM, 0)},
        {VTX_SNORM8, VTX_FAMILY_(8, _SNORM, 0)},
        {VTX_UNORM16, VTX_FAMILY_(16, _UNORM, 0)},
        {VTX_SNORM16, VTX_FAMILY_(16, _SNORM, 0)},
        {VTX_UNORM10_10_10_2, {DXGI_FORMAT_R10G10B10A2_UNORM}},
        {VTX_UFLOAT11_11_10, {DXGI_FORMAT_R11G11B10_FLOAT}},
        {VTX_UNORM8X4_BGRA, {DXGI_FORMAT_B8G8R8A8_UNORM}},
    };
#undef VTX_FAMILY_
    if (!vtx_adapter_needs_(format, "format", error) ||
        !vtx_vertex_format(type, VTX_API_D3D12, &type, error))
        return false;
    *format = (DXGI_FORMAT)vtx_spell_format_(rows, VTX_COUNTOF(rows), type);
    return true;
}

/* For VTX_U16 and VTX_U32. */
static inline bool vtx_d3d12_index_format(vtx_type type, DXGI_FORMAT *format, vtx_error *error) {
    if (!vtx_adapter_check_index_(type, format, error))
        return false;
    *format = type == VTX_U16 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT;
    return true;
}

#define VTX_D3D12_MAX_ELEMENTS D3D12_IA_VERTEX_INPUT_STRUCTURE_ELEMENT_COUNT
#define VTX_D3D12_MAX_SEMANTIC_LENGTH 63

/* The elements of all the vertex buffers of a pipeline: {input.elements, input.count} is its
 * D3D12_INPUT_LAYOUT_DESC. Zero it first. The elements point into it, so do not move it. */
typedef struct vtx_d3d12_input {
    D3D12_INPUT_ELEMENT_DESC elements[VTX_D3D12_MAX_ELEMENTS];
    UINT count;
    char semantics[VTX_D3D12_MAX_ELEMENTS][VTX_D3D12_MAX_SEMANTIC_LENGTH + 1];
} vtx_d3d12_input;

/* D3D12 refuses a SemanticName that ends in a number, so that number moves to SemanticIndex. */
static inline bool vtx_d3d12_split_semantic_(const char *semantic, char *name, UINT *index,
                                             vtx_error *error) {
    size_t length = strlen(semantic);
    UINT weight = 1;
    for (*index = 0; length > 0 && semantic[length - 1] >= '0' && semantic[length - 1] <= '9';
         weight *= 10) {
        if (weight > 100000000)
            return vtx_adapter_fail_(error, VTX_ERROR_LIMIT, semantic,
                                     "a semantic's index has at most 9 digits");
        *index += weight * (UINT)(semantic[--length] - '0');
    }
    if (length == 0)
        return vtx_adapter_fail_(error, VTX_ERROR_ARGUMENT, semantic,
                                 "a semantic needs a name before its index");
    if (length > VTX_D3D12_MAX_SEMANTIC_LENGTH)
        return vtx_adapter_fail_(error, VTX_ERROR_LIMIT, semantic,
                                 "a semantic's name has at most 63 bytes");
    for (size_t i = 0; i < length; i++)
        name[i] = (char)(semantic[i] >= 'a' && semantic[i] <= 'z' ? semantic[i] - 'a' + 'A'
                                                                  : semantic[i]);
    name[length] = '\0';
    return true;
}

/* Gives the next element of *input the semantic of bound[at]. */
static inline bool vtx_d3d12_name_element_(vtx_d3d12_input *input, const vtx_attribute *bound,
                                           size_t at, const char *semantic, vtx_error *error) {
    char *name = input->semantics[input->count];
    UINT index = 0;
    if (!vtx_d3d12_split_semantic_(semantic ? semantic : bound[at].name, name, &index, error))
        return false;
    if (semantic)
        index += bound[at].location;
    for (size_t i = 0; i < at && !semantic; i++)
        index += strcmp(bound[i].name, bound[at].name) == 0 ? 1 : 0;
    for (UINT i = 0; i < input->count; i++)
        if (input->elements[i].SemanticIndex == index && strcmp(input->semantics[i], name) == 0) {
            char reason[190];
            snprintf(reason, sizeof reason, "the semantic %.63s%u is taken; %s", name, index,
                     semantic ? "change binding.first_location or binding.locations"
                              : "rename the member");
            return vtx_adapter_fail_(error, VTX_ERROR_ARGUMENT, bound[at].name, reason);
        }
    input->elements[input->count].SemanticIndex = index;
    return true;
}

/* Checks the layout as vtx_bind_attributes does, and appends its elements to *input. The stride of
 * its D3D12_VERTEX_BUFFER_VIEW is layout->stride.
 *
 * With a NULL `semantic`, members give theirs: "position" is POSITION0, "uv1" is UV1, and the
 * columns of "world" are WORLD0 to WORLD3. Else every element has that semantic, with its location
 * as the index: "TEXCOORD" suits HLSL from SPIRV-Cross. A repeated one is VTX_ERROR_ARGUMENT. */
static inline bool vtx_d3d12_vertex_layout(const vtx_layout *layout, vtx_binding binding,
                                           const char *semantic, vtx_d3d12_input *input,
                                           vtx_error *error) {
    vtx_attribute bound[VTX_MAX_LOCATIONS];
    size_t count = 0;
    if (!vtx_adapter_needs_(input, "input", error))
        return false;
    if (input->count > VTX_D3D12_MAX_ELEMENTS)
        return vtx_adapter_fail_(error, VTX_ERROR_ARGUMENT, "input",
                                 "its count is impossible; zero it before the first call");
    if (!vtx_bind_attributes(layout, VTX_API_D3D12, binding, bound,
                             VTX_D3D12_MAX_ELEMENTS - input->count, &count, error))
        return false;
    vtx_d3d12_input grown = *input; /* a failure must leave *input as it is */
    for (size_t i = 0; i < count; i++, grown.count++) {
        D3D12_INPUT_ELEMENT_DESC *element = &grown.elements[grown.count];
        if (!vtx_d3d12_name_element_(&grown, bound, i, semantic, error))
            return false;
        element->SemanticName = input->semantics[grown.count];
        vtx_d3d12_vertex_format(bound[i].type, &element->Format, NULL);
        element->InputSlot = binding.slot;
        element->AlignedByteOffset = bound[i].offset;
        element->InputSlotClass = binding.per_instance
                                      ? D3D12_INPUT_CLASSIFICATION_PER_INSTANCE_DATA
                                      : D3D12_INPUT_CLASSIFICATION_PER_VERTEX_DATA;
        element->InstanceDataStepRate = binding.per_instance ? 1 : 0;
    }
    *input = grown;
    return true;
}

/* A format that D3D12 lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has. */
static inline bool vtx_d3d12_texture_format(vtx_format format, DXGI_FORMAT *result,
                                            vtx_error *error) {
    uint32_t code = 0;
    if (!vtx_adapter_needs_(result, "result", error) ||
        !vtx_format_to_api(format, VTX_API_D3D12, &code, error))
        return false;
    *result = (DXGI_FORMAT)code;
    return true;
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

/* The type that vtx_d3d12_vertex_format spells so, or VTX_TYPE_NONE. */
static inline vtx_type vtx_d3d12_vertex_type_(DXGI_FORMAT format) {
    for (uint32_t scalar = VTX_F16; scalar <= VTX_UNORM8X4_BGRA; scalar++)
        for (uint32_t components = 1; components <= 4; components++) {
            const vtx_type type = components == 1 ? (vtx_type)scalar : VTX_VEC(scalar, components);
            DXGI_FORMAT spelled = DXGI_FORMAT_UNKNOWN;
            if (vtx_d3d12_vertex_format(type, &spelled, NULL) && spelled == format)
                return type;
        }
    return VTX_TYPE_NONE;
}

/* vtx_shader_check_semantics of an input layout: that of a vtx_d3d12_input, or your own. */
static inline bool vtx_d3d12_check_input(const vtx_shader *shader, const char *entry_point,
                                         const D3D12_INPUT_ELEMENT_DESC *elements, UINT count,
                                         vtx_error *error) {
    vtx_input_element plain[VTX_D3D12_MAX_ELEMENTS];
    if (count > 0 && !vtx_adapter_needs_(elements, "elements", error))
        return false;
    if (count > VTX_D3D12_MAX_ELEMENTS)
        return vtx_adapter_fail_(error, VTX_ERROR_LIMIT, "elements", "D3D12 takes at most 32");
    for (UINT i = 0; i < count; i++) {
        plain[i].semantic = elements[i].SemanticName;
        plain[i].semantic_index = elements[i].SemanticIndex;
        plain[i].type = vtx_d3d12_vertex_type_(elements[i].Format);
    }
    return vtx_shader_check_semantics(shader, entry_point, count > 0 ? plain : NULL, count, error);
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
