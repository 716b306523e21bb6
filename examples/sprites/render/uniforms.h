/* A buffer with several records of one uniform block; a dynamic offset chooses among them. */
#ifndef SPRITES_RENDER_UNIFORMS_H
#define SPRITES_RENDER_UNIFORMS_H

#include "render/block.h"
#include "render/gpu.h"
#include "shaders/shaders.h"

typedef struct uniforms {
    vtx_shader *shader;
    uniform_block block;
    uint8_t *written; /* the records as the program wrote them */
    WGPUBuffer buffer;
    WGPUBindGroupLayout group_layout;
    WGPUBindGroup group;
} uniforms;

/* The layout is reflected from the shader. `ours` names the block and the members that the program
 * writes: if the shader lacks one, or gives it another type, the program ends. Any other member of
 * the shader's is zero. */
uniforms uniforms_create(const gpu *gpu, const wgsl *source, const vtx_struct_desc *ours,
                         size_t record_count);
void uniforms_destroy(uniforms *uniforms);

/* Writes every record. */
void uniforms_write(uniforms *uniforms, const vtx_source *sources, size_t count);

/* Sends what was written, with the edits over it. */
void uniforms_upload(uniforms *uniforms, const gpu *gpu);

/* As group 0. */
void uniforms_bind(const uniforms *uniforms, WGPURenderPassEncoder pass, size_t record);

#endif
