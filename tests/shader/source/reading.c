#include "reading.h"

#include "shader/source/hlsl/builtins.h"
#include "shader/source/preprocessor/preprocessor.h"

#include <stdio.h>

vtx_shader_desc source_desc(vtx_shader_desc desc) {
    desc.size = strlen(desc.code);
    return desc;
}

bool find_listed_file(void *files, const char *path, const char *from, vtx_include *found) {
    assert_non_null(from);
    for (const vtx_include *file = files; file->name; file++)
        if (strcmp(file->name, path) == 0) {
            *found = *file;
            return true;
        }
    return false;
}

vtx_shader *must_create(vtx_shader_desc desc) {
    vtx_error error;
    vtx_shader *shader = vtx_shader_create(&desc, NULL, &error);
    if (!shader)
        fail_msg("%s\nin: %.600s", error.message, (const char *)desc.code);
    return shader;
}

static void assert_text_is(text found, const char *expected) {
    if (strcmp(found.bytes, expected) != 0)
        fprintf(stderr, "found:\n%s\n", found.bytes);
    assert_string_equal(found.bytes, expected);
    free(found.bytes);
}

static void list_offsets(text *to, const vtx_layout *layout, const char *prefix, uint32_t base) {
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        char path[200];
        snprintf(path, sizeof path, "%.90s%.90s%s", prefix, member->name,
                 member->nested ? "." : "");
        if (member->nested)
            list_offsets(to, member->nested, path, base + member->offset);
        else
            text_add(to, "%s%s@%u", to->size > 0 ? " " : "", path, base + member->offset);
    }
}

void assert_offsets(vtx_shader_desc desc, const char *expected) {
    vtx_shader *shader = must_create(desc);
    size_t count = 0;
    const vtx_block *blocks = vtx_shader_blocks(shader, &count);
    text found = {0};
    text_add(&found, "%s", "");
    for (size_t i = 0; i < count; i++) {
        text_add(&found, "%s", i > 0 ? " |" : "");
        list_offsets(&found, blocks[i].layout, "", 0);
    }
    vtx_shader_destroy(shader);
    assert_text_is(found, expected);
}

static void list_resource(text *to, const vtx_resource *resource) {
    static const char *const dimensions[] = {"", " 1d", " 2d", " 3d", " cube"};
    text_add(to, "%s %s %u.%d", resource->name, vtx_resource_kind_name(resource->kind),
             resource->set, (int)resource->binding);
    if (resource->count != 1)
        text_add(to, " x%d", (int)resource->count);
    text_add(to, " %s%s%s%s%s%s", resource->readable ? "r" : "", resource->writable ? "w" : "",
             dimensions[resource->dimension], resource->multisampled ? " ms" : "",
             resource->arrayed ? " array" : "", resource->depth ? " depth" : "");
    if (resource->sample_type != VTX_TYPE_NONE)
        text_add(to, " %s", vtx_type_name(resource->sample_type));
    if (resource->format != 0)
        text_add(to, " %s", vtx_format_name((vtx_format)resource->format));
    text_add(to, "\n");
}

void assert_resources(vtx_shader_desc desc, const char *expected) {
    vtx_shader *shader = must_create(desc);
    size_t count = 0;
    const vtx_resource *resources = vtx_shader_resources(shader, &count);
    text found = {0};
    text_add(&found, "%s", "");
    for (size_t i = 0; i < count; i++)
        list_resource(&found, &resources[i]);
    vtx_shader_destroy(shader);
    assert_text_is(found, expected);
}

void assert_refused(vtx_shader_desc desc, vtx_status status, const char *start) {
    vtx_error error = {0};
    vtx_shader *shader = vtx_shader_create(&desc, NULL, &error);
    if (shader || error.status != status || strncmp(error.message, start, strlen(start)) != 0)
        fail_msg("expected %s: %s\ngot %s: %s\nfor: %.300s", vtx_status_name(status), start,
                 vtx_status_name(error.status), error.message, (const char *)desc.code);
}

static text preprocessed;

static bool list_tokens(vtx_shader *shader, const vtx_shader_desc *desc, vtx_pool *scratch,
                        vtx_error *error) {
    source_unit unit;
    source_preprocessor preprocessor;
    source_token token;
    if (!vtx_unit_begin(&unit, shader, desc, scratch, error) ||
        (unit.is_hlsl && !vtx_hlsl_add_keywords(&unit)) ||
        !vtx_preprocessor_begin(&preprocessor, &unit))
        return false;
    while (vtx_preprocessor_next(&preprocessor, &token)) {
        if (token.word->kind == WORD_END)
            return true;
        text_add(&preprocessed, "%s ", token.word->text);
    }
    return false;
}

text preprocess(vtx_shader_desc desc, vtx_error *error) {
    preprocessed = (text){0};
    text_add(&preprocessed, "%s", "");
    vtx_shader *shader = vtx_shader_read(list_tokens, "text", &desc, NULL, error);
    if (!shader) {
        free(preprocessed.bytes);
        return (text){0};
    }
    vtx_shader_destroy(shader);
    return preprocessed;
}
