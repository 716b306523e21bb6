#include "writer/kernels/sets.h"

#if VTX_HAS_WASM_SIMD
#include "writer/kernels/wasm.h"

#include "writer/kernels/vector_colours.h"
#include "writer/kernels/vector_indices.h"
#include "writer/kernels/vector_pixels.h"
#include "writer/kernels/vector_shuffle.h"

void vtx_use_wasm(vtx_kernels *kernels) {
    kernels->name = "simd128";
    kernels->has_slow_picks = true; /* on x86, a swizzle first has to saturate its picks */
    use_vector_flat(kernels);
    use_vector_colours(kernels);
    use_vector_pixels(&kernels->pixels);
    use_vector_indices(&kernels->indices);
    use_vector_shuffle(kernels);
}
#endif
