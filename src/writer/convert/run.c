#include "writer/convert/run.h"

#include "core/base/arithmetic.h"
#include "writer/convert/swizzle.h"
#include "writer/kernels/endian.h"

#define TILE_BYTES 2048

/* Each step reads `data` and writes the buffer that does not hold it. */
typedef struct value_tile {
    _Alignas(64) uint8_t buffers[2][TILE_BYTES];
    const vtx_conversion *conversion;
    vtx_scaling scaling;
    const uint8_t *data;
    size_t count; /* values in this tile */
    vtx_affine affine;
    vtx_reordering order;
    float picked_scale[4], picked_bias[4];
} value_tile;

static size_t tile_length(const vtx_conversion *conversion) {
    const size_t picked = conversion->swizzling ? conversion->carried * conversion->from.unit : 0;
    const size_t widest = VTX_MAX(VTX_MAX(conversion->to.size, conversion->from.size), picked);
    return widest > 16 ? TILE_BYTES / 32 : TILE_BYTES / 16;
}

/* Times 1 and plus -0 change no bit of a number. */
#define NO_SCALE 1.0F
#define NO_BIAS (-0.0F)

static vtx_scaling complete_scaling(vtx_scaling given) {
    static const float ones[4] = {NO_SCALE, NO_SCALE, NO_SCALE, NO_SCALE};
    static const float zeros[4] = {NO_BIAS, NO_BIAS, NO_BIAS, NO_BIAS};
    return (vtx_scaling){given.scale ? given.scale : ones, given.bias ? given.bias : zeros};
}

#define AFFINE_STEPS (VTX_STEP_BIT(VTX_STEP_AFFINE) | VTX_STEP_BIT(VTX_STEP_AFFINE_DOUBLES))
#define LEAST_VALUES_FOR_PATTERN 48

/* The conversion's first step, if affine_strided does it sooner than a flat kernel; else 0. */
static uint32_t strided_step(const vtx_conversion *conversion, bool is_packed, size_t count) {
    const uint32_t first = conversion->steps & (0U - conversion->steps);
    const bool only_narrows =
        conversion->from.scalar == VTX_F64 && conversion->steps == VTX_STEP_BIT(VTX_STEP_DECODE);
    const bool suits = conversion->kernels->affine_strided && conversion->carried > 1 &&
                       ((first & AFFINE_STEPS) || only_narrows);
    return suits && (!is_packed || count < LEAST_VALUES_FOR_PATTERN) ? first : 0;
}

static void run_strided_step(const vtx_conversion *conversion, vtx_scaling given,
                             const vtx_ends *ends, size_t count) {
    const vtx_scaling scaling =
        conversion->scaled ? complete_scaling(given) : (vtx_scaling){NULL, NULL};
    const vtx_vector_affine affine = {scaling.scale, scaling.bias, conversion->carried,
                                      conversion->from.scalar == VTX_F64};
    conversion->kernels->affine_strided(ends, count, &affine);
}

/* The steps always swizzle first, so each scale and bias goes along with its component. */
static VTX_NOINLINE void start_swizzle(value_tile *tile) {
    const vtx_conversion *conversion = tile->conversion;
    const vtx_encoding from = conversion->from;
    const bool is_decoded = conversion->steps & VTX_STEP_BIT(VTX_STEP_SWIZZLE_FLOATS);
    vtx_plan_reordering(&tile->order, is_decoded ? VTX_F32 : (vtx_type)from.scalar,
                        is_decoded ? sizeof(float) : from.unit, from.components, conversion->picks,
                        conversion->carried);
    const vtx_scaling given = tile->scaling;
    for (size_t i = 0; i < conversion->carried; i++) {
        const bool is_constant = conversion->picks[i] >= VTX_PICK_ZERO;
        const size_t entry = conversion->swizzling == VTX_SWIZZLE_FIRST ? i : conversion->picks[i];
        tile->picked_scale[i] = given.scale && !is_constant ? given.scale[entry] : NO_SCALE;
        tile->picked_bias[i] = given.bias && !is_constant ? given.bias[entry] : NO_BIAS;
    }
    if (conversion->scaled)
        tile->scaling = (vtx_scaling){tile->picked_scale, tile->picked_bias};
}

