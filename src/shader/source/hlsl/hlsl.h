/* Reads the declarations of HLSL into the unit's shader. */
#ifndef VTX_SHADER_SOURCE_HLSL_HLSL_H
#define VTX_SHADER_SOURCE_HLSL_HLSL_H

#include "shader/source/unit.h"

/* The tokens end with a WORD_END. */
bool vtx_hlsl_read(source_unit *unit, const source_token *tokens);

#endif
