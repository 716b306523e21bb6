/* Where texture data goes in a staging buffer, and copies that put it there and take it out.
 *
 * One footprint of 3 rows, where # is data and . is padding that no call touches:
 *
 *   offset -> ##########......    row_bytes 10, row_pitch 16
 *             ##########......
 *             ##########          size 42: the last row is not padded
 */
#ifndef VTXLAYOUT_TEXTURE_H
#define VTXLAYOUT_TEXTURE_H

#include "error.h"
#include "format.h"
#include "limits.h"

VTX_BEGIN_API_

/* Rounds up to 256, the row pitch of WebGPU and D3D12. The result may need 33 bits. */
uint64_t vtx_align_row_pitch(uint32_t row_bytes);

/* A texture, or a rectangle of one. It needs a width, and either a format or block_bytes. Any other
 * count may be 0, which means 1. */
typedef struct vtx_texture_desc {
    uint32_t width, height;             /* of level 0, in texels */
    uint32_t depth;                     /* of a 3D texture; it shrinks with each level */
    uint32_t layers;                    /* of an array; a cube map has 6 */
    uint32_t mip_levels;                /* at most vtx_mip_level_count */
    uint32_t block_bytes;               /* per texel, or per compressed block */
    uint32_t block_width, block_height; /* in texels */
    vtx_format format;                  /* in place of the three block_ members */
    uint64_t base_offset; /* the first byte that may be used, such as a ring buffer's head */
} vtx_texture_desc;

/* The levels of a full mip chain, down to one texel: from 1 to 32. */
uint32_t vtx_mip_level_count(uint32_t width, uint32_t height, uint32_t depth);

/* One mip level of one layer of one plane in a staging buffer. */
typedef struct vtx_footprint {
    uint64_t offset;
    uint64_t size; /* through the last data byte */
    /* The copy's extent in texels: whole blocks for WebGPU and D3D12, else the level's own size. */
    uint32_t width, height, depth;
    uint32_t row_bytes; /* the data in one row of texels or blocks */
    uint32_t row_pitch; /* from one such row to the next */
    uint32_t rows;      /* in one depth slice; slices are rows * row_pitch bytes apart */
    /* row_pitch and rows in texels, for Vulkan and OpenGL. Where the pitch is not a whole number of
     * texels, row_length is the width, and OpenGL's row alignment makes up the rest. */
    uint32_t row_length, image_height;
    uint32_t mip_level, layer;
    /* The format of this plane's texels in the buffer; VTX_FORMAT_NONE if the desc had none. Under
     * OpenGL a plane of 24-bit depth is D32_SFLOAT, as OpenGL cannot transfer it in a word's low
     * bits. */
    vtx_format format;
    uint32_t plane;            /* depth comes before stencil, and luma before chroma */
    vtx_format texture_format; /* the desc's, from which the adapters tell a copy's aspect */
} vtx_footprint;

/* Fills footprints[(plane * layers + layer) * mip_levels + mip], which is also their order in the
 * buffer. *total_size is where the last one ends, counted from the start of the buffer and not
 * rounded up. Either output may be NULL. NULL limits mean no padding at all, as in a DDS file.
 *
 * Pitches and offsets are multiples of the alignments in `limits`. They are also multiples of
 * block_bytes under Vulkan and Metal, and under OpenGL if its row alignment is not 1, 2, 4 or 8.
 * OpenGL's compressed rows are never padded, nor are PVRTC1's. If the desc has a format, the
 * offsets meet all of the API's rules, however small footprint_alignment is.
 *
 * VTX_ERROR_ARGUMENT: width is 0, both or neither of format and block_bytes are set, there are too
 * many levels, or both depth and layers are above 1.
 * VTX_ERROR_BOUNDS: capacity is below planes * layers * mip_levels.
 * VTX_ERROR_LIMIT: a number does not fit its member, or a Vulkan pitch is 2^31 or more. */
bool vtx_texture_footprints(const vtx_texture_desc *desc, const vtx_limits *limits,
                            vtx_footprint *footprints, size_t capacity, uint64_t *total_size,
                            vtx_error *error);

/* The caller's side of a row copy. All zero is a packed image, top row first. For a rectangle of a
 * bigger image, point at the rectangle's first byte and give the image's pitches. */
typedef struct vtx_rows {
    size_t pitch;       /* from one row to the next; 0: a packed row */
    bool flip;          /* each slice has its bottom row first; refused for compressed blocks */
    size_t slice_pitch; /* from one depth slice to the next; 0: rows * pitch */
    /* The format of your pixels, in host byte order; VTX_FORMAT_NONE: the footprint's. Pixels
     * convert between any two formats that are neither compressed nor YCbCr. Each is decoded,
     * swizzled, premultiplied and encoded, by the rules in writer.h. Depth and stencil count as
     * red. */
    vtx_format format;
    /* One letter for each component that is written. It names a component that is read, from rgba
     * or xyzw, or is the constant 0 or 1. Red comes first on both sides, whatever the order in
     * memory. Components that the input lacks are taken from (0, 0, 0, 1). "rrr1" makes red into
     * grey, and "r" stores red in an A8_UNORM texture. */
    const char *swizzle;
    /* Multiplies colour by alpha, in linear light. vtx_read_rows divides instead, and gives 0 where
     * alpha is 0. Between unorm and snorm formats the result is the nearest code. Otherwise it is
     * one operation on floats, or on doubles if either side has them. */
    bool premultiply;
} vtx_rows;

/* vtx_write_rows copies pixels into a staging buffer at footprint->offset, and vtx_read_rows copies
 * them out. Only data bytes are touched, so neither side needs padding after its last row, and the
 * destination is never read. The two sides must not overlap.
 *
 * You may also fill in a footprint yourself. The copy needs its offset, row_bytes, row_pitch, rows
 * and depth (0 means 1). It needs its format only if `rows` has a format, a swizzle or premultiply.
 *
 * VTX_ERROR_UNSUPPORTED: a format that does not convert, an integer or _SCALED format with a
 * normalized one, or premultiply with integers or depth.
 * VTX_ERROR_RANGE: a value that the integer format cannot hold. */
bool vtx_write_rows(const vtx_footprint *footprint, void *buffer, size_t buffer_size,
                    const void *pixels, size_t pixels_size, vtx_rows rows, vtx_error *error);
bool vtx_read_rows(const vtx_footprint *footprint, const void *buffer, size_t buffer_size,
                   void *pixels, size_t pixels_size, vtx_rows rows, vtx_error *error);

VTX_END_API_

#endif
