/* Pipelines whose layouts, buffers and textures come from reflection alone, judged by wgpu-native.
 */
#include "wgpu_device.h"

#include <vtxlayout/adapters/webgpu.h>

#include "reflection.h"
#include "support/test.h"

enum {
    MOST_GROUPS = 3,
    MOST_ENTRIES = 8
};

/* The vertex stage has a local `result`; WebGPU would refuse the buffer's being visible there. */
static const char wgsl[] =
    "struct Cell { position: vec3f, age: f32, weight: f32 }"
    "struct Cells { count: vec2u, cells: array<Cell> }"
    "@group(0) @binding(0) var<uniform> jitter: vec2f;"
    "@group(0) @binding(1) var<uniform> eye: vec3f;"
    "@group(0) @binding(4) var<storage> grid: Cells;"
    "@group(0) @binding(7) var<storage, read_write> result: vec3f;"
    "@group(2) @binding(0) var sky: texture_cube<f32>;"
    "@group(2) @binding(1) var linear: sampler;"
    "@group(2) @binding(2) var shadows: texture_depth_2d_array;"
    "@group(2) @binding(3) var nearer: sampler_comparison;"
    "@group(2) @binding(4) var heights: texture_2d<f32>;"
    "@group(2) @binding(5) var ids: texture_1d<u32>;"
    "@group(2) @binding(6) var volume: texture_storage_3d<rgba8sint, write>;"
    "@group(2) @binding(7) var sums: texture_storage_2d<r32float, read_write>;"
    "fn shade() -> f32 {"
    "    return textureSampleLevel(sky, linear, eye, 0).x + textureLoad(heights, vec2u(), 0).x +"
    "           textureSampleCompareLevel(shadows, nearer, jitter, 0, 1) * 0;"
    "}"
    "@vertex fn vs() -> @builtin(position) vec4f {"
    "    let result = vec4f(jitter, grid.cells[0].age, 1);"
    "    return result;"
    "}"
    "@fragment fn fs() -> @location(0) vec4f { result.x = 1; return vec4f(shade()); }"
    "@compute @workgroup_size(1) fn cs() {"
    "    textureStore(volume, vec3u(), vec4i(textureLoad(ids, 0, 0)));"
    "    textureStore(sums, vec2u(), textureLoad(sums, vec2u()));"
    "    result = vec3f(jitter.y + shade(), eye.z, grid.cells[arrayLength(&grid.cells) - "
    "1].weight);"
    "}";

static wgpu_device *gpu;
static vtx_error error;

static void assert_wgpu_is_silent(void) {
    const char *message = wgpu_device_take_error(gpu);
    if (message)
        fail_msg("%s", message);
}

typedef struct layouts {
    uint32_t count;
    size_t entry_counts[MOST_GROUPS];
    WGPUBindGroupLayoutEntry entries[MOST_GROUPS][MOST_ENTRIES];
    WGPUBindGroupLayout groups[MOST_GROUPS];
    WGPUPipelineLayout pipeline;
} layouts;

static void create_layouts(const vtx_pipeline_shader *shaders, size_t count, layouts *made) {
    assert_succeeds(vtx_check_pipeline(shaders, count, &made->count, &error), error);
    assert_int_equal(made->count, MOST_GROUPS);
    for (uint32_t i = 0; i < made->count; i++) {
        assert_succeeds(vtx_wgpu_group_entries(shaders, count, i, made->entries[i], MOST_ENTRIES,
                                               &made->entry_counts[i], &error),
                        error);
        const WGPUBindGroupLayoutDescriptor desc = {.entryCount = made->entry_counts[i],
                                                    .entries = made->entries[i]};
        made->groups[i] = wgpuDeviceCreateBindGroupLayout(gpu->device, &desc);
    }
    made->pipeline = wgpuDeviceCreatePipelineLayout(
        gpu->device, &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = made->count,
                                                     .bindGroupLayouts = made->groups});
    assert_wgpu_is_silent();
}

static void release_layouts(const layouts *made) {
    for (uint32_t i = 0; i < made->count; i++)
        wgpuBindGroupLayoutRelease(made->groups[i]);
    wgpuPipelineLayoutRelease(made->pipeline);
}

