/* The table of languages, the marks of compilers, and places in errors. */
#include "support/test.h"

#include "core/base/fail.h"
#include "language/language.h"
#include "language/marks.h"

static vtx_type_word read_word(vtx_language language, const char *word) {
    return vtx_read_type_word(language, word, strlen(word));
}

TEST(type_words_are_read_and_written) {
    static const struct {
        vtx_language language;
        vtx_type type;
        const char *word;
    } cases[] = {
        {VTX_LANGUAGE_GLSL, VTX_MAT4X3F, "mat4x3"},   {VTX_LANGUAGE_GLSL, VTX_MAT2X2D, "dmat2"},
        {VTX_LANGUAGE_GLSL, VTX_U8X4, "u8vec4"},      {VTX_LANGUAGE_GLSL, VTX_I64, "int64_t"},
        {VTX_LANGUAGE_HLSL, VTX_MAT4X3F, "float3x4"}, {VTX_LANGUAGE_HLSL, VTX_U16X2, "uint16_t2"},
        {VTX_LANGUAGE_WGSL, VTX_MAT4X3H, "mat4x3h"},  {VTX_LANGUAGE_WGSL, VTX_VEC3U, "vec3u"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++) {
        const vtx_type_word read = read_word(cases[i].language, cases[i].word);
        assert_int_equal(VTX_MAT(read.scalar, read.columns, read.rows), cases[i].type);
        char written[16];
        vtx_text text = VTX_TEXT_IN(written);
        vtx_put_type(&text, cases[i].language, cases[i].type);
        assert_string_equal(written, cases[i].word);
    }
    const vtx_type_word row = read_word(VTX_LANGUAGE_HLSL, "min16float1x3");
    assert_true(row.is_matrix && row.is_min_precision && row.rows == 1 && row.columns == 3);
    assert_true(row.scalar == VTX_F32 && row.scalar_16 == VTX_F16);

    static const char *const others[] = {"",       "vec",     "vec5",  "imat2", "mat2x",
                                         "float5", "float2x", "vec3d", "mat4f"};
    for (vtx_language language = VTX_LANGUAGE_C; language <= VTX_LANGUAGE_SPIRV; language++)
        for (size_t i = 0; i < VTX_COUNTOF(others); i++)
            assert_int_equal(read_word(language, others[i]).scalar, VTX_TYPE_NONE);
}

TEST(marks_come_off_names) {
    static const char *const cases[][2] = {
        {"type.ConstantBuffer.Light", "Light"},
        {"$Globals", "Globals"},
        {"@data", "data"},
        {"__member0", "member0"},
        {"a::b::C<d::E>", "C<d::E>"},
        {"type.", "type."},
        {"prototype.x", "prototype.x"},
        {"_own", "_own"},
        {NULL, ""},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++)
        assert_string_equal(vtx_source_name(cases[i][0]), cases[i][1]);
    assert_true(vtx_type_is_called("Light_std140", "Light") &&
                vtx_type_is_called("$Globals", "$Globals"));
    assert_false(vtx_type_is_called("Light_2", "Light") || vtx_type_is_called("Light", "Lights"));
    assert_string_equal(vtx_language_name(VTX_LANGUAGE_SPIRV), "SPIR-V");
    assert_string_equal(vtx_language_name((vtx_language)6), "invalid");
}

TEST(an_error_carries_its_place_and_a_long_path_gives_way) {
    char path[300] = {0};
    memset(path, 'p', sizeof path - 1);
    vtx_error error;
    vtx_report(&error, VTX_ERROR_PARSE, "why");
    vtx_locate(&error, NULL, 3, 14);
    assert_string_equal(error.message, "3:14: why");
    vtx_report(&error, VTX_ERROR_PARSE, "why");
    assert_int_equal(error.line, 0);
    vtx_locate(&error, path, 3, 14);
    assert_true(error.file == path && error.line == 3 && error.column == 14);
    assert_memory_equal(error.message, "...p", 4);
    assert_string_equal(error.message + error.reason, "why");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(type_words_are_read_and_written),
        cmocka_unit_test(marks_come_off_names),
        cmocka_unit_test(an_error_carries_its_place_and_a_long_path_gives_way),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
