#include "check.h"

#include "input.h"
#include "report.h"
#include "system.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct name_span {
    const char *text;
    size_t length; /* 0 for no name */
} name_span;

/* A block under one of its two names: that of its type, or that of its variable. Or a struct inside
 * a block, under its own. */
typedef struct named_block {
    name_span name, type_name;
    const shader_file *file;
    const vtx_block *block;
    const vtx_layout *inner; /* the struct; NULL for the block itself */
    uint32_t stride;         /* of the array that the struct is the element of, or 0 */
} named_block;

typedef struct name_list {
    named_block *items;
    size_t count;
} name_list;

typedef struct checker {
    const cli_options *options;
    name_list names;
    name_list elements; /* the structs of the runtime-sized arrays that end blocks */
    size_t comparisons;
    struct_table layouts; /* so that many blocks of one type cost one check */
} checker;

static vtx_origin or_else(vtx_origin origin, vtx_origin otherwise) {
    return origin.line != 0 ? origin : otherwise;
}

static vtx_origin block_origin(const shader_file *file, const vtx_block *block) {
    return or_else(block->origin, (vtx_origin){.file = file->name});
}

/* ---- against an API ---- */

static bool check_layout_for_api(checker *c, const vtx_block *block, vtx_error *error) {
    const vtx_limits *limits = &c->options->limits;
    const bool is_push = block->kind == VTX_BLOCK_PUSH_CONSTANT;
    bool *suits = &info_of(&c->layouts, block->layout)->suits_api[is_push];
    if (!*suits)
        *suits = is_push ? vtx_check_push_constants(block->layout, limits, NULL, NULL, error)
                         : vtx_check_uniform_layout(block->layout, limits, error);
    return *suits;
}

static bool check_block_for_api(checker *c, const shader_file *file, const vtx_block *block) {
    const vtx_limits *limits = &c->options->limits;
    const vtx_origin origin = block_origin(file, block);
    const phrase title = block_title(block);
    const bool is_gl = limits->api == VTX_API_OPENGL || limits->api == VTX_API_WEBGL2;
    vtx_error error;
    if (block->driver_packing && is_gl)
        complain_at(origin, "warning: %s: the driver chooses its offsets; give it layout(%s)",
                    title.text, vtx_rules_name(block->layout->rules));
    if (block->kind == VTX_BLOCK_STORAGE && limits->api == VTX_API_WEBGL2)
        return COMPLAIN_AT(origin, "error: %s: WebGL2 has no storage buffers", title.text);
    if ((block->kind == VTX_BLOCK_UNIFORM || block->kind == VTX_BLOCK_PUSH_CONSTANT) &&
        !check_layout_for_api(c, block, &error))
        return COMPLAIN_AT(origin, "error: %s: %s", title.text, error.message);
    return true;
}

static bool check_input_for_api(const shader_file *file, const vtx_input *input,
                                const vtx_limits *limits) {
    const vtx_origin origin = {.file = file->name};
    const vtx_type_info info = vtx_type_describe(input->type);
    const uint32_t first = input->location == VTX_NO_LOCATION ? 0 : input->location;
    const uint64_t end = first + (uint64_t)info.columns * (input->length ? input->length : 1);
    vtx_error error;
    if (end > limits->max_vertex_attributes)
        return COMPLAIN_AT(origin,
                           "error: the vertex input %s needs location %" PRIu64
                           ", but the last one for %s is %" PRIu32,
                           input->name, end - 1, vtx_api_name(limits->api),
                           limits->max_vertex_attributes - 1);
    /* Only a 64-bit format can feed a 64-bit input. */
    if (vtx_type_describe(info.scalar).size == sizeof(uint64_t) &&
        !vtx_vertex_format(VTX_VEC(info.scalar, info.rows), limits->api, NULL, &error))
        return COMPLAIN_AT(origin, "error: the vertex input %s: %s", input->name, error.message);
    return true;
}

static bool check_inputs_for_api(const shader_file *file, const vtx_limits *limits) {
    size_t count = 0;
    const vtx_entry_point *entries = vtx_shader_vertex_entry_points(file->shader, &count);
    bool passed = true;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < entries[i].input_count; j++)
            passed &= check_input_for_api(file, &entries[i].inputs[j], limits);
    return passed;
}

/* ---- against each other ---- */

