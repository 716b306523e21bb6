#include "writer/records/move.h"

#include "core/base/arithmetic.h"
#include "core/base/compiler.h"

#define BLOCK_BYTES 16384
#define BLOCK_RECORDS 512

/* A move's values form a grid of records by repetitions. Kernels run along its longer side. */
typedef struct grid {
    vtx_ends line; /* the first */
    size_t length;
    size_t lines, to_pitch, from_pitch;
    bool along_records;
} grid;

static VTX_ALWAYS_INLINE grid grid_of(const vtx_move *move, const vtx_ends *records, size_t count) {
    uint8_t *to = records->to + move->to_offset;
    const uint8_t *from = records->from + move->from_offset;
    const vtx_repeat repeat = move->repeat;
    if (count >= repeat.count)
        return (grid){{to, from, records->to_stride, records->from_stride},
                      count,
                      repeat.count,
                      repeat.to_step,
                      repeat.from_step,
                      true};
    return (grid){{to, from, repeat.to_step, repeat.from_step},
                  repeat.count,
                  count,
                  records->to_stride,
                  records->from_stride,
                  false};
}

static void next_line(grid *values) {
    values->line.to += values->to_pitch;
    values->line.from += values->from_pitch;
}

void vtx_move_run(const vtx_move *move, const vtx_ends *records, size_t count, bool streaming) {
    grid values = grid_of(move, records, count);
    for (size_t line = 0; line < values.lines; line++) {
        if (line > 0)
            next_line(&values);
        if (move->copy_size != 0)
            vtx_copy_strided(&values.line, move->copy_size, values.length);
        else
            vtx_conversion_run(&move->conversion, &(vtx_transfer){values.line, values.length,
                                                                  move->scaling, streaming});
    }
}

static size_t block_length(const vtx_batch *batch) {
    const size_t stride = VTX_MAX(batch->shared.to_stride, batch->shared.from_stride);

    const size_t most = batch->streaming ? BLOCK_RECORDS / 2 : BLOCK_RECORDS;
    return stride <= BLOCK_BYTES / most ? most : VTX_MAX(BLOCK_BYTES / stride / 32 * 32, 32);
}

/* Only the first move of a block would wait for memory, so each fetches a share of the next block.
 */
static void prefetch_share(const vtx_batch *batch, size_t next, size_t block, size_t share) {
    const size_t stride = batch->shared.from_stride;
    if (batch->streaming && stride <= BLOCK_BYTES / block && next + block < batch->count) {
        const size_t size = block * stride / batch->move_count;
        vtx_prefetch(batch->shared.from + next * stride + share * size, size);
    }
}

/* Streaming kernels read a little past their values, so the last few records do not stream. */
void vtx_batch_run(const vtx_batch *batch) {
    const size_t block = block_length(batch);
    for (size_t done = 0; done < batch->count; done += block) {
        const size_t count = VTX_MIN(block, batch->count - done);
        const bool streams = batch->streaming && batch->count - (done + count) >= sizeof(uint32_t);
        for (size_t i = 0; i < batch->move_count; i++) {
            const vtx_ends records = vtx_ends_skip(vtx_move_ends(&batch->moves[i], batch), done);
            prefetch_share(batch, done + block, block, i);
            vtx_move_run(&batch->moves[i], &records, count, streams);
        }
    }
}

static void scan_move(const vtx_move *move, const vtx_batch *batch, vtx_misfit *earliest) {
    const vtx_ends records = vtx_move_ends(move, batch);
    grid values = grid_of(move, &records, batch->count);
    for (size_t line = 0; line < values.lines; line++) {
        if (line > 0)
            next_line(&values);
        vtx_number value;
        const size_t index = vtx_conversion_scan(
            &move->conversion, &(vtx_transfer){values.line, values.length, move->scaling, false},
            &value);
        const size_t record = values.along_records ? index : line;
        if (index < values.length && record < earliest->record)
            *earliest =
                (vtx_misfit){move, record, (uint32_t)(values.along_records ? line : index), value};
    }
}

bool vtx_batch_fits(const vtx_batch *batch, vtx_misfit *misfit) {
    *misfit = (vtx_misfit){.record = batch->count};
    for (size_t i = 0; i < batch->move_count; i++)
        if (batch->moves[i].conversion.may_not_fit)
            scan_move(&batch->moves[i], batch, misfit);
    return !misfit->move;
}
