#include "shader/source/literals.h"

#include "core/base/arithmetic.h"

#include <float.h>
#include <math.h>

static unsigned literal_digit(char c) {
    if (c >= '0' && c <= '9')
        return (unsigned)(c - '0');
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (unsigned)((c | 0x20) - 'a' + 10) : 16;
}

static bool read_integer_literal(const char *text, bool is_hlsl, bool is_wide,
                                 source_value *value) {
    unsigned base = text[0] == '0' ? 8 : 10;
    if (base == 8 && ((text[1] | 0x20) == 'x' || (text[1] | 0x20) == 'b')) {
        base = (text[1] | 0x20) == 'x' ? 16 : 2;
        text += 2;
    }
    uint64_t bits = 0;
    const char *digits = text;
    for (; literal_digit(*text) < base; text++)
        if (!vtx_multiply_add(bits, base, literal_digit(*text), UINT64_MAX, &bits))
            return false;
    if (text == digits || text[strspn(text, "uUlLsS")] != '\0')
        return false;
    const char *longs = strpbrk(text, "lL"); /* HLSL's long has 32 bits, as on Windows */
    is_wide |= bits > UINT32_MAX || (longs && (!is_hlsl || strpbrk(longs + 1, "lL")));
    const bool is_unsigned = strpbrk(text, "uU") || bits > INT64_MAX;
    /* GLSL wraps 0xffffffff to -1, but HLSL keeps its value. */
    is_wide |= is_hlsl && !is_unsigned && bits > INT32_MAX;
    if (is_wide)
        *value = vtx_value_integer(is_unsigned ? VTX_U64 : VTX_I64, bits);
    else
        *value = vtx_value_integer(is_unsigned ? VTX_U32 : VTX_I32, bits);
    return true;
}

/* Not by strtod, which follows the locale. The last bit does not matter: see VALUE_INEXACT. */
static bool read_float_literal(const char *text, source_value *value) {
    double digits = 0;
    double exponent = 0;
    for (bool has_point = false; literal_digit(*text) < 10 || (*text == '.' && !has_point);
         text++) {
        if (*text != '.') {
            digits = digits * 10 + literal_digit(*text);
            exponent -= has_point;
        }
        has_point |= *text == '.';
    }
    if ((*text | 0x20) == 'e') {
        const double sign = text[1] == '-' ? -1 : 1;
        double written = 0;
        for (text += text[1] == '-' || text[1] == '+' ? 2 : 1; literal_digit(*text) < 10; text++)
            written = written * 10 + literal_digit(*text);
        exponent += sign * written;
    }
    const double real = exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent);
    const bool is_exact = fabs(real) < 1e38 && real == (double)(float)real;
    *value = (source_value){VTX_F32, 1, is_exact ? 0 : VALUE_INEXACT, {{{.real = real}}}};
    return real <= DBL_MAX && text[strspn(text, "fFhHlL")] == '\0';
}

bool vtx_literal_value(const source_unit *unit, const source_token *number, bool is_wide,
                       source_value *value) {
    const char *text = number->word->text;
    /* No number needs more digits, and a macro could repeat a longer one at great cost. */
    return (number->word->length <= 128 &&
            (read_integer_literal(text, unit->is_hlsl, is_wide, value) ||
             (strpbrk(text, ".eEfFhH") && read_float_literal(text, value)))) ||
           SOURCE_FAIL(unit, number->at, VTX_ERROR_PARSE, "%.60s is no number, or is too large",
                       text);
}
