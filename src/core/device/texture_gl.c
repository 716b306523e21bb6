/* OpenGL describes the texels of a transfer by a format, which lists the components, and a type. */
#include <string.h>

#include "core/device/texture_format.h"

/* The formats whose components are not simply an array of colours. The _REV types list their
 * components from the lowest bits. */
static const struct {
    vtx_format format;
    vtx_gl_pixels pixels;
} gl_special_pixels[] = {
    {VTX_FORMAT_R4G4B4A4_UNORM_PACK16, {0x1908, 0x8033}},    /* RGBA, 4_4_4_4 */
    {VTX_FORMAT_B4G4R4A4_UNORM_PACK16, {0x80E1, 0x8033}},    /* BGRA */
    {VTX_FORMAT_A4B4G4R4_UNORM_PACK16, {0x1908, 0x8365}},    /* RGBA, 4_4_4_4_REV */
    {VTX_FORMAT_A4R4G4B4_UNORM_PACK16, {0x80E1, 0x8365}},    /* BGRA */
    {VTX_FORMAT_R5G6B5_UNORM_PACK16, {0x1907, 0x8363}},      /* RGB, 5_6_5 */
    {VTX_FORMAT_B5G6R5_UNORM_PACK16, {0x1907, 0x8364}},      /* RGB, 5_6_5_REV */
    {VTX_FORMAT_R5G5B5A1_UNORM_PACK16, {0x1908, 0x8034}},    /* RGBA, 5_5_5_1 */
    {VTX_FORMAT_B5G5R5A1_UNORM_PACK16, {0x80E1, 0x8034}},    /* BGRA */
    {VTX_FORMAT_A1B5G5R5_UNORM_PACK16, {0x1908, 0x8366}},    /* RGBA, 1_5_5_5_REV */
    {VTX_FORMAT_A1R5G5B5_UNORM_PACK16, {0x80E1, 0x8366}},    /* BGRA */
    {VTX_FORMAT_A2B10G10R10_UNORM_PACK32, {0x1908, 0x8368}}, /* RGBA, 2_10_10_10_REV */
    {VTX_FORMAT_A2R10G10B10_UNORM_PACK32, {0x80E1, 0x8368}}, /* BGRA */
    {VTX_FORMAT_A2B10G10R10_UINT_PACK32, {0x8D99, 0x8368}},  /* RGBA_INTEGER */
    {VTX_FORMAT_A2R10G10B10_UINT_PACK32, {0x8D9B, 0x8368}},  /* BGRA_INTEGER */
    {VTX_FORMAT_B10G11R11_UFLOAT_PACK32, {0x1907, 0x8C3B}},  /* RGB, 10F_11F_11F_REV */
    {VTX_FORMAT_E5B9G9R9_UFLOAT_PACK32, {0x1907, 0x8C3E}},   /* RGB, 5_9_9_9_REV */
    {VTX_FORMAT_X8_D24_UNORM_PACK32, {0x1902, 0x1405}},      /* DEPTH_COMPONENT, UNSIGNED_INT */
    {VTX_FORMAT_D24_UNORM_S8_UINT, {0x84F9, 0x84FA}},        /* DEPTH_STENCIL, 24_8 */
    {VTX_FORMAT_D32_SFLOAT_S8_UINT, {0x84F9, 0x8DAD}},       /* FLOAT_32_UNSIGNED_INT_24_8_REV */
};

static uint32_t gl_array_format(const vtx_format_facts *facts) {
    /* GL_RED and GL_RED_INTEGER, and so on; GL_DEPTH_COMPONENT; GL_STENCIL_INDEX. */
    static const struct {
        const char *channels;
        uint16_t format, integer_format;
    } orders[] = {
        {"r", 0x1903, 0x8D94},   {"rg", 0x8227, 0x8228},   {"rgb", 0x1907, 0x8D98},
        {"bgr", 0x80E0, 0x8D9A}, {"rgba", 0x1908, 0x8D99}, {"bgra", 0x80E1, 0x8D9B},
        {"a", 0x1906, 0},        {"d", 0x1902, 0},         {"s", 0, 0x1901},
    };
    size_t i = 0;
    while (i + 1 < VTX_COUNTOF(orders) && strcmp(orders[i].channels, facts->channels) != 0)
        i++;
    return facts->numeric >= VTX_NUMERIC_UINT ? orders[i].integer_format : orders[i].format;
}

static uint32_t gl_array_type(const vtx_format_facts *facts) {
    if (facts->numeric == VTX_NUMERIC_SFLOAT)
        return facts->bits[0] == 16 ? 0x140B : 0x1406; /* GL_HALF_FLOAT, GL_FLOAT */
    /* GL_BYTE, GL_SHORT and GL_INT are each followed by their unsigned type. */
    const bool is_signed =
        facts->numeric == VTX_NUMERIC_SNORM || facts->numeric == VTX_NUMERIC_SINT;
    return 0x1400U + facts->bits[0] / 16U * 2 + !is_signed;
}

vtx_gl_pixels vtx_format_gl_pixels(vtx_format format) {
    for (size_t i = 0; i < VTX_COUNTOF(gl_special_pixels); i++)
        if (gl_special_pixels[i].format == format)
            return gl_special_pixels[i].pixels;
    const vtx_format_facts *facts = vtx_format_facts_of(format, "format", NULL);
    if (!facts || !facts->names[VTX_API_OPENGL] || facts->storage != VTX_STORAGE_ARRAY)
        return (vtx_gl_pixels){0, 0};
    return (vtx_gl_pixels){gl_array_format(facts), gl_array_type(facts)};
}
