/* The walk stops at the first number that differs. This looks for the cause, which is often larger:
 * a stride, a length, a type, or a member that one side lacks. */
#include "shader/compare/comparison.h"

#include "core/base/fail.h"
#include "core/layout/field.h"
#include "core/layout/match.h"
#include "core/layout/trail.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* One level of a cursor, as the blamed_level of a message. */
typedef struct blamed_level {
    const vtx_cursor *cursor;
    uint32_t level;
} blamed_level;

static const vtx_level *level_of_subject(blamed_level of) {
    return &of.cursor->levels[of.level];
}

static blamed_level leaf_subject(const vtx_cursor *cursor) {
    return (blamed_level){cursor, cursor->depth - 1};
}

/* "name.lights[2].color"; the first `dropped` parts give way to "...". */
static void put_subject_path(vtx_text *text, const char *name, blamed_level of, uint32_t dropped) {
    vtx_put(text, "%s", dropped > 0 ? ".." : vtx_shorten(name, strlen(name)).text);
    for (uint32_t i = dropped > 0 ? dropped - 1 : 0; i <= of.level; i++) {
        const vtx_level *level = &of.cursor->levels[i];
        vtx_put(text, "%s", text->length > 0 ? "." : "");
        vtx_put_level(text, level, i < of.level || level->element != level->start);
    }
}

