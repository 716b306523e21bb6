#define _POSIX_C_SOURCE 200809L
#include "tools.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>

extern char **environ;

static const char source_path[] = SCRATCH_DIR "/compiled.source";
static const char spirv_path[] = SCRATCH_DIR "/compiled.spv";
static const char json_path[] = SCRATCH_DIR "/compiled.json";

static void run(const char *const *arguments) {
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawn(&child, arguments[0], NULL, NULL, (char **)arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    if (status != 0)
        fail_msg("%s failed; the source is in %s", arguments[0], source_path);
}

text compile(const char *source, const char *const *options) {
    FILE *file = fopen(source_path, "wb");
    assert_non_null(file);
    fputs(source, file);
    assert_int_equal(fclose(file), 0);
    const char *arguments[20] = {GLSLANG, "--quiet", "-V", source_path, "-o", spirv_path};
    size_t count = 0;
    while (arguments[count])
        count++;
    for (; *options && count + 1 < VTX_COUNTOF(arguments); options++)
        arguments[count++] = *options;
    run(arguments);
    return text_from_file(spirv_path);
}

json_object *reflect_last_compiled(void) {
    run((const char *const[]){SPIRV_CROSS, spirv_path, "--reflect", "--output", json_path, NULL});
    json_object *reflection = json_object_from_file(json_path);
    assert_non_null(reflection);
    return reflection;
}

vtx_shader *read_compiled(text code) {
    vtx_shader *shader = must_read(vtx_shader_from_spirv, code.bytes, code.size);
    const text description = describe_shader(shader);
    swap_byte_order(code.bytes, code.size);
    assert_shader_is(must_read(vtx_shader_from_spirv, code.bytes, code.size), description.bytes);
    free(description.bytes);
    free(code.bytes);
    return shader;
}
