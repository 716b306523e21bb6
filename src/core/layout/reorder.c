/* The order of a struct's members that wastes the fewest bytes: a branch and bound search. */
#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/base/memory.h"
#include "core/base/pool.h"
#include "core/layout/layout.h"
#include "core/layout/path.h"
#include "core/layout/range.h"
#include "core/layout/relayout.h"
#include "core/layout/rules.h"
#include "vtxlayout/inspect.h"

#include <string.h>

/* The budget grows with the struct, so that the time is linear in a shader's size. */
#define STEPS_FOR_EACH_MEMBER 4096

typedef struct movable {
    size_t index; /* in the layout's members */
    uint32_t align, size;
} movable;

/* Members of one alignment and size can stand for each other, so the search orders these groups. */
typedef struct member_group {
    const movable *members;
    size_t count, placed;
} member_group;

/* One position of the order that is being tried. */
typedef struct position {
    uint64_t start; /* where the member before it ends */
    /* The next choice. Each group has two turns: first the groups that fit here without padding
     * are tried, and then the others. */
    size_t turn;
    member_group *chosen;
} position;

typedef struct order_search {
    member_group *groups;
    size_t group_count, member_count;
    position *positions; /* one more than there are members */
    size_t *best_order;
    uint64_t best_size, bytes_left, steps_left;
    uint32_t end_align, register_size;
} order_search;

