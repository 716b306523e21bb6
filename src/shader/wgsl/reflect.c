/* From a parsed WGSL module to blocks and vertex inputs. */
#include "shader/shader.h"
#include "shader/wgsl/value.h"

typedef struct reader {
    wgsl_module module;
    vtx_shader *shader;
} reader;

static wgsl_member *member_of(const reader *wgsl, const wgsl_declaration *owner, uint32_t index) {
    return (wgsl_member *)wgsl->module.members.items + owner->first_member + index;
}

/* For the failure of a call that knows nothing of the text. */
static bool blame(const reader *wgsl, wgsl_span name) {
    if (wgsl->module.lexer.error->status != VTX_ERROR_MEMORY)
        vtx_wgsl_locate(&wgsl->module.lexer, name.at);
    return false;
}

static bool copy_token(reader *wgsl, vtx_pool *pool, wgsl_span name, const char **copy) {
    char *text = vtx_allocate_name(pool, name.length, wgsl->module.lexer.error);
    if (!text)
        return blame(wgsl, name);
    *copy = memcpy(text, wgsl->module.lexer.text + name.at, name.length);
    return true;
}

/* Leaves *integer alone if the attribute is absent. Out of line, as are the next two, so that
 * their locals stay out of the recursion. */
static VTX_NOINLINE bool read_attribute(reader *wgsl, wgsl_expression argument, const char *name,
                                        uint32_t least, uint32_t *integer) {
    wgsl_value value;
    return !wgsl_is_present(argument) ||
           (vtx_wgsl_evaluate(&wgsl->module, argument, &value) &&
            vtx_wgsl_need_integer(&wgsl->module.lexer, &value, name, least, integer));
}

static VTX_NOINLINE bool read_type(reader *wgsl, wgsl_expression expression, wgsl_type *type) {
    wgsl_value value;
    if (!vtx_wgsl_evaluate(&wgsl->module, expression, &value) ||
        !vtx_wgsl_need_type(&wgsl->module.lexer, &value))
        return false;
    *type = value.as.type;
    return true;
}

static bool declare_struct(reader *wgsl, wgsl_declaration *structure, wgsl_span use);

static bool add_field(reader *wgsl, wgsl_span name, const wgsl_type *type, vtx_field *field,
                      vtx_declared_struct *owner) {
    field->type = type->plain;
    memcpy(field->array, type->array, sizeof field->array);
    if (!copy_token(wgsl, &wgsl->shader->pool, name, &field->name) ||
        (type->structure && !declare_struct(wgsl, type->structure, name)))
        return false;
    field->nested = type->structure ? &type->structure->declared->desc : NULL;
    vtx_struct_add_field(owner, field, vtx_wgsl_origin(&wgsl->module.lexer, name.at));
    return true;
}

static bool add_wgsl_member(reader *wgsl, const wgsl_member *member, vtx_declared_struct *owner) {
    vtx_field *field = &owner->fields[owner->desc.field_count];
    wgsl_type type;
    if (!read_type(wgsl, member->type, &type) ||
        !read_attribute(wgsl, member->align, "@align", 1, &field->align) ||
        !read_attribute(wgsl, member->size, "@size", 1, &field->size))
        return false;
    if (type.descriptors != 0)
        return WGSL_FAIL(&wgsl->module.lexer, member->name.at, VTX_ERROR_PARSE,
                         "only a variable can be a binding_array");
    return add_field(wgsl, member->name, &type, field, owner);
}

static VTX_NOINLINE vtx_declared_struct *begin_wgsl_struct(reader *wgsl, wgsl_span name,
                                                           size_t capacity) {
    const wgsl_lexer *lexer = &wgsl->module.lexer;
    const char *copy = NULL;
    return copy_token(wgsl, &wgsl->shader->pool, name, &copy)
               ? vtx_shader_begin_struct(wgsl->shader, copy, vtx_wgsl_origin(lexer, name.at),
                                         capacity, lexer->error)
               : NULL;
}

