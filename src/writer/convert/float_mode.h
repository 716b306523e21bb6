/* Engines often run with flush-to-zero set. Conversions run between these two calls, in IEEE 754's
 * default mode, so that subnormals give the same bytes for everyone. */
#ifndef VTX_WRITER_CONVERT_FLOAT_MODE_H
#define VTX_WRITER_CONVERT_FLOAT_MODE_H

#include <stdint.h>

/* Returns what vtx_float_mode_leave needs to restore the caller's mode. */
uint64_t vtx_float_mode_enter(void);
void vtx_float_mode_leave(uint64_t saved);

#endif
