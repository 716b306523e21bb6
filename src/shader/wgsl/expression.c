/* Parses types and expressions into postfix steps. */
#include "shader/wgsl/module.h"

/* Brackets, unary operators and operators that bind tighter each take a level. */
enum {
    MOST_LEVELS = VTX_MAX_NESTING
};

typedef struct binary_operator {
    const char *symbols;
    int precedence;
} binary_operator;

/* Pairs come before the single symbols that they start with. */
static const binary_operator binary_operators[] = {
    {"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 6}, {">=", 6},
    {"<<", 7}, {">>", 7}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 6},
    {">", 6},  {"+", 8},  {"-", 8},  {"*", 9},  {"/", 9},  {"%", 9},
};

static bool parse_binary(wgsl_module *module, int least_precedence, bool in_template);

static bool add_step(wgsl_module *module, wgsl_step_kind kind, wgsl_span span, uint32_t operands) {
    const wgsl_step step = {kind, span, operands};
    return WGSL_PUSH(module, steps, &step);
}

/* From the opening bracket to past `close`. Adds the items to *count. */
static bool parse_list(wgsl_module *module, char close, uint32_t *count) {
    wgsl_lexer *lexer = &module->lexer;
    if (!vtx_wgsl_advance(lexer))
        return false;
    while (!wgsl_at(lexer, close)) {
        if (!parse_binary(module, 0, close == '>'))
            return false;
        ++*count;
        if (!wgsl_at(lexer, ','))
            break;
        if (!vtx_wgsl_advance(lexer))
            return false;
    }
    return vtx_wgsl_expect(lexer, close);
}

static bool parse_name(wgsl_module *module, bool is_type) {
    wgsl_lexer *lexer = &module->lexer;
    const wgsl_span name = lexer->token;
    if (!vtx_wgsl_advance(lexer))
        return false;
    bool has_template = wgsl_at(lexer, '<');
    if (has_template && !is_type && !vtx_wgsl_at_template(module, &has_template))
        return false;
    if (!has_template)
        return add_step(module, WGSL_STEP_NAME, name, 0);
    uint32_t count = 0;
    return parse_list(module, '>', &count) && add_step(module, WGSL_STEP_TEMPLATE, name, count);
}

static bool parse_enclosed(wgsl_module *module, char close) {
    return vtx_wgsl_advance(&module->lexer) && parse_binary(module, 0, false) &&
           vtx_wgsl_expect(&module->lexer, close);
}

static bool parse_primary(wgsl_module *module) {
    wgsl_lexer *lexer = &module->lexer;
    const wgsl_span start = lexer->token;
    if (lexer->kind == WGSL_NUMBER)
        return add_step(module, WGSL_STEP_NUMBER, start, 0) && vtx_wgsl_advance(lexer);
    if (wgsl_at(lexer, '('))
        return parse_enclosed(module, ')');
    if (lexer->kind != WGSL_WORD)
        return WGSL_EXPECTED(lexer, "an expression");
    if (!parse_name(module, false))
        return false;
    uint32_t count = 1;
    return !wgsl_at(lexer, '(') ||
           (parse_list(module, ')', &count) && add_step(module, WGSL_STEP_CALL, start, count));
}

static bool parse_suffix(wgsl_module *module) {
    wgsl_lexer *lexer = &module->lexer;
    wgsl_span span = lexer->token;
    if (wgsl_at(lexer, '['))
        return parse_enclosed(module, ']') && add_step(module, WGSL_STEP_INDEX, span, 2);
    return vtx_wgsl_advance(lexer) && vtx_wgsl_expect_name(lexer, &span) &&
           add_step(module, WGSL_STEP_SWIZZLE, span, 1);
}

static bool parse_unary(wgsl_module *module) {
    enum {
        ABOVE_ALL_BINARY = 10
    };
    wgsl_lexer *lexer = &module->lexer;
    const wgsl_span start = lexer->token;
    if (wgsl_at(lexer, '-') || wgsl_at(lexer, '!') || wgsl_at(lexer, '~'))
        return vtx_wgsl_advance(lexer) && parse_binary(module, ABOVE_ALL_BINARY, false) &&
               add_step(module, WGSL_STEP_UNARY, start, 1);
    if (!parse_primary(module))
        return false;
    while (wgsl_at(lexer, '[') || wgsl_at(lexer, '.'))
        if (!parse_suffix(module))
            return false;
    return true;
}

static const binary_operator *operator_at(const wgsl_lexer *lexer, bool in_template) {
    if (lexer->kind != WGSL_SYMBOL || (in_template && wgsl_at(lexer, '>')))
        return NULL;
    for (size_t i = 0; i < VTX_COUNTOF(binary_operators); i++) {
        const char *symbols = binary_operators[i].symbols;
        const wgsl_span span = {lexer->token.at, symbols[1] ? 2 : 1};
        if (wgsl_at(lexer, symbols[0]) && span.at + span.length <= lexer->size &&
            wgsl_spells(lexer, span, symbols))
            return &binary_operators[i];
    }
    return NULL;
}

/* From the operator on. */
static bool parse_right_side(wgsl_module *module, const binary_operator *binary, bool in_template) {
    enum {
        HIGHEST_LOGICAL = 2
    };
    wgsl_lexer *lexer = &module->lexer;
    lexer->token.length = (uint32_t)strlen(binary->symbols);
    const wgsl_span symbols = lexer->token;
    const size_t first = module->steps.count;
    const bool is_logical = binary->precedence <= HIGHEST_LOGICAL;
    if ((is_logical && !add_step(module, WGSL_STEP_SHORT_CIRCUIT, symbols, 0)) ||
        !vtx_wgsl_advance(lexer) || !parse_binary(module, binary->precedence + 1, in_template) ||
        !add_step(module, WGSL_STEP_BINARY, symbols, 2))
        return false;
    if (is_logical)
        ((wgsl_step *)module->steps.items)[first].operand_count =
            (uint32_t)(module->steps.count - first - 1);
    return true;
}

static bool parse_binary(wgsl_module *module, int least_precedence, bool in_template) {
    wgsl_lexer *lexer = &module->lexer;
    if (module->depth == MOST_LEVELS)
        return WGSL_FAIL(lexer, lexer->token.at, VTX_ERROR_LIMIT,
                         "this is nested more than %d levels deep", MOST_LEVELS);
    module->depth++;
    if (!parse_unary(module))
        return false;
    const binary_operator *next;
    while ((next = operator_at(lexer, in_template)) && next->precedence >= least_precedence) {
        if (!parse_right_side(module, next, in_template))
            return false;
    }
    module->depth--;
    return true;
}

bool vtx_wgsl_parse_expression(wgsl_module *module, wgsl_expression *expression) {
    expression->first = (uint32_t)module->steps.count;
    const bool parsed = parse_binary(module, 0, false);
    expression->end = (uint32_t)module->steps.count;
    return parsed;
}

bool vtx_wgsl_parse_type(wgsl_module *module, wgsl_expression *type) {
    if (module->lexer.kind != WGSL_WORD)
        return WGSL_EXPECTED(&module->lexer, "a type");
    type->first = (uint32_t)module->steps.count;
    const bool parsed = parse_name(module, true);
    type->end = (uint32_t)module->steps.count;
    return parsed;
}
