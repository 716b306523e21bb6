#include "core/layout/place.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "core/layout/index.h"
#include "core/layout/layout.h"
#include "core/layout/rules.h"
#include "core/layout/type.h"

#include <inttypes.h>
#include <string.h>

#define UNIFORM_ALIGN 16 /* what WGSL asks of arrays and structs in a uniform buffer */

/* One field on its way to being a member. */
typedef struct placement {
    const vtx_field *field;
    vtx_member *member;
    const vtx_rule_set *set;
    vtx_field_terms terms;
} placement;

#define REFUSE_FIELD(p, status, ...)                                                               \
    VTX_FAIL_AT((p)->terms.error, status, &(p)->terms.trail, __VA_ARGS__)

/* Any type as it is stored: one vector, or the columns or rows of a matrix. */
typedef struct vectors {
    uint32_t count, components, component_size;
} vectors;

static vectors vectors_of(const vtx_member *member) {
    const vtx_type type = vtx_placed_type(member->type, member->rules);
    const vtx_type_info info = vtx_type_describe(type);
    const uint32_t component_size = vtx_scalar_size(type, member->rules);
    if (vtx_type_is_packed(type))
        return (vectors){1, 1, component_size};
    return member->row_major ? (vectors){info.rows, info.columns, component_size}
                             : (vectors){info.columns, info.rows, component_size};
}

static uint32_t vec3_as_vec4(uint32_t components) {
    return components == 3 ? 4 : components;
}

/* The size of one element of the innermost array, or of a member that is no array. */
static uint64_t value_size(const vtx_member *member) {
    const vtx_rule_set *set = &vtx_rule_sets[member->rules];
    if (member->nested)
        return set->shares_tails ? member->nested->size : member->nested->stride;
    const vectors stored = vectors_of(member);
    if (stored.count == 1) {
        const bool is_padded = set->padded_vec3 && !member->packed;
        return (is_padded ? vec3_as_vec4(stored.components) : stored.components) *
               stored.component_size;
    }
    if (!set->shares_tails)
        return (uint64_t)stored.count * member->matrix_stride;
    return (uint64_t)(stored.count - 1) * member->matrix_stride +
           stored.components * VTX_MAX(stored.component_size, set->wide_last_column ? 4U : 1U);
}

static uint64_t array_size(const vtx_rule_set *set, uint32_t length, uint32_t stride,
                           uint64_t element_size) {
    if (length == VTX_RUNTIME_SIZED)
        return 0;
    return (uint64_t)(length - 1) * stride + (set->shares_tails ? element_size : stride);
}

uint64_t vtx_natural_size(const vtx_member *member) {
    uint64_t size = value_size(member);
    for (uint32_t i = vtx_array_rank(member->array); i-- > 0;)
        size = array_size(&vtx_rule_sets[member->rules], member->array[i], member->array_stride[i],
                          size);
    return size;
}

static uint32_t natural_align(const vtx_member *member, const vtx_rule_set *set) {
    if (member->nested)
        return member->nested->align;
    const vectors stored = vectors_of(member);
    uint32_t align = set->fixed_align ? set->fixed_align : stored.component_size;
    if (set->aligned_vectors && !member->packed)
        align *= vec3_as_vec4(stored.components);
    const bool is_aggregate = stored.count > 1 || member->array[0] != 0;
    return is_aggregate ? VTX_MAX(align, set->aggregate_align) : align;
}

static bool check_limit(uint64_t bytes, const char *what, const vtx_trail *trail,
                        vtx_error *error) {
    if (bytes > VTX_MAX_RECORD_SIZE)
        return VTX_FAIL_AT(error, VTX_ERROR_LIMIT, trail,
                           "%s %" PRIu64 " is past the limit of %d bytes for a record", what, bytes,
                           VTX_MAX_RECORD_SIZE);
    return true;
}

/* The given stride, or else the usual one, for items of `size` bytes. */
static bool choose_stride(const placement *p, const char *what, uint32_t given, uint64_t usual,
                          uint64_t size, uint32_t *stride) {
    if (given != 0 && given < size)
        return REFUSE_FIELD(p, VTX_ERROR_ARGUMENT,
                            "%s %" PRIu32 " makes its items overlap; it must be at least %" PRIu64,
                            what, given, size);
    const uint64_t chosen = given != 0 ? given : usual;
    *stride = (uint32_t)chosen;
    return check_limit(chosen, what, &p->terms.trail, p->terms.error);
}

