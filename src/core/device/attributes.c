#include "core/device/attributes.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/fail.h"
#include "core/layout/path.h"

#define LOCATION_BYTES 16

static vtx_type column_type(vtx_type type) {
    const vtx_type_info info = vtx_type_describe(type);
    return info.columns > 1 ? VTX_VEC(info.scalar, info.rows) : type;
}

static bool is_wide(vtx_type column) {
    return vtx_type_describe(column).size > LOCATION_BYTES;
}

/* A 64-bit vector of three or four components takes two locations, but one in OpenGL. */
static uint32_t locations_of_wide(const vtx_binding *binding) {
    return binding->limits && binding->limits->api == VTX_API_OPENGL ? 1 : 2;
}

uint64_t vtx_locations_taken(vtx_attribute_totals totals, const vtx_binding *binding) {
    return totals.attributes + totals.wide * (locations_of_wide(binding) - 1);
}

/* Over all dimensions; 1 if it is not an array. */
static uint32_t element_count(const vtx_member *member) {
    uint32_t count = 1;
    for (int i = 0; i < VTX_MAX_ARRAY_RANK && member->array[i] != 0; i++)
        count *= member->array[i];
    return count;
}

static uint32_t element_offset(const vtx_member *member, uint32_t element) {
    uint32_t offset = member->offset;
    for (int i = VTX_MAX_ARRAY_RANK - 1; i >= 0; i--)
        if (member->array[i] != 0) {
            offset += element % member->array[i] * member->array_stride[i];
            element /= member->array[i];
        }
    return offset;
}

static bool check_fetchable(const vtx_member *member, const vtx_trail *trail, vtx_error *error) {
    if (member->array[0] == VTX_RUNTIME_SIZED)
        return VTX_FAIL_AT(error, VTX_ERROR_UNSUPPORTED, trail,
                           "a vertex cannot hold a runtime-sized array; give it a length");
    const vtx_type_info info = vtx_type_describe(member->type);
    if (member->row_major)
        return VTX_FAIL_AT(error, VTX_ERROR_UNSUPPORTED, trail,
                           "the columns of a row-major matrix cannot be attributes; store it "
                           "column-major, or its rows as an array of %" PRIu32 " %s",
                           info.rows, vtx_type_name(VTX_VEC(info.scalar, info.columns)));
    return true;
}

static bool count_struct_attributes(const vtx_layout *layout, const vtx_trail *outer,
                                    vtx_attribute_totals *totals, vtx_error *error);

static bool add_member_attributes(const vtx_member *member, const vtx_trail *outer,
                                  vtx_attribute_totals *totals, vtx_error *error) {
    const vtx_trail trail = {outer, member->name, 0};
    if (vtx_member_is_padding(member))
        return true;
    if (!check_fetchable(member, &trail, error))
        return false;
    vtx_attribute_totals element;
    if (!member->nested) {
        element.attributes = vtx_type_describe(member->type).columns;
        element.wide = is_wide(column_type(member->type)) ? element.attributes : 0;
    } else if (!count_struct_attributes(member->nested, &trail, &element, error)) {
        return false;
    }
    totals->attributes += element.attributes * element_count(member);
    totals->wide += element.wide * element_count(member);
    return true;
}

static bool count_struct_attributes(const vtx_layout *layout, const vtx_trail *outer,
                                    vtx_attribute_totals *totals, vtx_error *error) {
    *totals = (vtx_attribute_totals){0};
    for (size_t i = 0; i < layout->member_count; i++)
        if (!add_member_attributes(&layout->members[i], outer, totals, error))
            return false;
    return true;
}

uint64_t vtx_member_locations(const vtx_member *member, const vtx_binding *binding) {
    vtx_attribute_totals totals = {0};
    add_member_attributes(member, NULL, &totals, NULL);
    return vtx_locations_taken(totals, binding);
}

const vtx_location *vtx_listed_location(const vtx_binding *binding, const char *name,
                                        size_t start) {
    for (size_t i = start; i < binding->location_count; i++)
        if (strcmp(binding->locations[i].name, name) == 0)
            return &binding->locations[i];
    return NULL;
}

