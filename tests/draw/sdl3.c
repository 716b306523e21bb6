#include <SDL3/SDL.h>
#include <vtxlayout/adapters/sdl3.h>

#include "backend.h"
#include "gpu/driver.h"
#include "gpu/spirv_tools.h"

static vtx_error error;
static SDL_GPUDevice *device;
static SDL_GPUCommandBuffer *commands;

#define assert_sdl(result)                                                                         \
    do {                                                                                           \
        if (!(result))                                                                             \
            fail_msg("%s", SDL_GetError());                                                        \
    } while (0)

static bool open_device(void) {
    driver_loading_begin();
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    if (SDL_Init(SDL_INIT_VIDEO))
        device = SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, false, NULL);
    driver_loading_end();
    return device != NULL;
}

static bool fetches(vtx_type type) {
    SDL_GPUVertexElementFormat format;
    return vtx_sdl_vertex_format(type, &format, NULL);
}

static bool samples(vtx_format format) {
    SDL_GPUTextureFormat theirs;
    if (!vtx_sdl_texture_format(format, &theirs, NULL))
        return false;
    const vtx_format_info info = vtx_format_describe(format);
    if (info.compressed) /* these are not sampled here, so at least their size must be SDL's */
        assert_int_equal(SDL_CalculateGPUTextureFormatSize(theirs, 120, 120, 1),
                         120 / info.block_width * (120 / info.block_height) * info.block_bytes);
    return SDL_GPUTextureSupportsFormat(device, theirs, SDL_GPU_TEXTURETYPE_2D,
                                        SDL_GPU_TEXTUREUSAGE_SAMPLER);
}

/* Without data it is for a download. */
static SDL_GPUTransferBuffer *create_transfer(const void *data, size_t size) {
    const SDL_GPUTransferBufferCreateInfo info = {data ? SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD
                                                       : SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD,
                                                  .size = (Uint32)size};
    SDL_GPUTransferBuffer *transfer = SDL_CreateGPUTransferBuffer(device, &info);
    assert_sdl(transfer);
    if (data) {
        memcpy(SDL_MapGPUTransferBuffer(device, transfer, false), data, size);
        SDL_UnmapGPUTransferBuffer(device, transfer);
    }
    return transfer;
}

static SDL_GPUBufferBinding upload(SDL_GPUBufferUsageFlags usage, const void *data, size_t size) {
    SDL_GPUBuffer *buffer =
        SDL_CreateGPUBuffer(device, &(SDL_GPUBufferCreateInfo){usage, .size = (Uint32)size});
    assert_sdl(buffer);
    SDL_GPUTransferBuffer *transfer = create_transfer(data, size);
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    SDL_UploadToGPUBuffer(pass, &(SDL_GPUTransferBufferLocation){transfer, 0},
                          &(SDL_GPUBufferRegion){buffer, 0, (Uint32)size}, false);
    SDL_EndGPUCopyPass(pass);
    SDL_ReleaseGPUTransferBuffer(device, transfer);
    return (SDL_GPUBufferBinding){buffer, 0};
}

static SDL_GPUTextureFormat format_of(vtx_format format) {
    SDL_GPUTextureFormat result = SDL_GPU_TEXTUREFORMAT_INVALID;
    assert_succeeds(vtx_sdl_texture_format(format, &result, &error), error);
    return result;
}

static SDL_GPUTexture *create_texture(const vtx_texture_desc *desc, vtx_format format,
                                      SDL_GPUTextureUsageFlags usage) {
    const SDL_GPUTextureCreateInfo info = {desc->depth > 1    ? SDL_GPU_TEXTURETYPE_3D
                                           : desc->layers > 1 ? SDL_GPU_TEXTURETYPE_2D_ARRAY
                                                              : SDL_GPU_TEXTURETYPE_2D,
                                           format_of(format),
                                           usage,
                                           desc->width,
                                           desc->height,
                                           SDL_max(SDL_max(desc->depth, desc->layers), 1),
                                           .num_levels = SDL_max(desc->mip_levels, 1)};
    SDL_GPUTexture *texture = SDL_CreateGPUTexture(device, &info);
    assert_sdl(texture);
    return texture;
}

static void copy_levels(const vtx_footprint *footprints, size_t count,
                        SDL_GPUTransferBuffer *transfer, SDL_GPUTexture *texture, bool is_upload) {
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    for (size_t i = 0; i < count; i++) {
        vtx_sdl_copy copy;
        assert_succeeds(vtx_sdl_texture_copy(footprints[i], transfer, texture, &copy, &error),
                        error);
        if (is_upload)
            SDL_UploadToGPUTexture(pass, &copy.buffer, &copy.texture, false);
        else
            SDL_DownloadFromGPUTexture(pass, &copy.texture, &copy.buffer);
    }
    SDL_EndGPUCopyPass(pass);
}

