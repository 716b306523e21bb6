/* The vector primitives on AVX2, F16C and FMA. neon.h has the same names.
 *
 * `lanes` holds 32-bit floats, integers or masks; f_ and i_ say how an operation reads them. Planes
 * are vectors taken apart: one register of x, one of y, and so on.
 */
#ifndef VTX_WRITER_KERNELS_AVX2_H
#define VTX_WRITER_KERNELS_AVX2_H

#include "writer/kernels/endian.h"
#include "writer/kernels/primitive.h"
#include "writer/kernels/x86.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Only these functions use the instructions, so the library still runs on any x86-64. */
#define VECTOR_TARGET VTX_X86_TARGET("avx2,f16c,fma")

#define LANES 8
typedef __m256 lanes;
typedef __m256i column_bytes;

#define INTS(values) _mm256_castps_si256(values)
#define FLOATS(values) _mm256_castsi256_ps(values)

BINARY_PRIMITIVE(f_add, _mm256_add_ps(a, b))
BINARY_PRIMITIVE(f_sub, _mm256_sub_ps(a, b))
BINARY_PRIMITIVE(f_div, _mm256_div_ps(a, b))
BINARY_PRIMITIVE(f_min, _mm256_min_ps(a, b)) /* never given a NaN, nor is f_max */
BINARY_PRIMITIVE(f_max, _mm256_max_ps(a, b))
BINARY_PRIMITIVE(f_less, _mm256_cmp_ps(a, b, _CMP_LT_OQ))
BINARY_PRIMITIVE(f_equal, _mm256_cmp_ps(a, b, _CMP_EQ_OQ))
BINARY_PRIMITIVE(i_add, FLOATS(_mm256_add_epi32(INTS(a), INTS(b))))
BINARY_PRIMITIVE(i_sub, FLOATS(_mm256_sub_epi32(INTS(a), INTS(b))))
BINARY_PRIMITIVE(i_min, FLOATS(_mm256_min_epu32(INTS(a), INTS(b))))
BINARY_PRIMITIVE(i_max, FLOATS(_mm256_max_epi32(INTS(a), INTS(b)))) /* signed; i_min is unsigned */
BINARY_PRIMITIVE(bytes_min, FLOATS(_mm256_min_epu8(INTS(a), INTS(b))))
BINARY_PRIMITIVE(bit_and, _mm256_and_ps(a, b))
BINARY_PRIMITIVE(bit_or, _mm256_or_ps(a, b))
BINARY_PRIMITIVE(bit_xor, _mm256_xor_ps(a, b))
UNARY_PRIMITIVE(f_sqrt, _mm256_sqrt_ps(a))
UNARY_PRIMITIVE(f_from_int, _mm256_cvtepi32_ps(INTS(a)))
UNARY_PRIMITIVE(f_positive, _mm256_max_ps(a, _mm256_setzero_ps())) /* negatives and NaN give 0 */
SHIFT_PRIMITIVE(shift_left, FLOATS(_mm256_slli_epi32(INTS(a), bits)))
SHIFT_PRIMITIVE(shift_right, FLOATS(_mm256_srli_epi32(INTS(a), bits)))
SHIFT_PRIMITIVE(shift_right_signed, FLOATS(_mm256_srai_epi32(INTS(a), bits)))

/* In each 16 bits, the nearest unorm8 code to the product of two. */
PRIMITIVE lanes unorm8_products(lanes a, lanes b) {
    const __m256i products = _mm256_mullo_epi16(INTS(a), INTS(b));
    return FLOATS(_mm256_mulhi_epu16(_mm256_add_epi16(products, _mm256_set1_epi16(128)),
                                     _mm256_set1_epi16(257)));
}

PRIMITIVE lanes f_mul(lanes a, lanes b) {
    lanes product = _mm256_mul_ps(a, b);
    VTX_UNFUSE(product);
    return product;
}

