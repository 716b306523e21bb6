/* A shader's life, and the lists that readers add to. */
#include "shader/shader.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/base/memory.h"
#include "core/layout/range.h"

#include <string.h>

#define SHADER_PUSH(shader, list, item, error)                                                     \
    vtx_list_push(&(shader)->list, &(shader)->pool, item, sizeof *(item), error)

static bool check_shader_desc(const char *what, const vtx_shader_desc *desc, vtx_error *error) {
    if (!vtx_check_bytes(what, desc->code, desc->size, desc->size, error))
        return false;
    if (desc->size > VTX_MAX_SHADER_SIZE)
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "%s: has %zu bytes; the limit is %d", what,
                        desc->size, VTX_MAX_SHADER_SIZE);
    if (!desc->defines && desc->define_count > 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "defines: is NULL, but define_count is %zu",
                        desc->define_count);
    for (size_t i = 0; i < desc->define_count; i++)
        if (!desc->defines[i].name || *desc->defines[i].name == '\0')
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "defines[%zu]: has no name", i);
    return true;
}

/* Unlike a name, the text may have any length. */
static const char *keep_text(vtx_shader *shader, const char *text, vtx_error *error) {
    const size_t size = strlen(text) + 1;
    char *copy = vtx_pool_allocate(&shader->pool, size, 1, error);
    return copy ? memcpy(copy, text, size) : NULL;
}

typedef struct kept_file {
    const char *copy, *given;
} kept_file;

const char *vtx_shader_keep_file(vtx_shader *shader, const char *name, vtx_error *error) {
    const kept_file file = {keep_text(shader, name, error), name};
    return file.copy && SHADER_PUSH(shader, files, &file, error) ? file.copy : NULL;
}

/* An error outlives the shader, and with it the copies of the files' names. */
static const char *file_as_given(const vtx_shader *shader, const char *file) {
    const kept_file *files = shader->files.items;
    for (size_t i = 0; i < shader->files.count; i++)
        if (files[i].copy == file)
            return files[i].given;
    return file;
}

static int compare_bindings(const void *left, const void *right) {
    const vtx_resource *a = *(const vtx_resource *const *)left;
    const vtx_resource *b = *(const vtx_resource *const *)right;
    if (a->set != b->set)
        return a->set < b->set ? -1 : 1;
    if (a->binding != b->binding)
        return a->binding < b->binding ? -1 : 1;
    return (a > b) - (a < b);
}

static int compare_layout_addresses(const void *left, const void *right) {
    const uintptr_t a = (uintptr_t)((const vtx_placed_struct *)left)->layout;
    const uintptr_t b = (uintptr_t)((const vtx_placed_struct *)right)->layout;
    return (a > b) - (a < b);
}

/* The lists have stopped growing, so their items can now be pointed to. */
static bool finish_shader(vtx_shader *shader, vtx_error *error) {
    const vtx_omitted_block *omitted = shader->omitted_blocks.items;
    if (omitted && shader->blocks.count == 0)
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED, "%s", omitted->reason);
    const size_t *indices = shader->resource_blocks.items;
    for (size_t i = 0; i < shader->resources.count; i++) {
        vtx_resource *resource = (vtx_resource *)shader->resources.items + i;
        if (indices[i] != SIZE_MAX)
            resource->block = (const vtx_block *)shader->blocks.items + indices[i];
        if (!vtx_list_push(&shader->bindings, &shader->pool, &resource, sizeof(vtx_resource *),
                           error))
            return false;
    }
    vtx_list_sort(&shader->bindings, sizeof(vtx_resource *), compare_bindings);
    vtx_list_sort(&shader->placed, sizeof(vtx_placed_struct), compare_layout_addresses);
    return true;
}

vtx_shader *vtx_shader_read(vtx_reader *read, const char *what, const vtx_shader_desc *desc,
                            const vtx_allocator *allocator, vtx_error *error) {
    vtx_pool scratch = {0};
    if (!check_shader_desc(what, desc, error) ||
        !vtx_allocator_choose(allocator, &scratch.allocator, error))
        return NULL;
    vtx_shader *shader = vtx_allocate(&scratch.allocator, sizeof *shader, error);
    if (!shader)
        return NULL;
    *shader = (vtx_shader){.pool = {.allocator = scratch.allocator}};
    vtx_error report = {0}; /* a reader may recover from a failure, but success leaves *error */
    if (desc->name)
        shader->file = vtx_shader_keep_file(shader, desc->name, &report);
    const bool done = (shader->file || !desc->name) && read(shader, desc, &scratch, &report) &&
                      finish_shader(shader, &report);
    vtx_pool_release(&scratch);
    if (done)
        return shader;
    report.file = file_as_given(shader, report.file);
    vtx_shader_destroy(shader);
    if (error)
        *error = report;
    return NULL;
}

void vtx_shader_destroy(vtx_shader *shader) {
    if (!shader)
        return;
    vtx_pool_release(&shader->pool);
    vtx_release(&shader->pool.allocator, shader);
}

char *vtx_allocate_name(vtx_pool *pool, size_t length, vtx_error *error) {
    if (length <= VTX_MAX_NAME_LENGTH)
        return vtx_pool_allocate(pool, length + 1, 1, error);
    vtx_report(error, VTX_ERROR_LIMIT, "a name has %zu bytes; the limit is %d", length,
               VTX_MAX_NAME_LENGTH);
    return NULL;
}

