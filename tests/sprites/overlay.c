/* The inspector on a real device, worked by a mouse. Colours and places are those of Dear ImGui's
 * default style: 13-pixel text, and a widget every 23 pixels. */
#include "app.h"
#include "gpu/driver.h"
#include "gpu/wgpu_device.h"
#include "render/capture.h"
#include "support/test.h"

enum {
    WIDTH = 451,
    HEIGHT = 421,
    PANEL_LEFT = 8,
    PANEL_TOP = 72,
    PANEL_RIGHT = 388,
    PANEL_BOTTOM = HEIGHT - 8,
    WIDGET_PITCH = 23,
    ROW_PITCH = 17,
    FIRST_ROW = 214,    /* the top of the entities' text, once the uniforms are folded */
    FIRST_WIDGET = 223, /* its y */
    ZOOM_WIDGET = FIRST_WIDGET + 4 * WIDGET_PITCH,
};

static const point UNDO_BUTTON = {60, 183}, UNIFORMS_HEADER = {200, 160};

static app *sprites;
static texture_id target;
static image plain; /* the frame without the inspector, and without edits */

static void draw(void) {
    app_draw(sprites, sprites->renderer.textures.by_id[target].view, WIDTH, HEIGHT);
}

static image take_picture(bool inspecting) {
    if (sprites->inspecting != inspecting)
        assert_true(app_toggle_inspector(sprites));
    draw();
    return capture(&sprites->renderer.textures, target);
}

static bool shows(const image *expected) {
    const image picture = take_picture(false);
    const bool same = memcmp(picture.pixels, expected->pixels, image_size(&picture)) == 0;
    free(picture.pixels);
    return same;
}

/* Calls `step` for each of the four frames that a drag takes. */
static void drag(point from, int right, void (*step)(void)) {
    if (!sprites->inspecting)
        assert_true(app_toggle_inspector(sprites));
    const point to = {from.x + right, from.y};
    const mouse_state states[] = {{from, false, 0}, {from, true, 0}, {to, true, 0}, {to, false, 0}};
    for (size_t i = 0; i < VTX_COUNTOF(states); i++) {
        sprites->mouse = states[i];
        step();
    }
}

static void assert_pixel(const image *picture, int x, int y, pixel expected, int tolerance) {
    const pixel got = *image_at(picture, x, y);
    if (abs(got.r - expected.r) > tolerance || abs(got.g - expected.g) > tolerance ||
        abs(got.b - expected.b) > tolerance || got.a != 255)
        fail_msg("pixel %d, %d is %d %d %d %d, not %d %d %d 255", x, y, got.r, got.g, got.b, got.a,
                 expected.r, expected.g, expected.b);
}

static uint8_t under_panel(uint8_t value) {
    return (uint8_t)(255 * 0.06 * 0.94 + value * 0.06 + 0.5);
}

TEST(the_panel_is_blended_over_the_game_and_leaves_the_rest_alone) {
    const image picture = take_picture(true);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const pixel was = *image_at(&plain, x, y);
            if (x < PANEL_LEFT || x >= PANEL_RIGHT || y < PANEL_TOP || y >= PANEL_BOTTOM)
                assert_pixel(&picture, x, y, was, 0);
            else if (x > 300 && x < 360 && y > 95 && y < 145) /* beside the times */
                assert_pixel(
                    &picture, x, y,
                    (pixel){under_panel(was.r), under_panel(was.g), under_panel(was.b), 255}, 1);
        }

    /* The title's first letter: white on the bar's 0.16, 0.29, 0.48. */
    static const char *const letter[] = {".....", ".###.", "..#..", "..#..", "..#..",
                                         "..#..", "..#..", "..#..", ".###.", "....."};
    for (int y = 0; y < 10; y++)
        for (int x = 0; x < 5; x++)
            assert_pixel(
                &picture, PANEL_LEFT + 23 + x, PANEL_TOP + 5 + y,
                letter[y][x] == '#' ? (pixel){255, 255, 255, 255} : (pixel){41, 74, 122, 255}, 0);
    free(picture.pixels);
    assert_true(shows(&plain));
}

TEST(an_edit_reaches_the_frame_and_stays_until_it_is_undone) {
    /* What the renderer draws when the program itself asks for a zoom of 2. */
    assert_true(shows(&plain));
    sprites->frame.sprites.zoom = 2;
    renderer_draw(&sprites->renderer, &sprites->frame,
                  sprites->renderer.textures.by_id[target].view);
    const image smaller = capture(&sprites->renderer.textures, target);
    assert_memory_not_equal(smaller.pixels, plain.pixels, image_size(&plain));

    drag((point){200, ZOOM_WIDGET}, -100, draw); /* from 3, by 0.01 a pixel */
    assert_true(shows(&smaller));
    drag(UNDO_BUTTON, 0, draw);
    assert_true(shows(&plain));
    free(smaller.pixels);
}

