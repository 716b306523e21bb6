#include "core/device/api.h"

#include "core/base/fail.h"

#define NO_LIMIT UINT32_MAX

/* WGSL's rules for storage buffers, and Vulkan's scalar alignment. */
static const vtx_uniform_facts storage_placement = {VTX_VECTOR_ALIGNED, .aligned_aggregates = true,
                                                    .reserves_tails = true, .vector_matrices = true,
                                                    .rules = "VTX_RULES_WGSL_STORAGE"};
static const vtx_uniform_facts scalar_placement = {VTX_VECTOR_ANYWHERE,
                                                   .rules = "VTX_RULES_SCALAR"};

/* The limits are, in order: vertex stride, attributes, uniform size, uniform offset alignment, row
 * pitch alignment, footprint alignment; then vertex buffers, attribute offset, push constants. */
static const vtx_api_facts apis[VTX_API_COUNT] = {
    {
        .name = "WebGPU",
        .limits = {VTX_API_WEBGPU, 2048, 16, 65536, 256, 256, 256, false, 8, NO_LIMIT, 64},
        .lifted_uniform = &storage_placement,
        .lifting_advice = ", or uniform_buffer_standard_layout (set any_uniform_placement)",
        .fetch_alignment = VTX_FETCH_SIZE_UP_TO_4,
        .stride_of_4 = true,
        .uniform = {VTX_VECTOR_ALIGNED, .registers = true, .aligned_aggregates = true,
                    .reserves_tails = true, .vector_matrices = true,
                    .rules = "VTX_RULES_WGSL_UNIFORM"},
        .pitch_unit = VTX_PITCH_BYTES,
        .max_row_pitch = UINT32_MAX,
        .whole_block_extents = true,
    },
    {
        .name = "Vulkan",
        .limits = {VTX_API_VULKAN, 2048, 16, 16384, 256, 1, 4, false, 16, 2047, 128},
        .lifted_uniform = &scalar_placement,
        .lifting_advice = ", or scalarBlockLayout (set any_uniform_placement)",
        .has_slots = true,
        .fetch_alignment = VTX_FETCH_COMPONENT,
        .uniform = {VTX_VECTOR_IN_REGISTER, .registers = true, .aligned_aggregates = true,
                    .reserves_tails = true, .rules = "VTX_RULES_STD140"},
        .pitch_unit = VTX_PITCH_BLOCKS,
        .max_row_pitch = INT32_MAX,
    },
    {
        .name = "D3D12",
        .limits = {VTX_API_D3D12, 2048, 32, 65536, 256, 256, 512, false, 32, NO_LIMIT, 256},
        .lifted_uniform = &scalar_placement,
        .has_slots = true,
        .fetch_alignment = VTX_FETCH_SIZE_UP_TO_4,
        .uniform = {VTX_VECTOR_IN_REGISTER, .registers = true, .rules = "VTX_RULES_HLSL_CBUFFER"},
        .pitch_unit = VTX_PITCH_BYTES,
        .max_row_pitch = UINT32_MAX,
        .whole_block_extents = true,
    },
    {
        .name = "Metal",
        .limits = {VTX_API_METAL, 2048, 31, 65536, 256, 1, 4, false, 31, NO_LIMIT, 4096},
        .lifted_uniform = &scalar_placement,
        .has_slots = true,
        .fetch_alignment = VTX_FETCH_4,
        .stride_of_4 = true,
        .uniform = {VTX_VECTOR_ANYWHERE, .vector_matrices = true, .rules = "VTX_RULES_METAL"},
        .pitch_unit = VTX_PITCH_BLOCKS,
        .max_row_pitch = UINT32_MAX,
    },
    {
        .name = "OpenGL",
        .limits = {VTX_API_OPENGL, 2048, 16, 16384, 256, 4, 4, false, 16, 2047, 0},
        .lifted_uniform = &scalar_placement,
        .fetch_alignment = VTX_FETCH_COMPONENT,
        .uniform = {VTX_VECTOR_ALIGNED, .registers = true, .aligned_aggregates = true,
                    .reserves_tails = true, .rules = "VTX_RULES_STD140"},
        .pitch_unit = VTX_PITCH_PIXEL_STORE,
        .max_row_pitch = INT32_MAX,
    },
    {
        .name = "WebGL2",
        .limits = {VTX_API_WEBGL2, 255, 16, 16384, 256, 4, 4, false, 16, NO_LIMIT, 0},
        .lifted_uniform = &scalar_placement,
        .fetch_alignment = VTX_FETCH_COMPONENT,
        .uniform = {VTX_VECTOR_ALIGNED, .registers = true, .aligned_aggregates = true,
                    .reserves_tails = true, .rules = "VTX_RULES_STD140"},
        .pitch_unit = VTX_PITCH_PIXEL_STORE,
        .max_row_pitch = INT32_MAX,
    },
};

const vtx_api_facts *vtx_api_facts_of(vtx_api api, vtx_error *error) {
    if ((uint32_t)api < VTX_API_COUNT)
        return &apis[api];
    vtx_report(error, VTX_ERROR_ARGUMENT, "%d is not a vtx_api", (int)api);
    return NULL;
}

const char *vtx_api_name(vtx_api api) {
    const vtx_api_facts *facts = vtx_api_facts_of(api, NULL);
    return facts ? facts->name : "invalid";
}

vtx_limits vtx_api_limits(vtx_api api) {
    const vtx_api_facts *facts = vtx_api_facts_of(api, NULL);
    return facts ? facts->limits : (vtx_limits){.api = api};
}

static void override(uint32_t *limit, uint32_t given) {
    if (given != 0)
        *limit = given;
}

bool vtx_device_facts(const vtx_limits *limits, vtx_api_facts *facts, vtx_error *error) {
    if (!limits)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "limits is NULL; vtx_api_limits gives them");
    const vtx_api_facts *guaranteed = vtx_api_facts_of(limits->api, error);
    if (!guaranteed)
        return false;
    *facts = *guaranteed;
    override(&facts->limits.max_vertex_stride, limits->max_vertex_stride);
    override(&facts->limits.max_vertex_attributes, limits->max_vertex_attributes);
    override(&facts->limits.max_uniform_size, limits->max_uniform_size);
    override(&facts->limits.uniform_offset_alignment, limits->uniform_offset_alignment);
    override(&facts->limits.row_pitch_alignment, limits->row_pitch_alignment);
    override(&facts->limits.footprint_alignment, limits->footprint_alignment);
    override(&facts->limits.max_vertex_buffers, limits->max_vertex_buffers);
    override(&facts->limits.max_vertex_attribute_offset, limits->max_vertex_attribute_offset);
    override(&facts->limits.max_push_constant_size, limits->max_push_constant_size);
    facts->limits.any_uniform_placement = limits->any_uniform_placement;
    return true;
}
