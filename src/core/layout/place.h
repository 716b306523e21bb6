/* The one placement routine, which reads the table of rule sets. */
#ifndef VTX_CORE_LAYOUT_PLACE_H
#define VTX_CORE_LAYOUT_PLACE_H

#include "core/layout/field.h"
#include "vtxlayout/layout.h"

/* Checks and places the fields of `desc`, and builds the index after `members`. On entry each
 * member has its name, nested and rules and is otherwise zero, and *layout lacks only its size,
 * align and stride. `trail` ends at the struct. After a failure, *culprit is the index of the field
 * to blame, or the number of fields if it is the whole struct. */
bool vtx_place_struct(const vtx_struct_desc *desc, vtx_layout *layout, vtx_member *members,
                      const vtx_trail *trail, size_t *culprit, vtx_error *error);

/* Where `rules` would put one named field, after another that ends at `cursor`. `nested` stands for
 * field->nested; it may be made up, of a size, an align and a stride alone. */
bool vtx_place_field(const vtx_field *field, const vtx_layout *nested, vtx_rules rules,
                     uint32_t cursor, vtx_member *member, vtx_error *error);

/* The same, for a caller that has its own path to the field and its own name for the rules. */
bool vtx_place_field_on(const vtx_field *field, const vtx_layout *nested,
                        const vtx_field_terms *terms, uint32_t cursor, vtx_member *member);

/* How far the member after a struct must be from the struct's start, where the rules ask for more
 * than that the two do not overlap; else 0. */
uint64_t vtx_least_distance(uint32_t struct_size, vtx_rules rules);

/* The size that follows from a member's type, lengths and strides; 0 if it is runtime-sized. */
uint64_t vtx_natural_size(const vtx_member *member);

#endif
