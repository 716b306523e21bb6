/* The one executor. It checks nothing, and sets nothing up that outlasts a call, so it is cheap to
 * call for a part of a run. task.h has the way to it. */
#ifndef VTX_WRITER_RECORDS_EXECUTE_H
#define VTX_WRITER_RECORDS_EXECUTE_H

#include "writer/records/plan.h"

/* The plan has its moves, and the run at least one record. The values must fit, and the
 * floating-point mode must be the default. */
void vtx_execute(const vtx_record_plan *plan, const vtx_run *run);

/* The same for one whole record of a plan that has a program, one stream and no scaling. */
void vtx_execute_one(const vtx_record_plan *plan, uint8_t *to, const uint8_t *from);

/* Copies whole records, packed in `staging`, to those of the run. */
void vtx_flush(const vtx_record_plan *plan, const vtx_run *run, const uint8_t *staging);

void vtx_zero_records(const vtx_record_plan *plan, const vtx_run *run);

#endif
