#include "format_trial.h"

#include <math.h>
#include <stdio.h>

#include "support/random.h"
#include "writer/model/pixel.h"

static sample_class class_of(const pixel_format *format) {
    const code_kind kind = format->codings[0].kind;
    if (strstr(vtx_format_name(format->format), "SCALED"))
        return SAMPLE_FLOAT;
    return kind == CODE_SINT ? SAMPLE_INT : kind == CODE_UINT ? SAMPLE_UINT : SAMPLE_FLOAT;
}

/* A value that the coding holds exactly. Floats are normal, and depth is below 1. */
static double draw_value(rng *random, const pixel_format *format, coding c) {
    if (c.kind == CODE_SHARED)
        return rng_below(random, 512) * 0x1p-6;
    if (c.kind != CODE_FLOAT && c.kind != CODE_UFLOAT)
        return number_to_double(number_decode(c, rng_next(random) & low_bits(c.bits)));
    const double magnitude = (1 + rng_below(random, 1 << 20)) * 0x1p-20;
    const double value = format->is_depth                                ? magnitude
                         : c.kind == CODE_FLOAT && rng_one_in(random, 2) ? -100 * magnitude
                                                                         : 100 * magnitude;
    return number_to_double(number_round(c, number_from_double(value)));
}

/* The pixels are doubles, with the bottom row first. */
static void stage_plane(format_trial *trial, trial_plane *plane) {
    const pixel_format format = pixel_format_of(plane->footprint.format);
    double pixels[FORMAT_TRIAL_HEIGHT][FORMAT_TRIAL_WIDTH][4];
    rng random = {.state = trial->format};
    plane->class = class_of(&format);
    for (int i = 0; i < FORMAT_TRIAL_TEXELS; i++)
        for (int c = 0; c < 4; c++) {
            const bool is_stored = format.codings[c].bits != 0;
            const double value = is_stored ? draw_value(&random, &format, format.codings[c]) : 0.5;
            plane->expected[i][c] = is_stored ? value : c == 3;
            pixels[FORMAT_TRIAL_HEIGHT - 1 - i / FORMAT_TRIAL_WIDTH][i % FORMAT_TRIAL_WIDTH][c] =
                value;
        }
    const vtx_rows rows = {.format = VTX_FORMAT_R64G64B64A64_SFLOAT, .flip = true};
    vtx_error error = {0};
    assert_succeeds(vtx_write_rows(&plane->footprint, trial->staged, sizeof trial->staged, pixels,
                                   sizeof pixels, rows, &error),
                    error);
}

/* The odd base offset and alignment leave it to the library to find valid offsets. */
bool format_trial_begin(format_trial *trial, vtx_format format, vtx_api api) {
    const vtx_format_info info = vtx_format_describe(format);
    const pixel_format plain = pixel_format_of(format);
    if (!(info.depth && info.stencil) && (plain.size == 0 || plain.word == 8))
        return false;
    *trial = (format_trial){.format = format,
                            .desc = {.width = FORMAT_TRIAL_WIDTH,
                                     .height = FORMAT_TRIAL_HEIGHT,
                                     .depth = 1,
                                     .layers = 1,
                                     .mip_levels = 1,
                                     .format = format,
                                     .base_offset = 5},
                            .plane_count = info.planes};
    const vtx_limits limits = {.api = api, .footprint_alignment = 1};
    vtx_footprint footprints[2];
    assert_true(vtx_texture_footprints(&trial->desc, &limits, footprints, 2, NULL, NULL));
    for (uint32_t i = 0; i < trial->plane_count; i++) {
        trial->planes[i].footprint = footprints[i];
        stage_plane(trial, &trial->planes[i]);
    }
    return true;
}

static double sample_value(sample_class class, uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return class == SAMPLE_FLOAT ? (double)value
           : class == SAMPLE_INT ? (int32_t)bits
                                 : (double)bits;
}

/* A driver may widen a small field to 8 bits, and may estimate sRGB's curve. Each slack is still
 * less than half the step from the value to the next code's. */
static double slack_of(coding c, double value) {
    if (c.kind == CODE_SRGB)
        return 0.45 * fmax(1 / 12.92, 2.4 / 1.055 * pow(value, 1.4 / 2.4)) / 255;
    return c.kind == CODE_UNORM && c.bits < 8 ? 1.0 / 255 : coding_is_normalized(c) ? 2e-7 : 0;
}

static void check_value(const trial_plane *plane, int texel, int component, double actual,
                        double slack, const char *how) {
    const double expected = plane->expected[texel][component];
    if (!(fabs(actual - expected) <= slack))
        fail_msg("%s, plane %u, texel %d: %c was %s as %.9g, and is %.9g",
                 vtx_format_name(plane->footprint.texture_format), plane->footprint.plane, texel,
                 "rgba"[component], how, actual, expected);
}

/* APIs differ in what follows depth and stencil. */
void format_trial_check_samples(const trial_plane *plane, const void *samples) {
    const pixel_format format = pixel_format_of(plane->footprint.format);
    const vtx_format_info texture = vtx_format_describe(plane->footprint.texture_format);
    const uint32_t *bits = samples;
    for (int i = 0; i < FORMAT_TRIAL_TEXELS; i++)
        for (int c = 0; c < (texture.depth || texture.stencil ? 1 : 4); c++) {
            const double slack = texture.depth && plane->class == SAMPLE_FLOAT
                                     ? 2e-7
                                     : slack_of(format.codings[c], plane->expected[i][c]);
            check_value(plane, i, c, sample_value(plane->class, bits[4 * i + c]), slack, "sampled");
        }
}

void format_trial_check_readback(const trial_plane *plane, const void *staged) {
    double pixels[FORMAT_TRIAL_TEXELS][4];
    vtx_error error = {0};
    assert_succeeds(vtx_read_rows(&plane->footprint, staged, FORMAT_TRIAL_BYTES, pixels,
                                  sizeof pixels,
                                  (vtx_rows){.format = VTX_FORMAT_R64G64B64A64_SFLOAT}, &error),
                    error);
    /* OpenGL transfers 24-bit depth as floats. */
    const double slack = plane->footprint.format == VTX_FORMAT_D32_SFLOAT ? 2e-7 : 0;
    for (int i = 0; i < FORMAT_TRIAL_TEXELS; i++)
        for (int c = 0; c < 4; c++)
            check_value(plane, i, c, pixels[i][c], slack, "read back");
}

void format_trial_expect_cleared(trial_plane *plane, double value) {
    for (int i = 0; i < FORMAT_TRIAL_TEXELS; i++)
        plane->expected[i][0] = value;
}

const char *format_trial_glsl(sample_class class, vtx_api api) {
    static const char *const prefixes[] = {"", "i", "u"};
    static char text[512];
    snprintf(text, sizeof text,
             "#version 450\n%s"
             "layout(local_size_x = %d, local_size_y = %d) in;\n"
             "layout(binding = 0, std430) buffer Samples { %svec4 samples[]; };\n"
             "layout(binding = 1) uniform %s%s2D texels;\n"
             "void main() {\n"
             "    samples[gl_LocalInvocationIndex] =\n"
             "        texelFetch(texels, ivec2(gl_LocalInvocationID), 0);\n"
             "}\n",
             api == VTX_API_VULKAN ? "#extension GL_EXT_samplerless_texture_functions : require\n"
                                   : "",
             FORMAT_TRIAL_WIDTH, FORMAT_TRIAL_HEIGHT, prefixes[class], prefixes[class],
             api == VTX_API_VULKAN ? "texture" : "sampler");
    return text;
}
