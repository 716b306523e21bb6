/* The rules: a hero who walks and gathers coins, and a camera that follows. Positions are whole
 * pixels, so every run is the same and nothing shimmers. */
#ifndef SPRITES_GAME_GAME_H
#define SPRITES_GAME_GAME_H

#include "game/sight.h"
#include "game/world.h"

enum {
    TICKS_PER_SECOND = 60,
    TICKS_PER_POSE = 8,
    HERO_FOOT = 6 * ZOOM, /* from the hero's position down to the picture's edge */
};

typedef struct game {
    map map;
    sight sight;
    world world;
    point heading; /* of this tick */
    point focus;   /* what the camera looks at */
    int ticks, ticks_walking;
    int coins, coins_in_all;
} game;

void game_start(game *game, int moths);
void game_end(game *game);

/* The middle of the ground that the hero stands on. */
static inline point game_hero(const game *game) {
    return (point){game->world.feet[HERO].x, game->world.feet[HERO].y - HERO_FOOT};
}

/* One step of time. heading is -1, 0 or 1 each way. */
void game_tick(game *game, point heading);

/* What a screen of this size shows. It stays inside the map, or has the map in its middle. */
rect game_view(const game *game, int width, int height);

#endif
