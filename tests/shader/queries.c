/* Finding and checking blocks. */
#include "checks.h"
#include "suites.h"

#include <stdlib.h>

static const char lit[] = "struct Light { position: vec3f, color: vec3f }"
                          "struct Sun { angle: f32 }"
                          "@group(0) @binding(0) var<uniform> light: Light;"
                          "@group(0) @binding(1) var<storage> spare: Light;"
                          "@group(0) @binding(2) var<uniform> sun: Sun;";

TEST(a_block_is_found_by_variable_or_type) {
    vtx_shader *shader = must_read_wgsl(lit);
    const vtx_block *blocks = vtx_shader_blocks(shader, NULL);
    assert_ptr_equal(vtx_shader_layout(shader, "spare", NULL), blocks[1].layout);
    assert_ptr_equal(vtx_shader_layout(shader, "Light", NULL), blocks[0].layout);
    assert_ptr_equal(vtx_shader_layout(shader, "Sun", NULL), blocks[2].layout);
    vtx_error error;
    assert_fails(vtx_shader_layout(shader, "moon", &error), error, VTX_ERROR_NOT_FOUND, "moon",
                 "light (Light), spare (Light), sun (Sun)");
    assert_fails(vtx_shader_layout(shader, "", &error), error, VTX_ERROR_ARGUMENT, "name");
    assert_fails(vtx_shader_layout(shader, NULL, &error), error, VTX_ERROR_ARGUMENT, "name");
    vtx_shader_destroy(shader);
}

static void add_block(module *m, const char *variable, const char *type, uint32_t offset) {
    const uint32_t block = STRUCT(m, ID_F32, offset);
    NAME(m, block, type);
    variable_of(m, STORAGE_UNIFORM, block, variable);
}

TEST(names_that_compete) {
    module m = module_begin();
    add_block(&m, "a", "Twice", 0);
    add_block(&m, "b", "Twice", 4);
    add_block(&m, "c", "d", 8);
    add_block(&m, "d", "type.ConstantBuffer.Camera", 12);
    add_block(&m, "e", "type.$Globals", 16);
    vtx_shader *shader = read_module(&m, NULL);
    assert_int_equal(vtx_shader_layout(shader, "d", NULL)->members[0].offset, 12);
    assert_int_equal(vtx_shader_layout(shader, "Camera", NULL)->members[0].offset, 12);
    assert_int_equal(vtx_shader_layout(shader, "Globals", NULL)->members[0].offset, 16);
    assert_int_equal(vtx_shader_layout(shader, "$Globals", NULL)->members[0].offset, 16);
    vtx_error error;
    assert_fails(vtx_shader_layout(shader, "Twice", &error), error, VTX_ERROR_ARGUMENT, "several");
    vtx_shader_destroy(shader);
}

TEST(a_missing_block_gets_its_reason) {
    vtx_error error;
    module m = module_begin();
    add_block(&m, "", "", 0);
    vtx_shader *shader = read_module(&m, NULL);
    assert_fails(vtx_shader_layout(shader, "a", &error), error, VTX_ERROR_NOT_FOUND,
                 "the shader has 0.0");
    vtx_shader_destroy(shader);
    m = module_begin();
    for (int i = 0; i < 100; i++)
        add_block(&m, "", "Long", 0);
    shader = read_module(&m, NULL);
    assert_fails(vtx_shader_layout(shader, "a", &error), error, VTX_ERROR_NOT_FOUND, "Long, ",
                 "...");
    vtx_shader_destroy(shader);
    shader = must_read_wgsl("");
    assert_fails(vtx_shader_layout(shader, "a", &error), error, VTX_ERROR_NOT_FOUND, "has none");
    assert_fails(vtx_shader_check_inputs(shader, NULL, NULL, 0, &error), error, VTX_ERROR_NOT_FOUND,
                 "no vertex entry point");
    vtx_shader_destroy(shader);
}

