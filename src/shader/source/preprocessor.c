#include "shader/source/preprocessor.h"

#include "core/base/fail.h"
#include "shader/source/expression.h"
#include "shader/source/predefined.h"

#include <stdlib.h>

typedef struct open_condition {
    uint32_t at;
    bool has_run; /* one of its branches */
    bool has_else;
} open_condition;

typedef struct saved_macro {
    source_word *name;
    const source_macro *macro;
} saved_macro;

#define DIRECTIVE_FAIL(preprocessor, token, status, ...)                                           \
    SOURCE_FAIL((preprocessor)->expander.unit, (token)->at, status, __VA_ARGS__)

static source_inclusion *innermost_file(const source_preprocessor *preprocessor) {
    return (source_inclusion *)preprocessor->inclusions.items + preprocessor->inclusions.count - 1;
}

static source_lexer *current_lexer(const source_preprocessor *preprocessor) {
    return &innermost_file(preprocessor)->lexer;
}

static open_condition *innermost_condition(const source_preprocessor *preprocessor) {
    return (open_condition *)preprocessor->conditions.items + preprocessor->conditions.count - 1;
}

static bool read_directive_name(source_preprocessor *preprocessor, source_token *name) {
    return vtx_lex_in_line(current_lexer(preprocessor), name) &&
           (name->word->kind == WORD_NAME ||
            DIRECTIVE_FAIL(preprocessor, name, VTX_ERROR_PARSE, "expected a name, not %.60s",
                           name->word->text));
}

/* A copy of what stands between a string's delimiters. */
static char *unquote(source_unit *unit, const source_word *string) {
    char *text = vtx_unit_allocate(unit, string->length - 1);
    return text ? memcpy(text, string->text + 1, string->length - 2) : NULL;
}

