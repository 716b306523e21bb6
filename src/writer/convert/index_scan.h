/* Finds how far indices reach, with the kernels where they apply. */
#ifndef VTX_WRITER_CONVERT_INDEX_SCAN_H
#define VTX_WRITER_CONVERT_INDEX_SCAN_H

#include "core/layout/index_list.h"

/* Gives what vtx_index_end gives, faster. */
uint64_t vtx_scan_indices(const vtx_index_list *list, size_t first, size_t count);

#endif
