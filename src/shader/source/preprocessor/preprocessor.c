#include "shader/source/preprocessor/preprocessor.h"

#include "shader/source/expression.h"
#include "shader/source/preprocessor/conditions.h"
#include "shader/source/preprocessor/includes.h"
#include "shader/source/preprocessor/predefined.h"

static bool obey_define(source_preprocessor *preprocessor, const source_token *directive) {
    source_token name;
    if (!vtx_directive_read_name(preprocessor, &name))
        return false;
    name.word->macro = NULL;
    if (source_word_is(directive->word, "undef"))
        return true;
    name.word->macro =
        vtx_macro_define(&preprocessor->expander, source_current_lexer(preprocessor));
    return name.word->macro != NULL;
}

static bool read_pragma(source_preprocessor *preprocessor, source_lexer *lexer) {
    source_token tokens[3]; /* a name, a parenthesis and an argument */
    for (size_t i = 0; i < VTX_COUNTOF(tokens); i++)
        if (!vtx_lex_in_line(lexer, &tokens[i]))
            return false;
    if (source_word_is(tokens[0].word, "once"))
        source_current_lexer(preprocessor)->file->once = true;
    if (!lexer->unit->is_hlsl || !source_word_is(tokens[0].word, "pack_matrix"))
        return true;
    preprocessor->matrix_order =
        source_word_is(tokens[2].word, "row_major") ? TOKEN_ROW_MAJOR : TOKEN_COLUMN_MAJOR;
    return vtx_word_is_among(tokens[2].word, "row_major column_major") ||
           DIRECTIVE_FAIL(preprocessor, &tokens[0], VTX_ERROR_UNSUPPORTED,
                          "pack_matrix needs (row_major) or (column_major), spelled out");
}

static bool obey_pragma(source_preprocessor *preprocessor, const source_token *directive) {
    (void)directive;
    return read_pragma(preprocessor, source_current_lexer(preprocessor));
}

static bool obey_error(source_preprocessor *preprocessor, const source_token *directive) {
    const char *text = source_current_lexer(preprocessor)->next;
    return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_PARSE, "#error%.*s",
                          (int)strcspn(text, "\n"), text);
}

static bool obey_line(source_preprocessor *preprocessor, const source_token *directive) {
    source_unit *unit = preprocessor->expander.unit;
    if (!vtx_directive_expand(preprocessor))
        return false;
    source_cursor *cursor = &preprocessor->condition;
    cursor->next = source_tokens(&preprocessor->line);
    uint32_t line = 0;
    if (!vtx_expression_read_count(cursor, "a line number", 0, &line))
        return false;
    const source_word *quoted = cursor->next->word;
    if (quoted->kind != WORD_STRING)
        return vtx_file_renumber(unit, directive->at, line, NULL);
    if (!vtx_file_spend(unit, directive->at, quoted->length))
        return false;
    const char *name =
        vtx_shader_keep_name(unit->shader, quoted->text + 1, quoted->length - 2, unit->error);
    return name ? vtx_file_renumber(unit, directive->at, line, name)
                : vtx_file_blame(unit, directive->at);
}

static bool obey_version(source_preprocessor *preprocessor, const source_token *directive) {
    source_lexer *lexer = source_current_lexer(preprocessor);
    source_token number;
    source_token profile;
    if (!vtx_lex_in_line(lexer, &number) || !vtx_lex_in_line(lexer, &profile))
        return false;
    if (lexer->unit->is_hlsl)
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_PARSE,
                              "#version belongs to GLSL, but this is read as HLSL");
    if (number.word->kind != WORD_NUMBER)
        return DIRECTIVE_FAIL(preprocessor, &number, VTX_ERROR_PARSE, "#version needs a number");
    return vtx_predefine_version(&preprocessor->expander, number.word, profile.word);
}

static bool obey_extension(source_preprocessor *preprocessor, const source_token *directive) {
    source_token name;
    source_token behavior;
    if (!vtx_directive_read_extension(preprocessor, &name, &behavior))
        return false;
    if (name.word->kind != WORD_NAME || behavior.word->kind != WORD_NAME)
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_PARSE,
                              "#extension needs a name, a colon and a behavior");
    name.word->enabled = !source_word_is(behavior.word, "disable");
    if (name.word->enabled && source_word_is(name.word, "GL_ARB_shading_language_420pack"))
        preprocessor->expander.unit->comments_end_with_line = false;
    return !(name.word->is_implied || source_word_is(behavior.word, "require")) ||
           vtx_predefine_flag(&preprocessor->expander, name.word);
}

