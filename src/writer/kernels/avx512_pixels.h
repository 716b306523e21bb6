/* The pixel kernels on AVX-512. Masked loads and stores take the ends of a row. */
#ifndef VTX_WRITER_KERNELS_AVX512_PIXELS_H
#define VTX_WRITER_KERNELS_AVX512_PIXELS_H

#include "writer/kernels/avx512.h"
#include "writer/kernels/colour.h"

ZMM_INLINE __m512i zmm_load_first(const uint8_t *from, size_t size) {
    return _mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, (unsigned)size), from);
}

ZMM_INLINE void zmm_store_first(uint8_t *to, size_t size, __m512i bytes) {
    _mm512_mask_storeu_epi8(to, _bzhi_u64(UINT64_MAX, (unsigned)size), bytes);
}

/* Runs `step` on as many pixels at a time as fit a register on both sides. While a whole register
 * lies inside both rows it needs no mask: the next store overwrites what this one has too much. */
#define ZMM_EACH_REGISTER(to_size, from_size, step)                                                \
    do {                                                                                           \
        const size_t sizes[2] = {to_size, from_size};                                              \
        const size_t pixels = ZMM_SIZE / VTX_MAX(sizes[0], sizes[1]);                              \
        const size_t reach = (ZMM_SIZE - 1) / VTX_MIN(sizes[0], sizes[1]) + 1;                     \
        for (; count >= reach + 3 * pixels; count -= 4 * pixels)                                   \
            ZMM_FOR(i, 4) {                                                                        \
                const __m512i input = _mm512_loadu_si512(from);                                    \
                _mm512_storeu_si512(to, step);                                                     \
                to += pixels * (to_size), from += pixels * (from_size);                            \
            }                                                                                      \
        for (size_t length = 0; count > 0; count -= length) {                                      \
            length = VTX_MIN(count, pixels);                                                       \
            const __m512i input = zmm_load_first(from, length * (from_size));                      \
            zmm_store_first(to, length *(to_size), step);                                          \
            to += length * (to_size), from += length * (from_size);                                \
        }                                                                                          \
    } while (0)

ZMM_INLINE void zmm_reorder_sized(uint8_t *to, const uint8_t *from, size_t count,
                                  const vtx_reordering *order, size_t to_size, size_t from_size) {
    const __m512i pick = _mm512_loadu_si512(order->pick);
    const __m512i fill = _mm512_loadu_si512(order->fill);
    const __mmask64 picked = ~_mm512_movepi8_mask(pick);
    ZMM_EACH_REGISTER(to_size, from_size, _mm512_mask_permutexvar_epi8(fill, picked, pick, input));
}

ZMM_KERNEL void zmm_reorder(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                            const vtx_reordering *order) {
    if (order->to_size == 4 && order->from_size == 4)
        zmm_reorder_sized(to, from, count, order, 4, 4);
    else if (order->to_size == 4 && order->from_size == 3)
        zmm_reorder_sized(to, from, count, order, 4, 3);
    else
        zmm_reorder_sized(to, from, count, order, order->to_size, order->from_size);
}

ZMM_INLINE __m512i zmm_unorm8_products(__m512i a, __m512i b) {
    const __m512i products = _mm512_add_epi16(_mm512_mullo_epi16(a, b), _mm512_set1_epi16(128));
    return _mm512_mulhi_epu16(products, _mm512_set1_epi16(257));
}

/* As block_multiply_bytes. */
ZMM_INLINE __m512i zmm_times_byte_alpha(__m512i pixels) {
    const __m512i high = _mm512_srli_epi16(pixels, 8);
    const __m512i alpha = _mm512_shuffle_epi8(
        high, _mm512_set4_epi32(0x0f0e0f0e, 0x0b0a0b0a, 0x07060706, 0x03020302));
    const __m512i even = _mm512_and_si512(pixels, _mm512_set1_epi16(0xff));
    const __m512i odd = _mm512_or_si512(high, _mm512_set1_epi32(0x00ff0000));
    return _mm512_or_si512(zmm_unorm8_products(even, alpha),
                           _mm512_slli_epi16(zmm_unorm8_products(odd, alpha), 8));
}

ZMM_KERNEL void zmm_multiply_bytes(uint8_t *restrict to, const uint8_t *restrict from,
                                   size_t count) {
    ZMM_EACH_REGISTER(4, 4, zmm_times_byte_alpha(input));
}

#define ZMM_COLOUR_LANES 0x7777

ZMM_INLINE __m512i zmm_times_float_alpha(__m512i input) {
    const __m512 pixels = _mm512_castsi512_ps(input);
    const __m512 products = _mm512_mul_ps(pixels, _mm512_shuffle_ps(pixels, pixels, 0xff));
    const __m512i colours = _mm512_mask_mov_epi32(
        _mm512_set1_epi32(VTX_QUIET_NAN), _mm512_cmp_ps_mask(products, products, _CMP_ORD_Q),
        _mm512_castps_si512(products));
    return _mm512_mask_mov_epi32(input, ZMM_COLOUR_LANES, colours);
}

ZMM_KERNEL void zmm_multiply_floats(uint8_t *restrict to, const uint8_t *restrict from,
                                    size_t count) {
    ZMM_EACH_REGISTER(16, 16, zmm_times_float_alpha(input));
}