TEST(a_render_pipeline_takes_the_layout_of_its_two_stages) {
    vtx_shader *shader = vtx_shader_from_wgsl(wgsl, sizeof wgsl, NULL, NULL);
    layouts made;
    create_layouts((vtx_pipeline_shader[]){{shader, "vs"}, {shader, "fs"}}, 2, &made);
    assert_int_equal(made.entry_counts[2], 5);
    WGPUShaderModule module = wgpu_device_compile(gpu, wgsl);
    const WGPUFragmentState fragment = {
        .entryPoint = wgpu_text("fs"),
        .module = module,
        .targetCount = 1,
        .targets = &(WGPUColorTargetState){.format = WGPUTextureFormat_RGBA8Unorm}};
    const WGPURenderPipelineDescriptor desc = {
        .layout = made.pipeline,
        .vertex = {.module = module, .entryPoint = wgpu_text("vs")},
        .primitive.topology = WGPUPrimitiveTopology_TriangleList,
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = &fragment};
    wgpuRenderPipelineRelease(wgpuDeviceCreateRenderPipeline(gpu->device, &desc));
    assert_wgpu_is_silent();
    wgpuShaderModuleRelease(module);
    release_layouts(&made);
    vtx_shader_destroy(shader);
}

/* Of one texel. A texture that is only loaded gets a format that cannot be filtered. */
static WGPUTextureView create_view(const vtx_resource *resource,
                                   const WGPUBindGroupLayoutEntry *entry) {
    const bool is_storage = resource->kind == VTX_RESOURCE_STORAGE_TEXTURE;
    WGPUTextureDescriptor desc = {
        .usage = is_storage ? WGPUTextureUsage_StorageBinding : WGPUTextureUsage_TextureBinding,
        .dimension = WGPUTextureDimension_2D,
        .size = {1, 1, resource->dimension == VTX_DIMENSION_CUBE ? 6 : 1},
        .format = resource->sampled ? WGPUTextureFormat_RGBA8Unorm : WGPUTextureFormat_R32Float,
        .mipLevelCount = 1,
        .sampleCount = 1};
    if (resource->dimension == VTX_DIMENSION_1D || resource->dimension == VTX_DIMENSION_3D)
        desc.dimension = resource->dimension == VTX_DIMENSION_1D ? WGPUTextureDimension_1D
                                                                 : WGPUTextureDimension_3D;
    if (is_storage)
        desc.format = entry->storageTexture.format;
    else if (resource->depth || resource->sample_type == VTX_U32)
        desc.format = resource->depth ? WGPUTextureFormat_Depth32Float : WGPUTextureFormat_R32Uint;
    WGPUTexture texture = wgpuDeviceCreateTexture(gpu->device, &desc);
    const WGPUTextureViewDescriptor view_desc = {
        .dimension =
            is_storage ? entry->storageTexture.viewDimension : entry->texture.viewDimension,
        .mipLevelCount = 1,
        .arrayLayerCount = desc.size.depthOrArrayLayers};
    WGPUTextureView view = wgpuTextureCreateView(texture, &view_desc);
    wgpuTextureRelease(texture);
    return view;
}

/* The block's last float gets the number of its binding, plus ten. */
static WGPUBuffer create_block_buffer(const vtx_block *block) {
    const char *path = block->binding == 4 ? "cells[0].weight" : block->name;
    vtx_member last;
    assert_succeeds(vtx_layout_find(block->layout, path, &last, &error), error);
    const WGPUBufferUsage usage =
        block->kind == VTX_BLOCK_UNIFORM ? WGPUBufferUsage_Uniform : WGPUBufferUsage_Storage;
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(
        gpu->device,
        &(WGPUBufferDescriptor){.usage = usage | WGPUBufferUsage_CopyDst | WGPUBufferUsage_CopySrc,
                                .size = block->size});
    wgpuQueueWriteBuffer(gpu->queue, buffer, last.offset + last.size - sizeof(float),
                         &(float){(float)block->binding + 10}, sizeof(float));
    return buffer;
}

static WGPUBindGroupEntry create_resource(const vtx_resource *resource,
                                          const WGPUBindGroupLayoutEntry *layout) {
    WGPUBindGroupEntry entry = {.binding = resource->binding, .size = WGPU_WHOLE_SIZE};
    const WGPUSamplerDescriptor sampler = {
        .magFilter = WGPUFilterMode_Linear,
        .maxAnisotropy = 1,
        .compare = resource->depth ? WGPUCompareFunction_Less : WGPUCompareFunction_Undefined};
    if (resource->block)
        entry.buffer = create_block_buffer(resource->block);
    else if (resource->kind == VTX_RESOURCE_SAMPLER)
        entry.sampler = wgpuDeviceCreateSampler(gpu->device, &sampler);
    else
        entry.textureView = create_view(resource, layout);
    return entry;
}

