/* vtx_layout_match, for a caller that knows what the other side is. */
#ifndef VTX_CORE_LAYOUT_MATCH_H
#define VTX_CORE_LAYOUT_MATCH_H

#include "vtxlayout/layout.h"

typedef struct vtx_match_terms {
    const char *their_title; /* what messages call the other side */
    const char *root_name;   /* what paths start with; may be NULL */
    bool theirs_may_omit;    /* members of our outermost struct, leaving their bytes unused */
} vtx_match_terms;

bool vtx_layout_match_on(const vtx_layout *ours, const vtx_layout *theirs,
                         const vtx_match_terms *terms, vtx_error *error);

#endif
