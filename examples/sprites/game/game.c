#include "game/game.h"

enum {
    SPEED = 4, /* pixels a tick */
    DIAGONAL_SPEED = 3,
    HERO_RADIUS = 14,
    CAMERA_LAG = 12, /* ticks */
};

void game_start(game *game, int moths) {
    *game = (struct game){0};
    map_load(&game->map);
    game->world = world_create(&game->map, moths);
    game->focus = game_hero(game);
    for (size_t i = 0; i < game->world.standing; i++)
        game->coins_in_all += game->world.kinds[i] == KIND_COIN;
    sight_update(&game->sight, &game->map, game_hero(game));
}

void game_end(game *game) {
    world_destroy(&game->world);
}

static bool hero_fits(const map *map, point at) {
    for (int y = at.y - HERO_RADIUS; y <= at.y + HERO_RADIUS; y += HERO_RADIUS)
        for (int x = at.x - HERO_RADIUS; x <= at.x + HERO_RADIUS; x += HERO_RADIUS)
            if (map_cell(map, floor_divide(x, CELL), floor_divide(y, CELL))->solid)
                return false;
    return true;
}

/* A pixel and an axis at a time, so that the hero reaches a wall and slides along it. */
static void walk(game *game) {
    const point heading = game->heading;
    point hero = game_hero(game);
    for (int i = heading.x && heading.y ? DIAGONAL_SPEED : SPEED; i > 0; i--) {
        if (hero_fits(&game->map, (point){hero.x + heading.x, hero.y}))
            hero.x += heading.x;
        if (hero_fits(&game->map, (point){hero.x, hero.y + heading.y}))
            hero.y += heading.y;
    }
    game->world.feet[HERO] = (point){hero.x, hero.y + HERO_FOOT};
    game->ticks_walking = heading.x || heading.y ? game->ticks_walking + 1 : 0;
}

static void pose_hero(game *game) {
    const point heading = game->heading;
    animation *hero = &game->world.animations[HERO];
    hero->first_pose = (game->ticks_walking + TICKS_PER_POSE - 1) / TICKS_PER_POSE % POSES;
    if (game->ticks_walking == 0)
        return;
    hero->figure = heading.x       ? FIGURE_HERO_SIDE
                   : heading.y < 0 ? FIGURE_HERO_BACK
                                   : FIGURE_HERO_FRONT;
    hero->mirrored = heading.x < 0;
}

static void gather_coin(game *game) {
    const point hero = game_hero(game);
    const uint32_t here = game->map.cells[hero.y / CELL][hero.x / CELL].entity;
    if (game->world.kinds[here] == KIND_COIN) {
        game->world.kinds[here] = KIND_GONE;
        game->world.animations[here].figure = FIGURE_NONE;
        game->coins++;
    }
}

static void look_around(game *game) {
    if (game->ticks_walking > 0)
        sight_update(&game->sight, &game->map, game_hero(game));
}

/* Eases in, and covers the last stretch by single pixels. */
static int approach(int from, int to) {
    return from + (to - from) / CAMERA_LAG + (to > from) - (to < from);
}

static void follow_hero(game *game) {
    game->focus.x = approach(game->focus.x, game_hero(game).x);
    game->focus.y = approach(game->focus.y, game_hero(game).y);
}

static void (*const TICK_SYSTEMS[])(game *) = {walk, pose_hero, gather_coin, look_around,
                                               follow_hero};

void game_tick(game *game, point heading) {
    game->ticks++;
    game->heading = heading;
    for (size_t i = 0; i < VTX_COUNTOF(TICK_SYSTEMS); i++)
        TICK_SYSTEMS[i](game);
}

static int view_start(int focus, int screen, int world) {
    return screen > world ? (world - screen) / 2 : clamp(focus - screen / 2, 0, world - screen);
}

rect game_view(const game *game, int width, int height) {
    return (rect){view_start(game->focus.x, width, MAP_COLUMNS * CELL),
                  view_start(game->focus.y, height, MAP_ROWS * CELL), width, height};
}
