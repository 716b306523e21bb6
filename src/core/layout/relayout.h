/* From a layout back to its description. */
#ifndef VTX_CORE_LAYOUT_RELAYOUT_H
#define VTX_CORE_LAYOUT_RELAYOUT_H

#include "vtxlayout/layout.h"

/* A field with the member's name, type, lengths and matrix order, to be placed under `rules`.
 * Its `nested` is NULL. */
vtx_field vtx_field_like(const vtx_member *member, vtx_rules rules);

/* True if the two have the same offset and strides. */
bool vtx_same_place(const vtx_member *a, const vtx_member *b);

#endif
