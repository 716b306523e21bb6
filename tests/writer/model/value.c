#include "value.h"

#include <math.h>

#include "arithmetic.h"
#include <string.h>

/* A few roundings of a float near 1. */
static const double float_slack = 0x1p-21;

static unsigned rank_of(const place *at) {
    return (at->info.columns > 1) + (at->info.rows > 1);
}

bool move_is_supported(const place *to, const place *from) {
    if (to->type == VTX_RAW32 || from->type == VTX_RAW32)
        return place_extent(to) == 4 && place_extent(from) == 4;
    const coding a = place_coding(to, 0);
    const coding b = place_coding(from, 0);
    return rank_of(to) == rank_of(from) && !(coding_is_integer(a) && coding_is_normalized(b)) &&
           !(coding_is_integer(b) && coding_is_normalized(a));
}

static number number_at(const place *at, unsigned index) {
    return number_decode(place_coding(at, index), place_load(at, index));
}

static bool is_byte_colour(const place *at) {
    const coding c = place_coding(at, 0);
    return (c.kind == CODE_UNORM || c.kind == CODE_SRGB) && c.bits == 8;
}

/* The coding of one side of a move. Among byte colours, sRGB's codes count as unorm8. */
static coding coding_in(const move *m, const place *at, unsigned index) {
    return is_byte_colour(&m->to) && is_byte_colour(&m->from) ? (coding){CODE_UNORM, 8}
                                                              : place_coding(at, index);
}

static bool is_scaled(const move *m) {
    return m->scale || m->bias;
}

/* What a swizzle's letter names: a component from 0 to 3, or -1 for a digit. */
static int component_named(char letter) {
    static const char letters[] = "xyzwrgba";
    const char *found = strchr(letters, letter);
    return found ? (int)(found - letters) % 4 : -1;
}

/* The component of `from` that feeds component `index` of `to`, or -1 if that one is filled in. */
static int feeding_component(const move *m, unsigned index) {
    if (m->swizzle) {
        const int named = component_named(m->swizzle[index]);
        return named < (int)m->from.info.rows ? named : -1;
    }
    const unsigned column = index / m->to.info.rows;
    const unsigned row = index % m->to.info.rows;
    if (column >= m->from.info.columns || row >= m->from.info.rows)
        return -1;
    return (int)(column * m->from.info.rows + row);
}

static number filler(const move *m, unsigned index) {
    const unsigned rows = m->to.info.rows;
    if (m->swizzle)
        return number_whole(m->swizzle[index] == '1' || component_named(m->swizzle[index]) == 3);
    return number_whole(m->to.info.columns > 1 ? index / rows == index % rows : index == 3);
}

static double sign_of(double value) {
    return value >= 0 ? 1 : -1;
}

static void fold(double *u, double *v) {
    const double folded_u = (1 - fabs(*v)) * sign_of(*u);
    *v = (1 - fabs(*u)) * sign_of(*v);
    *u = folded_u;
}

static double octahedral_component(const place *at, unsigned index) {
    double n[3] = {number_to_double(number_at(at, 0)), number_to_double(number_at(at, 1))};
    n[2] = 1 - fabs(n[0]) - fabs(n[1]);
    if (n[2] < 0)
        fold(&n[0], &n[1]);
    return n[index] / sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
}

/* For floats, rounding the double result again is harmless: a double has more than twice their
 * digits. */
static number scale_and_bias(const move *m, number value, unsigned entry) {
    const bool wide = m->to.info.scalar == VTX_F64 || m->from.info.scalar == VTX_F64;
    const coding precision = wide ? CODING_F64 : CODING_F32;
    value = number_round(precision, value);
    if (m->scale) {
        const double product = rounded_product(number_to_double(value), m->scale[entry]);
        value = number_round(precision, number_from_double(product));
    }
    if (m->bias) {
        const double sum = rounded_sum(number_to_double(value), m->bias[entry]);
        value = number_round(precision, number_from_double(sum));
    }
    return value;
}

/* Component `index` of `to` before it is encoded. `error` is added to an octahedral source's. */
static number wanted(const move *m, unsigned index, double error) {
    const int feeding = feeding_component(m, index);
    if (feeding < 0)
        return filler(m, index);
    number value;
    if (type_is_octahedral(m->from.type)) {
        const double component = octahedral_component(&m->from, (unsigned)feeding);
        value = number_round(CODING_F32, number_from_double(component + error));
    } else {
        value = number_decode(coding_in(m, &m->from, (unsigned)feeding),
                              place_load(&m->from, (unsigned)feeding));
    }
    if (is_scaled(m))
        value = scale_and_bias(m, value, m->scale_follows_to ? index : (unsigned)feeding);
    const bool narrow = m->to.info.scalar != VTX_F64 && !coding_is_integer(place_coding(&m->to, 0));
    return m->from.info.scalar == VTX_F64 && narrow ? number_round(CODING_F32, value) : value;
}

static bool is_raw(const move *m) {
    return m->to.type == VTX_RAW32 || m->from.type == VTX_RAW32;
}

bool move_fits(const move *m) {
    if (is_raw(m) || !coding_is_integer(place_coding(&m->to, 0)))
        return true;
    uint64_t code;
    for (unsigned i = 0; i < place_code_count(&m->to); i++)
        if (!number_encode(place_coding(&m->to, i), wanted(m, i, 0), &code))
            return false;
    return true;
}

