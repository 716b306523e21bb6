/* `show` for scripts. docs/command.md lists the keys. */
#include "reflection.h"
#include "report.h"

#include <inttypes.h>

static void start_item(FILE *out, size_t index, int depth) {
    fprintf(out, "%s\n%*s", index ? "," : "", 2 * depth, "");
}

static void put_name(FILE *out, const char *name) {
    fputs("{\"name\": ", out);
    put_json_string(out, name);
}

/* UINT32_MAX is null: a length that is known only at run time, or no binding, location or id. */
static void put_length(FILE *out, uint32_t length) {
    if (length == UINT32_MAX)
        fputs("null", out);
    else
        fprintf(out, "%" PRIu32, length);
}

static void put_number(FILE *out, const char *key, uint32_t number) {
    fprintf(out, ", \"%s\": ", key);
    put_length(out, number);
}

static void put_flag(FILE *out, const char *key, bool flag) {
    fprintf(out, ", \"%s\": %s", key, flag ? "true" : "false");
}

static void put_word(FILE *out, const char *key, const char *word) {
    fprintf(out, ", \"%s\": ", key);
    put_json_string(out, word);
}

static void put_lengths(FILE *out, const char *key, const uint32_t *lengths, size_t count) {
    fprintf(out, ", \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", " : "", out);
        put_length(out, lengths[i]);
    }
    fputc(']', out);
}

static void put_struct(FILE *out, struct_table *structs, const vtx_layout *layout, int depth);

static void put_member(FILE *out, struct_table *structs, const vtx_member *member, int depth) {
    put_name(out, member->name);
    fprintf(out, ", \"type\": \"%s\", \"offset\": %" PRIu32 ", \"size\": %" PRIu32,
            member->nested ? "struct" : vtx_type_name(member->type), member->offset, member->size);
    put_number(out, "align", member->align);
    if (array_rank(member) > 0) {
        put_lengths(out, "array", member->array, array_rank(member));
        put_lengths(out, "array_stride", member->array_stride, array_rank(member));
    }
    if (member->matrix_stride)
        fprintf(out, ", \"matrix_stride\": %" PRIu32 ", \"row_major\": %s", member->matrix_stride,
                member->row_major ? "true" : "false");
    if (member->nested) {
        fputs(", \"struct\": ", out);
        put_struct(out, structs, member->nested, depth);
    }
    fputc('}', out);
}

static void put_struct(FILE *out, struct_table *structs, const vtx_layout *layout, int depth) {
    const vtx_usage usage = vtx_layout_usage(layout);
    const vtx_layout *better = better_order(structs, layout);
    put_name(out, layout->name);
    fprintf(out, ", \"size\": %" PRIu32 ", \"padding\": %" PRIu32 ", \"members\": [", usage.size,
            usage.padding);
    for (size_t i = 0; i < layout->member_count; i++) {
        start_item(out, i, depth + 1);
        put_member(out, structs, &layout->members[i], depth + 1);
    }
    start_item(out, 0, depth);
    fputc(']', out);
    if (better) {
        fprintf(out, ", \"better_order\": {\"size\": %" PRIu32 ", \"members\": [",
                vtx_layout_usage(better).size);
        for (size_t i = 0; i < better->member_count; i++) {
            fputs(i ? ", " : "", out);
            put_json_string(out, better->members[i].name);
        }
        fputs("]}", out);
    }
    fputc('}', out);
}

static void put_binding(FILE *out, uint32_t set, uint32_t binding, uint32_t count) {
    put_number(out, "set", set);
    put_number(out, "binding", binding);
    put_number(out, "count", count);
}

static void put_stages_and_origin(FILE *out, uint32_t stages, vtx_origin origin) {
    fputs(", \"stages\": [", out);
    for (uint32_t bit = 1; bit <= stages; bit <<= 1)
        if (stages & bit)
            fprintf(out, "%s\"%s\"", stages & (bit - 1) ? ", " : "",
                    vtx_stage_name((vtx_stage)bit));
    fputc(']', out);
    if (origin.line != 0) {
        put_word(out, "file", origin.file);
        put_number(out, "line", origin.line);
    }
}

static void put_block(FILE *out, struct_table *structs, const block_report *report) {
    const vtx_block *block = &report->block;
    put_name(out, block->name);
    put_word(out, "kind", kind_name(report));
    if (has_binding(report))
        put_binding(out, block->set, block->binding, block->count);
    put_word(out, "rules", vtx_rules_name(block->layout->rules));
    put_flag(out, "rules_inferred", report->origin == RULES_INFERRED);
    if (!report->is_struct && report->origin != RULES_CHOSEN) {
        put_number(out, "size", block->size);
        put_number(out, "min_binding_size", block->min_binding_size);
        put_flag(out, "driver_packing", block->driver_packing);
    }
    if (!report->is_struct)
        put_stages_and_origin(out, block->stages, block->origin);
    fputs(",\n   \"struct\": ", out);
    put_struct(out, structs, block->layout, 2);
    fputc('}', out);
}

