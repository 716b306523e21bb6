/* Where the channels of a plain format's pixel are. */
#ifndef VTX_WRITER_PIXELS_LAYOUT_H
#define VTX_WRITER_PIXELS_LAYOUT_H

#include "core/device/texture_format.h"
#include "core/layout/type.h"

/* `bits` of the word at `offset`, from bit `shift` up. */
typedef struct vtx_channel {
    uint8_t offset, shift, bits;
} vtx_channel;

typedef struct vtx_pixel_layout {
    uint8_t size, word; /* in bytes */
    uint8_t count;      /* of channels */
    /* By slot, which counts channels in memory order, and in a packed word from its lowest bits. */
    vtx_channel channels[4];
    uint8_t components[4]; /* 0 to 3 for r, g, b and a */
    vtx_kind kind;
    bool is_srgb;
    /* What convert/ calls each channel, or the whole word. The bytes of sRGB are VTX_UNORM8 here.
     * VTX_TYPE_NONE for the bit fields that it has no type for. */
    vtx_type type;
} vtx_pixel_layout;

vtx_pixel_layout vtx_pixel_layout_of(const vtx_format_facts *format);

#endif
