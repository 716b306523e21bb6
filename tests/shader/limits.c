/* Shaders that are huge, deep or shaped to be costly. */
#include "checks.h"
#include "suites.h"
#include "support/allocator.h"
#include "workloads.h"

#include <stdlib.h>

TEST(memory_is_proportional_to_the_input) {
    for (size_t i = 0; i < workload_count; i++) {
        const text source = workloads[i].make(5000);
        allocation_counts counts = {0};
        const vtx_allocator allocator = counting_allocator(&counts);
        vtx_error error;
        vtx_shader *shader = workload_read(&workloads[i], source, &allocator, &error);
        assert_succeeds(shader, error);
        assert_in_range(counts.peak_bytes, 1, 30 * source.size);
        vtx_shader_destroy(shader);
        free(source.bytes);
    }
}

/* Frees the source. `words` is NULL if it must be read. */
static void check_wgsl(text *source, const char *words) {
    vtx_error error;
    if (words)
        assert_fails(read_wgsl(source->bytes, source->size, NULL, &error), error, VTX_ERROR_LIMIT,
                     words);
    else
        vtx_shader_destroy(must_read_wgsl(source->bytes));
    free(source->bytes);
    *source = (text){0};
}

static void check_module(module *m, const char *words) {
    vtx_error error;
    if (words) {
        assert_fails(read_module(m, &error), error, VTX_ERROR_LIMIT, words);
        return;
    }
    vtx_shader *shader = read_module(m, &error);
    assert_succeeds(shader, error);
    vtx_shader_destroy(shader);
}

/* Each struct holds the one before it, once or twice. With `every_level`, each is also a block. */
static void check_nesting(uint32_t depth, bool twice, bool every_level, const char *words) {
    text source = {0};
    module m = module_begin();
    uint32_t type = ID_F32;
    text_add(&source, "alias S0 = f32;");
    for (uint32_t i = 1; i <= depth; i++) {
        text_add(&source, "struct S%u { a: S%u", i, i - 1);
        if (twice)
            text_add(&source, ", b: S%u", i - 1);
        text_add(&source, "}");
        type = twice ? STRUCT(&m, type, 0, type, 2U << i % 29) : STRUCT(&m, type, 0);
        if (every_level || i == depth) {
            text_add(&source, "var<immediate> v%u: S%u;", i, i);
            variable_of(&m, STORAGE_BUFFER, type, NULL);
        }
    }
    check_wgsl(&source, words);
    check_module(&m, words);
}

TEST(nesting) {
    check_nesting(VTX_MAX_NESTING, false, false, NULL);
    check_nesting(VTX_MAX_NESTING + 1, false, false, "nested more than 64");
    check_nesting(VTX_MAX_NESTING + 1, false, true, "nested more than 64");
    check_nesting(10000, false, false, "nested more than 64");
    check_nesting(18, true, false, NULL);
    check_nesting(60, true, false, "1048576 members");
}

TEST(deep_brackets) {
    static const char *const openers[] = {"(", "-", "f(", "a[", "array<"};
    text source = {0};
    for (size_t i = 0; i < VTX_COUNTOF(openers); i++) {
        text_add(&source, "const a = ");
        text_repeat(&source, openers[i], 10000);
        text_repeat(&source, ">", 10000);
        check_wgsl(&source, "nested more than 64");
    }
    text_add(&source, "fn f() {/*");
    text_repeat(&source, "/*", 10000);
    text_repeat(&source, "*/", 10001);
    text_repeat(&source, "{", 10000);
    text_repeat(&source, "}", 10001);
    check_wgsl(&source, NULL);
}

