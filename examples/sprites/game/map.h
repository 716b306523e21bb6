/* The land as a grid of cells. */
#ifndef SPRITES_GAME_MAP_H
#define SPRITES_GAME_MAP_H

#include "art/art.h"

enum {
    MAP_COLUMNS = 56,
    MAP_ROWS = 38,
    CELL = TILE_TEXELS * ZOOM, /* pixels */
};

typedef enum ground {
    GROUND_GRASS,
    GROUND_PATH,
    GROUND_WATER,
    GROUND_BRIDGE,
    GROUND_FLOOR,
    GROUND_CARPET,
    GROUND_WALL,
    GROUND_COUNT
} ground;

typedef struct cell {
    ground ground;
    figure figure;
    bool solid, opaque, animated, burning;
    uint32_t entity; /* of the figure, once world_create has spawned it; else 0 */
} cell;

typedef struct map {
    cell cells[MAP_ROWS][MAP_COLUMNS];
    point start; /* a cell */
} map;

void map_load(map *map);

/* Beyond the edge, all is solid and opaque. */
const cell *map_cell(const map *map, int column, int row);

/* The tile that shows a cell's ground, chosen to fit its neighbours. */
int map_tile(const map *map, int column, int row);

/* The cells that an area in pixels touches, and `margin` more on each side, as far as the map
 * goes. */
rect map_cells_in(rect area, int margin);

static inline rect cell_area(int column, int row) {
    return (rect){column * CELL, row * CELL, CELL, CELL};
}

#endif
