/* Runs a conversion over strided values, a cache-sized tile at a time. Call these between
 * vtx_float_mode_enter and vtx_float_mode_leave, unless both types are integers. */
#ifndef VTX_WRITER_CONVERT_RUN_H
#define VTX_WRITER_CONVERT_RUN_H

#include "writer/convert/conversion.h"
#include "writer/convert/precise.h"
#include "writer/kernels/strided.h"

/* The values that one call converts. A conversion holds no address, so all of them are here. */
typedef struct vtx_transfer {
    vtx_ends ends;
    size_t count;
    vtx_scaling scaling; /* if the conversion is scaled */
    /* Lets packed output go past the cache. The caller vouches that 3 bytes after the last value
     * can be read, and ends with the kernels' stream_fence. */
    bool streaming;
} vtx_transfer;

/* Writes the values' own bytes and no others, and never reads the destination. */
void vtx_conversion_run(const vtx_conversion *conversion, const vtx_transfer *transfer);

/* For a conversion that `may_not_fit`: the index of the first value with a component that its
 * integer destination cannot hold, or transfer->count. The component goes to *unfit. */
size_t vtx_conversion_scan(const vtx_conversion *conversion, const vtx_transfer *transfer,
                           vtx_number *unfit);

#endif
