/* The bindings and push constants of a pipeline's shaders, checked and merged. The Vulkan and
 * WebGPU adapters build their layouts on these calls. They take a set to have one range of
 * bindings for all kinds of resource, which Direct3D's registers and OpenGL's units do not. */
#ifndef VTXLAYOUT_PIPELINE_H
#define VTXLAYOUT_PIPELINE_H

#include "shader.h"

VTX_BEGIN_API_

typedef struct vtx_pipeline_shader {
    const vtx_shader *shader;
    /* With a name, only the resources that this entry point uses count. NULL: every resource that
     * the shader declares, with the stages of all its entry points that use it. */
    const char *entry_point;
} vtx_pipeline_shader;

/* True if the shaders agree on every binding and on their push constants. They disagree if one
 * binding has two kinds of resource, two kinds of texture, or blocks with different numbers in the
 * same bytes. That is MISMATCH, and the message names both stages. A stage may leave out members of
 * a block, and may declare a shorter array of descriptors. Resources that no entry point uses are
 * not compared.
 *
 * A resource of an unknown kind, or without a binding, is UNSUPPORTED. *set_count gets one more
 * than the highest set, or 0 if there is none; set_count may be NULL. */
bool vtx_check_pipeline(const vtx_pipeline_shader *shaders, size_t shader_count,
                        uint32_t *set_count, vtx_error *error);

/* Walks the bindings of one set, for shaders that pass vtx_check_pipeline. It finds the lowest
 * binding from `first_binding` on, or returns false. *resource merges all that the shaders declare
 * there: all their stages and kinds of access, the largest count and the largest block. A texture
 * and a sampler at one binding, as HLSL has them for Vulkan, become one
 * VTX_RESOURCE_COMBINED_SAMPLER. */
bool vtx_pipeline_next_resource(const vtx_pipeline_shader *shaders, size_t shader_count,
                                uint32_t set, uint32_t first_binding, vtx_resource *resource);

typedef struct vtx_push_range {
    uint32_t stages; /* vtx_stage bits */
    uint32_t offset, size;
} vtx_push_range;

#define VTX_MAX_PUSH_RANGES 14 /* one for each stage */

/* Gives the range of push constants that each stage declares, in multiples of 4 bytes. Stages with
 * the same bytes share a range, and no stage is in two. It fails where vtx_check_pipeline would, or
 * where vtx_check_push_constants would for one of the blocks. */
bool vtx_pipeline_push_ranges(const vtx_pipeline_shader *shaders, size_t shader_count,
                              const vtx_limits *limits, vtx_push_range ranges[VTX_MAX_PUSH_RANGES],
                              size_t *count, vtx_error *error);

VTX_END_API_

#endif
