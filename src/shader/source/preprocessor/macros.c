#include "shader/source/preprocessor/macros.h"

#include "core/base/arithmetic.h"

#include <inttypes.h>
#include <stdio.h>

#define MAX_MACRO_PARAMETERS 1024

/* Indices of `work`. An argument is expanded only if the body asks for that, and then once. */
typedef struct macro_argument {
    size_t start, end, expanded_start, expanded_end;
    bool is_expanded;
} macro_argument;

typedef struct macro_call {
    source_token name;
    const source_macro *macro;
    size_t first_argument;
} macro_call;

static macro_argument *macro_argument_of(const source_expander *expander, const macro_call *call,
                                         const source_token *parameter) {
    return (macro_argument *)expander->arguments.items + call->first_argument +
           parameter->parameter - 1;
}

static bool push_work(source_expander *expander, source_token token) {
    return source_push_token(expander->unit, &expander->work, token);
}

static bool add_macro_parameter(source_expander *expander, source_macro *macro, source_token name) {
    if (name.word && (name.word->kind != WORD_NAME || name.word->parameter != 0))
        return SOURCE_FAIL(expander->unit, name.at, VTX_ERROR_PARSE,
                           "expected the name of a new parameter, not %.60s", name.word->text);
    if (macro->parameter_count == MAX_MACRO_PARAMETERS)
        return SOURCE_FAIL(expander->unit, name.at, VTX_ERROR_LIMIT,
                           "a macro has more than %d parameters", MAX_MACRO_PARAMETERS);
    if (!name.word || !push_work(expander, name))
        return false;
    name.word->parameter = ++macro->parameter_count;
    return true;
}

/* From after the opening parenthesis. Leaves the parameters in `work`, with their words marked. */
static bool read_macro_parameters(source_expander *expander, source_lexer *lexer,
                                  source_macro *macro) {
    source_token token;
    do {
        if (!vtx_lex_in_line(lexer, &token))
            return false;
        if (token.word->code == ')' && macro->parameter_count == 0)
            return true;
        if (token.word->code == CODE_ELLIPSIS) {
            macro->kind = MACRO_VARIADIC;
            token.word = vtx_unit_word(expander->unit, "__VA_ARGS__", 11, WORD_NAME);
        }
        if (!add_macro_parameter(expander, macro, token) || !vtx_lex_in_line(lexer, &token))
            return false;
    } while (token.word->code == ',' && macro->kind != MACRO_VARIADIC);
    return token.word->code == ')' ||
           SOURCE_FAIL(expander->unit, token.at, VTX_ERROR_PARSE,
                       "expected ) after the macro's parameters, not %.60s", token.word->text);
}

const source_macro *vtx_macro_define(source_expander *expander, source_lexer *lexer) {
    source_macro macro = {MACRO_OBJECT, 0, 0, NULL};
    const size_t base = expander->work.count;
    if (*lexer->next == '(') {
        lexer->next++;
        macro.kind = MACRO_FUNCTION;
        if (!read_macro_parameters(expander, lexer, &macro))
            return NULL;
    }
    source_token token;
    do {
        if (!vtx_lex_in_line(lexer, &token))
            return NULL;
        token.parameter = (uint16_t)token.word->parameter;
        if (!push_work(expander, token))
            return NULL;
    } while (token.word->kind != WORD_END);
    const source_token *tokens = source_tokens(&expander->work) + base;
    for (uint32_t i = 0; i < macro.parameter_count; i++)
        tokens[i].word->parameter = 0;
    macro.length = (uint32_t)(expander->work.count - base) - macro.parameter_count - 1;
    macro.body = vtx_unit_copy(expander->unit, tokens + macro.parameter_count,
                               (macro.length + 1) * sizeof *tokens);
    expander->work.count = base;
    return macro.body ? vtx_unit_copy(expander->unit, &macro, sizeof macro) : NULL;
}

bool vtx_macro_next_raw(source_expander *expander, source_token *token) {
    while (expander->pending.count > 0) {
        *token = source_tokens(&expander->pending)[--expander->pending.count];
        if (token->word) {
            token->flags |= token->word->expanding ? TOKEN_PAINTED : 0;
            return true;
        }
        source_tokens(&expander->active)[--expander->active.count].word->expanding = false;
    }
    return expander->fetch(expander, token);
}

