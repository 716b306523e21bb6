#include "report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *kind_name(const block_report *report) {
    static const char *const names[] = {
        [VTX_BLOCK_UNIFORM] = "uniform",
        [VTX_BLOCK_STORAGE] = "storage",
        [VTX_BLOCK_PUSH_CONSTANT] = "push_constant",
        [VTX_BLOCK_SHADER_RECORD] = "shader_record",
        [VTX_BLOCK_REFERENCE] = "reference",
    };
    return report->is_struct ? "struct" : names[report->block.kind];
}

bool has_binding(const block_report *report) {
    const vtx_block_kind kind = report->block.kind;
    return !report->is_struct && (kind == VTX_BLOCK_UNIFORM || kind == VTX_BLOCK_STORAGE);
}

phrase block_title(const vtx_block *block) {
    const char *type = block->layout->name;
    phrase title = {""};
    if (*block->name && *type && strcmp(block->name, type) != 0)
        append(&title, "%.400s: %.400s", block->name, type);
    else
        append(&title, "%.800s", *type ? type : *block->name ? block->name : "(unnamed)");
    return title;
}

phrase block_place(const block_report *report) {
    const vtx_block *block = &report->block;
    phrase place = {""};
    append(&place, "%s", kind_name(report));
    if (has_binding(report) && block->binding == VTX_NO_BINDING)
        append(&place, ", no binding");
    else if (has_binding(report))
        append(&place, ", set %" PRIu32 ", binding %" PRIu32, block->set, block->binding);
    if (block->count == VTX_RUNTIME_SIZED)
        append(&place, ", any number of descriptors");
    else if (block->count > 1)
        append(&place, ", %" PRIu32 " descriptors", block->count);
    return place;
}

static void append_size(phrase *to, vtx_usage usage) {
    const uint32_t size = usage.size;
    const uint32_t padding = usage.padding;
    append(to, "%" PRIu32 " byte%s", size, size == 1 ? "" : "s");
    if (padding == 0)
        append(to, ", no padding");
    else
        append(to, ", %" PRIu32 " of them padding (%" PRIu64 "%%)", padding,
               ((uint64_t)padding * 100 + size / 2) / size);
}

phrase block_summary(const block_report *block) {
    const vtx_layout *layout = block->block.layout;
    const vtx_usage usage = vtx_layout_usage(layout);
    const vtx_member *last = &layout->members[layout->member_count - 1];
    phrase summary = {""};
    append(&summary, "%s%s: ", block->origin == RULES_INFERRED ? "fits " : "",
           layout->rules == VTX_RULES_EXPLICIT ? "explicit offsets"
                                               : vtx_rules_name(layout->rules));
    if (usage.size > 0)
        append_size(&summary, usage);
    if (is_runtime_sized(last)) {
        append(&summary, "%seach element ", usage.size > 0 ? "; then " : "");
        append_size(&summary, vtx_member_usage(last));
    }
    return summary;
}

phrase member_type(const vtx_member *member) {
    phrase type = {""};
    if (member->nested)
        append(&type, "%.800s", *member->nested->name ? member->nested->name : "struct");
    else
        append(&type, "%s", vtx_type_name(member->type));
    for (size_t i = 0; i < array_rank(member); i++) {
        if (member->array[i] == VTX_RUNTIME_SIZED)
            append(&type, "[]");
        else
            append(&type, "[%" PRIu32 "]", member->array[i]);
    }
    return type;
}

phrase struct_advice(const vtx_shader *shader) {
    size_t count = 0;
    const vtx_struct_desc *const *structs = vtx_shader_structs(shader, &count);
    phrase advice = {""};
    for (size_t i = 0; i < count; i++)
        if (structs[i]->name && *structs[i]->name)
            append(&advice, "%s%s",
                   *advice.text ? ", " : "; --block also takes its structs: ", structs[i]->name);
    return advice;
}

/* ---- laying out ---- */

static bool lay_out(shader_report *report, block_report *block, vtx_rules rules,
                    rules_origin origin) {
    vtx_error error;
    const vtx_layout *layout =
        vtx_cached_layout_like(report->cache, block->block.layout, rules, &error);
    if (!layout)
        return COMPLAIN("%s: %s: %s", report->file.name, block_title(&block->block).text,
                        error.message);
    block->block.layout = layout;
    block->origin = origin;
    return true;
}

/* `holder` is the block itself, or the one that a struct is in. */
static bool add_block(shader_report *report, block_report added, const vtx_block *holder,
                      const cli_options *options) {
    block_report *block = &report->blocks[report->block_count++];
    *block = added;
    const vtx_rules rules = vtx_cached_block_rules(report->cache, holder);
    if (rules != holder->layout->rules && !lay_out(report, block, rules, RULES_INFERRED))
        return false;
    block->size_in_shader = vtx_layout_usage(block->block.layout).size;
    return !options->has_rules || lay_out(report, block, options->rules, RULES_CHOSEN);
}

