/* Runs postfix steps on a stack of values. Declarations may refer to each other in any order and
 * in chains of any length, so those under way are kept on a stack of frames, not on C's. */
#include "shader/wgsl/value.h"

#include <inttypes.h>

typedef struct frame {
    wgsl_expression rest;    /* the steps still to run */
    wgsl_declaration *owner; /* the const or alias that they define, if any */
} frame;

static bool refuse_undeclared(const wgsl_lexer *lexer, wgsl_span name) {
    return WGSL_FAIL(lexer, name.at, VTX_ERROR_PARSE, "%.*s is not declared",
                     WGSL_SHOW(lexer, name));
}

bool vtx_wgsl_need_type(const wgsl_lexer *lexer, const wgsl_value *value) {
    if (value->kind == WGSL_FUNCTION)
        return WGSL_FAIL(lexer, value->span.at, VTX_ERROR_PARSE,
                         "%.*s is not declared, or is not a type that a buffer can hold",
                         WGSL_SHOW(lexer, value->span));
    return value->kind == WGSL_TYPE ||
           WGSL_FAIL(lexer, value->span.at, VTX_ERROR_PARSE, "expected a type, found a value");
}

bool vtx_wgsl_need_constant(const wgsl_lexer *lexer, const wgsl_value *value) {
    if (value->kind == WGSL_FUNCTION)
        return refuse_undeclared(lexer, value->span);
    return value->kind == WGSL_CONSTANT ||
           WGSL_FAIL(lexer, value->span.at, VTX_ERROR_PARSE, "expected a value, found a type");
}

bool vtx_wgsl_need_integer(const wgsl_lexer *lexer, const wgsl_value *value, const char *what,
                           uint32_t least, uint32_t *integer) {
    if (!vtx_wgsl_need_constant(lexer, value))
        return false;
    const wgsl_constant *constant = &value->as.constant;
    const int64_t number = constant->components[0];
    if (constant->count > 1 || constant->scalar == VTX_BOOL || wgsl_is_real(constant->scalar))
        return WGSL_FAIL(lexer, value->span.at, VTX_ERROR_PARSE, "%s must be one integer", what);
    if (number < least)
        return WGSL_FAIL(lexer, value->span.at, VTX_ERROR_PARSE,
                         "%s is %" PRId64 ", but must be at least %" PRIu32, what, number, least);
    if (number > INT32_MAX)
        return WGSL_FAIL(lexer, value->span.at, VTX_ERROR_LIMIT,
                         "%s is %" PRId64 "; the limit is %" PRId32, what, number, INT32_MAX);
    *integer = (uint32_t)number;
    return true;
}

static wgsl_value predeclared(const wgsl_lexer *lexer, wgsl_span name) {
    wgsl_value type = {.kind = WGSL_TYPE, .span = name};
    const bool truth = wgsl_spells(lexer, name, "true");
    if (vtx_wgsl_predeclared_type(lexer, name, &type.as.type))
        return type;
    if (truth || wgsl_spells(lexer, name, "false"))
        return (wgsl_value){WGSL_CONSTANT, name, {.constant = {VTX_BOOL, 1, {truth}}}};
    return (wgsl_value){.kind = WGSL_FUNCTION, .span = name};
}

const vtx_error *vtx_wgsl_keep_failure(wgsl_module *module) {
    vtx_error *error = module->lexer.error;
    vtx_error *kept = error->status != VTX_ERROR_MEMORY
                          ? vtx_pool_allocate(module->scratch, 1, sizeof *kept, error)
                          : NULL;
    if (kept)
        *kept = *error;
    return kept;
}

bool vtx_wgsl_fail_again(wgsl_module *module, const wgsl_declaration *declaration) {
    *module->lexer.error = *declaration->failure;
    return false;
}

/* A const's type stands right before its value, so one run of steps gives both. */
static bool begin_declaration(wgsl_module *module, wgsl_declaration *declaration, wgsl_span use) {
    const wgsl_lexer *lexer = &module->lexer;
    if (declaration->failure)
        return vtx_wgsl_fail_again(module, declaration);
    if (!vtx_wgsl_check_stray(lexer, declaration->stray))
        return false;
    if (!wgsl_is_present(declaration->value))
        return WGSL_FAIL(lexer, use.at, VTX_ERROR_UNSUPPORTED, "%.*s has no value",
                         WGSL_SHOW(lexer, use));
    if (declaration->in_progress)
        return WGSL_FAIL(lexer, use.at, VTX_ERROR_PARSE, "%.*s is defined in terms of itself",
                         WGSL_SHOW(lexer, use));
    declaration->in_progress = true;
    frame opened = {declaration->value, declaration};
    if (wgsl_is_present(declaration->type))
        opened.rest.first = declaration->type.first;
    return WGSL_PUSH(module, frames, &opened);
}

static bool finish_declaration(wgsl_module *module, wgsl_declaration *declaration) {
    const wgsl_lexer *lexer = &module->lexer;
    wgsl_value *kept = vtx_pool_allocate(module->scratch, 1, sizeof *kept, lexer->error);
    if (!kept)
        return false;
    const wgsl_value *values = module->values.items;
    *kept = values[--module->values.count];
    bool is_sound = declaration->kind == WGSL_ALIAS ? vtx_wgsl_need_type(lexer, kept)
                                                    : vtx_wgsl_need_constant(lexer, kept);
    if (is_sound && wgsl_is_present(declaration->type))
        is_sound = vtx_wgsl_convert(lexer, &values[--module->values.count], kept);
    if (is_sound && declaration->kind == WGSL_OVERRIDE)
        is_sound = vtx_wgsl_make_concrete(lexer, kept);
    if (is_sound)
        declaration->evaluated = kept;
    return is_sound;
}

