#include "suites.h"

#include "core/layout/type.h"

static void assert_described(vtx_type type, vtx_type scalar, uint32_t columns, uint32_t rows,
                             uint32_t size, vtx_kind kind) {
    const vtx_type_info info = vtx_type_describe(type);
    assert_int_equal(info.scalar, scalar);
    assert_int_equal(info.columns, columns);
    assert_int_equal(info.rows, rows);
    assert_int_equal(info.size, size);
    assert_int_equal(vtx_type_kind(type), kind);
}

TEST(plain_types_are_described) {
    static const struct {
        vtx_type scalar;
        uint32_t size;
        vtx_kind kind;
    } scalars[] = {
        {VTX_F16, 2, VTX_KIND_FLOAT},    {VTX_F32, 4, VTX_KIND_FLOAT},
        {VTX_F64, 8, VTX_KIND_FLOAT},    {VTX_I8, 1, VTX_KIND_SINT},
        {VTX_I16, 2, VTX_KIND_SINT},     {VTX_I32, 4, VTX_KIND_SINT},
        {VTX_I64, 8, VTX_KIND_SINT},     {VTX_U8, 1, VTX_KIND_UINT},
        {VTX_U16, 2, VTX_KIND_UINT},     {VTX_U32, 4, VTX_KIND_UINT},
        {VTX_U64, 8, VTX_KIND_UINT},     {VTX_BOOL, 4, VTX_KIND_BOOL},
        {VTX_UNORM8, 1, VTX_KIND_UNORM}, {VTX_UNORM16, 2, VTX_KIND_UNORM},
        {VTX_SNORM8, 1, VTX_KIND_SNORM}, {VTX_SNORM16, 2, VTX_KIND_SNORM},
    };
    for (size_t i = 0; i < VTX_COUNTOF(scalars); i++)
        for (uint32_t columns = 1; columns <= 4; columns++)
            for (uint32_t rows = columns == 1 ? 1 : 2; rows <= 4; rows++)
                assert_described(VTX_MAT(scalars[i].scalar, columns, rows), scalars[i].scalar,
                                 columns, rows, columns * rows * scalars[i].size, scalars[i].kind);
}

TEST(packed_types_are_described) {
    assert_described(VTX_UNORM10_10_10_2, VTX_UNORM10_10_10_2, 1, 4, 4, VTX_KIND_UNORM);
    assert_described(VTX_SNORM10_10_10_2, VTX_SNORM10_10_10_2, 1, 4, 4, VTX_KIND_SNORM);
    assert_described(VTX_UFLOAT11_11_10, VTX_UFLOAT11_11_10, 1, 3, 4, VTX_KIND_FLOAT);
    assert_described(VTX_UNORM8X4_BGRA, VTX_UNORM8X4_BGRA, 1, 4, 4, VTX_KIND_UNORM);
    assert_described(VTX_OCT_SNORM8X2, VTX_OCT_SNORM8X2, 1, 3, 2, VTX_KIND_SNORM);
    assert_described(VTX_OCT_SNORM16X2, VTX_OCT_SNORM16X2, 1, 3, 4, VTX_KIND_SNORM);
    assert_described(VTX_HEX_RGBA, VTX_HEX_RGBA, 1, 4, 4, VTX_KIND_UNORM);
    assert_described(VTX_SRGB8X3, VTX_SRGB8X3, 1, 3, 3, VTX_KIND_UNORM);
    assert_described(VTX_SRGB8X4, VTX_SRGB8X4, 1, 4, 4, VTX_KIND_UNORM);
    assert_described(VTX_UFLOAT9_9_9_E5, VTX_UFLOAT9_9_9_E5, 1, 3, 4, VTX_KIND_FLOAT);
    assert_described(VTX_RAW32, VTX_RAW32, 1, 1, 4, VTX_KIND_UINT);
}

TEST(shapes_out_of_range_are_no_type) {
    static const vtx_type none[] = {
        VTX_VEC(VTX_F32, 0),       VTX_VEC(VTX_F32, 5),    VTX_VEC(VTX_F32, -1),
        VTX_VEC(VTX_TYPE_NONE, 2), VTX_VEC(VTX_VEC2F, 2),  VTX_VEC(VTX_RAW32, 2),
        VTX_MAT(VTX_F32, 2, 1),    VTX_MAT(VTX_F32, 5, 2), VTX_MAT(VTX_F32, 0, 2)};
    for (size_t i = 0; i < VTX_COUNTOF(none); i++)
        assert_int_equal(none[i], VTX_TYPE_NONE);
}

