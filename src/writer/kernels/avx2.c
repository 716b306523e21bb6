#include "writer/kernels/sets.h"

#if VTX_HAS_AVX2
#include "writer/kernels/avx2.h"

#include "writer/kernels/vector_colours.h"
#include "writer/kernels/vector_indices.h"
#include "writer/kernels/vector_pixels.h"
#include "writer/kernels/vector_shuffle.h"

/* The ends go in words, so that no ordinary store pulls a streamed line into the cache. */
VECTOR_KERNEL void avx2_stream(uint8_t *to, const uint8_t *from, size_t size) {
    size_t done = 0;
    for (; done < size && (uintptr_t)(to + done) % 32 != 0; done += 4)
        _mm_stream_si32((void *)(to + done), (int)vtx_load_signed(from + done, 4));
    for (; size - done >= 32; done += 32)
        _mm256_stream_si256((void *)(to + done), load_column(from + done));
    for (; done < size; done += 4)
        _mm_stream_si32((void *)(to + done), (int)vtx_load_signed(from + done, 4));
}

VECTOR_KERNEL void avx2_stream_fence(void) {
    _mm_sfence();
}

/* Straight from strided words to the stream. A store to scratch memory in between would have to
 * wait for the non-temporal ones before it. Shifts past 31 are in a second word. */
PRIMITIVE size_t stream_fields(uint8_t *to, const uint8_t *from, size_t stride, size_t count,
                               size_t components, vtx_bitfields fields, bool are_halves) {
    size_t done = 0;
    for (; count - done >= LANES; done += LANES, from += LANES * stride) {
        lanes planes[4];
        uint8_t vectors[4 * VTX_COLUMN];
        FOR_UNROLLED(i, components) {
            const lanes words = load_cells(from + fields.shift[i] / 32 * 4, stride, 4);
            const int shift = fields.shift[i] % 32;
            planes[i] = are_halves ? f_from_half(bitfield_lanes(words, shift, 16, false))
                                   : decode_field(words, shift, fields.bits[i], fields.is_signed);
        }
        if (components == 2)
            store_planes2(vectors, planes);
        else if (components == 3)
            store_planes3(vectors, planes);
        else
            store_planes4(vectors, planes);
        FOR_UNROLLED(i, components)
        put_column(to + 4 * done * components + i * VTX_COLUMN,
                   load_column(vectors + i * VTX_COLUMN), true);
    }
    return done;
}

/* clang-format off */
#define EVEN_FIELDS(bits, is_signed) \
    ((vtx_bitfields){{0, bits, 2 * (bits), 3 * (bits)}, {bits, bits, bits, bits}, is_signed})
#define VECTORS(STREAM, scalar, fields) \
    STREAM(scalar, 2, fields) STREAM(scalar, 3, fields) STREAM(scalar, 4, fields)
#define FOR_EACH_STREAM(STREAM) \
    VECTORS(STREAM, F16, EVEN_FIELDS(16, false)) \
    VECTORS(STREAM, UNORM8, EVEN_FIELDS(8, false)) \
    VECTORS(STREAM, SNORM8, EVEN_FIELDS(8, true)) \
    VECTORS(STREAM, UNORM16, EVEN_FIELDS(16, false)) \
    VECTORS(STREAM, SNORM16, EVEN_FIELDS(16, true)) \
    STREAM(UNORM10_10_10_2, 4, FIELDS_UNORM10) \
    STREAM(SNORM10_10_10_2, 4, FIELDS_SNORM10)
/* clang-format on */

