/* Whether a shading language can put a member where the layout has it. */
#ifndef VTX_EMIT_FIT_H
#define VTX_EMIT_FIT_H

#include "emit/plan.h"

/* Checks the walk's member, and makes `owner` end with it. `trail` ends at the member. */
bool vtx_fit_add_member(const vtx_plan *plan, vtx_planned *owner, const vtx_walk *walk,
                        const vtx_trail *trail);

typedef struct vtx_fitted {
    vtx_member as_declared; /* in the language's type; its `nested` is NULL */
    const vtx_planned *nested;
    bool needs_gap; /* left to itself, the language would put it earlier */
} vtx_fitted;

/* For a member of a planned struct. `cursor` is where the one before it ends. */
vtx_fitted vtx_fit(const vtx_plan *plan, const vtx_walk *walk, uint32_t cursor);

#endif
