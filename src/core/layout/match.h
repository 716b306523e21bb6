/* The parts of vtx_layout_match that the check against a shader shares. */
#ifndef VTX_CORE_LAYOUT_MATCH_H
#define VTX_CORE_LAYOUT_MATCH_H

#include "vtxlayout/layout.h"

typedef struct vtx_type_text {
    char text[96];
} vtx_type_text;

/* "vec3f[4][]", "struct[2]". */
vtx_type_text vtx_describe_member(const vtx_member *member);

/* The unsigned type that a shader may declare in this one's place, or else the type itself. */
vtx_type vtx_stand_in(vtx_type type, vtx_rules rules);

/* True if both are structs, or have one type, or one has the other's stand-in. */
bool vtx_same_type(const vtx_member *a, const vtx_member *b);

/* True for _m0, _m1 and so on: what the members of a stripped shader are called. */
bool vtx_has_lost_its_name(const vtx_member *member);

#endif
