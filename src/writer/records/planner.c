#include "writer/records/planner.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "core/layout/path.h"
#include "writer/records/value.h"

#include <string.h>

void vtx_planner_start(vtx_planner *planner, const vtx_plan_memory *memory, vtx_access access,
                       vtx_error *error) {
    planner->plan = (vtx_record_plan){.access = access,
                                      .moves = memory->moves,
                                      .slots = memory->slots,
                                      .kernels = vtx_kernels_get()};
    planner->memory = *memory;
    planner->drain = NULL;
    planner->overflowed = planner->has_paired = false;
    planner->missing = VTX_MISSING_REFUSE;
    planner->error = error;
    planner->trail = NULL;
    planner->options = (vtx_pair_options){0};
    planner->dimension_count = 0;
}

vtx_record_plan vtx_planner_finish(const vtx_planner *planner) {
    vtx_record_plan plan = planner->plan;
    plan.moves = planner->overflowed ? NULL : plan.moves;
    return plan;
}

/* Makes room for more moves, or gives up keeping them. */
static bool drain_moves(vtx_planner *planner) {
    planner->overflowed = !planner->drain;
    if (planner->drain && !planner->drain(planner))
        return false;
    planner->plan.move_count = 0;
    return true;
}

bool vtx_planner_reserve(vtx_planner *planner, size_t count) {
    vtx_record_plan *plan = &planner->plan;
    if (!planner->drain || (plan->move_count + count <= planner->memory.move_capacity &&
                            plan->slot_count + count <= planner->memory.slot_capacity))
        return true;
    const bool drained = drain_moves(planner);
    plan->slot_count = 0;
    return drained;
}

bool vtx_plan_stream(vtx_planner *planner, const vtx_slot *slot, const vtx_stream *stream) {
    if (planner->plan.slot_count == planner->memory.slot_capacity) {
        if (!drain_moves(planner))
            return false;
        planner->plan.slot_count = 0;
    }
    if (planner->memory.streams)
        planner->memory.streams[planner->plan.slot_count] = *stream;
    planner->memory.slots[planner->plan.slot_count++] = *slot;
    return true;
}

void vtx_planner_push(vtx_planner *planner, vtx_repeat dimension) {
    if (dimension.count > 1)
        planner->dimensions[planner->dimension_count++] = dimension;
}

static bool same_repeat(vtx_repeat a, vtx_repeat b) {
    return a.count == b.count && a.to_step == b.to_step && a.from_step == b.from_step;
}

/* Whether `next` copies the bytes right after those of `last`, on both sides. */
static bool continues(const vtx_move *last, const vtx_move *next) {
    return last->slot == next->slot && last->kind == VTX_MOVE_COPY && next->kind == VTX_MOVE_COPY &&
           next->to_offset == last->to_offset + last->size &&
           next->from_offset == last->from_offset + last->size &&
           same_repeat(last->repeat, next->repeat);
}

static VTX_ALWAYS_INLINE bool append_move(vtx_planner *planner, const vtx_move *move) {
    vtx_record_plan *plan = &planner->plan;
    vtx_move *moves = planner->memory.moves;
    plan->written += (uint64_t)move->size * move->repeat.count;
    if (plan->move_count > 0 && continues(&moves[plan->move_count - 1], move)) {
        moves[plan->move_count - 1].size += move->size;
        return true;
    }
    if (plan->move_count == planner->memory.move_capacity && !drain_moves(planner))
        return false;
    moves[plan->move_count++] = *move;
    return true;
}

/* Copies the dimensions, innermost first, joining those that go on where another ends. A copy takes
 * in those without gaps. */
static size_t join_dimensions(const vtx_planner *planner, vtx_move *move, vtx_repeat *joined) {
    size_t count = 0;
    for (size_t i = planner->dimension_count; i-- > 0;) {
        const vtx_repeat outer = planner->dimensions[i];
        vtx_repeat *inner = count > 0 ? &joined[count - 1] : NULL;
        if (!inner && move->kind == VTX_MOVE_COPY && outer.to_step == move->size &&
            outer.from_step == move->size)
            move->size *= outer.count;
        else if (inner && outer.to_step == (uint64_t)inner->to_step * inner->count &&
                 outer.from_step == (uint64_t)inner->from_step * inner->count)
            inner->count *= outer.count;
        else
            joined[count++] = outer;
    }
    return count;
}