/* From after the #. */
static VTX_NOINLINE bool obey_directive(source_preprocessor *preprocessor) {
    static const struct {
        const char *names;
        bool (*obey)(source_preprocessor *preprocessor, const source_token *directive);
    } directives[] = {
        {"define undef", obey_define},
        {"if ifdef ifndef", vtx_obey_if},
        {"elif else endif", vtx_obey_branch},
        {"include", vtx_obey_include},
        {"pragma", obey_pragma},
        {"error", obey_error},
        {"line", obey_line},
        {"version", obey_version},
        {"extension", obey_extension},
        {"warning", NULL},
    };
    const size_t file_count = preprocessor->inclusions.count;
    const source_lexer before = *source_current_lexer(preprocessor);
    source_token name;
    if (!vtx_lex_in_line(source_current_lexer(preprocessor), &name))
        return false;
    if (name.word->kind == WORD_END)
        return true;
    if (name.word->kind == WORD_NUMBER) { /* `# 12 "file"`, as preprocessors write #line */
        *source_current_lexer(preprocessor) = before;
        return obey_line(preprocessor, &name);
    }
    for (size_t i = 0; i < VTX_COUNTOF(directives); i++)
        if (vtx_word_is_among(name.word, directives[i].names))
            return (!directives[i].obey || directives[i].obey(preprocessor, &name)) &&
                   (preprocessor->inclusions.count > file_count ||
                    vtx_lex_skip_line(source_current_lexer(preprocessor)));
    return DIRECTIVE_FAIL(preprocessor, &name, VTX_ERROR_PARSE, "#%.60s is no directive",
                          name.word->text);
}

static bool leave_file(source_preprocessor *preprocessor) {
    const source_inclusion *file = source_innermost_file(preprocessor);
    if (!vtx_check_conditions_closed(preprocessor))
        return false;
    file->lexer.file->guard = file->guard;
    preprocessor->inclusions.count -= preprocessor->inclusions.count > 1;
    return true;
}

static bool fetch_from_files(source_expander *expander, source_token *token) {
    source_preprocessor *preprocessor = (source_preprocessor *)expander;
    for (;;) {
        const size_t index = preprocessor->inclusions.count - 1;
        source_inclusion *file = source_innermost_file(preprocessor);
        if (!vtx_lex(&file->lexer, token))
            return false;
        if (token->word->kind == WORD_END) {
            const bool left = leave_file(preprocessor);
            if (!left || index == 0)
                return left;
            continue;
        }
        if (preprocessor->conditions.count == file->first_condition)
            file->guard = NULL;
        const bool is_directive = token->word->code == '#' && (token->flags & TOKEN_STARTS_LINE);
        if (is_directive && !obey_directive(preprocessor))
            return false;
        ((source_inclusion *)preprocessor->inclusions.items)[index].has_content = true;
        if (!is_directive)
            return true;
    }
}

/* Obeys _Pragma("..."), from after its name. */
static VTX_NOINLINE bool obey_pragma_operator(source_preprocessor *preprocessor,
                                              const source_token *name) {
    source_unit *unit = preprocessor->expander.unit;
    source_token tokens[3];
    for (size_t i = 0; i < VTX_COUNTOF(tokens); i++)
        if (!vtx_macro_next(&preprocessor->expander, &tokens[i]))
            return false;
    const source_word *string = tokens[1].word;
    if (tokens[0].word->code != '(' || string->kind != WORD_STRING || tokens[2].word->code != ')')
        return DIRECTIVE_FAIL(preprocessor, name, VTX_ERROR_PARSE, "_Pragma needs (\"text\")");
    /* The text becomes a file, which must not add to the allowance. */
    if (!vtx_file_spend(unit, name->at, (VTX_EXPANDED_TOKENS_PER_BYTE + 1) * string->length + 16))
        return false;
    source_file *file = vtx_file_add(unit, "<_Pragma>", string->text + 1, string->length - 2);
    if (!file)
        return false;
    source_lexer lexer = source_lexer_of(unit, file);
    return read_pragma(preprocessor, &lexer);
}

bool vtx_preprocessor_next(source_preprocessor *preprocessor, source_token *token) {
    while (vtx_macro_next(&preprocessor->expander, token)) {
        if (token->word->code != KEY_PRAGMA) {
            token->flags |= preprocessor->matrix_order;
            return true;
        }
        if (!obey_pragma_operator(preprocessor, token))
            return false;
    }
    return false;
}

bool vtx_preprocessor_begin(source_preprocessor *preprocessor, source_unit *unit) {
    *preprocessor = (source_preprocessor){.expander = {.unit = unit, .fetch = fetch_from_files},
                                          .condition = {.unit = unit}};
    return vtx_enter_main_file(preprocessor) && vtx_predefine_macros(&preprocessor->expander);
}
