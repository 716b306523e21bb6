#include "suites.h"

static vtx_error error;

static void expect_attributes(const vtx_layout *layout, uint32_t first_location,
                              const vtx_attribute *expected, size_t expected_count) {
    vtx_attribute attributes[16];
    size_t count = 0;
    assert_succeeds(vtx_vertex_attributes(layout, first_location, NULL, 0, &count, &error), error);
    assert_int_equal(count, expected_count);
    assert_true(vtx_vertex_attributes(layout, first_location, attributes, count, &count, NULL));
    for (size_t i = 0; i < expected_count; i++) {
        assert_string_equal(attributes[i].name, expected[i].name);
        assert_int_equal(attributes[i].type, expected[i].type);
        assert_int_equal(attributes[i].location, expected[i].location);
        assert_int_equal(attributes[i].offset, expected[i].offset);
    }
}

#define EXPECT(layout, first_location, ...)                                                        \
    expect_attributes(layout, first_location, (const vtx_attribute[]){__VA_ARGS__},                \
                      VTX_COUNTOF(((const vtx_attribute[]){__VA_ARGS__})))

TEST(padding_is_no_attribute) {
    const vtx_layout *layout = lay_out(
        VTX_RULES_STD140,
        STRUCT(0, {.name = "position", .type = VTX_VEC3F}, {.name = "_pad", .type = VTX_F32},
               {.name = "uv", .type = VTX_VEC2F}, {.name = "color", .type = VTX_UNORM8X4}));
    EXPECT(layout, 0, {"position", VTX_VEC3F, 0, 0}, {"uv", VTX_VEC2F, 1, 16},
           {"color", VTX_UNORM8X4, 2, 24});
}

TEST(columns_and_elements_are_attributes) {
    const vtx_layout *layout =
        lay_out(VTX_RULES_STD140, STRUCT(0, {.name = "m", .type = VTX_MAT2X3F, .array = {2}},
                                         {.name = "grid", .type = VTX_F32, .array = {2, 2}}));
    EXPECT(layout, 5, {"m", VTX_VEC3F, 5, 0}, {"m", VTX_VEC3F, 6, 16}, {"m", VTX_VEC3F, 7, 32},
           {"m", VTX_VEC3F, 8, 48}, {"grid", VTX_F32, 9, 64}, {"grid", VTX_F32, 10, 80},
           {"grid", VTX_F32, 11, 96}, {"grid", VTX_F32, 12, 112});
}

TEST(gltf_matrix_columns_start_on_a_multiple_of_4) {
    const vtx_layout *layout =
        lay_out(VTX_RULES_TIGHT, STRUCT(0, {.name = "a", .type = VTX_MAT(VTX_U8, 2, 2)},
                                        {.name = "b", .type = VTX_MAT(VTX_U8, 3, 3)},
                                        {.name = "c", .type = VTX_MAT(VTX_U16, 3, 3)}));
    EXPECT(layout, 0, {"a", VTX_U8X2, 0, 0}, {"a", VTX_U8X2, 1, 4}, {"b", VTX_U8X3, 2, 8},
           {"b", VTX_U8X3, 3, 12}, {"b", VTX_U8X3, 4, 16}, {"c", VTX_U16X3, 5, 20},
           {"c", VTX_U16X3, 6, 28}, {"c", VTX_U16X3, 7, 36});
    assert_int_equal(layout->stride, 8 + 12 + 24);
}

TEST(structs_are_flattened) {
    const vtx_struct_desc *target = STRUCT(0, {.name = "delta", .type = VTX_VEC3F},
                                           {.name = "normal", .type = VTX_OCT_SNORM16X2});
    const vtx_layout *layout =
        lay_out(VTX_RULES_TIGHT, STRUCT(0, {.name = "id", .type = VTX_U32},
                                        {.name = "targets", .nested = target, .array = {2}}));
    EXPECT(layout, 0, {"id", VTX_U32, 0, 0}, {"delta", VTX_VEC3F, 1, 4},
           {"normal", VTX_OCT_SNORM16X2, 2, 16}, {"delta", VTX_VEC3F, 3, 20},
           {"normal", VTX_OCT_SNORM16X2, 4, 32});
}

