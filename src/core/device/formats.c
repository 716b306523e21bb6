/* Which vertex formats each API has, and what to store where it has none. */
#include "core/base/fail.h"
#include "core/device/api.h"
#include "core/layout/type.h"

enum {
    WEBGPU = 1 << VTX_API_WEBGPU,
    VULKAN = 1 << VTX_API_VULKAN,
    D3D12 = 1 << VTX_API_D3D12,
    METAL = 1 << VTX_API_METAL,
    OPENGL = 1 << VTX_API_OPENGL,
    WEBGL2 = 1 << VTX_API_WEBGL2,
    ALL = WEBGPU | VULKAN | D3D12 | METAL | OPENGL | WEBGL2,
    /* A device of that API need not have it. */
    ASK_WEBGPU = WEBGPU | WEBGPU << VTX_API_COUNT,
    ASK_VULKAN = VULKAN | VULKAN << VTX_API_COUNT,
    ASK_METAL = METAL | METAL << VTX_API_COUNT,
    NARROW_TRIPLES = ASK_VULKAN | METAL | OPENGL | WEBGL2
};

/* The formats of one scalar or packed type. */
typedef struct family {
    uint16_t apis;        /* that have it with 1, 2 and 4 components */
    uint16_t triple_apis; /* that have it with 3 */
    vtx_type fallback;    /* for the other APIs: a scalar, or a vector in place of a packed type */
} family;

static const family families[VTX_SCALAR_COUNT] = {
    [VTX_F16] = {ALL, NARROW_TRIPLES, VTX_TYPE_NONE},
    [VTX_F32] = {ALL, ALL, VTX_TYPE_NONE},
    [VTX_F64] = {ASK_VULKAN | OPENGL, ASK_VULKAN | OPENGL, VTX_F32},
    [VTX_I8] = {ALL, NARROW_TRIPLES, VTX_TYPE_NONE},
    [VTX_U8] = {ALL, NARROW_TRIPLES, VTX_TYPE_NONE},
    [VTX_I16] = {ALL, NARROW_TRIPLES, VTX_TYPE_NONE},
    [VTX_U16] = {ALL, NARROW_TRIPLES, VTX_TYPE_NONE},
    [VTX_I32] = {ALL, ALL, VTX_TYPE_NONE},
    [VTX_U32] = {ALL, ALL, VTX_TYPE_NONE},
    [VTX_I64] = {ASK_VULKAN, ASK_VULKAN, VTX_I32},
    [VTX_U64] = {ASK_VULKAN, ASK_VULKAN, VTX_U32},
    [VTX_BOOL] = {0, 0, VTX_U8},
    [VTX_UNORM8] = {ALL, NARROW_TRIPLES, VTX_TYPE_NONE},
    [VTX_SNORM8] = {ALL, NARROW_TRIPLES, VTX_TYPE_NONE},
    [VTX_UNORM16] = {ALL, NARROW_TRIPLES, VTX_TYPE_NONE},
    [VTX_SNORM16] = {ALL, NARROW_TRIPLES, VTX_TYPE_NONE},
    [VTX_UNORM10_10_10_2] = {ALL, 0, VTX_TYPE_NONE},
    [VTX_SNORM10_10_10_2] = {ASK_WEBGPU | ASK_VULKAN | METAL | OPENGL | WEBGL2, 0, VTX_SNORM16X4},
    [VTX_UFLOAT11_11_10] = {0, ASK_VULKAN | D3D12 | ASK_METAL | OPENGL, VTX_VEC3H},
    [VTX_UNORM8X4_BGRA] = {ALL & ~WEBGL2, 0, VTX_UNORM8X4},
    [VTX_HEX_RGBA] = {0, 0, VTX_UNORM8X4},
    [VTX_RAW32] = {0, 0, VTX_U32},
    [VTX_SRGB8X3] = {0, 0, VTX_SRGB8X4}, /* which APIs have it follows from fetched_as */
    [VTX_UFLOAT9_9_9_E5] = {0, ASK_VULKAN | ASK_METAL, VTX_VEC3H},
};

static vtx_type fetched_as(vtx_type type) {
    if (type == VTX_OCT_SNORM8X2)
        return VTX_SNORM8X2;
    return type == VTX_OCT_SNORM16X2 ? VTX_SNORM16X2 : vtx_type_without_srgb(type);
}

/* The APIs that can fetch a type, or the columns of a matrix. None for an invalid type. */
static unsigned apis_with(vtx_type type) {
    const vtx_type_info info = vtx_type_describe(fetched_as(type));
    if (info.size == 0)
        return 0;
    return info.rows == 3 ? families[info.scalar].triple_apis : families[info.scalar].apis;
}

static bool has(vtx_api api, vtx_type type) {
    return apis_with(type) >> api & 1;
}

vtx_type vtx_nearest_vertex_type(vtx_type type, vtx_api api) {
    const vtx_type_info info = vtx_type_describe(type);
    if (info.size == 0 || !vtx_api_facts_of(api, NULL))
        return VTX_TYPE_NONE;
    /* WebGPU has no way to ask for a format that is too new for an implementation. */
    if (has(api, type) && !(api == VTX_API_WEBGPU && vtx_vertex_format_is_optional(type, api)))
        return type;
    const vtx_type fallback = families[info.scalar].fallback;
    if (vtx_type_is_packed(type))
        return vtx_nearest_vertex_type(fallback, api);
    const vtx_type padded = VTX_MAT(info.scalar, info.columns, 4);
    if (has(api, padded))
        return padded;
    return vtx_nearest_vertex_type(VTX_MAT(fallback, info.columns, info.rows), api);
}

bool vtx_vertex_format(vtx_type type, vtx_api api, vtx_type *fetched, vtx_error *error) {
    if (!vtx_api_facts_of(api, error))
        return false;
    const vtx_type_info info = vtx_type_describe(type);
    if (info.size == 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "0x%x is not a vtx_type", (unsigned)type);
    if (info.columns > 1)
        return VTX_FAIL(
            error, VTX_ERROR_UNSUPPORTED,
            "%s is not a vertex format; use %u attributes of %s, one per column",
            vtx_type_name(type), (unsigned)info.columns,
            vtx_type_name(vtx_nearest_vertex_type(VTX_VEC(info.scalar, info.rows), api)));
    if (!has(api, type))
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED, VTX_NO_FORMAT_MESSAGE, vtx_api_name(api),
                        vtx_type_name(type), vtx_type_name(vtx_nearest_vertex_type(type, api)));
    if (fetched)
        *fetched = fetched_as(type);
    return true;
}

bool vtx_vertex_format_is_optional(vtx_type type, vtx_api api) {
    return (uint32_t)api < VTX_API_COUNT && (apis_with(type) >> (VTX_API_COUNT + api) & 1);
}
