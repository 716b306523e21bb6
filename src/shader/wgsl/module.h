/* A WGSL module, parsed.
 *
 * Types and constant expressions share one grammar, and are kept as steps in postfix order. Only
 * those that reflection asks for are evaluated, so the rest may hold anything. */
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
    WGSL_STEP_SHORT_CIRCUIT, /* after the left side of && or ||; operand_count steps may be skipped
                              */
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

/* What an attribute can stand before. */
typedef enum wgsl_attribute_place {
    WGSL_ON_MEMBER,
    WGSL_ON_VARIABLE,
    WGSL_ON_OVERRIDE,
    WGSL_ON_FUNCTION,
    WGSL_ON_OTHER,
    WGSL_ATTRIBUTE_PLACES
} wgsl_attribute_place;

typedef struct wgsl_attributes {
    wgsl_expression align, size, location, group, binding, id, workgroup_size[3];
    bool builtin;
    vtx_stage stage;
    /* For each place, the first attribute that is not known there; empty if there is none. Such a
     * stray fails what it stands before, once that is needed. */
    wgsl_span strays[WGSL_ATTRIBUTE_PLACES];
} wgsl_attributes;

/* A struct's member, or a function's parameter. */
typedef struct wgsl_member {
    wgsl_span name, stray;
    wgsl_expression type, align, size, location;
    bool builtin;
    const vtx_input *input;             /* once it has been read as one */
    struct wgsl_declaration *structure; /* the one that it holds, once it has been declared */
} wgsl_member;

typedef enum wgsl_declaration_kind {
    WGSL_STRUCT,
    WGSL_ALIAS,
    WGSL_CONST,
    WGSL_OVERRIDE,
    WGSL_BLOCK,  /* a variable in a buffer */
    WGSL_HANDLE, /* a variable without an address space, such as a texture */
    WGSL_FUNCTION_DECLARATION,
    WGSL_OTHER
} wgsl_declaration_kind;

typedef enum wgsl_access {
    WGSL_NO_ACCESS,
    WGSL_READ,
    WGSL_WRITE,
    WGSL_READ_WRITE
} wgsl_access;

typedef struct wgsl_declaration {
    wgsl_declaration_kind kind;
    wgsl_span name, stray;
    wgsl_expression type;
    uint32_t first_member, member_count;
    const vtx_error *failure; /* of a struct, a const, an alias or an override that was tried */
    bool in_progress;         /* to find cycles */
    bool is_hidden;           /* by a local name, in the body that is being scanned */

    /* A struct. */
    bool has_64_bits, has_bool, needs_standard_layout;
    vtx_declared_struct *declared;

    /* A const, an alias or an override. */
    wgsl_expression value, id;
    const struct wgsl_value *evaluated;
    const struct wgsl_value *given; /* by the caller's defines */

    /* A variable; a function has users too. */
    vtx_block_kind block_kind;
    wgsl_access access;
    wgsl_expression group, binding;
    vtx_users users;
    bool is_sampled;

    /* A function. */
    bool is_scanned, is_pending;
    vtx_stage stage; /* 0 unless it is an entry point */
    wgsl_expression workgroup_size[3];
    uint32_t body_at, first_use, use_count;
    struct wgsl_declaration *next_pending;
} wgsl_declaration;

typedef struct wgsl_module {
    const vtx_shader_desc *desc;
    vtx_shader *shader;
    wgsl_lexer lexer;
    vtx_pool *scratch;
    vtx_list steps, members, declarations;
    vtx_list names; /* sorted */
    bool uniform_buffer_standard_layout;
    uint32_t depth; /* of the recursion under way: expressions first, then structs */

    /* templates.c */
    unsigned char *template_starts; /* a bit for each byte of the text */
    uint32_t discovered_until;
    vtx_list candidates;

    /* evaluate.c */
    vtx_list values, frames;
    bool allows_overrides; /* in the expression that is being evaluated */

    /* uses.c */
    vtx_list uses, hidden;
} wgsl_module;

static inline wgsl_member *wgsl_member_of(const wgsl_module *module, const wgsl_declaration *owner,
                                          uint32_t index) {
    return (wgsl_member *)module->members.items + owner->first_member + index;
}

/* Appends *item to one of the module's lists. */
#define WGSL_PUSH(module, list, item)                                                              \
    vtx_list_push(&(module)->list, (module)->scratch, item, sizeof *(item), (module)->lexer.error)

/* Parses all of the text that module->lexer has started on. */
bool vtx_wgsl_parse(wgsl_module *module);
bool vtx_wgsl_parse_type(wgsl_module *module, wgsl_expression *type);
bool vtx_wgsl_parse_expression(wgsl_module *module, wgsl_expression *expression);
bool vtx_wgsl_parse_attributes(wgsl_module *module, wgsl_attributes *found);

/* The current token is a "<" after a name. */
bool vtx_wgsl_at_template(wgsl_module *module, bool *opens_template);

/* True for WESL's if, elif and else. */
bool vtx_wgsl_is_condition(const wgsl_lexer *lexer, wgsl_span attribute);

/* Fails unless the span is empty. */
bool vtx_wgsl_check_stray(const wgsl_lexer *lexer, wgsl_span stray);

/* WGSL_NO_ACCESS for a word that is no access mode. */
wgsl_access vtx_wgsl_access_mode(const wgsl_lexer *lexer, wgsl_span name);

/* NULL if the module declares no such name. */
wgsl_declaration *vtx_wgsl_find(const wgsl_module *module, wgsl_span name);

#endif
