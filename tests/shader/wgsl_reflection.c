/* WGSL's resources, stages, overrides and structs. */
#include "described.h"
#include "suites.h"

#include <stdlib.h>

static vtx_shader *create_wgsl(const char *source, const vtx_define *defines, size_t count,
                               vtx_error *error) {
    const vtx_shader_desc desc = {VTX_LANGUAGE_WGSL, source,  strlen(source),
                                  "test.wgsl",       defines, .define_count = count};
    return vtx_shader_create(&desc, NULL, error);
}

TEST(every_kind_of_resource_with_its_stages) {
    const text source = text_from_file(SAMPLES_DIR "/resources.wgsl");
    check_every_allocation(read_wgsl, source.bytes, source.size);
    vtx_shader *shader = must_read_wgsl(source.bytes);
    assert_reflects_as(shader,
                       "0.0 camera: uniform_buffer r 80 bytes; vertex compute\n"
                       "0.1 cells: storage_buffer r 32 bytes; vertex\n"
                       "0.2 output: storage_buffer rw 12 bytes; compute\n"
                       "0.3 raw: storage_buffer r;\n"
                       "1.0 albedo: texture r cube f32 sampled; fragment\n"
                       "1.1 linear: sampler r; fragment\n"
                       "1.2 shadows: texture r 2d array depth f32 sampled; fragment\n"
                       "1.3 nearer: sampler r depth; fragment\n"
                       "1.4 heights: texture r 2d f32; vertex compute\n"
                       "1.5 ids: texture r 2d ms u32; compute\n"
                       "2.0 volume: storage_texture w 3d i32 R8G8B8A8_SINT; compute\n"
                       "2.1 video: external_texture r 2d f32;\n"
                       "2.2 x4 layers: texture r 1d i32;\n"
                       "2.3 scene: acceleration_structure r;\n"
                       "vertex vs\nfragment fs\ncompute cs 4x0x2\n"
                       "constant 7 side u32 = 4\nconstant depth u32 = 2\n"
                       "constant gain f32 = -1.5\nconstant rows i32\nconstant fog bool = 1\n");
    assert_int_equal(vtx_shader_resources(shader, NULL)[0].entry_points, 1 | 4);
    assert_int_equal(vtx_shader_resources(shader, NULL)[4].origin.line, 12);
    assert_int_equal(vtx_shader_constants(shader, NULL)[2].default_bits, 0xbfc00000);
    assert_structs_are(shader, "Camera Cell Varying ");
    vtx_error error;
    assert_fails(vtx_shader_struct(shader, "Holder", &error), error, VTX_ERROR_PARSE,
                 "5:22: texture_2d");
    assert_fails(vtx_shader_struct(shader, "Sun", &error), error, VTX_ERROR_NOT_FOUND,
                 "Camera, Cell, Varying");
    vtx_shader_destroy(shader);
    free(source.bytes);
}

TEST(overrides_take_the_callers_values) {
    const char *const source =
        "@id(7) override side: u32 = 4; override depth = side / 2; override scale: f16;"
        "@compute @workgroup_size(side, u32(scale * 2), depth,) fn cs() {}";
    const vtx_define defines[] = {
        {"side", "2"}, {"7", "0x10u"}, {"scale", "1.5e0"}, {"other", "text"}};
    vtx_shader *shader = create_wgsl(source, defines, VTX_COUNTOF(defines), NULL);
    assert_reflects_as(
        shader,
        "compute cs 16x3x8\nconstant 7 side u32 = 4\nconstant depth u32 = 2\nconstant scale f16\n");
    vtx_shader_destroy(shader);
    static const vtx_define wrong[] = {{"side", "-1"}, {"side", "1.5"},    {"side", "4294967296"},
                                       {"side", ""},   {"scale", "65520"}, {"scale", "1,5"},
                                       {"scale", "."}};
    vtx_error error;
    for (size_t i = 0; i < VTX_COUNTOF(wrong); i++)
        assert_fails(create_wgsl(source, &wrong[i], 1, &error), error, VTX_ERROR_ARGUMENT,
                     wrong[i].name, "is no value");
}

TEST(the_bits_of_float_defaults) {
    static const struct {
        const char *declaration;
        uint64_t bits;
    } cases[] = {
        {"f32 = 0.1", 0x3dcccccd},
        {"f32 = 0x1.8p1", 0x40400000},
        {"f32 = 1e-45", 1},
        {"f32 = .5f", 0x3f000000},
        {"f32 = 16777217", 0x4b800000},
        {"f32 = 0.", 0},
        {"f32 = 7.5 % 2 - 1", 0x3f000000},
        {"f16 = 65504", 0x7bff},
        {"f16 = 2047.5h", 0x6800},
        {"f16 = -6e-8", 0x8001},
        {"i32 = i32(-2.9)", 0xfffffffe},
        {"bool = bool(0.5)", 1},
        {"f32 = max(abs(-2.0), sqrt(9)) + ceil(0.1) + round(2.5) + trunc(-0.5)", 0x40c00000},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++) {
        text source = {0};
        text_add(&source, "override o: %s;", cases[i].declaration);
        vtx_shader *shader = must_read_wgsl(source.bytes);
        const vtx_constant *constant = vtx_shader_constants(shader, NULL);
        if (!constant->has_default || constant->default_bits != cases[i].bits)
            fail_msg("%s gave %lx", source.bytes, (unsigned long)constant->default_bits);
        vtx_shader_destroy(shader);
        free(source.bytes);
    }
}

