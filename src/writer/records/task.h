/* One call of the writer, from its plan to its bytes: scan for values that do not fit, and only
 * then execute. */
#ifndef VTX_WRITER_RECORDS_TASK_H
#define VTX_WRITER_RECORDS_TASK_H

#include "writer/records/planner.h"
#include "writer/records/unfit.h"

/* Gives the planner every stream and every pair of members. */
typedef bool vtx_describer(vtx_planner *planner, void *context);

#define VTX_STACK_MOVES 64

/* Where a call that allocates nothing keeps its plan. */
typedef struct vtx_stack_plan {
    vtx_move moves[VTX_STACK_MOVES];
    vtx_slot slots[VTX_STACK_MOVES];
    vtx_stream streams[VTX_STACK_MOVES];
} vtx_stack_plan;

/* A one-shot call. If its moves do not fit in `memory`, it is described again as it runs, and
 * executed a part of the plan at a time. */
typedef struct vtx_task {
    vtx_describer *describe;
    void *context;
    vtx_record_plan plan;
    vtx_run run;
    vtx_subject subject;
    vtx_stack_plan memory;
} vtx_task;

/* Describes the task once, which checks it. The caller then sets plan.size, `run` but for its
 * streams, and `subject`. */
bool vtx_task_plan(vtx_task *task, vtx_access access, vtx_error *error);

/* Both fail only with VTX_ERROR_RANGE, and expect buffers that have been checked. */
bool vtx_task_run(vtx_task *task, vtx_error *error);
bool vtx_run_plan(const vtx_record_plan *plan, vtx_run *run, const vtx_subject *subject,
                  vtx_error *error);

#endif
