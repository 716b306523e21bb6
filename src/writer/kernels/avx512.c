#include "writer/kernels/sets.h"

#if VTX_HAS_AVX2
#include "writer/kernels/avx512_indices.h"
#include "writer/kernels/avx512_pixels.h"
#include "writer/kernels/avx512_shuffle.h"
#include "writer/kernels/avx512_values.h"

void vtx_use_avx512(vtx_kernels *kernels) {
    kernels->name = "avx512";
    kernels->has_masks = true;
    kernels->affine_doubles = zmm_affine_doubles;
    kernels->decode_strided = zmm_decode_strided;
    zmm_use_indices(&kernels->indices);
    zmm_use_pixels(kernels);
    kernels->choose_builders = zmm_choose_builders;
}
#endif
