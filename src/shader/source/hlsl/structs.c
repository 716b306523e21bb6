/* HLSL's structs and classes, with their bases. */
#include "shader/source/hlsl/reader.h"
#include "shader/source/packing.h"

static source_word *nameless_word(source_parser *parser) {
    return vtx_unit_word(parser->unit, "", 0, WORD_STRAY);
}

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

bool vtx_hlsl_define_struct(source_parser *parser, source_struct *structure) {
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

source_struct *vtx_hlsl_begin_struct(source_parser *parser, source_word *name, uint32_t at) {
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
    const source_type type = {.structure = vtx_hlsl_begin_struct(parser, name->word, name->at)};
    if (!type.structure || !vtx_parser_declare_type(parser, name->word, &type))
        return NULL;
    type.structure->is_begun = !is_announced;
    return type.structure;
}

bool vtx_hlsl_read_struct(source_parser *parser, source_type *type) {
    source_cursor *cursor = &parser->cursor;
    if (!vtx_hlsl_skip_attributes(cursor, NULL))
        return false;
    const source_token *name = source_at_name(cursor) ? cursor->next : NULL;
    const int after = name ? name[1].word->code : '{';
    if (after != '{' && after != ':' && after != ';')
        return true;
    cursor->next += name != NULL;
    type->structure = name ? declare_hlsl_struct(parser, name)
                           : vtx_hlsl_begin_struct(parser, NULL, cursor->next->at);
    if (!type->structure || after == ';')
        return type->structure != NULL;
    return vtx_hlsl_define_struct(parser, type->structure) &&
           (((hlsl_reader *)parser)->instances > 0 ||
            vtx_packing_list_struct(parser, type->structure));
}
