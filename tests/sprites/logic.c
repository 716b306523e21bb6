/* The parts of the sprite renderer that need no device. */
#include "game/draw.h"
#include "render/projection.h"
#include "support/test.h"

#include <stdlib.h>

static game world;

static void add_quads(batch *batch, texture_id texture, int count) {
    for (int i = 0; i < count; i++)
        batch_add(batch, (rect){0, 0, 1, 1}, (region){.texture = texture}, WHITE);
}

TEST(a_draw_ends_only_where_the_texture_changes_or_the_indices_run_out) {
    batch batch = {0};
    add_quads(&batch, 5, 2);
    add_quads(&batch, 0, 16383);
    add_quads(&batch, 5, 16384);
    const draw_item expected[] = {{5, 0, 2}, {0, 2, 16383}, {5, 16385, 16383}, {5, 32768, 1}};
    assert_int_equal(batch.item_count, VTX_COUNTOF(expected));
    assert_memory_equal(batch.items, expected, sizeof expected);

    batch_clear(&batch);
    add_quads(&batch, 5, 1);
    assert_int_equal(batch.item_count, 1);
    assert_memory_equal(batch.items, (&(draw_item){5, 0, 1}), sizeof(draw_item));
    batch_release(&batch);
}

TEST(the_projection_has_y_down_and_depth_from_0_to_1) {
    const matrix m = projection((rect){100, -50, 200, 400});
    const float points[2][4] = {{100, -50, 1, 1}, {300, 350, -1, 1}};
    const float expected[2][4] = {{-1, 1, 0, 1}, {1, -1, 1, 1}};
    for (int i = 0; i < 2; i++)
        for (int row = 0; row < 4; row++) {
            float clip = 0;
            for (int column = 0; column < 4; column++)
                clip += m.columns[column][row] * points[i][column];
            assert_float_equal(clip, expected[i][row], 1e-6);
        }
}

TEST(a_pillar_hides_what_is_behind_it_in_every_direction) {
    static const point directions[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}};
    for (size_t i = 0; i < VTX_COUNTOF(directions); i++) {
        const point d = directions[i];
        memset(&world, 0, sizeof world);
        world.map.cells[20 + 2 * d.y][20 + 2 * d.x].opaque = true;
        sight_update(&world.sight, &world.map, (point){20 * 48 + 24, 20 * 48 + 24});
        for (int step = -8; step <= 8; step++)
            assert_float_equal(world.sight.visible[20 + step * d.y][20 + step * d.x],
                               step <= 2 ? 1 : 0, 0);
    }
}

TEST(sight_has_a_range_and_a_memory) {
    memset(&world, 0, sizeof world);
    sight_update(&world.sight, &world.map, (point){0, 0});
    assert_true(world.sight.visible[0][14] == 1 && world.sight.visible[0][15] == 0);
    assert_true(world.sight.visible[10][9] == 1 && world.sight.visible[10][10] == 0);
    sight_update(&world.sight, &world.map, (point){56 * 48 - 1, 38 * 48 - 1});
    assert_true(world.sight.visible[0][14] == 0);
    assert_true(world.sight.explored[0][14] && !world.sight.explored[0][15]);
}

static void walk(point heading, int ticks) {
    for (int i = 0; i < ticks; i++)
        game_tick(&world, heading);
}

TEST(the_hero_gathers_coins_and_stops_at_a_rock) {
    game_start(&world);
    walk((point){1, 0}, 10);
    assert_int_equal(world.hero.x, 13 * 48 + 24 + 40);
    walk((point){1, 0}, 400);
    assert_int_equal(world.hero.x, 39 * 48 - 15); /* the rock is in column 39 */
    assert_int_equal(world.hero.y, 25 * 48 + 24);
    assert_int_equal(world.coins, 3);
    walk((point){-1, 0}, 300);
    assert_int_equal(world.coins, 3);
}

static int coins_reachable_from(int column, int row) {
    if (map_cell(&world.map, column, row)->solid)
        return 0;
    world.map.cells[row][column].solid = true;
    return (world.map.cells[row][column].figure == FIGURE_COIN) +
           coins_reachable_from(column + 1, row) + coins_reachable_from(column - 1, row) +
           coins_reachable_from(column, row + 1) + coins_reachable_from(column, row - 1);
}

TEST(every_coin_can_be_reached) {
    game_start(&world);
    assert_true(world.coins_in_all > 0);
    assert_int_equal(coins_reachable_from(world.map.start.x, world.map.start.y),
                     world.coins_in_all);
}

TEST(the_camera_settles_on_the_hero_and_stays_in_the_map) {
    game_start(&world);
    walk((point){1, 0}, 50);
    walk((point){0, 0}, 60);
    const rect view = game_view(&world, 400, 300);
    assert_int_equal(view.x + 200, world.hero.x);
    assert_int_equal(view.y + 150, world.hero.y);
    assert_int_equal(game_view(&world, 2000, 1500).x, 0);
    assert_int_equal(game_view(&world, 2000, 1500).y, 38 * 48 - 1500);
    assert_int_equal(game_view(&world, 56 * 48 + 100, 300).x, -50);
}

static bool inside(const vertex *corner, rect view) {
    const int x = (int)corner->position[0] - view.x, y = (int)corner->position[1] - view.y;
    return x >= 0 && x <= view.width && y >= 0 && y <= view.height;
}

TEST(every_moth_moves_and_stays_on_screen) {
    enum {
        MOTHS = 100000
    };
    art art = art_create();
    frame frames[2] = {0};
    for (int i = 0; i < 2; i++) {
        world.ticks = 1000 + i * 7;
        frame_begin(&frames[i], (rect){500, 700, 1200, 720});
        draw_swarm(&frames[i], &world, &art, MOTHS);
        assert_int_equal(frames[i].layers[LAYER_SCENE].quad_count, MOTHS);
    }
    const vertex *before = frames[0].layers[LAYER_SCENE].vertices;
    const vertex *after = frames[1].layers[LAYER_SCENE].vertices;
    int still = 0;
    for (int i = 0; i < MOTHS * 4; i++) {
        assert_true(inside(&after[i], frames[1].view));
        still += before[i].position[0] == after[i].position[0] &&
                 before[i].position[1] == after[i].position[1];
    }
    assert_in_range(still, 0, 4); /* one may have bounced straight back out of a corner */
    frame_release(&frames[0]);
    frame_release(&frames[1]);
    art_destroy(&art);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_draw_ends_only_where_the_texture_changes_or_the_indices_run_out),
        cmocka_unit_test(the_projection_has_y_down_and_depth_from_0_to_1),
        cmocka_unit_test(a_pillar_hides_what_is_behind_it_in_every_direction),
        cmocka_unit_test(sight_has_a_range_and_a_memory),
        cmocka_unit_test(the_hero_gathers_coins_and_stops_at_a_rock),
        cmocka_unit_test(every_coin_can_be_reached),
        cmocka_unit_test(the_camera_settles_on_the_hero_and_stays_in_the_map),
        cmocka_unit_test(every_moth_moves_and_stays_on_screen),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
