/* Turns a frame into pixels: pack, upload, record four passes, and submit once. */
#ifndef SPRITES_RENDER_RENDERER_H
#define SPRITES_RENDER_RENDERER_H

#include "render/gui.h"
#include "render/instances.h"
#include "render/shadow.h"

typedef struct renderer {
    textures textures;
    mesh mesh;
    instances instances;
    gui gui;
    shadow shadow;
    uniforms views;
    uniforms gui_view; /* apart, so that no edit of the views can hide the editor */
    WGPURenderPipeline light_pipeline, scene_pipeline, instance_pipeline, shadow_pipeline,
        gui_pipeline;
} renderer;

/* format is that of the targets it will draw into. gpu must outlive it. */
renderer renderer_create(const gpu *gpu, WGPUTextureFormat format);
void renderer_destroy(renderer *renderer);

/* target has the size of the frame's view. Fills the frame's LAYER_SHADOW. The cost has no batching
 * time, and its drawing time ends with the submit. */
frame_cost renderer_draw(renderer *renderer, frame *frame, WGPUTextureView target);

#endif
