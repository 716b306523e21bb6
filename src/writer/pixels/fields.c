#include "writer/pixels/fields.h"

#include "core/base/arithmetic.h"
#include "writer/convert/precise.h"
#include "writer/kernels/scalar.h"

/* Unpacking and rescaling write scratch memory, one slot at a time, so that their loops have
 * constants. The other functions may write the caller's memory, and do so in order. */

static VTX_ALWAYS_INLINE int32_t code_at(const uint8_t *codes, size_t index) {
    return (int32_t)vtx_load_signed(codes + 4 * index, 4);
}

static VTX_ALWAYS_INLINE void unpack_slot(uint8_t *restrict to, const uint8_t *restrict from,
                                          size_t count, const vtx_fields *fields, size_t slot,
                                          size_t word, size_t size, size_t slots) {
    const vtx_channel channel = fields->channels[slot];
    const uint32_t mask = (1U << channel.bits) - 1;
    const uint32_t sign = fields->is_signed ? mask - mask / 2 : 0;
    const uint32_t constant = channel.bits == 0 ? channel.shift : 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t bits = (uint32_t)vtx_load(from + i * size + channel.offset, word);
        vtx_store(to + 4 * (i * slots + slot), 4,
                  ((bits >> channel.shift & mask) ^ sign) - sign + constant);
    }
}

void vtx_unpack_fields(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                       const vtx_fields *fields) {
    const size_t size = fields->size;
    const size_t slots = fields->count;
    for (size_t slot = 0; slot < slots; slot++) {
        if (fields->word == 1)
            unpack_slot(to, from, count, fields, slot, 1, size, slots);
        else if (fields->word == 2)
            unpack_slot(to, from, count, fields, slot, 2, size, slots);
        else if (slots == 1) /* depth, which these constants let a compiler vectorise */
            unpack_slot(to, from, count, fields, 0, 4, 4, 1);
        else
            unpack_slot(to, from, count, fields, slot, 4, 4, slots);
    }
}

static VTX_ALWAYS_INLINE void pack_words(uint8_t *restrict to, const uint8_t *restrict from,
                                         size_t count, const vtx_fields *given, size_t word) {
    const vtx_fields fields = *given;
    const bool is_one_word = fields.size == word;
    for (size_t i = 0; i < count; i++, to += fields.size, from += 4 * (size_t)fields.count) {
        uint32_t all = 0;
        VTX_UNROLL
        for (size_t slot = 0; slot < 4; slot++) {
            const vtx_channel channel = fields.channels[slot];
            if (slot == fields.count)
                break;
            const uint32_t bits = ((uint32_t)code_at(from, slot) & ((1U << channel.bits) - 1))
                                  << channel.shift;
            all |= bits;
            if (!is_one_word)
                vtx_store(to + channel.offset, word, bits);
        }
        if (is_one_word)
            vtx_store(to, word, all);
    }
}

void vtx_pack_fields(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                     const vtx_fields *fields) {
    if (fields->word == 1)
        pack_words(to, from, count, fields, 1);
    else if (fields->word == 2)
        pack_words(to, from, count, fields, 2);
    else
        pack_words(to, from, count, fields, 4);
}

size_t vtx_find_unfit_field(const uint8_t *codes, size_t count, const vtx_fields *fields,
                            int32_t *unfit) {
    for (size_t i = 0; i < count; i++)
        for (size_t slot = 0; slot < fields->count; slot++) {
            const int32_t largest = vtx_field_largest(fields, slot);
            *unfit = code_at(codes, i * fields->count + slot);
            if (*unfit > largest || *unfit < (fields->is_signed ? -largest - 1 : 0))
                return i;
        }
    return count;
}

/* The lowest snorm code means -1, as the next one does. */
static VTX_ALWAYS_INLINE double clamped_code(const uint8_t *codes, size_t index, int32_t largest) {
    return VTX_MAX(code_at(codes, index), -largest);
}

/* Both products are exact in a double, so a quotient that is a tie stays one, and no other is near
 * enough to become one. */
