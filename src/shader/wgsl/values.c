/* The arithmetic of WGSL's constant expressions, for scalars and vectors. */
#include "shader/wgsl/value.h"

#include "core/base/arithmetic.h"

#include <math.h>

/* The step being computed. */
typedef struct site {
    const wgsl_lexer *lexer;
    wgsl_span span;
} site;

static bool site_spells(site here, const char *word) {
    return wgsl_spells(here.lexer, here.span, word);
}

static bool refuse_value(site here, const char *reason) {
    return WGSL_FAIL(here.lexer, here.span.at, VTX_ERROR_PARSE, "\"%.*s\" %s",
                     WGSL_SHOW(here.lexer, here.span), reason);
}

static bool refuse_overflow(site here) {
    return refuse_value(here, "gives a value that does not fit its type");
}

static bool refuse_operands(site here) {
    return refuse_value(here, "does not take values of these types");
}

static bool refuse_unsupported(site here) {
    return WGSL_FAIL(
        here.lexer, here.span.at, VTX_ERROR_UNSUPPORTED,
        "a layout depends on \"%.*s\", which is not evaluated; write the result as a number",
        WGSL_SHOW(here.lexer, here.span));
}

static bool fits_kind(vtx_type scalar, int64_t value) {
    if (scalar == VTX_I32)
        return value >= INT32_MIN && value <= INT32_MAX;
    return scalar != VTX_U32 || (value >= 0 && value <= UINT32_MAX);
}

/* The low 32 bits, as an i32 or a u32. */
static int64_t wrap(vtx_type scalar, uint64_t bits) {
    const int64_t low = (int64_t)(bits & UINT32_MAX);
    return scalar == VTX_I32 && low > INT32_MAX ? low - ((int64_t)1 << 32) : low;
}

static uint32_t digit_value(char digit) {
    const char *const digits = "0123456789abcdef";
    const char *found = strchr(digits, digit | 0x20);
    return found ? (uint32_t)(found - digits) : UINT32_MAX;
}

static bool is_real_literal(site here) {
    const char *text = here.lexer->text + here.span.at;
    const bool is_hex = here.span.length > 1 && (text[1] | 0x20) == 'x';
    for (uint32_t i = 0; i < here.span.length; i++)
        if (strchr(is_hex ? ".pP" : ".eEfh", text[i]))
            return true;
    return false;
}

static bool read_literal(site here, wgsl_constant *result) {
    const char *next = here.lexer->text + here.span.at;
    const char *end = next + here.span.length;
    if (is_real_literal(here))
        return vtx_wgsl_read_real(next, here.span.length, result) ||
               refuse_value(here, "is no number, or too large for its type");
    *result = (wgsl_constant){.scalar = WGSL_ABSTRACT, .count = 1};
    if (end[-1] == 'i' || end[-1] == 'u')
        result->scalar = *--end == 'i' ? VTX_I32 : VTX_U32;
    const bool hexadecimal = end - next > 2 && next[0] == '0' && (next[1] | 0x20) == 'x';
    const uint32_t base = hexadecimal ? 16 : 10;
    const bool leading_zero = !hexadecimal && end - next > 1 && next[0] == '0';
    uint64_t value = 0;
    for (next += hexadecimal ? 2 : 0; next < end; next++) {
        if (digit_value(*next) >= base)
            return refuse_value(here, "is no number");
        if (!vtx_multiply_add(value, base, digit_value(*next), INT64_MAX, &value))
            return refuse_overflow(here);
    }
    if (leading_zero)
        return refuse_value(here, "is no number; remove the leading zero");
    result->components[0] = (int64_t)value;
    return fits_kind(result->scalar, result->components[0]) || refuse_overflow(here);
}

static bool make_real(site here, vtx_type scalar, wgsl_constant *value) {
    for (uint32_t i = 0; i < value->count; i++)
        if (!vtx_wgsl_round(scalar, vtx_wgsl_real_of(value->scalar, value->components[i]),
                            &value->components[i]))
            return refuse_overflow(here);
    value->scalar = scalar;
    return true;
}

