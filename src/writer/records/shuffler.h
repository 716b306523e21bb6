/* Compiles a plan's moves into a vtx_program, of shuffles or of splices. */
#ifndef VTX_WRITER_RECORDS_SHUFFLER_H
#define VTX_WRITER_RECORDS_SHUFFLER_H

#include "writer/records/plan.h"
#include "writer/records/recipe.h"

#define VTX_MAX_FEEDS 16
#define VTX_MAX_FEED_SIZE 256

/* Values that a shuffle cannot take from their stream. Their move first puts them in staging, a
 * tile at a time, and the program copies them from there. Its inputs are the slots, then the feeds.
 */
typedef struct vtx_feed {
    uint32_t move;
    uint32_t from_offset; /* of this repetition */
    uint32_t start;       /* in staging, in bytes for each record of a tile */
} vtx_feed;

typedef struct vtx_shuffler {
    vtx_feed feeds[VTX_MAX_FEEDS];
    uint32_t feed_count;
    uint32_t feed_size; /* of all feeds, for one record */
    bool splices;
    bool needs_float_mode; /* in its program or in its feeds */
    vtx_program program;
} vtx_shuffler;

/* For records that lie `stride` apart. False if the plan is too large for a program. */
bool vtx_compile_shuffler(vtx_shuffler *shuffler, const vtx_record_plan *plan, size_t stride,
                          bool splices);

#endif
