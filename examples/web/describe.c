/* The page's one call into the library. It prints a JSON document, built around the reports of the
 * vtxlayout command. site/worker.js makes a new instance for each call, so nothing is freed here.
 */
#include "cli/map.h"
#include "cli/report.h"

#include <inttypes.h>
#include <string.h>

/* What the page can show: a block, or a struct by its name. */
typedef struct subject {
    const block_report *block;
    const char *struct_name;
} subject;

typedef struct subject_list {
    subject *items;
    size_t count;
} subject_list;

static void put_text(const char *before, const char *text) {
    fputs(before, stdout);
    put_json_string(stdout, text);
}

static void put_error(const vtx_error *error) {
    put_text("\"error\": {\"message\": ", error->message + error->reason);
    printf(", \"line\": %" PRIu32 ", \"column\": %" PRIu32 "}", error->line, error->column);
}

static bool is_name_of_a_block(const shader_report *report, const char *name) {
    for (size_t i = 0; i < report->block_count; i++)
        if (vtx_block_is_called(&report->blocks[i].block, name))
            return true;
    return false;
}

static subject_list list_subjects(const shader_report *report) {
    size_t count = 0;
    const vtx_struct_desc *const *structs = vtx_shader_structs(report->file.shader, &count);
    subject_list list = {allocate(report->block_count + count, sizeof(subject)), 0};
    for (size_t i = 0; i < report->block_count; i++)
        list.items[list.count++].block = &report->blocks[i];
    for (size_t i = 0; i < count; i++) {
        const char *name = structs[i]->name;
        if (name && *name && !is_name_of_a_block(report, name))
            list.items[list.count++].struct_name = name;
    }
    return list;
}

static void put_subjects(const subject_list *list) {
    fputs("\"subjects\": [", stdout);
    for (size_t i = 0; i < list->count; i++) {
        const block_report *block = list->items[i].block;
        put_text(i ? ", " : "",
                 block ? block_title(&block->block).text : list->items[i].struct_name);
    }
    fputs("]", stdout);
}

static void put_omissions(const vtx_shader *shader) {
    size_t count = 0;
    const vtx_omitted_block *omitted = vtx_shader_omitted_blocks(shader, &count);
    fputs(", \"warnings\": [", stdout);
    for (size_t i = 0; i < count; i++) {
        phrase warning = {""};
        append(&warning, "%.400s is left out: %s", omitted[i].type_name, omitted[i].reason);
        put_text(i ? ", " : "", warning.text);
    }
    fputs("]", stdout);
}

static void put_map(struct_table *structs, const vtx_layout *layout) {
    static const char *const kinds[] = {
        [MAP_DATA] = "data", [MAP_PADDING] = "padding", [MAP_FOLDED] = "folded"};
    const byte_map map = build_map(structs, layout);
    printf(", \"row_bytes\": %d, \"map\": [", MAP_ROW_BYTES);
    for (size_t i = 0; i < map.count; i++) {
        const map_box *box = &map.boxes[i];
        printf("%s{\"kind\": \"%s\", \"offset\": %" PRIu64 ", \"size\": %" PRIu64, i ? ", " : "",
               kinds[box->kind], box->offset, box->size);
        put_text(", \"label\": ", box->label);
        fputs("}", stdout);
    }
    fputs("]", stdout);
}

/* The members of one layout's object. `report` is what `show --json --block` prints. */
static void put_layout(shader_report *report, block_report block) {
    put_text("\"summary\": ", block_summary(&block).text);
    put_text(", \"place\": ", block_place(&block).text);
    put_map(&report->structs, block.block.layout);
    shader_report one = {.blocks = &block, .block_count = 1};
    fputs(", \"report\": ", stdout);
    write_json(stdout, &one);
}

static bool apply_rules(shader_report *report, block_report *block, vtx_rules rules,
                        vtx_error *error) {
    block->block.layout = vtx_cached_layout_like(report->cache, block->block.layout, rules, error);
    block->origin = RULES_CHOSEN;
    return block->block.layout != NULL;
}

