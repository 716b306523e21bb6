/* The one call that needs every reader. It has a file of its own, so that a program that reads only
 * one language links only that reader. */
#include "shader/shader.h"

#include "core/base/fail.h"
#include "shader/source/source.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static vtx_shader *read_in_its_language(const vtx_shader_desc *desc, const vtx_allocator *allocator,
                                        vtx_error *error) {
    switch (desc->language) {
    case VTX_LANGUAGE_SPIRV:
        return vtx_shader_read(vtx_read_spirv, "SPIR-V code", desc, allocator, error);
    case VTX_LANGUAGE_WGSL:
        return vtx_shader_read(vtx_read_wgsl, "WGSL text", desc, allocator, error);
    case VTX_LANGUAGE_GLSL:
        return vtx_shader_read(vtx_read_source, "GLSL text", desc, allocator, error);
    case VTX_LANGUAGE_HLSL:
        return vtx_shader_read(vtx_read_source, "HLSL text", desc, allocator, error);
    default:
        vtx_report(error, VTX_ERROR_ARGUMENT,
                   "language: must be VTX_LANGUAGE_SPIRV, _WGSL, _GLSL or _HLSL");
        return NULL;
    }
}

/* The id of the constant of that name, if another constant has it too; else VTX_NO_CONSTANT_ID. */
static uint32_t shared_constant_id(const vtx_shader *shader, const char *name) {
    const vtx_constant *constants = shader->constants.items;
    size_t named = 0;
    while (named < shader->constants.count && strcmp(constants[named].name, name) != 0)
        named++;
    for (size_t i = 0; named < shader->constants.count && i < shader->constants.count; i++)
        if (i != named && constants[i].id == constants[named].id)
            return constants[i].id;
    return VTX_NO_CONSTANT_ID;
}

/* Lists the desc's defines, and after each that names a shared id, the same again by that id. The
 * list is in the shader's pool. */
static bool add_defines_by_id(vtx_shader *shader, const vtx_shader_desc *desc, vtx_list *defines,
                              vtx_error *error) {
    const size_t id_size = sizeof "4294967295";
    for (size_t i = 0; i < desc->define_count; i++) {
        vtx_define define = desc->defines[i];
        const uint32_t id = shared_constant_id(shader, define.name);
        if (!vtx_list_push(defines, &shader->pool, &define, sizeof define, error))
            return false;
        if (id == VTX_NO_CONSTANT_ID)
            continue;
        char *digits = vtx_allocate_name(&shader->pool, id_size, error);
        if (!digits)
            return false;
        snprintf(digits, id_size, "%" PRIu32, id);
        define.name = digits;
        if (!vtx_list_push(defines, &shader->pool, &define, sizeof define, error))
            return false;
    }
    return true;
}

static bool names_a_shared_id(const vtx_shader *shader, const vtx_shader_desc *desc) {
    for (size_t i = 0; i < desc->define_count; i++)
        if (shared_constant_id(shader, desc->defines[i].name) != VTX_NO_CONSTANT_ID)
            return true;
    return false;
}

vtx_shader *vtx_shader_create(const vtx_shader_desc *desc, const vtx_allocator *allocator,
                              vtx_error *error) {
    if (!desc) {
        vtx_report(error, VTX_ERROR_ARGUMENT, "desc: is NULL");
        return NULL;
    }
    vtx_shader *first = read_in_its_language(desc, allocator, error);
    if (!first || !names_a_shared_id(first, desc))
        return first;
    /* A pipeline sets an id, and so every constant that has it, such as local_size_x_id's. The name
     * that leads to the id may be declared last, so it takes a second reading. */
    vtx_shader *second = NULL;
    vtx_list defines = {0};
    if (add_defines_by_id(first, desc, &defines, error)) {
        vtx_shader_desc by_id = *desc;
        by_id.defines = defines.items;
        by_id.define_count = defines.count;
        second = read_in_its_language(&by_id, allocator, error);
    }
    vtx_shader_destroy(first);
    return second;
}
