#include "shader/source/glsl/specialization.h"

#include "core/base/fail.h"
#include "shader/source/expression.h"
#include "shader/source/preprocessor/macros.h"

#include <inttypes.h>
#include <stdio.h>

/* The bits of a half, for the values that a half holds exactly. */
static bool half_bits_of(double real, uint64_t *bits) {
    const float single = (float)real;
    uint32_t word = 0;
    memcpy(&word, &single, sizeof word);
    const uint32_t exponent = word >> 23 & 0xff;
    *bits = word >> 16 & 0x8000;
    if (real != 0)
        *bits |= (exponent - 112) << 10 | (word >> 13 & 0x3ff);
    return real == 0 || (exponent > 112 && exponent < 143 && (word & 0x1fff) == 0);
}

static void describe_default(const source_value *value, vtx_constant *constant) {
    const source_number number = value->as.components[0];
    constant->type = value->scalar;
    constant->has_default = true;
    if (!vtx_value_is_float(value)) {
        const uint32_t unused_bits = 64 - 8 * vtx_type_describe(value->scalar).size;
        constant->default_bits = number.bits << unused_bits >> unused_bits;
        constant->default_value =
            vtx_value_is_negative(value) ? (double)(int64_t)number.bits : (double)number.bits;
    } else if (value->scalar == VTX_F64) {
        constant->default_value = number.real;
        constant->default_bits = number.bits;
    } else if (!(number.real > -3.4e38 && number.real < 3.4e38)) {
        constant->has_default = false;
    } else {
        const float single = (float)number.real;
        uint32_t word = 0;
        memcpy(&word, &single, sizeof word);
        constant->default_value = (double)single;
        constant->default_bits = word;
        if (value->scalar == VTX_F16)
            constant->has_default = half_bits_of(number.real, &constant->default_bits);
    }
}

/* Of two defines, by name and by id, the later. */
static bool find_given_value(source_unit *unit, const source_word *name, uint32_t id,
                             const source_macro **given) {
    char digits[16];
    const int length = snprintf(digits, sizeof digits, "%" PRIu32, id);
    const source_word *by_id = vtx_unit_word(unit, digits, (size_t)length, WORD_NUMBER);
    if (!by_id)
        return false;
    *given = by_id->given;
    if (name && name->given && (!*given || name->given->body->at > (*given)->body->at))
        *given = name->given;
    return true;
}

static bool suits_constant(const source_value *given, const source_value *converted) {
    if (vtx_value_is_float(converted))
        return given->scalar != VTX_BOOL;
    return !vtx_value_is_float(given) &&
           vtx_value_is_negative(given) == vtx_value_is_negative(converted) &&
           given->as.components[0].bits == converted->as.components[0].bits;
}

/* Replaces *value, a scalar, if the caller gives another. `name` may be NULL. */
static bool apply_given_value(source_parser *parser, const source_word *name, uint32_t id,
                              source_value *value) {
    const source_macro *given = NULL;
    if (!find_given_value(parser->unit, name, id, &given))
        return false;
    if (!given)
        return true;
    source_cursor *cursor = &parser->cursor;
    const source_attempt before = vtx_cursor_attempt(cursor);
    cursor->next = given->body;
    const bool is_read = vtx_expression_read(cursor) && source_peek(cursor) == CODE_END;
    const source_value written = is_read ? *source_top_values(cursor, 1) : *value;
    cursor->next = before.next;
    cursor->values.count = before.value_count;
    source_value converted = written;
    const source_operation operation = source_operation_at(cursor, given->body);
    if (!is_read && (parser->unit->error->status == VTX_ERROR_MEMORY || parser->unit->exhausted))
        return false;
    if (!is_read || written.count != 1 ||
        !vtx_value_convert(&operation, &converted, value->scalar) ||
        !suits_constant(&written, &converted))
        return VTX_FAIL(parser->unit->error, VTX_ERROR_ARGUMENT,
                        "defines: the value for constant %" PRIu32
                        "%s%.60s does not suit its type, %s",
                        id, name ? ", " : "", name ? name->text : "", vtx_type_name(value->scalar));
    if (converted.as.components[0].bits != value->as.components[0].bits) {
        *value = converted;
        value->flags |= VALUE_SPECIALIZED;
    }
    return true;
}

bool vtx_glsl_specialize(source_parser *parser, const source_token *name, uint32_t id,
                         source_symbol *constant) {
    source_value *value = &constant->as.value;
    vtx_constant listed = {.name = vtx_parser_keep(parser, name->word, name->at), .id = id};
    const bool is_known = !constant->problem && value->scalar != VTX_TYPE_NONE && value->count == 1;
    if (is_known)
        describe_default(value, &listed);
    value->flags |= VALUE_SPECIALIZABLE;
    return listed.name &&
           vtx_shader_add_constant(parser->unit->shader, &listed, parser->unit->error) &&
           (!is_known || apply_given_value(parser, name->word, id, value));
}

source_symbol *vtx_glsl_declare_workgroup(source_parser *parser) {
    static const char name[] = "gl_WorkGroupSize";
    source_word *word = vtx_unit_word(parser->unit, name, sizeof name - 1, WORD_NAME);
    source_symbol *symbol = word ? vtx_parser_declare(parser, word, SYMBOL_CONSTANT) : NULL;
    if (symbol)
        symbol->as.value = (source_value){VTX_U32, 3, 0, {{{1}, {1}, {1}}}};
    return symbol;
}

bool vtx_glsl_size_workgroup(source_parser *parser, const glsl_qualifiers *qualifiers,
                             source_symbol *workgroup) {
    source_value *size = &workgroup->as.value;
    if (qualifiers->problem && qualifiers->stated >> GLSL_LOCAL_SIZE != 0)
        workgroup->problem = qualifiers->problem;
    for (uint32_t axis = 0; !workgroup->problem && axis < 3; axis++) {
        source_number *extent = &size->as.components[axis];
        extent->bits = glsl_number_or(qualifiers, GLSL_LOCAL_SIZE + axis, (uint32_t)extent->bits);
        if (!glsl_states(qualifiers, GLSL_LOCAL_SIZE_ID + axis))
            continue;
        source_value value = vtx_value_integer(VTX_U32, extent->bits);
        vtx_constant listed = {.name = "", .id = qualifiers->numbers[GLSL_LOCAL_SIZE_ID + axis]};
        describe_default(&value, &listed);
        if (!vtx_shader_add_constant(parser->unit->shader, &listed, parser->unit->error) ||
            !apply_given_value(parser, NULL, listed.id, &value))
            return false;
        *extent = value.as.components[0];
        size->flags |= VALUE_SPECIALIZED;
    }
    return true;
}
