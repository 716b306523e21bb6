/* What the other modules need of a layout's storage. */
#ifndef VTX_CORE_LAYOUT_LAYOUT_H
#define VTX_CORE_LAYOUT_LAYOUT_H

#include "vtxlayout/layout.h"

/* As vtx_layout_create, for a struct whose nested structs are laid out already, under the same
 * rules: nested[i] is the layout of field i, or NULL if that has a type, and fields[i].nested is
 * ignored. The result borrows them. With `nested` NULL it is vtx_layout_create. */
vtx_layout *vtx_layout_create_over(const vtx_struct_desc *desc, const vtx_layout *const *nested,
                                   vtx_rules rules, const vtx_allocator *allocator,
                                   vtx_error *error);

/* The same, for a reader that points at a line. After a failure, *culprit is the index of the field
 * that the rules refused, or desc->field_count if no one field is to blame. It may be NULL. */
vtx_layout *vtx_layout_create_blaming(const vtx_struct_desc *desc, const vtx_layout *const *nested,
                                      vtx_rules rules, const vtx_allocator *allocator,
                                      size_t *culprit, vtx_error *error);

/* An independent copy of a layout, a nested one too, for vtx_layout_destroy to free. */
vtx_layout *vtx_layout_clone(const vtx_layout *layout, const vtx_allocator *allocator,
                             vtx_error *error);

/* The member with the n-th lowest offset; `members` itself is in declaration order. */
const vtx_member *vtx_member_by_offset(const vtx_layout *layout, size_t n);

#endif
