/* Strips, fans, quads and loops, as lists of triangles or lines. */
#ifndef VTX_WRITER_TOPOLOGY_H
#define VTX_WRITER_TOPOLOGY_H

#include "core/layout/index_list.h"

/* How many indices the list of a known topology has. Three times list->count must not overflow. */
size_t vtx_listed_count(const vtx_index_list *list, vtx_topology topology);

/* Fills `size` bytes with them, each in `unit` little-endian bytes, which they must fit. */
void vtx_store_listed(uint8_t *to, size_t size, size_t unit, const vtx_index_list *list,
                      vtx_topology topology);

#endif
