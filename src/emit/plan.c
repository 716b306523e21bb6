#include "emit/plan.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "core/layout/fingerprint.h"
#include "core/layout/layout.h"
#include "core/layout/path.h"
#include "emit/c.h"
#include "emit/fit.h"
#include "emit/names.h"
#include "language/language.h"

#include <inttypes.h>

static const vtx_member *next_to_declare(vtx_walk *walk) {
    const vtx_layout *layout = walk->owner->layout;
    while (walk->position < layout->member_count) {
        const vtx_member *member = vtx_member_by_offset(layout, walk->position++);
        if (!vtx_member_is_padding(member))
            return member;
    }
    return NULL;
}

vtx_walk vtx_walk_start(const vtx_planned *owner) {
    vtx_walk walk = {.owner = owner};
    walk.next = next_to_declare(&walk);
    return walk;
}

bool vtx_walk_step(const vtx_plan *plan, vtx_walk *walk) {
    walk->member = walk->next;
    if (!walk->member)
        return false;
    walk->next = next_to_declare(walk);
    if (walk->next)
        walk->room = walk->next->offset - walk->member->offset;
    else if (walk->member->array[0] == VTX_RUNTIME_SIZED)
        walk->room = UINT32_MAX;
    else if (plan->language == VTX_LANGUAGE_C)
        walk->room = walk->owner->padded_end - walk->member->offset;
    else
        walk->room = walk->owner->layout->stride - walk->member->offset;
    return true;
}

/* ---- finding a struct that is planned already ---- */

/* How far a struct must be padded to take `span` bytes; 0 if it need not or cannot be. */
static uint32_t padded_end_for(const vtx_plan *plan, const vtx_planned *planned, uint32_t span) {
    if (plan->language == VTX_LANGUAGE_C)
        return span;
    const bool helps = span > vtx_round_up(planned->end, planned->align);
    return helps && span % planned->align == 0 ? span : 0;
}

/* The struct's declaration that takes `span` bytes, or with a NULL span any of them. */
static const vtx_planned *find(const vtx_plan *plan, const vtx_layout *layout, vtx_dialect dialect,
                               const uint32_t *span) {
    for (size_t i = 0; i < plan->count; i++) {
        const vtx_planned *planned = &plan->structs[i];
        const bool same_dialect =
            plan->language == VTX_LANGUAGE_C ||
            (planned->dialect.rules == dialect.rules && planned->dialect.packs == dialect.packs &&
             planned->dialect.lean == dialect.lean);
        if (same_dialect && !planned->block &&
            (!span || planned->padded_end == padded_end_for(plan, planned, *span)) &&
            vtx_same_struct(planned->layout, layout))
            return planned;
    }
    return NULL;
}

/* The bytes that the walk's struct member should take; 0 for as few as it can. */
static uint32_t nested_span(const vtx_plan *plan, const vtx_walk *walk) {
    const vtx_member *member = walk->member;
    const uint32_t rank = vtx_array_rank(member->array);
    if (rank > 0)
        return member->array_stride[rank - 1];
    if (plan->language == VTX_LANGUAGE_C)
        return VTX_MIN(vtx_c_full_size(member->nested), walk->room);
    /* Padded as in an array if there is room, so that one declaration serves both. */
    const uint32_t room = walk->next ? walk->room : walk->owner->layout->size - member->offset;
    return member->nested->stride <= room && !walk->owner->dialect.lean ? member->nested->stride
                                                                        : 0;
}

const vtx_planned *vtx_planned_nested(const vtx_plan *plan, const vtx_walk *walk) {
    if (!walk->member->nested)
        return NULL;
    const uint32_t span = nested_span(plan, walk);
    return find(plan, walk->member->nested, walk->owner->dialect, &span);
}

/* ---- adding one ---- */

static const vtx_planned *plan_declaration(vtx_plan *plan, const vtx_layout *layout,
                                           vtx_dialect dialect, uint32_t span,
                                           const vtx_trail *trail);

