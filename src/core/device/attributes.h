/* A layout as a vertex fetch sees it: a flat list of scalars and vectors. */
#ifndef VTX_CORE_DEVICE_ATTRIBUTES_H
#define VTX_CORE_DEVICE_ATTRIBUTES_H

#include "core/layout/trail.h"
#include "vtxlayout/limits.h"

/* Each attribute takes a byte of the record or more, so both numbers are below 2^31. */
typedef struct vtx_attribute_totals {
    uint64_t attributes;
    uint64_t wide; /* those of them that are larger than 16 bytes */
} vtx_attribute_totals;

/* Refuses what cannot be a list of attributes. Its time does not depend on array lengths. */
bool vtx_count_attributes(const vtx_layout *layout, vtx_attribute_totals *totals, vtx_error *error);

/* It depends on the API of binding->limits. */
uint64_t vtx_locations_taken(vtx_attribute_totals totals, const vtx_binding *binding);

/* For a member of a layout that vtx_count_attributes took. 0 for padding. */
uint64_t vtx_member_locations(const vtx_member *member, const vtx_binding *binding);

/* The first entry of binding->locations with this name, from index `start` on; else NULL. */
const vtx_location *vtx_listed_location(const vtx_binding *binding, const char *name, size_t start);

/* `member` is the one that the attribute is, or is a column or an element of. */
typedef bool vtx_attribute_visitor(void *context, const vtx_attribute *attribute,
                                   const vtx_member *member, const vtx_trail *trail,
                                   vtx_error *error);

/* The rest is for a layout that vtx_count_attributes took, and a binding that has a location for
 * each of its members. The visit stops if the visitor fails. */
bool vtx_visit_attributes(const vtx_layout *layout, const vtx_binding *binding,
                          vtx_attribute_visitor *visitor, void *context, vtx_error *error);

/* Gives the end of what it wrote. */
vtx_attribute *vtx_list_attributes(const vtx_layout *layout, const vtx_binding *binding,
                                   vtx_attribute *attributes);

#endif
