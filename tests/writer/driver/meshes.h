/* Adds indices, swizzles, scaled integers and shared sums to a scenario's job, at random. */
#ifndef TESTS_WRITER_DRIVER_MESHES_H
#define TESTS_WRITER_DRIVER_MESHES_H

#include "scenario.h"

/* For a source whose type is drawn, before its stride is. */
void draw_swizzle_or_scaled_integers(scenario *s, vtx_source *source, vtx_type member_type);

/* For sources in their final order. It also keeps each sum within VTX_MAX_WEIGHTS. */
void draw_sums(scenario *s);

/* For a job with its range. The layout has room for `records` of them. */
void draw_indices(scenario *s, size_t records);

#endif
