#include "game/world.h"

#include "game/game.h"

#include <stdlib.h>

static uint32_t spawn(world *world, entity_kind kind, point foot, animation animation) {
    const uint32_t entity = (uint32_t)world->count++;
    world->kinds[entity] = (uint8_t)kind;
    world->feet[entity] = foot;
    world->animations[entity] = animation;
    world->tints[entity] = WHITE;
    if (kind != KIND_MOTH)
        world->order[world->standing++] = entity;
    return entity;
}

static entity_kind kind_of(figure figure) {
    return figure == FIGURE_COIN    ? KIND_COIN
           : figure == FIGURE_SLIME ? KIND_CREATURE
                                    : KIND_SCENERY;
}

static void spawn_figures(world *world, map *map, entity_kind kind) {
    for (int row = 0; row < MAP_ROWS; row++)
        for (int column = 0; column < MAP_COLUMNS; column++) {
            cell *cell = &map->cells[row][column];
            if (cell->figure == FIGURE_NONE || kind_of(cell->figure) != kind)
                continue;
            const animation animation = {.figure = cell->figure,
                                         .first_pose = noise_below(POSES, column, row, 1),
                                         .ticks_per_pose = cell->animated ? TICKS_PER_POSE : 0};
            cell->entity =
                spawn(world, kind, (point){column * CELL + CELL / 2, (row + 1) * CELL}, animation);
        }
}

world world_create(map *map, int moths) {
    static const uint32_t moth_tints[] = {0xffe9a0ff, 0xffb0d0ff, 0xa8e0ffff, 0xc8ffb0ff};
    const size_t most_standing = 1 + MAP_ROWS * MAP_COLUMNS, most = most_standing + (size_t)moths;
    world world = {
        .order = allocate_zeroed(most_standing, sizeof *world.order),
        .kinds = allocate_zeroed(most, sizeof *world.kinds),
        .feet = allocate_zeroed(most, sizeof *world.feet),
        .animations = allocate_zeroed(most, sizeof *world.animations),
        .pictures = allocate_zeroed(most, sizeof *world.pictures),
        .tints = allocate_zeroed(most, sizeof *world.tints),
    };
    const point start = {map->start.x * CELL + CELL / 2,
                         map->start.y * CELL + CELL / 2 + HERO_FOOT};
    spawn(&world, KIND_HERO, start, (animation){.figure = FIGURE_HERO_FRONT});
    spawn_figures(&world, map, KIND_CREATURE);
    spawn_figures(&world, map, KIND_COIN);
    spawn_figures(&world, map, KIND_SCENERY);
    for (int i = 0; i < moths; i++) {
        const animation flutter = {FIGURE_MOTH, i / 4 % POSES, .ticks_per_pose = 4};
        const uint32_t moth = spawn(&world, KIND_MOTH, (point){0}, flutter);
        world.tints[moth] = moth_tints[(size_t)i % VTX_COUNTOF(moth_tints)];
    }
    return world;
}

void world_destroy(world *world) {
    free(world->order);
    free(world->kinds);
    free(world->feet);
    free(world->animations);
    free(world->pictures);
    free(world->tints);
}
