/* Converted textures on wgpu-native. */
#include "webgpu_suite.h"

#include <stdio.h>
#include <vtxlayout/adapters/webgpu.h>

#include "format_trial.h"

#define CLEARED_DEPTH 0.3125F

typedef struct sampler_pipeline {
    WGPUBindGroupLayout layout;
    WGPUComputePipeline pipeline;
} sampler_pipeline;

/* A layout of our own takes depth and the 32-bit floats, which do not filter, as plain floats. */
static sampler_pipeline create_sampler_pipeline(sample_class class) {
    static const char *const scalars[] = {"f32", "i32", "u32"};
    static const WGPUTextureSampleType types[] = {WGPUTextureSampleType_UnfilterableFloat,
                                                  WGPUTextureSampleType_Sint,
                                                  WGPUTextureSampleType_Uint};
    char wgsl[512];
    snprintf(wgsl, sizeof wgsl,
             "@group(0) @binding(0) var<storage, read_write> samples: array<vec4<%s>>;\n"
             "@group(0) @binding(1) var texels: texture_2d<%s>;\n"
             "@compute @workgroup_size(%d, %d)\n"
             "fn main(@builtin(local_invocation_id) at: vec3u,\n"
             "        @builtin(local_invocation_index) index: u32) {\n"
             "    samples[index] = textureLoad(texels, at.xy, 0);\n"
             "}\n",
             scalars[class], scalars[class], FORMAT_TRIAL_WIDTH, FORMAT_TRIAL_HEIGHT);
    const WGPUBindGroupLayoutEntry entries[] = {
        {.visibility = WGPUShaderStage_Compute, .buffer.type = WGPUBufferBindingType_Storage},
        {.binding = 1,
         .visibility = WGPUShaderStage_Compute,
         .texture = {.sampleType = types[class], .viewDimension = WGPUTextureViewDimension_2D}}};
    sampler_pipeline result = {
        .layout = wgpuDeviceCreateBindGroupLayout(
            gpu.device, &(WGPUBindGroupLayoutDescriptor){.entryCount = 2, .entries = entries})};
    const WGPUComputePipelineDescriptor desc = {
        .layout = wgpuDeviceCreatePipelineLayout(
            gpu.device, &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = 1,
                                                        .bindGroupLayouts = &result.layout}),
        .compute = {.module = wgpu_device_compile(&gpu, wgsl), .entryPoint = wgpu_text("main")}};
    result.pipeline = wgpuDeviceCreateComputePipeline(gpu.device, &desc);
    assert_no_wgpu_error();
    wgpuPipelineLayoutRelease(desc.layout);
    wgpuShaderModuleRelease(desc.compute.module);
    return result;
}

static void sample_plane(const trial_plane *plane, WGPUTexture texture, sampler_pipeline sampler) {
    trial_samples samples;
    const WGPUTextureViewDescriptor view = {
        .mipLevelCount = 1,
        .arrayLayerCount = 1,
        .aspect = vtx_wgpu_texture_copy(plane->footprint, NULL, NULL).texture.aspect};
    const WGPUBindGroupEntry entries[] = {
        {.buffer =
             create_buffer(WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc, NULL, sizeof samples),
         .size = sizeof samples},
        {.binding = 1, .textureView = wgpuTextureCreateView(texture, &view)}};
    WGPUBindGroup group = wgpuDeviceCreateBindGroup(
        gpu.device,
        &(WGPUBindGroupDescriptor){.layout = sampler.layout, .entryCount = 2, .entries = entries});
    WGPUBuffer mapped =
        create_buffer(WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead, NULL, sizeof samples);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu.device, NULL);
    WGPUComputePassEncoder pass = wgpuCommandEncoderBeginComputePass(encoder, NULL);
    wgpuComputePassEncoderSetPipeline(pass, sampler.pipeline);
    wgpuComputePassEncoderSetBindGroup(pass, 0, group, 0, NULL);
    wgpuComputePassEncoderDispatchWorkgroups(pass, 1, 1, 1);
    wgpuComputePassEncoderEnd(pass);
    wgpuComputePassEncoderRelease(pass);
    wgpuCommandEncoderCopyBufferToBuffer(encoder, entries[0].buffer, 0, mapped, 0, sizeof samples);
    submit(encoder);
    take_buffer(mapped, samples, sizeof samples);
    format_trial_check_samples(plane, samples);
    wgpuBindGroupRelease(group);
    wgpuTextureViewRelease(entries[1].textureView);
    wgpuBufferRelease(entries[0].buffer);
}

