#include "shader/source/preprocessor/conditions.h"

#include "shader/source/expression.h"

typedef struct open_condition {
    uint32_t at;
    bool has_run; /* one of its branches */
    bool has_else;
} open_condition;

static open_condition *innermost_condition(const source_preprocessor *preprocessor) {
    return (open_condition *)preprocessor->conditions.items + preprocessor->conditions.count - 1;
}

/* The condition of an #if, #ifdef, #ifndef or #elif. */
static bool test_condition(source_preprocessor *preprocessor, const source_token *directive,
                           bool *holds) {
    if (vtx_word_is_among(directive->word, "ifdef ifndef")) {
        source_token name;
        if (!vtx_directive_read_name(preprocessor, &name))
            return false;
        const bool wants_macro = source_word_is(directive->word, "ifdef");
        *holds = source_is_defined(preprocessor->expander.unit, name.word) == wants_macro;
        if (!wants_macro && !source_innermost_file(preprocessor)->has_content)
            source_innermost_file(preprocessor)->guard = name.word;
        return true;
    }
    if (!vtx_directive_expand(preprocessor))
        return false;
    source_cursor *cursor = &preprocessor->condition;
    cursor->next = source_tokens(&preprocessor->line);
    cursor->values.count = 0;
    if (!vtx_expression_read(cursor))
        return false;
    if (source_peek(cursor) != CODE_END)
        return CURSOR_UNEXPECTED(cursor, "an operator or the end of the condition");
    const source_operation operation = source_operation_at(cursor, directive);
    source_value *value = source_top_values(cursor, 1);
    if (!vtx_value_convert(&operation, value, VTX_BOOL))
        return false;
    *holds = value->as.components[0].bits;
    return true;
}

/* Obeys an #elif, #else or #endif. *runs is whether the text after it counts. */
static bool next_branch(source_preprocessor *preprocessor, const source_token *directive,
                        bool *runs) {
    source_inclusion *file = source_innermost_file(preprocessor);
    if (preprocessor->conditions.count == file->first_condition)
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_PARSE, "#%s has no #if",
                              directive->word->text);
    *runs = true;
    if (source_word_is(directive->word, "endif")) {
        preprocessor->conditions.count--;
        return true;
    }
    if (preprocessor->conditions.count == file->first_condition + 1)
        file->guard = NULL;
    open_condition *condition = innermost_condition(preprocessor);
    if (condition->has_else)
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_PARSE, "#%s comes after #else",
                              directive->word->text);
    condition->has_else = source_word_is(directive->word, "else");
    *runs = !condition->has_run;
    if (*runs && !condition->has_else && !test_condition(preprocessor, directive, runs))
        return false;
    condition->has_run |= *runs;
    return true;
}

/* Skips branches until one runs, or the group or the file ends. */
static bool skip_branches(source_preprocessor *preprocessor) {
    source_lexer *lexer = source_current_lexer(preprocessor);
    size_t depth = 0;
    for (bool runs = false; !runs;) {
        source_token token;
        if (!vtx_lex_skip_to_directive(lexer) || !vtx_lex(lexer, &token))
            return false;
        if (token.word->kind == WORD_END)
            return true;
        if (!vtx_lex_in_line(lexer, &token))
            return false;
        if (source_word_is(token.word, "extension") &&
            !vtx_directive_read_extension(preprocessor, &(source_token){0}, &(source_token){0}))
            return false;
        if (vtx_word_is_among(token.word, "if ifdef ifndef"))
            depth++;
        else if (depth > 0)
            depth -= source_word_is(token.word, "endif");
        else if (vtx_word_is_among(token.word, "elif else endif") &&
                 !next_branch(preprocessor, &token, &runs))
            return false;
    }
    return true;
}

bool vtx_obey_if(source_preprocessor *preprocessor, const source_token *directive) {
    open_condition condition = {.at = directive->at};
    return test_condition(preprocessor, directive, &condition.has_run) &&
           SOURCE_PUSH(preprocessor->expander.unit, &preprocessor->conditions, &condition) &&
           (condition.has_run || skip_branches(preprocessor));
}

bool vtx_obey_branch(source_preprocessor *preprocessor, const source_token *directive) {
    bool runs = false;
    return next_branch(preprocessor, directive, &runs) && (runs || skip_branches(preprocessor));
}

bool vtx_check_conditions_closed(const source_preprocessor *preprocessor) {
    const source_inclusion *file = source_innermost_file(preprocessor);
    if (preprocessor->conditions.count > file->first_condition)
        return DIRECTIVE_FAIL(preprocessor, innermost_condition(preprocessor), VTX_ERROR_PARSE,
                              "this #if has no #endif");
    return true;
}
