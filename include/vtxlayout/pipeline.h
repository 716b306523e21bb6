/* What the shaders of one pipeline ask for together. The Vulkan and WebGPU adapters build their
 * layouts on these calls, and a renderer for any other API can do the same. */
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

/* True if the shaders agree on every binding and on their push constants. Else MISMATCH names two
 * stages and what each has there: another kind of resource, another kind of texture, or a block
 * with other numbers in the same bytes. A stage may leave out members of a block, and may declare a
 * shorter array of descriptors. What no entry point uses cannot disagree.
 *
 * A resource of an unknown kind or without a binding is UNSUPPORTED. *set_count is one more than
 * the highest set, or 0; it may be NULL. */
bool vtx_check_pipeline(const vtx_pipeline_shader *shaders, size_t shader_count,
                        uint32_t *set_count, vtx_error *error);

/* For shaders that pass vtx_check_pipeline. Finds the lowest binding of the set that is at least
 * `first_binding`, or returns false. *resource has the stages and the access of all that is bound
 * there, the largest count, and the largest block. A texture and a sampler at one binding, as HLSL
 * has them for Vulkan, are one VTX_RESOURCE_COMBINED_SAMPLER. */
bool vtx_pipeline_next_resource(const vtx_pipeline_shader *shaders, size_t shader_count,
                                uint32_t set, uint32_t first_binding, vtx_resource *resource);

typedef struct vtx_push_range {
    uint32_t stages; /* vtx_stage bits */
    uint32_t offset, size;
} vtx_push_range;

#define VTX_MAX_PUSH_RANGES 14 /* one for each stage */

/* The bytes of push constants that each stage declares, in multiples of 4. Stages with the same
 * bytes share a range, and no stage is in two. Fails as vtx_check_pipeline does and, for each
 * block, as vtx_check_push_constants does. */
bool vtx_pipeline_push_ranges(const vtx_pipeline_shader *shaders, size_t shader_count,
                              const vtx_limits *limits, vtx_push_range ranges[VTX_MAX_PUSH_RANGES],
                              size_t *count, vtx_error *error);

VTX_END_API_

#endif
