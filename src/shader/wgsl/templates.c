/* Tells the "<" that opens a template list from the one that compares, by the specification's
 * template list discovery: it opens one if a ">" at the same bracket depth closes it in time. */
#include "shader/wgsl/module.h"

/* A "<" after a name, still waiting for its ">". */
typedef struct template_candidate {
    uint32_t at;
    int32_t depth;
} template_candidate;

typedef struct discovery {
    wgsl_module *module;
    wgsl_lexer lexer;
    int32_t depth; /* of ( and [, from where the search began */
    bool after_name;
} discovery;

static bool is_followed_by(const wgsl_lexer *lexer, char symbol) {
    return lexer->token.at + 1 < lexer->size && lexer->text[lexer->token.at + 1] == symbol;
}

static const template_candidate *newest_candidate(const discovery *search) {
    const vtx_list *list = &search->module->candidates;
    const template_candidate *items = list->items;
    return list->count > 0 && items[list->count - 1].depth >= search->depth
               ? &items[list->count - 1]
               : NULL;
}

static void drop_candidates_at_depth(discovery *search) {
    while (newest_candidate(search))
        search->module->candidates.count--;
}

static bool discover_at_symbol(discovery *search) {
    wgsl_module *module = search->module;
    wgsl_lexer *lexer = &search->lexer;
    const char symbol = lexer->text[lexer->token.at];
    const template_candidate *open = newest_candidate(search);
    if (symbol == '>' && open) {
        module->template_starts[open->at / 8] |= (unsigned char)(1U << open->at % 8);
        module->candidates.count--;
    } else if (strchr("<>!=", symbol) &&
               (is_followed_by(lexer, '=') || (symbol == '<' && is_followed_by(lexer, '<')))) {
        lexer->token.length = 2;
    } else if (symbol == '<' && search->after_name) {
        const template_candidate candidate = {lexer->token.at, search->depth};
        return WGSL_PUSH(module, candidates, &candidate);
    } else if (symbol == '(' || symbol == '[') {
        search->depth++;
    } else if (symbol == ')' || symbol == ']') {
        drop_candidates_at_depth(search);
        search->depth--;
    } else if (strchr("&|", symbol) && is_followed_by(lexer, symbol)) {
        drop_candidates_at_depth(search);
    } else if (strchr("=;{:", symbol)) {
        module->candidates.count = 0;
    }
    return true;
}

/* From the current "<" until no candidate is left, which settles all those on the way too. */
static bool discover_templates(wgsl_module *module) {
    discovery search = {.module = module, .lexer = module->lexer, .after_name = true};
    wgsl_lexer *lexer = &search.lexer;
    if (!module->template_starts)
        module->template_starts =
            vtx_pool_allocate(module->scratch, lexer->size / 8 + 1, 1, lexer->error);
    if (!module->template_starts)
        return false;
    do {
        if (lexer->kind == WGSL_SYMBOL && !discover_at_symbol(&search))
            return false;
        search.after_name = lexer->kind == WGSL_WORD;
        if (!vtx_wgsl_advance(lexer))
            return false;
    } while (module->candidates.count > 0 && lexer->kind != WGSL_END);
    module->candidates.count = 0;
    module->discovered_until = lexer->token.at;
    return true;
}

bool vtx_wgsl_at_template(wgsl_module *module, bool *opens_template) {
    const uint32_t at = module->lexer.token.at;
    if (at >= module->discovered_until && !discover_templates(module))
        return false;
    *opens_template = module->template_starts[at / 8] >> at % 8 & 1;
    return true;
}
