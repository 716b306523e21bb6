#include "writer/convert/precise.h"

#include "writer/kernels/colour.h"
#include "writer/kernels/kernels.h"
#include "writer/kernels/scalar.h"

/* One end of the precise step. */
typedef struct cell {
    vtx_kind kind;
    size_t size;
} cell;

typedef struct number_reader {
    cell input;
    int32_t largest_code; /* if the f32 stands for a quotient that a double holds better */
    bool is_srgb;         /* likewise, for a point on sRGB's curve */
    uint8_t channels[4];  /* of sRGB: which one each component holds, as alpha is linear */
    bool in_double;
    const float *scale, *bias;
    size_t components;
} number_reader;

static cell cell_of(vtx_encoding encoding, bool is_f32) {
    return is_f32 ? (cell){VTX_KIND_FLOAT, 4}
                  : (cell){vtx_type_kind((vtx_type)encoding.scalar), encoding.unit};
}

static number_reader reader_of(const vtx_conversion *conversion, vtx_scaling scaling) {
    const bool in_double = conversion->to.scalar == VTX_F64 || conversion->from.scalar == VTX_F64;
    const bool is_scaled_here =
        conversion->scaled && conversion->steps & VTX_STEP_BIT(VTX_STEP_PRECISE);
    number_reader reader = {
        .input = cell_of(conversion->from, conversion->steps & VTX_STEP_BIT(VTX_STEP_DECODE)),
        .largest_code = in_double ? vtx_largest_code(conversion->from.scalar) : 0,
        .is_srgb = in_double && vtx_type_is_srgb((vtx_type)conversion->from.scalar),
        .in_double = in_double,
        .scale = is_scaled_here ? scaling.scale : NULL,
        .bias = is_scaled_here ? scaling.bias : NULL,
        .components = conversion->carried,
    };
    for (uint8_t i = 0; i < 4; i++)
        reader.channels[i] = conversion->swizzling ? conversion->picks[i] : i;
    return reader;
}

/* x87 would round each result twice, first to its own format. There fma does the rounding. */
#if FLT_EVAL_METHOD == 0
static double multiply_then_add(double a, double b, double c) {
    double product = a * b;
    VTX_UNFUSE_SCALAR(product);
    return product + c;
}

double vtx_double_quotient(double a, double b) {
    return a / b;
}
#else
static double multiply_then_add(double a, double b, double c) {
    return fma(fma(a, b, -0.0), 1.0, c);
}

double vtx_double_quotient(double a, double b) {
    const double close = a / b;
    if (!isnormal(close) || !isnormal((double)(1 / b)))
        return close;
    return fma(fma(-close, b, a), 1 / b, close);
}
#endif

double vtx_double_product(double a, double b) {
    return multiply_then_add(a, b, -0.0);
}

static VTX_ALWAYS_INLINE vtx_number load_number(cell input, const uint8_t *from) {
    if (input.kind == VTX_KIND_FLOAT)
        return (vtx_number){.real = input.size == 8 ? vtx_load_double(from)
                                                    : (double)vtx_load_float(from)};
    if (input.kind == VTX_KIND_SINT) {
        const int64_t value = vtx_load_signed(from, input.size);
        return (vtx_number){(double)value, (uint64_t)value, true};
    }
    const uint64_t bits = vtx_load(from, input.size);
    const uint64_t value = input.kind == VTX_KIND_BOOL ? bits != 0 : bits;
    return (vtx_number){(double)value, value, true};
}

/* A large integer goes straight to f32, so that it is rounded once. */
static VTX_ALWAYS_INLINE float to_float(vtx_number number) {
    if (!number.is_integer)
        return (float)number.real;
    return number.real < 0 ? (float)(int64_t)number.bits : (float)number.bits;
}

static double scaled(vtx_number number, const number_reader *source, size_t component) {
    const float scale = source->scale ? source->scale[component] : 1.0F;
    const float bias = source->bias ? source->bias[component] : -0.0F;
    const float product = vtx_unfused_product(to_float(number), scale);
    const double sum = source->in_double
                           ? multiply_then_add(number.real, (double)scale, (double)bias)
                           : (double)(float)(product + bias);
    return isunordered(sum, sum) ? (double)vtx_float_from_bits(VTX_QUIET_NAN) : sum;
}

