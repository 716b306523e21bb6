#include "shader/compare/cursor.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "core/layout/layout.h"
#include "core/layout/path.h"
#include "core/layout/trail.h"
#include "core/layout/type.h"

#include <inttypes.h>
#include <string.h>

/* Where in offset order the last member stands that starts at or before `offset`; else 0. */
static size_t rank_of_member_at(const vtx_layout *layout, uint64_t offset) {
    size_t first = 0;
    size_t end = layout->member_count;
    while (end - first > 1) {
        const size_t middle = first + (end - first) / 2;
        *(vtx_member_by_offset(layout, middle)->offset <= offset ? &first : &end) = middle;
    }
    return first;
}

/* The last element that starts at or before `offset`, and the one after it or VTX_NO_OFFSET. All
 * three count from the member's start. What is no array has one element. */
static uint64_t element_at(const vtx_member *member, uint64_t offset, uint64_t *next) {
    uint64_t element = 0;
    *next = VTX_NO_OFFSET;
    for (uint32_t i = 0; i < vtx_array_rank(member->array); i++) {
        const uint64_t stride = member->array_stride[i];
        const uint64_t last =
            member->array[i] == VTX_RUNTIME_SIZED ? UINT64_MAX : member->array[i] - 1;
        const uint64_t index = VTX_MIN((offset - element) / stride, last);
        element += index * stride;
        if (index < last)
            *next = element + stride;
    }
    return element;
}

static uint64_t offset_within(uint64_t offset, uint64_t start) {
    return offset > start ? offset - start : 0;
}

/* Within one scalar, vector or matrix. */
static bool seek_run(vtx_cursor *cursor, const vtx_level *level, uint64_t offset) {
    const vtx_member *member = level->member;
    const vtx_type_info info = vtx_type_describe(member->type);
    const uint32_t count = member->row_major ? info.rows : info.columns;
    const uint32_t length = member->row_major ? info.columns : info.rows;
    const uint32_t size = vtx_scalar_size(member->type, member->rules) *
                          (vtx_type_is_packed(member->type) ? 1 : length);
    cursor->type = count > 1 ? VTX_VEC(info.scalar, length) : member->type;
    for (uint32_t i = 0; i < count; i++) {
        cursor->start = level->element + (uint64_t)i * member->matrix_stride;
        cursor->end = cursor->start + size;
        if (cursor->end > offset)
            return true;
    }
    return false;
}

static bool seek_in_struct(vtx_cursor *cursor, const vtx_layout *layout, uint64_t start,
                           uint64_t offset);

static bool seek_in_element(vtx_cursor *cursor, const vtx_level *level, uint64_t offset) {
    return level->member->nested
               ? seek_in_struct(cursor, level->member->nested, level->element, offset)
               : seek_run(cursor, level, offset);
}

static bool seek_in_member(vtx_cursor *cursor, vtx_level *level, uint64_t offset) {
    if (vtx_member_is_padding(level->member)) {
        cursor->start = level->start;
        cursor->end = level->start + level->member->size;
        return cursor->stops_at_padding && cursor->end > offset;
    }
    uint64_t next = 0;
    level->element += element_at(level->member, offset_within(offset, level->start), &next);
    if (seek_in_element(cursor, level, offset))
        return true;
    if (next == VTX_NO_OFFSET || offset <= level->element) /* the latter: all of it is padding */
        return false;
    level->element = level->start + next;
    return seek_in_element(cursor, level, offset);
}

static bool seek_in_struct(vtx_cursor *cursor, const vtx_layout *layout, uint64_t start,
                           uint64_t offset) {
    vtx_level *level = &cursor->levels[cursor->depth++];
    for (size_t n = rank_of_member_at(layout, offset_within(offset, start));
         n < layout->member_count; n++) {
        level->member = vtx_member_by_offset(layout, n);
        level->start = level->element = start + level->member->offset;
        if (seek_in_member(cursor, level, offset))
            return true;
    }
    cursor->depth--;
    return false;
}

void vtx_cursor_seek(vtx_cursor *cursor, uint64_t offset) {
    cursor->depth = 0;
    if (offset == VTX_NO_OFFSET || !seek_in_struct(cursor, cursor->root, 0, offset))
        cursor->start = cursor->end = VTX_NO_OFFSET;
    cursor->at = VTX_MAX(cursor->start, offset);
}

void vtx_put_level(vtx_text *text, const vtx_level *level, bool indexed) {
    const vtx_member *member = level->member;
    vtx_put(text, "%s", vtx_shorten(member->name, strlen(member->name)).text);
    uint64_t rest = level->element - level->start;
    for (uint32_t i = 0; indexed && i < vtx_array_rank(member->array); i++) {
        vtx_put(text, "[%" PRIu64 "]", rest / member->array_stride[i]);
        rest %= member->array_stride[i];
    }
}
