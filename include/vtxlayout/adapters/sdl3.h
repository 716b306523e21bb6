/* Layouts and footprints as the structs of SDL3's GPU API. Header-only, for C and C++. */
#ifndef VTXLAYOUT_ADAPTERS_SDL3_H
#define VTXLAYOUT_ADAPTERS_SDL3_H

#include <SDL3/SDL_gpu.h>

#include "layer.h"

static inline vtx_layer_ vtx_sdl_layer_(void) {
#define VTX_NAME_(name) SDL_GPU_VERTEXELEMENTFORMAT_##name
#define VTX_WIDE_(name)                                                                            \
    { VTX_NAME_(name), VTX_NAME_(name##2), VTX_NAME_(name##3), VTX_NAME_(name##4) }
#define VTX_NARROW_(two, four)                                                                     \
    { 0, VTX_NAME_(two), 0, VTX_NAME_(four) }
    static const vtx_format_row_ rows[] = {
        {VTX_F32, VTX_WIDE_(FLOAT)},
        {VTX_I32, VTX_WIDE_(INT)},
        {VTX_U32, VTX_WIDE_(UINT)},
        {VTX_F16, VTX_NARROW_(HALF2, HALF4)},
        {VTX_I8, VTX_NARROW_(BYTE2, BYTE4)},
        {VTX_U8, VTX_NARROW_(UBYTE2, UBYTE4)},
        {VTX_I16, VTX_NARROW_(SHORT2, SHORT4)},
        {VTX_U16, VTX_NARROW_(USHORT2, USHORT4)},
        {VTX_SNORM8, VTX_NARROW_(BYTE2_NORM, BYTE4_NORM)},
        {VTX_UNORM8, VTX_NARROW_(UBYTE2_NORM, UBYTE4_NORM)},
        {VTX_SNORM16, VTX_NARROW_(SHORT2_NORM, SHORT4_NORM)},
        {VTX_UNORM16, VTX_NARROW_(USHORT2_NORM, USHORT4_NORM)},
    };
#undef VTX_NAME_
#undef VTX_WIDE_
#undef VTX_NARROW_
    const vtx_layer_ layer = {"SDL", 16, rows, VTX_COUNTOF(rows)};
    return layer;
}

/* A type that SDL lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has. */
static inline bool vtx_sdl_vertex_format(vtx_type type, SDL_GPUVertexElementFormat *format,
                                         vtx_error *error) {
    uint32_t spelled = 0;
    if (!vtx_adapter_needs_(format, "format", error) ||
        !vtx_layer_vertex_format_(vtx_sdl_layer_(), type, "type", &spelled, error))
        return false;
    *format = (SDL_GPUVertexElementFormat)spelled;
    return true;
}

/* As vtx_nearest_vertex_type. */
static inline vtx_type vtx_sdl_nearest_vertex_type(vtx_type type) {
    return vtx_layer_nearest_type_(vtx_sdl_layer_(), type);
}

/* For VTX_U16 and VTX_U32. */
static inline bool vtx_sdl_index_format(vtx_type type, SDL_GPUIndexElementSize *format,
                                        vtx_error *error) {
    if (!vtx_adapter_check_index_(type, format, error))
        return false;
    *format = type == VTX_U16 ? SDL_GPU_INDEXELEMENTSIZE_16BIT : SDL_GPU_INDEXELEMENTSIZE_32BIT;
    return true;
}

/* Checks the layout as vtx_bind_attributes does, and fills one buffer and *count attributes for an
 * SDL_GPUVertexInputState. Offsets and the stride must be multiples of 4, as SDL may run on Metal,
 * unless binding.limits are those of another backend. */
static inline bool vtx_sdl_vertex_layout(const vtx_layout *layout, vtx_binding binding,
                                         SDL_GPUVertexAttribute *attributes, size_t capacity,
                                         Uint32 *count, SDL_GPUVertexBufferDescription *buffer,
                                         vtx_error *error) {
    vtx_attribute bound[VTX_MAX_LOCATIONS];
    size_t bound_count = 0;
    if (!vtx_adapter_needs_(attributes, "attributes", error) ||
        !vtx_adapter_needs_(count, "count", error) ||
        !vtx_adapter_needs_(buffer, "buffer", error) ||
        !vtx_layer_bind_(vtx_sdl_layer_(), layout, binding, bound, capacity, &bound_count, error))
        return false;
    for (size_t i = 0; i < bound_count; i++) {
        attributes[i].location = bound[i].location;
        attributes[i].buffer_slot = binding.slot;
        vtx_sdl_vertex_format(bound[i].type, &attributes[i].format, NULL);
        attributes[i].offset = bound[i].offset;
    }
    *count = (Uint32)bound_count;
    buffer->slot = binding.slot;
    buffer->pitch = layout->stride;
    buffer->input_rate =
        binding.per_instance ? SDL_GPU_VERTEXINPUTRATE_INSTANCE : SDL_GPU_VERTEXINPUTRATE_VERTEX;
    buffer->instance_step_rate = 0; /* SDL reserves it */
    return true;
}

/* A format that SDL lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has. Ask
 * SDL_GPUTextureSupportsFormat whether the device has the result. */
static inline bool vtx_sdl_texture_format(vtx_format format, SDL_GPUTextureFormat *result,
                                          vtx_error *error) {
#define VTX_PAIR_(ours, theirs)                                                                    \
    { VTX_FORMAT_##ours, SDL_GPU_TEXTUREFORMAT_##theirs }
#define VTX_ASTC_(size)                                                                            \
    VTX_PAIR_(ASTC_##size##_UNORM_BLOCK, ASTC_##size##_UNORM),                                     \
        VTX_PAIR_(ASTC_##size##_SRGB_BLOCK, ASTC_##size##_UNORM_SRGB),                             \
        VTX_PAIR_(ASTC_##size##_SFLOAT_BLOCK, ASTC_##size##_FLOAT)
    /* SDL names a packed word's fields from the lowest bits, as DXGI does. */
    static const vtx_format_pair_ pairs[] = {
        VTX_PAIR_(A8_UNORM, A8_UNORM),
        VTX_PAIR_(R8_UNORM, R8_UNORM),
        VTX_PAIR_(R8G8_UNORM, R8G8_UNORM),
        VTX_PAIR_(R8G8B8A8_UNORM, R8G8B8A8_UNORM),
        VTX_PAIR_(R16_UNORM, R16_UNORM),
        VTX_PAIR_(R16G16_UNORM, R16G16_UNORM),
        VTX_PAIR_(R16G16B16A16_UNORM, R16G16B16A16_UNORM),
        VTX_PAIR_(A2B10G10R10_UNORM_PACK32, R10G10B10A2_UNORM),
        VTX_PAIR_(R5G6B5_UNORM_PACK16, B5G6R5_UNORM),
        VTX_PAIR_(A1R5G5B5_UNORM_PACK16, B5G5R5A1_UNORM),
        VTX_PAIR_(A4R4G4B4_UNORM_PACK16, B4G4R4A4_UNORM),
        VTX_PAIR_(B8G8R8A8_UNORM, B8G8R8A8_UNORM),
        VTX_PAIR_(BC1_RGBA_UNORM_BLOCK, BC1_RGBA_UNORM),
        VTX_PAIR_(BC2_UNORM_BLOCK, BC2_RGBA_UNORM),
        VTX_PAIR_(BC3_UNORM_BLOCK, BC3_RGBA_UNORM),
        VTX_PAIR_(BC4_UNORM_BLOCK, BC4_R_UNORM),
        VTX_PAIR_(BC5_UNORM_BLOCK, BC5_RG_UNORM),
        VTX_PAIR_(BC7_UNORM_BLOCK, BC7_RGBA_UNORM),
        VTX_PAIR_(BC6H_SFLOAT_BLOCK, BC6H_RGB_FLOAT),
        VTX_PAIR_(BC6H_UFLOAT_BLOCK, BC6H_RGB_UFLOAT),
        VTX_PAIR_(R8_SNORM, R8_SNORM),
        VTX_PAIR_(R8G8_SNORM, R8G8_SNORM),
        VTX_PAIR_(R8G8B8A8_SNORM, R8G8B8A8_SNORM),
        VTX_PAIR_(R16_SNORM, R16_SNORM),
        VTX_PAIR_(R16G16_SNORM, R16G16_SNORM),
        VTX_PAIR_(R16G16B16A16_SNORM, R16G16B16A16_SNORM),
        VTX_PAIR_(R16_SFLOAT, R16_FLOAT),
        VTX_PAIR_(R16G16_SFLOAT, R16G16_FLOAT),
        VTX_PAIR_(R16G16B16A16_SFLOAT, R16G16B16A16_FLOAT),
        VTX_PAIR_(R32_SFLOAT, R32_FLOAT),
        VTX_PAIR_(R32G32_SFLOAT, R32G32_FLOAT),
        VTX_PAIR_(R32G32B32A32_SFLOAT, R32G32B32A32_FLOAT),
        VTX_PAIR_(B10G11R11_UFLOAT_PACK32, R11G11B10_UFLOAT),
        VTX_PAIR_(R8_UINT, R8_UINT),
        VTX_PAIR_(R8G8_UINT, R8G8_UINT),
        VTX_PAIR_(R8G8B8A8_UINT, R8G8B8A8_UINT),
        VTX_PAIR_(R16_UINT, R16_UINT),
        VTX_PAIR_(R16G16_UINT, R16G16_UINT),
        VTX_PAIR_(R16G16B16A16_UINT, R16G16B16A16_UINT),
        VTX_PAIR_(R32_UINT, R32_UINT),
        VTX_PAIR_(R32G32_UINT, R32G32_UINT),
        VTX_PAIR_(R32G32B32A32_UINT, R32G32B32A32_UINT),
        VTX_PAIR_(R8_SINT, R8_INT),
        VTX_PAIR_(R8G8_SINT, R8G8_INT),
        VTX_PAIR_(R8G8B8A8_SINT, R8G8B8A8_INT),
        VTX_PAIR_(R16_SINT, R16_INT),
        VTX_PAIR_(R16G16_SINT, R16G16_INT),
        VTX_PAIR_(R16G16B16A16_SINT, R16G16B16A16_INT),
        VTX_PAIR_(R32_SINT, R32_INT),
        VTX_PAIR_(R32G32_SINT, R32G32_INT),
        VTX_PAIR_(R32G32B32A32_SINT, R32G32B32A32_INT),
        VTX_PAIR_(R8G8B8A8_SRGB, R8G8B8A8_UNORM_SRGB),
        VTX_PAIR_(B8G8R8A8_SRGB, B8G8R8A8_UNORM_SRGB),
        VTX_PAIR_(BC1_RGBA_SRGB_BLOCK, BC1_RGBA_UNORM_SRGB),
        VTX_PAIR_(BC2_SRGB_BLOCK, BC2_RGBA_UNORM_SRGB),
        VTX_PAIR_(BC3_SRGB_BLOCK, BC3_RGBA_UNORM_SRGB),
        VTX_PAIR_(BC7_SRGB_BLOCK, BC7_RGBA_UNORM_SRGB),
        VTX_PAIR_(D16_UNORM, D16_UNORM),
        VTX_PAIR_(X8_D24_UNORM_PACK32, D24_UNORM),
        VTX_PAIR_(D32_SFLOAT, D32_FLOAT),
        VTX_PAIR_(D24_UNORM_S8_UINT, D24_UNORM_S8_UINT),
        VTX_PAIR_(D32_SFLOAT_S8_UINT, D32_FLOAT_S8_UINT),
        VTX_ASTC_(4x4),
        VTX_ASTC_(5x4),
        VTX_ASTC_(5x5),
        VTX_ASTC_(6x5),
        VTX_ASTC_(6x6),
        VTX_ASTC_(8x5),
        VTX_ASTC_(8x6),
        VTX_ASTC_(8x8),
        VTX_ASTC_(10x5),
        VTX_ASTC_(10x6),
        VTX_ASTC_(10x8),
        VTX_ASTC_(10x10),
        VTX_ASTC_(12x10),
        VTX_ASTC_(12x12),
    };
#undef VTX_PAIR_
#undef VTX_ASTC_
    uint32_t spelled = 0;
    if (!vtx_adapter_needs_(result, "result", error) ||
        !vtx_layer_texture_format_("SDL", pairs, VTX_COUNTOF(pairs), format, &spelled, error))
        return false;
    *result = (SDL_GPUTextureFormat)spelled;
    return true;
}

/* The arguments of SDL_UploadToGPUTexture and SDL_DownloadFromGPUTexture. */
typedef struct vtx_sdl_copy {
    SDL_GPUTextureTransferInfo buffer;
    SDL_GPUTextureRegion texture; /* at (0, 0, 0) of the level and the layer */
} vtx_sdl_copy;

/* For a footprint that was made with Vulkan's limits. Those pad no row, and SDL's Metal backend
 * ignores the pitch of an upload. A footprint that ends past 4 GiB is VTX_ERROR_LIMIT. One plane of
 * several is VTX_ERROR_UNSUPPORTED, and so is a pitch that is not a whole number of texels. */
static inline bool vtx_sdl_texture_copy(vtx_footprint footprint, SDL_GPUTransferBuffer *buffer,
                                        SDL_GPUTexture *texture, vtx_sdl_copy *copy,
                                        vtx_error *error) {
    if (!vtx_adapter_needs_(copy, "copy", error))
        return false;
    if (vtx_format_describe(footprint.texture_format).planes > 1)
        return vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED,
                                 vtx_format_name(footprint.texture_format),
                                 "SDL cannot copy one plane of a texture");
    if (footprint.row_pitch != footprint.row_bytes && footprint.row_length <= footprint.width)
        return vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED, "footprint",
                                 "SDL counts the row pitch in texels; use Vulkan's limits");
    if (footprint.offset + footprint.size > UINT32_MAX)
        return vtx_adapter_fail_(error, VTX_ERROR_LIMIT, "footprint",
                                 "SDL's transfer buffers are smaller than 4 GiB");
    memset(copy, 0, sizeof *copy);
    copy->buffer.transfer_buffer = buffer;
    copy->buffer.offset = (Uint32)footprint.offset;
    copy->buffer.pixels_per_row = footprint.row_length;
    copy->buffer.rows_per_layer = footprint.image_height;
    copy->texture.texture = texture;
    copy->texture.mip_level = footprint.mip_level;
    copy->texture.layer = footprint.layer;
    copy->texture.w = footprint.width;
    copy->texture.h = footprint.height;
    copy->texture.d = footprint.depth;
    return true;
}

#endif
