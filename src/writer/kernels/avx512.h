/* What the AVX-512 kernels share. They overwrite entries of the AVX2 set. A test may define
 * VTX_EMULATED_AVX512 and supply the intrinsics itself, to run them on any CPU. */
#ifndef VTX_WRITER_KERNELS_AVX512_H
#define VTX_WRITER_KERNELS_AVX512_H

#include "core/base/arithmetic.h"
#include "core/base/compiler.h"
#include "writer/kernels/kernels.h"

#ifdef VTX_EMULATED_AVX512
#define ZMM_KERNEL static
#define ZMM_INLINE static inline
#else
#include "writer/kernels/x86.h"
#define ZMM_TARGET                                                                                 \
    VTX_X86_TARGET("avx2,f16c,fma,bmi2,avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi")
#define ZMM_KERNEL static ZMM_TARGET
#define ZMM_INLINE static VTX_ALWAYS_INLINE ZMM_TARGET
#endif

#define ZMM_SIZE 64
#define ZMM_FOR(i, count) VTX_UNROLL for (size_t i = 0; (i) < (count); (i)++)

/* The bits of `mask` that stand for the first `size` bytes. The size may be negative, or large. */
ZMM_INLINE uint64_t zmm_first_bytes(uint64_t mask, ptrdiff_t size) {
    return _bzhi_u64(mask, (unsigned)VTX_MAX(VTX_MIN(size, ZMM_SIZE), 0));
}

ZMM_INLINE __m512 zmm_repeat_floats(const float four[4]) {
    return _mm512_broadcast_f32x4(_mm_loadu_ps(four));
}

/* The shuffles' arithmetic names its own rounding and raises no exception, so it gives the same
 * codes in any floating-point mode. */
#define ZMM_QUIETLY (_MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC)

/* Neither gcc nor clang makes this intrinsic quiet when asked to. */
ZMM_INLINE __m512i zmm_halve(__m512i floats) {
#if (defined(__GNUC__) || defined(__clang__)) && !defined(VTX_EMULATED_AVX512)
    __m256i halves;
    __asm__("vcvtps2ph $0, %{sae%}, %1, %0" : "=v"(halves) : "v"(floats));
    return _mm512_castsi256_si512(halves);
#else
    return _mm512_castsi256_si512(_mm512_cvt_roundps_ph(_mm512_castsi512_ps(floats), ZMM_QUIETLY));
#endif
}

/* In a loop with branches, gcc would build each constant anew, through an integer register. So it
 * is not told what this one is. */
ZMM_INLINE __m512i zmm_kept_constant(uint32_t bits, bool is_kept) {
    __m512i constant = _mm512_set1_epi32((int32_t)bits);
#if defined(__GNUC__) && !defined(VTX_EMULATED_AVX512)
    if (is_kept)
        __asm__("" : "+v"(constant));
#endif
    (void)is_kept;
    return constant;
}

typedef struct zmm_constants {
    __m512i nans_to_zero; /* for vfixupimm, an answer for each class of float */
    __m512i one;
    __m512i rounder; /* 1.5 * 2^23, as in rounded_product */
    __m512i xz_picks, yw_picks, yw_bits;
} zmm_constants;

ZMM_INLINE zmm_constants zmm_load_constants(bool for_loop) {
    return (zmm_constants){
        zmm_kept_constant(0x11111188, for_loop), zmm_kept_constant(0x3f800000, for_loop),
        zmm_kept_constant(0x4b400000, for_loop), zmm_kept_constant(0x09080100, for_loop),
        zmm_kept_constant(0x0c050400, for_loop), zmm_kept_constant(0xc00ffc00, for_loop)};
}

/* As normalize_lanes: the code is in each lane's low bits. The clamps compare bits, which more of
 * the CPU's ports can do than compare floats; `lowest` is -1 or -0. */
ZMM_INLINE __m512i zmm_normalize(__m512i floats, __m512 lowest, __m512 largest_code,
                                 const zmm_constants *constants) {
    const __m512 values = _mm512_castsi512_ps(floats);
#if defined(__GNUC__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion" /* in gcc's own macro, at -O0 */
#endif
    const __m512 numbers =
        _mm512_fixupimm_round_ps(values, values, constants->nans_to_zero, 0, _MM_FROUND_NO_EXC);
#if defined(__GNUC__)
#pragma GCC diagnostic pop
#endif
    const __m512i below = _mm512_min_epi32(_mm512_castps_si512(numbers), constants->one);
    const __m512i clamped = _mm512_min_epu32(below, _mm512_castps_si512(lowest));
    return _mm512_castps_si512(_mm512_fmadd_round_ps(_mm512_castsi512_ps(clamped), largest_code,
                                                     _mm512_castsi512_ps(constants->rounder),
                                                     ZMM_QUIETLY));
}

/* Each four codes become a 10-10-10-2 word, in the first of their lanes. Shifted by 0, 2, 4 and 6,
 * the fields lie on byte boundaries; x and z then move into place, and y and w between them. */
ZMM_INLINE __m512i zmm_pack(__m512i codes, const zmm_constants *constants) {
    const __m512i shifted = _mm512_sllv_epi32(codes, _mm512_set4_epi32(6, 4, 2, 0));
    const __m512i xz = _mm512_shuffle_epi8(shifted, constants->xz_picks);
    const __m512i yw = _mm512_shuffle_epi8(shifted, constants->yw_picks);
    return _mm512_ternarylogic_epi32(xz, yw, constants->yw_bits, 0xd8); /* bits ? yw : xz */
}

#endif
