#include "shader/source/preprocessor/directive.h"

bool vtx_directive_read_name(source_preprocessor *preprocessor, source_token *name) {
    return vtx_lex_in_line(source_current_lexer(preprocessor), name) &&
           (name->word->kind == WORD_NAME ||
            DIRECTIVE_FAIL(preprocessor, name, VTX_ERROR_PARSE, "expected a name, not %.60s",
                           name->word->text));
}

bool vtx_directive_read_extension(source_preprocessor *preprocessor, source_token *name,
                                  source_token *behavior) {
    source_lexer *lexer = source_current_lexer(preprocessor);
    source_token colon;
    if (!vtx_lex_in_line(lexer, name) || !vtx_lex_in_line(lexer, &colon) ||
        !vtx_lex_in_line(lexer, behavior))
        return false;
    const char *text = name->word->text;
    const char *other_profile = lexer->unit->is_es ? "GL_ARB_" : "GL_OES_";
    name->word->is_implied |= !lexer->unit->is_hlsl && strncmp(text, "GL_", strlen("GL_")) == 0 &&
                              strncmp(text, other_profile, strlen(other_profile)) != 0 &&
                              vtx_word_is_among(behavior->word, "require enable warn");
    return true;
}

char *vtx_directive_unquote(source_unit *unit, const source_word *string) {
    char *text = vtx_unit_allocate(unit, string->length - 1);
    return text ? memcpy(text, string->text + 1, string->length - 2) : NULL;
}

const char *vtx_directive_path(source_unit *unit, const source_token *directive,
                               const source_token *tokens, size_t count) {
    if (count > 0 && tokens->word->kind == WORD_STRING)
        return vtx_file_spend(unit, directive->at, tokens->word->length)
                   ? vtx_directive_unquote(unit, tokens->word)
                   : NULL;
    size_t length = 0;
    for (size_t i = 1; i + 1 < count && length <= VTX_MAX_NAME_LENGTH; i++)
        length += tokens[i].word->length;
    if (length == 0 || length > VTX_MAX_NAME_LENGTH || tokens->word->code != '<' ||
        tokens[count - 1].word->code != '>') {
        vtx_file_report(unit, directive->at, VTX_ERROR_PARSE, "%s needs \"path\" or <path>",
                        directive->word->text);
        return NULL;
    }
    char *path =
        vtx_file_spend(unit, directive->at, length) ? vtx_unit_allocate(unit, length + 1) : NULL;
    for (size_t i = 1, done = 0; path && i + 1 < count; done += tokens[i++].word->length)
        memcpy(path + done, tokens[i].word->text, tokens[i].word->length);
    return path;
}

bool vtx_directive_ask_for_file(const source_preprocessor *preprocessor, const char *path,
                                vtx_include *found) {
    const vtx_shader_desc *desc = preprocessor->expander.unit->desc;
    *found = (vtx_include){0};
    return desc->include &&
           desc->include(desc->user, path, source_current_lexer(preprocessor)->file->given_name,
                         found);
}

static bool replace_with_truth(source_unit *unit, source_token *token, bool truth) {
    token->word = vtx_unit_word(unit, truth ? "1" : "0", 1, WORD_NUMBER);
    return token->word != NULL;
}

/* Replaces DXC's __has_include, in *token, and its operand with 1 or 0. */
static VTX_NOINLINE bool read_has_include(source_preprocessor *preprocessor, source_token *token) {
    source_unit *unit = preprocessor->expander.unit;
    const size_t start = preprocessor->line.count;
    source_token next;
    do {
        if (!vtx_macro_next(&preprocessor->expander, &next) ||
            !source_push_token(unit, &preprocessor->line, next))
            return false;
    } while (next.word->code != ')' && next.word->code != CODE_END);
    const source_token *tokens = source_tokens(&preprocessor->line) + start;
    const size_t count = preprocessor->line.count - start;
    preprocessor->line.count = start;
    const bool is_enclosed = tokens->word->code == '(' && next.word->code == ')';
    const char *path = vtx_directive_path(unit, token, tokens + 1, is_enclosed ? count - 2 : 0);
    vtx_include found;
    return path &&
           replace_with_truth(unit, token, vtx_directive_ask_for_file(preprocessor, path, &found));
}

/* Replaces `defined`, in *token, and its operand with 1 or 0. */
static bool read_defined(source_preprocessor *preprocessor, source_token *token) {
    source_expander *expander = &preprocessor->expander;
    source_token name;
    source_token closing;
    if (!vtx_macro_next_raw(expander, &name))
        return false;
    const bool has_parentheses = name.word->code == '(';
    if (has_parentheses && !vtx_macro_next_raw(expander, &name))
        return false;
    if (name.word->kind != WORD_NAME)
        return DIRECTIVE_FAIL(preprocessor, token, VTX_ERROR_PARSE, "defined needs a name");
    if (has_parentheses && !vtx_macro_next_raw(expander, &closing))
        return false;
    if (has_parentheses && closing.word->code != ')')
        return DIRECTIVE_FAIL(preprocessor, &closing, VTX_ERROR_PARSE, "defined( needs its )");
    return replace_with_truth(expander->unit, token, source_is_defined(expander->unit, name.word));
}

bool vtx_directive_expand(source_preprocessor *preprocessor) {
    source_expander *expander = &preprocessor->expander;
    const bool spares_given = expander->spares_given;
    expander->spares_given = false;
    preprocessor->line.count = 0;
    if (!vtx_macro_insert_line(expander, source_current_lexer(preprocessor)))
        return false;
    source_token token;
    do {
        if (!vtx_macro_next(expander, &token) ||
            (source_word_is(token.word, "defined") && !read_defined(preprocessor, &token)) ||
            (source_word_is(token.word, "__has_include") &&
             !read_has_include(preprocessor, &token)) ||
            !source_push_token(expander->unit, &preprocessor->line, token))
            return false;
        token.word->was_missed |= !token.word->macro;
    } while (token.word->kind != WORD_END);
    expander->spares_given = spares_given;
    return true;
}
