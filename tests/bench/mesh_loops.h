/* The rivals in the benchmark's mesh part: for each job, a loop that was written for it alone. */
#ifndef TESTS_BENCH_MESH_LOOPS_H
#define TESTS_BENCH_MESH_LOOPS_H

#include <stddef.h>
#include <stdint.h>

typedef struct mesh_job {
    void *to;
    size_t count;                           /* of the indices */
    const void *indices[3];                 /* for a gather, one list for each attribute */
    const float *positions, *normals, *uvs; /* 3, 3 and 2 floats each */
} mesh_job;

typedef struct quantized_vertex {
    uint16_t position[4]; /* f16 */
    int8_t normal[4];
    uint16_t uv[2];
} quantized_vertex;

typedef enum mesh_job_id {
    NARROW_INDICES,
    QUADS_FROM_U32,
    QUADS_FROM_U16,
    QUADS_FROM_NOTHING,
    STRIP_FROM_U32,
    STRIP_FROM_U16,
    STRIPS_WITH_RESTARTS,
    GATHER_BY_LISTS,
    GATHER_BY_CORNERS, /* the three lists are interleaved */
    SCATTER_BY_LIST,
    MESH_JOB_COUNT
} mesh_job_id;

typedef void mesh_loop(const mesh_job *job);

/* mesh_loops.c, by gcc -O2 and by clang -O3 -march=native. */
extern mesh_loop *const gcc_mesh_loops[MESH_JOB_COUNT];
extern mesh_loop *const clang_mesh_loops[MESH_JOB_COUNT];

#endif
