#include "render/pipeline.h"

static WGPUShaderModule create_module(const gpu *gpu, const wgsl *shader) {
    const WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                         .code = gpu_string(shader->text)};
    const WGPUShaderModuleDescriptor module = {.nextInChain = &source.chain,
                                               .label = gpu_string(shader->file_name)};
    return wgpuDeviceCreateShaderModule(gpu->device, &module);
}

static WGPUPipelineLayout create_layout(const textures *textures, const uniforms *uniforms) {
    const WGPUBindGroupLayout groups[] = {uniforms->group_layout, textures->group_layout};
    const WGPUPipelineLayoutDescriptor layout = {.bindGroupLayoutCount = VTX_COUNTOF(groups),
                                                 .bindGroupLayouts = groups};
    return wgpuDeviceCreatePipelineLayout(textures->gpu->device, &layout);
}

WGPURenderPipeline pipeline_create(const textures *textures, const pipeline_desc *desc) {
    const gpu *gpu = textures->gpu;
    const char *entry_point = desc->instanced ? "instance_main" : "vertex_main";

    vtx_error error;
    WGPUVertexAttribute attributes[VTX_MAX_LOCATIONS];
    WGPUVertexBufferLayout buffer = {0};
    if (desc->vertex) {
        /* WebGPU compares only an input's class; this compares the names too. */
        require(vtx_shader_check_vertex_layout(desc->uniforms->shader, entry_point, desc->vertex,
                                               &error),
                desc->shader->file_name, &error);
        const vtx_binding binding = {.per_instance = desc->instanced, .limits = &gpu->limits};
        require(vtx_wgpu_vertex_layout(desc->vertex, binding, attributes, VTX_COUNTOF(attributes),
                                       &buffer, &error),
                "vertex", &error);
    }

    WGPUShaderModule module = create_module(gpu, desc->shader);
    const WGPUColorTargetState target = {
        .format = desc->format, .blend = desc->blend, .writeMask = WGPUColorWriteMask_All};
    const WGPUFragmentState fragment = {.module = module,
                                        .entryPoint = gpu_string("fragment_main"),
                                        .targetCount = 1,
                                        .targets = &target};
    const WGPURenderPipelineDescriptor descriptor = {
        .label = gpu_string(desc->shader->file_name),
        .layout = create_layout(textures, desc->uniforms),
        .vertex = {.module = module,
                   .entryPoint = gpu_string(entry_point),
                   .bufferCount = desc->vertex ? 1 : 0,
                   .buffers = &buffer},
        .primitive = {.topology = WGPUPrimitiveTopology_TriangleList,
                      .frontFace = WGPUFrontFace_CCW,
                      .cullMode = desc->two_sided ? WGPUCullMode_None : WGPUCullMode_Back},
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = &fragment,
    };
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(gpu->device, &descriptor);
    wgpuPipelineLayoutRelease(descriptor.layout);
    wgpuShaderModuleRelease(module);
    return pipeline;
}
