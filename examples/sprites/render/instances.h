/* A frame's sprites on the GPU: one record each, from which the vertex shader makes a quad. */
#ifndef SPRITES_RENDER_INSTANCES_H
#define SPRITES_RENDER_INSTANCES_H

#include "render/mesh.h"

typedef struct instances {
    vtx_layout *layout;
    vtx_writer *writer; /* from sprite_columns */
    void *packed;
    size_t packed_size, packed_capacity;
    WGPUBuffer buffer;
} instances;

instances instances_create(const gpu *gpu);
void instances_destroy(instances *instances);

/* Each frame, in this order. The draw borrows the mesh's indices. */
void instances_pack(instances *instances, const sprite_columns *sprites);
void instances_upload(instances *instances, const gpu *gpu);
void instances_draw(const instances *instances, WGPURenderPassEncoder pass,
                    const textures *textures, const mesh *mesh, const sprite_columns *sprites);

#endif
