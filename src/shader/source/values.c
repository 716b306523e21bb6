#include "shader/source/values.h"

#include "core/base/arithmetic.h"
#include "core/layout/type.h"

#include <math.h>

/* Two floats that are closer than this, relative to their size, may compare either way. */
#define ROUNDING_DOUBT 1e-5

#define REFUSE_OPERATION(operation, reason)                                                        \
    SOURCE_FAIL((operation)->unit, (operation)->token->at, VTX_ERROR_UNSUPPORTED, "%.60s %s",      \
                (operation)->token->word->text, reason)

static bool is_signed_scalar(vtx_type scalar) {
    return vtx_type_kind(scalar) == VTX_KIND_SINT;
}

static uint32_t scalar_bits(vtx_type scalar) {
    return 8 * vtx_type_describe(scalar).size;
}

/* Wraps to the integer type's width. */
static uint64_t wrap_integer(vtx_type scalar, uint64_t bits) {
    if (scalar == VTX_BOOL)
        return bits != 0;
    const uint64_t sign = UINT64_C(1) << (scalar_bits(scalar) - 1);
    bits &= sign | (sign - 1);
    return is_signed_scalar(scalar) ? (bits ^ sign) - sign : bits;
}

source_value vtx_value_integer(vtx_type scalar, uint64_t bits) {
    return (source_value){scalar, 1, 0, {.components = {{wrap_integer(scalar, bits)}}}};
}

bool vtx_value_is_float(const source_value *value) {
    return vtx_type_kind(value->scalar) == VTX_KIND_FLOAT;
}

bool vtx_value_is_negative(const source_value *value) {
    return is_signed_scalar(value->scalar) && value->as.components[0].bits >> 63;
}

uint32_t vtx_value_flags_of(const source_value *a, const source_value *b) {
    const uint32_t flags = a->flags | b->flags;
    return (flags & VALUE_INEXACT) |
           (flags & (VALUE_SPECIALIZABLE | VALUE_SPECIALIZED) ? VALUE_SPECIALIZED : 0);
}

static bool need_numbers(const source_operation *operation, const source_value *value) {
    return value->scalar != VTX_TYPE_NONE ||
           REFUSE_OPERATION(operation, "is not evaluated for arrays and structs");
}

static void set_real(source_value *value, uint32_t index, double real) {
    const double largest = value->scalar == VTX_F16 ? 2048 : 1e38;
    /* A half is exact for small integers; it is not worth telling which other values are. */
    const bool is_exact = fabs(real) <= largest &&
                          real == (value->scalar == VTX_F16 ? floor(real) : (double)(float)real);
    value->flags |= is_exact ? 0 : VALUE_INEXACT;
    value->as.components[index].real = real;
}

/* Fails if rounding could have put `real` on the other side of `edge`. */
static bool check_margin(const source_operation *operation, const source_value *value, double real,
                         double edge) {
    const double doubt = value->scalar == VTX_F16 ? 1e-2 : ROUNDING_DOUBT;
    return operation->is_dead || !(value->flags & VALUE_INEXACT) ||
           fabs(real - edge) > doubt * VTX_MAX(fabs(edge), 1) ||
           REFUSE_OPERATION(operation, "depends on how the compiler rounds floats; use integers");
}

static bool float_to_integer(const source_operation *operation, source_value *value, uint32_t index,
                             vtx_type scalar) {
    const double real = value->as.components[index].real;
    const double limit = ldexp(1, (int)VTX_MIN(scalar_bits(scalar) - is_signed_scalar(scalar), 63));
    const bool fits = real < limit && real > (is_signed_scalar(scalar) ? -limit : -1);
    if (scalar == VTX_BOOL) {
        value->as.components[index].bits = real != 0;
        return check_margin(operation, value, real, 0);
    }
    value->as.components[index].bits = fits ? (uint64_t)(int64_t)real : 0;
    if (!fits)
        return operation->is_dead || REFUSE_OPERATION(operation, "gets a float that does not fit");
    return check_margin(operation, value, real, floor(real + 0.5));
}

