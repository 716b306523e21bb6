/* Runs a conversion's steps over strided values, a cache-sized tile at a time. */
#ifndef VTX_WRITER_CONVERT_CHAIN_H
#define VTX_WRITER_CONVERT_CHAIN_H

#include "writer/convert/conversion.h"
#include "writer/convert/wide.h"
#include "writer/kernels/kernels.h"
#include "writer/kernels/strided.h"

/* With `streaming`, packed output goes past the cache; the caller ends with the fence, and
 * vouches that 3 bytes past the last value can be read. */
void vtx_chain_run(const vtx_conversion *conversion, const vtx_ends *ends, size_t count,
                   bool streaming);

/* The index of the first value at ends->from with a component that does not fit its integer
 * destination, which goes to *misfit; `count` if there is none. */
size_t vtx_chain_scan(const vtx_conversion *conversion, const vtx_ends *ends, size_t count,
                      vtx_number *misfit);

#endif
