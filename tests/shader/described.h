/* A shader's resources, stages, constants and structs as text, a line for each. */
#ifndef TESTS_SHADER_DESCRIBED_H
#define TESTS_SHADER_DESCRIBED_H

#include "checks.h"

/*   0.1 x4 lights: texture r 2d array f32 sampled; vertex fragment
 *   0.2 scene: uniform_buffer r 144 bytes; */
void describe_resource(text *to, const vtx_resource *resource);

/* After the resources come
 *   compute main 8x8x1
 *   constant 3 gain f32 = 1.5
 * It does not destroy the shader. */
void assert_reflects_as(const vtx_shader *shader, const char *expected);

/* The names that vtx_shader_structs gives, with a space after each. */
void assert_structs_are(const vtx_shader *shader, const char *expected);

/* Also frees the text. */
void assert_text_is(text found, const char *expected);

#endif
