#include "core/layout/cache.h"

#include "core/base/fail.h"
#include "core/base/memory.h"
#include "core/base/pool.h"
#include "core/layout/layout.h"
#include "core/layout/relayout.h"
#include "core/layout/rules.h"
#include "core/layout/seen.h"

/* What one rule set makes of a struct. */
typedef struct cached_struct {
    const vtx_layout *again; /* NULL if the rules refuse it */
    bool follows;            /* nothing has moved */
} cached_struct;

struct vtx_layout_cache {
    vtx_pool pool; /* holds all but the cache itself and its tables */
    vtx_seen structs[VTX_RULES_EXPLICIT];
};

vtx_layout_cache *vtx_layout_cache_create(const vtx_allocator *allocator, vtx_error *error) {
    vtx_allocator chosen;
    vtx_layout_cache *cache = vtx_allocator_choose(allocator, &chosen, error)
                                  ? vtx_allocate(&chosen, sizeof *cache, error)
                                  : NULL;
    if (!cache)
        return NULL;
    cache->pool = (vtx_pool){chosen, NULL};
    for (size_t i = 0; i < VTX_COUNTOF(cache->structs); i++)
        vtx_seen_init(&cache->structs[i], &cache->pool.allocator);
    return cache;
}

void vtx_layout_cache_destroy(vtx_layout_cache *cache) {
    if (!cache)
        return;
    for (size_t i = 0; i < VTX_COUNTOF(cache->structs); i++)
        vtx_seen_release(&cache->structs[i]);
    vtx_pool_release(&cache->pool);
    vtx_release(&cache->pool.allocator, cache);
}

/* The nested structs are in the cache, and the rules took them. False if memory has run out. Not
 * inlined, to keep the frames of the recursion small. */
static VTX_NOINLINE bool place_over_cached(vtx_layout_cache *cache, const vtx_layout *layout,
                                           vtx_rules rules, cached_struct *result) {
    const size_t count = layout->member_count;
    vtx_pool scratch = {cache->pool.allocator, NULL};
    vtx_field *fields = vtx_pool_allocate(&scratch, count, sizeof *fields, NULL);
    const vtx_layout **nested = vtx_pool_allocate(&scratch, count, sizeof(vtx_layout *), NULL);
    vtx_error refusal = {.status = VTX_ERROR_MEMORY};
    result->follows = true;
    for (size_t i = 0; fields && nested && i < count; i++) {
        const vtx_member *member = &layout->members[i];
        fields[i] = vtx_field_like(member, rules);
        if (!member->nested)
            continue;
        const cached_struct *inner = vtx_seen_find(&cache->structs[rules], member->nested)->other;
        nested[i] = inner->again;
        result->follows &= inner->follows;
    }
    const vtx_allocator from_pool = vtx_pool_allocator(&cache->pool);
    if (fields && nested)
        result->again = vtx_layout_create_over(&(vtx_struct_desc){layout->name, fields, count, 0},
                                               nested, rules, &from_pool, &refusal);
    vtx_pool_release(&scratch);
    for (size_t i = 0; i < count; i++)
        result->follows &=
            result->again && vtx_same_place(&layout->members[i], &result->again->members[i]);
    return result->again || refusal.status != VTX_ERROR_MEMORY;
}

/* NULL if memory has run out. */
static const cached_struct *look_up_struct(vtx_layout_cache *cache, const vtx_layout *layout,
                                           vtx_rules rules) {
    vtx_seen *seen = &cache->structs[rules];
    const cached_struct *known = vtx_seen_find(seen, layout)->other;
    if (known)
        return known;
    bool is_refused = false;
    for (size_t i = 0; i < layout->member_count && !is_refused; i++) {
        if (!layout->members[i].nested)
            continue;
        const cached_struct *inner = look_up_struct(cache, layout->members[i].nested, rules);
        if (!inner)
            return NULL;
        is_refused = !inner->again;
    }
    cached_struct *result = vtx_pool_allocate(&cache->pool, 1, sizeof *result, NULL);
    if (!result || (!is_refused && !place_over_cached(cache, layout, rules, result)) ||
        !vtx_seen_add(seen, layout, NULL))
        return NULL;
    vtx_seen_find(seen, layout)->other = result;
    return result;
}

const vtx_layout *vtx_cached_layout_like(vtx_layout_cache *cache, const vtx_layout *layout,
                                         vtx_rules rules, vtx_error *error) {
    if (!cache) {
        vtx_report(error, VTX_ERROR_ARGUMENT, "cache is NULL");
        return NULL;
    }
    const cached_struct *found = layout && (uint32_t)rules < VTX_COUNTOF(cache->structs)
                                     ? look_up_struct(cache, layout, rules)
                                     : NULL;
    if (found && found->again)
        return found->again;
    /* This fails too, and its message has the whole path to the member. */
    const vtx_allocator from_pool = vtx_pool_allocator(&cache->pool);
    return vtx_layout_create_like(layout, rules, &from_pool, error);
}

bool vtx_cached_follows(vtx_layout_cache *cache, const vtx_layout *layout, vtx_rules rules) {
    const cached_struct *found = cache ? look_up_struct(cache, layout, rules) : NULL;
    return found ? found->follows : vtx_layout_follows(layout, rules);
}
