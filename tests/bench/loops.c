/* Plain C as an engine would have it: no checks and no vector code. */
#include "loops.h"
#include "quantize.h"
#include "records.h"

#include <string.h>

#ifndef LOOP_SET
#define LOOP_SET reference_loops
#endif

static inline void set_colored(colored_vertex *restrict out, const float *restrict position,
                               const float *restrict uv, const float *restrict color) {
    memcpy(out->position, position, sizeof out->position);
    out->pad = 0;
    memcpy(out->uv, uv, sizeof out->uv);
    out->color[0] = (uint8_t)to_unorm(color[0], 255);
    out->color[1] = (uint8_t)to_unorm(color[1], 255);
    out->color[2] = (uint8_t)to_unorm(color[2], 255);
    out->color[3] = (uint8_t)to_unorm(color[3], 255);
    out->tail = 0;
}

static void write_colored(const job *job) {
    const float *position = job->arrays[0], *uv = job->arrays[2], *color = job->arrays[3];
    colored_vertex *out = job->records;
    for (size_t i = 0, count = job->count; i < count; i++)
        set_colored(&out[i], &position[3 * i], &uv[2 * i], &color[4 * i]);
}

static inline void set_compact(compact_vertex *restrict out, const float *restrict position,
                               const float *restrict normal, const float *restrict tangent,
                               const float *restrict uv) {
    out->position[0] = to_half(position[0]);
    out->position[1] = to_half(position[1]);
    out->position[2] = to_half(position[2]);
    out->position[3] = HALF_ONE;
    out->normal[0] = (int8_t)to_snorm(normal[0], 127);
    out->normal[1] = (int8_t)to_snorm(normal[1], 127);
    out->normal[2] = (int8_t)to_snorm(normal[2], 127);
    out->normal[3] = 127;
    out->tangent = ((uint32_t)to_snorm(tangent[0], 511) & 1023) |
                   ((uint32_t)to_snorm(tangent[1], 511) & 1023) << 10 |
                   ((uint32_t)to_snorm(tangent[2], 511) & 1023) << 20 |
                   (uint32_t)to_snorm(tangent[3], 1) << 30;
    out->uv[0] = (uint16_t)to_unorm(uv[0], 65535);
    out->uv[1] = (uint16_t)to_unorm(uv[1], 65535);
}

static void write_compact(const job *job) {
    const float *position = job->arrays[0], *normal = job->arrays[1];
    const float *tangent = job->arrays[2], *uv = job->arrays[3];
    compact_vertex *out = job->records;
    for (size_t i = 0, count = job->count; i < count; i++)
        set_compact(&out[i], &position[3 * i], &normal[3 * i], &tangent[4 * i], &uv[2 * i]);
}

static void write_plain(const job *job) {
    const float *position = job->arrays[0], *normal = job->arrays[1], *uv = job->arrays[2];
    plain_vertex *restrict out = job->records;
    for (size_t i = 0, count = job->count; i < count; i++) {
        memcpy(out[i].position, &position[3 * i], sizeof out->position);
        memcpy(out[i].normal, &normal[3 * i], sizeof out->normal);
        memcpy(out[i].uv, &uv[2 * i], sizeof out->uv);
    }
}

static inline void set_skinned(skinned_vertex *restrict out, const float *restrict position,
                               const float *restrict normal, const uint16_t *restrict uv,
                               const uint16_t *restrict joints, const float *restrict weights) {
    memcpy(out->position, position, sizeof out->position);
    out->normal[0] = (int16_t)to_snorm(normal[0], 32767);
    out->normal[1] = (int16_t)to_snorm(normal[1], 32767);
    out->normal[2] = (int16_t)to_snorm(normal[2], 32767);
    out->normal[3] = 32767;
    memcpy(out->uv, uv, sizeof out->uv);
    for (int c = 0; c < 4; c++)
        out->joints[c] = (uint8_t)joints[c];
    out->weights[0] = (uint8_t)to_unorm(weights[0], 255);
    out->weights[1] = (uint8_t)to_unorm(weights[1], 255);
    out->weights[2] = (uint8_t)to_unorm(weights[2], 255);
    out->weights[3] = (uint8_t)to_unorm(weights[3], 255);
}

static void write_skinned(const job *job) {
    const float *position = job->arrays[0], *normal = job->arrays[1], *weights = job->arrays[4];
    const uint16_t *uv = job->arrays[2], *joints = job->arrays[3];
    skinned_vertex *out = job->records;
    for (size_t i = 0, count = job->count; i < count; i++)
        set_skinned(&out[i], &position[3 * i], &normal[3 * i], &uv[2 * i], &joints[4 * i],
                    &weights[4 * i]);
}

static inline void get_compact(const compact_vertex *restrict in, float *restrict position,
                               float *restrict normal, float *restrict tangent,
                               float *restrict uv) {
    position[0] = from_half(in->position[0]);
    position[1] = from_half(in->position[1]);
    position[2] = from_half(in->position[2]);
    normal[0] = from_snorm(in->normal[0], 127);
    normal[1] = from_snorm(in->normal[1], 127);
    normal[2] = from_snorm(in->normal[2], 127);
    tangent[0] = from_snorm((int32_t)(in->tangent << 22) >> 22, 511);
    tangent[1] = from_snorm((int32_t)(in->tangent << 12) >> 22, 511);
    tangent[2] = from_snorm((int32_t)(in->tangent << 2) >> 22, 511);
    tangent[3] = from_snorm((int32_t)in->tangent >> 30, 1);
    uv[0] = (float)in->uv[0] / 65535;
    uv[1] = (float)in->uv[1] / 65535;
}

static void read_compact(const job *job) {
    float *position = job->arrays[0], *normal = job->arrays[1];
    float *tangent = job->arrays[2], *uv = job->arrays[3];
    const compact_vertex *in = job->records;
    for (size_t i = 0, count = job->count; i < count; i++)
        get_compact(&in[i], &position[3 * i], &normal[3 * i], &tangent[4 * i], &uv[2 * i]);
}

static inline void set_object(std140_object *restrict out, const host_object *restrict in) {
    memcpy(out->model, in->model, sizeof out->model);
    for (int column = 0; column < 3; column++) {
        memcpy(out->normal_matrix[column], in->normal_matrix[column], 3 * sizeof(float));
        out->normal_matrix[column][3] = 0;
    }
    memcpy(out->tint, in->tint, sizeof out->tint);
    out->roughness = in->roughness;
    for (int i = 0; i < 4; i++) {
        const float padded[4] = {in->weights[i], 0, 0, 0};
        memcpy(out->weights[i], padded, sizeof padded);
    }
}

static void convert_objects(const job *job) {
    const host_object *in = job->structs;
    std140_object *out = job->records;
    for (size_t i = 0, count = job->count; i < count; i++)
        set_object(&out[i], &in[i]);
}

__attribute__((noinline)) static void convert_vertex(colored_vertex *out, const host_vertex *in) {
    set_colored(out, in->position, in->uv, in->color);
}

static void convert_each_vertex(const job *job) {
    const host_vertex *in = job->structs;
    colored_vertex *out = job->records;
    for (size_t i = 0, count = job->count; i < count; i++)
        convert_vertex(&out[i], &in[i]);
}

const loop_set LOOP_SET = {
    __VERSION__,
    {
        [W1] = write_colored,
        [W2] = write_compact,
        [W3] = write_plain,
        [W4] = write_skinned,
        [W5] = read_compact,
        [W6] = convert_objects,
        [W7] = convert_each_vertex,
    },
};