bool vtx_value_convert(const source_operation *operation, source_value *value, vtx_type scalar) {
    if (!need_numbers(operation, value))
        return false;
    const bool from_float = vtx_value_is_float(value);
    const bool from_signed = is_signed_scalar(value->scalar);
    const bool to_float = vtx_type_kind(scalar) == VTX_KIND_FLOAT;
    if (value->scalar != scalar)
        value->flags = vtx_value_flags_of(value, value);
    for (uint32_t i = 0; from_float && !to_float && i < value->count; i++)
        if (!float_to_integer(operation, value, i, scalar))
            return false;
    value->scalar = scalar;
    for (uint32_t i = 0; i < value->count; i++) {
        const source_number number = value->as.components[i];
        if (!to_float)
            value->as.components[i].bits = wrap_integer(scalar, number.bits);
        else if (from_float)
            set_real(value, i, number.real);
        else
            set_real(value, i, from_signed ? (double)(int64_t)number.bits : (double)number.bits);
    }
    value->flags &= to_float ? UINT32_MAX : ~(uint32_t)VALUE_INEXACT;
    return true;
}

/* The type in which two are combined: floats win over integers, then wide over narrow, then
 * unsigned over signed. Bools count as ints. */
static vtx_type common_scalar(vtx_type a, vtx_type b) {
    static const vtx_type ranks[] = {VTX_F64, VTX_F32, VTX_F16, VTX_U64, VTX_I64, VTX_U32,
                                     VTX_I32, VTX_U16, VTX_I16, VTX_U8,  VTX_I8};
    for (size_t i = 0; a != VTX_BOOL && b != VTX_BOOL && i < VTX_COUNTOF(ranks); i++)
        if (a == ranks[i] || b == ranks[i])
            return ranks[i];
    const vtx_type other = a == VTX_BOOL ? b : a;
    return other == VTX_BOOL ? VTX_I32 : common_scalar(other, VTX_I32);
}

/* Gives both as many components, by repeating a scalar. */
static bool match_sizes(const source_operation *operation, source_value *a, source_value *b) {
    if (!need_numbers(operation, a) || !need_numbers(operation, b))
        return false;
    if (a->count != b->count && a->count != 1 && b->count != 1)
        return REFUSE_OPERATION(operation, "gets vectors of different sizes");
    source_value *shorter = a->count < b->count ? a : b;
    for (const uint32_t count = VTX_MAX(a->count, b->count); shorter->count < count;)
        shorter->as.components[shorter->count++] = shorter->as.components[0];
    return true;
}

static bool match_types(const source_operation *operation, source_value *a, source_value *b) {
    if (!match_sizes(operation, a, b))
        return false;
    const vtx_type scalar = common_scalar(a->scalar, b->scalar);
    if (!vtx_value_convert(operation, a, scalar) || !vtx_value_convert(operation, b, scalar))
        return false;
    a->flags = b->flags = vtx_value_flags_of(a, b);
    return true;
}

bool vtx_value_unary(const source_operation *operation, source_value *value) {
    const int code = operation->token->word->code;
    if (!need_numbers(operation, value) ||
        !vtx_value_convert(operation, value,
                           code == '!' ? VTX_BOOL : common_scalar(value->scalar, value->scalar)))
        return false;
    if (code == '~' && vtx_value_is_float(value))
        return REFUSE_OPERATION(operation, "needs an integer");
    value->flags = vtx_value_flags_of(value, value);
    for (uint32_t i = 0; code != '+' && i < value->count; i++) {
        source_number *number = &value->as.components[i];
        if (vtx_value_is_float(value))
            number->real = -number->real;
        else if (code == '!')
            number->bits ^= 1;
        else
            number->bits = wrap_integer(value->scalar, ~number->bits + (code == '-'));
    }
    return true;
}

static bool number_is_less(const source_value *type, source_number a, source_number b) {
    if (vtx_value_is_float(type))
        return a.real < b.real;
    return is_signed_scalar(type->scalar) ? (int64_t)a.bits < (int64_t)b.bits : a.bits < b.bits;
}

