/* Frames from a real device against values worked out here. A validation error ends the program,
 * and so fails the test. No width below gives rows that are a multiple of 256 bytes. */
#include "app.h"
#include "calls.h"
#include "game/draw.h"
#include "gpu/driver.h"
#include "gpu/wgpu_device.h"
#include "render/capture.h"
#include "run.h"
#include "support/test.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

static app *sprites;
static const char *png_path;
static image picture;     /* the last frame */
static call_counts calls; /* that it took */

static void begin(rect view) {
    frame_begin(&sprites->frame, view);
}

static void fill(layer layer, rect place, uint32_t color) {
    batch_add(&sprites->frame.layers[layer], place, art_solid(&sprites->art), color);
}

static void begin_in_full_light(rect view) {
    begin(view);
    fill(LAYER_LIGHT, (rect){view.x - 8, view.y - 8, view.width + 16, view.height + 16}, WHITE);
}

static void render(void) {
    textures *textures = &sprites->renderer.textures;
    const rect view = sprites->frame.view;
    const texture_id target = textures_add_target(textures, view.width, view.height);
    take_call_counts();
    renderer_draw(&sprites->renderer, &sprites->frame, textures->by_id[target].view);
    calls = take_call_counts();
    free(picture.pixels);
    picture = capture(textures, target);
    textures_remove(textures, target);
}

static void expect_near(int x, int y, double r, double g, double b, double tolerance) {
    const pixel got = *image_at(&picture, x, y);
    if (fabs(got.r - r) > tolerance || fabs(got.g - g) > tolerance || fabs(got.b - b) > tolerance ||
        got.a != 255)
        fail_msg("pixel %d, %d is %d %d %d %d, not %.1f %.1f %.1f 255", x, y, got.r, got.g, got.b,
                 got.a, r, g, b);
}

static void expect(int x, int y, pixel color) {
    expect_near(x, y, color.r, color.g, color.b, 0);
}

static const pixel BLACK = {0, 0, 0, 255};

TEST(a_quad_covers_its_pixels_with_y_down) {
    begin_in_full_light((rect){-7, 1000, 21, 13});
    fill(LAYER_SCENE, (rect){-5, 1001, 4, 3}, 0xff8020ff);
    render();
    for (int y = 0; y < 13; y++)
        for (int x = 0; x < 21; x++)
            expect(x, y, x >= 2 && x < 6 && y >= 1 && y < 4 ? (pixel){255, 128, 32, 255} : BLACK);
}

TEST(a_clockwise_quad_is_culled) {
    begin_in_full_light((rect){0, 0, 9, 4});
    fill(LAYER_SCENE, (rect){4, 0, -4, 4}, WHITE);  /* mirrored once */
    fill(LAYER_SCENE, (rect){9, 4, -4, -4}, WHITE); /* twice */
    render();
    expect(1, 1, BLACK);
    expect(7, 1, (pixel){255, 255, 255, 255});
}

TEST(texel_tint_alpha_and_light_combine) {
    pixel texels[] = {{200, 100, 50, 255}, {200, 100, 50, 102}, {255, 255, 255, 0}};
    const texture_id id = textures_add_image(&sprites->renderer.textures, &(image){3, 1, texels});
    begin((rect){0, 0, 3, 3});
    fill(LAYER_LIGHT, (rect){0, 0, 8, 8}, 0xffcc33ff); /* 1, 0.8, 0.2 */
    fill(LAYER_SCENE, (rect){0, 0, 3, 3}, 0x0a64faff); /* 10, 100, 250 */
    batch *scene = &sprites->frame.layers[LAYER_SCENE];
    batch_add(scene, (rect){0, 0, 3, 1}, (region){id, 0, 0, 1, 1}, WHITE);
    batch_add(scene, (rect){0, 1, 3, 1}, (region){id, 0, 0, 1, 1}, 0x33ffff99); /* 0.2, 1, 1, 0.6 */
    fill(LAYER_OVERLAY, (rect){0, 2, 1, 1}, 0xffffff33);
    render();
    textures_remove(&sprites->renderer.textures, id);

    expect_near(0, 0, 200, 80, 10, 1);
    expect_near(1, 0, 200 * 0.4 + 10 * 0.6, 80, (50 * 0.4 + 250 * 0.6) * 0.2, 1);
    expect_near(2, 0, 10, 80, 50, 1);
    expect_near(0, 1, 40 * 0.6 + 10 * 0.4, 80, (50 * 0.6 + 250 * 0.4) * 0.2, 1);
    expect_near(0, 2, 51 + 10 * 0.8, 51 + 80 * 0.8, 51 + 50 * 0.8, 1); /* the overlay is not lit */
}

