/* What indices choose. They must be valid. */
#ifndef TESTS_WRITER_MODEL_STEPS_H
#define TESTS_WRITER_MODEL_STEPS_H

#include <vtxlayout.h>

#define NO_INDEX SIZE_MAX /* a restart */

/* With base_vertex. NULL indices choose the step's own number. */
size_t index_of_step(const vtx_indices *indices, size_t step);

/* One more than the greatest index of the range's steps; 0 if they have none. */
size_t index_reach(const vtx_indices *indices, vtx_range range);

/* Whether a later step of the range has the same record. */
bool step_is_overwritten(vtx_range range, size_t step);

#endif
