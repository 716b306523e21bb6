/* Parses the declarations of a module, and finds them by name. */
#include "shader/wgsl/module.h"

#include "core/base/arithmetic.h"

#include <stdlib.h>

static bool parse_member(wgsl_module *module) {
    wgsl_attributes given;
    if (!vtx_wgsl_parse_attributes(module, &given))
        return false;
    wgsl_member member = {.stray = given.strays[WGSL_ON_MEMBER],
                          .align = given.align,
                          .size = given.size,
                          .location = given.location,
                          .builtin = given.builtin};
    return vtx_wgsl_expect_name(&module->lexer, &member.name) &&
           vtx_wgsl_expect(&module->lexer, ':') && vtx_wgsl_parse_type(module, &member.type) &&
           WGSL_PUSH(module, members, &member);
}

static bool parse_members(wgsl_module *module, char open, char close, wgsl_declaration *owner) {
    wgsl_lexer *lexer = &module->lexer;
    owner->first_member = (uint32_t)module->members.count;
    if (!vtx_wgsl_expect(lexer, open))
        return false;
    for (; !wgsl_at(lexer, close); owner->member_count++)
        if (!parse_member(module) || !(wgsl_at(lexer, close) || vtx_wgsl_expect(lexer, ',')))
            return false;
    return vtx_wgsl_advance(lexer);
}

static bool parse_struct(wgsl_module *module, wgsl_declaration *made) {
    return vtx_wgsl_expect_name(&module->lexer, &made->name) &&
           parse_members(module, '{', '}', made);
}

static bool parse_alias(wgsl_module *module, wgsl_declaration *made) {
    wgsl_lexer *lexer = &module->lexer;
    return vtx_wgsl_expect_name(lexer, &made->name) && vtx_wgsl_expect(lexer, '=') &&
           vtx_wgsl_parse_type(module, &made->value) && vtx_wgsl_expect(lexer, ';');
}

/* name [: type] [= value]; */
static bool parse_named_value(wgsl_module *module, wgsl_declaration *made) {
    wgsl_lexer *lexer = &module->lexer;
    if (!vtx_wgsl_expect_name(lexer, &made->name))
        return false;
    if ((wgsl_at(lexer, ':') || made->kind == WGSL_BLOCK) &&
        !(vtx_wgsl_expect(lexer, ':') && vtx_wgsl_parse_type(module, &made->type)))
        return false;
    if ((wgsl_at(lexer, '=') || made->kind == WGSL_CONST) &&
        !(vtx_wgsl_expect(lexer, '=') && vtx_wgsl_parse_expression(module, &made->value)))
        return false;
    return vtx_wgsl_expect(lexer, ';');
}

static bool parse_address_space(wgsl_lexer *lexer, wgsl_declaration *made) {
    static const struct {
        const char *name;
        wgsl_declaration_kind kind;
        vtx_block_kind block_kind;
    } spaces[] = {
        {"uniform", WGSL_BLOCK, VTX_BLOCK_UNIFORM},
        {"storage", WGSL_BLOCK, VTX_BLOCK_STORAGE},
        {"immediate", WGSL_BLOCK, VTX_BLOCK_PUSH_CONSTANT},
        {"push_constant", WGSL_BLOCK, VTX_BLOCK_PUSH_CONSTANT},
        {.name = "private", .kind = WGSL_OTHER},
        {.name = "workgroup", .kind = WGSL_OTHER},
        {.name = "task_payload", .kind = WGSL_OTHER},
        {.name = "ray_payload", .kind = WGSL_OTHER},
        {.name = "incoming_ray_payload", .kind = WGSL_OTHER},
        {.name = "pixel_local", .kind = WGSL_OTHER},
    };
    for (size_t i = 0; i < VTX_COUNTOF(spaces); i++)
        if (wgsl_at_word(lexer, spaces[i].name)) {
            made->kind = spaces[i].kind;
            made->block_kind = spaces[i].block_kind;
            return vtx_wgsl_advance(lexer);
        }
    return WGSL_EXPECTED(lexer, "an address space, such as uniform or storage");
}

static bool parse_variable(wgsl_module *module, wgsl_declaration *made) {
    wgsl_lexer *lexer = &module->lexer;
    made->access = WGSL_READ;
    if (!wgsl_at(lexer, '<'))
        return parse_named_value(module, made);
    if (!vtx_wgsl_advance(lexer) || !parse_address_space(lexer, made) || !wgsl_allow(lexer, ','))
        return false;
    const bool has_access_mode = lexer->kind == WGSL_WORD;
    if (has_access_mode)
        made->access = vtx_wgsl_access_mode(lexer, lexer->token);
    if (made->access == WGSL_NO_ACCESS && made->kind == WGSL_BLOCK)
        return WGSL_EXPECTED(lexer, "an access mode, such as read or read_write");
    if (has_access_mode && !(vtx_wgsl_advance(lexer) && wgsl_allow(lexer, ',')))
        return false;
    return vtx_wgsl_expect(lexer, '>') && parse_named_value(module, made);
}

static bool parse_function(wgsl_module *module, wgsl_declaration *made) {
    wgsl_lexer *lexer = &module->lexer;
    wgsl_attributes ignored;
    if (!vtx_wgsl_expect_name(lexer, &made->name) || !parse_members(module, '(', ')', made))
        return false;
    if (wgsl_at(lexer, '-') &&
        !(vtx_wgsl_advance(lexer) && vtx_wgsl_expect(lexer, '>') &&
          vtx_wgsl_parse_attributes(module, &ignored) && vtx_wgsl_parse_type(module, &made->type)))
        return false;
    if (!vtx_wgsl_parse_attributes(module, &ignored))
        return false;
    made->body_at = lexer->token.at;
    return wgsl_at(lexer, '{') ? vtx_wgsl_skip_brackets(lexer) : WGSL_EXPECTED(lexer, "\"{\"");
}

