#include "shader/source/constants.h"

#include "core/base/arithmetic.h"
#include "shader/source/expression.h"

/* Joins the components of a constructor's arguments, or of a list in braces, into one vector. */
static bool join_components(const source_operation *operation, vtx_type scalar,
                            source_value *list) {
    source_value joined = {.scalar = scalar};
    for (uint32_t i = 0; i < list->count; i++) {
        source_value item = list->as.list.items[i];
        if (!vtx_value_convert(operation, &item, scalar))
            return false;
        joined.flags = list->count == 1 ? item.flags : vtx_value_flags_of(&joined, &item);
        for (uint32_t k = 0; k < item.count && joined.count < 4; k++)
            joined.as.components[joined.count++] = item.as.components[k];
    }
    *list = joined;
    return true;
}

static VTX_NOINLINE bool fit_to_vector(const source_operation *operation,
                                       const vtx_type_word *numbers, source_value *value) {
    if (numbers->scalar == VTX_TYPE_NONE || numbers->is_matrix)
        return SOURCE_FAIL(operation->unit, operation->token->at, VTX_ERROR_UNSUPPORTED,
                           "constants of this type are not evaluated");
    if (!(value->scalar == VTX_TYPE_NONE ? join_components(operation, numbers->scalar, value)
                                         : vtx_value_convert(operation, value, numbers->scalar)))
        return false;
    if (value->count != 1 && value->count < numbers->rows)
        return SOURCE_FAIL(operation->unit, operation->token->at, VTX_ERROR_PARSE,
                           "the value has too few components for its type");
    for (uint32_t i = value->count; i < numbers->rows; i++)
        value->as.components[i] = value->as.components[0];
    value->count = numbers->rows;
    return true;
}

/* Converts a value to the type without its first `rank` dimensions. */
static bool fit_to_type(source_parser *parser, const source_operation *operation,
                        const source_type *type, uint32_t rank, source_value *value) {
    const uint32_t length = rank < VTX_MAX_ARRAY_RANK ? type->array[rank] : 0;
    const source_struct *structure = length == 0 ? type->structure : NULL;
    if (!vtx_cursor_check(&parser->cursor, structure ? structure->problem : type->problem))
        return false;
    if (length == 0 && !structure)
        return fit_to_vector(operation, &type->numbers, value);
    if (value->scalar != VTX_TYPE_NONE ||
        (length != VTX_RUNTIME_SIZED &&
         value->count != (structure ? structure->member_count : length)))
        return PARSER_FAIL(parser, operation->token, VTX_ERROR_UNSUPPORTED,
                           "an array or a struct is evaluated only from one value for each part");
    if (structure && value->as.list.structure == structure)
        return true;
    if (!vtx_file_spend(parser->unit, operation->token->at, value->count) ||
        !vtx_cursor_descend(&parser->cursor, 2 * EXPRESSION_WEIGHT))
        return false;
    source_value *items =
        vtx_unit_copy(parser->unit, value->as.list.items, value->count * sizeof *items);
    for (uint32_t i = 0; items && i < value->count; i++)
        if (!(structure ? fit_to_type(parser, operation, &structure->members[i].type, 0, &items[i])
                        : fit_to_type(parser, operation, type, rank + 1, &items[i])))
            return false;
    parser->cursor.depth -= 2 * EXPRESSION_WEIGHT;
    value->as.list.items = items;
    value->as.list.structure = structure;
    return items != NULL;
}

static VTX_NOINLINE bool fit_top_value(source_parser *parser, const source_token *first,
                                       const source_type *type) {
    const source_operation operation = source_operation_at(&parser->cursor, first);
    return fit_to_type(parser, &operation, type, 0, source_top_values(&parser->cursor, 1));
}

/* From after an opening bracket: pushes each of the values up to `closing`. */
static bool read_value_list(source_cursor *cursor, char closing) {
    while (!source_accept(cursor, closing))
        if (!vtx_expression_read(cursor) ||
            (source_peek(cursor) != closing && !vtx_cursor_expect(cursor, ',')))
            return false;
    return true;
}

