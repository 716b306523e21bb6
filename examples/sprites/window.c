#include "app.h"
#include "run.h"
#include "surface.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TICK (1.0 / TICKS_PER_SECOND)
#define LONGEST_CATCH_UP 0.25 /* seconds; after a longer stall the game loses time */
#define RATE_SMOOTHING 0.5    /* seconds */

typedef struct pace {
    double last_frame, last_title;
    double behind;        /* time that the game has yet to play */
    double frame_seconds; /* smoothed */
} pace;

/* False once the player asks to quit. */
static bool read_events(app *app) {
    bool quit = false, clicked = false; /* a click may be over before the next frame */
    app->mouse.wheel = 0;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const bool pressed = event.type == SDL_KEYDOWN && !event.key.repeat;
        quit |= event.type == SDL_QUIT || (pressed && event.key.keysym.sym == SDLK_ESCAPE);
        clicked |= event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT;
        if (pressed && event.key.keysym.sym == SDLK_F1)
            app_toggle_inspector(app);
        if (event.type == SDL_MOUSEWHEEL)
            app->mouse.wheel += (float)event.wheel.y;
    }
    const Uint32 buttons = SDL_GetMouseState(&app->mouse.at.x, &app->mouse.at.y);
    app->mouse.down = clicked || buttons & SDL_BUTTON_LMASK;
    return !quit;
}

static point arrow_keys(void) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    return (point){down[SDL_SCANCODE_RIGHT] - down[SDL_SCANCODE_LEFT],
                   down[SDL_SCANCODE_DOWN] - down[SDL_SCANCODE_UP]};
}

/* The game runs in fixed ticks, whatever the frame rate. */
static void advance(pace *pace, game *game) {
    const double now = seconds_now(), elapsed = now - pace->last_frame;
    pace->last_frame = now;
    pace->frame_seconds += (elapsed - pace->frame_seconds) * (1 - exp(-elapsed / RATE_SMOOTHING));
    pace->behind += fmin(elapsed, LONGEST_CATCH_UP);
    while (pace->behind >= TICK) {
        game_tick(game, arrow_keys());
        pace->behind -= TICK;
    }
}

static void show_frame_rate(pace *pace, SDL_Window *window) {
    if (pace->last_frame - pace->last_title < RATE_SMOOTHING)
        return;
    char title[64];
    snprintf(title, sizeof title, "sprites: %.0f fps", 1 / pace->frame_seconds);
    SDL_SetWindowTitle(window, title);
    pace->last_title = pace->last_frame;
}

static void play(app *app, SDL_Window *window, WGPUSurface surface,
                 WGPUSurfaceConfiguration *configuration) {
    const double start = seconds_now();
    /* Half a tick in hand keeps a 60 Hz display at one tick a frame, despite the clock's jitter. */
    pace pace = {start, start, .behind = TICK / 2, .frame_seconds = TICK};
    while (read_events(app)) {
        advance(&pace, &app->game);
        show_frame_rate(&pace, window);
        WGPUTexture texture = surface_acquire(surface, configuration, window);
        if (!texture) {
            SDL_Delay(1000 / TICKS_PER_SECOND);
            continue;
        }
        WGPUTextureView view = wgpuTextureCreateView(texture, NULL);
        app_draw(app, view, (int)configuration->width, (int)configuration->height);
        wgpuSurfacePresent(surface);
        wgpuTextureViewRelease(view);
        wgpuTextureRelease(texture);
    }
}

static SDL_Window *open_window(int width, int height) {
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        window = SDL_CreateWindow("sprites", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                  height, SDL_WINDOW_RESIZABLE);
    if (!window)
        fatal("cannot open a window (%s); --png FILE needs none", SDL_GetError());
    return window;
}

void run_in_window(const options *options) {
    SDL_Window *window = open_window(options->width, options->height);
    WGPUInstance instance = wgpuCreateInstance(NULL);
    WGPUSurface surface = surface_create(instance, window);
    gpu gpu = gpu_open(instance, surface);
    WGPUSurfaceConfiguration configuration = surface_configuration(surface, &gpu);
    app *app = app_create(&gpu, configuration.format, options->sprites);
    if (options->inspector && !app_toggle_inspector(app))
        exit(EXIT_FAILURE);

    play(app, window, surface, &configuration);
    if (options->sprites > 0)
        app_report(app);

    app_destroy(app);
    wgpuSurfaceRelease(surface);
    gpu_close(&gpu);
    wgpuInstanceRelease(instance);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
