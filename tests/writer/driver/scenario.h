/* Random valid jobs, for the property tests and the fuzzer. */
#ifndef TESTS_WRITER_DRIVER_SCENARIO_H
#define TESTS_WRITER_DRIVER_SCENARIO_H

#include "trial.h"

#define SCENARIO_MAX_SOURCES 64
#define SCENARIO_MAX_LISTS 4
#define SCENARIO_PATH_SIZE 128

/* The job points into it, so do not copy it. */
typedef struct scenario {
    /* For the caller to set. */
    rng *random;
    job_kind kind;
    bool lossless; /* every value keeps its type, and no source is constant */
    bool indexed;  /* the job has indices for sure, and not just now and then */

    job job;
    trial_options options;
    vtx_layout *layout, *from_layout;
    char array[SCENARIO_PATH_SIZE];
    vtx_source sources[SCENARIO_MAX_SOURCES];
    char paths[SCENARIO_MAX_SOURCES][SCENARIO_PATH_SIZE];
    float factors[SCENARIO_MAX_SOURCES][2][16];
    char swizzles[SCENARIO_MAX_SOURCES][5];
    vtx_indices lists[SCENARIO_MAX_LISTS];
    void *list_memory[SCENARIO_MAX_LISTS];
    size_t list_count;
} scenario;

/* Any declaration that the rules allow: nested, with arrays, matrices and explicit places. */
void scenario_draw_block(scenario *s, vtx_rules rules);

/* `count` records of a flat struct of vectors, with a stride from 4 to 600. */
void scenario_draw_vertices(scenario *s, size_t count);

void scenario_destroy(scenario *s);

/* Runs its trial, and destroys it. */
bool scenario_passes(scenario *s);

#endif
