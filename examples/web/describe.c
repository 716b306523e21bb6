/* The page's one call into the library. It prints a JSON document, built around the reports of the
 * vtxlayout command. site/worker.js makes a new instance for each call, so nothing is freed here.
 */
#include "cli/map.h"
#include "cli/report.h"
#include "difference.h"
#include "lone_struct.h"
#include "print.h"
#include "spelling.h"
#include "warnings.h"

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

/* What site/library.js asks. */
typedef struct question {
    vtx_shader_desc source;
    const char *declared_rules;
    const char *vertex_parameters; /* "\nTYPE FUNCTION" for each, as the page guesses them */
} question;

/* The rule sets before EXPLICIT are those that place members. The page has one choice more, a C
 * struct of scalars and arrays, which is packed as an element of a StructuredBuffer is. */
enum {
    C_STRUCT = VTX_RULES_EXPLICIT,
    CHOICE_COUNT
};

static vtx_rules rules_of_choice(int choice) {
    return choice == C_STRUCT ? VTX_RULES_HLSL_STRUCTURED : (vtx_rules)choice;
}

static const char *name_of_choice(int choice) {
    return choice == C_STRUCT ? "c_struct" : vtx_rules_name((vtx_rules)choice);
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
        put_text(i ? ", {\"title\": " : "{\"title\": ",
                 block ? block_title(&block->block).text : list->items[i].struct_name);
        put_text(", \"place\": ", block ? block_place(block).text : "struct");
        fputs("}", stdout);
    }
    fputs("]", stdout);
}

static void put_map(struct_table *structs, const vtx_layout *layout, const vtx_layout *own) {
    static const char *const kinds[] = {
        [MAP_DATA] = "data", [MAP_PADDING] = "padding", [MAP_FOLDED] = "folded"};
    const byte_map map = build_compared_map(structs, layout, own);
    printf(", \"row_bytes\": %d, \"map\": [", MAP_ROW_BYTES);
    for (size_t i = 0; i < map.count; i++) {
        const map_box *box = &map.boxes[i];
        printf("%s{\"kind\": \"%s\", \"offset\": %" PRIu64 ", \"size\": %" PRIu64, i ? ", " : "",
               kinds[box->kind], box->offset, box->size);
        put_text(", \"label\": ", box->label);
        printf(", \"moved\": %s}", box->has_moved ? "true" : "false");
    }
    fputs("]", stdout);
}

/* The members of one layout's object. `report` is what `show --json --block` prints. */
static void put_layout(shader_report *report, block_report block, const vtx_layout *own) {
    put_text("\"summary\": ", block_summary(&block).text);
    put_map(&report->structs, block.block.layout, own);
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

static void put_other_layouts(shader_report *report, const block_report *own) {
    const vtx_layout *layout = own->block.layout;
    const vtx_layout *plain = vtx_cached_layout_like(report->cache, layout, layout->rules, NULL);
    fputs(", \"others\": {", stdout);
    for (int choice = 0; choice < CHOICE_COUNT; choice++) {
        block_report block = *own;
        vtx_error error;
        printf("%s\"%s\": {", choice ? ", " : "", name_of_choice(choice));
        if (apply_rules(report, &block, rules_of_choice(choice), &error)) {
            put_layout(report, block, layout);
            put_difference(layout, plain, block.block.layout);
        } else {
            put_error(&error);
        }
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

static bool can_declare(shader_report *report, block_report block, vtx_rules rules,
                        vtx_language language) {
    return apply_rules(report, &block, rules, NULL) &&
           emit(&block, language, NULL, &(size_t){0}, NULL);
}

/* Names a rule set whose offsets the language can declare, if there is one; its usual one first. */
static void put_declarable_rules(shader_report *report, const block_report *block,
                                 vtx_language language) {
    const vtx_rules usual =
        language == VTX_LANGUAGE_MSL
            ? VTX_RULES_METAL
            : vtx_default_rules(language, block->is_struct ? VTX_BLOCK_UNIFORM : block->block.kind);
    for (int choice = -1; choice < VTX_RULES_EXPLICIT; choice++) {
        const vtx_rules rules = choice < 0 ? usual : (vtx_rules)choice;
        if (can_declare(report, *block, rules, language)) {
            put_text(", \"declarable_rules\": ", vtx_rules_name(rules));
            return;
        }
    }
}

static void put_declarations(shader_report *report, const block_report *block) {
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
            put_declarable_rules(report, block, (vtx_language)language);
        }
        fputs("}", stdout);
    }
}

/* Declares the layout under the rule set of that name, or else as the shader has it. */
static void put_declared(shader_report *report, const block_report *own, const char *rules_name) {
    block_report block = *own;
    for (int choice = 0; choice < CHOICE_COUNT; choice++)
        if (strcmp(rules_name, name_of_choice(choice)) == 0 &&
            !apply_rules(report, &block, rules_of_choice(choice), NULL))
            block = *own;
    fputs(", \"declarations\": {", stdout);
    put_declarations(report, &block);
    fputs("}", stdout);
}

/* The vertex function that seems to take a struct, or NULL. */
static const char *function_taking(const question *asked, const char *struct_name) {
    phrase key = {""};
    append(&key, "\n%s ", struct_name);
    const char *found = strstr(asked->vertex_parameters, key.text);
    if (!found)
        return NULL;
    found += strlen(key.text);
    return join_text(found, strcspn(found, "\n"), "");
}

/* Gives NULL after complaining. */
static const block_report *report_struct(const shader_file *file, const question *asked,
                                         const char *name) {
    if (vtx_shader_layout(file->shader, name, NULL)) {
        shader_report report;
        return build_report(file, &(cli_options){.block = name}, &report) ? report.blocks : NULL;
    }
    vtx_error error;
    const vtx_struct_desc *desc = vtx_shader_struct(file->shader, name, &error);
    const vtx_layout *layout =
        desc ? lay_out_lone_struct(desc, &asked->source, function_taking(asked, name), &error)
             : NULL;
    if (!layout) {
        complain("%s: %s: %s", file->name, name, error.message);
        return NULL;
    }
    block_report *lone = allocate(1, sizeof *lone);
    *lone = report_of_struct(layout, true);
    return lone;
}

static void put_subject(shader_report *whole, const question *asked, subject shown) {
    const block_report *block =
        shown.block ? shown.block : report_struct(&whole->file, asked, shown.struct_name);
    if (!block)
        return;
    put_types(block->block.layout, whole->file.language);
    fputs(", \"own\": {", stdout);
    put_layout(whole, *block, block->block.layout);
    fputs("}", stdout);
    put_other_layouts(whole, block);
    put_declared(whole, block, asked->declared_rules);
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
              bool native_16_bit, size_t index, const char *declared_rules,
              const char *vertex_parameters) {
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
        put_warnings(&report);
        printf(", \"index\": %zu", shown);
        if (list.count > 0)
            put_subject(&report, &(question){desc, declared_rules, vertex_parameters},
                        list.items[shown]);
    }
    fputs("}", stdout);
    fflush(stdout);
}
