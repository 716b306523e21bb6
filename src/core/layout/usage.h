/* How many of a layout's bytes hold data. */
#ifndef VTX_CORE_LAYOUT_USAGE_H
#define VTX_CORE_LAYOUT_USAGE_H

#include "vtxlayout/layout.h"

/* The bytes of data in a struct's members, but for a runtime-sized array. It reads the nodes of the
 * nested structs, and gives what this struct's own node is to hold. */
uint32_t vtx_count_data(const vtx_layout *layout);

#endif