/* What happens by itself: an abstract number takes the type that it meets. */
static bool concretize(site here, vtx_type scalar, wgsl_constant *value) {
    if (wgsl_is_real(scalar) &&
        (value->scalar == WGSL_ABSTRACT || value->scalar == WGSL_ABSTRACT_REAL))
        return make_real(here, scalar, value);
    if (value->scalar != scalar && (value->scalar != WGSL_ABSTRACT || scalar == VTX_BOOL))
        return refuse_operands(here);
    value->scalar = scalar;
    for (uint32_t i = 0; i < value->count; i++)
        if (!fits_kind(scalar, value->components[i]))
            return refuse_overflow(here);
    return true;
}

/* Toward zero, and into the range of an i32 or a u32. */
static int64_t truncate_real(vtx_type scalar, double real) {
    const double least = scalar == VTX_I32 ? INT32_MIN : 0;
    const double most = scalar == VTX_I32 ? INT32_MAX : (double)UINT32_MAX;
    return (int64_t)VTX_MAX(VTX_MIN(real, most), least);
}

/* What i32(), f32() and the like do. */
static bool cast(site here, vtx_type scalar, wgsl_constant *value) {
    if (wgsl_is_real(scalar))
        return make_real(here, scalar, value);
    if (value->scalar == WGSL_ABSTRACT && scalar != VTX_BOOL)
        return concretize(here, scalar, value);
    for (uint32_t i = 0; i < value->count; i++) {
        int64_t *component = &value->components[i];
        const double real = vtx_wgsl_real_of(value->scalar, *component);
        if (scalar == VTX_BOOL)
            *component = real != 0;
        else
            *component = wgsl_is_real(value->scalar) ? truncate_real(scalar, real)
                                                     : wrap(scalar, (uint64_t)*component);
    }
    value->scalar = scalar;
    return true;
}

/* A scalar becomes a vector of copies. */
static bool spread(site here, uint32_t count, wgsl_constant *value) {
    if (value->count != count && value->count != 1)
        return refuse_operands(here);
    for (; value->count < count; value->count++)
        value->components[value->count] = value->components[0];
    return true;
}

static bool same_count(site here, wgsl_constant *a, wgsl_constant *b) {
    const uint32_t count = VTX_MAX(a->count, b->count);
    return spread(here, count, a) && spread(here, count, b);
}

static bool same_scalar(site here, wgsl_constant *a, wgsl_constant *b) {
    const bool a_yields = a->scalar == WGSL_ABSTRACT ||
                          (a->scalar == WGSL_ABSTRACT_REAL && b->scalar != WGSL_ABSTRACT);
    return a_yields ? concretize(here, b->scalar, a) : concretize(here, a->scalar, b);
}

