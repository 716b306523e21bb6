#include "core/layout/match.h"

#include "core/layout/field.h"
#include "core/layout/layout.h"
#include "core/layout/path.h"
#include "core/layout/type.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* The two structs that are being compared, and where they are in the record. */
typedef struct comparison {
    const vtx_layout *ours, *theirs;
    uint32_t base;
    const vtx_trail *trail;
    vtx_error *error;
} comparison;

#define DIFFER(c, member, ...)                                                                     \
    VTX_FAIL_AT((c)->error, VTX_ERROR_MISMATCH, (&(vtx_trail){(c)->trail, (member)->name, 0}),     \
                __VA_ARGS__)

vtx_type_text vtx_describe_member(const vtx_member *member) {
    vtx_type_text result;
    const bool is_small_bool = vtx_type_kind(member->type) == VTX_KIND_BOOL &&
                               vtx_scalar_size(member->type, member->rules) == 1;
    int length = snprintf(result.text, sizeof result.text, "%s%s", is_small_bool ? "1-byte " : "",
                          member->nested ? "struct" : vtx_type_name(member->type));
    for (uint32_t i = 0; i < vtx_array_rank(member->array); i++) {
        char *end = result.text + length;
        const size_t room = sizeof result.text - (size_t)length;
        length += member->array[i] == VTX_RUNTIME_SIZED
                      ? snprintf(end, room, "[]")
                      : snprintf(end, room, "[%" PRIu32 "]", member->array[i]);
    }
    return result;
}

vtx_type vtx_stand_in(vtx_type type, vtx_rules rules) {
    const vtx_type_info info = vtx_type_describe(type);
    if (info.scalar == VTX_BOOL && vtx_scalar_size(VTX_BOOL, rules) == 4)
        return VTX_MAT(VTX_U32, info.columns, info.rows);
    return vtx_type_carrier(type);
}

bool vtx_same_type(const vtx_member *a, const vtx_member *b) {
    if (a->nested || b->nested)
        return a->nested && b->nested;
    if (a->type == b->type)
        return vtx_scalar_size(a->type, a->rules) == vtx_scalar_size(b->type, b->rules);
    return vtx_stand_in(a->type, a->rules) == b->type || vtx_stand_in(b->type, b->rules) == a->type;
}

static VTX_NOINLINE bool compare_types(const comparison *c, const vtx_member *ours,
                                       const vtx_member *theirs) {
    if (vtx_same_type(ours, theirs) && memcmp(ours->array, theirs->array, sizeof ours->array) == 0)
        return true;
    return DIFFER(c, ours, "%s in ours, but %s in theirs, at offset %" PRIu32,
                  vtx_describe_member(ours).text, vtx_describe_member(theirs).text,
                  c->base + ours->offset);
}

static const char *order_name(const vtx_member *member) {
    return member->row_major ? "row-major" : "column-major";
}

static VTX_NOINLINE bool compare_strides(const comparison *c, const vtx_member *ours,
                                         const vtx_member *theirs) {
    if (ours->row_major != theirs->row_major)
        return DIFFER(c, ours, "%s in ours, but %s in theirs", order_name(ours),
                      order_name(theirs));
    if (ours->matrix_stride != theirs->matrix_stride)
        return DIFFER(c, ours, "matrix stride %" PRIu32 " in ours, but %" PRIu32 " in theirs",
                      ours->matrix_stride, theirs->matrix_stride);
    for (size_t i = VTX_MAX_ARRAY_RANK; i-- > 0;)
        if (ours->array_stride[i] != theirs->array_stride[i])
            return DIFFER(c, ours, "array stride %" PRIu32 " in ours, but %" PRIu32 " in theirs",
                          ours->array_stride[i], theirs->array_stride[i]);
    return true;
}

/* The member of `other` with the same name. member may be NULL. */
static const vtx_member *namesake(const vtx_member *member, const vtx_layout *other) {
    return member ? vtx_member_named(other, member->name, strlen(member->name)) : NULL;
}

