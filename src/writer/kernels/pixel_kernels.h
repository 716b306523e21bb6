/* The kernels that only pixels need. Each takes `count` packed, unaligned pixels in host order,
 * and `to` and `from` do not overlap. */
#ifndef VTX_WRITER_KERNELS_PIXEL_KERNELS_H
#define VTX_WRITER_KERNELS_PIXEL_KERNELS_H

#include <stddef.h>
#include <stdint.h>

#define VTX_REORDER_BYTES 64   /* of the widest register */
#define VTX_REORDER_FILL 0x80U /* a pick that takes no byte of the input */

/* Moves, repeats, drops and fills in whole channels. */
typedef struct vtx_reordering {
    uint8_t unit; /* the bytes of a channel: 1, 2, 4 or 8 */
    uint8_t to_size, from_size;
    /* For each byte of a run of output pixels: the byte of the run of input pixels that it takes,
     * or VTX_REORDER_FILL; and the constant that it then holds, else 0. */
    uint8_t pick[VTX_REORDER_BYTES], fill[VTX_REORDER_BYTES];
} vtx_reordering;

/* Moves the unorm fields of a word, each of up to 10 bits, to fields of other widths. */
typedef struct vtx_repacking {
    uint8_t to_size, from_size; /* 1, 2 or 4 */
    uint8_t to_shift[4], from_shift[4];
    uint32_t from_mask[4]; /* the largest code; 0 for a field that is not used */
    float ratio[4];        /* of the largest codes */
    uint32_t fill;         /* the constant bits of the output */
} vtx_repacking;

/* Makes a word of unorm fields, each of up to 10 bits, from four floats. */
typedef struct vtx_float_packing {
    uint8_t size; /* 1 or 2 */
    uint8_t shift[4];
    int32_t largest[4]; /* the code of 1; 0 for a float that is not stored */
} vtx_float_packing;

/* Pixels of four channels, with alpha last. */
typedef void vtx_alpha_kernel(uint8_t *restrict to, const uint8_t *restrict from, size_t count);

typedef struct vtx_pixel_kernels {
    void (*reorder)(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                    const vtx_reordering *order);
    void (*repack)(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                   const vtx_repacking *fields);
    void (*pack_floats)(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                        const vtx_float_packing *fields);
    /* Colour times alpha, or over alpha, where 0 gives 0. Unorm rounds to the nearest code, ties
     * to even. Among floats, each NaN that is computed comes out as the positive quiet one. */
    vtx_alpha_kernel *multiply_bytes, *divide_bytes;
    vtx_alpha_kernel *multiply_shorts;
    vtx_alpha_kernel *multiply_floats, *divide_floats;
} vtx_pixel_kernels;

#endif
