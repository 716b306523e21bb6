/* A block's bytes as rows of labelled boxes, for the terminal and the drawing alike. */
#ifndef CLI_MAP_H
#define CLI_MAP_H

#include "escape.h"
#include "structs.h"

#define MAP_ROW_BYTES 16
#define MAP_MAX_PIECES 400 /* what comes after so many is one MAP_FOLDED */
#define MAP_LABEL_SIZE 160

typedef enum map_kind {
    MAP_DATA,
    MAP_PADDING,
    MAP_FOLDED /* further elements of an array, laid out as the ones before */
} map_kind;

typedef struct map_box {
    map_kind kind;
    uint64_t offset, size;      /* within one row, or else any number of whole rows, drawn as one */
    char label[MAP_LABEL_SIZE]; /* a path; not escaped */
    vtx_type type;              /* NONE where the box is not a single value */
    size_t hue;                 /* counts members: neighbours differ */
    bool has_moved;             /* some of it lies elsewhere in the base layout */
} map_box;

typedef struct byte_map {
    map_box *boxes; /* in order and without gaps; for free() */
    size_t count;
} byte_map;

/* Its length depends on the members, never on the lengths of arrays. */
byte_map build_map(struct_table *structs, const vtx_layout *root);

/* The same, and sets has_moved. `base` is another layout of the same members. */
byte_map build_compared_map(struct_table *structs, const vtx_layout *root, const vtx_layout *base);

/* As much of the label as fits. The start of a path gives way first: ".radius". */
printable box_label(const map_box *box, int columns);

#endif
