/* libFuzzer target for the GLSL and HLSL reader. Each input is read as both languages. Its size
 * chooses the options, and it can include what follows its first form feed. */
#include "reader.h"

#include <string.h>

static vtx_shader_desc options;

static bool include_rest(void *rest, const char *path, const char *from, vtx_include *found) {
    require(path && from, "the callback gets both names");
    *found = *(const vtx_include *)rest;
    return true;
}

static vtx_shader *read_source(const void *text, size_t size, const vtx_allocator *allocator,
                               vtx_error *error) {
    const char *feed = size > 0 ? memchr(text, '\f', size) : NULL;
    vtx_shader_desc desc = options;
    desc.code = text;
    desc.size = feed ? (size_t)(feed - (const char *)text) : size;
    vtx_include rest = {"rest", feed, size - desc.size};
    desc.include = include_rest;
    desc.user = &rest;
    return vtx_shader_create(&desc, allocator, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const vtx_stage stages[] = {VTX_STAGE_VERTEX, VTX_STAGE_COMPUTE, VTX_STAGE_VERTEX, 0};
    static const vtx_define defines[] = {{"BONES", "1"}, {"0", "1"}};
    options = (vtx_shader_desc){.defines = defines,
                                .define_count = size / 16 % 3,
                                .stage = stages[size % 4],
                                .row_major = size / 4 % 2,
                                .native_16_bit = size / 8 % 2};
    for (int i = 0; i < 2; i++) {
        options.language = i == 0 ? VTX_LANGUAGE_GLSL : VTX_LANGUAGE_HLSL;
        const vtx_error error = check_expanding_reader(read_source, data, size);
        require(error.status == VTX_OK || error.status == VTX_ERROR_ARGUMENT || error.column > 0,
                "an error in the text has its place");
    }
    return 0;
}
