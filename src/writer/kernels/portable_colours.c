/* sRGB and the shared-exponent format in plain C. */
#include "writer/kernels/colour.h"

#include "core/base/arithmetic.h"

static void portable_decode_srgb3(uint8_t *restrict to, const uint8_t *restrict from,
                                  size_t count) {
    for (size_t i = 0; i < 3 * count; i++)
        vtx_store_float(to + 4 * i, (float)vtx_srgb_values[from[i]]);
}

static void portable_decode_srgb4(uint8_t *restrict to, const uint8_t *restrict from,
                                  size_t count) {
    for (size_t i = 0; i < count; i++, to += 16, from += 4) {
        VTX_UNROLL
        for (size_t c = 0; c < 3; c++)
            vtx_store_float(to + 4 * c, (float)vtx_srgb_values[from[c]]);
        vtx_store_float(to + 12, vtx_denormalize(from[3], 255));
    }
}

/* Out of line, as each copy of the curve takes kilobytes of code. */
static VTX_NOINLINE void portable_encode_srgb3(uint8_t *restrict to, const uint8_t *restrict from,
                                               size_t count) {
    for (size_t i = 0; i < 3 * count; i++)
        to[i] = vtx_srgb_code(vtx_load_float(from + 4 * i));
}

static void portable_encode_srgb4(uint8_t *restrict to, const uint8_t *restrict from,
                                  size_t count) {
    for (size_t i = 0; i < count; i++, to += 4, from += 16) {
        portable_encode_srgb3(to, from, 1);
        to[3] = (uint8_t)vtx_normalize(vtx_load_float(from + 12), 255, false);
    }
}

static void portable_decode_shared(uint8_t *restrict to, const uint8_t *restrict from,
                                   size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t word = (uint32_t)vtx_load(from + 4 * i, 4);
        const float step = vtx_float_from_bits(((word >> 27) + 127 - 24) << 23);
        VTX_UNROLL
        for (size_t c = 0; c < 3; c++)
            vtx_store_float(to + 12 * i + 4 * c, (float)(int32_t)(word >> 9 * c & 511) * step);
    }
}

/* As Vulkan and OpenGL define it: the least exponent at which the largest component still fits
 * after rounding, and ties go up. Setting a float's last bit moves it off a tie, upwards. */
static void portable_encode_shared(uint8_t *restrict to, const uint8_t *restrict from,
                                   size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits[3];
        VTX_UNROLL
        for (size_t c = 0; c < 3; c++)
            bits[c] = vtx_clamped_bits(vtx_load_float(from + 12 * i + 4 * c), VTX_SHARED_LARGEST);
        const uint32_t largest = VTX_MAX(VTX_MAX(bits[0], bits[1]), bits[2]);
        const uint32_t exponent =
            VTX_MAX((largest + VTX_SHARED_HALF_STEP) >> 23, VTX_SHARED_BIAS) - VTX_SHARED_BIAS;
        const double steps = (double)vtx_float_from_bits((127 + 24 - exponent) << 23);
        uint32_t word = exponent << 27;
        VTX_UNROLL
        for (size_t c = 0; c < 3; c++)
            word |= (uint32_t)vtx_round_even((double)vtx_float_from_bits(bits[c] | 1) * steps)
                    << 9 * c;
        vtx_store(to + 4 * i, 4, word);
    }
}

void vtx_use_portable_colours(vtx_kernels *kernels) {
    kernels->decode[VTX_SRGB8X3] = portable_decode_srgb3;
    kernels->decode[VTX_SRGB8X4] = portable_decode_srgb4;
    kernels->decode[VTX_UFLOAT9_9_9_E5] = portable_decode_shared;
    kernels->encode[VTX_SRGB8X3] = portable_encode_srgb3;
    kernels->encode[VTX_SRGB8X4] = portable_encode_srgb4;
    kernels->encode[VTX_UFLOAT9_9_9_E5] = portable_encode_shared;
}