/* `components` is a constant wherever this is inlined. */
static VTX_ALWAYS_INLINE void repeat_factors(float *restrict pattern, const float *restrict factors,
                                             size_t components) {
    VTX_UNROLL
    for (size_t start = 0; start < VTX_PATTERN; start += 4) {
        VTX_UNROLL
        for (size_t i = start; i < start + 4; i++)
            pattern[i] = factors[i % components];
    }
}

static void fill_pattern(float pattern[VTX_PATTERN], const float *factors, size_t components) {
    if (components == 1)
        repeat_factors(pattern, factors, 1);
    else if (components == 2)
        repeat_factors(pattern, factors, 2);
    else if (components == 3)
        repeat_factors(pattern, factors, 3);
    else
        repeat_factors(pattern, factors, 4);
}

static void start_tile(value_tile *tile, const vtx_conversion *conversion, vtx_scaling given,
                       uint32_t steps) {
    tile->conversion = conversion;
    tile->scaling = given;
    if (conversion->swizzling)
        start_swizzle(tile);
    if (steps & AFFINE_STEPS) {
        const vtx_scaling scaling = complete_scaling(tile->scaling);
        fill_pattern(tile->affine.scale, scaling.scale, conversion->carried);
        fill_pattern(tile->affine.bias, scaling.bias, conversion->carried);
    }
}

static uint8_t *spare_buffer(value_tile *tile) {
    return tile->buffers[tile->data == tile->buffers[0]];
}

/* An octahedral value is a two-component snorm to the flat kernels, and sRGB is unorm8 where its
 * codes are copied. */
static void run_flat(vtx_flat_kernel *const *by_scalar, vtx_encoding encoding, uint8_t *to,
                     const value_tile *tile) {
    if (vtx_type_is_srgb((vtx_type)encoding.scalar) &&
        vtx_is_byte_colour(tile->conversion->to.scalar) &&
        vtx_is_byte_colour(tile->conversion->from.scalar))
        encoding.scalar = VTX_UNORM8;
    if (vtx_is_octahedral(encoding.scalar))
        by_scalar[encoding.unit == 1 ? VTX_SNORM8 : VTX_SNORM16](to, tile->data, 2 * tile->count);
    else if (vtx_type_is_packed((vtx_type)encoding.scalar))
        by_scalar[encoding.scalar](to, tile->data, tile->count);
    else
        by_scalar[encoding.scalar](to, tile->data, encoding.components * tile->count);
}

static void fill(uint8_t *to, const value_tile *tile) {
    static const float missing[4] = {0, 0, 0, 1};
    const size_t carried = tile->conversion->carried;
    const size_t size = sizeof(float) * tile->conversion->to.components;
    const size_t kept = sizeof(float) * carried;
    vtx_copy_strided(&(vtx_ends){to, tile->data, size, kept}, kept, tile->count);
    vtx_copy_strided(&(vtx_ends){to + kept, (const uint8_t *)&missing[carried], size, 0},
                     size - kept, tile->count);
}

static vtx_weights weights_of(const vtx_conversion *conversion) {
    const int32_t from_largest = conversion->scaled ? 0 : vtx_largest_code(conversion->from.scalar);
    return (vtx_weights){conversion->carried, conversion->to.unit, from_largest};
}

/* The input as it is after VTX_STEP_SWIZZLE_INPUT. */
static vtx_encoding picked_input(const vtx_conversion *conversion) {
    vtx_encoding input = conversion->from;
    if (conversion->steps & VTX_STEP_BIT(VTX_STEP_SWIZZLE_INPUT)) {
        input.components = conversion->carried;
        input.size = (uint8_t)(input.unit * input.components);
    }
    return input;
}

