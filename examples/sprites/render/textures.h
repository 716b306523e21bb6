/* Textures by id, each with the one bind group that it ever needs. */
#ifndef SPRITES_RENDER_TEXTURES_H
#define SPRITES_RENDER_TEXTURES_H

#include "render/batch.h"
#include "render/gpu.h"
#include "render/image.h"

/* Not sRGB: the art's colours are blended, and reach the screen, as they are written. */
#define IMAGE_FORMAT WGPUTextureFormat_RGBA8Unorm

typedef struct texture {
    WGPUTexture handle; /* NULL where the id is free */
    WGPUTextureView view;
    WGPUBindGroup group;
} texture;

typedef struct textures {
    const gpu *gpu;
    WGPUBindGroupLayout group_layout;
    WGPUSampler nearest, linear;
    texture *by_id;
    size_t count, capacity;
} textures;

textures textures_create(const gpu *gpu);
void textures_destroy(textures *textures);

/* A copy of the image, sampled nearest. */
texture_id textures_add_image(textures *textures, const image *image);

/* The same from a byte of coverage for each texel, which becomes the alpha of white. */
texture_id textures_add_mask(textures *textures, const uint8_t *coverage, int width, int height);

/* One to draw into and read back, sampled linear. */
texture_id textures_add_target(textures *textures, int width, int height);

void textures_remove(textures *textures, texture_id id); /* a later texture may get its id */

/* As group 1. */
void textures_bind(const textures *textures, WGPURenderPassEncoder pass, texture_id id);

/* Where an image's rows lie in a buffer that is copied to or from a texture. */
vtx_footprint image_footprint(const gpu *gpu, const image *image, size_t *buffer_size);

#endif
