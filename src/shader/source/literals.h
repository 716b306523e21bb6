/* The value of a number as GLSL and HLSL write it. */
#ifndef VTX_SHADER_SOURCE_LITERALS_H
#define VTX_SHADER_SOURCE_LITERALS_H

#include "shader/source/values.h"

/* Integers have 64 bits if `is_wide`, and else only where their suffix or their size says so. */
bool vtx_literal_value(const source_unit *unit, const source_token *number, bool is_wide,
                       source_value *value);

#endif
