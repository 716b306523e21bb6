/* The device. Any error that WebGPU reports ends the program. */
#ifndef SPRITES_RENDER_GPU_H
#define SPRITES_RENDER_GPU_H

#include <vtxlayout.h>
#include <vtxlayout/adapters/webgpu.h>

typedef struct gpu {
    WGPUAdapter adapter;
    WGPUDevice device;
    WGPUQueue queue;
    vtx_limits limits;
} gpu;

/* surface is NULL for a device that draws off screen only. */
gpu gpu_open(WGPUInstance instance, WGPUSurface surface);
void gpu_close(gpu *gpu);

/* The queue can write to it. */
WGPUBuffer gpu_create_buffer(const gpu *gpu, const char *label, WGPUBufferUsage usage, size_t size);

/* Writes from byte 0. A buffer that is too small is first replaced by one of at least twice its
 * size. */
void gpu_fill_buffer(const gpu *gpu, WGPUBuffer *buffer, const char *label, const void *data,
                     size_t size);

/* Starts a pass that clears its target to opaque black. */
WGPURenderPassEncoder gpu_begin_pass(WGPUCommandEncoder encoder, WGPUTextureView target);
void gpu_end_pass(WGPURenderPassEncoder pass);

void gpu_submit(const gpu *gpu, WGPUCommandEncoder encoder); /* and releases it */
void gpu_wait(const gpu *gpu); /* until all that was submitted is done, and callbacks have run */

static inline WGPUStringView gpu_string(const char *text) {
    return (WGPUStringView){text, WGPU_STRLEN};
}

#endif