/* Replaces the values above `base` with one list of them. */
static VTX_NOINLINE bool gather_list(source_cursor *cursor, size_t base) {
    const size_t count = cursor->values.count - base;
    source_value list = {.count = (uint32_t)count};
    list.as.list.items = vtx_unit_copy(
        cursor->unit, count > 0 ? source_top_values(cursor, count) : NULL, count * sizeof list);
    cursor->values.count = base;
    return list.as.list.items && SOURCE_PUSH(cursor->unit, &cursor->values, &list);
}

/* A constructor such as vec2(1, 2), or from after its parenthesis a cast such as (int)x. */
static VTX_NOINLINE bool read_conversion(source_parser *parser, bool is_cast) {
    source_cursor *cursor = &parser->cursor;
    const source_token *first = cursor->next;
    const size_t base = cursor->values.count;
    source_type type;
    if (!vtx_cursor_descend(cursor, 2 * EXPRESSION_WEIGHT) || !parser->read_type(parser, &type))
        return false;
    if (is_cast && source_peek(cursor) == '(') { /* a constructor in parentheses after all */
        cursor->next = first;
        cursor->depth -= 2 * EXPRESSION_WEIGHT;
        return vtx_expression_read(cursor) && vtx_cursor_expect(cursor, ')');
    }
    if (!vtx_cursor_expect(cursor, is_cast ? ')' : '(') ||
        !(is_cast ? vtx_expression_read_unary(cursor)
                  : read_value_list(cursor, ')') && gather_list(cursor, base)))
        return false;
    cursor->depth -= 2 * EXPRESSION_WEIGHT;
    return fit_top_value(parser, first, &type);
}

/* HLSL's sizeof(type), for what is made of numbers alone. */
static VTX_NOINLINE bool read_sizeof(source_parser *parser) {
    source_cursor *cursor = &parser->cursor;
    const source_token *keyword = cursor->next++;
    source_type type;
    if (!vtx_cursor_descend(cursor, 2 * EXPRESSION_WEIGHT) || !vtx_cursor_expect(cursor, '(') ||
        !parser->read_type(parser, &type) || !vtx_cursor_check(cursor, type.problem) ||
        !vtx_cursor_expect(cursor, ')'))
        return false;
    cursor->depth -= 2 * EXPRESSION_WEIGHT;
    if (type.numbers.scalar == VTX_TYPE_NONE || type.numbers.is_min_precision || type.array[0] != 0)
        return PARSER_FAIL(parser, keyword, VTX_ERROR_UNSUPPORTED,
                           "sizeof is evaluated only for scalars, vectors and matrices");
    const source_value size =
        vtx_value_integer(VTX_U32, vtx_type_describe(type.numbers.scalar).size * type.numbers.rows *
                                       type.numbers.columns);
    return SOURCE_PUSH(parser->unit, &cursor->values, &size);
}

static VTX_NOINLINE bool call_on_stack(source_cursor *cursor, const source_token *name,
                                       size_t base) {
    const source_operation operation = source_operation_at(cursor, name);
    const size_t count = cursor->values.count - base;
    if (!vtx_value_call(&operation, count > 0 ? source_top_values(cursor, count) : NULL, count))
        return false;
    cursor->values.count = base + 1;
    return true;
}

/* From after the name of what is no type. */
static bool read_named_value(source_parser *parser, const source_symbol *symbol) {
    source_cursor *cursor = &parser->cursor;
    const source_token *name = cursor->next - 1;
    const size_t base = cursor->values.count;
    if (symbol && symbol->kind == SYMBOL_CONSTANT)
        return vtx_cursor_check(cursor, symbol->problem) &&
               SOURCE_PUSH(parser->unit, &cursor->values, &symbol->as.value);
    if (!parser->unit->is_hlsl && strncmp(name->word->text, "gl_", strlen("gl_")) == 0)
        return PARSER_FAIL(
            parser, name, VTX_ERROR_UNSUPPORTED,
            "%.60s is no known constant; only the driver has its value, so define it",
            name->word->text);
    if (!source_accept(cursor, '('))
        return PARSER_FAIL(parser, name, VTX_ERROR_UNSUPPORTED,
                           "%.60s is no known constant; declare it as %s, or define it",
                           name->word->text, parser->unit->is_hlsl ? "static const" : "const");
    if (!vtx_cursor_descend(cursor, EXPRESSION_WEIGHT) || !read_value_list(cursor, ')'))
        return false;
    cursor->depth -= EXPRESSION_WEIGHT;
    return call_on_stack(cursor, name, base);
}

