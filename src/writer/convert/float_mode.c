#include "writer/convert/float_mode.h"

uint64_t vtx_float_mode_enter(void) {
    const uint64_t mode = vtx_get_float_mode();
    if ((mode & VTX_MODE_BITS) != VTX_DEFAULT_MODE)
        vtx_set_float_mode(VTX_DEFAULT_MODE);
    return mode;
}

void vtx_float_mode_leave(uint64_t saved) {
    if ((saved & VTX_MODE_BITS) != VTX_DEFAULT_MODE)
        vtx_set_float_mode(saved);
}
