/* The flat kernels of a vector set, written once over the primitives of avx2.h or neon.h. */
#ifndef VTX_WRITER_KERNELS_VECTOR_FLAT_H
#define VTX_WRITER_KERNELS_VECTOR_FLAT_H

#include "writer/kernels/doubles.h"
#include "writer/kernels/formats.h"
#include "writer/kernels/scalar.h"
#include "writer/kernels/weights.h"

/* A generic function converts one block: four registers of a plain scalar, so that bytes fill a
 * register too, or one register of packed values. */
#define BLOCK_LENGTH(to_size, from_size) ((to_size) < 12 && (from_size) < 12 ? 4 * LANES : LANES)
#define BLOCK_GENERIC(name, Argument)                                                              \
    PRIMITIVE void block_##name(uint8_t *to, const uint8_t *from, VTX_UNUSED size_t to_size,       \
                                VTX_UNUSED size_t from_size, VTX_UNUSED Argument)
#define FOR_UNROLLED(i, count) VTX_UNROLL for (size_t i = 0; (i) < (count); (i)++)
#define FOR_FOUR(i) FOR_UNROLLED(i, 4)
#define WINDOWS (LANES / 4) /* in a register */
#define REGISTER_AT(data, i, size) ((data) + (i)*LANES * (size))

PRIMITIVE lanes zero_if_nan(lanes values) {
    return bit_and(values, f_equal(values, values));
}

PRIMITIVE lanes normalize_lanes(lanes values, int32_t largest, bool is_signed) {
    const lanes above =
        is_signed ? f_max(zero_if_nan(values), splat_float(-1)) : f_positive(values);
    return rounded_product(f_min(above, splat_float(1)), splat_float((float)largest));
}

PRIMITIVE lanes denormalize_lanes(lanes codes, int32_t largest, bool is_signed) {
    const lanes values = f_from_int(is_signed ? i_max(codes, splat((uint32_t)-largest)) : codes);
    return largest == 1 ? values : exact_quotient(values, largest);
}

BLOCK_GENERIC(decode_half, int none) {
    FOR_FOUR(i) store_lanes(REGISTER_AT(to, i, 4), load_halves(REGISTER_AT(from, i, 2)));
}

BLOCK_GENERIC(encode_half, int none) {
    FOR_FOUR(i) store_halves(REGISTER_AT(to, i, 2), load_lanes(REGISTER_AT(from, i, 4)));
}

BLOCK_GENERIC(decode_double, int none) {
    FOR_FOUR(i) store_lanes(REGISTER_AT(to, i, 4), load_doubles(REGISTER_AT(from, i, 8)));
}

BLOCK_GENERIC(encode_double, int none) {
    FOR_FOUR(i) store_doubles(REGISTER_AT(to, i, 8), load_lanes(REGISTER_AT(from, i, 4)));
}

BLOCK_GENERIC(decode_integer, bool is_signed) {
    FOR_FOUR(i) {
        const lanes integers = load_widened(REGISTER_AT(from, i, from_size), from_size, is_signed);
        store_lanes(REGISTER_AT(to, i, 4), f_from_int(integers));
    }
}

BLOCK_GENERIC(encode_integer, int none) {
    lanes integers[4];
    FOR_FOUR(i) integers[i] = rounded_product(load_lanes(REGISTER_AT(from, i, 4)), splat_float(1));
    store_narrowed(to, integers, to_size);
}

BLOCK_GENERIC(widen_integer, bool is_signed) {
    FOR_FOUR(i) {
        store_lanes(REGISTER_AT(to, i, 4),
                    load_widened(REGISTER_AT(from, i, from_size), from_size, is_signed));
    }
}

BLOCK_GENERIC(narrow_integer, int none) {
    lanes integers[4];
    FOR_FOUR(i) integers[i] = load_lanes(REGISTER_AT(from, i, 4));
    store_narrowed(to, integers, to_size);
}

