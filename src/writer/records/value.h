/* The planner's leaves: which scalars, vectors and matrices convert, and by which moves. */
#ifndef VTX_WRITER_RECORDS_VALUE_H
#define VTX_WRITER_RECORDS_VALUE_H

#include "writer/records/planner.h"

/* Plans one value of each member, at these offsets from the records' starts. */
bool vtx_plan_value(vtx_planner *planner, const vtx_member *to, const vtx_member *from,
                    uint32_t to_offset, uint32_t from_offset);

/* Whether vtx_plan_value would succeed, without options. */
bool vtx_value_converts(const vtx_member *to, const vtx_member *from);

/* From the start of one of the member's values to the end of its last component. */
uint32_t vtx_value_size(const vtx_member *member);

#endif
