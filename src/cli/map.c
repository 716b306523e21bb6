#include "map.h"

#include "system.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define WHOLE_ARRAY_BYTES 64 /* an array of at most so many bytes is not folded */

typedef struct map_builder {
    struct_table *structs;
    byte_map map;
    uint64_t end;
    size_t pieces, hue;
    char path[MAP_LABEL_SIZE];
} map_builder;

/* The member in the base layout, and the offset there of the element that is being added. */
typedef struct counterpart {
    const vtx_member *member;
    uint64_t offset;
} counterpart;

/* Cuts a piece where rows end. */
static void add_boxes(map_builder *builder, map_box piece) {
    const uint64_t end = piece.offset + piece.size;
    while (piece.offset < end) {
        const uint64_t left = end - piece.offset;
        const uint64_t left_in_row = MAP_ROW_BYTES - piece.offset % MAP_ROW_BYTES;
        if (left < left_in_row)
            piece.size = left;
        else
            piece.size = left_in_row == MAP_ROW_BYTES ? left - left % MAP_ROW_BYTES : left_in_row;
        builder->map.boxes[builder->map.count++] = piece;
        piece.offset += piece.size;
    }
    builder->end = end;
}

static void pad_to(map_builder *builder, uint64_t end) {
    if (end > builder->end)
        add_boxes(builder,
                  (map_box){MAP_PADDING, builder->end, end - builder->end, "", 0, 0, false});
}

static bool is_full(const map_builder *builder) {
    return builder->pieces >= MAP_MAX_PIECES;
}

static void add_piece(map_builder *builder, map_kind kind, uint64_t offset, uint64_t size,
                      vtx_type type, bool has_moved) {
    if (is_full(builder))
        return;
    builder->pieces++;
    pad_to(builder, offset);
    map_box piece = {kind, offset, size, "", type, builder->hue, has_moved};
    memcpy(piece.label, builder->path, sizeof piece.label);
    add_boxes(builder, piece);
}

/* Replaces what follows the path's first `length` bytes. */
#define SET_PATH(builder, length, ...)                                                             \
    snprintf((builder)->path + (length), MAP_LABEL_SIZE - (length), __VA_ARGS__)

static void add_struct(map_builder *builder, const vtx_layout *layout, uint64_t offset,
                       const vtx_layout *base, uint64_t base_offset);

/* 1, or how many columns or rows a matrix stores. */
static uint32_t vector_count(const vtx_member *member) {
    const vtx_type_info info = vtx_type_describe(member->type);
    return member->row_major ? info.rows : info.columns;
}

/* The size of a scalar or a vector, or of one column or row of a matrix. */
static uint32_t vector_size(const vtx_member *member) {
    const vtx_member one = {
        .name = "", .type = member->type, .size = member->size, .rules = member->rules};
    const vtx_usage usage = vtx_member_usage(&one);
    return (usage.size - usage.padding) / vector_count(member);
}

static void add_value(map_builder *builder, const vtx_member *member, uint64_t offset,
                      counterpart base) {
    const uint32_t size = vector_size(member);
    const uint32_t count = vector_count(member);
    if (count == 1 || member->matrix_stride == size) {
        add_piece(builder, MAP_DATA, offset, (uint64_t)size * count, member->type,
                  offset != base.offset || member->matrix_stride != base.member->matrix_stride);
        return;
    }
    const size_t length = strlen(builder->path);
    for (uint32_t i = 0; i < count; i++) {
        SET_PATH(builder, length, member->row_major ? " row %" PRIu32 : "[%" PRIu32 "]", i);
        const uint64_t start = offset + (uint64_t)i * member->matrix_stride;
        add_piece(builder, MAP_DATA, start, size, VTX_TYPE_NONE,
                  start != base.offset + (uint64_t)i * base.member->matrix_stride);
    }
}

/* From the start of an element of `dimension` dimensions less to the end of its last data. */
static uint64_t element_extent(const map_builder *builder, const vtx_member *member,
                               size_t dimension) {
    uint64_t extent;
    if (member->nested) {
        const vtx_member *last =
            info_of(builder->structs, member->nested)->by_offset[member->nested->member_count - 1];
        extent = last->offset + element_extent(builder, last, 0);
    } else {
        extent = (uint64_t)(vector_count(member) - 1) * member->matrix_stride + vector_size(member);
    }
    for (size_t i = dimension; i < array_rank(member); i++)
        extent += (uint64_t)(member->array[i] - 1) * member->array_stride[i];
    return extent;
}