static bool parse_declaration(wgsl_module *module) {
    static const struct {
        const char *keyword;
        wgsl_declaration_kind kind;
        wgsl_attribute_place place;
        bool (*parse)(wgsl_module *, wgsl_declaration *);
    } forms[] = {
        {"struct", WGSL_STRUCT, WGSL_ON_OTHER, parse_struct},
        {"alias", WGSL_ALIAS, WGSL_ON_OTHER, parse_alias},
        {"const", WGSL_CONST, WGSL_ON_OTHER, parse_named_value},
        {"override", WGSL_OVERRIDE, WGSL_ON_OVERRIDE, parse_named_value},
        {"var", WGSL_HANDLE, WGSL_ON_VARIABLE, parse_variable},
        {"fn", WGSL_FUNCTION_DECLARATION, WGSL_ON_FUNCTION, parse_function},
    };
    wgsl_lexer *lexer = &module->lexer;
    wgsl_attributes given;
    if (!vtx_wgsl_parse_attributes(module, &given))
        return false;
    for (size_t i = 0; i < VTX_COUNTOF(forms); i++) {
        if (!wgsl_at_word(lexer, forms[i].keyword))
            continue;
        wgsl_declaration made = {.kind = forms[i].kind,
                                 .stray = given.strays[forms[i].place],
                                 .id = given.id,
                                 .group = given.group,
                                 .binding = given.binding};
        if (made.kind == WGSL_FUNCTION_DECLARATION)
            made.stage = given.stage;
        memcpy(made.workgroup_size, given.workgroup_size, sizeof made.workgroup_size);
        return vtx_wgsl_advance(lexer) && forms[i].parse(module, &made) &&
               WGSL_PUSH(module, declarations, &made);
    }
    if (vtx_wgsl_is_condition(lexer, given.strays[WGSL_ON_OTHER]))
        return vtx_wgsl_check_stray(lexer, given.strays[WGSL_ON_OTHER]);
    return WGSL_EXPECTED(lexer, "a declaration (struct, var, const, override, alias or fn)");
}

/* The list after `enable` or `requires`. */
static bool parse_extensions(wgsl_module *module) {
    wgsl_lexer *lexer = &module->lexer;
    do {
        wgsl_span name;
        if (!vtx_wgsl_expect_name(lexer, &name) ||
            !(wgsl_at(lexer, ',') ? vtx_wgsl_advance(lexer)
                                  : wgsl_at(lexer, ';') || WGSL_EXPECTED(lexer, "\";\"")))
            return false;
        module->uniform_buffer_standard_layout |=
            wgsl_spells(lexer, name, "uniform_buffer_standard_layout");
    } while (!wgsl_at(lexer, ';'));
    return true;
}

static bool parse_item(wgsl_module *module) {
    wgsl_lexer *lexer = &module->lexer;
    wgsl_expression ignored;
    if (wgsl_at(lexer, ';'))
        return vtx_wgsl_advance(lexer);
    if (wgsl_at_word(lexer, "enable") || wgsl_at_word(lexer, "requires"))
        return vtx_wgsl_advance(lexer) && parse_extensions(module);
    if (wgsl_at_word(lexer, "const_assert"))
        return vtx_wgsl_advance(lexer) && vtx_wgsl_parse_expression(module, &ignored) &&
               vtx_wgsl_expect(lexer, ';');
    if (wgsl_at_word(lexer, "diagnostic"))
        return vtx_wgsl_advance(lexer) && (wgsl_at(lexer, '(') ? vtx_wgsl_skip_brackets(lexer)
                                                               : WGSL_EXPECTED(lexer, "\"(\""));
    return parse_declaration(module);
}

typedef struct name_entry {
    const char *text;
    uint32_t length;
    uint32_t declaration;
} name_entry;

static int compare_declarations(const void *left, const void *right) {
    const name_entry *a = left;
    const name_entry *b = right;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return memcmp(a->text, b->text, a->length);
}

static bool index_names(wgsl_module *module) {
    const wgsl_lexer *lexer = &module->lexer;
    const wgsl_declaration *declarations = module->declarations.items;
    for (uint32_t i = 0; i < module->declarations.count; i++) {
        const wgsl_span name = declarations[i].name;
        const name_entry entry = {lexer->text + name.at, name.length, i};
        if (!WGSL_PUSH(module, names, &entry))
            return false;
    }
    vtx_list_sort(&module->names, sizeof(name_entry), compare_declarations);
    const name_entry *names = module->names.items;
    for (size_t i = 1; i < module->names.count; i++)
        if (compare_declarations(&names[i - 1], &names[i]) == 0) {
            const wgsl_declaration *later =
                &declarations[VTX_MAX(names[i - 1].declaration, names[i].declaration)];
            if (vtx_wgsl_is_condition(lexer, later->stray))
                return vtx_wgsl_check_stray(lexer, later->stray);
            return WGSL_FAIL(lexer, later->name.at, VTX_ERROR_PARSE, "%.*s is declared twice",
                             WGSL_SHOW(lexer, later->name));
        }
    return true;
}

wgsl_declaration *vtx_wgsl_find(const wgsl_module *module, wgsl_span name) {
    const name_entry key = {module->lexer.text + name.at, name.length, 0};
    const name_entry *found =
        bsearch(&key, module->names.items, module->names.count, sizeof key, compare_declarations);
    return found ? (wgsl_declaration *)module->declarations.items + found->declaration : NULL;
}

bool vtx_wgsl_parse(wgsl_module *module) {
    while (module->lexer.kind != WGSL_END)
        if (!parse_item(module))
            return false;
    return index_names(module);
}