static void run_step(const value_tile *tile, vtx_step step, uint8_t *to) {
    const vtx_conversion *conversion = tile->conversion;
    const vtx_kernels *kernels = conversion->kernels;
    const size_t carried = tile->count * conversion->carried;
    switch (step) {
    case VTX_STEP_SWAP_IN:
        vtx_swap_bytes(to, tile->data, tile->count * conversion->from.size, conversion->from.unit);
        break;
    case VTX_STEP_SWIZZLE_INPUT:
    case VTX_STEP_SWIZZLE_FLOATS:
        kernels->pixels.reorder(to, tile->data, tile->count, &tile->order);
        break;
    case VTX_STEP_DECODE:
        run_flat(kernels->decode, picked_input(conversion), to, tile);
        break;
    case VTX_STEP_UNFOLD:
        kernels->unfold(to, tile->data, tile->count);
        break;
    case VTX_STEP_CUT:
        vtx_gather(to, tile->data, sizeof(float) * conversion->from.components,
                   sizeof(float) * conversion->carried, tile->count);
        break;
    case VTX_STEP_AFFINE:
        kernels->affine(to, tile->data, carried, &tile->affine);
        break;
    case VTX_STEP_AFFINE_DOUBLES:
        kernels->affine_doubles(to, tile->data, carried, &tile->affine);
        break;
    case VTX_STEP_PRECISE:
        vtx_convert_precisely(conversion, tile->scaling, to, tile->data, carried);
        break;
    case VTX_STEP_REQUANTIZE:
        vtx_requantize(conversion, to, tile->data, carried);
        break;
    case VTX_STEP_FILL:
        fill(to, tile);
        break;
    case VTX_STEP_FOLD:
        kernels->fold(to, tile->data, tile->count);
        break;
    case VTX_STEP_ENCODE:
        run_flat(kernels->encode, conversion->to, to, tile);
        break;
    case VTX_STEP_UNIT_SUM:
        kernels->round_weights(to, tile->data, tile->count, weights_of(conversion));
        break;
    case VTX_STEP_WIDEN:
        kernels->widen[conversion->from.scalar](to, tile->data, carried);
        break;
    case VTX_STEP_NARROW:
        kernels->narrow[conversion->to.unit](to, tile->data, carried);
        break;
    case VTX_STEP_SWAP_OUT:
        vtx_swap_bytes(to, tile->data, tile->count * conversion->to.size, conversion->to.unit);
        break;
    }
}

static void gather_input(const vtx_conversion *conversion, uint8_t *to, const uint8_t *from,
                         size_t stride, size_t count) {
    const size_t size = conversion->from.size;
    const size_t done = conversion->kernels->gather
                            ? conversion->kernels->gather(to, from, stride, size, count)
                            : 0;
    if (done < count)
        vtx_gather(to + done * size, from + done * stride, stride, size, count - done);
}

/* Points the tile at its next values, packed. With `runs_first_step`, that is the strided step. */
static void take_input(value_tile *tile, const uint8_t *from, size_t stride, bool runs_first_step) {
    const vtx_conversion *conversion = tile->conversion;
    tile->data = tile->buffers[0];
    if (runs_first_step) {
        const vtx_ends ends = {tile->buffers[0], from, sizeof(float) * conversion->carried, stride};
        run_strided_step(conversion, tile->scaling, &ends, tile->count);
    } else if (stride != conversion->from.size && tile->count > 1) {
        gather_input(conversion, tile->buffers[0], from, stride, tile->count);
    } else {
        tile->data = from;
    }
}

/* The last step writes to `output`, if given. */
static void run_steps(value_tile *tile, uint32_t steps, uint8_t *output) {
    for (; steps != 0; steps &= steps - 1) {
        uint8_t *to = output && (steps & (steps - 1)) == 0 ? output : spare_buffer(tile);
        run_step(tile, (vtx_step)vtx_lowest_bit(steps), to);
        tile->data = to;
    }
}

