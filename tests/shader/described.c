#include "described.h"

#include <stdio.h>
#include <stdlib.h>

void describe_resource(text *to, const vtx_resource *resource) {
    static const char *const dimensions[] = {"", " 1d", " 2d", " 3d", " cube"};
    text_add(to, "%u.%d ", resource->set,
             resource->binding == VTX_NO_BINDING ? -1 : (int)resource->binding);
    if (resource->count != 1)
        text_add(to, resource->count == VTX_RUNTIME_SIZED ? "x* " : "x%u ", resource->count);
    text_add(to, "%s: %s %s%s%s%s%s%s", resource->name, vtx_resource_kind_name(resource->kind),
             resource->readable ? "r" : "", resource->writable ? "w" : "",
             dimensions[resource->dimension], resource->arrayed ? " array" : "",
             resource->multisampled ? " ms" : "", resource->depth ? " depth" : "");
    if (resource->sample_type != VTX_TYPE_NONE)
        text_add(to, " %s%s", vtx_type_name(resource->sample_type),
                 resource->sampled ? " sampled" : "");
    if (resource->format != VTX_FORMAT_NONE)
        text_add(to, " %s", vtx_format_name(resource->format));
    if (resource->block)
        text_add(to, " %u bytes", resource->block->size);
    text_add(to, ";");
    for (uint32_t bit = 1; bit < VTX_ALL_STAGES; bit *= 2)
        if (resource->stages & bit)
            text_add(to, " %s", vtx_stage_name((vtx_stage)bit));
    text_add(to, "\n");
}

static void describe_constant(text *to, const vtx_constant *constant) {
    text_add(to, "constant ");
    if (constant->id != VTX_NO_CONSTANT_ID)
        text_add(to, "%u ", constant->id);
    text_add(to, "%s %s", constant->name, vtx_type_name(constant->type));
    if (constant->has_default)
        text_add(to, " = %g", constant->default_value);
    text_add(to, "\n");
}

void assert_text_is(text found, const char *expected) {
    text_add(&found, "%s", "");
    if (strcmp(found.bytes, expected) != 0)
        fprintf(stderr, "found:\n%s\n", found.bytes); /* cmocka cuts long messages */
    assert_string_equal(found.bytes, expected);
    free(found.bytes);
}

void assert_reflects_as(const vtx_shader *shader, const char *expected) {
    text all = {0};
    size_t count = 0;
    const vtx_resource *resources = vtx_shader_resources(shader, &count);
    for (size_t i = 0; i < count; i++)
        describe_resource(&all, &resources[i]);
    const vtx_stage_info *stages = vtx_shader_stages(shader, &count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *size = stages[i].workgroup_size;
        text_add(&all, "%s %s", vtx_stage_name(stages[i].stage), stages[i].name);
        text_add(&all, size[0] | size[1] | size[2] ? " %ux%ux%u\n" : "\n", size[0], size[1],
                 size[2]);
    }
    const vtx_constant *constants = vtx_shader_constants(shader, &count);
    for (size_t i = 0; i < count; i++)
        describe_constant(&all, &constants[i]);
    assert_text_is(all, expected);
}

void assert_structs_are(const vtx_shader *shader, const char *expected) {
    text all = {0};
    size_t count = 0;
    const vtx_struct_desc *const *structs = vtx_shader_structs(shader, &count);
    for (size_t i = 0; i < count; i++)
        text_add(&all, "%s ", structs[i]->name);
    assert_text_is(all, expected);
}