/* `limit` is where the next thing starts; a folded array takes its last padding if it can. */
static void add_elements(map_builder *builder, const vtx_member *member, size_t dimension,
                         uint64_t offset, uint64_t limit, counterpart base) {
    if (dimension == array_rank(member)) {
        if (member->nested)
            add_struct(builder, member->nested, offset, base.member->nested, base.offset);
        else
            add_value(builder, member, offset, base);
        return;
    }
    const uint64_t stride = member->array_stride[dimension];
    const uint64_t base_stride = base.member->array_stride[dimension];
    const uint32_t count = member->array[dimension];
    const uint32_t in_a_row = (uint32_t)((MAP_ROW_BYTES + stride - 1) / stride);
    const uint32_t shown = count * stride <= WHOLE_ARRAY_BYTES ? count : in_a_row;
    const size_t length = strlen(builder->path);
    const size_t hue = builder->hue;
    for (uint32_t i = 0; i < shown && !is_full(builder); i++) {
        SET_PATH(builder, length, "[%" PRIu32 "]", i);
        builder->hue = hue;
        add_elements(builder, member, dimension + 1, offset + i * stride, 0,
                     (counterpart){base.member, base.offset + i * base_stride});
    }
    const uint64_t start = offset + shown * stride;
    const bool has_moved = offset != base.offset || stride != base_stride;
    if (count == VTX_RUNTIME_SIZED) {
        SET_PATH(builder, length, "[%" PRIu32 "] and on", shown);
        add_piece(builder, MAP_FOLDED, start, MAP_ROW_BYTES - start % MAP_ROW_BYTES, VTX_TYPE_NONE,
                  has_moved);
    } else if (shown < count) {
        const uint64_t padded_end = offset + count * stride;
        const uint64_t end =
            padded_end <= limit ? padded_end : offset + element_extent(builder, member, dimension);
        if (shown + 1 == count)
            SET_PATH(builder, length, "[%" PRIu32 "]", shown);
        else
            SET_PATH(builder, length, "[%" PRIu32 "] to [%" PRIu32 "]", shown, count - 1);
        add_piece(builder, MAP_FOLDED, start, end - start, VTX_TYPE_NONE, has_moved);
    }
}

static void add_struct(map_builder *builder, const vtx_layout *layout, uint64_t offset,
                       const vtx_layout *base, uint64_t base_offset) {
    const struct_info *info = info_of(builder->structs, layout);
    const size_t length = strlen(builder->path);
    for (size_t i = 0; i < layout->member_count && !is_full(builder); i++) {
        const vtx_member *member = info->by_offset[i];
        if (strncmp(member->name, "_pad", strlen("_pad")) == 0 && !is_runtime_sized(member))
            continue;
        SET_PATH(builder, length, "%s%s", length ? "." : "", member->name);
        const uint64_t start = offset + member->offset;
        const vtx_member *twin = &base->members[member - layout->members];
        add_elements(builder, member, 0, start, start + member->size,
                     (counterpart){twin, base_offset + twin->offset});
        builder->hue += !member->nested;
    }
}

byte_map build_map(struct_table *structs, const vtx_layout *root) {
    return build_compared_map(structs, root, root);
}

byte_map build_compared_map(struct_table *structs, const vtx_layout *root, const vtx_layout *base) {
    /* A piece and the padding before it are three boxes each at most; so is what ends the map. */
    map_builder builder = {.structs = structs};
    builder.map.boxes = reallocate(NULL, 6 * MAP_MAX_PIECES + 3, sizeof *builder.map.boxes);
    const uint32_t size = vtx_layout_usage(root).size;
    add_struct(&builder, root, 0, base, 0);
    if (is_full(&builder) && builder.end < size)
        add_boxes(&builder, (map_box){MAP_FOLDED, builder.end, size - builder.end,
                                      "the rest is not drawn", VTX_TYPE_NONE, 0, false});
    pad_to(&builder, size);
    builder.map.boxes = reallocate(builder.map.boxes, builder.map.count, sizeof *builder.map.boxes);
    return builder.map;
}

printable box_label(const map_box *box, int columns) {
    const char *label = box->label;
    while (make_printable(label, PRINTABLE_MAX_COLUMNS).columns > columns && strchr(label + 1, '.'))
        label = strchr(label + 1, '.');
    return make_printable(label, columns);
}
