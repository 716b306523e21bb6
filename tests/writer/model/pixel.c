#include "pixel.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arithmetic.h"
#include "place.h"

static code_kind kind_in_name(const char *name) {
    if (strstr(name, "E5"))
        return CODE_SHARED;
    return strstr(name, "_UNORM")    ? CODE_UNORM
           : strstr(name, "_SNORM")  ? CODE_SNORM
           : strstr(name, "_SRGB")   ? CODE_SRGB
           : strstr(name, "_SFLOAT") ? CODE_FLOAT
           : strstr(name, "_UFLOAT") ? CODE_UFLOAT
           : strstr(name, "_U")      ? CODE_UINT
                                     : CODE_SINT;
}

/* The fields of a word are named from its highest bits, and words in memory order. */
pixel_format pixel_format_of(vtx_format format) {
    const char *name = vtx_format_name(format);
    pixel_format f = {.format = format};
    if (strstr(name, "BLOCK") || strstr(name, "PLANE") || strstr(name, "_422") ||
        strstr(name, "_S8"))
        return f;
    const char *pack = strstr(name, "PACK");
    const unsigned word_bits = (unsigned)strtoul(pack ? pack + 4 : name + 1, NULL, 10);
    const code_kind kind = kind_in_name(name);
    unsigned used = 0;
    for (const char *at = name; at[1] >= '0' && at[1] <= '9'; at += *at == '_') {
        const char letter = *at;
        const unsigned bits = (unsigned)strtoul(at + 1, (char **)&at, 10);
        const unsigned c = letter == 'G' ? 1 : letter == 'B' ? 2 : letter == 'A' ? 3 : 0;
        if (letter != 'X' && letter != 'E') {
            f.codings[c] = (coding){kind == CODE_SRGB && c == 3 ? CODE_UNORM : kind,
                                    kind == CODE_SHARED ? 14 : bits};
            f.offsets[c] = used / word_bits * word_bits / 8;
            f.shifts[c] = word_bits - used % word_bits - bits;
            f.count++;
        }
        f.is_depth |= letter == 'D';
        used += bits;
    }
    f.size = used / 8;
    f.word = word_bits / 8;
    return f;
}

pixel_format plain_format_number(unsigned index) {
    static pixel_format formats[256];
    if (formats[0].size == 0)
        for (size_t i = 0, count = 0; vtx_format_at(i) != VTX_FORMAT_NONE; i++) {
            formats[count] = pixel_format_of(vtx_format_at(i));
            count += formats[count].size != 0;
        }
    return formats[index];
}

unsigned plain_format_count(void) {
    static unsigned count;
    while (plain_format_number(count).size != 0)
        count++;
    return count;
}

uint64_t pixel_load(const pixel_format *format, const uint8_t *pixel, bool host_order,
                    unsigned component) {
    const coding c = format->codings[component];
    const uint64_t word = load_word(pixel + format->offsets[component], format->word, host_order);
    const uint64_t field = word >> format->shifts[component];
    return c.kind == CODE_SHARED ? word >> 27 << 9 | (field & 511) : field & low_bits(c.bits);
}

void pixel_store(const pixel_format *format, uint8_t *pixel, bool host_order, unsigned component,
                 uint64_t code) {
    const coding c = format->codings[component];
    const unsigned shift = format->shifts[component];
    const uint64_t mask = low_bits(c.kind == CODE_SHARED ? 9 : c.bits) << shift;
    uint8_t *bytes = pixel + format->offsets[component];
    uint64_t word = (load_word(bytes, format->word, host_order) & ~mask) | (code << shift & mask);
    if (c.kind == CODE_SHARED)
        word = code >> 9 << 27 | (word & low_bits(27));
    store_word(bytes, format->word, host_order, word);
}

static coding first_coding(const pixel_format *format) {
    return format->codings[format->codings[0].bits != 0 ? 0 : 3];
}

