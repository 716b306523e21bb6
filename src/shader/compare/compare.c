/* The walk through both layouts. */
#include "shader/compare/comparison.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/layout/match.h"
#include "core/layout/path.h"
#include "core/layout/type.h"
#include "vtxlayout/shader.h"

#include <string.h>

/* The scalar that a shader sees: u32 for a 4-byte bool, and for what a u32 or a vec2u carries. */
static vtx_type scalar_in_shader(const vtx_cursor *cursor) {
    return vtx_type_describe(vtx_stand_in(cursor->type, vtx_cursor_leaf(cursor)->member->rules))
        .scalar;
}

/* Whether the numbers at the cursors, which stand at one offset, have the same type. */
static bool same_scalars(const vtx_cursor *a, const vtx_cursor *b) {
    const vtx_type scalar_a = vtx_type_describe(a->type).scalar;
    const vtx_type scalar_b = vtx_type_describe(b->type).scalar;
    uint32_t size = vtx_scalar_size(a->type, vtx_cursor_leaf(a)->member->rules);
    if (scalar_a != scalar_b) {
        if (scalar_in_shader(a) != scalar_b && scalar_in_shader(b) != scalar_a)
            return false;
        size = sizeof(uint32_t);
    } else if (size != vtx_scalar_size(b->type, vtx_cursor_leaf(b)->member->rules)) {
        return false;
    }
    return (a->at - a->start) % size == 0 && (b->at - b->start) % size == 0;
}

/* Vectors that spell out a matrix may be its columns or its rows, except where their names tell:
 * glam, which rust-gpu uses, calls the first column x_axis. */
static bool has_rows_for_columns(const vtx_member *matrix, const vtx_member *vector) {
    return matrix->row_major && strcmp(vector->name, "x_axis") == 0;
}

/* The same bytes are other numbers in a matrix of another shape or order. */
static bool same_matrices(const vtx_level *a, const vtx_level *b) {
    if (a->member->matrix_stride == 0 || b->member->matrix_stride == 0)
        return !has_rows_for_columns(a->member, b->member) &&
               !has_rows_for_columns(b->member, a->member);
    const vtx_type_info shape_a = vtx_type_describe(a->member->type);
    const vtx_type_info shape_b = vtx_type_describe(b->member->type);
    return a->element == b->element && shape_a.columns == shape_b.columns &&
           shape_a.rows == shape_b.rows && a->member->row_major == b->member->row_major &&
           a->member->matrix_stride == b->member->matrix_stride;
}

/* Out of line, as are the next ones, so that their locals stay out of the recursion. */
static VTX_NOINLINE bool pass_pair(vtx_comparison *c) {
    const vtx_cursor *a = &c->cursors[0];
    const vtx_cursor *b = &c->cursors[1];
    if (!same_scalars(a, b) || !same_matrices(vtx_cursor_leaf(a), vtx_cursor_leaf(b)) ||
        vtx_find_moved(c, 0).namesake || vtx_find_moved(c, 1).namesake)
        return false;
    c->done = VTX_MIN(a->end, b->end);
    return true;
}

/* A stripped shader's padding has lost the name that marks it, but the other side's tells. */
static VTX_NOINLINE bool pass_stripped_padding(vtx_comparison *c, int side) {
    const vtx_level *leaf = vtx_cursor_leaf(&c->cursors[side]);
    if (!vtx_has_lost_its_name(leaf->member))
        return false;
    vtx_cursor other = {.root = c->sides[!side].layout, .stops_at_padding = true};
    vtx_cursor_seek(&other, leaf->start);
    const uint64_t end = vtx_member_end(leaf->member, leaf->start);
    if (other.start > leaf->start || end > other.end ||
        !vtx_member_is_padding(vtx_cursor_leaf(&other)->member))
        return false;
    c->done = end;
    return true;
}

/* In a gap between the elements of an array, the other side's numbers show another stride. */
static bool is_amid_an_array(const vtx_cursor *cursor) {
    for (uint32_t i = 0; i < cursor->depth; i++)
        if (cursor->levels[i].member->array[0] != 0 && cursor->levels[i].start < cursor->at)
            return true;
    return false;
}

/* Part of a vector or a matrix cannot be left out: that is how a forgotten offset shows. */
static bool pass_omitted_element(vtx_comparison *c, int side) {
    const vtx_level *leaf = vtx_cursor_leaf(&c->cursors[side]);
    const vtx_cursor *other = &c->cursors[!side];
    vtx_member element = *leaf->member;
    while (element.array[0] != 0)
        element = vtx_member_element(&element);
    const uint64_t end = leaf->element + element.size;
    if (leaf->element < c->done || end > other->at || is_amid_an_array(other))
        return false;
    c->done = end;
    return true;
}

