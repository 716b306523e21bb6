/* What x86 compilers need to use AVX in single functions of a program that is built without it. */
#ifndef VTX_WRITER_KERNELS_X86_H
#define VTX_WRITER_KERNELS_X86_H

#include <immintrin.h>

#if defined(__GNUC__) || defined(__clang__)
#define VTX_X86_TARGET(features) __attribute__((target(features)))
#else
#define VTX_X86_TARGET(features)
#endif

/* clang-cl's immintrin.h leaves out what the command line does not enable. The order matters. */
#if defined(__clang__) && defined(_MSC_VER)
/* clang-format off */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <f16cintrin.h>
#include <fmaintrin.h>
#include <bmi2intrin.h>
#include <avx512fintrin.h>
#include <avx512vlintrin.h>
#include <avx512bwintrin.h>
#include <avx512dqintrin.h>
#include <avx512vlbwintrin.h>
#include <avx512vbmiintrin.h>
/* clang-format on */
#endif

/* gcc for Windows spills vector registers with aligned moves, to a stack that it does not align for
 * them. These assembler macros turn each such move into its unaligned twin. */
#if (defined(_WIN32) || defined(__CYGWIN__)) && defined(__GNUC__) && !defined(__clang__)
#define VTX_UNALIGN(aligned, unaligned)                                                            \
    ".macro " aligned " operands:vararg\n" unaligned " \\operands\n.endm\n"
/* clang-format off */
__asm__(".ifndef vtx_moves_are_unaligned\n"
        ".set vtx_moves_are_unaligned, 1\n"
        VTX_UNALIGN("vmovaps", "vmovups")
        VTX_UNALIGN("vmovapd", "vmovupd")
        VTX_UNALIGN("vmovdqa", "vmovdqu")
        VTX_UNALIGN("vmovdqa32", "vmovdqu32")
        VTX_UNALIGN("vmovdqa64", "vmovdqu64")
        ".endif\n");
/* clang-format on */
#endif

#endif
