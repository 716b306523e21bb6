/* HLSL's templates of structs and aliases. Each use reads the definition's tokens again. */
#include "shader/source/expression.h"
#include "shader/source/hlsl/reader.h"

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
        return vtx_hlsl_read_argument_type(parser, false, &argument->as.type);
    if (!vtx_expression_read_argument(cursor))
        return false;
    argument->as.value = *source_top_values(cursor, 1);
    cursor->values.count--;
    return true;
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
    const bool is_read = (has_default && source_at_closing_angle(cursor)) ||
                         read_template_argument(parser, argument);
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
    type->structure = vtx_hlsl_begin_struct(parser, name->word, name->at);
    return type->structure && vtx_hlsl_define_struct(parser, type->structure);
}

bool vtx_hlsl_instantiate(source_parser *parser, const source_symbol *symbol, source_type *type) {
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