/* The tokens must be "path" or <path>. */
static const char *path_of_tokens(source_unit *unit, const source_token *directive,
                                  const source_token *tokens, size_t count) {
    if (count > 0 && tokens->word->kind == WORD_STRING)
        return vtx_file_spend(unit, directive->at, tokens->word->length)
                   ? unquote(unit, tokens->word)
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

static bool ask_for_file(const source_preprocessor *preprocessor, const char *path,
                         vtx_include *found) {
    const vtx_shader_desc *desc = preprocessor->expander.unit->desc;
    *found = (vtx_include){0};
    return desc->include &&
           desc->include(desc->user, path, current_lexer(preprocessor)->file->given_name, found);
}

/* ---- #if ---- */

static bool is_defined_name(const source_unit *unit, const source_word *name) {
    return name->macro || (unit->is_hlsl && source_word_is(name, "__has_include"));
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
    const char *path = path_of_tokens(unit, token, tokens + 1, is_enclosed ? count - 2 : 0);
    vtx_include found;
    return path && replace_with_truth(unit, token, ask_for_file(preprocessor, path, &found));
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
    return replace_with_truth(expander->unit, token, is_defined_name(expander->unit, name.word));
}

/* Expands the rest of the directive into `line`. */
static bool expand_directive(source_preprocessor *preprocessor) {
    source_expander *expander = &preprocessor->expander;
    const bool spares_given = expander->spares_given;
    expander->spares_given = false;
    preprocessor->line.count = 0;
    if (!vtx_macro_insert_line(expander, current_lexer(preprocessor)))
        return false;
    source_token token;
    do {
        if (!vtx_macro_next(expander, &token) ||
            (source_word_is(token.word, "defined") && !read_defined(preprocessor, &token)) ||
            (source_word_is(token.word, "__has_include") &&
             !read_has_include(preprocessor, &token)) ||
            !source_push_token(expander->unit, &preprocessor->line, token))
            return false;
    } while (token.word->kind != WORD_END);
    expander->spares_given = spares_given;
    return true;
}

/* The condition of an #if, #ifdef, #ifndef or #elif. */
static bool test_condition(source_preprocessor *preprocessor, const source_token *directive,
                           bool *holds) {
    if (vtx_word_is_among(directive->word, "ifdef ifndef")) {
        source_token name;
        if (!read_directive_name(preprocessor, &name))
            return false;
        const bool wants_macro = source_word_is(directive->word, "ifdef");
        *holds = is_defined_name(preprocessor->expander.unit, name.word) == wants_macro;
        if (!wants_macro && !innermost_file(preprocessor)->has_content)
            innermost_file(preprocessor)->guard = name.word;
        return true;
    }
    if (!expand_directive(preprocessor))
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
    source_inclusion *file = innermost_file(preprocessor);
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
    source_lexer *lexer = current_lexer(preprocessor);
    size_t depth = 0;
    for (bool runs = false; !runs;) {
        source_token token;
        if (!vtx_lex_skip_to_directive(lexer) || !vtx_lex(lexer, &token))
            return false;
        if (token.word->kind == WORD_END)
            return true;
        if (!vtx_lex_in_line(lexer, &token))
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

static bool obey_if(source_preprocessor *preprocessor, const source_token *directive) {
    open_condition condition = {.at = directive->at};
    return test_condition(preprocessor, directive, &condition.has_run) &&
           SOURCE_PUSH(preprocessor->expander.unit, &preprocessor->conditions, &condition) &&
           (condition.has_run || skip_branches(preprocessor));
}

static bool obey_branch(source_preprocessor *preprocessor, const source_token *directive) {
    bool runs = false;
    return next_branch(preprocessor, directive, &runs) && (runs || skip_branches(preprocessor));
}

/* ---- #include ---- */

static bool enter_file(source_preprocessor *preprocessor, source_file *file) {
    source_unit *unit = preprocessor->expander.unit;
    const source_inclusion inclusion = {.lexer = source_lexer_of(unit, file),
                                        .first_condition = preprocessor->conditions.count};
    return SOURCE_PUSH(unit, &preprocessor->inclusions, &inclusion);
}

/* The word under which a file is known. A NUL sets it apart from every token. */
static source_word *file_name_word(source_unit *unit, const char *name) {
    return vtx_unit_word(unit, name, strlen(name) + 1, WORD_STRAY);
}

/* The path of `#include MACRO`. */
static const char *expanded_path(source_preprocessor *preprocessor, const source_token *directive) {
    return expand_directive(preprocessor)
               ? path_of_tokens(preprocessor->expander.unit, directive,
                                source_tokens(&preprocessor->line), preprocessor->line.count - 1)
               : NULL;
}

static const char *read_include_path(source_preprocessor *preprocessor,
                                     const source_token *directive) {
    source_lexer *lexer = current_lexer(preprocessor);
    const source_lexer before = *lexer;
    source_token path;
    if (!vtx_lex_header_name(lexer, &path))
        return NULL;
    if (path.word->kind == WORD_STRING)
        return unquote(lexer->unit, path.word);
    *lexer = before;
    return expanded_path(preprocessor, directive);
}

static source_file *add_included_file(source_unit *unit, const vtx_include *found,
                                      const char *path) {
    const char *name = found->name
                           ? vtx_shader_keep_file(unit->shader, found->name, unit->error)
                           : vtx_shader_keep_name(unit->shader, path, strlen(path), unit->error);
    source_file *file = name ? vtx_file_add(unit, name, found->text, found->size) : NULL;
    if (file)
        file->given_name = found->name ? found->name : name;
    return file;
}

static bool obey_include(source_preprocessor *preprocessor, const source_token *directive) {
    source_unit *unit = preprocessor->expander.unit;
    const vtx_shader_desc *desc = unit->desc;
    const char *path = read_include_path(preprocessor, directive);
    if (!path || !vtx_file_spend(unit, directive->at, strlen(path)) ||
        !vtx_lex_skip_line(current_lexer(preprocessor)))
        return false;
    vtx_include found;
    if (!ask_for_file(preprocessor, path, &found))
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_NOT_FOUND,
                              "the included file %.120s is not found%s", path,
                              desc->include ? "" : ", as desc.include is NULL");
    if (!found.text && found.size > 0)
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_ARGUMENT,
                              "desc.include gave no text for %.120s", path);
    source_word *name = file_name_word(unit, found.name ? found.name : path);
    if (!name)
        return false;
    if (name->file && (name->file->once || (name->file->guard && name->file->guard->macro)))
        return true;
    if (preprocessor->inclusions.count > VTX_MAX_INCLUDE_DEPTH)
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_LIMIT,
                              "includes are nested more than %d deep", VTX_MAX_INCLUDE_DEPTH);
    if (found.size > VTX_MAX_SHADER_SIZE - unit->text_size)
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_LIMIT,
                              "with its includes the shader has more than %d bytes",
                              VTX_MAX_SHADER_SIZE);
    unit->text_size += found.size;
    /* Reading a file again multiplies it as a macro would. */
    if (name->file && !vtx_file_spend(unit, directive->at, name->file->size / 4 + 1))
        return false;
    if (!name->file)
        name->file = add_included_file(unit, &found, path);
    return name->file && enter_file(preprocessor, name->file);
}

