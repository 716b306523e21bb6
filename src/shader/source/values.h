/* The values of constant expressions, and arithmetic on them. */
#ifndef VTX_SHADER_SOURCE_VALUES_H
#define VTX_SHADER_SOURCE_VALUES_H

#include "shader/source/files.h"

typedef union source_number {
    uint64_t bits; /* of an integer or a bool, extended by its sign */
    double real;
} source_number;

enum {
    /* A float was rounded on the way, and compilers fold floats at different precisions. */
    VALUE_INEXACT = 1,
    /* It is a specialization constant at its default value. */
    VALUE_SPECIALIZABLE = 2,
    /* It is computed from such a constant, or the caller has changed it. As an array's length it
     * need not be the one for which the compiler leaves room. */
    VALUE_SPECIALIZED = 4
};

typedef struct source_value {
    vtx_type scalar; /* VTX_TYPE_NONE for an array, a struct or a list in braces */
    uint32_t count;  /* of components or of items */
    uint32_t flags;
    union {
        source_number components[4];
        struct {
            const struct source_value *items;
            const struct source_struct *structure; /* NULL unless it is a struct */
        } list;
    } as;
} source_value;

/* An operation, and where to report that it failed. */
typedef struct source_operation {
    const source_unit *unit;
    const source_token *token; /* the operator or the function */
    bool is_dead;              /* its result is not used, as after `0 &&` */
} source_operation;

source_value vtx_value_integer(vtx_type scalar, uint64_t bits);
bool vtx_value_is_float(const source_value *value);
bool vtx_value_is_negative(const source_value *value); /* of an integer's first component */

/* The flags of what is computed from two values. */
uint32_t vtx_value_flags_of(const source_value *a, const source_value *b);

/* Each of these leaves its result in the first value. */
bool vtx_value_convert(const source_operation *operation, source_value *value, vtx_type scalar);
bool vtx_value_unary(const source_operation *operation, source_value *value);
bool vtx_value_binary(const source_operation *operation, source_value *left, source_value *right);
/* From a condition and the two choices that follow it. */
bool vtx_value_choose(const source_operation *operation, source_value values[3]);
/* Calls the built-in function that the operation's token names. */
bool vtx_value_call(const source_operation *operation, source_value *arguments, size_t count);

#endif
