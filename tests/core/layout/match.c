#include "suites.h"

#define STD430(...) laid_out(STRUCT(__VA_ARGS__), VTX_RULES_STD430)
#define ONE(...) STD430(F("x", __VA_ARGS__))

static void assert_match(const vtx_layout *a, const vtx_layout *b) {
    vtx_error error = {0};
    assert_succeeds(vtx_layout_match(a, b, &error), error);
    assert_succeeds(vtx_layout_match(b, a, &error), error);
}

#define assert_differ(a, b, ...)                                                                   \
    do {                                                                                           \
        const vtx_layout *ours = (a);                                                              \
        const vtx_layout *theirs = (b);                                                            \
        vtx_error error;                                                                           \
        assert_fails(vtx_layout_match(ours, theirs, &error), error, VTX_ERROR_MISMATCH,            \
                     __VA_ARGS__);                                                                 \
        assert_false(vtx_layout_match(theirs, ours, NULL));                                        \
    } while (0)

TEST(names_order_padding_and_stride_do_not_count) {
    const vtx_layout *ours = STD430(F("a", .type = VTX_F32), F("_pad0", .type = VTX_U32),
                                    F("b", .type = VTX_VEC2F), F("_padding", .type = VTX_VEC4F));
    assert_match(ours, STD430(F("_m0", .type = VTX_F32), F("_m1", .type = VTX_VEC2F)));
    assert_match(
        ours, laid_out(STRIDED(256, F("b", .type = VTX_VEC2F, .offset = 8), F("a", .type = VTX_F32),
                               F("_pad0", .type = VTX_U8, .offset = 99)),
                       VTX_RULES_EXPLICIT));
    assert_differ(ONE(.type = VTX_F32), STD430(F("x", .type = VTX_F32), F("_pa", .type = VTX_F32)),
                  "_pa:");
}

TEST(padding_may_be_stripped_of_its_name) {
    const vtx_layout *padded =
        STD430(F("a", .type = VTX_F32), F("_pad0", .type = VTX_U32, .array = {2}),
               F("b", .type = VTX_F32, .offset = 16));
#define THEIRS(...)                                                                                \
    STD430(F("_m0", .type = VTX_F32), __VA_ARGS__, F("_m9", .type = VTX_F32, .offset = 16))
    assert_match(padded, THEIRS(F("_m1", .type = VTX_F32), F("_m2", .type = VTX_F32)));
    assert_differ(padded, THEIRS(F("_m1", .type = VTX_VEC2F)), "_m1: vec2f at offset 8 in theirs");
    assert_differ(padded, THEIRS(F("_m1x", .type = VTX_F32)), "_m1x:", "missing from ours");
    assert_differ(padded, THEIRS(F("_m", .type = VTX_F32)), "_m:", "missing from ours");
#undef THEIRS
    assert_differ(ONE(.type = VTX_F32, .offset = 4),
                  STD430(F("_m0", .type = VTX_F32), F("_m1", .type = VTX_F32)), "_m0:");
}

TEST(a_word_equals_what_it_carries) {
    assert_match(ONE(.type = VTX_U32), ONE(.type = VTX_UNORM8X4));
    assert_match(ONE(.type = VTX_U32), ONE(.type = VTX_UFLOAT11_11_10));
    assert_match(ONE(.type = VTX_VEC2U), ONE(.type = VTX_SNORM16X4));
    assert_match(ONE(.type = VTX_U32), ONE(.type = VTX_BOOL));
    assert_match(ONE(.type = VTX_VEC3U), ONE(.type = VTX_VEC3B));
    assert_differ(ONE(.type = VTX_UNORM8X4), ONE(.type = VTX_SNORM8X4),
                  "x: unorm8x4 in ours, but snorm8x4 in theirs");
    assert_differ(ONE(.type = VTX_UNORM8X4), ONE(.type = VTX_BOOL), "bool");
    assert_differ(ONE(.type = VTX_I32), ONE(.type = VTX_UNORM8X4), "i32");
    assert_differ(ONE(.type = VTX_U32), ONE(.type = VTX_U8X4), "u8x4");
    const vtx_layout *small_bool = laid_out(STRUCT(F("x", .type = VTX_BOOL)), VTX_RULES_METAL);
    assert_differ(small_bool, ONE(.type = VTX_BOOL), "1-byte bool in ours, but bool");
    assert_differ(small_bool, ONE(.type = VTX_U32), "1-byte bool");
}

