#include "render/shadow.h"

#include "render/pipeline.h"

#include <math.h>

enum {
    BLUR_SIGMA = 3, /* texels */
    BLUR_RADIUS = 3 * BLUR_SIGMA,
    WEIGHT_VECTORS = BLUR_RADIUS / 4 + 1,
};

static const vtx_field BLUR_FIELDS[] = {
    {.name = "direction", .type = VTX_VEC(VTX_I32, 2)},
    {.name = "radius", .type = VTX_I32},
    {.name = "weights", .type = VTX_VEC4F, .array = {WEIGHT_VECTORS}},
};
static const vtx_struct_desc BLUR = {"Blur", BLUR_FIELDS, VTX_COUNTOF(BLUR_FIELDS), 0};

static float bell(int distance) {
    return expf((float)(-distance * distance) / (2 * BLUR_SIGMA * BLUR_SIGMA));
}

static void write_blur(uniforms *blur) {
    static const int32_t directions[BLUR_PASSES][2] = {{1, 0}, {0, 1}};
    static const int32_t radius = BLUR_RADIUS;
    float weights[WEIGHT_VECTORS * 4] = {0}, sum = 0;
    for (int i = -radius; i <= radius; i++)
        sum += bell(i);
    for (int i = 0; i <= radius; i++)
        weights[i] = bell(i) / sum;

    const vtx_source sources[] = {
        {"direction", VTX_VEC(VTX_I32, 2), directions, sizeof directions, .constant = false},
        {"radius", VTX_I32, &radius, sizeof radius, .constant = true},
        {"weights", VTX_VEC4F, weights, sizeof weights, .constant = true},
    };
    uniforms_write(blur, sources, VTX_COUNTOF(sources));
}

shadow shadow_create(textures *textures) {
    shadow shadow = {.blur = uniforms_create(textures->gpu, &BLUR_WGSL, &BLUR, BLUR_PASSES)};
    write_blur(&shadow.blur);
    const pipeline_desc desc = {
        .shader = &BLUR_WGSL, .uniforms = &shadow.blur, .format = IMAGE_FORMAT};
    shadow.pipeline = pipeline_create(textures, &desc);
    return shadow;
}

static void remove_targets(const shadow *shadow, textures *textures) {
    if (shadow->area.width == 0)
        return;
    textures_remove(textures, shadow->map);
    textures_remove(textures, shadow->half_done);
}

void shadow_destroy(shadow *shadow, textures *textures) {
    remove_targets(shadow, textures);
    wgpuRenderPipelineRelease(shadow->pipeline);
    uniforms_destroy(&shadow->blur);
}

/* ceil((pixels + 4) / 4): the map starts up to 3 pixels before the view. */
static int texels_for(int pixels) {
    return (pixels + SHADOW_SCALE + SHADOW_SCALE - 1) / SHADOW_SCALE;
}

/* The map starts on a multiple of its texel size, so the texels are fixed to the world. If they
 * moved with the view, a shadow's edge would crawl over its cell as the view scrolls. */
void shadow_cover(shadow *shadow, textures *textures, rect view) {
    const int width = texels_for(view.width), height = texels_for(view.height);
    const rect area = {floor_divide(view.x, SHADOW_SCALE) * SHADOW_SCALE,
                       floor_divide(view.y, SHADOW_SCALE) * SHADOW_SCALE, width * SHADOW_SCALE,
                       height * SHADOW_SCALE};
    if (area.width != shadow->area.width || area.height != shadow->area.height) {
        remove_targets(shadow, textures);
        shadow->map = textures_add_target(textures, width, height);
        shadow->half_done = textures_add_target(textures, width, height);
    }
    shadow->area = area;
}

void shadow_blur(const shadow *shadow, const textures *textures, WGPUCommandEncoder encoder) {
    const texture_id route[BLUR_PASSES + 1] = {shadow->map, shadow->half_done, shadow->map};
    for (size_t i = 0; i < BLUR_PASSES; i++) {
        WGPURenderPassEncoder pass = gpu_begin_pass(encoder, textures->by_id[route[i + 1]].view);
        wgpuRenderPassEncoderSetPipeline(pass, shadow->pipeline);
        uniforms_bind(&shadow->blur, pass, i);
        textures_bind(textures, pass, route[i]);
        wgpuRenderPassEncoderDraw(pass, 3, 1, 0, 0);
        gpu_end_pass(pass);
    }
}
