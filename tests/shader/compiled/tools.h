/* Runs glslang and spirv-cross. These fail the test if the tool fails. */
#ifndef TESTS_SHADER_COMPILED_TOOLS_H
#define TESTS_SHADER_COMPILED_TOOLS_H

#include "../checks.h"

#include <json.h>

/* Gives the SPIR-V. `options` ends with NULL, and must name the stage. */
text compile(const char *source, const char *const *options);
#define COMPILE(source, ...) compile(source, (const char *const[]){__VA_ARGS__, NULL})

/* Reads the code in both byte orders, and frees it. */
vtx_shader *read_compiled(text code);

/* `spirv-cross --reflect` of what was compiled last, for json_object_put. */
json_object *reflect_last_compiled(void);

#endif
