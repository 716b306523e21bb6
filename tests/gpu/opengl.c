/* The library and its OpenGL adapter, judged by a driver. */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <stdio.h>

#include <vtxlayout/adapters/opengl.h>

#include "block_trial.h"
#include "driver.h"
#include "format_trial.h"
#include "texture_trial.h"
#include "vertex_trial.h"

static vtx_error error;

static void APIENTRY on_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                GLsizei length, const GLchar *message, const void *user) {
    (void)source, (void)id, (void)severity, (void)length, (void)user;
    if (type == GL_DEBUG_TYPE_ERROR)
        fprintf(stderr, "%s\n", message);
}

#define assert_no_gl_error() assert_int_equal(glGetError(), GL_NO_ERROR)

static void attach(GLuint program, GLenum stage, const char *glsl) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &glsl, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* fragment may be NULL. The program is deleted when it is no longer in use. */
static GLuint use_program(GLenum stage, const char *glsl, const char *fragment) {
    const GLuint program = glCreateProgram();
    attach(program, stage, glsl);
    if (fragment)
        attach(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    glUseProgram(program);
    assert_no_gl_error();
    glDeleteProgram(program);
    return program;
}

static GLuint bind_new_buffer(GLenum target, const void *data, size_t size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

/* Deletes the buffer. */
static void read_back(GLuint buffer, void *data, size_t size) {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGetNamedBufferSubData(buffer, 0, (GLsizeiptr)size, data);
    glDeleteBuffers(1, &buffer);
    assert_no_gl_error();
}

static GLuint set_vertex_buffer(const vtx_layout *layout, vtx_binding binding, const void *data,
                                size_t size) {
    vtx_gl_attribute attributes[2] = {{0}};
    size_t count = 0;
    assert_succeeds(
        vtx_gl_vertex_layout(layout, VTX_API_OPENGL, binding, attributes, 2, &count, &error),
        error);
    const GLuint buffer = bind_new_buffer(GL_ARRAY_BUFFER, data, size);
    for (const vtx_gl_attribute *a = attributes; a < attributes + count; a++) {
        const vtx_gl_format f = a->format;
        if (f.call == VTX_GL_I_POINTER)
            glVertexAttribIPointer(a->index, f.size, f.type, a->stride, a->pointer);
        else if (f.call == VTX_GL_L_POINTER)
            glVertexAttribLPointer(a->index, f.size, f.type, a->stride, a->pointer);
        else
            glVertexAttribPointer(a->index, f.size, f.type, f.normalized, a->stride, a->pointer);
        glVertexAttribDivisor(a->index, a->divisor);
        glEnableVertexAttribArray(a->index);
    }
    return buffer;
}

TEST(a_shader_receives_every_vertex_format) {
    int fetched = 0;
    glEnable(GL_RASTERIZER_DISCARD);
    for (int i = 0; i < TRIAL_TYPE_COUNT; i++) {
        if (!vtx_vertex_format(trial_type(i), VTX_API_OPENGL, NULL, NULL))
            continue;
        vertex_trial trial;
        double received[TRIAL_VERTICES][4] = {{0}};
        vertex_trial_begin(&trial, trial_type(i));
        use_program(GL_VERTEX_SHADER, vertex_trial_glsl(&trial), NULL);
        const GLuint vertices =
            set_vertex_buffer(trial.layout, (vtx_binding){0}, trial.buffer, trial.size);
        const GLuint results = bind_new_buffer(GL_SHADER_STORAGE_BUFFER, received, sizeof received);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, results);
        glDrawArrays(GL_POINTS, 0, TRIAL_VERTICES);
        read_back(results, received, sizeof received);
        glDeleteBuffers(1, &vertices);
        vertex_trial_end(&trial, received);
        fetched++;
    }
    glDisable(GL_RASTERIZER_DISCARD);
    assert_int_equal(fetched, 58 + 2); /* the last are the octahedral and sRGB types */
}

TEST(wide_inputs_take_one_location_each) {
    static const char glsl[] = "#version 450\n"
                               "layout(location = 0) in dvec4 a;\n"
                               "layout(location = 1) in dvec4 b;\n"
                               "layout(binding = 0) buffer Results { dvec4 seen; };\n"
                               "void main() { seen = dvec4(a.x, a.w, b.x, b.w); }\n";
    const vtx_field fields[] = {{.name = "a", .type = VTX_VEC4D}, {.name = "b", .type = VTX_VEC4D}};
    const double vertex[] = {1, 2, 3, 4, 5, 6, 7, 8};
    double seen[4] = {0};
    vtx_layout *layout = layout_struct_tight(fields, 2, NULL);
    glEnable(GL_RASTERIZER_DISCARD);
    use_program(GL_VERTEX_SHADER, glsl, NULL);
    const GLuint vertices = set_vertex_buffer(layout, (vtx_binding){0}, vertex, sizeof vertex);
    const GLuint results = bind_new_buffer(GL_SHADER_STORAGE_BUFFER, seen, sizeof seen);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, results);
    glDrawArrays(GL_POINTS, 0, 1);
    read_back(results, seen, sizeof seen);
    glDisableVertexAttribArray(1);
    glDeleteBuffers(1, &vertices);
    glDisable(GL_RASTERIZER_DISCARD);
    vtx_layout_destroy(layout);
    assert_true(seen[0] == 1 && seen[1] == 4 && seen[2] == 5 && seen[3] == 8);
}