static int compare_spans(name_span a, name_span b) {
    const int order = memcmp(a.text, b.text, a.length < b.length ? a.length : b.length);
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

/* By name, and then in the order of the command line and of the file. */
static int compare_named_blocks(const void *left, const void *right) {
    const named_block *a = left;
    const named_block *b = right;
    const int order = compare_spans(a->name, b->name);
    if (order != 0)
        return order;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return (a->block > b->block) - (a->block < b->block);
}

static name_span name_in_source(const char *name) {
    name_span span;
    span.text = vtx_source_type_name(name, &span.length);
    return span;
}

static void add_names(checker *c, const shader_file *file, const vtx_block *block) {
    const name_span type = name_in_source(block->layout->name);
    const name_span variable = name_in_source(block->name);
    if (type.length > 0)
        c->names.items[c->names.count++] = (named_block){type, type, file, block, NULL, 0};
    if (variable.length > 0 && compare_spans(variable, type) != 0)
        c->names.items[c->names.count++] = (named_block){variable, type, file, block, NULL, 0};
}

static void add_struct_name(name_list *list, const shader_file *file, const vtx_block *block,
                            const vtx_layout *inner, uint32_t stride) {
    const name_span name = name_in_source(inner->name);
    if (name.length > 0)
        list->items[list->count++] = (named_block){name, name, file, block, inner, stride};
}

/* NULL unless the block ends in a runtime-sized array of structs. */
static const vtx_member *array_of_records(const vtx_block *block) {
    const vtx_member *last = &block->layout->members[block->layout->member_count - 1];
    return is_runtime_sized(last) && last->nested ? last : NULL;
}

static uint32_t record_stride(const vtx_member *array) {
    return array->array_stride[array_rank(array) - 1];
}

/* For a --block that is no block of this file. False if it is ambiguous. */
static bool add_chosen_struct(checker *c, const shader_file *file, size_t *chosen) {
    vtx_error error;
    const vtx_layout *inner = vtx_shader_layout(file->shader, c->options->block, &error);
    if (!inner)
        return error.status != VTX_ERROR_ARGUMENT ||
               COMPLAIN_AT((vtx_origin){.file = file->name},
                           "error: blocks lay %s out in different ways; name one of the blocks",
                           c->options->block);
    size_t count = 0;
    const vtx_block *blocks = vtx_shader_blocks(file->shader, &count);
    uint32_t stride = 0;
    for (size_t i = 0; i < count; i++) {
        const vtx_member *array = array_of_records(&blocks[i]);
        stride = array && array->nested == inner ? record_stride(array) : stride;
    }
    ++*chosen;
    add_struct_name(&c->names, file, blocks, inner, stride);
    return true;
}

/* What is compared. A struct is in no one block, and has the origin of its first member. */
static vtx_block compared_part(const named_block *entry) {
    if (!entry->inner)
        return *entry->block;
    return (vtx_block){.name = "",
                       .kind = VTX_BLOCK_STORAGE,
                       .layout = entry->inner,
                       .origin =
                           vtx_shader_member_origin(entry->file->shader, entry->inner->members)};
}

static bool is_named_by_type(const named_block *entry) {
    return compare_spans(entry->name, entry->type_name) == 0;
}

/* Stages often call unrelated blocks "ubo". In one language, a variable's name pairs two blocks of
 * different types only if their places are the same too. */
static bool are_meant_alike(const named_block *a, const named_block *b) {
    if (a->file->language != b->file->language || compare_spans(a->type_name, b->type_name) == 0 ||
        is_named_by_type(a) || is_named_by_type(b))
        return true;
    return a->block->kind == b->block->kind && a->block->set == b->block->set &&
           a->block->binding == b->block->binding;
}

static vtx_origin difference_origin(const named_block *entry, const vtx_member *member) {
    const vtx_block part = compared_part(entry);
    const vtx_origin block = block_origin(entry->file, &part);
    return member ? or_else(vtx_shader_member_origin(entry->file->shader, member), block) : block;
}

static bool check_pair(const named_block *earlier, const named_block *later) {
    /* The note has the whole path. */
    const char *other = earlier->file->name + directory_length(earlier->file->name);
    if (strcmp(other, later->file->name + directory_length(later->file->name)) == 0)
        other = "the other";
    const vtx_block parts[] = {compared_part(later), compared_part(earlier)};
    vtx_compared_block sides[] = {{&parts[0], "this file", NULL}, {&parts[1], other, NULL}};
    vtx_error error;
    if (vtx_check_blocks(&sides[0], &sides[1], &error)) {
        if (later->stride == earlier->stride || later->stride == 0 || earlier->stride == 0)
            return true;
        snprintf(error.message, sizeof error.message,
                 "array stride %" PRIu32 " in this file, but %" PRIu32 " in %.100s", later->stride,
                 earlier->stride, other);
    }
    const int length = (int)later->name.length;
    complain_at(difference_origin(later, sides[0].member), "error: the %s called %.*s differ: %s",
                later->inner ? "structs" : "blocks", length, later->name.text, error.message);
    complain_at(difference_origin(earlier, sides[1].member), "note: the other %.*s is here", length,
                later->name.text);
    return false;
}

/* Holds a block against the first of its name in an earlier file. Push constants need agree only
 * where both declare something, so each is held against all of them. */
static bool check_against_earlier(checker *c, const named_block *first, const named_block *later) {
    for (const named_block *earlier = first; earlier->file != later->file; earlier++) {
        if (!are_meant_alike(earlier, later))
            continue;
        const bool is_checked_by_type = !is_named_by_type(later) && later->type_name.length > 0 &&
                                        compare_spans(earlier->type_name, later->type_name) == 0;
        c->comparisons++;
        const vtx_layout **last = &info_of(&c->layouts, compared_part(later).layout)->compared_with;
        if (!is_checked_by_type && *last != compared_part(earlier).layout) {
            *last = compared_part(earlier).layout;
            if (!check_pair(earlier, later))
                return false;
        }
        if (later->inner || later->block->kind != VTX_BLOCK_PUSH_CONSTANT)
            break;
    }
    return true;
}

static bool check_namesakes(checker *c, const name_list *list) {
    named_block *names = list->items;
    qsort(names, list->count, sizeof *names, compare_named_blocks);
    bool passed = true;
    for (size_t first = 0, i = 0; i < list->count; i++) {
        if (compare_spans(names[first].name, names[i].name) != 0)
            first = i;
        passed &= check_against_earlier(c, &names[first], &names[i]);
    }
    return passed;
}

/* ---- the whole ---- */

/* Checks what needs no other file, and lists the blocks' names. Counts the blocks in *chosen. */
static bool check_file(checker *c, const shader_file *file, size_t *chosen) {
    const cli_options *options = c->options;
    size_t count = 0;
    const vtx_block *blocks = vtx_shader_blocks(file->shader, &count);
    const size_t chosen_before = *chosen;
    bool passed = file->shader != NULL;
    for (size_t i = 0; i < count; i++) {
        if (options->block && !vtx_block_is_called(&blocks[i], options->block))
            continue;
        ++*chosen;
        add_names(c, file, &blocks[i]);
        const vtx_member *array = array_of_records(&blocks[i]);
        if (array)
            add_struct_name(&c->elements, file, &blocks[i], array->nested, record_stride(array));
        if (options->has_api)
            passed &= check_block_for_api(c, file, &blocks[i]);
    }
    if (options->block && count > 0 && *chosen == chosen_before)
        passed &= add_chosen_struct(c, file, chosen);
    if (options->has_api && !options->block)
        passed &= check_inputs_for_api(file, &options->limits);
    return passed;
}

bool check_shaders(const cli_options *options, file_set *files) {
    shader_file *shaders = allocate(options->input_count, sizeof *shaders);
    size_t block_count = 0;
    for (size_t i = 0; i < options->input_count; i++) {
        size_t count = 0;
        shaders[i] = read_shader(&options->inputs[i], options, files);
        vtx_shader_blocks(shaders[i].shader, &count);
        block_count += count;
    }
    checker c = {.options = options,
                 .names = {allocate(2 * block_count, sizeof(named_block)), 0},
                 .elements = {allocate(block_count, sizeof(named_block)), 0}};
    size_t chosen = 0;
    bool passed = true;
    for (size_t i = 0; i < options->input_count; i++)
        passed &= check_file(&c, &shaders[i], &chosen);
    /* Blocks that differ have mostly said all there is to say of their elements. */
    passed &= check_namesakes(&c, &c.names) && check_namesakes(&c, &c.elements);
    if (passed && options->block && chosen == 0)
        passed = COMPLAIN("no block is called '%s' in any of the files", options->block);
    if (passed && options->input_count > 1 && c.comparisons == 0 && !options->has_api)
        complain("warning: no two files have a block of one name, so nothing was compared");
    for (size_t i = 0; i < options->input_count; i++)
        vtx_shader_destroy(shaders[i].shader);
    free(shaders);
    free(c.names.items);
    free(c.elements.items);
    free_struct_table(&c.layouts);
    return passed;
}
