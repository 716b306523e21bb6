/* Asks the CPU which of the built-in kernel sets it runs. */
#include "writer/kernels/dispatch.h"
#include "writer/kernels/sets.h"

#if VTX_HAS_AVX2
typedef struct cpuid_leaf {
    unsigned eax, ebx, ecx, edx;
} cpuid_leaf;

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>

static cpuid_leaf read_cpuid(unsigned number) {
    int words[4];
    __cpuidex(words, (int)number, 0);
    return (cpuid_leaf){(unsigned)words[0], (unsigned)words[1], (unsigned)words[2], 0};
}

static unsigned saved_registers(void) {
    return (unsigned)_xgetbv(0);
}
#else
#include <cpuid.h>

static cpuid_leaf read_cpuid(unsigned number) {
    cpuid_leaf leaf;
    __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
    return leaf;
}

static unsigned saved_registers(void) {
    unsigned low = 0;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#endif

static bool has_all_bits(unsigned word, unsigned bits) {
    return (word & bits) == bits;
}

/* The operating system must also save the registers when it switches threads. */
unsigned vtx_detect_cpu(void) {
    const unsigned fma_osxsave_avx_f16c = 1U << 12 | 1U << 27 | 1U << 28 | 1U << 29;
    const unsigned avx2 = 1U << 5;
    const unsigned xmm_ymm = 0x06;
    if (read_cpuid(0).eax < 7 || !has_all_bits(read_cpuid(1).ecx, fma_osxsave_avx_f16c))
        return 0;
    const cpuid_leaf extended = read_cpuid(7);
    if (!has_all_bits(saved_registers(), xmm_ymm) || !has_all_bits(extended.ebx, avx2))
        return 0;
    const unsigned bmi2_f_dq_bw_vl = 1U << 8 | 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
    const unsigned vbmi = 1U << 1;
    const unsigned masks_zmm = 0xe0;
    const bool has_avx512 = has_all_bits(saved_registers(), masks_zmm) &&
                            has_all_bits(extended.ebx, bmi2_f_dq_bw_vl) &&
                            has_all_bits(extended.ecx, vbmi);
    return VTX_CPU_AVX2 | (has_avx512 ? VTX_CPU_AVX512 : 0);
}

#else
/* NEON is part of every AArch64, and a WebAssembly module with SIMD loads only where it runs. */
unsigned vtx_detect_cpu(void) {
    return VTX_HAS_NEON ? VTX_CPU_NEON : VTX_HAS_WASM_SIMD ? VTX_CPU_WASM_SIMD : 0;
}
#endif
