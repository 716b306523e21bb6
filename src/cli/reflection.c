#include "reflection.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

const char *dimension_name(vtx_dimension dimension) {
    static const char *const names[] = {
        [VTX_DIMENSION_NONE] = "", [VTX_DIMENSION_1D] = "1d",     [VTX_DIMENSION_2D] = "2d",
        [VTX_DIMENSION_3D] = "3d", [VTX_DIMENSION_CUBE] = "cube",
    };
    return names[dimension];
}

/* The fewest digits that read back as the same number. */
static void append_shortest(phrase *to, double value, bool is_double) {
    char digits[32];
    for (int precision = 6; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        if ((is_double ? strtod(digits, NULL) : (double)strtof(digits, NULL)) == value)
            break;
    }
    append(to, "%s", digits);
}

phrase default_value(const vtx_constant *constant) {
    phrase value = {""};
    if (!constant->has_default || !(fabs(constant->default_value) <= DBL_MAX))
        return value;
    if (constant->type == VTX_BOOL)
        append(&value, "%s", constant->default_bits ? "true" : "false");
    else if (constant->type == VTX_I64)
        append(&value, "%" PRId64, (int64_t)constant->default_bits);
    else if (constant->type == VTX_U64)
        append(&value, "%" PRIu64, constant->default_bits);
    else if (constant->type == VTX_F16 || constant->type == VTX_F32 || constant->type == VTX_F64)
        append_shortest(&value, constant->default_value, constant->type == VTX_F64);
    else
        append(&value, "%.0f", constant->default_value);
    return value;
}

static void fill_input(const void *rows, size_t row, phrase *cells) {
    const vtx_input *input = (const vtx_input *)rows + row;
    append(&cells[0], input->location == VTX_NO_LOCATION ? "-" : "%" PRIu32, input->location);
    append(&cells[1], "%s", input->name);
    append(&cells[2], "%s", vtx_type_name(input->type));
    if (input->length > 0)
        append(&cells[2], "[%" PRIu32 "]", input->length);
    if (input->component > 0)
        append(&cells[2], ", from component %" PRIu32, input->component);
    if (*input->semantic)
        append(&cells[2], " : %s%" PRIu32, input->semantic, input->semantic_index);
}

static void append_resource_kind(phrase *to, const vtx_resource *resource) {
    append(to, "%s", vtx_resource_kind_name(resource->kind));
    if (resource->count == VTX_RUNTIME_SIZED)
        append(to, "[]");
    else if (resource->count > 1)
        append(to, "[%" PRIu32 "]", resource->count);
    if (resource->dimension != VTX_DIMENSION_NONE)
        append(to, ", %s%s", dimension_name(resource->dimension),
               resource->arrayed ? " array" : "");
    if (resource->multisampled)
        append(to, ", multisampled");
    if (resource->depth)
        append(to, resource->kind == VTX_RESOURCE_SAMPLER ? ", comparison" : ", depth");
    if (resource->format != 0)
        append(to, ", %s", vtx_format_name((vtx_format)resource->format));
    else if (resource->sample_type != VTX_TYPE_NONE)
        append(to, ", %s", vtx_type_name(resource->sample_type));
    if (resource->writable)
        append(to, resource->readable ? ", read-write" : ", write-only");
}

static void fill_resource(const void *rows, size_t row, phrase *cells) {
    const vtx_resource *resource = (const vtx_resource *)rows + row;
    append(&cells[0], resource->set == VTX_NO_BINDING ? "-" : "%" PRIu32, resource->set);
    append(&cells[1], resource->binding == VTX_NO_BINDING ? "-" : "%" PRIu32, resource->binding);
    append(&cells[2], "%s", resource->name);
    append_resource_kind(&cells[3], resource);
    for (uint32_t bit = 1; resource->stages != VTX_ALL_STAGES && bit <= resource->stages; bit <<= 1)
        if (resource->stages & bit)
            append(&cells[4], "%s%s", *cells[4].text ? ", " : "", vtx_stage_name((vtx_stage)bit));
    if (!*cells[4].text)
        append(&cells[4], resource->stages ? "any" : "none");
}

