#include "job_loops.h"
#include "quantize.h"

#include <stdbool.h>

/* Starts the loop of a job whose records are `Record`s. Its body sets *out, record number i. */
/* NOLINTBEGIN(bugprone-macro-parentheses): Record is a type. */
#define JOB(name, Record)                                                                          \
    static inline void set_##name(Record *restrict out, void *const *restrict values, size_t i);   \
    static void name(void *records, void *const *values, size_t count) {                           \
        void *const arrays[8] = {values[0], values[1], values[2], values[3],                       \
                                 values[4], values[5], values[6], values[7]};                      \
        for (size_t i = 0; i < count; i++)                                                         \
            set_##name((Record *)records + i, arrays, i);                                          \
    }                                                                                              \
    static inline void set_##name(Record *restrict out, void *const *restrict values, size_t i)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Record i's values of one attribute, which has `length` of them. */
#define AT(Type, attribute, length) ((Type *)values[attribute] + i * (length))
#define COPY(member, attribute)                                                                    \
    memcpy(&out->member, AT(char, attribute, sizeof out->member), sizeof out->member)
#define COPY_MEMBER(member) memcpy(&out->member, &in->member, sizeof in->member)

static inline void set_color(uint8_t *restrict to, const float *restrict color) {
    to[0] = (uint8_t)to_unorm(color[0], 255);
    to[1] = (uint8_t)to_unorm(color[1], 255);
    to[2] = (uint8_t)to_unorm(color[2], 255);
    to[3] = (uint8_t)to_unorm(color[3], 255);
}

static inline void set_column(float *restrict to, const float *restrict row_major) {
    to[0] = row_major[0];
    to[1] = row_major[4];
    to[2] = row_major[8];
    to[3] = row_major[12];
}

static inline void set_matrix(float *restrict to, const float *restrict row_major) {
    set_column(to, row_major);
    set_column(to + 4, row_major + 1);
    set_column(to + 8, row_major + 2);
    set_column(to + 12, row_major + 3);
}

typedef struct vertex_44 {
    float position[3], normal[3], tangent[3], uv[2];
} vertex_44;

JOB(stride_44, vertex_44) {
    COPY(position, 0);
    COPY(normal, 1);
    COPY(tangent, 2);
    COPY(uv, 3);
}

typedef struct vertex_72 {
    float position[3], normal[3], tangent[4], uv[2], uv2[2], color[4];
} vertex_72;

JOB(stride_72, vertex_72) {
    COPY(position, 0);
    COPY(normal, 1);
    COPY(tangent, 2);
    COPY(uv, 3);
    COPY(uv2, 4);
    COPY(color, 5);
}

typedef struct instance_100 {
    float model[16], center[3], extent[3], uv[2];
    uint32_t material;
} instance_100;

JOB(stride_100, instance_100) {
    COPY(model, 0);
    COPY(center, 1);
    COPY(extent, 2);
    COPY(uv, 3);
    COPY(material, 4);
}

typedef struct instance_128 {
    float model[16], bounds[4], velocity[3], age, rectangle[4], wind[3];
    uint8_t color[4];
} instance_128;

JOB(stride_128, instance_128) {
    COPY(model, 0);
    COPY(bounds, 1);
    COPY(velocity, 2);
    COPY(age, 3);
    COPY(rectangle, 4);
    COPY(wind, 5);
    set_color(out->color, AT(float, 6, 4));
}

typedef struct instance_152 {
    float model[16], previous[16], tint[4];
    uint32_t material, flags;
} instance_152;

JOB(stride_152, instance_152) {
    COPY(model, 0);
    COPY(previous, 1);
    COPY(tint, 2);
    COPY(material, 3);
    COPY(flags, 4);
}

typedef struct scalars_24 {
    float x, y, z, size, angle, age;
} scalars_24;

JOB(six_scalars, scalars_24) {
    COPY(x, 0);
    COPY(y, 1);
    COPY(z, 2);
    COPY(size, 3);
    COPY(angle, 4);
    COPY(age, 5);
}

typedef struct tinted_matrix {
    float model[16], tint[4];
} tinted_matrix;

JOB(transposed, tinted_matrix) {
    set_matrix(out->model, AT(float, 0, 16));
    COPY(tint, 1);
}

typedef struct affine_matrix {
    float columns[4][3];
} affine_matrix;

