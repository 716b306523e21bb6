/* Splits a file into C's preprocessing tokens. */
#ifndef VTX_SHADER_SOURCE_PREPROCESSOR_LEXER_H
#define VTX_SHADER_SOURCE_PREPROCESSOR_LEXER_H

#include "shader/source/files.h"

typedef struct source_lexer {
    source_unit *unit;
    source_file *file;
    const char *next;
    bool starts_line;
} source_lexer;

static inline source_lexer source_lexer_of(source_unit *unit, source_file *file) {
    return (source_lexer){unit, file, file->text, true};
}

/* Gives WORD_END at the end of the file. Fails only for memory, or a comment that never ends. */
bool vtx_lex(source_lexer *lexer, source_token *token);

/* The same for a directive: it gives WORD_END at the end of the line, and stays there. */
bool vtx_lex_in_line(source_lexer *lexer, source_token *token);

/* The same, but "path" and <path> are each one WORD_STRING, in which a backslash is no escape. */
bool vtx_lex_header_name(source_lexer *lexer, source_token *token);

bool vtx_lex_skip_line(source_lexer *lexer);

/* Skips to the next # that starts a line, or to the end of the file. */
bool vtx_lex_skip_to_directive(source_lexer *lexer);

/* The length and the kind of the token that starts a text with a NUL at its end. */
size_t vtx_lex_measure(const char *text, source_word_kind *kind);

#endif