/* Reports "path: text". The start of the path gives way to the text. */
static VTX_PRINTF(3, 4) bool differ_at(const vtx_comparison *c, blamed_level of, const char *format,
                                       ...) {
    char reason[sizeof c->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    char path[sizeof reason];
    for (uint32_t dropped = 0; dropped <= of.level + 1; dropped++) {
        vtx_text text = VTX_TEXT_IN(path);
        put_subject_path(&text, c->name, of, dropped);
        if (text.length + strlen(": ") + strlen(reason) < sizeof reason)
            break;
    }
    return VTX_FAIL(c->error, VTX_ERROR_MISMATCH, "%s: %s", path, reason);
}

/* Reports a property that the two members of `pair` have different values of. */
static bool differ_in(vtx_comparison *c, const blamed_level pair[2], const char *ours,
                      const char *theirs, const char *ending) {
    for (int side = 0; side < 2; side++)
        c->sides[side].member = level_of_subject(pair[side])->member;
    return differ_at(c, pair[0], "%s in %.60s, but %s in %.60s%s", ours, c->sides[0].title, theirs,
                     c->sides[1].title, ending);
}

static bool differ_in_type(vtx_comparison *c, const blamed_level pair[2], uint64_t offset) {
    char ending[40];
    snprintf(ending, sizeof ending, ", at offset %" PRIu64, offset);
    return differ_in(c, pair, vtx_describe_member(level_of_subject(pair[0])->member).text,
                     vtx_describe_member(level_of_subject(pair[1])->member).text, ending);
}

static bool differ_in_number(vtx_comparison *c, const blamed_level pair[2], const char *what,
                             uint64_t ours, uint64_t theirs) {
    char texts[2][40];
    snprintf(texts[0], sizeof texts[0], "%s %" PRIu64, what, ours);
    snprintf(texts[1], sizeof texts[1], "%" PRIu64, theirs);
    return differ_in(c, pair, texts[0], texts[1], "");
}

static const char *matrix_order(const vtx_member *member) {
    return member->row_major ? "row-major" : "column-major";
}

/* Of two members that start at one offset. Gives true if they are declared alike. */
static bool compare_declared(vtx_comparison *c, const blamed_level pair[2]) {
    const vtx_member *ours = level_of_subject(pair[0])->member;
    const vtx_member *theirs = level_of_subject(pair[1])->member;
    const bool holds_structs = ours->nested || theirs->nested;
    if ((!holds_structs && !vtx_same_type(ours, theirs)) ||
        memcmp(ours->array, theirs->array, sizeof ours->array) != 0)
        return differ_in_type(c, pair, level_of_subject(pair[0])->start);
    if (!holds_structs && ours->row_major != theirs->row_major)
        return differ_in(c, pair, matrix_order(ours), matrix_order(theirs), "");
    if (!holds_structs && ours->matrix_stride != theirs->matrix_stride)
        return differ_in_number(c, pair, "matrix stride", ours->matrix_stride,
                                theirs->matrix_stride);
    for (uint32_t i = VTX_MAX_ARRAY_RANK; i-- > 0;)
        if (ours->array_stride[i] != theirs->array_stride[i] && ours->array[i] > 1)
            return differ_in_number(c, pair, "array stride", ours->array_stride[i],
                                    theirs->array_stride[i]);
    return true;
}

static bool is_past_first_element(const vtx_level *array, uint64_t offset) {
    const vtx_layout *nested = array->member->nested;
    return !nested || offset >= array->start + nested->size;
}

/* Whether `partner` looks like the other side's declaration of the same thing. An array of structs
 * is the cause only if the first element agreed; else the cause is inside that. */
static bool is_declared_twice(const vtx_comparison *c, int side, const vtx_level *own,
                              const vtx_level *partner) {
    const vtx_member *a = own->member;
    const vtx_member *b = partner->member;
    if (partner->start != own->start)
        return false;
    if (a->array[0] != 0 && b->array[0] != 0)
        return (a->nested ? own->element != own->start
                          : !b->nested || own->element != own->start) &&
               is_past_first_element(partner, c->cursors[!side].at);
    if (a->nested || b->nested)
        return false;
    return strcmp(a->name, b->name) == 0 || (a->matrix_stride != 0 && b->matrix_stride != 0) ||
           (a->array[0] == 0 && b->array[0] == 0 && a->matrix_stride == 0 &&
            b->matrix_stride == 0 && vtx_type_describe(b->type).rows > 1);
}

/* Looks, from the inside out, for a member around the side's run that the other side declares
 * differently. Gives true if there is none. */
static bool compare_surroundings(vtx_comparison *c, int side) {
    vtx_cursor own = c->cursors[side];
    vtx_cursor other = {.root = c->sides[!side].layout};
    for (uint32_t i = own.depth; i-- > 0;) {
        const vtx_level found = own.levels[i];
        if (found.start >= c->done)
            continue;
        vtx_cursor_seek(&other, found.start);
        own.levels[i].element = found.start; /* the subject is all of the array */
        for (uint32_t j = other.depth; j-- > 0;) {
            blamed_level pair[2];
            pair[side] = (blamed_level){&own, i};
            pair[!side] = (blamed_level){&other, j};
            if (!is_declared_twice(c, side, &found, &other.levels[j]))
                continue;
            if (!compare_declared(c, pair))
                return false;
            break;
        }
    }
    return true;
}

/* A side that may leave members out does not lack one of which it declares a part. Gives true if
 * that is not the case. */
static VTX_NOINLINE bool compare_overlapping(vtx_comparison *c, int side) {
    const vtx_level *leaf = vtx_cursor_leaf(&c->cursors[side]);
    vtx_cursor other = {.root = c->sides[!side].layout};
    vtx_cursor_seek(&other, leaf->start);
    if (!c->sides[!side].may_omit || leaf->member->array[0] != 0 ||
        other.at >= vtx_member_end(leaf->member, leaf->start))
        return true;
    blamed_level pair[2];
    pair[side] = leaf_subject(&c->cursors[side]);
    pair[!side] = leaf_subject(&other);
    (void)differ_in_type(c, pair, other.at);
    if (c->error && c->sides[0].is_push && c->sides[1].is_push)
        vtx_report(c->error, VTX_ERROR_MISMATCH, "%s; if they are separate, give one an offset",
                   c->error->message);
    return false;
}

static bool report_lacking(vtx_comparison *c, int side) {
    if (!compare_overlapping(c, side))
        return false;
    const vtx_cursor *cursor = &c->cursors[side];
    const vtx_level *leaf = vtx_cursor_leaf(cursor);
    const vtx_type part =
        cursor->at > cursor->start ? vtx_type_describe(cursor->type).scalar : cursor->type;
    c->sides[side].member = leaf->member;
    return differ_at(
        c, leaf_subject(cursor), "%s at offset %" PRIu64 " in %.60s, but missing from %.60s",
        cursor->at > leaf->start ? vtx_type_name(part) : vtx_describe_member(leaf->member).text,
        cursor->at, c->sides[side].title, c->sides[!side].title);
}

static bool report_namesake(vtx_comparison *c, int side, const vtx_moved_member *moved) {
    blamed_level of = {&c->cursors[side], moved->level};
    uint64_t starts[2];
    starts[side] = level_of_subject(of)->start;
    starts[!side] = moved->namesake_start;
    c->sides[side].member = level_of_subject(of)->member;
    c->sides[!side].member = moved->namesake;
    vtx_cursor ours = {.root = c->sides[0].layout};
    vtx_cursor_seek(&ours, starts[0]);
    for (uint32_t i = 0; i < ours.depth; i++)
        if (ours.levels[i].member == c->sides[0].member)
            of = (blamed_level){&ours, i};
    return differ_at(c, of, "offset %" PRIu64 " in %.60s, but %" PRIu64 " in %.60s", starts[0],
                     c->sides[0].title, starts[1], c->sides[1].title);
}

/* Of two runs at one offset, neither of which has moved. */
static bool report_runs(vtx_comparison *c) {
    const blamed_level pair[2] = {leaf_subject(&c->cursors[0]), leaf_subject(&c->cursors[1])};
    const vtx_level *ours = level_of_subject(pair[0]);
    const vtx_level *theirs = level_of_subject(pair[1]);
    const bool both_matrices =
        ours->member->matrix_stride != 0 && theirs->member->matrix_stride != 0;
    if (both_matrices && ours->start == theirs->start && !compare_declared(c, pair))
        return false;
    if (ours->member->row_major != theirs->member->row_major &&
        c->cursors[0].type == c->cursors[1].type)
        return differ_in(c, pair, matrix_order(ours->member), matrix_order(theirs->member), "");
    return differ_in_type(c, pair, c->cursors[0].at);
}

/* Whether the other side lacks the member at this side's cursor, given that its own member there
 * has moved. It does not if the two have changed places. */
static bool is_lacking(const vtx_comparison *c, int side, const vtx_moved_member *theirs) {
    if (c->cursors[side].depth == 0 || c->sides[!side].may_omit)
        return false;
    const vtx_level *leaf = vtx_cursor_leaf(&c->cursors[side]);
    return leaf->start >= c->done &&
           !vtx_uses_name_at(c->sides[!side].layout, leaf->member->name, theirs->namesake_start);
}

bool vtx_explain_difference(vtx_comparison *c) {
    const int first = c->cursors[1].at < c->cursors[0].at;
    if (!compare_surroundings(c, first) || !compare_surroundings(c, !first))
        return false;
    const vtx_moved_member moved[2] = {vtx_find_moved(c, 0), vtx_find_moved(c, 1)};
    if (!moved[0].namesake && !moved[1].namesake)
        return c->cursors[0].at == c->cursors[1].at ? report_runs(c) : report_lacking(c, first);
    /* A member that one side lacks is blamed before those that moved up because of it. */
    for (int side = 0; side < 2; side++)
        if (!moved[side].namesake && is_lacking(c, side, &moved[!side]))
            return report_lacking(c, side);
    const int side = moved[first].namesake ? first : !first;
    return report_namesake(c, side, &moved[side]);
}
