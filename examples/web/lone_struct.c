#include "lone_struct.h"

#include "cli/system.h"

#include <string.h>

/* HLSL gives vertex inputs only to a caller who names the function, so this reads it again. */
static const vtx_entry_point *find_entry_point(vtx_shader_desc source, const char *name) {
    source.stage = VTX_STAGE_VERTEX;
    source.entry_point = name;
    size_t count = 0;
    const vtx_entry_point *entries =
        vtx_shader_vertex_entry_points(vtx_shader_create(&source, NULL, NULL), &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(entries[i].name, name) == 0)
            return &entries[i];
    return NULL;
}

static bool is_attribute(const vtx_field *field, const vtx_entry_point *entry) {
    for (size_t i = 0; i < entry->input_count; i++)
        if (strcmp(entry->inputs[i].name, field->name) == 0)
            return true;
    return field->nested != NULL;
}

/* Built-in inputs are in no buffer, and @align and @size mean nothing to a vertex buffer. NULL if
 * nothing is left. */
static const vtx_layout *pack_attributes(const vtx_struct_desc *desc,
                                         const vtx_entry_point *entry) {
    vtx_field *fields = allocate(desc->field_count, sizeof *fields);
    size_t count = 0;
    for (size_t i = 0; i < desc->field_count; i++) {
        fields[count] = desc->fields[i];
        fields[count].align = fields[count].size = 0;
        count += is_attribute(&desc->fields[i], entry);
    }
    const vtx_struct_desc attributes = {desc->name, fields, count, 0};
    return vtx_layout_create(&attributes, VTX_RULES_TIGHT, NULL, NULL);
}

const vtx_layout *lay_out_lone_struct(const vtx_struct_desc *desc, const vtx_shader_desc *source,
                                      const char *vertex_function, vtx_error *error) {
    const vtx_entry_point *entry =
        vertex_function ? find_entry_point(*source, vertex_function) : NULL;
    const vtx_layout *layout = entry ? pack_attributes(desc, entry) : NULL;
    const vtx_language language =
        source->language == VTX_LANGUAGE_SPIRV ? VTX_LANGUAGE_GLSL : source->language;
    if (!layout)
        layout =
            vtx_layout_create(desc, vtx_default_rules(language, VTX_BLOCK_UNIFORM), NULL, NULL);
    if (!layout || (layout->rules == VTX_RULES_STD140 &&
                    desc->fields[desc->field_count - 1].array[0] == VTX_RUNTIME_SIZED))
        layout =
            vtx_layout_create(desc, vtx_default_rules(language, VTX_BLOCK_STORAGE), NULL, error);
    return layout;
}