BLOCK_GENERIC(decode_normalized, bool is_signed) {
    const int32_t largest = largest_code(8 * (int)from_size, is_signed);
    FOR_FOUR(i) {
        const lanes codes = load_widened(REGISTER_AT(from, i, from_size), from_size, is_signed);
        store_lanes(REGISTER_AT(to, i, 4), denormalize_lanes(codes, largest, is_signed));
    }
}

BLOCK_GENERIC(encode_normalized, bool is_signed) {
    const int32_t largest = largest_code(8 * (int)to_size, is_signed);
    lanes codes[4];
    FOR_FOUR(i) codes[i] = normalize_lanes(load_lanes(REGISTER_AT(from, i, 4)), largest, is_signed);
    store_narrowed(to, codes, to_size);
}

PRIMITIVE lanes bitfield_lanes(lanes words, int shift, int bits, bool is_signed) {
    const lanes top = shift_left(words, 32 - bits - shift);
    return is_signed ? shift_right_signed(top, 32 - bits) : shift_right(top, 32 - bits);
}

PRIMITIVE lanes decode_field(lanes words, int shift, int bits, bool is_signed) {
    return denormalize_lanes(bitfield_lanes(words, shift, bits, is_signed),
                             largest_code(bits, is_signed), is_signed);
}

BLOCK_GENERIC(decode_bitfields, vtx_bitfields fields) {
    lanes planes[4];
    FOR_FOUR(i)
    planes[i] = decode_field(load_lanes(from), fields.shift[i], fields.bits[i], fields.is_signed);
    store_planes4(to, planes);
}

BLOCK_GENERIC(encode_bitfields, vtx_bitfields fields) {
    lanes planes[4];
    lanes words = splat(0);
    load_planes4(planes, from);
    FOR_FOUR(i) {
        const int32_t largest = largest_code(fields.bits[i], fields.is_signed);
        const lanes codes = normalize_lanes(planes[i], largest, fields.is_signed);
        const lanes field = bit_and(codes, splat((1U << fields.bits[i]) - 1));
        words = bit_or(words, shift_left(field, fields.shift[i]));
    }
    store_lanes(to, words);
}

BLOCK_GENERIC(decode_ufloats, int none) {
    const lanes words = load_lanes(from);
    const lanes planes[3] = {
        f_from_half(bit_and(shift_left(words, 4), splat(0x7ff0))),
        f_from_half(bit_and(shift_right(words, 7), splat(0x7ff0))),
        f_from_half(bit_and(shift_right(words, 17), splat(0x7fe0))),
    };
    store_planes3(to, planes);
}

PRIMITIVE lanes f_abs(lanes values) {
    return bit_and(values, splat(~VTX_FLOAT_SIGN));
}

/* As vtx_ufloat_from_bits. */
PRIMITIVE lanes ufloat_lanes(lanes values, int mantissa) {
    const int dropped = 23 - mantissa;
    const lanes bits = f_abs(values);
    const lanes rounder = splat(vtx_subnormal_rounder(mantissa));
    const lanes subnormal = i_sub(f_add(bits, rounder), rounder);
    const lanes odd = bit_and(shift_right(bits, dropped), splat(1));
    const lanes half_step = i_add(odd, splat((1U << (dropped - 1)) - 1));
    const lanes normal =
        shift_right(i_add(i_sub(bits, splat(VTX_SMALL_REBIAS)), half_step), dropped);
    const lanes number =
        select_lanes(f_less(bits, splat(VTX_SMALL_LEAST_NORMAL)), subnormal, normal);
    const lanes infinity = splat(31U << mantissa);
    const lanes finite = i_min(number, i_sub(infinity, splat(1)));
    const lanes code = select_lanes(f_less(bits, splat(VTX_FLOAT_INFINITY)), finite, infinity);
    const lanes payload = shift_right(bit_and(bits, splat(0x7fffff)), dropped);
    const lanes nan = bit_or(payload, splat(63U << (mantissa - 1)));
    return select_lanes(f_equal(values, values), bit_and(code, f_less(splat(0), values)), nan);
}

