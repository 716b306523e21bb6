/* Makes the compiler round each floating-point operation as the source has it, whatever flags the
 * library is built with. A fused multiply-add, for one, would change the last bit of scale and bias
 * from one CPU to the next. compiler.h includes this, so it comes before any arithmetic. */
#ifndef VTX_CORE_BASE_EXACT_FLOATS_H
#define VTX_CORE_BASE_EXACT_FLOATS_H

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "-ffast-math and -Ofast would change libvtxlayout's results: give its files -fno-fast-math"
#endif

#if defined(__clang__)
/* The first pragma undoes the parts of -ffast-math that define no macro. Clang 14 has it only for
 * some CPUs. */
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(precise, on)
#pragma clang diagnostic pop
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#if defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "Unsafe math options would change libvtxlayout's results: give its files -fno-fast-math"
#endif
#pragma GCC optimize("fp-contract=off") /* GCC ignores the standard pragma */
#if __FLT_EVAL_METHOD__ == 2
/* Outside ISO mode, a cast or an assignment would not round the x87's wider results. */
#pragma GCC optimize("excess-precision=standard")
#endif
#elif defined(_MSC_VER)
#pragma float_control(precise, on) /* undoes /fp:fast */
#pragma fp_contract(off)
#else
#pragma STDC FP_CONTRACT OFF
#endif

/* Clang's -ffp-contract=fast overrides the pragma, and defines no macro. So where a product that
 * is not exact goes on to be added, this hides the variable's origin from the optimiser. It emits
 * no instruction. */
#if defined(__clang__) && defined(__SSE2_MATH__)
#define VTX_UNFUSE(product) __asm__("" : "+x"(product))
#elif defined(__clang__) && defined(__aarch64__)
#define VTX_UNFUSE(product) __asm__("" : "+w"(product))
#elif defined(__clang__) && !defined(__wasm__)
#define VTX_UNFUSE(product) __asm__("" : "+m"(product))
#else
#define VTX_UNFUSE(product) ((void)0)
#endif

/* That also stops the vectoriser, so plain C does without it on an x86 that cannot fuse. */
#if defined(__SSE2_MATH__) && !defined(__FMA__) && !defined(__FMA4__) && !defined(__AVX512F__)
#define VTX_UNFUSE_SCALAR(product) ((void)0)
#else
#define VTX_UNFUSE_SCALAR(product) VTX_UNFUSE(product)
#endif

static inline float vtx_unfused_product(float a, float b) {
    float product = a * b;
    VTX_UNFUSE_SCALAR(product);
    return product;
}

#endif
