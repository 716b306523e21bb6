/* HLSL's declarations, which are read alike at file scope and in namespaces, cbuffers and structs.
 */
#include "shader/source/hlsl/hlsl.h"

#include "core/base/arithmetic.h"
#include "core/layout/type.h"
#include "shader/source/bindings.h"
#include "shader/source/constants.h"
#include "shader/source/hlsl/builtins.h"
#include "shader/source/hlsl/reader.h"
#include "shader/source/packing.h"

/* `owner` is NULL outside structs and cbuffers. */
static bool read_hlsl_declaration(source_parser *parser, hlsl_owner *owner);

/* ---- Variables ---- */

/* Bit fields that share an integer become one member, which has the name of the first. */
static bool joins_bit_fields(hlsl_owner *owner, const hlsl_declarator *declarator) {
    const uint32_t unit_bits = 8 * vtx_type_describe(declarator->member.type.numbers.scalar).size;
    const bool joins = declarator->bits > 0 && unit_bits > 0 && unit_bits == owner->unit_bits &&
                       owner->used_bits + declarator->bits <= unit_bits;
    owner->used_bits = (joins ? owner->used_bits : 0) + declarator->bits;
    owner->unit_bits = declarator->bits > 0 ? unit_bits : 0;
    return joins;
}

static bool add_struct_member(source_parser *parser, hlsl_owner *owner,
                              hlsl_declarator *declarator) {
    if (declarator->member.has_offset)
        return PARSER_FAIL(parser, &declarator->member, VTX_ERROR_PARSE,
                           "packoffset is only for the members of a cbuffer");
    return joins_bit_fields(owner, declarator) ||
           SOURCE_PUSH(parser->unit, &parser->members, &declarator->member);
}

/* DXC takes `struct { ... };` in a struct. It is named as a stripped shader's members are. */
static VTX_NOINLINE bool add_anonymous_member(source_parser *parser, hlsl_owner *owner,
                                              const source_type *type) {
    char name[16];
    vtx_text text = VTX_TEXT_IN(name);
    vtx_put(&text, "_m%u", (unsigned)owner->anonymous_count++);
    hlsl_declarator declarator = {
        .member = {.name = vtx_unit_word(parser->unit, name, strlen(name), WORD_NAME),
                   .type = *type,
                   .at = type->structure->at}};
    return declarator.member.name && add_struct_member(parser, owner, &declarator);
}

/* A variable that the CPU supplies: a resource, or a member of a cbuffer or of $Globals. */
static VTX_NOINLINE bool add_uniform_variable(source_parser *parser, const hlsl_owner *owner,
                                              hlsl_declarator *declarator) {
    source_member *member = &declarator->member;
    const source_binding variable = {.name = member->name,
                                     .at = member->at,
                                     .set = declarator->set,
                                     .binding = declarator->binding,
                                     .count = vtx_type_element_count(&member->type)};
    if (!vtx_binding_add_resources(parser, &variable, &member->type))
        return false;
    if (member->type.opaque)
        return true;
    if (!owner) {
        member->name = vtx_parser_qualify(parser, member->name);
        member->has_offset = declarator->constant_register != VTX_NO_BINDING;
        member->offset =
            member->has_offset ? 16 * VTX_MIN(declarator->constant_register, UINT32_MAX / 16) : 0;
    }
    return member->name &&
           SOURCE_PUSH(parser->unit, owner ? &parser->members : &((hlsl_reader *)parser)->globals,
                       member);
}

/* `typedef struct { ... } Name;` gives the struct its name. */
static VTX_NOINLINE bool add_typedef(source_parser *parser, const source_member *alias) {
    source_struct *structure = alias->type.structure;
    if (structure && structure->name->length == 0 && alias->type.array[0] == 0) {
        source_word *name = vtx_parser_qualify(parser, alias->name);
        if (!name)
            return false;
        structure->name = name;
        if (!vtx_packing_list_struct(parser, structure))
            return false;
    }
    source_type type = alias->type;
    if (type.numbers.is_matrix && type.order == ORDER_UNSTATED && parser->unit->desc->row_major)
        type.order = ORDER_OF_OPTION;
    return vtx_parser_declare_type(parser, alias->name, &type);
}

