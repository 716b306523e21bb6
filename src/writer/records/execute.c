#include "writer/records/execute.h"

#include "core/base/arithmetic.h"
#include "core/base/compiler.h"
#include "writer/convert/float_mode.h"
#include "writer/records/move.h"
#include "writer/records/strategy.h"

#include <string.h>

void vtx_zero_records(const vtx_record_plan *plan, const vtx_run *run) {
    const size_t others = run->count - 1;
    if (run->stride == plan->size)
        memset(run->records, 0, others * plan->size);
    for (size_t i = 0; run->stride != plan->size && i < others; i++)
        memset(run->records + i * run->stride, 0, plan->size);
    memset(run->records + others * run->stride, 0, run->last_size);
}

void vtx_flush(const vtx_record_plan *plan, const vtx_run *run, const uint8_t *staging) {
    const size_t others = run->count - 1;
    const size_t size = others * plan->size + run->last_size;
    if (run->stride != plan->size && others > 0) {
        vtx_copy_values(run->records, staging, run->stride, plan->size, plan->size, others);
        memcpy(run->records + others * run->stride, staging + others * plan->size, run->last_size);
    } else if (run->streaming && ((uintptr_t)run->records | size) % 4 == 0) {
        plan->kernels->stream(run->records, staging, size);
    } else {
        memcpy(run->records, staging, size);
    }
}

/* Padding and constants are staged once, since no other move touches them. */
static VTX_NOINLINE void execute_staged(const vtx_record_plan *plan, const vtx_run *run) {
    _Alignas(64) uint8_t staging[VTX_STAGING_SIZE];
    const size_t length = vtx_tile_length(run, plan->size, 32);
    if (plan->written != plan->size)
        memset(staging, 0, VTX_MIN(length, run->count) * plan->size);
    for (size_t done = 0; done < run->count; done += length) {
        const vtx_run part = vtx_run_part(plan, run, done, length);
        const vtx_run staged = {.records = staging,
                                .stride = plan->size,
                                .streams = run->streams,
                                .first = part.first,
                                .count = part.count};
        if (done == 0)
            vtx_run_moves(plan, &staged);
        for (size_t i = 0; done > 0 && i < plan->move_count; i++)
            if (!vtx_move_is_constant(plan, &plan->moves[i]))
                vtx_run_move(plan, &staged, &plan->moves[i]);
        vtx_flush(plan, &part, staging);
    }
}

static VTX_NOINLINE void execute_in_sequence(const vtx_record_plan *plan, const vtx_run *run) {
    vtx_run one = {
        .records = run->records, .streams = run->streams, .first = run->first, .count = 1};
    for (size_t done = 0; done < run->count; done++, one.first++) {
        uint32_t end = 0;
        one.records = run->records + done * run->stride;
        for (const vtx_move *move = plan->moves; move < plan->moves + plan->move_count; move++) {
            if (move->to_offset > end)
                memset(one.records + end, 0, move->to_offset - end);
            vtx_run_move(plan, &one, move);
            end = move->to_offset + move->size;
        }
        memset(one.records + end, 0, plan->size - end);
    }
}

/* Only the first move of a block would wait for memory, so each fetches a share of the next block.
 */
static void read_ahead_and_run(const vtx_record_plan *plan, const vtx_run *block) {
    const size_t share = block->count * block->stride / plan->move_count;
    for (size_t i = 0; i < plan->move_count; i++) {
        vtx_prefetch(block->records + block->count * block->stride + i * share, share);
        vtx_run_move(plan, block, &plan->moves[i]);
    }
}

/* Streaming kernels read a little past their values, so the last blocks do not stream. */
static void execute_scattered(const vtx_record_plan *plan, const vtx_run *run) {
    const size_t length = vtx_block_length(plan, run);
    const bool zeroes = plan->access == VTX_ACCESS_WRITE && plan->written != plan->size;
    if (run->count <= length && !zeroes && !run->streaming) {
        vtx_run_moves(plan, run);
        return;
    }
    for (size_t done = 0; done < run->count; done += length) {
        vtx_run block = vtx_run_part(plan, run, done, length);
        block.streaming &= run->count - done >= 2 * length + sizeof(uint32_t);
        if (zeroes)
            vtx_zero_records(plan, &block);
        if (block.streaming && plan->access == VTX_ACCESS_READ && run->stride <= 64)
            read_ahead_and_run(plan, &block);
        else
            vtx_run_moves(plan, &block);
    }
}

/* Where the feeds of `count` records go. */
typedef struct feed_tile {
    uint8_t *staging;
    size_t length; /* the records that it has room for */
    size_t count;
    bool has_constants; /* from the tile before */
} feed_tile;

