/* Which entry points may use each variable. A function uses the declarations that its body names,
 * except where a parameter or a local declaration hides them. */
#include "shader/wgsl/reflect.h"

/* A local name that hides one of the module's until the braces at `depth` close. */
typedef struct hidden_name {
    wgsl_declaration *declaration;
    uint32_t depth;
} hidden_name;

typedef struct body_scan {
    wgsl_module *module;
    wgsl_lexer lexer;
    wgsl_span before[2]; /* the last token, and the one before that */
    uint32_t braces, parentheses;
    bool awaits_name;          /* after let, var or const */
    wgsl_declaration *to_hide; /* once the local declaration under way ends */
} body_scan;

static bool hide_name(wgsl_module *module, wgsl_declaration *declaration, uint32_t depth) {
    if (!declaration || declaration->is_hidden)
        return true;
    const hidden_name hidden = {declaration, depth};
    declaration->is_hidden = true;
    return WGSL_PUSH(module, hidden, &hidden);
}

static void reveal_names(wgsl_module *module, uint32_t depth) {
    const hidden_name *names = module->hidden.items;
    while (module->hidden.count > 0 && names[module->hidden.count - 1].depth >= depth)
        names[--module->hidden.count].declaration->is_hidden = false;
}

/* Whether the current word is the first argument of a function that takes no sampler. */
static bool is_only_loaded(const body_scan *scan) {
    static const char *const functions[] = {"textureLoad", "textureDimensions", "textureNumLayers",
                                            "textureNumLevels", "textureNumSamples"};
    for (size_t i = 0; i < VTX_COUNTOF(functions); i++)
        if (wgsl_spells(&scan->lexer, scan->before[1], functions[i]))
            return true;
    return false;
}

static bool scan_word(body_scan *scan) {
    const wgsl_lexer *lexer = &scan->lexer;
    if (wgsl_spells(lexer, scan->before[0], ".") || wgsl_spells(lexer, scan->before[0], "@"))
        return true;
    if (wgsl_at_word(lexer, "let") || wgsl_at_word(lexer, "var") || wgsl_at_word(lexer, "const")) {
        scan->awaits_name = true;
        return true;
    }
    wgsl_declaration *named = vtx_wgsl_find(scan->module, lexer->token);
    if (scan->awaits_name) {
        scan->awaits_name = wgsl_spells(lexer, scan->before[0], "<"); /* var<function> */
        scan->to_hide = named;
        return true;
    }
    if (!named || named->is_hidden)
        return true;
    named->is_sampled |= !is_only_loaded(scan);
    return vtx_list_push(&scan->module->uses, scan->module->scratch, &named,
                         sizeof(wgsl_declaration *), lexer->error);
}

static bool scan_symbol(body_scan *scan) {
    const wgsl_lexer *lexer = &scan->lexer;
    scan->braces += wgsl_at(lexer, '{');
    scan->parentheses += wgsl_at(lexer, '(');
    scan->parentheses -= wgsl_at(lexer, ')') && scan->parentheses > 0;
    if (wgsl_at(lexer, '}'))
        reveal_names(scan->module, scan->braces--);
    if (!wgsl_at(lexer, ';'))
        return true;
    /* What the head of a `for` declares ends with the loop's body. */
    wgsl_declaration *declared = scan->to_hide;
    scan->to_hide = NULL;
    return hide_name(scan->module, declared, scan->braces + (scan->parentheses > 0));
}

/* Appends what the body names to the module's uses. The parser has found its end. */
static bool scan_body(wgsl_module *module, wgsl_declaration *function) {
    for (uint32_t i = 0; i < function->member_count; i++)
        if (!hide_name(module, vtx_wgsl_find(module, wgsl_member_of(module, function, i)->name), 1))
            return false;
    body_scan scan = {.module = module, .lexer = module->lexer};
    scan.lexer.token = (wgsl_span){function->body_at, 0};
    scan.lexer.takes_any_character = true;
    function->first_use = (uint32_t)module->uses.count;
    do {
        if (!vtx_wgsl_advance(&scan.lexer) ||
            !(scan.lexer.kind == WGSL_WORD ? scan_word(&scan) : scan_symbol(&scan)))
            return false;
        scan.before[1] = scan.before[0];
        scan.before[0] = scan.lexer.token;
    } while (scan.braces > 0 && scan.lexer.kind != WGSL_END);
    function->use_count = (uint32_t)module->uses.count - function->first_use;
    function->is_scanned = true;
    return true;
}

/* A function that gains users joins the stack of those that have to pass theirs on. */
static void pass_users(wgsl_declaration *to, vtx_users users, wgsl_declaration **pending) {
    const vtx_users had = to->users;
    vtx_add_users(&to->users, users);
    if (to->kind != WGSL_FUNCTION_DECLARATION || to->is_pending ||
        (had.stages == to->users.stages && had.entry_points == to->users.entry_points))
        return;
    to->is_pending = true;
    to->next_pending = *pending;
    *pending = to;
}

/* A function is taken up again only when it gains one of 78 bits, so this is linear. */
bool vtx_wgsl_find_users(wgsl_module *module) {
    wgsl_declaration *declarations = module->declarations.items;
    wgsl_declaration *pending = NULL;
    size_t entry_count = 0;
    for (size_t i = 0; i < module->declarations.count; i++)
        if (declarations[i].stage != 0)
            pass_users(&declarations[i], vtx_user_at(entry_count++, declarations[i].stage),
                       &pending);
    while (pending) {
        wgsl_declaration *function = pending;
        pending = function->next_pending;
        function->is_pending = false;
        if (!function->is_scanned && !scan_body(module, function))
            return false;
        wgsl_declaration *const *uses = module->uses.items;
        for (uint32_t i = 0; i < function->use_count; i++)
            pass_users(uses[function->first_use + i], function->users, &pending);
    }
    return true;
}
