/* Constant expressions, seen as the lengths of arrays. */
#include "suites.h"

#include <stdio.h>

typedef struct expression_row {
    const char *before, *expression;
    uint32_t value;
    const char *refusal; /* a part of its message */
} expression_row;

static void check_expressions(vtx_language language, const expression_row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char code[600];
        snprintf(code, sizeof code, "%s\n%s B { float a[%s]; };", rows[i].before,
                 language == VTX_LANGUAGE_GLSL ? "uniform" : "cbuffer", rows[i].expression);
        const vtx_shader_desc desc =
            source_desc((vtx_shader_desc){.language = language, .code = code});
        vtx_error error = {0};
        vtx_shader *shader = vtx_shader_create(&desc, NULL, &error);
        const uint32_t found =
            shader ? vtx_shader_layout(shader, "B", NULL)->members[0].array[0] : 0;
        vtx_shader_destroy(shader);
        if (found != rows[i].value || (!shader && !strstr(error.message, rows[i].refusal)))
            fail_msg("%s: gives %u; %s", code, found, error.message);
    }
}

#define GIVES(before, expression, value)                                                           \
    { before, expression, value, "no refusal" }
#define FAILS(before, expression, part)                                                            \
    { before, expression, 0, part }

TEST(glsl_expressions_have_their_values) {
    static const expression_row rows[] = {
        GIVES("", "1 + 2 * 3 - 8 / 3 % 5", 5),
        GIVES("", "(1 << 4 | 3) & ~1 ^ 0x20", 50),
        GIVES("", "010 + 0XfU + uint(- -1)", 24),
        GIVES("", "-7 / 2 + (-8 >> 1) + 10", 3),
        GIVES("", "0xffffffff + 3", 2),
        GIVES("", "(0u - 1u) >> 30", 3),
        GIVES("", "int(4294967296l >> 31)", 2),
        GIVES("", "1 < 2 && 2 <= 2 && 3 >= 3 && !(1 > 2) && 1 != 2 ^^ false ? 4 : 5", 4),
        GIVES("", "true || 1 / 0 == 0 ? 6 : 1 << 99", 6),
        GIVES("", "int(2.5 * 3.0 - .5e1 + 1. / 4.) + int(bool(0.5)) + int(-1.5f) + int(25e-1)", 4),
        GIVES("", "max(2, min(9, 7)) + abs(-2) + clamp(9, 1, 3) + int(abs(1u))", 13),
        GIVES("", "int(ceil(10.0 / 3.0) + floor(1.5) + trunc(1.9) + pow(2.0, 3.0))", 14),
        GIVES("", "int(sqrt(16.0) + log2(8.0) + exp2(1.0))", 9),
        GIVES("const ivec3 V = ivec3(ivec2(1, 2), 3) * 2;", "V.z + V[1] + V.zyx.r + V.length()",
              19),
        GIVES("const vec2 V = vec2(2);", "V == vec2(2, 2) && V != vec2(2, 3) ? int(V.y) : 1", 2),
        GIVES("const int A[] = int[](4, 5, 6), N = A.length();", "A[1] + N", 8),
        GIVES("const int A[2][2] = {{1, 2}, {3, 4},};", "A[1][0]", 3),
        GIVES("struct S { int a; uvec2 b; }; const S s = S(1, uvec2(2, 7)), t = s;", "t.b.y", 7),
        GIVES("layout(local_size_x = 8, local_size_y = 4) in;",
              "gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z", 32),
        GIVES("const mat2 M = mat2(1); const float F = sin(1.0); const X x = ?; const int N = 2;",
              "N", 2),
        FAILS("", "N", "2:21: N is no known constant"),
        FAILS("const float F = sin(1.0);", "int(F)", "1:17: sin is not a function"),
        FAILS("const mat2 M = mat2(1);", "int(M[0][0])", "constants of this type"),
        FAILS("", "1 / 0", "divides by zero"),
        FAILS("", "1 << 32", "too many bits"),
        FAILS("", "int(0.1 * 30.0)", "how the compiler rounds"),
        FAILS("", "0.1 + 0.2 > 0.3 ? 1 : 2", "how the compiler rounds"),
        FAILS("", "int(1e20)", "does not fit"),
        FAILS("", "int(~1.0)", "needs an integer"),
        FAILS("", "int(1.0 / 0.0)", "these floats"),
        FAILS("", "2.0", "must be an integer"),
        FAILS("", "1 - 2", "at least 1, not -1"),
        FAILS("", "3000000000u", "the limit is"),
        FAILS("", "09", "no number"),
        FAILS("", "99999999999999999999", "too large"),
        FAILS("", "ivec2(1, 2)[2]", "past the end"),
        FAILS("", "ivec2(1, 2).z", "no part z"),
        FAILS("", "ivec3(1, 2).x", "too few"),
        FAILS("", "(ivec3(1) + ivec2(1)).x", "different sizes"),
        FAILS("const int A[2] = {1, 2};", "A + 1", "arrays and structs"),
        FAILS("const int A[3] = {1, 2};", "A[0]", "one value for each part"),
        FAILS("layout(local_size_x = N) in;", "gl_WorkGroupSize.x", "1:23: N is no"),
    };
    check_expressions(VTX_LANGUAGE_GLSL, rows, VTX_COUNTOF(rows));
}

