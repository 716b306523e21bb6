/* A type as HLSL writes it: its modifiers, its name, and the arguments of the built-in ones. */
#include "core/layout/type.h"
#include "shader/source/expression.h"
#include "shader/source/hlsl/reader.h"

static VTX_NOINLINE bool dispute_matrix_order(source_parser *parser, const source_token *first,
                                              source_type *type) {
    const source_attempt here = vtx_cursor_attempt(&parser->cursor);
    vtx_file_report(parser->unit, first->at, VTX_ERROR_UNSUPPORTED,
                    "compilers disagree on this matrix's order; make it a struct's member, with "
                    "row_major or column_major");
    return vtx_parser_spoil_type(parser, &here, type);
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
        if (!source_at_closing_angle(cursor) &&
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
    if (source_at_closing_angle(cursor))
        return vtx_cursor_close_angle(cursor);
    if (!vtx_hlsl_read_argument_type(parser, !parser->unit->desc->native_16_bit, &opaque->element))
        return false;
    if (!opaque->has_layout)
        opaque->resource.sample_type = opaque->element.numbers.scalar;
    if (source_accept(cursor, ',')) /* the count of samples */
        while (!source_at_closing_angle(cursor))
            if (!vtx_cursor_skip(cursor))
                return false;
    return vtx_cursor_close_angle(cursor);
}

/* From after the name of a template, a resource, `vector` or `matrix`. */
static bool read_type_arguments(source_parser *parser, const source_symbol *symbol, int code,
                                source_type *type) {
    source_cursor *cursor = &parser->cursor;
    if (symbol && symbol->kind == SYMBOL_TEMPLATE)
        return vtx_hlsl_instantiate(parser, symbol, type);
    if (symbol)
        *type = symbol->as.type;
    if (symbol && !(type->opaque && source_accept(cursor, '<')))
        return true;
    if (!vtx_cursor_descend(cursor, 2 * EXPRESSION_WEIGHT) ||
        !(symbol ? read_resource_arguments(parser, type)
                 : read_shaped_type(parser, code == KEY_MATRIX, type)))
        return false;
    cursor->depth -= 2 * EXPRESSION_WEIGHT;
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
    if (source_accept(cursor, KEY_STRUCT) && !vtx_hlsl_read_struct(parser, type))
        return false;
    if (!type->structure && source_accept(cursor, KEY_ENUM) && !vtx_hlsl_read_enum(parser, type))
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

bool vtx_hlsl_read_argument_type(source_parser *parser, bool fxc_has_it, source_type *type) {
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
