/* The kernels in plain C: the definition of every conversion. */
#include "writer/kernels/colour.h"
#include "writer/kernels/doubles.h"
#include "writer/kernels/formats.h"
#include "writer/kernels/portable_indices.h"
#include "writer/kernels/portable_pixels.h"
#include "writer/kernels/scalar.h"
#include "writer/kernels/sets.h"
#include "writer/kernels/weights.h"

#define UNIT_GENERIC(name, Argument)                                                               \
    static VTX_ALWAYS_INLINE void unit_##name(uint8_t *to, const uint8_t *from,                    \
                                              VTX_UNUSED size_t to_size,                           \
                                              VTX_UNUSED size_t from_size, VTX_UNUSED Argument)

static VTX_ALWAYS_INLINE int32_t load_integer(const uint8_t *from, size_t size, bool is_signed) {
    return is_signed ? (int32_t)vtx_load_signed(from, size) : (int32_t)vtx_load(from, size);
}

UNIT_GENERIC(decode_half, int none) {
    vtx_store(to, 4, vtx_bits_from_half((uint32_t)vtx_load(from, 2)));
}

UNIT_GENERIC(encode_half, int none) {
    vtx_store(to, 2, vtx_half_from_bits((uint32_t)vtx_load(from, 4)));
}

UNIT_GENERIC(decode_double, int none) {
    vtx_store_float(to, (float)vtx_load_double(from));
}

UNIT_GENERIC(encode_double, int none) {
    const double value = (double)vtx_load_float(from);
    memcpy(to, &value, sizeof value);
}

UNIT_GENERIC(decode_integer, bool is_signed) {
    vtx_store_float(to, (float)load_integer(from, from_size, is_signed));
}

UNIT_GENERIC(encode_integer, int none) {
    vtx_store(to, to_size, (uint32_t)(int32_t)vtx_load_float(from));
}

UNIT_GENERIC(widen_integer, bool is_signed) {
    vtx_store(to, 4, (uint32_t)load_integer(from, from_size, is_signed));
}

UNIT_GENERIC(narrow_integer, int none) {
    vtx_store(to, to_size, vtx_load(from, 4));
}

UNIT_GENERIC(decode_normalized, bool is_signed) {
    const int32_t largest = largest_code(8 * (int)from_size, is_signed);
    vtx_store_float(to, vtx_denormalize(load_integer(from, from_size, is_signed), largest));
}

UNIT_GENERIC(encode_normalized, bool is_signed) {
    const int32_t largest = largest_code(8 * (int)to_size, is_signed);
    vtx_store(to, to_size, (uint32_t)vtx_normalize(vtx_load_float(from), largest, is_signed));
}

UNIT_GENERIC(decode_bitfields, vtx_bitfields fields) {
    const uint32_t word = (uint32_t)vtx_load(from, 4);
    VTX_UNROLL
    for (int i = 0; i < 4; i++) {
        const int unused = 32 - fields.bits[i];
        const uint32_t top = word << (unused - fields.shift[i]);
        const int32_t code = fields.is_signed ? (int32_t)top >> unused : (int32_t)(top >> unused);
        vtx_store_float(to + 4 * i,
                        vtx_denormalize(code, largest_code(fields.bits[i], fields.is_signed)));
    }
}

UNIT_GENERIC(encode_bitfields, vtx_bitfields fields) {
    uint32_t word = 0;
    VTX_UNROLL
    for (int i = 0; i < 4; i++) {
        const int32_t largest = largest_code(fields.bits[i], fields.is_signed);
        const int32_t code = vtx_normalize(vtx_load_float(from + 4 * i), largest, fields.is_signed);
        word |= ((uint32_t)code & ((1U << fields.bits[i]) - 1)) << fields.shift[i];
    }
    vtx_store(to, 4, word);
}

/* An 11- or 10-bit float is an f16 without its sign and its last mantissa bits. */
UNIT_GENERIC(decode_ufloats, int none) {
    const uint32_t word = (uint32_t)vtx_load(from, 4);
    vtx_store(to, 4, vtx_bits_from_half(word << 4 & 0x7ff0));
    vtx_store(to + 4, 4, vtx_bits_from_half(word >> 7 & 0x7ff0));
    vtx_store(to + 8, 4, vtx_bits_from_half(word >> 17 & 0x7fe0));
}

UNIT_GENERIC(encode_ufloats, int none) {
    const uint32_t x = vtx_ufloat_from_bits((uint32_t)vtx_load(from, 4), 6);
    const uint32_t y = vtx_ufloat_from_bits((uint32_t)vtx_load(from + 4, 4), 6);
    const uint32_t z = vtx_ufloat_from_bits((uint32_t)vtx_load(from + 8, 4), 5);
    vtx_store(to, 4, x | y << 11 | z << 22);
}

