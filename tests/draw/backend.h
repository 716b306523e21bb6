/* What suite.c needs of a graphics API. Each of the other files here supplies it through that API's
 * adapter, and is linked with suite.c into a program of its own. */
#ifndef TESTS_DRAW_BACKEND_H
#define TESTS_DRAW_BACKEND_H

#include "gpu/format_trial.h"
#include "gpu/texture_trial.h"

/* One indexed draw of points into a target that starts as zeros. */
typedef struct draw_call {
    const char *vertex_shader, *pixel_shader; /* GLSL, or HLSL whose entry point is main */
    vtx_vertex_buffer buffers[2];
    const void *vertices[2];
    size_t vertex_bytes[2], buffer_count;
    vtx_type index_type;
    const void *indices;
    uint32_t index_bytes, index_count, instance_count;
    const void *constants; /* for the pixel shader; may be NULL */
    uint32_t constant_bytes;
    const format_trial *texture; /* for the pixel shader; may be NULL */
    vtx_texture_desc target;     /* with a format of 16 bytes */
} draw_call;

typedef struct graphics_backend {
    /* What GLSL puts in the layout() of the constants and of the texture. NULL: it takes HLSL. */
    const char *constants_binding, *texture_binding;
    bool (*open)(void);
    bool (*fetches)(vtx_type type);
    /* NULL where the adapter has no table of texture formats of its own. */
    bool (*samples)(vtx_format format);
    /* `pixels` gets the target's rows, packed. */
    void (*draw)(const draw_call *call, void *pixels);
    /* Sends a texture_trial up through the adapter, and checks what comes back. */
    void (*copy_texture)(const vtx_texture_desc *desc, vtx_format format);
    int vertex_types, texture_formats; /* how many must run, so that refusing them all fails */
} graphics_backend;

extern const graphics_backend backend;

#endif
