/* Look-ups in the table of texture formats. */
#include "core/device/texture_format.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/fail.h"

static const vtx_format_facts *find_format(vtx_format format) {
    size_t low = 0;
    size_t high = vtx_format_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (vtx_format_table[middle].format == format)
            return &vtx_format_table[middle];
        if (vtx_format_table[middle].format < format)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const vtx_format_facts *vtx_format_facts_of(vtx_format format, const char *what, vtx_error *error) {
    const vtx_format_facts *facts = find_format(format);
    if (!facts)
        vtx_report(error, VTX_ERROR_ARGUMENT,
                   "%s: %" PRIu32 " is not a vtx_format; the values are VkFormat's, and "
                   "vtx_format_from_api translates those of other APIs",
                   what, (uint32_t)format);
    return facts;
}

int vtx_format_field(const vtx_format_facts *facts, uint32_t component) {
    static const char *const letters[4] = {"rds", "g", "b", "a"};
    const size_t field = strcspn(facts->channels, letters[component]);
    return facts->channels[field] ? (int)field : -1;
}

vtx_format vtx_plane_format(const vtx_format_facts *facts, uint32_t plane) {
    if (facts->planes == 0)
        return facts->format;
    const bool is_pair = facts->planes == 2 && plane == 1;
    if (facts->storage == VTX_STORAGE_DEPTH_STENCIL)
        return plane == 1             ? VTX_FORMAT_S8_UINT
               : facts->bits[0] == 16 ? VTX_FORMAT_D16_UNORM
               : facts->bits[0] == 24 ? VTX_FORMAT_X8_D24_UNORM_PACK32
                                      : VTX_FORMAT_D32_SFLOAT;
    switch (facts->bits[0]) {
    case 8:
        return is_pair ? VTX_FORMAT_R8G8_UNORM : VTX_FORMAT_R8_UNORM;
    case 10:
        return is_pair ? VTX_FORMAT_R10X6G10X6_UNORM_2PACK16 : VTX_FORMAT_R10X6_UNORM_PACK16;
    case 12:
        return is_pair ? VTX_FORMAT_R12X4G12X4_UNORM_2PACK16 : VTX_FORMAT_R12X4_UNORM_PACK16;
    default:
        return is_pair ? VTX_FORMAT_R16G16_UNORM : VTX_FORMAT_R16_UNORM;
    }
}

vtx_format_info vtx_format_describe(vtx_format format) {
    const vtx_format_facts *facts = find_format(format);
    if (!facts)
        return (vtx_format_info){0};
    return (vtx_format_info){
        .block_bytes = facts->block_bytes,
        .block_width = facts->block_width,
        .block_height = facts->block_height,
        .components = (uint32_t)strlen(facts->channels + strspn(facts->channels, "xe")),
        .planes = VTX_MAX(facts->planes, 1U),
        .compressed = facts->storage >= VTX_STORAGE_BLOCKS,
        .srgb = facts->numeric == VTX_NUMERIC_SRGB,
        .depth = strchr(facts->channels, 'd') != NULL,
        .stencil = strchr(facts->channels, 's') != NULL,
    };
}

vtx_format vtx_format_at(size_t index) {
    return index < vtx_format_count ? vtx_format_table[index].format : VTX_FORMAT_NONE;
}

const char *vtx_format_api_name(vtx_format format, vtx_api api) {
    const vtx_format_facts *facts = find_format(format);
    return facts && vtx_api_facts_of(api, NULL) ? facts->names[api] : NULL;
}

const char *vtx_format_name(vtx_format format) {
    const char *name = vtx_format_api_name(format, VTX_API_VULKAN);
    return name ? name + strlen("VK_FORMAT_") : "invalid";
}

/* Not tolower, whose answer depends on the locale. */
static int folded_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Compares without regard to case or to WebGPU's hyphens, which webgpu.h's names lack. Gives what
 * is left of `text` after `word`, or NULL if it does not start with it. */
static const char *after_format_word(const char *text, const char *word) {
    for (; *word; word++) {
        if (folded_letter(*text) == folded_letter(*word))
            text++;
        else if (*word != '-')
            return NULL;
    }
    return text;
}

static const char *without_format_prefix(const char *name) {
    static const char *const prefixes[] = {"VTX_FORMAT_", "VK_FORMAT_", "DXGI_FORMAT_",
                                           "WGPUTextureFormat_"};
    for (size_t i = 0; i < VTX_COUNTOF(prefixes); i++) {
        const char *rest = after_format_word(name, prefixes[i]);
        if (rest)
            return rest;
    }
    return name;
}

static bool is_format_name(const char *text, const char *name) {
    const char *rest = name ? after_format_word(text, without_format_prefix(name)) : NULL;
    return rest && *rest == '\0';
}

/* Formats that differ only in their order share a name and a code in OpenGL. Of those, WebGL2 has
 * the one in the usual order, so it is asked first. */
vtx_format vtx_format_parse(const char *name) {
    static const vtx_api apis[] = {VTX_API_VULKAN, VTX_API_D3D12,  VTX_API_WEBGPU,
                                   VTX_API_METAL,  VTX_API_WEBGL2, VTX_API_OPENGL};
    if (!name)
        return VTX_FORMAT_NONE;
    name = without_format_prefix(name);
    for (size_t i = 0; i < VTX_COUNTOF(apis); i++)
        for (size_t row = 0; row < vtx_format_count; row++)
            if (is_format_name(name, vtx_format_table[row].names[apis[i]]))
                return vtx_format_table[row].format;
    return is_format_name(name, "I420") ? VTX_FORMAT_I420 : VTX_FORMAT_NONE;
}

static vtx_format format_with_code(vtx_api api, uint32_t code) {
    for (size_t row = 0; row < vtx_format_count; row++)
        if (vtx_format_table[row].codes[api] == code)
            return vtx_format_table[row].format;
    return VTX_FORMAT_NONE;
}

vtx_format vtx_format_from_api(vtx_api api, uint32_t code) {
    if (code == 0 || code >= VTX_FORMAT_FORCE_32_BITS || !vtx_api_facts_of(api, NULL))
        return VTX_FORMAT_NONE;
    if (api == VTX_API_VULKAN)
        return find_format((vtx_format)code) ? (vtx_format)code : VTX_FORMAT_NONE;
    const vtx_format usual = format_with_code(api == VTX_API_OPENGL ? VTX_API_WEBGL2 : api, code);
    return usual != VTX_FORMAT_NONE ? usual : format_with_code(api, code);
}

/* The format with the same blocks, whose transparent texels are then no longer opaque black. */
static vtx_format bc1_with_alpha(vtx_format format) {
    if (format == VTX_FORMAT_BC1_RGB_UNORM_BLOCK)
        return VTX_FORMAT_BC1_RGBA_UNORM_BLOCK;
    return format == VTX_FORMAT_BC1_RGB_SRGB_BLOCK ? VTX_FORMAT_BC1_RGBA_SRGB_BLOCK
                                                   : VTX_FORMAT_NONE;
}

static bool refuse_texture_format(const vtx_format_facts *facts, vtx_api api, vtx_error *error) {
    static const char *const advice[] = {
        [VTX_STORAGE_ARRAY] = "convert it to a narrower one with vtx_write_rows",
        [VTX_STORAGE_PACKED] = "convert it to another with vtx_write_rows",
        [VTX_STORAGE_DEPTH_STENCIL] = "use D32_SFLOAT_S8_UINT",
        [VTX_STORAGE_YCBCR] = "upload each plane as a plain texture, and convert in the shader",
        [VTX_STORAGE_BLOCKS] = "transcode or decompress the file first",
        [VTX_STORAGE_PVRTC1] = "transcode or decompress the file first",
    };
    vtx_format nearest = vtx_nearest_format(facts->format, api);
    if (nearest == VTX_FORMAT_NONE)
        nearest = bc1_with_alpha(facts->format);
    return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED, "%s has no texture format %s; %s%s",
                    vtx_api_name(api), vtx_format_name(facts->format),
                    nearest ? "use " : advice[facts->storage],
                    nearest ? vtx_format_name(nearest) : "");
}

bool vtx_format_to_api(vtx_format format, vtx_api api, uint32_t *code, vtx_error *error) {
    const vtx_format_facts *facts = vtx_format_facts_of(format, "format", error);
    if (!facts || !vtx_api_facts_of(api, error))
        return false;
    if (!facts->names[api])
        return refuse_texture_format(facts, api, error);
    if (code)
        *code = api == VTX_API_VULKAN ? (uint32_t)format : facts->codes[api];
    return true;
}