/* False if the component does not fit. */
static bool wanted_code(const move *m, unsigned index, double error, uint64_t *code) {
    const coding c = coding_in(m, &m->to, index);
    if (c.kind != CODE_SHARED)
        return number_encode(c, wanted(m, index, error), code);
    uint64_t codes[3];
    number_encode_shared((number[3]){wanted(m, 0, error), wanted(m, 1, error), wanted(m, 2, error)},
                         codes);
    *code = codes[index];
    return true;
}

static double stored_value(const move *m, unsigned index, double error) {
    uint64_t code;
    wanted_code(m, index, error, &code);
    return number_to_double(number_decode(place_coding(&m->to, index), code));
}

static bool is_near_unfolded(const move *m, unsigned index) {
    const double a = stored_value(m, index, -float_slack);
    const double b = stored_value(m, index, float_slack);
    const double actual = number_to_double(number_at(&m->to, index));
    return actual >= fmin(a, b) && actual <= fmax(a, b);
}

static bool component_is_right(const move *m, unsigned index) {
    const coding c = place_coding(&m->to, index);
    const uint64_t actual = place_load(&m->to, index);
    const int feeding = feeding_component(m, index);
    if (feeding >= 0 && m->to.info.scalar == m->from.info.scalar && c.kind != CODE_BOOL &&
        !is_scaled(m) && !(m->swizzle && m->to.info.scalar > VTX_SNORM16))
        return actual == place_load(&m->from, (unsigned)feeding);
    if (feeding >= 0 && type_is_octahedral(m->from.type))
        return is_near_unfolded(m, index);

    const number value = wanted(m, index, 0);
    if (value.nan && !is_scaled(m) && (c.kind == CODE_FLOAT || c.kind == CODE_UFLOAT))
        return number_decode(c, actual).nan;
    uint64_t code;
    return wanted_code(m, index, 0, &code) && actual == code;
}

static double wanted_as_float(const move *m, unsigned index) {
    return number_to_double(number_round(CODING_F32, wanted(m, index, 0)));
}

/* On the edges of the square two codes mean one direction, so directions are compared. */
static bool keeps_its_direction(const move *m) {
    const double step = 1.0 / (double)low_bits(place_coding(&m->to, 0).bits - 1);
    for (unsigned i = 0; i < 3; i++)
        if (fabs(octahedral_component(&m->to, i) - octahedral_component(&m->from, i)) > 3 * step)
            return false;
    return true;
}

static bool octahedral_is_right(const move *m) {

    const double n[3] = {wanted_as_float(m, 0), wanted_as_float(m, 1), wanted_as_float(m, 2)};
    const double sum = fabs(n[0]) + fabs(n[1]) + fabs(n[2]);
    if (sum == 0 || !isfinite(sum))
        return place_load(&m->to, 0) == 0 && place_load(&m->to, 1) == 0;

    double uv[2] = {n[0] / sum, n[1] / sum};
    if (n[2] < 0)
        fold(&uv[0], &uv[1]);
    for (unsigned i = 0; i < 2; i++) {
        const number actual = number_at(&m->to, i);
        const double codes_off = fabs(number_to_double(actual) - uv[i]) * actual.denominator;
        if (codes_off > 0.5 + float_slack * actual.denominator)
            return false;
    }
    return true;
}

static double given_weight(const move *m, unsigned index) {
    if (feeding_component(m, index) < 0)
        return m->swizzle && m->swizzle[index] == '1';
    return fmax(wanted_as_float(m, index), 0);
}

/* Largest-remainder rounding is the one in which no unit would be better off elsewhere. */
static bool unit_sum_is_right(const move *m) {
    const move *parts = m->sum ? m->sum : m;
    const double one = (double)low_bits(place_coding(&m->to, 0).bits);
    double weights[VTX_MAX_WEIGHTS] = {0};
    double codes[VTX_MAX_WEIGHTS] = {0};
    double sum = 0;
    double code_sum = 0;
    unsigned count = 0;
    for (const move *part = parts; part < parts + (m->sum ? m->sum_count : 1); part++)
        for (unsigned i = 0; i < place_code_count(&part->to); i++, count++) {
            weights[count] = given_weight(part, i);
            codes[count] = (double)place_load(&part->to, i);
            if (weights[count] == 0 && codes[count] != 0)
                return false;
            sum += weights[count];
            code_sum += codes[count];
        }
    if (sum == 0 || isinf(sum) || code_sum != one)
        return code_sum == (sum == 0 ? 0 : one);
    for (unsigned i = 0; i < count; i++)
        for (unsigned j = 0; j < count; j++) {
            const double lead = codes[i] - codes[j] - (weights[i] - weights[j]) / sum * one;
            if (lead > 1 + float_slack * one || (weights[i] == weights[j] && i > j && lead > 0))
                return false;
        }
    return true;
}

static uint64_t raw_word(const place *at) {
    return load_word(at->bytes, 4, at->type == VTX_RAW32);
}

bool move_was_made(const move *m) {
    if (is_raw(m))
        return raw_word(&m->to) == raw_word(&m->from);
    if (m->unit_sum)
        return unit_sum_is_right(m);
    if (type_is_octahedral(m->to.type) &&
        (m->to.type != m->from.type || is_scaled(m) || m->swizzle))
        return type_is_octahedral(m->from.type) && !is_scaled(m) ? keeps_its_direction(m)
                                                                 : octahedral_is_right(m);
    for (unsigned i = 0; i < place_code_count(&m->to); i++)
        if (!component_is_right(m, i))
            return false;
    return true;
}