TEST(an_orange_vertex_is_an_orange_pixel) {
    orange_scene scene;
    GLuint buffers[2];
    uint8_t pixel[4] = {0};
    orange_scene_begin(&scene);
    use_program(GL_VERTEX_SHADER, orange_vertex_glsl, orange_fragment_glsl);
    for (int i = 0; i < 2; i++)
        buffers[i] = set_vertex_buffer(scene.layouts[i], scene.bindings[i], scene.buffers[i],
                                       sizeof scene.buffers[i]);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 2);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    glDeleteBuffers(2, buffers);
    assert_no_gl_error();
    orange_scene_end(&scene, pixel);
}

static GLint uniform_property(GLuint program, GLuint index, GLenum property) {
    GLint value = -1;
    glGetActiveUniformsiv(program, 1, &index, property, &value);
    return value;
}

/* GL lists an innermost array of values once, under the name of its first element. */
static void compare_uniform(GLuint program, size_t block, const vtx_layout *layout,
                            const char *path) {
    char name[96];
    const int prefix = snprintf(name, sizeof name, "Block%zu.", block);
    snprintf(name + prefix, sizeof name - (size_t)prefix, "%s", path);
    char *bracket = name[strlen(name) - 1] == ']' ? strrchr(name, '[') : NULL;
    if (bracket)
        *bracket = '\0';
    GLuint index = GL_INVALID_INDEX;
    vtx_member member = {0};
    glGetUniformIndices(program, 1, (const char *[]){name}, &index);
    assert_int_not_equal(index, GL_INVALID_INDEX);
    assert_succeeds(vtx_layout_find(layout, name + prefix, &member, &error), error);
    assert_int_equal(uniform_property(program, index, GL_UNIFORM_OFFSET), member.offset);
    assert_int_equal(uniform_property(program, index, GL_UNIFORM_ARRAY_STRIDE),
                     member.array_stride[0]);
    assert_int_equal(uniform_property(program, index, GL_UNIFORM_MATRIX_STRIDE),
                     member.matrix_stride);
    assert_int_equal(uniform_property(program, index, GL_UNIFORM_IS_ROW_MAJOR), member.row_major);
}

