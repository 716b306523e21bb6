/* The spellings of types, both ways. The scalars' words are in language.c; the shapes are here. */
#include "language/language.h"

#include "core/layout/type.h"

#include <inttypes.h>
#include <string.h>

/* The part of a word that is still to be read. */
typedef struct unread {
    const char *at, *end;
} unread;

static bool take_text(unread *word, const char *text) {
    const size_t length = strlen(text);
    if ((size_t)(word->end - word->at) < length || memcmp(word->at, text, length) != 0)
        return false;
    word->at += length;
    return true;
}

static bool is_rest(unread word, const char *text) {
    return take_text(&word, text) && word.at == word.end;
}

/* A digit from `least` to 4, or else 0. */
static uint32_t take_dimension(unread *word, char least) {
    if (word->at == word->end || *word->at < least || *word->at > '4')
        return 0;
    return (uint32_t)(*word->at++ - '0');
}

/* "vec3" or "mat4x3"; with `may_be_square`, "mat4" too. */
static bool take_vec_or_mat(unread *word, bool may_be_square, vtx_type_word *type) {
    type->is_matrix = take_text(word, "mat");
    if (type->is_matrix) {
        type->columns = take_dimension(word, '2');
        type->rows = take_text(word, "x") ? take_dimension(word, '2')
                     : may_be_square      ? type->columns
                                          : 0;
    } else {
        type->rows = take_text(word, "vec") ? take_dimension(word, '2') : 0;
    }
    return type->columns != 0 && type->rows != 0 &&
           (!type->is_matrix || vtx_type_kind(type->scalar) == VTX_KIND_FLOAT);
}

/* "3", or "3x4" with the rows first. */
static bool take_hlsl_shape(unread *word, vtx_type_word *type) {
    type->rows = take_dimension(word, '1');
    type->is_matrix = take_text(word, "x");
    if (type->is_matrix)
        type->columns = take_dimension(word, '1');
    return type->columns != 0 && type->rows != 0;
}

static bool read_shape(vtx_language language, const vtx_scalar_word *scalar, unread word,
                       vtx_type_word *type) {
    if (language == VTX_LANGUAGE_HLSL)
        return take_text(&word, scalar->word) && take_hlsl_shape(&word, type) && is_rest(word, "");
    if (!scalar->prefix)
        return false;
    if (language == VTX_LANGUAGE_WGSL)
        return take_vec_or_mat(&word, false, type) && is_rest(word, scalar->prefix);
    return take_text(&word, scalar->prefix) && take_vec_or_mat(&word, true, type) &&
           is_rest(word, "");
}

vtx_type_word vtx_read_type_word(vtx_language language, const char *word, size_t length) {
    const unread whole = {word, word + length};
    for (const vtx_scalar_word *scalar = vtx_language_facts_of(language)->scalars; scalar->word;
         scalar++) {
        vtx_type_word type = {
            .scalar = scalar->scalar,
            .scalar_16 = scalar->scalar_16 ? scalar->scalar_16 : scalar->scalar,
            .columns = 1,
            .rows = 1,
            .is_min_precision = strncmp(scalar->word, "min", strlen("min")) == 0,
        };
        if (is_rest(whole, scalar->word) || read_shape(language, scalar, whole, &type))
            return type;
    }
    return (vtx_type_word){0};
}

/* "", "3" or "4x3". */
static void put_shape(vtx_text *text, uint32_t first, uint32_t second) {
    if (first > 1 && second > 1)
        vtx_put(text, "%" PRIu32 "x%" PRIu32, first, second);
    else if (first * second > 1)
        vtx_put(text, "%" PRIu32, first * second);
}

void vtx_put_type(vtx_text *text, vtx_language language, vtx_type type) {
    const vtx_type_info info = vtx_type_describe(type);
    const vtx_scalar_word *scalar = vtx_language_facts_of(language)->scalars;
    while (scalar->scalar != info.scalar)
        scalar++;
    const char *stem = info.columns > 1 ? "mat" : "vec";
    if (language == VTX_LANGUAGE_HLSL) {
        vtx_put(text, "%s", scalar->word);
        put_shape(text, info.rows, info.columns);
    } else if (language == VTX_LANGUAGE_MSL || info.rows == 1) {
        vtx_put(text, "%s", scalar->word);
        put_shape(text, info.columns, info.rows);
    } else if (language == VTX_LANGUAGE_GLSL) {
        vtx_put(text, "%s%s", scalar->prefix, stem);
        put_shape(text, info.columns == info.rows ? 1 : info.columns, info.rows);
    } else {
        vtx_put(text, "%s", stem);
        put_shape(text, info.columns, info.rows);
        vtx_put(text, scalar->prefix ? "%s" : "<%s>",
                scalar->prefix ? scalar->prefix : scalar->word);
    }
}

vtx_type vtx_type_parse(const char *name) {
    if (!name)
        return VTX_TYPE_NONE;
    const vtx_type_word glsl = vtx_read_type_word(VTX_LANGUAGE_GLSL, name, strlen(name));
    return glsl.scalar ? VTX_MAT(glsl.scalar, glsl.columns, glsl.rows) : vtx_type_named(name);
}
