/* A plan that a writer or a converter keeps, with its shuffles compiled. */
#ifndef VTX_WRITER_RECORDS_KEPT_H
#define VTX_WRITER_RECORDS_KEPT_H

#include "core/base/arithmetic.h"
#include "writer/convert/float_mode.h"
#include "writer/records/planner.h"
#include "writer/records/strategy.h"

typedef struct vtx_kept_plan {
    const vtx_program *direct; /* if running it on the streams is all that there is to do */
    size_t most_few; /* records that vtx_execute_few takes, if they have the program's stride */
    vtx_record_plan plan;
    vtx_shuffler shuffler;
} vtx_kept_plan;

#define VTX_MAX_KEPT_MOVES 8192

/* Room goes by the number of members, never by array lengths. A plan that needs more is made again
 * by each call. */
static inline size_t vtx_kept_move_capacity(size_t members) {
    return VTX_MIN(128 + 4 * members, VTX_MAX_KEPT_MOVES);
}

static inline void vtx_keep_plan(vtx_kept_plan *kept, const vtx_planner *planner, uint32_t size,
                                 size_t stride) {
    vtx_record_plan *plan = &kept->plan;
    *plan = vtx_planner_finish(planner);
    plan->size = size;
    plan->is_kept = true;
    if (vtx_wants_shuffler(plan, VTX_KEPT_PLAN))
        vtx_add_shuffler(plan, stride, VTX_KEPT_PLAN, &kept->shuffler);
    kept->most_few = vtx_most_few_records(plan);
    const bool is_direct = kept->most_few > 0 && plan->shuffler->feed_count == 0;
    kept->direct = is_direct ? &kept->shuffler.program : NULL;
}

/* For a plan with a direct program: whether the caller's floating-point mode lets it run. */
static inline bool vtx_can_run_directly(const vtx_kept_plan *kept) {
    return !kept->shuffler.needs_float_mode || vtx_float_mode_suits_shuffles();
}

#endif