TEST(uniform_offsets_and_strides_are_ours) {
    const uint32_t scalars =
        SET_OF(VTX_F32) | SET_OF(VTX_F64) | SET_OF(VTX_I32) | SET_OF(VTX_U32) | SET_OF(VTX_BOOL);
    rng random = {.state = 3};
    for (int round = 0; round < driver_rounds(5); round++) {
        block_trial *trial = block_trial_create(
            &random, (block_trial_desc){VTX_RULES_STD140, scalars, TRIAL_MAX_BLOCKS, 0, ""});
        const GLuint program = use_program(GL_COMPUTE_SHADER, trial->glsl, NULL);
        for (size_t b = 0; b < trial->block_count; b++) {
            const trial_block *block = &trial->blocks[b];
            char name[32];
            GLint size = 0;
            snprintf(name, sizeof name, "Block%zu", b);
            glGetActiveUniformBlockiv(program, glGetUniformBlockIndex(program, name),
                                      GL_UNIFORM_BLOCK_DATA_SIZE, &size);
            /* Mesa rounds up to 16, even where doubles align the last struct to 32. */
            assert_in_range(size, block->layout->stride - 16, block->layout->stride);
            for (size_t i = 0; i < block->leaf_count; i++)
                compare_uniform(program, b, block->layout, block->leaves[i].path);
        }
        assert_no_gl_error();
        block_trial_destroy(trial);
    }
}

typedef struct gl_texture {
    GLuint name;
    GLenum internal_format, format; /* format 0: compressed */
} gl_texture;

static void upload_level(gl_texture texture, vtx_gl_copy c) {
    glPixelStorei(GL_UNPACK_ALIGNMENT, c.alignment);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, c.row_length);
    glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, c.image_height);
    if (texture.format)
        glTextureSubImage3D(texture.name, c.level, 0, 0, c.layer, c.width, c.height, c.depth,
                            texture.format, GL_UNSIGNED_BYTE, c.pointer);
    else
        glCompressedTextureSubImage3D(texture.name, c.level, 0, 0, c.layer, c.width, c.height,
                                      c.depth, texture.internal_format, c.image_size, c.pointer);
}

static void download_level(gl_texture texture, vtx_gl_copy c) {
    glPixelStorei(GL_PACK_ALIGNMENT, c.alignment);
    glPixelStorei(GL_PACK_ROW_LENGTH, c.row_length);
    glPixelStorei(GL_PACK_IMAGE_HEIGHT, c.image_height);
    if (texture.format)
        glGetTextureSubImage(texture.name, c.level, 0, 0, c.layer, c.width, c.height, c.depth,
                             texture.format, GL_UNSIGNED_BYTE, INT32_MAX, (void *)c.pointer);
    else
        glGetCompressedTextureSubImage(texture.name, c.level, 0, 0, c.layer, c.width, c.height,
                                       c.depth, INT32_MAX, (void *)c.pointer);
}

static void copy_texture(vtx_texture_desc desc, GLenum internal_format, GLenum format,
                         uint32_t row_alignment) {
    texture_trial trial;
    texture_trial_begin(&trial, &desc,
                        (vtx_limits){.api = VTX_API_OPENGL, .row_pitch_alignment = row_alignment});
    gl_texture texture = {0, internal_format, format};
    glCreateTextures(desc.depth > 1 ? GL_TEXTURE_3D : GL_TEXTURE_2D_ARRAY, 1, &texture.name);
    glTextureStorage3D(texture.name, (GLsizei)desc.mip_levels, internal_format, (GLsizei)desc.width,
                       (GLsizei)desc.height, (GLsizei)(desc.depth * desc.layers));
    uint8_t *returned = test_calloc(trial.staged_size + trial.pixels_size, 1);
    const GLuint upload = bind_new_buffer(GL_PIXEL_UNPACK_BUFFER, trial.staged, trial.staged_size);
    const GLuint download = bind_new_buffer(GL_PIXEL_PACK_BUFFER, returned, trial.staged_size);
    for (uint32_t i = 0; i < trial.count; i++)
        upload_level(texture, vtx_gl_texture_copy(trial.footprints[i]));
    for (uint32_t i = 0; i < trial.count; i++)
        download_level(texture, vtx_gl_texture_copy(trial.footprints[i]));
    read_back(download, returned, trial.staged_size);
    texture_trial_check_staged(&trial, returned);

    for (const packed_level *level = trial.levels; level < trial.levels + trial.count; level++)
        download_level(texture, (vtx_gl_copy){.alignment = 1,
                                              .level = (GLint)level->mip,
                                              .layer = (GLint)level->layer,
                                              .width = (GLsizei)level->width,
                                              .height = (GLsizei)level->height,
                                              .depth = (GLsizei)level->depth,
                                              .pointer = returned + level->offset});
    assert_no_gl_error();
    texture_trial_check_packed(&trial, returned);

    glDeleteBuffers(1, &upload);
    glDeleteTextures(1, &texture.name);
    test_free(returned);
    texture_trial_end(&trial);
}