static SDL_GPUTexture *upload_texture(const vtx_texture_desc *desc, vtx_format format,
                                      const vtx_footprint *footprints, const void *staged,
                                      size_t size) {
    SDL_GPUTexture *texture = create_texture(desc, format, SDL_GPU_TEXTUREUSAGE_SAMPLER);
    SDL_GPUTransferBuffer *transfer = create_transfer(staged, size);
    copy_levels(footprints, desc->layers * desc->mip_levels, transfer, texture, true);
    SDL_ReleaseGPUTransferBuffer(device, transfer);
    return texture;
}

static void submit(void) {
    assert_sdl(SDL_SubmitGPUCommandBuffer(commands) && SDL_WaitForGPUIdle(device));
}

/* Releases the buffer. */
static void read_transfer(SDL_GPUTransferBuffer *transfer, void *data, size_t size) {
    memcpy(data, SDL_MapGPUTransferBuffer(device, transfer, false), size);
    SDL_UnmapGPUTransferBuffer(device, transfer);
    SDL_ReleaseGPUTransferBuffer(device, transfer);
}

/* A few shaders serve all draws, and compiling takes most of the time. */
static SDL_GPUShader *shader_of(const char *glsl, SDL_GPUShaderCreateInfo info) {
    static struct {
        char glsl[1024];
        SDL_GPUShader *shader;
    } compiled[16];
    size_t i = 0;
    while (compiled[i].shader && strcmp(compiled[i].glsl, glsl) != 0)
        assert_true(++i < VTX_COUNTOF(compiled));
    if (!compiled[i].shader) {
        const spirv_code code =
            spirv_compile(info.stage == SDL_GPU_SHADERSTAGE_VERTEX ? "vert" : "frag", glsl);
        info.code = (const Uint8 *)code.words;
        info.code_size = code.size;
        info.entrypoint = "main";
        info.format = SDL_GPU_SHADERFORMAT_SPIRV;
        SDL_strlcpy(compiled[i].glsl, glsl, sizeof compiled[i].glsl);
        compiled[i].shader = SDL_CreateGPUShader(device, &info);
        free(code.words);
    }
    return compiled[i].shader;
}

static SDL_GPUGraphicsPipeline *create_pipeline(const draw_call *call) {
    SDL_GPUVertexBufferDescription buffers[2];
    SDL_GPUVertexAttribute attributes[4];
    Uint32 count = 0;
    for (size_t i = 0; i < call->buffer_count; i++) {
        Uint32 added = 0;
        assert_succeeds(vtx_sdl_vertex_layout(call->buffers[i].layout, call->buffers[i].binding,
                                              attributes + count, 4 - count, &added, &buffers[i],
                                              &error),
                        error);
        count += added;
    }
    const SDL_GPUShaderCreateInfo pixel = {.stage = SDL_GPU_SHADERSTAGE_FRAGMENT,
                                           .num_samplers = call->texture != NULL,
                                           .num_uniform_buffers = call->constants != NULL};
    const SDL_GPUColorTargetDescription target = {.format = format_of(call->target.format)};
    const SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = shader_of(call->vertex_shader,
                                   (SDL_GPUShaderCreateInfo){.stage = SDL_GPU_SHADERSTAGE_VERTEX}),
        .fragment_shader = shader_of(call->pixel_shader, pixel),
        .vertex_input_state = {buffers, (Uint32)call->buffer_count, attributes, count},
        .primitive_type = SDL_GPU_PRIMITIVETYPE_POINTLIST,
        .target_info = {&target, .num_color_targets = 1}};
    SDL_GPUGraphicsPipeline *pipeline = SDL_CreateGPUGraphicsPipeline(device, &info);
    assert_sdl(pipeline);
    return pipeline;
}

