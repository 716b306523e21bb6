/* Declares WGSL's structs, and chooses the rules of a buffer. */
#include "shader/wgsl/reflect.h"

static bool declare_wgsl_struct(wgsl_module *module, wgsl_declaration *structure, wgsl_span use);

/* Out of line, as is the next one, so that the locals stay out of the recursion. */
static VTX_NOINLINE bool begin_wgsl_struct(wgsl_module *module, wgsl_declaration *owner,
                                           size_t capacity) {
    const wgsl_lexer *lexer = &module->lexer;
    const char *name = vtx_wgsl_keep_name(module, owner->name);
    if (name)
        owner->declared = vtx_shader_begin_struct(
            module->shader, name, vtx_wgsl_origin(lexer, owner->name.at), capacity, lexer->error);
    return name && owner->declared;
}

/* A struct that the type holds has been declared. */
static VTX_NOINLINE bool add_wgsl_field(wgsl_module *module, const wgsl_member *member,
                                        const wgsl_type *type, wgsl_declaration *owner) {
    const vtx_type_info scalar = vtx_type_describe(vtx_type_describe(type->plain).scalar);
    vtx_field field = {.name = vtx_wgsl_keep_name(module, member->name), .type = type->plain};
    memcpy(field.array, type->array, sizeof field.array);
    if (!field.name || !vtx_wgsl_read_attribute(module, member->align, "@align", 1, &field.align) ||
        !vtx_wgsl_read_attribute(module, member->size, "@size", 1, &field.size))
        return false;
    owner->has_64_bits |= scalar.size == 8;
    owner->has_bool |= scalar.scalar == VTX_BOOL;
    if (type->structure) {
        field.nested = &type->structure->declared->desc;
        owner->has_64_bits |= type->structure->has_64_bits;
        owner->has_bool |= type->structure->has_bool;
    }
    vtx_struct_add_field(owner->declared, &field, vtx_wgsl_origin(&module->lexer, member->name.at));
    return true;
}

static bool add_wgsl_member(wgsl_module *module, wgsl_member *member, wgsl_declaration *owner) {
    wgsl_type type;
    if (!vtx_wgsl_check_stray(&module->lexer, member->stray) ||
        !vtx_wgsl_read_type(module, member->type, &type) ||
        !vtx_wgsl_need_data(&module->lexer, &type))
        return false;
    if (type.descriptors != 0)
        return WGSL_FAIL(&module->lexer, member->name.at, VTX_ERROR_PARSE,
                         "only a variable can be a binding_array");
    member->structure = type.structure;
    return (!type.structure || declare_wgsl_struct(module, type.structure, member->name)) &&
           add_wgsl_field(module, member, &type, owner);
}

static bool add_wgsl_members(wgsl_module *module, wgsl_declaration *structure) {
    const wgsl_lexer *lexer = &module->lexer;
    if (structure->member_count == 0)
        return WGSL_FAIL(lexer, structure->name.at, VTX_ERROR_PARSE, "struct %.*s is empty",
                         WGSL_SHOW(lexer, structure->name));
    if (!vtx_wgsl_check_stray(lexer, structure->stray) ||
        !begin_wgsl_struct(module, structure, structure->member_count))
        return false;
    for (uint32_t i = 0; i < structure->member_count; i++)
        if (!add_wgsl_member(module, wgsl_member_of(module, structure, i), structure))
            return false;
    return true;
}

static bool declare_wgsl_struct(wgsl_module *module, wgsl_declaration *structure, wgsl_span use) {
    const wgsl_lexer *lexer = &module->lexer;
    if (structure->failure)
        return vtx_wgsl_fail_again(module, structure);
    if (structure->in_progress)
        return WGSL_FAIL(lexer, use.at, VTX_ERROR_PARSE, "struct %.*s contains itself",
                         WGSL_SHOW(lexer, structure->name));
    if (structure->declared)
        return true;
    if (module->depth == VTX_MAX_NESTING)
        return WGSL_FAIL(lexer, use.at, VTX_ERROR_LIMIT, "structs are nested more than %d deep",
                         VTX_MAX_NESTING);
    structure->in_progress = true;
    module->depth++;
    const bool declared = add_wgsl_members(module, structure);
    module->depth--;
    structure->in_progress = false;
    if (!declared)
        structure->failure = vtx_wgsl_keep_failure(module);
    return declared;
}

/* Whether the struct meets the extra conditions of the uniform address space. Each struct is tried
 * once. Memory that runs out gives false too, with that status. */
static bool suits_uniform(wgsl_module *module, wgsl_declaration *structure, uint32_t depth) {
    if (structure->needs_standard_layout || depth == VTX_MAX_NESTING)
        return false;
    if (structure->declared->layouts[VTX_RULES_WGSL_UNIFORM])
        return true;
    structure->needs_standard_layout = true;
    for (uint32_t i = 0; i < structure->member_count; i++) {
        wgsl_declaration *inner = wgsl_member_of(module, structure, i)->structure;
        if (inner && !suits_uniform(module, inner, depth + 1))
            return false;
    }
    structure->needs_standard_layout = !vtx_shader_place(
        module->shader, structure->declared, VTX_RULES_WGSL_UNIFORM, module->lexer.error);
    return !structure->needs_standard_layout;
}

/* A variable whose type is no struct is laid out as a struct of that one member. */
static bool wrap_variable(wgsl_module *module, const wgsl_type *type, wgsl_declaration *wrapper) {
    const wgsl_member member = {.name = wrapper->name};
    return begin_wgsl_struct(module, wrapper, 1) && add_wgsl_field(module, &member, type, wrapper);
}

const vtx_layout *vtx_wgsl_lay_out(wgsl_module *module, const wgsl_declaration *variable,
                                   const wgsl_type *type) {
    vtx_error *error = module->lexer.error;
    wgsl_declaration wrapper = {.name = variable->name};
    wgsl_declaration *root = type->structure && type->array[0] == 0 ? type->structure : &wrapper;
    if ((type->structure && !declare_wgsl_struct(module, type->structure, variable->name)) ||
        (root == &wrapper && !wrap_variable(module, type, &wrapper)))
        return NULL;
    vtx_rules rules = VTX_RULES_WGSL_STORAGE;
    if (root->has_64_bits && !root->has_bool)
        rules = VTX_RULES_STD430; /* wgpu's types, which WGSL lacks; the offsets are the same */
    else if (variable->block_kind == VTX_BLOCK_UNIFORM && !module->uniform_buffer_standard_layout &&
             (!type->structure || suits_uniform(module, type->structure, 0)) &&
             suits_uniform(module, root, 0))
        rules = VTX_RULES_WGSL_UNIFORM;
    const vtx_layout *layout = wgsl_can_go_on(module)
                                   ? vtx_shader_place(module->shader, root->declared, rules, error)
                                   : NULL;
    if (!layout && error->status == VTX_ERROR_ARGUMENT)
        error->status = VTX_ERROR_PARSE;
    return layout;
}

bool vtx_wgsl_list_struct(wgsl_module *module, wgsl_declaration *structure) {
    vtx_error *error = module->lexer.error;
    if (declare_wgsl_struct(module, structure, structure->name))
        return vtx_shader_add_struct(module->shader, structure->declared, error);
    const char *name =
        wgsl_can_go_on(module) ? vtx_wgsl_name_or_none(module, structure->name) : NULL;
    return name && vtx_shader_omit_struct(module->shader, name, error);
}