TEST(images_of_odd_width_survive) {
    const uint32_t alignments[] = {0, 1, 2, 8, 64};
    for (const uint32_t *rows = alignments; rows < alignments + VTX_COUNTOF(alignments); rows++) {
        copy_texture((vtx_texture_desc){7, 2, 1, 1, 1, 3, 1, 1, 0, 0}, GL_RGB8, GL_RGB, *rows);
        copy_texture((vtx_texture_desc){37, 19, 1, 3, 6, 3, 1, 1, 0, 0}, GL_RGB8, GL_RGB, *rows);
        copy_texture((vtx_texture_desc){9, 5, 21, 1, 5, 1, 1, 1, 0, 0}, GL_R8, GL_RED, *rows);
        copy_texture((vtx_texture_desc){50, 27, 1, 2, 6, 8, 4, 4, 0, 0}, GL_COMPRESSED_RED_RGTC1, 0,
                     *rows);
    }
}

static GLint integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

TEST(the_driver_keeps_the_guarantees) {
    const vtx_limits limits = vtx_api_limits(VTX_API_OPENGL);
    assert_in_range(integer(GL_MAX_VERTEX_ATTRIB_STRIDE), limits.max_vertex_stride, INT32_MAX);
    assert_in_range(integer(GL_MAX_VERTEX_ATTRIBS), limits.max_vertex_attributes, INT32_MAX);
    assert_in_range(integer(GL_MAX_VERTEX_ATTRIB_BINDINGS), limits.max_vertex_buffers, INT32_MAX);
    assert_in_range(integer(GL_MAX_VERTEX_ATTRIB_RELATIVE_OFFSET),
                    limits.max_vertex_attribute_offset, INT32_MAX);
    assert_in_range(integer(GL_MAX_UNIFORM_BLOCK_SIZE), limits.max_uniform_size, INT32_MAX);
    assert_in_range(integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT), 1,
                    limits.uniform_offset_alignment);
}

/* A 4.5 core context without a window. */
static bool make_context(EGLDisplay display) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        return false;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

/* The state that all tests share: a vertex array, and a target of one RGBA8 pixel. */
static void prepare_context(void) {
    GLuint vertex_array;
    GLuint framebuffer;
    GLuint pixel;
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(on_message, NULL);
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glCreateRenderbuffers(1, &pixel);
    glNamedRenderbufferStorage(pixel, GL_RGBA8, 1, 1);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixel);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, 1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shader_receives_every_vertex_format),
        cmocka_unit_test(wide_inputs_take_one_location_each),
        cmocka_unit_test(an_orange_vertex_is_an_orange_pixel),
        cmocka_unit_test(uniform_offsets_and_strides_are_ours),
        cmocka_unit_test(images_of_odd_width_survive),
        cmocka_unit_test(the_driver_keeps_the_guarantees),
    };
    driver_loading_begin();
    EGLDisplay display =
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    const bool opened = make_context(display);
    driver_loading_end();
    if (!opened) {
        fputs("needs Mesa's EGL, with OpenGL 4.5\n", stderr);
        return driver_absent();
    }
    prepare_context();
    const int failures = RUN_TESTS(tests, NULL, NULL) + run_opengl_format_tests();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
    return failures != 0;
}
