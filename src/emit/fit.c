#include "emit/fit.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "core/layout/place.h"
#include "core/layout/rules.h"
#include "core/layout/type.h"
#include "emit/names.h"

#include <inttypes.h>
#include <string.h>

/* One member, and the language that is to declare it. */
typedef struct fitting {
    const vtx_plan *plan;
    const vtx_walk *walk;
    const vtx_planned *nested;
    const vtx_trail *trail;
    vtx_error *error;
} fitting;

#define REFUSE_FIT(f, ...) VTX_FAIL_AT((f)->error, VTX_ERROR_UNSUPPORTED, (f)->trail, __VA_ARGS__)

static vtx_rules rules_of(const fitting *f) {
    return (vtx_rules)f->walk->owner->dialect.rules;
}

/* WGSL and MSL place members in one way only, so the name of the rules would just mislead: a WGSL
 * uniform is placed by wgsl_storage too. */
static const char *dialect_name(const fitting *f) {
    const vtx_language language = f->plan->language;
    return language == VTX_LANGUAGE_WGSL || language == VTX_LANGUAGE_MSL
               ? vtx_language_name(language)
               : vtx_rules_name(rules_of(f));
}

static bool choose_type(const fitting *f, vtx_type *type) {
    const vtx_member *member = f->walk->member;
    const vtx_type_info info = vtx_type_describe(member->type);
    *type = vtx_type_carrier(member->type);
    if (info.scalar != VTX_BOOL)
        return true;
    const uint32_t size = vtx_scalar_size(VTX_BOOL, member->rules);
    const bool has_bool = vtx_rule_sets[rules_of(f)].scalars & VTX_SCALAR_BIT(VTX_BOOL);
    if (has_bool && size == vtx_scalar_size(VTX_BOOL, rules_of(f)))
        return true;
    *type = VTX_MAT(VTX_U32, info.columns, info.rows);
    return size == 4 || REFUSE_FIT(f, "%s has no 1-byte bool; declare it as u32",
                                   vtx_language_name(f->plan->language));
}

/* The member as the language has it: at `offset` or, if that is 0, wherever follows `cursor`. */
static bool place_in_language(const fitting *f, bool packed, uint32_t offset, uint32_t cursor,
                              vtx_member *placed) {
    static const vtx_struct_desc any_struct = {0};
    const vtx_member *member = f->walk->member;
    vtx_field field = {member->name, .row_major = member->row_major, .packed = packed,
                       .offset = offset};
    const size_t dropped =
        f->plan->language == VTX_LANGUAGE_HLSL && member->array[0] == VTX_RUNTIME_SIZED;
    memcpy(field.array, member->array + dropped, sizeof field.array - dropped * sizeof(uint32_t));

    vtx_layout nested = {0};
    if (f->nested) {
        nested.size = vtx_planned_size(f->nested);
        nested.align = f->nested->align;
        nested.stride = (uint32_t)vtx_round_up(nested.size, nested.align);
        field.nested = &any_struct;
    } else if (!choose_type(f, &field.type)) {
        return false;
    }
    const vtx_field_terms terms = {rules_of(f), dialect_name(f), *f->trail, f->error};
    if (!vtx_place_field_on(&field, f->nested ? &nested : NULL, &terms, cursor, placed))
        return false;
    placed->name = vtx_emitted_name(member->name);
    placed->nested = NULL;
    return true;
}

static bool check_strides(const fitting *f, const vtx_member *placed) {
    const vtx_member *member = f->walk->member;
    if (member->matrix_stride != placed->matrix_stride)
        return REFUSE_FIT(
            f,
            "matrix stride %" PRIu32 " cannot be declared: %s puts the %s of a %s %" PRIu32
            " bytes apart; with four rows and four columns all rules agree",
            member->matrix_stride, dialect_name(f), member->row_major ? "rows" : "columns",
            vtx_type_name(member->type), placed->matrix_stride);
    const uint32_t rank = vtx_array_rank(placed->array);
    const uint32_t *strides = member->array_stride + (vtx_array_rank(member->array) - rank);
    for (uint32_t i = rank; i-- > 0;)
        if (strides[i] != placed->array_stride[i])
            return REFUSE_FIT(f,
                              "array stride %" PRIu32 " cannot be declared: %s puts these elements "
                              "%" PRIu32
                              " bytes apart; make them a multiple of 16 bytes, such as vec4f",
                              strides[i], dialect_name(f), placed->array_stride[i]);
    return true;
}

