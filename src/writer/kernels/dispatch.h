/* Which kernel set runs. */
#ifndef VTX_WRITER_KERNELS_DISPATCH_H
#define VTX_WRITER_KERNELS_DISPATCH_H

enum {
    VTX_CPU_AVX2 = 1, /* with F16C and FMA */
    VTX_CPU_NEON = 2,
    VTX_CPU_AVX512 = 4, /* with BW, DQ, VL and VBMI */
    VTX_CPU_WASM_SIMD = 8
};

/* The VTX_CPU_ bits of the sets that are built in and that this CPU runs. */
unsigned vtx_cpu_features(void);
unsigned vtx_detect_cpu(void); /* the same, asking the CPU each time */

/* For tests and benchmarks: from now on, use the best set in `mask`; 0 leaves the portable one.
 * A converter keeps the set that it was created with. */
void vtx_cpu_set_mask(unsigned mask);

/* From this many bytes on, a call's output goes past the cache. By default that is where its input
 * and output together outgrow a large last-level cache. Tests lower it, to stream small outputs. */
#define VTX_DEFAULT_STREAMING_THRESHOLD (16U << 20)
unsigned vtx_streaming_threshold(void);
void vtx_set_streaming_threshold(unsigned bytes);

#endif