static bool compare_values(const source_operation *operation, source_value *left,
                           const source_value *right) {
    const int code = operation->token->word->code;
    bool all_equal = true;
    for (uint32_t i = 0; i < left->count; i++) {
        const source_number a = left->as.components[i];
        const source_number b = right->as.components[i];
        if (vtx_value_is_float(left) && !check_margin(operation, left, a.real, b.real))
            return false;
        const bool less = number_is_less(left, a, b);
        const bool greater = number_is_less(left, b, a);
        const bool equal = !less && !greater;
        all_equal &= equal;
        left->as.components[i].bits =
            (less && (code == '<' || code == CODE_LESS_EQUAL || code == CODE_NOT_EQUAL)) ||
            (greater && (code == '>' || code == CODE_GREATER_EQUAL || code == CODE_NOT_EQUAL)) ||
            (equal &&
             (code == CODE_EQUAL || code == CODE_LESS_EQUAL || code == CODE_GREATER_EQUAL));
    }
    if (!operation->unit->is_hlsl && (code == CODE_EQUAL || code == CODE_NOT_EQUAL)) {
        left->count = 1; /* GLSL compares whole vectors */
        left->as.components[0].bits = all_equal == (code == CODE_EQUAL);
    }
    left->scalar = VTX_BOOL;
    left->flags &= ~(uint32_t)VALUE_INEXACT;
    return true;
}

static bool divide_integers(const source_operation *operation, vtx_type scalar, uint64_t *a,
                            uint64_t b) {
    const bool divides = operation->token->word->code == '/';
    if (b == 0)
        return operation->is_dead || REFUSE_OPERATION(operation, "divides by zero");
    if (!is_signed_scalar(scalar))
        *a = divides ? *a / b : *a % b;
    else if (b == UINT64_MAX) /* the smallest number over -1 would trap */
        *a = divides ? 0 - *a : 0;
    else
        *a = (uint64_t)(divides ? (int64_t)*a / (int64_t)b : (int64_t)*a % (int64_t)b);
    return true;
}

static bool shift_integer(const source_operation *operation, vtx_type scalar, uint64_t *a,
                          uint64_t b) {
    if (b >= scalar_bits(scalar))
        return operation->is_dead || REFUSE_OPERATION(operation, "shifts by too many bits");
    const uint64_t sign = is_signed_scalar(scalar) && *a >> 63 ? UINT64_MAX : 0;
    *a = operation->token->word->code == CODE_SHIFT_LEFT ? *a << b : ((*a ^ sign) >> b) ^ sign;
    return true;
}

static bool combine_integers(const source_operation *operation, vtx_type scalar, uint64_t *a,
                             uint64_t b) {
    switch (operation->token->word->code) {
    case '+':
        *a += b;
        return true;
    case '-':
        *a -= b;
        return true;
    case '*':
        *a *= b;
        return true;
    case '&':
    case CODE_AND:
        *a &= b;
        return true;
    case '|':
    case CODE_OR:
        *a |= b;
        return true;
    case '^':
    case CODE_XOR:
        *a ^= b;
        return true;
    case '/':
    case '%':
        return divide_integers(operation, scalar, a, b);
    default:
        return shift_integer(operation, scalar, a, b);
    }
}

static bool combine_floats(const source_operation *operation, source_value *left, uint32_t index,
                           double b) {
    const int code = operation->token->word->code;
    const double a = left->as.components[index].real;
    if (code == '+' || code == '-')
        set_real(left, index, code == '+' ? a + b : a - b);
    else if (code == '*' || (code == '/' && b != 0))
        set_real(left, index, code == '*' ? a * b : a / b);
    else
        return operation->is_dead ||
               REFUSE_OPERATION(operation, "is not evaluated for these floats");
    return true;
}

static bool prepare_operands(const source_operation *operation, source_value *left,
                             source_value *right) {
    const int code = operation->token->word->code;
    if (code == CODE_AND || code == CODE_OR || code == CODE_XOR)
        return match_sizes(operation, left, right) &&
               vtx_value_convert(operation, left, VTX_BOOL) &&
               vtx_value_convert(operation, right, VTX_BOOL);
    if (code == CODE_SHIFT_LEFT || code == CODE_SHIFT_RIGHT) /* the left type alone counts */
        return match_sizes(operation, left, right) &&
               vtx_value_convert(operation, left, common_scalar(left->scalar, left->scalar)) &&
               vtx_value_convert(operation, right, VTX_U64);
    return match_types(operation, left, right);
}

