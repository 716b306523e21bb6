/* Finds two sources for the same bytes, in n log n time and without allocating. */
#ifndef VTX_WRITER_RECORDS_DISJOINT_H
#define VTX_WRITER_RECORDS_DISJOINT_H

#include "vtxlayout/writer.h"

/* Every source is known to bind to `record`. */
bool vtx_check_disjoint(const vtx_member *record, const vtx_source *sources, size_t count,
                        vtx_error *error);

#endif
