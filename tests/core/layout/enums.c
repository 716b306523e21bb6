/* Programs store these numbers and bindings repeat them, so they may never change. */
#include "suites.h"

/* The enumerators have the values first, first + step and so on. */
#define assert_run(first, step, ...)                                                               \
    do {                                                                                           \
        const int values[] = {__VA_ARGS__};                                                        \
        for (int i = 0; i < (int)VTX_COUNTOF(values); i++)                                         \
            assert_int_equal(values[i], (first) + i * (step));                                     \
    } while (0)

TEST(statuses_and_rules) {
    assert_run(0, 1, VTX_OK, VTX_ERROR_ARGUMENT, VTX_ERROR_NOT_FOUND, VTX_ERROR_UNSUPPORTED,
               VTX_ERROR_LIMIT, VTX_ERROR_BOUNDS, VTX_ERROR_RANGE, VTX_ERROR_MISMATCH,
               VTX_ERROR_PARSE, VTX_ERROR_MEMORY);
    assert_run(0, 1, VTX_RULES_STD140, VTX_RULES_TIGHT, VTX_RULES_STD430, VTX_RULES_SCALAR,
               VTX_RULES_WGSL_UNIFORM, VTX_RULES_WGSL_STORAGE, VTX_RULES_HLSL_CBUFFER,
               VTX_RULES_HLSL_STRUCTURED, VTX_RULES_METAL, VTX_RULES_EXPLICIT, VTX_RULES_HOST);
}

TEST(apis_and_shaders) {
    assert_run(0, 1, VTX_API_WEBGPU, VTX_API_VULKAN, VTX_API_D3D12, VTX_API_METAL, VTX_API_OPENGL,
               VTX_API_WEBGL2);
    assert_run(0, 1, VTX_BLOCK_UNIFORM, VTX_BLOCK_STORAGE, VTX_BLOCK_PUSH_CONSTANT,
               VTX_BLOCK_SHADER_RECORD, VTX_BLOCK_REFERENCE);
    assert_run(0, 1, VTX_LANGUAGE_C, VTX_LANGUAGE_GLSL, VTX_LANGUAGE_WGSL, VTX_LANGUAGE_HLSL,
               VTX_LANGUAGE_MSL);
}

TEST(scalars) {
    assert_run(0, 1, VTX_TYPE_NONE, VTX_F16, VTX_F32, VTX_F64, VTX_I8, VTX_U8, VTX_I16, VTX_U16,
               VTX_I32, VTX_U32, VTX_I64, VTX_U64, VTX_BOOL, VTX_UNORM8, VTX_SNORM8, VTX_UNORM16,
               VTX_SNORM16, VTX_UNORM10_10_10_2, VTX_SNORM10_10_10_2, VTX_UFLOAT11_11_10,
               VTX_UNORM8X4_BGRA, VTX_OCT_SNORM8X2, VTX_OCT_SNORM16X2, VTX_HEX_RGBA, VTX_RAW32,
               VTX_SRGB8X3, VTX_SRGB8X4, VTX_UFLOAT9_9_9_E5);
}

#define VECTORS(n)                                                                                 \
    VTX_VEC##n##H, VTX_VEC##n##F, VTX_VEC##n##D, VTX_I8X##n, VTX_U8X##n, VTX_I16X##n, VTX_U16X##n, \
        VTX_VEC##n##I, VTX_VEC##n##U, VTX_I64X##n, VTX_U64X##n, VTX_VEC##n##B, VTX_UNORM8X##n,     \
        VTX_SNORM8X##n, VTX_UNORM16X##n, VTX_SNORM16X##n
#define MATRICES(shape) VTX_MAT##shape##H, VTX_MAT##shape##F, VTX_MAT##shape##D

TEST(vectors) {
    assert_run(0x101, 1, VECTORS(2));
    assert_run(0x201, 1, VECTORS(3));
    assert_run(0x301, 1, VECTORS(4));
}

TEST(matrices) {
    assert_run(0x1101, 1, MATRICES(2X2));
    assert_run(0x1201, 1, MATRICES(2X3));
    assert_run(0x1301, 1, MATRICES(2X4));
    assert_run(0x2101, 1, MATRICES(3X2));
    assert_run(0x2201, 1, MATRICES(3X3));
    assert_run(0x2301, 1, MATRICES(3X4));
    assert_run(0x3101, 1, MATRICES(4X2));
    assert_run(0x3201, 1, MATRICES(4X3));
    assert_run(0x3301, 1, MATRICES(4X4));
}

TEST(every_enum_has_32_bits) {
    assert_run(0x7fffffff, 0, VTX_STATUS_FORCE_32_BITS, VTX_TYPE_FORCE_32_BITS,
               VTX_RULES_FORCE_32_BITS, VTX_API_FORCE_32_BITS, VTX_BLOCK_KIND_FORCE_32_BITS,
               VTX_LANGUAGE_FORCE_32_BITS);
}

int run_enum_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statuses_and_rules),
        cmocka_unit_test(apis_and_shaders),
        cmocka_unit_test(scalars),
        cmocka_unit_test(vectors),
        cmocka_unit_test(matrices),
        cmocka_unit_test(every_enum_has_32_bits),
    };
    return RUN_NAMED_TESTS("enums", tests, NULL, NULL);
}