/* Each pixel is its own texel of its own tile, so there is no seam and no bleeding. */
TEST(tiles_reach_the_screen_texel_for_texel) {
    const rect views[] = {{0, 0, 301, 203}, {913, 851, 701, 403}, {2387, 1621, 301, 203}};
    for (size_t i = 0; i < VTX_COUNTOF(views); i++) {
        const rect view = views[i];
        begin_in_full_light(view);
        draw_ground(&sprites->frame, &sprites->game, &sprites->art);
        render();
        for (int y = view.y; y < view.y + view.height; y++)
            for (int x = view.x; x < view.x + view.width; x++) {
                const int tile = map_tile(&sprites->game.map, x / 48, y / 48);
                expect(x - view.x, y - view.y,
                       *image_at(&sprites->art.tiles.image, tile % 32 * 16 + x % 48 / 3,
                                 tile / 32 * 16 + y % 48 / 3));
            }
    }
}

TEST(the_carpet_has_its_colours) {
    begin_in_full_light((rect){30 * 48, 10 * 48, 49, 49}); /* its west edge */
    draw_ground(&sprites->frame, &sprites->game, &sprites->art);
    render();
    expect(3 * 3, 0, (pixel){0xf4, 0xb9, 0x34, 255}); /* the gold braid */
    expect(8 * 3, 0, (pixel){0xb5, 0x35, 0x45, 255});
}

/* The part of a Gaussian of 3 texels, centred on `texel`, that lies on texels first to end - 1. */
static double blurred(int texel, int first, int end) {
    double inside = 0, all = 0;
    for (int i = -9; i <= 9; i++) {
        all += exp(-i * i / 18.0);
        inside += texel + i >= first && texel + i < end ? exp(-i * i / 18.0) : 0;
    }
    return inside / all;
}

/* At a pixel of the world, between the centres of the two nearest texels. */
static double profile(int at, int start, int length) {
    const double texel = (at + 0.5) / 4 - 0.5, part = texel - floor(texel);
    const int before = (int)floor(texel), first = start / 4, end = (start + length) / 4;
    return blurred(before, first, end) * (1 - part) + blurred(before + 1, first, end) * part;
}

TEST(the_blur_is_gaussian_and_fixed_to_the_world) {
    const rect lit = {-20, 12, 88, 24};
    for (int shift = 0; shift < 4; shift++) {
        const rect view = {-71 + shift, -37 - shift, 187 + shift, 122 + shift};
        begin(view);
        fill(LAYER_SCENE, view, WHITE);
        fill(LAYER_LIGHT, lit, 0xff8000ff);
        render();
        for (int y = 0; y < view.height; y++) {
            const double down = profile(view.y + y, lit.y, lit.height);
            for (int x = 0; x < view.width; x++) {
                const double light = down * profile(view.x + x, lit.x, lit.width);
                expect_near(x, y, 255 * light, 128 * light, 0, 2); /* rounded to 8 bits thrice */
            }
        }
    }
}

