/* Which values a call of the writer moves, which bytes it zeroes, and how much room it needs.
 * Offsets and strides come from the layout, which the core's tests answer for. */
#ifndef TESTS_WRITER_MODEL_JOB_H
#define TESTS_WRITER_MODEL_JOB_H

#include "steps.h"
#include "value.h"

typedef enum job_kind {
    JOB_WRITE,
    JOB_UPDATE,
    JOB_READ,
    JOB_CONVERT,
    JOB_WRITE_VERTEX, /* range is {.count = 1} */
    JOB_WRITE_MEMBER, /* likewise, with one source */
    JOB_KIND_COUNT
} job_kind;

/* The arguments of a call. Its paths and its range must be valid. */
typedef struct job {
    job_kind kind;
    const vtx_layout *layout;
    vtx_range range;
    uint8_t *buffer;
    size_t buffer_size;
    size_t base;         /* JOB_WRITE_VERTEX */
    vtx_source *sources; /* the targets of JOB_READ too */
    size_t source_count;
    const vtx_layout *from_layout; /* JOB_CONVERT */
    const uint8_t *from;
    size_t from_size;
    vtx_missing missing;
    bool prepared; /* JOB_WRITE and JOB_UPDATE go through a vtx_writer */
} job;

static inline bool job_writes_whole_records(const job *j) {
    return j->kind == JOB_WRITE || j->kind == JOB_CONVERT || j->kind == JOB_WRITE_VERTEX;
}

/* Stops at the first visit that returns false, and then returns false. */
typedef bool move_visitor(const move *m, void *user);
bool job_each_move(const job *j, move_visitor *visit, void *user);

/* Zeroes the whole records of the job, if it writes such. */
void job_zero_records(const job *j);

/* Up to the last byte that the job writes or reads in its buffer. */
size_t job_buffer_extent(const job *j);

/* Where the last member of the last record of `from` ends. */
size_t job_from_extent(const job *j);

/* The values of a source in record 0, as an array that has just those. */
vtx_member job_selection(const job *j, const vtx_source *source);

size_t member_element_count(const vtx_member *member);

/* How many values a source or a target must hold. */
size_t job_value_count(const job *j, const vtx_source *source);

/* One record's packed values in a source or a target. */
size_t job_value_size(const job *j, const vtx_source *source);

/* The array that ends a layout, if it is runtime-sized. */
const vtx_member *runtime_array_of(const vtx_layout *layout);

#endif
