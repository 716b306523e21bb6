#include "input.h"

#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* ---- the language and the stage ---- */

typedef struct extension {
    const char *name;
    vtx_language language;
    vtx_stage stage;
} extension;

/* clang-format off */
static const extension extensions[] = {
    {"spv", VTX_LANGUAGE_SPIRV, 0}, {"wgsl", VTX_LANGUAGE_WGSL, 0},
    {"hlsl", VTX_LANGUAGE_HLSL, 0}, {"hlsli", VTX_LANGUAGE_HLSL, 0},
    {"fx", VTX_LANGUAGE_HLSL, 0}, {"fxh", VTX_LANGUAGE_HLSL, 0},
#define GLSL(name, stage) {name, VTX_LANGUAGE_GLSL, stage}
    GLSL("glsl", 0), GLSL("glsli", 0),
    GLSL("vert", VTX_STAGE_VERTEX), GLSL("vs", VTX_STAGE_VERTEX), GLSL("vsh", VTX_STAGE_VERTEX),
    GLSL("frag", VTX_STAGE_FRAGMENT), GLSL("fs", VTX_STAGE_FRAGMENT),
    GLSL("fsh", VTX_STAGE_FRAGMENT), GLSL("comp", VTX_STAGE_COMPUTE),
    GLSL("geom", VTX_STAGE_GEOMETRY), GLSL("tesc", VTX_STAGE_TESSELLATION_CONTROL),
    GLSL("tese", VTX_STAGE_TESSELLATION_EVALUATION),
    GLSL("task", VTX_STAGE_TASK), GLSL("mesh", VTX_STAGE_MESH),
    GLSL("rgen", VTX_STAGE_RAYGEN), GLSL("rahit", VTX_STAGE_ANY_HIT),
    GLSL("rchit", VTX_STAGE_CLOSEST_HIT), GLSL("rmiss", VTX_STAGE_MISS),
    GLSL("rint", VTX_STAGE_INTERSECTION), GLSL("rcall", VTX_STAGE_CALLABLE),
};
/* clang-format on */

/* True if the first *length bytes of the path end with a dot and this extension, in any case; then
 * takes that off *length. */
static bool take_extension(const char *path, size_t *length, const char *name) {
    const size_t size = strlen(name);
    if (*length <= size || path[*length - size - 1] != '.')
        return false;
    for (size_t i = 0; i < size; i++)
        if ((path[*length - size + i] | 0x20) != name[i])
            return false;
    *length -= size + 1;
    return true;
}

static const extension *take_known_extension(const char *path, size_t *length) {
    for (size_t i = 0; i < VTX_COUNTOF(extensions); i++)
        if (take_extension(path, length, extensions[i].name))
            return &extensions[i];
    return NULL;
}

static bool has_spirv_magic(const loaded_file *file) {
    return file->size >= 4 && (memcmp(file->data, "\x03\x02\x23\x07", 4) == 0 ||
                               memcmp(file->data, "\x07\x23\x02\x03", 4) == 0);
}

/* Sets the desc's language and stage. False if nothing tells the language, and WGSL is a guess. */
static bool choose_language(const cli_input *input, const loaded_file *file,
                            vtx_shader_desc *desc) {
    size_t length = strlen(input->path);
    const extension *last = take_known_extension(input->path, &length);
    const extension *inner = take_known_extension(input->path, &length); /* sky.vert.hlsl */
    if (desc->stage == 0 && last)
        desc->stage = last->stage == 0 && inner ? inner->stage : last->stage;
    desc->language = last ? last->language : VTX_LANGUAGE_WGSL;
    if (input->has_language && !(last && last->language == VTX_LANGUAGE_WGSL))
        desc->language = input->language;
    if (has_spirv_magic(file))
        desc->language = VTX_LANGUAGE_SPIRV;
    return last || input->has_language || desc->language == VTX_LANGUAGE_SPIRV;
}

static bool holds_any(const loaded_file *file, const char *const *telltales) {
    while (*telltales && !strstr(file->data, *telltales))
        telltales++;
    return *telltales != NULL;
}

static bool looks_like_hlsl(const loaded_file *file) {
    return holds_any(file,
                     (const char *const[]){"cbuffer ", "SV_", "register(", "StructuredBuffer<",
                                           "[numthreads", "float4", NULL});
}

/* For a file that is not the WGSL that it was taken for. NULL if there is nothing to suggest. */
static const char *advice_on_language(const loaded_file *file) {
    if (take_extension(file->name, &(size_t){strlen(file->name)}, "slang"))
        return "this looks like Slang; compile it to SPIR-V first, as in: slangc shader.slang "
               "-target spirv -o shader.spv";
    if (strlen(file->data) < file->size)
        return "this is neither SPIR-V nor text in UTF-8";
    if (looks_like_hlsl(file))
        return "this looks like HLSL; say so with --from hlsl";
    if (holds_any(file,
                  (const char *const[]){"#version", "layout(", "layout (", "void main", NULL}))
        return "this looks like GLSL; say so with --from glsl";
    return NULL;
}

/* ---- includes ---- */

typedef struct includer {
    const cli_options *options;
    file_set *files;
    const char *stack[VTX_MAX_INCLUDE_DEPTH + 1]; /* the files that are open, outermost first */
    size_t depth;
} includer;