TEST(names_and_sizes) {
    for (size_t length = VTX_MAX_NAME_LENGTH; length <= VTX_MAX_NAME_LENGTH + 1; length++) {
        const char *words = length > VTX_MAX_NAME_LENGTH ? "1025 bytes" : NULL;
        text name = {0};
        text source = {0};
        text_repeat(&name, "n", length);
        text_add(&source, "var<immediate> %s: f32;", name.bytes);
        check_wgsl(&source, words);
        module m = module_begin();
        variable_of(&m, STORAGE_BUFFER, STRUCT(&m, ID_F32, 0), name.bytes);
        check_module(&m, words);
        free(name.bytes);
    }
    text source = {0};
    text_add(&source, "var<immediate> a: array<f32, 0xffffffff>;");
    check_wgsl(&source, "4294967295");
    text_add(&source, "var<immediate> a: array<f32, 0x20000000>;");
    check_wgsl(&source, "2147483648");
    vtx_error error;
    assert_fails(vtx_shader_from_wgsl("", VTX_MAX_SHADER_SIZE + 1, NULL, &error), error,
                 VTX_ERROR_LIMIT, "67108865");
    assert_fails(vtx_shader_from_spirv("", SIZE_MAX, NULL, &error), error, VTX_ERROR_BOUNDS,
                 "negative");
}

TEST(vertex_inputs_in_wgsl) {
    text source = {0};
    text_add(&source, "@vertex fn f(@location(127) a: f32) {}");
    check_wgsl(&source, NULL);
    text_add(&source, "@vertex fn f(@location(128) a: f32) {}");
    check_wgsl(&source, "128 locations");
    text_add(&source, "@vertex fn f(");
    text_repeat(&source, "@builtin(vertex_index) i: u32,", 1000);
    text_add(&source, ") {}");
    check_wgsl(&source, "128 inputs");
    for (int i = 0; i <= VTX_MAX_ENTRY_POINTS; i++)
        text_add(&source, "@vertex fn f%d() {}", i);
    check_wgsl(&source, "f1024: passes the limit");
}

static void check_input(module *m, uint32_t type, const char *words) {
    const uint32_t variable = variable_of(m, STORAGE_INPUT, type, "in");
    ADD(m, OP_DECORATE, variable, DECORATION_LOCATION, 0);
    VERTEX_ENTRY(m, "main", variable);
    check_module(m, words);
}

TEST(vertex_inputs_in_spirv) {
    module m = module_begin();
    check_input(&m, array_of(&m, ID_F32, 128, 0), NULL);
    m = module_begin();
    check_input(&m, array_of(&m, ID_MAT3X4, VTX_RUNTIME_SIZED, 0), "128 locations");
    m = module_begin();
    const uint32_t hollow = TYPE(&m, OP_TYPE_STRUCT, struct_of(&m, NULL, 0));
    check_input(&m, array_of(&m, hollow, INT32_MAX, 0), "128 inputs");
    m = module_begin();
    uint32_t deep = ID_F32;
    for (int i = 0; i < 100; i++)
        deep = TYPE(&m, OP_TYPE_STRUCT, deep);
    check_input(&m, deep, "too deeply");
}

TEST(strides_of_one_struct) {
    for (uint32_t count = 8; count <= 9; count++) {
        module m = module_begin();
        const uint32_t element = STRUCT(&m, ID_F32, 0);
        for (uint32_t i = 1; i <= count; i++) {
            const uint32_t array = array_of(&m, element, 2, 16 * i);
            variable_of(&m, STORAGE_BUFFER, STRUCT(&m, array, 0), NULL);
        }
        check_module(&m, count == 8 ? NULL : "more than 8 strides");
    }
}

int run_limit_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_is_proportional_to_the_input),
        cmocka_unit_test(nesting),
        cmocka_unit_test(deep_brackets),
        cmocka_unit_test(names_and_sizes),
        cmocka_unit_test(vertex_inputs_in_wgsl),
        cmocka_unit_test(vertex_inputs_in_spirv),
        cmocka_unit_test(strides_of_one_struct),
    };
    return RUN_NAMED_TESTS("limits", tests, NULL, NULL);
}