TEST(a_block_is_checked_in_one_call) {
    const vtx_field fields[] = {{.name = "position", .type = VTX_VEC3F},
                                {.name = "color", .type = VTX_VEC3F}};
    vtx_layout *right = layout_struct(fields, 2, NULL);
    vtx_layout *wrong = layout_struct_tight(fields, 2, NULL);
    vtx_shader *shader = must_read_wgsl(lit);
    vtx_error error;
    assert_succeeds(vtx_shader_check_block(shader, "Light", right, &error), error);
    assert_fails(
        vtx_shader_check_block(shader, "Light", wrong, &error), error, VTX_ERROR_MISMATCH,
        "Light.color: offset 12 in ours, but 16 in the shader; the shader follows wgsl_uniform");
    assert_false(vtx_shader_check_block(shader, "Light", wrong, NULL));
    assert_fails(vtx_shader_check_block(shader, "Lamp", right, &error), error, VTX_ERROR_NOT_FOUND,
                 "Lamp");
    assert_fails(vtx_shader_check_block(shader, "Light", NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "NULL");
    vtx_shader_destroy(shader);
    vtx_layout_destroy(right);
    vtx_layout_destroy(wrong);
}

TEST(a_block_is_found_by_its_place) {
    module m = module_begin();
    const uint32_t bound = variable_of(&m, STORAGE_UNIFORM, STRUCT(&m, ID_F32, 0), NULL);
    ADD(&m, OP_DECORATE, bound, DECORATION_DESCRIPTOR_SET, 1);
    ADD(&m, OP_DECORATE, bound, DECORATION_BINDING, 12);
    variable_of(&m, STORAGE_PUSH_CONSTANT, STRUCT(&m, ID_F32, 4), NULL);
    variable_of(&m, STORAGE_SHADER_RECORD, STRUCT(&m, ID_F32, 8), NULL);
    vtx_shader *shader = read_module(&m, NULL);
    const vtx_block *blocks = vtx_shader_blocks(shader, NULL);
    assert_ptr_equal(vtx_shader_layout(shader, "1.12", NULL), blocks[0].layout);
    assert_ptr_equal(vtx_shader_layout(shader, "push_constant", NULL), blocks[1].layout);
    vtx_error error;
    assert_fails(vtx_shader_layout(shader, "0.0", &error), error, VTX_ERROR_NOT_FOUND,
                 "has 1.12, push_constant, shader_record");
    assert_true(vtx_block_is_called(&blocks[0], "1.12"));
    assert_false(vtx_block_is_called(&blocks[0], "1.1"));
    assert_false(vtx_block_is_called(&blocks[0], ""));
    assert_false(vtx_block_is_called(NULL, "1.12"));
    vtx_shader_destroy(shader);
}

/* Reads the module, and checks its block "b". `message` is NULL if they must agree. */
static void check_block(module *m, const vtx_field *fields, size_t count, vtx_rules rules,
                        const char *message) {
    vtx_shader *shader = read_module(m, NULL);
    vtx_layout *ours =
        vtx_layout_create(&(vtx_struct_desc){"", fields, count, 0}, rules, NULL, NULL);
    vtx_error error = {0};
    assert_int_equal(vtx_shader_check_block(shader, "b", ours, &error), message == NULL);
    assert_string_equal(error.message, message ? message : "");
    vtx_layout_destroy(ours);
    vtx_shader_destroy(shader);
}

TEST(a_stage_may_declare_only_its_own_push_constants) {
    const vtx_field fields[] = {{.name = "model", .type = VTX_MAT4X4F},
                                {.name = "tint", .type = VTX_VEC4F},
                                {.name = "id", .type = VTX_U32}};
    const struct {
        uint32_t storage_class, type, offset;
        const char *name, *message;
    } stages[] = {
        {STORAGE_PUSH_CONSTANT, ID_VEC4, 64, "tint", NULL},
        {STORAGE_PUSH_CONSTANT, ID_VEC4, 64, "", NULL},
        {STORAGE_PUSH_CONSTANT, ID_VEC4, 0, "tint",
         "b.tint: offset 64 in ours, but 0 in the shader"},
        {STORAGE_PUSH_CONSTANT, ID_VEC3, 64, "tint",
         "b.tint: vec4f in ours, but vec3f in the shader, at offset 64"},
        {STORAGE_PUSH_CONSTANT, ID_VEC4, 48, "",
         "b.model: mat4x4f in ours, but vec4f in the shader, at offset 48"},
        {STORAGE_PUSH_CONSTANT, ID_U32, 84, "more",
         "b.more: u32 at offset 84 in the shader, but missing from ours"},
        {STORAGE_UNIFORM, ID_VEC4, 64, "tint",
         "b.model: mat4x4f at offset 0 in ours, but missing from the shader"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(stages); i++) {
        module m = module_begin();
        const uint32_t block = STRUCT(&m, stages[i].type, stages[i].offset);
        NAME_MEMBER(&m, block, 0, stages[i].name);
        variable_of(&m, stages[i].storage_class, block, "b");
        check_block(&m, fields, VTX_COUNTOF(fields), VTX_RULES_STD430, stages[i].message);
    }
}

#define FOLLOWS(rules) "; the shader follows " rules ", so create ours under those rules"

TEST(other_rules_are_suggested_only_where_they_are_the_trouble) {
    const struct {
        uint32_t stride, element;
        vtx_rules ours;
        const char *message;
    } tries[] = {
        {16, ID_F32, VTX_RULES_STD430,
         "b.w: array stride 4 in ours, but 16 in the shader" FOLLOWS("std140")},
        {4, ID_F32, VTX_RULES_STD140,
         "b.w: array stride 16 in ours, but 4 in the shader" FOLLOWS("std430")},
        {16, ID_F32, VTX_RULES_HOST,
         "b.w: array stride 4 in ours, but 16 in the shader; the shader follows "
         "std140, so pad the struct or use a vtx_converter"},
        {8, ID_F32, VTX_RULES_STD140, "b.w: array stride 16 in ours, but 8 in the shader"},
        {4, ID_U32, VTX_RULES_TIGHT, "b.w[0].x: f32 in ours, but u32 in the shader, at offset 0"},
    };
    const vtx_struct_desc element = {"", &(vtx_field){.name = "x", .type = VTX_F32}, 1, 0};
    const vtx_field field = {.name = "w", .nested = &element, .array = {2}};
    for (size_t i = 0; i < VTX_COUNTOF(tries); i++) {
        module m = module_begin();
        const uint32_t array = array_of(&m, STRUCT(&m, tries[i].element, 0), 2, tries[i].stride);
        variable_of(&m, STORAGE_BUFFER, STRUCT(&m, array, 0), "b");
        check_block(&m, &field, 1, tries[i].ours, tries[i].message);
    }
}

TEST(null_arguments) {
    vtx_error error;
    size_t count = 1;
    assert_null(vtx_shader_blocks(NULL, &count));
    assert_int_equal(count++, 0);
    assert_null(vtx_shader_vertex_entry_points(NULL, &count));
    assert_int_equal(count, 0);
    assert_fails(vtx_shader_layout(NULL, "a", &error), error, VTX_ERROR_ARGUMENT, "shader");
    assert_fails(vtx_shader_check_inputs(NULL, NULL, NULL, 0, &error), error, VTX_ERROR_ARGUMENT,
                 "shader");
    assert_fails(vtx_shader_from_wgsl(NULL, 1, NULL, &error), error, VTX_ERROR_ARGUMENT, "NULL");
    assert_fails(vtx_shader_from_spirv(NULL, 4, NULL, &error), error, VTX_ERROR_ARGUMENT, "NULL");
    assert_fails(vtx_shader_from_spirv(NULL, 0, NULL, &error), error, VTX_ERROR_PARSE,
                 "not SPIR-V");
    assert_fails(vtx_shader_from_wgsl("", 0, &(vtx_allocator){0}, &error), error,
                 VTX_ERROR_ARGUMENT, "allocator");
    vtx_shader_destroy(NULL);
}

int run_query_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_is_found_by_variable_or_type),
        cmocka_unit_test(names_that_compete),
        cmocka_unit_test(a_missing_block_gets_its_reason),
        cmocka_unit_test(a_block_is_checked_in_one_call),
        cmocka_unit_test(a_block_is_found_by_its_place),
        cmocka_unit_test(a_stage_may_declare_only_its_own_push_constants),
        cmocka_unit_test(other_rules_are_suggested_only_where_they_are_the_trouble),
        cmocka_unit_test(null_arguments),
    };
    return RUN_NAMED_TESTS("queries", tests, NULL, NULL);
}
