#include "app.h"

#include "game/draw.h"

#include <stdio.h>
#include <stdlib.h>

app *app_create(const gpu *gpu, WGPUTextureFormat format, int moths) {
    app *app = allocate_zeroed(1, sizeof *app);
    app->moths = moths;
    app->mouse.at = (point){-1, -1};
    game_start(&app->game, moths);
    app->renderer = renderer_create(gpu, format);
    app->art = art_create();
    app->art.tiles.texture = textures_add_image(&app->renderer.textures, &app->art.tiles.image);
    app->art.figures.texture = textures_add_image(&app->renderer.textures, &app->art.figures.image);
    return app;
}

void app_destroy(app *app) {
    inspector_destroy(app->inspector);
    game_end(&app->game);
    frame_release(&app->frame);
    art_destroy(&app->art);
    renderer_destroy(&app->renderer);
    free(app);
}

bool app_toggle_inspector(app *app) {
    if (!app->inspector) {
        font_mask font;
        vtx_error error;
        app->inspector = inspector_create(app->renderer.mesh.layout, &font, &error);
        if (!app->inspector) {
            fprintf(stderr, "sprites: inspector: %s\n", error.message);
            return false;
        }
        app->frame.gui.texture =
            textures_add_mask(&app->renderer.textures, font.coverage, font.width, font.height);
    }
    app->inspecting = !app->inspecting;
    return true;
}

static void inspect(app *app) {
    const uniform_block blocks[] = {app->renderer.views.block, app->renderer.shadow.blur.block};
    const inspected subject = {.width = app->frame.view.width,
                               .height = app->frame.view.height,
                               .mouse = app->mouse,
                               .cost = app->last_cost,
                               .entities = &app->game.world,
                               .blocks = blocks,
                               .block_count = VTX_COUNTOF(blocks)};
    vtx_error error;
    require(inspector_run(app->inspector, &subject, &app->frame.gui, &error), "inspector", &error);
}

static void (*const FRAME_SYSTEMS[])(frame *, game *, const art *) = {
    fly_swarm, animate, draw_ground, draw_wall_shades, draw_entities, draw_light, draw_hud,
};

void app_draw(app *app, WGPUTextureView target, int width, int height) {
    const double started = seconds_now();
    frame_begin(&app->frame, game_view(&app->game, width, height));
    for (size_t i = 0; i < VTX_COUNTOF(FRAME_SYSTEMS); i++)
        FRAME_SYSTEMS[i](&app->frame, &app->game, &app->art);
    if (app->inspecting)
        inspect(app);
    const double batching = seconds_now() - started;

    app->last_cost = renderer_draw(&app->renderer, &app->frame, target);
    const double submitted = seconds_now();
    if (app->moths > 0 || app->inspecting)
        gpu_wait(app->renderer.textures.gpu);
    app->last_cost.batching = batching;
    app->last_cost.drawing += seconds_now() - submitted;

    /* The first frame also compiles shaders and grows buffers: it counts only if it is alone. */
    if (app->frames_drawn++ == 1)
        app->timings = (timings){0};
    app->timings.frames++;
    app->timings.batching += batching;
    app->timings.packing += app->last_cost.packing;
    app->timings.upload += app->last_cost.upload;
    app->timings.drawing += app->last_cost.drawing;
}

void app_report(const app *app) {
    const timings *sum = &app->timings;
    if (sum->frames == 0)
        return;
    const double to_mean_ms = 1000.0 / sum->frames;
    printf("%d sprites: %zu quads, %zu draws, %.1f MB of vertices\n", app->moths,
           app->last_cost.quads, app->last_cost.draws, (double)app->last_cost.vertex_bytes / 1e6);
    printf("ms per frame: batching %.2f, packing %.2f, upload %.2f, drawing %.2f\n",
           sum->batching * to_mean_ms, sum->packing * to_mean_ms, sum->upload * to_mean_ms,
           sum->drawing * to_mean_ms);
}
