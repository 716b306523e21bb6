#include "wgpu_device.h"

#include <stdio.h>

#include "driver.h"

static int printable_length(WGPUStringView text) {
    return text.data ? (int)(text.length & 0xffff) : 0;
}

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void *result, void *unused) {
    (void)message;
    (void)unused;
    if (status == WGPURequestAdapterStatus_Success)
        *(WGPUAdapter *)result = adapter;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *result, void *unused) {
    (void)unused;
    if (status == WGPURequestDeviceStatus_Success)
        *(WGPUDevice *)result = device;
    else
        fprintf(stderr, "%.*s\n", printable_length(message), message.data);
}

static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *context, void *unused) {
    (void)device;
    (void)type;
    (void)unused;
    wgpu_device *gpu = context;
    if (!gpu->failed)
        snprintf(gpu->error, sizeof gpu->error, "%.*s", printable_length(message), message.data);
    gpu->failed = true;
}

/* wgpu-native answers this request, and the next, before it returns. */
static void request_adapter(wgpu_device *gpu, bool software) {
    const WGPURequestAdapterOptions options = {.forceFallbackAdapter = software};
    wgpuInstanceRequestAdapter(
        gpu->instance, &options,
        (WGPURequestAdapterCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                         .callback = on_adapter,
                                         .userdata1 = &gpu->adapter});
}

static void request_device(wgpu_device *gpu) {
    const WGPUFeatureName wanted[] = {WGPUFeatureName_ShaderF16,
                                      WGPUFeatureName_Depth32FloatStencil8,
                                      WGPUFeatureName_TextureCompressionBC};
    WGPUFeatureName features[sizeof wanted / sizeof wanted[0]];
    WGPUDeviceDescriptor desc = {
        .requiredFeatures = features,
        .uncapturedErrorCallbackInfo = {.callback = on_error, .userdata1 = gpu},
    };
    for (size_t i = 0; i < sizeof wanted / sizeof wanted[0]; i++)
        if (wgpuAdapterHasFeature(gpu->adapter, wanted[i]))
            features[desc.requiredFeatureCount++] = wanted[i];
    wgpuAdapterRequestDevice(
        gpu->adapter, &desc,
        (WGPURequestDeviceCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                        .callback = on_device,
                                        .userdata1 = &gpu->device});
}

bool wgpu_device_open(wgpu_device *gpu) {
    driver_loading_begin();
    const WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                       .backends = WGPUInstanceBackend_Primary};
    *gpu = (wgpu_device){
        .instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain})};
    request_adapter(gpu, true);
    if (!gpu->adapter)
        request_adapter(gpu, false);
    if (gpu->adapter)
        request_device(gpu);
    driver_loading_end();
    if (!gpu->device) {
        fputs("WebGPU has no device; mesa-vulkan-drivers gives one that needs no GPU\n", stderr);
        wgpu_device_close(gpu);
        return false;
    }
    gpu->queue = wgpuDeviceGetQueue(gpu->device);
    return true;
}

void wgpu_device_close(wgpu_device *gpu) {
    if (gpu->queue)
        wgpuQueueRelease(gpu->queue);
    if (gpu->device)
        wgpuDeviceRelease(gpu->device);
    if (gpu->adapter)
        wgpuAdapterRelease(gpu->adapter);
    if (gpu->instance)
        wgpuInstanceRelease(gpu->instance);
    *gpu = (wgpu_device){0};
}

const char *wgpu_device_take_error(wgpu_device *gpu) {
    const bool failed = gpu->failed;
    gpu->failed = false;
    return failed ? gpu->error : NULL;
}

WGPUShaderModule wgpu_device_compile(wgpu_device *gpu, const char *wgsl) {
    const WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                         .code = wgpu_text(wgsl)};
    return wgpuDeviceCreateShaderModule(
        gpu->device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
}
