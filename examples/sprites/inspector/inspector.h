/* A Dear ImGui overlay that shows a frame's times and entities, and edits uniform blocks. It makes
 * triangles, and knows nothing of WebGPU or SDL. There can be one at a time. */
#ifndef SPRITES_INSPECTOR_INSPECTOR_H
#define SPRITES_INSPECTOR_INSPECTOR_H

#include "game/world.h"
#include "render/block.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inspector inspector;

typedef struct mouse_state {
    point at; /* on the screen */
    bool down;
    float wheel; /* since the last frame */
} mouse_state;

typedef struct font_mask { /* a byte of coverage for each texel; it stays the inspector's */
    uint8_t *coverage;
    int width, height;
} font_mask;

typedef struct inspected {
    int width, height; /* of the screen */
    mouse_state mouse;
    frame_cost cost;
    const world *entities;
    const uniform_block *blocks;
    size_t block_count;
} inspected;

/* `vertex` is the layout that the triangles get: a position, a uv and a color. NULL on failure, as
 * always in a build without Dear ImGui. */
inspector *inspector_create(const vtx_layout *vertex, font_mask *font, vtx_error *error);
void inspector_destroy(inspector *inspector); /* takes NULL */

/* Runs the widgets for one frame. Sets all of *triangles but the texture, which is to be the
 * font's. Their arrays last until the next call. */
bool inspector_run(inspector *inspector, const inspected *subject, gui_triangles *triangles,
                   vtx_error *error);

#ifdef __cplusplus
}
#endif

#endif
