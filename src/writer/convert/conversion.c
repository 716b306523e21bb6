#include "writer/convert/conversion.h"

#include "core/base/arithmetic.h"
#include "writer/kernels/endian.h"

#include <float.h>

#define STEP(name) VTX_STEP_BIT(VTX_STEP_##name)

vtx_encoding vtx_encoding_of(vtx_type scalar, uint32_t components, vtx_rules rules) {
    uint32_t unit = vtx_scalar_size(scalar, rules);
    uint32_t size = unit * components;
    if (vtx_type_is_packed(scalar)) {
        components = vtx_type_facts(scalar).rows;
        size = unit;
        if (vtx_is_octahedral(scalar))
            unit = size / 2;
        else if (scalar == VTX_UNORM8X4_BGRA || vtx_type_is_srgb(scalar))
            unit = 1;
    }
    const bool swapped = vtx_host_is_big_endian() && rules != VTX_RULES_HOST && unit > 1;
    return (vtx_encoding){(uint8_t)scalar, (uint8_t)components, (uint8_t)size, (uint8_t)unit,
                          swapped};
}

int32_t vtx_largest_code(uint32_t scalar) {
    static const int32_t codes[VTX_SCALAR_COUNT] = {
        [VTX_UNORM8] = 255,    [VTX_SNORM8] = 127,           [VTX_UNORM16] = 65535,
        [VTX_SNORM16] = 32767, [VTX_UNORM10_10_10_2] = 1023, [VTX_SNORM10_10_10_2] = 511,
        [VTX_HEX_RGBA] = 255,  [VTX_UNORM8X4_BGRA] = 255,
    };
    return codes[scalar];
}

const uint8_t *vtx_one_of(vtx_type scalar, uint32_t unit) {
    static const union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        float f32;
        double f64;
    } ones[VTX_SNORM16 + 1] = {
        [VTX_F16].u16 = 0x3c00,
        [VTX_F32].f32 = 1,
        [VTX_F64].f64 = 1,
        [VTX_I8].u8 = 1,
        [VTX_U8].u8 = 1,
        [VTX_I16].u16 = 1,
        [VTX_U16].u16 = 1,
        [VTX_I32].u32 = 1,
        [VTX_U32].u32 = 1,
        [VTX_I64].u64 = 1,
        [VTX_U64].u64 = 1,
        [VTX_BOOL].u32 = 1,
        [VTX_UNORM8].u8 = 0xff,
        [VTX_SNORM8].u8 = 0x7f,
        [VTX_UNORM16].u16 = 0xffff,
        [VTX_SNORM16].u16 = 0x7fff,
    };
    return (const uint8_t *)&ones[scalar == VTX_BOOL && unit == 1 ? VTX_U8 : scalar];
}

static vtx_kind kind_of(vtx_encoding encoding) {
    return vtx_type_kind((vtx_type)encoding.scalar);
}

static bool is_small_integer(vtx_encoding encoding) {
    return vtx_kind_is_integer(kind_of(encoding)) && encoding.unit <= 4;
}

/* Bools and the integers that no flat kernel takes to f32, or makes from it. */
static bool lacks_decoder(vtx_encoding from) {
    return from.scalar == VTX_BOOL || from.scalar == VTX_U32 || from.scalar == VTX_I64 ||
           from.scalar == VTX_U64;
}

static bool lacks_encoder(vtx_encoding to) {
    return lacks_decoder(to) || to.scalar == VTX_I32;
}

/* Whether going through f32 would lose what the destination must keep, or must refuse. */
static bool needs_precision(const vtx_conversion *conversion) {
    const vtx_encoding to = conversion->to;
    const vtx_encoding from = conversion->from;
    if (lacks_decoder(from) || lacks_encoder(to))
        return true;
    if (from.scalar == VTX_F64)
        return conversion->scaled || vtx_kind_is_integer(kind_of(to));
    return to.scalar == VTX_F64 &&
           (conversion->scaled || from.scalar == VTX_I32 || vtx_largest_code(from.scalar) != 0 ||
            vtx_type_is_srgb((vtx_type)from.scalar));
}

/* An f32 quotient is close enough to the true one to decide every rounding, as the tests show code
 * by code, but that of a 16-bit code to another 16-bit one or to a small float. */
static bool needs_requantize(const vtx_conversion *conversion) {
    const uint32_t to = conversion->to.scalar;
    return vtx_largest_code(conversion->from.scalar) > 1023 && !conversion->scaled &&
           !conversion->unit_sum &&
           (vtx_largest_code(to) > 1023 || to == VTX_F16 || to == VTX_UFLOAT11_11_10 ||
            to == VTX_UFLOAT9_9_9_E5);
}

static bool swizzles_floats(const vtx_conversion *conversion) {
    return conversion->swizzling && vtx_type_is_packed((vtx_type)conversion->from.scalar);
}

