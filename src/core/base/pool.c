#include "core/base/pool.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/base/memory.h"
#include "core/base/sort.h"

#include <string.h>

/* Stands before each allocation, and keeps it aligned. */
typedef union vtx_pool_link {
    struct {
        union vtx_pool_link *older, *newer;
    } neighbours;
    long double aligned_float;
    uint64_t aligned_integer;
} pool_link;

static void *allocate_uninitialised(vtx_pool *pool, size_t count, size_t item_size,
                                    vtx_error *error) {
    uint64_t size = 0;
    if (!vtx_multiply_add(count, item_size, sizeof(pool_link), PTRDIFF_MAX, &size)) {
        vtx_report(error, VTX_ERROR_MEMORY, "out of memory: %zu items do not fit", count);
        return NULL;
    }
    pool_link *link = vtx_allocate(&pool->allocator, (size_t)size, error);
    if (!link)
        return NULL;
    link->neighbours.older = pool->newest;
    link->neighbours.newer = NULL;
    if (pool->newest)
        pool->newest->neighbours.newer = link;
    pool->newest = link;
    return link + 1;
}

static void release_one(vtx_pool *pool, void *memory) {
    pool_link *link = (pool_link *)memory - 1;
    pool_link *older = link->neighbours.older;
    pool_link *newer = link->neighbours.newer;
    if (older)
        older->neighbours.newer = newer;
    if (newer)
        newer->neighbours.older = older;
    else
        pool->newest = older;
    vtx_release(&pool->allocator, link);
}

void *vtx_pool_allocate(vtx_pool *pool, size_t count, size_t item_size, vtx_error *error) {
    void *memory = allocate_uninitialised(pool, count, item_size, error);
    if (memory)
        memset(memory, 0, count * item_size);
    return memory;
}

static void *allocate_from_pool(void *pool, size_t size) {
    return allocate_uninitialised(pool, size, 1, NULL);
}

static void release_to_pool(void *pool, void *memory) {
    release_one(pool, memory);
}

vtx_allocator vtx_pool_allocator(vtx_pool *pool) {
    return (vtx_allocator){allocate_from_pool, release_to_pool, pool};
}

void vtx_pool_release(vtx_pool *pool) {
    while (pool->newest) {
        pool_link *link = pool->newest;
        pool->newest = link->neighbours.older;
        vtx_release(&pool->allocator, link);
    }
}

static bool grow_list(vtx_list *list, vtx_pool *pool, size_t item_size, vtx_error *error) {
    const size_t capacity = VTX_MAX(list->capacity * 2, 8);
    void *items = allocate_uninitialised(pool, capacity, item_size, error);
    if (!items)
        return false;
    if (list->items) {
        memcpy(items, list->items, list->count * item_size);
        release_one(pool, list->items);
    }
    list->items = items;
    list->capacity = capacity;
    return true;
}

bool vtx_list_push(vtx_list *list, vtx_pool *pool, const void *item, size_t item_size,
                   vtx_error *error) {
    if (list->count == list->capacity && !grow_list(list, pool, item_size, error))
        return false;
    memcpy((char *)list->items + list->count++ * item_size, item, item_size);
    return true;
}

typedef int item_order(const void *, const void *);

static bool compares_less(const void *a, const void *b, const void *compare) {
    return (*(item_order *const *)compare)(a, b) < 0;
}

void vtx_list_sort(vtx_list *list, size_t item_size, item_order *compare) {
    vtx_sort((vtx_sorting){list->items, item_size, compares_less, &compare}, list->count);
}
