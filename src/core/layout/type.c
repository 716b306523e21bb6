#include "core/layout/type.h"

/* clang-format off */
#define ROWS(stem, suffix) stem "2" suffix, stem "3" suffix, stem "4" suffix
#define NAMES(scalar, vector_stem, vector_suffix, matrix_suffix)                                   \
    {{scalar, ROWS(vector_stem, vector_suffix)}, {NULL, ROWS("mat2x", matrix_suffix)},             \
     {NULL, ROWS("mat3x", matrix_suffix)}, {NULL, ROWS("mat4x", matrix_suffix)}}
#define FLOAT_NAMES(scalar, letter) NAMES(scalar, "vec", letter, letter)
#define WORD_NAMES(scalar, letter) NAMES(scalar, "vec", letter, "<" scalar ">")
#define FORMAT_NAMES(scalar) NAMES(scalar, scalar "x", "", "<" scalar ">")

/* NOLINTBEGIN(bugprone-suspicious-missing-comma): the macros join strings on purpose */
const vtx_scalar_facts vtx_scalars[VTX_SCALAR_COUNT] = {
    [VTX_F16] = {VTX_KIND_FLOAT, 2, 0, FLOAT_NAMES("f16", "h"), "float16"},
    [VTX_F32] = {VTX_KIND_FLOAT, 4, 0, FLOAT_NAMES("f32", "f"), "float32"},
    [VTX_F64] = {VTX_KIND_FLOAT, 8, 0, FLOAT_NAMES("f64", "d"), "float64"},
    [VTX_I8] = {VTX_KIND_SINT, 1, 0, FORMAT_NAMES("i8"), "sint8"},
    [VTX_U8] = {VTX_KIND_UINT, 1, 0, FORMAT_NAMES("u8"), "uint8"},
    [VTX_I16] = {VTX_KIND_SINT, 2, 0, FORMAT_NAMES("i16"), "sint16"},
    [VTX_U16] = {VTX_KIND_UINT, 2, 0, FORMAT_NAMES("u16"), "uint16"},
    [VTX_I32] = {VTX_KIND_SINT, 4, 0, WORD_NAMES("i32", "i"), "sint32"},
    [VTX_U32] = {VTX_KIND_UINT, 4, 0, WORD_NAMES("u32", "u"), "uint32"},
    [VTX_I64] = {VTX_KIND_SINT, 8, 0, FORMAT_NAMES("i64"), "sint64"},
    [VTX_U64] = {VTX_KIND_UINT, 8, 0, FORMAT_NAMES("u64"), "uint64"},
    [VTX_BOOL] = {VTX_KIND_BOOL, 4, 0, WORD_NAMES("bool", "b"), NULL},
    [VTX_UNORM8] = {VTX_KIND_UNORM, 1, 0, FORMAT_NAMES("unorm8"), NULL},
    [VTX_SNORM8] = {VTX_KIND_SNORM, 1, 0, FORMAT_NAMES("snorm8"), NULL},
    [VTX_UNORM16] = {VTX_KIND_UNORM, 2, 0, FORMAT_NAMES("unorm16"), NULL},
    [VTX_SNORM16] = {VTX_KIND_SNORM, 2, 0, FORMAT_NAMES("snorm16"), NULL},
    [VTX_UNORM10_10_10_2] = {VTX_KIND_UNORM, 4, 4, {{"unorm10-10-10-2"}}, NULL},
    [VTX_SNORM10_10_10_2] = {VTX_KIND_SNORM, 4, 4, {{"snorm10-10-10-2"}}, NULL},
    [VTX_UFLOAT11_11_10] = {VTX_KIND_FLOAT, 4, 3, {{"ufloat11-11-10"}}, NULL},
    [VTX_UNORM8X4_BGRA] = {VTX_KIND_UNORM, 4, 4, {{"unorm8x4-bgra"}}, NULL},
    [VTX_OCT_SNORM8X2] = {VTX_KIND_SNORM, 2, 3, {{"oct-snorm8x2"}}, NULL},
    [VTX_OCT_SNORM16X2] = {VTX_KIND_SNORM, 4, 3, {{"oct-snorm16x2"}}, NULL},
    [VTX_HEX_RGBA] = {VTX_KIND_UNORM, 4, 4, {{"hex-rgba"}}, NULL},
    [VTX_RAW32] = {VTX_KIND_UINT, 4, 1, {{"raw32"}}, NULL},
    [VTX_SRGB8X3] = {VTX_KIND_UNORM, 3, 3, {{"srgb8x3"}}, NULL},
    [VTX_SRGB8X4] = {VTX_KIND_UNORM, 4, 4, {{"srgb8x4"}}, NULL},
    [VTX_UFLOAT9_9_9_E5] = {VTX_KIND_FLOAT, 4, 3, {{"ufloat9-9-9-e5"}}, NULL},
};
/* NOLINTEND(bugprone-suspicious-missing-comma) */
/* clang-format on */

