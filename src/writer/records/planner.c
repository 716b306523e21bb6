#include "writer/records/planner.h"

#include "core/layout/field.h"
#include "core/layout/path.h"
#include "writer/records/value.h"

#include <string.h>

void vtx_planner_start(vtx_planner *planner, vtx_move *moves, size_t capacity,
                       bool output_is_zeroed, vtx_error *error) {
    memset(planner, 0, offsetof(vtx_planner, dimensions));
    planner->moves = moves;
    planner->capacity = capacity;
    planner->output_is_zeroed = output_is_zeroed;
    planner->error = error;
    planner->dimension_count = 0;
}

void vtx_planner_push(vtx_planner *planner, vtx_repeat dimension) {
    if (dimension.count > 1)
        planner->dimensions[planner->dimension_count++] = dimension;
}

static bool same_ends(const vtx_ends *a, const vtx_ends *b) {
    return a->to == b->to && a->from == b->from && a->to_stride == b->to_stride &&
           a->from_stride == b->from_stride;
}

static bool same_repeat(vtx_repeat a, vtx_repeat b) {
    return a.count == b.count && a.to_step == b.to_step && a.from_step == b.from_step;
}

static bool is_plain_copy(const vtx_move *move) {
    return move->copy_size != 0;
}

/* Whether `next` copies the bytes right after those of `last`, on both sides. */
static bool continues(const vtx_move *last, const vtx_move *next) {
    return is_plain_copy(last) && is_plain_copy(next) &&
           next->to_offset == last->to_offset + last->copy_size &&
           next->from_offset == last->from_offset + last->copy_size &&
           same_repeat(last->repeat, next->repeat) && same_ends(&last->own, &next->own);
}

static bool append(vtx_planner *planner, const vtx_move *move) {
    if (planner->count > 0 && continues(&planner->moves[planner->count - 1], move)) {
        planner->moves[planner->count - 1].copy_size += move->copy_size;
        return true;
    }
    if (planner->count == planner->capacity) {
        planner->overflowed = !planner->drain;
        if (planner->overflowed)
            return true;
        if (!planner->drain(planner))
            return false;
        planner->count = 0;
    }
    planner->moves[planner->count++] = *move;
    return true;
}

/* Copies the dimensions, innermost first, joining those that go on where another ends. A copy takes
 * in those without gaps. */
static size_t join_dimensions(const vtx_planner *planner, vtx_move *move, vtx_repeat *joined) {
    size_t count = 0;
    for (size_t i = planner->dimension_count; i-- > 0;) {
        const vtx_repeat outer = planner->dimensions[i];
        vtx_repeat *inner = count > 0 ? &joined[count - 1] : NULL;
        if (!inner && is_plain_copy(move) && outer.to_step == move->copy_size &&
            outer.from_step == move->copy_size)
            move->copy_size *= outer.count;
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
bool vtx_plan_move(vtx_planner *planner, vtx_move *move) {
    vtx_repeat dimensions[VTX_MAX_DIMENSIONS];
    uint32_t indices[VTX_MAX_DIMENSIONS];
    size_t count = join_dimensions(planner, move, dimensions);
    size_t longest = 0;
    for (size_t i = 0; i < count; i++) {
        indices[i] = 0;
        longest = dimensions[i].count > dimensions[longest].count ? i : longest;
    }
    move->repeat = (vtx_repeat){1, 0, 0};
    if (count > 0) {
        move->repeat = dimensions[longest];
        dimensions[longest] = dimensions[--count];
    }
    for (bool more = true; more && !planner->overflowed;
         more = advance(move, dimensions, indices, count))
        if (!append(planner, move))
            return false;
    return true;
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
                               "has more array dimensions in `%s` than the %zu in `%s`",
                               to->array[i] ? "to" : "from", i, to->array[i] ? "from" : "to");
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
    if (!partner)
        vtx_report_at(planner->error, VTX_ERROR_MISMATCH,
                      &(vtx_trail){planner->trail, member->name, 0},
                      "is in `to` but not in `from`; add it there, or start its name with _pad to "
                      "have it zeroed");
    return partner;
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
        if (!partner || !plan_member(planner, member, partner, to_offset, from_offset))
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
        vtx_planner_push(planner,
                         (vtx_repeat){to->array[i], to->array_stride[i], from->array_stride[i]});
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
    if (!are_single_values && !check_shapes(to, from, &trail, planner->error))
        return false;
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
