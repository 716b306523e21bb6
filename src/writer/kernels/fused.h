/* The two primitives of exact rounding, for a set that has a fused multiply-add. A set without one
 * defines them in its own way, such as in doubles. */
#ifndef VTX_WRITER_KERNELS_FUSED_H
#define VTX_WRITER_KERNELS_FUSED_H

/* The exact product, rounded once to the nearest integer, ties to even. Only the low 22 bits of a
 * lane count. Adding 1.5 * 2^23 leaves them there. */
PRIMITIVE lanes rounded_product(lanes values, lanes factor) {
    return f_fma(values, factor, splat_float(0x1.8p23F));
}

/* The correctly rounded quotient of a code and its type's largest code. The reciprocal in two parts
 * is precise enough for that, at a fraction of a division's cost. */
PRIMITIVE lanes exact_quotient(lanes codes, int32_t largest) {
    const float high = (float)(1.0 / largest);
    const float low = (float)(1.0 / largest - (double)high);
    return f_fma(codes, splat_float(high), f_mul(codes, splat_float(low)));
}

#endif
