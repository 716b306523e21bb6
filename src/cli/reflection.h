/* What a shader has besides its blocks, for people. */
#ifndef CLI_REFLECTION_H
#define CLI_REFLECTION_H

#include "style.h"

bool has_workgroups(const vtx_stage_info *stage);

/* Vertex inputs, resources, entry points and constants, each after an empty line. */
void put_reflection(const terminal *to, const vtx_shader *shader, vtx_language language);

/* These two serve the JSON as well. The name is "" for VTX_DIMENSION_NONE. */
const char *dimension_name(vtx_dimension dimension);
/* As JSON has it. Empty if there is none, or if it is not finite. */
phrase default_value(const vtx_constant *constant);

#endif
