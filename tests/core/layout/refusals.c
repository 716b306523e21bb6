/* Each refusal has its status, and names the member, the numbers and the fix. */
#include "suites.h"

#define assert_argument(desc, rules, ...)                                                          \
    assert_refused((desc), VTX_RULES_##rules, VTX_ERROR_ARGUMENT, __VA_ARGS__)
#define assert_unsupported(desc, rules, ...)                                                       \
    assert_refused((desc), VTX_RULES_##rules, VTX_ERROR_UNSUPPORTED, __VA_ARGS__)
#define ONE(...) STRUCT(F("x", __VA_ARGS__))

TEST(nulls_and_bad_enums) {
    const vtx_struct_desc *good = ONE(.type = VTX_F32);
    const vtx_struct_desc no_fields = {NULL, NULL, 3, 0};
    const vtx_struct_desc empty = {NULL, good->fields, 0, 0};
    vtx_error error;
    assert_argument(NULL, STD140, "desc is NULL");
    assert_argument(&no_fields, STD140, "fields is NULL", "3");
    assert_argument(&empty, STD140, "empty");
    assert_argument(ONE(.nested = &empty), STD140, "x:", "empty");
    assert_refused(good, (vtx_rules)11, VTX_ERROR_ARGUMENT, "rules", "11");
    assert_refused(good, (vtx_rules)-1, VTX_ERROR_ARGUMENT, "rules", "-1");
    assert_fails(vtx_layout_create(good, VTX_RULES_STD140, &(vtx_allocator){0}, &error), error,
                 VTX_ERROR_ARGUMENT, "allocate");
    assert_fails(layout_struct(NULL, 1, &error), error, VTX_ERROR_ARGUMENT, "NULL");
    assert_fails(layout_struct_tight(good->fields, 0, &error), error, VTX_ERROR_ARGUMENT, "empty");
    vtx_layout_destroy(NULL);
}

TEST(names) {
    assert_argument(STRUCT(F("a", .type = VTX_F32), F(NULL, .type = VTX_F32)), STD140, "field 1",
                    "no name");
    assert_argument(STRUCT(F("", .type = VTX_F32)), STD140, "field 0", "no name");
    assert_argument(STRUCT(F("a.b", .type = VTX_F32)), STD140, "\"a.b\"");
    assert_argument(STRUCT(F("a[", .type = VTX_F32)), STD140, "\"a[\"", "`array`");
    assert_argument(STRUCT(F("a]", .type = VTX_F32)), STD140, "\"a]\"");
    const vtx_struct_desc *twice =
        STRUCT(F("a", .type = VTX_F32), F("b", .type = VTX_F32), F("a", .type = VTX_U32));
    assert_argument(ONE(.nested = twice), STD140, "x.a: duplicate");
}

TEST(fields_that_make_no_sense) {
    const vtx_struct_desc *s = ONE(.type = VTX_MAT2X2F);
    assert_argument(ONE(.type = VTX_TYPE_NONE), STD140, "x:", "no type");
    assert_argument(ONE(.type = (vtx_type)0x4002), STD140, "x:", "0x4002");
    assert_argument(ONE(.type = VTX_F32, .nested = s), STD140, "x:", "both");
    assert_argument(ONE(.nested = s, .row_major = true), STD140, "x:", "each matrix");
    assert_argument(ONE(.type = VTX_F32, .array = {2, 0, 3}), STD140, "array[2]", "array[1] is 0");
    assert_argument(ONE(.type = VTX_F32, .array_stride = {4}), EXPLICIT, "array_stride[0]");
    assert_argument(ONE(.type = VTX_VEC2F, .matrix_stride = 8), EXPLICIT, "no matrix");
    assert_argument(ONE(.type = VTX_F32, .align = 12), STD140, "12", "power of two");
    assert_argument(ONE(.type = VTX_VEC3F, .size = 11), STD430, "x: size 11", "12");
    assert_argument(ONE(.type = VTX_F32, .array = {2}, .array_stride = {32}), STD140,
                    "VTX_RULES_EXPLICIT");
    assert_argument(ONE(.type = VTX_MAT2X2F, .matrix_stride = 32), TIGHT, "VTX_RULES_EXPLICIT");
}

TEST(types_that_a_language_lacks) {
    assert_unsupported(ONE(.type = VTX_BOOL), WGSL_STORAGE, "x:", "wgsl_storage", "bool", "as u32");
    assert_unsupported(ONE(.type = VTX_VEC3D), WGSL_UNIFORM, "vec3d", "as vec3f");
    assert_unsupported(ONE(.type = VTX_I16X2), WGSL_STORAGE, "i16x2", "as vec2i");
    assert_unsupported(ONE(.type = VTX_U64), WGSL_STORAGE, "u64", "as u32");
    assert_unsupported(ONE(.type = VTX_F64), METAL, "f64", "as f32");
    assert_unsupported(ONE(.type = VTX_U8X4), HLSL_CBUFFER, "u8x4", "as vec4u");
    assert_unsupported(ONE(.type = VTX_I8), HLSL_STRUCTURED, "i8", "as i32");
    assert_unsupported(ONE(.type = VTX_MAT(VTX_I32, 2, 3)), STD430, "as mat2x3f");
    assert_unsupported(ONE(.type = VTX_MAT(VTX_U32, 2, 2)), METAL, "as mat2x2f");
    assert_unsupported(ONE(.type = VTX_MAT(VTX_UNORM8, 2, 2)), STD140, "as mat2x2f");
    assert_unsupported(ONE(.type = VTX_SNORM16X3), STD140, "snorm16x3", "as snorm16x4");
    assert_unsupported(ONE(.type = VTX_UNORM16), SCALAR, "as unorm16x2");
    assert_unsupported(ONE(.type = VTX_UNORM8X2), METAL, "as unorm8x4");
    assert_unsupported(ONE(.type = VTX_OCT_SNORM8X2), STD430, "as oct-snorm16x2");
    for (int rules = 0; rules < VTX_RULES_HOST; rules++) {
        assert_refused(ONE(.type = VTX_HEX_RGBA), (vtx_rules)rules, VTX_ERROR_UNSUPPORTED,
                       "sources", "as unorm8x4");
        assert_refused(ONE(.type = VTX_RAW32), (vtx_rules)rules, VTX_ERROR_UNSUPPORTED, "as u32");
    }
}

TEST(qualifiers_that_a_language_lacks) {
    assert_unsupported(ONE(.type = VTX_MAT3X3F, .row_major = true), WGSL_STORAGE, "row_major");
    assert_unsupported(ONE(.type = VTX_MAT3X3F, .row_major = true), METAL, "transposes");
    assert_unsupported(ONE(.type = VTX_VEC3F, .packed = true), STD430, "packed");
    assert_unsupported(ONE(.type = VTX_MAT3X3F, .packed = true), METAL, "only vectors");
    assert_unsupported(ONE(.type = VTX_VEC4F, .align = 8), WGSL_STORAGE, "align 8", "16");
    assert_unsupported(ONE(.type = VTX_VEC4F, .align = 8), METAL, "align 8", "16");
}

TEST(offsets_and_strides_that_do_not_fit) {
    assert_unsupported(ONE(.type = VTX_VEC2F, .offset = 14), TIGHT,
                       "x: offset 14 must be a multiple of 4", "16");
    assert_unsupported(ONE(.type = VTX_VEC3F, .offset = 8), HLSL_CBUFFER, "offset 8", "register",
                       "fits is 16");
    assert_unsupported(STRIDED(40, F("x", .type = VTX_VEC4F)), STD430, "stride 40", "16", "48");
    assert_argument(STRIDED(12, F("x", .type = VTX_VEC3F)), STD430, "stride 12",
                    "least stride is 16");
    assert_argument(ONE(.type = VTX_F32, .offset = 4, .align = 8), EXPLICIT, "offset 4", "8");
    assert_argument(STRIDED(8, F("a", .type = VTX_VEC2F), F("b", .type = VTX_VEC2F, .offset = 8)),
                    EXPLICIT, "stride 8", "\"b\"", "least stride is 16");
}

TEST(overlaps) {
    assert_argument(STRUCT(F("a", .type = VTX_VEC4F), F("b", .type = VTX_F32, .offset = 12)),
                    STD430, "b: offset 12", "\"a\"", "16");
    assert_argument(STRUCT(F("a", .type = VTX_F32, .offset = 8),
                           F("b", .type = VTX_F32, .offset = 4), F("c", .type = VTX_F32)),
                    STD430, "c: offset 8", "\"a\"");
    assert_argument(STRUCT(F("a", .type = VTX_F32, .size = 9), F("b", .type = VTX_U8, .offset = 8)),
                    EXPLICIT, "b: offset 8", "9");
    assert_argument(STRUCT(F("a", .type = VTX_F32), F("b", .type = VTX_F32)), HOST, "b: offset 0",
                    "an offset on each field");
    assert_argument(ONE(.type = VTX_MAT2X3F, .matrix_stride = 11), EXPLICIT, "matrix_stride 11",
                    "12");
    assert_argument(ONE(.type = VTX_MAT2X3F, .matrix_stride = 7, .row_major = true), HOST,
                    "matrix_stride 7", "8");
    assert_argument(ONE(.type = VTX_VEC3F, .array = {2}, .array_stride = {11}), HOST,
                    "array_stride 11", "12");
    assert_argument(ONE(.type = VTX_F32, .array = {2, 3}, .array_stride = {35, 16}), EXPLICIT,
                    "array_stride 35", "36");
}

#define RUNTIME(name, ...) F(name, .array = {VTX_RUNTIME_SIZED}, __VA_ARGS__)

TEST(misplaced_runtime_arrays) {
    const vtx_struct_desc *s = STRUCT(RUNTIME("v", .type = VTX_VEC4F));
    assert_unsupported(s, WGSL_UNIFORM, "v:", "runtime-sized", "storage");
    assert_unsupported(s, HLSL_CBUFFER, "v:", "runtime-sized");
    assert_argument(ONE(.nested = s), STD430, "x.v:", "outermost struct");
    assert_argument(STRUCT(RUNTIME("v", .type = VTX_F32), F("w", .type = VTX_F32)), STD430,
                    "v:", "last field");
    assert_argument(ONE(.type = VTX_F32, .array = {2, VTX_RUNTIME_SIZED}), STD430, "array[0]");
    assert_argument(STRUCT(RUNTIME("v", .type = VTX_F32, .size = 16)), WGSL_STORAGE, "size 16");
    assert_argument(STRUCT(F("a", .type = VTX_F32, .offset = 64), RUNTIME("v", .type = VTX_F32)),
                    EXPLICIT, "a: offset 64", "\"v\"");
}

TEST(wgsl_uniform_names_the_way_out) {
    const vtx_struct_desc *small = STRUCT(F("y", .type = VTX_F32));
    assert_unsupported(ONE(.type = VTX_F32, .array = {5}), WGSL_UNIFORM, "x:", "stride 4", "16",
                       "vec4f");
    assert_unsupported(ONE(.type = VTX_UNORM8X4, .array = {2, 4}), WGSL_UNIFORM, "stride 4",
                       "vec4u");
    assert_unsupported(ONE(.type = VTX_VEC4H, .array = {2}), WGSL_UNIFORM, "stride 8", "wrap");
    assert_unsupported(ONE(.nested = small, .array = {2}), WGSL_UNIFORM, "stride 4", "align 16");
    assert_unsupported(STRUCT(F("a", .type = VTX_F32), F("s", .nested = small)), WGSL_UNIFORM,
                       "s: offset 4 of a struct", "align 16");
    assert_unsupported(STRUCT(F("a", .type = VTX_F32), F("m", .type = VTX_MAT2X2F, .array = {2})),
                       WGSL_UNIFORM, "m: offset 8 of an array", "align 16");
}

TEST(long_names_leave_room_for_the_fix) {
    char name[VTX_MAX_NAME_LENGTH + 1] = "start";
    for (size_t i = 5; i + 2 < sizeof name; i += 2)
        memcpy(name + i, "\xc3\xa9", sizeof "\xc3\xa9");
    memcpy(name + sizeof name - 4, "end", 4);
    const vtx_struct_desc *inner = STRUCT(F(name, .type = VTX_F32, .array = {5}));
    const vtx_struct_desc *middle = STRUCT(F(name, .nested = inner));
    const vtx_struct_desc *outer = STRUCT(F(name, .nested = middle));
    assert_unsupported(outer, WGSL_UNIFORM, "...start", "\xc3\xa9...\xc3\xa9",
                       "end: array stride 4", "vec4f, or use a storage buffer");
    assert_argument(STRUCT(F(name, .type = VTX_F32), F(name + 1, .type = VTX_F32)), EXPLICIT,
                    "ends at 4", "on each field");
}

int run_refusal_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nulls_and_bad_enums),
        cmocka_unit_test(names),
        cmocka_unit_test(fields_that_make_no_sense),
        cmocka_unit_test(types_that_a_language_lacks),
        cmocka_unit_test(qualifiers_that_a_language_lacks),
        cmocka_unit_test(offsets_and_strides_that_do_not_fit),
        cmocka_unit_test(overlaps),
        cmocka_unit_test(misplaced_runtime_arrays),
        cmocka_unit_test(wgsl_uniform_names_the_way_out),
        cmocka_unit_test(long_names_leave_room_for_the_fix),
    };
    return RUN_NAMED_TESTS("refusals", tests, NULL, NULL);
}
