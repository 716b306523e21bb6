/* A WGSL module, parsed.
 *
 * Types and constant expressions share one grammar, and are kept as steps in postfix order. Only
 * those that a block or a vertex input needs are evaluated, so the rest may hold anything. */
#ifndef VTX_SHADER_WGSL_MODULE_H
#define VTX_SHADER_WGSL_MODULE_H

#include "shader/shader.h"
#include "shader/wgsl/lexer.h"

typedef enum wgsl_step_kind {
    WGSL_STEP_NUMBER,
    WGSL_STEP_NAME,
    WGSL_STEP_TEMPLATE, /* name<operands> */
    WGSL_STEP_CALL,     /* the first operand is what is called */
    WGSL_STEP_UNARY,
    WGSL_STEP_BINARY,
    WGSL_STEP_INDEX,
    WGSL_STEP_SWIZZLE
} wgsl_step_kind;

typedef struct wgsl_step {
    wgsl_step_kind kind;
    wgsl_span span; /* the literal, the name or the operator */
    uint32_t operand_count;
} wgsl_step;

/* A run of the module's steps; absent if it is empty. */
typedef struct wgsl_expression {
    uint32_t first, end;
} wgsl_expression;

static inline bool wgsl_is_present(wgsl_expression expression) {
    return expression.end > expression.first;
}

/* A struct's member, or a vertex entry point's parameter. */
typedef struct wgsl_member {
    wgsl_span name;
    wgsl_expression type, align, size, location;
    bool builtin;
    const vtx_input *input; /* once it has been read as one */
} wgsl_member;

typedef enum wgsl_declaration_kind {
    WGSL_STRUCT,
    WGSL_ALIAS,
    WGSL_CONST,
    WGSL_OVERRIDE,
    WGSL_BLOCK, /* a variable in a buffer */
    WGSL_VERTEX_FUNCTION,
    WGSL_OTHER
} wgsl_declaration_kind;

typedef struct wgsl_declaration {
    wgsl_declaration_kind kind;
    wgsl_span name;
    vtx_block_kind block_kind;
    wgsl_expression type, group, binding;
    wgsl_expression value; /* of a const or an alias */
    uint32_t first_member, member_count;

    bool in_progress;                   /* to find cycles */
    const struct wgsl_value *evaluated; /* of a const or an alias */
    vtx_declared_struct *declared;      /* of a struct */
} wgsl_declaration;

typedef struct wgsl_module {
    wgsl_lexer lexer;
    vtx_pool *scratch;
    vtx_list steps, members, declarations;
    vtx_list names; /* sorted */
    bool uniform_buffer_standard_layout;
    uint32_t depth;          /* of the recursion under way: expressions first, then structs */
    vtx_list values, frames; /* the evaluator's stacks */
} wgsl_module;

/* Appends *item to one of the module's lists. */
#define WGSL_PUSH(module, list, item)                                                              \
    vtx_list_push(&(module)->list, (module)->scratch, item, sizeof *(item), (module)->lexer.error)

/* Parses all of the text that module->lexer has started on. */
bool vtx_wgsl_parse(wgsl_module *module);
bool vtx_wgsl_parse_type(wgsl_module *module, wgsl_expression *type);
bool vtx_wgsl_parse_expression(wgsl_module *module, wgsl_expression *expression);

/* NULL if the module declares no such name. */
wgsl_declaration *vtx_wgsl_find(const wgsl_module *module, wgsl_span name);

#endif
