/* The one place that chooses how a plan runs. Every threshold is here or in strategy.c. */
#ifndef VTX_WRITER_RECORDS_STRATEGY_H
#define VTX_WRITER_RECORDS_STRATEGY_H

#include "writer/records/shuffler.h"

typedef enum vtx_strategy {
    VTX_STRATEGY_SHUFFLE,  /* records are built in registers */
    VTX_STRATEGY_SPLICE,   /* records are built in place, by wide moves in their own order */
    VTX_STRATEGY_SEQUENCE, /* each large record is written from its start to its end */
    VTX_STRATEGY_STAGED,   /* each move fills a tile in the cache, which is then copied out */
    VTX_STRATEGY_SCATTER   /* each move runs in place, a block of records at a time */
} vtx_strategy;

/* The cache that one call may use for records and converted values on their way. */
#define VTX_STAGING_SIZE 6144
#define VTX_FEED_SIZE 4096 /* the same, beside a program on the stack */

/* Up to this many records, a kept plan calls its program itself, and nothing else is decided. */
#define VTX_MOST_DIRECT_RECORDS 255

/* The same, for one plan, whose feeds must fit. 0 if it has no program, or needs a scan. */
size_t vtx_most_few_records(const vtx_record_plan *plan);

#define VTX_KEPT_PLAN SIZE_MAX /* as a count: it will run many times */

/* Whether to compile a program for a plan that will run over `count` records. */
bool vtx_wants_shuffler(const vtx_record_plan *plan, size_t count);

/* Compiles it into *shuffler, for records that lie `stride` apart, and gives it to the plan.
 * A plan that is too large for that, or would not gain by it, is left as it was. */
void vtx_add_shuffler(vtx_record_plan *plan, size_t stride, size_t count, vtx_shuffler *shuffler);

/* The best program for calls of one record, if one does all the work: the plan's own, or another
 * that is compiled into *spare. */
const vtx_program *vtx_lone_record_program(const vtx_record_plan *plan, vtx_shuffler *spare);

vtx_strategy vtx_strategy_of(const vtx_record_plan *plan, const vtx_run *run);

/* Whether the output of `count` records should go past the cache. */
bool vtx_wants_streaming(const vtx_record_plan *plan, size_t count);

/* How many records to work on at a time, if each needs `size` bytes of staging, or of
 * VTX_FEED_SIZE. A tile is a whole number of `unit`s, where one fits. */
size_t vtx_tile_length(const vtx_run *run, size_t size, size_t unit);
size_t vtx_feed_tile_length(const vtx_run *run, size_t size, size_t unit);

/* The same for the scatter strategy. */
size_t vtx_block_length(const vtx_record_plan *plan, const vtx_run *run);

/* Whether so many records are built sooner by kernels->unmasked. vtx_add_shuffler then gives the
 * plan that set. A kept plan has masks, for its small calls, so a large one compiles it again. */
bool vtx_wants_unmasked(const vtx_record_plan *plan, size_t stride, size_t count);

#endif