/* Sets the strides from the inside out, and the size that they lead to. */
static bool set_strides(const placement *p) {
    vtx_member *member = p->member;
    if (vtx_type_describe(member->type).columns > 1) {
        const vectors stored = vectors_of(member);
        const uint32_t vector_size = stored.components * stored.component_size;
        if (!choose_stride(p, "matrix_stride", p->field->matrix_stride,
                           vtx_round_up(vector_size, member->align), vector_size,
                           &member->matrix_stride))
            return false;
    }
    uint64_t size = value_size(member);
    uint64_t usual = member->nested ? member->nested->stride : vtx_round_up(size, member->align);
    if (member->matrix_stride != 0)
        usual = (uint64_t)vectors_of(member).count * member->matrix_stride;
    for (uint32_t i = vtx_array_rank(member->array); i-- > 0;) {
        if (!choose_stride(p, "array_stride", p->field->array_stride[i], usual, size,
                           &member->array_stride[i]))
            return false;
        size = array_size(p->set, member->array[i], member->array_stride[i], size);
        usual = (uint64_t)member->array[i] * member->array_stride[i];
    }
    member->size = (uint32_t)size;
    return check_limit(size, "size", &p->terms.trail, p->terms.error);
}

/* A C vector type may be padded to four components. */
static bool is_padded_vector(const vtx_member *member, uint32_t size) {
    if (member->nested || member->array[0] != 0)
        return false;
    const vectors stored = vectors_of(member);
    return stored.count == 1 && stored.components > 1 && size > member->size &&
           size <= 4 * stored.component_size;
}

static bool apply_given_size(const placement *p) {
    vtx_member *member = p->member;
    const uint32_t given = p->field->size;
    if (given == 0 || given == member->size)
        return true;
    if (p->set->exact_sizes && !is_padded_vector(member, given))
        return REFUSE_FIELD(
            p, VTX_ERROR_ARGUMENT,
            "its size is %" PRIu32 ", but %s%s takes %" PRIu32 " bytes; check %s", given,
            member->array[0] != 0 ? "this array of " : "",
            member->nested ? "the struct" : vtx_type_name(member->type), member->size,
            member->nested             ? "`array`, and that the struct's stride is its sizeof"
            : member->type == VTX_BOOL ? "the type: VTX_BOOL is C's bool, and an int is VTX_I32"
                                       : "the type, `array`, array_stride and matrix_stride");
    if (given < member->size)
        return REFUSE_FIELD(p, VTX_ERROR_ARGUMENT,
                            "size %" PRIu32 " is too small; it must be at least %" PRIu32, given,
                            member->size);
    member->size = given;
    return true;
}

/* The first offset from `offset` on that suits `align` and splits no vector between registers. */
static uint64_t next_place(const placement *p, uint64_t offset, uint32_t align) {
    const uint32_t register_size = p->set->register_size;
    offset = (offset + align - 1) & ~((uint64_t)align - 1);
    if (register_size != 0 && offset % register_size + p->member->size > register_size)
        return vtx_round_up(offset, register_size);
    return offset;
}

static bool check_given_offset(const placement *p) {
    const uint32_t given = p->field->offset;
    const uint32_t align = p->set->given_places ? VTX_MAX(p->field->align, 1) : p->member->align;
    const uint64_t next = next_place(p, given, align);
    if (given % align != 0)
        return REFUSE_FIELD(p, p->set->given_places ? VTX_ERROR_ARGUMENT : VTX_ERROR_UNSUPPORTED,
                            "offset %" PRIu32 " must be a multiple of %" PRIu32
                            " under %s; the next that fits is %" PRIu64,
                            given, align, p->terms.title, next);
    if (next != given)
        return REFUSE_FIELD(p, VTX_ERROR_UNSUPPORTED,
                            "at offset %" PRIu32 " its %" PRIu32 " bytes would cross a %" PRIu32
                            "-byte register of %s; the next offset that fits is %" PRIu64,
                            given, p->member->size, p->set->register_size, p->terms.title, next);
    return true;
}

/* `cursor` is where the field before this one ends. */
static bool set_offset(const placement *p, uint64_t cursor) {
    const vtx_field *field = p->field;
    vtx_member *member = p->member;
    if (field->align != 0 && field->align < member->align && p->set->refuses_low_align)
        return REFUSE_FIELD(p, VTX_ERROR_UNSUPPORTED,
                            "align %" PRIu32 " is below the type's own; %s needs at least %" PRIu32,
                            field->align, p->terms.title, member->align);
    if (field->offset != 0 && !check_given_offset(p))
        return false;
    member->align = VTX_MAX(member->align, field->align);
    const uint64_t offset =
        p->set->given_places
            ? field->offset
            : next_place(p, field->offset != 0 ? field->offset : cursor, member->align);
    member->offset = (uint32_t)offset;
    return check_limit(offset, "offset", &p->terms.trail, p->terms.error);
}

