/* Entities as columns: an entity is an index, and each component is an array. */
#ifndef SPRITES_GAME_WORLD_H
#define SPRITES_GAME_WORLD_H

#include "render/frame.h"

#include <stdbool.h>

typedef enum entity_kind {
    KIND_HERO,
    KIND_CREATURE,
    KIND_COIN,
    KIND_SCENERY, /* an entity too, so that one draw can put the hero behind a tree */
    KIND_MOTH,
    KIND_GONE, /* a coin that was gathered */
    KIND_COUNT
} entity_kind;

enum {
    HERO = 0 /* the first entity */
};

typedef struct animation {
    uint8_t figure, first_pose;
    uint8_t ticks_per_pose; /* 0: it keeps its first pose */
    bool mirrored;
} animation;

typedef struct world {
    size_t count;
    size_t standing; /* how many stand on the ground; they come first, and then the moths */
    uint32_t *order; /* the standing ones, from the back to the front */

    uint8_t *kinds;
    point *feet; /* the middle of the picture's lower edge */
    animation *animations;
    texels *pictures;
    uint32_t *tints; /* 0xRRGGBBAA */
} world;

struct map;

/* Spawns the hero, the figure of each cell that has one, and the moths. */
world world_create(struct map *map, int moths);
void world_destroy(world *world);

#endif
