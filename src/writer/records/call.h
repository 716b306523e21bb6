/* The calls that take sources or targets: their checks, and their way to a plan. */
#ifndef VTX_WRITER_RECORDS_CALL_H
#define VTX_WRITER_RECORDS_CALL_H

#include "core/layout/range.h"
#include "writer/records/planner.h"

typedef struct vtx_call {
    vtx_access access;
    vtx_range range; /* once resolved, the records that are reached, with or without indices */
    vtx_span span;
    uint8_t *buffer; /* only read under VTX_ACCESS_READ */
    size_t buffer_size;
    const vtx_source *sources;
    const vtx_target *targets;
    const vtx_stream *streams; /* vtx_write's, which stand in for the sources' data; or NULL */
    size_t count;              /* of sources or targets */
    size_t first_value;        /* in each of them */
    size_t step_count;
    const vtx_steps *scatter; /* &steps, if the range has indices */
    vtx_steps steps;
    bool ignores_paths;
    bool reaches_past_records; /* into a runtime-sized array */
    /* What planning finds. */
    uint32_t data_end; /* of the bound members, in a record */
    bool is_out_of_order;
    bool gathers;    /* some source has indices */
    bool is_checked; /* so planning it again need not scan them */
} vtx_call;

/* Sets the span and the steps from the range. range.first - first_value is added in the buffer
 * only. */
bool vtx_call_resolve(vtx_call *call, const vtx_layout *layout, vtx_error *error);

/* Checks the length of the list, before any source is looked at. */
bool vtx_check_source_list(const vtx_call *call, vtx_error *error);

/* Checks and plans each source of a vtx_call. For a range of no records, each gets its own slot. */
bool vtx_describe_call(vtx_planner *planner, void *call);

/* After that: no two sources write the same bytes. */
bool vtx_check_sources_apart(const vtx_call *call, vtx_error *error);

/* All of it, for a call whose span is set. */
bool vtx_call_run(vtx_call *call, vtx_error *error);

#endif
