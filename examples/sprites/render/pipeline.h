#ifndef SPRITES_RENDER_PIPELINE_H
#define SPRITES_RENDER_PIPELINE_H

#include "render/textures.h"
#include "render/uniforms.h"

typedef struct pipeline_desc {
    const wgsl *shader;          /* with vertex_main and fragment_main */
    const uniforms *uniforms;    /* made from that shader */
    const vtx_layout *vertex;    /* NULL: no vertex buffer */
    bool instanced;              /* the buffer steps by instance, and feeds instance_main instead */
    bool two_sided;              /* else triangles that are clockwise on screen are culled */
    const WGPUBlendState *blend; /* NULL: replace */
    WGPUTextureFormat format;
} pipeline_desc;

/* Ends the program, naming the field, if the shader's vertex inputs differ from the layout. */
WGPURenderPipeline pipeline_create(const textures *textures, const pipeline_desc *desc);

#endif
