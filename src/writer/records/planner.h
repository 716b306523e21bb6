/* The one planner: it turns a pair of members into moves. A source or a target takes part as a
 * member under VTX_RULES_HOST. */
#ifndef VTX_WRITER_RECORDS_PLANNER_H
#define VTX_WRITER_RECORDS_PLANNER_H

#include "core/layout/trail.h"
#include "writer/records/move.h"

/* Only dimensions longer than 1 are kept, and a record has under 2^31 bytes. */
#define VTX_MAX_DIMENSIONS 32

typedef struct vtx_planner vtx_planner;

/* What the caller asks of the next pair, beyond its types. */
typedef struct vtx_request {
    vtx_ends own; /* as in vtx_move */
    const float *scale, *bias;
    bool unit_sum;
} vtx_request;

struct vtx_planner {
    vtx_move *moves;
    size_t count, capacity;
    /* Called when `moves` is full, to use them up. Without one, planning goes on only to check, at
     * a cost that does not grow with array lengths, and sets `overflowed`. */
    bool (*drain)(vtx_planner *planner);
    const void *drain_context;
    bool overflowed;
    bool output_is_zeroed; /* so zeros need no move */
    vtx_error *error;
    const vtx_trail *trail; /* to the current member */
    vtx_request request;
    vtx_repeat dimensions[VTX_MAX_DIMENSIONS]; /* the arrays around the current member */
    size_t dimension_count;
};

void vtx_planner_start(vtx_planner *planner, vtx_move *moves, size_t capacity,
                       bool output_is_zeroed, vtx_error *error);

/* Adds the moves from `from` to `to`. Structs pair their members by name; a runtime-sized array is
 * checked, and not moved. Messages start with to->name. */
bool vtx_plan_pair(vtx_planner *planner, const vtx_member *to, const vtx_member *from);

/* For vtx_plan_value: adds `move` once for every element of the arrays around it. */
bool vtx_plan_move(vtx_planner *planner, vtx_move *move);
void vtx_planner_push(vtx_planner *planner, vtx_repeat dimension);

/* From a member's start to the end of its last value: without its trailing padding. */
uint32_t vtx_data_size(const vtx_member *member);

#endif
