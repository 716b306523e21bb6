/* Gather and scatter. The executor knows only streams and records that lie a stride apart. So a run
 * with indices goes a tile of steps at a time: what the indices choose is copied to scratch memory,
 * the executor runs on that, and what it made there is copied to where the indices say. */
#ifndef VTX_WRITER_RECORDS_INDEXED_H
#define VTX_WRITER_RECORDS_INDEXED_H

#include "writer/records/move.h"

#define VTX_MOST_INDEXED_SLOTS 64
#define VTX_INDEXED_SPARE 8320 /* as a run's spare_size, enough for full tiles of 64-byte steps */

/* As vtx_execute and vtx_values_fit, for a run that `is_indexed` and whose indices have been
 * checked. They change run->streams while they work, so those must not be the user's. */
void vtx_execute_indexed(const vtx_record_plan *plan, const vtx_run *run);
bool vtx_indexed_values_fit(const vtx_record_plan *plan, const vtx_run *run, vtx_unfit *unfit);

#endif
