/* Plans the sources whose weights share one unit_sum. */
#ifndef VTX_WRITER_RECORDS_SUMS_H
#define VTX_WRITER_RECORDS_SUMS_H

#include "writer/records/binding.h"
#include "writer/records/planner.h"

/* The sum that the sources so far belong to. It starts as zero. */
typedef struct vtx_weight_sum {
    uint64_t weights;
    vtx_type scalar;
} vtx_weight_sum;

/* Whether the member is an array whose elements share a unit_sum. A longer one is a table of
 * vertices, each with a sum of its own. */
bool vtx_is_one_sum(const vtx_member *member);

/* Before the stream of a source that is in a sum: starts the sum, unless the source continues one.
 */
bool vtx_prepare_sum(vtx_planner *planner, const vtx_source *source, const char *name,
                     vtx_weight_sum *sum);

/* Then, in place of vtx_plan_pair. */
bool vtx_plan_summed(vtx_planner *planner, const vtx_bound_source *binding, vtx_weight_sum *sum);

#endif
