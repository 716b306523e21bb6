/* C structs. Every byte is declared, so no compiler's own padding comes into it. */
#ifndef VTX_EMIT_C_H
#define VTX_EMIT_C_H

#include "core/base/text.h"
#include "emit/plan.h"

/* The stride; but under EXPLICIT rules, where a member ends with its data, also the padding of the
 * last element of an array that comes last. */
uint32_t vtx_c_full_size(const vtx_layout *layout);

/* Checks the walk's member, and makes `owner` end with it. `trail` ends at the member. */
bool vtx_c_add_member(const vtx_plan *plan, vtx_planned *owner, const vtx_walk *walk,
                      const vtx_trail *trail);
void vtx_c_finish_struct(vtx_planned *planned);

/* A static_assert, which suits MSL too. */
void vtx_put_size_assertion(vtx_text *text, const vtx_planned *planned, uint32_t size);

void vtx_write_c(const vtx_plan *plan, vtx_text *text);

#endif
