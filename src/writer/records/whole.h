/* Writes whole records, padding included. They are built in registers or in the cache, and reach
 * the destination in wide stores, a few records at a time, which suits write-combined memory. */
#ifndef VTX_WRITER_RECORDS_WHOLE_H
#define VTX_WRITER_RECORDS_WHOLE_H

#include "writer/records/program.h"

typedef struct vtx_whole {
    uint32_t size, last_size; /* as in vtx_span */
} vtx_whole;

/* `assembly` is NULL, or compiled from the batch's moves for this size. */
void vtx_write_whole(const vtx_batch *batch, vtx_whole whole, const vtx_assembly *assembly);

void vtx_zero_whole(const vtx_batch *batch, vtx_whole whole);

#endif
