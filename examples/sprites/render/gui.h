/* A frame's gui_triangles on the GPU. */
#ifndef SPRITES_RENDER_GUI_H
#define SPRITES_RENDER_GUI_H

#include "render/frame.h"
#include "render/textures.h"

typedef struct gui {
    WGPUBuffer vertices, indices;
} gui;

gui gui_create(const gpu *gpu);
void gui_destroy(gui *gui);

/* Each frame that has triangles, in this order. The pass keeps the last scissor rectangle. */
void gui_upload(gui *gui, const gpu *gpu, const gui_triangles *triangles);
void gui_record(const gui *gui, WGPURenderPassEncoder pass, const textures *textures,
                const gui_triangles *triangles);

#endif
