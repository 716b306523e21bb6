/* The preprocessor, by the rules of C. compiled.c compares it with cpp. */
#include "suites.h"

static void assert_tokens(vtx_shader_desc desc, const char *expected) {
    vtx_error error;
    const text found = preprocess(desc, &error);
    assert_succeeds(found.bytes, error);
    if (found.size > 0)
        found.bytes[found.size - 1] = '\0';
    assert_string_equal(found.bytes, expected);
    free(found.bytes);
}

TEST(macros_expand_as_in_c) {
    static const char *const rows[][2] = {
        {"#define A B\n#define B A\nA B", "A B"},
        {"#define F(x) x + F(x)\nF(F(1))", "1 + F ( 1 ) + F ( 1 + F ( 1 ) )"},
        {"#define F(x) [x]\nF F\n(1) F((a, b)) F()", "F [ 1 ] [ ( a , b ) ] [ ]"},
        {"#define F (x) x\nF(1)", "( x ) x ( 1 )"},
        {"#define G F\n#define F() 1\nG() G", "1 F"},
        {"#define F(a) a*G\n#define G(a) F(a)\nF(2)(9)", "2 * 9 * G"},
        {"#define N 3\n#define P(a, b) a ## b\n#define Q(a, b) P(a, b)\nP(vec, N) Q(vec, N) P(,x) "
         "P(x,) P(,)",
         "vecN vec3 x x"},
        {"#define P(a, b, c) a##b##c\nP(x 1,,2 y) P(<,<,=)", "x 12 y <<="},
        {"#define P(t) t##.Sample\nP(tex)", "tex . Sample"},
        {"#define S(x) #x\nS( a  +\n\"b\\n\" ) S()", "\"a + \\\"b\\\\n\\\"\" \"\""},
        {"#define V(a, ...) a(__VA_ARGS__)\nV(f) V(f, 1, 2)", "f ( ) f ( 1 , 2 )"},
        {"#define V(a, ...) f(a, ## __VA_ARGS__)\nV(1) V(1, 2)", "f ( 1 ) f ( 1 , 2 )"},
        {"#define F(a, b) b a\nF(1,\n#ifdef F\n2\n#else\n3\n#endif\n)", "2 1"},
        {"#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA",
         "A A"}, /* as in FXC and DXC */
        {"#\n#warning don't\n#pragma unknown 'x\n__LINE__ __COUNTER__ __COUNTER__", "4 0 1"},
        {"#line 20 \"a.h\"\n__LINE__ __FILE__\n# 7\n__LINE__", "20 \"a.h\" 7"},
        {"a/**/b // c \\\n d\nfl\\\noat 1.e+3 0xe+1 '{' x->y",
         "a b float 1.e+3 0xe + 1 '{' x -> y"},
        {"#define A 1 \\ \n + 2 /* \n */ + 3\nA", "1 + 2 + 3"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(rows); i++)
        assert_tokens(HLSL(rows[i][0]), rows[i][1]);
}

TEST(conditions_choose_one_branch) {
    static const char *const rows[][2] = {
        {"#if 0\na\n#elif 1\nb\n#elif 1/0\nc\n#else\nd\n#endif", "b"},
        {"#if 0\n#if garbage (\n#else\nx\n#endif\nit's \"/*\n#else\ny\n#endif // z", "y"},
        {"#if 0\n/*\n#else\n*/ x\n#bad\n#endif\ny", "y"},
        {"#define A\n#if defined A && !defined(B) && B == 0\nx\n#endif", "x"},
        {"#define D defined(D)\n#if D\nx\n#endif", "x"},
        {"#if 0 && 1 / 0 || (1 ? 2 : 1 % 0) == 2\nx\n#endif", "x"},
        {"#if -1 < 0u || 1 << 40 < 1\nx\n#elif (1 < 2) << 35\ny\n#endif", "y"},
        {"#if defined(F) && F(1, 2)\nx\n#else\ny\n#endif", "y"},
        {"#if defined(__has_include) && !__has_include(<a/b.h>)\nx\n#endif", "x"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(rows); i++)
        assert_tokens(HLSL(rows[i][0]), rows[i][1]);
    /* As glslang has them. */
    assert_tokens(GLSL("#if 0x7fffffff + 1 < 0 && !true\nx\n#endif"), "x");
}

TEST(each_language_has_its_macros) {
    assert_tokens(
        GLSL("#version 300 es\n__VERSION__ GL_ES GL_core_profile __FILE__ GL_FRAGMENT_SHADER",
             .stage = VTX_STAGE_FRAGMENT),
        "300 1 GL_core_profile 0 1");
    assert_tokens(
        GLSL("#version 450 compatibility\n#extension GL_X_a : require\n#extension GL_X_b : enable\n"
             "GL_ES GL_compatibility_profile GL_EXT_scalar_block_layout GL_X_a GL_X_b VULKAN"),
        "GL_ES 1 1 1 1 VULKAN");
    assert_tokens(HLSL("__HLSL_VERSION __SHADER_TARGET_STAGE __SHADER_STAGE_COMPUTE "
                       "__HLSL_ENABLE_16_BIT __cplusplus",
                       .stage = VTX_STAGE_COMPUTE, .native_16_bit = true),
                  "2021 5 5 1 __cplusplus");
}

TEST(the_caller_defines_macros) {
    assert_tokens(HLSL("A B C F(2) __HLSL_VERSION",
                       DEFINES({"A", NULL}, {"B", "1"}, {"B", "(x + y)"}, {"C", ""},
                               {"F(n)", "n * n"}, {"__HLSL_VERSION", "2018"})),
                  "1 ( x + y ) 2 * 2 2018");
    assert_refused(HLSL("", DEFINES({"A=1", NULL})), VTX_ERROR_ARGUMENT, "defines[0]: \"A=1\"");
    assert_refused(HLSL("", DEFINES({"A", "1\n2"})), VTX_ERROR_ARGUMENT, "defines[0]");
}

TEST(includes_come_from_the_callback) {
    assert_tokens(
        HLSL("#include \"once\"\n#include <once>\n#include \"a\\b\"\n#include \"a\\b\"\n"
             "#define G <gu.h>\n#include G\n#include G\n#undef GUARD\n#include G\n"
             "#include \"half\"\n#include \"half\"\n#if __has_include(\"half\")\nend\n#endif",
             FILES(FILE_OF("once", "#pragma once\no"), FILE_OF("a\\b", "twice"),
                   FILE_OF("gu.h", "#ifndef GUARD\n#define GUARD\ng\n#endif\n"),
                   FILE_OF("half", "#ifndef H\n#define H\nh\n#else\ni\n#endif"))),
        "o twice twice g g h i end");
}

TEST(an_error_names_its_file_line_and_column) {
    static const char name[] = "main.hlsl";
    const vtx_include files[] = {FILE_OF("a.h", "\r\n/* \xc3\xa9 */ cbuffer C { Light l; };"), {0}};
    vtx_shader_desc desc =
        HLSL("#include \"a.h\"", .name = name, .include = find_listed_file, .user = (void *)files);
    vtx_error error;
    assert_fails(vtx_shader_create(&desc, NULL, &error), error, VTX_ERROR_PARSE,
                 "a.h:2:21: Light is no known type");
    assert_ptr_equal(error.file, files[0].name);
    assert_true(error.line == 2 && error.column == 21);

    desc =
        HLSL("#define M \\\n float a[N];\n#line 40 \"made.h\"\ncbuffer C {\n M };", .name = name);
    assert_fails(vtx_shader_create(&desc, NULL, &error), error, VTX_ERROR_UNSUPPORTED,
                 "made.h:41:2: N is no known constant");
    assert_null(error.file); /* the name did not outlive the call */
}

TEST(malformed_directives_are_refused) {
    static const char *const rows[][2] = {
        {"#if 1\n", "1:2: this #if has no #endif"},
        {"#if 0\n", "1:2: this #if has no #endif"},
        {"#endif", "1:2: #endif has no #if"},
        {"#if 0\n#else\n#elif 1\n#endif", "3:2: #elif comes after #else"},
        {"#if\n#endif", "1:4: expected a constant expression, not the end"},
        {"#if 1 2\n#endif", "1:7: expected an operator"},
        {"#if defined\n#endif", "1:5: defined needs a name"},
        {"#if defined(A\n#endif", "1:14: defined( needs its )"},
        {"#ifdef 3\n#endif", "1:8: expected a name, not 3"},
        {"#define F(a, a)", "1:14: expected the name of a new parameter"},
        {"#define F(a b)", "1:13: expected )"},
        {"#define F(a) a\nF(1, 2)", "2:1: macro F takes 1 arguments, not 2"},
        {"#define F(a) a\nF(1", "2:1: the arguments of macro F have no end"},
        {"#error LIGHTS must be set", "1:2: #error LIGHTS must be set"},
        {"#import x", "1:2: #import is no directive"},
        {"#include nothing", "1:2: include needs"},
        {"#version 450", "1:2: #version belongs to GLSL"},
        {"_Pragma(once)", "1:1: _Pragma needs"},
        {"float a; /* b", "1:10: this comment has no end"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(rows); i++)
        assert_refused(HLSL(rows[i][0]), VTX_ERROR_PARSE, rows[i][1]);
    assert_refused(GLSL("#version core"), VTX_ERROR_PARSE, "1:10: #version needs a number");
    assert_refused(GLSL("\n#include \"a.h\"", .name = "m"), VTX_ERROR_NOT_FOUND,
                   "m:2:2: the included file a.h is not found");
    assert_refused(GLSL("#if 1\n#include \"a\"", FILES(FILE_OF("a", "#endif"))), VTX_ERROR_PARSE,
                   "a:1:2: #endif has no #if");
}

TEST(a_file_reads_the_same_however_it_was_saved) {
    static const char odd[] = "\xef\xbb\xbf#define A \\\r\n float a;\r// \xff\xfe\0\x01\r\n"
                              "\xef\xbb\xbf"
                              "cbuffer C { A /* \0\x80 */ float b; };\r\n\x1a";
    vtx_shader_desc desc = {.language = VTX_LANGUAGE_HLSL, .code = odd, .size = sizeof odd};
    assert_offsets(desc, "a@0 b@4");
    static const char *const wide[] = {"\xff\xfe/\0/\0", "\xfe\xff\0/\0/", "/\0/\0a\0",
                                       "\0/\0/\0a"};
    for (size_t i = 0; i < VTX_COUNTOF(wide); i++) {
        desc.code = wide[i];
        desc.size = 6;
        assert_refused(desc, VTX_ERROR_PARSE, "1:1: the text is UTF-16");
    }
    assert_refused(GLSL("uniform B { float\xc2\xa0x; };"), VTX_ERROR_PARSE, "1:18: byte 0xc2");
    assert_offsets((vtx_shader_desc){.language = VTX_LANGUAGE_GLSL}, "");
}

/* GLSL gained continued lines in 4.20. */
TEST(a_backslash_continues_a_comment_by_version) {
#define BLOCK "uniform B { float a; // \\\n float b;\n float c; };"
    assert_offsets(GLSL("#version 330\n" BLOCK), "a@0 b@4 c@8");
    assert_offsets(GLSL("#version 420\n" BLOCK), "a@0 c@4");
    assert_offsets(
        GLSL("#version 330\n#extension GL_ARB_shading_language_420pack : enable\n" BLOCK),
        "a@0 c@4");
}

int run_preprocessor_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(macros_expand_as_in_c),
        cmocka_unit_test(conditions_choose_one_branch),
        cmocka_unit_test(each_language_has_its_macros),
        cmocka_unit_test(the_caller_defines_macros),
        cmocka_unit_test(includes_come_from_the_callback),
        cmocka_unit_test(an_error_names_its_file_line_and_column),
        cmocka_unit_test(malformed_directives_are_refused),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_backslash_continues_a_comment_by_version),
    };
    return RUN_NAMED_TESTS("preprocessor", tests, NULL, NULL);
}
