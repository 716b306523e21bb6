/* The one executor. It checks nothing, and sets nothing up that outlasts a call, so it is cheap to
 * call for a part of a run. task.h has the way to it. */
#ifndef VTX_WRITER_RECORDS_EXECUTE_H
#define VTX_WRITER_RECORDS_EXECUTE_H

#include "writer/records/plan.h"

/* The plan has its moves, and the run at least one record. The values must fit, and the
 * floating-point mode must be the default. */
void vtx_execute(const vtx_record_plan *plan, const vtx_run *run);

/* The short way for a kept plan, in any floating-point mode: from one record up to
 * vtx_most_few_records, at its program's stride. `inputs` has the first values of each slot, and
 * room for one more for each feed. `streams` only bring scales and biases. */
void vtx_execute_few(const vtx_record_plan *plan, uint8_t *to, const vtx_stream *streams,
                     const uint8_t **inputs, size_t count);

/* Copies whole records, packed in `staging`, to those of the run. */
void vtx_flush(const vtx_record_plan *plan, const vtx_run *run, const uint8_t *staging);

void vtx_zero_records(const vtx_record_plan *plan, const vtx_run *run);

#endif