vtx_type_info vtx_type_describe(vtx_type type) {
    return vtx_type_facts(type);
}

const char *vtx_type_name(vtx_type type) {
    const char *name = vtx_valid_type_name(type);
    return name ? name : "invalid";
}

vtx_type vtx_type_carrier(vtx_type type) {
    const vtx_type_info info = vtx_type_describe(type);
    const vtx_kind kind = vtx_type_kind(type);
    const bool is_encoded =
        kind == VTX_KIND_UNORM || kind == VTX_KIND_SNORM || vtx_type_is_packed(type);
    if (!is_encoded || info.columns > 1)
        return type;
    if (info.size == 4)
        return VTX_U32;
    return info.size == 8 ? VTX_VEC2U : type;
}

/* The parser's steps each take the text and give what is left of it, or NULL for no match. They
 * pass a NULL on, so that they can be chained. */

/* An underscore may stand for a hyphen, as it does in the enumerators. */
static const char *after_word(const char *text, const char *word) {
    if (!text || !word)
        return NULL;
    for (; *word; word++, text++)
        if (*text != *word && !(*text == '_' && *word == '-'))
            return NULL;
    return text;
}

static const char *after_count(const char *text, uint32_t count) {
    return text && *text == (char)('0' + count) ? text + 1 : NULL;
}

/* "3" for a vector, "4x3" for a matrix. */
static const char *after_shape(const char *text, uint32_t columns, uint32_t rows) {
    if (columns > 1)
        text = after_word(after_count(text, columns), "x");
    return after_count(text, rows);
}

static bool is_end(const char *text) {
    return text && *text == '\0';
}

/* vec3<f32>, mat4x3<f16>. */
static bool spells_in_wgsl(const char *text, const char *scalar, uint32_t columns, uint32_t rows) {
    text = after_shape(after_word(text, columns > 1 ? "mat" : "vec"), columns, rows);
    return is_end(after_word(after_word(after_word(text, "<"), scalar), ">"));
}

/* float32x3, f32x4x3. */
static bool spells_as_format(const char *text, const char *scalar, uint32_t columns,
                             uint32_t rows) {
    return is_end(after_shape(after_word(after_word(text, scalar), "x"), columns, rows));
}

static bool spells(const char *text, const vtx_scalar_facts *facts, uint32_t columns,
                   uint32_t rows) {
    const char *name = facts->names[columns - 1][rows - 1];
    if (!name)
        return false;
    if (is_end(after_word(text, name)))
        return true;
    if (rows == 1)
        return is_end(after_word(text, facts->webgpu));
    return spells_in_wgsl(text, facts->names[0][0], columns, rows) ||
           spells_as_format(text, facts->names[0][0], columns, rows) ||
           spells_as_format(text, facts->webgpu, columns, rows);
}

vtx_type vtx_type_named(const char *name) {
    for (uint32_t columns = 1; columns <= 4; columns++)
        for (uint32_t scalar = VTX_F16; scalar < VTX_SCALAR_COUNT; scalar++)
            for (uint32_t rows = 1; rows <= 4; rows++)
                if (spells(name, &vtx_scalars[scalar], columns, rows))
                    return (vtx_type)(scalar | (rows - 1) << 8 | (columns - 1) << 12);
    return VTX_TYPE_NONE;
}