static const loaded_file *load_in(const includer *search, const char *directory, size_t length,
                                  const char *path) {
    const bool needs_slash = length > 0 && directory_length(directory) < length;
    char *start = join_text(directory, length, needs_slash ? "/" : "");
    char *whole = join_text(start, strlen(start), path);
    /* HLSL from Windows writes #include "..\common\lights.hlsli". */
    for (char *at = strchr(whole + strlen(start), '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    const bool is_there = strcmp(whole, "-") != 0 && is_regular_file(whole);
    const loaded_file *file = is_there ? load_file(search->files, whole) : NULL;
    free(start);
    free(whole);
    return file;
}

/* Looks beside `from`, then beside the files that led to it, as DXC and glslang do, and then in the
 * directories of -I. A file has one name however it is reached, which is what #pragma once goes by.
 */
static bool find_include(void *user, const char *path, const char *from, vtx_include *found) {
    includer *search = user;
    while (search->depth > 1 && strcmp(search->stack[search->depth - 1], from) != 0)
        search->depth--;
    const bool is_absolute = path[0] == '/' || (path[0] != '\0' && path[1] == ':');
    const loaded_file *file = is_absolute ? load_in(search, "", 0, path) : NULL;
    for (size_t i = search->depth; !file && !is_absolute && i-- > 0;)
        file = load_in(search, search->stack[i], directory_length(search->stack[i]), path);
    for (size_t i = 0; !file && !is_absolute && i < search->options->include_count; i++) {
        const char *directory = search->options->include_directories[i];
        file = load_in(search, directory, strlen(directory), path);
    }
    if (file && search->depth < VTX_COUNTOF(search->stack))
        search->stack[search->depth++] = file->name;
    if (file)
        *found = (vtx_include){file->name, file->data, file->size};
    return file != NULL;
}

/* ---- reading ---- */

static void warn_of_omitted_blocks(const shader_file *read) {
    size_t count = 0;
    const vtx_omitted_block *omitted = vtx_shader_omitted_blocks(read->shader, &count);
    for (size_t i = 0; i < count; i++)
        complain_at((vtx_origin){.file = read->name}, "warning: the block %s is left out: %s",
                    *omitted[i].block.name ? omitted[i].block.name : omitted[i].type_name,
                    omitted[i].reason);
}

/* `is_sure` is what choose_language gave. */
static void complain_of_reading(const cli_input *input, const loaded_file *file,
                                vtx_language language, bool is_sure, const vtx_error *error) {
    const vtx_origin whole = {.file = file->name};
    const bool is_malformed = error->status == VTX_ERROR_PARSE;
    const char *advice = is_malformed && !is_sure ? advice_on_language(file) : NULL;
    if (advice) {
        complain_at(whole, "%s", advice);
        return;
    }
    complain_of(file->name, error);
    if (is_malformed && !is_sure && strcmp(input->path, "-") != 0)
        complain_at(whole, "note: this was read as WGSL; for GLSL or HLSL, give --from");
    else if (is_malformed && language == VTX_LANGUAGE_GLSL && !input->has_language &&
             looks_like_hlsl(file) && !strstr(file->data, "#version"))
        complain_at(whole, "note: this was read as GLSL; if it is HLSL, give --from hlsl");
}

/* Reads GLSL as a compiler for the API would. The user's defines come later, and so win. */
static vtx_shader *create_shader(vtx_shader_desc desc, const cli_options *options,
                                 vtx_error *error) {
    if (desc.language != VTX_LANGUAGE_GLSL || options->command != COMMAND_CHECK)
        return vtx_shader_create(&desc, NULL, error);
    desc.entry_point = NULL; /* --entry is for the HLSL among the files */
    vtx_define *defines = allocate(desc.define_count + 1, sizeof *defines);
    if (options->has_api && options->limits.api == VTX_API_VULKAN) {
        defines[0] = (vtx_define){"VULKAN", "100"};
        memcpy(defines + 1, desc.defines, desc.define_count++ * sizeof *defines);
        desc.defines = defines;
    }
    vtx_shader *shader = vtx_shader_create(&desc, NULL, error);
    free(defines);
    return shader;
}

shader_file read_shader(const cli_input *input, const cli_options *options, file_set *files) {
    const loaded_file *file = load_file(files, input->path);
    if (!file || file->size == 0) { /* if empty, most likely a compiler failed, earlier in a pipe */
        complain_at((vtx_origin){.file = file ? file->name : input->path}, "%s",
                    file ? "the input is empty" : strerror(errno));
        return (shader_file){0};
    }
    vtx_shader_desc desc = options->shader;
    desc.code = file->data;
    desc.size = file->size;
    desc.name = file->name;
    desc.include = find_include;
    desc.user = &(includer){options, files, {file->name}, 1};
    const bool is_sure = choose_language(input, file, &desc);
    if (desc.language == VTX_LANGUAGE_HLSL && options->shader.stage != 0 && !desc.entry_point)
        desc.entry_point = "main"; /* --stage asks for one, so it must be there */

    vtx_error error;
    const shader_file read = {create_shader(desc, options, &error), file->name, desc.language};
    if (!read.shader)
        complain_of_reading(input, file, desc.language, is_sure, &error);
    warn_of_omitted_blocks(&read);
    return read;
}