#define DEFINE_STREAM(scalar, components, fields)                                                  \
    VECTOR_KERNEL size_t stream_##scalar##_##components(uint8_t *to, const uint8_t *from,          \
                                                        size_t stride, size_t count) {             \
        return stream_fields(to, from, stride, count, components, fields,                          \
                             VTX_##scalar == VTX_F16);                                             \
    }
#define STREAM_ENTRY(scalar, components, fields)                                                   \
    kernels->stream_decode[VTX_##scalar][components] = stream_##scalar##_##components;

FOR_EACH_STREAM(DEFINE_STREAM)

/* These take vectors of 2 to 4 components, and touch no byte past them. */
PRIMITIVE __m128 load_float_vector(const uint8_t *from, size_t components) {
    if (components == 4)
        return _mm_castsi128_ps(load_16_bytes(from));
    const __m128i xy = _mm_loadl_epi64((const void *)from);
    return _mm_castsi128_ps(
        components == 2 ? xy : _mm_insert_epi32(xy, (int)vtx_load_signed(from + 8, 4), 2));
}

PRIMITIVE __m256d load_double_vector(const uint8_t *from, size_t components) {
    if (components == 4)
        return _mm256_castps_pd(load_lanes(from));
    const __m128 xy = load_float_vector(from, 4);
    const __m256 z = components == 3 ? FLOATS(load_cell(from + 16, 8)) : _mm256_setzero_ps();
    return _mm256_castps_pd(_mm256_blend_ps(_mm256_castps128_ps256(xy), z, 0xf0));
}

PRIMITIVE void store_float_vector(uint8_t *to, __m128 vector, size_t components) {
    const __m128i bits = _mm_castps_si128(vector);
    if (components == 4)
        store_16_bytes(to, bits);
    else
        _mm_storel_epi64((void *)to, bits);
    if (components == 3)
        vtx_store(to + 8, 4, (uint32_t)_mm_extract_epi32(bits, 2));
}

PRIMITIVE __m128 affine_float_vector(__m128 vector, __m128 scale, __m128 bias) {
    __m128 product = _mm_mul_ps(vector, scale);
    VTX_UNFUSE(product);
    return _mm_add_ps(product, bias);
}

PRIMITIVE __m128 affine_double_vector(__m256d vector, __m128 scale, __m128 bias) {
    __m256d product = _mm256_mul_pd(vector, _mm256_cvtps_pd(scale));
    VTX_UNFUSE(product);
    return _mm256_cvtpd_ps(_mm256_add_pd(product, _mm256_cvtps_pd(bias)));
}

PRIMITIVE void store_affine_vector(uint8_t *to, __m128 sum, size_t components) {
    const __m128 nan = _mm_castsi128_ps(_mm_set1_epi32(VTX_QUIET_NAN));
    store_float_vector(to, _mm_blendv_ps(sum, nan, _mm_cmpunord_ps(sum, sum)), components);
}

PRIMITIVE void affine_vectors(vtx_ends ends, size_t count, const vtx_vector_affine *affine,
                              size_t components) {
    if (!affine->scale) {
        VTX_FOR_EACH_VALUE(ends, count,
                           store_float_vector(to,
                                              _mm256_cvtpd_ps(load_double_vector(from, components)),
                                              components));
        return;
    }
    const __m128 scale = load_float_vector((const uint8_t *)affine->scale, components);
    const __m128 bias = load_float_vector((const uint8_t *)affine->bias, components);
    if (affine->from_doubles)
        VTX_FOR_EACH_VALUE(
            ends, count,
            store_affine_vector(
                to, affine_double_vector(load_double_vector(from, components), scale, bias),
                components));
    else
        VTX_FOR_EACH_VALUE(
            ends, count,
            store_affine_vector(
                to, affine_float_vector(load_float_vector(from, components), scale, bias),
                components));
}

VECTOR_KERNEL void avx2_affine_strided(const vtx_ends *ends, size_t count,
                                       const vtx_vector_affine *affine) {
    if (affine->components == 3)
        affine_vectors(*ends, count, affine, 3);
    else if (affine->components == 2)
        affine_vectors(*ends, count, affine, 2);
    else
        affine_vectors(*ends, count, affine, 4);
}

void vtx_use_avx2(vtx_kernels *kernels) {
    kernels->name = "avx2";
    use_vector_flat(kernels);
    use_vector_colours(kernels);
    use_vector_pixels(&kernels->pixels);
    use_vector_indices(&kernels->indices);
    use_vector_shuffle(kernels);
    kernels->affine_strided = avx2_affine_strided;
    kernels->stream = avx2_stream;
    kernels->stream_fence = avx2_stream_fence;
    FOR_EACH_STREAM(STREAM_ENTRY)
}
#endif
