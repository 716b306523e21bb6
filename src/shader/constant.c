#include "shader/constant.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/layout/type.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool has_hex_prefix(const char *text, size_t length) {
    return length > 2 && text[0] == '0' && (text[1] | 0x20) == 'x';
}

/* strtod takes the locale's decimal point, so it gets the digits without one, and an exponent that
 * makes up for that: 1.5e3 becomes 15e2. */
bool vtx_parse_real(const char *text, size_t length, double *real) {
    enum {
        MOST_CHARACTERS = 400,
        LARGEST_EXPONENT = 100000 /* well past the range of a double */
    };
    char plain[MOST_CHARACTERS + sizeof "e-9999999"] = "";
    if (length == 0 || length > MOST_CHARACTERS)
        return false;
    memcpy(plain, text, length);
    const bool is_hex = has_hex_prefix(text, length);
    const char *digits = is_hex ? "0123456789abcdefABCDEF" : "0123456789";
    char *start = plain + (is_hex ? 2 : 0);
    char *point = start + strspn(start, digits);
    const size_t decimals = *point == '.' ? strspn(point + 1, digits) : 0;
    char *rest = *point == '.' ? point + 1 + decimals : point;
    long exponent = 0;
    if ((*rest | 0x20) == (is_hex ? 'p' : 'e') && strspn(rest + 1, "+-0123456789") > 0)
        exponent = strtol(rest + 1, &rest, 10);
    if (rest != plain + length || point + decimals == start)
        return false;
    exponent = VTX_MAX(VTX_MIN(exponent, LARGEST_EXPONENT), -LARGEST_EXPONENT);
    memmove(point, point + 1, decimals);
    snprintf(point + decimals, sizeof "e-9999999", "%c%ld", is_hex ? 'p' : 'e',
             exponent - (long)decimals * (is_hex ? 4 : 1));
    *real = strtod(plain, NULL);
    return true;
}

/* The fields of an IEEE 754 number. */
typedef struct float_fields {
    int fraction_bits, exponent_bits, bias;
} float_fields;

static float_fields float_fields_of(vtx_type type) {
    if (type == VTX_F16)
        return (float_fields){10, 5, 15};
    return type == VTX_F32 ? (float_fields){23, 8, 127} : (float_fields){52, 11, 1023};
}

static double value_of_float(float_fields fields, uint64_t bits) {
    const uint64_t one = (uint64_t)1 << fields.fraction_bits;
    const uint64_t fraction = bits & (one - 1);
    const int exponent = (int)(bits >> fields.fraction_bits) & ((1 << fields.exponent_bits) - 1);
    double value = ldexp((double)(exponent > 0 ? one + fraction : fraction),
                         VTX_MAX(exponent, 1) - fields.bias - fields.fraction_bits);
    if (exponent == 2 * fields.bias + 1)
        value = fraction != 0 ? (double)NAN : HUGE_VAL;
    return bits >> (fields.fraction_bits + fields.exponent_bits) & 1 ? -value : value;
}

static uint64_t all_bits_of(vtx_type type) {
    return UINT64_MAX >> (64 - 8 * vtx_type_describe(type).size);
}

double vtx_value_of_bits(vtx_type type, uint64_t bits) {
    if (vtx_type_kind(type) == VTX_KIND_FLOAT)
        return value_of_float(float_fields_of(type), bits);
    const uint64_t all = all_bits_of(type);
    const bool is_negative = vtx_type_kind(type) == VTX_KIND_SINT && bits > all / 2;
    return is_negative ? -(double)((0 - bits) & all) : (double)bits;
}

bool vtx_bits_of_real(vtx_type type, double real, uint64_t *bits) {
    if (!isfinite(real))
        return false;
    const float_fields fields = float_fields_of(type);
    int exponent = 0;
    (void)frexp(real, &exponent);
    /* Subnormals and zero have the smallest normal's exponent. The leading 1 of any other number
     * carries into the exponent's field, as does a fraction that rounds up. */
    exponent = real == 0 ? 1 - fields.bias : VTX_MAX(exponent - 1, 1 - fields.bias);
    const uint64_t significand = (uint64_t)rint(ldexp(fabs(real), fields.fraction_bits - exponent));
    const uint64_t magnitude =
        ((uint64_t)(exponent + fields.bias - 1) << fields.fraction_bits) + significand;
    *bits = magnitude | (uint64_t)(signbit(real) != 0)
                            << (fields.fraction_bits + fields.exponent_bits);
    return magnitude >> fields.fraction_bits <= 2 * (uint64_t)fields.bias;
}

const vtx_define *vtx_find_define(const vtx_shader_desc *desc, const vtx_constant *constant) {
    char id[sizeof "4294967295"] = "";
    if (desc->define_count > 0 && constant->id != VTX_NO_CONSTANT_ID)
        snprintf(id, sizeof id, "%" PRIu32, constant->id);
    for (size_t i = desc->define_count; i-- > 0;)
        if (strcmp(desc->defines[i].name, constant->name) == 0 ||
            strcmp(desc->defines[i].name, id) == 0)
            return &desc->defines[i];
    return NULL;
}

static bool parse_defined_integer(const char *text, size_t length, uint64_t limit,
                                  uint64_t *value) {
    static const char digits[] = "0123456789abcdef";
    const size_t base = has_hex_prefix(text, length) ? 16 : 10;
    *value = 0;
    for (size_t i = base == 16 ? 2 : 0; i < length; i++) {
        const char *digit = memchr(digits, text[i] >= 'A' ? text[i] | 0x20 : text[i], base);
        if (!digit || !vtx_multiply_add(*value, base, (uint64_t)(digit - digits), limit, value))
            return false;
    }
    return length > 0;
}

/* It may end in the suffix of a literal, as in 64u or 0.5f. */
static bool parse_defined_number(const char *text, vtx_type type, uint64_t *bits) {
    const vtx_kind kind = vtx_type_kind(type);
    const bool is_negative = *text == '-';
    text += *text == '-' || *text == '+';
    size_t length = strlen(text);
    if (length > 1 && !(kind == VTX_KIND_FLOAT && has_hex_prefix(text, length)))
        length -= strchr(kind == VTX_KIND_FLOAT ? "fFh" : "uUi", text[length - 1]) != NULL;
    double real = 0;
    if (kind == VTX_KIND_FLOAT)
        return vtx_parse_real(text, length, &real) &&
               vtx_bits_of_real(type, is_negative ? -real : real, bits);
    const uint64_t all = kind == VTX_KIND_BOOL ? 1 : all_bits_of(type);
    const uint64_t limit = kind == VTX_KIND_SINT ? all / 2 + is_negative : is_negative ? 0 : all;
    if (!parse_defined_integer(text, length, limit, bits))
        return false;
    *bits = (is_negative ? 0 - *bits : *bits) & all;
    return true;
}

bool vtx_bits_of_define(const vtx_define *define, vtx_type type, uint64_t *bits, vtx_error *error) {
    const char *text = define->value ? define->value : "1";
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        text = *text == 't' ? "1" : "0";
    return parse_defined_number(text, type, bits) ||
           VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                    "%.80s: \"%.80s\" is no value of the constant's type, %s", define->name, text,
                    vtx_type_name(type));
}