TEST(what_is_not_needed_cannot_fail_the_shader) {
    vtx_shader *shader = must_read_wgsl(
        "const BAD = 1 / 0; const WORSE = BAD + 1; override o = pow(2, BAD);"
        "@group(0) @binding(WORSE) var a: sampler;"
        "@group(0) @binding(1) var b: texture_5d<f32>;"
        "@if(X) @group(0) @binding(2) var c: sampler;"
        "@group(0) @binding(3) var d: texture_storage_2d<r8unorm>;"
        "struct S { a: array<f32, WORSE> } struct T { s: S } struct U { @odd u: f32 }"
        "@compute @workgroup_size(WORSE) fn cs() { a ` \xff # b; f(); } fn f() { cs(); }");
    assert_reflects_as(
        shader, "0.-1 x0 a: unknown ; compute\n0.1 x0 b: unknown ; compute\n0.2 x0 c: unknown ;\n"
                "0.3 x0 d: unknown ;\ncompute cs 0x1x1\nconstant o invalid\n");
    vtx_error error;
    assert_fails(vtx_shader_struct(shader, "T", &error), error, VTX_ERROR_PARSE, "divides by zero");
    assert_fails(vtx_shader_struct(shader, "U", &error), error, VTX_ERROR_PARSE, "@odd");
    vtx_shader_destroy(shader);
}

TEST(a_file_of_structs_alone_can_be_laid_out_under_any_rules) {
    vtx_shader *shader = must_read_wgsl(
        "struct Light { w: array<f32, 2>, @align(32) inner: Inner } struct Inner { on: bool }");
    vtx_layout *layout =
        vtx_layout_create(vtx_shader_struct(shader, "Light", NULL), VTX_RULES_STD140, NULL, NULL);
    assert_int_equal(layout->members[0].array_stride[0], 16);
    assert_int_equal(layout->members[1].offset, 32);
    assert_int_equal(layout->members[1].nested->members[0].type, VTX_BOOL);
    vtx_layout_destroy(layout);
    vtx_shader_destroy(shader);
}

TEST(sizes_are_safe_to_allocate_and_bind) {
    static const struct {
        const char *variable;
        uint32_t min_binding_size, size;
    } cases[] = {
        {"<uniform> v: Pair", 8, 16},
        {"<uniform> v: vec3f", 12, 16},
        {"<storage> v: f16", 2, 4},
        {"<storage> v: Tail", 32, 32},
        {"<storage> v: array<vec3f>", 16, 16},
        {"<storage> v: Wide", 16, 16},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++) {
        text source = {0};
        text_add(&source,
                 "struct Pair { a: vec2f } struct Tail { a: vec4f, b: array<f32> } struct Wide { "
                 "n: u32, t: u64 }"
                 "@group(0) @binding(0) var%s;",
                 cases[i].variable);
        vtx_shader *shader = must_read_wgsl(source.bytes);
        assert_int_equal(vtx_shader_blocks(shader, NULL)->min_binding_size,
                         cases[i].min_binding_size);
        assert_int_equal(vtx_shader_blocks(shader, NULL)->size, cases[i].size);
        vtx_shader_destroy(shader);
        free(source.bytes);
    }
}

TEST(wgpus_64_bit_types) {
    assert_shader_is(
        must_read_wgsl("struct S { n: u32, t: u64, i: atomic<i64>, v: vec3<f64>, inner: I } struct "
                       "I { a: f32 }"
                       "@group(0) @binding(0) var<uniform> s: S;"),
        "uniform 0.0 s: S {n u32 @0, t u64 @8, i i64 @16, v vec3d @32, inner I {a f32 @0} @56}\n");
}

TEST(the_desc_is_checked_and_names_the_file) {
    vtx_error error;
    const vtx_shader_desc broken = {VTX_LANGUAGE_WGSL, "\n?", 2, .name = "a.wgsl"};
    assert_fails(vtx_shader_create(&broken, NULL, &error), error, VTX_ERROR_PARSE, "a.wgsl:2:1: ");
    assert_ptr_equal(error.file, broken.name);
    assert_fails(vtx_shader_create(NULL, NULL, &error), error, VTX_ERROR_ARGUMENT, "desc");
    assert_fails(vtx_shader_create(&(vtx_shader_desc){0}, NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "language");
    assert_fails(create_wgsl("", NULL, 1, &error), error, VTX_ERROR_ARGUMENT, "defines");
    assert_fails(create_wgsl("", &(vtx_define){0}, 1, &error), error, VTX_ERROR_ARGUMENT,
                 "no name");
    vtx_shader *shader = create_wgsl("\n\nvar<immediate> i: f32;", NULL, 0, NULL);
    assert_string_equal(vtx_shader_blocks(shader, NULL)->origin.file, "test.wgsl");
    assert_int_equal(vtx_shader_blocks(shader, NULL)->origin.line, 3);
    vtx_shader_destroy(shader);
    assert_reflects_as(NULL, "");
    assert_string_equal(vtx_stage_name((vtx_stage)3), "unknown");
    assert_string_equal(vtx_resource_kind_name((vtx_resource_kind)99), "unknown");
}

int run_wgsl_reflection_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_resource_with_its_stages),
        cmocka_unit_test(overrides_take_the_callers_values),
        cmocka_unit_test(the_bits_of_float_defaults),
        cmocka_unit_test(what_is_not_needed_cannot_fail_the_shader),
        cmocka_unit_test(a_file_of_structs_alone_can_be_laid_out_under_any_rules),
        cmocka_unit_test(sizes_are_safe_to_allocate_and_bind),
        cmocka_unit_test(wgpus_64_bit_types),
        cmocka_unit_test(the_desc_is_checked_and_names_the_file),
    };
    return RUN_NAMED_TESTS("wgsl reflection", tests, NULL, NULL);
}