static VTX_NOINLINE bool read_hlsl_variable(source_parser *parser, hlsl_owner *owner,
                                            const hlsl_modifiers *modifiers,
                                            const source_type *type) {
    source_cursor *cursor = &parser->cursor;
    hlsl_declarator declarator;
    source_member *member = &declarator.member;
    if (!vtx_hlsl_read_declarator(parser, type, &declarator))
        return false;
    if (modifiers->is_typedef)
        return add_typedef(parser, member);
    const bool has_initializer = source_accept(cursor, '=');
    if (has_initializer && modifiers->is_static && modifiers->is_const)
        return vtx_constant_define(parser, member->name, &member->type) != NULL;
    if (has_initializer && !modifiers->is_hidden && member->type.array[0] == VTX_RUNTIME_SIZED &&
        member->type.numbers.scalar != VTX_TYPE_NONE &&
        !vtx_constant_size_array(parser, &member->type))
        return false;
    /* Braces without = hold the state of an effect's sampler. */
    if ((has_initializer || (source_peek(cursor) == '{' && type->opaque)) &&
        !vtx_cursor_skip_initializer(cursor, ",;"))
        return false;
    if (modifiers->is_hidden) /* FXC leaves groupshared out of a cbuffer, but DXC does not */
        return modifiers->is_static || !owner ||
               PARSER_FAIL(parser, member, VTX_ERROR_UNSUPPORTED,
                           "%.60s: groupshared belongs at file scope", member->name->text);
    return owner && owner->is_struct ? add_struct_member(parser, owner, &declarator)
                                     : add_uniform_variable(parser, owner, &declarator);
}

static bool read_hlsl_variables(source_parser *parser, hlsl_owner *owner,
                                hlsl_modifiers *modifiers) {
    source_cursor *cursor = &parser->cursor;
    source_type type;
    if (!vtx_hlsl_read_modified_type(parser, modifiers, &type))
        return false;
    if (source_peek(cursor) == ';') {
        const bool is_anonymous =
            owner && owner->is_struct && type.structure && type.structure->name->length == 0;
        /* A name alone is a macro that is not defined. */
        return is_anonymous ? add_anonymous_member(parser, owner, &type)
                            : vtx_cursor_check(cursor, type.problem);
    }
    do {
        if (!read_hlsl_variable(parser, owner, modifiers, &type))
            return type.problem && !parser->unit->exhausted &&
                   parser->unit->error->status != VTX_ERROR_MEMORY &&
                   vtx_cursor_check(cursor, type.problem);
    } while (source_accept(cursor, ','));
    return source_peek(cursor) == ';' ||
           (vtx_cursor_check(cursor, type.problem) && CURSOR_UNEXPECTED(cursor, ";"));
}

/* From its array lengths or its initializer on, a declaration has no two names in a row. */
static bool skip_hidden_variables(source_cursor *cursor) {
    while (vtx_cursor_skip_until(cursor, "[=;")) {
        if (source_peek(cursor) != '[' || cursor->next[1].word->code != '[')
            return vtx_cursor_skip_initializer(cursor, ";");
        if (!vtx_cursor_skip(cursor)) /* an attribute */
            return false;
    }
    return false;
}

/* What the CPU does not see cannot fail the shader. */
static bool try_hlsl_variables(source_parser *parser, hlsl_owner *owner) {
    source_cursor *cursor = &parser->cursor;
    const source_attempt attempt = vtx_cursor_attempt(cursor);
    hlsl_modifiers modifiers;
    return read_hlsl_variables(parser, owner, &modifiers) ||
           ((modifiers.is_static || modifiers.is_typedef || (modifiers.is_hidden && !owner)) &&
            vtx_cursor_recover(cursor, &attempt) && skip_hidden_variables(cursor));
}