/* Makes work[start] to work[end - 1] the next tokens. */
static bool insert_work(source_expander *expander, size_t start, size_t end) {
    while (end-- > start)
        if (!source_push_token(expander->unit, &expander->pending,
                               source_tokens(&expander->work)[end]))
            return false;
    return true;
}

bool vtx_macro_insert_line(source_expander *expander, source_lexer *lexer) {
    const size_t base = expander->work.count;
    source_token token;
    do {
        if (!vtx_lex_in_line(lexer, &token) || !push_work(expander, token))
            return false;
    } while (token.word->kind != WORD_END);
    const size_t end = expander->work.count;
    expander->work.count = base;
    return insert_work(expander, base, end);
}

/* Reads up to the comma or the parenthesis that ends an argument, and gives that in *token. */
static bool collect_argument(source_expander *expander, const macro_call *call, bool takes_commas,
                             source_token *token) {
    macro_argument argument = {.start = expander->work.count};
    for (size_t depth = 0;;) {
        if (!vtx_macro_next_raw(expander, token))
            return false;
        const int code = token->word->code;
        if (code == CODE_END)
            return SOURCE_FAIL(expander->unit, call->name.at, VTX_ERROR_PARSE,
                               "the arguments of macro %.60s have no end", call->name.word->text);
        if (depth == 0 && (code == ')' || (code == ',' && !takes_commas)))
            break;
        depth = depth + (code == '(') - (code == ')');
        if (!push_work(expander, *token))
            return false;
    }
    argument.end = expander->work.count;
    return SOURCE_PUSH(expander->unit, &expander->arguments, &argument);
}

static VTX_NOINLINE bool collect_arguments(source_expander *expander, const macro_call *call) {
    const uint32_t wanted = call->macro->parameter_count;
    const bool is_variadic = call->macro->kind == MACRO_VARIADIC;
    const size_t base = expander->work.count;
    uint32_t count = 0;
    source_token last;
    do {
        count++;
        if (!collect_argument(expander, call, is_variadic && count == wanted, &last))
            return false;
    } while (last.word->code == ',');
    if (is_variadic && count == wanted - 1)
        return SOURCE_PUSH(expander->unit, &expander->arguments, &(macro_argument){0});
    return count == wanted || (wanted == 0 && count == 1 && expander->work.count == base) ||
           SOURCE_FAIL(expander->unit, call->name.at, VTX_ERROR_PARSE,
                       "macro %.60s takes %" PRIu32 " arguments, not %" PRIu32,
                       call->name.word->text, wanted, count);
}

static bool expand_argument(source_expander *expander, const macro_call *call,
                            const source_token *parameter) {
    macro_argument *argument = macro_argument_of(expander, call, parameter);
    if (argument->is_expanded)
        return true;
    if (expander->depth == VTX_MAX_NESTING)
        return SOURCE_FAIL(expander->unit, call->name.at, VTX_ERROR_LIMIT,
                           "macro calls are nested more than %d deep", VTX_MAX_NESTING);
    argument->is_expanded = true;
    argument->expanded_start = expander->work.count;
    source_token token = {.word = &expander->unit->end};
    if (!vtx_file_spend(expander->unit, call->name.at, argument->end - argument->start) ||
        !source_push_token(expander->unit, &expander->pending, token) ||
        !insert_work(expander, argument->start, argument->end))
        return false;
    expander->depth++;
    do {
        if (!vtx_macro_next(expander, &token) || !push_work(expander, token))
            return false;
    } while (token.word->kind != WORD_END);
    expander->depth--;
    macro_argument_of(expander, call, parameter)->expanded_end = --expander->work.count;
    return true;
}

static bool spell(source_expander *expander, const char *text, bool escapes) {
    for (; *text; text++)
        if ((escapes && (*text == '"' || *text == '\\') &&
             !SOURCE_PUSH(expander->unit, &expander->spelling, "\\")) ||
            !SOURCE_PUSH(expander->unit, &expander->spelling, text))
            return false;
    return true;
}

