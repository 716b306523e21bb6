/* All that the renderer needs to know about one picture. */
#ifndef SPRITES_RENDER_FRAME_H
#define SPRITES_RENDER_FRAME_H

#include "render/batch.h"

typedef enum layer {
    LAYER_LIGHT,   /* off-screen, over black; once blurred, it multiplies the scene */
    LAYER_SCENE,   /* over black */
    LAYER_SHADOW,  /* the renderer's own: the one quad that carries the blurred light */
    LAYER_OVERLAY, /* over all that, unshaded */
    LAYER_COUNT
} layer;

typedef struct texels { /* of a texture; a negative width runs left from x, and so mirrors it */
    int16_t x, y, width, height;
} texels;

/* Sprites from one texture, in arrays that stay the caller's. */
typedef struct sprite_columns {
    texture_id texture;
    float zoom; /* pixels to a texel */
    size_t count;
    const point *feet; /* the middle of each one's lower edge */
    const texels *pictures;
    const uint32_t *tints; /* 0xRRGGBBAA */
    /* The first `ordered` sprites are drawn in this order, and then the rest as they come. */
    const uint32_t *order;
    size_t ordered;
} sprite_columns;

typedef struct gui_draw {
    rect clip; /* inside the screen */
    uint32_t first_index, index_count;
} gui_draw;

/* Triangles in the screen's own pixels, in arrays that stay the caller's. */
typedef struct gui_triangles {
    texture_id texture;
    const void *vertices; /* in mesh.c's layout */
    const uint32_t *indices;
    size_t vertices_size, indices_size;
    const gui_draw *draws;
    size_t draw_count;
} gui_triangles;

typedef struct frame { /* all zero is empty */
    rect view;         /* the part of the world on screen, one unit to a pixel */
    batch layers[LAYER_COUNT];
    sprite_columns sprites; /* over LAYER_SCENE, and shaded with it */
    gui_triangles gui;      /* over everything */
} frame;

typedef struct frame_cost {
    double batching, packing, upload, drawing; /* seconds */
    size_t quads, draws, vertex_bytes;
} frame_cost;

static inline void frame_begin(frame *frame, rect view) {
    frame->view = view;
    frame->sprites.count = 0;
    frame->sprites.ordered = 0;
    frame->gui.draw_count = 0;
    for (int i = 0; i < LAYER_COUNT; i++)
        batch_clear(&frame->layers[i]);
}

static inline void frame_release(frame *frame) {
    for (int i = 0; i < LAYER_COUNT; i++)
        batch_release(&frame->layers[i]);
}

#endif