TEST(the_shadow_map_is_a_quarter_size_and_covers_every_view) {
    for (int size = 1; size <= 9; size++) {
        const rect view = {3, -1, size, size + 40};
        begin(view);
        fill(LAYER_SCENE, view, WHITE);
        render();
        expect(size - 1, size + 39, BLACK); /* there is no light */
        const renderer *renderer = &sprites->renderer;
        WGPUTexture map = renderer->textures.by_id[renderer->shadow.map].handle;
        assert_int_equal(wgpuTextureGetWidth(map), (int)ceil((size + 4) / 4.0));
        assert_int_equal(wgpuTextureGetHeight(map), (int)ceil((size + 44) / 4.0));
    }
}

static void render_world(rect view) {
    begin(view);
    draw_ground(&sprites->frame, &sprites->game, &sprites->art);
    draw_wall_shades(&sprites->frame, &sprites->game, &sprites->art);
    animate(&sprites->frame, &sprites->game, &sprites->art);
    draw_entities(&sprites->frame, &sprites->game, &sprites->art);
    draw_light(&sprites->frame, &sprites->game, &sprites->art);
    render();
}

TEST(a_one_pixel_scroll_moves_map_and_shadow_together) {
    const int rim = 44; /* the blur's reach, where it cannot see the light that is off screen */
    rect view = {400, 1050, 451, 401}; /* the hero, and the shadows of three trees */
    render_world(view);
    for (int step = 0; step < 8; step++) {
        const image before = picture;
        const int right = step < 4, down = !right;
        picture.pixels = NULL;
        view.x += right;
        view.y += down;
        render_world(view);
        for (int y = rim; y < view.height - rim; y++)
            for (int x = rim; x < view.width - rim; x++) {
                const pixel was = *image_at(&before, x + right, y + down);
                expect_near(x, y, was.r, was.g, was.b, 1);
            }
        free(before.pixels);
    }
}

TEST(a_frame_of_the_game_takes_seven_draws_and_one_submit) {
    textures *textures = &sprites->renderer.textures;
    const texture_id target = textures_add_target(textures, 301, 203);
    app_draw(sprites, textures->by_id[target].view, 301, 203);
    take_call_counts();
    for (int i = 0; i < 3; i++) {
        app_draw(sprites, textures->by_id[target].view, 301, 203);
        calls = take_call_counts();
        assert_int_equal(calls.draws, 7); /* light, 2 blurs, ground, figures, shadow, overlay */
        assert_int_equal(sprites->last_cost.draws, 7);
        assert_int_equal(calls.submits, 1);
        assert_int_equal(calls.bind_groups_made, 0);
        assert_int_equal(calls.buffers_made, 0);
    }
    textures_remove(textures, target);
}

static pixel own_color(int sprite) {
    return (pixel){(uint8_t)(sprite >> 16 | 0x80), (uint8_t)(sprite >> 8), (uint8_t)sprite, 255};
}

TEST(a_hundred_thousand_sprites_all_appear) {
    const int count = 100000, width = 401, height = 250;
    begin_in_full_light((rect){0, 0, width, height});
    for (int i = 0; i < count; i++) {
        const pixel own = own_color(i);
        fill(LAYER_SCENE, (rect){i % width, i / width, 1, 1},
             vtx_pack_rgba(own.r, own.g, own.b, own.a));
    }
    render();
    for (int i = 0; i < width * height; i++)
        expect(i % width, i / width, i < count ? own_color(i) : BLACK);
    assert_int_equal(calls.draws, 7 + 4); /* 16,383 to a draw; light, 2 blurs and shadow */
    assert_int_equal(calls.submits, 1);
    assert_int_equal(calls.buffers_made, 1); /* the vertices grew; the indices stayed */
}