bool vtx_value_binary(const source_operation *operation, source_value *left, source_value *right) {
    const int code = operation->token->word->code;
    if (!prepare_operands(operation, left, right))
        return false;
    left->flags = vtx_value_flags_of(left, right);
    if (code == '<' || code == '>' || (code >= CODE_LESS_EQUAL && code <= CODE_NOT_EQUAL))
        return compare_values(operation, left, right);
    for (uint32_t i = 0; i < left->count; i++) {
        uint64_t *bits = &left->as.components[i].bits;
        if (vtx_value_is_float(left)) {
            if (!combine_floats(operation, left, i, right->as.components[i].real))
                return false;
        } else if (combine_integers(operation, left->scalar, bits, right->as.components[i].bits)) {
            const uint64_t wrapped = wrap_integer(left->scalar, *bits);
            /* DXC computes with literals in 64 bits, and FXC in 32. */
            if (wrapped != *bits && left->scalar == VTX_I32 && operation->unit->is_hlsl &&
                !operation->is_dead)
                return REFUSE_OPERATION(operation, "overflows an int");
            *bits = wrapped;
        } else {
            return false;
        }
    }
    return true;
}

bool vtx_value_choose(const source_operation *operation, source_value values[3]) {
    if (values[0].count != 1)
        return REFUSE_OPERATION(operation, "is not evaluated for a vector of conditions");
    if (values[1].scalar != values[2].scalar && !match_types(operation, &values[1], &values[2]))
        return false;
    source_value chosen = values[values[0].as.components[0].bits ? 1 : 2];
    chosen.flags = vtx_value_flags_of(&values[0], &chosen);
    values[0] = chosen;
    return true;
}

/* Leaves the greater or the lesser of each pair of components in *a. */
static bool take_extreme(const source_operation *operation, source_value *a, source_value *b,
                         bool greater) {
    if (!match_types(operation, a, b))
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (number_is_less(a, a->as.components[i], b->as.components[i]) == greater)
            a->as.components[i] = b->as.components[i];
    return true;
}

static bool take_absolute(const source_operation *operation, source_value *value) {
    const source_token minus = {&(source_word){.code = '-'}, 0, 0, 0};
    source_value negated = *value;
    return need_numbers(operation, value) &&
           (vtx_type_kind(value->scalar) == VTX_KIND_UINT ||
            (vtx_value_unary(&(source_operation){operation->unit, &minus, true}, &negated) &&
             take_extreme(operation, value, &negated, true)));
}

static bool convert_to_float(const source_operation *operation, source_value *value) {
    return vtx_value_is_float(value) || vtx_value_convert(operation, value, VTX_F32);
}

static bool call_float_function(const source_operation *operation, source_value *value,
                                double (*function)(double), bool rounds) {
    if (!convert_to_float(operation, value))
        return false;
    value->flags = vtx_value_flags_of(value, value);
    for (uint32_t i = 0; i < value->count; i++) {
        const double real = value->as.components[i].real;
        if (rounds && !check_margin(operation, value, real, floor(real + 0.5)))
            return false;
        set_real(value, i, function(real));
    }
    value->flags &= rounds ? ~(uint32_t)VALUE_INEXACT : UINT32_MAX;
    return true;
}

static bool take_power(const source_operation *operation, source_value *base,
                       source_value *exponent) {
    if (!convert_to_float(operation, base) || !match_types(operation, base, exponent))
        return false;
    for (uint32_t i = 0; i < base->count; i++)
        set_real(base, i, pow(base->as.components[i].real, exponent->as.components[i].real));
    return true;
}

bool vtx_value_call(const source_operation *operation, source_value *arguments, size_t count) {
    const struct {
        const char *name;
        double (*function)(double);
        bool rounds;
    } float_functions[] = {{"floor", floor, true}, {"ceil", ceil, true},  {"trunc", trunc, true},
                           {"sqrt", sqrt, false},  {"exp2", exp2, false}, {"log2", log2, false}};
    const source_word *name = operation->token->word;
    for (size_t i = 0; count == 1 && i < VTX_COUNTOF(float_functions); i++)
        if (source_word_is(name, float_functions[i].name))
            return call_float_function(operation, arguments, float_functions[i].function,
                                       float_functions[i].rounds);
    if (count == 1 && source_word_is(name, "abs"))
        return take_absolute(operation, arguments);
    if (count == 2 && vtx_word_is_among(name, "min max"))
        return take_extreme(operation, arguments, arguments + 1, source_word_is(name, "max"));
    if (count == 2 && source_word_is(name, "pow"))
        return take_power(operation, arguments, arguments + 1);
    if (count == 3 && source_word_is(name, "clamp"))
        return take_extreme(operation, arguments, arguments + 1, true) &&
               take_extreme(operation, arguments, arguments + 2, false);
    return REFUSE_OPERATION(operation, "is not a function that can be evaluated here");
}
