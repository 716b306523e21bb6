/* Where each mip level of each layer goes in a staging buffer. */
#include "vtxlayout/texture.h"

#include <inttypes.h>

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/device/texture_format.h"

#define MAX_MIP_LEVELS 32
#define MAX_PLANES 3

uint64_t vtx_align_row_pitch(uint32_t row_bytes) {
    return vtx_round_up(row_bytes, vtx_api_limits(VTX_API_WEBGPU).row_pitch_alignment);
}

uint32_t vtx_mip_level_count(uint32_t width, uint32_t height, uint32_t depth) {
    uint32_t levels = 1;
    for (uint32_t bits = width | height | depth; bits > 1; bits >>= 1)
        levels++;
    return levels;
}

static bool check_blocks(const vtx_texture_desc *given, vtx_error *error) {
    if (given->format == VTX_FORMAT_NONE)
        return given->block_bytes != 0 ||
               VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "format is NONE and block_bytes is 0; give one of them. vtx_nearest_format "
                        "gives NONE where no format suits every device");
    if (given->block_bytes != 0 || given->block_width != 0 || given->block_height != 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "the desc has both a format and block_ members; leave block_bytes, "
                        "block_width and block_height at 0");
    return vtx_format_facts_of(given->format, "format", error) != NULL;
}

/* Checks the description and fills in its defaults. */
static bool resolve(const vtx_texture_desc *given, vtx_texture_desc *desc, vtx_error *error) {
    if (!given)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "the texture's desc is NULL");
    if (given->width == 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "width is 0; a texture has at least one texel");
    if (!check_blocks(given, error))
        return false;
    if (given->depth > 1 && given->layers > 1)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "depth %" PRIu32 " with %" PRIu32 " layers: no API has arrays of 3D "
                        "textures; for an array or a cube map, leave depth at 0",
                        given->depth, given->layers);
    *desc = *given;
    desc->height = VTX_MAX(given->height, 1);
    desc->depth = VTX_MAX(given->depth, 1);
    desc->layers = VTX_MAX(given->layers, 1);
    desc->mip_levels = VTX_MAX(given->mip_levels, 1);
    desc->block_width = VTX_MAX(given->block_width, 1);
    desc->block_height = VTX_MAX(given->block_height, 1);
    const uint32_t full_chain = vtx_mip_level_count(desc->width, desc->height, desc->depth);
    if (desc->mip_levels > full_chain)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "mip_levels is %" PRIu32 ", but a texture of %" PRIu32 " x %" PRIu32
                        " x %" PRIu32 " has at most %" PRIu32,
                        desc->mip_levels, desc->width, desc->height, desc->depth, full_chain);
    return true;
}

/* How one plane's texels lie in the buffer. */
typedef struct texture_plane {
    uint32_t index;
    vtx_format format;
    uint32_t block_bytes, block_width, block_height;
    uint32_t width_divisor, height_divisor; /* of a chroma plane */
    uint32_t least_blocks;                  /* in a row, and in a column */
    uint64_t pitch_alignment, offset_alignment;
} texture_plane;

static uint64_t pitch_alignment(const texture_plane *plane, const vtx_api_facts *device) {
    const uint32_t wanted = device->limits.row_pitch_alignment;
    if (device->pitch_unit == VTX_PITCH_BYTES)
        return wanted;
    if (device->pitch_unit == VTX_PITCH_PIXEL_STORE) {
        if (plane->block_width > 1 || plane->block_height > 1)
            return 1; /* compressed uploads ignore the pixel store */
        if (wanted <= 8 && vtx_is_power_of_two(wanted))
            return wanted;
    }
    return vtx_least_common_multiple(wanted, plane->block_bytes);
}

static void align_plane(texture_plane *plane, const vtx_api_facts *device) {
    plane->pitch_alignment = pitch_alignment(plane, device);
    plane->offset_alignment =
        vtx_least_common_multiple(device->limits.footprint_alignment,
                                  device->pitch_unit == VTX_PITCH_BLOCKS ? plane->block_bytes : 1);
}

/* What the API demands of an offset, even of a caller who asks for less. */
static uint64_t least_offset_alignment(const vtx_format_facts *texels, vtx_api api) {
    const vtx_format_info info = vtx_format_describe(texels->format);
    switch (api) {
    case VTX_API_D3D12:
        return vtx_api_limits(api).footprint_alignment;
    case VTX_API_OPENGL:
    case VTX_API_WEBGL2:
        return vtx_format_is_plain(texels) ? vtx_format_word_bytes(texels) : 1;
    default:
        /* Vulkan's transfer-only queues need 4 for colour too. */
        return vtx_least_common_multiple(
            info.block_bytes, info.depth || info.stencil || api == VTX_API_VULKAN ? 4 : 1);
    }
}

