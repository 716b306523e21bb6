#include "writer/records/indexed.h"

#include "core/base/arithmetic.h"
#include "writer/convert/by_index.h"
#include "writer/records/execute.h"

#define MOST_TILE_STEPS 128

/* The steps that are at hand, as a run without indices. */
typedef struct step_tile {
    uint8_t own_scratch[1024]; /* for a run that has less to spare */
    uint8_t *scratch;
    size_t scratch_size;
    const vtx_record_plan *plan;
    const vtx_run *whole;
    vtx_stream *streams;                         /* the whole run's, pointed at the tile */
    const uint8_t *data[VTX_MOST_INDEXED_SLOTS]; /* where they pointed before */
    size_t slot_count;
    size_t length; /* the steps that scratch has room for; 1: each runs in place */
    vtx_run run;
    const vtx_steps *scatter; /* the whole run's */
    /* Where the range has indices: */
    vtx_picks records;
    size_t record_base;
    bool skips;                    /* then run.count is less than the tile's steps */
    uint8_t kept[MOST_TILE_STEPS]; /* if so, the steps that are not skipped */
    uint32_t record_indices[MOST_TILE_STEPS], value_indices[MOST_TILE_STEPS];
} step_tile;

static bool range_may_skip(const vtx_run *run) {
    return run->scatter && run->scatter->list.restart;
}

/* Whether the slot's values for a tile may not lie in turn where they are. */
static bool needs_scratch(const step_tile *tile, size_t slot) {
    const vtx_indices *own = tile->streams[slot].indices;
    if (tile->plan->slots[slot].stride == 0)
        return false;
    return own ? !own->sequential || range_may_skip(tile->whole) : tile->scatter != NULL;
}

/* Scratch keeps each stride, as the plan's shuffles are compiled for it. What is too wide for that,
 * or does not fit its stride, runs a step at a time. */
static size_t choose_tile_length(const step_tile *tile) {
    const vtx_record_plan *plan = tile->plan;
    const vtx_run *run = tile->whole;
    if (run->count == 1 ||
        (run->scatter && (plan->size > run->stride || run->last_size != plan->size)))
        return 1;
    size_t per_step = run->scatter ? VTX_MIN(run->stride, tile->scratch_size) : 0;
    for (size_t slot = 0; slot < plan->slot_count; slot++)
        if (needs_scratch(tile, slot))
            per_step += VTX_MIN(plan->slots[slot].stride, tile->scratch_size);
    const size_t fitting = VTX_MIN(tile->scratch_size / VTX_MAX(per_step, 1), MOST_TILE_STEPS);
    return fitting >= 16 ? fitting / 16 * 16 : VTX_MAX(fitting, 1);
}

static void start_step_tile(step_tile *tile, const vtx_record_plan *plan, const vtx_run *run) {
    tile->plan = plan;
    tile->whole = run;
    tile->streams = (vtx_stream *)(void *)vtx_without_const(run->streams);
    tile->slot_count = plan->slot_count;
    for (size_t slot = 0; slot < tile->slot_count; slot++)
        tile->data[slot] = run->streams[slot].data;
    const bool has_spare = run->spare_size > sizeof tile->own_scratch;
    uint8_t *memory = has_spare ? run->spare : tile->own_scratch;
    const size_t skipped = (0 - (uintptr_t)memory) % 64; /* to start on a cache line */
    tile->scratch = memory + skipped;
    tile->scratch_size =
        (has_spare ? run->spare_size : sizeof tile->own_scratch) - skipped - VTX_GATHER_EXCESS;
    tile->run = (vtx_run){.stride = run->stride,
                          .streams = run->streams,
                          .streaming = run->streaming && !run->scatter};
    tile->scatter = run->scatter;
    tile->length = choose_tile_length(tile);
}

static void finish_step_tile(const step_tile *tile) {
    for (size_t slot = 0; slot < tile->slot_count; slot++)
        tile->streams[slot].data = tile->data[slot];
}