bool pixel_move_is_supported(const pixel_move *m) {
    const coding a = first_coding(&m->to);
    const coding b = first_coding(&m->from);
    if (coding_is_integer(a) || coding_is_integer(b))
        return !m->premultiply && !coding_is_normalized(a) && !coding_is_normalized(b);
    return !m->premultiply || !(m->to.is_depth || m->from.is_depth);
}

enum {
    CONSTANT_0 = 4,
    CONSTANT_1
};

/* The source's component that feeds one of the output, or a constant. */
static unsigned feeder(const pixel_move *m, unsigned component) {
    const unsigned letter = m->to.codings[0].bits == 0 ? 0 : component;
    unsigned picked = component;
    if (m->swizzle && letter < m->to.count) {
        const char *letters = strchr("xyzw", m->swizzle[letter]) ? "xyzw" : "rgba01";
        picked = (unsigned)(strchr(letters, m->swizzle[letter]) - letters);
    }
    if (picked < 4 && m->from.codings[picked].bits == 0)
        return picked == 3 ? CONSTANT_1 : CONSTANT_0;
    return picked;
}

static bool is_bytes(const pixel_format *format) {
    const coding c = first_coding(format);
    return c.bits == 8 && (c.kind == CODE_UNORM || c.kind == CODE_SRGB);
}

static bool applies_alpha(const pixel_move *m) {
    return m->premultiply && feeder(m, 3) != CONSTANT_1 && m->to.codings[0].bits != 0;
}

static bool has_kind(const pixel_move *m, code_kind kind) {
    return first_coding(&m->to).kind == kind || first_coding(&m->from).kind == kind;
}

static bool has_bits(const pixel_move *m, code_kind kind, unsigned bits) {
    const coding a = first_coding(&m->to);
    const coding b = first_coding(&m->from);
    return (a.kind == kind && a.bits == bits) || (b.kind == kind && b.bits == bits);
}

/* Among bytes, both sides have one coding, which goes by the place in the output. */
static coding coding_for(const pixel_move *m, coding own, unsigned component) {
    if (!is_bytes(&m->to) || !is_bytes(&m->from))
        return own;
    const bool is_srgb = applies_alpha(m) && has_kind(m, CODE_SRGB) && component < 3;
    return (coding){is_srgb ? CODE_SRGB : CODE_UNORM, 8};
}

static number decoded(const pixel_move *m, const uint8_t *from, unsigned component) {
    const unsigned c = feeder(m, component);
    if (c >= CONSTANT_0)
        return number_whole(c == CONSTANT_1);
    return number_decode(coding_for(m, m->from.codings[c], component),
                         pixel_load(&m->from, from, !m->reads, c));
}

/* Both are fractions of at most 16 bits. */
static number exact_with_alpha(number colour, number alpha, bool divides) {
    if (alpha.numerator == 0)
        return number_whole(0);
    colour.negative ^= alpha.negative;
    colour.numerator *= divides ? alpha.denominator : alpha.numerator;
    colour.denominator *= (uint32_t)(divides ? alpha.numerator : alpha.denominator);
    if (colour.numerator >= colour.denominator)
        colour.numerator = colour.denominator = 1;
    return colour;
}

/* A double has enough digits that rounding its result again to f32 does no harm. */
static number float_with_alpha(number colour, number alpha, bool divides, coding precision) {
    const double c = number_to_double(number_round(precision, colour));
    const double a = number_to_double(number_round(precision, alpha));
    const double result = !divides ? rounded_product(c, a) : a == 0 ? 0 : c / a;
    return number_round(precision, number_from_double(result));
}