/* ---- Functions ---- */

/* The operator itself may be (). */
static const source_token *find_operator_parameters(const source_token *keyword) {
    const source_token *token = keyword + (keyword[1].word->code == '(' ? 2 : 1);
    for (; token->word->code != '('; token++)
        if (token->word->code == CODE_END || token->word->code == ';')
            return NULL;
    return token;
}

/* The ( of the parameters if a function is declared here, and else NULL. */
static const source_token *find_parameters(const source_token *first) {
    size_t angles = 0;
    for (const source_token *token = first;; token++) {
        const int code = token->word->code;
        if (code == KEY_OPERATOR)
            return find_operator_parameters(token);
        if (code == '(' && angles == 0)
            return token > first + 1 && token[-1].word->code != KEY_SIZEOF ? token : NULL;
        if (code == ';' || code == '{' || code == '}' || code == CODE_END ||
            (angles == 0 && (code == '=' || code == ':' || code == '[')))
            return NULL;
        const size_t closed = code == '>' ? 1 : code == CODE_SHIFT_RIGHT ? 2 : 0;
        angles = angles + (code == '<') - VTX_MIN(closed, angles);
    }
}

/* In `float4 tint SLOT(1);` a variable's name stands between the type and what looks like a
 * function's. */
static bool follows_variable(const source_token *first, const source_token *name) {
    if (name < first + 2 || name->word->kind != WORD_NAME)
        return false;
    const source_word *before = name[-2].word;
    return name[-1].word->kind == WORD_NAME && name[-1].word->code == 0 &&
           ((before->kind == WORD_NAME && before->code == 0) || before->code == '>' ||
            before->code == CODE_SHIFT_RIGHT);
}

/* From the parameters: skips to the body or the ; of a function, and fails if it is none. */
static bool skip_function_head(source_parser *parser, const source_token *first) {
    source_cursor *cursor = &parser->cursor;
    const source_token *name = cursor->next - 1;
    if (!vtx_cursor_skip(cursor))
        return false;
    source_accept(cursor, KEY_CONST);
    const int code = source_peek(cursor);
    if (code != '{' &&
        ((code != ';' && code != ':' && code != '[') || follows_variable(first, name)))
        return PARSER_FAIL(parser, name, VTX_ERROR_PARSE,
                           "%.60s(...) starts no known declaration; is an #include or a define "
                           "missing?",
                           name->word->text);
    return vtx_cursor_skip_until(cursor, "{;");
}

static VTX_NOINLINE bool read_hlsl_function(source_parser *parser, const hlsl_owner *owner,
                                            const source_token *parameters,
                                            const source_token *numthreads) {
    hlsl_reader *reader = (hlsl_reader *)parser;
    source_cursor *cursor = &parser->cursor;
    const source_token *first = cursor->next;
    cursor->next = parameters;
    if (!skip_function_head(parser, first))
        return false;
    const source_token *body = cursor->next;
    if (parser->unit->desc->stage != 0 && !owner && !reader->has_entry_point &&
        body->word->code == '{' && parameters[-2].word->code != CODE_SCOPE) {
        const source_word *name = vtx_parser_qualify(parser, parameters[-1].word);
        reader->has_entry_point = name && source_word_is(name, source_entry_name(parser->unit));
        cursor->next = parameters;
        if (!name || (reader->has_entry_point && !vtx_hlsl_read_entry_point(parser, numthreads)))
            return false;
    }
    cursor->next = body;
    return vtx_cursor_skip(cursor);
}

/* ---- What holds declarations ---- */

