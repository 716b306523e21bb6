/* On sokol_gfx's OpenGL backend, with its validation on. It cannot read a texture, so GL does. */
#define GL_GLEXT_PROTOTYPES
#define SOKOL_GFX_IMPL
#define SOKOL_GLCORE
#define SOKOL_DEBUG
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <sokol_gfx.h>
#include <vtxlayout/adapters/sokol.h>

#include "backend.h"
#include "gpu/driver.h"

static vtx_error error;

static void on_log(const char *tag, uint32_t level, uint32_t item, const char *message,
                   uint32_t line, const char *file, void *user) {
    (void)tag, (void)item, (void)line, (void)file, (void)user;
    if (level <= 1) /* a panic or an error */
        fail_msg("%s", message);
}

static bool open_device(void) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    driver_loading_begin();
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    const bool opened =
        eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API) &&
        eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, version));
    driver_loading_end();
    if (opened)
        glPixelStorei(GL_PACK_ALIGNMENT, 1);
    return opened;
}

static void setup(void) {
    if (!sg_isvalid())
        sg_setup(&(sg_desc){.logger.func = on_log});
}

static bool fetches(vtx_type type) {
    sg_vertex_format format;
    return vtx_sg_vertex_format(type, &format, NULL);
}

static bool samples(vtx_format format) {
    sg_pixel_format theirs;
    if (!vtx_sg_texture_format(format, &theirs, NULL))
        return false;
    setup();
    const vtx_format_info info = vtx_format_describe(format);
    assert_int_equal(sg_query_surface_pitch(theirs, 120, 120, 1),
                     120 / info.block_width * (120 / info.block_height) * info.block_bytes);
    return sg_query_pixelformat(theirs).sample;
}

static sg_pixel_format format_of(vtx_format format) {
    sg_pixel_format result = SG_PIXELFORMAT_NONE;
    assert_succeeds(vtx_sg_texture_format(format, &result, &error), error);
    return result;
}

static GLuint gl_texture(sg_image image) {
    return sg_gl_query_image_info(image).tex[0];
}

static sg_image upload_image(const vtx_texture_desc *desc, vtx_format format,
                             const vtx_footprint *footprints, const void *staged) {
    sg_image_desc image = {.type = desc->depth > 1    ? SG_IMAGETYPE_3D
                                   : desc->layers > 1 ? SG_IMAGETYPE_ARRAY
                                                      : SG_IMAGETYPE_2D,
                           .width = (int)desc->width,
                           .height = (int)desc->height,
                           .num_slices = (int)(desc->depth * desc->layers),
                           .num_mipmaps = (int)desc->mip_levels,
                           .pixel_format = format_of(format)};
    assert_succeeds(vtx_sg_texture_copy(footprints, desc->layers * desc->mip_levels, staged,
                                        &image.data, &error),
                    error);
    return sg_make_image(&image);
}

static sg_pipeline create_pipeline(const draw_call *call) {
    sg_pipeline_desc desc = {
        .shader = sg_make_shader(&(sg_shader_desc){.vertex_func.source = call->vertex_shader,
                                                   .fragment_func.source = call->pixel_shader}),
        .primitive_type = SG_PRIMITIVETYPE_POINTS,
        .depth.pixel_format = SG_PIXELFORMAT_NONE,
        .colors[0].pixel_format = format_of(call->target.format)};
    assert_succeeds(vtx_sg_vertex_layout(call->buffers, call->buffer_count, &desc.layout, &error),
                    error);
    assert_succeeds(vtx_sg_index_format(call->index_type, &desc.index_type, &error), error);
    return sg_make_pipeline(&desc);
}