/* As srgb_lanes, on four pixels. A lane's bit in *doubts is set if its code is not certain. */
ZMM_INLINE __m512i zmm_srgb_codes(__m512i floats, __mmask16 *doubts) {
    const __m512 values = _mm512_castsi512_ps(floats);
    const __m512 linear =
        _mm512_min_ps(_mm512_max_ps(values, _mm512_set1_ps(0)), _mm512_set1_ps(1));
    const __m512 root = _mm512_sqrt_ps(_mm512_sqrt_ps(linear));
    __m512 curve = _mm512_set1_ps(vtx_srgb_curve[0]);
    ZMM_FOR(i, VTX_SRGB_TERMS - 1)
    curve = _mm512_fmadd_ps(curve, root, _mm512_set1_ps(vtx_srgb_curve[i + 1]));
    const __m512 estimate = _mm512_mask_mov_ps(
        curve, _mm512_cmp_ps_mask(linear, _mm512_set1_ps(VTX_SRGB_KNEE), _CMP_LT_OQ),
        _mm512_mul_ps(linear, _mm512_set1_ps(VTX_SRGB_SLOPE)));
    const __m512 rounder = _mm512_set1_ps(0x1.8p23F);
    const __m512 low =
        _mm512_add_ps(_mm512_sub_ps(estimate, _mm512_set1_ps(VTX_SRGB_DOUBT)), rounder);
    const __m512 high =
        _mm512_add_ps(_mm512_add_ps(estimate, _mm512_set1_ps(VTX_SRGB_DOUBT)), rounder);
    *doubts = _mm512_cmp_ps_mask(low, high, _CMP_LT_OQ) & ZMM_COLOUR_LANES;
    const __m512 alpha = _mm512_fmadd_ps(linear, _mm512_set1_ps(255), rounder);
    return _mm512_castps_si512(_mm512_mask_mov_ps(alpha, ZMM_COLOUR_LANES, high));
}

ZMM_KERNEL void zmm_encode_srgb4(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    const __m512i low_bytes = _mm512_set4_epi32(0x3c383430, 0x2c282420, 0x1c181410, 0x0c080400);
    for (; count >= 4; count -= 4, to += 16, from += ZMM_SIZE) {
        __mmask16 doubts;
        const __m512i codes = zmm_srgb_codes(_mm512_loadu_si512(from), &doubts);
        if (VTX_LIKELY(doubts == 0))
            _mm_storeu_si128((void *)to,
                             _mm512_castsi512_si128(_mm512_permutexvar_epi8(low_bytes, codes)));
        else
            vtx_portable_kernels.encode[VTX_SRGB8X4](to, from, 4);
    }
    vtx_portable_kernels.encode[VTX_SRGB8X4](to, from, count);
}

typedef struct zmm_repacking {
    __m512i spread, gather; /* between packed pixels and 32-bit lanes */
    __m512i fill, from_shift[4], from_mask[4], to_shift[4];
    __m512 ratio[4];
} zmm_repacking;

ZMM_INLINE __m512i zmm_repack_words(__m512i input, const zmm_repacking *fields) {
    const __m512i words = _mm512_permutexvar_epi8(fields->spread, input);
    __m512i output = fields->fill;
    ZMM_FOR(c, 4) {
        const __m512i codes =
            _mm512_and_si512(_mm512_srlv_epi32(words, fields->from_shift[c]), fields->from_mask[c]);
        const __m512 nearest =
            _mm512_fmadd_ps(_mm512_cvtepi32_ps(codes), fields->ratio[c], _mm512_set1_ps(0x1.8p23F));
        const __m512i field =
            _mm512_and_si512(_mm512_castps_si512(nearest), _mm512_set1_epi32(0x3ff));
        output = _mm512_or_si512(output, _mm512_sllv_epi32(field, fields->to_shift[c]));
    }
    return _mm512_permutexvar_epi8(fields->gather, output);
}

ZMM_KERNEL void zmm_repack(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                           const vtx_repacking *given) {
    const size_t to_size = given->to_size;
    const size_t from_size = given->from_size;
    const __m512i lane = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    /* Lane i starts at byte i * from_size. Of the output's lanes, each then takes 4 / to_size. */
    const int32_t first_bytes = to_size == 4 ? 0x03020100 : to_size == 2 ? 0x05040100 : 0x0c080400;
    zmm_repacking fields;
    fields.spread =
        _mm512_add_epi8(_mm512_mullo_epi32(lane, _mm512_set1_epi32(0x01010101 * (int)from_size)),
                        _mm512_set1_epi32(0x03020100));
    fields.gather =
        _mm512_add_epi8(_mm512_mullo_epi32(lane, _mm512_set1_epi32(0x10101010 / (int)to_size)),
                        _mm512_set1_epi32(first_bytes));
    fields.fill = _mm512_set1_epi32((int32_t)given->fill);
    ZMM_FOR(c, 4) {
        fields.from_shift[c] = _mm512_set1_epi32(given->from_shift[c]);
        fields.from_mask[c] = _mm512_set1_epi32((int32_t)given->from_mask[c]);
        fields.to_shift[c] = _mm512_set1_epi32(given->to_shift[c]);
        fields.ratio[c] = _mm512_set1_ps(given->ratio[c]);
    }
    for (size_t done = 0; done < count; done += 16) {
        const size_t length = VTX_MIN(count - done, 16);
        const __m512i input = zmm_load_first(from + done * from_size, length * from_size);
        zmm_store_first(to + done * to_size, length * to_size, zmm_repack_words(input, &fields));
    }
}

static inline void zmm_use_pixels(vtx_kernels *kernels) {
    kernels->encode[VTX_SRGB8X4] = zmm_encode_srgb4;
    kernels->pixels.reorder = zmm_reorder;
}

static inline void zmm_use_extra_pixels(vtx_kernels *kernels) {
    kernels->pixels.repack = zmm_repack;
    kernels->pixels.multiply_bytes = zmm_multiply_bytes;
    kernels->pixels.multiply_floats = zmm_multiply_floats;
}

#endif
