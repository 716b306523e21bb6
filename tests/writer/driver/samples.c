#include "samples.h"

#include <math.h>
#include <string.h>

static uint64_t code_near(coding c, number value) {
    uint64_t code;
    number_encode(c, value, &code);
    return code;
}

static uint64_t sample_float_edge(rng *random, coding c) {
    static const double edges[] = {
        0,       1,       0.5,     2,        0.25,     127,    128,     255,     256,
        32767,   32768,   65535,   65536,    64512,    65024,  65504,   65520,   0x1p-14,
        0x1p-24, 0x1p-25, 0x1p-20, 0x1p-126, 0x1p-149, 0x1p24, 0x1p31,  0x1p32,  0x1p53,
        0x1p63,  0x1p64,  0x1p127, 0x1p128,  INFINITY, NAN,    0x1p-21, 0x1p-150};
    return code_near(c, number_from_double(edges[rng_below(random, VTX_COUNTOF(edges))]));
}

/* Halfway between two codes of a normalized type. */
static uint64_t sample_float_tie(rng *random, coding c) {
    static const uint32_t ones[] = {3, 127, 255, 511, 1023, 32767, 65535};
    const uint32_t one = ones[rng_below(random, VTX_COUNTOF(ones))];
    const uint64_t odd = 2 * rng_below(random, one) + 1;
    return code_near(c, (number){.numerator = odd, .denominator = one, .exponent = -1});
}

/* Few digits, so that it is often a tie in a narrower float, and often whole. */
static uint64_t sample_short_float(rng *random, coding c) {
    const uint64_t digits = rng_next(random) & low_bits(1 + rng_below(random, 26));
    const int exponent = (int)rng_below(random, 48) - 36;
    return code_near(c, (number){.numerator = digits, .denominator = 1, .exponent = exponent});
}

static uint64_t sample_float(rng *random, coding c) {
    const uint64_t sign = c.kind == CODE_FLOAT && rng_one_in(random, 3) ? 1 : 0;
    uint64_t code;
    switch (rng_below(random, 8)) {
    case 0:
        return rng_next(random);
    case 1:
        code = sample_float_edge(random, c);
        break;
    case 2:
        code = sample_float_tie(random, c);
        break;
    case 3:
        code = sample_short_float(random, c);
        break;
    default: {
        const number fraction = {.numerator = rng_next(random), .denominator = 1, .exponent = -64};
        code = code_near(c, fraction);
    }
    }
    const uint64_t nudge = rng_one_in(random, 2) ? (uint64_t)rng_below(random, 3) - 1 : 0;
    return (code + nudge) ^ sign << (c.bits - 1);
}

static uint64_t sample_integer(rng *random, unsigned bits) {
    const unsigned width = 1 + rng_below(random, bits);
    const uint64_t around_a_power = ((uint64_t)1 << (width - 1)) + rng_below(random, 3) - 1;
    uint64_t magnitude = rng_next(random);
    switch (rng_below(random, 4)) {
    case 0:
        magnitude = around_a_power;
        break;
    case 1:
        magnitude &= low_bits(width);
        break;
    case 2: /* a tie between two floats, or just past one, which a double would lose */
        if (bits > 24)
            magnitude =
                ((magnitude & low_bits(24)) | 1U << 24 | 1) << (bits - 25) | rng_below(random, 2);
        break;
    default:
        break;
    }
    return rng_one_in(random, 4) ? 0 - magnitude : magnitude;
}

uint64_t sample_code(rng *random, coding c) {
    if (c.kind == CODE_BOOL && (c.bits == 8 || rng_one_in(random, 2)))
        return rng_below(random, 2); /* C's bool has no other value */
    const bool is_float = c.kind == CODE_FLOAT || c.kind == CODE_UFLOAT;
    return (is_float ? sample_float(random, c) : sample_integer(random, c.bits)) & low_bits(c.bits);
}

static uint64_t sample_code_within(rng *random, coding from, coding to) {
    uint64_t code = sample_code(random, from);
    uint64_t converted;
    if (number_encode(to, number_decode(from, code), &converted))
        return code;
    if (number_encode(from, number_decode(to, sample_code(random, to)), &code) &&
        number_encode(to, number_decode(from, code), &converted))
        return code;
    return code_near(from, number_whole(rng_below(random, 32)));
}

