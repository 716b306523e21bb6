/* A heapsort, because qsort may allocate. It is inlined, so that each use gets its own item size
 * and comparison as constants. */
#ifndef VTX_CORE_BASE_SORT_H
#define VTX_CORE_BASE_SORT_H

#include "core/base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct vtx_sorting {
    void *items;
    size_t item_size;
    bool (*precedes)(const void *a, const void *b, const void *context);
    const void *context;
} vtx_sorting;

static VTX_ALWAYS_INLINE bool vtx_item_precedes(vtx_sorting list, size_t a, size_t b) {
    const char *items = list.items;
    return list.precedes(items + a * list.item_size, items + b * list.item_size, list.context);
}

static VTX_ALWAYS_INLINE void vtx_swap_items(vtx_sorting list, size_t a, size_t b) {
    char *first = (char *)list.items + a * list.item_size;
    char *second = (char *)list.items + b * list.item_size;
    for (size_t done = 0; done < list.item_size; done += sizeof(uint64_t)) {
        const size_t size =
            list.item_size - done < sizeof(uint64_t) ? list.item_size - done : sizeof(uint64_t);
        uint64_t held = 0;
        memcpy(&held, first + done, size);
        memcpy(first + done, second + done, size);
        memcpy(second + done, &held, size);
    }
}

static VTX_ALWAYS_INLINE void vtx_sift_down(vtx_sorting heap, size_t count, size_t parent) {
    for (size_t child = 2 * parent + 1; child < count; parent = child, child = 2 * parent + 1) {
        child += child + 1 < count && vtx_item_precedes(heap, child, child + 1);
        if (!vtx_item_precedes(heap, parent, child))
            return;
        vtx_swap_items(heap, parent, child);
    }
}

/* Not stable. Items that are in order already cost one pass. */
static VTX_ALWAYS_INLINE void vtx_sort(vtx_sorting list, size_t count) {
    size_t sorted = 1;
    while (sorted < count && vtx_item_precedes(list, sorted - 1, sorted))
        sorted++;
    if (sorted >= count)
        return;
    for (size_t parent = count / 2; parent-- > 0;)
        vtx_sift_down(list, count, parent);
    while (--count > 0) {
        vtx_swap_items(list, 0, count);
        vtx_sift_down(list, count, 0);
    }
}

#endif
