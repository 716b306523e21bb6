/* Agreement with real compilers; tests/data/layout/README.md says which. */
#include "suites.h"

#include "support/cases.h"

static bool passes(const layout_case *expected) {
    vtx_error error = {0};
    vtx_layout *layout = vtx_layout_create(expected->root, expected->rules, NULL, &error);
    const bool refused =
        error.status == VTX_ERROR_UNSUPPORTED || error.status == VTX_ERROR_ARGUMENT;
    const bool passed = expected->rejected ? refused : layout && case_agrees(expected, layout);
    if (!passed)
        print_error("%s: %s\n", expected->id,
                    layout ? "not what the compiler says" : error.message);
    vtx_layout_destroy(layout);
    return passed;
}

static void assert_all_pass(vtx_rules rules, size_t count) {
    static layout_case next;
    FILE *file = cases_open(rules);
    size_t read = 0;
    size_t passed = 0;
    for (; cases_next(file, &next); read++)
        passed += passes(&next);
    fclose(file);
    assert_int_equal(passed, read);
    assert_true(read >= count);
}

TEST(std140_as_glslang) {
    assert_all_pass(VTX_RULES_STD140, 399);
}

TEST(std430_as_glslang) {
    assert_all_pass(VTX_RULES_STD430, 397);
}

TEST(scalar_as_glslang) {
    assert_all_pass(VTX_RULES_SCALAR, 397);
}

TEST(wgsl_uniform_as_naga_and_tint) {
    assert_all_pass(VTX_RULES_WGSL_UNIFORM, 400);
}

TEST(wgsl_storage_as_naga_and_tint) {
    assert_all_pass(VTX_RULES_WGSL_STORAGE, 400);
}

TEST(hlsl_cbuffer_as_fxc_and_dxc) {
    assert_all_pass(VTX_RULES_HLSL_CBUFFER, 400);
}

TEST(hlsl_structured_as_fxc_and_dxc) {
    assert_all_pass(VTX_RULES_HLSL_STRUCTURED, 400);
}

TEST(metal_as_clang) {
    assert_all_pass(VTX_RULES_METAL, 400);
}

int run_case_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(std140_as_glslang),
        cmocka_unit_test(std430_as_glslang),
        cmocka_unit_test(scalar_as_glslang),
        cmocka_unit_test(wgsl_uniform_as_naga_and_tint),
        cmocka_unit_test(wgsl_storage_as_naga_and_tint),
        cmocka_unit_test(hlsl_cbuffer_as_fxc_and_dxc),
        cmocka_unit_test(hlsl_structured_as_fxc_and_dxc),
        cmocka_unit_test(metal_as_clang),
    };
    return RUN_NAMED_TESTS("cases", tests, NULL, NULL);
}