/* The indices of `count` steps, or of the `kept` ones among them. Those that are not 32 bits wide
 * are widened into `room`. Sets *base to what must be added to each. */
static VTX_ALWAYS_INLINE vtx_picks picks_of_steps(const vtx_index_list *list, size_t step,
                                                  size_t count, const uint8_t *kept, uint32_t *room,
                                                  size_t *base) {
    *base = list->base_vertex + (list->unit == 0 ? step : 0);
    if (list->unit == 4 && !kept)
        return (vtx_picks){list->data + step * list->stride, list->stride, count, list->restart};
    const vtx_index_list read = *list;
    const size_t start = read.unit == 0 ? 0 : step;
    for (size_t i = 0; i < count; i++)
        room[i] = (uint32_t)vtx_index_at(&read, start + (kept ? kept[i] : i));
    return (vtx_picks){(const uint8_t *)room, sizeof *room, count, list->restart};
}

static size_t picked_at(const vtx_picks *picks, size_t i) {
    return vtx_load_index(picks->indices + i * picks->stride, 4);
}

static bool only_restarts(const vtx_picks *picks) {
    for (size_t i = 0; i < picks->count; i++)
        if (picked_at(picks, i) != UINT32_MAX)
            return false;
    return true;
}

/* Sets the tile's records and its count, leaving out the steps that restart. */
static void choose_records(step_tile *tile, size_t step, size_t count) {
    const vtx_index_list *list = &tile->scatter->list;
    vtx_picks records =
        picks_of_steps(list, step, count, NULL, tile->record_indices, &tile->record_base);
    if (records.restart) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            const size_t index = picked_at(&records, i);
            tile->record_indices[kept] = (uint32_t)index;
            tile->kept[kept] = (uint8_t)i;
            kept += index != UINT32_MAX;
        }
        records = (vtx_picks){(const uint8_t *)tile->record_indices, sizeof(uint32_t), kept, false};
    }
    tile->records = records;
    tile->skips = records.count < count;
    tile->run.count = records.count;
}

/* Returns where the slot's values for the tile are. It may copy them to `room`. */
static const uint8_t *place_values(step_tile *tile, size_t slot, size_t step, uint8_t *room) {
    const vtx_indices *own = tile->streams[slot].indices;
    const vtx_slot *shape = &tile->plan->slots[slot];
    const uint8_t *data = tile->data[slot];
    const size_t size = tile->streams[slot].size;
    if (!own && (!tile->scatter || shape->stride == 0))
        return data + step * shape->stride;
    if (own && own->sequential && !tile->skips)
        return data + (own->base_vertex + step) * shape->stride;
    vtx_picks picks = tile->records;
    size_t base = tile->record_base;
    if (own) {
        const vtx_index_list list = vtx_index_list_of(own);
        picks = picks_of_steps(&list, step, tile->run.count, tile->skips ? tile->kept : NULL,
                               tile->value_indices, &base);
    }
    if (picks.restart &&
        only_restarts(&picks)) /* the data may then be NULL, or end before `base` */
        data = vtx_zero_value;
    else
        data += base * shape->stride;
    if (tile->length == 1) {
        const size_t index = picked_at(&picks, 0);
        return picks.restart && index == UINT32_MAX ? vtx_zero_value : data + index * shape->stride;
    }
    if (tile->plan->access != VTX_ACCESS_READ)
        vtx_gather_by_index(&(vtx_ends){room, data, shape->stride, shape->stride}, shape->size,
                            size - VTX_MIN(base * shape->stride, size), &picks);
    return room;
}

static uint8_t *scattered_records(const step_tile *tile) {
    return tile->whole->records + tile->record_base * tile->whole->stride;
}