/* Only a whole member can be left out, and only between push constants one of an array. */
static VTX_NOINLINE bool pass_omitted(vtx_comparison *c, int side) {
    const vtx_cursor *own = &c->cursors[side];
    if (!c->sides[!side].may_omit || vtx_find_moved(c, side).namesake)
        return false;
    for (uint32_t i = 0; i < own->depth; i++) {
        const vtx_level *level = &own->levels[i];
        const uint64_t end = vtx_member_end(level->member, level->start);
        if (level->start >= c->done && end <= c->cursors[!side].at) {
            c->done = end;
            return true;
        }
        if (level->member->array[0] != 0)
            break;
    }
    return c->sides[0].is_push && c->sides[1].is_push && pass_omitted_element(c, side);
}

/* A stretch of one side, from its cursor on, whose numbers repeat every `period` bytes. */
typedef struct repetition {
    uint64_t period, end;
} repetition;

enum {
    MOST_REPETITIONS = 32 /* each is at most half as long as the one around it */
};

/* One for each array dimension of two or more elements that the cursor is in, outermost first. */
static uint32_t list_repetitions(const vtx_cursor *cursor, repetition *found) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < cursor->depth; i++) {
        const vtx_level *level = &cursor->levels[i];
        uint64_t start = level->start;
        for (vtx_member array = *level->member; array.array[0] != 0;
             array = vtx_member_element(&array)) {
            const uint64_t stride = array.array_stride[0];
            if (array.array[0] > 1 && count < MOST_REPETITIONS)
                found[count++] = (repetition){stride, vtx_member_end(&array, start)};
            start += (level->element - start) / stride * stride;
        }
    }
    return count;
}

/* A stretch before `limit` in which both sides repeat, at least twice; else the period is 0. */
static VTX_NOINLINE repetition shared_repetition(const vtx_comparison *c, uint64_t limit) {
    repetition ours[MOST_REPETITIONS];
    repetition theirs[MOST_REPETITIONS];
    const uint32_t our_count = list_repetitions(&c->cursors[0], ours);
    const uint32_t their_count = our_count > 0 ? list_repetitions(&c->cursors[1], theirs) : 0;
    for (uint32_t i = 0; i < our_count; i++)
        for (uint32_t j = 0; j < their_count; j++) {
            const repetition shared = {vtx_least_common_multiple(ours[i].period, theirs[j].period),
                                       VTX_MIN(limit, VTX_MIN(ours[i].end, theirs[j].end))};
            if ((shared.end - c->cursors[0].at) / shared.period >= 2)
                return shared;
        }
    return (repetition){0};
}

static bool compare_up_to(vtx_comparison *c, uint64_t limit);

/* If the first period agrees, so do the others. So an array costs the same whatever its length. */
static bool compare_repetition(vtx_comparison *c, repetition shared) {
    const uint64_t at = c->cursors[0].at;
    if (!compare_up_to(c, at + shared.period))
        return false;
    if (shared.end == VTX_NO_OFFSET)
        c->done = VTX_NO_OFFSET;
    else
        c->done += ((shared.end - at) / shared.period - 1) * shared.period;
    return true;
}

static void advance_cursor(vtx_cursor *cursor, uint64_t offset) {
    if (offset >= cursor->end)
        vtx_cursor_seek(cursor, offset);
    else
        cursor->at = VTX_MAX(cursor->start, offset);
}

static bool compare_up_to(vtx_comparison *c, uint64_t limit) {
    for (;;) {
        advance_cursor(&c->cursors[0], c->done);
        advance_cursor(&c->cursors[1], c->done);
        const int first = c->cursors[1].at < c->cursors[0].at;
        if (c->cursors[first].at >= limit)
            return true;
        if (++c->steps > VTX_MAX_COMPARED_VECTORS)
            return VTX_FAIL(c->error, VTX_ERROR_LIMIT,
                            "%.100s: more than %d vectors must be compared one by one; group the "
                            "arrays alike on both sides",
                            c->name, VTX_MAX_COMPARED_VECTORS);
        if (c->cursors[0].at != c->cursors[1].at) {
            if (!pass_stripped_padding(c, first) && !pass_omitted(c, first))
                return vtx_explain_difference(c);
            continue;
        }
        const repetition shared = shared_repetition(c, limit);
        if (shared.period != 0 ? !compare_repetition(c, shared)
                               : !(pass_pair(c) || vtx_explain_difference(c)))
            return false;
    }
}

bool vtx_compare_numbers(vtx_compared_layout sides[2], const char *name, vtx_error *error) {
    if (vtx_layout_match(sides[0].layout, sides[1].layout, NULL) &&
        !vtx_may_have_swapped(sides[0].layout, sides[1].layout, &(uint32_t){UINT16_MAX}))
        return true;
    vtx_comparison c = {.sides = sides,
                        .cursors = {{.root = sides[0].layout}, {.root = sides[1].layout}},
                        .name = name,
                        .error = error};
    return compare_up_to(&c, VTX_NO_OFFSET);
}