/* Steps the move's offsets to the next element of the dimensions; false after the last. */
static bool advance(vtx_move *move, const vtx_repeat *dimensions, uint32_t *indices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        move->to_offset += dimensions[i].to_step;
        move->from_offset += dimensions[i].from_step;
        if (++indices[i] < dimensions[i].count)
            return true;
        move->to_offset -= dimensions[i].count * dimensions[i].to_step;
        move->from_offset -= dimensions[i].count * dimensions[i].from_step;
        indices[i] = 0;
    }
    return false;
}

/* The longest dimension becomes the move's repeat; each element of the others is a move of its own.
 */
static VTX_NOINLINE bool plan_repeated_move(vtx_planner *planner, vtx_move *move) {
    vtx_repeat dimensions[VTX_MAX_DIMENSIONS];
    uint32_t indices[VTX_MAX_DIMENSIONS];
    size_t count = join_dimensions(planner, move, dimensions);
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        indices[i] = 0;
        longest = dimensions[i].count > dimensions[longest].count ? i : longest;
    }
    if (count > 0) {
        move->repeat = dimensions[longest];
        dimensions[longest] = dimensions[--count];
    }
    for (bool more = true; more && !planner->overflowed;
         more = advance(move, dimensions, indices, count))
        if (!append_move(planner, move))
            return false;
    return true;
}

bool vtx_plan_move(vtx_planner *planner, vtx_move *move) {
    move->slot = (uint16_t)(planner->plan.slot_count - 1);
    move->repeat = (vtx_repeat){1, 0, 0};
    if (move->kind == VTX_MOVE_CONVERT) {
        planner->plan.converts = true;
        planner->plan.needs_scan |= move->conversion.may_not_fit;
    }
    if (planner->overflowed)
        return true;
    return planner->dimension_count == 0 ? append_move(planner, move)
                                         : plan_repeated_move(planner, move);
}

uint32_t vtx_data_size(const vtx_member *member) {
    uint32_t size = member->nested ? member->nested->size : vtx_value_size(member);
    for (size_t i = 0; i < VTX_MAX_ARRAY_RANK && member->array[i] != 0; i++)
        size += (member->array[i] - 1) * member->array_stride[i];
    return size;
}

static VTX_NOINLINE bool check_shapes(const vtx_member *to, const vtx_member *from,
                                      const vtx_trail *trail, vtx_error *error) {
    for (size_t i = 0; i < VTX_MAX_ARRAY_RANK; i++) {
        if (to->array[i] == from->array[i] ||
            (to->array[i] == VTX_RUNTIME_SIZED && from->array[i] != 0))
            continue;
        if (to->array[i] == 0 || from->array[i] == 0)
            return VTX_FAIL_AT(error, VTX_ERROR_MISMATCH, trail,
                               i == 0 ? "is an array in `%s`, but not in `%s`"
                                      : "has more array dimensions in `%s` than in `%s`",
                               to->array[i] ? "to" : "from", to->array[i] ? "from" : "to");
        if (from->array[i] == VTX_RUNTIME_SIZED)
            return VTX_FAIL_AT(error, VTX_ERROR_MISMATCH, trail,
                               "has %u elements in `to`, but is runtime-sized in `from`",
                               to->array[i]);
        return VTX_FAIL_AT(error, VTX_ERROR_MISMATCH, trail,
                           "has %u elements in `to` and %u in `from`; make the lengths equal",
                           to->array[i], from->array[i]);
    }
    if (!to->nested != !from->nested)
        return VTX_FAIL_AT(error, VTX_ERROR_MISMATCH, trail, "is %s in `to` and %s in `from`",
                           to->nested ? "a struct" : vtx_type_name(to->type),
                           from->nested ? "a struct" : vtx_type_name(from->type));
    return true;
}