/* Ends the spelling, and gives its word in *word if it is one token, or else NULL. */
static bool finish_spelling(source_expander *expander, uint32_t at, source_word **word) {
    const size_t length = expander->spelling.count;
    if (!vtx_file_spend(expander->unit, at, length) ||
        !SOURCE_PUSH(expander->unit, &expander->spelling, ""))
        return false;
    expander->spelling.count = 0;
    source_word_kind kind = WORD_STRAY;
    *word = NULL;
    if (vtx_lex_measure(expander->spelling.items, &kind) != length)
        return true;
    *word = vtx_unit_word(expander->unit, expander->spelling.items, length, kind);
    return *word != NULL;
}

static bool push_spelling(source_expander *expander, source_token token) {
    return finish_spelling(expander, token.at, &token.word) &&
           (!token.word || push_work(expander, token));
}

static bool stringize(source_expander *expander, const macro_argument *argument,
                      source_token result) {
    if (!spell(expander, "\"", false))
        return false;
    for (size_t i = argument->start; i < argument->end; i++) {
        const source_token *token = &source_tokens(&expander->work)[i];
        const bool has_space = i > argument->start && (token->flags & TOKEN_AFTER_SPACE);
        /* Each token may be long, so the allowance is asked before the whole is built. */
        if (!vtx_file_spend(expander->unit, result.at, token->word->length) ||
            !spell(expander, has_space ? " " : "", false) ||
            !spell(expander, token->word->text, token->word->kind == WORD_STRING))
            return false;
    }
    return spell(expander, "\"", false) && push_spelling(expander, result);
}

/* Joins work[right] to the token before it. Two that make no token stay apart, as in FXC. */
static bool paste_tokens(source_expander *expander, size_t right) {
    source_token *tokens = source_tokens(&expander->work);
    source_word *joined = NULL;
    if (!spell(expander, tokens[right - 1].word->text, false) ||
        !spell(expander, tokens[right].word->text, false) ||
        !finish_spelling(expander, tokens[right].at, &joined))
        return false;
    if (!joined)
        return true;
    tokens[right - 1].word = joined;
    tokens[right - 1].flags &= TOKEN_AFTER_SPACE;
    expander->work.count--;
    memmove(tokens + right, tokens + right + 1, (expander->work.count - right) * sizeof *tokens);
    return true;
}

static bool is_stringized(const source_token *piece) {
    return piece->word->code == '#' && piece[1].parameter != 0;
}

/* Whether the body's token at `index` is a parameter that stands for its expanded argument. */
static bool wants_expanded(const source_macro *macro, uint32_t index) {
    const source_token *piece = &macro->body[index];
    const int before = index > 0 ? piece[-1].word->code : 0;
    return piece->parameter != 0 && before != '#' && before != CODE_PASTE &&
           piece[1].word->code != CODE_PASTE;
}

/* Appends what the body's token at `index` stands for. */
static bool substitute_piece(source_expander *expander, const macro_call *call, uint32_t index) {
    const source_token *piece = &call->macro->body[index];
    const source_token plain = {piece->word, call->name.at, piece->flags, 0};
    if (is_stringized(piece))
        return stringize(expander, macro_argument_of(expander, call, piece + 1), plain);
    if (piece->parameter == 0)
        return push_work(expander, plain);
    const macro_argument *argument = macro_argument_of(expander, call, piece);
    const bool expanded = wants_expanded(call->macro, index);
    const size_t start = expanded ? argument->expanded_start : argument->start;
    const size_t end = expanded ? argument->expanded_end : argument->end;
    if (!vtx_file_spend(expander->unit, call->name.at, end - start))
        return false;
    for (size_t i = start; i < end; i++) {
        source_token token = source_tokens(&expander->work)[i];
        if (i == start)
            token.flags = (uint16_t)((token.flags & TOKEN_PAINTED) | piece->flags);
        if (!push_work(expander, token))
            return false;
    }
    return true;
}

/* In `, ## __VA_ARGS__`, the comma goes if there are no such arguments. */
static bool is_optional_comma(const source_macro *macro, uint32_t index) {
    return macro->kind == MACRO_VARIADIC && index >= 2 &&
           macro->body[index].parameter == macro->parameter_count &&
           macro->body[index - 2].word->code == ',';
}

