/* The library and its WebGPU adapter, judged by wgpu-native. */
#include "webgpu_suite.h"

#include <vtxlayout/adapters/webgpu.h>

#include "driver.h"
#include "reflection.h"
#include "support/random.h"
#include "texture_trial.h"
#include "vertex_trial.h"

wgpu_device gpu;
static vtx_error error;

void assert_no_wgpu_error(void) {
    const char *message = wgpu_device_take_error(&gpu);
    if (message)
        fail_msg("%s", message);
}

WGPUBuffer create_buffer(WGPUBufferUsage usage, const void *data, size_t size) {
    const WGPUBufferDescriptor desc = {
        .usage = usage, .size = (size + 3) / 4 * 4, .mappedAtCreation = data != NULL};
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(gpu.device, &desc);
    if (data) {
        memcpy(wgpuBufferGetMappedRange(buffer, 0, desc.size), data, size);
        wgpuBufferUnmap(buffer);
    }
    return buffer;
}

WGPUTexture create_texture(const vtx_texture_desc *desc, WGPUTextureFormat format,
                           WGPUTextureUsage usage) {
    return wgpuDeviceCreateTexture(
        gpu.device,
        &(WGPUTextureDescriptor){
            .usage = usage | WGPUTextureUsage_CopySrc,
            .dimension = desc->depth > 1 ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
            .size = {desc->width, desc->height, desc->depth * desc->layers},
            .format = format,
            .mipLevelCount = desc->mip_levels,
            .sampleCount = 1,
        });
}

/* wgpu-native aborts on submitting invalid commands, so errors come first. */
void submit(WGPUCommandEncoder encoder) {
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    assert_no_wgpu_error();
    wgpuQueueSubmit(gpu.queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *result,
                      void *unused) {
    (void)message;
    (void)unused;
    *(WGPUMapAsyncStatus *)result = status;
}

void take_buffer(WGPUBuffer buffer, void *data, size_t size) {
    const size_t mapped_size = wgpuBufferGetSize(buffer);
    WGPUMapAsyncStatus status = WGPUMapAsyncStatus_Unknown;
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, mapped_size,
                       (WGPUBufferMapCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                                   .callback = on_mapped,
                                                   .userdata1 = &status});
    wgpuDevicePoll(gpu.device, true, NULL);
    assert_int_equal(status, WGPUMapAsyncStatus_Success);
    memcpy(data, wgpuBufferGetConstMappedRange(buffer, 0, mapped_size), size);
    wgpuBufferRelease(buffer);
    assert_no_wgpu_error();
}

void download(WGPUTexture texture, const vtx_footprint *footprints, size_t count, void *staged,
              size_t size) {
    WGPUBuffer buffer =
        create_buffer(WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead, NULL, size);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu.device, NULL);
    for (size_t i = 0; i < count; i++) {
        const vtx_wgpu_copy copy = vtx_wgpu_texture_copy(footprints[i], buffer, texture);
        wgpuCommandEncoderCopyTextureToBuffer(encoder, &copy.texture, &copy.buffer, &copy.extent);
    }
    submit(encoder);
    take_buffer(buffer, staged, size);
}

/* What to draw on one row of pixels. The shader's entry points are vs and fs. */
typedef struct drawing {
    const char *wgsl;
    WGPUPrimitiveTopology topology;
    WGPUTextureFormat format;
    uint32_t width, pixel_bytes, vertices, instances;
    size_t buffer_count;
    WGPUVertexAttribute attributes[2][2];
    WGPUVertexBufferLayout layouts[2];
    WGPUBuffer buffers[2];
} drawing;

static void add_vertex_buffer(drawing *d, const vtx_layout *layout, vtx_binding binding,
                              const void *data, size_t size) {
    const size_t i = d->buffer_count++;
    assert_succeeds(
        vtx_wgpu_vertex_layout(layout, binding, d->attributes[i], 2, &d->layouts[i], &error),
        error);
    d->buffers[i] = create_buffer(WGPUBufferUsage_Vertex, data, size);
}

