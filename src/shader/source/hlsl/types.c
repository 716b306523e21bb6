/* HLSL's types: structs, enums, templates, and the built-in types that take arguments. */
#include "core/layout/type.h"
#include "shader/source/expression.h"
#include "shader/source/hlsl/reader.h"
#include "shader/source/packing.h"

static source_word *nameless_word(source_parser *parser) {
    return vtx_unit_word(parser->unit, "", 0, WORD_STRAY);
}

static VTX_NOINLINE bool dispute_matrix_order(source_parser *parser, const source_token *first,
                                              source_type *type) {
    const source_attempt here = vtx_cursor_attempt(&parser->cursor);
    vtx_file_report(parser->unit, first->at, VTX_ERROR_UNSUPPORTED,
                    "compilers disagree on this matrix's order; make it a struct's member, with "
                    "row_major or column_major");
    return vtx_parser_spoil_type(parser, &here, type);
}

static bool read_argument_type(source_parser *parser, bool fxc_has_it, source_type *type);

/* ---- Structs ---- */

/* A base's members come first, as if the struct declared them, and its names can be found. */
static bool inherit_struct(source_parser *parser, source_struct *structure,
                           const source_struct *base) {
    source_unit *unit = parser->unit;
    const source_scope *inside = base->inside;
    vtx_list *inherited = &structure->inside->inherited;
    if (!vtx_file_spend(unit, structure->at, 8 * base->member_count + inside->inherited.count))
        return false;
    for (size_t i = 0; i <= inside->inherited.count; i++)
        if (!vtx_list_push(inherited, unit->scratch,
                           i == 0 ? &inside
                                  : (const source_scope **)inside->inherited.items + i - 1,
                           sizeof(source_scope *), unit->error))
            return false;
    for (uint32_t i = 0; i < base->member_count; i++) {
        source_member member = base->members[i];
        member.ends_base |= i + 1 == base->member_count;
        if (!SOURCE_PUSH(unit, &parser->members, &member))
            return false;
    }
    return true;
}

/* From after the colon. */
static VTX_NOINLINE bool read_bases(source_parser *parser, source_struct *structure) {
    source_cursor *cursor = &parser->cursor;
    const size_t first = parser->members.count;
    do {
        source_type base;
        cursor->next += vtx_word_is_among(cursor->next->word, "public");
        const source_token *name = cursor->next;
        if (!vtx_hlsl_read_type(parser, &base))
            return false;
        const source_struct *inner = base.structure;
        if (!base.problem && !base.opaque &&
            (!inner || inner->levels == 0 || parser->members.count > first)) {
            const source_attempt here = vtx_cursor_attempt(cursor);
            vtx_file_report(parser->unit, name->at, VTX_ERROR_UNSUPPORTED,
                            "only one complete struct, and interfaces, can be inherited");
            if (!vtx_parser_spoil_type(parser, &here, &base))
                return false;
        }
        if (!structure->problem)
            structure->problem = base.problem ? base.problem : inner ? inner->problem : NULL;
        if (inner && !structure->problem && !inherit_struct(parser, structure, inner))
            return false;
    } while (source_accept(cursor, ','));
    return true;
}

/* From after the name: the bases and the body. */
static bool define_struct(source_parser *parser, source_struct *structure) {
    source_scope *outer = parser->scope;
    const size_t first = parser->members.count;
    hlsl_owner owner = {.structure = structure, .is_struct = true};
    if (!vtx_cursor_descend(&parser->cursor, EXPRESSION_WEIGHT))
        return false;
    bool is_read = !source_accept(&parser->cursor, ':') || read_bases(parser, structure);
    parser->cursor.depth -= EXPRESSION_WEIGHT;
    parser->scope = structure->inside;
    is_read = is_read && vtx_hlsl_read_body(parser, &owner, first);
    parser->scope = outer;
    parser->members.count = first;
    return is_read;
}

/* `name` is NULL for a struct that has none. */
static source_struct *begin_hlsl_struct(source_parser *parser, source_word *name, uint32_t at) {
    source_scope *inside = vtx_parser_add_scope(parser, name);
    source_struct *structure =
        inside ? vtx_parser_begin_struct(parser, name ? inside->name : nameless_word(parser), at)
               : NULL;
    if (structure)
        structure->inside = inside;
    return structure;
}

