/* Swizzles, such as "bgra" and "xxx1". */
#ifndef VTX_WRITER_CONVERT_SWIZZLE_H
#define VTX_WRITER_CONVERT_SWIZZLE_H

#include "vtxlayout/error.h"

/* A pick is a component from 0 to 3, or one of these constants. */
enum {
    VTX_PICK_ZERO = 4,
    VTX_PICK_ONE
};

/* Gives a pick for each of the `components` that are stored, or fails with VTX_ERROR_ARGUMENT. */
bool vtx_swizzle_parse(const char *text, uint32_t components, uint8_t picks[4], vtx_error *error);

#endif
