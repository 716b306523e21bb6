#include "loops.h"

#include <math.h>
#include <stdint.h>

typedef __fp16 half;

/* The body of the loop follows, with `in` and `out` at one pixel. */
#define PIXEL_LOOP(name, To, to_count, From, from_count)                                           \
    static inline void pixel_##name(To out[to_count], const From in[from_count]);                  \
    void loop_##name(void *restrict to, const void *restrict from, size_t count) {                 \
        for (size_t i = 0; i < count; i++)                                                         \
            pixel_##name((To *)to + i * (to_count), (const From *)from + i * (from_count));        \
    }                                                                                              \
    static inline void pixel_##name(To out[to_count], const From in[from_count])

PIXEL_LOOP(rgb_to_rgba, uint8_t, 4, uint8_t, 3) {
    for (int c = 0; c < 3; c++)
        out[c] = in[c];
    out[3] = 255;
}

PIXEL_LOOP(swap_red_and_blue, uint32_t, 1, uint32_t, 1) {
    *out = (*in & 0xff00ff00) | (*in >> 16 & 0xff) | (*in & 0xff) << 16;
}

PIXEL_LOOP(rgba_to_rgb, uint8_t, 3, uint8_t, 4) {
    for (int c = 0; c < 3; c++)
        out[c] = in[c];
}

PIXEL_LOOP(grey_to_rgba, uint32_t, 1, uint8_t, 1) {
    *out = *in * 0x010101U | 0xff000000;
}

PIXEL_LOOP(rgba_to_565, uint16_t, 1, uint8_t, 4) {
    *out = (uint16_t)((in[0] * 31 + 127) / 255 << 11 | (in[1] * 63 + 127) / 255 << 5 |
                      (in[2] * 31 + 127) / 255);
}

PIXEL_LOOP(565_to_rgba, uint8_t, 4, uint16_t, 1) {
    out[0] = (uint8_t)(((*in >> 11) * 255 + 15) / 31);
    out[1] = (uint8_t)(((*in >> 5 & 63) * 255 + 31) / 63);
    out[2] = (uint8_t)(((*in & 31) * 255 + 15) / 31);
    out[3] = 255;
}

PIXEL_LOOP(rgba16_to_rgba8, uint8_t, 4, uint16_t, 4) {
    for (int c = 0; c < 4; c++)
        out[c] = (uint8_t)((in[c] * 255 + 32895) >> 16);
}

PIXEL_LOOP(rgba8_to_floats, float, 4, uint8_t, 4) {
    for (int c = 0; c < 4; c++)
        out[c] = (float)in[c] / 255;
}

void loop_floats_to_halves(void *restrict to, const void *restrict from, size_t count) {
    for (size_t i = 0; i < 4 * count; i++)
        ((half *)to)[i] = (half)((const float *)from)[i];
}

PIXEL_LOOP(rgb_floats_to_halves, half, 4, float, 3) {
    for (int c = 0; c < 3; c++)
        out[c] = (half)in[c];
    out[3] = 1;
}

static inline float saturate(float value) {
    return value > 0 ? value < 1 ? value : 1 : 0;
}

PIXEL_LOOP(floats_to_rgba8, uint8_t, 4, float, 4) {
    for (int c = 0; c < 4; c++)
        out[c] = (uint8_t)(saturate(in[c]) * 255 + 0.5F);
}

PIXEL_LOOP(premultiply, uint8_t, 4, uint8_t, 4) {
    for (int c = 0; c < 3; c++)
        out[c] = (uint8_t)((in[c] * in[3] + 127) / 255);
    out[3] = in[3];
}

PIXEL_LOOP(premultiply_floats, float, 4, float, 4) {
    for (int c = 0; c < 3; c++)
        out[c] = in[c] * in[3];
    out[3] = in[3];
}

PIXEL_LOOP(floats_to_srgb, uint8_t, 4, float, 4) {
    for (int c = 0; c < 3; c++) {
        const float v = saturate(in[c]);
        const float encoded = v <= 0.0031308F ? 12.92F * v : 1.055F * powf(v, 1 / 2.4F) - 0.055F;
        out[c] = (uint8_t)(encoded * 255 + 0.5F);
    }
    out[3] = (uint8_t)(saturate(in[3]) * 255 + 0.5F);
}

void loop_srgb_to_floats(void *restrict to, const void *restrict from, size_t count) {
    static float table[256];
    for (int code = 0; table[255] == 0; code++) {
        const double v = code / 255.0;
        table[code] = (float)(v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4));
    }
    float *out = to;
    const uint8_t *in = from;
    for (size_t i = 0; i < count; i++, out += 4, in += 4) {
        for (int c = 0; c < 3; c++)
            out[c] = table[in[c]];
        out[3] = (float)in[3] / 255;
    }
}

PIXEL_LOOP(depth_to_floats, float, 1, uint32_t, 1) {
    *out = (float)(*in & 0xffffff) / 0xffffff;
}
