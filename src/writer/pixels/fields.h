/* The channels that convert/ has no type for, such as 565 and 24-bit depth, and exact arithmetic on
 * normalized channels. They pass through codes: an int32_t for each slot of each pixel. */
#ifndef VTX_WRITER_PIXELS_FIELDS_H
#define VTX_WRITER_PIXELS_FIELDS_H

#include "writer/pixels/layout.h"

/* What happens to the colour of pixels whose last slot is alpha. */
typedef enum vtx_alpha_mode {
    VTX_ALPHA_KEEP,
    VTX_ALPHA_MULTIPLY,
    VTX_ALPHA_DIVIDE
} vtx_alpha_mode;

/* The channel of each slot. To unpack, one of 0 bits stands for the constant code in its `shift`.
 */
typedef struct vtx_fields {
    uint8_t size, word, count;
    bool is_signed;
    vtx_channel channels[4];
} vtx_fields;

void vtx_unpack_fields(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                       const vtx_fields *fields);

/* Unused bits become 0. */
void vtx_pack_fields(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                     const vtx_fields *fields);

/* The index of the first pixel with an integer that its channel cannot hold, which goes to *unfit;
 * or `count`. */
size_t vtx_find_unfit_field(const uint8_t *codes, size_t count, const vtx_fields *fields,
                            int32_t *unfit);

/* The code of 1 in a normalized channel. */
static inline int32_t vtx_field_largest(const vtx_fields *fields, size_t slot) {
    const uint32_t bits = fields->channels[slot].bits;
    return bits == 0 ? 1 : (int32_t)((1U << (bits - fields->is_signed)) - 1);
}

/* Normalized codes to the nearest codes of other widths. `from` has four slots unless the mode is
 * VTX_ALPHA_KEEP; `to` has the first to_fields->count of them. */
void vtx_rescale_codes(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                       const vtx_fields *to_fields, const vtx_fields *from_fields,
                       vtx_alpha_mode mode);

typedef enum vtx_quotient {
    VTX_QUOTIENT_F32,
    VTX_QUOTIENT_ODD_F32, /* rounded to odd, so that it rounds rightly to a smaller float */
    VTX_QUOTIENT_F64
} vtx_quotient;

void vtx_codes_to_floats(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                         const vtx_fields *fields, vtx_quotient quotient);

/* Only unorm channels come this way. */
void vtx_floats_to_codes(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                         const vtx_fields *fields);

#endif
