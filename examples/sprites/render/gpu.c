#include "render/gpu.h"

#include "support.h"

#include <wgpu.h>

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *result, void *unused) {
    (void)unused;
    if (status != WGPURequestAdapterStatus_Success)
        fatal("no graphics adapter; install a Vulkan driver (Mesa's lavapipe needs no GPU)\n%.*s",
              (int)message.length, message.data);
    *(WGPUAdapter *)result = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *result, void *unused) {
    (void)unused;
    if (status != WGPURequestDeviceStatus_Success)
        fatal("cannot open the graphics device: %.*s", (int)message.length, message.data);
    *(WGPUDevice *)result = device;
}

static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *unused1, void *unused2) {
    (void)device, (void)type, (void)unused1, (void)unused2;
    fatal("WebGPU: %.*s", (int)message.length, message.data);
}

gpu gpu_open(WGPUInstance instance, WGPUSurface surface) {
    /* wgpu-native answers both requests before it returns from them. */
    gpu gpu = {0};
    wgpuInstanceRequestAdapter(instance, &(WGPURequestAdapterOptions){.compatibleSurface = surface},
                               (WGPURequestAdapterCallbackInfo){
                                   .mode = WGPUCallbackMode_AllowSpontaneous,
                                   .callback = on_adapter,
                                   .userdata1 = &gpu.adapter,
                               });
    wgpuAdapterRequestDevice(
        gpu.adapter, &(WGPUDeviceDescriptor){.uncapturedErrorCallbackInfo.callback = on_error},
        (WGPURequestDeviceCallbackInfo){
            .mode = WGPUCallbackMode_AllowSpontaneous,
            .callback = on_device,
            .userdata1 = &gpu.device,
        });
    gpu.queue = wgpuDeviceGetQueue(gpu.device);

    WGPULimits limits = {0};
    wgpuDeviceGetLimits(gpu.device, &limits);
    gpu.limits = vtx_wgpu_limits(&limits);
    return gpu;
}

void gpu_close(gpu *gpu) {
    gpu_wait(gpu);
    wgpuQueueRelease(gpu->queue);
    wgpuDeviceRelease(gpu->device);
    wgpuAdapterRelease(gpu->adapter);
}

WGPUBuffer gpu_create_buffer(const gpu *gpu, const char *label, WGPUBufferUsage usage,
                             size_t size) {
    const WGPUBufferDescriptor descriptor = {
        .label = gpu_string(label), .usage = usage | WGPUBufferUsage_CopyDst, .size = size};
    return wgpuDeviceCreateBuffer(gpu->device, &descriptor);
}

void gpu_fill_buffer(const gpu *gpu, WGPUBuffer *buffer, const char *label, const void *data,
                     size_t size) {
    const size_t room = wgpuBufferGetSize(*buffer);
    if (room < size) {
        const WGPUBufferUsage usage = wgpuBufferGetUsage(*buffer);
        wgpuBufferRelease(*buffer);
        *buffer = gpu_create_buffer(gpu, label, usage, size > 2 * room ? size : 2 * room);
    }
    wgpuQueueWriteBuffer(gpu->queue, *buffer, 0, data, size);
}

WGPURenderPassEncoder gpu_begin_pass(WGPUCommandEncoder encoder, WGPUTextureView target) {
    const WGPURenderPassColorAttachment attachment = {
        .view = target,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = {0, 0, 0, 1},
    };
    const WGPURenderPassDescriptor pass = {.colorAttachmentCount = 1,
                                           .colorAttachments = &attachment};
    return wgpuCommandEncoderBeginRenderPass(encoder, &pass);
}

void gpu_end_pass(WGPURenderPassEncoder pass) {
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

void gpu_submit(const gpu *gpu, WGPUCommandEncoder encoder) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuQueueSubmit(gpu->queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

void gpu_wait(const gpu *gpu) {
    wgpuDevicePoll(gpu->device, true, NULL);
}