JOB(cut_matrix, affine_matrix) {
    memcpy(out->columns[0], AT(float, 0, 16), 12);
    memcpy(out->columns[1], AT(float, 0, 16) + 4, 12);
    memcpy(out->columns[2], AT(float, 0, 16) + 8, 12);
    memcpy(out->columns[3], AT(float, 0, 16) + 12, 12);
}

typedef struct vertex_32 {
    float position[3], normal[3], uv[2];
} vertex_32;

JOB(camera_relative, vertex_32) {
    static const float bias[3] = CAMERA_BIAS;
    const double *position = AT(double, 0, 3);
    out->position[0] = (float)(position[0] + bias[0]);
    out->position[1] = (float)(position[1] + bias[1]);
    out->position[2] = (float)(position[2] + bias[2]);
    COPY(normal, 1);
    COPY(uv, 2);
}

typedef struct world_vertex {
    double position[3];
    float normal[3], uv[2];
} __attribute__((packed)) world_vertex;

JOB(camera_relative_structs, vertex_32) {
    static const float bias[3] = CAMERA_BIAS;
    const world_vertex *in = AT(world_vertex, 0, 1);
    out->position[0] = (float)(in->position[0] + bias[0]);
    out->position[1] = (float)(in->position[1] + bias[1]);
    out->position[2] = (float)(in->position[2] + bias[2]);
    COPY_MEMBER(normal);
    COPY_MEMBER(uv);
}

JOB(scaled_floats, vertex_32) {
    static const float scale[3] = BOX_SCALE, bias[3] = BOX_BIAS;
    const float *position = AT(float, 0, 3);
    out->position[0] = position[0] * scale[0] + bias[0];
    out->position[1] = position[1] * scale[1] + bias[1];
    out->position[2] = position[2] * scale[2] + bias[2];
    COPY(normal, 1);
    COPY(uv, 2);
}

JOB(plain_vertex, vertex_32) {
    COPY(position, 0);
    COPY(normal, 1);
    COPY(uv, 2);
}

JOB(update_position, vertex_32) {
    COPY(position, 0);
}

JOB(update_two, vertex_32) {
    COPY(position, 0);
    COPY(normal, 1);
}

JOB(deinterleave, vertex_32) {
    memcpy(AT(float, 0, 3), out->position, sizeof out->position);
    memcpy(AT(float, 1, 3), out->normal, sizeof out->normal);
    memcpy(AT(float, 2, 2), out->uv, sizeof out->uv);
}

typedef struct small_vertex {
    uint16_t position[4];
    uint32_t normal;
    float uv[2];
} small_vertex;

static inline uint32_t packed_normal(const float *normal) {
    return ((uint32_t)to_snorm(normal[0], 511) & 1023) |
           ((uint32_t)to_snorm(normal[1], 511) & 1023) << 10 |
           ((uint32_t)to_snorm(normal[2], 511) & 1023) << 20 | 1U << 30;
}

JOB(quantized, small_vertex) {
    static const float scale[3] = BOX_SCALE, bias[3] = BOX_BIAS;
    const float *position = AT(float, 0, 3);
    for (int c = 0; c < 3; c++)
        out->position[c] = (uint16_t)to_unorm(position[c] * scale[c] + bias[c], 65535);
    out->position[3] = 65535;
    out->normal = packed_normal(AT(float, 1, 3));
    COPY(uv, 2);
}

typedef struct lit_vertex {
    float position[3];
    uint32_t normal;
    float uv[2];
} lit_vertex;

JOB(from_structs, lit_vertex) {
    const vertex_32 *in = AT(vertex_32, 0, 1);
    COPY_MEMBER(position);
    out->normal = packed_normal(in->normal);
    COPY_MEMBER(uv);
}

typedef struct wide_vertex {
    float position[3], uv[2];
    uint32_t joints[4];
} wide_vertex;

JOB(widened, wide_vertex) {
    COPY(position, 0);
    for (int c = 0; c < 2; c++)
        out->uv[c] = (float)AT(uint16_t, 1, 2)[c] / 65535;
    for (int c = 0; c < 4; c++)
        out->joints[c] = AT(uint8_t, 2, 4)[c];
}

typedef struct sprite_vertex {
    float position[2], uv[2];
    uint8_t color[4];
} sprite_vertex;

JOB(sprite, sprite_vertex) {
    COPY(position, 0);
    COPY(uv, 1);
    set_color(out->color, AT(float, 2, 4));
}

JOB(update_color, sprite_vertex) {
    set_color(out->color, AT(float, 0, 4));
}