static texture_plane plane_of_format(const vtx_format_facts *texture, uint32_t index,
                                     const vtx_api_facts *device, bool is_padded) {
    vtx_format format = vtx_plane_format(texture, index);
    if (format == VTX_FORMAT_X8_D24_UNORM_PACK32 && device->pitch_unit == VTX_PITCH_PIXEL_STORE)
        format = VTX_FORMAT_D32_SFLOAT;
    const vtx_format_facts *texels = vtx_format_facts_of(format, "format", NULL);
    const bool is_chroma = texture->storage == VTX_STORAGE_YCBCR && index > 0;
    const bool is_pvrtc1 = texture->storage == VTX_STORAGE_PVRTC1;
    texture_plane plane = {.index = index,
                           .format = format,
                           .block_bytes = texels->block_bytes,
                           .block_width = texels->block_width,
                           .block_height = texels->block_height,
                           .width_divisor = is_chroma ? texture->chroma_width : 1,
                           .height_divisor = is_chroma ? texture->chroma_height : 1,
                           .least_blocks = is_pvrtc1 ? 2 : 1};
    align_plane(&plane, device);
    if (!is_padded)
        return plane;
    const vtx_api api = device->limits.api;
    const uint64_t least = least_offset_alignment(texels, api);
    plane.offset_alignment = vtx_least_common_multiple(plane.offset_alignment, least);
    if (is_pvrtc1)
        plane.pitch_alignment = 1;
    /* As GetCopyableFootprints does, so that each plane starts on the row after the last one's. */
    if (api == VTX_API_D3D12 && texture->planes > 1)
        plane.pitch_alignment = vtx_least_common_multiple(plane.pitch_alignment, least);
    return plane;
}

static texture_plane plane_of(const vtx_texture_desc *desc, uint32_t index,
                              const vtx_api_facts *device, bool is_padded) {
    const vtx_format_facts *facts = vtx_format_facts_of(desc->format, "format", NULL);
    if (facts)
        return plane_of_format(facts, index, device, is_padded);
    texture_plane plane = {.block_bytes = desc->block_bytes,
                           .block_width = desc->block_width,
                           .block_height = desc->block_height,
                           .width_divisor = 1,
                           .height_divisor = 1,
                           .least_blocks = 1};
    align_plane(&plane, device);
    return plane;
}

/* False if the result is above `limit`. */
static bool round_up_within(uint64_t value, uint64_t multiple, uint64_t limit, uint64_t *result) {
    const uint64_t excess = multiple > 1 ? value % multiple : 0;
    return vtx_multiply_add(1, value, excess ? multiple - excess : 0, limit, result);
}

static bool fail_too_large(const vtx_texture_desc *desc, const texture_plane *plane,
                           const char *what, vtx_error *error) {
    return VTX_FAIL(error, VTX_ERROR_LIMIT,
                    "texture of %" PRIu32 " x %" PRIu32 " x %" PRIu32 ", layers %" PRIu32
                    ", block_bytes %" PRIu32 ": %s",
                    desc->width, desc->height, desc->depth, desc->layers, plane->block_bytes, what);
}

static uint32_t divide_up(uint32_t value, uint32_t divisor) {
    return (value - 1) / divisor + 1;
}

/* All of a footprint but its offset and its layer. */
static bool measure_level(const vtx_texture_desc *desc, const texture_plane *plane,
                          const vtx_api_facts *device, uint32_t mip, vtx_footprint *level,
                          vtx_error *error) {
    const uint32_t width = divide_up(VTX_MAX(desc->width >> mip, 1), plane->width_divisor);
    const uint32_t height = divide_up(VTX_MAX(desc->height >> mip, 1), plane->height_divisor);
    const uint32_t depth = VTX_MAX(desc->depth >> mip, 1);
    const uint64_t columns = VTX_MAX(divide_up(width, plane->block_width), plane->least_blocks);
    const uint64_t rows = VTX_MAX(divide_up(height, plane->block_height), plane->least_blocks);
    const uint64_t whole_width = columns * plane->block_width;
    const uint64_t whole_height = rows * plane->block_height;
    const uint64_t row_bytes = columns * plane->block_bytes;

    uint64_t pitch;
    if (!round_up_within(row_bytes, plane->pitch_alignment, device->max_row_pitch, &pitch))
        return fail_too_large(desc, plane, "its row pitch is more than a copy can be given", error);
    const uint64_t row_length = pitch % plane->block_bytes == 0
                                    ? pitch / plane->block_bytes * plane->block_width
                                    : whole_width;
    if (row_length > UINT32_MAX || whole_height > UINT32_MAX)
        return fail_too_large(desc, plane, "in whole blocks, its extent overflows 32 bits", error);
    uint64_t size;
    if (!vtx_multiply_add(rows * depth - 1, pitch, row_bytes, UINT64_MAX, &size))
        return fail_too_large(desc, plane, "its size overflows 64 bits", error);

    *level = (vtx_footprint){
        .size = size,
        .width = device->whole_block_extents ? (uint32_t)whole_width : width,
        .height = device->whole_block_extents ? (uint32_t)whole_height : height,
        .depth = depth,
        .row_bytes = (uint32_t)row_bytes,
        .row_pitch = (uint32_t)pitch,
        .rows = (uint32_t)rows,
        .row_length = (uint32_t)row_length,
        .image_height = (uint32_t)whole_height,
        .mip_level = mip,
        .format = plane->format,
        .plane = plane->index,
        .texture_format = desc->format,
    };
    return true;
}

