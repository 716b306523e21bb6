/* Defines and expands macros, by the rules of C. */
#ifndef VTX_SHADER_SOURCE_PREPROCESSOR_MACROS_H
#define VTX_SHADER_SOURCE_PREPROCESSOR_MACROS_H

#include "shader/source/preprocessor/lexer.h"

typedef enum source_macro_kind {
    MACRO_OBJECT,
    MACRO_FUNCTION,
    MACRO_VARIADIC, /* its last parameter takes the remaining arguments */
    MACRO_LINE,
    MACRO_FILE,
    MACRO_COUNTER
} source_macro_kind;

typedef struct source_macro {
    source_macro_kind kind;
    uint32_t parameter_count, length;
    const source_token *body; /* a WORD_END follows it */
} source_macro;

typedef struct source_expander {
    source_unit *unit;
    /* Gives the next token of the files, having obeyed the directives before it. */
    bool (*fetch)(struct source_expander *expander, source_token *token);
    /* Tokens to read before the files' next, the first on top. A token without a word marks the
     * end of a macro's replacement; `active` has these macros' names in the same order. */
    vtx_list pending, active;
    /* Stacks that hold the arguments of the calls in progress: their tokens, and their bounds. */
    vtx_list work, arguments;
    vtx_list spelling; /* bytes, for # and ## */
    uint32_t depth, counter;
    bool spares_given; /* the next name that the caller has defined is a constant's, not a macro */
} source_expander;

/* Reads what follows a macro's name in a #define. */
const source_macro *vtx_macro_define(source_expander *expander, source_lexer *lexer);

/* The next token, as it stands or with all macros expanded. */
bool vtx_macro_next_raw(source_expander *expander, source_token *token);
bool vtx_macro_next(source_expander *expander, source_token *token);

/* Makes the rest of the lexer's line, with its WORD_END, the next tokens. Read them all. */
bool vtx_macro_insert_line(source_expander *expander, source_lexer *lexer);

#endif
