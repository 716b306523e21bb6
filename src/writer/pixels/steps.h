/* Runs a pixel plan over one row. Call these between vtx_float_mode_enter and
 * vtx_float_mode_leave. */
#ifndef VTX_WRITER_PIXELS_STEPS_H
#define VTX_WRITER_PIXELS_STEPS_H

#include "writer/convert/precise.h"
#include "writer/pixels/plan.h"

/* The plan has at least one step. Only the last one writes to `to`, and none reads it. */
void vtx_convert_pixels(const vtx_pixel_plan *plan, uint8_t *to, const uint8_t *from, size_t count);

/* For a plan that `may_not_fit`: the index of a pixel with a component that the integer format
 * cannot hold, or `count`. The component goes to *unfit. */
size_t vtx_scan_pixels(const vtx_pixel_plan *plan, const uint8_t *from, size_t count,
                       vtx_number *unfit);

#endif