bool vtx_count_attributes(const vtx_layout *layout, vtx_attribute_totals *totals,
                          vtx_error *error) {
    if (!layout)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "layout is NULL");
    return count_struct_attributes(layout, NULL, totals, error);
}

typedef struct walk {
    const vtx_binding *binding;
    vtx_attribute_visitor *visitor;
    void *context;
    vtx_error *error;
    uint32_t location; /* of the next attribute */
} walk;

static bool visit_struct(walk *state, const vtx_layout *layout, const vtx_trail *outer,
                         uint32_t base);

static bool visit_element(walk *state, const vtx_member *member, const vtx_trail *trail,
                          uint32_t offset) {
    if (member->nested)
        return visit_struct(state, member->nested, trail, offset);
    const uint32_t columns = vtx_type_describe(member->type).columns;
    for (uint32_t column = 0; column < columns; column++) {
        const vtx_attribute attribute = {member->name, column_type(member->type), state->location,
                                         offset + column * member->matrix_stride};
        if (!state->visitor(state->context, &attribute, member, trail, state->error))
            return false;
        state->location += is_wide(attribute.type) ? locations_of_wide(state->binding) : 1;
    }
    return true;
}

static bool visit_member(walk *state, const vtx_member *member, const vtx_trail *outer,
                         uint32_t base) {
    const vtx_trail trail = {outer, member->name, 0};
    const vtx_location *listed =
        outer ? NULL : vtx_listed_location(state->binding, member->name, 0);
    if (listed)
        state->location = listed->location;
    const uint32_t first_location = state->location;
    const uint32_t count = element_count(member);
    for (uint32_t element = 0; element < count; element++) {
        if (!visit_element(state, member, &trail, base + element_offset(member, element)))
            return false;
        if (state->location == first_location)
            break; /* structs of nothing but padding, and there may be millions */
    }
    return true;
}

static bool visit_struct(walk *state, const vtx_layout *layout, const vtx_trail *outer,
                         uint32_t base) {
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        if (!vtx_member_is_padding(member) && !visit_member(state, member, outer, base))
            return false;
    }
    return true;
}

bool vtx_visit_attributes(const vtx_layout *layout, const vtx_binding *binding,
                          vtx_attribute_visitor *visitor, void *context, vtx_error *error) {
    walk state = {binding, visitor, context, error, binding->first_location};
    return visit_struct(&state, layout, NULL, 0);
}

static bool append_attribute(void *context, const vtx_attribute *attribute,
                             const vtx_member *member, const vtx_trail *trail, vtx_error *error) {
    (void)member;
    (void)trail;
    (void)error;
    vtx_attribute **next = context;
    *(*next)++ = *attribute;
    return true;
}

vtx_attribute *vtx_list_attributes(const vtx_layout *layout, const vtx_binding *binding,
                                   vtx_attribute *attributes) {
    vtx_visit_attributes(layout, binding, append_attribute, &attributes, NULL);
    return attributes;
}

bool vtx_vertex_attributes(const vtx_layout *layout, uint32_t first_location,
                           vtx_attribute *attributes, size_t capacity, size_t *count,
                           vtx_error *error) {
    vtx_attribute_totals totals;
    if (!vtx_count_attributes(layout, &totals, error))
        return false;
    if (!count)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "count is NULL");
    const vtx_binding binding = {.first_location = first_location};
    const uint64_t locations = vtx_locations_taken(totals, &binding);
    if (first_location + locations > UINT32_MAX)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "%" PRIu64 " locations from location %" PRIu32 " on overflow 32 bits",
                        locations, first_location);
    if (attributes && capacity < totals.attributes)
        return VTX_FAIL(error, VTX_ERROR_BOUNDS,
                        "the layout has %" PRIu64 " attributes, but there is room for %zu",
                        totals.attributes, capacity);
    *count = (size_t)totals.attributes;
    if (attributes)
        vtx_list_attributes(layout, &binding, attributes);
    return true;
}
