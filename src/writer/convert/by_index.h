/* Copies between values in turn and values that indices choose. */
#ifndef VTX_WRITER_CONVERT_BY_INDEX_H
#define VTX_WRITER_CONVERT_BY_INDEX_H

#include "writer/kernels/strided.h"

/* The bytes of a value that a restart makes zero. */
#define VTX_ZERO_VALUE_SIZE 1024
extern const uint8_t vtx_zero_value[VTX_ZERO_VALUE_SIZE];

/* `count` indices of 32 bits, in host order. */
typedef struct vtx_picks {
    const uint8_t *indices;
    size_t stride;
    size_t count;
    bool restart; /* all ones gathers a value of zero; a scatter has none */
} vtx_picks;

/* The indices choose among the values at ends->from. Any of the `readable` bytes there may be read,
 * and VTX_GATHER_EXCESS bytes after each value at ends->to may be overwritten. */
#define VTX_GATHER_EXCESS 4
void vtx_gather_by_index(const vtx_ends *ends, size_t size, size_t readable,
                         const vtx_picks *picks);

/* The indices choose among the values at ends->to, in their order. No other byte is touched. */
void vtx_scatter_by_index(const vtx_ends *ends, size_t size, const vtx_picks *picks);

#endif
