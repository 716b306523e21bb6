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
    if (constant->count > 1 || constant->scalar == VTX_BOOL)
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
    const vtx_type type = vtx_wgsl_predeclared_type(lexer, name);
    const bool truth = wgsl_spells(lexer, name, "true");
    if (type != VTX_TYPE_NONE)
        return (wgsl_value){WGSL_TYPE, name, {.type = {.plain = type}}};
    if (truth || wgsl_spells(lexer, name, "false"))
        return (wgsl_value){WGSL_CONSTANT, name, {.constant = {VTX_BOOL, 1, {truth}}}};
    return (wgsl_value){.kind = WGSL_FUNCTION, .span = name};
}

/* A const's type stands right before its value, so one run of steps gives both. */
static bool begin_declaration(wgsl_module *module, wgsl_declaration *declaration, wgsl_span use) {
    const wgsl_lexer *lexer = &module->lexer;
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
    declaration->evaluated = kept;
    if (declaration->kind == WGSL_ALIAS)
        return vtx_wgsl_need_type(lexer, kept);
    return vtx_wgsl_need_constant(lexer, kept) &&
           (!wgsl_is_present(declaration->type) ||
            vtx_wgsl_convert(lexer, &values[--module->values.count], kept));
}

static bool value_of(const wgsl_lexer *lexer, wgsl_declaration *declaration, wgsl_span use,
                     wgsl_value *result) {
    if (declaration->kind == WGSL_STRUCT) {
        *result = (wgsl_value){WGSL_TYPE, use, {.type = {.structure = declaration}}};
        return true;
    }
    if (declaration->kind == WGSL_OVERRIDE)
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
        done = value_of(lexer, named, step->span, &result);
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

static bool needs_evaluating(const wgsl_declaration *declaration) {
    return (declaration->kind == WGSL_CONST || declaration->kind == WGSL_ALIAS) &&
           !declaration->evaluated;
}

static bool continue_frame(wgsl_module *module, frame *top) {
    if (!wgsl_is_present(top->rest)) {
        module->frames.count--;
        return !top->owner || finish_declaration(module, top->owner);
    }
    const wgsl_step *step = (const wgsl_step *)module->steps.items + top->rest.first;
    wgsl_declaration *named =
        step->kind == WGSL_STEP_NAME ? vtx_wgsl_find(module, step->span) : NULL;
    if (named && needs_evaluating(named))
        return begin_declaration(module, named, step->span); /* and then this step again */
    top->rest.first++;
    return evaluate_step(module, step, named);
}

bool vtx_wgsl_evaluate(wgsl_module *module, wgsl_expression expression, wgsl_value *result) {
    const frame first = {expression, NULL};
    if (!WGSL_PUSH(module, frames, &first))
        return false;
    while (module->frames.count > 0)
        if (!continue_frame(module, (frame *)module->frames.items + module->frames.count - 1))
            return false;
    *result = ((const wgsl_value *)module->values.items)[--module->values.count];
    return true;
}
