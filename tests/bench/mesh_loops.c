/* Plain C as an importer would have it. No loop checks an index. */
#include "mesh_loops.h"

#include "quantize.h"

static void narrow_indices(const mesh_job *job) {
    const uint32_t *restrict from = job->indices[0];
    uint16_t *restrict to = job->to;
    for (size_t i = 0, count = job->count; i < count; i++)
        to[i] = (uint16_t)from[i];
}

static inline void put_six(uint16_t *to, uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e,
                           uint32_t f) {
    to[0] = (uint16_t)a;
    to[1] = (uint16_t)b;
    to[2] = (uint16_t)c;
    to[3] = (uint16_t)d;
    to[4] = (uint16_t)e;
    to[5] = (uint16_t)f;
}

#define QUADS(name, type)                                                                          \
    static void name(const mesh_job *job) {                                                        \
        const type *restrict v = job->indices[0];                                                  \
        uint16_t *restrict to = job->to;                                                           \
        for (size_t i = 0, count = job->count / 4; i < count; i++, v += 4)                         \
            put_six(to + 6 * i, v[0], v[1], v[2], v[0], v[2], v[3]);                               \
    }
QUADS(quads_from_u32, uint32_t)
QUADS(quads_from_u16, uint16_t)

static void quads_from_nothing(const mesh_job *job) {
    uint16_t *restrict to = job->to;
    for (size_t i = 0, count = job->count / 4; i < count; i++) {
        const uint16_t v = (uint16_t)(4 * i);
        put_six(to + 6 * i, v, v + 1, v + 2, v, v + 2, v + 3);
    }
}

/* Two triangles a round, which compilers vectorise; the count is even. */
#define STRIP(name, type)                                                                          \
    static void name(const mesh_job *job) {                                                        \
        const type *restrict v = job->indices[0];                                                  \
        uint16_t *restrict to = job->to;                                                           \
        for (size_t i = 0, count = job->count / 2 - 1; i < count; i++, v += 2)                     \
            put_six(to + 6 * i, v[0], v[1], v[2], v[1], v[3], v[2]);                               \
    }
STRIP(strip_from_u32, uint32_t)
STRIP(strip_from_u16, uint16_t)

static void strips_with_restarts(const mesh_job *job) {
    const uint32_t *restrict v = job->indices[0];
    uint16_t *restrict to = job->to;
    for (size_t i = 0, start = 0, count = job->count; i < count; i++) {
        if (v[i] == UINT32_MAX) {
            start = i + 1;
        } else if (i - start >= 2) {
            const size_t odd = (i - start) % 2;
            *to++ = (uint16_t)v[i - 2];
            *to++ = (uint16_t)v[i - 1 + odd];
            *to++ = (uint16_t)v[i - odd];
        }
    }
}

static inline void set_quantized(quantized_vertex *restrict to, const float *restrict position,
                                 const float *restrict normal, const float *restrict uv) {
    for (int c = 0; c < 3; c++) {
        to->position[c] = to_half(position[c]);
        to->normal[c] = (int8_t)to_snorm(normal[c], 127);
    }
    to->position[3] = HALF_ONE;
    to->normal[3] = 127;
    to->uv[0] = (uint16_t)to_unorm(uv[0], 65535);
    to->uv[1] = (uint16_t)to_unorm(uv[1], 65535);
}

static inline void gather(const mesh_job *job, size_t step) {
    const uint32_t *restrict p = job->indices[0];
    const uint32_t *restrict n = job->indices[1];
    const uint32_t *restrict t = job->indices[2];
    const float *positions = job->positions, *normals = job->normals, *uvs = job->uvs;
    quantized_vertex *restrict to = job->to;
    for (size_t i = 0, count = job->count; i < count; i++)
        set_quantized(&to[i], positions + 3 * (size_t)p[i * step],
                      normals + 3 * (size_t)n[i * step], uvs + 2 * (size_t)t[i * step]);
}

static void gather_by_lists(const mesh_job *job) {
    gather(job, 1);
}

static void gather_by_corners(const mesh_job *job) {
    gather(job, 3);
}

static void scatter_by_list(const mesh_job *job) {
    const uint32_t *restrict records = job->indices[0];
    const float *positions = job->positions, *normals = job->normals, *uvs = job->uvs;
    quantized_vertex *restrict to = job->to;
    for (size_t i = 0, count = job->count; i < count; i++)
        set_quantized(&to[records[i]], positions + 3 * i, normals + 3 * i, uvs + 2 * i);
}

#ifndef LOOP_SET
#define LOOP_SET gcc_mesh_loops
#endif

mesh_loop *const LOOP_SET[MESH_JOB_COUNT] = {
    [NARROW_INDICES] = narrow_indices,
    [QUADS_FROM_U32] = quads_from_u32,
    [QUADS_FROM_U16] = quads_from_u16,
    [QUADS_FROM_NOTHING] = quads_from_nothing,
    [STRIP_FROM_U32] = strip_from_u32,
    [STRIP_FROM_U16] = strip_from_u16,
    [STRIPS_WITH_RESTARTS] = strips_with_restarts,
    [GATHER_BY_LISTS] = gather_by_lists,
    [GATHER_BY_CORNERS] = gather_by_corners,
    [SCATTER_BY_LIST] = scatter_by_list,
};
