#include "difference.h"

#include "cli/structs.h"
#include "core/base/arithmetic.h"
#include "core/layout/rules.h"
#include "print.h"

/* The roomy side is the one with the larger offset, stride or size; the other is the snug one. */
typedef struct cause {
    const char *kind;
    uint32_t roomy, snug; /* the bytes of what `kind` names, on each side */
} cause;

static void put_cause(cause why, bool own_is_roomy) {
    printf("\"cause\": \"%s\", \"own_is_roomy\": %s, \"roomy\": %" PRIu32 ", \"snug\": %" PRIu32
           "}",
           why.kind, own_is_roomy ? "true" : "false", why.roomy, why.snug);
}

static uint32_t data_bytes(const vtx_member *member) {
    const vtx_usage usage = vtx_member_usage(member);
    return usage.size - usage.padding;
}

/* Neither is the first of its struct, and the members before them start alike. */
static cause cause_of_move(const vtx_member *roomy, const vtx_member *snug) {
    const vtx_rule_set *rules = &vtx_rule_sets[roomy->rules];
    if (roomy[-1].offset + roomy[-1].size > snug->offset) {
        const bool is_padding = data_bytes(&roomy[-1]) == data_bytes(&snug[-1]);
        return (cause){is_padding ? "previous_padding" : "previous_size", roomy[-1].size,
                       snug[-1].size};
    }
    if (snug->offset % roomy->align == 0)
        return (cause){"crosses_row", rules->register_size, 0};
    const bool is_aggregate = roomy->nested || roomy->array[0] != 0 || roomy->matrix_stride != 0;
    const bool starts_row = is_aggregate && roomy->align == rules->aggregate_align;
    return (cause){starts_row ? "starts_row" : "alignment", roomy->align, snug->align};
}

/* The innermost of the member's strides that is not the twin's, or 0. The rest follow from it. */
static uint32_t odd_stride(const vtx_member *member, const vtx_member *twin) {
    if (member->matrix_stride != twin->matrix_stride)
        return member->matrix_stride;
    for (size_t i = array_rank(member); i-- > 0;)
        if (member->array_stride[i] != twin->array_stride[i])
            return member->array_stride[i];
    return 0;
}

static cause cause_of_stride(const vtx_member *roomy, const vtx_member *snug) {
    const uint32_t row = vtx_rule_sets[roomy->rules].aggregate_align;
    const uint32_t wide = odd_stride(roomy, snug);
    const uint32_t narrow = odd_stride(snug, roomy);
    if (row != 0 && wide == vtx_round_up(narrow, row))
        return (cause){"stride_rows", row, 0};
    if (wide == vtx_round_up(narrow, roomy->align))
        return (cause){"stride_alignment", roomy->align, snug->align};
    return (cause){"stride_size", wide, narrow};
}

static void put_member(size_t row, const vtx_member *own, const vtx_member *plain,
                       const vtx_member *other) {
    printf(", \"difference\": {\"row\": %zu, ", row);
    const bool has_moved = own->offset != other->offset;
    const bool own_is_roomy =
        has_moved ? own->offset > other->offset : odd_stride(own, other) > odd_stride(other, own);
    const vtx_member *roomy = own_is_roomy ? own : other;
    const vtx_member *snug = own_is_roomy ? other : own;
    if (!plain || (has_moved ? own->offset != plain->offset : odd_stride(own, plain) != 0))
        put_cause((cause){"by_hand", 0, 0}, own_is_roomy);
    else
        put_cause(has_moved ? cause_of_move(roomy, snug) : cause_of_stride(roomy, snug),
                  own_is_roomy);
}

/* *row counts the members passed, at any depth. Where a struct starts alike, a member within it
 * makes a better example than its stride. */
static bool put_first_member(size_t *row, const vtx_layout *own, const vtx_layout *plain,
                             const vtx_layout *other) {
    for (size_t i = 0; i < own->member_count; i++) {
        const vtx_member *here = &own->members[i];
        const vtx_member *there = &other->members[i];
        const vtx_member *by_rules = plain ? &plain->members[i] : NULL;
        const size_t own_row = (*row)++;
        if (here->offset == there->offset && here->nested &&
            put_first_member(row, here->nested, by_rules ? by_rules->nested : NULL, there->nested))
            return true;
        if (here->offset != there->offset || odd_stride(here, there) != 0) {
            put_member(own_row, here, by_rules, there);
            return true;
        }
    }
    return false;
}

void put_difference(const vtx_layout *own, const vtx_layout *plain, const vtx_layout *other) {
    if (put_first_member(&(size_t){0}, own, plain, other))
        return;
    const bool own_is_roomy = own->stride > other->stride;
    const vtx_layout *roomy = own_is_roomy ? own : other;
    const vtx_layout *snug = own_is_roomy ? other : own;
    if (plain && plain->stride == own->stride && roomy->stride > snug->stride &&
        roomy->stride == vtx_round_up(snug->stride, roomy->align)) {
        fputs(", \"difference\": {", stdout);
        put_cause((cause){"rounded_size", roomy->align, snug->align}, own_is_roomy);
    }
}