/* The struct of that name that this scope has only announced, or else a new one. */
static VTX_NOINLINE source_struct *declare_hlsl_struct(source_parser *parser,
                                                       const source_token *name) {
    source_symbol **slot = vtx_parser_slot(parser, name->word);
    if (!slot)
        return NULL;
    source_struct *known =
        *slot && (*slot)->kind == SYMBOL_TYPE ? (*slot)->as.type.structure : NULL;
    const bool is_announced = source_peek(&parser->cursor) == ';';
    if (known && (is_announced || !known->is_begun)) {
        known->is_begun |= !is_announced;
        return known;
    }
    const source_type type = {.structure = begin_hlsl_struct(parser, name->word, name->at)};
    if (!type.structure || !vtx_parser_declare_type(parser, name->word, &type))
        return NULL;
    type.structure->is_begun = !is_announced;
    return type.structure;
}

/* From after `struct`, if a definition or a ; follows; else it leaves type->structure NULL. */
static bool read_hlsl_struct(source_parser *parser, source_type *type) {
    source_cursor *cursor = &parser->cursor;
    if (!vtx_hlsl_skip_attributes(cursor, NULL))
        return false;
    const source_token *name = source_at_name(cursor) ? cursor->next : NULL;
    const int after = name ? name[1].word->code : '{';
    if (after != '{' && after != ':' && after != ';')
        return true;
    cursor->next += name != NULL;
    type->structure = name ? declare_hlsl_struct(parser, name)
                           : begin_hlsl_struct(parser, NULL, cursor->next->at);
    if (!type->structure || after == ';')
        return type->structure != NULL;
    return define_struct(parser, type->structure) &&
           (((hlsl_reader *)parser)->instances > 0 ||
            vtx_packing_list_struct(parser, type->structure));
}

/* ---- Enums ---- */

/* Reads any `= value`. *next holds the value that the enumerator has without one. */
static bool read_enumerator_value(source_parser *parser, vtx_type scalar, source_symbol *next) {
    source_cursor *cursor = &parser->cursor;
    if (!source_accept(cursor, '='))
        return true;
    const source_attempt attempt = vtx_cursor_attempt(cursor);
    const source_operation operation = source_operation_at(cursor, attempt.next);
    if (vtx_expression_read(cursor) &&
        vtx_value_convert(&operation, source_top_values(cursor, 1), scalar)) {
        next->as.value = *source_top_values(cursor, 1);
        next->problem = NULL;
        cursor->values.count--;
        return true;
    }
    next->problem = vtx_cursor_recover(cursor, &attempt);
    return next->problem && vtx_cursor_skip_until(cursor, ",}");
}

static bool declare_like(source_parser *parser, source_scope *scope, source_word *name,
                         const source_symbol *model) {
    source_scope *current = parser->scope;
    parser->scope = scope;
    source_symbol *symbol = vtx_parser_declare(parser, name, model->kind);
    parser->scope = current;
    if (symbol)
        *symbol = *model;
    return symbol != NULL;
}

/* From after the opening brace, in the enum's scope. */
static VTX_NOINLINE bool read_enumerators(source_parser *parser, vtx_type scalar, bool is_scoped) {
    source_cursor *cursor = &parser->cursor;
    source_symbol next = {.kind = SYMBOL_CONSTANT, .as.value = vtx_value_integer(scalar, 0)};
    while (!source_accept(cursor, '}')) {
        const source_token *name = vtx_cursor_name(cursor);
        if (!name || !read_enumerator_value(parser, scalar, &next) ||
            !declare_like(parser, parser->scope, name->word, &next) ||
            (!is_scoped && !declare_like(parser, parser->scope->parent, name->word, &next)) ||
            (source_peek(cursor) != '}' && !vtx_cursor_expect(cursor, ',')))
            return false;
        next.as.value = vtx_value_integer(scalar, next.as.value.as.components[0].bits + 1);
    }
    return true;
}

