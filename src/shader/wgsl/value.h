/* What a WGSL type or constant expression comes to. */
#ifndef VTX_SHADER_WGSL_VALUE_H
#define VTX_SHADER_WGSL_VALUE_H

#include "shader/wgsl/module.h"

/* A texture, a sampler or the like; the members are vtx_resource's. `buffer` is a STORAGE_BUFFER.
 */
typedef struct wgsl_opaque {
    vtx_resource_kind kind; /* UNKNOWN for a type of data */
    wgsl_span name;
    wgsl_access access;
    vtx_dimension dimension;
    vtx_type sample_type;
    vtx_format format;
    bool arrayed, multisampled, depth;
} wgsl_opaque;

typedef struct wgsl_type {
    vtx_type plain;              /* either a scalar, a vector or a matrix... */
    wgsl_declaration *structure; /* ...or a struct... */
    wgsl_opaque opaque;          /* ...or this */
    uint32_t array[VTX_MAX_ARRAY_RANK];
    uint32_t descriptors; /* the length of a binding_array around it all, or 0 */
} wgsl_type;

/* The scalars of numbers that have no type yet, such as 4 and 0.5. */
#define WGSL_ABSTRACT VTX_I64
#define WGSL_ABSTRACT_REAL VTX_F64

static inline bool wgsl_is_real(vtx_type scalar) {
    return scalar == VTX_F16 || scalar == VTX_F32 || scalar == WGSL_ABSTRACT_REAL;
}

/* A scalar or a vector. */
typedef struct wgsl_constant {
    vtx_type scalar; /* VTX_BOOL, VTX_I32, VTX_U32, VTX_F16, VTX_F32 or an abstract one */
    uint32_t count;
    int64_t components[4]; /* of a real, the bits of a double */
} wgsl_constant;

typedef enum wgsl_value_kind {
    WGSL_CONSTANT,
    WGSL_TYPE,
    WGSL_FUNCTION /* a name that the module does not declare, and that only a call can use */
} wgsl_value_kind;

typedef struct wgsl_value {
    wgsl_value_kind kind;
    wgsl_span span; /* for messages */
    union {
        wgsl_constant constant;
        wgsl_type type;
    } as;
} wgsl_value;

/* evaluate.c. Each const and alias is evaluated once, and without recursion. */
bool vtx_wgsl_evaluate(wgsl_module *module, wgsl_expression expression, wgsl_value *result);
bool vtx_wgsl_evaluate_override(wgsl_module *module, wgsl_declaration *override,
                                wgsl_value *result);

/* A declaration that has failed keeps a copy of the error, so that it is not tried again. */
const vtx_error *vtx_wgsl_keep_failure(wgsl_module *module);
bool vtx_wgsl_fail_again(wgsl_module *module, const wgsl_declaration *declaration);

/* These check what a value is. `what` names its use in the message. */
bool vtx_wgsl_need_type(const wgsl_lexer *lexer, const wgsl_value *value);
bool vtx_wgsl_need_constant(const wgsl_lexer *lexer, const wgsl_value *value);
bool vtx_wgsl_need_integer(const wgsl_lexer *lexer, const wgsl_value *value, const char *what,
                           uint32_t least, uint32_t *integer);

/* types.c. False if the name is no predeclared type. */
bool vtx_wgsl_predeclared_type(const wgsl_lexer *lexer, wgsl_span name, wgsl_type *type);
bool vtx_wgsl_instantiate(const wgsl_lexer *lexer, const wgsl_step *step,
                          const wgsl_value *operands, wgsl_type *result);

/* opaque.c. The kind is UNKNOWN if the name is no such type. */
wgsl_opaque vtx_wgsl_opaque_type(const wgsl_lexer *lexer, wgsl_span name);
/* Adds what stands in the type's template list. */
bool vtx_wgsl_complete_opaque(const wgsl_lexer *lexer, const wgsl_value *arguments, uint32_t count,
                              wgsl_opaque *type);
/* Fails for an opaque type. */
bool vtx_wgsl_need_data(const wgsl_lexer *lexer, const wgsl_type *type);

/* reals.c. A component of any scalar as a real, and back; false if it is not finite in that type.
 */
double vtx_wgsl_real_of(vtx_type scalar, int64_t component);
bool vtx_wgsl_round(vtx_type scalar, double real, int64_t *component);
bool vtx_wgsl_read_real(const char *text, size_t length, wgsl_constant *result);
double vtx_wgsl_combine_reals(char symbol, double a, double b); /* + - * / or % */
typedef double wgsl_real_function(double);
wgsl_real_function *vtx_wgsl_real_function(const wgsl_lexer *lexer, wgsl_span name); /* or NULL */
/* To and from the bits of a concrete scalar. False for one of 64 bits, which no constant can have.
 */
uint64_t vtx_wgsl_bits_of(const wgsl_constant *constant);
bool vtx_wgsl_constant_of_bits(vtx_type scalar, uint64_t bits, wgsl_constant *constant);

/* values.c. The result of a literal, an operator or a call. */
bool vtx_wgsl_compute(const wgsl_lexer *lexer, const wgsl_step *step, const wgsl_value *operands,
                      wgsl_constant *result);
/* Gives a const the type that it is declared with. */
bool vtx_wgsl_convert(const wgsl_lexer *lexer, const wgsl_value *type, wgsl_value *value);
/* Makes an abstract integer an i32, and an abstract real an f32. */
bool vtx_wgsl_make_concrete(const wgsl_lexer *lexer, wgsl_value *value);

#endif
