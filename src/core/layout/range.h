/* Where the records of a vtx_range lie in a buffer. */
#ifndef VTX_CORE_LAYOUT_RANGE_H
#define VTX_CORE_LAYOUT_RANGE_H

#include "core/layout/steps.h"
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

/* The layout's runtime-sized array, or NULL. Inline, so that a program that only lays out structs
 * links no code for ranges. */
static inline const vtx_member *vtx_runtime_array(const vtx_layout *layout) {
    const vtx_member *last = &layout->members[layout->member_count - 1];
    return last->array[0] == VTX_RUNTIME_SIZED ? last : NULL;
}

/* WebGPU's rule: the struct with one element in its runtime-sized array, padded to `align`. */
uint32_t vtx_min_binding_size(const vtx_layout *layout, uint32_t align);

/* For a reader, before it hands the layout out. SPIR-V does not say where a block ends, so its
 * stride stops at the last member, short of what the APIs ask a buffer to have. */
void vtx_raise_binding_size(const vtx_layout *layout, uint32_t size);

/* It does not look at range.indices. */
bool vtx_range_resolve(const vtx_layout *layout, vtx_range range, vtx_span *span, vtx_error *error);

#define VTX_RANGE_INDICES "range.indices" /* as messages name them */

/* Replaces the steps of a range with the records that they reach: from number `base_record` to that
 * of the greatest index. Fails if the layout has no such record. */
bool vtx_range_reach(const vtx_layout *layout, vtx_range *range, const vtx_steps *steps,
                     size_t base_record, vtx_error *error);

/* Fails, naming the first step whose record is not within the `size` bytes of `holder`. The last of
 * the span's records would end at `needed`, which is more. */
bool vtx_refuse_records(const vtx_steps *steps, const vtx_span *span, uint64_t needed, size_t size,
                        const char *holder, vtx_error *error);

#endif
