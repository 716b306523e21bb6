/* The names in a text: the user's are checked, so that they never become code, and those of structs
 * and variables are made unique. */
#ifndef VTX_EMIT_NAMES_H
#define VTX_EMIT_NAMES_H

#include "core/base/text.h"
#include "emit/plan.h"

/* How many bytes at the start of the text are an ASCII identifier. */
size_t vtx_identifier_length(const char *text);

/* A member's name without a compiler's mark. */
const char *vtx_emitted_name(const char *name);

/* `trail` ends at a member of `layout`. */
bool vtx_check_member_name(vtx_language language, const vtx_layout *layout, const vtx_trail *trail,
                           vtx_error *error);
/* These two take "", for which a name will be made up. */
bool vtx_check_struct_name(const vtx_plan *plan, const char *name, const vtx_trail *trail);
bool vtx_check_variable_name(const vtx_plan *plan, const char *name);

/* For a plan that has all of its structs. */
void vtx_choose_names(vtx_plan *plan);

void vtx_put_struct_name(vtx_text *text, const vtx_planned *planned);
void vtx_put_variable_name(vtx_text *text, const vtx_planned *planned);

/* "[2][3]". A runtime length is `runtime`, between its brackets. */
void vtx_put_lengths(vtx_text *text, const uint32_t array[VTX_MAX_ARRAY_RANK], const char *runtime);

#endif
