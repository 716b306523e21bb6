/* One move over the records of a run. */
#ifndef VTX_WRITER_RECORDS_MOVE_H
#define VTX_WRITER_RECORDS_MOVE_H

#include "writer/records/plan.h"

/* Whether the move writes the same bytes to every record. */
static inline bool vtx_move_is_constant(const vtx_record_plan *plan, const vtx_move *move) {
    return move->kind == VTX_MOVE_FILL ||
           (plan->slots[move->slot].stride == 0 && move->sum_role == VTX_IN_NO_SUM);
}

/* The move's scale and bias with these streams. They may be NULL if it has none. */
static inline vtx_scaling vtx_move_scaling(const vtx_record_plan *plan, const vtx_stream *streams,
                                           const vtx_move *move) {
    if (move->kind != VTX_MOVE_CONVERT || !move->conversion.scaled)
        return (vtx_scaling){NULL, NULL};
    const vtx_stream *stream = &streams[move->slot];
    const vtx_scaling usual = plan->slots[move->slot].scaling;
    const float *scale = stream->scale ? stream->scale : usual.scale;
    const float *bias = stream->bias ? stream->bias : usual.bias;
    return (vtx_scaling){scale ? scale + move->entry : NULL, bias ? bias + move->entry : NULL};
}

/* Each writes the moves' own bytes, and no others. */
void vtx_run_move(const vtx_record_plan *plan, const vtx_run *run, const vtx_move *move);
void vtx_run_moves(const vtx_record_plan *plan, const vtx_run *run);

/* A value that its integer destination cannot hold. */
typedef struct vtx_unfit {
    const vtx_move *move;
    size_t record; /* within the run */
    uint32_t repetition;
    vtx_number value;
} vtx_unfit;

/* False if there is such a value; *unfit is then the earliest record's. */
bool vtx_values_fit(const vtx_record_plan *plan, const vtx_run *run, vtx_unfit *unfit);

#endif
