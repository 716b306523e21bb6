/* The steps of reading a module, and its variables. */
#include "shader/wgsl/reflect.h"

#include "core/layout/range.h"

const char *vtx_wgsl_keep_name(wgsl_module *module, wgsl_span name) {
    const wgsl_lexer *lexer = &module->lexer;
    const char *copy =
        vtx_shader_keep_name(module->shader, lexer->text + name.at, name.length, lexer->error);
    if (!copy)
        vtx_wgsl_locate(lexer, name.at);
    return copy;
}

const char *vtx_wgsl_name_or_none(wgsl_module *module, wgsl_span name) {
    return name.length <= VTX_MAX_NAME_LENGTH ? vtx_wgsl_keep_name(module, name) : "";
}

/* Out of line, as is the next one, so that the value stays out of the recursion over structs. */
VTX_NOINLINE bool vtx_wgsl_read_attribute(wgsl_module *module, wgsl_expression argument,
                                          const char *name, uint32_t least, uint32_t *integer) {
    wgsl_value value;
    return !wgsl_is_present(argument) ||
           (vtx_wgsl_evaluate(module, argument, &value) &&
            vtx_wgsl_need_integer(&module->lexer, &value, name, least, integer));
}

VTX_NOINLINE bool vtx_wgsl_read_type(wgsl_module *module, wgsl_expression expression,
                                     wgsl_type *type) {
    wgsl_value value;
    if (!vtx_wgsl_evaluate(module, expression, &value) ||
        !vtx_wgsl_need_type(&module->lexer, &value))
        return false;
    *type = value.as.type;
    return true;
}

static bool read_binding(wgsl_module *module, const wgsl_declaration *variable, uint32_t *set,
                         uint32_t *binding) {
    const wgsl_lexer *lexer = &module->lexer;
    if (!wgsl_is_present(variable->group) || !wgsl_is_present(variable->binding))
        return WGSL_FAIL(lexer, variable->name.at, VTX_ERROR_PARSE,
                         "%.*s needs @group and @binding", WGSL_SHOW(lexer, variable->name));
    return vtx_wgsl_read_attribute(module, variable->group, "@group", 0, set) &&
           vtx_wgsl_read_attribute(module, variable->binding, "@binding", 0, binding);
}

/* Leaves the layout NULL for a `buffer`, which function bodies give types to. */
static bool read_buffer_type(wgsl_module *module, const wgsl_declaration *variable,
                             vtx_block *block) {
    const wgsl_lexer *lexer = &module->lexer;
    wgsl_type type;
    if (!vtx_wgsl_read_type(module, variable->type, &type))
        return false;
    block->count = type.descriptors != 0 ? type.descriptors : 1;
    if (type.opaque.kind == VTX_RESOURCE_STORAGE_BUFFER)
        return true;
    if (vtx_wgsl_need_data(lexer, &type))
        block->layout = vtx_wgsl_lay_out(module, variable, &type);
    if (!block->layout)
        return false;
    if (!type.structure && type.array[0] == 0)
        block->min_binding_size = block->layout->size; /* a vec3f alone is not padded */
    const vtx_member *elements = vtx_runtime_array(block->layout);
    return !elements || block->kind == VTX_BLOCK_STORAGE ||
           WGSL_FAIL(lexer, variable->name.at, VTX_ERROR_UNSUPPORTED,
                     "%.100s: a runtime-sized array needs var<storage>", elements->name);
}

static bool read_buffer(wgsl_module *module, const wgsl_declaration *variable) {
    const wgsl_lexer *lexer = &module->lexer;
    vtx_block block = {.name = vtx_wgsl_keep_name(module, variable->name),
                       .kind = variable->block_kind,
                       .stages = variable->users.stages,
                       .entry_points = variable->users.entry_points,
                       .origin = vtx_wgsl_origin(lexer, variable->name.at)};
    const bool is_bound = block.kind != VTX_BLOCK_PUSH_CONSTANT;
    if (!block.name || !vtx_wgsl_check_stray(lexer, variable->stray) ||
        (is_bound && !read_binding(module, variable, &block.set, &block.binding)) ||
        !read_buffer_type(module, variable, &block))
        return false;
    if (!is_bound)
        return !block.layout || vtx_shader_add_block(module->shader, &block, lexer->error);
    vtx_resource resource = vtx_resource_of_block(&block);
    resource.readable = variable->access & WGSL_READ;
    resource.writable &= (variable->access & WGSL_WRITE) != 0;
    return vtx_shader_add_resource(module->shader, &resource, lexer->error);
}

