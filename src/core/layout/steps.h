/* The steps of a call that takes its records, or a source's values, by index. */
#ifndef VTX_CORE_LAYOUT_STEPS_H
#define VTX_CORE_LAYOUT_STEPS_H

#include "core/layout/index_list.h"

typedef struct vtx_steps {
    vtx_index_list list;
    size_t first, count; /* positions in the list */
    /* One more than the greatest index that a step uses, with base_vertex; 0 if none uses one. */
    uint64_t end;
} vtx_steps;

/* vtx_index_end, or the writer's faster twin. */
typedef uint64_t vtx_index_scanner(const vtx_index_list *list, size_t first, size_t count);

/* Checks and scans the indices of `count` steps. Messages start with `owner`. */
bool vtx_steps_open(vtx_steps *steps, const vtx_indices *indices, size_t first, size_t count,
                    vtx_index_scanner *scan, const char *owner, vtx_error *error);

/* Checks that each step chooses one of `available` things. Otherwise the message names the first
 * step that does not, and ends "but `holder` has `available` `things`". */
bool vtx_check_steps(const vtx_steps *steps, uint64_t available, const char *owner,
                     const char *holder, const char *things, vtx_error *error);

/* How many things of `size` bytes, `stride` apart, lie in `room` bytes. */
static inline uint64_t vtx_count_within(size_t room, size_t size, size_t stride) {
    return room < size ? 0 : stride == 0 ? UINT64_MAX : (room - size) / stride + 1;
}

#endif