TEST(hlsl_expressions_have_their_values) {
    static const expression_row rows[] = {
        GIVES("static const float F = 2.5; static const uint2 V = uint2(3, 4);",
              "V.y + (int)(F * 2)", 9),
        GIVES("static const int A[] = {1, 2, 3}; const static int2 V = {4, 5};", "A[1] + V.y", 7),
        GIVES("typedef uint U;", "(U)3 + (uint(2) + 1) + (unsigned int)1 + vector<int, 2>(1, 2).y",
              9),
        GIVES("", "true + 1 + 2.0", 4),
        GIVES("", "3000000000 / 1000000000 + (1 - 2u > 5 ? 2 : 3)", 5),
        GIVES("", "sizeof(float4) + sizeof(double2x2)", 48),
        GIVES("enum E { A, C = 3, K }; enum class F : uint { X = K + 1, Y };", "E::K + (int)F::Y",
              10),
        GIVES("static const int N = 1; namespace A { static const int N = 2; namespace C { static "
              "const int M = N + ::N; } }",
              "A::C::M + N", 4),
        GIVES("namespace A::C { static const int N = 2, M = 5; } using A::C::M; namespace A { "
              "using namespace C; }",
              "A::N + M", 7),
        GIVES("struct S { static const uint N = 6; float a; }; struct T : S {}; typedef T U;",
              "U::N", 6),
        FAILS("const int N = 2;", "N", "declare it as static const"),
        FAILS("static int N = 2;", "N", "declare it as static const"),
        FAILS("enum class F { X };", "X + 1", "X is no known constant"),
        FAILS("enum E { A = f(), C };", "C", "1:14: f is not a function"),
        FAILS("", "65536 * 65536 == 0 ? 2 : 3", "overflows"),
        FAILS("struct S { float a; };", "sizeof(S)", "sizeof is evaluated only"),
        FAILS("", "(bool2(1, 0) ? 1 : 2).x", "vector of conditions"),
    };
    check_expressions(VTX_LANGUAGE_HLSL, rows, VTX_COUNTOF(rows));
}

static const char specialized[] = "layout(constant_id = 3) const int N = 4;\n"
                                  "layout(constant_id = 4) const float F = -1.5;\n"
                                  "layout(constant_id = 5) const bool B = true;\n"
                                  "layout(constant_id = 6) const float16_t H = 0.5hf;\n"
                                  "layout(constant_id = 7) const double D = 2.0;\n"
                                  "layout(constant_id = 8) const int16_t S = -1s;\n"
                                  "layout(local_size_x = 2, local_size_x_id = 9) in;\n"
                                  "buffer Data { float a[N * gl_WorkGroupSize.x]; };";

