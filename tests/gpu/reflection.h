/* Pipelines made from reflection alone. Each runs on the open device, and gives its number of
 * failures. */
#ifndef TESTS_GPU_REFLECTION_H
#define TESTS_GPU_REFLECTION_H

struct wgpu_device;

int run_vulkan_reflection_tests(void);
int run_webgpu_reflection_tests(struct wgpu_device *device);

#endif
