/* The parts of the sprite renderer that need no device. */
#include "game/draw.h"
#include "render/projection.h"
#include "support/test.h"

#include <stdlib.h>

static game played;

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
        memset(&played, 0, sizeof played);
        played.map.cells[20 + 2 * d.y][20 + 2 * d.x].opaque = true;
        sight_update(&played.sight, &played.map, (point){20 * 48 + 24, 20 * 48 + 24});
        for (int step = -8; step <= 8; step++)
            assert_float_equal(played.sight.visible[20 + step * d.y][20 + step * d.x],
                               step <= 2 ? 1 : 0, 0);
    }
}

TEST(sight_has_a_range_and_a_memory) {
    memset(&played, 0, sizeof played);
    sight_update(&played.sight, &played.map, (point){0, 0});
    assert_true(played.sight.visible[0][14] == 1 && played.sight.visible[0][15] == 0);
    assert_true(played.sight.visible[10][9] == 1 && played.sight.visible[10][10] == 0);
    sight_update(&played.sight, &played.map, (point){56 * 48 - 1, 38 * 48 - 1});
    assert_true(played.sight.visible[0][14] == 0);
    assert_true(played.sight.explored[0][14] && !played.sight.explored[0][15]);
}

static void walk(point heading, int ticks) {
    for (int i = 0; i < ticks; i++)
        game_tick(&played, heading);
}

TEST(the_hero_gathers_coins_and_stops_at_a_rock) {
    game_start(&played, 0);
    walk((point){1, 0}, 10);
    assert_int_equal(game_hero(&played).x, 13 * 48 + 24 + 40);
    walk((point){1, 0}, 400);
    assert_int_equal(game_hero(&played).x, 39 * 48 - 15); /* the rock is in column 39 */
    assert_int_equal(game_hero(&played).y, 25 * 48 + 24);
    assert_int_equal(played.coins, 3);
    walk((point){-1, 0}, 300);
    assert_int_equal(played.coins, 3);
    const uint32_t gathered = played.map.cells[25][16].entity,
                   left = played.map.cells[26][33].entity;
    assert_int_equal(played.world.kinds[gathered], KIND_GONE);
    assert_int_equal(played.world.kinds[left], KIND_COIN);
    game_end(&played);
}

static int coins_reachable_from(int column, int row) {
    if (map_cell(&played.map, column, row)->solid)
        return 0;
    played.map.cells[row][column].solid = true;
    return (played.map.cells[row][column].figure == FIGURE_COIN) +
           coins_reachable_from(column + 1, row) + coins_reachable_from(column - 1, row) +
           coins_reachable_from(column, row + 1) + coins_reachable_from(column, row - 1);
}

TEST(every_coin_can_be_reached) {
    game_start(&played, 0);
    assert_true(played.coins_in_all > 0);
    assert_int_equal(coins_reachable_from(played.map.start.x, played.map.start.y),
                     played.coins_in_all);
    game_end(&played);
}

TEST(the_camera_settles_on_the_hero_and_stays_in_the_map) {
    game_start(&played, 0);
    walk((point){1, 0}, 50);
    walk((point){0, 0}, 60);
    const rect view = game_view(&played, 400, 300);
    assert_int_equal(view.x + 200, game_hero(&played).x);
    assert_int_equal(view.y + 150, game_hero(&played).y);
    assert_int_equal(game_view(&played, 2000, 1500).x, 0);
    assert_int_equal(game_view(&played, 2000, 1500).y, 38 * 48 - 1500);
    assert_int_equal(game_view(&played, 56 * 48 + 100, 300).x, -50);
    game_end(&played);
}

TEST(every_moth_moves_and_stays_on_screen) {
    enum {
        MOTHS = 100000
    };
    static point before[MOTHS];
    art art = art_create();
    frame frame = {.view = {500, 700, 1200, 720}};
    game_start(&played, MOTHS);
    const point *after = played.world.feet + played.world.count - MOTHS;
    played.ticks = 1000;
    fly_swarm(&frame, &played, &art);
    memcpy(before, after, sizeof before);
    played.ticks += 7;
    fly_swarm(&frame, &played, &art);
    int still = 0;
    for (int i = 0; i < MOTHS; i++) {
        const rect place = art_place(&art, FIGURE_MOTH, after[i].x, after[i].y);
        assert_in_range(place.x, 500, 1700 - place.width);
        assert_in_range(place.y, 700, 1420 - place.height);
        still += before[i].x == after[i].x && before[i].y == after[i].y;
    }
    assert_in_range(still, 0, 1); /* one may have bounced straight back out of a corner */
    game_end(&played);
    art_destroy(&art);
}

TEST(the_hero_is_drawn_over_its_own_row_and_under_the_next) {
    art art = art_create();
    frame frame = {0};
    game_start(&played, 5);
    static const int rows[] = {25, 3, 30};
    for (size_t i = 0; i < VTX_COUNTOF(rows); i++) {
        played.world.feet[HERO].y = rows[i] * 48 + 10;
        draw_entities(&frame, &played, &art);
        assert_int_equal(frame.sprites.count - frame.sprites.ordered, 5);
        int heroes = 0;
        for (size_t k = 0; k < frame.sprites.ordered; k++) {
            const uint32_t entity = frame.sprites.order[k];
            heroes += entity == HERO;
            if (entity != HERO)
                assert_int_equal(heroes, frame.sprites.feet[entity].y > (rows[i] + 1) * 48);
        }
    }
    game_end(&played);
    art_destroy(&art);
}

TEST(the_pictures_follow_the_game) {
    art art = art_create();
    frame frame = {0};
    game_start(&played, 0);
    const texels *hero = &played.world.pictures[HERO];
    const texels *coin = &played.world.pictures[played.map.cells[25][16].entity];
    const rect side = art.first_pose[FIGURE_HERO_SIDE];

    walk((point){-1, 0}, 1); /* the second pose, from its right edge to its left */
    animate(&frame, &played, &art);
    assert_int_equal(hero->x, side.x + 2 * side.width);
    assert_int_equal(hero->y, side.y);
    assert_int_equal(hero->width, -side.width);
    assert_int_equal(coin->y, art.first_pose[FIGURE_COIN].y);
    assert_true(coin->width > 0);

    walk((point){1, 0}, 50);
    walk((point){0, 0}, 1); /* standing: the first pose, still facing right */
    animate(&frame, &played, &art);
    assert_int_equal(hero->x, side.x);
    assert_int_equal(hero->width, side.width);
    assert_int_equal(coin->width, 0);
    game_end(&played);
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
        cmocka_unit_test(the_hero_is_drawn_over_its_own_row_and_under_the_next),
        cmocka_unit_test(the_pictures_follow_the_game),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
