/* The rules for a struct that no block gives any, or that blocks lay out in different ways. */
#ifndef WEB_LONE_STRUCT_H
#define WEB_LONE_STRUCT_H

#include <vtxlayout.h>

/* If `vertex_function` takes the struct, its attributes in vertex packing. Otherwise the struct as
 * a uniform of the shader's language, or as storage where a uniform cannot hold it. `source` is
 * what the shader was read from, and `vertex_function` may be NULL. */
const vtx_layout *lay_out_lone_struct(const vtx_struct_desc *desc, const vtx_shader_desc *source,
                                      const char *vertex_function, vtx_error *error);

#endif
