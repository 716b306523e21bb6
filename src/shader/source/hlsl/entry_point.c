/* The entry point of an HLSL shader: its vertex inputs, its uniform parameters and its threads. */
#include "core/base/arithmetic.h"
#include "shader/source/bindings.h"
#include "shader/source/expression.h"
#include "shader/source/hlsl/reader.h"

/* Vertex inputs, as parameters and structs are taken apart. */
typedef struct semantic_walk {
    source_parser *parser;
    uint32_t location;
    /* The semantic of the outermost member that has one; all within it take its next indices. */
    const char *semantic;
    uint32_t index;
} semantic_walk;

/* Direct3D supplies these. SV_Position, as an input, is an attribute like any other. */
static bool is_system_value(const char *semantic) {
    static const char *const names[] = {"SV_VERTEXID", "SV_INSTANCEID", "SV_VIEWID",
                                        "SV_STARTVERTEXLOCATION", "SV_STARTINSTANCELOCATION"};
    for (size_t i = 0; i < VTX_COUNTOF(names); i++)
        if (strcmp(semantic, names[i]) == 0)
            return true;
    return false;
}

static VTX_NOINLINE bool begin_semantic(semantic_walk *walk, const source_member *member) {
    source_unit *unit = walk->parser->unit;
    const source_word *word = member->semantic;
    char *text = vtx_file_spend(unit, member->at, word->length)
                     ? vtx_allocate_name(&unit->shader->pool, word->length, unit->error)
                     : NULL;
    if (!text)
        return vtx_file_blame(unit, member->at);
    vtx_input split;
    vtx_set_semantic(&split, memcpy(text, word->text, word->length));
    walk->semantic = split.semantic;
    walk->index = split.semantic_index;
    return true;
}

/* Each stored vector of a matrix is an attribute, so a row-major one is given transposed. */
static VTX_NOINLINE bool add_hlsl_input(semantic_walk *walk, const source_member *member) {
    source_unit *unit = walk->parser->unit;
    const source_type *type = &member->type;
    const vtx_type_word *numbers = &type->numbers;
    if (!walk->semantic || numbers->scalar == VTX_TYPE_NONE)
        return PARSER_FAIL(walk->parser, member, VTX_ERROR_PARSE, "vertex input %.60s %s",
                           member->name->text,
                           walk->semantic ? "must be made of numbers" : "has no semantic");
    if (is_system_value(walk->semantic))
        return true;
    const bool is_transposed =
        numbers->is_matrix && source_is_row_major(type, unit->desc->row_major);
    const uint32_t vectors = is_transposed ? numbers->rows : numbers->columns;
    const uint32_t components = is_transposed ? numbers->columns : numbers->rows;
    const uint32_t elements = VTX_MIN(vtx_type_element_count(type), VTX_MAX_INPUT_LOCATIONS + 1);
    const vtx_type scalar = numbers->scalar == VTX_BOOL ? VTX_U32 : numbers->scalar;
    const bool is_thin = components == 1 && vectors > 1; /* so an array of scalars */
    const vtx_input input = {
        .name = vtx_parser_keep(walk->parser, member->name, member->at),
        .type = VTX_MAT(scalar, is_thin ? 1 : vectors, components),
        .location = walk->location,
        .length = is_thin               ? elements * vectors
                  : type->array[0] != 0 ? elements
                                        : 0,
        .semantic = walk->semantic,
        .semantic_index = walk->index,
    };
    walk->location += (uint32_t)vtx_input_locations(&input);
    walk->index += elements * vectors;
    return (input.name && vtx_shader_add_input(unit->shader, &input, unit->error)) ||
           vtx_file_blame(unit, member->at);
}

static bool walk_input(semantic_walk *walk, const source_member *member) {
    source_parser *parser = walk->parser;
    const source_struct *structure = member->type.structure;
    const bool sets_semantic = !walk->semantic && member->semantic;
    if (!vtx_cursor_check(&parser->cursor, member->type.problem) ||
        (structure && !vtx_cursor_check(&parser->cursor, structure->problem)) ||
        !vtx_file_spend(parser->unit, member->at, 1))
        return false;
    if (sets_semantic && !begin_semantic(walk, member))
        return false;
    if (!structure && !add_hlsl_input(walk, member))
        return false;
    const uint32_t elements =
        structure && structure->has_data ? vtx_type_element_count(&member->type) : 0;
    for (uint32_t element = 0; element < elements; element++)
        for (uint32_t i = 0; i < structure->member_count; i++)
            if (!walk_input(walk, &structure->members[i]))
                return false;
    if (sets_semantic)
        walk->semantic = NULL;
    return true;
}