TEST(arrays_and_matrices) {
    assert_differ(ONE(.type = VTX_F32, .array = {1}), ONE(.type = VTX_F32),
                  "f32[1] in ours, but f32 in");
    assert_differ(ONE(.type = VTX_F32, .array = {2, 3}), ONE(.type = VTX_F32, .array = {2, 4}),
                  "f32[2][3]", "f32[2][4]");
    assert_differ(ONE(.type = VTX_F32, .array = {VTX_RUNTIME_SIZED}),
                  ONE(.type = VTX_F32, .array = {8}), "f32[] in", "f32[8]");
    assert_differ(ONE(.type = VTX_MAT4X4F, .row_major = true), ONE(.type = VTX_MAT4X4F),
                  "x: row-major in ours, but column-major");
    const vtx_struct_desc *array = STRUCT(F("x", .type = VTX_F32, .array = {4}));
    assert_differ(laid_out(array, VTX_RULES_STD140), laid_out(array, VTX_RULES_STD430),
                  "x: array stride 16 in ours, but 4");
    assert_differ(
        laid_out(STRUCT(F("x", .type = VTX_F32, .array = {2, 2}, .array_stride = {16, 8})),
                 VTX_RULES_EXPLICIT),
        laid_out(STRUCT(F("x", .type = VTX_F32, .array = {2, 2}, .array_stride = {16, 4})),
                 VTX_RULES_EXPLICIT),
        "array stride 8 in ours, but 4");
    const vtx_struct_desc *matrix = STRUCT(F("x", .type = VTX_MAT2X2F));
    assert_differ(laid_out(matrix, VTX_RULES_STD140), laid_out(matrix, VTX_RULES_WGSL_UNIFORM),
                  "x: matrix stride 16 in ours, but 8");
    assert_differ(ONE(.nested = matrix), ONE(.type = VTX_MAT2X2F), "struct in ours, but mat2x2f");
}

TEST(the_cause_is_blamed_not_its_effects) {
    const vtx_layout *abc =
        STD430(F("a", .type = VTX_F32), F("b", .type = VTX_F32), F("c", .type = VTX_F32));
    const vtx_layout *ac = STD430(F("a", .type = VTX_F32), F("c", .type = VTX_F32));
    assert_differ(abc, ac, "b: f32 at offset 4 in ours, but missing from theirs");
    const vtx_layout *wide_b =
        STD430(F("a", .type = VTX_F32), F("b", .type = VTX_VEC4F), F("c", .type = VTX_F32));
    assert_differ(wide_b, ac, "b: vec4f at offset 16 in ours, but missing");
    assert_differ(ac, wide_b, "b: vec4f at offset 16 in theirs, but missing");
    assert_differ(ac, abc, "b: f32 at offset 4 in theirs, but missing from ours");
    assert_differ(abc,
                  STD430(F("a", .type = VTX_F32), F("c", .type = VTX_F32), F("b", .type = VTX_F32)),
                  "b: offset 4 in ours, but 8 in theirs");

    const vtx_struct_desc *narrow = STRUCT(F("id", .type = VTX_U32), F("color", .type = VTX_F32));
    const vtx_struct_desc *wide =
        STRUCT(F("id", .type = VTX_U32), F("color", .type = VTX_F32, .offset = 12));
    assert_differ(STD430(F("n", .type = VTX_U32), F("lights", .nested = narrow, .array = {3})),
                  STD430(F("n", .type = VTX_U32), F("lights", .nested = wide, .array = {3})),
                  "lights[0].color: offset 8 in ours, but 16 in theirs");
}

TEST(nulls) {
    const vtx_layout *layout = ONE(.type = VTX_F32);
    vtx_error error;
    assert_fails(vtx_layout_match(NULL, layout, &error), error, VTX_ERROR_ARGUMENT, "ours is NULL");
    assert_fails(vtx_layout_match(layout, NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "theirs is NULL");
}

int run_match_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_order_padding_and_stride_do_not_count),
        cmocka_unit_test(padding_may_be_stripped_of_its_name),
        cmocka_unit_test(a_word_equals_what_it_carries),
        cmocka_unit_test(arrays_and_matrices),
        cmocka_unit_test(the_cause_is_blamed_not_its_effects),
        cmocka_unit_test(nulls),
    };
    return RUN_NAMED_TESTS("match", tests, NULL, NULL);
}