/* The shaders are the suite's, which sokol_gfx has no description of, so GL binds their inputs. */
static void bind_to_pixel_shader(const draw_call *call, sg_image texture) {
    if (call->constants) {
        const sg_buffer constants =
            sg_make_buffer(&(sg_buffer_desc){.data = {call->constants, call->constant_bytes}});
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, sg_gl_query_buffer_info(constants).buf[0]);
    }
    if (call->texture) {
        glTextureParameteri(gl_texture(texture), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTextureParameteri(gl_texture(texture), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glBindTextureUnit(0, gl_texture(texture));
    }
}

/* sg_shutdown frees all that a test made. */
static void draw(const draw_call *call, void *pixels) {
    static const GLenum types[] = {[VTX_FORMAT_R32G32B32A32_UINT] = GL_UNSIGNED_INT,
                                   [VTX_FORMAT_R32G32B32A32_SINT] = GL_INT,
                                   [VTX_FORMAT_R32G32B32A32_SFLOAT] = GL_FLOAT};
    setup();
    const format_trial *trial = call->texture;
    const sg_image texture = trial ? upload_image(&trial->desc, trial->format,
                                                  &trial->planes[0].footprint, trial->staged)
                                   : (sg_image){0};
    const sg_image target =
        sg_make_image(&(sg_image_desc){.usage.color_attachment = true,
                                       .width = (int)call->target.width,
                                       .height = (int)call->target.height,
                                       .pixel_format = format_of(call->target.format)});
    sg_bindings bindings = {
        .index_buffer = sg_make_buffer(&(sg_buffer_desc){
            .usage.index_buffer = true, .data = {call->indices, call->index_bytes}})};
    for (size_t i = 0; i < call->buffer_count; i++)
        bindings.vertex_buffers[call->buffers[i].binding.slot] =
            sg_make_buffer(&(sg_buffer_desc){.data = {call->vertices[i], call->vertex_bytes[i]}});
    const sg_pipeline pipeline = create_pipeline(call);
    sg_begin_pass(&(sg_pass){.action.colors[0].load_action = SG_LOADACTION_CLEAR,
                             .attachments.colors[0] =
                                 sg_make_view(&(sg_view_desc){.color_attachment.image = target})});
    sg_apply_pipeline(pipeline);
    sg_apply_bindings(&bindings);
    bind_to_pixel_shader(call, texture);
    sg_draw(0, (int)call->index_count, (int)call->instance_count);
    sg_end_pass();
    const GLenum type = types[call->target.format];
    glGetTextureImage(gl_texture(target), 0, type == GL_FLOAT ? GL_RGBA : GL_RGBA_INTEGER, type,
                      (GLsizei)(16 * call->target.width * call->target.height), pixels);
    sg_shutdown();
}

static void read_level(sg_image image, vtx_format format, const packed_level *l, uint8_t *pixels) {
    const vtx_gl_pixels gl = vtx_format_gl_pixels(format);
    if (vtx_format_describe(format).compressed)
        glGetCompressedTextureSubImage(gl_texture(image), (GLint)l->mip, 0, 0, (GLint)l->layer,
                                       (GLsizei)l->width, (GLsizei)l->height, (GLsizei)l->depth,
                                       (GLsizei)l->size, pixels + l->offset);
    else
        glGetTextureSubImage(gl_texture(image), (GLint)l->mip, 0, 0, (GLint)l->layer,
                             (GLsizei)l->width, (GLsizei)l->height, (GLsizei)l->depth, gl.format,
                             gl.type, (GLsizei)l->size, pixels + l->offset);
}

static void copy_texture(const vtx_texture_desc *desc, vtx_format format) {
    setup();
    texture_trial trial;
    texture_trial_begin(&trial, desc, vtx_api_limits(VTX_API_D3D12));
    assert_fails(vtx_sg_texture_copy(trial.footprints, trial.count, trial.staged,
                                     &(sg_image_data){0}, &error),
                 error, VTX_ERROR_ARGUMENT, "vtx_sg_texture_footprints");
    uint64_t total = 0;
    assert_succeeds(vtx_sg_texture_footprints(desc, trial.footprints, trial.count, &total, &error),
                    error);
    for (uint32_t i = 0; i < trial.count; i++)
        assert_succeeds(vtx_write_rows(&trial.footprints[i], trial.staged, (size_t)total,
                                       trial.pixels + trial.levels[i].offset, trial.levels[i].size,
                                       (vtx_rows){0}, &error),
                        error);
    const sg_image image = upload_image(desc, format, trial.footprints, trial.staged);
    uint8_t *received = test_calloc(trial.pixels_size, 1);
    for (uint32_t i = 0; i < trial.count; i++)
        read_level(image, format, &trial.levels[i], received);
    texture_trial_check_packed(&trial, received);
    test_free(received);
    texture_trial_end(&trial);
    sg_shutdown();
}

const graphics_backend backend = {.constants_binding = "binding = 0",
                                  .texture_binding = "binding = 0",
                                  .open = open_device,
                                  .fetches = fetches,
                                  .samples = samples,
                                  .draw = draw,
                                  .copy_texture = copy_texture,
                                  .vertex_types = 29,
                                  .texture_formats = 40};
