/* A small texture that the library converted to some plain, depth or stencil format, for a shader
 * to sample. What the shader must get is worked out from the format's name. */
#ifndef TESTS_GPU_FORMAT_TRIAL_H
#define TESTS_GPU_FORMAT_TRIAL_H

#include "support/test.h"

enum {
    FORMAT_TRIAL_WIDTH = 7,
    FORMAT_TRIAL_HEIGHT = 3,
    FORMAT_TRIAL_TEXELS = FORMAT_TRIAL_WIDTH * FORMAT_TRIAL_HEIGHT,
    FORMAT_TRIAL_BYTES = 4096
};

typedef enum sample_class {
    SAMPLE_FLOAT,
    SAMPLE_INT,
    SAMPLE_UINT,
    SAMPLE_CLASS_COUNT
} sample_class;

/* What a shader stores: the bits of each texel's four components, row by row. */
typedef uint32_t trial_samples[FORMAT_TRIAL_TEXELS][4];

typedef struct trial_plane {
    vtx_footprint footprint;
    sample_class class;
    double expected[FORMAT_TRIAL_TEXELS][4];
} trial_plane;

typedef struct format_trial {
    vtx_format format;
    vtx_texture_desc desc;
    uint32_t plane_count;
    trial_plane planes[2];
    uint8_t staged[FORMAT_TRIAL_BYTES];
} format_trial;

/* False for a format that does not convert, or whose channels no shader here samples: 64 bits. */
bool format_trial_begin(format_trial *trial, vtx_format format, vtx_api api);

void format_trial_check_samples(const trial_plane *plane, const void *samples);

/* `staged` is a readback of the plane into its footprint. */
void format_trial_check_readback(const trial_plane *plane, const void *staged);

/* For a plane that the API can clear but not upload to: expects `value` in every texel. */
void format_trial_expect_cleared(trial_plane *plane, double value);

/* A compute shader that fetches each texel of binding 1 into binding 0. Lasts to the next call. */
const char *format_trial_glsl(sample_class class, vtx_api api);

/* Each returns the number of tests that failed. The suite has opened its device. */
int run_vulkan_format_tests(void);
int run_opengl_format_tests(void);

#endif
