/* Tells in constant time whether two structs declare the same members in the same places. */
#ifndef VTX_CORE_LAYOUT_FINGERPRINT_H
#define VTX_CORE_LAYOUT_FINGERPRINT_H

#include "vtxlayout/layout.h"

/* A 64-bit hash of the struct's name and of its members' names, types, offsets and strides, at
 * every depth. It reads the nodes of the nested structs, and gives what this struct's node is to
 * hold. */
uint64_t vtx_take_fingerprint(const vtx_layout *layout);

/* Their rules and their own strides may differ. */
bool vtx_same_struct(const vtx_layout *a, const vtx_layout *b);

#endif
