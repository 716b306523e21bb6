#include "writer/pixels/layout.h"

#include <string.h>

static vtx_kind kind_of_numeric(vtx_numeric numeric) {
    static const vtx_kind kinds[] = {
        [VTX_NUMERIC_UNORM] = VTX_KIND_UNORM,  [VTX_NUMERIC_SNORM] = VTX_KIND_SNORM,
        [VTX_NUMERIC_SRGB] = VTX_KIND_UNORM,   [VTX_NUMERIC_SFLOAT] = VTX_KIND_FLOAT,
        [VTX_NUMERIC_UFLOAT] = VTX_KIND_FLOAT, [VTX_NUMERIC_USCALED] = VTX_KIND_UINT,
        [VTX_NUMERIC_SSCALED] = VTX_KIND_SINT, [VTX_NUMERIC_UINT] = VTX_KIND_UINT,
        [VTX_NUMERIC_SINT] = VTX_KIND_SINT,
    };
    return kinds[numeric];
}

static vtx_type type_of_channels(const vtx_pixel_layout *layout) {
    static const vtx_type scalars[][9] = {
        [VTX_KIND_FLOAT] = {[2] = VTX_F16, [4] = VTX_F32, [8] = VTX_F64},
        [VTX_KIND_SINT] = {[1] = VTX_I8, [2] = VTX_I16, [4] = VTX_I32, [8] = VTX_I64},
        [VTX_KIND_UINT] = {[1] = VTX_U8, [2] = VTX_U16, [4] = VTX_U32, [8] = VTX_U64},
        [VTX_KIND_UNORM] = {[1] = VTX_UNORM8, [2] = VTX_UNORM16},
        [VTX_KIND_SNORM] = {[1] = VTX_SNORM8, [2] = VTX_SNORM16},
    };
    const uint32_t bits = layout->channels[0].bits;
    if (bits == 8U * layout->word)
        return scalars[layout->kind][layout->word];
    if (layout->kind == VTX_KIND_FLOAT)
        return bits == 11 ? VTX_UFLOAT11_11_10 : VTX_UFLOAT9_9_9_E5;
    if (bits != 10 || layout->word != 4)
        return VTX_TYPE_NONE;
    return layout->kind == VTX_KIND_UNORM   ? VTX_UNORM10_10_10_2
           : layout->kind == VTX_KIND_SNORM ? VTX_SNORM10_10_10_2
                                            : VTX_TYPE_NONE;
}

static void add_channel(vtx_pixel_layout *layout, char letter, vtx_channel channel) {
    if (letter == 'x' || letter == 'e')
        return;
    layout->components[layout->count] = letter == 'g'   ? 1
                                        : letter == 'b' ? 2
                                        : letter == 'a' ? 3
                                                        : 0;
    layout->channels[layout->count++] = channel;
}

vtx_pixel_layout vtx_pixel_layout_of(const vtx_format_facts *format) {
    const size_t fields = strlen(format->channels);
    const bool is_packed = format->storage == VTX_STORAGE_PACKED;
    vtx_pixel_layout layout = {.size = format->block_bytes,
                               .word = (uint8_t)vtx_format_word_bytes(format),
                               .kind = kind_of_numeric((vtx_numeric)format->numeric),
                               .is_srgb = format->numeric == VTX_NUMERIC_SRGB};
    /* In little-endian order, a word of four 8-bit fields is an array of bytes. */
    const bool is_bytes = is_packed && format->bits[1] == 8;
    if (is_bytes)
        layout.word = 1;
    uint32_t shift = 0;
    for (size_t slot = 0; slot < fields; slot++) {
        const size_t field = is_packed ? fields - 1 - slot : slot;
        const uint8_t bits = format->bits[field];
        add_channel(&layout, format->channels[field],
                    is_packed && !is_bytes
                        ? (vtx_channel){0, (uint8_t)shift, bits}
                        : (vtx_channel){(uint8_t)(slot * layout.word),
                                        (uint8_t)(8 * layout.word - bits), bits});
        shift += bits;
    }
    layout.type = type_of_channels(&layout);
    return layout;
}