JOB(read_color, sprite_vertex) {
    for (int c = 0; c < 4; c++)
        AT(float, 0, 4)[c] = (float)out->color[c] / 255;
}

typedef struct pixel {
    uint8_t b, g, r, a;
} pixel;

JOB(bgra, pixel) {
    const uint8_t *in = AT(uint8_t, 0, 4);
    *out = (pixel){in[2], in[1], in[0], in[3]};
}

typedef struct half_pixel {
    uint16_t channels[4];
} half_pixel;

JOB(halves, half_pixel) {
    for (int c = 0; c < 4; c++)
        out->channels[c] = to_half(AT(float, 0, 4)[c]);
}

typedef struct host_particle {
    float position[3], velocity[3], size, age;
} host_particle;

typedef struct gpu_particle {
    float position[3], pad, velocity[3], size, age, tail[3];
} gpu_particle;

JOB(particle, gpu_particle) {
    const host_particle *in = AT(host_particle, 0, 1);
    COPY_MEMBER(position);
    out->pad = 0;
    COPY_MEMBER(velocity);
    out->size = in->size;
    out->age = in->age;
    memset(out->tail, 0, sizeof out->tail);
}

typedef struct host_block_128 {
    float model[16], normal_matrix[3][3], tint[4];
} host_block_128;

typedef struct gpu_block_128 {
    float model[16], normal_matrix[3][4], tint[4];
} gpu_block_128;

static inline void set_mat3(float (*restrict to)[4], const float (*restrict from)[3]) {
    for (int column = 0; column < 3; column++) {
        memcpy(to[column], from[column], sizeof from[column]);
        to[column][3] = 0;
    }
}

JOB(block_128, gpu_block_128) {
    const host_block_128 *in = AT(host_block_128, 0, 1);
    COPY_MEMBER(model);
    set_mat3(out->normal_matrix, in->normal_matrix);
    COPY_MEMBER(tint);
}

typedef struct __attribute__((packed)) host_block_with_bool {
    float model[16];
    float normal_matrix[3][3];
    bool lit;
} host_block_with_bool;

typedef struct gpu_block_with_bool {
    float model[16], normal_matrix[3][4];
    uint32_t lit, tail[3];
} gpu_block_with_bool;

JOB(block_with_bool, gpu_block_with_bool) {
    const host_block_with_bool *in = AT(host_block_with_bool, 0, 1);
    COPY_MEMBER(model);
    for (int column = 0; column < 3; column++) {
        memcpy(out->normal_matrix[column], (const char *)in + 64 + 12 * column, 12);
        out->normal_matrix[column][3] = 0;
    }
    out->lit = in->lit;
    memset(out->tail, 0, sizeof out->tail);
}

typedef struct camera_block {
    float model[16], view[16], projection[16];
} camera_block;

JOB(three_transposed, camera_block) {
    const camera_block *in = AT(camera_block, 0, 1);
    set_matrix(out->model, in->model);
    set_matrix(out->view, in->view);
    set_matrix(out->projection, in->projection);
}

typedef struct host_block_576 {
    float view[16], projection[16], points[24][3], splits[4];
} host_block_576;

typedef struct gpu_block_576 {
    float view[16], projection[16], points[24][4], splits[4][4];
} gpu_block_576;

JOB(block_576, gpu_block_576) {
    const host_block_576 *in = AT(host_block_576, 0, 1);
    COPY_MEMBER(view);
    COPY_MEMBER(projection);
    for (int k = 0; k < 24; k++) {
        memcpy(out->points[k], in->points[k], sizeof in->points[k]);
        out->points[k][3] = 0;
    }
    for (int k = 0; k < 4; k++)
        memcpy(out->splits[k], (const float[4]){in->splits[k]}, sizeof out->splits[k]);
}

static void one_vec3(void *records, void *const *values, size_t offset) {
    memcpy((char *)records + offset, values[0], 3 * sizeof(float));
}

static void set_by_name(void *record, const char *name, const float *value) {
    static const char *volatile const names[PARAMETER_COUNT] = PARAMETER_NAMES;
    for (size_t i = 0; i < PARAMETER_COUNT; i++)
        if (strcmp(names[i], name) == 0) {
            memcpy((char *)record + 16 * i, value, 3 * sizeof(float));
            return;
        }
}

#define JOB_LOOP_ENTRY(name) name,
const job_loops LOOP_SET = {FOR_EACH_JOB_LOOP(JOB_LOOP_ENTRY) set_by_name};
