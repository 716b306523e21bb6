/* Evaluates constant expressions as it reads them, for #if and for declarations alike. */
#ifndef VTX_SHADER_SOURCE_EXPRESSION_H
#define VTX_SHADER_SOURCE_EXPRESSION_H

#include "shader/source/cursor.h"
#include "shader/source/values.h"

/* Each of these pushes one value on the cursor's stack. */
bool vtx_expression_read(source_cursor *cursor);
bool vtx_expression_read_unary(source_cursor *cursor);    /* as after a cast */
bool vtx_expression_read_argument(source_cursor *cursor); /* of a template: it stops at > */

/* Pops a value that must be an integer from `least` to INT32_MAX. `first` is where its expression
 * began, and `what` its name for a message. */
bool vtx_expression_pop_count(source_cursor *cursor, const source_token *first, const char *what,
                              uint32_t least, uint32_t *count);

/* Reads an expression, and pops it so. */
bool vtx_expression_read_count(source_cursor *cursor, const char *what, uint32_t least,
                               uint32_t *count);

/* The last `count` values of the stack. They move when another is pushed. */
static inline source_value *source_top_values(const source_cursor *cursor, size_t count) {
    return (source_value *)cursor->values.items + cursor->values.count - count;
}

static inline source_operation source_operation_at(const source_cursor *cursor,
                                                   const source_token *token) {
    return (source_operation){cursor->unit, token, cursor->dead > 0};
}

#endif