void sample_fitting_value(rng *random, const move *m) {
    const coding to = place_coding(&m->to, 0);
    const bool may_not_fit = (to.kind == CODE_SINT || to.kind == CODE_UINT) &&
                             m->to.type != VTX_RAW32 && m->from.type != VTX_RAW32;
    for (unsigned i = 0; i < place_code_count(&m->from); i++) {
        const coding from = place_coding(&m->from, i);
        if (!may_not_fit)
            place_store(&m->from, i, sample_code(random, from));
        else if (m->scale || m->bias)
            place_store(&m->from, i, code_near(from, number_whole(rng_below(random, 32))));
        else
            place_store(&m->from, i, sample_code_within(random, from, to));
    }
}

void sample_any_value(rng *random, const move *m) {
    sample_fitting_value(random, m);
    const unsigned index = rng_below(random, place_code_count(&m->from));
    place_store(&m->from, index, sample_code(random, place_coding(&m->from, index)));
}

enum {
    PLAIN_COUNT = VTX_SNORM16,
    VECTOR_TYPES = 4 * PLAIN_COUNT,                      /* scalars too */
    PACKED_TYPES = VTX_UFLOAT9_9_9_E5 - VTX_SNORM16 - 1, /* all but VTX_RAW32 */
    MATRIX_TYPES = 9 * PLAIN_COUNT
};

/* Every plain and packed scalar but VTX_RAW32, from 0. */
static vtx_type scalar_number(unsigned index) {
    return (vtx_type)(VTX_F16 + index + (VTX_F16 + index >= VTX_RAW32));
}

vtx_type type_number(unsigned index) {
    if (index < VECTOR_TYPES)
        return VTX_VEC(VTX_F16 + index % PLAIN_COUNT, 1 + index / PLAIN_COUNT);
    index -= VECTOR_TYPES;
    if (index < PACKED_TYPES)
        return scalar_number(PLAIN_COUNT + index);
    index -= PACKED_TYPES;
    const unsigned shape = index / PLAIN_COUNT;
    return index < MATRIX_TYPES
               ? VTX_MAT(VTX_F16 + index % PLAIN_COUNT, 2 + shape / 3, 2 + shape % 3)
               : VTX_TYPE_NONE;
}

/* Floats and unchanged shapes are the likeliest, as they are in use. */
vtx_type sample_partner_type(rng *random, vtx_type type, bool host) {
    const place own = place_in_source(type, false, NULL);
    for (int attempt = 0; attempt < 32 && !rng_one_in(random, 8); attempt++) {
        const uint32_t choice = rng_below(random, 3);
        const vtx_type any = scalar_number(rng_below(random, PLAIN_COUNT + PACKED_TYPES));
        const vtx_type scalar = choice == 0 ? VTX_F32 : choice == 1 ? own.info.scalar : any;
        const bool reshape = own.info.rows > 1 && rng_one_in(random, 3);
        const uint32_t rows = reshape ? 2 + rng_below(random, 3) : own.info.rows;
        const uint32_t columns =
            reshape && own.info.columns > 1 ? 2 + rng_below(random, 3) : own.info.columns;
        const vtx_type partner = scalar > VTX_SNORM16 ? scalar : VTX_MAT(scalar, columns, rows);
        const place other = place_in_source(partner, false, NULL);
        if (move_is_supported(&own, &other) && (host || partner != VTX_HEX_RGBA))
            return partner;
    }
    return type == VTX_HEX_RGBA && !host ? VTX_UNORM8X4 : type;
}

float sample_factor(rng *random, bool whole) {
    if (whole)
        return (float)rng_below(random, 4);
    if (!rng_one_in(random, 6))
        return (float)((double)rng_below(random, 1 << 24) * 0x1p-22 - 2);
    uint32_t bits = (uint32_t)sample_code(random, CODING_F32);
    if (number_decode(CODING_F32, bits).nan)
        bits |= 0x400000; /* returning a signalling NaN would change it on the x87 anyway */
    float factor;
    memcpy(&factor, &bits, sizeof factor);
    return factor;
}
