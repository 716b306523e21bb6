/* Compiles moves into the byte shuffles of a vtx_program. */
#ifndef VTX_WRITER_RECORDS_PROGRAM_H
#define VTX_WRITER_RECORDS_PROGRAM_H

#include "writer/records/move.h"

#define VTX_MAX_FEEDS 24

/* One input of a program: a move's own, or, for a conversion that cannot be fused, scratch memory
 * that its chain fills a tile at a time. */
typedef struct vtx_feed {
    uint32_t move;
    bool converts;
    uint32_t from_offset;   /* of the values to convert */
    uint32_t scratch_start; /* in bytes per record of a tile */
} vtx_feed;

typedef struct vtx_assembly {
    vtx_program program;
    vtx_builders build;
    vtx_feed feeds[VTX_MAX_FEEDS];
    uint32_t feed_count;
    uint32_t scratch_size; /* per record */
} vtx_assembly;

#define VTX_ANY_WINDOW UINT32_MAX

/* Compiles whole records of `size` bytes, with windows that end within `readable` bytes of a
 * record's input. False without vector kernels, or if the moves are too many. Reads the values of
 * constant moves. */
bool vtx_assembly_compile(vtx_assembly *assembly, const vtx_batch *batch, uint32_t size,
                          uint32_t readable);

#endif
