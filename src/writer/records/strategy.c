#include "writer/records/strategy.h"

#include "core/base/arithmetic.h"
#include "writer/kernels/dispatch.h"

#define LEAST_RECORDS_TO_COMPILE 48 /* in one call, to pay for compiling */
#define LEAST_RECORDS_TO_SCATTER 48 /* of an update that has splices */
#define LEAST_RECORDS_TO_UNMASK 256 /* to pay for compiling a kept plan again */
#define MOST_BYTES_IN_PLACE 256     /* a CPU combines this many scattered stores by itself */
#define LONG_MOVE 128               /* bytes, on average */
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

/* Such as a palette of bones, which is too large for a program. */
static bool is_long_moves_in_order(const vtx_record_plan *plan) {
    if (plan->access != VTX_ACCESS_WRITE || plan->size <= VTX_MAX_GROUP_SIZE || plan->sums ||
        plan->size < LONG_MOVE * plan->move_count)
        return false;
    uint32_t end = 0;
    for (const vtx_move *move = plan->moves; move < plan->moves + plan->move_count; move++) {
        if (move->repeat.count != 1 || move->to_offset < end)
            return false;
        end = move->to_offset + move->size;
    }
    return true;
}

bool vtx_wants_shuffler(const vtx_record_plan *plan, size_t count) {
    return count >= LEAST_RECORDS_TO_COMPILE && plan->moves && !plan->sums &&
           plan->access != VTX_ACCESS_READ && (count == VTX_KEPT_PLAN || !is_one_flat_move(plan));
}

/* Such as the columns of a particle system, which splices zip four at a time. */
static bool is_arrays_of_words(const vtx_record_plan *plan) {
    size_t words = 0;
    for (const vtx_move *move = plan->moves; move < plan->moves + plan->move_count; move++)
        words += move->size == 4 && plan->slots[move->slot].stride == 4;
    return !plan->converts && words >= 4;
}

/* A splice costs a store for each piece, and a feed for each conversion. A shuffle costs more than
 * that, and can win where several records share it, where it takes many pieces of one input, or
 * where it converts. */
static bool shuffles_may_win(const vtx_record_plan *plan) {
    if (!plan->kernels->choose_builders || is_arrays_of_words(plan))
        return false;
    if (plan->kernels->has_masks)
        return plan->size <= VTX_COLUMN || plan->slot_count == 1 ||
               (plan->converts && plan->size <= VTX_MASKED_WINDOW);
    if (plan->access != VTX_ACCESS_WRITE || (!plan->converts && is_one_flat_move(plan)))
        return false;
    return plan->size <= VTX_COLUMN || (plan->converts && plan->slot_count == 1);
}

/* A shuffle with masks or slow picks costs about two moves of 16 bytes, and its column one and a
 * half. So shuffles that only copy lose where each picks only a member or two. */
static bool shuffles_win(const vtx_record_plan *plan, const vtx_program *program) {
    size_t moves = 0;
    if (!plan->kernels->has_masks && !plan->kernels->has_slow_picks)
        return true;
    for (size_t i = 0; i < program->shuffle_count; i++)
        if (program->shuffles[i].fusion != VTX_FUSE_NOTHING)
            return true;
    for (const vtx_move *move = plan->moves; move < plan->moves + plan->move_count; move++)
        moves += (size_t)move->repeat.count * ((move->size + 15) / 16);
    return moves * program->group_length >
           2 * program->shuffle_count + 3 * program->column_count / 2;
}

/* An update has no gaps to fill, so only an array or a matrix gives splices anything to save. */
static bool scatter_beats_splices(const vtx_record_plan *plan, size_t count) {
    if (plan->access != VTX_ACCESS_UPDATE || count < LEAST_RECORDS_TO_SCATTER ||
        count == VTX_KEPT_PLAN)
        return false;
    for (size_t i = 0; i < plan->move_count; i++)
        if (plan->moves[i].repeat.count > 1)
            return false;
    return true;
}

/* A wide struct has a window to itself, so each conversion takes a whole register for one vector.
 * Only halves make up for that, as one instruction converts all of a window's. */