static void assert_specialized(vtx_shader_desc desc, uint32_t length, uint32_t threads) {
    static const struct {
        const char *name;
        vtx_type type;
        double value;
        uint64_t bits;
    } expected[] = {{"N", VTX_I32, 4, 4},
                    {"F", VTX_F32, -1.5, 0xbfc00000},
                    {"B", VTX_BOOL, 1, 1},
                    {"H", VTX_F16, 0.5, 0x3800},
                    {"D", VTX_F64, 2, 0x4000000000000000},
                    {"S", VTX_I16, -1, 0xffff},
                    {"", VTX_U32, 2, 2}};
    desc.stage = VTX_STAGE_COMPUTE;
    vtx_shader *shader = must_create(desc);
    assert_int_equal(vtx_shader_layout(shader, "Data", NULL)->members[0].array[0], length);
    assert_int_equal(vtx_shader_stages(shader, NULL)->workgroup_size[0], threads);
    size_t count = 0;
    const vtx_constant *constants = vtx_shader_constants(shader, &count);
    assert_int_equal(count, VTX_COUNTOF(expected));
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(constants[i].name, expected[i].name);
        assert_true(constants[i].id == 3 + i && constants[i].type == expected[i].type);
        assert_true(constants[i].has_default && constants[i].default_value == expected[i].value);
        assert_int_equal(constants[i].default_bits, expected[i].bits);
    }
    vtx_shader_destroy(shader);
}

TEST(defines_set_specialization_constants) {
    assert_specialized(GLSL(specialized), 8, 2);
    assert_specialized(
        GLSL(specialized, DEFINES({"N", "5"}, {"9", "3"}, {"F", "2"}, {"B", "false"})), 15, 3);
    assert_specialized(GLSL(specialized, DEFINES({"N", "5"}, {"3", "6"})), 12, 2);
    assert_specialized(GLSL(specialized, DEFINES({"3", "6"}, {"N", "5"})), 10, 2);
    static const vtx_define unsuitable[] = {{"N", "1.5"},   {"N", "x"}, {"9", "-1"},
                                            {"S", "40000"}, {"B", "2"}, {"F", "true"}};
    for (size_t i = 0; i < VTX_COUNTOF(unsuitable); i++)
        assert_refused(GLSL(specialized, .defines = &unsuitable[i], .define_count = 1),
                       VTX_ERROR_ARGUMENT, "defines: the value for constant");
}

/* glslang puts b at 12 after a[N], but at 4 after a[N + 1]; specialization moves neither. */
TEST(a_length_that_specialization_changes_must_come_last) {
#define N "layout(constant_id = 0) const int N = 3;\n"
    assert_offsets(GLSL(N "buffer B { float a[N]; float b; };"), "a@0 b@12");
    assert_offsets(GLSL(N "struct S { float a[N + 1]; }; buffer B { float b; S s; };"),
                   "b@0 s.a@4");
    assert_refused(GLSL(N "buffer B { float a[N + 1]; float b; };"), VTX_ERROR_UNSUPPORTED,
                   "2:18: a: compilers leave no room");
    assert_refused(GLSL(N "buffer B { float a[N]; float b; };", DEFINES({"N", "4"})),
                   VTX_ERROR_UNSUPPORTED, "2:18: a:");
    assert_refused(GLSL(N "struct S { float a[N + 1]; }; buffer B { S s[2]; };"),
                   VTX_ERROR_UNSUPPORTED, "2:44: s:");
}

int run_constant_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glsl_expressions_have_their_values),
        cmocka_unit_test(hlsl_expressions_have_their_values),
        cmocka_unit_test(defines_set_specialization_constants),
        cmocka_unit_test(a_length_that_specialization_changes_must_come_last),
    };
    return RUN_NAMED_TESTS("constants", tests, NULL, NULL);
}
