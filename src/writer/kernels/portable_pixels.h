/* The pixel kernels in plain C. */
#ifndef VTX_WRITER_KERNELS_PORTABLE_PIXELS_H
#define VTX_WRITER_KERNELS_PORTABLE_PIXELS_H

#include "writer/kernels/kernels.h"
#include "writer/kernels/scalar.h"

static VTX_ALWAYS_INLINE void reorder_channels(uint8_t *restrict to, const uint8_t *restrict from,
                                               size_t count, const vtx_reordering *order,
                                               size_t unit, size_t channels) {
    size_t offsets[4];
    uint64_t kept[4];
    uint64_t constants[4];
    VTX_UNROLL
    for (size_t c = 0; c < channels; c++) {
        const bool is_constant = order->pick[c * unit] == VTX_REORDER_FILL;
        offsets[c] = is_constant ? 0 : order->pick[c * unit];
        kept[c] = is_constant ? 0 : UINT64_MAX;
        constants[c] = vtx_load(order->fill + c * unit, unit);
    }
    const size_t from_size = order->from_size;
    for (size_t i = 0; i < count; i++, from += from_size) {
        VTX_UNROLL
        for (size_t c = 0; c < channels; c++, to += unit)
            vtx_store(to, unit, (vtx_load(from + offsets[c], unit) & kept[c]) | constants[c]);
    }
}

static VTX_ALWAYS_INLINE void reorder_units(uint8_t *restrict to, const uint8_t *restrict from,
                                            size_t count, const vtx_reordering *order,
                                            size_t unit) {
    if (order->to_size == 4 * unit)
        reorder_channels(to, from, count, order, unit, 4);
    else if (order->to_size == 3 * unit)
        reorder_channels(to, from, count, order, unit, 3);
    else if (order->to_size == 2 * unit)
        reorder_channels(to, from, count, order, unit, 2);
    else
        reorder_channels(to, from, count, order, unit, 1);
}

static void portable_reorder(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                             const vtx_reordering *order) {
    if (order->unit == 1)
        reorder_units(to, from, count, order, 1);
    else if (order->unit == 2)
        reorder_units(to, from, count, order, 2);
    else if (order->unit == 4)
        reorder_units(to, from, count, order, 4);
    else
        reorder_units(to, from, count, order, 8);
}

/* The largest codes are odd, so no quotient is a tie. With 10 bits, none is within 2^-11 of one,
 * which is more than the error of these floats. */
static VTX_ALWAYS_INLINE void repack_words(uint8_t *restrict to, const uint8_t *restrict from,
                                           size_t count, const vtx_repacking *given, size_t to_size,
                                           size_t from_size) {
    const vtx_repacking fields = *given;
    for (size_t i = 0; i < count; i++) {
        const uint32_t input = (uint32_t)vtx_load(from + i * from_size, from_size);
        uint32_t output = fields.fill;
        VTX_UNROLL
        for (size_t c = 0; c < 4; c++) {
            const int32_t code = (int32_t)(input >> fields.from_shift[c] & fields.from_mask[c]);
            output |= (uint32_t)(int32_t)((float)code * fields.ratio[c] + 0.5F)
                      << fields.to_shift[c];
        }
        vtx_store(to + i * to_size, to_size, output);
    }
}

static void portable_repack(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                            const vtx_repacking *fields) {
    if (fields->to_size == 4 && fields->from_size == 4)
        repack_words(to, from, count, fields, 4, 4);
    else if (fields->to_size == 2 && fields->from_size == 4)
        repack_words(to, from, count, fields, 2, 4);
    else if (fields->to_size == 4 && fields->from_size == 2)
        repack_words(to, from, count, fields, 4, 2);
    else
        repack_words(to, from, count, fields, fields->to_size, fields->from_size);
}

static void portable_pack_floats(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                                 const vtx_float_packing *fields) {
    for (size_t i = 0; i < count; i++, from += 16) {
        uint32_t word = 0;
        VTX_UNROLL
        for (size_t c = 0; c < 4; c++)
            word |= (uint32_t)vtx_normalize(vtx_load_float(from + 4 * c), fields->largest[c], false)
                    << fields->shift[c];
        vtx_store(to + i * fields->size, fields->size, word);
    }
}