TEST(instances_stand_on_their_feet_zoomed_mirrored_tinted_and_in_order) {
    pixel sheet[] = {BLACK, {255, 0, 0, 255}, {0, 255, 0, 255},
                     BLACK, {0, 0, 255, 255}, {255, 255, 255, 255}};
    const texture_id id = textures_add_image(&sprites->renderer.textures, &(image){3, 2, sheet});
    const point feet[] = {{-8, 4}, {-7, 4}, {-2, 4}, {-2, 2}};
    const texels pictures[] = {{1, 0, 2, 2}, {0, 0, 1, 1}, {3, 0, -2, 2}, {2, 1, 1, 1}};
    const uint32_t tints[] = {WHITE, WHITE, WHITE, 0xffff00ff};
    begin_in_full_light((rect){-10, 0, 11, 4});
    sprites->frame.sprites =
        (sprite_columns){id, 2, 4, feet, pictures, tints, (const uint32_t[]){2, 1, 0}, 3};
    render();
    textures_remove(&sprites->renderer.textures, id);

    /* The black sprite is hidden by the first, and the last lies over the mirrored one. */
    static const char *const rows[] = {"rrgg..gyyr.", "rrgg..gyyr.", "bbww..wwbb.", "bbww..wwbb."};
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 11; x++)
            expect_near(x, y, strchr("ryw", rows[y][x]) ? 255 : 0,
                        strchr("gyw", rows[y][x]) ? 255 : 0, strchr("bw", rows[y][x]) ? 255 : 0, 0);
    assert_int_equal(calls.draws, 1 + 4);
}

TEST(a_headless_run_saves_its_last_frame) {
    driver_loading_begin();
    run_headless(&(options){.width = 419, .height = 203, .frames = 3, .png = png_path});
    driver_loading_end();
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, png_path));
    assert_int_equal(png.width, 419);
    assert_int_equal(png.height, 203);
    png.format = PNG_FORMAT_RGBA;
    const image saved = image_create(419, 203);
    assert_true(png_image_finish_read(&png, NULL, saved.pixels, 0, NULL));

    for (int i = 0; i < 3; i++)
        game_tick(&sprites->game, (point){1, 0});
    render_world(game_view(&sprites->game, 419, 203));
    draw_hud(&sprites->frame, &sprites->game, &sprites->art);
    render();
    assert_memory_equal(saved.pixels, picture.pixels, image_size(&saved));
    expect(20, 10, (pixel){0xbb, 0x84, 0x49, 255}); /* the frame around the coin count */
    free(saved.pixels);
}

int main(int argc, char **argv) {
    png_path = argc > 1 ? argv[1] : "walk.png";
    /* Never closed: if the driver were unloaded, its globals would look like leaks. */
    static wgpu_device probe;
    if (!wgpu_device_open(&probe))
        return EXIT_WITHOUT_ADAPTER;
    driver_loading_begin();
    gpu gpu = gpu_open(probe.instance, NULL);
    driver_loading_end();
    sprites = app_create(&gpu, IMAGE_FORMAT, 0);

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quad_covers_its_pixels_with_y_down),
        cmocka_unit_test(a_clockwise_quad_is_culled),
        cmocka_unit_test(texel_tint_alpha_and_light_combine),
        cmocka_unit_test(tiles_reach_the_screen_texel_for_texel),
        cmocka_unit_test(the_carpet_has_its_colours),
        cmocka_unit_test(the_blur_is_gaussian_and_fixed_to_the_world),
        cmocka_unit_test(the_shadow_map_is_a_quarter_size_and_covers_every_view),
        cmocka_unit_test(a_one_pixel_scroll_moves_map_and_shadow_together),
        cmocka_unit_test(a_frame_of_the_game_takes_seven_draws_and_one_submit),
        cmocka_unit_test(a_hundred_thousand_sprites_all_appear),
        cmocka_unit_test(instances_stand_on_their_feet_zoomed_mirrored_tinted_and_in_order),
        cmocka_unit_test(a_headless_run_saves_its_last_frame),
    };
    const int failures = RUN_TESTS(tests, NULL, NULL);
    free(picture.pixels);
    app_destroy(sprites);
    gpu_close(&gpu);
    return failures;
}
