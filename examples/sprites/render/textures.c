#include "render/textures.h"

#include <stdlib.h>

static WGPUSampler create_sampler(const gpu *gpu, WGPUFilterMode filter) {
    const WGPUSamplerDescriptor descriptor = {
        .addressModeU = WGPUAddressMode_ClampToEdge,
        .addressModeV = WGPUAddressMode_ClampToEdge,
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapFilter = WGPUMipmapFilterMode_Nearest,
        .maxAnisotropy = 1,
    };
    return wgpuDeviceCreateSampler(gpu->device, &descriptor);
}

textures textures_create(const gpu *gpu) {
    const WGPUBindGroupLayoutEntry entries[] = {
        {.binding = 0,
         .visibility = WGPUShaderStage_Vertex | WGPUShaderStage_Fragment,
         .texture = {.sampleType = WGPUTextureSampleType_Float,
                     .viewDimension = WGPUTextureViewDimension_2D}},
        {.binding = 1,
         .visibility = WGPUShaderStage_Fragment,
         .sampler.type = WGPUSamplerBindingType_Filtering},
    };
    const WGPUBindGroupLayoutDescriptor layout = {.entryCount = VTX_COUNTOF(entries),
                                                  .entries = entries};
    return (textures){
        .gpu = gpu,
        .group_layout = wgpuDeviceCreateBindGroupLayout(gpu->device, &layout),
        .nearest = create_sampler(gpu, WGPUFilterMode_Nearest),
        .linear = create_sampler(gpu, WGPUFilterMode_Linear),
    };
}

void textures_destroy(textures *textures) {
    for (texture_id id = 0; id < textures->count; id++)
        if (textures->by_id[id].handle)
            textures_remove(textures, id);
    free(textures->by_id);
    wgpuSamplerRelease(textures->nearest);
    wgpuSamplerRelease(textures->linear);
    wgpuBindGroupLayoutRelease(textures->group_layout);
}

static texture_id free_id(textures *textures) {
    for (texture_id id = 0; id < textures->count; id++)
        if (!textures->by_id[id].handle)
            return id;
    textures->by_id =
        reserve(textures->by_id, &textures->capacity, textures->count + 1, sizeof(texture));
    return (texture_id)textures->count++;
}

static texture_id add(textures *textures, int width, int height, WGPUTextureUsage usage,
                      WGPUSampler sampler) {
    const texture_id id = free_id(textures);
    texture *added = &textures->by_id[id];
    const WGPUTextureDescriptor descriptor = {
        .usage = usage | WGPUTextureUsage_TextureBinding,
        .dimension = WGPUTextureDimension_2D,
        .size = {(uint32_t)width, (uint32_t)height, 1},
        .format = IMAGE_FORMAT,
        .mipLevelCount = 1,
        .sampleCount = 1,
    };
    added->handle = wgpuDeviceCreateTexture(textures->gpu->device, &descriptor);
    added->view = wgpuTextureCreateView(added->handle, NULL);

    const WGPUBindGroupEntry entries[] = {{.binding = 0, .textureView = added->view},
                                          {.binding = 1, .sampler = sampler}};
    const WGPUBindGroupDescriptor group = {
        .layout = textures->group_layout, .entryCount = VTX_COUNTOF(entries), .entries = entries};
    added->group = wgpuDeviceCreateBindGroup(textures->gpu->device, &group);
    return id;
}

vtx_footprint image_footprint(const gpu *gpu, const image *image, size_t *buffer_size) {
    const vtx_texture_desc desc = {
        .width = (uint32_t)image->width,
        .height = (uint32_t)image->height,
        .format = VTX_FORMAT_R8G8B8A8_UNORM,
    };
    vtx_error error;
    vtx_footprint footprint;
    uint64_t size;
    require(vtx_texture_footprints(&desc, &gpu->limits, &footprint, 1, &size, &error), "image",
            &error);
    *buffer_size = (size_t)size;
    return footprint;
}

/* `rows` says how to read the pixels. The image gives only the width and the height. */
static texture_id add_rows(textures *textures, const image *image, const void *pixels,
                           size_t pixels_size, vtx_rows rows) {
    size_t size;
    const vtx_footprint footprint = image_footprint(textures->gpu, image, &size);
    void *staging = allocate_zeroed(size, 1);
    vtx_error error;
    require(vtx_write_rows(&footprint, staging, size, pixels, pixels_size, rows, &error), "image",
            &error);

    const texture_id id =
        add(textures, image->width, image->height, WGPUTextureUsage_CopyDst, textures->nearest);
    const vtx_wgpu_copy copy = vtx_wgpu_texture_copy(footprint, NULL, textures->by_id[id].handle);
    wgpuQueueWriteTexture(textures->gpu->queue, &copy.texture, staging, size, &copy.buffer.layout,
                          &copy.extent);
    free(staging);
    return id;
}

texture_id textures_add_image(textures *textures, const image *image) {
    return add_rows(textures, image, image->pixels, image_size(image), (vtx_rows){0});
}

texture_id textures_add_mask(textures *textures, const uint8_t *coverage, int width, int height) {
    return add_rows(textures, &(image){width, height, NULL}, coverage,
                    (size_t)width * (size_t)height,
                    (vtx_rows){.format = VTX_FORMAT_R8_UNORM, .swizzle = "111r"});
}

void textures_bind(const textures *textures, WGPURenderPassEncoder pass, texture_id id) {
    wgpuRenderPassEncoderSetBindGroup(pass, 1, textures->by_id[id].group, 0, NULL);
}

texture_id textures_add_target(textures *textures, int width, int height) {
    return add(textures, width, height,
               WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc, textures->linear);
}

void textures_remove(textures *textures, texture_id id) {
    texture *removed = &textures->by_id[id];
    wgpuBindGroupRelease(removed->group);
    wgpuTextureViewRelease(removed->view);
    wgpuTextureRelease(removed->handle);
    *removed = (texture){0};
}