static VTX_NOINLINE bool substitute_body(source_expander *expander, const macro_call *call) {
    const source_macro *macro = call->macro;
    size_t operand_start = expander->work.count; /* of all that ## has joined so far */
    bool pastes = false;
    for (uint32_t i = 0; i < macro->length; i++) {
        if (macro->body[i].word->code == CODE_PASTE) {
            pastes = true;
            continue;
        }
        const size_t start = expander->work.count;
        if (!substitute_piece(expander, call, i))
            return false;
        const bool is_empty = expander->work.count == start;
        if (!pastes)
            operand_start = start;
        else if (start > operand_start && is_empty && is_optional_comma(macro, i))
            expander->work.count--;
        else if (start > operand_start && !is_empty && !paste_tokens(expander, start))
            return false;
        pastes = false;
        i += is_stringized(&macro->body[i]);
    }
    return true;
}

static VTX_NOINLINE bool substitute_builtin(source_expander *expander, const macro_call *call) {
    const vtx_origin origin = vtx_file_origin(expander->unit, call->name.at);
    const source_macro_kind kind = call->macro->kind;
    if (kind == MACRO_FILE && expander->unit->is_hlsl)
        return spell(expander, "\"", false) &&
               spell(expander, origin.file ? origin.file : "", true) &&
               spell(expander, "\"", false) && push_spelling(expander, call->name);
    char digits[16];
    /* GLSL's __FILE__ is the number of the source string. */
    const uint32_t number = kind == MACRO_LINE ? origin.line : 0;
    snprintf(digits, sizeof digits, "%" PRIu32,
             kind == MACRO_COUNTER ? expander->counter++ : number);
    return spell(expander, digits, false) && push_spelling(expander, call->name);
}

/* Makes work[start] and all after it the next tokens, during which the macro does not expand. */
static VTX_NOINLINE bool rescan(source_expander *expander, const macro_call *call, size_t start) {
    if (start < expander->work.count) {
        source_token *first = &source_tokens(&expander->work)[start];
        first->flags =
            (uint16_t)((first->flags & TOKEN_PAINTED) | (call->name.flags & TOKEN_AFTER_SPACE));
    }
    call->name.word->expanding = true;
    return source_push_token(expander->unit, &expander->active, call->name) &&
           source_push_token(expander->unit, &expander->pending, (source_token){0}) &&
           insert_work(expander, start, expander->work.count);
}

static bool takes_arguments(const source_macro *macro) {
    return macro->kind == MACRO_FUNCTION || macro->kind == MACRO_VARIADIC;
}

/* From after the name, and after the opening parenthesis if the macro has one. */
static bool replace_macro(source_expander *expander, const macro_call *call) {
    const source_macro *macro = call->macro;
    const size_t base = expander->work.count;
    if (!vtx_file_spend(expander->unit, call->name.at, macro->length + 1) ||
        (takes_arguments(macro) && !collect_arguments(expander, call)))
        return false;
    for (uint32_t i = 0; macro->parameter_count > 0 && i < macro->length; i++)
        if (wants_expanded(macro, i) && !expand_argument(expander, call, &macro->body[i]))
            return false;
    const size_t start = expander->work.count;
    if (!(macro->body ? substitute_body(expander, call) : substitute_builtin(expander, call)) ||
        !rescan(expander, call, start))
        return false;
    expander->work.count = base;
    expander->arguments.count = call->first_argument;
    return true;
}

bool vtx_macro_next(source_expander *expander, source_token *token) {
    while (vtx_macro_next_raw(expander, token)) {
        source_word *word = token->word;
        if (VTX_LIKELY(!word->macro) || (token->flags & TOKEN_PAINTED))
            return true;
        if (expander->spares_given && word->macro == word->given) {
            word->macro = NULL;
            return true;
        }
        const macro_call call = {*token, word->macro, expander->arguments.count};
        if (takes_arguments(call.macro)) {
            if (!vtx_macro_next_raw(expander, token))
                return false;
            if (token->word->code != '(') {
                const bool kept = source_push_token(expander->unit, &expander->pending, *token);
                *token = call.name;
                return kept;
            }
        }
        if (!replace_macro(expander, &call))
            return false;
    }
    return false;
}