static VTX_NOINLINE void run_tiles(const vtx_conversion *conversion, const vtx_transfer *transfer) {
    const vtx_ends *ends = &transfer->ends;
    const size_t count = transfer->count;
    const size_t size = conversion->to.size;
    const bool is_constant = ends->from_stride == 0;
    const bool is_packed = !is_constant && (ends->to_stride == size || count == 1);
    const bool streams = transfer->streaming && is_packed && ((uintptr_t)ends->to | size) % 4 == 0;
    /* One step from packed values to packed values needs no tile. */
    const bool is_flat = is_packed && !streams && ends->from_stride == conversion->from.size &&
                         vtx_is_power_of_two(conversion->steps);
    const size_t length = is_constant || is_flat ? count : tile_length(conversion);
    const uint32_t first =
        strided_step(conversion, ends->from_stride == conversion->from.size, count);
    const uint32_t steps = conversion->steps & ~first;
    value_tile tile;
    start_tile(&tile, conversion, transfer->scaling, steps);
    for (size_t done = 0; done < count; done += length) {
        const vtx_ends here = vtx_ends_skip(*ends, done);
        const size_t values = VTX_MIN(length, count - done);
        tile.count = is_constant ? 1 : values;
        take_input(&tile, here.from, here.from_stride, first != 0);
        run_steps(&tile, steps, is_packed && !streams ? here.to : NULL);
        if (streams)
            conversion->kernels->stream(here.to, tile.data, values * size);
        else if (tile.data != here.to)
            vtx_copy_strided(
                &(vtx_ends){here.to, tile.data, here.to_stride, is_constant ? 0 : size}, size,
                values);
    }
}

static VTX_NOINLINE void gather_for_kernel(const vtx_conversion *conversion, const vtx_ends *ends,
                                           size_t count) {
    _Alignas(64) uint8_t packed[2 * TILE_BYTES + VTX_WINDOW];
    const size_t length = (conversion->from.size <= 8 ? 4 : 2) * tile_length(conversion);
    for (size_t done = 0; done < count; done += length) {
        const size_t values = VTX_MIN(length, count - done);
        gather_input(conversion, packed, ends->from + done * ends->from_stride, ends->from_stride,
                     values);
        conversion->only_kernel(ends->to + done * ends->to_stride, packed,
                                values * conversion->units);
    }
}

/* Decodes the first values past the cache, where a kernel does that in one go; returns how many. */
static size_t stream_decoded(const vtx_conversion *conversion, const vtx_ends *ends, size_t count) {
    vtx_strided_kernel *kernel =
        conversion->kernels->stream_decode[conversion->from.scalar][conversion->from.components];
    if (!kernel || conversion->steps != VTX_STEP_BIT(VTX_STEP_DECODE) ||
        ends->to_stride != conversion->to.size || ends->from_stride == 0 ||
        (uintptr_t)ends->to % VTX_STREAM_ALIGNMENT != 0)
        return 0;
    return kernel(ends->to, ends->from, ends->from_stride, count);
}

/* Decodes the values to packed floats, where a kernel does that in one go. */
static bool decode_strided(const vtx_conversion *conversion, const vtx_ends *ends, size_t count) {
    const vtx_encoding from = conversion->from;
    const bool is_word = from.scalar == VTX_UNORM10_10_10_2 || from.scalar == VTX_SNORM10_10_10_2;
    const bool is_normalized = from.scalar >= VTX_UNORM8 && from.scalar <= VTX_SNORM16;
    const uint32_t steps = conversion->steps & ~VTX_STEP_BIT(VTX_STEP_CUT);
    if (steps != VTX_STEP_BIT(VTX_STEP_DECODE) || ends->to_stride != conversion->to.size ||
        ends->from_stride - 1 >= VTX_MOST_DECODED_STRIDE ||
        !(is_word || is_normalized || from.scalar == VTX_F16))
        return false;
    const int bits = is_word ? 10 : 8 * from.unit;
    const vtx_coded_vector format = {
        .fields = {{0, bits, 2 * bits, 3 * bits},
                   {bits, bits, bits, is_word ? 2 : bits},
                   vtx_type_kind((vtx_type)from.scalar) == VTX_KIND_SNORM},
        .components = conversion->carried,
        .size = from.size,
        .are_halves = from.scalar == VTX_F16};
    conversion->kernels->decode_strided(ends->to, ends->from, ends->from_stride, count, &format);
    return true;
}