/* Each cast in the octahedral functions rounds to f32 on a CPU that computes wider. */
static VTX_ALWAYS_INLINE float taxicab_length(float x, float y, float z) {
    return (float)((float)(fabsf(x) + fabsf(y)) + fabsf(z));
}

/* One coordinate of a point in the lower half, from the other coordinate and its own sign. */
static VTX_ALWAYS_INLINE float mirrored(float other, float sign) {
    const float distance = 1.0F - fabsf(other);
    return sign < 0 ? -distance : distance;
}

UNIT_GENERIC(fold_octahedron, int none) {
    const float x = vtx_load_float(from);
    const float y = vtx_load_float(from + 4);
    const float z = vtx_load_float(from + 8);
    const float shrink = taxicab_length(x, y, z) < INFINITY ? 1.0F : 0.25F;
    const float length = taxicab_length(x * shrink, y * shrink, z * shrink);
    const bool has_direction = length > 0 && length < INFINITY;
    const float u = (float)(x * shrink) / length;
    const float v = (float)(y * shrink) / length;
    vtx_store_float(to, has_direction ? (z < 0 ? mirrored(v, x) : u) : 0);
    vtx_store_float(to + 4, has_direction ? (z < 0 ? mirrored(u, y) : v) : 0);
}

/* Outside ISO mode, gcc keeps the x87's wider root, in spite of a cast. */
static VTX_ALWAYS_INLINE float rounded_root(float value) {
#if defined(__i386__)
    const volatile float root = sqrtf(value);
    return root;
#else
    return sqrtf(value);
#endif
}

UNIT_GENERIC(unfold_octahedron, int none) {
    const float u = vtx_load_float(from);
    const float v = vtx_load_float(from + 4);
    const float z = (float)(1.0F - fabsf(u)) - fabsf(v);
    const float x = z < 0 ? mirrored(v, u) : u;
    const float y = z < 0 ? mirrored(u, v) : v;
    const float in_plane = vtx_unfused_product(x, x) + vtx_unfused_product(y, y);
    const float length = rounded_root(in_plane + vtx_unfused_product(z, z));
    vtx_store_float(to, x / length);
    vtx_store_float(to + 4, y / length);
    vtx_store_float(to + 8, z / length);
}

#define DEFINE_PORTABLE_KERNEL(name, generic, to_size, from_size, entry, argument)                 \
    static void portable_##name(uint8_t *restrict to, const uint8_t *restrict from,                \
                                size_t count) {                                                    \
        for (size_t i = 0; i < count; i++)                                                         \
            unit_##generic(to + i * (to_size), from + i * (from_size), to_size, from_size,         \
                           argument);                                                              \
    }

FOR_EACH_KERNEL(DEFINE_PORTABLE_KERNEL)

static VTX_ALWAYS_INLINE void affine_float(uint8_t *to, const uint8_t *from, float scale,
                                           float bias) {
    const float sum = vtx_unfused_product(vtx_load_float(from), scale) + bias;
    vtx_store(to, 4, isnan(sum) ? VTX_QUIET_NAN : vtx_float_bits(sum));
}

static void portable_affine(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                            const vtx_affine *affine) {
    size_t done = 0;
    for (; count - done >= VTX_PATTERN; done += VTX_PATTERN) {
        VTX_UNROLL
        for (size_t i = 0; i < VTX_PATTERN; i++)
            affine_float(to + 4 * (done + i), from + 4 * (done + i), affine->scale[i],
                         affine->bias[i]);
    }
    for (size_t i = 0; done < count; done++, i++)
        affine_float(to + 4 * done, from + 4 * done, affine->scale[i], affine->bias[i]);
}

static void portable_affine_doubles(uint8_t *restrict to, const uint8_t *restrict from,
                                    size_t count, const vtx_affine *affine) {
    vtx_affine_doubles(to, from, count, affine);
}

static void portable_round_weights(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                                   vtx_weights format) {
    vtx_round_weights(to, from, count, format);
}

static uint64_t portable_or_words(const uint8_t *from, size_t count, bool edges) {
    const uint64_t edge_mask = edges ? UINT64_MAX : 0;
    uint64_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t word = vtx_load(from + 8 * i, 8);
        seen |= word ^ (word << 1 & edge_mask);
    }
    return seen;
}

#define SET_PORTABLE_ENTRY(name, generic, to_size, from_size, entry, argument)                     \
    kernels->entry = portable_##name;

void vtx_use_portable(vtx_kernels *kernels) {
    kernels->name = "portable";
    FOR_EACH_KERNEL(SET_PORTABLE_ENTRY)
    kernels->affine = portable_affine;
    kernels->affine_doubles = portable_affine_doubles;
    kernels->round_weights = portable_round_weights;
    kernels->or_words = portable_or_words;
    vtx_use_portable_colours(kernels);
    use_portable_pixels(&kernels->pixels);
    use_portable_indices(&kernels->indices);
}
