#include "shader/source/expression.h"

#include "shader/source/literals.h"
#include "shader/source/types.h"

#include <inttypes.h>

enum {
    LOWEST_PRECEDENCE = 1,
    ADDITIVE_PRECEDENCE = 10
};

static int binary_precedence(int code) {
    switch (code) {
    case CODE_OR:
        return LOWEST_PRECEDENCE;
    case CODE_XOR:
        return 2;
    case CODE_AND:
        return 3;
    case '|':
        return 4;
    case '^':
        return 5;
    case '&':
        return 6;
    case CODE_EQUAL:
    case CODE_NOT_EQUAL:
        return 7;
    case '<':
    case '>':
    case CODE_LESS_EQUAL:
    case CODE_GREATER_EQUAL:
        return 8;
    case CODE_SHIFT_LEFT:
    case CODE_SHIFT_RIGHT:
        return 9;
    case '+':
    case '-':
        return ADDITIVE_PRECEDENCE;
    case '*':
    case '/':
    case '%':
        return 11;
    default:
        return 0;
    }
}

/* An #if computes in 64 bits in HLSL, as in C, but in 32 in GLSL. */
static bool has_wide_integers(const source_cursor *cursor) {
    return !cursor->read_operand && cursor->unit->is_hlsl;
}

/* A number, true or false; or in an #if, a name that is no macro, which is 0. */
static VTX_NOINLINE bool push_literal(source_cursor *cursor) {
    const source_token *token = cursor->next;
    const int code = token->word->code;
    source_value value = vtx_value_integer(VTX_BOOL, code == KEY_TRUE);
    if (token->word->kind == WORD_NUMBER) {
        if (!vtx_literal_value(cursor->unit, token, has_wide_integers(cursor), &value))
            return false;
    } else if (!cursor->read_operand && token->word->kind == WORD_NAME) {
        value = has_wide_integers(cursor) ? vtx_value_integer(VTX_I64, code == KEY_TRUE)
                                          : vtx_value_integer(VTX_I32, 0);
        /* As in `defined(F) && F(1)`. */
        if (cursor->dead > 0 && token[1].word->code == '(') {
            cursor->next++;
            return vtx_cursor_skip(cursor) && SOURCE_PUSH(cursor->unit, &cursor->values, &value);
        }
    } else if (code != KEY_TRUE && code != KEY_FALSE) {
        return CURSOR_UNEXPECTED(cursor, "a constant expression");
    }
    cursor->next++;
    return SOURCE_PUSH(cursor->unit, &cursor->values, &value);
}

/* Replaces the operands on the stack with the result. */
static VTX_NOINLINE bool apply_operator(source_cursor *cursor, const source_token *token,
                                        size_t operand_count) {
    const source_operation operation = source_operation_at(cursor, token);
    source_value *operands = source_top_values(cursor, operand_count);
    cursor->values.count -= operand_count - 1;
    if (!(operand_count == 1   ? vtx_value_unary(&operation, operands)
          : operand_count == 2 ? vtx_value_binary(&operation, operands, operands + 1)
                               : vtx_value_choose(&operation, operands)))
        return false;
    return !has_wide_integers(cursor) || operands->scalar != VTX_BOOL ||
           vtx_value_convert(&operation, operands, VTX_I64);
}

static void narrow_to_part(source_value *whole, uint32_t index) {
    source_value part = *whole;
    if (whole->scalar == VTX_TYPE_NONE) {
        part = whole->as.list.items[index];
    } else {
        part.as.components[0] = whole->as.components[index];
        part.count = 1;
    }
    part.flags = vtx_value_flags_of(whole, &part);
    *whole = part;
}

static VTX_NOINLINE bool select_element(source_cursor *cursor, const source_token *first) {
    source_value *whole = source_top_values(cursor, 2);
    whole->flags = vtx_value_flags_of(whole, whole + 1);
    uint32_t index = 0;
    if (!vtx_expression_pop_count(cursor, first, "an index", 0, &index))
        return false;
    if (index >= whole->count)
        return CURSOR_FAIL(cursor, first, VTX_ERROR_PARSE, "index %" PRIu32 " is past the end",
                           index);
    narrow_to_part(whole, index);
    return true;
}

static bool select_components(source_value *value, const source_word *letters) {
    static const char sets[] = "xyzwrgbastpq";
    const source_value whole = *value;
    for (uint32_t i = 0; i < letters->length; i++) {
        const char *letter = strchr(sets, letters->text[i]);
        if (i == 4 || !letter || (uint32_t)(letter - sets) % 4 >= whole.count)
            return false;
        value->as.components[i] = whole.as.components[(letter - sets) % 4];
    }
    value->count = letters->length;
    value->flags = vtx_value_flags_of(value, value);
    return true;
}

/* From after the dot: length(), a swizzle, or a struct's member. */
static VTX_NOINLINE bool apply_selection(source_cursor *cursor) {
    source_value *value = source_top_values(cursor, 1);
    const source_token *name = vtx_cursor_name(cursor);
    if (!name)
        return false;
    if (source_word_is(name->word, "length") && source_accept(cursor, '(')) {
        *value = vtx_value_integer(VTX_I32, value->count);
        return vtx_cursor_expect(cursor, ')');
    }
    const source_struct *structure =
        value->scalar == VTX_TYPE_NONE ? value->as.list.structure : NULL;
    if (structure && !vtx_file_spend(cursor->unit, name->at, value->count))
        return false;
    for (uint32_t i = 0; structure && i < value->count; i++)
        if (structure->members[i].name == name->word) {
            narrow_to_part(value, i);
            return true;
        }
    return (value->scalar != VTX_TYPE_NONE && select_components(value, name->word)) ||
           CURSOR_FAIL(cursor, name, VTX_ERROR_PARSE, "the constant has no part %.60s",
                       name->word->text);
}

