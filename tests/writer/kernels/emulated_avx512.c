/* The AVX-512 kernels on any CPU with AVX2. Linked before the library, this file stands in for its
 * AVX-512 files, built over SIMDe, and for its cpu.c. It also has the intrinsics that SIMDe lacks.
 */
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#include "writer/kernels/dispatch.h"
#include "writer/kernels/scalar.h"

typedef union zmm_lanes {
    simde__m512i whole;
    simde__m512 floats;
    simde__m256i low_half;
    simde__m128i low_quarter;
    float f32[16];
    uint32_t u32[16];
    int32_t i32[16];
    uint16_t u16[32];
    uint8_t u8[64];
    int8_t i8[64];
} zmm_lanes;

/* Defines an intrinsic that sets each of `count` lanes of its result to an expression of i. */
#define LANEWISE(Result, result, name, parameters, lane, count, expression)                        \
    static inline Result name parameters {                                                         \
        zmm_lanes out = {0};                                                                       \
        for (int i = 0; i < (count); i++)                                                          \
            out.lane[i] = (expression);                                                            \
        return out.result;                                                                         \
    }
#define INTS(vector) ((zmm_lanes){.whole = (vector)})
#define FLOATS(vector) ((zmm_lanes){.floats = (vector)})
#define HALF(vector) ((zmm_lanes){.low_half = (vector)})
#define QUARTER(vector) ((zmm_lanes){.low_quarter = (vector)})
#define BITS_BELOW(mask, i) __builtin_popcount((mask) & ((1U << (i)) - 1))

/* clang-format off */
LANEWISE(simde__m512i, whole, load_masked, (uint64_t mask, const void *from, int unit),
         u8, 64, mask >> i / unit & 1 ? ((const uint8_t *)from)[i] : 0)
LANEWISE(simde__m256i, low_half, to_halves, (simde__m512 a),
         u16, 16, vtx_half_from_bits(FLOATS(a).u32[i]))
LANEWISE(simde__m512, floats, from_halves, (simde__m256i a),
         u32, 16, vtx_bits_from_half(HALF(a).u16[i]))
LANEWISE(simde__m256i, low_half, low_shorts, (simde__m512i a), u16, 16, INTS(a).u32[i])
LANEWISE(simde__m128i, low_quarter, low_bytes, (simde__m512i a), u8, 16, INTS(a).u32[i])
LANEWISE(simde__m512i, whole, from_bytes, (simde__m128i a), u32, 16, QUARTER(a).u8[i])
LANEWISE(simde__m512i, whole, from_signed_bytes, (simde__m128i a), i32, 16, (int32_t)QUARTER(a).i8[i])
LANEWISE(simde__m512, floats, from_integers, (simde__m512i a), f32, 16, (float)INTS(a).i32[i])
LANEWISE(simde__m512i, whole, shift_signed, (simde__m512i a, simde__m512i bits),
         i32, 16, INTS(a).i32[i] >> INTS(bits).i32[i])
LANEWISE(simde__m512i, whole, high_product, (simde__m512i a, simde__m512i b),
         u16, 32, (uint32_t)INTS(a).u16[i] * INTS(b).u16[i] >> 16)
LANEWISE(simde__m512i, whole, expand, (simde__m512i rest, unsigned mask, simde__m512i a),
         u32, 16, mask >> i & 1 ? INTS(a).u32[BITS_BELOW(mask, i)] : INTS(rest).u32[i])
/* SIMDe's rounds twice. */
LANEWISE(simde__m512, floats, fused, (simde__m512 a, simde__m512 b, simde__m512 c, float sign),
         f32, 16, fmaf(sign * FLOATS(a).f32[i], FLOATS(b).f32[i], FLOATS(c).f32[i]))
/* clang-format on */

static inline void store_masked(void *to, uint64_t mask, simde__m512i bytes) {
    for (int i = 0; i < 64; i++)
        if (mask >> i & 1)
            ((uint8_t *)to)[i] = INTS(bytes).u8[i];
}

static inline uint32_t equal_shorts(simde__m512i a, simde__m512i b) {
    uint32_t mask = 0;
    for (int i = 0; i < 32; i++)
        mask |= (uint32_t)(INTS(a).u16[i] == INTS(b).u16[i]) << i;
    return mask;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
#undef _mm512_fmadd_ps
#undef _mm512_fnmadd_ps
#undef _mm512_fixupimm_round_ps
#define _bzhi_u64(bits, count) ((count) < 64 ? (bits) & ((UINT64_C(1) << (count)) - 1) : (bits))
#define _mm512_cmpeq_epi16_mask equal_shorts
#define _mm512_cvt_roundps_ph(a, rounding) to_halves(a)
#define _mm512_cvtps_ph(a, rounding) to_halves(a)
#define _mm512_cvtepi32_epi16 low_shorts
#define _mm512_cvtepi32_epi8 low_bytes
#define _mm512_cvtepi32_ps from_integers
#define _mm512_cvtepi8_epi32 from_signed_bytes
#define _mm512_cvtepu8_epi32 from_bytes
#define _mm512_cvtph_ps from_halves
#define _mm512_fixupimm_round_ps(a, b, table, flags, rounding)                                     \
    simde_mm512_fixupimm_ps(a, b, table, flags)
#define _mm512_fmadd_ps(a, b, c) fused(a, b, c, 1)
#define _mm512_fmadd_round_ps(a, b, c, rounding) fused(a, b, c, 1)
#define _mm512_fnmadd_ps(a, b, c) fused(a, b, c, -1)
#define _mm512_mask_expand_epi32 expand
#define _mm512_mask_storeu_epi8 store_masked
#define _mm512_maskz_loadu_epi32(mask, from) load_masked(mask, from, 4)
#define _mm512_maskz_loadu_epi8(mask, from) load_masked(mask, from, 1)
#define _mm512_mulhi_epu16 high_product
#define _mm512_srav_epi32 shift_signed
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

#define __mmask16 simde__mmask16 /* NOLINT */
#define __mmask64 simde__mmask64 /* NOLINT */
#define VTX_EMULATED_AVX512
#include "writer/kernels/avx512.c"        /* NOLINT(bugprone-suspicious-include) */
#include "writer/kernels/avx512_extras.c" /* NOLINT(bugprone-suspicious-include) */

unsigned vtx_detect_cpu(void) {
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    return has_avx2 ? VTX_CPU_AVX2 | VTX_CPU_AVX512 : 0;
}