/* A plane's first layer. Every layer is laid out like it, so the total takes no pass over them. */
typedef struct mip_chain {
    vtx_footprint levels[MAX_MIP_LEVELS];
    uint64_t layer_stride;
} mip_chain;

/* Places all layers of a plane from *end on, and moves *end past them. */
static bool measure_chain(const vtx_texture_desc *desc, const texture_plane *plane,
                          const vtx_api_facts *device, mip_chain *chain, uint64_t *end,
                          vtx_error *error) {
    const uint64_t alignment = plane->offset_alignment;
    bool fits = true;
    for (uint32_t mip = 0; mip < desc->mip_levels; mip++) {
        vtx_footprint *level = &chain->levels[mip];
        if (!measure_level(desc, plane, device, mip, level, error))
            return false;
        fits = fits && round_up_within(*end, alignment, UINT64_MAX - level->size, &level->offset);
        *end = level->offset + level->size;
    }
    chain->layer_stride = 0;
    if (desc->layers > 1)
        fits = fits && round_up_within(*end - chain->levels[0].offset, alignment, UINT64_MAX,
                                       &chain->layer_stride);
    if (fits && vtx_multiply_add(desc->layers - 1, chain->layer_stride, *end, UINT64_MAX, end))
        return true;
    return fail_too_large(desc, plane, "its size overflows 64 bits", error);
}

static vtx_footprint *repeat_chain(const vtx_texture_desc *desc, const mip_chain *chain,
                                   vtx_footprint *footprint) {
    for (uint32_t layer = 0; layer < desc->layers; layer++)
        for (uint32_t mip = 0; mip < desc->mip_levels; mip++, footprint++) {
            *footprint = chain->levels[mip];
            footprint->offset += layer * chain->layer_stride;
            footprint->layer = layer;
        }
    return footprint;
}

static bool check_capacity(const vtx_texture_desc *desc, uint32_t planes, size_t capacity,
                           vtx_error *error) {
    const uint64_t count = (uint64_t)planes * desc->layers * desc->mip_levels;
    return capacity >= count ||
           VTX_FAIL(error, VTX_ERROR_BOUNDS,
                    "planes %" PRIu32 " x layers %" PRIu32 " x mip_levels %" PRIu32 " is %" PRIu64
                    " footprints, but there is room for %zu",
                    planes, desc->layers, desc->mip_levels, count, capacity);
}

bool vtx_texture_footprints(const vtx_texture_desc *desc, const vtx_limits *limits,
                            vtx_footprint *footprints, size_t capacity, uint64_t *total_size,
                            vtx_error *error) {
    vtx_texture_desc texture;
    vtx_api_facts device = {/* without limits, a file: nothing is padded */
                            .limits = {.row_pitch_alignment = 1, .footprint_alignment = 1},
                            .pitch_unit = VTX_PITCH_BYTES,
                            .max_row_pitch = UINT32_MAX};
    if (!resolve(desc, &texture, error) || (limits && !vtx_device_facts(limits, &device, error)))
        return false;
    const uint32_t planes = VTX_MAX(vtx_format_describe(texture.format).planes, 1);
    mip_chain chains[MAX_PLANES];
    uint64_t end = texture.base_offset;
    for (uint32_t i = 0; i < planes; i++) {
        const texture_plane plane = plane_of(&texture, i, &device, limits != NULL);
        if (!measure_chain(&texture, &plane, &device, &chains[i], &end, error))
            return false;
    }
    if (footprints && !check_capacity(&texture, planes, capacity, error))
        return false;
    for (uint32_t i = 0; footprints && i < planes; i++)
        footprints = repeat_chain(&texture, &chains[i], footprints);
    if (total_size)
        *total_size = end;
    return true;
}
