/* WGSL's tokens, and errors that point into the text. */
#ifndef VTX_SHADER_WGSL_LEXER_H
#define VTX_SHADER_WGSL_LEXER_H

#include "core/base/fail.h"
#include "shader/shader.h"

#include <string.h>

/* A run of the text. */
typedef struct wgsl_span {
    uint32_t at, length;
} wgsl_span;

typedef enum wgsl_token_kind {
    WGSL_END,
    WGSL_WORD,
    WGSL_NUMBER,
    WGSL_SYMBOL /* always one character, since ">>" may close two templates */
} wgsl_token_kind;

typedef struct wgsl_lexer {
    const char *text;
    uint32_t size;
    const char *file;              /* may be NULL */
    const struct wgsl_mark *marks; /* the lines and columns at even steps through the text */
    vtx_error *error;              /* never NULL */
    bool takes_any_character;      /* as a symbol, for text that must not fail */
    wgsl_token_kind kind;
    wgsl_span token; /* the current one */
} wgsl_lexer;

/* Starts at the first token. */
bool vtx_wgsl_start(wgsl_lexer *lexer, const char *text, uint32_t size, const char *file,
                    vtx_pool *scratch, vtx_error *error);
bool vtx_wgsl_advance(wgsl_lexer *lexer);

/* From a current "(" or "{" to the token after its partner. */
bool vtx_wgsl_skip_brackets(wgsl_lexer *lexer);

/* Moves past `symbol`, which must be the current token. */
bool vtx_wgsl_expect(wgsl_lexer *lexer, char symbol);
bool vtx_wgsl_expect_name(wgsl_lexer *lexer, wgsl_span *name);

/* How a message about WESL's additions to the language ends. */
#define WGSL_IS_WESL "is WESL, not WGSL; link the shader first, and pass the WGSL that that gives"

/* Reports "expected `what`, found" the current token. */
void vtx_wgsl_report_expected(const wgsl_lexer *lexer, const char *what);
#define WGSL_EXPECTED(lexer, what) (vtx_wgsl_report_expected(lexer, what), false)

vtx_origin vtx_wgsl_origin(const wgsl_lexer *lexer, uint32_t at);

/* Puts the origin of byte `at` before the message of an error just reported. */
void vtx_wgsl_locate(const wgsl_lexer *lexer, uint32_t at);
#define WGSL_FAIL(lexer, at, status, ...)                                                          \
    (vtx_report((lexer)->error, status, __VA_ARGS__), vtx_wgsl_locate(lexer, at), false)

/* The two arguments of a "%.*s" that shows a span, or the start of a long one. */
int vtx_wgsl_shown_length(const wgsl_lexer *lexer, wgsl_span span);
#define WGSL_SHOW(lexer, span) vtx_wgsl_shown_length(lexer, span), (lexer)->text + (span).at

static inline bool wgsl_spells(const wgsl_lexer *lexer, wgsl_span span, const char *word) {
    return span.length == strlen(word) && memcmp(lexer->text + span.at, word, span.length) == 0;
}

static inline bool wgsl_at_word(const wgsl_lexer *lexer, const char *word) {
    return wgsl_spells(lexer, lexer->token, word);
}

static inline bool wgsl_at(const wgsl_lexer *lexer, char symbol) {
    return lexer->kind == WGSL_SYMBOL && lexer->text[lexer->token.at] == symbol;
}

/* Moves past `symbol` if it is the current token. */
static inline bool wgsl_allow(wgsl_lexer *lexer, char symbol) {
    return !wgsl_at(lexer, symbol) || vtx_wgsl_advance(lexer);
}

#endif
