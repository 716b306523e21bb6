/* Paths and names inside a layout. */
#ifndef VTX_CORE_LAYOUT_PATH_H
#define VTX_CORE_LAYOUT_PATH_H

#include "vtxlayout/layout.h"

typedef struct vtx_path_end {
    vtx_member member; /* as vtx_layout_find gives it */
    /* If the path ends in an index: how many elements there are from that one on, or
     * VTX_RUNTIME_SIZED, and their stride. Else both are 0. */
    uint32_t elements_left, element_stride;
} vtx_path_end;

/* A whole record as a member at offset 0, for a path to start from. Its size is the layout's. */
vtx_member vtx_layout_as_member(const vtx_layout *layout);

/* Element 0 of an array: the same offset, one dimension fewer, and the size of that element. */
vtx_member vtx_member_element(const vtx_member *array);

/* Follows a path from `start`: it begins with a name if that is a struct, and with an index if it
 * is an array. Offsets add to start->offset. */
bool vtx_path_follow(const vtx_member *start, const char *path, vtx_path_end *end,
                     vtx_error *error);

/* In at most logarithmic time. NULL if there is none. */
const vtx_member *vtx_member_named(const vtx_layout *layout, const char *name, size_t length);

/* True for a name that starts with _pad. */
bool vtx_member_is_padding(const vtx_member *member);

#endif
