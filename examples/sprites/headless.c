#include "app.h"
#include "render/capture.h"
#include "run.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Over the bridge, up to the gate and into the hall. Then the hero stands still. */
static point walk_heading(int tick) {
    static const struct {
        point heading;
        int ticks;
    } legs[] = {{{1, 0}, 192}, {{1, -1}, 24}, {{0, -1}, 14},
                {{0, 1}, 1},   {{0, 0}, 30},  {{0, -1}, 130}};
    for (size_t i = 0; i < VTX_COUNTOF(legs); tick -= legs[i++].ticks)
        if (tick < legs[i].ticks)
            return legs[i].heading;
    return (point){0, 0};
}

static void save_png(const char *path, const image *image) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_RGBA};
    FILE *file = fopen(path, "wb");
    if (!file)
        fatal("cannot write %s: %s", path, strerror(errno));
    if (!png_image_write_to_stdio(&png, file, 0, image->pixels, 0, NULL))
        fatal("cannot write %s: %s", path, png.message);
    if (fclose(file) != 0)
        fatal("cannot write %s: %s", path, strerror(errno));
}

void run_headless(const options *options) {
    WGPUInstance instance = wgpuCreateInstance(NULL);
    gpu gpu = gpu_open(instance, NULL);
    app *app = app_create(&gpu, IMAGE_FORMAT, options->sprites);
    if (options->inspector && !app_toggle_inspector(app))
        exit(EXIT_FAILURE);
    textures *textures = &app->renderer.textures;
    const texture_id target = textures_add_target(textures, options->width, options->height);

    for (int i = 0; i < options->frames; i++) {
        game_tick(&app->game, walk_heading(i));
        app_draw(app, textures->by_id[target].view, options->width, options->height);
        gpu_wait(&gpu); /* no display holds us back, and queued frames take memory */
    }
    if (options->png) {
        const image last = capture(textures, target);
        save_png(options->png, &last);
        free(last.pixels);
    }
    if (options->sprites > 0)
        app_report(app);

    app_destroy(app);
    gpu_close(&gpu);
    wgpuInstanceRelease(instance);
}