static bool declare_struct(reader *wgsl, wgsl_declaration *structure, wgsl_span use) {
    wgsl_module *module = &wgsl->module;
    const wgsl_lexer *lexer = &module->lexer;
    if (structure->in_progress)
        return WGSL_FAIL(lexer, use.at, VTX_ERROR_PARSE, "struct %.*s contains itself",
                         WGSL_SHOW(lexer, structure->name));
    if (structure->declared)
        return true;
    if (module->depth == VTX_MAX_NESTING)
        return WGSL_FAIL(lexer, use.at, VTX_ERROR_LIMIT, "structs are nested more than %d deep",
                         VTX_MAX_NESTING);
    structure->declared = begin_wgsl_struct(wgsl, structure->name, structure->member_count);
    if (!structure->declared)
        return false;
    structure->in_progress = true;
    module->depth++;
    for (uint32_t i = 0; i < structure->member_count; i++)
        if (!add_wgsl_member(wgsl, member_of(wgsl, structure, i), structure->declared))
            return false;
    module->depth--;
    structure->in_progress = false;
    return true;
}

static bool lay_out_variable(reader *wgsl, const wgsl_declaration *variable, const wgsl_type *type,
                             const vtx_layout **layout) {
    const bool checked =
        variable->block_kind == VTX_BLOCK_UNIFORM && !wgsl->module.uniform_buffer_standard_layout;
    const vtx_rules rules = checked ? VTX_RULES_WGSL_UNIFORM : VTX_RULES_WGSL_STORAGE;
    vtx_declared_struct *declared = NULL;
    if (type->structure && type->array[0] == 0) {
        if (!declare_struct(wgsl, type->structure, variable->name))
            return false;
        declared = type->structure->declared;
    } else {
        vtx_field field = {0};
        declared = begin_wgsl_struct(wgsl, variable->name, 1);
        if (!declared || !add_field(wgsl, variable->name, type, &field, declared))
            return false;
    }
    vtx_error *error = wgsl->module.lexer.error;
    *layout = vtx_shader_place(wgsl->shader, declared, rules, error);
    if (!*layout && error->status == VTX_ERROR_ARGUMENT)
        error->status = VTX_ERROR_PARSE;
    return *layout != NULL;
}

static bool read_block(reader *wgsl, const wgsl_declaration *variable) {
    const wgsl_lexer *lexer = &wgsl->module.lexer;
    vtx_block block = {.kind = variable->block_kind};
    wgsl_type type;
    if (block.kind != VTX_BLOCK_PUSH_CONSTANT &&
        !(wgsl_is_present(variable->group) && wgsl_is_present(variable->binding)))
        return WGSL_FAIL(lexer, variable->name.at, VTX_ERROR_PARSE,
                         "%.*s needs @group and @binding", WGSL_SHOW(lexer, variable->name));
    if (!read_attribute(wgsl, variable->group, "@group", 0, &block.set) ||
        !read_attribute(wgsl, variable->binding, "@binding", 0, &block.binding) ||
        !read_type(wgsl, variable->type, &type) ||
        !lay_out_variable(wgsl, variable, &type, &block.layout))
        return false;
    const vtx_member *last = &block.layout->members[block.layout->member_count - 1];
    if (block.kind != VTX_BLOCK_STORAGE && last->array[0] == VTX_RUNTIME_SIZED)
        return WGSL_FAIL(lexer, variable->name.at, VTX_ERROR_UNSUPPORTED,
                         "%.100s: a runtime-sized array needs var<storage>", last->name);
    block.count = type.descriptors != 0 ? type.descriptors : 1;
    return copy_token(wgsl, &wgsl->shader->pool, variable->name, &block.name) &&
           vtx_shader_add_block(wgsl->shader, &block, lexer->error);
}

