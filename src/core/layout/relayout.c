/* A layout's members under other rules. */
#include "core/layout/relayout.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/base/memory.h"
#include "core/base/pool.h"
#include "core/layout/place.h"
#include "core/layout/rules.h"
#include "core/layout/seen.h"
#include "vtxlayout/inspect.h"

#include <string.h>

vtx_field vtx_field_like(const vtx_member *member, vtx_rules rules) {
    vtx_field field = {.name = member->name, .type = member->type, .row_major = member->row_major};
    memcpy(field.array, member->array, sizeof field.array);
    field.packed = member->packed && vtx_rule_sets[rules].has_packed_vectors;
    return field;
}

bool vtx_same_place(const vtx_member *a, const vtx_member *b) {
    return a->offset == b->offset && a->matrix_stride == b->matrix_stride &&
           memcmp(a->array_stride, b->array_stride, sizeof a->array_stride) == 0;
}

static bool places_members(vtx_rules rules) {
    return (uint32_t)rules < VTX_RULES_COUNT && !vtx_rule_sets[rules].given_places;
}

/* ---- laying out again ---- */

typedef struct describer {
    vtx_pool pool;
    vtx_seen seen;
    vtx_rules rules;
    vtx_error *error;
} describer;

/* Each distinct struct is described once. */
static const vtx_struct_desc *describe_struct(describer *d, const vtx_layout *layout) {
    const vtx_struct_desc *known = vtx_seen_find(&d->seen, layout)->other;
    if (known)
        return known;
    vtx_struct_desc *desc = vtx_pool_allocate(&d->pool, 1, sizeof *desc, d->error);
    vtx_field *fields =
        desc ? vtx_pool_allocate(&d->pool, layout->member_count, sizeof *fields, d->error) : NULL;
    if (!fields || !vtx_seen_add(&d->seen, layout, d->error))
        return NULL;
    *desc = (vtx_struct_desc){layout->name, fields, layout->member_count, 0};
    vtx_seen_find(&d->seen, layout)->other = desc;
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        fields[i] = vtx_field_like(member, d->rules);
        fields[i].nested = member->nested ? describe_struct(d, member->nested) : NULL;
        if (member->nested && !fields[i].nested)
            return NULL;
    }
    return desc;
}

vtx_layout *vtx_layout_create_like(const vtx_layout *layout, vtx_rules rules,
                                   const vtx_allocator *allocator, vtx_error *error) {
    if (!layout) {
        vtx_report(error, VTX_ERROR_ARGUMENT, "layout is NULL");
        return NULL;
    }
    if (!places_members(rules)) {
        vtx_report(error, VTX_ERROR_ARGUMENT,
                   "rules: %s cannot place members; choose a rule set such as std140",
                   vtx_rules_name(rules));
        return NULL;
    }
    describer d = {.rules = rules, .error = error};
    if (!vtx_allocator_choose(allocator, &d.pool.allocator, error))
        return NULL;
    vtx_seen_init(&d.seen, &d.pool.allocator);
    const vtx_struct_desc *desc = describe_struct(&d, layout);
    vtx_seen_release(&d.seen);
    vtx_layout *result = desc ? vtx_layout_create(desc, rules, allocator, error) : NULL;
    vtx_pool_release(&d.pool);
    return result;
}

/* ---- whether a layout follows a rule set ---- */

/* A struct that follows the rules, with the size and alignment that they give it. */
typedef struct followed {
    const vtx_layout *layout;
    uint32_t size, align;
} followed;

/* Nothing may be allocated, so only recent structs are remembered. That is enough to visit a struct
 * once however often the one above it holds it. */
#define REMEMBERED_STRUCTS 251

typedef struct follower {
    vtx_rules rules;
    followed recent[REMEMBERED_STRUCTS];
} follower;

/* Whether the rules put the member where it is, after what *outer holds so far; then adds it.
 * Not inlined, so that its locals stay out of the recursion. */
static VTX_NOINLINE bool member_is_in_place(const vtx_member *member, const followed *inner,
                                            vtx_rules rules, followed *outer) {
    const vtx_field field = vtx_field_like(member, rules);
    const vtx_layout nested = {.size = inner->size,
                               .align = inner->align,
                               .stride = (uint32_t)vtx_round_up(inner->size, inner->align)};
    vtx_member placed;
    if (!vtx_place_field(&field, member->nested ? &nested : NULL, rules, outer->size, &placed,
                         NULL))
        return false;
    outer->size = placed.offset + placed.size;
    outer->align = VTX_MAX(outer->align, placed.align);
    return vtx_same_place(&placed, member);
}

static bool struct_follows(follower *f, const vtx_layout *layout, followed *result) {
    followed *remembered = &f->recent[(uintptr_t)layout % REMEMBERED_STRUCTS];
    if (remembered->layout == layout) {
        *result = *remembered;
        return true;
    }
    *result = (followed){layout, 0, VTX_MAX(vtx_rule_sets[f->rules].aggregate_align, 1)};
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        followed inner = {.align = 1};
        if ((member->nested && !struct_follows(f, member->nested, &inner)) ||
            !member_is_in_place(member, &inner, f->rules, result))
            return false;
        const bool next_is_too_close =
            member->nested && i + 1 < layout->member_count &&
            member[1].offset < member->offset + vtx_least_distance(inner.size, f->rules);
        if (next_is_too_close)
            return false;
    }
    *remembered = *result;
    return true;
}

bool vtx_layout_follows(const vtx_layout *layout, vtx_rules rules) {
    follower f = {.rules = rules};
    followed root;
    return layout && places_members(rules) && struct_follows(&f, layout, &root);
}
