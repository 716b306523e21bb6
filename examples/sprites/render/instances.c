#include "render/instances.h"

#include <stdlib.h>

/* The columns as frame.h declares them... */
static const vtx_source COLUMNS[] = {
    {.path = "foot", .type = VTX_VEC2I},
    {.path = "texels", .type = VTX_I16X4},
    {.path = "tint", .type = VTX_HEX_RGBA},
};

/* ...and the record that the GPU gets. */
static const vtx_field GPU_FIELDS[] = {
    {.name = "foot", .type = VTX_I16X2},
    {.name = "texels", .type = VTX_I16X4},
    {.name = "tint", .type = VTX_UNORM8X4},
};

instances instances_create(const gpu *gpu) {
    vtx_error error;
    instances instances = {
        .layout = layout_struct_tight(GPU_FIELDS, VTX_COUNTOF(GPU_FIELDS), &error),
        .buffer = gpu_create_buffer(gpu, "instances", WGPUBufferUsage_Vertex, 0)};
    require(instances.layout != NULL, "instance", &error);
    const vtx_writer_desc desc = {
        .layout = instances.layout, .sources = COLUMNS, .source_count = VTX_COUNTOF(COLUMNS)};
    instances.writer = vtx_writer_create(&desc, NULL, &error);
    require(instances.writer != NULL, "instance", &error);
    return instances;
}

void instances_destroy(instances *instances) {
    wgpuBufferRelease(instances->buffer);
    free(instances->packed);
    vtx_writer_destroy(instances->writer);
    vtx_layout_destroy(instances->layout);
}

/* Records first to end - 1. With an order, record k is made from entry order[k] of each column. */
static void write_run(instances *instances, const sprite_columns *sprites, size_t first, size_t end,
                      const vtx_indices *order) {
    const vtx_stream streams[] = {
        {sprites->feet, sprites->count * sizeof *sprites->feet, .indices = order},
        {sprites->pictures, sprites->count * sizeof *sprites->pictures, .indices = order},
        {sprites->tints, sprites->count * sizeof *sprites->tints, .indices = order},
    };
    const vtx_batch batch = {streams, VTX_COUNTOF(streams), .count = end - first, .first = first};
    vtx_error error;
    require(vtx_write(instances->writer, instances->packed, instances->packed_size, &batch, &error),
            "instances", &error);
}

void instances_pack(instances *instances, const sprite_columns *sprites) {
    vtx_error error;
    require(vtx_buffer_size(instances->layout, (vtx_range){.count = sprites->count},
                            &instances->packed_size, &error),
            "instances", &error);
    instances->packed =
        reserve(instances->packed, &instances->packed_capacity, instances->packed_size, 1);
    const vtx_indices order = {VTX_U32, sprites->order, sprites->ordered * sizeof *sprites->order,
                               .count = sprites->ordered};
    write_run(instances, sprites, 0, sprites->ordered, &order);
    write_run(instances, sprites, sprites->ordered, sprites->count, NULL);
}

void instances_upload(instances *instances, const gpu *gpu) {
    gpu_fill_buffer(gpu, &instances->buffer, "instances", instances->packed,
                    instances->packed_size);
}

void instances_draw(const instances *instances, WGPURenderPassEncoder pass,
                    const textures *textures, const mesh *mesh, const sprite_columns *sprites) {
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, instances->buffer, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderSetIndexBuffer(pass, mesh->indices, mesh->index_format, 0,
                                        WGPU_WHOLE_SIZE);
    textures_bind(textures, pass, sprites->texture);
    wgpuRenderPassEncoderDrawIndexed(pass, QUAD_INDICES, (uint32_t)sprites->count, 0, 0, 0);
}
