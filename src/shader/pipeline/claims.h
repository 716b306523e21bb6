/* What the shaders of a pipeline have at one binding, or as push constants. */
#ifndef VTX_SHADER_PIPELINE_CLAIMS_H
#define VTX_SHADER_PIPELINE_CLAIMS_H

#include "shader/shader.h"
#include "vtxlayout/pipeline.h"

/* One shader's resource or push-constant block, as far as the pipeline's entry points use it. */
typedef struct vtx_claim {
    const vtx_resource *resource; /* NULL for push constants */
    const vtx_block *block;       /* may be NULL for a resource */
    const vtx_shader *shader;
    vtx_users users; /* none if it is only declared */
} vtx_claim;

/* Steps through the claims. Set the first two members, and leave the others zero. */
typedef struct vtx_claim_walk {
    const vtx_pipeline_shader *shaders;
    size_t shader_count;
    size_t shader, next;
    vtx_users chosen; /* the entry points of that shader that the pipeline has */
} vtx_claim_walk;

/* No users at all if the shader lacks the entry point. */
vtx_users vtx_chosen_entry_points(const vtx_pipeline_shader *shader);

/* A set and a binding as one number, in their order. */
static inline uint64_t vtx_binding_key(uint32_t set, uint32_t binding) {
    return (uint64_t)set << 32 | binding;
}

/* The first resource with the lowest key that is at least `key`; NULL if there is none. */
const vtx_resource *vtx_first_claimed(const vtx_pipeline_shader *shaders, size_t shader_count,
                                      uint64_t key);

bool vtx_next_binding_claim(vtx_claim_walk *walk, uint64_t key, vtx_claim *claim);

bool vtx_next_push_claim(vtx_claim_walk *walk, vtx_claim *claim);

/* True for the kinds that can share a binding, to make a combined sampler. */
static inline bool vtx_is_part_of_combined(vtx_resource_kind kind) {
    return kind == VTX_RESOURCE_TEXTURE || kind == VTX_RESOURCE_SAMPLER ||
           kind == VTX_RESOURCE_COMBINED_SAMPLER;
}

#endif
