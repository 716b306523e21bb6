/* `show` for people. */
#include "map.h"
#include "reflection.h"
#include "report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define COLUMNS_PER_BYTE 4
#define MAX_TYPE_COLUMNS 48
#define MAX_INDENT 24
#define LINE_COLUMNS 96

/* Once the tables have so many rows, a struct that an earlier block has listed is not listed again.
 * The output then grows only with the shader. */
#define MAX_REPEATED_ROWS 2000

typedef struct text_writer {
    terminal to;
    FILE *out; /* the terminal's */
    struct_table *structs;
    size_t pass;    /* over a block's table; there are two for each */
    bool measuring; /* the first only finds these widths */
    int name_columns, type_columns, number_columns;
    size_t rows;
    bool is_terse;             /* see MAX_REPEATED_ROWS */
    const vtx_layout **listed; /* the structs of this block's table, each after those in it */
    size_t listed_count, listed_capacity;
} text_writer;

static int larger(int a, int b) {
    return a > b ? a : b;
}

static void repeat(FILE *out, char character, int count) {
    for (int i = 0; i < count; i++)
        fputc(character, out);
}

/* ---- the table ---- */

static void put_numbers(const text_writer *writer, uint64_t offset, uint64_t size) {
    fprintf(writer->out, "  %*" PRIu64 "  ", writer->number_columns, offset);
    if (size > 0)
        fprintf(writer->out, "%*" PRIu64 "  ", writer->number_columns, size);
    else
        fprintf(writer->out, "%*s  ", writer->number_columns, "-");
}

static void put_gap(const text_writer *writer, uint64_t start, uint64_t end, int indent) {
    if (writer->measuring || end <= start)
        return;
    set_style(&writer->to, PADDING_STYLE);
    put_numbers(writer, start, end - start);
    fprintf(writer->out, "%*s(padding)", indent, "");
    set_style(&writer->to, "0");
    fputc('\n', writer->out);
}

/* Starts a note, in the last column or after the note before it. */
static void start_note(const text_writer *writer, int *spaces) {
    if (*spaces > 0)
        repeat(writer->out, ' ', *spaces);
    else
        fputs(", ", writer->out);
    *spaces = 0;
}

static void put_notes(const text_writer *writer, const vtx_member *member, bool repeated,
                      int spaces) {
    for (size_t i = 0; i < array_rank(member); i++) {
        if (i == 0)
            start_note(writer, &spaces);
        fprintf(writer->out, "%s%" PRIu32, i ? "/" : "stride ", member->array_stride[i]);
    }
    if (member->matrix_stride) {
        start_note(writer, &spaces);
        fprintf(writer->out, "%s stride %" PRIu32, member->row_major ? "row" : "column",
                member->matrix_stride);
    }
    const uint32_t padding = vtx_member_usage(member).padding;
    if (padding > 0) {
        start_note(writer, &spaces);
        set_style(&writer->to, PADDING_STYLE);
        fprintf(writer->out, "%" PRIu32 " bytes of padding%s", padding,
                is_runtime_sized(member) ? " in each" : "");
        set_style(&writer->to, "0");
    }
    if (repeated) {
        start_note(writer, &spaces);
        fputs("members as above", writer->out);
    }
}

static void put_member(text_writer *writer, const vtx_member *member, uint64_t offset, int indent,
                       bool repeated) {
    const printable name = make_printable(member->name, MAX_NAME_COLUMNS - indent);
    const phrase type_name = member_type(member);
    const printable type = make_printable(type_name.text, MAX_TYPE_COLUMNS);
    if (writer->measuring) {
        writer->name_columns = larger(writer->name_columns, indent + name.columns);
        writer->type_columns = larger(writer->type_columns, type.columns);
        return;
    }
    writer->rows++;
    put_numbers(writer, offset, is_runtime_sized(member) ? 0 : member->size);
    fprintf(writer->out, "%*s%s%*s  %s", indent, "", name.text,
            writer->name_columns - indent - name.columns, "", type.text);
    put_notes(writer, member, repeated, writer->type_columns - type.columns + 2);
    fputc('\n', writer->out);
}

/* The bytes that the first element of a member has to itself. */
static uint32_t element_room(const vtx_member *member) {
    const size_t rank = array_rank(member);
    if (rank == 0)
        return member->size;
    const uint32_t stride = member->array_stride[rank - 1];
    return is_runtime_sized(member) || stride < member->size ? stride : member->size;
}

