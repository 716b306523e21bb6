/* The caller's vtx_indices, checked and ready to read. */
#ifndef VTX_CORE_LAYOUT_INDEX_LIST_H
#define VTX_CORE_LAYOUT_INDEX_LIST_H

#include "core/base/compiler.h"
#include "vtxlayout/indices.h"

#include <string.h>

typedef struct vtx_index_list {
    const uint8_t *data;
    size_t unit; /* the bytes of one index; 0 if they are sequential */
    size_t stride;
    size_t count;
    size_t size; /* from the first index to the end of the last */
    uint32_t vertex_count, base_vertex;
    bool restart;
} vtx_index_list;

/* What vtx_index_at gives for a restart. */
#define VTX_RESTART UINT64_MAX

/* The message calls the type `what`. */
bool vtx_check_index_type(vtx_type type, const char *what, vtx_error *error);

/* For indices that have been checked before. It leaves `size` 0. */
static inline vtx_index_list vtx_index_list_of(const vtx_indices *indices) {
    vtx_index_list list = {.count = indices->count,
                           .vertex_count = indices->vertex_count,
                           .base_vertex = indices->base_vertex};
    if (!indices->sequential) {
        list.data = indices->data;
        list.unit = indices->type == VTX_U8 ? 1 : indices->type == VTX_U16 ? 2 : 4;
        list.stride = indices->stride != 0 ? indices->stride : list.unit;
        list.restart = indices->restart;
    }
    return list;
}

/* Checks all but the topology and the indices' values. Messages start with "indices", so that a
 * caller can put their owner's name in front. */
bool vtx_index_list_open(const vtx_indices *indices, vtx_index_list *list, vtx_error *error);

static inline uint32_t vtx_all_ones(size_t unit) {
    return UINT32_MAX >> (32 - 8 * unit);
}

static VTX_ALWAYS_INLINE uint32_t vtx_load_index(const uint8_t *from, size_t unit) {
    uint16_t narrow = 0;
    uint32_t wide = 0;
    if (unit == 1)
        return *from;
    if (unit == 2)
        memcpy(&narrow, from, 2);
    else
        memcpy(&wide, from, 4);
    return narrow | wide;
}

/* Without base_vertex. */
static inline uint64_t vtx_index_at(const vtx_index_list *list, size_t position) {
    if (list->unit == 0)
        return position;
    const uint32_t index = vtx_load_index(list->data + position * list->stride, list->unit);
    return list->restart && index == vtx_all_ones(list->unit) ? VTX_RESTART : index;
}

/* One more than the greatest of `count` indices from position `first` on, without base_vertex;
 * 0 if there are only restarts. */
uint64_t vtx_index_end(const vtx_index_list *list, size_t first, size_t count);

/* What an index must be below, to keep to vertex_count and to choose one of `available` things
 * once base_vertex is added. */
uint64_t vtx_index_limit(const vtx_index_list *list, uint64_t available);

/* The first position from `first` on whose index is `limit` or more. There must be one. */
size_t vtx_find_index_past(const vtx_index_list *list, size_t first, uint64_t limit);

#endif
