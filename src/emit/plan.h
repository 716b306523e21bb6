/* The plan of a text: the structs that it declares, checked and named. Writing one cannot fail. */
#ifndef VTX_EMIT_PLAN_H
#define VTX_EMIT_PLAN_H

#include "core/layout/range.h"
#include "core/layout/trail.h"
#include "vtxlayout/inspect.h"

/* One way in which a language places members. C's rules are HOST. */
typedef struct vtx_dialect {
    uint8_t rules; /* a vtx_rules; the plan is on the stack, so it is kept small */
    bool packs;    /* MSL: packed vectors wherever they fit. C: #pragma pack is needed. */
    bool lean;     /* a struct is padded at its end only for the stride of an array */
} vtx_dialect;

enum {
    VTX_HAS_COLUMN_MAJOR = 1,
    VTX_HAS_ROW_MAJOR = 2
};

typedef struct vtx_planned {
    const vtx_layout *layout;
    const vtx_block *block; /* for GLSL: it is this block, and no struct */
    uint32_t end;           /* of its members, as the language has them */
    uint32_t padded_end;    /* if not 0, padding follows them up to here */
    uint32_t suffix;        /* from 2 on, for a name that was taken; else 0 */
    union {
        uint32_t variable_suffix; /* likewise, of a GLSL block */
        uint32_t root_stride;     /* of the last block that had this struct as its root */
    };
    vtx_dialect dialect;
    uint8_t align;
    uint8_t orders; /* of the matrices within, at any depth */
    bool is_root : 1, has_variable : 1;
    bool is_unnamed : 1, variable_is_unnamed : 1; /* a name is to be made up */
} vtx_planned;

typedef struct vtx_plan {
    vtx_language language;
    bool has_bindings; /* false for vtx_emit, which makes up a block */
    vtx_error *error;
    size_t members_placed; /* tells which of several failed dialects came closest */
    size_t count;
    vtx_planned structs[VTX_MAX_EMITTED_STRUCTS]; /* each after those that it holds */
} vtx_plan;

/* Steps through a struct's members by offset. Padding members are left out: it is made anew. */
typedef struct vtx_walk {
    const vtx_planned *owner;
    const vtx_member *member, *next; /* next is NULL at the last */
    size_t position;
    uint32_t room; /* from the member's offset to the next one's, or to the struct's end */
} vtx_walk;

vtx_walk vtx_walk_start(const vtx_planned *owner);
bool vtx_walk_step(const vtx_plan *plan, vtx_walk *walk);

/* Adds a block's structs, in the first dialect that gives its offsets. */
bool vtx_plan_block(vtx_plan *plan, const vtx_block *block);

/* The struct that the walk's member is, or is an array of; NULL if it is not a struct. */
const vtx_planned *vtx_planned_nested(const vtx_plan *plan, const vtx_walk *walk);

static inline uint32_t vtx_planned_size(const vtx_planned *planned) {
    return planned->padded_end != 0 ? planned->padded_end : planned->end;
}

#endif
