/* One call of the writer: plan, scan for values that do not fit, and only then write. */
#ifndef VTX_WRITER_RECORDS_JOB_H
#define VTX_WRITER_RECORDS_JOB_H

#include "writer/records/planner.h"
#include "writer/records/whole.h"

#define VTX_STACK_MOVES 32 /* what a call that allocates nothing plans at once */
#define VTX_FEW_RECORDS 16 /* below this, tiles cost more to set up than they save */

typedef struct vtx_job {
    /* Plans every pair. If the moves do not fit in memory at once, it is called again for each
     * pass. */
    bool (*describe)(vtx_planner *planner, void *context);
    void *context;
    vtx_batch batch;              /* moves is NULL if they did not fit */
    const vtx_assembly *assembly; /* if one was prepared */
    bool is_whole;
    vtx_whole whole;
    /* For messages: the layout's side of the job, the array that it is an element of, if any, and
     * the number of the first record. */
    const vtx_member *record;
    const char *array;
    size_t first;
} vtx_job;

/* Checks the job, and keeps its moves in `moves` if they fit. */
bool vtx_job_plan(vtx_job *job, vtx_move *moves, size_t capacity, vtx_error *error);

/* Runs a planned job whose buffers have been checked. Fails only with VTX_ERROR_RANGE. */
bool vtx_job_run(const vtx_job *job, vtx_error *error);

#endif
