/* The preprocessor's state, and how a directive reads the rest of its line. */
#ifndef VTX_SHADER_SOURCE_PREPROCESSOR_DIRECTIVE_H
#define VTX_SHADER_SOURCE_PREPROCESSOR_DIRECTIVE_H

#include "shader/source/cursor.h"
#include "shader/source/preprocessor/macros.h"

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
    source_cursor condition;  /* evaluates `line` */
    uint16_t matrix_order;    /* the token flag of the last #pragma pack_matrix */
} source_preprocessor;

#define DIRECTIVE_FAIL(preprocessor, token, status, ...)                                           \
    SOURCE_FAIL((preprocessor)->expander.unit, (token)->at, status, __VA_ARGS__)

static inline source_inclusion *source_innermost_file(const source_preprocessor *preprocessor) {
    return (source_inclusion *)preprocessor->inclusions.items + preprocessor->inclusions.count - 1;
}

static inline source_lexer *source_current_lexer(const source_preprocessor *preprocessor) {
    return &source_innermost_file(preprocessor)->lexer;
}

static inline bool source_is_defined(const source_unit *unit, source_word *name) {
    name->was_missed |= !name->macro;
    return name->macro || (unit->is_hlsl && source_word_is(name, "__has_include"));
}

bool vtx_directive_read_name(source_preprocessor *preprocessor, source_token *name);

/* Reads what follows #extension, in a branch that runs or not, and notes whether that implies the
 * extension's macro. */
bool vtx_directive_read_extension(source_preprocessor *preprocessor, source_token *name,
                                  source_token *behavior);

/* Expands the rest of the directive into `line`. */
bool vtx_directive_expand(source_preprocessor *preprocessor);

/* A copy of what stands between a string's delimiters. */
char *vtx_directive_unquote(source_unit *unit, const source_word *string);

/* The path that the tokens spell, as "path" or <path>. */
const char *vtx_directive_path(source_unit *unit, const source_token *directive,
                               const source_token *tokens, size_t count);

/* Calls the caller's `include`. */
bool vtx_directive_ask_for_file(const source_preprocessor *preprocessor, const char *path,
                                vtx_include *found);

#endif