bool vtx_hlsl_read_body(source_parser *parser, hlsl_owner *owner, size_t first) {
    source_cursor *cursor = &parser->cursor;
    if (!vtx_cursor_descend(cursor, DECLARATION_WEIGHT) || !vtx_cursor_expect(cursor, '{'))
        return false;
    while (!source_accept(cursor, '}')) {
        const source_attempt attempt = vtx_cursor_attempt(cursor);
        if (!read_hlsl_declaration(parser, owner) &&
            (!owner->is_struct || !vtx_parser_skip_member(parser, &attempt, owner->structure)))
            return false;
    }
    cursor->depth -= DECLARATION_WEIGHT;
    return vtx_parser_end_struct(parser, owner->structure, &parser->members, first);
}

static VTX_NOINLINE bool read_cbuffer_head(source_parser *parser, source_binding *variable,
                                           hlsl_owner *owner) {
    hlsl_declarator declarator;
    if (!vtx_hlsl_read_declarator(parser, &(source_type){0}, &declarator))
        return false;
    variable->at = declarator.member.at;
    variable->set = declarator.set;
    variable->binding = declarator.binding;
    owner->structure = vtx_parser_begin_struct(parser, declarator.member.name, variable->at);
    return owner->structure != NULL;
}

static VTX_NOINLINE bool add_cbuffer(source_parser *parser, const source_binding *variable,
                                     source_struct *members, vtx_block_kind kind) {
    vtx_block block;
    if (!vtx_binding_describe_block(parser, variable, members, VTX_RULES_HLSL_CBUFFER, &block))
        return false;
    block.kind = kind;
    return vtx_binding_add_block(parser, variable, members, &block);
}

/* From after `cbuffer` or `tbuffer`. */
static VTX_NOINLINE bool read_cbuffer(source_parser *parser, vtx_block_kind kind) {
    source_binding variable = {.count = 1, .is_readonly = true};
    hlsl_owner owner = {0};
    return read_cbuffer_head(parser, &variable, &owner) &&
           vtx_hlsl_read_body(parser, &owner, parser->members.count) &&
           add_cbuffer(parser, &variable, owner.structure, kind);
}

/* Makes the namespace of that name the current scope. */
static bool enter_namespace(source_parser *parser, source_word *name) {
    source_symbol **slot = vtx_parser_slot(parser, name);
    if (!slot)
        return false;
    source_symbol *symbol = *slot;
    if (!symbol || symbol->kind != SYMBOL_NAMESPACE) {
        source_scope *inside = vtx_parser_add_scope(parser, name);
        symbol = inside ? vtx_parser_declare(parser, name, SYMBOL_NAMESPACE) : NULL;
        if (!symbol)
            return false;
        symbol->inside = inside;
    }
    parser->scope = symbol->inside;
    return true;
}

/* From after `namespace`. */
static bool read_namespace(source_parser *parser, hlsl_owner *owner) {
    source_cursor *cursor = &parser->cursor;
    source_scope *outer = parser->scope;
    const uint32_t depth = cursor->depth;
    bool is_read = true;
    do {
        is_read = vtx_cursor_descend(cursor, DECLARATION_WEIGHT) &&
                  (!source_at_name(cursor) || enter_namespace(parser, cursor->next++->word));
    } while (is_read && source_accept(cursor, CODE_SCOPE));
    is_read = is_read && vtx_cursor_expect(cursor, '{');
    while (is_read && !source_accept(cursor, '}'))
        is_read = read_hlsl_declaration(parser, owner);
    cursor->depth = depth;
    parser->scope = outer;
    return is_read;
}

/* From after `using`: an alias, a namespace, or one name from a namespace. */
static VTX_NOINLINE bool read_using(source_parser *parser) {
    source_cursor *cursor = &parser->cursor;
    if (source_at_name(cursor) && cursor->next[1].word->code == '=') {
        source_member alias = {.name = cursor->next->word};
        cursor->next += 2;
        return vtx_hlsl_read_type(parser, &alias.type) &&
               vtx_parser_read_dimensions(parser, &alias.type) && add_typedef(parser, &alias) &&
               vtx_cursor_expect(cursor, ';');
    }
    const bool is_namespace = source_accept(cursor, KEY_NAMESPACE);
    source_symbol *symbol = NULL;
    if (!vtx_parser_read_symbol(parser, &symbol))
        return false;
    if (symbol && is_namespace && symbol->kind == SYMBOL_NAMESPACE &&
        !vtx_list_push(&parser->scope->inherited, parser->unit->scratch, &symbol->inside,
                       sizeof(source_scope *), parser->unit->error))
        return false;
    if (symbol && !is_namespace) {
        source_symbol *copy = vtx_parser_declare(parser, cursor->next[-1].word, symbol->kind);
        if (!copy)
            return false;
        *copy = *symbol;
    }
    return vtx_cursor_expect(cursor, ';');
}

