#include "shader/source/glsl/qualifiers.h"

#include "shader/source/expression.h"
#include "shader/source/glsl/builtins.h"

/* The index of the name in the list, or -1. Layout qualifiers may be written in any case. */
static int layout_name_index(const source_word *word, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (names[i] && vtx_word_is_like(word, names[i]))
            return (int)i;
    return -1;
}

static bool note_layout_flag(glsl_qualifiers *qualifiers, const source_word *word) {
    static const char *const packings[] = {[PACKING_OF_DRIVER] = "shared",
                                           [PACKING_STD140] = "std140",
                                           [PACKING_STD430] = "std430",
                                           [PACKING_SCALAR] = "scalar"};
    static const char *const orders[] = {
        [ORDER_COLUMN_MAJOR] = "column_major", [ORDER_ROW_MAJOR] = "row_major"};
    static const char *const kinds[] = {[VTX_BLOCK_PUSH_CONSTANT] = "push_constant",
                                        [VTX_BLOCK_SHADER_RECORD] = "shaderrecordext",
                                        [VTX_BLOCK_REFERENCE] = "buffer_reference"};
    const int packing = vtx_word_is_like(word, "packed")
                            ? PACKING_OF_DRIVER
                            : layout_name_index(word, packings, VTX_COUNTOF(packings));
    const int order = layout_name_index(word, orders, VTX_COUNTOF(orders));
    const int kind = vtx_word_is_like(word, "shaderrecordnv")
                         ? VTX_BLOCK_SHADER_RECORD
                         : layout_name_index(word, kinds, VTX_COUNTOF(kinds));
    if (packing >= 0)
        qualifiers->packing = (glsl_packing)packing;
    else if (order >= 0)
        qualifiers->order = (source_order)order;
    else if (kind >= 0)
        qualifiers->special_kind = (vtx_block_kind)kind;
    else if (vtx_glsl_image_format(word) != 0)
        qualifiers->format = vtx_glsl_image_format(word);
    else
        return false;
    return true;
}

static bool read_layout_number(source_parser *parser, glsl_qualifiers *qualifiers,
                               const source_token *name, int number) {
    source_cursor *cursor = &parser->cursor;
    const source_attempt attempt = vtx_cursor_attempt(cursor);
    qualifiers->stated |= 1U << number;
    if (vtx_expression_read_count(cursor, name->word->text, number == GLSL_ALIGN,
                                  &qualifiers->numbers[number]))
        return true;
    qualifiers->numbers[number] = 0;
    qualifiers->problem = vtx_cursor_recover(cursor, &attempt);
    return qualifiers->problem && vtx_cursor_skip_until(cursor, ",)");
}

static bool read_layout_qualifier(source_parser *parser, glsl_qualifiers *qualifiers) {
    static const char *const numbers[GLSL_NUMBER_COUNT] = {"set",
                                                           "binding",
                                                           "location",
                                                           "component",
                                                           "offset",
                                                           "align",
                                                           "constant_id",
                                                           "local_size_x",
                                                           "local_size_y",
                                                           "local_size_z",
                                                           "local_size_x_id",
                                                           "local_size_y_id",
                                                           "local_size_z_id"};
    static const char *const without_effect[] = {
        "buffer_reference_align", "descriptor_heap", "descriptor_stride", "bindless_sampler",
        "bindless_image",         "bound_sampler",   "bound_image",       "commandbindablenv"};
    source_cursor *cursor = &parser->cursor;
    const source_token *name = vtx_cursor_name(cursor);
    if (!name)
        return false;
    const bool has_value = source_accept(cursor, '=');
    const int number = has_value ? layout_name_index(name->word, numbers, GLSL_NUMBER_COUNT) : -1;
    if (number >= 0)
        return read_layout_number(parser, qualifiers, name, number);
    if ((has_value || !note_layout_flag(qualifiers, name->word)) &&
        layout_name_index(name->word, without_effect, VTX_COUNTOF(without_effect)) < 0)
        qualifiers->unknown = name;
    return !has_value || vtx_cursor_skip_until(cursor, ",)");
}

static bool read_layout_list(source_parser *parser, glsl_qualifiers *qualifiers) {
    source_cursor *cursor = &parser->cursor;
    if (!vtx_cursor_expect(cursor, '('))
        return false;
    do {
        if (!read_layout_qualifier(parser, qualifiers))
            return false;
    } while (source_accept(cursor, ','));
    return vtx_cursor_expect(cursor, ')');
}

/* For a qualifier that is one word; false for any other word. */
static bool note_qualifier(glsl_qualifiers *qualifiers, int code) {
    qualifiers->is_readonly |= code == KEY_READONLY;
    qualifiers->is_writeonly |= code == KEY_WRITEONLY;
    const bool is_storage = code == KEY_CONST || code == KEY_UNIFORM || code == KEY_BUFFER ||
                            code == KEY_IN || code == KEY_OUT || code == KEY_ATTRIBUTE ||
                            code == KEY_OTHER_STORAGE;
    if (is_storage && qualifiers->storage != KEY_OTHER_STORAGE) /* as in `subroutine uniform` */
        qualifiers->storage = code == KEY_ATTRIBUTE ? KEY_IN : code;
    return is_storage || code == KEY_READONLY || code == KEY_WRITEONLY || code == KEY_NO_EFFECT;
}

bool vtx_glsl_read_qualifiers(source_parser *parser, glsl_qualifiers *qualifiers) {
    source_cursor *cursor = &parser->cursor;
    *qualifiers = (glsl_qualifiers){0};
    /* An older version may use a newer one's keyword as the name of a struct. */
    while (!cursor->next->word->symbol) {
        if (source_accept(cursor, KEY_LAYOUT)) {
            if (!read_layout_list(parser, qualifiers))
                return false;
        } else if (source_accept(cursor, KEY_SPIRV)) {
            qualifiers->unknown = cursor->next - 1;
            if (!vtx_cursor_skip(cursor))
                return false;
        } else if (note_qualifier(qualifiers, source_peek(cursor))) {
            cursor->next++;
        } else {
            break;
        }
    }
    return true;
}

bool vtx_glsl_has_vulkan_qualifier(const vtx_list *tokens) {
    static const char *const names[] = {"set", "push_constant", "input_attachment_index"};
    size_t depth = 0; /* of parentheses, from that of a layout on */
    for (size_t i = 1; i < tokens->count; i++) {
        const source_word *word = source_tokens(tokens)[i].word;
        const int before = source_tokens(tokens)[i - 1].word->code;
        if (depth == 1 && (before == '(' || before == ',') &&
            layout_name_index(word, names, VTX_COUNTOF(names)) >= 0)
            return true;
        depth += word->code == '(' && (depth > 0 || before == KEY_LAYOUT);
        depth -= word->code == ')' && depth > 0;
    }
    return false;
}