bool vtx_constant_read_operand(source_cursor *cursor) {
    source_parser *parser = (source_parser *)cursor;
    const source_token *first = cursor->next;
    const size_t base = cursor->values.count;
    if (source_accept(cursor, '{')) {
        if (!vtx_cursor_descend(cursor, EXPRESSION_WEIGHT) || !read_value_list(cursor, '}'))
            return false;
        cursor->depth -= EXPRESSION_WEIGHT;
        return gather_list(cursor, base);
    }
    if (source_peek(cursor) == KEY_SIZEOF)
        return read_sizeof(parser);
    const bool may_be_cast = parser->unit->is_hlsl && source_accept(cursor, '(');
    const source_token *name = cursor->next;
    const int code = source_peek(cursor);
    const bool is_name =
        (source_at_name(cursor) || code == CODE_SCOPE) && code != KEY_TRUE && code != KEY_FALSE;
    source_symbol *symbol = NULL;
    if (is_name && !vtx_parser_read_symbol(parser, &symbol))
        return false;
    if (symbol ? symbol->kind == SYMBOL_TYPE
               : code == KEY_UNSIGNED || code == KEY_VECTOR || code == KEY_MATRIX) {
        cursor->next = name;
        return read_conversion(parser, may_be_cast);
    }
    if (is_name && !may_be_cast)
        return read_named_value(parser, symbol);
    cursor->next = first;
    return true;
}

source_symbol *vtx_constant_define(source_parser *parser, source_word *name,
                                   const source_type *type) {
    source_cursor *cursor = &parser->cursor;
    const source_attempt attempt = vtx_cursor_attempt(cursor);
    const source_problem *problem = NULL;
    if (!vtx_expression_read(cursor) ||
        (source_peek(cursor) != ',' && source_peek(cursor) != ';' &&
         !vtx_cursor_expect(cursor, ';')) ||
        !fit_top_value(parser, attempt.next, type)) {
        problem = vtx_cursor_recover(cursor, &attempt);
        if (!problem || !vtx_cursor_skip_initializer(cursor, ",;"))
            return NULL;
    }
    source_symbol *symbol = vtx_parser_declare(parser, name, SYMBOL_CONSTANT);
    if (symbol && !problem)
        symbol->as.value = *source_top_values(cursor, 1);
    if (symbol)
        symbol->problem = problem;
    cursor->values.count = attempt.value_count;
    return symbol;
}

/* HLSL ignores the braces inside an initializer, and counts its numbers. */
static bool count_numbers(source_cursor *cursor, const source_value *value, uint64_t *count) {
    if (value->scalar != VTX_TYPE_NONE) {
        *count += value->count;
        return true;
    }
    if (!vtx_file_spend(cursor->unit, cursor->next->at, value->count) ||
        !vtx_cursor_descend(cursor, EXPRESSION_WEIGHT))
        return false;
    for (uint32_t i = 0; i < value->count; i++)
        if (!count_numbers(cursor, &value->as.list.items[i], count))
            return false;
    cursor->depth -= EXPRESSION_WEIGHT;
    return true;
}

bool vtx_constant_size_array(source_parser *parser, source_type *type) {
    source_cursor *cursor = &parser->cursor;
    const source_token *first = cursor->next;
    uint64_t count = 0;
    if (!vtx_expression_read(cursor) ||
        !count_numbers(cursor, source_top_values(cursor, 1), &count))
        return false;
    cursor->values.count--;
    type->array[0] = 1;
    const uint64_t per_element =
        (uint64_t)vtx_type_element_count(type) * type->numbers.rows * type->numbers.columns;
    type->array[0] = (uint32_t)VTX_MIN(count / per_element, INT32_MAX);
    return (count > 0 && count % per_element == 0) ||
           PARSER_FAIL(parser, first, VTX_ERROR_PARSE, "the values do not fill whole elements");
}
