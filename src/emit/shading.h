/* The text of GLSL, WGSL, HLSL and MSL. */
#ifndef VTX_EMIT_SHADING_H
#define VTX_EMIT_SHADING_H

#include "emit/plan.h"
#include "emit/text.h"

void vtx_write_shading_language(const vtx_plan *plan, vtx_text *text);

#endif