static WGPURenderPipeline create_pipeline(const drawing *d) {
    WGPUShaderModule shader = wgpu_device_compile(&gpu, d->wgsl);
    assert_no_wgpu_error();
    const WGPUFragmentState fragment = {
        .module = shader,
        .entryPoint = wgpu_text("fs"),
        .targetCount = 1,
        .targets =
            &(WGPUColorTargetState){.format = d->format, .writeMask = WGPUColorWriteMask_All}};
    const WGPURenderPipelineDescriptor desc = {
        .vertex = {.module = shader,
                   .entryPoint = wgpu_text("vs"),
                   .bufferCount = d->buffer_count,
                   .buffers = d->layouts},
        .primitive.topology = d->topology,
        .multisample = {.count = 1, .mask = UINT32_MAX},
        .fragment = &fragment,
    };
    WGPURenderPipeline pipeline = wgpuDeviceCreateRenderPipeline(gpu.device, &desc);
    wgpuShaderModuleRelease(shader);
    return pipeline;
}

/* Releases the drawing's buffers. */
static void draw(const drawing *d, void *pixels) {
    const vtx_texture_desc row = {d->width, 1, 1, 1, 1, d->pixel_bytes, 1, 1, 0, 0};
    WGPUTexture target = create_texture(&row, d->format, WGPUTextureUsage_RenderAttachment);
    WGPURenderPipeline pipeline = create_pipeline(d);
    assert_no_wgpu_error();
    const WGPURenderPassColorAttachment color = {.view = wgpuTextureCreateView(target, NULL),
                                                 .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                                 .loadOp = WGPULoadOp_Clear,
                                                 .storeOp = WGPUStoreOp_Store};
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu.device, NULL);
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        encoder,
        &(WGPURenderPassDescriptor){.colorAttachmentCount = 1, .colorAttachments = &color});
    wgpuRenderPassEncoderSetPipeline(pass, pipeline);
    for (uint32_t i = 0; i < d->buffer_count; i++)
        wgpuRenderPassEncoderSetVertexBuffer(pass, i, d->buffers[i], 0, WGPU_WHOLE_SIZE);
    wgpuRenderPassEncoderDraw(pass, d->vertices, d->instances, 0, 0);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
    submit(encoder);

    vtx_footprint footprint = {0};
    assert_true(vtx_texture_footprints(&row, &(vtx_limits){.api = VTX_API_WEBGPU}, &footprint, 1,
                                       NULL, NULL));
    download(target, &footprint, 1, pixels, d->width * d->pixel_bytes);
    for (size_t i = 0; i < d->buffer_count; i++)
        wgpuBufferRelease(d->buffers[i]);
    wgpuRenderPipelineRelease(pipeline);
    wgpuTextureViewRelease(color.view);
    wgpuTextureRelease(target);
}

/* wgpu-native 27 aborts on WGPUVertexFormat_Unorm8x4BGRA, which its C binding does not know. */
static bool wgpu_takes(vtx_type type, WGPUVertexFormat *format) {
    return type != VTX_UNORM8X4_BGRA && vtx_wgpu_vertex_format(type, format, NULL);
}

/* A WGSL vertex shader cannot store, so vertex n paints its value's bits on pixel n of 4. */
#define PAINT_BITS(type)                                                                           \
    "struct Out { @builtin(position) at: vec4f, @location(0) @interpolate(flat) bits: vec4u }\n"   \
    "@vertex fn vs(@location(0) index: u32, @location(1) value: " type ") -> Out {\n"              \
    "    return Out(vec4f(f32(index) / 2 - 0.75, 0, 0, 1), bitcast<vec4u>(value));\n"              \
    "}\n"                                                                                          \
    "@fragment fn fs(in: Out) -> @location(0) vec4u { return in.bits; }\n"

TEST(a_shader_receives_every_vertex_format) {
    static const char *const shaders[] = {[CLASS_FLOAT] = PAINT_BITS("vec4f"),
                                          [CLASS_INT] = PAINT_BITS("vec4i"),
                                          [CLASS_UINT] = PAINT_BITS("vec4u")};
    uint64_t formats_seen = 0;
    for (int i = 0; i < TRIAL_TYPE_COUNT; i++) {
        WGPUVertexFormat format;
        if (!wgpu_takes(trial_type(i), &format))
            continue;
        vertex_trial trial;
        vertex_trial_begin(&trial, trial_type(i));
        drawing d = {shaders[trial.class],
                     WGPUPrimitiveTopology_PointList,
                     WGPUTextureFormat_RGBA32Uint,
                     .width = TRIAL_VERTICES,
                     .pixel_bytes = 16,
                     .vertices = TRIAL_VERTICES,
                     .instances = 1};
        add_vertex_buffer(&d, trial.layout, (vtx_binding){0}, trial.buffer, trial.size);
        void *received = test_malloc(TRIAL_VERTICES * 16);
        draw(&d, received);
        vertex_trial_end(&trial, received);
        test_free(received);
        formats_seen |= UINT64_C(1) << format;
    }
    assert_int_equal(__builtin_popcountll(formats_seen), 40);
}

