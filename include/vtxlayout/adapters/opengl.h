/* Layouts and footprints as the arguments of OpenGL, OpenGL ES 3 and WebGL2 calls. Header-only, for
 * C and C++. It calls no GL function. Include your GL header or loader before it. */
#ifndef VTXLAYOUT_ADAPTERS_OPENGL_H
#define VTXLAYOUT_ADAPTERS_OPENGL_H

#ifndef GL_INT_2_10_10_10_REV
#error "include a header of OpenGL 3.3 or OpenGL ES 3, or a loader's, before this one"
#endif

#include "common.h"

/* Which call takes an attribute. An integer given to glVertexAttribPointer reaches the shader as a
 * float's bits. */
typedef enum vtx_gl_call {
    VTX_GL_POINTER,   /* glVertexAttribPointer or glVertexAttribFormat */
    VTX_GL_I_POINTER, /* glVertexAttribIPointer or glVertexAttribIFormat */
    VTX_GL_L_POINTER, /* glVertexAttribLPointer or glVertexAttribLFormat */
    VTX_GL_CALL_FORCE_32_BITS = 0x7fffffff
} vtx_gl_call;

typedef struct vtx_gl_format {
    vtx_gl_call call;
    GLint size; /* components, or GL_BGRA */
    GLenum type;
    GLboolean normalized;
} vtx_gl_format;

typedef struct vtx_gl_attribute {
    const char *name; /* as in vtx_attribute; for glBindAttribLocation */
    GLuint index;
    vtx_gl_format format;
    GLsizei stride;
    GLuint offset;       /* for glVertexAttrib*Format */
    const void *pointer; /* the same, as glVertexAttrib*Pointer wants it */
    GLuint divisor;      /* for glVertexAttribDivisor */
} vtx_gl_attribute;

/* The headers of OpenGL ES lack these two. */
#ifdef GL_DOUBLE
#define VTX_GL_DOUBLE_ GL_DOUBLE
#else
#define VTX_GL_DOUBLE_ 0x140A
#endif
#ifdef GL_BGRA
#define VTX_GL_BGRA_ GL_BGRA
#else
#define VTX_GL_BGRA_ 0x80E1
#endif

static inline bool vtx_gl_check_api_(vtx_api api, vtx_error *error) {
    return api == VTX_API_OPENGL || api == VTX_API_WEBGL2 ||
           vtx_adapter_fail_(error, VTX_ERROR_ARGUMENT, vtx_api_name(api),
                             "this adapter takes VTX_API_OPENGL or VTX_API_WEBGL2");
}

/* `api` is VTX_API_OPENGL or VTX_API_WEBGL2. A type that it lacks is VTX_ERROR_UNSUPPORTED, and the
 * message names the nearest it has. */
static inline bool vtx_gl_vertex_format(vtx_type type, vtx_api api, vtx_gl_format *format,
                                        vtx_error *error) {
    static const struct {
        vtx_type scalar;
        vtx_gl_format format; /* size 0: the type's components */
    } rows[] = {
        {VTX_F32, {VTX_GL_POINTER, 0, GL_FLOAT, GL_FALSE}},
        {VTX_F16, {VTX_GL_POINTER, 0, GL_HALF_FLOAT, GL_FALSE}},
        {VTX_F64, {VTX_GL_L_POINTER, 0, VTX_GL_DOUBLE_, GL_FALSE}},
        {VTX_U8, {VTX_GL_I_POINTER, 0, GL_UNSIGNED_BYTE, GL_FALSE}},
        {VTX_I8, {VTX_GL_I_POINTER, 0, GL_BYTE, GL_FALSE}},
        {VTX_U16, {VTX_GL_I_POINTER, 0, GL_UNSIGNED_SHORT, GL_FALSE}},
        {VTX_I16, {VTX_GL_I_POINTER, 0, GL_SHORT, GL_FALSE}},
        {VTX_U32, {VTX_GL_I_POINTER, 0, GL_UNSIGNED_INT, GL_FALSE}},
        {VTX_I32, {VTX_GL_I_POINTER, 0, GL_INT, GL_FALSE}},
        {VTX_UNORM8, {VTX_GL_POINTER, 0, GL_UNSIGNED_BYTE, GL_TRUE}},
        {VTX_SNORM8, {VTX_GL_POINTER, 0, GL_BYTE, GL_TRUE}},
        {VTX_UNORM16, {VTX_GL_POINTER, 0, GL_UNSIGNED_SHORT, GL_TRUE}},
        {VTX_SNORM16, {VTX_GL_POINTER, 0, GL_SHORT, GL_TRUE}},
        {VTX_UNORM10_10_10_2, {VTX_GL_POINTER, 0, GL_UNSIGNED_INT_2_10_10_10_REV, GL_TRUE}},
        {VTX_SNORM10_10_10_2, {VTX_GL_POINTER, 0, GL_INT_2_10_10_10_REV, GL_TRUE}},
        {VTX_UFLOAT11_11_10, {VTX_GL_POINTER, 0, GL_UNSIGNED_INT_10F_11F_11F_REV, GL_FALSE}},
        {VTX_UNORM8X4_BGRA, {VTX_GL_POINTER, VTX_GL_BGRA_, GL_UNSIGNED_BYTE, GL_TRUE}},
    };
    if (!vtx_adapter_needs_(format, "format", error) || !vtx_gl_check_api_(api, error) ||
        !vtx_vertex_format(type, api, &type, error))
        return false;
    const vtx_type_info info = vtx_type_describe(type);
    size_t row = 0;
    while (row + 1 < VTX_COUNTOF(rows) && rows[row].scalar != info.scalar)
        row++;
    *format = rows[row].format;
    if (format->size == 0)
        format->size = (GLint)info.rows;
    return true;
}

