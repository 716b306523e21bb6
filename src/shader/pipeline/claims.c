#include "shader/pipeline/claims.h"

#include <string.h>

vtx_users vtx_chosen_entry_points(const vtx_pipeline_shader *shader) {
    size_t count = 0;
    const vtx_stage_info *stages = vtx_shader_stages(shader->shader, &count);
    if (count == 0 && !shader->entry_point)
        return (vtx_users){VTX_ALL_STAGES, UINT64_MAX}; /* a header, which any stage may include */
    vtx_users chosen = {0};
    for (size_t i = 0; i < count; i++)
        if (!shader->entry_point || strcmp(stages[i].name, shader->entry_point) == 0)
            vtx_add_users(&chosen, vtx_user_at(i, stages[i].stage));
    return chosen;
}

static vtx_users users_among(vtx_users chosen, uint32_t stages, uint64_t entry_points) {
    const vtx_users users = {chosen.stages & stages, chosen.entry_points & entry_points};
    return users.entry_points != 0 ? users : (vtx_users){0};
}

/* The shader's resources in the order of their keys; NULL past the last. */
static const vtx_resource *resource_by_key(const vtx_shader *shader, size_t index) {
    size_t count = 0;
    const vtx_resource *const *sorted = VTX_SHADER_LIST(shader, bindings, &count);
    return index < count ? sorted[index] : NULL;
}

static uint64_t key_of_resource(const vtx_resource *resource) {
    return vtx_binding_key(resource->set, resource->binding);
}

static size_t resources_before_key(const vtx_shader *shader, uint64_t key) {
    size_t first = 0;
    size_t end = shader ? shader->bindings.count : 0;
    while (first < end) {
        const size_t middle = first + (end - first) / 2;
        if (key_of_resource(resource_by_key(shader, middle)) < key)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

static bool counts_for(const vtx_pipeline_shader *shader, vtx_users chosen, uint64_t entry_points) {
    return !shader->entry_point || (chosen.entry_points & entry_points) != 0;
}

const vtx_resource *vtx_first_claimed(const vtx_pipeline_shader *shaders, size_t shader_count,
                                      uint64_t key) {
    const vtx_resource *first = NULL;
    for (size_t i = 0; i < shader_count; i++) {
        const vtx_users chosen = vtx_chosen_entry_points(&shaders[i]);
        size_t index = resources_before_key(shaders[i].shader, key);
        const vtx_resource *found = resource_by_key(shaders[i].shader, index);
        while (found && !counts_for(&shaders[i], chosen, found->entry_points))
            found = resource_by_key(shaders[i].shader, ++index);
        if (found && (!first || key_of_resource(found) < key_of_resource(first)))
            first = found;
    }
    return first;
}

bool vtx_next_binding_claim(vtx_claim_walk *walk, uint64_t key, vtx_claim *claim) {
    for (; walk->shader < walk->shader_count; walk->shader++, walk->next = 0) {
        const vtx_pipeline_shader *from = &walk->shaders[walk->shader];
        if (walk->next == 0) {
            walk->chosen = vtx_chosen_entry_points(from);
            walk->next = resources_before_key(from->shader, key);
        }
        for (const vtx_resource *found; (found = resource_by_key(from->shader, walk->next++)) &&
                                        key_of_resource(found) == key;)
            if (counts_for(from, walk->chosen, found->entry_points)) {
                *claim = (vtx_claim){found, found->block, from->shader,
                                     users_among(walk->chosen, found->stages, found->entry_points)};
                return true;
            }
    }
    return false;
}

bool vtx_next_push_claim(vtx_claim_walk *walk, vtx_claim *claim) {
    for (; walk->shader < walk->shader_count; walk->shader++, walk->next = 0) {
        const vtx_pipeline_shader *from = &walk->shaders[walk->shader];
        if (walk->next == 0)
            walk->chosen = vtx_chosen_entry_points(from);
        size_t count = 0;
        const vtx_block *blocks = vtx_shader_blocks(from->shader, &count);
        while (walk->next < count) {
            const vtx_block *block = &blocks[walk->next++];
            if (block->kind != VTX_BLOCK_PUSH_CONSTANT ||
                !counts_for(from, walk->chosen, block->entry_points))
                continue;
            *claim = (vtx_claim){NULL, block, from->shader,
                                 users_among(walk->chosen, block->stages, block->entry_points)};
            return true;
        }
    }
    return false;
}