static VTX_ALWAYS_INLINE void rescale_slot(uint8_t *restrict to, const uint8_t *restrict from,
                                           size_t count, const vtx_fields *to_fields,
                                           const vtx_fields *from_fields, size_t slot,
                                           vtx_alpha_mode mode) {
    const size_t to_slots = to_fields->count;
    const size_t from_slots = from_fields->count;
    const int32_t largest = vtx_field_largest(from_fields, slot);
    const int32_t opaque = mode == VTX_ALPHA_KEEP ? 1 : vtx_field_largest(from_fields, 3);
    const double most = vtx_field_largest(to_fields, slot);
    const double least = to_fields->is_signed ? -most : 0;
    for (size_t i = 0; i < count; i++) {
        const double alpha = mode == VTX_ALPHA_KEEP ? 1 : clamped_code(from, 4 * i + 3, opaque);
        const double above = mode == VTX_ALPHA_DIVIDE ? opaque : alpha;
        const double below = mode == VTX_ALPHA_DIVIDE ? alpha : opaque;
        const double dividend = clamped_code(from, i * from_slots + slot, largest) * most * above;
        const double code = below == 0 ? 0 : dividend / (below * largest);
        vtx_store(to + 4 * (i * to_slots + slot), 4,
                  (uint32_t)vtx_round_even(code < least  ? least
                                           : code > most ? most
                                                         : code));
    }
}

void vtx_rescale_codes(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                       const vtx_fields *to_fields, const vtx_fields *from_fields,
                       vtx_alpha_mode mode) {
    for (size_t slot = 0; slot < to_fields->count; slot++) {
        if (mode == VTX_ALPHA_KEEP || slot == 3)
            rescale_slot(to, from, count, to_fields, from_fields, slot, VTX_ALPHA_KEEP);
        else if (mode == VTX_ALPHA_MULTIPLY)
            rescale_slot(to, from, count, to_fields, from_fields, slot, VTX_ALPHA_MULTIPLY);
        else
            rescale_slot(to, from, count, to_fields, from_fields, slot, VTX_ALPHA_DIVIDE);
    }
}

/* An inexact quotient becomes its neighbour with an odd last bit, which is never a tie. */
static VTX_ALWAYS_INLINE uint32_t odd_quotient(double code, int32_t largest) {
    const float nearest = (float)(code / largest);
    const double excess = fabs((double)nearest * largest) - fabs(code);
    return (vtx_float_bits(nearest) - (excess > 0)) | (excess != 0);
}

static VTX_ALWAYS_INLINE void divide_codes(uint8_t *restrict to, const uint8_t *restrict from,
                                           size_t count, const vtx_fields *fields, size_t slots,
                                           vtx_quotient quotient) {
    int32_t largest[4];
    for (size_t slot = 0; slot < slots; slot++)
        largest[slot] = vtx_field_largest(fields, slot);
    for (size_t i = 0; i < count; i++)
        for (size_t slot = 0; slot < slots; slot++) {
            const size_t at = i * slots + slot;
            if (quotient == VTX_QUOTIENT_F32) {
                vtx_store_float(to + 4 * at, vtx_denormalize(code_at(from, at), largest[slot]));
                continue;
            }
            const double code = clamped_code(from, at, largest[slot]);
            if (quotient == VTX_QUOTIENT_F64)
                memcpy(to + 8 * at, &(double){vtx_double_quotient(code, largest[slot])}, 8);
            else
                vtx_store(to + 4 * at, 4, odd_quotient(code, largest[slot]));
        }
}

void vtx_codes_to_floats(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                         const vtx_fields *fields, vtx_quotient quotient) {
    if (quotient == VTX_QUOTIENT_F32 && fields->count == 1)
        divide_codes(to, from, count, fields, 1, VTX_QUOTIENT_F32);
    else if (quotient == VTX_QUOTIENT_F32 && fields->count == 4)
        divide_codes(to, from, count, fields, 4, VTX_QUOTIENT_F32);
    else
        divide_codes(to, from, count, fields, fields->count, quotient);
}

static VTX_ALWAYS_INLINE void normalize_slots(uint8_t *restrict to, const uint8_t *restrict from,
                                              size_t count, const vtx_fields *fields,
                                              size_t slots) {
    int32_t largest[4];
    for (size_t slot = 0; slot < slots; slot++)
        largest[slot] = vtx_field_largest(fields, slot);
    for (size_t at = 0; at < count * slots; at += slots)
        for (size_t slot = 0; slot < slots; slot++)
            vtx_store(to + 4 * (at + slot), 4,
                      (uint32_t)vtx_normalize(vtx_load_float(from + 4 * (at + slot)), largest[slot],
                                              false));
}

void vtx_floats_to_codes(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                         const vtx_fields *fields) {
    if (fields->count == 1)
        normalize_slots(to, from, count, fields, 1);
    else
        normalize_slots(to, from, count, fields, fields->count);
}