static number wanted_number(const pixel_move *m, const uint8_t *from, unsigned component) {
    const bool in_double = has_bits(m, CODE_FLOAT, 64);
    const coding to = first_coding(&m->to);
    number value = decoded(m, from, component);
    if (applies_alpha(m)) {
        const coding precision = in_double ? CODING_F64 : CODING_F32;
        const bool is_exact = coding_is_normalized(to) &&
                              coding_is_normalized(first_coding(&m->from)) &&
                              !has_kind(m, CODE_SRGB);
        const number alpha = decoded(m, from, 3);
        if (component == 3)
            value = is_exact ? value : number_round(precision, value);
        else
            value = is_exact ? exact_with_alpha(value, alpha, m->reads)
                             : float_with_alpha(value, alpha, m->reads, precision);
    }
    const bool by_way_of_f32 = (in_double && to.bits < 64 && !coding_is_integer(to)) ||
                               (has_bits(m, CODE_UNORM, 24) && has_kind(m, CODE_SRGB));
    return by_way_of_f32 ? number_round(CODING_F32, value) : value;
}

static bool wanted_codes(const pixel_move *m, const uint8_t *from, uint64_t codes[4]) {
    number values[4] = {{0}};
    bool fits = true;
    for (unsigned c = 0; c < 4; c++)
        if (m->to.codings[c].bits != 0) {
            values[c] = wanted_number(m, from, c);
            fits &= number_encode(coding_for(m, m->to.codings[c], c), values[c], &codes[c]);
        }
    if (m->to.codings[0].kind == CODE_SHARED)
        number_encode_shared(values, codes);
    return fits;
}

bool pixel_fits(const pixel_move *m, const uint8_t *from) {
    uint64_t codes[4];
    return !coding_is_integer(first_coding(&m->to)) || wanted_codes(m, from, codes);
}

static bool is_verbatim(const pixel_move *m) {
    for (unsigned c = 0; c < 4; c++)
        if (m->to.codings[c].bits != 0 && feeder(m, c) != c)
            return false;
    return m->to.format == m->from.format && !applies_alpha(m);
}

/* Whole words of one coding keep their bits, as NaNs and the lowest snorm code show. */
static bool keeps_bits(const pixel_move *m) {
    const coding a = first_coding(&m->to);
    const coding b = first_coding(&m->from);
    return a.kind == b.kind && a.bits == b.bits && a.bits % 8 == 0 && !applies_alpha(m);
}

static bool code_is_right(const pixel_move *m, const uint8_t *from, unsigned component,
                          uint64_t actual, uint64_t wanted) {
    const coding c = m->to.codings[component];
    if ((is_verbatim(m) || keeps_bits(m)) && feeder(m, component) < CONSTANT_0)
        return actual == pixel_load(&m->from, from, !m->reads, feeder(m, component));
    if (number_decode(c, wanted).nan)
        return number_decode(c, actual).nan;
    /* The x87 rounds this model's own quotient of doubles twice. */
    if (FLT_EVAL_METHOD != 0 && c.bits == 64 && m->reads && applies_alpha(m))
        return actual - wanted + 1 <= 2;
    return actual == wanted;
}

bool pixel_is_right(const pixel_move *m, const uint8_t *to, const uint8_t *from) {
    uint64_t codes[4] = {0};
    uint8_t described[32] = {0};
    bool right = wanted_codes(m, from, codes);
    for (unsigned c = 0; c < 4; c++)
        if (m->to.codings[c].bits != 0) {
            const uint64_t actual = pixel_load(&m->to, to, m->reads, c);
            right &= code_is_right(m, from, c, actual, codes[c]);
            pixel_store(&m->to, described, m->reads, c, actual);
        }
    if (right && (is_verbatim(m) || memcmp(described, to, m->to.size) == 0)) /* unused bits are 0 */
        return true;
    fprintf(stderr, "%s %s to %s, swizzle %s, premultiply %d, %s kernels\n",
            m->reads ? "reading" : "writing", vtx_format_name(m->from.format),
            vtx_format_name(m->to.format), m->swizzle ? m->swizzle : "none", m->premultiply,
            vtx_kernel_name());
    for (unsigned c = 0; c < 4; c++)
        fprintf(stderr, "  %c: from %llx, got %llx, wanted %llx\n", "rgba"[c],
                (unsigned long long)pixel_load(&m->from, from, !m->reads, c),
                (unsigned long long)pixel_load(&m->to, to, m->reads, c),
                (unsigned long long)codes[c]);
    return false;
}