/* Whether the parameter has `uniform`, which makes it needed in every stage. */
static bool is_uniform_parameter(const source_cursor *cursor) {
    for (const source_token *token = cursor->next; token->word->kind == WORD_NAME; token++)
        if (token->word->code == KEY_UNIFORM)
            return true;
    return false;
}

static bool add_uniform_parameter(source_parser *parser, const hlsl_declarator *declarator,
                                  vtx_list *uniforms) {
    const source_member *member = &declarator->member;
    const source_binding variable = {.name = member->name,
                                     .at = member->at,
                                     .set = declarator->set,
                                     .binding = declarator->binding,
                                     .count = vtx_type_element_count(&member->type)};
    return vtx_binding_add_resources(parser, &variable, &member->type) &&
           (member->type.opaque || SOURCE_PUSH(parser->unit, uniforms, member));
}

static bool read_hlsl_parameter(semantic_walk *walk, vtx_list *uniforms) {
    source_parser *parser = walk->parser;
    source_cursor *cursor = &parser->cursor;
    if (!vtx_hlsl_skip_attributes(cursor, NULL))
        return false;
    const bool is_needed =
        is_uniform_parameter(cursor) || (parser->unit->desc->stage == VTX_STAGE_VERTEX &&
                                         !source_word_is(cursor->next->word, "void"));
    hlsl_modifiers modifiers;
    source_type type;
    hlsl_declarator declarator;
    if (is_needed) {
        if (!vtx_hlsl_read_modified_type(parser, &modifiers, &type) ||
            !vtx_hlsl_read_declarator(parser, &type, &declarator))
            return false;
        if (modifiers.is_uniform ? !add_uniform_parameter(parser, &declarator, uniforms)
                                 : !modifiers.is_out && !walk_input(walk, &declarator.member))
            return false;
    }
    return vtx_cursor_skip_until(cursor, ",)");
}

/* Leaves zeros where it cannot be evaluated, as no layout depends on it. */
static bool read_numthreads(source_cursor *cursor, const source_token *arguments,
                            uint32_t size[3]) {
    const source_token *resume = cursor->next;
    cursor->next = arguments;
    const source_attempt attempt = vtx_cursor_attempt(cursor);
    bool is_read = true;
    for (size_t i = 0; is_read && i < 3; i++)
        is_read = vtx_cursor_expect(cursor, i == 0 ? '(' : ',') &&
                  vtx_expression_read_count(cursor, "numthreads", 1, &size[i]);
    if (!is_read)
        memset(size, 0, 3 * sizeof *size);
    is_read = is_read || vtx_cursor_recover(cursor, &attempt);
    cursor->next = resume;
    return is_read;
}

bool vtx_hlsl_add_implicit_cbuffer(source_parser *parser, const char *name, vtx_list *members) {
    if (members->count == 0)
        return true;
    const source_binding variable = {
        .at = ((source_member *)members->items)->at, .binding = VTX_NO_BINDING, .count = 1};
    source_struct *structure = vtx_parser_begin_struct(
        parser, vtx_unit_word(parser->unit, name, strlen(name), WORD_STRAY), variable.at);
    vtx_block block;
    return structure && vtx_parser_end_struct(parser, structure, members, 0) &&
           vtx_binding_describe_block(parser, &variable, structure, VTX_RULES_HLSL_CBUFFER,
                                      &block) &&
           (!block.layout || vtx_binding_add_block(parser, &variable, structure, &block));
}

bool vtx_hlsl_read_entry_point(source_parser *parser, const source_token *numthreads) {
    source_cursor *cursor = &parser->cursor;
    const source_token *parenthesis = cursor->next++;
    semantic_walk walk = {.parser = parser};
    vtx_list uniforms = {0};
    if (source_peek(cursor) != ')')
        do {
            if (!read_hlsl_parameter(&walk, &uniforms))
                return false;
        } while (source_accept(cursor, ','));
    uint32_t size[3] = {0};
    return (!numthreads || read_numthreads(cursor, numthreads, size)) &&
           vtx_hlsl_add_implicit_cbuffer(parser, "$Params", &uniforms) &&
           vtx_binding_add_stage(parser, size, parenthesis->at);
}