static uint64_t magnitude(int64_t value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* Two's complement, which a cast does not promise. */
static int64_t from_bits(uint64_t bits) {
    return bits > INT64_MAX ? -(int64_t)~bits - 1 : (int64_t)bits;
}

static bool product_fits(int64_t a, uint64_t b, bool negative) {
    uint64_t ignored = 0;
    return vtx_multiply_add(magnitude(a), b, 0, (uint64_t)INT64_MAX + negative, &ignored);
}

/* + - and *. An i32 or a u32 wraps around; an abstract integer must not. */
static bool add_or_multiply(site here, vtx_type scalar, int64_t *a, int64_t b) {
    uint64_t bits = (uint64_t)*a * (uint64_t)b;
    bool exact = product_fits(*a, magnitude(b), (*a < 0) != (b < 0));
    if (site_spells(here, "+")) {
        bits = (uint64_t)*a + (uint64_t)b;
        exact = b < 0 ? *a >= INT64_MIN - b : *a <= INT64_MAX - b;
    } else if (site_spells(here, "-")) {
        bits = (uint64_t)*a - (uint64_t)b;
        exact = b < 0 ? *a <= INT64_MAX + b : *a >= INT64_MIN + b;
    }
    *a = scalar == WGSL_ABSTRACT ? from_bits(bits) : wrap(scalar, bits);
    return scalar != WGSL_ABSTRACT || exact || refuse_overflow(here);
}

static bool divide(site here, vtx_type scalar, int64_t *a, int64_t b) {
    if (b == 0)
        return refuse_value(here, "divides by zero");
    if (b == -1 && (*a == INT64_MIN || !fits_kind(scalar, -*a)))
        return refuse_overflow(here);
    *a = site_spells(here, "/") ? *a / b : *a % b;
    return true;
}

static bool shift(site here, vtx_type scalar, int64_t *a, int64_t b) {
    if (scalar != WGSL_ABSTRACT && b >= 32)
        return refuse_value(here, "shifts by more bits than there are");
    if (b >= 64 && *a != 0 && site_spells(here, "<<"))
        return refuse_overflow(here);
    b = VTX_MIN(b, 63);
    if (site_spells(here, ">>")) {
        *a = *a < 0 ? ~(~*a >> b) : *a >> b;
        return true;
    }
    const bool exact = product_fits(*a, (uint64_t)1 << b, *a < 0);
    *a = from_bits((uint64_t)*a << b);
    return (exact && fits_kind(scalar, *a)) || refuse_overflow(here);
}

static bool is_less(vtx_type scalar, int64_t a, int64_t b) {
    return wgsl_is_real(scalar) ? vtx_wgsl_real_of(scalar, a) < vtx_wgsl_real_of(scalar, b) : a < b;
}

static bool compare(site here, vtx_type scalar, int64_t *a, int64_t b) {
    const char first = here.lexer->text[here.span.at];
    const bool less = is_less(scalar, *a, b);
    const bool equal = !less && !is_less(scalar, b, *a);
    if (first == '!')
        *a = !equal;
    else if (equal)
        *a = here.span.length == 2; /* ==, <= or >= */
    else
        *a = first == (less ? '<' : '>');
    return true;
}

static bool combine_reals(site here, vtx_type scalar, int64_t *a, int64_t b) {
    const double real = vtx_wgsl_combine_reals(
        here.lexer->text[here.span.at], vtx_wgsl_real_of(scalar, *a), vtx_wgsl_real_of(scalar, b));
    return vtx_wgsl_round(scalar, real, a) || refuse_overflow(here);
}

static bool combine_bits(site here, vtx_type scalar, int64_t *a, int64_t b) {
    (void)scalar;
    const char first = here.lexer->text[here.span.at];
    if (first == '^')
        *a ^= b;
    else
        *a = first == '&' ? *a & b : *a | b;
    return true;
}

typedef bool operation(site here, vtx_type scalar, int64_t *a, int64_t b);

static operation *operation_of(site here) {
    const char first = here.lexer->text[here.span.at];
    if (site_spells(here, "<<") || site_spells(here, ">>"))
        return shift;
    if (strchr("+-*", first))
        return add_or_multiply;
    if (strchr("/%", first))
        return divide;
    return strchr("&|^", first) ? combine_bits : compare;
}

static bool apply_binary(site here, wgsl_constant *a, wgsl_constant b) {
    operation *operate = operation_of(here);
    if (!same_count(here, a, &b) ||
        !(operate == shift ? concretize(here, VTX_U32, &b) : same_scalar(here, a, &b)))
        return false;
    if (wgsl_is_real(a->scalar) && (operate == shift || operate == combine_bits))
        return refuse_operands(here);
    if (wgsl_is_real(a->scalar) && operate != compare)
        operate = combine_reals;
    const bool logical = operate == combine_bits && here.span.length == 2;
    if (a->scalar == VTX_BOOL ? operate != combine_bits && operate != compare : logical)
        return refuse_operands(here);
    for (uint32_t i = 0; i < a->count; i++)
        if (!operate(here, a->scalar, &a->components[i], b.components[i]))
            return false;
    if (operate == compare)
        a->scalar = VTX_BOOL;
    return true;
}

static double negated_real(double real) {
    return -real;
}

static bool apply_to_reals(site here, wgsl_real_function *function, wgsl_constant *value) {
    if (!wgsl_is_real(value->scalar) && !concretize(here, WGSL_ABSTRACT_REAL, value))
        return false;
    for (uint32_t i = 0; i < value->count; i++)
        if (!vtx_wgsl_round(value->scalar,
                            function(vtx_wgsl_real_of(value->scalar, value->components[i])),
                            &value->components[i]))
            return refuse_overflow(here);
    return true;
}

/* - ! ~ and abs. */
static bool apply_unary(site here, wgsl_constant *value) {
    const vtx_type scalar = value->scalar;
    if ((scalar == VTX_BOOL) != site_spells(here, "!") ||
        (scalar == VTX_U32 && site_spells(here, "-")) ||
        (wgsl_is_real(scalar) && site_spells(here, "~")))
        return refuse_operands(here);
    if (wgsl_is_real(scalar))
        return apply_to_reals(here, site_spells(here, "-") ? negated_real : fabs, value);
    for (uint32_t i = 0; i < value->count; i++) {
        const int64_t old = value->components[i];
        uint64_t bits = site_spells(here, "-") ? 0 - (uint64_t)old : magnitude(old);
        if (site_spells(here, "~") || site_spells(here, "!"))
            bits = scalar == VTX_BOOL ? old == 0 : ~(uint64_t)old;
        else if (old == INT64_MIN)
            return refuse_overflow(here);
        value->components[i] = scalar == WGSL_ABSTRACT ? from_bits(bits) : wrap(scalar, bits);
    }
    return true;
}

static bool apply_index(site here, wgsl_constant *vector, const wgsl_value *operand) {
    uint32_t index = 0;
    if (!vtx_wgsl_need_integer(here.lexer, operand, "the index", 0, &index))
        return false;
    if (vector->count == 1 || index >= vector->count)
        return refuse_value(here, "names no component of this value");
    *vector = (wgsl_constant){vector->scalar, 1, {vector->components[index]}};
    return true;
}

static bool apply_swizzle(site here, wgsl_constant *vector) {
    const char *const letters = "xyzwrgba";
    const wgsl_constant whole = *vector;
    for (vector->count = 0; vector->count < here.span.length; vector->count++) {
        const char *letter = strchr(letters, here.lexer->text[here.span.at + vector->count]);
        if (whole.count == 1 || vector->count == 4 || !letter ||
            (uint32_t)(letter - letters) % 4 >= whole.count)
            return refuse_value(here, "names no component of this value");
        vector->components[vector->count] = whole.components[(letter - letters) % 4];
    }
    return true;
}

/* The scalar and the component count of a type that constants here can have. */
static bool wgsl_form_of(site here, const wgsl_type *type, wgsl_constant *form) {
    const vtx_type_info info = vtx_type_describe(type->plain);
    *form = (wgsl_constant){.scalar = info.scalar, .count = info.rows};
    return (type->array[0] == 0 && type->descriptors == 0 && info.columns == 1 &&
            vtx_type_describe(info.scalar).size <= sizeof(uint32_t)) ||
           refuse_unsupported(here);
}

/* *result has the count, and the scalar or else WGSL_ABSTRACT for the arguments to decide. */
static bool construct(site here, const wgsl_value *arguments, uint32_t argument_count,
                      wgsl_constant *result) {
    const wgsl_constant form = *result;
    if (argument_count == 0)
        return true;
    *result = arguments[0].as.constant;
    for (uint32_t i = 1; i < argument_count; i++) {
        wgsl_constant part = arguments[i].as.constant;
        if (result->count + part.count > form.count)
            return refuse_operands(here);
        if (!same_scalar(here, result, &part))
            return false;
        for (uint32_t j = 0; j < part.count; j++)
            result->components[result->count++] = part.components[j];
    }
    return spread(here, form.count, result) &&
           (form.scalar == WGSL_ABSTRACT || cast(here, form.scalar, result));
}

static bool limit(site here, bool from_above, wgsl_constant *value, wgsl_constant bound) {
    if (!same_count(here, value, &bound) || !same_scalar(here, value, &bound))
        return false;
    for (uint32_t i = 0; i < value->count; i++)
        if (is_less(value->scalar, bound.components[i], value->components[i]) == from_above)
            value->components[i] = bound.components[i];
    return true;
}

static bool select_value(site here, wgsl_constant *value, wgsl_constant other,
                         wgsl_constant condition) {
    if (!same_count(here, value, &other) || !same_scalar(here, value, &other) ||
        !spread(here, value->count, &condition) || !concretize(here, VTX_BOOL, &condition))
        return false;
    for (uint32_t i = 0; i < value->count; i++)
        if (condition.components[i])
            value->components[i] = other.components[i];
    return true;
}

static bool call_function(site here, const wgsl_value *arguments, uint32_t count,
                          wgsl_constant *result) {
    if (site_spells(here, "vec2") || site_spells(here, "vec3") || site_spells(here, "vec4")) {
        *result =
            (wgsl_constant){WGSL_ABSTRACT, digit_value(here.lexer->text[here.span.at + 3]), {0}};
        return construct(here, arguments, count, result);
    }
    if (count > 0)
        *result = arguments[0].as.constant;
    if (count == 1 && site_spells(here, "abs"))
        return apply_unary(here, result);
    wgsl_real_function *function = vtx_wgsl_real_function(here.lexer, here.span);
    if (count == 1 && function)
        return apply_to_reals(here, function, result);
    if (count == 2 && (site_spells(here, "min") || site_spells(here, "max")))
        return limit(here, site_spells(here, "min"), result, arguments[1].as.constant);
    if (count == 3 && site_spells(here, "clamp"))
        return limit(here, false, result, arguments[1].as.constant) &&
               limit(here, true, result, arguments[2].as.constant);
    if (count == 3 && site_spells(here, "select"))
        return select_value(here, result, arguments[1].as.constant, arguments[2].as.constant);
    return refuse_unsupported(here);
}

static bool call_builtin(site here, const wgsl_value *callee, uint32_t count,
                         wgsl_constant *result) {
    if (callee->kind == WGSL_FUNCTION)
        return call_function(here, callee + 1, count, result);
    if (callee->kind == WGSL_CONSTANT)
        return refuse_value(here, "is no function");
    return wgsl_form_of(here, &callee->as.type, result) &&
           construct(here, callee + 1, count, result);
}

bool vtx_wgsl_compute(const wgsl_lexer *lexer, const wgsl_step *step, const wgsl_value *operands,
                      wgsl_constant *result) {
    const site here = {lexer, step->span};
    if (step->kind == WGSL_STEP_NUMBER)
        return read_literal(here, result);
    for (uint32_t i = step->kind == WGSL_STEP_CALL; i < step->operand_count; i++)
        if (!vtx_wgsl_need_constant(lexer, &operands[i]))
            return false;
    if (step->kind == WGSL_STEP_CALL)
        return call_builtin(here, operands, step->operand_count - 1, result);
    *result = operands[0].as.constant;
    switch (step->kind) {
    case WGSL_STEP_UNARY:
        return apply_unary(here, result);
    case WGSL_STEP_BINARY:
        return apply_binary(here, result, operands[1].as.constant);
    case WGSL_STEP_INDEX:
        return apply_index(here, result, &operands[1]);
    default:
        return apply_swizzle(here, result);
    }
}

bool vtx_wgsl_convert(const wgsl_lexer *lexer, const wgsl_value *type, wgsl_value *value) {
    const site here = {lexer, type->span};
    wgsl_constant form;
    if (!vtx_wgsl_need_type(lexer, type) || !wgsl_form_of(here, &type->as.type, &form))
        return false;
    return form.count == value->as.constant.count
               ? concretize(here, form.scalar, &value->as.constant)
               : refuse_operands(here);
}

bool vtx_wgsl_make_concrete(const wgsl_lexer *lexer, wgsl_value *value) {
    const vtx_type scalar = value->as.constant.scalar;
    return (scalar != WGSL_ABSTRACT && scalar != WGSL_ABSTRACT_REAL) ||
           concretize((site){lexer, value->span}, scalar == WGSL_ABSTRACT ? VTX_I32 : VTX_F32,
                      &value->as.constant);
}
