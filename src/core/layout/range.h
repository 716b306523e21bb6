/* Where the records of a vtx_range lie in a buffer. */
#ifndef VTX_CORE_LAYOUT_RANGE_H
#define VTX_CORE_LAYOUT_RANGE_H

#include "vtxlayout/layout.h"

typedef struct vtx_span {
    vtx_member record; /* at offset 0: the layout, unnamed, or an element of range.array */
    size_t start;      /* of record range.first */
    size_t stride;
    uint32_t size;      /* the bytes that writing a whole record covers */
    uint32_t last_size; /* the same for the last one, whose tail a neighbour may use */
    size_t last_start;
    size_t end; /* last_start + last_size; 0 for an empty range */
} vtx_span;

/* The layout's runtime-sized array, or NULL. */
const vtx_member *vtx_runtime_array(const vtx_layout *layout);

/* WebGPU's rule: the struct with one element in its runtime-sized array, padded to `align`. */
uint32_t vtx_min_binding_size(const vtx_layout *layout, uint32_t align);

/* For a reader, before it hands the layout out. SPIR-V does not say where a block ends, so its
 * stride stops at the last member, short of what the APIs ask a buffer to have. */
void vtx_raise_binding_size(const vtx_layout *layout, uint32_t size);

bool vtx_range_resolve(const vtx_layout *layout, vtx_range range, vtx_span *span, vtx_error *error);

#endif
