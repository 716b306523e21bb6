/* Static assertions about a user's own C or C++ struct. */
#ifndef VTX_EMIT_ASSERTIONS_H
#define VTX_EMIT_ASSERTIONS_H

#include "core/base/text.h"
#include "vtxlayout/emit.h"

/* Fails only if a name cannot be written, and then in the same way whatever `text` is. */
bool vtx_write_assertions(const vtx_assertions_desc *desc, vtx_text *text, vtx_error *error);

#endif