/* Inlined to keep the stack small: it and plan_struct recur once for each level of nesting. */
static VTX_ALWAYS_INLINE bool plan_members(vtx_plan *plan, vtx_planned *planned,
                                           const vtx_trail *outer) {
    vtx_walk walk = vtx_walk_start(planned);
    if (!walk.next)
        return VTX_FAIL_AT(plan->error, VTX_ERROR_UNSUPPORTED, outer,
                           "has nothing but padding; give it a member to declare");
    if (!vtx_check_struct_name(plan, planned->layout->name, outer))
        return false;
    while (vtx_walk_step(plan, &walk)) {
        const vtx_member *member = walk.member;
        vtx_trail trail = {outer, member->name, vtx_array_rank(member->array)};
        if (member->nested && !plan_declaration(plan, member->nested, planned->dialect,
                                                nested_span(plan, &walk), &trail))
            return false;
        trail.indices = 0;
        if (!vtx_check_member_name(plan->language, planned->layout, &trail, plan->error))
            return false;
        if (plan->language == VTX_LANGUAGE_C ? !vtx_c_add_member(plan, planned, &walk, &trail)
                                             : !vtx_fit_add_member(plan, planned, &walk, &trail))
            return false;
        plan->members_placed++;
    }
    return true;
}

static vtx_planned *append_planned(vtx_plan *plan, const vtx_planned *planned) {
    if (plan->count == VTX_MAX_EMITTED_STRUCTS) {
        vtx_report(plan->error, VTX_ERROR_LIMIT,
                   "the text would declare more than %d different structs; emit fewer at a time",
                   VTX_MAX_EMITTED_STRUCTS);
        return NULL;
    }
    plan->structs[plan->count] = *planned;
    return &plan->structs[plan->count++];
}

static const vtx_planned *plan_declaration(vtx_plan *plan, const vtx_layout *layout,
                                           vtx_dialect dialect, uint32_t span,
                                           const vtx_trail *trail) {
    const vtx_planned *known = find(plan, layout, dialect, &span);
    if (known)
        return known;
    vtx_planned planned = {.layout = layout, .dialect = dialect, .align = 1, .padded_end = span};
    if (plan->language == VTX_LANGUAGE_C)
        planned.dialect.packs = false;
    else
        known = find(plan, layout, dialect, NULL);
    if (known) /* only its last padding differs */
        planned = *known;
    else if (!plan_members(plan, &planned, trail))
        return NULL;
    planned.padded_end = padded_end_for(plan, &planned, span);
    planned.is_root = false;
    if (plan->language == VTX_LANGUAGE_C)
        vtx_c_finish_struct(&planned);
    return append_planned(plan, &planned);
}

/* ---- roots ---- */

typedef struct attempt {
    vtx_dialect dialect;
    bool needs_stride; /* fails unless an array of the struct would have the layout's stride */
} attempt;

#define MAX_ATTEMPTS 4

static size_t list_glsl_attempts(const vtx_block *block, attempt *attempts) {
    const vtx_rules own = block->layout->rules;
    const vtx_rules *usual = vtx_likely_rules(block->kind);
    size_t count = 0;
    for (int own_turn = 1; own_turn >= 0; own_turn--)
        for (size_t i = 0; i < VTX_GLSL_RULE_COUNT; i++)
            if ((usual[i] == own) == own_turn)
                attempts[count++].dialect.rules = (uint8_t)usual[i];
    return count;
}

/* Best first. `attempts` is zero on entry. */
static size_t list_attempts(const vtx_plan *plan, const vtx_block *block, attempt *attempts) {
    const bool storage =
        vtx_default_rules(VTX_LANGUAGE_HLSL, block->kind) == VTX_RULES_HLSL_STRUCTURED;
    switch (plan->language) {
    case VTX_LANGUAGE_GLSL:
        return list_glsl_attempts(block, attempts);
    case VTX_LANGUAGE_WGSL:
        attempts[0].dialect.rules = VTX_RULES_WGSL_STORAGE; /* a uniform is placed alike */
        return 1;
    case VTX_LANGUAGE_HLSL:
        attempts[storage].dialect.rules = VTX_RULES_HLSL_CBUFFER;
        attempts[!storage].dialect.rules = VTX_RULES_HLSL_STRUCTURED;
        return plan->has_bindings || vtx_runtime_array(block->layout) ? 1 : 2;
    case VTX_LANGUAGE_MSL:
        for (size_t i = 0; i < MAX_ATTEMPTS; i++)
            attempts[i] = (attempt){{VTX_RULES_METAL, .packs = i % 2 == 1}, i < 2};
        return MAX_ATTEMPTS;
    default:
        attempts[0].dialect.rules = VTX_RULES_HOST;
        return 1;
    }
}

