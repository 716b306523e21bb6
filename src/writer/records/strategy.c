#include "writer/records/strategy.h"

#include "core/base/arithmetic.h"
#include "writer/kernels/dispatch.h"

#define LEAST_RECORDS_TO_COMPILE 48 /* in one call, to pay for compiling */
#define MOST_BYTES_IN_PLACE 256     /* a CPU combines this many scattered stores by itself */
#define TILE_RECORDS 256
#define STREAMING_TILE_RECORDS 64 /* short, so that reading and writing take turns on the bus */
#define BLOCK_RECORDS 256
#define BLOCK_BYTES 8192

/* One move that writes all of a record, such as a pixel, goes straight to its kernel. */
static bool is_one_flat_move(const vtx_record_plan *plan) {
    const vtx_move *move = plan->moves;
    return plan->move_count == 1 && move->repeat.count == 1 && move->size == plan->size &&
           (move->kind != VTX_MOVE_CONVERT ||
            plan->slots[move->slot].stride == move->conversion.from.size);
}

bool vtx_wants_shuffler(const vtx_record_plan *plan, size_t count) {
    return count >= LEAST_RECORDS_TO_COMPILE && plan->moves && !plan->sums &&
           plan->access != VTX_ACCESS_READ && (count == VTX_KEPT_PLAN || !is_one_flat_move(plan));
}

/* A splice costs a store for each piece, and a feed for each conversion. A shuffle costs more than
 * that, and wins where several records share it, where it takes many pieces of one input, or where
 * it converts. */
static bool shuffles_beat_splices(const vtx_record_plan *plan) {
    if (!plan->kernels->choose_builders)
        return false;
    if (plan->kernels->has_masks)
        return plan->size <= VTX_COLUMN || plan->slot_count == 1 ||
               (plan->converts && plan->size <= VTX_MASKED_WINDOW);
    return plan->access == VTX_ACCESS_WRITE &&
           (plan->size <= VTX_COLUMN || (plan->converts && plan->slot_count == 1));
}

/* Without masks, records with gaps between them are shuffled into staging, unless their columns end
 * where they do. */
void vtx_add_shuffler(vtx_record_plan *plan, size_t stride, vtx_shuffler *shuffler) {
    const bool keeps_gaps = plan->kernels->has_masks || plan->size % VTX_COLUMN == 0;
    if (plan->size > stride)
        return;
    if ((shuffles_beat_splices(plan) &&
         vtx_compile_shuffler(shuffler, plan, keeps_gaps ? stride : plan->size, false)) ||
        vtx_compile_shuffler(shuffler, plan, stride, true))
        plan->shuffler = shuffler;
}

vtx_strategy vtx_strategy_of(const vtx_record_plan *plan, const vtx_run *run) {
    const bool is_whole = plan->access == VTX_ACCESS_WRITE;
    if (is_whole && run->last_size != plan->size)
        return plan->size <= VTX_STAGING_SIZE ? VTX_STRATEGY_STAGED : VTX_STRATEGY_SCATTER;
    if (plan->shuffler && !(run->count >= TILE_RECORDS && is_one_flat_move(plan))) {
        const size_t stride = plan->shuffler->program.stride;
        if (stride == run->stride || run->count == 1 || (is_whole && stride == plan->size))
            return plan->shuffler->splices ? VTX_STRATEGY_SPLICE : VTX_STRATEGY_SHUFFLE;
    }
    const bool has_no_padding = plan->written == plan->size;
    if (!is_whole || plan->size > VTX_STAGING_SIZE || is_one_flat_move(plan) ||
        (has_no_padding && run->count <= MOST_BYTES_IN_PLACE &&
         run->count * plan->size <= MOST_BYTES_IN_PLACE))
        return VTX_STRATEGY_SCATTER;
    return VTX_STRATEGY_STAGED;
}

/* An update never streams: it leaves gaps in every cache line. */
bool vtx_wants_streaming(const vtx_record_plan *plan, size_t count) {
    const uint64_t per_record = plan->access == VTX_ACCESS_WRITE ? plan->size : plan->written;
    return plan->access != VTX_ACCESS_UPDATE && plan->kernels->stream &&
           per_record * count >= vtx_streaming_threshold();
}

static size_t tile_length_in(const vtx_run *run, size_t size, size_t room, size_t unit) {
    const uint32_t most = run->streaming ? STREAMING_TILE_RECORDS : TILE_RECORDS;
    if (run->count <= most && run->count * size <= room)
        return run->count;
    const uint32_t fitting = (uint32_t)room / (uint32_t)size;
    const uint32_t length = VTX_MIN(fitting, VTX_MAX(most, (uint32_t)unit));
    return length >= unit ? length - length % (uint32_t)unit : length;
}

size_t vtx_tile_length(const vtx_run *run, size_t size, size_t unit) {
    return tile_length_in(run, size, VTX_STAGING_SIZE, unit);
}

size_t vtx_feed_tile_length(const vtx_run *run, size_t size, size_t unit) {
    return tile_length_in(run, size, VTX_FEED_SIZE, unit);
}

size_t vtx_block_length(const vtx_record_plan *plan, const vtx_run *run) {
    if (plan->access == VTX_ACCESS_WRITE && plan->size > VTX_STAGING_SIZE)
        return 1; /* it is zeroed first, and should still be in the cache after that */
    if (plan->move_count == 1 && !run->streaming)
        return run->count;
    if (run->stride <= BLOCK_BYTES / BLOCK_RECORDS)
        return BLOCK_RECORDS;
    return VTX_MAX(BLOCK_BYTES / run->stride / 32 * 32, 32);
}
