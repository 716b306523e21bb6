/* Entry points with their inputs and workgroup sizes, and the overrides that those sizes may use.
 */
#include "shader/wgsl/reflect.h"

#include "shader/constant.h"

/* The declared type, or else that of the default; VTX_TYPE_NONE if it is no scalar. */
static bool describe_override(wgsl_module *module, wgsl_declaration *override,
                              vtx_constant *constant) {
    wgsl_type type = {0};
    wgsl_value value;
    if (!vtx_wgsl_check_stray(&module->lexer, override->stray) ||
        !vtx_wgsl_read_attribute(module, override->id, "@id", 0, &constant->id) ||
        (wgsl_is_present(override->type) && !vtx_wgsl_read_type(module, override->type, &type)))
        return false;
    if (type.array[0] == 0 && vtx_type_describe(type.plain).rows == 1)
        constant->type = type.plain;
    if (!vtx_wgsl_evaluate_override(module, override, &value) || value.as.constant.count > 1)
        return false;
    constant->type = value.as.constant.scalar;
    constant->has_default = true;
    constant->default_bits = vtx_wgsl_bits_of(&value.as.constant);
    constant->default_value = vtx_value_of_bits(constant->type, constant->default_bits);
    return true;
}

bool vtx_wgsl_list_override(wgsl_module *module, wgsl_declaration *override) {
    vtx_error *error = module->lexer.error;
    vtx_constant constant = {.name = vtx_wgsl_name_or_none(module, override->name),
                             .id = VTX_NO_CONSTANT_ID};
    module->allows_overrides = true;
    const bool go_on =
        constant.name && (describe_override(module, override, &constant) || wgsl_can_go_on(module));
    module->allows_overrides = false;
    if (!go_on || !vtx_shader_add_constant(module->shader, &constant, error))
        return false;
    const vtx_define *define = vtx_find_define(module->desc, &constant);
    if (!define || constant.type == VTX_TYPE_NONE)
        return true;
    uint64_t bits = 0;
    wgsl_value *given = vtx_pool_allocate(module->scratch, 1, sizeof *given, error);
    if (!given || !vtx_bits_of_define(define, constant.type, &bits, error))
        return false;
    if (vtx_wgsl_constant_of_bits(constant.type, bits, &given->as.constant))
        override->given = given;
    return true;
}

/* Many entry points may share a struct, so the member keeps what it came to. */
static bool resolve_input(wgsl_module *module, wgsl_member *member) {
    const wgsl_lexer *lexer = &module->lexer;
    wgsl_type type;
    if (!wgsl_is_present(member->location))
        return WGSL_FAIL(lexer, member->name.at, VTX_ERROR_PARSE,
                         "vertex input %.*s needs @location or @builtin",
                         WGSL_SHOW(lexer, member->name));
    if (!vtx_wgsl_read_type(module, member->type, &type))
        return false;
    const vtx_type_info info = vtx_type_describe(type.plain);
    if (type.plain == VTX_TYPE_NONE || type.array[0] != 0 || type.descriptors != 0 ||
        info.columns > 1 || info.scalar == VTX_BOOL)
        return WGSL_FAIL(lexer, member->name.at, VTX_ERROR_PARSE,
                         "vertex input %.*s must be a number or a vector of numbers",
                         WGSL_SHOW(lexer, member->name));
    vtx_input *input = vtx_pool_allocate(module->scratch, 1, sizeof *input, lexer->error);
    if (!input)
        return false;
    input->type = type.plain;
    input->name = vtx_wgsl_keep_name(module, member->name);
    member->input = input;
    return input->name &&
           vtx_wgsl_read_attribute(module, member->location, "@location", 0, &input->location);
}

/* *seen counts the entry point's inputs, the built-in ones too. */
static bool read_input(wgsl_module *module, wgsl_member *member, uint32_t *seen) {
    const wgsl_lexer *lexer = &module->lexer;
    if (++*seen > 2 * VTX_MAX_INPUT_LOCATIONS)
        return WGSL_FAIL(lexer, member->name.at, VTX_ERROR_LIMIT,
                         "a vertex entry point has more than %d inputs", VTX_MAX_INPUT_LOCATIONS);
    if (!vtx_wgsl_check_stray(lexer, member->stray))
        return false;
    if (member->builtin)
        return true;
    if (!member->input && !resolve_input(module, member))
        return false;
    return vtx_shader_add_input(module->shader, member->input, lexer->error) ||
           vtx_blame_origin(vtx_wgsl_origin(lexer, member->name.at), lexer->error);
}

static bool read_parameter(wgsl_module *module, wgsl_member *parameter, uint32_t *seen) {
    wgsl_type type = {0};
    if (!parameter->builtin && !wgsl_is_present(parameter->location) &&
        !vtx_wgsl_read_type(module, parameter->type, &type))
        return false;
    if (!type.structure || type.array[0] != 0)
        return read_input(module, parameter, seen);
    if (!vtx_wgsl_check_stray(&module->lexer, parameter->stray) ||
        !vtx_wgsl_check_stray(&module->lexer, type.structure->stray))
        return false;
    for (uint32_t i = 0; i < type.structure->member_count; i++)
        if (!read_input(module, wgsl_member_of(module, type.structure, i), seen))
            return false;
    return true;
}

static bool read_wgsl_inputs(wgsl_module *module, const wgsl_declaration *function) {
    uint32_t seen = 0;
    if (!vtx_wgsl_check_stray(&module->lexer, function->stray))
        return false;
    for (uint32_t i = 0; i < function->member_count; i++)
        if (!read_parameter(module, wgsl_member_of(module, function, i), &seen))
            return false;
    return true;
}

/* A size that cannot be worked out is 0. */
static bool read_workgroup_size(wgsl_module *module, const wgsl_declaration *function,
                                uint32_t size[3]) {
    module->allows_overrides = true;
    for (size_t i = 0; i < 3 && wgsl_can_go_on(module); i++) {
        size[i] = wgsl_is_present(function->workgroup_size[0]);
        if (!vtx_wgsl_read_attribute(module, function->workgroup_size[i], "@workgroup_size", 1,
                                     &size[i]))
            size[i] = 0;
    }
    module->allows_overrides = false;
    return wgsl_can_go_on(module);
}

bool vtx_wgsl_read_entry_point(wgsl_module *module, const wgsl_declaration *function) {
    const wgsl_lexer *lexer = &module->lexer;
    const bool is_vertex = function->stage == VTX_STAGE_VERTEX;
    vtx_stage_info info = {.stage = function->stage};
    info.name = (is_vertex ? vtx_wgsl_keep_name : vtx_wgsl_name_or_none)(module, function->name);
    if (!info.name || (is_vertex && !read_wgsl_inputs(module, function)) ||
        (vtx_has_workgroups(info.stage) &&
         !read_workgroup_size(module, function, info.workgroup_size)))
        return false;
    return vtx_shader_add_stage(module->shader, &info, lexer->error) ||
           vtx_blame_origin(vtx_wgsl_origin(lexer, function->name.at), lexer->error);
}
