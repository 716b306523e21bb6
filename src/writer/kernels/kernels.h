/* The table of inner loops. The portable set fills it and defines every result. Each instruction
 * set then overwrites the entries that it does faster, with the same bytes. */
#ifndef VTX_WRITER_KERNELS_KERNELS_H
#define VTX_WRITER_KERNELS_KERNELS_H

#include "core/layout/type.h"
#include "writer/kernels/index_kernels.h"
#include "writer/kernels/pixel_kernels.h"
#include "writer/kernels/program.h"
#include "writer/kernels/strided.h"

/* Converts `count` packed, unaligned units in host order; `to` and `from` do not overlap. A unit is
 * one component of a plain scalar, or one whole value of a packed type. */
typedef void vtx_flat_kernel(uint8_t *restrict to, const uint8_t *restrict from, size_t count);

typedef size_t vtx_strided_kernel(uint8_t *to, const uint8_t *from, size_t stride, size_t count);

#define VTX_STREAM_ALIGNMENT 16

/* Scales and biases repeat after this many floats: whole vectors of 1 to 4 components, and whole
 * registers. */
#define VTX_PATTERN 24

typedef struct vtx_affine {
    float scale[VTX_PATTERN], bias[VTX_PATTERN];
} vtx_affine;

/* The scale and bias of vectors of floats or doubles, with an entry for each component. Without
 * either, they are doubles, and are only narrowed. */
typedef struct vtx_vector_affine {
    const float *scale, *bias;
    size_t components; /* 2 to 4 */
    bool from_doubles;
} vtx_vector_affine;

typedef struct vtx_weights {
    size_t components, unit; /* of the unorm vector to make */
    /* Only the weights' ratios count, so those that were normalized go back to their exact codes:
     * this is their code of 1, or 0. */
    int32_t from_largest;
} vtx_weights;

/* Where the components of a packed word lie. */
typedef struct vtx_bitfields {
    int shift[4], bits[4];
    bool is_signed;
} vtx_bitfields;

/* A vector of halves or of normalized codes, as fields of a little-endian number. */
typedef struct vtx_coded_vector {
    vtx_bitfields fields;
    uint8_t components, size;
    bool are_halves;
} vtx_coded_vector;

#define VTX_MOST_DECODED_STRIDE 60

typedef struct vtx_kernels {
    const char *name;

    /* By scalar type, to f32 and back. Encoding to an integer expects values that fit. */
    vtx_flat_kernel *decode[VTX_SCALAR_COUNT], *encode[VTX_SCALAR_COUNT];
    /* By integer type of 8 or 16 bits, to 32 bits; and by size in bytes, back to the low bits. */
    vtx_flat_kernel *widen[VTX_U16 + 1], *narrow[3];
    /* A vec3f to the vec2f of its octahedral code, and back. */
    vtx_flat_kernel *fold, *unfold;
    /* `count` floats, times scale, plus bias. Every NaN comes out as VTX_QUIET_NAN. */
    void (*affine)(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                   const vtx_affine *affine);
    /* The same from doubles, which are rounded to floats last. */
    void (*affine_doubles)(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                           const vtx_affine *affine);
    /* `count` vectors of floats, to codes that add up to 1. */
    void (*round_weights)(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                          vtx_weights format);
    /* The OR of all 8-byte words. With `edges`, of word ^ word << 1: the bits that differ from
     * their lower neighbour. */
    uint64_t (*or_words)(const uint8_t *from, size_t count, bool edges);
    vtx_index_kernels indices;
    vtx_pixel_kernels pixels;

    /* Only vector sets have the rest. */

    /* Packs some of the values, of up to 8 bytes each, and returns how many. May read between them,
     * and write 16 bytes past them. */
    size_t (*gather)(uint8_t *to, const uint8_t *from, size_t stride, size_t size, size_t count);
    /* Only with masks: decodes values that lie up to VTX_MOST_DECODED_STRIDE apart to packed
     * floats. May read between them. */
    void (*decode_strided)(uint8_t *to, const uint8_t *from, size_t stride, size_t count,
                           const vtx_coded_vector *format);
    /* As `affine` or `affine_doubles`, for one vector or more at any strides. It needs no pattern
     * and no packed copy. May be NULL. */
    void (*affine_strided)(const vtx_ends *ends, size_t count, const vtx_vector_affine *affine);
    /* Sets the builders of a program that was assembled for this set. */
    void (*choose_builders)(vtx_program *program);
    const struct vtx_kernels *unmasked; /* with masks: the set that this one builds on */
    bool has_masks;                     /* see program.h */
    bool has_slow_picks;                /* they take several instructions */

    /* Only a set with non-temporal stores has these. Their output goes past the cache, and a call
     * that uses any ends with stream_fence. */

    /* `to` and `size` are multiples of 4. */
    void (*stream)(uint8_t *to, const uint8_t *from, size_t size);
    /* By scalar type and components: decodes some of the values, which lie `stride` apart, and
     * returns how many. `to` is a multiple of VTX_STREAM_ALIGNMENT. Reads each value in whole
     * words. */
    vtx_strided_kernel *stream_decode[VTX_SCALAR_COUNT][5];
    void (*stream_fence)(void);
} vtx_kernels;

#define VTX_QUIET_NAN 0x7fc00000U

/* For a vector kernel to pass on what it does not take. Filled before any kernel can run. */
extern vtx_kernels vtx_portable_kernels;

/* The best set that the CPU and the mask allow. */
const vtx_kernels *vtx_kernels_get(void);

/* The same table, with its extras filled in too: all of `pixels` but `reorder`, and all of
 * `indices` but `greatest`. Records need none of those, so a program that writes only records links
 * none. */
const vtx_kernels *vtx_kernels_with_extras(void);

#endif
