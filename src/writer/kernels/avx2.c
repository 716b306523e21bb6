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

void vtx_use_avx2(vtx_kernels *kernels) {
    kernels->name = "avx2";
    use_vector_flat(kernels);
    use_vector_colours(kernels);
    use_vector_pixels(&kernels->pixels);
    use_vector_indices(&kernels->indices);
    use_vector_shuffle(kernels);
    kernels->stream = avx2_stream;
    kernels->stream_fence = avx2_stream_fence;
    FOR_EACH_STREAM(STREAM_ENTRY)
}
#endif
