/* Vertices for a shader to receive, and the judgement of what it received. The expected values are
 * the numbers that were given to the writer. */
#ifndef TESTS_GPU_VERTEX_TRIAL_H
#define TESTS_GPU_VERTEX_TRIAL_H

#include "support/test.h"

#define TRIAL_VERTICES 4
#define TRIAL_TYPE_COUNT (16 * 4 + 9)

/* Every scalar and vector type that a vertex can hold. */
vtx_type trial_type(int index);

/* What a shader declares an attribute as. */
typedef enum shader_class {
    CLASS_FLOAT,
    CLASS_INT,
    CLASS_UINT,
    CLASS_DOUBLE,
    CLASS_INT64,
    CLASS_UINT64
} shader_class;

/* A vertex is its own index, as a u32 at location 0, and a value at location 1. */
typedef struct vertex_trial {
    vtx_type type;
    shader_class class;
    vtx_layout *layout;
    uint8_t buffer[TRIAL_VERTICES * 40];
    size_t size;
    int components; /* that the shader receives: 4, but nothing is filled in for 64 bits */
    double expected[TRIAL_VERTICES][4], tolerance[4];
} vertex_trial;

void vertex_trial_begin(vertex_trial *trial, vtx_type type);

/* A GLSL vertex shader that stores each vertex's components in storage buffer 0. It is the same for
 * many types, and lasts until the next call. */
const char *vertex_trial_glsl(const vertex_trial *trial);

/* `received` has four components of the trial's class for each vertex. */
void vertex_trial_end(vertex_trial *trial, const void *received);

/* An orange triangle, with position at location 0 and color at 5. It covers the target only where
 * the second instance's shift, at location 2 in a second buffer, is added to its position. */
typedef struct orange_scene {
    vtx_layout *layouts[2];
    vtx_binding bindings[2];
    uint8_t buffers[2][36];
} orange_scene;

extern const char orange_vertex_glsl[], orange_fragment_glsl[];

void orange_scene_begin(orange_scene *scene);
void orange_scene_end(orange_scene *scene, const uint8_t rgba[4]);

#endif