/* From after `enum`, if a definition follows; else it leaves the type's scalar NONE. */
static VTX_NOINLINE bool read_hlsl_enum(source_parser *parser, source_type *type) {
    source_cursor *cursor = &parser->cursor;
    const bool is_scoped = source_accept(cursor, KEY_STRUCT);
    const source_token *name = source_at_name(cursor) ? cursor->next : NULL;
    if (name && name[1].word->code != '{' && name[1].word->code != ':' && name[1].word->code != ';')
        return true;
    cursor->next += name != NULL;
    type->numbers = source_numbers(VTX_I32, 1);
    if (source_accept(cursor, ':') &&
        (!vtx_hlsl_read_type(parser, type) || !vtx_cursor_check(cursor, type->problem)))
        return false;
    const vtx_kind kind = vtx_type_kind(type->numbers.scalar);
    if (kind != VTX_KIND_SINT && kind != VTX_KIND_UINT && kind != VTX_KIND_BOOL)
        return CURSOR_FAIL(cursor, cursor->next - 1, VTX_ERROR_PARSE, "an enum holds integers");
    source_scope *outer = parser->scope;
    source_scope *inside = vtx_parser_add_scope(parser, NULL);
    source_symbol *symbol =
        inside && name ? vtx_parser_declare(parser, name->word, SYMBOL_TYPE) : NULL;
    if (!inside || (name && !symbol))
        return false;
    if (symbol)
        *symbol = (source_symbol){.kind = SYMBOL_TYPE, .inside = inside, .as.type = *type};
    parser->scope = inside;
    const bool is_read =
        !source_accept(cursor, '{') || read_enumerators(parser, type->numbers.scalar, is_scoped);
    parser->scope = outer;
    return is_read;
}

/* ---- Templates ---- */

bool vtx_hlsl_note_template(source_parser *parser) {
    source_cursor *cursor = &parser->cursor;
    const source_token *parameters = cursor->next + 1;
    if (source_peek(cursor) != '<')
        return true; /* an explicit instantiation */
    if (!vtx_cursor_skip_angles(cursor))
        return false;
    const int code = source_peek(cursor);
    const source_token *name = cursor->next + 1;
    if ((code != KEY_STRUCT && code != KEY_USING) || name->word->kind != WORD_NAME)
        return true;
    source_symbol *symbol = vtx_parser_declare(parser, name->word, SYMBOL_TEMPLATE);
    if (!symbol)
        return false;
    symbol->inside = parser->scope;
    symbol->as.template_parameters = parameters;
    if (name[1].word->code != '<')
        return true;
    const source_attempt here = vtx_cursor_attempt(cursor);
    vtx_file_report(parser->unit, name->at, VTX_ERROR_UNSUPPORTED,
                    "template %.60s is specialized, which is not read", name->word->text);
    return (symbol->problem = vtx_cursor_recover(cursor, &here)) != NULL;
}

/* A place in the tokens, with the scope in which names are found there. */
typedef struct template_site {
    const source_token *next;
    source_scope *scope;
    const source_token *half_closed;
} template_site;

/* Reading alternates between a template's use and its definition. */
static void switch_site(source_parser *parser, template_site *other) {
    const template_site here = {parser->cursor.next, parser->scope, parser->cursor.half_closed};
    parser->cursor.half_closed = other->half_closed;
    parser->cursor.next = other->next;
    parser->scope = other->scope;
    *other = here;
}

static bool read_template_argument(source_parser *parser, source_symbol *argument) {
    source_cursor *cursor = &parser->cursor;
    if (argument->kind == SYMBOL_TYPE)
        return read_argument_type(parser, false, &argument->as.type);
    if (!vtx_expression_read_argument(cursor))
        return false;
    argument->as.value = *source_top_values(cursor, 1);
    cursor->values.count--;
    return true;
}

static bool at_closing_angle(const source_cursor *cursor) {
    return source_peek(cursor) == '>' || source_peek(cursor) == CODE_SHIFT_RIGHT;
}

