/* Whether a field makes sense, and whether a rule set can declare it. */
#ifndef VTX_CORE_LAYOUT_FIELD_H
#define VTX_CORE_LAYOUT_FIELD_H

#include "core/layout/trail.h"
#include "vtxlayout/layout.h"

/* The rules that a field is placed under, and how a refusal is worded. */
typedef struct vtx_field_terms {
    vtx_rules rules;
    const char *title; /* what messages call the rules */
    vtx_trail trail;   /* it ends at the field */
    vtx_error *error;
} vtx_field_terms;

/* `nested` stands for field->nested. Only the last field of the root may be runtime-sized. */
bool vtx_check_field(const vtx_field *field, const vtx_layout *nested, bool is_last_of_root,
                     const vtx_field_terms *terms);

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
