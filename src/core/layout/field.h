/* Whether a field makes sense, and whether a rule set can declare it. */
#ifndef VTX_CORE_LAYOUT_FIELD_H
#define VTX_CORE_LAYOUT_FIELD_H

#include "core/layout/trail.h"
#include "vtxlayout/layout.h"

/* `nested` stands for field->nested, and `trail` ends at the field. Only the last field of the root
 * may be runtime-sized. */
bool vtx_check_field(const vtx_field *field, const vtx_layout *nested, vtx_rules rules,
                     bool is_last_of_root, const vtx_trail *trail, vtx_error *error);

/* The type whose place `type` takes: its carrier, where the rules lack the type itself. */
vtx_type vtx_placed_type(vtx_type type, vtx_rules rules);

/* How many dimensions an `array` has. */
static inline uint32_t vtx_array_rank(const uint32_t array[VTX_MAX_ARRAY_RANK]) {
    uint32_t rank = 0;
    while (rank < VTX_MAX_ARRAY_RANK && array[rank] != 0)
        rank++;
    return rank;
}

#endif
