/* The one call that needs every reader. It has a file of its own, so that a program that reads only
 * one language links only that reader. */
#include "shader/shader.h"

#include "core/base/fail.h"
#include "shader/source/source.h"

vtx_shader *vtx_shader_create(const vtx_shader_desc *desc, const vtx_allocator *allocator,
                              vtx_error *error) {
    if (!desc) {
        vtx_report(error, VTX_ERROR_ARGUMENT, "desc: is NULL");
        return NULL;
    }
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
