/* The game, its art and the renderer together: all that a window and a headless run share. */
#ifndef SPRITES_APP_H
#define SPRITES_APP_H

#include "game/game.h"
#include "inspector/inspector.h"
#include "render/renderer.h"

typedef struct timings { /* seconds, summed over the frames */
    int frames;
    double batching, packing, upload, drawing;
} timings;

typedef struct app {
    game game;
    art art;
    renderer renderer;
    frame frame;
    int moths, frames_drawn;
    timings timings;
    frame_cost last_cost;
    inspector *inspector; /* NULL until it is first shown */
    bool inspecting;
    mouse_state mouse;
} app;

app *app_create(const gpu *gpu, WGPUTextureFormat format, int moths);
void app_destroy(app *app);

/* Shows or hides the inspector; edits stay either way. On failure it prints the reason. */
bool app_toggle_inspector(app *app);

/* Submits one frame. With moths or the inspector it also waits for the GPU, so that the drawing can
 * be timed. */
void app_draw(app *app, WGPUTextureView target, int width, int height);

/* Prints the last frame's counts and the mean time per frame. */
void app_report(const app *app);

#endif