static int compare_movables(const void *left, const void *right) {
    const movable *a = left;
    const movable *b = right;
    if (a->align != b->align)
        return a->align > b->align ? -1 : 1;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

static uint64_t offset_after(const order_search *search, uint64_t end, const movable *member) {
    const uint64_t offset = vtx_round_up(end, member->align);
    const uint32_t unit = search->register_size;
    return unit != 0 && offset % unit + member->size > unit ? vtx_round_up(offset, unit) : offset;
}

/* No order that starts as this one does can be smaller. */
static uint64_t least_size(const order_search *search, const position *at) {
    return vtx_round_up(at->start + search->bytes_left, search->end_align);
}

/* Places the next member that is worth trying at this position, if there is one. */
static bool choose_next(order_search *search, position *at) {
    if (least_size(search, at) >= search->best_size)
        return false;
    for (; at->turn < 2 * search->group_count && search->steps_left > 0; at->turn++) {
        const bool wants_no_gap = at->turn < search->group_count;
        member_group *group = &search->groups[at->turn - (wants_no_gap ? 0 : search->group_count)];
        search->steps_left--;
        if (group->placed == group->count)
            continue;
        const uint64_t offset = offset_after(search, at->start, group->members);
        if ((offset == at->start) != wants_no_gap)
            continue;
        at->turn++;
        at->chosen = group;
        at[1] = (position){.start = offset + group->members->size};
        group->placed++;
        search->bytes_left -= group->members->size;
        return true;
    }
    return false;
}

/* All members are placed. */
static void keep_as_best(order_search *search) {
    search->best_size = least_size(search, &search->positions[search->member_count]);
    for (size_t i = 0; i < search->group_count; i++)
        search->groups[i].placed = 0;
    for (size_t i = 0; i < search->member_count; i++) {
        member_group *group = search->positions[i].chosen;
        search->best_order[i] = group->members[group->placed++].index;
    }
    search->steps_left -= VTX_MIN(search->steps_left, search->member_count);
}

static void run_search(order_search *search) {
    position *at = search->positions;
    for (;;) {
        if (at == &search->positions[search->member_count] &&
            least_size(search, at) < search->best_size)
            keep_as_best(search);
        if (choose_next(search, at)) {
            at++;
            continue;
        }
        if (at-- == search->positions)
            return;
        at->chosen->placed--;
        search->bytes_left += at->chosen->members->size;
    }
}

static void form_groups(order_search *search, movable *members) {
    vtx_list_sort(&(vtx_list){members, search->member_count, search->member_count}, sizeof *members,
                  compare_movables);
    for (size_t i = 0; i < search->member_count; i++) {
        if (i == 0 || members[i].align != members[i - 1].align ||
            members[i].size != members[i - 1].size)
            search->groups[search->group_count++].members = &members[i];
        search->groups[search->group_count - 1].count++;
        search->bytes_left += members[i].size;
    }
}

/* Fills `order` with indices of members. *count is 0 if no order makes the struct smaller. */
static bool find_order(const vtx_layout *layout, size_t *order, size_t *count, vtx_pool *pool,
                       vtx_error *error) {
    const size_t most = layout->member_count;
    const vtx_member *array = vtx_runtime_array(layout);
    const uint32_t size = vtx_layout_usage(layout).size;
    order_search search = {
        .groups = vtx_pool_allocate(pool, most, sizeof(member_group), error),
        .positions = vtx_pool_allocate(pool, most + 1, sizeof(position), error),
        .best_size = size,
        .steps_left = (uint64_t)most * STEPS_FOR_EACH_MEMBER,
        .end_align = array ? array->align : layout->align,
        .register_size = vtx_rule_sets[layout->rules].register_size,
    };
    movable *members = vtx_pool_allocate(pool, most, sizeof *members, error);
    if (!search.groups || !search.positions || !members)
        return false;
    size_t fixed = 0;
    for (size_t i = 0; i < most; i++) {
        const vtx_member *member = &layout->members[i];
        if (member == array || vtx_member_is_padding(member))
            continue;
        /* A member that fills whole units of the struct's alignment can always come first. */
        if (member->size % layout->align == 0) {
            order[fixed++] = i;
            search.positions[0].start += member->size;
        } else {
            members[search.member_count++] = (movable){i, member->align, member->size};
        }
    }
    search.best_order = order + fixed;
    form_groups(&search, members);
    run_search(&search);
    *count = fixed + search.member_count;
    if (array)
        order[(*count)++] = most - 1;
    if (search.best_size >= size)
        *count = 0;
    return true;
}

/* In the pool, where it borrows the nested structs. *placed is NULL if the rules refuse it. */
static bool lay_out_in_order(const vtx_layout *layout, const size_t *order, size_t count,
                             vtx_pool *pool, const vtx_layout **placed, vtx_error *error) {
    vtx_field *fields = vtx_pool_allocate(pool, count, sizeof *fields, error);
    const vtx_layout **nested = vtx_pool_allocate(pool, count, sizeof(const vtx_layout *), error);
    if (!fields || !nested)
        return false;
    for (size_t i = 0; i < count; i++) {
        const vtx_member *member = &layout->members[order[i]];
        fields[i] = vtx_field_like(member, layout->rules);
        fields[i].align = member->align;
        fields[i].size = member->size;
        nested[i] = member->nested;
    }
    const vtx_allocator from_pool = vtx_pool_allocator(pool);
    vtx_error refusal;
    *placed = vtx_layout_create_over(&(vtx_struct_desc){layout->name, fields, count, 0}, nested,
                                     layout->rules, &from_pool, &refusal);
    return *placed || refusal.status != VTX_ERROR_MEMORY ||
           VTX_FAIL(error, refusal.status, "%s", refusal.message);
}

static bool reorder(const vtx_layout *layout, vtx_pool *pool, vtx_layout **better,
                    vtx_error *error) {
    size_t *order = vtx_pool_allocate(pool, layout->member_count, sizeof *order, error);
    size_t count = 0;
    const vtx_layout *placed = NULL;
    if (!order || !find_order(layout, order, &count, pool, error) ||
        (count > 0 && !lay_out_in_order(layout, order, count, pool, &placed, error)))
        return false;
    if (!placed || vtx_layout_usage(placed).size >= vtx_layout_usage(layout).size)
        return true;
    *better = vtx_layout_clone(placed, &pool->allocator, error);
    return *better != NULL;
}

bool vtx_layout_create_reordered(const vtx_layout *layout, vtx_layout **better,
                                 const vtx_allocator *allocator, vtx_error *error) {
    if (!layout || !better)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s is NULL", layout ? "better" : "layout");
    vtx_pool pool = {0};
    if (!vtx_allocator_choose(allocator, &pool.allocator, error))
        return false;
    vtx_layout *found = NULL;
    const bool searched =
        vtx_rule_sets[layout->rules].given_places || reorder(layout, &pool, &found, error);
    vtx_pool_release(&pool);
    if (searched)
        *better = found;
    return searched;
}
