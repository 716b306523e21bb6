/* The one planner: it turns a pair of members into moves. A source or a target takes part as a
 * member under VTX_RULES_HOST. */
#ifndef VTX_WRITER_RECORDS_PLANNER_H
#define VTX_WRITER_RECORDS_PLANNER_H

#include "core/layout/trail.h"
#include "writer/records/plan.h"

/* Only dimensions longer than 1 are kept, and a record has under 2^31 bytes. */
#define VTX_MAX_DIMENSIONS 32

typedef struct vtx_planner vtx_planner;

/* Where a plan goes. */
typedef struct vtx_plan_memory {
    vtx_move *moves;
    vtx_slot *slots;
    vtx_stream *streams; /* NULL for a kept plan, which gets them from each call */
    size_t move_capacity, slot_capacity;
} vtx_plan_memory;

/* What the caller asks of the next pair, beyond its types. */
typedef struct vtx_pair_options {
    bool scaled, unit_sum;
    bool has_scale; /* and not just a bias */
    vtx_sum_role sum_role;
    const char *swizzle;
} vtx_pair_options;

struct vtx_planner {
    vtx_record_plan plan; /* so far. New moves go with its last slot. */
    vtx_plan_memory memory;
    /* Called when the memory is full, to use up the plan so far. Without one, planning goes on only
     * to check, at a cost that does not grow with array lengths, and sets `overflowed`. */
    bool (*drain)(vtx_planner *planner);
    const void *drain_context;
    bool overflowed;
    vtx_missing missing;
    bool has_paired; /* any two values */
    vtx_error *error;
    const vtx_trail *trail; /* to the current member */
    vtx_pair_options options;
    size_t dimension_count;
    vtx_repeat dimensions[VTX_MAX_DIMENSIONS]; /* the arrays around the current member */
};

void vtx_planner_start(vtx_planner *planner, const vtx_plan_memory *memory, vtx_access access,
                       vtx_error *error);

/* The plan, but for its size. It has no moves if they did not fit. */
vtx_record_plan vtx_planner_finish(const vtx_planner *planner);

/* Before a stream: makes sure that the next `count` streams and moves are drained together. */
bool vtx_planner_reserve(vtx_planner *planner, size_t count);

/* Starts the moves of another stream. */
bool vtx_plan_stream(vtx_planner *planner, const vtx_slot *slot, const vtx_stream *stream);

/* Adds the moves from `from` to `to`. Structs pair their members by name; a runtime-sized array is
 * checked, and not moved. Messages start with to->name. */
bool vtx_plan_pair(vtx_planner *planner, const vtx_member *to, const vtx_member *from);

/* For vtx_plan_value: adds `move` once for every element of the arrays around it. */
bool vtx_plan_move(vtx_planner *planner, vtx_move *move);
void vtx_planner_push(vtx_planner *planner, vtx_repeat dimension);

/* From a member's start to the end of its last value: without its trailing padding. */
uint32_t vtx_data_size(const vtx_member *member);

#endif