PRIMITIVE lanes f_fma(lanes a, lanes b, lanes c) {
    return _mm256_fmadd_ps(a, b, c);
}
PRIMITIVE lanes select_lanes(lanes mask, lanes set, lanes clear) {
    return _mm256_blendv_ps(clear, set, mask);
}
/* In each window, the lanes of a and then those of b as 16-bit integers, which they must fit. */
BINARY_PRIMITIVE(narrow_windows, FLOATS(_mm256_packus_epi32(INTS(a), INTS(b))))
/* The top bit of each lane, with lane 0 lowest. */
PRIMITIVE uint32_t sign_bits(lanes values) {
    return (uint32_t)_mm256_movemask_ps(values);
}
/* These two read the register as unsigned integers of `unit` bytes. */
PRIMITIVE lanes units_add(lanes a, lanes b, size_t unit) {
    return FLOATS(unit == 1   ? _mm256_add_epi8(INTS(a), INTS(b))
                  : unit == 2 ? _mm256_add_epi16(INTS(a), INTS(b))
                              : _mm256_add_epi32(INTS(a), INTS(b)));
}
PRIMITIVE lanes units_max(lanes a, lanes b, size_t unit) {
    return FLOATS(unit == 1   ? _mm256_max_epu8(INTS(a), INTS(b))
                  : unit == 2 ? _mm256_max_epu16(INTS(a), INTS(b))
                              : _mm256_max_epu32(INTS(a), INTS(b)));
}
PRIMITIVE lanes splat(uint32_t bits) {
    return FLOATS(_mm256_set1_epi32((int32_t)bits));
}
PRIMITIVE lanes splat_float(float value) {
    return _mm256_set1_ps(value);
}

PRIMITIVE __m128i load_16_bytes(const uint8_t *from) {
    return _mm_loadu_si128((const void *)from);
}
PRIMITIVE void store_16_bytes(uint8_t *to, __m128i bytes) {
    _mm_storeu_si128((void *)to, bytes);
}
PRIMITIVE column_bytes load_column(const uint8_t *from) {
    return _mm256_loadu_si256((const void *)from);
}
PRIMITIVE void store_column(uint8_t *to, column_bytes bytes) {
    _mm256_storeu_si256((void *)to, bytes);
}
PRIMITIVE lanes load_lanes(const uint8_t *from) {
    return FLOATS(load_column(from));
}
PRIMITIVE void store_lanes(uint8_t *to, lanes values) {
    store_column(to, INTS(values));
}

/* With `streams`, past the cache; `to` is then a multiple of 16. */
PRIMITIVE void put_column(uint8_t *to, column_bytes bytes, bool streams) {
    if (!streams) {
        store_column(to, bytes);
    } else if ((uintptr_t)to % 32 == 0) {
        _mm256_stream_si256((void *)to, bytes);
    } else {
        _mm_stream_si128((void *)to, _mm256_castsi256_si128(bytes));
        _mm_stream_si128((void *)(to + 16), _mm256_extracti128_si256(bytes, 1));
    }
}

/* A byte shuffle stays within 16 bytes, so both halves of the register hold the window. */
PRIMITIVE lanes load_window(const uint8_t *from) {
    return FLOATS(_mm256_broadcastsi128_si256(load_16_bytes(from)));
}
/* The same, from its two halves. */
PRIMITIVE lanes window_of(uint64_t low, uint64_t high) {
    return FLOATS(_mm256_broadcastsi128_si256(_mm_set_epi64x((int64_t)high, (int64_t)low)));
}
PRIMITIVE column_bytes merge_column(column_bytes bytes, lanes window, column_bytes pick) {
    return _mm256_or_si256(bytes, _mm256_shuffle_epi8(INTS(window), pick));
}
/* The plural is one window each of records that lie `stride` apart: here two of them. */
PRIMITIVE lanes load_windows(const uint8_t *from, size_t stride) {
    const __m256i first = _mm256_castsi128_si256(load_16_bytes(from));
    return FLOATS(_mm256_inserti128_si256(first, load_16_bytes(from + stride), 1));
}

PRIMITIVE void store_windows(uint8_t *to, size_t stride, lanes windows) {
    store_16_bytes(to, _mm256_castsi256_si128(INTS(windows)));
    store_16_bytes(to + stride, _mm256_extracti128_si256(INTS(windows), 1));
}

PRIMITIVE lanes low_halves(lanes a, lanes b) {
    return _mm256_insertf128_ps(a, _mm256_castps256_ps128(b), 1);
}
PRIMITIVE lanes high_halves(lanes a, lanes b) {
    return _mm256_permute2f128_ps(a, b, 0x31);
}

/* A register of 4- or 8-byte cells that lie `stride` apart. A broadcast from memory and a blend
 * leave the shuffle ports free. */
PRIMITIVE __m256i load_cell(const uint8_t *from, size_t cell) {
    return cell == 4 ? _mm256_set1_epi32((int32_t)vtx_load_signed(from, 4))
                     : _mm256_set1_epi64x(vtx_load_signed(from, 8));
}

PRIMITIVE __m256i load_two_cells(const uint8_t *from, size_t stride, size_t cell) {
    const __m256i even = load_cell(from, cell);
    const __m256i odd = load_cell(from + stride, cell);
    return cell == 4 ? _mm256_blend_epi32(even, odd, 0xaa) : _mm256_blend_epi32(even, odd, 0xcc);
}

