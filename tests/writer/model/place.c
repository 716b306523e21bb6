#include "place.h"

static const struct scalar_format {
    code_kind kind;
    uint8_t size;
    uint8_t bits[4], shift[4]; /* of a packed type's codes in its word */
} formats[] = {
    [VTX_F16] = {.kind = CODE_FLOAT, .size = 2},
    [VTX_F32] = {.kind = CODE_FLOAT, .size = 4},
    [VTX_F64] = {.kind = CODE_FLOAT, .size = 8},
    [VTX_I8] = {.kind = CODE_SINT, .size = 1},
    [VTX_U8] = {.kind = CODE_UINT, .size = 1},
    [VTX_I16] = {.kind = CODE_SINT, .size = 2},
    [VTX_U16] = {.kind = CODE_UINT, .size = 2},
    [VTX_I32] = {.kind = CODE_SINT, .size = 4},
    [VTX_U32] = {.kind = CODE_UINT, .size = 4},
    [VTX_I64] = {.kind = CODE_SINT, .size = 8},
    [VTX_U64] = {.kind = CODE_UINT, .size = 8},
    [VTX_BOOL] = {.kind = CODE_BOOL, .size = 4},
    [VTX_UNORM8] = {.kind = CODE_UNORM, .size = 1},
    [VTX_SNORM8] = {.kind = CODE_SNORM, .size = 1},
    [VTX_UNORM16] = {.kind = CODE_UNORM, .size = 2},
    [VTX_SNORM16] = {.kind = CODE_SNORM, .size = 2},
    [VTX_UNORM10_10_10_2] = {CODE_UNORM, 4, {10, 10, 10, 2}, {0, 10, 20, 30}},
    [VTX_SNORM10_10_10_2] = {CODE_SNORM, 4, {10, 10, 10, 2}, {0, 10, 20, 30}},
    [VTX_UFLOAT11_11_10] = {CODE_UFLOAT, 4, {11, 11, 10}, {0, 11, 22}},
    [VTX_UNORM8X4_BGRA] = {.kind = CODE_UNORM, .size = 1},
    [VTX_OCT_SNORM8X2] = {.kind = CODE_SNORM, .size = 1},
    [VTX_OCT_SNORM16X2] = {.kind = CODE_SNORM, .size = 2},
    [VTX_HEX_RGBA] = {CODE_UNORM, 4, {8, 8, 8, 8}, {24, 16, 8, 0}},
    [VTX_RAW32] = {.kind = CODE_UINT, .size = 4},
    [VTX_SRGB8X3] = {.kind = CODE_SRGB, .size = 1},
    [VTX_SRGB8X4] = {.kind = CODE_SRGB, .size = 1},
    [VTX_UFLOAT9_9_9_E5] = {CODE_SHARED, 4, {9, 9, 9}, {0, 9, 18}},
};

static size_t byte_position(size_t significance, size_t size, bool host_order) {
    const bool big_endian = host_order && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    return big_endian ? size - 1 - significance : significance;
}

uint64_t load_word(const void *bytes, size_t size, bool host_order) {
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++)
        word |= (uint64_t)((const uint8_t *)bytes)[byte_position(i, size, host_order)] << 8 * i;
    return word;
}

void store_word(void *bytes, size_t size, bool host_order, uint64_t word) {
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)bytes)[byte_position(i, size, host_order)] = (uint8_t)(word >> 8 * i);
}

place place_in_member(const vtx_member *member, const void *bytes) {
    const vtx_type_info info = vtx_type_describe(member->type);
    const bool host = member->rules == VTX_RULES_HOST;
    const bool small_bool = info.scalar == VTX_BOOL && (host || member->rules == VTX_RULES_METAL);
    return (place){.bytes = (uint8_t *)bytes,
                   .type = member->type,
                   .info = info,
                   .word_size = small_bool ? 1 : formats[info.scalar].size,
                   .matrix_stride = member->matrix_stride,
                   .row_major = member->row_major && info.columns > 1,
                   .host_order = host};
}

place place_in_source(vtx_type type, bool row_major, const void *bytes) {
    const vtx_member member = {.type = type, .row_major = row_major, .rules = VTX_RULES_HOST};
    place at = place_in_member(&member, bytes);
    at.matrix_stride = at.word_size * (at.row_major ? at.info.columns : at.info.rows);
    return at;
}

static bool shares_one_word(const place *at) {
    return formats[at->info.scalar].bits[0] != 0;
}

static size_t word_offset(const place *at, unsigned index) {
    if (shares_one_word(at))
        return 0;
    if (at->type == VTX_UNORM8X4_BGRA)
        return index == 3 ? 3 : 2 - index;
    const size_t column = index / at->info.rows;
    const size_t row = index % at->info.rows;
    return at->row_major ? row * at->matrix_stride + column * at->word_size
                         : column * at->matrix_stride + row * at->word_size;
}

unsigned place_code_count(const place *at) {
    return type_is_octahedral(at->type) ? 2 : at->info.columns * at->info.rows;
}

size_t place_extent(const place *at) {
    return word_offset(at, place_code_count(at) - 1) + at->word_size;
}

coding place_coding(const place *at, unsigned index) {
    const struct scalar_format *format = &formats[at->info.scalar];
    if (format->kind == CODE_SRGB && index == 3)
        return (coding){CODE_UNORM, 8};
    if (format->kind == CODE_SHARED)
        return (coding){CODE_SHARED, 14};
    return (coding){format->kind, shares_one_word(at) ? format->bits[index] : 8 * at->word_size};
}

uint64_t place_load(const place *at, unsigned index) {
    const struct scalar_format *format = &formats[at->info.scalar];
    const uint8_t *bytes = at->bytes + word_offset(at, index);
    const uint64_t word = load_word(bytes, at->word_size, at->host_order);
    if (format->kind == CODE_SHARED)
        return word >> 27 << 9 | (word >> format->shift[index] & 511);
    return shares_one_word(at) ? word >> format->shift[index] & low_bits(format->bits[index])
                               : word;
}

void place_store(const place *at, unsigned index, uint64_t code) {
    const struct scalar_format *format = &formats[at->info.scalar];
    uint8_t *bytes = at->bytes + word_offset(at, index);
    if (shares_one_word(at)) {
        const uint64_t mask = low_bits(format->bits[index]) << format->shift[index];
        const uint64_t others = load_word(bytes, at->word_size, at->host_order) & ~mask;
        const uint64_t word = others | (code << format->shift[index] & mask);
        code = format->kind == CODE_SHARED ? code >> 9 << 27 | (word & low_bits(27)) : word;
    }
    store_word(bytes, at->word_size, at->host_order, code);
}
