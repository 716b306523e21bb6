/* The marks that compilers put on names in SPIR-V. The public vtx_source_name is here too. */
#ifndef VTX_LANGUAGE_MARKS_H
#define VTX_LANGUAGE_MARKS_H

#include "vtxlayout/inspect.h"

/* DXC names a vertex input after its semantic, as in in.var.TEXCOORD0. */
#define VTX_DXC_INPUT_PREFIX "in.var."

/* True if a compiler made the name up or marked it, so that no user can rename it. */
bool vtx_is_compilers_name(const char *name);

/* True for the name of a struct in which Slang wraps one matrix or one array. */
bool vtx_is_wrapper_name(const char *name);

/* The length of a struct's name without the suffix by which Slang tells one layout of it from
 * another: 5 for Light_std140. */
size_t vtx_length_without_layout_suffix(const char *name);

/* True if `name` is what the source calls the struct that SPIR-V calls `type_name`. */
bool vtx_type_is_called(const char *type_name, const char *name);

#endif