PRIMITIVE __m256i load_window_of_cells(const uint8_t *from, size_t stride, size_t cell) {
    const __m256i first = load_two_cells(from, stride, cell);
    return cell == 4 ? _mm256_blend_epi32(first, load_two_cells(from + 2 * stride, stride, 4), 0xcc)
                     : first;
}

PRIMITIVE lanes load_cells(const uint8_t *from, size_t stride, size_t cell) {
    const __m256i high = load_window_of_cells(from + 16 / cell * stride, stride, cell);
    return FLOATS(_mm256_blend_epi32(load_window_of_cells(from, stride, cell), high, 0xf0));
}

/* As load_window would give it. */
PRIMITIVE lanes one_window(lanes windows, size_t index) {
    return index == 0 ? low_halves(windows, windows) : high_halves(windows, windows);
}

PRIMITIVE lanes merge_windows(lanes bytes, lanes windows, lanes pick) {
    return FLOATS(merge_column(INTS(bytes), windows, INTS(pick)));
}

PRIMITIVE lanes halve_windows(lanes windows) {
    const __m128i halves = _mm256_cvtps_ph(windows, _MM_FROUND_TO_NEAREST_INT);
    return FLOATS(_mm256_permute4x64_epi64(_mm256_castsi128_si256(halves), 0x50));
}

/* The low 10, 10, 10 and 2 bits of each window's lanes, as one word. */
PRIMITIVE lanes pack_windows(lanes window) {
    const __m256i fields = _mm256_sllv_epi32(INTS(bit_and(window, splat(0x3ff))),
                                             _mm256_setr_epi32(0, 10, 20, 30, 0, 10, 20, 30));
    const __m256i pairs = _mm256_or_si256(fields, _mm256_srli_epi64(fields, 32));
    return FLOATS(_mm256_or_si256(pairs, _mm256_unpackhi_epi64(pairs, pairs)));
}

PRIMITIVE lanes load_halves(const uint8_t *from) {
    return _mm256_cvtph_ps(load_16_bytes(from));
}
PRIMITIVE void store_halves(uint8_t *to, lanes values) {
    store_16_bytes(to, _mm256_cvtps_ph(values, _MM_FROUND_TO_NEAREST_INT));
}

/* From an f16 in the low bits of each lane. */
PRIMITIVE lanes f_from_half(lanes halves) {
    const __m128i high = _mm256_extracti128_si256(INTS(halves), 1);
    return _mm256_cvtph_ps(_mm_packus_epi32(_mm256_castsi256_si128(INTS(halves)), high));
}

PRIMITIVE lanes load_doubles(const uint8_t *from) {
    const __m128 low = _mm256_cvtpd_ps(_mm256_castps_pd(load_lanes(from)));
    const __m128 high = _mm256_cvtpd_ps(_mm256_castps_pd(load_lanes(from + 32)));
    return _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1);
}

PRIMITIVE void store_doubles(uint8_t *to, lanes values) {
    store_lanes(to, _mm256_castpd_ps(_mm256_cvtps_pd(_mm256_castps256_ps128(values))));
    store_lanes(to + 32, _mm256_castpd_ps(_mm256_cvtps_pd(_mm256_extractf128_ps(values, 1))));
}

PRIMITIVE lanes load_widened(const uint8_t *from, size_t size, bool is_signed) {
    if (size == 4)
        return load_lanes(from);
    if (size == 2) {
        const __m128i shorts = load_16_bytes(from);
        return FLOATS(is_signed ? _mm256_cvtepi16_epi32(shorts) : _mm256_cvtepu16_epi32(shorts));
    }
    const __m128i bytes = _mm_loadl_epi64((const void *)from);
    return FLOATS(is_signed ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes));
}

/* The low 1 or 2 bytes of each lane of four registers. */
PRIMITIVE void store_narrowed(uint8_t *to, const lanes values[4], size_t size) {
    const lanes low = splat(size == 1 ? 0xff : 0xffff);
    const __m256i first =
        _mm256_packus_epi32(INTS(bit_and(values[0], low)), INTS(bit_and(values[1], low)));
    const __m256i second =
        _mm256_packus_epi32(INTS(bit_and(values[2], low)), INTS(bit_and(values[3], low)));
    if (size == 1) {
        const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
        store_column(to, _mm256_permutevar8x32_epi32(_mm256_packus_epi16(first, second), order));
    } else {
        store_column(to, _mm256_permute4x64_epi64(first, 0xd8));
        store_column(to + 32, _mm256_permute4x64_epi64(second, 0xd8));
    }
}