/* Many entry points may share a struct, so the member keeps what it came to. */
static bool resolve_input(reader *wgsl, wgsl_member *member) {
    const wgsl_lexer *lexer = &wgsl->module.lexer;
    wgsl_type type;
    if (!wgsl_is_present(member->location))
        return WGSL_FAIL(lexer, member->name.at, VTX_ERROR_PARSE,
                         "vertex input %.*s needs @location or @builtin",
                         WGSL_SHOW(lexer, member->name));
    if (!read_type(wgsl, member->type, &type))
        return false;
    const vtx_type_info info = vtx_type_describe(type.plain);
    if (type.structure || type.array[0] != 0 || type.descriptors != 0 || info.columns > 1 ||
        info.scalar == VTX_BOOL)
        return WGSL_FAIL(lexer, member->name.at, VTX_ERROR_PARSE,
                         "vertex input %.*s must be a number or a vector of numbers",
                         WGSL_SHOW(lexer, member->name));
    vtx_input *input = vtx_pool_allocate(wgsl->module.scratch, 1, sizeof *input, lexer->error);
    if (!input)
        return false;
    input->type = type.plain;
    member->input = input;
    return read_attribute(wgsl, member->location, "@location", 0, &input->location) &&
           copy_token(wgsl, &wgsl->shader->pool, member->name, &input->name);
}

/* *seen counts the entry point's inputs, the built-in ones too. */
static bool read_input(reader *wgsl, wgsl_member *member, uint32_t *seen) {
    const wgsl_lexer *lexer = &wgsl->module.lexer;
    if (++*seen > 2 * VTX_MAX_INPUT_LOCATIONS)
        return WGSL_FAIL(lexer, member->name.at, VTX_ERROR_LIMIT,
                         "a vertex entry point has more than %d inputs", VTX_MAX_INPUT_LOCATIONS);
    if (member->builtin)
        return true;
    if (!member->input && !resolve_input(wgsl, member))
        return false;
    return vtx_shader_add_input(wgsl->shader, member->input, lexer->error) ||
           blame(wgsl, member->name);
}

static bool read_parameter(reader *wgsl, wgsl_member *parameter, uint32_t *seen) {
    wgsl_type type = {0};
    if (!parameter->builtin && !wgsl_is_present(parameter->location) &&
        !read_type(wgsl, parameter->type, &type))
        return false;
    if (!type.structure || type.array[0] != 0)
        return read_input(wgsl, parameter, seen);
    for (uint32_t i = 0; i < type.structure->member_count; i++)
        if (!read_input(wgsl, member_of(wgsl, type.structure, i), seen))
            return false;
    return true;
}

static bool read_entry_point(reader *wgsl, const wgsl_declaration *function) {
    uint32_t seen = 0;
    vtx_stage_info stage = {.stage = VTX_STAGE_VERTEX};
    for (uint32_t i = 0; i < function->member_count; i++)
        if (!read_parameter(wgsl, member_of(wgsl, function, i), &seen))
            return false;
    return copy_token(wgsl, &wgsl->shader->pool, function->name, &stage.name) &&
           (vtx_shader_add_stage(wgsl->shader, &stage, wgsl->module.lexer.error) ||
            blame(wgsl, function->name));
}

static bool read_declarations(reader *wgsl) {
    const wgsl_declaration *declarations = wgsl->module.declarations.items;
    for (size_t i = 0; i < wgsl->module.declarations.count; i++) {
        const wgsl_declaration *next = &declarations[i];
        if ((next->kind == WGSL_BLOCK && !read_block(wgsl, next)) ||
            (next->kind == WGSL_VERTEX_FUNCTION && !read_entry_point(wgsl, next)))
            return false;
    }
    return true;
}

bool vtx_read_wgsl(vtx_shader *shader, const vtx_shader_desc *desc, vtx_pool *scratch,
                   vtx_error *error) {
    reader wgsl = {.module = {.scratch = scratch}, .shader = shader};
    return vtx_wgsl_start(&wgsl.module.lexer, desc->code, (uint32_t)desc->size, shader->file,
                          scratch, error) &&
           vtx_wgsl_parse(&wgsl.module) && read_declarations(&wgsl);
}

vtx_shader *vtx_shader_from_wgsl(const char *text, size_t size, const vtx_allocator *allocator,
                                 vtx_error *error) {
    const vtx_shader_desc desc = {.language = VTX_LANGUAGE_WGSL, .code = text, .size = size};
    return vtx_shader_read(vtx_read_wgsl, "WGSL text", &desc, allocator, error);
}