/* At a parameter of the definition: declares it with the next argument of `use`, or its default. */
static bool bind_template_parameter(source_parser *parser, template_site *use) {
    source_cursor *cursor = &parser->cursor;
    const bool is_type = source_accept(cursor, KEY_TYPENAME) || source_accept(cursor, KEY_STRUCT);
    while (source_at_name(cursor) && cursor->next[1].word->kind == WORD_NAME)
        cursor->next++; /* a value's type */
    const source_token *name = vtx_cursor_name(cursor);
    source_symbol *argument =
        name ? vtx_parser_declare(parser, name->word, is_type ? SYMBOL_TYPE : SYMBOL_CONSTANT)
             : NULL;
    if (!argument)
        return false;
    const bool has_default = source_accept(cursor, '=');
    argument->as.type = (source_type){.numbers = source_numbers(VTX_I32, 1)};
    if (!is_type)
        argument->as.value = vtx_value_integer(VTX_I32, 0);
    if (has_default && !read_template_argument(parser, argument))
        return false;
    switch_site(parser, use);
    const bool is_read =
        (has_default && at_closing_angle(cursor)) || read_template_argument(parser, argument);
    source_accept(cursor, ',');
    switch_site(parser, use);
    if (is_type && argument->as.type.structure)
        argument->inside = argument->as.type.structure->inside;
    return is_read;
}

/* At the definition's parameters. */
static bool read_instance(source_parser *parser, template_site *use, source_type *type) {
    source_cursor *cursor = &parser->cursor;
    do {
        if (!bind_template_parameter(parser, use))
            return false;
    } while (source_accept(cursor, ','));
    if (!vtx_cursor_close_angle(cursor))
        return false;
    const bool is_alias = source_peek(cursor) == KEY_USING;
    const source_token *name = cursor->next + 1;
    if ((!is_alias && source_peek(cursor) != KEY_STRUCT) || name->word->kind != WORD_NAME)
        return CURSOR_UNEXPECTED(cursor, "a struct");
    cursor->next += 2;
    if (is_alias)
        return vtx_cursor_expect(cursor, '=') && vtx_hlsl_read_type(parser, type) &&
               vtx_parser_read_dimensions(parser, type);
    type->structure = begin_hlsl_struct(parser, name->word, name->at);
    return type->structure && define_struct(parser, type->structure);
}

/* From the < after a template's name: reads its definition again, with these arguments. */
static VTX_NOINLINE bool instantiate_template(source_parser *parser, const source_symbol *symbol,
                                              source_type *type) {
    source_cursor *cursor = &parser->cursor;
    hlsl_reader *reader = (hlsl_reader *)parser;
    if (!vtx_cursor_check(cursor, symbol->problem) || !vtx_cursor_expect(cursor, '<') ||
        !vtx_cursor_descend(cursor, DECLARATION_WEIGHT))
        return false;
    template_site use = {symbol->as.template_parameters, symbol->inside, NULL};
    switch_site(parser, &use);
    parser->scope = vtx_parser_add_scope(parser, NULL);
    reader->instances++;
    const bool is_read = parser->scope && read_instance(parser, &use, type);
    reader->instances--;
    const size_t reached = (size_t)(cursor->next - symbol->as.template_parameters);
    switch_site(parser, &use);
    cursor->depth -= DECLARATION_WEIGHT;
    return !parser->unit->exhausted &&
           vtx_file_spend(parser->unit, cursor->next->at, 32 + 4 * reached) && is_read &&
           vtx_cursor_close_angle(cursor);
}

/* ---- Built-in types with arguments ---- */

static bool read_shape_argument(source_cursor *cursor, uint32_t *extent) {
    const source_token *first = cursor->next;
    if (!vtx_expression_read_argument(cursor) ||
        !vtx_expression_pop_count(cursor, first, "a vector's size", 1, extent))
        return false;
    return *extent <= 4 || CURSOR_FAIL(cursor, first, VTX_ERROR_UNSUPPORTED,
                                       "vectors of more than 4 components are not read");
}

/* From after `vector` or `matrix`. They are of 4 floats by default. */
static bool read_shaped_type(source_parser *parser, bool is_matrix, source_type *type) {
    source_cursor *cursor = &parser->cursor;
    uint32_t extents[] = {4, is_matrix ? 4 : 1};
    type->numbers = source_numbers(VTX_F32, 1);
    if (source_accept(cursor, '<')) {
        const source_token *first = cursor->next;
        if (!at_closing_angle(cursor) &&
            (!vtx_hlsl_read_type(parser, type) || !vtx_cursor_check(cursor, type->problem)))
            return false;
        if (type->numbers.rows * type->numbers.columns != 1 || type->array[0] != 0)
            return PARSER_FAIL(parser, first, VTX_ERROR_PARSE, "expected a scalar type");
        for (size_t i = 0; i < (is_matrix ? 2 : 1) && source_accept(cursor, ','); i++)
            if (!read_shape_argument(cursor, &extents[i]))
                return false;
        if (!vtx_cursor_close_angle(cursor))
            return false;
    }
    type->numbers.rows = extents[0];
    type->numbers.columns = extents[1];
    type->numbers.is_matrix = is_matrix;
    return true;
}

