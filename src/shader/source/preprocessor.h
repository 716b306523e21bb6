/* The preprocessor: from the caller's text to tokens, with directives obeyed and macros expanded.
 */
#ifndef VTX_SHADER_SOURCE_PREPROCESSOR_H
#define VTX_SHADER_SOURCE_PREPROCESSOR_H

#include "shader/source/cursor.h"
#include "shader/source/macros.h"

typedef struct source_inclusion {
    source_lexer lexer;
    size_t first_condition; /* those before it belong to the files that include this one */
    bool has_content;       /* a token or a directive has been read */
    /* The name in the #ifndef that opened the file, until something turns up outside of that. */
    const source_word *guard;
} source_inclusion;

typedef struct source_preprocessor {
    source_expander expander; /* first, so that its `fetch` can find the rest */
    vtx_list inclusions;      /* the files that are open, the innermost last */
    vtx_list conditions;      /* the #if groups that are open */
    vtx_list line;            /* the tokens of a directive, expanded */
    vtx_list saved_macros;    /* by #pragma push_macro */
    source_cursor condition;  /* evaluates `line` */
    uint16_t matrix_order;    /* the token flag of the last #pragma pack_matrix */
} source_preprocessor;

bool vtx_preprocessor_begin(source_preprocessor *preprocessor, source_unit *unit);

/* Gives WORD_END after the last token. */
bool vtx_preprocessor_next(source_preprocessor *preprocessor, source_token *token);

#endif