TEST(every_type_has_a_name_that_reads_back) {
    size_t valid = 0;
    for (uint32_t value = 0; value <= 0x1ffff; value++) {
        const vtx_type type = (vtx_type)value;
        if (vtx_type_describe(type).size != 0) {
            valid++;
            assert_int_equal(vtx_type_parse(vtx_type_name(type)), type);
        } else {
            assert_described(type, VTX_TYPE_NONE, 0, 0, 0, VTX_KIND_NONE);
            assert_string_equal(vtx_type_name(type), "invalid");
        }
    }
    assert_int_equal(valid, 16 * (4 + 9) + 11); /* plain scalars in each shape, and packed types */
    assert_string_equal(vtx_type_name(VTX_VEC3F), "vec3f");
    assert_string_equal(vtx_type_name(VTX_MAT4X3H), "mat4x3h");
    assert_string_equal(vtx_type_name(VTX_UNORM8X4), "unorm8x4");
    assert_string_equal(vtx_type_name(VTX_MAT(VTX_I32, 2, 3)), "mat2x3<i32>");
}

TEST(spellings_of_each_language) {
    static const struct {
        const char *name;
        vtx_type type;
    } spellings[] = {
        {"f16", VTX_F16},
        {"vec2h", VTX_VEC2H},
        {"vec4u", VTX_VEC4U},
        {"vec3i", VTX_VEC3I},
        {"vec3<f32>", VTX_VEC3F},
        {"vec2<bool>", VTX_VEC2B},
        {"mat4x3f", VTX_MAT4X3F},
        {"mat2x4<f16>", VTX_MAT2X4H},
        {"float", VTX_F32},
        {"double", VTX_F64},
        {"int", VTX_I32},
        {"uint", VTX_U32},
        {"bool", VTX_BOOL},
        {"float16_t", VTX_F16},
        {"int64_t", VTX_I64},
        {"uint8_t", VTX_U8},
        {"vec3", VTX_VEC3F},
        {"dvec2", VTX_VEC2D},
        {"ivec4", VTX_VEC4I},
        {"uvec3", VTX_VEC3U},
        {"bvec2", VTX_VEC2B},
        {"f16vec3", VTX_VEC3H},
        {"u8vec4", VTX_U8X4},
        {"i16vec2", VTX_I16X2},
        {"u64vec3", VTX_U64X3},
        {"mat3", VTX_MAT3X3F},
        {"mat4x2", VTX_MAT4X2F},
        {"dmat4", VTX_MAT4X4D},
        {"f16mat2x3", VTX_MAT2X3H},
        {"float32", VTX_F32},
        {"float32x3", VTX_VEC3F},
        {"float16x4", VTX_VEC4H},
        {"uint8", VTX_U8},
        {"uint16x2", VTX_U16X2},
        {"sint8x4", VTX_I8X4},
        {"sint32x3", VTX_VEC3I},
        {"snorm16x4", VTX_SNORM16X4},
        {"unorm10-10-10-2", VTX_UNORM10_10_10_2},
        {"unorm8x4-bgra", VTX_UNORM8X4_BGRA},
        {"oct_snorm8x2", VTX_OCT_SNORM8X2},
        {"f32x4x3", VTX_MAT4X3F},
        {"boolx3", VTX_VEC3B},
    };
    for (size_t i = 0; i < VTX_COUNTOF(spellings); i++)
        if (vtx_type_parse(spellings[i].name) != spellings[i].type)
            fail_msg("%s is not read as %s", spellings[i].name, vtx_type_name(spellings[i].type));
}

TEST(near_misses_are_no_type) {
    static const char *const names[] = {
        "",       "vec",  "vec1",      "vec5f",   "vec3<f32", "vec3<f32>>", "vec3<>", "vec3<vec2f>",
        "vec3f ", " f32", "F32",       "mat3f",   "mat1x3f",  "mat3x1",     "mat3x",  "imat3",
        "f32x1",  "f32x", "float32x5", "raw32x2", "invalid"};
    for (size_t i = 0; i < VTX_COUNTOF(names); i++)
        if (vtx_type_parse(names[i]) != VTX_TYPE_NONE)
            fail_msg("\"%s\" is read as a type", names[i]);
    assert_int_equal(vtx_type_parse(NULL), VTX_TYPE_NONE);
}

TEST(rule_sets_have_names) {
    static const char *const names[] = {
        "std140",       "tight",           "std430", "scalar",   "wgsl_uniform", "wgsl_storage",
        "hlsl_cbuffer", "hlsl_structured", "metal",  "explicit", "host",         "invalid"};
    for (size_t i = 0; i < VTX_COUNTOF(names); i++)
        assert_string_equal(vtx_rules_name((vtx_rules)i), names[i]);
    assert_string_equal(vtx_rules_name((vtx_rules)-1), "invalid");
}

int run_type_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_types_are_described),
        cmocka_unit_test(packed_types_are_described),
        cmocka_unit_test(shapes_out_of_range_are_no_type),
        cmocka_unit_test(every_type_has_a_name_that_reads_back),
        cmocka_unit_test(spellings_of_each_language),
        cmocka_unit_test(near_misses_are_no_type),
        cmocka_unit_test(rule_sets_have_names),
    };
    return RUN_NAMED_TESTS("types", tests, NULL, NULL);
}