/* From after the < of a texture or a buffer. */
static bool read_resource_arguments(source_parser *parser, source_type *type) {
    source_cursor *cursor = &parser->cursor;
    source_opaque *opaque = vtx_unit_copy(parser->unit, type->opaque, sizeof *opaque);
    if (!opaque)
        return false;
    type->opaque = opaque;
    if (at_closing_angle(cursor))
        return vtx_cursor_close_angle(cursor);
    if (!read_argument_type(parser, !parser->unit->desc->native_16_bit, &opaque->element))
        return false;
    if (!opaque->has_layout)
        opaque->resource.sample_type = opaque->element.numbers.scalar;
    if (source_accept(cursor, ',')) /* the count of samples */
        while (!at_closing_angle(cursor))
            if (!vtx_cursor_skip(cursor))
                return false;
    return vtx_cursor_close_angle(cursor);
}

/* From after the name of a template, a resource, `vector` or `matrix`. */
static bool read_type_arguments(source_parser *parser, const source_symbol *symbol, int code,
                                source_type *type) {
    if (!symbol)
        return read_shaped_type(parser, code == KEY_MATRIX, type);
    if (symbol->kind == SYMBOL_TEMPLATE)
        return instantiate_template(parser, symbol, type);
    *type = symbol->as.type;
    if (type->opaque && source_accept(&parser->cursor, '<'))
        return read_resource_arguments(parser, type);
    return true;
}

static bool read_named_type(source_parser *parser, source_type *type) {
    source_cursor *cursor = &parser->cursor;
    const int code = source_peek(cursor);
    source_symbol *symbol = NULL;
    if (!vtx_parser_read_symbol(parser, &symbol))
        return false;
    const source_attempt attempt = vtx_cursor_attempt(cursor);
    const bool is_type = symbol ? symbol->kind == SYMBOL_TYPE || symbol->kind == SYMBOL_TEMPLATE
                                : code == KEY_VECTOR || code == KEY_MATRIX;
    if (is_type && read_type_arguments(parser, symbol, code, type))
        return true;
    *type = (source_type){0};
    return (is_type ? vtx_parser_spoil_type(parser, &attempt, type)
                    : vtx_parser_unknown_type(parser, type)) &&
           (source_peek(cursor) != '<' || vtx_cursor_skip_angles(cursor));
}

/* From after `unsigned`, which may stand alone. */
static bool read_unsigned_type(source_parser *parser, source_type *type) {
    const source_word *word = parser->cursor.next->word;
    if (!parser->find_builtin(parser, word, type))
        return false;
    const vtx_type scalar = type->numbers.scalar;
    if (vtx_type_kind(scalar) == VTX_KIND_SINT || vtx_type_kind(scalar) == VTX_KIND_UINT) {
        parser->cursor.next++;
        type->numbers.scalar = scalar == VTX_I16   ? VTX_U16
                               : scalar == VTX_I32 ? VTX_U32
                               : scalar == VTX_I64 ? VTX_U64
                                                   : scalar;
    } else {
        *type = (source_type){.numbers = source_numbers(VTX_U32, 1)};
    }
    return true;
}

static bool read_bare_type(source_parser *parser, source_type *type) {
    source_cursor *cursor = &parser->cursor;
    *type = (source_type){0};
    if (source_accept(cursor, KEY_UNSIGNED))
        return read_unsigned_type(parser, type);
    if (source_accept(cursor, KEY_STRUCT) && !read_hlsl_struct(parser, type))
        return false;
    if (!type->structure && source_accept(cursor, KEY_ENUM) && !read_hlsl_enum(parser, type))
        return false;
    return type->structure || type->numbers.scalar || read_named_type(parser, type);
}

/* ---- Modifiers ---- */

