/* Runs a job on random data and holds the writer to the model. */
#ifndef TESTS_WRITER_DRIVER_TRIAL_H
#define TESTS_WRITER_DRIVER_TRIAL_H

#include "../model/job.h"
#include "support/random.h"

typedef struct trial_options {
    bool interleaved;      /* the sources share one buffer and one stride */
    uint32_t misfit_odds;  /* one value in so many may be out of range; 0: none */
    uint32_t misalignment; /* of the job's buffer, from 1 to 64; 0: random */
    /* One argument is then changed at random. The model has no say, but the runs must still agree,
     * stay inside their buffers, and write nothing if they fail. */
    bool mistaken;
} trial_options;

/* Gives the job its buffers, each as small as is allowed and beside a guard page, and runs it on
 * each kernel set, with subnormals flushed and not. Returns true if:
 *
 * - the values are the model's, the rest of whole records is zero, and no other byte changed; or a
 *   value does not fit, the status is VTX_ERROR_RANGE and no byte changed;
 * - every run gave the same bytes and left the floating-point mode as it was;
 * - one byte less of the buffer or of a source is VTX_ERROR_BOUNDS, or VTX_ERROR_RANGE if an
 *   index chooses that byte, and changes no byte.
 *
 * Otherwise prints the job and what went wrong. The job's own pointers and sizes are ignored. */
bool trial_passes(const job *plan, trial_options options, rng *random);

/* The library's call for the job, on the current kernel set. */
bool job_run(const job *j, vtx_error *error);

void job_print(const job *j);
void move_print(const move *m);

#endif