/* The rule sets before EXPLICIT are those that place members. */
static void put_other_layouts(shader_report *report, const block_report *own) {
    fputs(", \"others\": {", stdout);
    for (int rules = 0; rules < VTX_RULES_EXPLICIT; rules++) {
        block_report block = *own;
        vtx_error error;
        printf("%s\"%s\": {", rules ? ", " : "", vtx_rules_name((vtx_rules)rules));
        if (apply_rules(report, &block, (vtx_rules)rules, &error))
            put_layout(report, block);
        else
            put_error(&error);
        fputs("}", stdout);
    }
    fputs("}", stdout);
}

static bool emit(const block_report *block, vtx_language language, char *text, size_t *length,
                 vtx_error *error) {
    if (block->is_struct)
        return vtx_emit(block->block.layout, language, text, *length + 1, length, error);
    return vtx_emit_blocks(&block->block, 1, language, text, *length + 1, length, error);
}

static void put_declarations(const block_report *block) {
    for (int language = 0; language < VTX_LANGUAGE_SPIRV; language++) {
        size_t length = 0;
        vtx_error error;
        printf("%s\"%s\": {", language ? ", " : "", vtx_language_name((vtx_language)language));
        if (emit(block, (vtx_language)language, NULL, &length, &error)) {
            char *text = allocate(length + 1, 1);
            emit(block, (vtx_language)language, text, &length, &error);
            put_text("\"text\": ", text);
        } else {
            put_error(&error);
        }
        fputs("}", stdout);
    }
}

/* Declares the layout under the rule set of that name, or else as the shader has it. */
static void put_declared(shader_report *report, const block_report *own, const char *rules_name) {
    block_report block = *own;
    for (int rules = 0; rules < VTX_RULES_EXPLICIT; rules++)
        if (strcmp(rules_name, vtx_rules_name((vtx_rules)rules)) == 0 &&
            !apply_rules(report, &block, (vtx_rules)rules, NULL))
            block = *own;
    fputs(", \"declarations\": {", stdout);
    put_declarations(&block);
    fputs("}", stdout);
}

/* A struct that blocks lay out in different ways is shown under std430. */
static bool report_struct(const shader_file *file, const char *name, shader_report *report) {
    vtx_error error;
    const bool is_ambiguous =
        !vtx_shader_layout(file->shader, name, &error) && error.status == VTX_ERROR_ARGUMENT;
    const cli_options options = {
        .block = name, .has_rules = is_ambiguous, .rules = VTX_RULES_STD430};
    return build_report(file, &options, report);
}

static bool put_subject(shader_report *whole, subject shown, const char *declared_rules) {
    shader_report of_struct;
    if (!shown.block && !report_struct(&whole->file, shown.struct_name, &of_struct))
        return false;
    const block_report *block = shown.block ? shown.block : of_struct.blocks;
    fputs(", \"own\": {", stdout);
    put_layout(whole, *block);
    fputs("}", stdout);
    put_other_layouts(whole, block);
    put_declared(whole, block, declared_rules);
    return true;
}

static vtx_language language_called(const char *name) {
    int language = 0;
    while (language < VTX_LANGUAGE_SPIRV &&
           strcmp(name, vtx_language_name((vtx_language)language)) != 0)
        language++;
    return (vtx_language)language;
}

/* Lists the shader's blocks and structs, and describes number `index` of them, or else the first.
 * What the command's code refuses is said on standard error, and left out of the document. */
void describe(const void *code, size_t size, const char *language, bool row_major,
              bool native_16_bit, size_t index, const char *declared_rules) {
    const vtx_shader_desc desc = {.language = language_called(language),
                                  .code = code,
                                  .size = size,
                                  .name = "input",
                                  .row_major = row_major,
                                  .native_16_bit = native_16_bit};
    vtx_error error;
    const shader_file file = {vtx_shader_create(&desc, NULL, &error), desc.name, desc.language};
    shader_report report;
    fputs("{", stdout);
    if (!file.shader) {
        put_error(&error);
    } else if (build_report(&file, &(cli_options){0}, &report)) {
        const subject_list list = list_subjects(&report);
        const size_t shown = index < list.count ? index : 0;
        put_subjects(&list);
        put_omissions(file.shader);
        printf(", \"index\": %zu", shown);
        if (list.count > 0)
            put_subject(&report, list.items[shown], declared_rules);
    }
    fputs("}", stdout);
    fflush(stdout);
}
