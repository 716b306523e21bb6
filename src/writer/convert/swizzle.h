/* Swizzles, such as "bgra" and "xxx1". */
#ifndef VTX_WRITER_CONVERT_SWIZZLE_H
#define VTX_WRITER_CONVERT_SWIZZLE_H

#include "vtxlayout/error.h"
#include "vtxlayout/type.h"
#include "writer/kernels/pixel_kernels.h"

/* A pick is a component from 0 to 3, or one of these constants. */
enum {
    VTX_PICK_ZERO = 4,
    VTX_PICK_ONE
};

/* Gives a pick for each of the `components` that are stored, or fails with VTX_ERROR_ARGUMENT. */
bool vtx_swizzle_parse(const char *text, uint32_t components, uint8_t picks[4], vtx_error *error);

/* For the reorder kernel: from values of `from_count` components of a plain scalar, in host order,
 * to values of `count`. No pick may name a component that the input lacks. */
void vtx_plan_reordering(vtx_reordering *order, vtx_type scalar, uint32_t unit, uint32_t from_count,
                         const uint8_t *picks, uint32_t count);

#endif
