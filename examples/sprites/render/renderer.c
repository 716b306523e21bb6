#include "render/renderer.h"

#include "render/pipeline.h"
#include "render/projection.h"

enum {
    VIEW_SCREEN,
    VIEW_SHADOW_MAP,
    VIEW_COUNT
};

static const vtx_field VIEW_FIELDS[] = {{.name = "projection", .type = VTX_MAT4X4F},
                                        {.name = "zoom", .type = VTX_F32}};
static const vtx_struct_desc VIEW = {"View", VIEW_FIELDS, VTX_COUNTOF(VIEW_FIELDS), 0};

static WGPUBlendState blend(WGPUBlendFactor source, WGPUBlendFactor target) {
    return (WGPUBlendState){
        .color = {WGPUBlendOperation_Add, source, target},
        .alpha = {WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_One},
    };
}

static void create_pipelines(renderer *renderer, WGPUTextureFormat format) {
    const WGPUBlendState over = blend(WGPUBlendFactor_SrcAlpha, WGPUBlendFactor_OneMinusSrcAlpha);
    const WGPUBlendState multiply = blend(WGPUBlendFactor_Dst, WGPUBlendFactor_Zero);
    const pipeline_desc scene = {.shader = &SPRITE_WGSL,
                                 .uniforms = &renderer->views,
                                 .vertex = renderer->mesh.layout,
                                 .blend = &over,
                                 .format = format};
    pipeline_desc light = scene, instance = scene, shadow = scene, gui = scene;
    light.format = IMAGE_FORMAT;
    instance.vertex = renderer->instances.layout;
    instance.instanced = true;
    shadow.blend = &multiply;
    gui.uniforms = &renderer->gui_view;
    gui.two_sided = true;
    renderer->scene_pipeline = pipeline_create(&renderer->textures, &scene);
    renderer->light_pipeline = pipeline_create(&renderer->textures, &light);
    renderer->instance_pipeline = pipeline_create(&renderer->textures, &instance);
    renderer->shadow_pipeline = pipeline_create(&renderer->textures, &shadow);
    renderer->gui_pipeline = pipeline_create(&renderer->textures, &gui);
}

renderer renderer_create(const gpu *gpu, WGPUTextureFormat format) {
    renderer renderer = {
        .textures = textures_create(gpu),
        .mesh = mesh_create(gpu),
        .instances = instances_create(gpu),
        .gui = gui_create(gpu),
        .views = uniforms_create(gpu, &SPRITE_WGSL, &VIEW, VIEW_COUNT),
        .gui_view = uniforms_create(gpu, &SPRITE_WGSL, &VIEW, 1),
    };
    renderer.shadow = shadow_create(&renderer.textures);
    create_pipelines(&renderer, format);
    return renderer;
}

void renderer_destroy(renderer *renderer) {
    wgpuRenderPipelineRelease(renderer->gui_pipeline);
    wgpuRenderPipelineRelease(renderer->instance_pipeline);
    wgpuRenderPipelineRelease(renderer->shadow_pipeline);
    wgpuRenderPipelineRelease(renderer->scene_pipeline);
    wgpuRenderPipelineRelease(renderer->light_pipeline);
    shadow_destroy(&renderer->shadow, &renderer->textures);
    uniforms_destroy(&renderer->gui_view);
    uniforms_destroy(&renderer->views);
    gui_destroy(&renderer->gui);
    instances_destroy(&renderer->instances);
    mesh_destroy(&renderer->mesh);
    textures_destroy(&renderer->textures);
}

static void add_shadow_quad(renderer *renderer, frame *frame) {
    shadow *shadow = &renderer->shadow;
    shadow_cover(shadow, &renderer->textures, frame->view);
    batch_clear(&frame->layers[LAYER_SHADOW]);
    batch_add(&frame->layers[LAYER_SHADOW], shadow->area, (region){shadow->map, 0, 0, 1, 1}, WHITE);
}

/* There is one projection for each record. */
static void upload_views(uniforms *views, const gpu *gpu, const matrix *projections, float zoom) {
    const vtx_source sources[] = {
        {"projection", VTX_MAT4X4F, projections,
         .size = views->block.records.count * sizeof(matrix)},
        {"zoom", VTX_F32, &zoom, sizeof zoom, .constant = true},
    };
    uniforms_write(views, sources, VTX_COUNTOF(sources));
    uniforms_upload(views, gpu);
}

