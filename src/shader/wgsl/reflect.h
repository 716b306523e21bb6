/* From a parsed WGSL module to what the shader hands out.
 *
 * Blocks and vertex inputs are needed, so a failure in one of them fails the shader. One in any
 * other resource, struct or override leaves only that unknown. */
#ifndef VTX_SHADER_WGSL_REFLECT_H
#define VTX_SHADER_WGSL_REFLECT_H

#include "shader/wgsl/value.h"

/* reflect.c. A copy of the name in the shader's pool. */
const char *vtx_wgsl_keep_name(wgsl_module *module, wgsl_span name);

/* The same, but a name that is too long is "", for what must not fail the shader. */
const char *vtx_wgsl_name_or_none(wgsl_module *module, wgsl_span name);

/* Evaluates an attribute's argument; leaves *integer alone if the attribute is absent. */
bool vtx_wgsl_read_attribute(wgsl_module *module, wgsl_expression argument, const char *name,
                             uint32_t least, uint32_t *integer);
bool vtx_wgsl_read_type(wgsl_module *module, wgsl_expression expression, wgsl_type *type);

/* After a failure in something that is not needed: whether to go on. */
static inline bool wgsl_can_go_on(const wgsl_module *module) {
    return module->lexer.error->status != VTX_ERROR_MEMORY;
}

/* uses.c */
bool vtx_wgsl_find_users(wgsl_module *module);

/* structs.c. The layout of a buffer variable of this type. */
const vtx_layout *vtx_wgsl_lay_out(wgsl_module *module, const wgsl_declaration *variable,
                                   const wgsl_type *type);
bool vtx_wgsl_list_struct(wgsl_module *module, wgsl_declaration *structure);

/* entry_points.c */
bool vtx_wgsl_list_override(wgsl_module *module, wgsl_declaration *override);
bool vtx_wgsl_read_entry_point(wgsl_module *module, const wgsl_declaration *function);

#endif
