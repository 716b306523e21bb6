/* A shader's resources, stages and constants, and what their kinds are called. */
#include "shader/shader.h"

const vtx_resource *vtx_shader_resources(const vtx_shader *shader, size_t *count) {
    return VTX_SHADER_LIST(shader, resources, count);
}

const vtx_stage_info *vtx_shader_stages(const vtx_shader *shader, size_t *count) {
    return VTX_SHADER_LIST(shader, stages, count);
}

const vtx_constant *vtx_shader_constants(const vtx_shader *shader, size_t *count) {
    return VTX_SHADER_LIST(shader, constants, count);
}

const char *vtx_stage_name(vtx_stage stage) {
    static const char *const names[] = {
        "vertex",
        "tessellation_control",
        "tessellation_evaluation",
        "geometry",
        "fragment",
        "compute",
        "task",
        "mesh",
        "raygen",
        "any_hit",
        "closest_hit",
        "miss",
        "intersection",
        "callable",
    };
    for (size_t bit = 0; bit < VTX_COUNTOF(names); bit++)
        if ((uint32_t)stage == 1U << bit)
            return names[bit];
    return "unknown";
}

const char *vtx_resource_kind_name(vtx_resource_kind kind) {
    static const char *const names[] = {
        [VTX_RESOURCE_UNKNOWN] = "unknown",
        [VTX_RESOURCE_UNIFORM_BUFFER] = "uniform_buffer",
        [VTX_RESOURCE_STORAGE_BUFFER] = "storage_buffer",
        [VTX_RESOURCE_TEXTURE] = "texture",
        [VTX_RESOURCE_STORAGE_TEXTURE] = "storage_texture",
        [VTX_RESOURCE_SAMPLER] = "sampler",
        [VTX_RESOURCE_COMBINED_SAMPLER] = "combined_sampler",
        [VTX_RESOURCE_TEXEL_BUFFER] = "texel_buffer",
        [VTX_RESOURCE_STORAGE_TEXEL_BUFFER] = "storage_texel_buffer",
        [VTX_RESOURCE_INPUT_ATTACHMENT] = "input_attachment",
        [VTX_RESOURCE_ACCELERATION_STRUCTURE] = "acceleration_structure",
        [VTX_RESOURCE_EXTERNAL_TEXTURE] = "external_texture",
    };
    return names[(size_t)kind < VTX_COUNTOF(names) ? kind : VTX_RESOURCE_UNKNOWN];
}
