/* Converted textures on an OpenGL driver. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <vtxlayout/adapters/opengl.h>

#include "format_trial.h"

static GLuint bind_buffer_of(GLenum target, const void *data, size_t size) {
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, (GLsizeiptr)size, data, GL_STREAM_READ);
    glBindBuffer(target, buffer);
    return buffer;
}

static void take_buffer(GLuint buffer, void *data, size_t size) {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glGetNamedBufferSubData(buffer, 0, (GLsizeiptr)size, data);
    glDeleteBuffers(1, &buffer);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void upload(const format_trial *trial, GLuint texture) {
    const vtx_gl_copy copy = vtx_gl_texture_copy(trial->planes[0].footprint);
    const GLuint buffer =
        bind_buffer_of(GL_PIXEL_UNPACK_BUFFER, trial->staged, sizeof trial->staged);
    glPixelStorei(GL_UNPACK_ALIGNMENT, copy.alignment);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, copy.row_length);
    glTextureSubImage2D(texture, copy.level, 0, 0, copy.width, copy.height, copy.format, copy.type,
                        copy.pointer);
    glDeleteBuffers(1, &buffer);
}

/* OpenGL takes depth and stencil only interleaved, so the test interleaves them itself. */
static void upload_interleaved(const format_trial *trial, GLuint texture, vtx_gl_texture format) {
    uint32_t words[2 * FORMAT_TRIAL_TEXELS];
    for (size_t i = 0; i < FORMAT_TRIAL_TEXELS; i++) {
        const double depth = trial->planes[0].expected[i][0];
        const uint32_t stencil = (uint32_t)trial->planes[1].expected[i][0];
        if (trial->format == VTX_FORMAT_D24_UNORM_S8_UINT) {
            words[i] = (uint32_t)(depth * 0xffffff) << 8 | stencil;
        } else {
            memcpy(&words[2 * i], &(float){(float)depth}, 4);
            words[2 * i + 1] = stencil;
        }
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTextureSubImage2D(texture, 0, 0, 0, FORMAT_TRIAL_WIDTH, FORMAT_TRIAL_HEIGHT, format.format,
                        format.type, words);
}

static void sample_plane(const trial_plane *plane, GLuint texture, GLuint program) {
    trial_samples samples;
    const GLuint buffer = bind_buffer_of(GL_SHADER_STORAGE_BUFFER, NULL, sizeof samples);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (plane->footprint.plane == 1)
        glTextureParameteri(texture, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
    glBindTextureUnit(1, texture);
    glUseProgram(program);
    glDispatchCompute(1, 1, 1);
    take_buffer(buffer, samples, sizeof samples);
    format_trial_check_samples(plane, samples);
}

static void read_plane(const trial_plane *plane, GLuint texture) {
    uint8_t staged[FORMAT_TRIAL_BYTES];
    const vtx_gl_copy copy = vtx_gl_texture_copy(plane->footprint);
    const GLuint buffer = bind_buffer_of(GL_PIXEL_PACK_BUFFER, NULL, sizeof staged);
    glPixelStorei(GL_PACK_ALIGNMENT, copy.alignment);
    glPixelStorei(GL_PACK_ROW_LENGTH, copy.row_length);
    glGetTextureImage(texture, copy.level, copy.format, copy.type, sizeof staged,
                      (void *)copy.pointer);
    take_buffer(buffer, staged, sizeof staged);
    format_trial_check_readback(plane, staged);
}

/* False if the driver lacks the format. */
static bool check_format(const format_trial *trial, vtx_gl_texture format, const GLuint *programs) {
    GLint is_supported = GL_FALSE;
    glGetInternalformativ(GL_TEXTURE_2D, format.internal_format, GL_INTERNALFORMAT_SUPPORTED, 1,
                          &is_supported);
    if (!is_supported || trial->format == VTX_FORMAT_A8_UNORM) /* which the core profile lacks */
        return false;
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, format.internal_format, FORMAT_TRIAL_WIDTH, FORMAT_TRIAL_HEIGHT);
    if (trial->plane_count == 1)
        upload(trial, texture);
    else
        upload_interleaved(trial, texture, format);
    for (const trial_plane *plane = trial->planes; plane < trial->planes + trial->plane_count;
         plane++) {
        sample_plane(plane, texture, programs[plane->class]);
        read_plane(plane, texture);
    }
    glDeleteTextures(1, &texture);
    return true;
}

TEST(a_shader_samples_each_format_and_it_comes_back) {
    GLuint programs[SAMPLE_CLASS_COUNT];
    for (sample_class class = 0; class < SAMPLE_CLASS_COUNT; class ++)
        programs[class] = glCreateShaderProgramv(
            GL_COMPUTE_SHADER, 1, (const char *[]){format_trial_glsl(class, VTX_API_OPENGL)});
    int sampled = 0;
    vtx_format format;
    for (size_t i = 0; (format = vtx_format_at(i)) != VTX_FORMAT_NONE; i++) {
        format_trial trial;
        vtx_gl_texture gl;
        if (!vtx_gl_texture_format(format, VTX_API_OPENGL, &gl, NULL) ||
            !format_trial_begin(&trial, format, VTX_API_OPENGL))
            continue;
        if (check_format(&trial, gl, programs))
            sampled++;
        else
            assert_int_not_equal(vtx_nearest_format(format, VTX_API_OPENGL), format);
    }
    for (sample_class class = 0; class < SAMPLE_CLASS_COUNT; class ++)
        glDeleteProgram(programs[class]);
    print_message("%d formats were sampled\n", sampled);
}

int run_opengl_format_tests(void) {
    const struct CMUnitTest formats[] = {
        cmocka_unit_test(a_shader_samples_each_format_and_it_comes_back),
    };
    return RUN_TESTS(formats, NULL, NULL);
}
