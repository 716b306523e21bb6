/* Doubles, scaled and biased as doubles, to floats: positions relative to a camera. This is plain
 * C. Each kernel set inlines it, so that the compiler vectorises it for that set. */
#ifndef VTX_WRITER_KERNELS_DOUBLES_H
#define VTX_WRITER_KERNELS_DOUBLES_H

#include "writer/kernels/kernels.h"
#include "writer/kernels/scalar.h"

static VTX_ALWAYS_INLINE void vtx_affine_double(uint8_t *to, const uint8_t *from, double scale,
                                                double bias) {
    const double product = vtx_load_double(from) * scale;
    const float sum = (float)(product + bias);
    vtx_store_float(to, isnan(sum) ? vtx_float_from_bits(VTX_QUIET_NAN) : sum);
}

static VTX_ALWAYS_INLINE void vtx_affine_doubles(uint8_t *restrict to, const uint8_t *restrict from,
                                                 size_t count, const vtx_affine *affine) {
    if (count >= VTX_PATTERN) {
        double scale[VTX_PATTERN];
        double bias[VTX_PATTERN];
        for (size_t i = 0; i < VTX_PATTERN; i++) {
            scale[i] = (double)affine->scale[i];
            bias[i] = (double)affine->bias[i];
        }
        for (; count >= VTX_PATTERN; count -= VTX_PATTERN) {
            VTX_UNROLL
            for (size_t i = 0; i < VTX_PATTERN; i++)
                vtx_affine_double(to + 4 * i, from + 8 * i, scale[i], bias[i]);
            to += 4 * VTX_PATTERN;
            from += 8 * VTX_PATTERN;
        }
    }
    for (size_t i = 0; i < count; i++)
        vtx_affine_double(to + 4 * i, from + 8 * i, (double)affine->scale[i],
                          (double)affine->bias[i]);
}

#endif