static bool describe_handle(wgsl_module *module, const wgsl_declaration *variable,
                            vtx_resource *resource) {
    wgsl_type type;
    if (!read_binding(module, variable, &resource->set, &resource->binding) ||
        !vtx_wgsl_check_stray(&module->lexer, variable->stray) ||
        !wgsl_is_present(variable->type) || !vtx_wgsl_read_type(module, variable->type, &type))
        return false;
    const wgsl_opaque *opaque = &type.opaque;
    resource->kind =
        opaque->kind == VTX_RESOURCE_STORAGE_BUFFER ? VTX_RESOURCE_UNKNOWN : opaque->kind;
    resource->count = type.descriptors != 0 ? type.descriptors : 1;
    resource->readable = opaque->access & WGSL_READ;
    resource->writable = opaque->access & WGSL_WRITE;
    resource->dimension = opaque->dimension;
    resource->arrayed = opaque->arrayed;
    resource->multisampled = opaque->multisampled;
    resource->depth = opaque->depth;
    resource->sampled =
        variable->is_sampled && !opaque->multisampled &&
        (opaque->kind == VTX_RESOURCE_TEXTURE || opaque->kind == VTX_RESOURCE_EXTERNAL_TEXTURE);
    resource->sample_type = opaque->sample_type;
    resource->format = opaque->format;
    return true;
}

/* A texture, a sampler or the like. */
static bool read_handle(wgsl_module *module, const wgsl_declaration *variable) {
    vtx_resource resource = {.name = vtx_wgsl_name_or_none(module, variable->name),
                             .binding = VTX_NO_BINDING,
                             .stages = variable->users.stages,
                             .entry_points = variable->users.entry_points,
                             .origin = vtx_wgsl_origin(&module->lexer, variable->name.at)};
    return resource.name &&
           (describe_handle(module, variable, &resource) || wgsl_can_go_on(module)) &&
           vtx_shader_add_resource(module->shader, &resource, module->lexer.error);
}

static bool read_wgsl_variables(wgsl_module *module) {
    const wgsl_declaration *declarations = module->declarations.items;
    for (size_t i = 0; i < module->declarations.count; i++) {
        const wgsl_declaration *next = &declarations[i];
        if ((next->kind == WGSL_BLOCK && !read_buffer(module, next)) ||
            (next->kind == WGSL_HANDLE && !read_handle(module, next)))
            return false;
    }
    return true;
}

static bool list_structs_and_overrides(wgsl_module *module) {
    wgsl_declaration *declarations = module->declarations.items;
    for (size_t i = 0; i < module->declarations.count; i++) {
        wgsl_declaration *next = &declarations[i];
        if ((next->kind == WGSL_STRUCT && !vtx_wgsl_list_struct(module, next)) ||
            (next->kind == WGSL_OVERRIDE && !vtx_wgsl_list_override(module, next)))
            return false;
    }
    return true;
}

/* The overrides have their defaults so far. Here they take the caller's values. */
static bool read_wgsl_entry_points(wgsl_module *module) {
    wgsl_declaration *declarations = module->declarations.items;
    for (size_t i = 0; i < module->declarations.count; i++)
        if (declarations[i].kind == WGSL_OVERRIDE) {
            declarations[i].evaluated = declarations[i].given;
            declarations[i].failure = NULL;
        }
    for (size_t i = 0; i < module->declarations.count; i++)
        if (declarations[i].stage != 0 && !vtx_wgsl_read_entry_point(module, &declarations[i]))
            return false;
    return true;
}

bool vtx_read_wgsl(vtx_shader *shader, const vtx_shader_desc *desc, vtx_pool *scratch,
                   vtx_error *error) {
    wgsl_module module = {.desc = desc, .shader = shader, .scratch = scratch};
    return vtx_wgsl_start(&module.lexer, desc->code, (uint32_t)desc->size, shader->file, scratch,
                          error) &&
           vtx_wgsl_parse(&module) && vtx_wgsl_find_users(&module) &&
           read_wgsl_variables(&module) && list_structs_and_overrides(&module) &&
           read_wgsl_entry_points(&module);
}

vtx_shader *vtx_shader_from_wgsl(const char *text, size_t size, const vtx_allocator *allocator,
                                 vtx_error *error) {
    const vtx_shader_desc desc = {.language = VTX_LANGUAGE_WGSL, .code = text, .size = size};
    return vtx_shader_read(vtx_read_wgsl, "WGSL text", &desc, allocator, error);
}