static bool refuse_uniform_stride(const placement *p, uint32_t stride) {
#define PROBLEM "array stride %" PRIu32 " must be a multiple of %d in a WGSL uniform; "
    const vtx_member *member = p->member;
    const vtx_type_info info = vtx_type_describe(vtx_placed_type(member->type, member->rules));
    if (member->nested)
        return REFUSE_FIELD(p, VTX_ERROR_UNSUPPORTED,
                            PROBLEM
                            "give the struct's first field align %d, or use a storage buffer",
                            stride, UNIFORM_ALIGN, UNIFORM_ALIGN);
    if (info.columns == 1 && info.scalar != VTX_F16)
        return REFUSE_FIELD(p, VTX_ERROR_UNSUPPORTED,
                            PROBLEM "make the elements %s, or use a storage buffer", stride,
                            UNIFORM_ALIGN, vtx_type_name(VTX_VEC(info.scalar, 4)));
    return REFUSE_FIELD(p, VTX_ERROR_UNSUPPORTED,
                        PROBLEM
                        "wrap the element in a struct with align %d, or use a storage buffer",
                        stride, UNIFORM_ALIGN, UNIFORM_ALIGN);
#undef PROBLEM
}

static bool check_uniform_member(const placement *p) {
    const vtx_member *member = p->member;
    const uint32_t rank = vtx_array_rank(member->array);
    if (rank > 0 && member->array_stride[rank - 1] % UNIFORM_ALIGN != 0)
        return refuse_uniform_stride(p, member->array_stride[rank - 1]);
    if ((rank > 0 || member->nested) && member->offset % UNIFORM_ALIGN != 0)
        return REFUSE_FIELD(
            p, VTX_ERROR_UNSUPPORTED,
            "offset %" PRIu32 " of %s must be a multiple of %d in a WGSL uniform; give "
            "it align %d",
            member->offset, rank > 0 ? "an array" : "a struct", UNIFORM_ALIGN, UNIFORM_ALIGN);
    return true;
}

static bool place_field(const placement *p, uint64_t cursor, bool is_last_of_root) {
    const vtx_field *field = p->field;
    vtx_member *member = p->member;
    if (!vtx_check_field(field, member->nested, is_last_of_root, &p->terms))
        return false;
    member->type = field->type;
    memcpy(member->array, field->array, sizeof member->array);
    member->row_major = field->row_major && vtx_type_describe(field->type).columns > 1;
    member->packed =
        field->packed && p->set->has_packed_vectors && vectors_of(member).components > 1;
    member->align = natural_align(member, p->set);
    return set_strides(p) && set_offset(p, cursor) && apply_given_size(p) &&
           check_limit((uint64_t)member->offset + member->size, "its end at", &p->terms.trail,
                       p->terms.error) &&
           (!p->set->checks_uniform || check_uniform_member(p));
}

bool vtx_place_field_on(const vtx_field *field, const vtx_layout *nested,
                        const vtx_field_terms *terms, uint32_t cursor, vtx_member *member) {
    *member = (vtx_member){.name = field->name, .nested = nested, .rules = terms->rules};
    const placement p = {field, member, &vtx_rule_sets[terms->rules], *terms};
    return place_field(&p, cursor, true);
}

bool vtx_place_field(const vtx_field *field, const vtx_layout *nested, vtx_rules rules,
                     uint32_t cursor, vtx_member *member, vtx_error *error) {
    const vtx_field_terms terms = {rules, vtx_rules_name(rules), {NULL, field->name, 0}, error};
    return vtx_place_field_on(field, nested, &terms, cursor, member);
}

static vtx_short_name short_name(const vtx_member *member) {
    return vtx_shorten(member->name, strlen(member->name));
}

uint64_t vtx_least_distance(uint32_t struct_size, vtx_rules rules) {
    return vtx_rule_sets[rules].checks_uniform ? vtx_round_up(struct_size, UNIFORM_ALIGN) : 0;
}

