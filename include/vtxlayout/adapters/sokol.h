/* Layouts and footprints as the structs of sokol_gfx.h, from 15 September 2025 on. Header-only, for
 * C and C++. It includes sokol_gfx.h unless the caller already has.
 *
 * No macro tells which formats a copy of sokol_gfx.h has. Define VTX_SG_HAS_INT10_N2 if yours has
 * SG_VERTEXFORMAT_INT10_N2, and VTX_SG_HAS_SBGR8A8 if it has SG_PIXELFORMAT_SBGR8A8. */
#ifndef VTXLAYOUT_ADAPTERS_SOKOL_H
#define VTXLAYOUT_ADAPTERS_SOKOL_H

#ifndef SOKOL_GFX_INCLUDED
#include <sokol_gfx.h>
#endif

#include "layer.h"

static inline vtx_layer_ vtx_sg_layer_(void) {
#define VTX_NAME_(name) SG_VERTEXFORMAT_##name
#define VTX_WIDE_(name)                                                                            \
    { VTX_NAME_(name), VTX_NAME_(name##2), VTX_NAME_(name##3), VTX_NAME_(name##4) }
    static const vtx_format_row_ rows[] = {
        {VTX_F32, VTX_WIDE_(FLOAT)},
        {VTX_I32, VTX_WIDE_(INT)},
        {VTX_U32, VTX_WIDE_(UINT)},
        {VTX_F16, {0, VTX_NAME_(HALF2), 0, VTX_NAME_(HALF4)}},
        {VTX_I16, {0, VTX_NAME_(SHORT2), 0, VTX_NAME_(SHORT4)}},
        {VTX_U16, {0, VTX_NAME_(USHORT2), 0, VTX_NAME_(USHORT4)}},
        {VTX_SNORM16, {0, VTX_NAME_(SHORT2N), 0, VTX_NAME_(SHORT4N)}},
        {VTX_UNORM16, {0, VTX_NAME_(USHORT2N), 0, VTX_NAME_(USHORT4N)}},
        {VTX_I8, {0, 0, 0, VTX_NAME_(BYTE4)}},
        {VTX_U8, {0, 0, 0, VTX_NAME_(UBYTE4)}},
        {VTX_SNORM8, {0, 0, 0, VTX_NAME_(BYTE4N)}},
        {VTX_UNORM8, {0, 0, 0, VTX_NAME_(UBYTE4N)}},
        {VTX_UNORM10_10_10_2, {VTX_NAME_(UINT10_N2)}},
#ifdef VTX_SG_HAS_INT10_N2
        {VTX_SNORM10_10_10_2, {VTX_NAME_(INT10_N2)}},
#endif
    };
#undef VTX_NAME_
#undef VTX_WIDE_
    const vtx_layer_ layer = {"sokol_gfx", SG_MAX_VERTEXBUFFER_BINDSLOTS, rows, VTX_COUNTOF(rows)};
    return layer;
}

/* A type that sokol_gfx lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has.
 * sg_query_features says whether the backend has snorm10-10-10-2. */
static inline bool vtx_sg_vertex_format(vtx_type type, sg_vertex_format *format, vtx_error *error) {
    uint32_t spelled = 0;
    if (!vtx_adapter_needs_(format, "format", error) ||
        !vtx_layer_vertex_format_(vtx_sg_layer_(), type, "type", &spelled, error))
        return false;
    *format = (sg_vertex_format)spelled;
    return true;
}

/* As vtx_nearest_vertex_type. */
static inline vtx_type vtx_sg_nearest_vertex_type(vtx_type type) {
    return vtx_layer_nearest_type_(vtx_sg_layer_(), type);
}

/* For VTX_U16 and VTX_U32. */
static inline bool vtx_sg_index_format(vtx_type type, sg_index_type *format, vtx_error *error) {
    if (!vtx_adapter_check_index_(type, format, error))
        return false;
    *format = type == VTX_U16 ? SG_INDEXTYPE_UINT16 : SG_INDEXTYPE_UINT32;
    return true;
}

static inline bool vtx_sg_add_buffer_(vtx_vertex_buffer buffer, sg_vertex_layout_state *state,
                                      vtx_error *error) {
    vtx_attribute bound[VTX_MAX_LOCATIONS];
    size_t count = 0;
    if (!vtx_layer_bind_(vtx_sg_layer_(), buffer.layout, buffer.binding, bound, VTX_MAX_LOCATIONS,
                         &count, error) ||
        !vtx_check_vertex_stride(buffer.layout->stride, error))
        return false;
    sg_vertex_buffer_layout_state *slot = &state->buffers[buffer.binding.slot];
    if (slot->stride != 0)
        return vtx_adapter_fail_(error, VTX_ERROR_ARGUMENT, "binding.slot",
                                 "two buffers have the same; give each its own");
    slot->stride = (int)buffer.layout->stride;
    slot->step_func =
        buffer.binding.per_instance ? SG_VERTEXSTEP_PER_INSTANCE : SG_VERTEXSTEP_PER_VERTEX;
    slot->step_rate = 1;
    for (size_t i = 0; i < count; i++) {
        sg_vertex_attr_state *attribute = &state->attrs[bound[i].location];
        attribute->buffer_index = (int)buffer.binding.slot;
        attribute->offset = (int)bound[i].offset;
        vtx_sg_vertex_format(bound[i].type, &attribute->format, NULL);
    }
    return true;
}

/* Checks all the buffers of a pipeline as vtx_bind_attributes does, and fills the `layout` of its
 * sg_pipeline_desc. Offsets must be multiples of 4, as sokol_gfx may run on Metal, unless
 * binding.limits are those of another backend; WebGL2's also keep the stride within 255.
 * A gap between locations is VTX_ERROR_UNSUPPORTED, as sokol_gfx would drop all after it. */
static inline bool vtx_sg_vertex_layout(const vtx_vertex_buffer *buffers, size_t buffer_count,
                                        sg_vertex_layout_state *state, vtx_error *error) {
    sg_vertex_layout_state filled;
    memset(&filled, 0, sizeof filled);
    if (!vtx_adapter_needs_(state, "state", error) ||
        (buffer_count > 0 && !vtx_adapter_needs_(buffers, "buffers", error)))
        return false;
    for (size_t i = 0; i < buffer_count; i++)
        if (!vtx_sg_add_buffer_(buffers[i], &filled, error))
            return false;
    size_t count = 0;
    if (!vtx_pipeline_attributes(buffers, buffer_count, NULL, 0, &count, error))
        return false;
    for (unsigned location = 0; location < count; location++)
        if (filled.attrs[location].format == SG_VERTEXFORMAT_INVALID) {
            char subject[32];
            snprintf(subject, sizeof subject, "location %u", location);
            return vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED, subject,
                                     "has no attribute, and sokol_gfx allows no gap");
        }
    *state = filled;
    return true;
}

/* A format that sokol_gfx lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has.
 * So are depth formats, whose bits its backends choose. sg_query_pixelformat says whether the
 * device has the result. */
static inline bool vtx_sg_texture_format(vtx_format format, sg_pixel_format *result,
                                         vtx_error *error) {
#define VTX_PAIR_(ours, theirs)                                                                    \
    { VTX_FORMAT_##ours, SG_PIXELFORMAT_##theirs }
    static const vtx_format_pair_ pairs[] = {
        VTX_PAIR_(R8_UNORM, R8),
        VTX_PAIR_(R8_SNORM, R8SN),
        VTX_PAIR_(R8_UINT, R8UI),
        VTX_PAIR_(R8_SINT, R8SI),
        VTX_PAIR_(R8G8_UNORM, RG8),
        VTX_PAIR_(R8G8_SNORM, RG8SN),
        VTX_PAIR_(R8G8_UINT, RG8UI),
        VTX_PAIR_(R8G8_SINT, RG8SI),
        VTX_PAIR_(R8G8B8A8_UNORM, RGBA8),
        VTX_PAIR_(R8G8B8A8_SNORM, RGBA8SN),
        VTX_PAIR_(R8G8B8A8_UINT, RGBA8UI),
        VTX_PAIR_(R8G8B8A8_SINT, RGBA8SI),
        VTX_PAIR_(R16_UNORM, R16),
        VTX_PAIR_(R16_SNORM, R16SN),
        VTX_PAIR_(R16_UINT, R16UI),
        VTX_PAIR_(R16_SINT, R16SI),
        VTX_PAIR_(R16_SFLOAT, R16F),
        VTX_PAIR_(R16G16_UNORM, RG16),
        VTX_PAIR_(R16G16_SNORM, RG16SN),
        VTX_PAIR_(R16G16_UINT, RG16UI),
        VTX_PAIR_(R16G16_SINT, RG16SI),
        VTX_PAIR_(R16G16_SFLOAT, RG16F),
        VTX_PAIR_(R16G16B16A16_UNORM, RGBA16),
        VTX_PAIR_(R16G16B16A16_SNORM, RGBA16SN),
        VTX_PAIR_(R16G16B16A16_UINT, RGBA16UI),
        VTX_PAIR_(R16G16B16A16_SINT, RGBA16SI),
        VTX_PAIR_(R16G16B16A16_SFLOAT, RGBA16F),
        VTX_PAIR_(R32_UINT, R32UI),
        VTX_PAIR_(R32_SINT, R32SI),
        VTX_PAIR_(R32_SFLOAT, R32F),
        VTX_PAIR_(R32G32_UINT, RG32UI),
        VTX_PAIR_(R32G32_SINT, RG32SI),
        VTX_PAIR_(R32G32_SFLOAT, RG32F),
        VTX_PAIR_(R32G32B32A32_UINT, RGBA32UI),
        VTX_PAIR_(R32G32B32A32_SINT, RGBA32SI),
        VTX_PAIR_(R32G32B32A32_SFLOAT, RGBA32F),
        VTX_PAIR_(R8G8B8A8_SRGB, SRGB8A8),
        VTX_PAIR_(B8G8R8A8_UNORM, BGRA8),
        VTX_PAIR_(A2B10G10R10_UNORM_PACK32, RGB10A2),
        VTX_PAIR_(B10G11R11_UFLOAT_PACK32, RG11B10F),
        VTX_PAIR_(E5B9G9R9_UFLOAT_PACK32, RGB9E5),
        VTX_PAIR_(BC1_RGBA_UNORM_BLOCK, BC1_RGBA),
        VTX_PAIR_(BC2_UNORM_BLOCK, BC2_RGBA),
        VTX_PAIR_(BC3_UNORM_BLOCK, BC3_RGBA),
        VTX_PAIR_(BC3_SRGB_BLOCK, BC3_SRGBA),
        VTX_PAIR_(BC4_UNORM_BLOCK, BC4_R),
        VTX_PAIR_(BC4_SNORM_BLOCK, BC4_RSN),
        VTX_PAIR_(BC5_UNORM_BLOCK, BC5_RG),
        VTX_PAIR_(BC5_SNORM_BLOCK, BC5_RGSN),
        VTX_PAIR_(BC6H_SFLOAT_BLOCK, BC6H_RGBF),
        VTX_PAIR_(BC6H_UFLOAT_BLOCK, BC6H_RGBUF),
        VTX_PAIR_(BC7_UNORM_BLOCK, BC7_RGBA),
        VTX_PAIR_(BC7_SRGB_BLOCK, BC7_SRGBA),
        VTX_PAIR_(ETC2_R8G8B8_UNORM_BLOCK, ETC2_RGB8),
        VTX_PAIR_(ETC2_R8G8B8_SRGB_BLOCK, ETC2_SRGB8),
        VTX_PAIR_(ETC2_R8G8B8A1_UNORM_BLOCK, ETC2_RGB8A1),
        VTX_PAIR_(ETC2_R8G8B8A8_UNORM_BLOCK, ETC2_RGBA8),
        VTX_PAIR_(ETC2_R8G8B8A8_SRGB_BLOCK, ETC2_SRGB8A8),
        VTX_PAIR_(EAC_R11_UNORM_BLOCK, EAC_R11),
        VTX_PAIR_(EAC_R11_SNORM_BLOCK, EAC_R11SN),
        VTX_PAIR_(EAC_R11G11_UNORM_BLOCK, EAC_RG11),
        VTX_PAIR_(EAC_R11G11_SNORM_BLOCK, EAC_RG11SN),
        VTX_PAIR_(ASTC_4x4_UNORM_BLOCK, ASTC_4x4_RGBA),
        VTX_PAIR_(ASTC_4x4_SRGB_BLOCK, ASTC_4x4_SRGBA),
#ifdef VTX_SG_HAS_SBGR8A8
        VTX_PAIR_(B8G8R8A8_SRGB, SBGR8A8),
#endif
    };
#undef VTX_PAIR_
    uint32_t spelled = 0;
    if (!vtx_adapter_needs_(result, "result", error) ||
        !vtx_layer_texture_format_("sokol_gfx", pairs, VTX_COUNTOF(pairs), format, &spelled, error))
        return false;
    *result = (sg_pixel_format)spelled;
    return true;
}

/* The bytes that sokol_gfx wants for one layer of a level. It counts as many slices in each level
 * of a 3D texture as in the first, although it reads only those that the level has. */
static inline uint64_t vtx_sg_level_size_(const vtx_footprint *level, const vtx_footprint *first) {
    return (uint64_t)level->row_bytes * level->rows * first->depth;
}

/* vtx_texture_footprints for sokol_gfx, which wants no padded rows and the layers of each mip level
 * together. The array is still indexed by layer * mip_levels + mip; only the offsets and the total
 * differ. More than SG_MAX_MIPMAPS levels, or a level of 2 GiB or more, is VTX_ERROR_LIMIT. Several
 * planes are VTX_ERROR_UNSUPPORTED. */
static inline bool vtx_sg_texture_footprints(const vtx_texture_desc *desc,
                                             vtx_footprint *footprints, size_t capacity,
                                             uint64_t *total_size, vtx_error *error) {
    if (!vtx_adapter_needs_(desc, "desc", error) ||
        !vtx_texture_footprints(desc, NULL, NULL, 0, NULL, error))
        return false;
    if (desc->mip_levels > SG_MAX_MIPMAPS)
        return vtx_adapter_fail_(error, VTX_ERROR_LIMIT, "mip_levels",
                                 "sokol_gfx takes at most SG_MAX_MIPMAPS");
    if (vtx_format_describe(desc->format).planes > 1)
        return vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED, vtx_format_name(desc->format),
                                 "sokol_gfx cannot copy a texture of several planes");
    const size_t mip_levels = desc->mip_levels > 0 ? desc->mip_levels : 1;
    const size_t layers = desc->layers > 0 ? desc->layers : 1;
    vtx_footprint chain[SG_MAX_MIPMAPS];
    vtx_texture_desc one_layer = *desc;
    one_layer.layers = 1;
    vtx_texture_footprints(&one_layer, NULL, chain, SG_MAX_MIPMAPS, NULL, NULL);
    if (chain[0].size > INT32_MAX / layers || desc->base_offset > INT64_MAX)
        return vtx_adapter_fail_(error, VTX_ERROR_LIMIT, "desc",
                                 "sokol_gfx takes mip levels of less than 2 GiB");
    if (!vtx_texture_footprints(desc, NULL, footprints, capacity, NULL, error))
        return false;
    uint64_t offset = desc->base_offset;
    for (size_t mip = 0; mip < mip_levels; mip++) {
        const uint64_t size = vtx_sg_level_size_(&chain[mip], chain);
        for (size_t layer = 0; footprints && layer < layers; layer++)
            footprints[layer * mip_levels + mip].offset = offset + layer * size;
        offset += layers * size;
    }
    if (total_size)
        *total_size = offset;
    return true;
}

/* The data of sg_make_image or sg_update_image, for all the footprints that
 * vtx_sg_texture_footprints gave, in `buffer`. Others are VTX_ERROR_ARGUMENT. */
static inline bool vtx_sg_texture_copy(const vtx_footprint *footprints, size_t count,
                                       const void *buffer, sg_image_data *data, vtx_error *error) {
    sg_image_data filled;
    memset(&filled, 0, sizeof filled);
    if (!vtx_adapter_needs_(footprints, "footprints", error) ||
        !vtx_adapter_needs_(buffer, "buffer", error) || !vtx_adapter_needs_(data, "data", error))
        return false;
    for (const vtx_footprint *f = footprints; f < footprints + count; f++) {
        const char *start = (const char *)buffer + f->offset;
        sg_range *level = f->mip_level < SG_MAX_MIPMAPS ? &filled.mip_levels[f->mip_level] : NULL;
        if (level && !level->ptr)
            level->ptr = start;
        if (!level || f->row_pitch != f->row_bytes ||
            start != (const char *)level->ptr + level->size)
            return vtx_adapter_fail_(error, VTX_ERROR_ARGUMENT, "footprints",
                                     "are padded or out of order; make them with "
                                     "vtx_sg_texture_footprints");
        level->size += (size_t)vtx_sg_level_size_(f, footprints);
    }
    *data = filled;
    return true;
}

#endif