/* ---- The other directives ---- */

static bool obey_define(source_preprocessor *preprocessor, const source_token *directive) {
    source_token name;
    if (!read_directive_name(preprocessor, &name))
        return false;
    name.word->macro = NULL;
    if (source_word_is(directive->word, "undef"))
        return true;
    name.word->macro = vtx_macro_define(&preprocessor->expander, current_lexer(preprocessor));
    return name.word->macro != NULL;
}

static bool save_or_restore_macro(source_preprocessor *preprocessor, const source_token *quoted,
                                  bool saves) {
    source_unit *unit = preprocessor->expander.unit;
    const char *text = quoted->word->text + 1;
    source_word_kind kind = WORD_STRAY;
    if (quoted->word->kind != WORD_STRING ||
        vtx_lex_measure(text, &kind) != quoted->word->length - 2 || kind != WORD_NAME)
        return true;
    source_word *name = vtx_unit_word(unit, text, quoted->word->length - 2, WORD_NAME);
    if (!name || !vtx_file_spend(unit, quoted->at, preprocessor->saved_macros.count))
        return false;
    if (saves)
        return SOURCE_PUSH(unit, &preprocessor->saved_macros, (&(saved_macro){name, name->macro}));
    saved_macro *saved = preprocessor->saved_macros.items;
    for (size_t i = preprocessor->saved_macros.count; i-- > 0;)
        if (saved[i].name == name) {
            name->macro = saved[i].macro;
            memmove(saved + i, saved + i + 1,
                    (--preprocessor->saved_macros.count - i) * sizeof *saved);
            break;
        }
    return true;
}

static bool read_pragma(source_preprocessor *preprocessor, source_lexer *lexer) {
    source_token tokens[3]; /* a name, a parenthesis and an argument */
    for (size_t i = 0; i < VTX_COUNTOF(tokens); i++)
        if (!vtx_lex_in_line(lexer, &tokens[i]))
            return false;
    if (source_word_is(tokens[0].word, "once"))
        current_lexer(preprocessor)->file->once = true;
    if (vtx_word_is_among(tokens[0].word, "push_macro pop_macro"))
        return save_or_restore_macro(preprocessor, &tokens[2],
                                     source_word_is(tokens[0].word, "push_macro"));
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
    return read_pragma(preprocessor, current_lexer(preprocessor));
}

static bool obey_error(source_preprocessor *preprocessor, const source_token *directive) {
    const char *text = current_lexer(preprocessor)->next;
    return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_PARSE, "#error%.*s",
                          (int)strcspn(text, "\n"), text);
}

