/* What the suites of the GLSL and HLSL reader share. */
#ifndef TESTS_SHADER_SOURCE_READING_H
#define TESTS_SHADER_SOURCE_READING_H

#include "../checks.h"

/* A desc for a string; further members may follow it. */
#define GLSL(...) source_desc((vtx_shader_desc){.language = VTX_LANGUAGE_GLSL, .code = __VA_ARGS__})
#define HLSL(...) source_desc((vtx_shader_desc){.language = VTX_LANGUAGE_HLSL, .code = __VA_ARGS__})
vtx_shader_desc source_desc(vtx_shader_desc desc);

#define DEFINES(...)                                                                               \
    .defines = (const vtx_define[]){__VA_ARGS__},                                                  \
    .define_count = sizeof((const vtx_define[]){__VA_ARGS__}) / sizeof(vtx_define)

/* Files to include, as {name, text}. A path is a name. */
#define FILES(...)                                                                                 \
    .include = find_listed_file, .user = (vtx_include[]) {                                         \
        __VA_ARGS__, {                                                                             \
            NULL, NULL, 0                                                                          \
        }                                                                                          \
    }
#define FILE_OF(name, text)                                                                        \
    { name, text, sizeof(text) - 1 }
bool find_listed_file(void *files, const char *path, const char *from, vtx_include *found);

/* Fails the test unless the shader is read. */
vtx_shader *must_create(vtx_shader_desc desc);

/* The offsets of all members of all blocks, as "a@0 s.b@16 | c@0". */
void assert_offsets(vtx_shader_desc desc, const char *expected);

/* A line for each resource: "name kind SET.BINDING xCOUNT rw details". */
void assert_resources(vtx_shader_desc desc, const char *expected);

/* The message starts with `start`. */
void assert_refused(vtx_shader_desc desc, vtx_status status, const char *start);

/* The preprocessor's tokens, with a space after each; or else NULL bytes and *error. */
text preprocess(vtx_shader_desc desc, vtx_error *error);

#endif