/* Each half of `pair` holds a byte, and gets the nearest code of its product with `alpha`. */
static VTX_ALWAYS_INLINE uint32_t multiply_byte_pair(uint32_t pair, uint32_t alpha) {
    const uint32_t product = (pair & 0x00ff00ff) * alpha + 0x00800080;
    return (product + (product >> 8 & 0x00ff00ff)) >> 8 & 0x00ff00ff;
}

static void portable_multiply_bytes(uint8_t *restrict to, const uint8_t *restrict from,
                                    size_t count) {
    const int alpha_shift = vtx_host_is_big_endian() ? 0 : 24;
    for (size_t i = 0; i < count; i++) {
        const uint32_t pixel = (uint32_t)vtx_load(from + 4 * i, 4);
        const uint32_t alpha = pixel >> alpha_shift & 0xff;
        const uint32_t opaque = pixel | 0xffU << alpha_shift;
        vtx_store(to + 4 * i, 4,
                  multiply_byte_pair(opaque, alpha) | multiply_byte_pair(opaque >> 8, alpha) << 8);
    }
}

static void portable_multiply_shorts(uint8_t *restrict to, const uint8_t *restrict from,
                                     size_t count) {
    for (size_t i = 0; i < count; i++, to += 8, from += 8) {
        const uint32_t alpha = (uint32_t)vtx_load(from + 6, 2);
        VTX_UNROLL
        for (size_t c = 0; c < 3; c++) {
            const uint32_t product = (uint32_t)vtx_load(from + 2 * c, 2) * alpha + 0x8000;
            vtx_store(to + 2 * c, 2, (product + (product >> 16)) >> 16);
        }
        vtx_store(to + 6, 2, alpha);
    }
}

static void portable_divide_bytes(uint8_t *restrict to, const uint8_t *restrict from,
                                  size_t count) {
    for (size_t i = 0; i < count; i++, to += 4, from += 4) {
        const int alpha = from[3];
        VTX_UNROLL
        for (size_t c = 0; c < 3; c++) {
            const int colour = from[c] < alpha ? from[c] : alpha;
            to[c] = (uint8_t)vtx_round_even((double)(255 * colour) / (alpha + (alpha == 0)));
        }
        to[3] = from[3];
    }
}

static VTX_ALWAYS_INLINE void apply_float_alpha(uint8_t *restrict to, const uint8_t *restrict from,
                                                size_t count, bool divides) {
    for (size_t i = 0; i < count; i++, to += 16, from += 16) {
        const float alpha = vtx_load_float(from + 12);
        VTX_UNROLL
        for (size_t c = 0; c < 3; c++) {
            const float colour = vtx_load_float(from + 4 * c);
            const float result = !divides ? colour * alpha : alpha == 0 ? 0 : colour / alpha;
            vtx_store(to + 4 * c, 4, isnan(result) ? VTX_QUIET_NAN : vtx_float_bits(result));
        }
        memcpy(to + 12, from + 12, 4);
    }
}

static void portable_multiply_floats(uint8_t *restrict to, const uint8_t *restrict from,
                                     size_t count) {
    apply_float_alpha(to, from, count, false);
}

static void portable_divide_floats(uint8_t *restrict to, const uint8_t *restrict from,
                                   size_t count) {
    apply_float_alpha(to, from, count, true);
}

static inline void use_portable_pixels(vtx_pixel_kernels *kernels) {
    kernels->reorder = portable_reorder;
}

static inline void use_extra_portable_pixels(vtx_pixel_kernels *kernels) {
    kernels->repack = portable_repack;
    kernels->pack_floats = portable_pack_floats;
    kernels->multiply_bytes = portable_multiply_bytes;
    kernels->multiply_shorts = portable_multiply_shorts;
    kernels->divide_bytes = portable_divide_bytes;
    kernels->multiply_floats = portable_multiply_floats;
    kernels->divide_floats = portable_divide_floats;
}

#endif
