#include "writer/records/move.h"

#include "core/base/compiler.h"
#include "writer/convert/weight_sum.h"

/* A move's values form a grid of records by repetitions. Kernels run along its longer side. */
typedef struct value_grid {
    vtx_ends line; /* the first */
    size_t length;
    size_t lines, to_pitch, from_pitch;
    bool along_records;
} value_grid;

/* The move's first repetition in the run's first record. */
static VTX_ALWAYS_INLINE vtx_ends ends_of_move(const vtx_record_plan *plan, const vtx_run *run,
                                               const vtx_move *move) {
    uint8_t *values = vtx_stream_start(plan, run, move->slot);
    const size_t stride = plan->slots[move->slot].stride;
    vtx_ends ends = plan->access == VTX_ACCESS_READ
                        ? (vtx_ends){values, run->records, stride, run->stride}
                        : (vtx_ends){run->records, values, run->stride, stride};
    ends.to += move->to_offset;
    ends.from += move->from_offset;
    if (move->kind == VTX_MOVE_FILL) {
        ends.from = move->fill;
        ends.from_stride = 0;
    }
    return ends;
}

static VTX_ALWAYS_INLINE value_grid grid_of(vtx_ends ends, vtx_repeat repeat, size_t count) {
    if (count >= repeat.count)
        return (value_grid){ends, count, repeat.count, repeat.to_step, repeat.from_step, true};
    return (value_grid){{ends.to, ends.from, repeat.to_step, repeat.from_step},
                        repeat.count,
                        count,
                        ends.to_stride,
                        ends.from_stride,
                        false};
}

static VTX_ALWAYS_INLINE vtx_ends line_of(const value_grid *grid, size_t line) {
    vtx_ends ends = grid->line;
    ends.to += line * grid->to_pitch;
    ends.from += line * grid->from_pitch;
    return ends;
}

static VTX_NOINLINE void run_sum(const vtx_record_plan *plan, const vtx_run *run,
                                 const vtx_move *first) {
    vtx_weight_part parts[VTX_MAX_WEIGHTS];
    size_t count = 0;
    const vtx_move *move = first;
    do
        parts[count++] =
            (vtx_weight_part){&move->conversion, vtx_move_scaling(plan, run->streams, move),
                              ends_of_move(plan, run, move), move->size};
    while (++move < plan->moves + plan->move_count && move->sum_role == VTX_JOINS_SUM);
    vtx_sum_weights(parts, count, first->code_unit, first->swaps_codes, run->count);
}

static VTX_ALWAYS_INLINE void run_line(const vtx_record_plan *plan, const vtx_run *run,
                                       const vtx_move *move, vtx_ends ends, size_t count) {
    if (move->kind != VTX_MOVE_CONVERT) {
        vtx_copy_values(ends.to, ends.from, ends.to_stride, ends.from_stride, move->size, count);
        return;
    }
    if (move->sum_role != VTX_IN_NO_SUM) {
        if (move->sum_role == VTX_STARTS_SUM)
            run_sum(plan, run, move);
        return;
    }
    const vtx_transfer transfer = {.ends = ends,
                                   .count = count,
                                   .scaling = vtx_move_scaling(plan, run->streams, move),
                                   .streaming = run->streaming};
    vtx_conversion_run(&move->conversion, &transfer);
}

void vtx_run_move(const vtx_record_plan *plan, const vtx_run *run, const vtx_move *move) {
    const value_grid grid = grid_of(ends_of_move(plan, run, move), move->repeat, run->count);
    for (size_t line = 0; line < grid.lines; line++)
        run_line(plan, run, move, line_of(&grid, line), grid.length);
}

void vtx_run_moves(const vtx_record_plan *plan, const vtx_run *run) {
    for (const vtx_move *move = plan->moves, *end = move + plan->move_count; move < end; move++)
        if (VTX_LIKELY(move->repeat.count == 1))
            run_line(plan, run, move, ends_of_move(plan, run, move), run->count);
        else
            vtx_run_move(plan, run, move);
}

static void scan_move(const vtx_record_plan *plan, const vtx_run *run, const vtx_move *move,
                      vtx_unfit *earliest) {
    const value_grid grid = grid_of(ends_of_move(plan, run, move), move->repeat, run->count);
    vtx_transfer transfer = {.count = grid.length,
                             .scaling = vtx_move_scaling(plan, run->streams, move)};
    for (size_t line = 0; line < grid.lines; line++) {
        vtx_number value;
        transfer.ends = line_of(&grid, line);
        const size_t index = vtx_conversion_scan(&move->conversion, &transfer, &value);
        const size_t record = grid.along_records ? index : line;
        if (index < grid.length && record < earliest->record)
            *earliest =
                (vtx_unfit){move, record, (uint32_t)(grid.along_records ? line : index), value};
    }
}

bool vtx_values_fit(const vtx_record_plan *plan, const vtx_run *run, vtx_unfit *unfit) {
    *unfit = (vtx_unfit){.record = run->count};
    for (const vtx_move *move = plan->moves, *end = move + plan->move_count; move < end; move++)
        if (move->kind == VTX_MOVE_CONVERT && move->conversion.may_not_fit)
            scan_move(plan, run, move, unfit);
    return !unfit->move;
}