/* HLSL declares the element of a runtime-sized array, and the buffer is the array. */
static bool plan_hlsl_element(vtx_plan *plan, const vtx_member *array, const vtx_planned *root,
                              const vtx_trail *outer) {
    const uint64_t stride = vtx_round_up(vtx_planned_size(root), root->align);
    if (stride == array->array_stride[0])
        return true;
    return VTX_FAIL_AT(plan->error, VTX_ERROR_UNSUPPORTED, (&(vtx_trail){outer, array->name, 0}),
                       "array stride %" PRIu32 " cannot be declared; a StructuredBuffer's is a "
                       "multiple of %" PRIu32 " and at least %" PRIu64,
                       array->array_stride[0], (uint32_t)root->align, stride);
}

static bool plan_root(vtx_plan *plan, const vtx_block *block, attempt how, const vtx_trail *trail) {
    const vtx_layout *layout = block->layout;
    if (plan->language == VTX_LANGUAGE_GLSL) {
        vtx_planned planned = {layout, block, .dialect = how.dialect, .align = 1, .is_root = true};
        return plan_members(plan, &planned, trail) && append_planned(plan, &planned);
    }
    const vtx_member *array = vtx_runtime_array(layout);
    const bool is_element = array && plan->language == VTX_LANGUAGE_HLSL;
    uint32_t span = plan->language == VTX_LANGUAGE_C ? vtx_c_full_size(layout) : layout->stride;
    if (array)
        span = is_element ? array->array_stride[0] : 0;
    const vtx_planned *root = plan_declaration(plan, layout, how.dialect, span, trail);
    if (!root || (is_element && !plan_hlsl_element(plan, array, root, trail)))
        return false;
    if (how.needs_stride && !array && vtx_round_up(vtx_planned_size(root), root->align) != span)
        return false; /* a later attempt repeats this one without the demand, and succeeds */
    plan->structs[root - plan->structs].is_root = true;
    plan->structs[root - plan->structs].root_stride = layout->stride;
    return true;
}

/* Saves the attempts that failed for an earlier block from being made again. C makes only one, and
 * in GLSL each block is a declaration of its own. */
static bool is_planned_as_root(const vtx_plan *plan, const vtx_layout *layout, vtx_dialect first) {
    for (size_t i = 0; plan->language != VTX_LANGUAGE_C && i < plan->count; i++) {
        const vtx_planned *root = &plan->structs[i];
        if (root->is_root && !root->block && root->dialect.rules == first.rules &&
            root->root_stride == layout->stride && vtx_same_struct(root->layout, layout))
            return true;
    }
    return false;
}

static bool check_glsl_block(const vtx_plan *plan, const vtx_block *block, const vtx_trail *trail) {
    const bool is_push = block->kind == VTX_BLOCK_PUSH_CONSTANT;
    for (size_t i = 0; (is_push || block->kind == VTX_BLOCK_SHADER_RECORD) && i < plan->count; i++)
        if (plan->structs[i].block && plan->structs[i].block->kind == block->kind)
            return VTX_FAIL_AT(plan->error, VTX_ERROR_UNSUPPORTED, trail,
                               "GLSL allows one %s block, and this is the second; emit one at a "
                               "time, as the command's --block does",
                               is_push ? "push-constant" : "shader record");
    return vtx_check_variable_name(plan, block->name);
}

bool vtx_plan_block(vtx_plan *plan, const vtx_block *block) {
    const char *name = *block->name ? block->name : block->layout->name;
    const vtx_trail named = {NULL, name, 0};
    const vtx_trail *trail = plan->has_bindings && *name ? &named : NULL;
    if (plan->language == VTX_LANGUAGE_GLSL && !check_glsl_block(plan, block, trail))
        return false;

    const vtx_member *array = vtx_runtime_array(block->layout);
    if (array && vtx_member_is_padding(array))
        return VTX_FAIL_AT(plan->error, VTX_ERROR_UNSUPPORTED,
                           (&(vtx_trail){trail, array->name, 0}),
                           "padding cannot be runtime-sized; rename it");

    attempt attempts[MAX_ATTEMPTS] = {0};
    const size_t attempt_count = list_attempts(plan, block, attempts);
    if (is_planned_as_root(plan, block->layout, attempts[0].dialect))
        return true;
    const size_t planned_before = plan->count;
    vtx_error closest = {0};
    size_t closest_placed = 0;
    for (size_t i = 0; i < 2 * attempt_count; i++) {
        attempts[i / 2].dialect.lean = i % 2 == 1;
        plan->members_placed = 0;
        if (plan_root(plan, block, attempts[i / 2], trail))
            return true;
        plan->count = planned_before;
        if (i == 0 || plan->members_placed > closest_placed) {
            closest = *plan->error;
            closest_placed = plan->members_placed;
        }
    }
    *plan->error = closest;
    return false;
}
