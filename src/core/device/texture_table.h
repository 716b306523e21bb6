/* What the library knows of each texture format. */
#ifndef VTX_CORE_DEVICE_TEXTURE_TABLE_H
#define VTX_CORE_DEVICE_TEXTURE_TABLE_H

#include "core/device/api.h"
#include "vtxlayout/format.h"

/* The first two are the plain formats, which convert. */
typedef enum vtx_storage {
    VTX_STORAGE_ARRAY,  /* a word for each channel; one of 10 or 12 bits is at the top of 16 */
    VTX_STORAGE_PACKED, /* one word of bit fields */
    VTX_STORAGE_DEPTH_STENCIL,
    VTX_STORAGE_YCBCR,
    VTX_STORAGE_BLOCKS,
    VTX_STORAGE_PVRTC1 /* blocks that are not in rows, and at least 2 x 2 of them */
} vtx_storage;

/* How a channel's bits stand for a number, in Vulkan's words. */
typedef enum vtx_numeric {
    VTX_NUMERIC_UNORM,
    VTX_NUMERIC_SNORM,
    VTX_NUMERIC_SRGB,
    VTX_NUMERIC_SFLOAT,
    VTX_NUMERIC_UFLOAT,
    VTX_NUMERIC_USCALED,
    VTX_NUMERIC_SSCALED,
    VTX_NUMERIC_UINT,
    VTX_NUMERIC_SINT
} vtx_numeric;

typedef struct vtx_format_facts {
    const char *names[VTX_API_COUNT]; /* NULL where the API lacks the format */
    /* A letter for each field, in the order of the format's name: r, g, b and a; d for depth, s for
     * stencil, e for a shared exponent and x for unused bits. */
    const char *channels;
    vtx_format format;
    uint16_t codes[VTX_API_COUNT]; /* Vulkan's is `format` */
    uint8_t bits[4];               /* of each field */
    uint8_t storage, numeric;
    uint8_t block_bytes, block_width, block_height;
    uint8_t planes;                      /* 0 for one */
    uint8_t chroma_width, chroma_height; /* the texels that share one of a chroma plane */
    uint8_t sampled;                     /* a bit for each API whose every device samples it */
} vtx_format_facts;

extern const vtx_format_facts vtx_format_table[];
extern const size_t vtx_format_count;

#endif
