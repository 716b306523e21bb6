#include "writer/records/whole.h"

#include "core/base/arithmetic.h"
#include "core/base/compiler.h"

#include <string.h>

#define STAGING_BYTES 6144
#define MAX_TILE 256
#define STREAMING_TILE 96 /* short, so that reading and writing take turns on the memory bus */

/* Both leave room for the last record's last window or column. */
typedef struct workspace {
    _Alignas(64) uint8_t staging[STAGING_BYTES + VTX_COLUMN];
    _Alignas(64) uint8_t scratch[STAGING_BYTES + VTX_WINDOW];
} workspace;

static uint8_t *record_at(const vtx_batch *batch, size_t index) {
    return batch->shared.to + index * batch->shared.to_stride;
}

void vtx_zero_whole(const vtx_batch *batch, vtx_whole whole) {
    const size_t others = batch->count - 1;
    if (batch->shared.to_stride == whole.size)
        memset(batch->shared.to, 0, others * whole.size);
    for (size_t i = 0; batch->shared.to_stride != whole.size && i < others; i++)
        memset(record_at(batch, i), 0, whole.size);
    memset(record_at(batch, others), 0, whole.last_size);
}

/* For records that each need `size` bytes of the workspace: whole blocks of the flat kernels, where
 * that many fit. */
static size_t staging_tile_length(const vtx_batch *batch, size_t size) {
    const size_t most = batch->streaming ? STREAMING_TILE : MAX_TILE;
    if (size * most <= STAGING_BYTES)
        return most;
    const size_t fitting = STAGING_BYTES / size;
    const size_t block = fitting >= 32 ? 32 : VTX_GROUP;
    return fitting >= block ? fitting - fitting % block : fitting;
}

static void flush(const vtx_batch *batch, size_t first, size_t count, const uint8_t *staging,
                  vtx_whole whole) {
    uint8_t *to = record_at(batch, first);
    const size_t stride = batch->shared.to_stride;
    const size_t others = count - 1;
    const size_t last_size = first + count == batch->count ? whole.last_size : whole.size;
    const size_t size = others * whole.size + last_size;
    if (stride != whole.size) {
        vtx_copy_strided(&(vtx_ends){to, staging, stride, whole.size}, whole.size, others);
        memcpy(to + others * stride, staging + others * whole.size, last_size);
    } else if (batch->streaming && ((uintptr_t)to | size) % 4 == 0) {
        batch->kernels->stream(to, staging, size);
    } else {
        memcpy(to, staging, size);
    }
}

/* The exact path, for the records from `first` on. Padding and constants are staged once, since no
 * other move touches them. */
static void write_staged(const vtx_batch *batch, size_t first, vtx_whole whole, uint8_t *staging) {
    const size_t length = VTX_MIN(staging_tile_length(batch, whole.size), batch->count - first);
    memset(staging, 0, length * whole.size);
    for (size_t done = first; done < batch->count; done += length) {
        const size_t count = VTX_MIN(length, batch->count - done);
        for (const vtx_move *move = batch->moves; move < batch->moves + batch->move_count; move++) {
            const vtx_ends ends = vtx_move_ends(move, batch);
            const vtx_ends staged = {staging, ends.from + done * ends.from_stride, whole.size,
                                     ends.from_stride};
            if (done == first || !vtx_move_is_constant(move))
                vtx_move_run(move, &staged, count, false);
        }
        flush(batch, done, count, staging, whole);
    }
}

/* The shuffles load and store past a record's end. This many records at the end of the batch take
 * that in, and are left to the exact path. */
static size_t margin(const vtx_assembly *assembly, const vtx_batch *batch) {
    const size_t size = assembly->program.size;
    size_t records = size >= VTX_COLUMN ? 1 : (VTX_COLUMN - 1) / size;
    for (const vtx_feed *feed = assembly->feeds; feed < assembly->feeds + assembly->feed_count;
         feed++) {
        const size_t stride = vtx_move_ends(&batch->moves[feed->move], batch).from_stride;
        while (!feed->converts && records * stride < VTX_WINDOW - 1)
            records++;
    }
    return records;
}

/* The inputs of an assembly, as they move through the batch a tile at a time. */
typedef struct pipeline {
    vtx_ends feeds[VTX_MAX_FEEDS]; /* `to` is NULL unless the feed converts */
    vtx_shuffle_input inputs[VTX_MAX_SHUFFLES];
} pipeline;

