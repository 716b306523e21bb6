/* The pixel kernels, over a vector set's primitives. */
#ifndef VTX_WRITER_KERNELS_VECTOR_PIXELS_H
#define VTX_WRITER_KERNELS_VECTOR_PIXELS_H

#include "core/base/arithmetic.h"
#include "writer/kernels/vector_flat.h"

#define PIXEL_WINDOW 16 /* the bytes that one shuffle can choose from */

/* Each window takes `to_step` bytes of output from `from_step` of input. The bytes that it stores
 * past those are overwritten by the next window. */
PRIMITIVE void reorder_windows(uint8_t *to, const uint8_t *from, size_t registers,
                               const vtx_reordering *order, size_t to_step, size_t from_step) {
    const lanes pick = load_window(order->pick);
    const lanes fill = load_window(order->fill);
    VTX_UNROLL
    for (size_t i = 0; i < registers; i++, to += WINDOWS * to_step, from += WINDOWS * from_step) {
        const lanes input =
            from_step == PIXEL_WINDOW ? load_lanes(from) : load_windows(from, from_step);
        const lanes output = merge_windows(fill, input, pick);
        if (to_step == PIXEL_WINDOW)
            store_lanes(to, output);
        else
            store_windows(to, to_step, output);
    }
}

/* The last pixels, from `done` on, where a window's output is all wanted. Each window is loaded to
 * end with its own last pixel, so it reads nothing past the row. */
PRIMITIVE void reorder_last_windows(uint8_t *to, const uint8_t *from, size_t done, size_t count,
                                    const vtx_reordering *order, size_t pixels) {
    const uint32_t skipped = (uint32_t)(PIXEL_WINDOW - pixels * order->from_size);
    const lanes pick = i_add(load_window(order->pick), splat(0x01010101U * skipped));
    while (done < count) {
        done = VTX_MIN(done + pixels, count);
        const lanes input = load_window(from + done * order->from_size - PIXEL_WINDOW);
        store_windows(to + done * order->to_size - PIXEL_WINDOW, 0,
                      merge_windows(load_window(order->fill), input, pick));
    }
}

PRIMITIVE void reorder_sized(uint8_t *to, const uint8_t *from, size_t count,
                             const vtx_reordering *order, size_t to_size, size_t from_size) {
    const size_t pixels = PIXEL_WINDOW / VTX_MAX(to_size, from_size);
    /* The last window must end inside both rows, so this many pixels have to follow it. */
    const size_t spare = (PIXEL_WINDOW - 1) / VTX_MIN(to_size, from_size) + 1 - pixels;
    const size_t registers =
        pixels != 0 && count > spare ? (count - spare) / (WINDOWS * pixels) : 0;
    const size_t done = registers * WINDOWS * pixels;
    reorder_windows(to, from, registers, order, pixels * to_size, pixels * from_size);
    if (pixels * to_size == PIXEL_WINDOW && done * from_size >= PIXEL_WINDOW)
        reorder_last_windows(to, from, done, count, order, pixels);
    else if (done < count)
        vtx_portable_kernels.pixels.reorder(to + done * to_size, from + done * from_size,
                                            count - done, order);
}

/* Constant sizes save the commonest pairs three divisions in each row. */
VECTOR_KERNEL void vector_reorder(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                                  const vtx_reordering *order) {
    if (order->to_size == 4 && order->from_size == 4)
        reorder_sized(to, from, count, order, 4, 4);
    else if (order->to_size == 4 && order->from_size == 3)
        reorder_sized(to, from, count, order, 4, 3);
    else if (order->to_size == 4 && order->from_size == 1)
        reorder_sized(to, from, count, order, 4, 1);
    else
        reorder_sized(to, from, count, order, order->to_size, order->from_size);
}

PRIMITIVE void repack_block(uint8_t *to, const uint8_t *from, const vtx_repacking *fields) {
    lanes input[4];
    lanes output[4];
    FOR_FOUR(i) {
        input[i] = load_widened(REGISTER_AT(from, i, fields->from_size), fields->from_size, false);
        output[i] = splat(fields->fill);
    }
    FOR_FOUR(c) {
        if (fields->from_mask[c] == 0)
            continue;
        FOR_FOUR(i) {
            const lanes codes =
                bit_and(shift_right(input[i], fields->from_shift[c]), splat(fields->from_mask[c]));
            const lanes nearest = rounded_product(f_from_int(codes), splat_float(fields->ratio[c]));
            output[i] =
                bit_or(output[i], shift_left(bit_and(nearest, splat(0x3ff)), fields->to_shift[c]));
        }
    }
    if (fields->to_size < 4)
        store_narrowed(to, output, fields->to_size);
    else
        FOR_FOUR(i) store_lanes(REGISTER_AT(to, i, 4), output[i]);
}

/* The last block overlaps the one before it, so there is no tail. */
VECTOR_KERNEL void vector_repack(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                                 const vtx_repacking *given) {
    const size_t block = 4 * LANES;
    if (count < block) {
        vtx_portable_kernels.pixels.repack(to, from, count, given);
        return;
    }
    const vtx_repacking fields = *given;
    for (size_t i = 0; i < count; i += block) {
        const size_t first = VTX_MIN(i, count - block);
        repack_block(to + first * fields.to_size, from + first * fields.from_size, &fields);
    }
}

