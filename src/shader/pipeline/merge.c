/* One resource, or one push-constant range, out of what several stages declare. */
#include "shader/pipeline/claims.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"

#include <string.h>

static bool needs_more_bytes(const vtx_block *block, const vtx_block *than) {
    return block && (!than || block->min_binding_size > than->min_binding_size);
}

static void merge_resource(vtx_resource *merged, const vtx_resource *more) {
    const vtx_resource before = *merged;
    if (before.kind == VTX_RESOURCE_SAMPLER && more->kind != before.kind)
        *merged = *more; /* the texture has the details */
    if (more->kind != before.kind)
        merged->kind = VTX_RESOURCE_COMBINED_SAMPLER;
    merged->count = VTX_MAX(before.count, more->count);
    merged->block = needs_more_bytes(more->block, before.block) ? more->block : before.block;
    merged->readable = before.readable || more->readable;
    merged->writable = before.writable || more->writable;
    merged->stages = before.stages | more->stages;
    merged->entry_points = before.entry_points | more->entry_points;
    merged->depth = before.depth || more->depth;
    merged->sampled = before.sampled || more->sampled;
    merged->format = before.format != VTX_FORMAT_NONE ? before.format : more->format;
}

/* A declaration that nothing uses may be of any kind, and gives way to one that is used. */
static bool can_merge(const vtx_resource *a, const vtx_resource *b) {
    return a->kind == b->kind ||
           (vtx_is_part_of_combined(a->kind) && vtx_is_part_of_combined(b->kind));
}

bool vtx_pipeline_next_resource(const vtx_pipeline_shader *shaders, size_t shader_count,
                                uint32_t set, uint32_t first_binding, vtx_resource *resource) {
    const vtx_resource *first =
        shaders && resource
            ? vtx_first_claimed(shaders, shader_count, vtx_binding_key(set, first_binding))
            : NULL;
    if (!first || first->set != set || first->binding == VTX_NO_BINDING)
        return false;
    vtx_claim_walk walk = {.shaders = shaders, .shader_count = shader_count};
    vtx_resource merged = {0};
    for (vtx_claim claim;
         vtx_next_binding_claim(&walk, vtx_binding_key(set, first->binding), &claim);) {
        vtx_resource next = *claim.resource;
        next.stages = claim.users.stages;
        next.entry_points = claim.users.entry_points;
        const bool is_first_used = merged.entry_points == 0 && next.entry_points != 0;
        if (!merged.name ||
            (is_first_used && !(merged.kind != next.kind && can_merge(&merged, &next))))
            merged = next;
        else if (can_merge(&merged, &next) && (next.entry_points != 0 || next.kind != merged.kind))
            merge_resource(&merged, &next);
    }
    *resource = merged;
    return true;
}

/* The bytes that one stage declares; none while `end` is 0. */
typedef struct pushed_bytes {
    uint32_t offset, end;
} pushed_bytes;

static bool find_pushed_bytes(vtx_claim_walk walk, const vtx_limits *limits,
                              pushed_bytes by_stage[VTX_MAX_PUSH_RANGES], vtx_error *error) {
    for (vtx_claim claim; vtx_next_push_claim(&walk, &claim);) {
        uint32_t offset = 0;
        uint32_t size = 0;
        if (!vtx_check_push_constants(claim.block->layout, limits, &offset, &size, error))
            return false;
        /* A renderer may push a block that the shader declares but has no use for at present. */
        const uint32_t stages = claim.users.stages != 0 ? claim.users.stages : walk.chosen.stages;
        for (uint32_t bit = 0; bit < VTX_MAX_PUSH_RANGES; bit++) {
            pushed_bytes *bytes = &by_stage[bit];
            if (stages >> bit & 1)
                *bytes = (pushed_bytes){bytes->end != 0 ? VTX_MIN(bytes->offset, offset) : offset,
                                        VTX_MAX(bytes->end, offset + size)};
        }
    }
    return true;
}

bool vtx_pipeline_push_ranges(const vtx_pipeline_shader *shaders, size_t shader_count,
                              const vtx_limits *limits, vtx_push_range ranges[VTX_MAX_PUSH_RANGES],
                              size_t *count, vtx_error *error) {
    if (!limits || !ranges || !count)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "limits, ranges or count is NULL");
    pushed_bytes by_stage[VTX_MAX_PUSH_RANGES] = {{0}};
    if (!vtx_check_pipeline(shaders, shader_count, NULL, error) ||
        !find_pushed_bytes((vtx_claim_walk){.shaders = shaders, .shader_count = shader_count},
                           limits, by_stage, error))
        return false;
    *count = 0;
    for (uint32_t bit = 0; bit < VTX_MAX_PUSH_RANGES; bit++) {
        const vtx_push_range own = {0, by_stage[bit].offset,
                                    by_stage[bit].end - by_stage[bit].offset};
        if (own.size == 0)
            continue;
        size_t i = 0;
        while (i < *count && (ranges[i].offset != own.offset || ranges[i].size != own.size))
            i++;
        if (i == *count)
            ranges[(*count)++] = own;
        ranges[i].stages |= 1U << bit;
    }
    return true;
}
