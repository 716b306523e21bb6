/* One workload at one size: its buffers, filled, and what the library needs to run it. */
#ifndef TESTS_BENCH_FIXTURE_H
#define TESTS_BENCH_FIXTURE_H

#include "workloads.h"

typedef struct fixture {
    const workload *workload;
    job job; /* points into input and output */
    uint8_t *input, *output;
    size_t output_size;     /* the bytes that hold results, and any gaps between them */
    size_t half_moved_size; /* of the bytes read and written; both buffers hold this many */
    uint32_t struct_size;   /* of the caller's values for one record */
    vtx_layout *layout;
    vtx_converter *converters[PORTABLE + 1]; /* by column */
    vtx_source array_sources[MAX_ATTRIBUTES], struct_sources[MAX_ATTRIBUTES];
    vtx_target targets[MAX_ATTRIBUTES];
    size_t source_count;
} fixture;

fixture fixture_create(const workload *workload, size_t count);
void fixture_destroy(fixture *fixture);

#endif
