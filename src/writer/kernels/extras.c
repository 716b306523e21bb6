/* The kernels that only rows and index buffers use, in an object file of their own. */
#include "writer/kernels/dispatch.h"
#include "writer/kernels/portable_indices.h"
#include "writer/kernels/portable_pixels.h"
#include "writer/kernels/sets.h"

#if VTX_HAS_AVX2
#include "writer/kernels/avx2.h"
#elif VTX_HAS_NEON
#include "writer/kernels/neon.h"
#elif VTX_HAS_WASM_SIMD
#include "writer/kernels/wasm.h"
#endif

#ifdef LANES
#include "writer/kernels/vector_indices.h"
#include "writer/kernels/vector_pixels.h"
#endif

static void add_extras(vtx_kernels *kernels, VTX_UNUSED unsigned features) {
    use_extra_portable_pixels(&kernels->pixels);
    use_extra_portable_indices(&kernels->indices);
#ifdef LANES
    if (features != 0) {
        use_extra_vector_pixels(&kernels->pixels);
        use_extra_vector_indices(&kernels->indices);
    }
#endif
#if VTX_HAS_AVX2
    if (features & VTX_CPU_AVX512)
        vtx_use_avx512_extras(kernels);
#endif
}

const vtx_kernels *vtx_kernels_with_extras(void) {
    vtx_extend_tables(add_extras);
    return vtx_kernels_get();
}