/* `after` is the member with the next offset. */
static bool check_neighbours(const vtx_member *before, const vtx_member *after,
                             const vtx_trail *outer, vtx_error *error) {
    const vtx_trail trail = {outer, after->name, 0};
    const uint32_t distance = after->offset - before->offset;
    if (before->array[0] == VTX_RUNTIME_SIZED)
        return VTX_FAIL_AT(error, VTX_ERROR_ARGUMENT, &trail,
                           "offset %" PRIu32 " overlaps the runtime-sized array \"%s\", which "
                           "takes all from %" PRIu32 " on",
                           after->offset, short_name(before).text, before->offset);
    if (distance < before->size)
        return VTX_FAIL_AT(error, VTX_ERROR_ARGUMENT, &trail,
                           "offset %" PRIu32 " overlaps \"%s\", which starts at %" PRIu32
                           " and ends at %" PRIu32 "%s",
                           after->offset, short_name(before).text, before->offset,
                           before->offset + before->size,
                           after->offset == 0 ? "; these rules need an offset on each field" : "");
    const uint64_t least_distance =
        before->nested ? vtx_least_distance(before->nested->stride, before->rules) : 0;
    if (distance < least_distance)
        return VTX_FAIL_AT(error, VTX_ERROR_UNSUPPORTED, &trail,
                           "offset %" PRIu32 " must be at least %" PRIu64
                           " after the struct \"%s\" in a WGSL uniform; give it align %d",
                           after->offset, before->offset + least_distance, short_name(before).text,
                           UNIFORM_ALIGN);
    return true;
}

static bool set_record_stride(vtx_layout *layout, uint32_t given, const vtx_trail *trail,
                              vtx_error *error) {
    const vtx_rule_set *set = &vtx_rule_sets[layout->rules];
    const vtx_member *last = vtx_member_by_offset(layout, layout->member_count - 1);
    const uint64_t usual = vtx_round_up(layout->size, layout->align);
    const uint64_t least = set->given_places ? layout->size : usual;
    if (given != 0 && given < least)
        return VTX_FAIL_AT(error, VTX_ERROR_ARGUMENT, trail,
                           "stride %" PRIu32 " is too small: \"%s\" ends at %" PRIu32
                           ", so the least stride is %" PRIu64,
                           given, short_name(last).text, layout->size, least);
    if (given % layout->align != 0 && !set->given_places)
        return VTX_FAIL_AT(error, VTX_ERROR_UNSUPPORTED, trail,
                           "stride %" PRIu32 " must be a multiple of %" PRIu32
                           " under %s; the next that fits is %" PRIu64,
                           given, layout->align, set->name, vtx_round_up(given, layout->align));
    while (given % layout->align != 0) /* as in a C struct under #pragma pack */
        layout->align /= 2;
    const uint64_t stride = given != 0 ? given : usual;
    layout->stride = (uint32_t)stride;
    return check_limit(stride, "stride", trail, error);
}

bool vtx_place_struct(const vtx_struct_desc *desc, vtx_layout *layout, vtx_member *members,
                      const vtx_trail *trail, size_t *culprit, vtx_error *error) {
    const vtx_rule_set *set = &vtx_rule_sets[layout->rules];
    const size_t count = layout->member_count;
    uint32_t cursor = 0;
    layout->size = 0;
    layout->align = VTX_MAX(set->aggregate_align, 1);
    for (size_t i = 0; i < count; i++) {
        const placement p = {&desc->fields[i],
                             &members[i],
                             set,
                             {layout->rules, set->name, {trail, members[i].name, 0}, error}};
        *culprit = i;
        if (!place_field(&p, cursor, !trail && i == count - 1))
            return false;
        cursor = members[i].offset + members[i].size;
        layout->size = VTX_MAX(layout->size, cursor);
        layout->align = VTX_MAX(layout->align, members[i].align);
    }

    const vtx_member *repeated = vtx_index_build(members, count);
    if (repeated) {
        *culprit = (size_t)(repeated - members);
        return VTX_FAIL_AT(error, VTX_ERROR_ARGUMENT, (&(vtx_trail){trail, repeated->name, 0}),
                           "duplicate name; each field of a struct needs its own");
    }
    for (size_t i = 1; i < count; i++) {
        const vtx_member *after = vtx_member_by_offset(layout, i);
        *culprit = (size_t)(after - members);
        if (!check_neighbours(vtx_member_by_offset(layout, i - 1), after, trail, error))
            return false;
    }
    *culprit = count;
    return set_record_stride(layout, desc->stride, trail, error);
}
