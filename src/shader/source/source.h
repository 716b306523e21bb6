/* The reader of GLSL and HLSL source. */
#ifndef VTX_SHADER_SOURCE_SOURCE_H
#define VTX_SHADER_SOURCE_SOURCE_H

#include "shader/shader.h"

vtx_reader vtx_read_source;

#endif