static bool obey_line(source_preprocessor *preprocessor, const source_token *directive) {
    source_unit *unit = preprocessor->expander.unit;
    if (!expand_directive(preprocessor))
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
    source_lexer *lexer = current_lexer(preprocessor);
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
    (void)directive;
    source_token name;
    source_token behavior;
    if (!read_directive_name(preprocessor, &name) ||
        !vtx_lex_in_line(current_lexer(preprocessor), &behavior) ||
        !read_directive_name(preprocessor, &behavior))
        return false;
    name.word->enabled = !source_word_is(behavior.word, "disable");
    if (name.word->enabled && source_word_is(name.word, "GL_ARB_shading_language_420pack"))
        preprocessor->expander.unit->comments_end_with_line = false;
    /* Only `require` shows that the implementation has it. */
    return !source_word_is(behavior.word, "require") ||
           vtx_predefine_flag(&preprocessor->expander, name.word);
}

/* From after the #. */
static VTX_NOINLINE bool obey_directive(source_preprocessor *preprocessor) {
    static const struct {
        const char *names;
        bool (*obey)(source_preprocessor *preprocessor, const source_token *directive);
    } directives[] = {
        {"define undef", obey_define},
        {"if ifdef ifndef", obey_if},
        {"elif else endif", obey_branch},
        {"include", obey_include},
        {"pragma", obey_pragma},
        {"error", obey_error},
        {"line", obey_line},
        {"version", obey_version},
        {"extension", obey_extension},
        {"warning", NULL},
    };
    const size_t file_count = preprocessor->inclusions.count;
    const source_lexer before = *current_lexer(preprocessor);
    source_token name;
    if (!vtx_lex_in_line(current_lexer(preprocessor), &name))
        return false;
    if (name.word->kind == WORD_END)
        return true;
    if (name.word->kind == WORD_NUMBER) { /* `# 12 "file"`, as preprocessors write #line */
        *current_lexer(preprocessor) = before;
        return obey_line(preprocessor, &name);
    }
    for (size_t i = 0; i < VTX_COUNTOF(directives); i++)
        if (vtx_word_is_among(name.word, directives[i].names))
            return (!directives[i].obey || directives[i].obey(preprocessor, &name)) &&
                   (preprocessor->inclusions.count > file_count ||
                    vtx_lex_skip_line(current_lexer(preprocessor)));
    return DIRECTIVE_FAIL(preprocessor, &name, VTX_ERROR_PARSE, "#%.60s is no directive",
                          name.word->text);
}

/* ---- The stream of tokens ---- */

static bool leave_file(source_preprocessor *preprocessor) {
    const source_inclusion *file = innermost_file(preprocessor);
    if (preprocessor->conditions.count > file->first_condition)
        return DIRECTIVE_FAIL(preprocessor, innermost_condition(preprocessor), VTX_ERROR_PARSE,
                              "this #if has no #endif");
    file->lexer.file->guard = file->guard;
    preprocessor->inclusions.count -= preprocessor->inclusions.count > 1;
    return true;
}

static bool fetch_from_files(source_expander *expander, source_token *token) {
    source_preprocessor *preprocessor = (source_preprocessor *)expander;
    for (;;) {
        const size_t index = preprocessor->inclusions.count - 1;
        source_inclusion *file = innermost_file(preprocessor);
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
    const vtx_shader_desc *desc = unit->desc;
    *preprocessor = (source_preprocessor){.expander = {.unit = unit, .fetch = fetch_from_files},
                                          .condition = {.unit = unit}};
    source_word *name = file_name_word(unit, desc->name ? desc->name : "");
    if (!name)
        return false;
    unit->text_size = desc->size;
    name->file = vtx_file_add(unit, unit->shader->file, desc->code, desc->size);
    if (!name->file)
        return false;
    name->file->given_name = desc->name ? desc->name : "";
    return enter_file(preprocessor, name->file) && vtx_predefine_macros(&preprocessor->expander);
}
