/* A move: one run of bytes, or one converted vector, repeated within every record. All that the
 * writer does is a list of moves. */
#ifndef VTX_WRITER_RECORDS_MOVE_H
#define VTX_WRITER_RECORDS_MOVE_H

#include "writer/convert/run.h"

typedef struct vtx_repeat {
    uint32_t count, to_step, from_step;
} vtx_repeat;

typedef struct vtx_move {
    vtx_ends own; /* an end that is NULL here is the batch's */
    uint32_t to_offset, from_offset;
    vtx_repeat repeat;
    uint32_t copy_size; /* 0 if it converts */
    vtx_conversion conversion;
    vtx_scaling scaling;
} vtx_move;

/* Moves, and the records that they apply to. */
typedef struct vtx_batch {
    const vtx_move *moves;
    size_t move_count;
    const vtx_kernels *kernels;
    vtx_ends shared;
    size_t count;
    bool streaming; /* the output is far larger than the cache */
} vtx_batch;

static inline bool vtx_move_is_constant(const vtx_move *move) {
    return move->own.from && move->own.from_stride == 0;
}

/* The move's ends in the batch's first record, before its offsets. */
static inline vtx_ends vtx_move_ends(const vtx_move *move, const vtx_batch *batch) {
    const vtx_ends *output = move->own.to ? &move->own : &batch->shared;
    const vtx_ends *input = move->own.from ? &move->own : &batch->shared;
    return (vtx_ends){output->to, input->from, output->to_stride, input->from_stride};
}

/* Writes the move's own bytes, and no others, in `count` records from those at `records`. */
void vtx_move_run(const vtx_move *move, const vtx_ends *records, size_t count, bool streaming);

/* Every move, a cache-sized block of records at a time. */
void vtx_batch_run(const vtx_batch *batch);

typedef struct vtx_misfit {
    const vtx_move *move;
    size_t record;
    uint32_t repetition;
    vtx_number value;
} vtx_misfit;

/* False if a value does not fit its integer destination; *misfit is then the earliest record's. */
bool vtx_batch_fits(const vtx_batch *batch, vtx_misfit *misfit);

#endif
