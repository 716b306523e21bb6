#include "game/draw.h"

/* Back and forth between 0 and `room`, from a start and at a speed that `bits` choose. */
static int bounce(uint32_t bits, int ticks, int room) {
    if (room <= 0)
        return 0;
    const uint64_t quarter_pixels = (bits >> 3) + (uint64_t)ticks * (2 + bits % 8);
    const int along = (int)(quarter_pixels / 4 % (uint64_t)(2 * room));
    return along < room ? along : 2 * room - along;
}

void fly_swarm(frame *frame, game *game, const art *art) {
    const rect view = frame->view, moth = art_place(art, FIGURE_MOTH, 0, 0);
    const int count = (int)(game->world.count - game->world.standing);
    point *feet = game->world.feet + game->world.standing;
    for (int i = 0; i < count; i++) {
        feet[i].x = view.x - moth.x + bounce(noise(i, 0, 0), game->ticks, view.width - moth.width);
        feet[i].y =
            view.y - moth.y + bounce(noise(i, 1, 0), game->ticks, view.height - moth.height);
    }
}

void animate(frame *frame, game *game, const art *art) {
    (void)frame;
    world *world = &game->world;
    for (size_t i = 0; i < world->count; i++) {
        const animation playing = world->animations[i];
        const int steps = playing.ticks_per_pose ? game->ticks / playing.ticks_per_pose : 0;
        const rect first = art->first_pose[playing.figure];
        const int x =
            first.x + ((playing.first_pose + steps) % POSES + playing.mirrored) * first.width;
        world->pictures[i] = (texels){(int16_t)x, (int16_t)first.y,
                                      (int16_t)(playing.mirrored ? -first.width : first.width),
                                      (int16_t)first.height};
    }
}

/* Row by row from the north. A row goes from west to east, and the hero is in front of it. */
static int nearness(const world *world, uint32_t entity) {
    const point foot = world->feet[entity];
    return (foot.y - 1) / CELL * (MAP_COLUMNS + 1) + (entity == HERO ? MAP_COLUMNS : foot.x / CELL);
}

/* An insertion sort, as the last frame's order is nearly right. */
static void sort_back_to_front(world *world) {
    for (size_t i = 1; i < world->standing; i++) {
        const uint32_t entity = world->order[i];
        size_t at = i;
        for (; at > 0 && nearness(world, world->order[at - 1]) > nearness(world, entity); at--)
            world->order[at] = world->order[at - 1];
        world->order[at] = entity;
    }
}

void draw_entities(frame *frame, game *game, const art *art) {
    world *world = &game->world;
    sort_back_to_front(world);
    frame->sprites = (sprite_columns){.texture = art->figures.texture,
                                      .zoom = ZOOM,
                                      .count = world->count,
                                      .feet = world->feet,
                                      .pictures = world->pictures,
                                      .tints = world->tints,
                                      .order = world->order,
                                      .ordered = world->standing};
}
