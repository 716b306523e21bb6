/* The rivals of jobs.c: for each job, the loop that a program without the library would have. */
#ifndef TESTS_BENCH_JOB_LOOPS_H
#define TESTS_BENCH_JOB_LOOPS_H

#include <stddef.h>

/* `values` has an array for each attribute, or one array of structs. */
typedef void job_loop(void *records, void *const *values, size_t count);

/* clang-format off */
#define FOR_EACH_JOB_LOOP(LOOP) \
    LOOP(stride_44) LOOP(stride_72) LOOP(stride_100) LOOP(stride_128) \
    LOOP(stride_152) LOOP(six_scalars) LOOP(camera_relative_structs) LOOP(update_two) \
    LOOP(transposed) LOOP(cut_matrix) LOOP(camera_relative) LOOP(quantized) LOOP(scaled_floats) \
    LOOP(from_structs) LOOP(widened) LOOP(update_position) LOOP(update_color) \
    LOOP(deinterleave) LOOP(read_color) LOOP(bgra) LOOP(halves) \
    LOOP(sprite) LOOP(plain_vertex) LOOP(particle) \
    LOOP(block_128) LOOP(three_transposed) LOOP(block_576) LOOP(block_with_bool) LOOP(one_vec3)
/* clang-format on */

#define JOB_LOOP_MEMBER(name) job_loop *name;
typedef struct job_loops {
    FOR_EACH_JOB_LOOP(JOB_LOOP_MEMBER)
    /* Sets the vec3f that `name` stands for in a list of names and offsets. */
    void (*set_by_name)(void *record, const char *name, const float *value);
} job_loops;

#define PARAMETER_COUNT 8
#define PARAMETER_NAMES                                                                            \
    {                                                                                              \
        "base_color", "emissive", "light_direction", "light_color", "fog_color", "camera", "wind", \
            "tint"                                                                                 \
    }

#define CAMERA_BIAS                                                                                \
    { -1000.5F, 20.25F, -3.0F }
#define BOX_SCALE                                                                                  \
    { 0.5F, 0.25F, 0.5F }
#define BOX_BIAS                                                                                   \
    { 0.25F, 0.5F, 0.0F }

extern const job_loops gcc_job_loops;   /* by gcc -O2 */
extern const job_loops clang_job_loops; /* by clang -O3 -march=native */

#endif
