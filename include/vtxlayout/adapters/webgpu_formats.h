/* Texture formats as webgpu.h's enumerators. Include the WebGPU adapter, which includes this. */
#ifndef VTXLAYOUT_ADAPTERS_WEBGPU_FORMATS_H
#define VTXLAYOUT_ADAPTERS_WEBGPU_FORMATS_H

#include "common.h"

/* A format that WebGPU lacks is VTX_ERROR_UNSUPPORTED, and the message names the nearest it has.
 *
 * Older copies of webgpu.h lack the 16-bit normalized formats, and no macro tells. Define
 * VTX_WGPU_HAS_NORM16 if yours has WGPUTextureFormat_R16Unorm. */
static inline bool vtx_wgpu_texture_format(vtx_format format, WGPUTextureFormat *result,
                                           vtx_error *error) {
#define VTX_PAIR_(ours, theirs)                                                                    \
    { VTX_FORMAT_##ours, WGPUTextureFormat_##theirs }
    static const struct {
        vtx_format ours;
        WGPUTextureFormat theirs;
    } pairs[] = {
        VTX_PAIR_(R8_UNORM, R8Unorm),
        VTX_PAIR_(R8_SNORM, R8Snorm),
        VTX_PAIR_(R8_UINT, R8Uint),
        VTX_PAIR_(R8_SINT, R8Sint),
        VTX_PAIR_(R8G8_UNORM, RG8Unorm),
        VTX_PAIR_(R8G8_SNORM, RG8Snorm),
        VTX_PAIR_(R8G8_UINT, RG8Uint),
        VTX_PAIR_(R8G8_SINT, RG8Sint),
        VTX_PAIR_(R8G8B8A8_UNORM, RGBA8Unorm),
        VTX_PAIR_(R8G8B8A8_SNORM, RGBA8Snorm),
        VTX_PAIR_(R8G8B8A8_UINT, RGBA8Uint),
        VTX_PAIR_(R8G8B8A8_SINT, RGBA8Sint),
        VTX_PAIR_(R8G8B8A8_SRGB, RGBA8UnormSrgb),
        VTX_PAIR_(B8G8R8A8_UNORM, BGRA8Unorm),
        VTX_PAIR_(B8G8R8A8_SRGB, BGRA8UnormSrgb),
        VTX_PAIR_(A2B10G10R10_UNORM_PACK32, RGB10A2Unorm),
        VTX_PAIR_(A2B10G10R10_UINT_PACK32, RGB10A2Uint),
        VTX_PAIR_(R16_UINT, R16Uint),
        VTX_PAIR_(R16_SINT, R16Sint),
        VTX_PAIR_(R16_SFLOAT, R16Float),
        VTX_PAIR_(R16G16_UINT, RG16Uint),
        VTX_PAIR_(R16G16_SINT, RG16Sint),
        VTX_PAIR_(R16G16_SFLOAT, RG16Float),
        VTX_PAIR_(R16G16B16A16_UINT, RGBA16Uint),
        VTX_PAIR_(R16G16B16A16_SINT, RGBA16Sint),
        VTX_PAIR_(R16G16B16A16_SFLOAT, RGBA16Float),
        VTX_PAIR_(R32_UINT, R32Uint),
        VTX_PAIR_(R32_SINT, R32Sint),
        VTX_PAIR_(R32_SFLOAT, R32Float),
        VTX_PAIR_(R32G32_UINT, RG32Uint),
        VTX_PAIR_(R32G32_SINT, RG32Sint),
        VTX_PAIR_(R32G32_SFLOAT, RG32Float),
        VTX_PAIR_(R32G32B32A32_UINT, RGBA32Uint),
        VTX_PAIR_(R32G32B32A32_SINT, RGBA32Sint),
        VTX_PAIR_(R32G32B32A32_SFLOAT, RGBA32Float),
        VTX_PAIR_(B10G11R11_UFLOAT_PACK32, RG11B10Ufloat),
        VTX_PAIR_(E5B9G9R9_UFLOAT_PACK32, RGB9E5Ufloat),
        VTX_PAIR_(D16_UNORM, Depth16Unorm),
        VTX_PAIR_(X8_D24_UNORM_PACK32, Depth24Plus),
        VTX_PAIR_(D32_SFLOAT, Depth32Float),
        VTX_PAIR_(S8_UINT, Stencil8),
        VTX_PAIR_(D24_UNORM_S8_UINT, Depth24PlusStencil8),
        VTX_PAIR_(D32_SFLOAT_S8_UINT, Depth32FloatStencil8),
        VTX_PAIR_(BC1_RGBA_UNORM_BLOCK, BC1RGBAUnorm),
        VTX_PAIR_(BC1_RGBA_SRGB_BLOCK, BC1RGBAUnormSrgb),
        VTX_PAIR_(BC2_UNORM_BLOCK, BC2RGBAUnorm),
        VTX_PAIR_(BC2_SRGB_BLOCK, BC2RGBAUnormSrgb),
        VTX_PAIR_(BC3_UNORM_BLOCK, BC3RGBAUnorm),
        VTX_PAIR_(BC3_SRGB_BLOCK, BC3RGBAUnormSrgb),
        VTX_PAIR_(BC4_UNORM_BLOCK, BC4RUnorm),
        VTX_PAIR_(BC4_SNORM_BLOCK, BC4RSnorm),
        VTX_PAIR_(BC5_UNORM_BLOCK, BC5RGUnorm),
        VTX_PAIR_(BC5_SNORM_BLOCK, BC5RGSnorm),
        VTX_PAIR_(BC6H_UFLOAT_BLOCK, BC6HRGBUfloat),
        VTX_PAIR_(BC6H_SFLOAT_BLOCK, BC6HRGBFloat),
        VTX_PAIR_(BC7_UNORM_BLOCK, BC7RGBAUnorm),
        VTX_PAIR_(BC7_SRGB_BLOCK, BC7RGBAUnormSrgb),
        VTX_PAIR_(ETC2_R8G8B8_UNORM_BLOCK, ETC2RGB8Unorm),
        VTX_PAIR_(ETC2_R8G8B8_SRGB_BLOCK, ETC2RGB8UnormSrgb),
        VTX_PAIR_(ETC2_R8G8B8A1_UNORM_BLOCK, ETC2RGB8A1Unorm),
        VTX_PAIR_(ETC2_R8G8B8A1_SRGB_BLOCK, ETC2RGB8A1UnormSrgb),
        VTX_PAIR_(ETC2_R8G8B8A8_UNORM_BLOCK, ETC2RGBA8Unorm),
        VTX_PAIR_(ETC2_R8G8B8A8_SRGB_BLOCK, ETC2RGBA8UnormSrgb),
        VTX_PAIR_(EAC_R11_UNORM_BLOCK, EACR11Unorm),
        VTX_PAIR_(EAC_R11_SNORM_BLOCK, EACR11Snorm),
        VTX_PAIR_(EAC_R11G11_UNORM_BLOCK, EACRG11Unorm),
        VTX_PAIR_(EAC_R11G11_SNORM_BLOCK, EACRG11Snorm),
        VTX_PAIR_(ASTC_4x4_UNORM_BLOCK, ASTC4x4Unorm),
        VTX_PAIR_(ASTC_4x4_SRGB_BLOCK, ASTC4x4UnormSrgb),
        VTX_PAIR_(ASTC_5x4_UNORM_BLOCK, ASTC5x4Unorm),
        VTX_PAIR_(ASTC_5x4_SRGB_BLOCK, ASTC5x4UnormSrgb),
        VTX_PAIR_(ASTC_5x5_UNORM_BLOCK, ASTC5x5Unorm),
        VTX_PAIR_(ASTC_5x5_SRGB_BLOCK, ASTC5x5UnormSrgb),
        VTX_PAIR_(ASTC_6x5_UNORM_BLOCK, ASTC6x5Unorm),
        VTX_PAIR_(ASTC_6x5_SRGB_BLOCK, ASTC6x5UnormSrgb),
        VTX_PAIR_(ASTC_6x6_UNORM_BLOCK, ASTC6x6Unorm),
        VTX_PAIR_(ASTC_6x6_SRGB_BLOCK, ASTC6x6UnormSrgb),
        VTX_PAIR_(ASTC_8x5_UNORM_BLOCK, ASTC8x5Unorm),
        VTX_PAIR_(ASTC_8x5_SRGB_BLOCK, ASTC8x5UnormSrgb),
        VTX_PAIR_(ASTC_8x6_UNORM_BLOCK, ASTC8x6Unorm),
        VTX_PAIR_(ASTC_8x6_SRGB_BLOCK, ASTC8x6UnormSrgb),
        VTX_PAIR_(ASTC_8x8_UNORM_BLOCK, ASTC8x8Unorm),
        VTX_PAIR_(ASTC_8x8_SRGB_BLOCK, ASTC8x8UnormSrgb),
        VTX_PAIR_(ASTC_10x5_UNORM_BLOCK, ASTC10x5Unorm),
        VTX_PAIR_(ASTC_10x5_SRGB_BLOCK, ASTC10x5UnormSrgb),
        VTX_PAIR_(ASTC_10x6_UNORM_BLOCK, ASTC10x6Unorm),
        VTX_PAIR_(ASTC_10x6_SRGB_BLOCK, ASTC10x6UnormSrgb),
        VTX_PAIR_(ASTC_10x8_UNORM_BLOCK, ASTC10x8Unorm),
        VTX_PAIR_(ASTC_10x8_SRGB_BLOCK, ASTC10x8UnormSrgb),
        VTX_PAIR_(ASTC_10x10_UNORM_BLOCK, ASTC10x10Unorm),
        VTX_PAIR_(ASTC_10x10_SRGB_BLOCK, ASTC10x10UnormSrgb),
        VTX_PAIR_(ASTC_12x10_UNORM_BLOCK, ASTC12x10Unorm),
        VTX_PAIR_(ASTC_12x10_SRGB_BLOCK, ASTC12x10UnormSrgb),
        VTX_PAIR_(ASTC_12x12_UNORM_BLOCK, ASTC12x12Unorm),
        VTX_PAIR_(ASTC_12x12_SRGB_BLOCK, ASTC12x12UnormSrgb),
#ifdef VTX_WGPU_HAS_NORM16
        VTX_PAIR_(R16_UNORM, R16Unorm),
        VTX_PAIR_(R16_SNORM, R16Snorm),
        VTX_PAIR_(R16G16_UNORM, RG16Unorm),
        VTX_PAIR_(R16G16_SNORM, RG16Snorm),
        VTX_PAIR_(R16G16B16A16_UNORM, RGBA16Unorm),
        VTX_PAIR_(R16G16B16A16_SNORM, RGBA16Snorm),
#endif
    };
#undef VTX_PAIR_
    if (!vtx_adapter_needs_(result, "result", error) ||
        !vtx_format_to_api(format, VTX_API_WEBGPU, NULL, error))
        return false;
    for (size_t i = 0; i < VTX_COUNTOF(pairs); i++)
        if (pairs[i].ours == format) {
            *result = pairs[i].theirs;
            return true;
        }
    char reason[190];
    snprintf(reason, sizeof reason, "use %.60s, or define VTX_WGPU_HAS_NORM16 if webgpu.h has it",
             vtx_format_name(vtx_nearest_format(format, VTX_API_WEBGPU)));
    return vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED, vtx_format_name(format), reason);
}

#endif
