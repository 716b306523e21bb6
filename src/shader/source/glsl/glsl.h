/* Reads the declarations of GLSL into the unit's shader. */
#ifndef VTX_SHADER_SOURCE_GLSL_GLSL_H
#define VTX_SHADER_SOURCE_GLSL_GLSL_H

#include "shader/source/unit.h"

/* The tokens end with a WORD_END. */
bool vtx_glsl_read(source_unit *unit, const source_token *tokens);

#endif