static char register_letter(const vtx_resource *resource) {
    if (resource->kind == VTX_RESOURCE_UNIFORM_BUFFER)
        return 'b';
    if (resource->kind == VTX_RESOURCE_SAMPLER || resource->kind == VTX_RESOURCE_COMBINED_SAMPLER)
        return 's';
    return resource->writable ? 'u' : 't';
}

static void fill_hlsl_resource(const void *rows, size_t row, phrase *cells) {
    const vtx_resource *resource = (const vtx_resource *)rows + row;
    if (resource->binding != VTX_NO_BINDING)
        append(&cells[1], "%c", register_letter(resource));
    fill_resource(rows, row, cells);
}

bool has_workgroups(const vtx_stage_info *stage) {
    return (stage->stage & (VTX_STAGE_COMPUTE | VTX_STAGE_TASK | VTX_STAGE_MESH)) != 0;
}

static void fill_stage(const void *rows, size_t row, phrase *cells) {
    const vtx_stage_info *stage = (const vtx_stage_info *)rows + row;
    const uint32_t *size = stage->workgroup_size;
    append(&cells[0], "%s", stage->name);
    append(&cells[1], "%s", vtx_stage_name(stage->stage));
    for (size_t i = 0; has_workgroups(stage) && i < 3; i++) {
        append(&cells[1], i ? " x " : ", workgroup ");
        append(&cells[1], size[i] ? "%" PRIu32 : "?", size[i]);
    }
}

static void fill_constant(const void *rows, size_t row, phrase *cells) {
    const vtx_constant *constant = (const vtx_constant *)rows + row;
    append(&cells[0], constant->id == VTX_NO_CONSTANT_ID ? "-" : "%" PRIu32, constant->id);
    append(&cells[1], "%s", constant->name);
    append(&cells[2], "%s", constant->type ? vtx_type_name(constant->type) : "?");
    cells[3] = default_value(constant);
}

static void put_section(const terminal *to, const char *title, const char *remark,
                        const table *content) {
    fputc('\n', to->out);
    put_styled(to, BOLD, title);
    fprintf(to->out, "%s\n", remark);
    if (content->row_count == 0)
        return;
    fputc('\n', to->out);
    put_table(to, content);
}

void put_reflection(const terminal *to, const vtx_shader *shader, vtx_language language) {
    size_t count = 0;
    const vtx_entry_point *entries = vtx_shader_vertex_entry_points(shader, &count);
    for (const vtx_entry_point *entry = entries; count-- > 0; entry++)
        put_section(
            to, entry->name, entry->input_count ? " (vertex inputs)" : " (no vertex inputs)",
            &(table){
                {"location", "input", "type"}, 1, entry->input_count, entry->inputs, fill_input});

    table resources = {{"set", "binding", "name", "kind", "stages"}, 2, .fill = fill_resource};
    if (language == VTX_LANGUAGE_HLSL)
        resources =
            (table){{"space", "register", "name", "kind", "stages"}, 2, .fill = fill_hlsl_resource};
    table stages = {{"name", "stage"}, .fill = fill_stage};
    table constants = {{"id", "name", "type", "default"}, 1, .fill = fill_constant};
    const vtx_resource *listed = vtx_shader_resources(shader, &resources.row_count);
    resources.rows = listed;
    stages.rows = vtx_shader_stages(shader, &stages.row_count);
    constants.rows = vtx_shader_constants(shader, &constants.row_count);

    /* Without entry points, a list of nothing but blocks would only repeat their titles. */
    bool is_news = false;
    for (size_t i = 0; i < resources.row_count; i++)
        is_news |= !listed[i].block || stages.row_count > 0;
    if (is_news)
        put_section(to, "Resources", "", &resources);
    if (stages.row_count > 0)
        put_section(to, "Entry points", "", &stages);
    if (constants.row_count > 0)
        put_section(to, "Constants", "", &constants);
}
