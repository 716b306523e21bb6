#include "core/layout/survey.h"

#include "core/base/arithmetic.h"
#include "core/layout/node.h"
#include "core/layout/trail.h"

#include <string.h>

/* Stops counting past the limit. */
static size_t name_length(const char *name) {
    size_t length = 0;
    while (length <= VTX_MAX_NAME_LENGTH && name[length])
        length++;
    return length;
}

static VTX_NOINLINE bool count_field_name(vtx_survey *survey, const char *name, size_t position,
                                          const vtx_trail *trail, vtx_error *error) {
    if (!name || !*name)
        return VTX_FAIL_AT(error, VTX_ERROR_ARGUMENT, trail, "field %zu has no name", position);
    const size_t length = name_length(name);
    if (length > VTX_MAX_NAME_LENGTH)
        return VTX_FAIL_AT(error, VTX_ERROR_LIMIT, trail,
                           "the name of field %zu, \"%s\", is longer than %d bytes", position,
                           vtx_shorten(name, length).text, VTX_MAX_NAME_LENGTH);
    if (strpbrk(name, ".[]"))
        return VTX_FAIL_AT(error, VTX_ERROR_ARGUMENT, trail,
                           "the name \"%s\" holds '.', '[' or ']', which paths use; declare "
                           "arrays with `array` and structs with `nested`",
                           vtx_shorten(name, length).text);
    survey->name_bytes += length + 1;
    return true;
}

static VTX_NOINLINE bool count_struct(vtx_survey *survey, const vtx_struct_desc *desc,
                                      const vtx_trail *trail, vtx_error *error) {
    const size_t length = desc->name ? name_length(desc->name) : 0;
    if (length > VTX_MAX_NAME_LENGTH)
        return VTX_FAIL_AT(error, VTX_ERROR_LIMIT, trail,
                           "the struct's name is longer than %d bytes", VTX_MAX_NAME_LENGTH);
    if (desc->field_count == 0)
        return VTX_FAIL_AT(error, VTX_ERROR_ARGUMENT, trail,
                           "the struct is empty: field_count is 0");
    if (!desc->fields)
        return VTX_FAIL_AT(error, VTX_ERROR_ARGUMENT, trail,
                           "fields is NULL, but field_count is %zu", desc->field_count);
    if (desc->field_count > VTX_MAX_MEMBERS)
        return VTX_FAIL_AT(error, VTX_ERROR_LIMIT, trail, "%zu fields, but the limit is %d members",
                           desc->field_count, VTX_MAX_MEMBERS);
    survey->field_count += desc->field_count;
    survey->name_bytes += length + 1;
    return vtx_seen_add(&survey->structs, desc, error);
}

static bool check_levels(uint32_t levels, const vtx_trail *trail, vtx_error *error) {
    if (levels > VTX_MAX_NESTING)
        return VTX_FAIL_AT(error, VTX_ERROR_LIMIT, trail,
                           "structs are nested more than %d levels deep", VTX_MAX_NESTING);
    return true;
}

/* Adds a nested struct to the extent of the struct that holds it, which is at `depth`. */
static bool add_extent(vtx_extent *extent, vtx_extent nested, uint32_t depth,
                       const vtx_trail *trail, vtx_error *error) {
    extent->levels = VTX_MAX(extent->levels, nested.levels + 1);
    extent->members += nested.members;
    if (extent->members > VTX_MAX_MEMBERS)
        return VTX_FAIL_AT(error, VTX_ERROR_LIMIT, trail,
                           "more than %d members with nested structs expanded; an array counts "
                           "only once",
                           VTX_MAX_MEMBERS);
    return check_levels(depth + nested.levels, trail, error);
}

/* `depth` is 1 for the root. A struct's extent stays zero while its fields are being visited. */
static bool visit(vtx_survey *survey, const vtx_struct_desc *desc,
                  const vtx_layout *const *laid_out, uint32_t depth, const vtx_trail *trail,
                  vtx_error *error) {
    const vtx_seen_struct *known = vtx_seen_find(&survey->structs, desc);
    if (known->address)
        return known->extent.levels != 0 ||
               VTX_FAIL_AT(error, VTX_ERROR_ARGUMENT, trail,
                           "the struct contains itself: `nested` forms a cycle");
    if (!check_levels(depth, trail, error) || !count_struct(survey, desc, trail, error))
        return false;

    vtx_extent extent = {(uint32_t)desc->field_count, 1};
    for (size_t i = 0; i < desc->field_count; i++) {
        const vtx_field *field = &desc->fields[i];
        if (!count_field_name(survey, field->name, i, trail, error))
            return false;
        if (laid_out ? !laid_out[i] : !field->nested)
            continue;
        const vtx_trail inner = {trail, field->name, 0};
        if (!laid_out && !visit(survey, field->nested, NULL, depth + 1, &inner, error))
            return false;
        const vtx_extent nested = laid_out ? vtx_node_of(laid_out[i])->extent
                                           : vtx_seen_find(&survey->structs, field->nested)->extent;
        if (!add_extent(&extent, nested, depth, &inner, error))
            return false;
    }
    vtx_seen_find(&survey->structs, desc)->extent = extent;
    return true;
}

bool vtx_survey_take(vtx_survey *survey, const vtx_struct_desc *root,
                     const vtx_layout *const *laid_out, const vtx_allocator *allocator,
                     vtx_error *error) {
    vtx_seen_init(&survey->structs, allocator);
    survey->field_count = 0;
    survey->name_bytes = 0;
    return visit(survey, root, laid_out, 1, NULL, error);
}