/* ---- a struct that --block names ---- */

typedef struct struct_search {
    struct_table *structs;
    const vtx_layout *wanted;
    bool is_found, is_element;
} struct_search;

static void search_members(struct_search *search, const vtx_layout *layout) {
    struct_info *info = info_of(search->structs, layout);
    if (info->is_searched_through)
        return;
    info->is_searched_through = true;
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        search->is_found |= member->nested == search->wanted;
        search->is_element |= member->nested == search->wanted && member->array[0] != 0;
        if (member->nested)
            search_members(search, member->nested);
    }
}

block_report report_of_struct(const vtx_layout *layout, bool is_element) {
    return (block_report){
        .block = {.name = "", .kind = VTX_BLOCK_STORAGE, .layout = layout, .count = 1},
        .is_struct = true,
        .is_element = is_element};
}

static bool add_struct_of_a_block(shader_report *report, const vtx_layout *layout,
                                  const cli_options *options) {
    size_t count = 0;
    const vtx_block *blocks = vtx_shader_blocks(report->file.shader, &count);
    const vtx_block *holder = blocks;
    struct_search search = {.structs = &report->structs, .wanted = layout};
    for (size_t i = 0; i < count; i++) {
        holder = search.is_found ? holder : &blocks[i];
        search_members(&search, blocks[i].layout);
    }
    return add_block(report, report_of_struct(layout, search.is_element), holder, options);
}

/* No block gives it rules, so it gets those of the language's storage buffers. */
static bool add_lone_struct(shader_report *report, const vtx_struct_desc *desc,
                            const cli_options *options) {
    const vtx_language language = report->file.language;
    const vtx_rules usual = vtx_default_rules(
        language == VTX_LANGUAGE_SPIRV ? VTX_LANGUAGE_GLSL : language, VTX_BLOCK_STORAGE);
    vtx_error error;
    report->lone_struct =
        vtx_layout_create(desc, options->has_rules ? options->rules : usual, NULL, &error);
    if (!report->lone_struct)
        return COMPLAIN("%s: %s: %s", report->file.name, options->block, error.message);
    report->blocks[report->block_count++] = report_of_struct(report->lone_struct, true);
    return true;
}

static bool complain_of_no_block(const shader_report *report, const char *wanted) {
    size_t count = 0;
    const vtx_block *blocks = vtx_shader_blocks(report->file.shader, &count);
    phrase names = {""};
    for (size_t i = 0; i < count; i++) {
        const block_report block = {.block = blocks[i]};
        const char *name = *blocks[i].name ? blocks[i].name : blocks[i].layout->name;
        append(&names, "%s", i ? ", " : "");
        if (!*name && has_binding(&block))
            append(&names, "%" PRIu32 ".%" PRIu32, blocks[i].set, blocks[i].binding);
        else
            append(&names, "%s", *name ? name : kind_name(&block));
    }
    return COMPLAIN("%s: no block is called '%s'; the shader has %s%s", report->file.name, wanted,
                    count ? names.text : "none", struct_advice(report->file.shader).text);
}

static bool add_named_struct(shader_report *report, const cli_options *options) {
    vtx_error error;
    const vtx_layout *layout = vtx_shader_layout(report->file.shader, options->block, &error);
    if (layout)
        return add_struct_of_a_block(report, layout, options);
    const bool is_ambiguous = error.status == VTX_ERROR_ARGUMENT;
    if (is_ambiguous && !options->has_rules)
        return COMPLAIN("%s: blocks lay %s out in different ways; choose one with --rules",
                        report->file.name, options->block);
    if (is_ambiguous || error.status == VTX_ERROR_NOT_FOUND) {
        const vtx_struct_desc *desc =
            vtx_shader_struct(report->file.shader, options->block, &error);
        if (desc)
            return add_lone_struct(report, desc, options);
    }
    if (error.status == VTX_ERROR_NOT_FOUND)
        return complain_of_no_block(report, options->block);
    complain_of(report->file.name, &error);
    return false;
}

bool build_report(const shader_file *file, const cli_options *options, shader_report *report) {
    size_t count = 0;
    const vtx_block *blocks = vtx_shader_blocks(file->shader, &count);
    *report = (shader_report){.file = *file,
                              .is_whole = !options->block,
                              .cache = vtx_layout_cache_create(NULL, NULL),
                              .blocks = allocate(count + 1, sizeof *report->blocks)};
    if (!report->cache)
        exit_without_memory();
    for (size_t i = 0; i < count; i++)
        if ((report->is_whole || vtx_block_is_called(&blocks[i], options->block)) &&
            !add_block(report, (block_report){.block = blocks[i]}, &blocks[i], options))
            return false;
    return report->is_whole || report->block_count > 0 || add_named_struct(report, options);
}

void free_report(shader_report *report) {
    free_struct_table(&report->structs);
    vtx_layout_cache_destroy(report->cache);
    vtx_layout_destroy(report->lone_struct);
    free(report->blocks);
}
