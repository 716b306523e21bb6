/* What the adapters of SDL and sokol_gfx share. Each of those is a layer over several APIs, with a
 * subset of their formats. Include one of those adapters, which includes this. */
#ifndef VTXLAYOUT_ADAPTERS_LAYER_H
#define VTXLAYOUT_ADAPTERS_LAYER_H

#include "common.h"

#define VTX_LAYER_MAX_ATTRIBUTES_ 16

typedef struct vtx_format_pair_ {
    vtx_format ours;
    uint32_t theirs;
} vtx_format_pair_;

typedef struct vtx_layer_ {
    const char *name;
    uint32_t max_vertex_buffers;
    const vtx_format_row_ *vertex_formats;
    size_t vertex_format_count;
} vtx_layer_;

/* The layer's vertex format, or 0. Metal can fetch all that the layers have. */
static inline uint32_t vtx_layer_spell_(vtx_layer_ layer, vtx_type type) {
    return vtx_vertex_format(type, VTX_API_METAL, &type, NULL)
               ? vtx_spell_format_(layer.vertex_formats, layer.vertex_format_count, type)
               : 0;
}

/* Both layers have every 8-, 16- and 32-bit scalar with four components. */
static inline vtx_type vtx_layer_nearest_type_(vtx_layer_ layer, vtx_type type) {
    type = vtx_nearest_vertex_type(type, VTX_API_WEBGL2); /* no 64 bits, BGRA or packed floats */
    if (type == VTX_TYPE_NONE || vtx_layer_spell_(layer, type) != 0)
        return type;
    switch (type) {
    case VTX_UNORM10_10_10_2:
        return VTX_UNORM16X4;
    case VTX_SNORM10_10_10_2:
        return VTX_SNORM16X4;
    case VTX_OCT_SNORM8X2:
        return VTX_OCT_SNORM16X2;
    case VTX_SRGB8X3:
        return VTX_SRGB8X4;
    default:
        break;
    }
    vtx_type_info info = vtx_type_describe(type);
    while (info.rows < 4 && vtx_layer_spell_(layer, VTX_VEC(info.scalar, info.rows)) == 0)
        info.rows++;
    return info.columns > 1 ? VTX_MAT(info.scalar, info.columns, info.rows)
                            : VTX_VEC(info.scalar, info.rows);
}

/* `subject` starts the message. */
static inline bool vtx_layer_vertex_format_(vtx_layer_ layer, vtx_type type, const char *subject,
                                            uint32_t *format, vtx_error *error) {
    if (vtx_type_describe(type).columns != 1) /* a matrix or no type, which every API refuses */
        return vtx_vertex_format(type, VTX_API_WEBGPU, NULL, error);
    *format = vtx_layer_spell_(layer, type);
    if (*format != 0)
        return true;
    char reason[190];
    snprintf(reason, sizeof reason, "%s has no vertex format for %s; use %s", layer.name,
             vtx_type_name(type), vtx_type_name(vtx_layer_nearest_type_(layer, type)));
    return vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED, subject, reason);
}

/* vtx_bind_attributes for a layer. Without binding.limits, the rules are Metal's, which are the
 * strictest of its backends. `bound` has room for VTX_MAX_LOCATIONS. */
static inline bool vtx_layer_bind_(vtx_layer_ layer, const vtx_layout *layout, vtx_binding binding,
                                   vtx_attribute *bound, size_t capacity, size_t *count,
                                   vtx_error *error) {
    char reason[190];
    if (binding.slot >= layer.max_vertex_buffers) {
        snprintf(reason, sizeof reason, "%u is past the last one for %s, which is %u",
                 (unsigned)binding.slot, layer.name, (unsigned)layer.max_vertex_buffers - 1);
        return vtx_adapter_fail_(error, VTX_ERROR_LIMIT, "binding.slot", reason);
    }
    /* The layer's formats come first, as a backend would advise one that the layer lacks. */
    size_t listed = 0;
    uint32_t format = 0;
    if (!vtx_vertex_attributes(layout, 0, bound, VTX_MAX_LOCATIONS, &listed, NULL))
        listed = 0;
    for (size_t i = 0; i < listed; i++)
        if (!vtx_layer_vertex_format_(layer, bound[i].type, bound[i].name, &format, error))
            return false;
    const vtx_api backend = binding.limits ? binding.limits->api : VTX_API_METAL;
    if (!vtx_bind_attributes(layout, backend, binding, bound, capacity, count, error))
        return false;
    for (size_t i = 0; i < *count; i++)
        if (bound[i].location >= VTX_LAYER_MAX_ATTRIBUTES_) {
            snprintf(reason, sizeof reason, "location %u is past the last one for %s, which is %d",
                     (unsigned)bound[i].location, layer.name, VTX_LAYER_MAX_ATTRIBUTES_ - 1);
            return vtx_adapter_fail_(error, VTX_ERROR_LIMIT, bound[i].name, reason);
        }
    return true;
}

static inline const vtx_format_pair_ *vtx_find_format_(const vtx_format_pair_ *pairs, size_t count,
                                                       vtx_format format) {
    for (size_t i = 0; i < count; i++)
        if (pairs[i].ours == format)
            return &pairs[i];
    return NULL;
}

static inline bool vtx_layer_texture_format_(const char *layer, const vtx_format_pair_ *pairs,
                                             size_t count, vtx_format format, uint32_t *result,
                                             vtx_error *error) {
    if (!vtx_format_to_api(format, VTX_API_VULKAN, NULL, error)) /* it is unknown */
        return false;
    const vtx_format_pair_ *pair = vtx_find_format_(pairs, count, format);
    if (pair) {
        *result = pair->theirs;
        return true;
    }
    pair = vtx_find_format_(pairs, count, vtx_nearest_format(format, VTX_API_WEBGPU));
    char reason[190];
    snprintf(reason, sizeof reason, "%s has no such texture format%s%s", layer,
             pair ? "; use " : "", pair ? vtx_format_name(pair->ours) : "");
    return vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED, vtx_format_name(format), reason);
}

#endif
