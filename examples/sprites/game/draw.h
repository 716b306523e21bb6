/* The systems of a frame. They leave the game's rules and score alone: each writes columns of the
 * world, or adds to the frame what its view can show. */
#ifndef SPRITES_GAME_DRAW_H
#define SPRITES_GAME_DRAW_H

#include "game/game.h"
#include "render/frame.h"

/* Moths bounce around inside the view: none is ever off screen. */
void fly_swarm(frame *frame, game *game, const art *art);

/* Gives each entity the picture that its animation has reached. */
void animate(frame *frame, game *game, const art *art);

/* The tiles, and the shade at the foot of walls. */
void draw_ground(frame *frame, game *game, const art *art);
void draw_wall_shades(frame *frame, game *game, const art *art);

/* Sorts the entities that stand, and lends the frame the world's columns. */
void draw_entities(frame *frame, game *game, const art *art);

/* The field of view, a quad to a cell, and the glow around flames. */
void draw_light(frame *frame, game *game, const art *art);

/* The coin count and a map of what has been explored. */
void draw_hud(frame *frame, game *game, const art *art);

#endif
