#include "shader/source/glsl/glsl.h"

#include "shader/source/bindings.h"
#include "shader/source/constants.h"
#include "shader/source/glsl/builtins.h"
#include "shader/source/glsl/specialization.h"
#include "shader/source/packing.h"

/* What `layout(...) uniform;` or `layout(...) buffer;` has set. */
typedef struct glsl_defaults {
    glsl_packing packing;
    source_order order;
} glsl_defaults;

typedef struct glsl_reader {
    source_parser parser;
    glsl_defaults uniform_defaults, buffer_defaults;
    source_symbol *workgroup;
    vtx_list references; /* of vtx_block; the shader lists them last */
} glsl_reader;

/* The struct or block whose members are being read. */
typedef struct glsl_body {
    source_struct *structure;
    source_order order; /* for members that state none */
    uint32_t align;     /* likewise */
    bool is_block;
    bool all_readonly, all_writeonly;
} glsl_body;

static bool read_glsl_type(source_parser *parser, source_type *type);

static bool check_qualifiers_known(source_parser *parser, const glsl_qualifiers *qualifiers) {
    return vtx_cursor_check(&parser->cursor, qualifiers->problem) &&
           (!qualifiers->unknown ||
            PARSER_FAIL(parser, qualifiers->unknown, VTX_ERROR_UNSUPPORTED,
                        "the qualifier %.60s is not known, and might change the layout",
                        qualifiers->unknown->word->text));
}

/* Out of line, so that the qualifiers stay out of the recursion. */
static VTX_NOINLINE bool read_member_qualifiers(source_parser *parser, glsl_body *body,
                                                source_member *member) {
    glsl_qualifiers qualifiers;
    if (!vtx_glsl_read_qualifiers(parser, &qualifiers) ||
        !check_qualifiers_known(parser, &qualifiers))
        return false;
    body->all_readonly &= qualifiers.is_readonly;
    body->all_writeonly &= qualifiers.is_writeonly;
    *member =
        (source_member){.type.order = (uint8_t)(qualifiers.order ? qualifiers.order : body->order),
                        .offset = glsl_number_or(&qualifiers, GLSL_OFFSET, 0),
                        .align = glsl_number_or(&qualifiers, GLSL_ALIGN, body->align),
                        .has_offset = glsl_states(&qualifiers, GLSL_OFFSET)};
    return true;
}

static bool has_bindless_textures(source_unit *unit) {
    static const char name[] = "GL_ARB_bindless_texture";
    const source_word *extension = vtx_unit_word(unit, name, sizeof name - 1, WORD_NAME);
    return extension && extension->enabled;
}

static VTX_NOINLINE bool read_member_names(source_parser *parser, const source_member *shared) {
    source_cursor *cursor = &parser->cursor;
    do {
        source_member member = *shared;
        const source_token *name = vtx_cursor_name(cursor);
        if (!name || !vtx_parser_read_dimensions(parser, &member.type))
            return false;
        member.name = name->word;
        member.at = name->at;
        if (member.type.opaque && has_bindless_textures(parser->unit)) { /* it is a handle */
            member.type.opaque = NULL;
            member.type.numbers = source_numbers(VTX_U64, 1);
        }
        if (!SOURCE_PUSH(parser->unit, &parser->members, &member))
            return false;
    } while (source_accept(cursor, ','));
    return vtx_cursor_expect(cursor, ';');
}

static bool read_glsl_member(source_parser *parser, glsl_body *body) {
    source_member member;
    if (!read_member_qualifiers(parser, body, &member))
        return false;
    const uint8_t order = member.type.order;
    if (!read_glsl_type(parser, &member.type))
        return false;
    member.type.order = order;
    return read_member_names(parser, &member);
}

/* From the opening brace. */
static bool read_glsl_body(source_parser *parser, glsl_body *body) {
    source_cursor *cursor = &parser->cursor;
    const size_t first = parser->members.count;
    if (!body->structure || !vtx_cursor_descend(cursor, DECLARATION_WEIGHT) ||
        !vtx_cursor_expect(cursor, '{'))
        return false;
    while (!source_accept(cursor, '}')) {
        const source_attempt attempt = vtx_cursor_attempt(cursor);
        if (!source_accept(cursor, ';') && !read_glsl_member(parser, body) &&
            (body->is_block || !vtx_parser_skip_member(parser, &attempt, body->structure)))
            return false;
    }
    cursor->depth -= DECLARATION_WEIGHT;
    return vtx_parser_end_struct(parser, body->structure, &parser->members, first);
}