static bool value_of(const wgsl_module *module, wgsl_declaration *declaration, wgsl_span use,
                     wgsl_value *result) {
    const wgsl_lexer *lexer = &module->lexer;
    if (declaration->kind == WGSL_STRUCT) {
        *result = (wgsl_value){WGSL_TYPE, use, {.type = {.structure = declaration}}};
        return true;
    }
    if (declaration->kind == WGSL_OVERRIDE && !module->allows_overrides)
        return WGSL_FAIL(lexer, use.at, VTX_ERROR_UNSUPPORTED,
                         "%.*s is an override, which no layout can depend on; make it a const",
                         WGSL_SHOW(lexer, use));
    if (!declaration->evaluated)
        return WGSL_FAIL(lexer, use.at, VTX_ERROR_PARSE, "%.*s is neither a type nor a const",
                         WGSL_SHOW(lexer, use));
    *result = *declaration->evaluated;
    result->span = use;
    return true;
}

/* Replaces the step's operands with its result. */
static bool evaluate_step(wgsl_module *module, const wgsl_step *step, wgsl_declaration *named) {
    const wgsl_lexer *lexer = &module->lexer;
    const wgsl_value *operands = module->values.items;
    wgsl_value result = {.kind = WGSL_CONSTANT, .span = step->span};
    bool done = true;
    module->values.count -= step->operand_count;
    if (step->operand_count > 0)
        operands += module->values.count;
    if (named) {
        done = value_of(module, named, step->span, &result);
    } else if (step->kind == WGSL_STEP_NAME) {
        result = predeclared(lexer, step->span);
    } else if (step->kind == WGSL_STEP_TEMPLATE) {
        result.kind = WGSL_TYPE;
        done = vtx_wgsl_instantiate(lexer, step, operands, &result.as.type);
    } else {
        done = vtx_wgsl_compute(lexer, step, operands, &result.as.constant);
    }
    return done && WGSL_PUSH(module, values, &result);
}

static bool needs_evaluating(const wgsl_module *module, const wgsl_declaration *declaration) {
    return (declaration->kind == WGSL_CONST || declaration->kind == WGSL_ALIAS ||
            (declaration->kind == WGSL_OVERRIDE && module->allows_overrides)) &&
           !declaration->evaluated;
}

/* Whether the left side of && or ||, the newest value, is the result. */
static bool decides_alone(const wgsl_module *module, const wgsl_step *step) {
    const wgsl_value *left = (const wgsl_value *)module->values.items + module->values.count - 1;
    return left->kind == WGSL_CONSTANT && left->as.constant.scalar == VTX_BOOL &&
           left->as.constant.count == 1 &&
           (left->as.constant.components[0] != 0) == wgsl_spells(&module->lexer, step->span, "||");
}

static bool continue_frame(wgsl_module *module, frame *top) {
    if (!wgsl_is_present(top->rest)) {
        if (top->owner && !finish_declaration(module, top->owner))
            return false;
        if (top->owner)
            top->owner->in_progress = false;
        module->frames.count--;
        return true;
    }
    const wgsl_step *step = (const wgsl_step *)module->steps.items + top->rest.first;
    wgsl_declaration *named =
        step->kind == WGSL_STEP_NAME ? vtx_wgsl_find(module, step->span) : NULL;
    if (named && needs_evaluating(module, named))
        return begin_declaration(module, named, step->span); /* and then this step again */
    top->rest.first++;
    if (step->kind != WGSL_STEP_SHORT_CIRCUIT)
        return evaluate_step(module, step, named);
    top->rest.first += decides_alone(module, step) ? step->operand_count : 0;
    return true;
}

/* Every declaration under way fails with the innermost. */
static bool abandon_frames(wgsl_module *module) {
    const frame *frames = module->frames.items;
    const vtx_error *failure = NULL;
    for (size_t i = 0; i < module->frames.count; i++) {
        if (!frames[i].owner)
            continue;
        failure = failure ? failure : vtx_wgsl_keep_failure(module);
        frames[i].owner->failure = failure;
        frames[i].owner->in_progress = false;
    }
    module->frames.count = module->values.count = 0;
    return false;
}

static bool run_frames(wgsl_module *module) {
    while (module->frames.count > 0)
        if (!continue_frame(module, (frame *)module->frames.items + module->frames.count - 1))
            return abandon_frames(module);
    return true;
}

bool vtx_wgsl_evaluate(wgsl_module *module, wgsl_expression expression, wgsl_value *result) {
    const frame first = {expression, NULL};
    if (!WGSL_PUSH(module, frames, &first) || !run_frames(module))
        return false;
    *result = ((const wgsl_value *)module->values.items)[--module->values.count];
    return true;
}

bool vtx_wgsl_evaluate_override(wgsl_module *module, wgsl_declaration *override,
                                wgsl_value *result) {
    if (!override->evaluated &&
        !(begin_declaration(module, override, override->name) && run_frames(module)))
        return false;
    return value_of(module, override, override->name, result);
}