static bool report_missing(const comparison *c, const vtx_member *member, const char *here,
                           const char *there) {
    return DIFFER(c, member, "%s at offset %" PRIu32 " in %s, but missing from %s",
                  vtx_describe_member(member).text, c->base + member->offset, here, there);
}

static bool report_moved(const comparison *c, const vtx_member *ours, const vtx_member *theirs) {
    return DIFFER(c, ours, "offset %" PRIu32 " in ours, but %" PRIu32 " in theirs",
                  c->base + ours->offset, c->base + theirs->offset);
}

/* Whether the next member of each side, NULL past the last, are a pair. If they are not, a member
 * that one side lacks is blamed before those that moved up because of it. */
static VTX_NOINLINE bool compare_places(const comparison *c, const vtx_member *ours,
                                        const vtx_member *theirs) {
    const bool same_offset = ours && theirs && ours->offset == theirs->offset;
    if (same_offset && strcmp(ours->name, theirs->name) == 0)
        return true;
    const vtx_member *ours_there = namesake(ours, c->theirs);
    const vtx_member *theirs_here = namesake(theirs, c->ours);
    if (same_offset && !ours_there && !theirs_here)
        return true;
    const bool ours_is_first = ours && (!theirs || ours->offset <= theirs->offset);
    if (ours && !ours_there && (theirs_here || ours_is_first))
        return report_missing(c, ours, "ours", "theirs");
    if (theirs && !theirs_here && (ours_there || !ours_is_first))
        return report_missing(c, theirs, "theirs", "ours");
    return ours_is_first ? report_moved(c, ours, ours_there) : report_moved(c, theirs_here, theirs);
}

bool vtx_has_lost_its_name(const vtx_member *member) {
    const char *name = member->name;
    return name[0] == '_' && name[1] == 'm' && name[2] != '\0' &&
           name[2 + strspn(name + 2, "0123456789")] == '\0';
}

/* One side's way through its members, in the order of offsets. */
typedef struct cursor {
    const vtx_layout *layout, *other;
    size_t next;
    size_t beside; /* the last member of `other` that starts no later, or its first */
} cursor;

static bool lies_in_padding(cursor *at, const vtx_member *member) {
    while (at->beside + 1 < at->other->member_count &&
           vtx_member_by_offset(at->other, at->beside + 1)->offset <= member->offset)
        at->beside++;
    const vtx_member *padding = vtx_member_by_offset(at->other, at->beside);
    return vtx_member_is_padding(padding) && padding->offset <= member->offset &&
           member->size != 0 && member->offset + member->size <= padding->offset + padding->size;
}

/* Skips padding, also that which was stripped of its name. NULL after the last. */
static const vtx_member *next_member(cursor *at) {
    while (at->next < at->layout->member_count) {
        const vtx_member *member = vtx_member_by_offset(at->layout, at->next++);
        if (!vtx_member_is_padding(member) &&
            !(vtx_has_lost_its_name(member) && lies_in_padding(at, member)))
            return member;
    }
    return NULL;
}

static bool compare_structs(const comparison *c) {
    cursor our_cursor = {c->ours, c->theirs, 0, 0};
    cursor their_cursor = {c->theirs, c->ours, 0, 0};
    for (;;) {
        const vtx_member *ours = next_member(&our_cursor);
        const vtx_member *theirs = next_member(&their_cursor);
        if (!ours || !theirs)
            return (!ours && !theirs) || compare_places(c, ours, theirs);
        if (!compare_places(c, ours, theirs) || !compare_types(c, ours, theirs))
            return false;
        /* A difference inside a struct is the cause of one in its stride, so it comes first. */
        const vtx_trail trail = {c->trail, ours->name, vtx_array_rank(ours->array)};
        const comparison inner = {ours->nested, theirs->nested, c->base + ours->offset, &trail,
                                  c->error};
        if ((ours->nested && !compare_structs(&inner)) || !compare_strides(c, ours, theirs))
            return false;
    }
}

bool vtx_layout_match(const vtx_layout *ours, const vtx_layout *theirs, vtx_error *error) {
    if (!ours || !theirs)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s is NULL", ours ? "theirs" : "ours");
    return compare_structs(&(comparison){ours, theirs, 0, NULL, error});
}