static void place_records(step_tile *tile) {
    const vtx_run *whole = tile->whole;
    tile->run.last_size = tile->plan->size;
    if (tile->length == 1) {
        const size_t index = picked_at(&tile->records, 0);
        tile->run.records = scattered_records(tile) + index * whole->stride;
        if (tile->record_base + index == tile->scatter->end - 1)
            tile->run.last_size = whole->last_size;
        return;
    }
    tile->run.records = tile->scratch;
    if (tile->plan->access == VTX_ACCESS_READ)
        vtx_gather_by_index(
            &(vtx_ends){tile->scratch, scattered_records(tile), whole->stride, whole->stride},
            tile->plan->size, 0, &tile->records);
}

/* Makes tile->run of the steps from number `done` on. False if all of them are skipped. */
static bool take_steps(step_tile *tile, size_t done) {
    const vtx_run *whole = tile->whole;
    const size_t step = whole->first + done;
    uint8_t *room = tile->scratch;
    tile->skips = false;
    if (tile->scatter) {
        choose_records(tile, step, VTX_MIN(tile->length, whole->count - done));
        if (tile->run.count == 0)
            return false;
        place_records(tile);
        room += tile->length > 1 ? tile->length * whole->stride : 0;
    } else {
        const size_t left = whole->count - done;
        tile->run.records = whole->records + done * whole->stride;
        tile->run.count = VTX_MIN(tile->length, left);
        tile->run.last_size = left > tile->length ? tile->plan->size : whole->last_size;
    }
    for (size_t slot = 0; slot < tile->slot_count; slot++) {
        tile->streams[slot].data = place_values(tile, slot, step, room);
        if (tile->length > 1 && needs_scratch(tile, slot))
            room += tile->length * tile->plan->slots[slot].stride;
    }
    return true;
}

/* Copies out whole records; else just the bytes that each move has written. */
static void scatter_tile(const step_tile *tile) {
    const vtx_record_plan *plan = tile->plan;
    const size_t record_stride = tile->whole->stride;
    const vtx_ends records = {scattered_records(tile), tile->scratch, record_stride, record_stride};
    if (plan->access == VTX_ACCESS_WRITE) {
        vtx_scatter_by_index(&records, plan->size, &tile->records);
        return;
    }
    for (const vtx_move *move = plan->moves; move < plan->moves + plan->move_count; move++) {
        vtx_ends ends = records;
        if (plan->access == VTX_ACCESS_READ) {
            const size_t stride = plan->slots[move->slot].stride;
            ends =
                (vtx_ends){vtx_without_const(tile->data[move->slot]) + tile->record_base * stride,
                           tile->streams[move->slot].data, stride, stride};
        }
        for (size_t i = 0; i < move->repeat.count; i++) {
            const size_t offset = move->to_offset + i * move->repeat.to_step;
            vtx_scatter_by_index(
                &(vtx_ends){ends.to + offset, ends.from + offset, ends.to_stride, ends.from_stride},
                move->size, &tile->records);
        }
    }
}

/* The number of the tile's record `i`, counted as in the whole run. */
static size_t record_number(const step_tile *tile, size_t done, size_t i) {
    return tile->scatter ? tile->record_base + picked_at(&tile->records, i) : done + i;
}

void vtx_execute_indexed(const vtx_record_plan *plan, const vtx_run *run) {
    step_tile tile;
    start_step_tile(&tile, plan, run);
    for (size_t done = 0; done < run->count; done += tile.length) {
        if (!take_steps(&tile, done))
            continue;
        vtx_execute(plan, &tile.run);
        if (tile.scatter && tile.length > 1)
            scatter_tile(&tile);
    }
    finish_step_tile(&tile);
}

bool vtx_indexed_values_fit(const vtx_record_plan *plan, const vtx_run *run, vtx_unfit *unfit) {
    step_tile tile;
    start_step_tile(&tile, plan, run);
    bool fit = true;
    for (size_t done = 0; fit && done < run->count; done += tile.length) {
        fit = !take_steps(&tile, done) || vtx_values_fit(plan, &tile.run, unfit);
        if (!fit)
            unfit->record = record_number(&tile, done, unfit->record);
    }
    finish_step_tile(&tile);
    return fit;
}