static bool is_listed_above(const text_writer *writer, const vtx_layout *layout) {
    const struct_info *info = info_of(writer->structs, layout);
    return info->last_pass == writer->pass || (writer->is_terse && info->is_printed);
}

static void note_as_listed(text_writer *writer, struct_info *info) {
    info->last_pass = writer->pass;
    if (writer->measuring)
        return;
    info->is_printed = true;
    if (writer->listed_count == writer->listed_capacity) {
        writer->listed_capacity = 2 * writer->listed_capacity + 1;
        writer->listed = reallocate(writer->listed, writer->listed_capacity, sizeof(vtx_layout *));
    }
    writer->listed[writer->listed_count++] = info->layout;
}

static void put_members(text_writer *writer, const vtx_layout *layout, uint64_t base, uint32_t room,
                        int indent) {
    struct_info *info = info_of(writer->structs, layout);
    uint64_t end = base;
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = info->by_offset[i];
        const uint64_t offset = base + member->offset;
        const bool repeated = member->nested && is_listed_above(writer, member->nested);
        put_gap(writer, end, offset, indent);
        put_member(writer, member, offset, indent, repeated);
        if (member->nested && !repeated)
            put_members(writer, member->nested, offset, element_room(member),
                        indent < MAX_INDENT ? indent + 2 : indent);
        end = offset + member->size;
    }
    put_gap(writer, end, base + room, indent);
    note_as_listed(writer, info);
}

static void put_member_table(text_writer *writer, const vtx_layout *root) {
    writer->name_columns = (int)strlen("member");
    writer->type_columns = 0;
    writer->listed_count = 0;
    for (int pass = 0; pass < 2; pass++) {
        writer->measuring = pass == 0;
        if (!writer->measuring) {
            set_style(&writer->to, FAINT);
            fprintf(writer->out, "  %*s  %*s  %-*s  type", writer->number_columns, "offset",
                    writer->number_columns, "size", writer->name_columns, "member");
            set_style(&writer->to, "0");
            fputc('\n', writer->out);
        }
        put_members(writer, root, 0, vtx_layout_usage(root).size, 0);
        writer->pass++;
    }
}

/* ---- the byte map ---- */

static void put_box(const text_writer *writer, const map_box *box) {
    static const char *const hues[] = {"36", "33", "35", "34", "32"};
    const bool many_rows = box->size > MAP_ROW_BYTES;
    const int columns = COLUMNS_PER_BYTE * (many_rows ? MAP_ROW_BYTES : (int)box->size);
    if (box->kind == MAP_PADDING) {
        set_style(&writer->to, PADDING_STYLE);
        repeat(writer->out, '.', columns);
    } else {
        const printable label = box_label(box, columns - 2);
        const bool folded = box->kind == MAP_FOLDED;
        set_style(&writer->to, folded ? FAINT : hues[box->hue % VTX_COUNTOF(hues)]);
        fprintf(writer->out, "%c%s%*s%c", folded ? '(' : '[', label.text,
                columns - 2 - label.columns, "", folded ? ')' : ']');
    }
    set_style(&writer->to, "0");
    if (many_rows)
        fprintf(writer->out, " %" PRIu64 " rows", box->size / MAP_ROW_BYTES);
}

static void put_map(const text_writer *writer, const byte_map *map) {
    set_style(&writer->to, FAINT);
    fprintf(writer->out, "  %*s  ", writer->number_columns, "");
    for (int byte = 0; byte < MAP_ROW_BYTES; byte += 4)
        fprintf(writer->out, "+%-*d", byte + 4 < MAP_ROW_BYTES ? 4 * COLUMNS_PER_BYTE - 1 : 0,
                byte);
    set_style(&writer->to, "0");
    for (size_t i = 0; i < map->count; i++) {
        if (map->boxes[i].offset % MAP_ROW_BYTES == 0)
            fprintf(writer->out, "\n  %*" PRIu64 "  ", writer->number_columns,
                    map->boxes[i].offset);
        put_box(writer, &map->boxes[i]);
    }
    fputc('\n', writer->out);
}

/* ---- the rest ---- */