static void put_entry_point(FILE *out, const void *item) {
    const vtx_entry_point *entry = item;
    put_name(out, entry->name);
    fputs(", \"inputs\": [", out);
    for (size_t i = 0; i < entry->input_count; i++) {
        const vtx_input *input = &entry->inputs[i];
        start_item(out, i, 2);
        put_name(out, input->name);
        put_word(out, "type", vtx_type_name(input->type));
        put_number(out, "location", input->location);
        put_number(out, "component", input->component);
        if (input->length > 0)
            put_lengths(out, "array", &input->length, 1);
        if (*input->semantic) {
            put_word(out, "semantic", input->semantic);
            put_number(out, "semantic_index", input->semantic_index);
        }
        fputc('}', out);
    }
    fputs("\n  ]}", out);
}

static void put_resource(FILE *out, const void *item) {
    const vtx_resource *resource = item;
    put_name(out, resource->name);
    put_word(out, "kind", vtx_resource_kind_name(resource->kind));
    put_binding(out, resource->set, resource->binding, resource->count);
    put_flag(out, "readable", resource->readable);
    put_flag(out, "writable", resource->writable);
    if (resource->dimension != VTX_DIMENSION_NONE) {
        put_word(out, "dimension", dimension_name(resource->dimension));
        put_flag(out, "arrayed", resource->arrayed);
        put_flag(out, "multisampled", resource->multisampled);
    }
    if (resource->dimension != VTX_DIMENSION_NONE || resource->kind == VTX_RESOURCE_SAMPLER)
        put_flag(out, "depth", resource->depth);
    if (resource->sample_type != VTX_TYPE_NONE)
        put_word(out, "sample_type", vtx_type_name(resource->sample_type));
    if (resource->format != 0)
        put_word(out, "format", vtx_format_name((vtx_format)resource->format));
    put_stages_and_origin(out, resource->stages, resource->origin);
    fputc('}', out);
}

static void put_stage(FILE *out, const void *item) {
    const vtx_stage_info *stage = item;
    put_name(out, stage->name);
    put_word(out, "stage", vtx_stage_name(stage->stage));
    if (has_workgroups(stage))
        put_lengths(out, "workgroup_size", stage->workgroup_size, 3);
    fputc('}', out);
}

static void put_constant(FILE *out, const void *item) {
    const vtx_constant *constant = item;
    const phrase value = default_value(constant);
    put_name(out, constant->name);
    put_number(out, "id", constant->id);
    if (constant->type != VTX_TYPE_NONE)
        put_word(out, "type", vtx_type_name(constant->type));
    fprintf(out, ", \"default\": %s}", *value.text ? value.text : "null");
}

static void put_struct_name(FILE *out, const void *item) {
    const char *name = (*(const vtx_struct_desc *const *)item)->name;
    put_json_string(out, name ? name : "");
}

static void put_omitted_block(FILE *out, const void *item) {
    const vtx_omitted_block *omitted = item;
    put_name(out, omitted->block.name);
    put_word(out, "type", omitted->type_name);
    put_word(out, "reason", omitted->reason);
    fputc('}', out);
}

/* `count` is a pointer, as the call that gives `items` sets it. */
static void put_list(FILE *out, const char *key, const void *items, const size_t *count,
                     size_t item_size, void (*put_item)(FILE *out, const void *item)) {
    fprintf(out, ", \"%s\": [", key);
    for (size_t i = 0; i < *count; i++) {
        start_item(out, i, 1);
        put_item(out, (const char *)items + i * item_size);
    }
    fputs("\n]", out);
}

void write_json(FILE *out, shader_report *report) {
    fputs("{\"blocks\": [", out);
    for (size_t i = 0; i < report->block_count; i++) {
        start_item(out, i, 1);
        put_block(out, &report->structs, &report->blocks[i]);
    }
    fputs("\n]", out);
    /* Under --block the other lists are empty, as a NULL shader's are. */
    const vtx_shader *shader = report->is_whole ? report->file.shader : NULL;
    size_t count = 0;
    put_list(out, "vertex_entry_points", vtx_shader_vertex_entry_points(shader, &count), &count,
             sizeof(vtx_entry_point), put_entry_point);
    put_list(out, "resources", vtx_shader_resources(shader, &count), &count, sizeof(vtx_resource),
             put_resource);
    put_list(out, "entry_points", vtx_shader_stages(shader, &count), &count, sizeof(vtx_stage_info),
             put_stage);
    put_list(out, "constants", vtx_shader_constants(shader, &count), &count, sizeof(vtx_constant),
             put_constant);
    put_list(out, "structs", vtx_shader_structs(shader, &count), &count, sizeof(vtx_struct_desc *),
             put_struct_name);
    put_list(out, "omitted_blocks", vtx_shader_omitted_blocks(shader, &count), &count,
             sizeof(vtx_omitted_block), put_omitted_block);
    fputs("}\n", out);
}
