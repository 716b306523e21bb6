#include "reader.h"

#include "support/allocator.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Memory may be this many times the input, plus what the entry points' limits allow. */
#define BYTES_PER_INPUT_BYTE 200
#define BYTES_BESIDES (8 << 20)

#define MOST_CHECKED 8 /* blocks or structs, where one check may take long */

void require(bool promise, const char *what) {
    if (promise)
        return;
    fprintf(stderr, "broken: %s\n", what);
    abort();
}

static void check_block(const vtx_shader *shader, const vtx_block *block) {
    const vtx_layout *layout = block->layout;
    require(block->size >= layout->stride && block->size >= block->min_binding_size,
            "a block's size covers its layout");
    require(block->count > 0 && layout->member_count > 0, "a block holds something");
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        vtx_member found;
        require(vtx_layout_find(layout, member->name, &found, NULL) &&
                    found.offset == member->offset,
                "a member's name is a path to it");
        require((vtx_shader_member_origin(shader, member).line != 0) == (block->origin.line != 0),
                "members have origins where blocks do");
    }
    if (*block->name) {
        vtx_error error = {0};
        require(vtx_shader_layout(shader, block->name, &error) ||
                    error.status == VTX_ERROR_ARGUMENT,
                "a block is found by its name, unless that is ambiguous");
    }
}

/* Each block against the next, as the fuzzer soon makes near copies. */
static void compare_blocks(const vtx_block *blocks, size_t count) {
    for (size_t i = 1; i < count && i <= MOST_CHECKED; i++) {
        vtx_compared_block first = {.block = &blocks[i - 1]};
        vtx_compared_block second = {.block = &blocks[i]};
        vtx_error error = {0};
        const bool agree = vtx_check_blocks(&first, &second, &error);
        require(agree || error.status == VTX_ERROR_LIMIT ||
                    (error.status == VTX_ERROR_MISMATCH && (first.member || second.member)),
                "a mismatch has a member");
        require(error.status == VTX_ERROR_LIMIT || vtx_check_blocks(&second, &first, NULL) == agree,
                "the order of two blocks does not matter");
    }
}

static void check_structs(const vtx_shader *shader) {
    size_t count = 0;
    const vtx_struct_desc *const *structs = vtx_shader_structs(shader, &count);
    for (size_t i = 0; i < count && i < MOST_CHECKED; i++) {
        if (*structs[i]->name == '\0')
            continue;
        require(vtx_shader_struct(shader, structs[i]->name, NULL) != NULL,
                "a struct is found by its name");
        vtx_error error;
        vtx_layout *ours =
            vtx_layout_create(structs[i], i % 2 ? VTX_RULES_STD140 : VTX_RULES_STD430, NULL, NULL);
        if (ours && !vtx_shader_check_block(shader, structs[i]->name, ours, &error))
            require(*error.message != '\0', "a failed check has a message");
        vtx_layout_destroy(ours);
    }
}

static void check_pipeline(const vtx_pipeline_shader *shaders, size_t count) {
    if (!vtx_check_pipeline(shaders, count, NULL, &(vtx_error){0}))
        return;
    vtx_resource next;
    for (uint32_t from = 0; vtx_pipeline_next_resource(shaders, count, 0, from, &next);
         from = next.binding + 1)
        require(next.binding >= from && next.kind != VTX_RESOURCE_UNKNOWN && next.count > 0,
                "a pipeline's resources are known, and in order");
    const vtx_limits limits = vtx_api_limits(VTX_API_VULKAN);
    vtx_push_range ranges[VTX_MAX_PUSH_RANGES];
    size_t range_count = 0;
    uint32_t stages = 0;
    vtx_pipeline_push_ranges(shaders, count, &limits, ranges, &range_count, NULL);
    for (size_t i = 0; i < range_count; stages |= ranges[i++].stages)
        require((stages & ranges[i].stages) == 0, "no stage is in two ranges");
}

