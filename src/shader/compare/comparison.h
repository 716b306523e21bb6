/* A comparison under way. Two cursors go through the two layouts together, by offset. */
#ifndef VTX_SHADER_COMPARE_COMPARISON_H
#define VTX_SHADER_COMPARE_COMPARISON_H

#include "shader/compare/compare.h"
#include "shader/compare/cursor.h"

/* Each array here has ours, then theirs. So the side opposite `side` is `!side`. */
typedef struct vtx_comparison {
    vtx_compared_layout *sides;
    vtx_cursor cursors[2];
    uint64_t done; /* the numbers before this offset agree */
    uint32_t steps;
    const char *name;
    vtx_error *error;
} vtx_comparison;

/* A member whose name stands at another offset on the other side. */
typedef struct vtx_moved_member {
    const vtx_member *namesake; /* NULL if there is no such member */
    uint64_t namesake_start;
    uint32_t level; /* the member's own, in its side's cursor */
} vtx_moved_member;

/* names.c. The outermost such member among those that start with the side's current run. */
vtx_moved_member vtx_find_moved(const vtx_comparison *c, int side);

/* For layouts that vtx_layout_match takes for equal, which goes by exact names: whether members
 * with names in two styles have changed places. It counts down the members that it may look at. */
bool vtx_may_have_swapped(const vtx_layout *a, const vtx_layout *b, uint32_t *members_left);

/* Whether a member of that name starts there, at any depth. */
bool vtx_uses_name_at(const vtx_layout *layout, const char *name, uint64_t start);

/* explain.c. Reports why the two cursors' runs are no pair. Gives false. */
bool vtx_explain_difference(vtx_comparison *c);

#endif