BLOCK_GENERIC(encode_ufloats, int none) {
    lanes planes[3];
    load_planes3(planes, from);
    const lanes xy = bit_or(ufloat_lanes(planes[0], 6), shift_left(ufloat_lanes(planes[1], 6), 11));
    store_lanes(to, bit_or(xy, shift_left(ufloat_lanes(planes[2], 5), 22)));
}

PRIMITIVE lanes taxicab_lanes(lanes x, lanes y, lanes z) {
    return f_add(f_add(f_abs(x), f_abs(y)), f_abs(z));
}

/* The mirror image of `own` where z is negative, and `own` elsewhere. */
PRIMITIVE lanes mirror_below(lanes z, lanes own, lanes other, lanes sign) {
    const lanes flip = bit_and(f_less(sign, splat(0)), splat(VTX_FLOAT_SIGN));
    return select_lanes(f_less(z, splat(0)), bit_xor(f_sub(splat_float(1), f_abs(other)), flip),
                        own);
}

BLOCK_GENERIC(fold_octahedron, int none) {
    lanes p[3];
    load_planes3(p, from);
    const lanes infinity = splat(VTX_FLOAT_INFINITY);
    const lanes fits = f_less(taxicab_lanes(p[0], p[1], p[2]), infinity);
    const lanes shrink = select_lanes(fits, splat_float(1), splat_float(0.25F));
    const lanes x = f_mul(p[0], shrink);
    const lanes y = f_mul(p[1], shrink);
    const lanes length = taxicab_lanes(x, y, f_mul(p[2], shrink));
    const lanes has_direction = bit_and(f_less(splat(0), length), f_less(length, infinity));
    const lanes u = f_div(x, length);
    const lanes v = f_div(y, length);
    const lanes planes[2] = {bit_and(has_direction, mirror_below(p[2], u, v, p[0])),
                             bit_and(has_direction, mirror_below(p[2], v, u, p[1]))};
    store_planes2(to, planes);
}

BLOCK_GENERIC(unfold_octahedron, int none) {
    lanes p[2];
    load_planes2(p, from);
    const lanes z = f_sub(f_sub(splat_float(1), f_abs(p[0])), f_abs(p[1]));
    const lanes x = mirror_below(z, p[0], p[1], p[0]);
    const lanes y = mirror_below(z, p[1], p[0], p[1]);
    const lanes length = f_sqrt(f_add(f_add(f_mul(x, x), f_mul(y, y)), f_mul(z, z)));
    const lanes planes[3] = {f_div(x, length), f_div(y, length), f_div(z, length)};
    store_planes3(to, planes);
}

/* The last block overlaps the one before it, so there is no tail. */
#define DEFINE_VECTOR_KERNEL(name, generic, to_size, from_size, entry, argument)                   \
    VECTOR_KERNEL void vector_##name(uint8_t *restrict to, const uint8_t *restrict from,           \
                                     size_t count) {                                               \
        const size_t block = BLOCK_LENGTH(to_size, from_size);                                     \
        if (count < block) {                                                                       \
            vtx_portable_kernels.entry(to, from, count);                                           \
            return;                                                                                \
        }                                                                                          \
        const size_t last = count - block;                                                         \
        for (size_t i = 0;; i = VTX_MIN(i + block, last)) {                                        \
            block_##generic(to + i * (to_size), from + i * (from_size), to_size, from_size,        \
                            argument);                                                             \
            if (i == last)                                                                         \
                break;                                                                             \
        }                                                                                          \
    }

FOR_EACH_KERNEL(DEFINE_VECTOR_KERNEL)

VECTOR_KERNEL void vector_affine(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                                 const vtx_affine *affine) {
    for (; count >= VTX_PATTERN; count -= VTX_PATTERN) {
        VTX_UNROLL
        for (size_t i = 0; i < VTX_PATTERN; i += LANES, to += 4 * LANES, from += 4 * LANES) {
            const lanes product =
                f_mul(load_lanes(from), load_lanes((const uint8_t *)&affine->scale[i]));
            const lanes sum = f_add(product, load_lanes((const uint8_t *)&affine->bias[i]));
            store_lanes(to, select_lanes(f_equal(sum, sum), sum, splat(VTX_QUIET_NAN)));
        }
    }
    vtx_portable_kernels.affine(to, from, count, affine);
}

