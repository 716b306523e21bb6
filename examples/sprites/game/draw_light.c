#include "game/draw.h"

#include <math.h>

enum {
    FIRE_RANGE = 4, /* cells */
    GLOW_REACH = 2,
    TICKS_PER_FLICKER = 6,
};

typedef struct light {
    float r, g, b;
} light;

static const light NIGHT = {0.21F, 0.25F, 0.44F};
static const light LANTERN = {1.10F, 0.66F, 0.14F};
static const light FLAME = {0.85F, 0.34F, 0.0F};
static const light MOON = {0.20F, 0.27F, 0.28F};

static light add(light sum, light more, float amount) {
    return (light){sum.r + more.r * amount, sum.g + more.g * amount, sum.b + more.b * amount};
}

/* 1 at the source, easing to 0 at `range` cells. */
static float falloff(point source, point at, int range) {
    const float distance = hypotf((float)(at.x - source.x), (float)(at.y - source.y));
    const float near = fmaxf(0, 1 - distance / (float)(range * CELL));
    return near * near * (3 - 2 * near);
}

static point flame_position(int column, int row) {
    return (point){column * CELL + CELL / 2, row * CELL + CELL / 6};
}

/* The light that a point shows when it is in view. */
static light light_at(const game *game, point at) {
    light sum = add((light){0}, LANTERN, falloff(game_hero(game), at, SIGHT_RANGE - 3));
    sum = add(sum, MOON, fminf(1, 8 * falloff(game_hero(game), at, SIGHT_RANGE)));
    const rect near = map_cells_in((rect){at.x, at.y, 1, 1}, FIRE_RANGE);
    for (int row = near.y; row < near.y + near.height; row++)
        for (int column = near.x; column < near.x + near.width; column++)
            if (game->map.cells[row][column].burning)
                sum = add(sum, FLAME, falloff(flame_position(column, row), at, FIRE_RANGE));
    return sum;
}

static uint8_t channel(float value, float brightest) {
    return (uint8_t)lroundf(255 * fminf(value, brightest));
}

/* Each channel has its own ceiling, so that the brightest light is still warm. */
static uint32_t light_color(light sum) {
    return vtx_pack_rgba(channel(sum.r, 1), channel(sum.g, 0.91F), channel(sum.b, 0.8F), 255);
}

/* The field of view, adjusted for the picture: a flame shows from anywhere, and the top of a wall
 * or a tree is drawn on the cell behind it, which it hides. */
static float lit_part(const game *game, int column, int row) {
    if (game->map.cells[row][column].burning)
        return 1;
    const float visible = game->sight.visible[row][column];
    if (row + 1 == MAP_ROWS || !game->map.cells[row + 1][column].opaque)
        return visible;
    const bool behind_wall = game->map.cells[row + 1][column].ground == GROUND_WALL &&
                             game->map.cells[row][column].ground != GROUND_WALL;
    return behind_wall ? visible : fmaxf(visible, 0.6F * game->sight.visible[row + 1][column]);
}

static void draw_cell_light(batch *layer, const game *game, const art *art, int column, int row) {
    static const point corners[QUAD_VERTICES] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    const float lit = lit_part(game, column, row);
    uint32_t colors[QUAD_VERTICES];
    for (int i = 0; i < QUAD_VERTICES; i++) {
        const point at = {(column + corners[i].x) * CELL, (row + corners[i].y) * CELL};
        colors[i] = light_color(lit > 0 ? add(NIGHT, light_at(game, at), lit) : NIGHT);
    }
    batch_add_shaded(layer, cell_area(column, row), art_solid(art), colors);
}

static void draw_glow(batch *layer, const game *game, const art *art, int column, int row) {
    const point flame = flame_position(column, row);
    const int pose = noise_below(POSES, column, row, game->ticks / TICKS_PER_FLICKER);
    rect place = art_place(art, FIGURE_GLOW, flame.x, flame.y);
    place.y += place.height / 2;
    batch_add(layer, place, art_figure(art, FIGURE_GLOW, pose), 0xffb04888);
}

void draw_light(frame *frame, game *game, const art *art) {
    const rect cells = map_cells_in(frame->view, GLOW_REACH);
    for (int row = cells.y; row < cells.y + cells.height; row++)
        for (int column = cells.x; column < cells.x + cells.width; column++) {
            draw_cell_light(&frame->layers[LAYER_LIGHT], game, art, column, row);
            if (game->map.cells[row][column].burning)
                draw_glow(&frame->layers[LAYER_OVERLAY], game, art, column, row);
        }
}