/* For VTX_U8, VTX_U16 and VTX_U32. */
static inline bool vtx_gl_index_format(vtx_type type, GLenum *format, vtx_error *error) {
    if (!vtx_adapter_check_index_(type == VTX_U8 ? VTX_U16 : type, format, error))
        return false;
    *format = type == VTX_U8    ? GL_UNSIGNED_BYTE
              : type == VTX_U16 ? GL_UNSIGNED_SHORT
                                : GL_UNSIGNED_INT;
    return true;
}

/* Checks the layout as vtx_bind_attributes does, and fills *count attributes. binding.slot is not
 * used: they read the buffer that is bound when they are set. */
static inline bool vtx_gl_vertex_layout(const vtx_layout *layout, vtx_api api, vtx_binding binding,
                                        vtx_gl_attribute *attributes, size_t capacity,
                                        size_t *count, vtx_error *error) {
    vtx_attribute bound[VTX_MAX_LOCATIONS];
    if (!vtx_adapter_needs_(attributes, "attributes", error) ||
        !vtx_adapter_needs_(count, "count", error) || !vtx_gl_check_api_(api, error) ||
        !vtx_bind_attributes(layout, api, binding, bound, capacity, count, error))
        return false;
    for (size_t i = 0; i < *count; i++) {
        attributes[i].name = bound[i].name;
        attributes[i].index = bound[i].location;
        vtx_gl_vertex_format(bound[i].type, api, &attributes[i].format, NULL);
        attributes[i].stride = (GLsizei)layout->stride;
        attributes[i].offset = bound[i].offset;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes buffer offsets as pointers */
        attributes[i].pointer = (const void *)(uintptr_t)bound[i].offset;
        attributes[i].divisor = binding.per_instance ? 1 : 0;
    }
    return true;
}

/* The arguments of glTexStorage* and glTexImage*. A compressed format has only the first. */
typedef struct vtx_gl_texture {
    GLenum internal_format, format, type;
} vtx_gl_texture;

/* `api` is VTX_API_OPENGL or VTX_API_WEBGL2. A format that it lacks is VTX_ERROR_UNSUPPORTED, and
 * the message names the nearest it has. */
static inline bool vtx_gl_texture_format(vtx_format format, vtx_api api, vtx_gl_texture *result,
                                         vtx_error *error) {
    uint32_t code = 0;
    if (!vtx_adapter_needs_(result, "result", error) || !vtx_gl_check_api_(api, error) ||
        !vtx_format_to_api(format, api, &code, error))
        return false;
    const vtx_gl_pixels pixels = vtx_format_gl_pixels(format);
    result->internal_format = code;
    result->format = pixels.format;
    result->type = pixels.type;
    return true;
}

/* The arguments of glPixelStorei and of glTexSubImage*, glCompressedTexSubImage* or a readback. */
typedef struct vtx_gl_copy {
    GLint alignment;    /* GL_UNPACK_ALIGNMENT or GL_PACK_ALIGNMENT */
    GLint row_length;   /* GL_UNPACK_ROW_LENGTH or GL_PACK_ROW_LENGTH */
    GLint image_height; /* GL_UNPACK_IMAGE_HEIGHT or GL_PACK_IMAGE_HEIGHT */
    GLint level, layer; /* the layer is zoffset */
    GLsizei width, height, depth;
    GLsizei image_size;  /* of compressed data; -1, which GL refuses, if it is 2 GiB or more */
    const void *pointer; /* the footprint's offset, as a pixel buffer object wants it */
    GLenum format, type; /* of this plane's texels; 0 if they are compressed or have no format */
} vtx_gl_copy;

/* For a footprint that was made with the limits of OpenGL or WebGL2. */
static inline vtx_gl_copy vtx_gl_texture_copy(vtx_footprint footprint) {
    vtx_gl_copy copy;
    copy.alignment = 8;
    while (footprint.row_pitch % (uint32_t)copy.alignment != 0)
        copy.alignment /= 2;
    copy.row_length = (GLint)footprint.row_length;
    copy.image_height = (GLint)footprint.image_height;
    copy.level = (GLint)footprint.mip_level;
    copy.layer = (GLint)footprint.layer;
    copy.width = (GLsizei)footprint.width;
    copy.height = (GLsizei)footprint.height;
    copy.depth = (GLsizei)footprint.depth;
    copy.image_size = footprint.size <= INT32_MAX ? (GLsizei)footprint.size : -1;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes buffer offsets as pointers */
    copy.pointer = (const void *)(uintptr_t)footprint.offset;
    const vtx_gl_pixels pixels = vtx_format_gl_pixels(footprint.format);
    copy.format = pixels.format;
    copy.type = pixels.type;
    return copy;
}

#endif