TEST(wide_vectors_take_two_locations) {
    const vtx_layout *layout =
        lay_out(VTX_RULES_SCALAR,
                STRUCT(0, {.name = "a", .type = VTX_VEC2D}, {.name = "b", .type = VTX_MAT2X3D},
                       {.name = "c", .type = VTX_U64X4}, {.name = "d", .type = VTX_F32}));
    EXPECT(layout, 0, {"a", VTX_VEC2D, 0, 0}, {"b", VTX_VEC3D, 1, 16}, {"b", VTX_VEC3D, 3, 40},
           {"c", VTX_U64X4, 5, 64}, {"d", VTX_F32, 7, 96});
}

TEST(long_arrays_are_counted_and_skipped_whole) {
    const vtx_struct_desc *filler = STRUCT(0, {.name = "_pad", .type = VTX_U8});
    const vtx_layout *layout = lay_out(
        VTX_RULES_SCALAR, STRUCT(0, {.name = "filler", .nested = filler, .array = {1 << 30}},
                                 {.name = "a", .type = VTX_F32}));
    EXPECT(layout, 0, {"a", VTX_F32, 0, 1 << 30});

    size_t count = 0;
    layout = lay_out(VTX_RULES_SCALAR,
                     STRUCT(0, {.name = "a", .type = VTX_U8, .array = {1 << 15, 1 << 15}}));
    assert_true(vtx_vertex_attributes(layout, 0, NULL, 0, &count, NULL));
    assert_int_equal(count, 1 << 30);
}

TEST(a_refusal_writes_nothing) {
    vtx_attribute attributes[4] = {{.offset = 77}};
    size_t count = 99;
#define LIST(first, capacity)                                                                      \
    vtx_vertex_attributes(layout, first, attributes, capacity, &count, &error)
    const vtx_layout *layout =
        lay_out(VTX_RULES_TIGHT, STRUCT(0, {.name = "m", .type = VTX_MAT4X4F}));
    assert_fails(LIST(0, 3), error, VTX_ERROR_BOUNDS, "4 attributes", "room for 3");
    assert_fails(LIST(UINT32_MAX - 2, 4), error, VTX_ERROR_LIMIT, "overflow");
    assert_fails(vtx_vertex_attributes(layout, 0, attributes, 4, NULL, &error), error,
                 VTX_ERROR_ARGUMENT, "count is NULL");

    const vtx_field first = {.name = "a", .type = VTX_F32};
    const vtx_struct_desc *inner = STRUCT(0, {.name = "m", .type = VTX_MAT4X3F, .row_major = true});
    layout = lay_out(VTX_RULES_TIGHT, STRUCT(0, first, {.name = "inner", .nested = inner}));
    assert_fails(LIST(0, 4), error, VTX_ERROR_UNSUPPORTED, "inner.m: ", "row-major", "3 vec4f");
    layout =
        lay_out(VTX_RULES_STD430,
                STRUCT(0, first, {.name = "rest", .type = VTX_F32, .array = {VTX_RUNTIME_SIZED}}));
    assert_fails(LIST(0, 4), error, VTX_ERROR_UNSUPPORTED, "rest: ", "runtime-sized");
    layout = NULL;
    assert_fails(LIST(0, 4), error, VTX_ERROR_ARGUMENT, "layout is NULL");

    assert_int_equal(attributes[0].offset, 77);
    assert_int_equal(count, 99);
}

int run_attribute_tests(void) {
    const struct CMUnitTest attributes[] = {
        cmocka_unit_test(padding_is_no_attribute),
        cmocka_unit_test(columns_and_elements_are_attributes),
        cmocka_unit_test(gltf_matrix_columns_start_on_a_multiple_of_4),
        cmocka_unit_test(structs_are_flattened),
        cmocka_unit_test(wide_vectors_take_two_locations),
        cmocka_unit_test(long_arrays_are_counted_and_skipped_whole),
        cmocka_unit_test(a_refusal_writes_nothing),
    };
    return RUN_TESTS(attributes, NULL, NULL);
}