static void start_pipeline(pipeline *line, const vtx_assembly *assembly, const vtx_batch *batch,
                           uint8_t *scratch, size_t length) {
    for (size_t i = 0; i < assembly->feed_count; i++) {
        const vtx_feed *feed = &assembly->feeds[i];
        const vtx_move *move = &batch->moves[feed->move];
        const vtx_ends ends = vtx_move_ends(move, batch);
        line->feeds[i] = feed->converts ? (vtx_ends){scratch + feed->scratch_start * length,
                                                     ends.from + feed->from_offset,
                                                     move->conversion.to.size, ends.from_stride}
                                        : (vtx_ends){NULL, ends.from, 0, ends.from_stride};
    }
    for (size_t i = 0; i < assembly->program.shuffle_count; i++) {
        const vtx_shuffle *shuffle = &assembly->program.shuffles[i];
        const vtx_ends *feed = &line->feeds[shuffle->input];
        line->inputs[i] =
            feed->to ? (vtx_shuffle_input){feed->to + shuffle->offset, feed->to_stride}
                     : (vtx_shuffle_input){feed->from + shuffle->offset, feed->from_stride};
    }
}

static void advance_pipeline(pipeline *line, const vtx_assembly *assembly, size_t count) {
    for (size_t i = 0; i < assembly->feed_count; i++)
        line->feeds[i].from += count * line->feeds[i].from_stride;
    for (size_t i = 0; i < assembly->program.shuffle_count; i++)
        if (!line->feeds[assembly->program.shuffles[i].input].to)
            line->inputs[i].data += count * line->inputs[i].stride;
}

static bool builds_in_place(const vtx_batch *batch, const vtx_assembly *assembly) {
    const bool can_stream =
        assembly->build.streamed && (uintptr_t)batch->shared.to % VTX_STREAM_ALIGNMENT == 0;
    return batch->shared.to_stride == assembly->program.size && (!batch->streaming || can_stream);
}

static VTX_NOINLINE void write_assembled(const vtx_batch *batch, size_t total,
                                         const vtx_assembly *assembly, workspace *space) {
    const uint32_t size = assembly->program.size;
    const bool in_place = builds_in_place(batch, assembly);
    vtx_bulk_kernel *const build =
        in_place && batch->streaming ? assembly->build.streamed : assembly->build.many;
    const size_t room = in_place ? assembly->scratch_size : size;
    const size_t length = room == 0 ? total : staging_tile_length(batch, room);
    pipeline line;
    start_pipeline(&line, assembly, batch, space->scratch, length);
    for (size_t done = 0; done < total; done += length) {
        const size_t count = VTX_MIN(length, total - done);
        for (size_t i = 0; i < assembly->feed_count; i++)
            if (line.feeds[i].to)
                vtx_conversion_run(&batch->moves[assembly->feeds[i].move].conversion,
                                   &(vtx_transfer){line.feeds[i], count,
                                                   batch->moves[assembly->feeds[i].move].scaling,
                                                   false});
        build(&assembly->program, in_place ? record_at(batch, done) : space->staging, line.inputs,
              count);
        if (!in_place)
            flush(batch, done, count, space->staging, (vtx_whole){size, size});
        advance_pipeline(&line, assembly, count);
    }
}

/* A record too large to stage is zeroed in place; its moves are long enough to be efficient. */
static void write_in_place(const vtx_batch *batch, vtx_whole whole) {
    for (size_t i = 0; i < batch->count; i++) {
        memset(record_at(batch, i), 0, i + 1 == batch->count ? whole.last_size : whole.size);
        for (const vtx_move *move = batch->moves; move < batch->moves + batch->move_count; move++) {
            const vtx_ends record = vtx_ends_skip(vtx_move_ends(move, batch), i);
            vtx_move_run(move, &record, 1, false);
        }
    }
}

void vtx_write_whole(const vtx_batch *batch, vtx_whole whole, const vtx_assembly *assembly) {
    if (whole.size > STAGING_BYTES) {
        write_in_place(batch, whole);
        return;
    }
    workspace space;
    const size_t exact = assembly ? margin(assembly, batch) : batch->count;
    const size_t safe = batch->count - VTX_MIN(exact, batch->count);
    const size_t assembled = safe - safe % VTX_GROUP;
    if (assembly && assembled > 0)
        write_assembled(batch, assembled, assembly, &space);
    write_staged(batch, assembled, whole, space.staging);
}