/* Rows for the transposes below: the low half of a register takes from the first four vectors of
 * `components` floats, and the high half from the other four. */
PRIMITIVE lanes load_plane_row(const uint8_t *from, size_t row, size_t components) {
    return load_windows(from + 16 * row, 16 * components);
}

/* In each half: lanes a0 and a1 of a, then lanes b0 and b1 of b. */
#define PICK(a, a0, a1, b, b0, b1) _mm256_shuffle_ps(a, b, _MM_SHUFFLE(b1, b0, a1, a0))

PRIMITIVE void load_planes2(lanes planes[2], const uint8_t *from) {
    const lanes a = load_plane_row(from, 0, 2);
    const lanes b = load_plane_row(from, 1, 2);
    planes[0] = PICK(a, 0, 2, b, 0, 2);
    planes[1] = PICK(a, 1, 3, b, 1, 3);
}

PRIMITIVE void store_planes2(uint8_t *to, const lanes planes[2]) {
    const lanes a = _mm256_unpacklo_ps(planes[0], planes[1]);
    const lanes b = _mm256_unpackhi_ps(planes[0], planes[1]);
    store_lanes(to, low_halves(a, b));
    store_lanes(to + 32, high_halves(a, b));
}

PRIMITIVE void load_planes3(lanes planes[3], const uint8_t *from) {
    const lanes xyzx = load_plane_row(from, 0, 3);
    const lanes yzxy = load_plane_row(from, 1, 3);
    const lanes zxyz = load_plane_row(from, 2, 3);
    const lanes first_yz = PICK(xyzx, 1, 2, yzxy, 0, 1);
    const lanes last_xy = PICK(yzxy, 2, 3, zxyz, 1, 2);
    planes[0] = PICK(xyzx, 0, 3, last_xy, 0, 2);
    planes[1] = PICK(first_yz, 0, 2, last_xy, 1, 3);
    planes[2] = PICK(first_yz, 1, 3, zxyz, 0, 3);
}

PRIMITIVE void store_planes3(uint8_t *to, const lanes planes[3]) {
    const lanes xxyy = PICK(planes[0], 0, 2, planes[1], 0, 2);
    const lanes yyzz = PICK(planes[1], 1, 3, planes[2], 1, 3);
    const lanes zzxx = PICK(planes[2], 0, 2, planes[0], 1, 3);
    const lanes xyzx = PICK(xxyy, 0, 2, zzxx, 0, 2);
    const lanes yzxy = PICK(yyzz, 0, 2, xxyy, 1, 3);
    const lanes zxyz = PICK(zzxx, 1, 3, yyzz, 1, 3);
    store_lanes(to, low_halves(xyzx, yzxy));
    store_lanes(to + 32, _mm256_blend_ps(zxyz, xyzx, 0xf0));
    store_lanes(to + 64, high_halves(yzxy, zxyz));
}

PRIMITIVE void transpose_lanes(lanes to[4], const lanes from[4]) {
    const lanes low01 = _mm256_unpacklo_ps(from[0], from[1]);
    const lanes high01 = _mm256_unpackhi_ps(from[0], from[1]);
    const lanes low23 = _mm256_unpacklo_ps(from[2], from[3]);
    const lanes high23 = _mm256_unpackhi_ps(from[2], from[3]);
    to[0] = PICK(low01, 0, 1, low23, 0, 1);
    to[1] = PICK(low01, 2, 3, low23, 2, 3);
    to[2] = PICK(high01, 0, 1, high23, 0, 1);
    to[3] = PICK(high01, 2, 3, high23, 2, 3);
}

PRIMITIVE void load_planes4(lanes planes[4], const uint8_t *from) {
    const lanes rows[4] = {load_plane_row(from, 0, 4), load_plane_row(from, 1, 4),
                           load_plane_row(from, 2, 4), load_plane_row(from, 3, 4)};
    transpose_lanes(planes, rows);
}

PRIMITIVE void store_planes4(uint8_t *to, const lanes planes[4]) {
    lanes rows[4];
    transpose_lanes(rows, planes);
    store_lanes(to, low_halves(rows[0], rows[1]));
    store_lanes(to + 32, low_halves(rows[2], rows[3]));
    store_lanes(to + 64, high_halves(rows[0], rows[1]));
    store_lanes(to + 96, high_halves(rows[2], rows[3]));
}

#include "writer/kernels/fused.h"

#endif