/* WebGPU uploads no depth but 16 bits, so the others get theirs from a render pass. */
static bool is_only_drawn(const trial_plane *plane) {
    return plane->footprint.format == VTX_FORMAT_D32_SFLOAT ||
           plane->footprint.format == VTX_FORMAT_X8_D24_UNORM_PACK32;
}

static void clear_depth(WGPUCommandEncoder encoder, WGPUTexture texture, bool has_stencil) {
    const WGPURenderPassDepthStencilAttachment target = {
        .view = wgpuTextureCreateView(texture, NULL),
        .depthLoadOp = WGPULoadOp_Clear,
        .depthStoreOp = WGPUStoreOp_Store,
        .depthClearValue = CLEARED_DEPTH,
        .stencilLoadOp = has_stencil ? WGPULoadOp_Clear : WGPULoadOp_Undefined,
        .stencilStoreOp = has_stencil ? WGPUStoreOp_Store : WGPUStoreOp_Undefined};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        encoder, &(WGPURenderPassDescriptor){.depthStencilAttachment = &target});
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    wgpuTextureViewRelease(target.view);
}

static WGPUTexture upload(format_trial *trial, WGPUTextureFormat format) {
    const WGPUTextureUsage drawn =
        is_only_drawn(trial->planes) ? WGPUTextureUsage_RenderAttachment : WGPUTextureUsage_None;
    WGPUTexture texture = create_texture(
        &trial->desc, format, WGPUTextureUsage_CopyDst | WGPUTextureUsage_TextureBinding | drawn);
    WGPUBuffer buffer = create_buffer(WGPUBufferUsage_CopySrc, trial->staged, sizeof trial->staged);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu.device, NULL);
    for (trial_plane *plane = trial->planes; plane < trial->planes + trial->plane_count; plane++) {
        const vtx_wgpu_copy copy = vtx_wgpu_texture_copy(plane->footprint, buffer, texture);
        if (is_only_drawn(plane)) {
            clear_depth(encoder, texture, trial->plane_count == 2);
            format_trial_expect_cleared(plane, CLEARED_DEPTH);
        } else {
            wgpuCommandEncoderCopyBufferToTexture(encoder, &copy.buffer, &copy.texture,
                                                  &copy.extent);
        }
    }
    submit(encoder);
    wgpuBufferRelease(buffer);
    return texture;
}

static void check_format(format_trial *trial, WGPUTextureFormat format,
                         const sampler_pipeline *samplers) {
    WGPUTexture texture = upload(trial, format);
    for (trial_plane *plane = trial->planes; plane < trial->planes + trial->plane_count; plane++) {
        uint8_t staged[FORMAT_TRIAL_BYTES];
        sample_plane(plane, texture, samplers[plane->class]);
        if (plane->footprint.format == VTX_FORMAT_X8_D24_UNORM_PACK32)
            continue; /* depth24plus has no layout to copy */
        download(texture, &plane->footprint, 1, staged, sizeof staged);
        format_trial_check_readback(plane, staged);
    }
    wgpuTextureRelease(texture);
}

TEST(a_shader_samples_each_format_and_it_comes_back) {
    sampler_pipeline samplers[SAMPLE_CLASS_COUNT];
    for (sample_class class = 0; class < SAMPLE_CLASS_COUNT; class ++)
        samplers[class] = create_sampler_pipeline(class);
    int sampled = 0;
    vtx_format format;
    for (size_t i = 0; (format = vtx_format_at(i)) != VTX_FORMAT_NONE; i++) {
        format_trial trial;
        WGPUTextureFormat theirs;
        if (!vtx_wgpu_texture_format(format, &theirs, NULL) ||
            !format_trial_begin(&trial, format, VTX_API_WEBGPU) ||
            (theirs == WGPUTextureFormat_Depth32FloatStencil8 &&
             !wgpuDeviceHasFeature(gpu.device, WGPUFeatureName_Depth32FloatStencil8)))
            continue;
        check_format(&trial, theirs, samplers);
        sampled++;
    }
    for (sample_class class = 0; class < SAMPLE_CLASS_COUNT; class ++) {
        wgpuComputePipelineRelease(samplers[class].pipeline);
        wgpuBindGroupLayoutRelease(samplers[class].layout);
    }
    print_message("%d formats were sampled\n", sampled);
    assert_true(sampled >= 42); /* those of webgpu.h that are neither compressed nor optional */
}

int run_webgpu_format_tests(void) {
    const struct CMUnitTest formats[] = {
        cmocka_unit_test(a_shader_samples_each_format_and_it_comes_back),
    };
    return RUN_TESTS(formats, NULL, NULL);
}