/* Narrowing drops the bits that rounding leaves above each code. */
VECTOR_KERNEL void vector_pack_floats(uint8_t *restrict to, const uint8_t *restrict from,
                                      size_t count, const vtx_float_packing *fields) {
    for (; count >= 4 * LANES; count -= 4 * LANES, to += 4 * LANES * (size_t)fields->size) {
        lanes words[4];
        FOR_FOUR(i) {
            lanes planes[4];
            load_planes4(planes, from);
            from += 16 * LANES;
            words[i] = splat(0);
            FOR_FOUR(c) {
                const lanes codes = normalize_lanes(planes[c], fields->largest[c], false);
                words[i] = bit_or(words[i], shift_left(codes, fields->shift[c]));
            }
        }
        store_narrowed(to, words, fields->size);
    }
    vtx_portable_kernels.pixels.pack_floats(to, from, count, fields);
}

/* Red and blue, then green and alpha, as 16-bit numbers. Alpha's own factor is 255. */
BLOCK_GENERIC(multiply_bytes, int none) {
    static const uint8_t alphas[PIXEL_WINDOW] = {3,  0x80, 3,  0x80, 7,  0x80, 7,  0x80,
                                                 11, 0x80, 11, 0x80, 15, 0x80, 15, 0x80};
    FOR_FOUR(i) {
        const lanes pixels = load_lanes(REGISTER_AT(from, i, 4));
        const lanes alpha = merge_windows(splat(0), pixels, load_window(alphas));
        const lanes even = bit_and(pixels, splat(0x00ff00ff));
        const lanes odd = bit_or(bit_and(shift_right(pixels, 8), splat(0xff)), splat(0x00ff0000));
        store_lanes(REGISTER_AT(to, i, 4), bit_or(unorm8_products(even, alpha),
                                                  shift_left(unorm8_products(odd, alpha), 8)));
    }
}

/* The dividend is exact, so a quotient that is a tie stays one. */
BLOCK_GENERIC(divide_bytes, int none) {
    FOR_FOUR(i) {
        const lanes pixels = load_lanes(REGISTER_AT(from, i, 4));
        const lanes alpha = shift_right(pixels, 24);
        const lanes divisor = f_from_int(i_max(alpha, splat(1)));
        lanes words = shift_left(alpha, 24);
        FOR_UNROLLED(c, 3) {
            const lanes colour =
                f_from_int(i_min(bitfield_lanes(pixels, 8 * (int)c, 8, false), alpha));
            const lanes ratio = f_div(f_mul(colour, splat_float(255)), divisor);
            const lanes codes = bit_and(rounded_product(ratio, splat_float(1)), splat(0xff));
            words = bit_or(words, shift_left(codes, 8 * (int)c));
        }
        store_lanes(REGISTER_AT(to, i, 4), words);
    }
}

/* Each window is one pixel. */
BLOCK_GENERIC(float_alpha, bool divides) {
    static const uint8_t alphas[PIXEL_WINDOW] = {12, 13, 14, 15, 12, 13, 14, 15,
                                                 12, 13, 14, 15, 12, 13, 14, 15};
    static const uint32_t is_alpha[4] = {0, 0, 0, UINT32_MAX};
    FOR_FOUR(i) {
        const lanes pixels = load_lanes(REGISTER_AT(from, i, 4));
        const lanes alpha = merge_windows(splat(0), pixels, load_window(alphas));
        const lanes result =
            divides ? select_lanes(f_equal(alpha, splat(0)), splat(0), f_div(pixels, alpha))
                    : f_mul(pixels, alpha);
        const lanes colour = select_lanes(f_equal(result, result), result, splat(VTX_QUIET_NAN));
        store_lanes(REGISTER_AT(to, i, 4),
                    select_lanes(load_window((const uint8_t *)is_alpha), pixels, colour));
    }
}

DEFINE_VECTOR_KERNEL(multiply_bytes, multiply_bytes, 4, 4, pixels.multiply_bytes, 0)
DEFINE_VECTOR_KERNEL(divide_bytes, divide_bytes, 4, 4, pixels.divide_bytes, 0)
DEFINE_VECTOR_KERNEL(multiply_floats, float_alpha, 16, 16, pixels.multiply_floats, false)
DEFINE_VECTOR_KERNEL(divide_floats, float_alpha, 16, 16, pixels.divide_floats, true)

static inline void use_vector_pixels(vtx_pixel_kernels *kernels) {
    kernels->reorder = vector_reorder;
}

static inline void use_extra_vector_pixels(vtx_pixel_kernels *kernels) {
    kernels->repack = vector_repack;
    kernels->pack_floats = vector_pack_floats;
    kernels->multiply_bytes = vector_multiply_bytes;
    kernels->divide_bytes = vector_divide_bytes;
    kernels->multiply_floats = vector_multiply_floats;
    kernels->divide_floats = vector_divide_floats;
}

#endif
