#include "core/layout/field.h"

#include "core/base/arithmetic.h"
#include "core/layout/rules.h"
#include "core/layout/type.h"

#include <inttypes.h>

static bool can_declare(vtx_type type, vtx_rules rules) {
    const vtx_type_info info = vtx_type_describe(type);
    const vtx_rule_set *set = &vtx_rule_sets[rules];
    return (info.columns > 1 ? set->matrix_scalars : set->scalars) & VTX_SCALAR_BIT(info.scalar);
}

static bool is_for_the_host_only(vtx_type type) {
    return type == VTX_HEX_RGBA || type == VTX_RAW32;
}

vtx_type vtx_placed_type(vtx_type type, vtx_rules rules) {
    type = vtx_type_without_srgb(type);
    return can_declare(type, rules) || is_for_the_host_only(type) ? type : vtx_type_carrier(type);
}

/* The nearest type that every rule set has. */
static vtx_type substitute_for(vtx_type type) {
    const vtx_type_info info = vtx_type_describe(type);
    if (type == VTX_HEX_RGBA)
        return VTX_UNORM8X4;
    if (type == VTX_SRGB8X3)
        return VTX_SRGB8X4;
    if (type == VTX_OCT_SNORM8X2)
        return VTX_OCT_SNORM16X2;
    if (info.columns > 1)
        return VTX_MAT(VTX_F32, info.columns, info.rows);
    switch (vtx_type_kind(type)) {
    case VTX_KIND_FLOAT:
        return VTX_VEC(VTX_F32, info.rows);
    case VTX_KIND_SINT:
        return VTX_VEC(VTX_I32, info.rows);
    case VTX_KIND_UNORM:
    case VTX_KIND_SNORM:
        return VTX_VEC(info.scalar, info.size == 2 && info.rows == 1 ? 2 : 4);
    default:
        return VTX_VEC(VTX_U32, info.rows);
    }
}

#define REFUSE_ON(terms, status, ...)                                                              \
    VTX_FAIL_AT((terms)->error, status, &(terms)->trail, __VA_ARGS__)

static bool check_type(const vtx_field *field, const vtx_layout *nested,
                       const vtx_field_terms *terms) {
    if (nested && field->type != VTX_TYPE_NONE)
        return REFUSE_ON(terms, VTX_ERROR_ARGUMENT,
                         "has both a type and a nested struct; give only one");
    if (nested && nested->member_count > 0 &&
        nested->members[nested->member_count - 1].array[0] == VTX_RUNTIME_SIZED)
        return REFUSE_ON(terms, VTX_ERROR_ARGUMENT,
                         "a struct that ends in a runtime-sized array cannot be nested");
    if (nested)
        return true;
    if (field->type == VTX_TYPE_NONE)
        return REFUSE_ON(terms, VTX_ERROR_ARGUMENT, "has no type; give `type` or `nested`");
    if (vtx_type_describe(field->type).size == 0)
        return REFUSE_ON(terms, VTX_ERROR_ARGUMENT, "type 0x%x is no valid vtx_type",
                         (unsigned)field->type);
    if (!can_declare(vtx_placed_type(field->type, terms->rules), terms->rules))
        return REFUSE_ON(terms, VTX_ERROR_UNSUPPORTED, "%s has no %s%s; declare it as %s",
                         terms->title, vtx_type_name(field->type),
                         is_for_the_host_only(field->type) ? ", which is a type for sources" : "",
                         vtx_type_name(substitute_for(field->type)));
    return true;
}

static bool check_qualifiers(const vtx_field *field, const vtx_layout *nested,
                             const vtx_field_terms *terms) {
    const vtx_rule_set *set = &vtx_rule_sets[terms->rules];
    const vtx_type_info info = vtx_type_describe(field->type);
    const bool is_matrix = info.columns > 1;
    if (field->row_major && nested)
        return REFUSE_ON(terms, VTX_ERROR_ARGUMENT,
                         "a struct does not hand row_major down; set it on each matrix inside");
    if (field->row_major && is_matrix && !set->has_row_major)
        return REFUSE_ON(terms, VTX_ERROR_UNSUPPORTED,
                         "%s has no row_major matrices; set row_major on the source instead, "
                         "and the writer transposes",
                         terms->title);
    if (field->packed && set->aligned_vectors && !set->has_packed_vectors)
        return REFUSE_ON(terms, VTX_ERROR_UNSUPPORTED,
                         "%s has no packed vectors; clear `packed`, or declare separate scalars",
                         terms->title);
    if (field->packed && set->aligned_vectors && (is_matrix || nested))
        return REFUSE_ON(terms, VTX_ERROR_UNSUPPORTED,
                         "%s packs only vectors; declare an array of packed vectors", terms->title);
    if (field->align != 0 && !vtx_is_power_of_two(field->align))
        return REFUSE_ON(terms, VTX_ERROR_ARGUMENT, "align %" PRIu32 " is not a power of two",
                         field->align);
    if (field->matrix_stride != 0 && !is_matrix)
        return REFUSE_ON(terms, VTX_ERROR_ARGUMENT,
                         "has matrix_stride %" PRIu32 ", but is no matrix", field->matrix_stride);
    return true;
}

static bool check_dimensions(const vtx_field *field, const vtx_field_terms *terms) {
    const uint32_t rank = vtx_array_rank(field->array);
    bool has_stride = field->matrix_stride != 0;
    for (uint32_t i = 0; i < VTX_MAX_ARRAY_RANK; i++) {
        if (i >= rank && (field->array[i] != 0 || field->array_stride[i] != 0))
            return REFUSE_ON(terms, VTX_ERROR_ARGUMENT,
                             "%s[%" PRIu32 "] is set, but array[%" PRIu32 "] is 0",
                             field->array[i] != 0 ? "array" : "array_stride", i, rank);
        if (i > 0 && field->array[i] == VTX_RUNTIME_SIZED)
            return REFUSE_ON(terms, VTX_ERROR_ARGUMENT,
                             "only the outermost length, array[0], can be runtime-sized");
        has_stride |= field->array_stride[i] != 0;
    }
    if (has_stride && !vtx_rule_sets[terms->rules].given_places)
        return REFUSE_ON(terms, VTX_ERROR_ARGUMENT,
                         "%s sets the strides itself; leave array_stride and matrix_stride 0, or "
                         "use VTX_RULES_EXPLICIT",
                         terms->title);
    return true;
}

static bool check_runtime_array(const vtx_field *field, bool is_last_of_root,
                                const vtx_field_terms *terms) {
    if (!vtx_rule_sets[terms->rules].has_runtime_arrays)
        return REFUSE_ON(terms, VTX_ERROR_UNSUPPORTED,
                         "%s has no runtime-sized arrays; give it a length, or use a storage or "
                         "structured buffer",
                         terms->title);
    if (!is_last_of_root)
        return REFUSE_ON(terms, VTX_ERROR_ARGUMENT,
                         "a runtime-sized array must be the last field of the outermost struct");
    if (field->size != 0)
        return REFUSE_ON(terms, VTX_ERROR_ARGUMENT,
                         "a runtime-sized array cannot have size %" PRIu32 "; leave it 0",
                         field->size);
    return true;
}

bool vtx_check_field(const vtx_field *field, const vtx_layout *nested, bool is_last_of_root,
                     const vtx_field_terms *terms) {
    return check_type(field, nested, terms) && check_qualifiers(field, nested, terms) &&
           check_dimensions(field, terms) &&
           (field->array[0] != VTX_RUNTIME_SIZED ||
            check_runtime_array(field, is_last_of_root, terms));
}