static void put_better_order(const text_writer *writer, const vtx_layout *layout) {
    const vtx_layout *better = better_order(writer->structs, layout);
    if (!better)
        return;
    const printable name = make_printable(*layout->name ? layout->name : "The struct", 60);
    fputs("\n  ", writer->out);
    set_style(&writer->to, ADVICE_STYLE);
    fprintf(writer->out,
            "%s would take %" PRIu32 " bytes, not %" PRIu32 ", in this order%s:", name.text,
            vtx_layout_usage(better).size, vtx_layout_usage(layout).size,
            better->member_count < layout->member_count ? " and without its _pad members" : "");
    set_style(&writer->to, "0");
    int column = LINE_COLUMNS;
    for (size_t i = 0; i < better->member_count; i++) {
        const printable member = make_printable(better->members[i].name, MAX_NAME_COLUMNS);
        if (column + member.columns + 2 > LINE_COLUMNS)
            column = fprintf(writer->out, "\n   ") - 1;
        fprintf(writer->out, " %s%s", member.text, i + 1 < better->member_count ? "," : "\n");
        column += member.columns + 2;
    }
}

/* What a block's sizes in the shader add to the summary of its layout. */
static void put_other_sizes(const text_writer *writer, const block_report *report) {
    const vtx_block *block = &report->block;
    const vtx_layout *layout = block->layout;
    const uint32_t shown = vtx_layout_usage(layout).size;
    if (report->origin == RULES_CHOSEN && report->size_in_shader > 0)
        fprintf(writer->out, "; %" PRIu32 " bytes in the shader", report->size_in_shader);
    if (report->origin == RULES_CHOSEN || report->is_struct ||
        is_runtime_sized(&layout->members[layout->member_count - 1]))
        return;
    const bool is_wgsl =
        layout->rules == VTX_RULES_WGSL_UNIFORM || layout->rules == VTX_RULES_WGSL_STORAGE;
    if (is_wgsl && block->min_binding_size != shown)
        fprintf(writer->out, "; WGSL's size is %" PRIu32, block->min_binding_size);
    if (has_binding(report) && block->size > shown)
        fprintf(writer->out, "; bind %" PRIu32 " bytes to suit every API", block->size);
}

static void put_block(text_writer *writer, const block_report *block) {
    const vtx_layout *layout = block->block.layout;
    const phrase title = block_title(&block->block);
    const phrase place = block_place(block);
    const phrase summary = block_summary(block);
    put_styled(&writer->to, BOLD, title.text);
    fprintf(writer->out, " (%s)\n  %s", place.text, summary.text);
    put_other_sizes(writer, block);
    fputc('\n', writer->out);
    if (block->block.driver_packing && block->origin != RULES_CHOSEN)
        fprintf(
            writer->out,
            "  These are Vulkan's offsets. In OpenGL its packing is shared or packed, which is\n"
            "  the driver's choice; write layout(%s) to be sure of them.\n",
            vtx_rules_name(layout->rules));
    writer->is_terse = writer->rows > MAX_REPEATED_ROWS;
    if (is_listed_above(writer, layout)) {
        fputs("  members as above\n", writer->out);
        return;
    }
    fputc('\n', writer->out);

    const byte_map map = build_map(writer->structs, layout);
    const map_box *last = &map.boxes[map.count - 1];
    writer->number_columns =
        larger((int)strlen("offset"), snprintf(NULL, 0, "%" PRIu64, last->offset + last->size));
    put_member_table(writer, layout);
    fputc('\n', writer->out);
    put_map(writer, &map);
    free(map.boxes);
    for (size_t i = 0; i < writer->listed_count; i++)
        put_better_order(writer, writer->listed[i]);
}

void write_text(FILE *out, shader_report *report, bool color) {
    text_writer writer = {.to = {out, color}, .out = out, .structs = &report->structs, .pass = 1};
    if (report->block_count == 0) {
        const phrase advice = struct_advice(report->file.shader);
        fputs("The shader has no buffer blocks", out);
        put_printable(out, advice.text);
        fputs(".\n", out);
    }
    for (size_t i = 0; i < report->block_count; i++) {
        if (i > 0)
            fputc('\n', out);
        put_block(&writer, &report->blocks[i]);
    }
    if (report->is_whole)
        put_reflection(&writer.to, report->file.shader, report->file.language);
    free(writer.listed);
}
