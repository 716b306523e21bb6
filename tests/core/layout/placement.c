/* Known layouts, and the corners that the compilers' cases do not reach. */
#include "suites.h"

#include <stdio.h>

/* `expected` is the offsets, then "| size align stride". */
static void check_layout(const vtx_layout *layout, const char *expected, const char *file,
                         int line) {
    char text[256];
    size_t length = 0;
    for (size_t i = 0; i < layout->member_count; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%u ",
                                   (unsigned)layout->members[i].offset);
    snprintf(text + length, sizeof text - length, "| %u %u %u", (unsigned)layout->size,
             (unsigned)layout->align, (unsigned)layout->stride);
    _assert_string_equal(text, expected, file, line);
}

#define assert_layout(desc, rules, expected)                                                       \
    check_layout(laid_out(desc, VTX_RULES_##rules), expected, __FILE__, __LINE__)

TEST(align_up) {
    static const size_t rows[][3] = {{0, 16, 0},
                                     {12, 16, 16},
                                     {16, 16, 16},
                                     {17, 16, 32},
                                     {1000, 256, 1024},
                                     {SIZE_MAX, 1, SIZE_MAX},
                                     {SIZE_MAX - 15, 16, SIZE_MAX - 15}};
    vtx_error error;
    size_t aligned = 0;
    for (size_t i = 0; i < VTX_COUNTOF(rows); i++) {
        assert_true(vtx_align_up(rows[i][0], rows[i][1], &aligned, NULL));
        assert_int_equal(aligned, rows[i][2]);
    }
    aligned = 7;
    assert_fails(vtx_align_up(8, 3, &aligned, &error), error, VTX_ERROR_ARGUMENT, "3",
                 "power of two");
    assert_fails(vtx_align_up(8, 0, &aligned, &error), error, VTX_ERROR_ARGUMENT, "0");
    assert_fails(vtx_align_up(SIZE_MAX - 14, 16, &aligned, &error), error, VTX_ERROR_LIMIT, "16");
    assert_fails(vtx_align_up(8, 4, NULL, &error), error, VTX_ERROR_ARGUMENT, "NULL");
    assert_int_equal(aligned, 7);
}

TEST(the_everyday_vertex) {
    const vtx_field padded[] = {F("position", .type = VTX_VEC3F), F("pad", .type = VTX_F32),
                                F("uv", .type = VTX_VEC2F), F("color", .type = VTX_UNORM8X4)};
    const vtx_field tight[] = {padded[0], padded[2], padded[3]};
    vtx_error error = {.status = VTX_ERROR_PARSE, .message = "untouched"};
    vtx_layout *layout = layout_struct(padded, VTX_COUNTOF(padded), &error);
    check_layout(layout, "0 12 16 24 | 28 16 32", __FILE__, __LINE__);
    assert_string_equal(layout->name, "");
    vtx_layout_destroy(layout);
    layout = layout_struct_tight(tight, VTX_COUNTOF(tight), &error);
    check_layout(layout, "0 12 20 | 24 4 24", __FILE__, __LINE__);
    vtx_layout_destroy(layout);
    assert_int_equal(error.status, VTX_ERROR_PARSE);
    assert_string_equal(error.message, "untouched");
}

/* The table in docs/layout-rules.md. */
TEST(one_struct_under_every_rule_set) {
    const vtx_struct_desc *t = STRUCT(F("x", .type = VTX_F32));
    const vtx_struct_desc *s =
        STRUCT(F("a", .type = VTX_F32), F("b", .type = VTX_VEC3F), F("c", .type = VTX_F32),
               F("d", .type = VTX_F32, .array = {2}), F("m", .type = VTX_MAT3X3F),
               F("n", .type = VTX_MAT2X2F), F("t", .nested = t), F("e", .type = VTX_F32));
    assert_layout(s, STD140, "0 16 28 32 64 112 144 160 | 164 16 176");
    assert_layout(s, STD430, "0 16 28 32 48 96 112 116 | 120 16 128");
    assert_layout(s, WGSL_STORAGE, "0 16 28 32 48 96 112 116 | 120 16 128");
    assert_layout(s, SCALAR, "0 4 16 20 28 64 80 84 | 88 4 88");
    assert_layout(s, HLSL_STRUCTURED, "0 4 16 20 28 64 80 84 | 88 4 88");
    assert_layout(s, TIGHT, "0 4 16 20 28 64 80 84 | 88 4 88");
    assert_layout(s, HLSL_CBUFFER, "0 4 16 32 64 112 144 148 | 152 16 160");
    assert_layout(s, METAL, "0 16 32 36 48 96 112 116 | 120 16 128");
    assert_refused(
        s, VTX_RULES_WGSL_UNIFORM, VTX_ERROR_UNSUPPORTED,
        "d: array stride 4 must be a multiple of 16 in a WGSL uniform; make the elements vec4f");
}

TEST(a_scalar_after_a_vec3) {
    const vtx_struct_desc *s =
        STRUCT(F("a", .type = VTX_VEC3F), F("b", .type = VTX_VEC3F), F("c", .type = VTX_F32));
    assert_layout(s, STD140, "0 16 28 | 32 16 32");
    assert_layout(s, STD430, "0 16 28 | 32 16 32");
    assert_layout(s, WGSL_UNIFORM, "0 16 28 | 32 16 32");
    assert_layout(s, WGSL_STORAGE, "0 16 28 | 32 16 32");
    assert_layout(s, SCALAR, "0 12 24 | 28 4 28");
    assert_layout(STRUCT(F("a", .type = VTX_VEC2F), F("b", .type = VTX_VEC3F),
                         F("c", .type = VTX_VEC3F), F("d", .type = VTX_F32)),
                  METAL, "0 16 32 48 | 52 16 64");
}

TEST(arrays_of_small_elements) {
    const vtx_struct_desc *s =
        STRUCT(F("m", .type = VTX_MAT4X4F), F("o", .type = VTX_VEC2F, .array = {3}),
               F("f", .type = VTX_F32));
    assert_layout(s, STD140, "0 64 112 | 116 16 128");
    assert_layout(s, STD430, "0 64 88 | 92 16 96");
    assert_int_equal(laid_out(s, VTX_RULES_STD140)->members[1].array_stride[0], 16);
    assert_int_equal(laid_out(s, VTX_RULES_STD430)->members[1].array_stride[0], 8);
    assert_layout(STRUCT(F("v", .type = VTX_F32, .array = {1}), F("k", .type = VTX_F32)), STD140,
                  "0 16 | 20 16 32");
    assert_layout(STRUCT(F("v", .type = VTX_VEC3U, .array = {2})), WGSL_STORAGE, "0 | 32 16 32");
    assert_layout(STRUCT(F("v", .type = VTX_F32, .array = {10})), STD140, "0 | 160 16 160");
}

TEST(the_ends_of_structs) {
    const vtx_struct_desc *inner = STRUCT(F("u", .type = VTX_F32), F("v", .type = VTX_F32));
    const vtx_struct_desc *s = STRUCT(F("s", .nested = inner), F("c", .type = VTX_F32));
    assert_layout(s, STD140, "0 16 | 20 16 32");
    assert_layout(s, STD430, "0 8 | 12 4 12");
    assert_refused(s, VTX_RULES_WGSL_UNIFORM, VTX_ERROR_UNSUPPORTED, "c: offset 8", "at least 16",
                   "\"s\"", "align 16");
    s = STRUCT(F("a", .type = VTX_VEC2F), F("b", .type = VTX_VEC2F), F("c", .type = VTX_U32));
    assert_layout(s, STD140, "0 8 16 | 20 16 32");
    assert_layout(s, STD430, "0 8 16 | 20 8 24");
    assert_layout(STRUCT(F("a", .type = VTX_MAT4X4F), F("b", .type = VTX_MAT4X4F),
                         F("c", .type = VTX_VEC4F), F("d", .type = VTX_F32)),
                  STD140, "0 64 128 144 | 148 16 160");
}

TEST(bools) {
    const vtx_struct_desc *s =
        STRUCT(F("a", .type = VTX_BOOL), F("b", .type = VTX_BOOL), F("f", .type = VTX_F32));
    assert_layout(s, STD140, "0 4 8 | 12 16 16");
    assert_layout(s, METAL, "0 1 4 | 8 4 8");
    assert_layout(
        STRUCT(F("a", .type = VTX_BOOL), F("b", .type = VTX_VEC3B), F("c", .type = VTX_VEC2B)),
        METAL, "0 4 8 | 10 4 12");
}

TEST(hlsl_registers) {
    assert_layout(STRUCT(F("a", .type = VTX_F32), F("b", .type = VTX_VEC3F),
                         F("c", .type = VTX_VEC2F), F("d", .type = VTX_VEC3F)),
                  HLSL_CBUFFER, "0 4 16 32 | 44 16 48");
    const vtx_struct_desc *s =
        STRUCT(F("a", .type = VTX_F32, .array = {2}), F("b", .type = VTX_F32));
    assert_layout(s, HLSL_CBUFFER, "0 20 | 24 16 32");
    assert_int_equal(laid_out(s, VTX_RULES_HLSL_CBUFFER)->members[0].size, 20);
    assert_layout(STRUCT(F("m", .type = VTX_MAT(VTX_I32, 2, 3)), F("b", .type = VTX_F32)),
                  HLSL_CBUFFER, "0 28 | 32 16 32");
}

TEST(tight_pads_to_four_bytes) {
    assert_layout(STRUCT(F("m", .type = VTX_MAT(VTX_U8, 2, 2))), TIGHT, "0 | 8 4 8");
    assert_layout(STRUCT(F("m", .type = VTX_MAT(VTX_U8, 3, 3))), TIGHT, "0 | 12 4 12");
    assert_layout(STRUCT(F("m", .type = VTX_MAT(VTX_U16, 3, 3))), TIGHT, "0 | 24 4 24");
    assert_layout(STRUCT(F("a", .type = VTX_U8), F("b", .type = VTX_SNORM16X3),
                         F("c", .type = VTX_F64), F("d", .type = VTX_U8, .array = {3}),
                         F("e", .type = VTX_OCT_SNORM8X2)),
                  TIGHT, "0 4 12 20 32 | 34 4 36");
}

TEST(normalized_types_take_their_carriers_place) {
    const vtx_struct_desc *s =
        STRUCT(F("a", .type = VTX_F16), F("b", .type = VTX_UNORM8X4),
               F("c", .type = VTX_UFLOAT11_11_10), F("d", .type = VTX_SNORM16X4));
    assert_layout(s, STD430, "0 4 8 16 | 24 8 24");
    assert_layout(s, WGSL_UNIFORM, "0 4 8 16 | 24 8 24");
    assert_layout(s, METAL, "0 4 8 16 | 24 8 24");
    assert_layout(s, SCALAR, "0 4 8 12 | 20 4 20");
    assert_layout(s, HLSL_STRUCTURED, "0 4 8 12 | 20 4 20");
    assert_layout(s, HLSL_CBUFFER, "0 4 8 16 | 24 16 32");
    assert_int_equal(laid_out(s, VTX_RULES_STD430)->members[3].type, VTX_SNORM16X4);
}

TEST(packed_vectors) {
    const vtx_struct_desc *s =
        STRUCT(F("a", .type = VTX_F32, .packed = true), F("b", .type = VTX_VEC3F, .packed = true),
               F("c", .type = VTX_VEC3H, .packed = true, .array = {3}), F("d", .type = VTX_U8));
    assert_layout(s, METAL, "0 4 16 34 | 35 4 36");
    assert_layout(s, SCALAR, "0 4 16 34 | 35 4 36");
    const vtx_layout *metal = laid_out(s, VTX_RULES_METAL);
    assert_false(metal->members[0].packed);
    assert_true(metal->members[1].packed);
    assert_int_equal(member_at(metal, "c[2]").size, 6);
    assert_false(laid_out(s, VTX_RULES_SCALAR)->members[1].packed);
}

TEST(given_offsets_aligns_sizes_and_strides) {
    assert_layout(STRUCT(F("a", .type = VTX_F32, .offset = 164, .align = 8)), STD140,
                  "168 | 172 16 176");
    /* An automatic field follows the one declared before it, not the highest. */
    assert_layout(STRUCT(F("a", .type = VTX_VEC4F, .offset = 32),
                         F("b", .type = VTX_F32, .offset = 4), F("c", .type = VTX_VEC2F)),
                  STD430, "32 4 8 | 48 16 48");
    const vtx_struct_desc *s =
        STRIDED(256, F("a", .type = VTX_F32, .size = 20), F("b", .type = VTX_F32),
                F("c", .type = VTX_F32, .align = 64), F("d", .type = VTX_F32, .offset = 100));
    for (int rules = VTX_RULES_STD140; rules <= VTX_RULES_METAL; rules++)
        check_layout(laid_out(s, (vtx_rules)rules), "0 20 64 100 | 104 64 256", __FILE__, __LINE__);
    const vtx_struct_desc *wide = STRIDED(32, F("x", .type = VTX_F32));
    assert_layout(STRUCT(F("s", .nested = wide, .array = {2}), F("t", .type = VTX_F32)), STD430,
                  "0 64 | 68 4 68");
}

TEST(explicit_members_end_at_their_last_byte) {
    const vtx_struct_desc *s =
        STRUCT(F("tail", .type = VTX_U8, .offset = 45),
               F("m", .type = VTX_MAT3X3F, .offset = 1, .matrix_stride = 16),
               F("v", .type = VTX_F32, .offset = 48, .array = {2, 3}, .array_stride = {0, 16}),
               F("w", .type = VTX_F32, .offset = 132));
    assert_layout(s, EXPLICIT, "45 1 48 132 | 136 4 136");
    const vtx_layout *layout = laid_out(s, VTX_RULES_EXPLICIT);
    assert_int_equal(layout->members[1].size, 44);
    assert_int_equal(layout->members[2].array_stride[0], 48);
    assert_int_equal(layout->members[2].size, 84);
    assert_layout(STRUCT(F("m", .type = VTX_MAT2X3F, .row_major = true, .matrix_stride = 16)),
                  EXPLICIT, "0 | 40 4 40");
    assert_layout(STRUCT(F("m", .type = VTX_MAT3X3F, .array = {2}, .matrix_stride = 16)), EXPLICIT,
                  "0 | 92 4 92");
    assert_layout(STRIDED(30, F("v", .type = VTX_VEC3F)), EXPLICIT, "0 | 12 2 30");
}

TEST(a_runtime_array_takes_no_room) {
    const vtx_struct_desc *s =
        STRUCT(F("n", .type = VTX_U32), F("v", .type = VTX_VEC3F, .array = {VTX_RUNTIME_SIZED, 2}));
    assert_layout(s, STD430, "0 16 | 16 16 16");
    assert_layout(s, HLSL_STRUCTURED, "0 4 | 4 4 4");
    const vtx_member array = laid_out(s, VTX_RULES_STD430)->members[1];
    assert_int_equal(array.size, 0);
    assert_int_equal(array.array_stride[0], 32);
    assert_layout(STRUCT(F("v", .type = VTX_F32, .array = {VTX_RUNTIME_SIZED})), WGSL_STORAGE,
                  "0 | 0 4 0");
}

TEST(row_major_means_nothing_to_a_vector) {
    const vtx_struct_desc *s = STRUCT(F("v", .type = VTX_VEC3F, .row_major = true));
    assert_layout(s, WGSL_STORAGE, "0 | 12 16 16");
    assert_false(laid_out(s, VTX_RULES_STD140)->members[0].row_major);
}

int run_placement_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(align_up),
        cmocka_unit_test(the_everyday_vertex),
        cmocka_unit_test(one_struct_under_every_rule_set),
        cmocka_unit_test(a_scalar_after_a_vec3),
        cmocka_unit_test(arrays_of_small_elements),
        cmocka_unit_test(the_ends_of_structs),
        cmocka_unit_test(bools),
        cmocka_unit_test(hlsl_registers),
        cmocka_unit_test(tight_pads_to_four_bytes),
        cmocka_unit_test(normalized_types_take_their_carriers_place),
        cmocka_unit_test(packed_vectors),
        cmocka_unit_test(given_offsets_aligns_sizes_and_strides),
        cmocka_unit_test(explicit_members_end_at_their_last_byte),
        cmocka_unit_test(a_runtime_array_takes_no_room),
        cmocka_unit_test(row_major_means_nothing_to_a_vector),
    };
    return RUN_NAMED_TESTS("placement", tests, NULL, NULL);
}
