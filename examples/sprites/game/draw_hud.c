#include "game/draw.h"

#include <stdio.h>
#include <string.h>

enum {
    MARGIN = 4 * ZOOM,
    PADDING = 2 * ZOOM,
    TEXT_ZOOM = 4,
    MINIMAP_CELL = 3, /* pixels */
};

#define PARCHMENT 0xf0e2c4ffU
#define HERO_MARK 0xff4060ffU

static void draw_panel(batch *overlay, const art *art, rect inside) {
    const int x = inside.x - PADDING, width = inside.width + 2 * PADDING;
    const int y = inside.y - PADDING, height = inside.height + 2 * PADDING;
    const rect edges[] = {{x, y - ZOOM, width, ZOOM},
                          {x, y + height, width, ZOOM},
                          {x - ZOOM, y, ZOOM, height},
                          {x + width, y, ZOOM, height}};
    batch_add(overlay, (rect){x, y, width, height}, art_solid(art), 0x0e0c1cd8);
    for (size_t i = 0; i < VTX_COUNTOF(edges); i++)
        batch_add(overlay, edges[i], art_solid(art), WOOD[3]);
}

static void draw_coin_count(batch *overlay, const game *game, const art *art, point corner) {
    char text[32];
    const int length = snprintf(text, sizeof text, "%d/%d", game->coins, game->coins_in_all);
    const rect glyph = art->first_pose[FIGURE_GLYPH];
    const int advance = glyph.width * TEXT_ZOOM, icon = 12 * ZOOM;
    draw_panel(overlay, art, (rect){corner.x, corner.y, icon + PADDING + length * advance, icon});
    batch_add(overlay, art_place(art, FIGURE_COIN, corner.x + icon / 2, corner.y + 15 * ZOOM),
              art_figure(art, FIGURE_COIN, 0), WHITE);

    rect place = {corner.x + icon + PADDING, corner.y + 2 * TEXT_ZOOM, advance,
                  glyph.height * TEXT_ZOOM};
    for (int i = 0; i < length; i++, place.x += advance) {
        const int pose = (int)strcspn(GLYPHS, (const char[]){text[i], '\0'});
        batch_add(overlay, place, art_figure(art, FIGURE_GLYPH, pose),
                  game->coins == game->coins_in_all ? GOLD[3] : PARCHMENT);
    }
}

static uint32_t minimap_color(const world *world, const cell *cell) {
    const uint32_t grounds[GROUND_COUNT] = {
        [GROUND_GRASS] = GRASS[0], [GROUND_PATH] = DIRT[1],   [GROUND_WATER] = WATER[1],
        [GROUND_BRIDGE] = WOOD[2], [GROUND_FLOOR] = STONE[1], [GROUND_CARPET] = CLOTH[1],
        [GROUND_WALL] = STONE[3],
    };
    if (world->kinds[cell->entity] == KIND_COIN)
        return GOLD[3];
    return cell->opaque && cell->ground == GROUND_GRASS ? NEEDLES[0] : grounds[cell->ground];
}

static void draw_minimap(batch *overlay, const game *game, const art *art, point corner) {
    const region solid = art_solid(art);
    draw_panel(overlay, art,
               (rect){corner.x, corner.y, MAP_COLUMNS * MINIMAP_CELL, MAP_ROWS * MINIMAP_CELL});
    for (int row = 0; row < MAP_ROWS; row++)
        for (int column = 0; column < MAP_COLUMNS; column++) {
            const rect place = {corner.x + column * MINIMAP_CELL, corner.y + row * MINIMAP_CELL,
                                MINIMAP_CELL, MINIMAP_CELL};
            const uint32_t alpha = game->sight.explored[row][column] ? 0xffffffff : 0xffffff30;
            batch_add(overlay, place, solid,
                      minimap_color(&game->world, &game->map.cells[row][column]) & alpha);
        }
    const rect mark = {corner.x + game_hero(game).x * MINIMAP_CELL / CELL - 2,
                       corner.y + game_hero(game).y * MINIMAP_CELL / CELL - 2, 5, 5};
    batch_add(overlay, mark, solid, HERO_MARK);
}

void draw_hud(frame *frame, game *game, const art *art) {
    batch *overlay = &frame->layers[LAYER_OVERLAY];
    const int inset = MARGIN + PADDING, top = frame->view.y + inset;
    const int right = frame->view.x + frame->view.width - inset;
    draw_coin_count(overlay, game, art, (point){frame->view.x + inset, top});
    draw_minimap(overlay, game, art, (point){right - MAP_COLUMNS * MINIMAP_CELL, top});
}