void vtx_conversion_run(const vtx_conversion *conversion, const vtx_transfer *transfer) {
    const vtx_ends *ends = &transfer->ends;
    const size_t count = transfer->count;
    const bool is_direct = conversion->only_kernel && ends->to_stride == conversion->to.size;
    const bool is_packed =
        ends->to_stride == conversion->to.size && ends->from_stride == conversion->from.size;
    if (transfer->streaming) {
        const size_t done = stream_decoded(conversion, ends, count);
        if (done < count) {
            const vtx_transfer rest = {vtx_ends_skip(*ends, done), count - done, transfer->scaling,
                                       true};
            run_tiles(conversion, &rest);
        }
    } else if (conversion->only_kernel && (count == 1 || is_packed)) {
        conversion->only_kernel(ends->to, ends->from, count * conversion->units);
    } else if (conversion->steps != 0 && count > 0 &&
               strided_step(conversion, is_packed, count) == conversion->steps) {
        run_strided_step(conversion, transfer->scaling, ends, count);
    } else if (conversion->kernels->decode_strided && count >= 16 &&
               decode_strided(conversion, ends, count)) {
        return;
    } else if (is_direct && ends->from_stride != 0) {
        gather_for_kernel(conversion, ends, count);
    } else {
        run_tiles(conversion, transfer);
    }
}

/* Integers fit when none of them has a bit that the destination lacks. Between signed types, those
 * are the edges above the destination's sign: bits that differ from the one below. */
static bool integers_fit(const vtx_conversion *conversion, const uint8_t *data, size_t size) {
    const vtx_kernels *kernels = conversion->kernels;
    const size_t unit = conversion->from.unit;
    const bool to_signed = vtx_type_kind((vtx_type)conversion->to.scalar) == VTX_KIND_SINT;
    const bool from_signed = vtx_type_kind((vtx_type)conversion->from.scalar) == VTX_KIND_SINT;
    const bool edges = to_signed && from_signed;
    const size_t value_bits = VTX_MIN(8U * conversion->to.unit - to_signed, 8 * unit - from_signed);
    uint8_t rest[8] = {0};
    memcpy(rest, data + size - size % 8, size % 8);
    uint64_t seen = kernels->or_words(data, size / 8, edges) | kernels->or_words(rest, 1, edges);
    for (size_t bits = 32; bits >= 8 * unit; bits /= 2)
        seen = (seen | seen >> bits) & ((UINT64_C(1) << bits) - 1);
    return seen >> (value_bits + edges) == 0;
}

size_t vtx_conversion_scan(const vtx_conversion *conversion, const vtx_transfer *transfer,
                           vtx_number *unfit) {
    const vtx_ends *ends = &transfer->ends;
    const size_t count = transfer->count;
    const size_t size = conversion->from.size;
    const uint32_t steps = conversion->steps & (VTX_STEP_BIT(VTX_STEP_PRECISE) - 1);
    const bool plain_integers =
        vtx_kind_is_integer(vtx_type_kind((vtx_type)conversion->from.scalar)) &&
        !conversion->scaled;
    if (plain_integers && steps == 0 && ends->from_stride == size &&
        integers_fit(conversion, ends->from, count * size))
        return count;
    const size_t distinct = ends->from_stride == 0 ? 1 : count;
    value_tile tile;
    start_tile(&tile, conversion, transfer->scaling, steps);
    for (size_t done = 0; done < distinct; done += tile.count) {
        tile.count = VTX_MIN(tile_length(conversion), distinct - done);
        take_input(&tile, ends->from + done * ends->from_stride, ends->from_stride, false);
        run_steps(&tile, steps, NULL);
        if (plain_integers &&
            integers_fit(conversion, tile.data, tile.count * picked_input(conversion).size))
            continue;
        const size_t index = vtx_find_unfit(conversion, tile.scaling, tile.data,
                                            tile.count * conversion->carried, unfit) /
                             conversion->carried;
        if (index < tile.count)
            return done + index;
    }
    return count;
}