/* From after `struct`. */
static bool read_glsl_struct(source_parser *parser, source_type *type) {
    source_cursor *cursor = &parser->cursor;
    const source_token *first = cursor->next;
    source_word *name = source_at_name(cursor) ? cursor->next++->word
                                               : vtx_unit_word(parser->unit, "", 0, WORD_STRAY);
    glsl_body body = {.structure = vtx_parser_begin_struct(parser, name, first->at)};
    type->structure = body.structure;
    return read_glsl_body(parser, &body) && vtx_parser_declare_type(parser, name, type) &&
           vtx_packing_list_struct(parser, body.structure);
}

static bool read_glsl_type(source_parser *parser, source_type *type) {
    *type = (source_type){0};
    source_symbol *symbol = NULL;
    if (source_accept(&parser->cursor, KEY_STRUCT))
        return read_glsl_struct(parser, type) && vtx_parser_read_dimensions(parser, type);
    if (!vtx_parser_read_symbol(parser, &symbol))
        return false;
    if (symbol && symbol->kind == SYMBOL_TYPE)
        *type = symbol->as.type;
    else if (!vtx_parser_unknown_type(parser, type) ||
             (source_peek(&parser->cursor) == '<' && !vtx_cursor_skip_angles(&parser->cursor)))
        return false;
    return vtx_parser_read_dimensions(parser, type);
}

static source_binding glsl_binding_of(const glsl_qualifiers *qualifiers, const source_token *name,
                                      const source_type *type) {
    return (source_binding){.name = name->word,
                            .at = name->at,
                            .set = glsl_number_or(qualifiers, GLSL_SET, 0),
                            .binding = glsl_number_or(qualifiers, GLSL_BINDING, VTX_NO_BINDING),
                            .count = vtx_type_element_count(type),
                            .is_readonly = qualifiers->is_readonly,
                            .is_writeonly = qualifiers->is_writeonly,
                            .format = qualifiers->format};
}

static glsl_defaults *defaults_for(glsl_reader *reader, const glsl_qualifiers *qualifiers) {
    return qualifiers->storage == KEY_BUFFER ? &reader->buffer_defaults : &reader->uniform_defaults;
}

static vtx_block_kind glsl_block_kind(const glsl_qualifiers *qualifiers) {
    if (qualifiers->special_kind != VTX_BLOCK_UNIFORM)
        return qualifiers->special_kind;
    return qualifiers->storage == KEY_BUFFER ? VTX_BLOCK_STORAGE : VTX_BLOCK_UNIFORM;
}

/* Push constants and shader records do not take the default packing. */
static glsl_packing glsl_block_packing(glsl_reader *reader, const glsl_qualifiers *qualifiers) {
    const vtx_block_kind kind = glsl_block_kind(qualifiers);
    if (qualifiers->packing != PACKING_UNSTATED)
        return qualifiers->packing;
    if (kind == VTX_BLOCK_PUSH_CONSTANT || kind == VTX_BLOCK_SHADER_RECORD)
        return PACKING_STD430;
    return defaults_for(reader, qualifiers)->packing;
}

static bool check_block_members(source_parser *parser, const glsl_qualifiers *qualifiers,
                                const source_struct *members) {
    const vtx_block_kind kind = glsl_block_kind(qualifiers);
    const bool names_packing = qualifiers->packing != PACKING_UNSTATED ||
                               kind == VTX_BLOCK_PUSH_CONSTANT || kind == VTX_BLOCK_SHADER_RECORD;
    for (uint32_t i = 0; i < members->member_count; i++) {
        const source_member *member = &members->members[i];
        const source_struct *inner = member->type.structure;
        const char *reason = NULL;
        if (member->type.opaque || (inner && (inner->has_resources || !inner->has_data)))
            reason = "a block can hold only numbers";
        else if (member->align != 0 && !names_packing)
            reason = "glslang ignores align unless the block itself names its packing; name it";
        else if (vtx_type_element_count(&member->type) == VTX_RUNTIME_SIZED &&
                 (qualifiers->storage != KEY_BUFFER || i + 1 < members->member_count))
            reason = "its length would follow from the code that uses it; give it one";
        if (reason)
            return PARSER_FAIL(parser, member, VTX_ERROR_UNSUPPORTED, "%.60s: %s",
                               member->name->text, reason);
    }
    return true;
}

