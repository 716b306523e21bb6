#include "render/mesh.h"

#include <stdlib.h>

#define INDEX_TYPE VTX_U16

/* The vertex as batch.h declares it... */
static const vtx_field HOST_FIELDS[] = {
    VTX_HOST_FIELD(vertex, position, VTX_VEC2F),
    VTX_HOST_FIELD(vertex, uv, VTX_VEC2F),
    VTX_HOST_FIELD(vertex, color, VTX_HEX_RGBA),
};

/* ...and as the GPU gets it. Change a type here, and the packing and the pipelines follow. */
static const vtx_field GPU_FIELDS[] = {
    {.name = "position", .type = VTX_VEC2F},
    {.name = "uv", .type = VTX_UNORM16X2},
    {.name = "color", .type = VTX_UNORM8X4},
};

static vtx_converter *create_converter(const vtx_layout *to, vtx_error *error) {
    const vtx_struct_desc desc = VTX_HOST_DESC(vertex, HOST_FIELDS);
    vtx_layout *from = vtx_layout_create(&desc, VTX_RULES_HOST, NULL, error);
    vtx_converter *converter = from ? vtx_converter_create(to, from, NULL, error) : NULL;
    vtx_layout_destroy(from);
    return converter;
}

/* Two triangles for each quad of the longest draw. The library checks that every index fits. */
static WGPUBuffer create_indices(const gpu *gpu) {
    const vtx_indices indices = {.count = MAX_DRAW_QUADS * QUAD_VERTICES,
                                 .topology = VTX_TOPOLOGY_QUADS,
                                 .sequential = true};
    vtx_error error;
    size_t count, size;
    require(vtx_index_count(&indices, &count, &error), "indices", &error);
    require(vtx_index_buffer_size(INDEX_TYPE, count, &size, &error), "indices", &error);
    const WGPUBufferDescriptor descriptor = {.label = gpu_string("indices"),
                                             .usage = WGPUBufferUsage_Index,
                                             .size = size,
                                             .mappedAtCreation = true};
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(gpu->device, &descriptor);
    void *mapped = wgpuBufferGetMappedRange(buffer, 0, size);
    require(vtx_write_indices(INDEX_TYPE, mapped, size, &indices, &error), "indices", &error);
    wgpuBufferUnmap(buffer);
    return buffer;
}

mesh mesh_create(const gpu *gpu) {
    vtx_error error;
    mesh mesh = {.layout = layout_struct_tight(GPU_FIELDS, VTX_COUNTOF(GPU_FIELDS), &error)};
    require(mesh.layout != NULL, "vertex", &error);
    mesh.converter = create_converter(mesh.layout, &error);
    require(mesh.converter != NULL, "vertex", &error);
    mesh.vertices = gpu_create_buffer(gpu, "vertices", WGPUBufferUsage_Vertex, 0);
    mesh.indices = create_indices(gpu);
    require(vtx_wgpu_index_format(INDEX_TYPE, &mesh.index_format, &error), "indices", &error);
    return mesh;
}

void mesh_destroy(mesh *mesh) {
    wgpuBufferRelease(mesh->indices);
    wgpuBufferRelease(mesh->vertices);
    free(mesh->packed);
    vtx_converter_destroy(mesh->converter);
    vtx_layout_destroy(mesh->layout);
}

static void append(mesh *mesh, const vertex *vertices, size_t count) {
    const vtx_range range = {.count = count};
    vtx_error error;
    size_t size;
    require(vtx_buffer_size(mesh->layout, range, &size, &error), "vertices", &error);
    mesh->packed = reserve(mesh->packed, &mesh->packed_capacity, mesh->packed_size + size, 1);
    require(vtx_convert(mesh->converter, mesh->packed + mesh->packed_size, size, vertices,
                        count * sizeof *vertices, range, &error),
            "vertices", &error);
    mesh->packed_size += size;
}

void mesh_pack(mesh *mesh, const frame *frame) {
    size_t vertex_count = 0;
    mesh->packed_size = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        const size_t count = frame->layers[layer].quad_count * QUAD_VERTICES;
        if (count > 0)
            append(mesh, frame->layers[layer].vertices, count);
        mesh->first_vertex[layer] = vertex_count;
        vertex_count += count;
    }
}

void mesh_upload(mesh *mesh, const gpu *gpu) {
    gpu_fill_buffer(gpu, &mesh->vertices, "vertices", mesh->packed, mesh->packed_size);
}

void mesh_draw(const mesh *mesh, WGPURenderPassEncoder pass, const textures *textures,
               const frame *frame, layer layer) {
    const batch *batch = &frame->layers[layer];
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, mesh->vertices, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderSetIndexBuffer(pass, mesh->indices, mesh->index_format, 0,
                                        WGPU_WHOLE_SIZE);
    for (size_t i = 0; i < batch->item_count; i++) {
        const draw_item item = batch->items[i];
        /* The base vertex is what carries 16-bit indices past 65,535 vertices. */
        const size_t base = mesh->first_vertex[layer] + (size_t)item.first_quad * QUAD_VERTICES;
        textures_bind(textures, pass, item.texture);
        wgpuRenderPassEncoderDrawIndexed(pass, item.quad_count * QUAD_INDICES, 1, 0, (int32_t)base,
                                         0);
    }
}
