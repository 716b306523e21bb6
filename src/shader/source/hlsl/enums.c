/* HLSL's enums, which are integer types with constants. */
#include "core/layout/type.h"
#include "shader/source/expression.h"
#include "shader/source/hlsl/reader.h"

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

bool vtx_hlsl_read_enum(source_parser *parser, source_type *type) {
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
