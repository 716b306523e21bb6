/* What the adapters of Direct3D 11 and 12 share: DXGI's formats, and input elements. Include one of
 * those adapters, which includes this after its API's header. */
#ifndef VTXLAYOUT_ADAPTERS_DIRECT3D_H
#define VTXLAYOUT_ADAPTERS_DIRECT3D_H

#include "../shader.h"
#include "common.h"

/* MinGW's headers lack D3D12_IA_VERTEX_INPUT_STRUCTURE_ELEMENT_COUNT and its D3D11 twin. */
#define VTX_D3D_MAX_ELEMENTS_ 32
#define VTX_D3D_MAX_SEMANTIC_LENGTH_ 63

static inline bool vtx_dxgi_vertex_format_(vtx_type type, DXGI_FORMAT *format, vtx_error *error) {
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

/* The type that vtx_dxgi_vertex_format_ spells so, or VTX_TYPE_NONE. */
static inline vtx_type vtx_dxgi_vertex_type_(DXGI_FORMAT format) {
    for (uint32_t scalar = VTX_F16; scalar <= VTX_UNORM8X4_BGRA; scalar++)
        for (uint32_t components = 1; components <= 4; components++) {
            const vtx_type type = components == 1 ? (vtx_type)scalar : VTX_VEC(scalar, components);
            DXGI_FORMAT spelled = DXGI_FORMAT_UNKNOWN;
            if (vtx_dxgi_vertex_format_(type, &spelled, NULL) && spelled == format)
                return type;
        }
    return VTX_TYPE_NONE;
}

static inline bool vtx_dxgi_index_format_(vtx_type type, DXGI_FORMAT *format, vtx_error *error) {
    if (!vtx_adapter_check_index_(type, format, error))
        return false;
    *format = type == VTX_U16 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT;
    return true;
}

static inline bool vtx_dxgi_texture_format_(vtx_format format, DXGI_FORMAT *result,
                                            vtx_error *error) {
    uint32_t code = 0;
    if (!vtx_adapter_needs_(result, "result", error) ||
        !vtx_format_to_api(format, VTX_API_D3D12, &code, error))
        return false;
    *result = (DXGI_FORMAT)code;
    return true;
}

/* D3D11_INPUT_ELEMENT_DESC and D3D12_INPUT_ELEMENT_DESC both have these bytes. The functions below
 * take an array of either, and reach it through memcpy. */
typedef struct vtx_d3d_element_ {
    const char *semantic;
    UINT semantic_index;
    DXGI_FORMAT format;
    UINT slot, offset;
    UINT per_instance; /* an INPUT_CLASSIFICATION */
    UINT step_rate;
} vtx_d3d_element_;

typedef char vtx_d3d_semantic_[VTX_D3D_MAX_SEMANTIC_LENGTH_ + 1];

typedef struct vtx_d3d_input_ {
    vtx_d3d_element_ elements[VTX_D3D_MAX_ELEMENTS_];
    UINT count;
    vtx_d3d_semantic_ semantics[VTX_D3D_MAX_ELEMENTS_];
} vtx_d3d_input_;

/* Direct3D refuses a SemanticName that ends in a number, so that moves to SemanticIndex. */
static inline bool vtx_d3d_split_semantic_(const char *semantic, char *name, UINT *index,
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
    if (length > VTX_D3D_MAX_SEMANTIC_LENGTH_)
        return vtx_adapter_fail_(error, VTX_ERROR_LIMIT, semantic,
                                 "a semantic's name has at most 63 bytes");
    for (size_t i = 0; i < length; i++)
        name[i] = (char)(semantic[i] >= 'a' && semantic[i] <= 'z' ? semantic[i] - 'a' + 'A'
                                                                  : semantic[i]);
    name[length] = '\0';
    return true;
}

/* Gives the next element of *input the semantic of bound[at]. */
static inline bool vtx_d3d_name_element_(vtx_d3d_input_ *input, const vtx_attribute *bound,
                                         size_t at, const char *semantic, vtx_error *error) {
    char *name = input->semantics[input->count];
    UINT index = 0;
    if (!vtx_d3d_split_semantic_(semantic ? semantic : bound[at].name, name, &index, error))
        return false;
    if (semantic)
        index += bound[at].location;
    for (size_t i = 0; i < at && !semantic; i++)
        index += strcmp(bound[i].name, bound[at].name) == 0 ? 1 : 0;
    for (UINT i = 0; i < input->count; i++)
        if (input->elements[i].semantic_index == index && strcmp(input->semantics[i], name) == 0) {
            char reason[190];
            snprintf(reason, sizeof reason, "the semantic %.63s%u is taken; %s", name, index,
                     semantic ? "change binding.first_location or binding.locations"
                              : "rename the member");
            return vtx_adapter_fail_(error, VTX_ERROR_ARGUMENT, bound[at].name, reason);
        }
    input->elements[input->count].semantic_index = index;
    return true;
}

/* Appends to the three members of a vtx_d3d11_input or a vtx_d3d12_input. */
static inline bool vtx_d3d_vertex_layout_(const vtx_layout *layout, vtx_binding binding,
                                          const char *semantic, void *elements, UINT *count,
                                          vtx_d3d_semantic_ *semantics, vtx_error *error) {
    vtx_attribute bound[VTX_MAX_LOCATIONS];
    size_t added = 0;
    if (*count > VTX_D3D_MAX_ELEMENTS_)
        return vtx_adapter_fail_(error, VTX_ERROR_ARGUMENT, "input",
                                 "its count is impossible; zero it before the first call");
    if (!vtx_bind_attributes(layout, VTX_API_D3D12, binding, bound, VTX_D3D_MAX_ELEMENTS_ - *count,
                             &added, error))
        return false;
    vtx_d3d_input_ grown; /* a failure must leave the caller's as it is */
    memcpy(grown.elements, elements, sizeof grown.elements);
    memcpy(grown.semantics, semantics, sizeof grown.semantics);
    grown.count = *count;
    for (size_t i = 0; i < added; i++, grown.count++) {
        vtx_d3d_element_ *element = &grown.elements[grown.count];
        if (!vtx_d3d_name_element_(&grown, bound, i, semantic, error))
            return false;
        element->semantic = semantics[grown.count];
        vtx_dxgi_vertex_format_(bound[i].type, &element->format, NULL);
        element->slot = binding.slot;
        element->offset = bound[i].offset;
        element->per_instance = element->step_rate = binding.per_instance ? 1 : 0;
    }
    memcpy(elements, grown.elements, sizeof grown.elements);
    memcpy(semantics, grown.semantics, sizeof grown.semantics);
    *count = grown.count;
    return true;
}

static inline bool vtx_d3d_check_input_(const vtx_shader *shader, const char *entry_point,
                                        const void *elements, UINT count, vtx_error *error) {
    vtx_input_element plain[VTX_D3D_MAX_ELEMENTS_];
    if (count > 0 && !vtx_adapter_needs_(elements, "elements", error))
        return false;
    if (count > VTX_D3D_MAX_ELEMENTS_)
        return vtx_adapter_fail_(error, VTX_ERROR_LIMIT, "elements", "Direct3D takes at most 32");
    for (UINT i = 0; i < count; i++) {
        vtx_d3d_element_ element;
        memcpy(&element, (const char *)elements + i * sizeof element, sizeof element);
        plain[i].semantic = element.semantic;
        plain[i].semantic_index = element.semantic_index;
        plain[i].type = vtx_dxgi_vertex_type_(element.format);
    }
    return vtx_shader_check_semantics(shader, entry_point, count > 0 ? plain : NULL, count, error);
}

#endif