TEST(an_orange_vertex_is_an_orange_pixel) {
    static const char wgsl[] =
        "struct Out { @builtin(position) at: vec4f, @location(0) tint: vec4f }\n"
        "@vertex fn vs(@location(0) position: vec2f, @location(5) color: vec4f,\n"
        "              @location(2) shift: vec2f) -> Out {\n"
        "    return Out(vec4f(position + shift, 0, 1), color);\n"
        "}\n"
        "@fragment fn fs(in: Out) -> @location(0) vec4f { return in.tint; }\n";
    drawing d = {wgsl,
                 WGPUPrimitiveTopology_TriangleList,
                 WGPUTextureFormat_RGBA8Unorm,
                 .width = 1,
                 .pixel_bytes = 4,
                 .vertices = 3,
                 .instances = 2};
    orange_scene scene;
    uint8_t pixel[4] = {0};
    orange_scene_begin(&scene);
    for (int i = 0; i < 2; i++)
        add_vertex_buffer(&d, scene.layouts[i], scene.bindings[i], scene.buffers[i],
                          sizeof scene.buffers[i]);
    draw(&d, pixel);
    orange_scene_end(&scene, pixel);
}

static void upload_by_hand(const texture_trial *trial, const vtx_texture_desc *desc,
                           WGPUTexture texture) {
    for (const packed_level *level = trial->levels; level < trial->levels + trial->count; level++) {
        const WGPUTexelCopyTextureInfo to = {
            texture, level->mip, {0, 0, level->layer}, WGPUTextureAspect_All};
        const WGPUExtent3D extent = {level->row_bytes / desc->block_bytes * desc->block_width,
                                     level->rows * desc->block_height, level->depth};
        wgpuQueueWriteTexture(gpu.queue, &to, trial->pixels + level->offset, level->size,
                              &(WGPUTexelCopyBufferLayout){0, level->row_bytes, level->rows},
                              &extent);
    }
}

static void upload_footprints(const texture_trial *trial, WGPUTexture texture) {
    WGPUBuffer buffer = create_buffer(WGPUBufferUsage_CopySrc, trial->staged, trial->staged_size);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu.device, NULL);
    for (uint32_t i = 0; i < trial->count; i++) {
        const vtx_wgpu_copy copy = vtx_wgpu_texture_copy(trial->footprints[i], buffer, texture);
        wgpuCommandEncoderCopyBufferToTexture(encoder, &copy.buffer, &copy.texture, &copy.extent);
    }
    submit(encoder);
    wgpuBufferRelease(buffer);
}

static void copy_texture(vtx_texture_desc desc, WGPUTextureFormat format) {
    texture_trial trial;
    texture_trial_begin(&trial, &desc, vtx_api_limits(VTX_API_WEBGPU));
    void *staged = test_malloc(trial.staged_size);
    for (int by_hand = 0; by_hand <= 1; by_hand++) {
        WGPUTexture texture = create_texture(&desc, format, WGPUTextureUsage_CopyDst);
        if (by_hand)
            upload_by_hand(&trial, &desc, texture);
        else
            upload_footprints(&trial, texture);
        download(texture, trial.footprints, trial.count, staged, trial.staged_size);
        texture_trial_check_staged(&trial, staged);
        wgpuTextureRelease(texture);
    }
    test_free(staged);
    texture_trial_end(&trial);
}

TEST(a_texture_of_100_texels_is_read_back) {
    copy_texture((vtx_texture_desc){100, 60, 1, 1, 1, 4, 1, 1, 0, 0}, WGPUTextureFormat_RGBA8Unorm);
}

TEST(mip_chains_go_up_and_come_back) {
    copy_texture((vtx_texture_desc){37, 19, 1, 3, 6, 1, 1, 1, 0, 0}, WGPUTextureFormat_R8Unorm);
    copy_texture((vtx_texture_desc){9, 5, 21, 1, 5, 16, 1, 1, 0, 0}, WGPUTextureFormat_RGBA32Uint);
    copy_texture((vtx_texture_desc){100, 60, 1, 2, 7, 16, 4, 4, 0, 0},
                 WGPUTextureFormat_BC7RGBAUnorm);
}

/* The same vertex twice: as explicit fields, and for wgpu with no check at all. */
typedef struct random_vertex {
    char names[20][4];
    vtx_field fields[20];
    WGPUVertexAttribute attributes[20];
    vtx_struct_desc desc;
} random_vertex;

