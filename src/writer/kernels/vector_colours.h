/* sRGB and the shared-exponent format, over a vector set's primitives. Decoding sRGB is a look-up,
 * and stays portable. */
#ifndef VTX_WRITER_KERNELS_VECTOR_COLOURS_H
#define VTX_WRITER_KERNELS_VECTOR_COLOURS_H

#include "writer/kernels/colour.h"
#include "writer/kernels/vector_flat.h"

/* The code is in each lane's low byte. Where the estimate is too close to a tie to decide, as about
 * one in a thousand is, the lane's sign in *doubts gets set. */
PRIMITIVE lanes srgb_lanes(lanes values, lanes *doubts) {
    const lanes linear = f_min(f_positive(values), splat_float(1));
    const lanes root = f_sqrt(f_sqrt(linear));
    lanes curve = splat_float(vtx_srgb_curve[0]);
    FOR_UNROLLED(i, VTX_SRGB_TERMS - 1)
    curve = f_add(f_mul(curve, root), splat_float(vtx_srgb_curve[i + 1]));
    const lanes estimate = select_lanes(f_less(linear, splat_float(VTX_SRGB_KNEE)),
                                        f_mul(linear, splat_float(VTX_SRGB_SLOPE)), curve);
    const lanes doubt = splat_float(VTX_SRGB_DOUBT);
    /* Not rounded_product by 1: told to reassociate, clang would add the two constants first. */
    const lanes rounder = splat_float(0x1.8p23F);
    const lanes low = f_add(f_sub(estimate, doubt), rounder);
    const lanes high = f_add(f_add(estimate, doubt), rounder);
    *doubts = bit_or(*doubts, shift_left(bit_xor(low, high), 31));
    return high;
}

/* Three registers of packed triples are all colour, and so need not be taken apart. */
BLOCK_GENERIC(encode_srgb3, int none) {
    lanes doubts = splat(0);
    lanes codes[4] = {doubts, doubts, doubts, doubts};
    uint8_t bytes[sizeof(lanes)];
    FOR_UNROLLED(i, 3) codes[i] = srgb_lanes(load_lanes(REGISTER_AT(from, i, 4)), &doubts);
    store_narrowed(bytes, codes, 1);
    if (sign_bits(doubts) != 0)
        vtx_portable_kernels.encode[VTX_SRGB8X3](to, from, LANES);
    else
        memcpy(to, bytes, 3 * LANES);
}

BLOCK_GENERIC(encode_srgb4, int none) {
    lanes planes[4];
    lanes doubts = splat(0);
    load_planes4(planes, from);
    lanes words = shift_left(normalize_lanes(planes[3], 255, false), 24);
    FOR_UNROLLED(i, 3) {
        const lanes codes = bit_and(srgb_lanes(planes[i], &doubts), splat(0xff));
        words = bit_or(words, shift_left(codes, 8 * (int)i));
    }
    if (sign_bits(doubts) != 0)
        vtx_portable_kernels.encode[VTX_SRGB8X4](to, from, LANES);
    else
        store_lanes(to, words);
}

BLOCK_GENERIC(decode_shared, int none) {
    const lanes words = load_lanes(from);
    const lanes step = shift_left(i_add(shift_right(words, 27), splat(127 - 24)), 23);
    lanes planes[3];
    FOR_UNROLLED(i, 3)
    planes[i] = f_mul(f_from_int(bitfield_lanes(words, 9 * (int)i, 9, false)), step);
    store_planes3(to, planes);
}

BLOCK_GENERIC(encode_shared, int none) {
    lanes planes[3];
    load_planes3(planes, from);
    FOR_UNROLLED(i, 3) planes[i] = f_min(f_positive(planes[i]), splat(VTX_SHARED_LARGEST));
    const lanes largest = i_max(i_max(planes[0], planes[1]), planes[2]);
    const lanes rounded = shift_right(i_add(largest, splat(VTX_SHARED_HALF_STEP)), 23);
    const lanes exponent = i_sub(i_max(rounded, splat(VTX_SHARED_BIAS)), splat(VTX_SHARED_BIAS));
    const lanes steps = shift_left(i_sub(splat(127 + 24), exponent), 23);
    lanes words = shift_left(exponent, 27);
    FOR_UNROLLED(i, 3) {
        /* The floor keeps a zero from becoming a subnormal, which some CPUs multiply slowly. */
        const lanes off_ties = bit_or(f_max(planes[i], splat_float(0x1p-30F)), splat(1));
        const lanes mantissas = bit_and(rounded_product(off_ties, steps), splat(511));
        words = bit_or(words, shift_left(mantissas, 9 * (int)i));
    }
    store_lanes(to, words);
}

DEFINE_VECTOR_KERNEL(encode_srgb3, encode_srgb3, 3, 12, encode[VTX_SRGB8X3], 0)
DEFINE_VECTOR_KERNEL(encode_srgb4, encode_srgb4, 4, 16, encode[VTX_SRGB8X4], 0)
DEFINE_VECTOR_KERNEL(encode_shared, encode_shared, 4, 12, encode[VTX_UFLOAT9_9_9_E5], 0)
DEFINE_VECTOR_KERNEL(decode_shared, decode_shared, 12, 4, decode[VTX_UFLOAT9_9_9_E5], 0)

static void use_vector_colours(vtx_kernels *kernels) {
    kernels->encode[VTX_SRGB8X3] = vector_encode_srgb3;
    kernels->encode[VTX_SRGB8X4] = vector_encode_srgb4;
    kernels->encode[VTX_UFLOAT9_9_9_E5] = vector_encode_shared;
    kernels->decode[VTX_UFLOAT9_9_9_E5] = vector_decode_shared;
}

#endif
