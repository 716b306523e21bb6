/* `show` as a drawing. It has no background: the boxes bring their own, and the grey of all other
 * text is as far from white as from black, so it reads on a light page and on a dark one. */
#include "map.h"
#include "report.h"
#include "system.h"

#include <inttypes.h>
#include <stdlib.h>

#define GREY "#747c87"
#define INK "#1b1f24"

enum { /* in pixels */
    BYTE_WIDTH = 40,
    ROW_HEIGHT = 48,
    BOX_INSET = 2,
    HEADER_HEIGHT = 72,
    BLOCK_GAP = 16,
    CHARACTER_WIDTH = 9, /* of the largest font but the title's, rounded up */
    MAP_WIDTH = BYTE_WIDTH * MAP_ROW_BYTES
};

static int map_height(const byte_map *map) {
    int rows = 0;
    for (size_t i = 0; i < map->count; i++)
        rows += map->boxes[i].offset % MAP_ROW_BYTES == 0;
    return HEADER_HEIGHT + rows * ROW_HEIGHT;
}

static void put_text(FILE *out, int x, int y, const char *attributes, const char *text,
                     int columns) {
    const printable shown = make_printable(text, columns);
    fprintf(out, "<text x=\"%d\" y=\"%d\" %s>", x, y, attributes);
    put_xml(out, shown.text);
    fputs("</text>\n", out);
}

static void put_box(FILE *out, const map_box *box, int left, int top) {
    static const char *const hues[] = {"#a5d3f5", "#f7d58b", "#aee0b5", "#e3bdf0", "#f7b9a8"};
    const bool many_rows = box->size > MAP_ROW_BYTES;
    const int x = left + BYTE_WIDTH * (int)(box->offset % MAP_ROW_BYTES);
    const int width = many_rows ? MAP_WIDTH : BYTE_WIDTH * (int)box->size;
    fprintf(out, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"5\" ", x + BOX_INSET,
            top + BOX_INSET, width - 2 * BOX_INSET, ROW_HEIGHT - 2 * BOX_INSET);
    if (box->kind == MAP_DATA)
        fprintf(out, "fill=\"%s\"/>\n", hues[box->hue % VTX_COUNTOF(hues)]);
    else if (box->kind == MAP_PADDING)
        fputs("fill=\"url(#hatch)\" stroke=\"" GREY "\"/>\n", out);
    else
        fputs("fill=\"none\" stroke=\"" GREY "\" stroke-dasharray=\"4 4\"/>\n", out);

    char detail[64] = "";
    if (many_rows)
        snprintf(detail, sizeof detail, "%s%s%" PRIu64 " bytes",
                 box->type ? vtx_type_name(box->type) : "", box->type ? ", " : "", box->size);
    else if (box->type)
        snprintf(detail, sizeof detail, "%s", vtx_type_name(box->type));
    const int columns = (width - 2 * BOX_INSET) / CHARACTER_WIDTH;
    fprintf(out, "<g fill=\"%s\" text-anchor=\"middle\">\n", box->kind == MAP_DATA ? INK : GREY);
    const printable label = box_label(box, columns);
    put_text(out, x + width / 2, top + (*detail ? 22 : 29), "font-weight=\"bold\"",
             box->kind == MAP_PADDING ? (columns >= 7 ? "padding" : "pad") : label.text, columns);
    if (*detail)
        put_text(out, x + width / 2, top + 38, "font-size=\"12\"", detail, columns);
    fputs("</g>\n", out);
}

static void put_block(FILE *out, const block_report *block, const byte_map *map, int left,
                      int top) {
    const phrase title = block_title(&block->block);
    const phrase summary = block_summary(block);
    put_text(out, left + BOX_INSET, top + 18, "font-size=\"16\" font-weight=\"bold\"", title.text,
             MAP_WIDTH / 10);
    fprintf(out, "<text x=\"%d\" y=\"%d\" font-size=\"12\">%s</text>\n", left + BOX_INSET, top + 38,
            summary.text);
    for (int byte = 0; byte < MAP_ROW_BYTES; byte += 4)
        fprintf(out, "<text x=\"%d\" y=\"%d\" font-size=\"12\">+%d</text>\n",
                left + BOX_INSET + byte * BYTE_WIDTH, top + HEADER_HEIGHT - 5, byte);
    int y = top + HEADER_HEIGHT - ROW_HEIGHT;
    for (size_t i = 0; i < map->count; i++) {
        const map_box *box = &map->boxes[i];
        if (box->offset % MAP_ROW_BYTES == 0) {
            y += ROW_HEIGHT;
            fprintf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%" PRIu64 "</text>\n",
                    left - 6, y + 29, box->offset);
        }
        put_box(out, box, left, y);
    }
}

void write_svg(FILE *out, shader_report *report) {
    byte_map *maps = allocate(report->block_count, sizeof *maps);
    int64_t height = 4;
    int digits = 1;
    int summary_columns = 0;
    for (size_t i = 0; i < report->block_count; i++) {
        maps[i] = build_map(&report->structs, report->blocks[i].block.layout);
        height += map_height(&maps[i]) + (i ? BLOCK_GAP : 0);
        const int needed = snprintf(NULL, 0, "%" PRIu64, maps[i].boxes[maps[i].count - 1].offset);
        digits = needed > digits ? needed : digits;
        const int columns = snprintf(NULL, 0, "%s", block_summary(&report->blocks[i]).text);
        summary_columns = columns > summary_columns ? columns : summary_columns;
    }
    const int left = digits * CHARACTER_WIDTH + 10;
    const int summary_width = summary_columns * 15 / 2;
    const int width = left + (summary_width > MAP_WIDTH ? summary_width : MAP_WIDTH) + 2;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%" PRId64 "\" "
            "viewBox=\"0 0 %d %" PRId64 "\" role=\"img\" fill=\"" GREY "\" font-size=\"14\" "
            "font-family=\"ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace\">\n"
            "<title>Byte layout</title>\n"
            "<defs><pattern id=\"hatch\" width=\"8\" height=\"8\" patternUnits=\"userSpaceOnUse\" "
            "patternTransform=\"rotate(45)\"><rect width=\"2\" height=\"8\" fill=\"" GREY "\" "
            "opacity=\"0.25\"/></pattern></defs>\n",
            width, height, width, height);
    int top = 0;
    for (size_t i = 0; i < report->block_count; i++) {
        put_block(out, &report->blocks[i], &maps[i], left, top);
        top += map_height(&maps[i]) + BLOCK_GAP;
        free(maps[i].boxes);
    }
    free(maps);
    fputs("</svg>\n", out);
}
