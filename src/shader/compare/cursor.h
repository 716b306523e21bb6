/* Finds the numbers of a layout by their offsets, whatever structs and arrays hold them. */
#ifndef VTX_SHADER_COMPARE_CURSOR_H
#define VTX_SHADER_COMPARE_CURSOR_H

#include "core/base/text.h"
#include "vtxlayout/layout.h"

#define VTX_NO_OFFSET UINT64_MAX /* past everything, and where a runtime-sized array ends */

/* A member on the way from the root to a number. Offsets count from the record's start. */
typedef struct vtx_level {
    const vtx_member *member;
    uint64_t start;   /* of the member */
    uint64_t element; /* the start of the element that the way goes through; else the same */
} vtx_level;

/* It stands at a run of numbers: a scalar, a vector, or one stored vector of a matrix. */
typedef struct vtx_cursor {
    const vtx_layout *root;
    bool stops_at_padding; /* a padding member is then one run */
    uint32_t depth;        /* 0 past the last run */
    vtx_level levels[VTX_MAX_NESTING];
    vtx_type type;       /* of the run */
    uint64_t start, end; /* likewise */
    uint64_t at;         /* the first byte of the run that is not before the offset sought */
} vtx_cursor;

/* Moves to the first run that ends after `offset`. Past the last, `at` is VTX_NO_OFFSET. */
void vtx_cursor_seek(vtx_cursor *cursor, uint64_t offset);

/* The innermost level, which holds the run. */
static inline const vtx_level *vtx_cursor_leaf(const vtx_cursor *cursor) {
    return &cursor->levels[cursor->depth - 1];
}

/* The struct that has the member of this level. */
static inline const vtx_layout *vtx_cursor_holder(const vtx_cursor *cursor, uint32_t level) {
    return level > 0 ? cursor->levels[level - 1].member->nested : cursor->root;
}

static inline uint64_t vtx_member_end(const vtx_member *member, uint64_t start) {
    return member->array[0] == VTX_RUNTIME_SIZED ? VTX_NO_OFFSET : start + member->size;
}

/* Writes a level's name, and with `indexed` its element too, as in "lights[2]". */
void vtx_put_level(vtx_text *text, const vtx_level *level, bool indexed);

#endif