static bool read_primary_operand(source_cursor *cursor) {
    const source_token *first = cursor->next;
    if (cursor->read_operand && !cursor->read_operand(cursor))
        return false;
    if (cursor->next != first)
        return true;
    if (!source_accept(cursor, '('))
        return push_literal(cursor);
    return vtx_expression_read(cursor) && vtx_cursor_expect(cursor, ')');
}

static bool read_postfix_operand(source_cursor *cursor) {
    if (!read_primary_operand(cursor))
        return false;
    for (;;) {
        if (source_accept(cursor, '.')) {
            if (!apply_selection(cursor))
                return false;
        } else if (source_accept(cursor, '[')) {
            const source_token *first = cursor->next;
            if (!vtx_expression_read(cursor) || !select_element(cursor, first) ||
                !vtx_cursor_expect(cursor, ']'))
                return false;
        } else {
            return true;
        }
    }
}

bool vtx_expression_read_unary(source_cursor *cursor) {
    const source_token *first = cursor->next;
    while (source_accept(cursor, '+') || source_accept(cursor, '-') || source_accept(cursor, '!') ||
           source_accept(cursor, '~')) {
    }
    const source_token *operand = cursor->next;
    if (!vtx_cursor_descend(cursor, EXPRESSION_WEIGHT) || !read_postfix_operand(cursor))
        return false;
    cursor->depth -= EXPRESSION_WEIGHT;
    while (operand != first)
        if (!apply_operator(cursor, --operand, 1))
            return false;
    return true;
}

/* Makes the top value a bool, for the operator, and gives 1 or 0; 2 for a vector, or -1 on failure.
 */
static VTX_NOINLINE int top_truth(source_cursor *cursor, const source_token *token) {
    const source_operation operation = source_operation_at(cursor, token);
    source_value *value = source_top_values(cursor, 1);
    if (!vtx_value_convert(&operation, value, VTX_BOOL))
        return -1;
    return value->count > 1 ? 2 : (int)value->as.components[0].bits;
}

/* Reads operators of at least that precedence. */
static bool read_binary_operators(source_cursor *cursor, int least) {
    if (!vtx_expression_read_unary(cursor))
        return false;
    while (binary_precedence(source_peek(cursor)) >= least) {
        const source_token *token = cursor->next++;
        const int code = token->word->code;
        const int truth = code == CODE_AND || code == CODE_OR ? top_truth(cursor, token) : 2;
        const bool is_decided = truth == (code == CODE_OR);
        cursor->dead += is_decided;
        if (truth < 0 || !vtx_cursor_descend(cursor, EXPRESSION_WEIGHT) ||
            !read_binary_operators(cursor, binary_precedence(code) + 1))
            return false;
        cursor->depth -= EXPRESSION_WEIGHT;
        cursor->dead -= is_decided;
        if (!apply_operator(cursor, token, 2))
            return false;
    }
    return true;
}

static bool read_choice(source_cursor *cursor, bool is_dead) {
    cursor->dead += is_dead;
    const bool read = vtx_expression_read(cursor);
    cursor->dead -= is_dead;
    return read;
}

bool vtx_expression_read(source_cursor *cursor) {
    if (!vtx_cursor_descend(cursor, EXPRESSION_WEIGHT) ||
        !read_binary_operators(cursor, LOWEST_PRECEDENCE))
        return false;
    const source_token *token = cursor->next;
    if (source_accept(cursor, '?')) {
        const int truth = top_truth(cursor, token);
        if (truth < 0 || !read_choice(cursor, truth == 0) || !vtx_cursor_expect(cursor, ':') ||
            !read_choice(cursor, truth == 1) || !apply_operator(cursor, token, 3))
            return false;
    }
    cursor->depth -= EXPRESSION_WEIGHT;
    return true;
}

bool vtx_expression_read_argument(source_cursor *cursor) {
    return read_binary_operators(cursor, ADDITIVE_PRECEDENCE);
}

bool vtx_expression_pop_count(source_cursor *cursor, const source_token *first, const char *what,
                              uint32_t least, uint32_t *count) {
    source_value *value = source_top_values(cursor, 1);
    cursor->values.count--;
    const source_operation operation = source_operation_at(cursor, first);
    /* FXC takes a float wherever it takes an integer. */
    if (cursor->unit->is_hlsl && vtx_value_is_float(value) &&
        !vtx_value_convert(&operation, value, VTX_I64))
        return false;
    if (value->scalar == VTX_TYPE_NONE || value->count != 1 || vtx_value_is_float(value))
        return CURSOR_FAIL(cursor, first, VTX_ERROR_PARSE, "%s must be an integer", what);
    const uint64_t bits = value->as.components[0].bits;
    if (vtx_value_is_negative(value) || bits < least)
        return CURSOR_FAIL(cursor, first, VTX_ERROR_PARSE,
                           "%s must be at least %" PRIu32 ", not %" PRId64, what, least,
                           (int64_t)bits);
    if (bits > INT32_MAX)
        return CURSOR_FAIL(cursor, first, VTX_ERROR_LIMIT, "%s is %" PRIu64 "; the limit is %d",
                           what, bits, INT32_MAX);
    *count = (uint32_t)bits;
    return true;
}

bool vtx_expression_read_count(source_cursor *cursor, const char *what, uint32_t least,
                               uint32_t *count) {
    const source_token *first = cursor->next;
    return vtx_expression_read(cursor) &&
           vtx_expression_pop_count(cursor, first, what, least, count);
}
