/* Conversions of single attributes on AVX-512. */
#ifndef VTX_WRITER_KERNELS_AVX512_VALUES_H
#define VTX_WRITER_KERNELS_AVX512_VALUES_H

#include "writer/kernels/avx512.h"
#include "writer/kernels/doubles.h"

/* How the values in 128 bytes become the floats of one register. */
typedef struct zmm_decoder {
    __m512i pick;        /* four bytes for each lane, from the first that has its field */
    __m512i left, right; /* the shifts that leave only the field */
    __m512 high, low;    /* the reciprocal of the largest code, as in exact_quotient */
} zmm_decoder;

ZMM_INLINE __m512i zmm_by_component(__m512i component, const int four[4]) {
    return _mm512_permutexvar_epi32(component, _mm512_maskz_loadu_epi32(0xf, four));
}

ZMM_INLINE zmm_decoder zmm_decoder_for(const vtx_coded_vector *format, size_t stride) {
    static const int32_t reciprocals[] = {0, 256, 128, 86, 64}; /* in 256ths */
    const __m512i lane = _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    const __m512i one = _mm512_set1_epi32(1);
    const __m512i value = _mm512_srli_epi32(
        _mm512_mullo_epi16(lane, _mm512_set1_epi32(reciprocals[format->components])), 8);
    const __m512i component =
        _mm512_sub_epi32(lane, _mm512_mullo_epi16(value, _mm512_set1_epi32(format->components)));
    const __m512i shift = zmm_by_component(component, format->fields.shift);
    const __m512i bits = zmm_by_component(component, format->fields.bits);
    const __m512i byte = _mm512_add_epi32(
        _mm512_mullo_epi16(value, _mm512_set1_epi32((int32_t)stride)), _mm512_srli_epi32(shift, 3));
    const __m512i magnitude_bits =
        _mm512_sub_epi32(bits, _mm512_set1_epi32(format->fields.is_signed));
    const __m512 largest =
        _mm512_cvtepi32_ps(_mm512_sub_epi32(_mm512_sllv_epi32(one, magnitude_bits), one));
    zmm_decoder decoder;
    decoder.pick = _mm512_add_epi8(_mm512_mullo_epi32(byte, _mm512_set1_epi8(1)),
                                   _mm512_set1_epi32(0x03020100));
    decoder.right = _mm512_sub_epi32(_mm512_set1_epi32(32), bits);
    decoder.left = _mm512_sub_epi32(decoder.right, _mm512_and_si512(shift, _mm512_set1_epi32(7)));
    decoder.high = _mm512_div_ps(_mm512_set1_ps(1), largest);
    decoder.low =
        _mm512_div_ps(_mm512_fnmadd_ps(decoder.high, largest, _mm512_set1_ps(1)), largest);
    return decoder;
}

ZMM_INLINE __m512 zmm_decode(const zmm_decoder *decoder, __m512i first, __m512i second,
                             bool are_halves, bool is_signed) {
    const __m512i words = _mm512_permutex2var_epi8(first, decoder->pick, second);
    if (are_halves)
        return _mm512_cvtph_ps(_mm512_cvtepi32_epi16(words));
    const __m512i top = _mm512_sllv_epi32(words, decoder->left);
    const __m512 codes = _mm512_cvtepi32_ps(is_signed ? _mm512_srav_epi32(top, decoder->right)
                                                      : _mm512_srlv_epi32(top, decoder->right));
    const __m512 quotient =
        _mm512_fmadd_ps(codes, decoder->high, _mm512_mul_ps(codes, decoder->low));
    return is_signed ? _mm512_max_ps(quotient, _mm512_set1_ps(-1)) : quotient;
}

ZMM_INLINE __m512i zmm_load_within(const uint8_t *from, ptrdiff_t size) {
    return _mm512_maskz_loadu_epi8(zmm_first_bytes(UINT64_MAX, size), from);
}

/* Each store's unused lanes are overwritten by the next. The last few are masked. */
ZMM_INLINE void zmm_decode_all(uint8_t *to, const uint8_t *from, size_t stride, size_t count,
                               const vtx_coded_vector *format, bool are_halves, bool is_signed) {
    const zmm_decoder decoder = zmm_decoder_for(format, stride);
    const size_t at_once =
        VTX_MIN(16U / format->components, (2U * ZMM_SIZE - format->size) / (uint32_t)stride + 1);
    const ptrdiff_t to_step = (ptrdiff_t)(at_once * sizeof(float) * format->components);
    const ptrdiff_t from_step = (ptrdiff_t)(at_once * stride);
    const ptrdiff_t to_size = (ptrdiff_t)(count * sizeof(float) * format->components);
    const ptrdiff_t from_size = (ptrdiff_t)((count - 1) * stride + format->size);
    /* Below this, 128 bytes can be read, and 16 values are left to write. */
    const ptrdiff_t roomy = from_size - (ptrdiff_t)VTX_MAX(2 * ZMM_SIZE, 16 * stride);
    ptrdiff_t to_done = 0;
    ptrdiff_t done = 0;
    for (; done < roomy; to_done += to_step, done += from_step)
        _mm512_storeu_ps(to + to_done, zmm_decode(&decoder, _mm512_loadu_si512(from + done),
                                                  _mm512_loadu_si512(from + done + ZMM_SIZE),
                                                  are_halves, is_signed));
    for (; done < from_size; to_done += to_step, done += from_step) {
        const __m512i first = zmm_load_within(from + done, from_size - done);
        const __m512i second = zmm_load_within(from + done + ZMM_SIZE, from_size - done - ZMM_SIZE);
        _mm512_mask_storeu_epi8(
            to + to_done, zmm_first_bytes(UINT64_MAX, to_size - to_done),
            _mm512_castps_si512(zmm_decode(&decoder, first, second, are_halves, is_signed)));
    }
}

ZMM_KERNEL void zmm_decode_strided(uint8_t *to, const uint8_t *from, size_t stride, size_t count,
                                   const vtx_coded_vector *format) {
    if (format->are_halves)
        zmm_decode_all(to, from, stride, count, format, true, false);
    else if (format->fields.is_signed)
        zmm_decode_all(to, from, stride, count, format, false, true);
    else
        zmm_decode_all(to, from, stride, count, format, false, false);
}

ZMM_KERNEL void zmm_affine_doubles(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                                   const vtx_affine *affine) {
    vtx_affine_doubles(to, from, count, affine);
}

#endif