VECTOR_KERNEL void vector_affine_doubles(uint8_t *restrict to, const uint8_t *restrict from,
                                         size_t count, const vtx_affine *affine) {
    vtx_affine_doubles(to, from, count, affine);
}

VECTOR_KERNEL void vector_round_weights(uint8_t *restrict to, const uint8_t *restrict from,
                                        size_t count, vtx_weights format) {
    vtx_round_weights(to, from, count, format);
}

/* Each value is loaded in a cell of 4 or 8 bytes, and a shuffle closes the gaps. The last value is
 * left out, as its cell may end past the input. */
PRIMITIVE size_t gather_cells(uint8_t *to, const uint8_t *from, size_t stride, size_t size,
                              size_t count, size_t cell) {
    uint8_t pick[VTX_WINDOW];
    VTX_UNROLL
    for (size_t i = 0; i < VTX_WINDOW / 2; i++) {
        pick[i] = (uint8_t)(i / size * cell + i % size);
        pick[i + 8] = (uint8_t)((i + 8) / size * cell + (i + 8) % size);
    }
    const lanes picks = load_window(pick);
    const size_t values = sizeof(lanes) / cell;
    size_t done = 0;
    for (; done + 2 * values < count + (size == cell); done += 2 * values)
        FOR_UNROLLED(i, 2) {
            const lanes cells = load_cells(from + (done + i * values) * stride, stride, cell);
            uint8_t *output = to + (done + i * values) * size;
            if (size == cell)
                store_lanes(output, cells);
            else
                store_windows(output, VTX_WINDOW / cell * size,
                              merge_windows(splat(0), cells, picks));
        }
    return done;
}

#define GATHER_CASE(size, cell)                                                                    \
    case size:                                                                                     \
        return stride >= (cell) ? gather_cells(to, from, stride, size, count, cell) : 0

VECTOR_KERNEL size_t vector_gather(uint8_t *to, const uint8_t *from, size_t stride, size_t size,
                                   size_t count) {
    switch (size) {
        GATHER_CASE(2, 4);
        GATHER_CASE(3, 4);
        GATHER_CASE(4, 4);
        GATHER_CASE(6, 8);
        GATHER_CASE(8, 8);
    default:
        return 0;
    }
}

/* Four quarters at once, as memory serves several streams faster than one. Edges need 64-bit
 * shifts, and are rare: the portable kernel takes them. */
VECTOR_KERNEL uint64_t vector_or_words(const uint8_t *from, size_t count, bool edges) {
    const size_t quarter = edges ? 0 : 8 * count / (4 * sizeof(lanes)) * sizeof(lanes);
    lanes seen = splat(0);
    for (size_t at = 0; at < quarter; at += sizeof(lanes)) {
        FOR_FOUR(i) seen = bit_or(seen, load_lanes(from + i * quarter + at));
    }
    uint8_t words[sizeof(lanes)];
    store_lanes(words, seen);
    return vtx_portable_kernels.or_words(words, sizeof words / 8, false) |
           vtx_portable_kernels.or_words(from + 4 * quarter, count - quarter / 2, edges);
}

#define SET_VECTOR_ENTRY(name, generic, to_size, from_size, entry, argument)                       \
    kernels->entry = vector_##name;

static inline void use_vector_flat(vtx_kernels *kernels) {
    FOR_EACH_KERNEL(SET_VECTOR_ENTRY)
    kernels->affine = vector_affine;
    kernels->affine_doubles = vector_affine_doubles;
    kernels->round_weights = vector_round_weights;
    kernels->or_words = vector_or_words;
    kernels->gather = vector_gather;
}

#endif
