/* The text of GLSL, WGSL, HLSL and MSL. */
#ifndef VTX_EMIT_SHADING_H
#define VTX_EMIT_SHADING_H

#include "core/base/text.h"
#include "emit/plan.h"

void vtx_write_shading_language(const vtx_plan *plan, vtx_text *text);

#endif