static bool add_glsl_block(glsl_reader *reader, const glsl_qualifiers *qualifiers,
                           source_binding *variable, source_struct *members) {
    static const vtx_rules rules_of[] = {[PACKING_STD140] = VTX_RULES_STD140,
                                         [PACKING_STD430] = VTX_RULES_STD430,
                                         [PACKING_SCALAR] = VTX_RULES_SCALAR};
    source_parser *parser = &reader->parser;
    const vtx_block_kind kind = glsl_block_kind(qualifiers);
    const glsl_packing packing = glsl_block_packing(reader, qualifiers);
    const bool is_bound = kind == VTX_BLOCK_UNIFORM || kind == VTX_BLOCK_STORAGE;
    const vtx_rules rules = packing > PACKING_OF_DRIVER
                                ? rules_of[packing]
                                : vtx_default_rules(VTX_LANGUAGE_GLSL, kind);
    if (!is_bound)
        variable->set = variable->binding = 0;
    vtx_block block;
    if (!check_block_members(parser, qualifiers, members) ||
        !vtx_binding_describe_block(parser, variable, members, rules, &block))
        return false;
    block.kind = kind;
    block.driver_packing = is_bound && packing <= PACKING_OF_DRIVER;
    if (kind == VTX_BLOCK_REFERENCE)
        return !block.layout || SOURCE_PUSH(parser->unit, &reader->references, &block);
    return vtx_binding_add_block(parser, variable, members, &block);
}

/* From the block's name. */
static VTX_NOINLINE bool read_glsl_block(glsl_reader *reader, const glsl_qualifiers *qualifiers) {
    source_parser *parser = &reader->parser;
    source_cursor *cursor = &parser->cursor;
    const source_token *name = cursor->next++;
    if (qualifiers->special_kind == VTX_BLOCK_REFERENCE) {
        const source_type address = {.numbers = source_numbers(VTX_U64, 1)};
        if (!vtx_parser_declare_type(parser, name->word, &address))
            return false;
        if (source_accept(cursor, ';'))
            return true;
    }
    glsl_body body = {
        .structure = vtx_parser_begin_struct(parser, name->word, name->at),
        .order = qualifiers->order ? qualifiers->order : defaults_for(reader, qualifiers)->order,
        .align = glsl_number_or(qualifiers, GLSL_ALIGN, 0),
        .is_block = true,
        .all_readonly = true,
        .all_writeonly = true,
    };
    if (!body.structure || !check_qualifiers_known(parser, qualifiers) ||
        !read_glsl_body(parser, &body))
        return false;
    source_word *instance = source_at_name(cursor) ? cursor->next++->word : NULL;
    source_type shape = {0};
    if (!vtx_parser_read_dimensions(parser, &shape) || !vtx_cursor_check(cursor, shape.problem) ||
        !vtx_cursor_expect(cursor, ';'))
        return false;
    source_binding variable = glsl_binding_of(qualifiers, name, &shape);
    variable.name = instance;
    variable.is_readonly |= body.all_readonly;
    variable.is_writeonly |= body.all_writeonly;
    if (instance && qualifiers->special_kind == VTX_BLOCK_REFERENCE) { /* it is a buffer as well */
        glsl_qualifiers bound = *qualifiers;
        bound.special_kind = VTX_BLOCK_UNIFORM;
        if (!add_glsl_block(reader, &bound, &variable, body.structure))
            return false;
        variable = (source_binding){.at = name->at, .count = 1};
    }
    return add_glsl_block(reader, qualifiers, &variable, body.structure);
}

