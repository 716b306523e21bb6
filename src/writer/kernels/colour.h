/* sRGB and the shared-exponent format, one number at a time. */
#ifndef VTX_WRITER_KERNELS_COLOUR_H
#define VTX_WRITER_KERNELS_COLOUR_H

#include "writer/kernels/kernels.h"
#include "writer/kernels/scalar.h"

/* The linear value of each code. Rounded to f32, each is still the nearest. */
extern const double vtx_srgb_values[256];
/* The bits of the least f32 that encodes to more than each code. */
extern const uint32_t vtx_srgb_thresholds[256];

/* Encoding starts from an estimate of 255 times the transfer function: a line below VTX_SRGB_KNEE,
 * and above it a polynomial in the fourth root, given from its highest power down. In f32, that is
 * within VTX_SRGB_DOUBT of the true value. */
#define VTX_SRGB_KNEE 0.0031308F
#define VTX_SRGB_SLOPE (255 * 12.92F)
#define VTX_SRGB_DOUBT 0.0004F
#define VTX_SRGB_TERMS 8
static const float vtx_srgb_curve[VTX_SRGB_TERMS] = {
    -17.338026F,  91.5313263F, -212.61557F, 292.361328F,
    -285.816559F, 369.811737F, 32.0040512F, -14.9383287F,
};

/* The bits of `value` clamped to [0, the float with the bits `largest`]; NaN gives 0. */
static VTX_ALWAYS_INLINE uint32_t vtx_clamped_bits(float value, uint32_t largest) {
    const uint32_t bits = vtx_float_bits(value);
    return bits > VTX_FLOAT_INFINITY ? 0 : bits < largest ? bits : largest;
}

/* The estimate's whole part is the code or the one below, and the table decides which. */
static VTX_ALWAYS_INLINE uint8_t vtx_srgb_code(float value) {
    const uint32_t bits = vtx_clamped_bits(value, VTX_FLOAT_ONE);
    const float linear = vtx_float_from_bits(bits);
    const float root = sqrtf(sqrtf(linear));
    float curve = vtx_srgb_curve[0];
    VTX_UNROLL
    for (int i = 1; i < VTX_SRGB_TERMS; i++)
        curve = curve * root + vtx_srgb_curve[i];
    const int32_t below = (int32_t)(linear < VTX_SRGB_KNEE ? linear * VTX_SRGB_SLOPE : curve);
    return (uint8_t)(below + (bits >= vtx_srgb_thresholds[below]));
}

/* A value of VTX_UFLOAT9_9_9_E5 is its mantissa times 2^(exponent - 24). */
#define VTX_SHARED_LARGEST 0x477f8000U /* 65408 */
#define VTX_SHARED_BIAS (127U - 16)    /* from the shared exponent to that of the largest f32 */
#define VTX_SHARED_HALF_STEP 0x4000U   /* of a 9-bit mantissa, in an f32's bits */

/* Fills in the decode and encode entries of the three types. */
void vtx_use_portable_colours(vtx_kernels *kernels);

#endif