static bool encodes_wide_structs(const vtx_record_plan *plan) {
    bool halves = false;
    bool packs = false;
    bool encodes = false;
    for (const vtx_move *move = plan->moves; move < plan->moves + plan->move_count; move++) {
        const size_t from_stride = plan->slots[move->slot].stride;
        if (from_stride != 0 && from_stride <= VTX_MASKED_WINDOW / 2)
            return false;
        if (move->kind != VTX_MOVE_CONVERT || move->conversion.from.scalar != VTX_F32)
            continue;
        encodes = true;
        halves |= move->conversion.to.scalar == VTX_F16 && from_stride <= VTX_MASKED_WINDOW;
        packs |= vtx_type_is_packed((vtx_type)move->conversion.to.scalar);
    }
    return encodes && (packs || !halves);
}

/* Masks also lose where only two records share the shuffles of many arrays. */
bool vtx_wants_unmasked(const vtx_record_plan *plan, size_t stride, size_t count) {
    if (count < LEAST_RECORDS_TO_UNMASK || count == VTX_KEPT_PLAN || !plan->kernels->unmasked ||
        !plan->converts || plan->sums || plan->access != VTX_ACCESS_WRITE || stride != plan->size)
        return false;
    return (plan->slot_count >= 6 && 3 * plan->size > 2 * VTX_MASKED_WINDOW) ||
           encodes_wide_structs(plan);
}

/* Without masks, records with gaps between them are shuffled into staging, unless their columns end
 * where they do. */
void vtx_add_shuffler(vtx_record_plan *plan, size_t stride, size_t count, vtx_shuffler *shuffler) {
    if (vtx_wants_unmasked(plan, stride, count))
        plan->kernels = plan->kernels->unmasked;
    const bool keeps_gaps = plan->kernels->has_masks || plan->size % VTX_COLUMN == 0;
    if (plan->size > stride)
        return;
    if ((shuffles_may_win(plan) &&
         vtx_compile_shuffler(shuffler, plan, keeps_gaps ? stride : plan->size, false) &&
         shuffles_win(plan, &shuffler->program)) ||
        (!scatter_beats_splices(plan, count) && vtx_compile_shuffler(shuffler, plan, stride, true)))
        plan->shuffler = shuffler;
}

/* A lone record has no other to share the cost of interpreting each splice. */
const vtx_program *vtx_lone_record_program(const vtx_record_plan *plan, vtx_shuffler *spare) {
    if (vtx_most_few_records(plan) == 0 || plan->shuffler->feed_count > 0)
        return NULL;
    const vtx_program *usual = &plan->shuffler->program;
    const bool shuffles = plan->shuffler->splices && plan->kernels->has_masks &&
                          vtx_compile_shuffler(spare, plan, usual->stride, false) &&
                          spare->feed_count == 0;
    return shuffles ? &spare->program : usual;
}

size_t vtx_most_few_records(const vtx_record_plan *plan) {
    if (!plan->shuffler || plan->needs_scan)
        return 0;
    const size_t most =
        plan->shuffler->splices && scatter_beats_splices(plan, LEAST_RECORDS_TO_SCATTER)
            ? LEAST_RECORDS_TO_SCATTER - 1
            : VTX_MOST_DIRECT_RECORDS;
    return VTX_MIN(most, VTX_FEED_SIZE / VTX_MAX(plan->shuffler->feed_size, 1));
}

vtx_strategy vtx_strategy_of(const vtx_record_plan *plan, const vtx_run *run) {
    const bool is_whole = plan->access == VTX_ACCESS_WRITE;
    if (is_whole && run->last_size != plan->size)
        return plan->size <= VTX_STAGING_SIZE ? VTX_STRATEGY_STAGED : VTX_STRATEGY_SCATTER;
    if (plan->shuffler && !(run->count >= TILE_RECORDS && is_one_flat_move(plan)) &&
        !(plan->shuffler->splices && scatter_beats_splices(plan, run->count))) {
        const size_t stride = plan->shuffler->program.stride;
        if (stride == run->stride || run->count == 1 || (is_whole && stride == plan->size))
            return plan->shuffler->splices ? VTX_STRATEGY_SPLICE : VTX_STRATEGY_SHUFFLE;
    }
    if (!run->streaming && is_long_moves_in_order(plan))
        return VTX_STRATEGY_SEQUENCE;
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
