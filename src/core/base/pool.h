/* Memory that is released all at once, and lists that grow in it. */
#ifndef VTX_CORE_BASE_POOL_H
#define VTX_CORE_BASE_POOL_H

#include "vtxlayout/error.h"

typedef struct vtx_pool {
    vtx_allocator allocator; /* a chosen one */
    union vtx_pool_link *newest;
} vtx_pool;

/* `count` zeroed items, or NULL and VTX_ERROR_MEMORY. */
void *vtx_pool_allocate(vtx_pool *pool, size_t count, size_t item_size, vtx_error *error);

/* For calls that take an allocator. What they allocate stays until the pool is released. */
vtx_allocator vtx_pool_allocator(vtx_pool *pool);

void vtx_pool_release(vtx_pool *pool);

/* Starts zeroed. Its items move when it grows, and always stay in the same pool. */
typedef struct vtx_list {
    void *items;
    size_t count, capacity;
} vtx_list;

/* Appends a copy of *item, which is not in the list. */
bool vtx_list_push(vtx_list *list, vtx_pool *pool, const void *item, size_t item_size,
                   vtx_error *error);

/* In n log n time, and in place. */
void vtx_list_sort(vtx_list *list, size_t item_size, int (*compare)(const void *, const void *));

#endif
