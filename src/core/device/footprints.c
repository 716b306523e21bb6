/* Where each mip level of each layer goes in a staging buffer. */
#include "vtxlayout/texture.h"

#include <inttypes.h>

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/device/api.h"

#define MAX_MIP_LEVELS 32

uint64_t vtx_align_row_pitch(uint32_t row_bytes) {
    return vtx_round_up(row_bytes, vtx_api_limits(VTX_API_WEBGPU).row_pitch_alignment);
}

uint32_t vtx_mip_level_count(uint32_t width, uint32_t height, uint32_t depth) {
    uint32_t levels = 1;
    for (uint32_t bits = width | height | depth; bits > 1; bits >>= 1)
        levels++;
    return levels;
}

/* Checks the description and fills in its defaults. */
static bool resolve(const vtx_texture_desc *given, vtx_texture_desc *desc, vtx_error *error) {
    if (!given)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "the texture's desc is NULL");
    if (given->width == 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "width is 0; a texture has at least one texel");
    if (given->block_bytes == 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "block_bytes is 0; give the bytes of one texel or compressed block");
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

static uint32_t greatest_common_divisor(uint32_t a, uint32_t b) {
    return a % b == 0 ? b : greatest_common_divisor(b, a % b);
}

/* The least common multiple. */
static uint64_t in_whole_blocks(uint32_t alignment, uint32_t block_bytes) {
    return (uint64_t)alignment * (block_bytes / greatest_common_divisor(alignment, block_bytes));
}

static uint64_t pitch_alignment(const vtx_texture_desc *desc, const vtx_api_facts *device) {
    const uint32_t wanted = device->limits.row_pitch_alignment;
    if (device->pitch_unit == VTX_PITCH_BYTES)
        return wanted;
    if (device->pitch_unit == VTX_PITCH_PIXEL_STORE) {
        if (desc->block_width > 1 || desc->block_height > 1)
            return 1; /* compressed uploads ignore the pixel store */
        if (wanted <= 8 && vtx_is_power_of_two(wanted))
            return wanted;
    }
    return in_whole_blocks(wanted, desc->block_bytes);
}

static uint64_t offset_alignment(const vtx_texture_desc *desc, const vtx_api_facts *device) {
    const uint32_t wanted = device->limits.footprint_alignment;
    return device->pitch_unit == VTX_PITCH_BLOCKS ? in_whole_blocks(wanted, desc->block_bytes)
                                                  : wanted;
}

/* False if the result is above `limit`. */
static bool round_up_within(uint64_t value, uint64_t multiple, uint64_t limit, uint64_t *result) {
    const uint64_t excess = multiple > 1 ? value % multiple : 0;
    return vtx_multiply_add(1, value, excess ? multiple - excess : 0, limit, result);
}

static bool fail_too_large(const vtx_texture_desc *desc, const char *what, vtx_error *error) {
    return VTX_FAIL(error, VTX_ERROR_LIMIT,
                    "texture of %" PRIu32 " x %" PRIu32 " x %" PRIu32 ", layers %" PRIu32
                    ", block_bytes %" PRIu32 ": %s",
                    desc->width, desc->height, desc->depth, desc->layers, desc->block_bytes, what);
}

/* All of a footprint but its offset and its layer. */
static bool measure_level(const vtx_texture_desc *desc, const vtx_api_facts *device, uint32_t mip,
                          vtx_footprint *level, vtx_error *error) {
    const uint32_t width = VTX_MAX(desc->width >> mip, 1);
    const uint32_t height = VTX_MAX(desc->height >> mip, 1);
    const uint32_t depth = VTX_MAX(desc->depth >> mip, 1);
    const uint64_t whole_width = vtx_round_up(width, desc->block_width);
    const uint64_t whole_height = vtx_round_up(height, desc->block_height);
    const uint64_t row_bytes = whole_width / desc->block_width * desc->block_bytes;
    const uint64_t rows = whole_height / desc->block_height;

    uint64_t pitch;
    if (!round_up_within(row_bytes, pitch_alignment(desc, device), device->max_row_pitch, &pitch))
        return fail_too_large(desc, "its row pitch is more than a copy can be given", error);
    const uint64_t row_length = pitch % desc->block_bytes == 0
                                    ? pitch / desc->block_bytes * desc->block_width
                                    : whole_width;
    if (row_length > UINT32_MAX || whole_height > UINT32_MAX)
        return fail_too_large(desc, "in whole blocks, its extent overflows 32 bits", error);
    uint64_t size;
    if (!vtx_multiply_add(rows * depth - 1, pitch, row_bytes, UINT64_MAX, &size))
        return fail_too_large(desc, "its size overflows 64 bits", error);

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
    };
    return true;
}

/* Every layer is laid out like the first, so the total takes no pass over the layers. */
typedef struct mip_chain {
    vtx_footprint levels[MAX_MIP_LEVELS];
    uint64_t layer_stride, total_size;
} mip_chain;

static bool measure_chain(const vtx_texture_desc *desc, const vtx_api_facts *device,
                          mip_chain *chain, vtx_error *error) {
    const uint64_t alignment = offset_alignment(desc, device);
    uint64_t end = 0;
    bool fits = true;
    for (uint32_t mip = 0; mip < desc->mip_levels; mip++) {
        vtx_footprint *level = &chain->levels[mip];
        if (!measure_level(desc, device, mip, level, error))
            return false;
        fits = fits && round_up_within(end, alignment, UINT64_MAX - level->size, &level->offset);
        end = level->offset + level->size;
    }
    chain->layer_stride = 0;
    if (desc->layers > 1)
        fits = fits && round_up_within(end, alignment, UINT64_MAX, &chain->layer_stride);
    if (fits && vtx_multiply_add(desc->layers - 1, chain->layer_stride, end, UINT64_MAX,
                                 &chain->total_size))
        return true;
    return fail_too_large(desc, "its size overflows 64 bits", error);
}

static void repeat_chain(const vtx_texture_desc *desc, const mip_chain *chain,
                         vtx_footprint *footprint) {
    for (uint32_t layer = 0; layer < desc->layers; layer++)
        for (uint32_t mip = 0; mip < desc->mip_levels; mip++, footprint++) {
            *footprint = chain->levels[mip];
            footprint->offset += layer * chain->layer_stride;
            footprint->layer = layer;
        }
}

bool vtx_texture_footprints(const vtx_texture_desc *desc, const vtx_limits *limits,
                            vtx_footprint *footprints, size_t capacity, uint64_t *total_size,
                            vtx_error *error) {
    vtx_texture_desc texture;
    vtx_api_facts device;
    mip_chain chain;
    if (!resolve(desc, &texture, error) || !vtx_device_facts(limits, &device, error) ||
        !measure_chain(&texture, &device, &chain, error))
        return false;
    const uint64_t count = (uint64_t)texture.layers * texture.mip_levels;
    if (footprints && capacity < count)
        return VTX_FAIL(error, VTX_ERROR_BOUNDS,
                        "layers %" PRIu32 " x mip_levels %" PRIu32 " is %" PRIu64
                        " footprints, but there is room for %zu",
                        texture.layers, texture.mip_levels, count, capacity);
    if (footprints)
        repeat_chain(&texture, &chain, footprints);
    if (total_size)
        *total_size = chain.total_size;
    return true;
}
