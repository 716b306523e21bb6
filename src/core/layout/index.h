/* The tables that follow a layout's members in memory, to find them by name and by offset. */
#ifndef VTX_CORE_LAYOUT_INDEX_H
#define VTX_CORE_LAYOUT_INDEX_H

#include "vtxlayout/layout.h"

size_t vtx_index_size(size_t member_count);

/* Fills the vtx_index_size bytes after `members`. Gives a member whose name is used twice, or
 * NULL. */
const vtx_member *vtx_index_build(vtx_member *members, size_t count);

#endif
