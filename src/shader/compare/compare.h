/* Whether two layouts hold the same numbers in the same bytes, however they group them. */
#ifndef VTX_SHADER_COMPARE_COMPARE_H
#define VTX_SHADER_COMPARE_COMPARE_H

#include "vtxlayout/layout.h"

typedef struct vtx_compared_layout {
    const vtx_layout *layout;
    const char *title;        /* what messages call this side */
    bool may_omit;            /* members of the other side, leaving their bytes unused */
    bool is_push;             /* if both are, they may omit the elements of arrays too */
    const vtx_member *member; /* set on a mismatch: the one that differs, or NULL */
} vtx_compared_layout;

/* sides[0] is ours, whose paths the messages give; they start with `name`. */
bool vtx_compare_numbers(vtx_compared_layout sides[2], const char *name, vtx_error *error);

#endif