static void check_resources(const vtx_shader *shader) {
    size_t count = 0;
    const vtx_resource *resources = vtx_shader_resources(shader, &count);
    for (size_t i = 0; i < count; i++)
        require(strlen(resources[i].name) <= VTX_MAX_NAME_LENGTH &&
                    (!resources[i].block || resources[i].block->binding == resources[i].binding),
                "a resource has a name, and its own block");
    const vtx_constant *constants = vtx_shader_constants(shader, &count);
    for (size_t i = 0; i < count; i++)
        require(strlen(constants[i].name) <= VTX_MAX_NAME_LENGTH &&
                    (!constants[i].has_default || vtx_type_describe(constants[i].type).rows == 1),
                "a constant with a value is a scalar");
    const vtx_stage_info *stages = vtx_shader_stages(shader, &count);
    check_pipeline(&(vtx_pipeline_shader){shader, NULL}, 1);
    if (count > 0)
        check_pipeline(
            (vtx_pipeline_shader[]){{shader, stages[0].name}, {shader, stages[count - 1].name}}, 2);
}

static void check_entry_point(const vtx_shader *shader, const vtx_entry_point *entry) {
    for (size_t i = 0; i < entry->input_count; i++) {
        const vtx_input *input = &entry->inputs[i];
        require(vtx_type_describe(input->type).size > 0, "an input has a type");
        require(input->location < VTX_MAX_INPUT_LOCATIONS || input->location == VTX_NO_LOCATION,
                "an input is within the limit");
        require(i == 0 || input[-1].location <= input->location, "inputs are sorted");
        const vtx_attribute attribute = {input->name, input->type, input->location, 0};
        vtx_error error = {0};
        require(vtx_shader_check_inputs(shader, entry->name, &attribute, 1, &error) ==
                    (error.status == VTX_OK),
                "only a failed check fills the error");
    }
}

static void check_shader(const vtx_shader *shader) {
    size_t count = 0;
    const vtx_block *blocks = vtx_shader_blocks(shader, &count);
    for (size_t i = 0; i < count; i++)
        check_block(shader, &blocks[i]);
    compare_blocks(blocks, count);
    check_structs(shader);
    check_resources(shader);
    const vtx_entry_point *entries = vtx_shader_vertex_entry_points(shader, &count);
    for (size_t i = 0; i < count; i++)
        check_entry_point(shader, &entries[i]);
}

vtx_shader *read_specialized(vtx_language language, const void *code, size_t size,
                             const vtx_allocator *allocator, vtx_error *error) {
    /* Only 0 and 1 suit every type. */
    static const vtx_define defines[] = {{"1", "1"}, {"7", "true"}, {"rows", NULL}, {"FOG", "0"}};
    const vtx_shader_desc desc = {language, code, size, .defines = defines,
                                  .define_count = size % (VTX_COUNTOF(defines) + 1)};
    return vtx_shader_create(&desc, allocator, error);
}

static vtx_error check_read(shader_reader *read, const uint8_t *data, size_t size, bool expands) {
    allocation_counts counts = {0};
    const vtx_allocator allocator = counting_allocator(&counts);
    vtx_error error = {0};
    vtx_shader *shader = read(data, size, &allocator, &error);
    if (shader) {
        require(error.status == VTX_OK, "success leaves the error alone");
        check_shader(shader);
    } else {
        require(error.status == VTX_ERROR_PARSE || error.status == VTX_ERROR_UNSUPPORTED ||
                    error.status == VTX_ERROR_LIMIT ||
                    (expands && error.status == VTX_ERROR_ARGUMENT),
                "bad input is PARSE, UNSUPPORTED or LIMIT, and a bad define ARGUMENT");
        require(strlen(error.message) > 0, "a failure has a message");
    }
    vtx_shader_destroy(shader);
    require(counts.live == 0, "all memory is released");
    const size_t tokens =
        expands ? VTX_MAX_EXPANDED_TOKENS + size * VTX_EXPANDED_TOKENS_PER_BYTE : 0;
    require(counts.peak_bytes <= (size + tokens) * BYTES_PER_INPUT_BYTE + BYTES_BESIDES,
            "memory is proportional to the input");
    return error;
}

vtx_error check_reader(shader_reader *read, const uint8_t *data, size_t size) {
    return check_read(read, data, size, false);
}

vtx_error check_expanding_reader(shader_reader *read, const uint8_t *data, size_t size) {
    return check_read(read, data, size, true);
}
