#include "render/uniforms.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

static void check_members(const vtx_layout *layout, const vtx_struct_desc *ours,
                          const char *file_name) {
    for (size_t i = 0; i < ours->field_count; i++) {
        const vtx_field *field = &ours->fields[i];
        vtx_member found;
        vtx_error error;
        require(vtx_layout_find(layout, field->name, &found, &error), file_name, &error);
        if (found.type != field->type)
            fatal("%s: %s.%s: %s in ours, but %s in the shader", file_name, ours->name, field->name,
                  vtx_type_name(field->type), vtx_type_name(found.type));
        if (memcmp(found.array, field->array, sizeof found.array) != 0)
            fatal("%s: %s.%s: the shader's array length differs from ours", file_name, ours->name,
                  field->name);
    }
}

static void create_group(uniforms *uniforms, const gpu *gpu) {
    const vtx_pipeline_shader shader = {.shader = uniforms->shader};
    WGPUBindGroupLayoutEntry slot;
    size_t count;
    vtx_error error;
    require(vtx_wgpu_group_entries(&shader, 1, 0, &slot, 1, &count, &error), "group 0", &error);
    slot.buffer.hasDynamicOffset = true;
    uniforms->group_layout = wgpuDeviceCreateBindGroupLayout(
        gpu->device, &(WGPUBindGroupLayoutDescriptor){.entryCount = count, .entries = &slot});

    const WGPUBindGroupEntry entry = {.buffer = uniforms->buffer,
                                      .size = uniforms->block.layout->stride};
    const WGPUBindGroupDescriptor group = {
        .layout = uniforms->group_layout, .entryCount = 1, .entries = &entry};
    uniforms->group = wgpuDeviceCreateBindGroup(gpu->device, &group);
}

uniforms uniforms_create(const gpu *gpu, const wgsl *source, const vtx_struct_desc *ours,
                         size_t record_count) {
    vtx_error error;
    vtx_shader *shader = vtx_shader_from_wgsl(source->text, strlen(source->text), NULL, &error);
    const vtx_layout *layout = shader ? vtx_shader_layout(shader, ours->name, &error) : NULL;
    uniform_block block = {.layout = layout, .records.count = record_count};
    require(layout && vtx_check_uniform_layout(layout, &gpu->limits, &error) &&
                vtx_align_up(layout->stride, gpu->limits.uniform_offset_alignment,
                             &block.records.stride, &error) &&
                vtx_buffer_size(layout, block.records, &block.size, &error),
            source->file_name, &error);
    check_members(layout, ours, source->file_name);

    block.bytes = allocate_zeroed(block.size, 1);
    block.edited = allocate_zeroed(block.size, sizeof(bool));
    uniforms uniforms = {
        .shader = shader,
        .block = block,
        .written = allocate_zeroed(block.size, 1),
        .buffer = gpu_create_buffer(gpu, ours->name, WGPUBufferUsage_Uniform, block.size),
    };
    create_group(&uniforms, gpu);
    return uniforms;
}

void uniforms_destroy(uniforms *uniforms) {
    wgpuBindGroupRelease(uniforms->group);
    wgpuBindGroupLayoutRelease(uniforms->group_layout);
    wgpuBufferRelease(uniforms->buffer);
    free(uniforms->written);
    free(uniforms->block.edited);
    free(uniforms->block.bytes);
    vtx_shader_destroy(uniforms->shader);
}

void uniforms_write(uniforms *uniforms, const vtx_source *sources, size_t count) {
    const uniform_block *block = &uniforms->block;
    vtx_error error;
    require(vtx_write_records(block->layout, uniforms->written, block->size, block->records,
                              sources, count, &error),
            block->layout->name, &error);
}

void uniforms_upload(uniforms *uniforms, const gpu *gpu) {
    const uniform_block *block = &uniforms->block;
    for (size_t i = 0; i < block->size; i++)
        if (!block->edited[i])
            block->bytes[i] = uniforms->written[i];
    wgpuQueueWriteBuffer(gpu->queue, uniforms->buffer, 0, block->bytes, block->size);
}

void uniforms_bind(const uniforms *uniforms, WGPURenderPassEncoder pass, size_t record) {
    const uint32_t offset = (uint32_t)(record * uniforms->block.records.stride);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, uniforms->group, 1, &offset);
}