static uint32_t steps_from_input(const vtx_conversion *conversion, bool is_precise) {
    const vtx_encoding from = conversion->from;
    const bool is_read_as_it_is =
        is_precise &&
        (from.scalar == VTX_F64 || from.scalar == VTX_BOOL || vtx_kind_is_integer(kind_of(from)));
    return (from.scalar != VTX_F32 && !is_read_as_it_is ? STEP(DECODE) : 0) |
           (vtx_is_octahedral(from.scalar) ? STEP(UNFOLD) : 0) |
           (from.components > conversion->carried && !conversion->swizzling ? STEP(CUT) : 0);
}

static uint32_t steps_to_output(const vtx_conversion *conversion, bool is_precise) {
    const vtx_encoding to = conversion->to;
    const bool is_stored_as_it_is = is_precise && (to.scalar == VTX_F64 || to.scalar == VTX_BOOL ||
                                                   vtx_kind_is_integer(kind_of(to)));
    if (conversion->unit_sum)
        return STEP(UNIT_SUM);
    return (needs_requantize(conversion) ? STEP(REQUANTIZE) : 0) |
           (to.components > conversion->carried ? STEP(FILL) : 0) |
           (vtx_is_octahedral(to.scalar) ? STEP(FOLD) : 0) |
           (to.scalar != VTX_F32 && !is_stored_as_it_is ? STEP(ENCODE) : 0);
}

/* Whether the precise step would only scale doubles to floats. The x87 needs its careful rounding.
 */
static bool only_scales_doubles(const vtx_conversion *conversion) {
    return FLT_EVAL_METHOD == 0 && conversion->from.scalar == VTX_F64 && conversion->scaled &&
           conversion->to.scalar != VTX_F64 && conversion->to.scalar != VTX_BOOL &&
           !vtx_kind_is_integer(kind_of(conversion->to));
}

static uint32_t value_steps(const vtx_conversion *conversion) {
    const vtx_encoding to = conversion->to;
    const vtx_encoding from = conversion->from;
    if (!conversion->scaled && !conversion->unit_sum) {
        if (to.scalar == from.scalar && to.scalar != VTX_BOOL && !swizzles_floats(conversion))
            return 0;
        if (is_small_integer(to) && is_small_integer(from))
            return to.unit == from.unit
                       ? 0
                       : (from.unit < 4 ? STEP(WIDEN) : 0) | (to.unit < 4 ? STEP(NARROW) : 0);
    }
    const bool is_precise = needs_precision(conversion);
    uint32_t middle = conversion->scaled ? STEP(AFFINE) : 0;
    if (is_precise)
        middle = only_scales_doubles(conversion) ? STEP(AFFINE_DOUBLES) : STEP(PRECISE);
    return steps_from_input(conversion, is_precise) | middle |
           steps_to_output(conversion, is_precise);
}

static bool may_not_fit(const vtx_conversion *conversion) {
    const vtx_kind to = kind_of(conversion->to);
    const vtx_kind from = kind_of(conversion->from);
    if (!vtx_kind_is_integer(to))
        return false;
    if (conversion->scaled || from == VTX_KIND_FLOAT)
        return true;
    if (to == from)
        return conversion->to.unit < conversion->from.unit;
    return from == VTX_KIND_SINT ||
           (from == VTX_KIND_UINT && conversion->to.unit <= conversion->from.unit);
}

/* C's bool to a 32-bit bool or integer, which is all that most blocks convert. */
static void widen_bools(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    for (size_t i = 0; i < count; i++)
        vtx_store(to + 4 * i, 4, from[i] != 0);
}

bool vtx_only_widens_bools(const vtx_conversion *conversion) {
    return conversion->from.scalar == VTX_BOOL && conversion->from.unit == 1 &&
           conversion->steps == STEP(PRECISE) && !conversion->scaled && conversion->to.unit == 4 &&
           kind_of(conversion->to) != VTX_KIND_FLOAT;
}

static void choose_only_kernel(vtx_conversion *conversion) {
    const bool decodes = conversion->steps == STEP(DECODE);
    const vtx_encoding coded = decodes ? conversion->from : conversion->to;
    conversion->only_kernel = vtx_only_widens_bools(conversion) ? widen_bools : NULL;
    if (decodes || conversion->steps == STEP(ENCODE))
        conversion->only_kernel =
            (decodes ? conversion->kernels->decode : conversion->kernels->encode)[coded.scalar];
    conversion->units = vtx_type_is_packed((vtx_type)coded.scalar) ? 1 : coded.components;
}

void vtx_conversion_prepare(vtx_conversion *conversion) {
    conversion->carried = conversion->swizzling
                              ? conversion->to.components
                              : VTX_MIN(conversion->to.components, conversion->from.components);
    conversion->steps = value_steps(conversion) | (conversion->from.swapped ? STEP(SWAP_IN) : 0) |
                        (conversion->to.swapped ? STEP(SWAP_OUT) : 0);
    conversion->may_not_fit = may_not_fit(conversion);
    if (conversion->steps == (STEP(SWAP_IN) | STEP(SWAP_OUT)) && !conversion->swizzling &&
        !conversion->may_not_fit)
        conversion->steps = 0;
    if (conversion->swizzling)
        conversion->steps |=
            swizzles_floats(conversion) ? STEP(SWIZZLE_FLOATS) : STEP(SWIZZLE_INPUT);
    conversion->kernels = vtx_kernels_get();
    choose_only_kernel(conversion);
}