const char *vtx_shader_keep_name(vtx_shader *shader, const char *name, size_t length,
                                 vtx_error *error) {
    char *copy = vtx_allocate_name(&shader->pool, length, error);
    return copy ? memcpy(copy, name, length) : NULL;
}

bool vtx_blame_origin(vtx_origin origin, vtx_error *error) {
    if (origin.line != 0 && error->status != VTX_ERROR_MEMORY)
        vtx_locate(error, origin.file, origin.line, origin.column);
    return false;
}

static uint64_t users_or_all(uint32_t stages, uint64_t entry_points) {
    return stages != 0 && entry_points == 0 ? UINT64_MAX : entry_points;
}

bool vtx_shader_add_block(vtx_shader *shader, const vtx_block *block, vtx_error *error) {
    vtx_block sized = *block;
    if (sized.min_binding_size == 0)
        sized.min_binding_size = vtx_min_binding_size(block->layout, block->layout->align);
    const uint64_t size = vtx_round_up(VTX_MAX(block->layout->stride, sized.min_binding_size),
                                       block->kind == VTX_BLOCK_UNIFORM ? 16 : 4);
    sized.size = (uint32_t)VTX_MIN(size, UINT32_MAX);
    if (block->layout->rules == VTX_RULES_EXPLICIT &&
        (block->kind == VTX_BLOCK_UNIFORM || block->kind == VTX_BLOCK_STORAGE))
        vtx_raise_binding_size(block->layout, sized.size);
    sized.entry_points = users_or_all(block->stages, block->entry_points);
    return SHADER_PUSH(shader, blocks, &sized, error);
}

/* The failure in *error, without its place; NULL if that, or the copy, is out of memory. */
static const char *keep_reason(vtx_shader *shader, vtx_error *error) {
    return error->status == VTX_ERROR_MEMORY
               ? NULL
               : keep_text(shader, error->message + error->reason, error);
}

bool vtx_shader_omit_block(vtx_shader *shader, const vtx_block *block, const char *type_name,
                           vtx_error *error) {
    if (shader->omitted_blocks.count == VTX_MAX_OMITTED_BLOCKS)
        return false;
    vtx_omitted_block omitted = {*block, type_name, keep_reason(shader, error)};
    omitted.block.entry_points = users_or_all(block->stages, block->entry_points);
    return omitted.reason && SHADER_PUSH(shader, omitted_blocks, &omitted, error);
}

bool vtx_shader_omit_struct(vtx_shader *shader, const char *name, vtx_error *error) {
    vtx_omitted_struct omitted = {
        .name = name, .status = error->status, .origin = {error->file, error->line, error->column}};
    omitted.reason = keep_reason(shader, error);
    return omitted.reason && SHADER_PUSH(shader, omitted_structs, &omitted, error);
}

vtx_resource vtx_resource_of_block(const vtx_block *block) {
    const bool is_storage = block->kind == VTX_BLOCK_STORAGE;
    return (vtx_resource){
        .name = *block->name || !block->layout ? block->name : block->layout->name,
        .kind = is_storage ? VTX_RESOURCE_STORAGE_BUFFER : VTX_RESOURCE_UNIFORM_BUFFER,
        .set = block->set,
        .binding = block->binding,
        .count = block->count,
        .block = block->layout ? block : NULL,
        .readable = true,
        .writable = is_storage,
        .stages = block->stages,
        .entry_points = block->entry_points,
        .origin = block->origin,
    };
}

bool vtx_shader_add_resource(vtx_shader *shader, const vtx_resource *resource, vtx_error *error) {
    const size_t block_index = resource->block ? shader->blocks.count : SIZE_MAX;
    vtx_resource kept = *resource;
    kept.entry_points = users_or_all(resource->stages, resource->entry_points);
    return (!resource->block || vtx_shader_add_block(shader, resource->block, error)) &&
           SHADER_PUSH(shader, resource_blocks, &block_index, error) &&
           SHADER_PUSH(shader, resources, &kept, error);
}

bool vtx_shader_add_stage(vtx_shader *shader, const vtx_stage_info *stage, vtx_error *error) {
    if (stage->stage == VTX_STAGE_VERTEX) {
        if (shader->entry_points.count == VTX_MAX_ENTRY_POINTS)
            return VTX_FAIL(error, VTX_ERROR_LIMIT,
                            "%.100s: passes the limit of %d vertex entry points", stage->name,
                            VTX_MAX_ENTRY_POINTS);
        const vtx_entry_point entry = {stage->name, shader->new_inputs.items,
                                       shader->new_inputs.count};
        shader->new_inputs = (vtx_list){0};
        if (!SHADER_PUSH(shader, entry_points, &entry, error))
            return false;
    }
    return SHADER_PUSH(shader, stages, stage, error);
}

bool vtx_shader_add_constant(vtx_shader *shader, const vtx_constant *constant, vtx_error *error) {
    return SHADER_PUSH(shader, constants, constant, error);
}

const void *vtx_list_items(const vtx_list *list, size_t *count) {
    if (count)
        *count = list ? list->count : 0;
    return list ? list->items : NULL;
}

bool vtx_check_lookup(const vtx_shader *shader, const char *name, vtx_error *error) {
    return (shader && name && *name) ||
           VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                    shader ? "name: is NULL or empty" : "shader: is NULL");
}

void vtx_list_name(vtx_text *names, const char *name) {
    if (*name != '\0' && names->length < names->capacity)
        vtx_put(names, "%s%s", names->length > 0 ? ", " : "", name);
}