static image picture_without_times(void) {
    sprites->last_cost = (frame_cost){0};
    return take_picture(true);
}

/* The rows are a second draw list, whose end is drawn only if its indices were rebased. */
TEST(a_change_to_an_entity_shows_in_its_row_alone) {
    enum {
        ENTITY = 10 /* has the last whole row, and stands off screen */
    };
    drag(UNIFORMS_HEADER, 0, draw);
    const image before = picture_without_times();
    sprites->game.world.tints[ENTITY] = 0x11111111;
    const image after = picture_without_times();
    sprites->game.world.tints[ENTITY] = WHITE;
    drag(UNIFORMS_HEADER, 0, draw);

    int changed_lines = 0;
    for (int y = 0; y < HEIGHT; y++)
        if (memcmp(image_at(&before, 0, y), image_at(&after, 0, y), WIDTH * sizeof(pixel)) != 0) {
            assert_in_range(y - FIRST_ROW - ENTITY * ROW_PITCH, 0, 12);
            changed_lines++;
        }
    assert_true(changed_lines >= 8); /* the height of a digit */
    free(before.pixels);
    free(after.pixels);
}

static uint8_t bytes[80];
static bool edited[sizeof bytes];
static uniform_block block = {
    .records.count = 1, .size = sizeof bytes, .bytes = bytes, .edited = edited};

static void inspect_block(void) {
    const inspected subject = {
        WIDTH,           HEIGHT, sprites->mouse, .entities = &sprites->game.world, .blocks = &block,
        .block_count = 1};
    gui_triangles triangles;
    vtx_error error;
    assert_succeeds(inspector_run(sprites->inspector, &subject, &triangles, &error), error);
}

TEST(a_block_that_the_program_never_saw_gets_its_widgets) {
    static const char text[] = "struct Lamp { steps: u32, color: vec3f }"
                               "struct Fog { depth: i32, lamps: array<Lamp, 2> }"
                               "@group(0) @binding(0) var<uniform> fog: Fog;";
    vtx_shader *shader = vtx_shader_from_wgsl(text, sizeof text - 1, NULL, NULL);
    block.layout = vtx_shader_layout(shader, "Fog", NULL);
    assert_non_null(block.layout);
    drag((point){160, FIRST_WIDGET}, -50, inspect_block);                   /* depth */
    drag((point){160, FIRST_WIDGET + WIDGET_PITCH}, -50, inspect_block);    /* lamps[0].steps */
    drag((point){160, FIRST_WIDGET + 3 * WIDGET_PITCH}, 70, inspect_block); /* lamps[1].steps */
    drag((point){160, FIRST_WIDGET + 4 * WIDGET_PITCH}, 50, inspect_block); /* lamps[1].color.y */

    /* WGSL puts the lamps at 16 and 48, and a colour 16 further on. A u32 does not go below 0. */
    const uint32_t expected[20] = {[0] = (uint32_t)-5, [12] = 7, [17] = 0x3f000000};
    assert_memory_equal(bytes, expected, sizeof expected);
    for (size_t i = 0; i < sizeof bytes; i++)
        assert_int_equal(edited[i], i < 4 || (i >= 48 && i < 52) || (i >= 64 && i < 76));
    vtx_shader_destroy(shader);
}

int main(void) {
    /* Never closed: if the driver were unloaded, its globals would look like leaks. */
    static wgpu_device probe;
    if (!wgpu_device_open(&probe))
        return EXIT_WITHOUT_ADAPTER;
    driver_loading_begin();
    gpu gpu = gpu_open(probe.instance, NULL);
    driver_loading_end();
    sprites = app_create(&gpu, IMAGE_FORMAT, 0);
    target = textures_add_target(&sprites->renderer.textures, WIDTH, HEIGHT);
    plain = take_picture(false);

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_panel_is_blended_over_the_game_and_leaves_the_rest_alone),
        cmocka_unit_test(an_edit_reaches_the_frame_and_stays_until_it_is_undone),
        cmocka_unit_test(a_change_to_an_entity_shows_in_its_row_alone),
        cmocka_unit_test(a_block_that_the_program_never_saw_gets_its_widgets),
    };
    const int failures = RUN_TESTS(tests, NULL, NULL);
    free(plain.pixels);
    app_destroy(sprites);
    gpu_close(&gpu);
    return failures;
}
