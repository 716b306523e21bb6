/* GLSL's specialization constants, and the size of the workgroup, which they can set. */
#ifndef VTX_SHADER_SOURCE_GLSL_SPECIALIZATION_H
#define VTX_SHADER_SOURCE_GLSL_SPECIALIZATION_H

#include "shader/source/glsl/qualifiers.h"

/* Lists a constant that has just been defined, and gives it the caller's value if there is one. */
bool vtx_glsl_specialize(source_parser *parser, const source_token *name, uint32_t id,
                         source_symbol *constant);

/* Declares gl_WorkGroupSize as (1, 1, 1). */
source_symbol *vtx_glsl_declare_workgroup(source_parser *parser);

/* Obeys `layout(local_size_x = ...) in;`. */
bool vtx_glsl_size_workgroup(source_parser *parser, const glsl_qualifiers *qualifiers,
                             source_symbol *workgroup);

#endif