/* The queue phase. */
static void upload(renderer *renderer, const frame *frame) {
    const gpu *gpu = renderer->textures.gpu;
    const matrix projections[VIEW_COUNT] = {
        [VIEW_SCREEN] = projection(frame->view),
        [VIEW_SHADOW_MAP] = projection(renderer->shadow.area),
    };
    upload_views(&renderer->views, gpu, projections, frame->sprites.zoom);
    uniforms_upload(&renderer->shadow.blur, gpu);
    mesh_upload(&renderer->mesh, gpu);
    if (frame->sprites.count > 0)
        instances_upload(&renderer->instances, gpu);
    if (frame->gui.draw_count > 0) {
        const matrix screen = projection((rect){0, 0, frame->view.width, frame->view.height});
        upload_views(&renderer->gui_view, gpu, &screen, 1);
        gui_upload(&renderer->gui, gpu, &frame->gui);
    }
}

static void draw_layer(const renderer *renderer, WGPURenderPassEncoder pass,
                       WGPURenderPipeline pipeline, const frame *frame, layer layer) {
    wgpuRenderPassEncoderSetPipeline(pass, pipeline);
    mesh_draw(&renderer->mesh, pass, &renderer->textures, frame, layer);
}

/* The render phase. */
static void record(const renderer *renderer, const frame *frame, WGPUCommandEncoder encoder,
                   WGPUTextureView target) {
    WGPURenderPassEncoder pass =
        gpu_begin_pass(encoder, renderer->textures.by_id[renderer->shadow.map].view);
    uniforms_bind(&renderer->views, pass, VIEW_SHADOW_MAP);
    draw_layer(renderer, pass, renderer->light_pipeline, frame, LAYER_LIGHT);
    gpu_end_pass(pass);

    shadow_blur(&renderer->shadow, &renderer->textures, encoder);

    pass = gpu_begin_pass(encoder, target);
    uniforms_bind(&renderer->views, pass, VIEW_SCREEN);
    draw_layer(renderer, pass, renderer->scene_pipeline, frame, LAYER_SCENE);
    if (frame->sprites.count > 0) {
        wgpuRenderPassEncoderSetPipeline(pass, renderer->instance_pipeline);
        instances_draw(&renderer->instances, pass, &renderer->textures, &renderer->mesh,
                       &frame->sprites);
    }
    draw_layer(renderer, pass, renderer->shadow_pipeline, frame, LAYER_SHADOW);
    draw_layer(renderer, pass, renderer->scene_pipeline, frame, LAYER_OVERLAY);
    if (frame->gui.draw_count > 0) {
        wgpuRenderPassEncoderSetPipeline(pass, renderer->gui_pipeline);
        uniforms_bind(&renderer->gui_view, pass, 0);
        gui_record(&renderer->gui, pass, &renderer->textures, &frame->gui);
    }
    gpu_end_pass(pass);
}

frame_cost renderer_draw(renderer *renderer, frame *frame, WGPUTextureView target) {
    const gpu *gpu = renderer->textures.gpu;
    add_shadow_quad(renderer, frame);

    const double started = seconds_now();
    mesh_pack(&renderer->mesh, frame);
    instances_pack(&renderer->instances, &frame->sprites);
    const double packed = seconds_now();
    upload(renderer, frame);
    const double uploaded = seconds_now();
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(gpu->device, NULL);
    record(renderer, frame, encoder, target);
    gpu_submit(gpu, encoder);

    frame_cost cost = {.packing = packed - started,
                       .upload = uploaded - packed,
                       .drawing = seconds_now() - uploaded,
                       .quads = frame->sprites.count,
                       .draws = BLUR_PASSES + (frame->sprites.count > 0) + frame->gui.draw_count,
                       .vertex_bytes =
                           renderer->mesh.packed_size + renderer->instances.packed_size};
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        cost.quads += frame->layers[layer].quad_count;
        cost.draws += frame->layers[layer].item_count;
    }
    return cost;
}