/* *written gets the buffer that the shader writes, if the group has it. */
static WGPUBindGroup create_group(const vtx_pipeline_shader *stage, const layouts *made,
                                  uint32_t group, WGPUBuffer *written) {
    WGPUBindGroupEntry entries[MOST_ENTRIES];
    const size_t count = made->entry_counts[group];
    for (size_t i = 0; i < count; i++) {
        vtx_resource resource;
        assert_true(vtx_pipeline_next_resource(stage, 1, group, made->entries[group][i].binding,
                                               &resource));
        entries[i] = create_resource(&resource, &made->entries[group][i]);
        if (resource.block && resource.writable)
            *written = entries[i].buffer;
    }
    WGPUBindGroup result = wgpuDeviceCreateBindGroup(
        gpu->device, &(WGPUBindGroupDescriptor){
                         .layout = made->groups[group], .entryCount = count, .entries = entries});
    assert_wgpu_is_silent();
    for (size_t i = 0; i < count; i++) {
        if (entries[i].buffer && entries[i].buffer != *written)
            wgpuBufferRelease(entries[i].buffer);
        if (entries[i].sampler)
            wgpuSamplerRelease(entries[i].sampler);
        if (entries[i].textureView)
            wgpuTextureViewRelease(entries[i].textureView);
    }
    return result;
}

/* Gives the buffer that the dispatch writes. */
static WGPUBuffer record_dispatch(WGPUCommandEncoder encoder, const vtx_pipeline_shader *stage) {
    layouts made;
    create_layouts(stage, 1, &made);
    WGPUShaderModule module = wgpu_device_compile(gpu, wgsl);
    WGPUComputePipeline pipeline = wgpuDeviceCreateComputePipeline(
        gpu->device,
        &(WGPUComputePipelineDescriptor){
            .layout = made.pipeline,
            .compute = {.module = module, .entryPoint = wgpu_text(stage->entry_point)}});
    assert_wgpu_is_silent();
    WGPUBuffer written = NULL;
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
    wgpuComputePassEncoderSetPipeline(pass, pipeline);
    for (uint32_t i = 0; i < made.count; i++) {
        WGPUBindGroup group = create_group(stage, &made, i, &written);
        wgpuComputePassEncoderSetBindGroup(pass, i, group, 0, NULL);
        wgpuBindGroupRelease(group);
    }
    wgpuComputePassEncoderDispatchWorkgroups(pass, 1, 1, 1);
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
    wgpuComputePipelineRelease(pipeline);
    wgpuShaderModuleRelease(module);
    release_layouts(&made);
    return written;
}

static void ignore_mapping(WGPUMapAsyncStatus status, WGPUStringView message, void *first,
                           void *second) {
    (void)status;
    (void)message;
    (void)first;
    (void)second;
}

TEST(a_dispatch_runs_on_resources_made_from_reflection) {
    const float expected[] = {10, 11, 14};
    vtx_shader *shader = vtx_shader_from_wgsl(wgsl, sizeof wgsl, NULL, NULL);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
    WGPUBuffer written = record_dispatch(encoder, &(vtx_pipeline_shader){shader, "cs"});
    WGPUBuffer readback = wgpuDeviceCreateBuffer(
        gpu->device,
        &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead,
                                .size = sizeof expected});
    wgpuCommandEncoderCopyBufferToBuffer(encoder, written, 0, readback, 0, sizeof expected);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    assert_wgpu_is_silent();
    wgpuQueueSubmit(gpu->queue, 1, &commands);
    wgpuBufferMapAsync(readback, WGPUMapMode_Read, 0, sizeof expected,
                       (WGPUBufferMapCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                   .callback = ignore_mapping});
    wgpuDevicePoll(gpu->device, true, NULL);
    assert_memory_equal(wgpuBufferGetConstMappedRange(readback, 0, sizeof expected), expected,
                        sizeof expected);
    assert_wgpu_is_silent();
    wgpuBufferRelease(readback);
    wgpuBufferRelease(written);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
    vtx_shader_destroy(shader);
}

int run_webgpu_reflection_tests(wgpu_device *device) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_render_pipeline_takes_the_layout_of_its_two_stages),
        cmocka_unit_test(a_dispatch_runs_on_resources_made_from_reflection),
    };
    gpu = device;
    return RUN_NAMED_TESTS("reflection", tests, NULL, NULL);
}