/* Each rule is broken now and then, and each limit is met from both sides. */
static void generate_vertex(rng *random, random_vertex *vertex) {
    const uint32_t count =
        rng_one_in(random, 4) ? 15 + rng_below(random, 4) : 1 + rng_below(random, 5);
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        vtx_type type;
        WGPUVertexFormat format;
        do
            type = trial_type((int)rng_below(random, TRIAL_TYPE_COUNT));
        while (!wgpu_takes(type, &format));
        const uint32_t offset =
            (end + 3) / 4 * 4 + (rng_one_in(random, 2 * count) ? rng_below(random, 4) : 0);
        snprintf(vertex->names[i], sizeof vertex->names[i], "a%c", 'a' + i);
        vertex->fields[i] = (vtx_field){.name = vertex->names[i], .type = type, .offset = offset};
        vertex->attributes[i] =
            (WGPUVertexAttribute){.format = format, .offset = offset, .shaderLocation = i};
        end = offset + vtx_type_describe(type).size;
    }
    uint32_t stride = (end + 3) / 4 * 4;
    if (rng_one_in(random, 8))
        stride = 2044 + 4 * rng_below(random, 3);
    else if (rng_one_in(random, 4))
        stride = 1 + rng_below(random, 8) + (end > 4 ? end - 4 : 0);
    vertex->desc = (vtx_struct_desc){NULL, vertex->fields, count, stride};
}

TEST(the_vertex_check_gives_wgpus_verdict) {
    static const char wgsl[] = "@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }\n"
                               "@fragment fn fs() -> @location(0) vec4f { return vec4f(); }\n";
    const vtx_limits limits = vtx_api_limits(VTX_API_WEBGPU);
    rng random = {.state = 4};
    int verdicts[2] = {0};
    for (int round = 0; round < driver_rounds(300); round++) {
        random_vertex vertex;
        generate_vertex(&random, &vertex);
        vtx_layout *layout = vtx_layout_create(&vertex.desc, VTX_RULES_EXPLICIT, NULL, &error);
        const bool accepted = layout && vtx_check_vertex_layout(layout, &limits, &error);
        vtx_layout_destroy(layout);
        const drawing d = {wgsl, WGPUPrimitiveTopology_PointList, WGPUTextureFormat_RGBA8Unorm,
                           .buffer_count = 1,
                           .layouts = {{.stepMode = WGPUVertexStepMode_Vertex,
                                        .arrayStride = vertex.desc.stride,
                                        .attributeCount = vertex.desc.field_count,
                                        .attributes = vertex.attributes}}};
        wgpuRenderPipelineRelease(create_pipeline(&d));
        const char *refusal = wgpu_device_take_error(&gpu);
        if (accepted != !refusal)
            fail_msg("round %d: only one side says: %s", round, refusal ? refusal : error.message);
        verdicts[accepted]++;
    }
    print_message("%d layouts accepted, %d refused\n", verdicts[1], verdicts[0]);
    assert_true(verdicts[0] >= 75 && verdicts[1] >= 75);
}

TEST(the_default_limits_are_ours) {
    WGPULimits device = {0};
    assert_int_equal(wgpuDeviceGetLimits(gpu.device, &device), WGPUStatus_Success);
    const vtx_limits ours = vtx_api_limits(VTX_API_WEBGPU);
    assert_int_equal(ours.max_vertex_stride, device.maxVertexBufferArrayStride);
    assert_int_equal(ours.max_vertex_attributes, device.maxVertexAttributes);
    assert_int_equal(ours.max_vertex_buffers, device.maxVertexBuffers);
    assert_int_equal(ours.max_uniform_size, device.maxUniformBufferBindingSize);
    assert_int_equal(ours.uniform_offset_alignment, device.minUniformBufferOffsetAlignment);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shader_receives_every_vertex_format),
        cmocka_unit_test(an_orange_vertex_is_an_orange_pixel),
        cmocka_unit_test(a_texture_of_100_texels_is_read_back),
        cmocka_unit_test(mip_chains_go_up_and_come_back),
        cmocka_unit_test(the_vertex_check_gives_wgpus_verdict),
        cmocka_unit_test(the_default_limits_are_ours),
    };
    if (!wgpu_device_open(&gpu))
        return driver_absent();
    int failures = RUN_TESTS(tests, NULL, NULL) + run_webgpu_format_tests();
    failures += run_webgpu_reflection_tests(&gpu);
    wgpu_device_close(&gpu);
    return failures != 0;
}