/* From after `interface`. A variable of one takes no room in a cbuffer. */
static VTX_NOINLINE bool read_interface(source_parser *parser) {
    static const source_opaque without_data = {0};
    const source_token *name = vtx_cursor_name(&parser->cursor);
    return name &&
           vtx_parser_declare_type(parser, name->word, &(source_type){.opaque = &without_data}) &&
           vtx_cursor_skip_until(&parser->cursor, ";");
}

/* Skips up to a ; or past a pair of braces. */
static bool skip_hlsl_declaration(source_cursor *cursor) {
    return vtx_cursor_skip_until(cursor, "{;") && vtx_cursor_skip(cursor);
}

static bool read_hlsl_declaration(source_parser *parser, hlsl_owner *owner) {
    source_cursor *cursor = &parser->cursor;
    const source_token *numthreads = NULL;
    if (!vtx_hlsl_skip_attributes(cursor, &numthreads))
        return false;
    if (source_peek(cursor) == KEY_UNIFORM && cursor->next[1].word->code == KEY_CBUFFER)
        cursor->next++;
    if (source_accept(cursor, ';'))
        return true;
    if (source_accept(cursor, KEY_CBUFFER))
        return read_cbuffer(parser, VTX_BLOCK_UNIFORM);
    if (source_accept(cursor, KEY_TBUFFER))
        return read_cbuffer(parser, VTX_BLOCK_STORAGE);
    if (source_accept(cursor, KEY_NAMESPACE))
        return read_namespace(parser, owner);
    if (source_accept(cursor, KEY_USING))
        return read_using(parser);
    if (source_accept(cursor, KEY_INTERFACE))
        return read_interface(parser);
    if (source_accept(cursor, KEY_TEMPLATE))
        return vtx_hlsl_note_template(parser) && skip_hlsl_declaration(cursor);
    if (source_peek(cursor) == KEY_EFFECT && !cursor->next->word->symbol)
        return vtx_cursor_skip_until(cursor, "{") && vtx_cursor_skip(cursor);
    if (source_at_name(cursor) &&
        vtx_word_is_among(cursor->next->word, "_Static_assert static_assert"))
        return vtx_cursor_skip_until(cursor, ";");
    const source_token *parameters = find_parameters(cursor->next);
    return parameters ? read_hlsl_function(parser, owner, parameters, numthreads)
                      : try_hlsl_variables(parser, owner);
}

bool vtx_hlsl_read(source_unit *unit, const source_token *tokens) {
    hlsl_reader reader = {
        .parser = {
            .cursor = {.unit = unit, .next = tokens, .read_operand = vtx_constant_read_operand},
            .unit = unit,
            .find_builtin = vtx_hlsl_find_builtin,
            .read_type = vtx_hlsl_read_type}};
    source_parser *parser = &reader.parser;
    parser->scope = &parser->global;
    while (source_peek(&parser->cursor) != CODE_END)
        if (!read_hlsl_declaration(parser, NULL))
            return false;
    if (unit->desc->stage != 0 && unit->desc->entry_point && !reader.has_entry_point)
        return SOURCE_FAIL(unit, 0, VTX_ERROR_NOT_FOUND,
                           "the entry point %.60s is not defined; name the one that the shader has",
                           unit->desc->entry_point);
    return vtx_hlsl_add_implicit_cbuffer(parser, "$Globals", &reader.globals);
}
