/* The kernel sets that this compiler can build. Each set's file is empty for any other CPU, so a
 * build compiles all of them, with no flags. Define VTX_NO_SIMD to keep only the portable set.
 *
 * A CPU family has one set that is written over the primitives of primitive.h, so those names are
 * defined once in any build. A further set of the family, such as AVX-512, has names of its own. */
#ifndef VTX_WRITER_KERNELS_SETS_H
#define VTX_WRITER_KERNELS_SETS_H

#include "writer/kernels/kernels.h"

#if !defined(VTX_NO_SIMD) && (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define VTX_HAS_AVX2 1
#else
#define VTX_HAS_AVX2 0
#endif

#if !defined(VTX_NO_SIMD) && (defined(__aarch64__) || defined(_M_ARM64)) && !defined(__AARCH64EB__)
#define VTX_HAS_NEON 1
#else
#define VTX_HAS_NEON 0
#endif

/* WebAssembly cannot ask at run time, so there the compiler's -msimd128 decides. */
#if !defined(VTX_NO_SIMD) && defined(__wasm_simd128__)
#define VTX_HAS_WASM_SIMD 1
#else
#define VTX_HAS_WASM_SIMD 0
#endif

/* Each overwrites the entries that its set has, and the name. */
void vtx_use_portable(vtx_kernels *kernels);
void vtx_use_avx2(vtx_kernels *kernels);
void vtx_use_avx512(vtx_kernels *kernels);
void vtx_use_avx512_extras(vtx_kernels *kernels);
void vtx_use_neon(vtx_kernels *kernels);
void vtx_use_wasm(vtx_kernels *kernels);

/* The first call gives `add` each table, with the VTX_CPU_ bits of the sets that are in it. */
void vtx_extend_tables(void (*add)(vtx_kernels *kernels, unsigned features));

#endif
