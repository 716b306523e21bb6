/* The rule sets: all that one differs in from another. */
#ifndef VTX_CORE_LAYOUT_RULES_H
#define VTX_CORE_LAYOUT_RULES_H

#include "vtxlayout/layout.h"

#define VTX_RULES_COUNT (VTX_RULES_HOST + 1)
#define VTX_SCALAR_BIT(scalar) (UINT32_C(1) << (scalar))

typedef struct vtx_rule_set {
    const char *name;
    uint32_t scalars, matrix_scalars; /* those that can be declared, as sets of VTX_SCALAR_BIT */
    uint32_t fixed_align;             /* of every scalar and vector; 0: it follows from the type */
    uint32_t aggregate_align;         /* the least alignment of an array, a matrix or a struct */
    uint32_t register_size; /* a vector crosses no multiple of this unless it starts on one */

    /* What else can be declared. */
    bool has_row_major;
    bool has_packed_vectors; /* matters only with aligned_vectors */
    bool has_runtime_arrays;
    bool refuses_low_align; /* else an `align` below the type's own is ignored */
    bool checks_uniform;    /* WGSL's three conditions on the uniform address space */

    /* Where it goes. */
    bool one_byte_bool;
    bool aligned_vectors;  /* a vec2 aligns to 2 components, a vec3 or vec4 to 4 */
    bool padded_vec3;      /* a vec3 takes the room of a vec4 */
    bool shares_tails;     /* an aggregate ends at its last data byte, and a neighbour may follow */
    bool wide_last_column; /* DXC counts a matrix's last column at 4 bytes a component or more */
    bool given_places;     /* offsets and strides come from the fields */
    bool exact_sizes;      /* a field's `size` is a sizeof to verify, not room to reserve */
} vtx_rule_set;

extern const vtx_rule_set vtx_rule_sets[VTX_RULES_COUNT];

#endif