static bool add_glsl_input(source_parser *parser, const glsl_qualifiers *qualifiers,
                           const source_token *name, const source_type *type) {
    const vtx_type_word *numbers = &type->numbers;
    const uint32_t count = vtx_type_element_count(type);
    if (!vtx_cursor_check(&parser->cursor, qualifiers->problem) ||
        !vtx_cursor_check(&parser->cursor, type->problem))
        return false;
    const bool is_handle = type->opaque && has_bindless_textures(parser->unit);
    if ((numbers->scalar == VTX_TYPE_NONE && !is_handle) || count == VTX_RUNTIME_SIZED)
        return PARSER_FAIL(parser, name, VTX_ERROR_UNSUPPORTED,
                           "vertex input %.60s must be a fixed count of numbers", name->word->text);
    const vtx_input input = {
        .name = vtx_parser_keep(parser, name->word, name->at),
        .type = is_handle ? VTX_U64 : VTX_MAT(numbers->scalar, numbers->columns, numbers->rows),
        .location = glsl_number_or(qualifiers, GLSL_LOCATION, VTX_NO_LOCATION),
        .length = type->array[0] != 0 ? count : 0,
        .component = glsl_number_or(qualifiers, GLSL_COMPONENT, 0),
    };
    return (input.name &&
            vtx_shader_add_input(parser->unit->shader, &input, parser->unit->error)) ||
           vtx_file_blame(parser->unit, name->at);
}

/* A uniform outside a block has no layout, so only its resources count. One of a type that is not
 * known is a resource if it has a binding. */
static bool add_glsl_uniform(source_parser *parser, const glsl_qualifiers *qualifiers,
                             const source_token *name, source_type *type) {
    static const source_opaque unknown = {.is_resource = true, .resource.readable = true};
    const source_binding variable = glsl_binding_of(qualifiers, name, type);
    if (!type->numbers.scalar && !type->structure && !type->opaque &&
        glsl_states(qualifiers, GLSL_BINDING))
        *type = (source_type){.opaque = &unknown};
    parser->unit->shader->has_loose_uniforms |= !type->opaque;
    return (!type->opaque || vtx_cursor_check(&parser->cursor, qualifiers->problem)) &&
           vtx_binding_add_resources(parser, &variable, type);
}

static bool define_glsl_constant(source_parser *parser, const glsl_qualifiers *qualifiers,
                                 const source_token *name, const source_type *type) {
    source_symbol *constant = vtx_constant_define(parser, name->word, type);
    if (!constant || !glsl_states(qualifiers, GLSL_CONSTANT_ID))
        return constant != NULL;
    return vtx_cursor_check(&parser->cursor, qualifiers->problem) &&
           vtx_glsl_specialize(parser, name, qualifiers->numbers[GLSL_CONSTANT_ID], constant);
}

static bool read_glsl_variable(source_parser *parser, const glsl_qualifiers *qualifiers,
                               source_type type) {
    source_cursor *cursor = &parser->cursor;
    const source_token *name = vtx_cursor_name(cursor);
    if (!name || !vtx_parser_read_dimensions(parser, &type))
        return false;
    const bool has_initializer = source_accept(cursor, '=');
    if (has_initializer && qualifiers->storage == KEY_CONST)
        return define_glsl_constant(parser, qualifiers, name, &type);
    if (has_initializer && !vtx_cursor_skip_initializer(cursor, ",;"))
        return false;
    if (qualifiers->storage == KEY_UNIFORM)
        return add_glsl_uniform(parser, qualifiers, name, &type);
    return qualifiers->storage != KEY_IN || parser->unit->desc->stage != VTX_STAGE_VERTEX ||
           strncmp(name->word->text, "gl_", 3) == 0 ||
           add_glsl_input(parser, qualifiers, name, &type);
}

static bool read_glsl_variables(source_parser *parser, const glsl_qualifiers *qualifiers) {
    source_cursor *cursor = &parser->cursor;
    source_type type;
    if (!read_glsl_type(parser, &type))
        return false;
    if (source_accept(cursor, ';'))
        return true;
    do {
        if (!read_glsl_variable(parser, qualifiers, type))
            return false;
    } while (source_accept(cursor, ','));
    return vtx_cursor_expect(cursor, ';');
}

/* Skips a function, or a variable that the CPU does not see. It refuses what looks like the use of
 * a macro that is not defined, as that might stand for a block. */