static bool check_room(const fitting *f, const vtx_member *placed) {
    const vtx_member *next = f->walk->next;
    if (!next || placed->size <= f->walk->room)
        return true;
    return REFUSE_FIT(f,
                      "under %s it ends at %" PRIu32 ", but \"%s\" starts at %" PRIu32
                      "; move that member, or add padding before it",
                      dialect_name(f), placed->offset + placed->size,
                      vtx_shorten(next->name, strlen(next->name)).text, next->offset);
}

static bool place_exactly(const fitting *f, bool packed, vtx_member *placed) {
    return place_in_language(f, packed, f->walk->member->offset, 0, placed) &&
           check_strides(f, placed) && check_room(f, placed);
}

static bool can_be_packed(const fitting *f) {
    const vtx_member *member = f->walk->member;
    vtx_type type;
    if (!vtx_rule_sets[rules_of(f)].has_packed_vectors || member->nested || !choose_type(f, &type))
        return false;
    const vtx_type_info info = vtx_type_describe(type);
    return info.columns == 1 && info.rows > 1 && info.scalar != VTX_BOOL;
}

/* Where a vector may be packed or not, takes the one that fits. */
static bool place_best(const fitting *f, vtx_member *placed) {
    if (!can_be_packed(f))
        return place_exactly(f, false, placed);
    const bool prefers_packed = f->walk->owner->dialect.packs || f->walk->member->packed;
    if (!prefers_packed && place_exactly(f, false, placed) && placed->size <= f->walk->room)
        return true;
    return place_exactly(f, true, placed) || place_exactly(f, false, placed);
}

/* What one language asks beyond its rules of placement. */
static bool check_language(const fitting *f, const vtx_planned *owner) {
    const vtx_member *member = f->walk->member;
    const bool is_runtime_sized = member->array[0] == VTX_RUNTIME_SIZED;
    if (f->plan->language == VTX_LANGUAGE_HLSL && is_runtime_sized && member->offset != 0)
        return REFUSE_FIT(f,
                          "HLSL has no runtime-sized array after a header of %" PRIu32
                          " bytes; give the array a buffer of its own",
                          member->offset);
    const vtx_type_info info = vtx_type_describe(member->type);
    if (member->row_major && !vtx_rule_sets[rules_of(f)].has_row_major)
        return REFUSE_FIT(f, "%s has no row_major matrices; a column-major %s holds the same rows",
                          vtx_language_name(f->plan->language),
                          vtx_type_name(VTX_MAT(info.scalar, info.rows, info.columns)));
    if (f->plan->language != VTX_LANGUAGE_GLSL)
        return true;
    if (!owner->block && owner->orders == (VTX_HAS_COLUMN_MAJOR | VTX_HAS_ROW_MAJOR))
        return REFUSE_FIT(f,
                          "GLSL cannot mix row-major and column-major matrices in a nested struct; "
                          "give them all one order");
    if (is_runtime_sized && owner->block &&
        (owner->block->kind == VTX_BLOCK_UNIFORM || owner->block->kind == VTX_BLOCK_PUSH_CONSTANT))
        return REFUSE_FIT(f,
                          "GLSL has no runtime-sized array in a uniform; make it a storage block");
    return true;
}

VTX_NOINLINE bool vtx_fit_add_member(const vtx_plan *plan, vtx_planned *owner, const vtx_walk *walk,
                                     const vtx_trail *trail) {
    const fitting f = {plan, walk, vtx_planned_nested(plan, walk), trail, plan->error};
    if (f.nested)
        owner->orders |= f.nested->orders;
    else if (walk->member->matrix_stride != 0)
        owner->orders |= walk->member->row_major ? VTX_HAS_ROW_MAJOR : VTX_HAS_COLUMN_MAJOR;
    vtx_member placed;
    if (!check_language(&f, owner) || !place_best(&f, &placed))
        return false;
    owner->end = placed.offset + placed.size;
    const uint32_t align = VTX_MAX(placed.align, vtx_rule_sets[placed.rules].aggregate_align);
    owner->align = (uint8_t)VTX_MAX(owner->align, align);
    return true;
}

vtx_fitted vtx_fit(const vtx_plan *plan, const vtx_walk *walk, uint32_t cursor) {
    const vtx_trail trail = {NULL, walk->member->name, 0};
    const fitting f = {plan, walk, vtx_planned_nested(plan, walk), &trail, NULL};
    vtx_fitted fitted = {.nested = f.nested};
    vtx_member unaided = {0};
    place_best(&f, &fitted.as_declared);
    place_in_language(&f, fitted.as_declared.packed, 0, cursor, &unaided);
    fitted.needs_gap = unaided.offset != walk->member->offset;
    return fitted;
}
