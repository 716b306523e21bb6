#include "writer/kernels/sets.h"

#if VTX_HAS_AVX2
#include "writer/kernels/avx512_indices.h"
#include "writer/kernels/avx512_pixels.h"

void vtx_use_avx512_extras(vtx_kernels *kernels) {
    zmm_use_extra_pixels(kernels);
    zmm_use_extra_indices(&kernels->indices);
}
#endif
