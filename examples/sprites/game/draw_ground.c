#include "game/draw.h"

void draw_ground(frame *frame, game *game, const art *art) {
    const rect cells = map_cells_in(frame->view, 0);
    for (int row = cells.y; row < cells.y + cells.height; row++)
        for (int column = cells.x; column < cells.x + cells.width; column++)
            batch_add(&frame->layers[LAYER_SCENE], cell_area(column, row),
                      art_tile(art, map_tile(&game->map, column, row)), WHITE);
}

void draw_wall_shades(frame *frame, game *game, const art *art) {
    const uint32_t dark = 0x10142890, clear = 0x10142800;
    const rect cells = map_cells_in(frame->view, 0);
    for (int row = cells.y; row < cells.y + cells.height; row++)
        for (int column = cells.x; column < cells.x + cells.width; column++)
            if (map_cell(&game->map, column, row - 1)->ground == GROUND_WALL &&
                map_cell(&game->map, column, row)->ground != GROUND_WALL)
                batch_add_shaded(&frame->layers[LAYER_SCENE],
                                 (rect){column * CELL, row * CELL, CELL, CELL / 2}, art_solid(art),
                                 (const uint32_t[]){dark, clear, clear, dark});
}
