/* Quads, in the order they are drawn, grouped into as few draws as that order allows. */
#ifndef SPRITES_RENDER_BATCH_H
#define SPRITES_RENDER_BATCH_H

#include <stddef.h>
#include <stdint.h>

#define WHITE 0xffffffffU

enum {
    QUAD_VERTICES = 4,
    QUAD_INDICES = 6,
    /* 16-bit indices reach 65,535 vertices: the last value means "restart the strip". */
    MAX_DRAW_QUADS = UINT16_MAX / QUAD_VERTICES,
};

typedef uint32_t texture_id;

typedef struct point {
    int x, y;
} point;

typedef struct rect { /* in pixels, y down */
    int x, y, width, height;
} rect;

typedef struct region { /* of a texture, from 0 to 1; left > right mirrors it */
    texture_id texture;
    float left, top, right, bottom;
} region;

typedef struct vertex { /* as the program likes it; mesh.c says how the GPU gets it */
    float position[2];
    float uv[2];
    uint32_t color; /* 0xRRGGBBAA */
} vertex;

typedef struct draw_item {
    texture_id texture;
    uint32_t first_quad, quad_count;
} draw_item;

typedef struct batch { /* all zero is empty */
    vertex *vertices;
    size_t quad_count, quad_capacity;
    draw_item *items;
    size_t item_count, item_capacity;
} batch;

/* The texels are multiplied by color. */
void batch_add(batch *batch, rect place, region source, uint32_t color);

/* One colour per corner, counter-clockwise on screen: top left, bottom left, bottom right, top
 * right. */
void batch_add_shaded(batch *batch, rect place, region source,
                      const uint32_t colors[QUAD_VERTICES]);

void batch_clear(batch *batch); /* keeps its memory */
void batch_release(batch *batch);

#endif
