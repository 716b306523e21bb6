/* What the files of the WebGPU suite share. webgpu.c has the definitions. */
#ifndef TESTS_GPU_WEBGPU_SUITE_H
#define TESTS_GPU_WEBGPU_SUITE_H

#include "wgpu_device.h"

#include "support/test.h"

extern wgpu_device gpu;

void assert_no_wgpu_error(void);

/* data may be NULL. */
WGPUBuffer create_buffer(WGPUBufferUsage usage, const void *data, size_t size);
WGPUTexture create_texture(const vtx_texture_desc *desc, WGPUTextureFormat format,
                           WGPUTextureUsage usage);

/* Releases the encoder. */
void submit(WGPUCommandEncoder encoder);

/* Copies a buffer's first `size` bytes to `data`, and releases it. */
void take_buffer(WGPUBuffer buffer, void *data, size_t size);

/* Copies the footprints of a texture to `staged`, which has `size` bytes. */
void download(WGPUTexture texture, const vtx_footprint *footprints, size_t count, void *staged,
              size_t size);

/* Returns the number of tests that failed. */
int run_webgpu_format_tests(void);

#endif