/* Takes the inputs of the slots, and adds those of the feeds. */
static VTX_ALWAYS_INLINE void fill_feeds(const vtx_record_plan *plan, const vtx_stream *streams,
                                         feed_tile tile, const uint8_t **inputs) {
    const vtx_shuffler *shuffler = plan->shuffler;
    for (size_t i = 0; i < shuffler->feed_count; i++) {
        const vtx_feed *feed = &shuffler->feeds[i];
        const vtx_move *move = &plan->moves[feed->move];
        const size_t stride = plan->slots[move->slot].stride;
        const size_t count = stride != 0 ? tile.count : 1;
        const uint8_t *from = inputs[move->slot] + feed->from_offset;
        uint8_t *to = tile.staging + feed->start * tile.length;
        const vtx_conversion *conversion = &move->conversion;
        inputs[plan->slot_count + i] = to;
        if (stride == 0 && tile.has_constants)
            continue;
        if (move->kind != VTX_MOVE_CONVERT)
            vtx_copy_values(to, from, move->size, stride, move->size, count);
        else if (conversion->only_kernel && (count == 1 || stride == conversion->from.size))
            conversion->only_kernel(to, from, count * conversion->units);
        else
            vtx_conversion_run(conversion,
                               &(vtx_transfer){.ends = {to, from, move->size, stride},
                                               .count = count,
                                               .scaling = vtx_move_scaling(plan, streams, move)});
    }
}

/* With `in_place`, the program stores to the records themselves; else to staging, after the feeds.
 */
static VTX_NOINLINE void build_tiles(const vtx_record_plan *plan, const vtx_run *run, bool in_place,
                                     const uint8_t **inputs) {
    const vtx_program *program = &plan->shuffler->program;
    const size_t feed_size = plan->shuffler->feed_size;
    const size_t length = vtx_feed_tile_length(run, feed_size + (in_place ? 0 : plan->size),
                                               16 * (size_t)program->group_length);
    /* There is room for a column past the last record, and for a window past the last feed. */
    _Alignas(64) uint8_t staging[VTX_FEED_SIZE + 2 * VTX_COLUMN];
    uint8_t *feeds = staging + (in_place ? 0 : length * plan->size + VTX_COLUMN);
    for (size_t done = 0; done < run->count; done += length) {
        const vtx_run tile = vtx_run_part(plan, run, done, length);
        for (size_t i = 0; i < plan->slot_count; i++)
            inputs[i] = vtx_stream_start(plan, &tile, i);
        fill_feeds(plan, run->streams, (feed_tile){feeds, length, tile.count, done > 0}, inputs);
        program->build(program, in_place ? tile.records : staging, inputs, tile.count,
                       run->count - done - tile.count);
        if (!in_place)
            vtx_flush(plan, &tile, staging);
    }
}

static VTX_NOINLINE void execute_program(const vtx_record_plan *plan, const vtx_run *run) {
    const vtx_program *program = &plan->shuffler->program;
    const bool streams = run->streaming && program->stride == plan->size;
    const bool in_place = run->count == 1 || (program->stride == run->stride && !streams);
    const uint8_t *inputs[VTX_MAX_INPUTS];
    if (!in_place || plan->shuffler->feed_count > 0) {
        build_tiles(plan, run, in_place, inputs);
        return;
    }

    for (size_t i = 0; i < plan->slot_count; i++)
        inputs[i] = vtx_stream_start(plan, run, i);
    program->build(program, run->records, inputs, run->count, 0);
}

void vtx_execute_few(const vtx_record_plan *plan, uint8_t *to, const vtx_stream *streams,
                     const uint8_t **inputs, size_t count) {
    const vtx_program *program = &plan->shuffler->program;
    uint8_t staging[VTX_FEED_SIZE + VTX_WINDOW];
    const bool needs_mode = plan->shuffler->needs_float_mode;
    const uint64_t mode = needs_mode ? vtx_float_mode_enter() : VTX_DEFAULT_MODE;
    fill_feeds(plan, streams, (feed_tile){staging, count, count, false}, inputs);
    program->build(program, to, inputs, count, 0);
    if (needs_mode)
        vtx_float_mode_leave(mode);
}

static void execute_by_strategy(const vtx_record_plan *plan, const vtx_run *run) {
    switch (vtx_strategy_of(plan, run)) {
    case VTX_STRATEGY_SHUFFLE:
    case VTX_STRATEGY_SPLICE:
        execute_program(plan, run);
        break;
    case VTX_STRATEGY_SEQUENCE:
        execute_in_sequence(plan, run);
        break;
    case VTX_STRATEGY_STAGED:
        execute_staged(plan, run);
        break;
    case VTX_STRATEGY_SCATTER:
        execute_scattered(plan, run);
        break;
    }
}

/* A last record that is cut short runs by itself, so that the others need not know. */
void vtx_execute(const vtx_record_plan *plan, const vtx_run *run) {
    if (VTX_LIKELY(run->last_size == plan->size || run->count == 1)) {
        execute_by_strategy(plan, run);
        return;
    }
    const vtx_run others = vtx_run_part(plan, run, 0, run->count - 1);
    const vtx_run last = vtx_run_part(plan, run, others.count, 1);
    execute_by_strategy(plan, &others);
    execute_by_strategy(plan, &last);
}