static bool is_modifier(int code) {
    return code == KEY_STATIC || code == KEY_CONST || code == KEY_UNIFORM || code == KEY_IN ||
           code == KEY_OUT || code == KEY_TYPEDEF || code == KEY_OTHER_STORAGE ||
           code == KEY_NO_EFFECT || code == KEY_ROW_MAJOR || code == KEY_COLUMN_MAJOR ||
           code == KEY_TYPENAME;
}

/* A modifier has a name after it; without one, such a word as `sample` is itself the name. */
static void read_modifiers(source_cursor *cursor, hlsl_modifiers *modifiers, bool *is_input) {
    for (;; cursor->next++) {
        const int code = source_peek(cursor);
        if (!is_modifier(code) || cursor->next->word->symbol ||
            (cursor->next[1].word->kind != WORD_NAME && cursor->next[1].word->code != CODE_SCOPE &&
             code == KEY_NO_EFFECT))
            return;
        modifiers->is_static |= code == KEY_STATIC;
        modifiers->is_const |= code == KEY_CONST;
        modifiers->is_uniform |= code == KEY_UNIFORM;
        modifiers->is_typedef |= code == KEY_TYPEDEF;
        modifiers->is_hidden |= code == KEY_STATIC || code == KEY_OTHER_STORAGE;
        *is_input |= code == KEY_IN;
        modifiers->is_out = (modifiers->is_out || code == KEY_OUT) && !*is_input;
        if (code == KEY_ROW_MAJOR || code == KEY_COLUMN_MAJOR)
            modifiers->order = code == KEY_ROW_MAJOR ? ORDER_ROW_MAJOR : ORDER_COLUMN_MAJOR;
    }
}

static bool read_type_as_written(source_parser *parser, hlsl_modifiers *modifiers,
                                 source_type *type) {
    source_cursor *cursor = &parser->cursor;
    bool is_input = false;
    *modifiers = (hlsl_modifiers){0};
    read_modifiers(cursor, modifiers, &is_input);
    if (!vtx_hlsl_skip_attributes(cursor, NULL) ||
        !vtx_cursor_descend(cursor, 2 * EXPRESSION_WEIGHT) || !read_bare_type(parser, type))
        return false;
    cursor->depth -= 2 * EXPRESSION_WEIGHT;
    read_modifiers(cursor, modifiers, &is_input);
    if (modifiers->order != ORDER_UNSTATED)
        type->order = modifiers->order;
    return true;
}

/* DXC gives a matrix that is a template's argument the default order, whatever is written or the
 * #pragma says. FXC takes the order of a typedef, and else column-major. */
static bool read_argument_type(source_parser *parser, bool fxc_has_it, source_type *type) {
    const source_token *first = parser->cursor.next;
    const vtx_shader_desc *desc = parser->unit->desc;
    hlsl_modifiers modifiers;
    if (!read_type_as_written(parser, &modifiers, type) ||
        !vtx_parser_read_dimensions(parser, type))
        return false;
    if (!type->numbers.is_matrix)
        return true;
    const bool is_disputed =
        source_is_row_major(type, desc->row_major && !fxc_has_it) != desc->row_major;
    type->order = desc->row_major ? ORDER_ROW_MAJOR : ORDER_COLUMN_MAJOR;
    return !is_disputed || dispute_matrix_order(parser, first, type);
}

bool vtx_hlsl_read_modified_type(source_parser *parser, hlsl_modifiers *modifiers,
                                 source_type *type) {
    const source_token *first = parser->cursor.next;
    if (!read_type_as_written(parser, modifiers, type))
        return false;
    if (!type->numbers.is_matrix || !(first->flags & (TOKEN_ROW_MAJOR | TOKEN_COLUMN_MAJOR)))
        return true;
    /* A typedef keeps the order of the #pragma that is in force where it stands. */
    if (type->order == ORDER_UNSTATED)
        type->order = first->flags & TOKEN_ROW_MAJOR ? ORDER_ROW_MAJOR : ORDER_COLUMN_MAJOR;
    return type->order != ORDER_OF_OPTION || (first->flags & TOKEN_ROW_MAJOR) ||
           dispute_matrix_order(parser, first, type);
}

bool vtx_hlsl_read_type(source_parser *parser, source_type *type) {
    hlsl_modifiers modifiers;
    return vtx_hlsl_read_modified_type(parser, &modifiers, type);
}