static bool skip_glsl_declaration(source_parser *parser, bool has_storage) {
    source_cursor *cursor = &parser->cursor;
    const source_token *first = cursor->next;
    bool has_parameters = false;
    for (bool is_over = false; !is_over;) {
        if (source_accept(cursor, '=') && !vtx_cursor_skip_initializer(cursor, ";"))
            return false;
        const int code = source_peek(cursor);
        const bool is_block = (code == KEY_UNIFORM || code == KEY_BUFFER || code == KEY_STRUCT ||
                               (code == KEY_IN && parser->unit->desc->stage == VTX_STAGE_VERTEX)) &&
                              cursor->next[1].word->kind == WORD_NAME;
        const bool is_call = cursor->next == first + 1 && code == '(' && !has_storage;
        if (is_block || is_call || code == ':' || (code == '{' && !has_parameters && !has_storage))
            return PARSER_FAIL(parser, first, VTX_ERROR_PARSE,
                               "%.60s starts no known declaration; is a ;, an #include or a define "
                               "missing?",
                               first->word->text);
        has_parameters |= code == '(';
        is_over = code == ';' || (code == '{' && has_parameters);
        if (!vtx_cursor_skip(cursor))
            return false;
    }
    return true;
}

/* Constants that cannot even be parsed stay undeclared. */
static bool read_glsl_constants(source_parser *parser, const glsl_qualifiers *qualifiers) {
    source_cursor *cursor = &parser->cursor;
    const source_attempt attempt = vtx_cursor_attempt(cursor);
    return read_glsl_variables(parser, qualifiers) ||
           (!glsl_states(qualifiers, GLSL_CONSTANT_ID) && vtx_cursor_recover(cursor, &attempt) &&
            skip_glsl_declaration(parser, true));
}

static bool read_default_qualifiers(glsl_reader *reader, const glsl_qualifiers *qualifiers) {
    if (qualifiers->storage == KEY_IN)
        return vtx_glsl_size_workgroup(&reader->parser, qualifiers, reader->workgroup);
    if (qualifiers->storage != KEY_UNIFORM && qualifiers->storage != KEY_BUFFER)
        return true;
    glsl_defaults *defaults = defaults_for(reader, qualifiers);
    defaults->packing = qualifiers->packing ? qualifiers->packing : defaults->packing;
    defaults->order = qualifiers->order ? qualifiers->order : defaults->order;
    return check_qualifiers_known(&reader->parser, qualifiers);
}

static bool read_glsl_declaration(glsl_reader *reader) {
    source_parser *parser = &reader->parser;
    source_cursor *cursor = &parser->cursor;
    glsl_qualifiers qualifiers;
    if (!vtx_glsl_read_qualifiers(parser, &qualifiers))
        return false;
    const int storage = qualifiers.storage;
    if (source_accept(cursor, ';'))
        return read_default_qualifiers(reader, &qualifiers);
    const bool has_body = source_at_name(cursor) && source_peek(cursor) != KEY_STRUCT &&
                          cursor->next[1].word->code == '{';
    if (storage == KEY_BUFFER || (storage == KEY_UNIFORM && has_body))
        return source_at_name(cursor) ? read_glsl_block(reader, &qualifiers)
                                      : CURSOR_UNEXPECTED(cursor, "the name of a block");
    const bool is_input = storage == KEY_IN && parser->unit->desc->stage == VTX_STAGE_VERTEX;
    if (storage == KEY_UNIFORM || is_input || source_peek(cursor) == KEY_STRUCT)
        return read_glsl_variables(parser, &qualifiers);
    if (storage == KEY_CONST)
        return read_glsl_constants(parser, &qualifiers);
    return skip_glsl_declaration(parser, storage != 0);
}

bool vtx_glsl_read(source_unit *unit, const source_token *tokens) {
    glsl_reader reader = {
        .parser = {
            .cursor = {.unit = unit, .next = tokens, .read_operand = vtx_constant_read_operand},
            .unit = unit,
            .find_builtin = vtx_glsl_find_builtin,
            .read_type = read_glsl_type}};
    source_parser *parser = &reader.parser;
    parser->scope = &parser->global;
    reader.workgroup = vtx_glsl_declare_workgroup(parser);
    if (!reader.workgroup)
        return false;
    while (source_peek(&parser->cursor) != CODE_END)
        if (!read_glsl_declaration(&reader))
            return false;
    for (size_t i = 0; i < reader.references.count; i++)
        if (!vtx_shader_add_block(unit->shader, (vtx_block *)reader.references.items + i,
                                  unit->error))
            return false;
    uint32_t size[3] = {0};
    for (size_t i = 0; !reader.workgroup->problem && i < VTX_COUNTOF(size); i++)
        size[i] = (uint32_t)reader.workgroup->as.value.as.components[i].bits;
    return unit->desc->stage == 0 || vtx_binding_add_stage(parser, size, tokens->at);
}
