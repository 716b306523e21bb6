/* What follows a type in HLSL: a name, array lengths, a semantic, register and packoffset. */
#include "shader/source/expression.h"
#include "shader/source/hlsl/reader.h"

#include <stdlib.h>

/* The number that ends a word such as t12 or space3, after `letters` letters. */
static bool register_number(source_parser *parser, const source_token *token, size_t letters,
                            uint32_t *number) {
    const char *digits = token->word->text + letters;
    const size_t length = strspn(digits, "0123456789");
    const unsigned long long value = strtoull(digits, NULL, 10);
    if (length == 0 || digits[length] != '\0' || value >= VTX_NO_BINDING)
        return PARSER_FAIL(parser, token, VTX_ERROR_PARSE,
                           "%.60s is no register or space; is a define missing?",
                           token->word->text);
    *number = (uint32_t)value;
    return true;
}

/* The stage of a profile such as vs or ps_5_0, or 0 for any other word. */
static uint32_t stage_of_profile(const source_word *word) {
    static const char letters[] = "vhdgpc"; /* in the order of vtx_stage's bits */
    const char *letter = strchr(letters, word->text[0]);
    const bool is_profile =
        letter && word->text[1] == 's' && (word->text[2] == '\0' || word->text[2] == '_');
    return is_profile ? 1U << (letter - letters) : 0;
}

/* t3, or FXC's t[3]. */
static bool read_register_name(source_parser *parser, const source_token *name, uint32_t *number) {
    source_cursor *cursor = &parser->cursor;
    if (!source_accept(cursor, '['))
        return register_number(parser, name, 1, number);
    if (name->word->length > 1)
        return PARSER_FAIL(parser, name, VTX_ERROR_UNSUPPORTED,
                           "FXC and DXC read %.60s[...] differently; write the register's number",
                           name->word->text);
    return vtx_expression_read_count(cursor, "a register", 0, number) &&
           vtx_cursor_expect(cursor, ']');
}

/* From after `register`. One for a profile counts only for that stage, and then it wins. */
static bool read_register(source_parser *parser, hlsl_declarator *declarator, bool *has_profile) {
    source_cursor *cursor = &parser->cursor;
    hlsl_declarator found = *declarator;
    uint32_t stage = 0;
    if (!vtx_cursor_expect(cursor, '('))
        return false;
    do {
        const source_token *name = vtx_cursor_name(cursor);
        if (!name)
            return false;
        const char letter = (char)(name->word->text[0] | 0x20);
        uint32_t ignored = 0; /* Direct3D 9's integer registers */
        uint32_t *number = letter == 'c'   ? &found.constant_register
                           : letter == 'i' ? &ignored
                                           : &found.binding;
        if (stage_of_profile(name->word) != 0)
            stage = stage_of_profile(name->word);
        else if (!(strncmp(name->word->text, "space", 5) == 0
                       ? register_number(parser, name, 5, &found.set)
                       : read_register_name(parser, name, number)))
            return false;
    } while (source_accept(cursor, ','));
    if (stage != 0 ? stage == (uint32_t)parser->unit->desc->stage : !*has_profile) {
        *declarator = found;
        *has_profile = stage != 0;
    }
    return vtx_cursor_expect(cursor, ')');
}

/* From after `packoffset`: (c2.y) is byte 36. */
static bool read_packoffset(source_parser *parser, source_member *member) {
    static const char components[] = "xyzwrgba";
    source_cursor *cursor = &parser->cursor;
    const source_token *name = vtx_cursor_expect(cursor, '(') ? vtx_cursor_name(cursor) : NULL;
    uint32_t number = 0;
    if (!name || !(vtx_word_is_like(name->word, "c") || register_number(parser, name, 1, &number)))
        return false;
    if (number > VTX_MAX_RECORD_SIZE / 16)
        return PARSER_FAIL(parser, name, VTX_ERROR_LIMIT, "%.60s is past the limit for a record",
                           name->word->text);
    member->has_offset = true;
    member->offset = 16 * number;
    if (source_accept(cursor, '.')) {
        const char *letter = strchr(components, cursor->next->word->text[0]);
        if (!letter || cursor->next->word->length != 1)
            return CURSOR_UNEXPECTED(cursor, "x, y, z or w");
        member->offset += (uint32_t)(letter - components) % 4 * 4;
        cursor->next++;
    }
    return vtx_cursor_expect(cursor, ')');
}

/* As in DXC, a name after the colon is a semantic unless it is a constant. */
static bool starts_bit_width(source_parser *parser, bool *is_width) {
    source_cursor *cursor = &parser->cursor;
    const source_token *first = cursor->next;
    source_symbol *symbol = NULL;
    *is_width = !source_at_name(cursor);
    if (*is_width || (!first->word->symbol && !first->word->is_scoped))
        return true;
    if (!vtx_parser_read_symbol(parser, &symbol))
        return false;
    cursor->next = first;
    *is_width = symbol && symbol->kind == SYMBOL_CONSTANT;
    return true;
}

/* From after a colon. */
static bool read_annotation(source_parser *parser, hlsl_declarator *declarator, bool *has_profile) {
    source_cursor *cursor = &parser->cursor;
    if (source_accept(cursor, KEY_REGISTER))
        return read_register(parser, declarator, has_profile);
    if (source_accept(cursor, KEY_PACKOFFSET))
        return read_packoffset(parser, &declarator->member);
    bool is_width = false;
    if (!starts_bit_width(parser, &is_width))
        return false;
    if (is_width)
        return vtx_expression_read_count(cursor, "a bit field's width", 1, &declarator->bits);
    const source_token *name = cursor->next++;
    if (source_peek(cursor) != '(') {
        declarator->member.semantic = name->word;
        return true;
    }
    if (!vtx_word_is_among(name->word, "read write")) /* of a ray's payload */
        return PARSER_FAIL(parser, name, VTX_ERROR_PARSE,
                           "%.60s(...) is not register or packoffset; is a define missing?",
                           name->word->text);
    return vtx_cursor_skip(cursor);
}

bool vtx_hlsl_read_declarator(source_parser *parser, const source_type *type,
                              hlsl_declarator *declarator) {
    source_cursor *cursor = &parser->cursor;
    const source_token *name = vtx_cursor_name(cursor);
    if (!name)
        return false;
    *declarator = (hlsl_declarator){.member = {.name = name->word, .type = *type, .at = name->at},
                                    .binding = VTX_NO_BINDING,
                                    .constant_register = VTX_NO_BINDING};
    if (!vtx_parser_read_dimensions(parser, &declarator->member.type) ||
        !vtx_hlsl_skip_attributes(cursor, NULL))
        return false;
    for (bool has_profile = false; source_accept(cursor, ':');)
        if (!read_annotation(parser, declarator, &has_profile))
            return false;
    return source_peek(cursor) != '<' || vtx_cursor_skip_angles(cursor); /* an effect's notes */
}

bool vtx_hlsl_skip_attributes(source_cursor *cursor, const source_token **numthreads) {
    while (source_peek(cursor) == '[') {
        if (numthreads && vtx_word_is_like(cursor->next[1].word, "numthreads"))
            *numthreads = cursor->next + 2;
        if (!vtx_cursor_skip(cursor))
            return false;
    }
    return true;
}
