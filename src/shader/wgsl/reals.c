/* The floating-point side of WGSL's constant expressions. */
#include "shader/wgsl/value.h"

#include "shader/constant.h"

#include <math.h>

double vtx_wgsl_real_of(vtx_type scalar, int64_t component) {
    double real = (double)component;
    if (wgsl_is_real(scalar))
        memcpy(&real, &component, sizeof real);
    return real;
}

bool vtx_wgsl_round(vtx_type scalar, double real, int64_t *component) {
    uint64_t bits = 0;
    if (!vtx_bits_of_real(scalar, real, &bits))
        return false;
    real = vtx_value_of_bits(scalar, bits);
    memcpy(component, &real, sizeof real);
    return true;
}

bool vtx_wgsl_read_real(const char *text, size_t length, wgsl_constant *result) {
    const bool is_hex = length > 2 && (text[1] | 0x20) == 'x';
    const bool has_exponent = memchr(text, 'p', length) || memchr(text, 'P', length);
    const char last = text[length - 1];
    double real = 0;
    *result = (wgsl_constant){.scalar = WGSL_ABSTRACT_REAL, .count = 1};
    if ((last == 'f' || last == 'h') && (!is_hex || has_exponent)) {
        result->scalar = last == 'f' ? VTX_F32 : VTX_F16;
        length--;
    }
    return vtx_parse_real(text, length, &real) &&
           vtx_wgsl_round(result->scalar, real, result->components);
}

double vtx_wgsl_combine_reals(char symbol, double a, double b) {
    switch (symbol) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return a / b;
    default:
        return fmod(a, b);
    }
}

wgsl_real_function *vtx_wgsl_real_function(const wgsl_lexer *lexer, wgsl_span name) {
    if (wgsl_spells(lexer, name, "floor"))
        return floor;
    if (wgsl_spells(lexer, name, "ceil"))
        return ceil;
    if (wgsl_spells(lexer, name, "round"))
        return rint; /* ties go to the even number */
    if (wgsl_spells(lexer, name, "trunc"))
        return trunc;
    return wgsl_spells(lexer, name, "sqrt") ? sqrt : NULL;
}

uint64_t vtx_wgsl_bits_of(const wgsl_constant *constant) {
    uint64_t bits = (uint32_t)constant->components[0];
    if (wgsl_is_real(constant->scalar))
        vtx_bits_of_real(constant->scalar,
                         vtx_wgsl_real_of(constant->scalar, constant->components[0]), &bits);
    return bits;
}

bool vtx_wgsl_constant_of_bits(vtx_type scalar, uint64_t bits, wgsl_constant *constant) {
    const double value = vtx_value_of_bits(scalar, bits);
    *constant = (wgsl_constant){.scalar = scalar, .count = 1};
    if (vtx_type_describe(scalar).size > sizeof(uint32_t))
        return false;
    if (wgsl_is_real(scalar))
        return vtx_wgsl_round(scalar, value, constant->components);
    constant->components[0] = (int64_t)value;
    return true;
}