static VTX_ALWAYS_INLINE vtx_number read_number(const number_reader *source, const uint8_t *from,
                                                size_t index) {
    vtx_number number = load_number(source->input, from + index * source->input.size);
    if (source->is_srgb)
        number.real = source->channels[index % source->components] == 3
                          ? vtx_double_quotient(vtx_round_even(number.real * 255), 255)
                          : vtx_srgb_values[vtx_srgb_code((float)number.real)];
    if (source->largest_code != 0)
        number.real = vtx_double_quotient(vtx_round_even(number.real * source->largest_code),
                                          source->largest_code);
    if (source->scale || source->bias)
        number = (vtx_number){.real = scaled(number, source, index % source->components)};
    return number;
}

static VTX_ALWAYS_INLINE void store_number(cell output, uint8_t *to, vtx_number number) {
    if (output.kind == VTX_KIND_BOOL)
        vtx_store(to, output.size, number.real != 0);
    else if (output.kind == VTX_KIND_FLOAT && output.size == 8)
        memcpy(to, &number.real, sizeof number.real);
    else if (output.kind == VTX_KIND_FLOAT)
        vtx_store_float(to, to_float(number));
    else if (number.is_integer)
        vtx_store(to, output.size, number.bits);
    else
        vtx_store(to, output.size,
                  number.real < 0 ? (uint64_t)(int64_t)number.real : (uint64_t)number.real);
}

void vtx_convert_precisely(const vtx_conversion *conversion, vtx_scaling scaling, uint8_t *to,
                           const uint8_t *from, size_t count) {
    const uint32_t encoders = VTX_STEP_BIT(VTX_STEP_ENCODE) | VTX_STEP_BIT(VTX_STEP_UNIT_SUM);
    const number_reader source = reader_of(conversion, scaling);
    const cell output = cell_of(conversion->to, conversion->steps & encoders);
    for (size_t i = 0; i < count; i++)
        store_number(output, to + i * output.size, read_number(&source, from, i));
}

static VTX_ALWAYS_INLINE bool fits(vtx_number number, bool is_signed, uint64_t largest) {
    if (number.is_integer)
        return number.real < 0 ? is_signed && ~number.bits <= largest : number.bits <= largest;
    const uint64_t half_of_end = largest / 2 + 1;
    const double end = 2 * (double)half_of_end;
    if (!(number.real >= (is_signed ? -end : 0) && number.real < end))
        return false;
    return number.real >= 0x1p53 || (double)(int64_t)number.real == number.real;
}

size_t vtx_find_unfit(const vtx_conversion *conversion, vtx_scaling scaling, const uint8_t *from,
                      size_t count, vtx_number *unfit) {
    const number_reader source = reader_of(conversion, scaling);
    const bool is_signed = vtx_type_kind((vtx_type)conversion->to.scalar) == VTX_KIND_SINT;
    const uint64_t largest = UINT64_MAX >> (64 - 8 * conversion->to.unit + is_signed);
    for (size_t i = 0; i < count; i++) {
        const vtx_number number = read_number(&source, from, i);
        if (!fits(number, is_signed, largest)) {
            *unfit = number;
            return i;
        }
    }
    return count;
}

/* The nearest code, as a value that is close enough to it. */
static void round_to_codes(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                           double from_largest, double to_largest) {
    const double ratio = to_largest / from_largest;
    const float step = (float)(1 / to_largest);
    for (size_t i = 0; i < count; i++) {
        const int32_t code = vtx_round_even((double)vtx_load_float(from + 4 * i) * from_largest);
        vtx_store_float(to + 4 * i, (float)vtx_round_even(code * ratio) * step);
    }
}

/* An inexact quotient becomes its neighbour with an odd last bit, which is never a tie. */
static void round_to_odd(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                         double from_largest) {
    for (size_t i = 0; i < count; i++) {
        const float value = vtx_load_float(from + 4 * i);
        const double product = (double)fabsf(value) * from_largest;
        const float excess = (float)(product - vtx_round_even(product));
        const uint32_t truncated = vtx_float_bits(value) - (excess > 0);
        vtx_store(to + 4 * i, 4, truncated | (excess != 0));
    }
}

void vtx_requantize(const vtx_conversion *conversion, uint8_t *restrict to,
                    const uint8_t *restrict from, size_t count) {
    const int32_t from_largest = vtx_largest_code(conversion->from.scalar);
    const int32_t to_largest = vtx_largest_code(conversion->to.scalar);
    if (to_largest != 0)
        round_to_codes(to, from, count, from_largest, to_largest);
    else
        round_to_odd(to, from, count, from_largest);
}