/* SDL frees what is released once the commands that use it have run. */
static void render(const draw_call *call, SDL_GPUTexture *target) {
    SDL_GPUBufferBinding vertices[2] = {{0}};
    for (size_t i = 0; i < call->buffer_count; i++)
        vertices[call->buffers[i].binding.slot] =
            upload(SDL_GPU_BUFFERUSAGE_VERTEX, call->vertices[i], call->vertex_bytes[i]);
    const SDL_GPUBufferBinding indices =
        upload(SDL_GPU_BUFFERUSAGE_INDEX, call->indices, call->index_bytes);
    SDL_GPUIndexElementSize index_size = SDL_GPU_INDEXELEMENTSIZE_16BIT;
    assert_succeeds(vtx_sdl_index_format(call->index_type, &index_size, &error), error);
    const format_trial *trial = call->texture;
    SDL_GPUTextureSamplerBinding texture = {
        trial ? upload_texture(&trial->desc, trial->format, &trial->planes[0].footprint,
                               trial->staged, sizeof trial->staged)
              : NULL,
        SDL_CreateGPUSampler(device, &(SDL_GPUSamplerCreateInfo){0})};
    SDL_GPUGraphicsPipeline *pipeline = create_pipeline(call);
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(
        commands, &(SDL_GPUColorTargetInfo){target, .load_op = SDL_GPU_LOADOP_CLEAR}, 1, NULL);
    SDL_BindGPUGraphicsPipeline(pass, pipeline);
    SDL_BindGPUVertexBuffers(pass, 0, vertices, (Uint32)call->buffer_count);
    SDL_BindGPUIndexBuffer(pass, &indices, index_size);
    if (call->constants)
        SDL_PushGPUFragmentUniformData(commands, 0, call->constants, call->constant_bytes);
    if (trial)
        SDL_BindGPUFragmentSamplers(pass, 0, &texture, 1);
    SDL_DrawGPUIndexedPrimitives(pass, call->index_count, call->instance_count, 0, 0, 0);
    SDL_EndGPURenderPass(pass);
    SDL_ReleaseGPUGraphicsPipeline(device, pipeline);
    SDL_ReleaseGPUTexture(device, texture.texture);
    SDL_ReleaseGPUSampler(device, texture.sampler);
    SDL_ReleaseGPUBuffer(device, indices.buffer);
    SDL_ReleaseGPUBuffer(device, vertices[0].buffer);
    SDL_ReleaseGPUBuffer(device, vertices[1].buffer);
}

static void draw(const draw_call *call, void *pixels) {
    const vtx_limits limits = vtx_api_limits(VTX_API_VULKAN);
    vtx_footprint footprint;
    assert_succeeds(vtx_texture_footprints(&call->target, &limits, &footprint, 1, NULL, &error),
                    error);
    commands = SDL_AcquireGPUCommandBuffer(device);
    SDL_GPUTexture *target =
        create_texture(&call->target, call->target.format, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET);
    render(call, target);
    SDL_GPUTransferBuffer *readback = create_transfer(NULL, footprint.size);
    copy_levels(&footprint, 1, readback, target, false);
    submit();
    read_transfer(readback, pixels, footprint.size);
    SDL_ReleaseGPUTexture(device, target);
}

static void copy_texture(const vtx_texture_desc *desc, vtx_format format) {
    texture_trial trial;
    texture_trial_begin(&trial, desc, (vtx_limits){VTX_API_VULKAN, .row_pitch_alignment = 64});
    commands = SDL_AcquireGPUCommandBuffer(device);
    SDL_GPUTexture *texture =
        upload_texture(desc, format, trial.footprints, trial.staged, trial.staged_size);
    SDL_GPUTransferBuffer *ours = create_transfer(NULL, trial.staged_size);
    SDL_GPUTransferBuffer *by_hand = create_transfer(NULL, trial.pixels_size);
    copy_levels(trial.footprints, trial.count, ours, texture, false);
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    for (const packed_level *l = trial.levels; l < trial.levels + trial.count; l++)
        SDL_DownloadFromGPUTexture(
            pass,
            &(SDL_GPUTextureRegion){texture, l->mip, l->layer, 0, 0, 0, l->width, l->height,
                                    l->depth},
            &(SDL_GPUTextureTransferInfo){by_hand, .offset = (Uint32)l->offset});
    SDL_EndGPUCopyPass(pass);
    submit();
    uint8_t *received = test_malloc(trial.staged_size + trial.pixels_size);
    read_transfer(by_hand, received, trial.pixels_size);
    texture_trial_check_packed(&trial, received);
    read_transfer(ours, received, trial.staged_size);
    texture_trial_check_staged(&trial, received);
    test_free(received);
    SDL_ReleaseGPUTexture(device, texture);
    texture_trial_end(&trial);
}

const graphics_backend backend = {.constants_binding = "set = 3, binding = 0",
                                  .texture_binding = "set = 2, binding = 0",
                                  .open = open_device,
                                  .fetches = fetches,
                                  .samples = samples,
                                  .draw = draw,
                                  .copy_texture = copy_texture,
                                  .vertex_types = 33,
                                  .texture_formats = 40};
