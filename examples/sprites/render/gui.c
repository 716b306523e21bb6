#include "render/gui.h"

gui gui_create(const gpu *gpu) {
    return (gui){gpu_create_buffer(gpu, "gui vertices", WGPUBufferUsage_Vertex, 0),
                 gpu_create_buffer(gpu, "gui indices", WGPUBufferUsage_Index, 0)};
}

void gui_destroy(gui *gui) {
    wgpuBufferRelease(gui->indices);
    wgpuBufferRelease(gui->vertices);
}

void gui_upload(gui *gui, const gpu *gpu, const gui_triangles *triangles) {
    gpu_fill_buffer(gpu, &gui->vertices, "gui vertices", triangles->vertices,
                    triangles->vertices_size);
    gpu_fill_buffer(gpu, &gui->indices, "gui indices", triangles->indices, triangles->indices_size);
}

void gui_record(const gui *gui, WGPURenderPassEncoder pass, const textures *textures,
                const gui_triangles *triangles) {
    wgpuRenderPassEncoderSetVertexBuffer(pass, 0, gui->vertices, 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderSetIndexBuffer(pass, gui->indices, WGPUIndexFormat_Uint32, 0,
                                        WGPU_WHOLE_SIZE);
    textures_bind(textures, pass, triangles->texture);
    for (size_t i = 0; i < triangles->draw_count; i++) {
        const gui_draw draw = triangles->draws[i];
        wgpuRenderPassEncoderSetScissorRect(pass, draw.clip.x, draw.clip.y, draw.clip.width,
                                            draw.clip.height);
        wgpuRenderPassEncoderDrawIndexed(pass, draw.index_count, 1, draw.first_index, 0, 0);
    }
}
