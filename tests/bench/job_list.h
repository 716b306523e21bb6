/* Ordinary jobs, each of which a program could do with a loop of its own. */
#ifndef TESTS_BENCH_JOB_LIST_H
#define TESTS_BENCH_JOB_LIST_H

#include "harness.h"
#include "job_loops.h"

#define MAX_JOB_ATTRIBUTES 8

typedef enum job_call {
    CALL_WRITE_RECORDS,
    CALL_UPDATE_RECORDS,
    CALL_READ_RECORDS,
    CALL_WRITE, /* through a vtx_writer */
    CALL_CONVERT
} job_call;

typedef struct job_attribute {
    const char *name;
    vtx_type stored;
    vtx_type given; /* VTX_TYPE_NONE: the call leaves this member out */
    uint32_t length;
    bool row_major; /* the given matrices */
    const float *scale, *bias;
} job_attribute;

typedef struct job_shape {
    vtx_rules rules;
    bool in_structs; /* the values are in one array of packed structs, not in an array each */
    size_t loop;     /* its offset in job_loops */
    job_attribute attributes[MAX_JOB_ATTRIBUTES];
} job_shape;

typedef struct listed_job {
    const char *name;
    const job_shape *shape;
    job_call call;
    size_t count;        /* of records in a call */
    bool against_native; /* clang's loop for this CPU, and not gcc's */
} listed_job;

extern const listed_job listed_jobs[];
extern const size_t listed_job_count;

#endif