static VTX_NOINLINE const vtx_member *partner_of(const vtx_planner *planner,
                                                 const vtx_member *member, const vtx_layout *from) {
    const vtx_member *partner = vtx_member_named(from, member->name, strlen(member->name));
    if (!partner && planner->missing == VTX_MISSING_REFUSE)
        vtx_report_at(planner->error, VTX_ERROR_MISMATCH,
                      &(vtx_trail){planner->trail, member->name, 0},
                      "is in `to` but not in `from`; add it there, or start its name with _pad to "
                      "have it zeroed");
    return partner;
}

/* Whether a converter that tolerates missing members can take this one from its partner. Their
 * arrays may differ in length. */
static VTX_NOINLINE bool can_pair(const vtx_member *to, const vtx_member *from) {
    return vtx_array_rank(to->array) == vtx_array_rank(from->array) &&
           (from->array[0] != VTX_RUNTIME_SIZED || to->array[0] == VTX_RUNTIME_SIZED) &&
           !to->nested == !from->nested && (to->nested || vtx_value_converts(to, from));
}

/* The bases are the offsets of the structs that hold the members. */
static bool plan_member(vtx_planner *planner, const vtx_member *to, const vtx_member *from,
                        uint32_t to_base, uint32_t from_base);

static bool plan_struct(vtx_planner *planner, const vtx_member *to, const vtx_member *from,
                        uint32_t to_offset, uint32_t from_offset) {
    for (size_t i = 0; i < to->nested->member_count; i++) {
        const vtx_member *member = &to->nested->members[i];
        if (vtx_member_is_padding(member))
            continue;
        const vtx_member *partner = partner_of(planner, member, from->nested);
        if (partner ? !plan_member(planner, member, partner, to_offset, from_offset)
                    : planner->missing == VTX_MISSING_REFUSE)
            return false;
    }
    return true;
}

static bool plan_elements(vtx_planner *planner, const vtx_member *to, const vtx_member *from,
                          uint32_t to_offset, uint32_t from_offset) {
    const size_t outer_dimensions = planner->dimension_count;
    const bool only_checks = to->array[0] == VTX_RUNTIME_SIZED;
    const bool had_overflowed = planner->overflowed;
    planner->overflowed |= only_checks;
    for (size_t i = only_checks; i < VTX_MAX_ARRAY_RANK && to->array[i] != 0; i++)
        vtx_planner_push(planner, (vtx_repeat){VTX_MIN(to->array[i], from->array[i]),
                                               to->array_stride[i], from->array_stride[i]});
    const bool planned = to->nested ? plan_struct(planner, to, from, to_offset, from_offset)
                                    : vtx_plan_value(planner, to, from, to_offset, from_offset);
    if (only_checks)
        planner->overflowed = had_overflowed;
    planner->dimension_count = outer_dimensions;
    return planned;
}

static bool plan_member(vtx_planner *planner, const vtx_member *to, const vtx_member *from,
                        uint32_t to_base, uint32_t from_base) {
    vtx_trail trail = {planner->trail, to->name, 0};
    const bool are_single_values =
        !to->nested && !from->nested && (to->array[0] | from->array[0]) == 0;
    if (planner->missing != VTX_MISSING_REFUSE) {
        if (!can_pair(to, from))
            return true;
    } else if (!are_single_values && !check_shapes(to, from, &trail, planner->error)) {
        return false;
    }
    planner->has_paired |= !to->nested;
    trail.indices = to->nested ? vtx_array_rank(to->array) : 0;
    planner->trail = to->name[0] ? &trail : NULL; /* only a whole record has no name */
    const bool planned =
        plan_elements(planner, to, from, to_base + to->offset, from_base + from->offset);
    planner->trail = trail.outer;
    return planned;
}

bool vtx_plan_pair(vtx_planner *planner, const vtx_member *to, const vtx_member *from) {
    return plan_member(planner, to, from, 0, 0);
}
