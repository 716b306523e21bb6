/* GLSL's declarations. compiled.c has glslang judge the samples, and random blocks. */
#include "suites.h"

#include <stdio.h>

TEST(blocks_have_their_kinds_and_places) {
    assert_shader_is(
        must_create(GLSL("layout(buffer_reference) buffer Node;\n"
                         "layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node "
                         "next; int v; };\n"
                         "layout(set = 1, binding = 2) uniform U { highp vec3 a, b[2]; } u[2][3];\n"
                         "layout(BINDING = 3, STD430) readonly buffer S { float[2] a[3], c; Node "
                         "n; float d[]; } s[];\n"
                         "layout(push_constant) uniform P { layout(offset = 16) float a[2]; };\n"
                         "layout(shaderRecordEXT) buffer R { uint8_t a; f16vec2 b; } r;")),
        "uniform 1.2 x6 u: U {a vec3f @0, b vec3f[2/16] @16}\n"
        "storage 0.3 x* s: S {a f32[3/8][2/4] @0, c f32[2/4] @24, n u64 @32, d f32[*/4] @40}\n"
        "push 0.0 : P {a f32[2/4] @16}\n"
        "record 0.0 r: R {a u8 @0, b vec2h @4}\n"
        "reference 0.0 : Node {next u64 @0, v i32 @8}\n");
}

TEST(defaults_hold_from_where_they_stand) {
    vtx_shader *shader = must_create(GLSL("uniform A { float a; };\n"
                                          "layout(packed) buffer B { float b; };\n"
                                          "layout(scalar) uniform; layout(row_major) uniform;\n"
                                          "uniform C { mat2x3 c; };\n"
                                          "layout(push_constant) uniform D { mat2x3 d; };\n"
                                          "layout(shared) uniform E { mat2 e; };\n"
                                          "buffer F { mat2 f; };",
                                          .name = "f.glsl"));
    static const struct {
        vtx_rules rules;
        bool by_driver, row_major;
    } expected[] = {{VTX_RULES_STD140, true, false}, {VTX_RULES_STD430, true, false},
                    {VTX_RULES_SCALAR, false, true}, {VTX_RULES_STD430, false, true},
                    {VTX_RULES_STD140, true, true},  {VTX_RULES_STD430, true, false}};
    const vtx_block *blocks = vtx_shader_blocks(shader, NULL);
    for (size_t i = 0; i < VTX_COUNTOF(expected); i++) {
        assert_int_equal(blocks[i].layout->rules, expected[i].rules);
        assert_int_equal(blocks[i].driver_packing, expected[i].by_driver);
        assert_int_equal(blocks[i].layout->members[0].row_major, expected[i].row_major);
    }
    assert_int_equal(blocks[0].binding, VTX_NO_BINDING);
    assert_string_equal(blocks[2].origin.file, "f.glsl");
    assert_true(blocks[2].origin.line == 4 && blocks[2].origin.column == 9);
    assert_int_equal(vtx_shader_member_origin(shader, blocks[2].layout->members).column, 20);
    vtx_shader_destroy(shader);
}

TEST(qualifiers_place_members) {
    assert_shader_is(
        must_create(GLSL("layout(binding = 1, buffer_reference) buffer T { T next; } t;")),
        "storage 0.1 t: T {next u64 @0}\nreference 0.0 : T {next u64 @0}\n");
    assert_offsets(GLSL("struct S { mat2x3 m; float f; };\n"
                        "layout(std140, row_major) uniform B { S a; layout(column_major) S b; };"),
                   "a.m@0 a.f@48 b.m@64 b.f@96");
    assert_offsets(
        GLSL("layout(std430, align = 32) buffer B { float a; layout(align = 4) float b; float c; "
             "layout(offset = 164, align = 8) float d; };"),
        "a@0 b@4 c@32 d@168");
    assert_offsets(
        GLSL("buffer B { layout(offset = 16) float a; layout(offset = 0) float b; float c; };"),
        "b@0 a@16 c@4");
    assert_offsets(
        GLSL("#extension GL_ARB_bindless_texture : require\nuniform B { float a; sampler2D t; };"),
        "a@0 t@8");
}

TEST(resources_are_listed) {
    assert_resources(
        GLSL("layout(set = 1, binding = 2) uniform highp sampler2DArrayShadow a[3], b;\n"
             "uniform utexture2DMS c[]; uniform samplerShadow d; uniform isamplerBuffer e;\n"
             "layout(rgba16f) writeonly uniform image3D f; layout(r32ui) uniform uimageBuffer g;\n"
             "layout(rgb10_a2) readonly uniform imageCubeArray h; layout(rg8_snorm) uniform "
             "image2DRect i;\n"
             "layout(input_attachment_index = 0, binding = 4) uniform subpassInputMS j;\n"
             "uniform accelerationStructureEXT k; layout(binding = 5, offset = 4) uniform "
             "atomic_uint l;\n"
             "layout(binding = 6) uniform tensorARM<float, 4> m; uniform vec3 loose = vec3(1, 2, "
             "3);\n"
             "struct M { float f; sampler1D t[2]; }; uniform M n[3];\n"
             "buffer O { readonly float x; }; writeonly buffer P { float y; } p;"),
        "a combined_sampler 1.2 x3 r 2d array depth f32\n"
        "b combined_sampler 1.2 r 2d array depth f32\n"
        "c texture 0.-1 x-1 r 2d ms u32\n"
        "d sampler 0.-1 r depth\n"
        "e texel_buffer 0.-1 r i32\n"
        "f storage_texture 0.-1 w 3d f32 R16G16B16A16_SFLOAT\n"
        "g storage_texel_buffer 0.-1 rw u32 R32_UINT\n"
        "h storage_texture 0.-1 r cube array f32 A2B10G10R10_UNORM_PACK32\n"
        "i storage_texture 0.-1 rw 2d f32 R8G8_SNORM\n"
        "j input_attachment 0.4 r 2d ms f32\n"
        "k acceleration_structure 0.-1 r\n"
        "l unknown 0.5 rw\n"
        "m unknown 0.6 r\n"
        "n.t combined_sampler 0.-1 x6 r 1d f32\n"
        "O storage_buffer 0.-1 r\n"
        "p storage_buffer 0.-1 w\n");
}

TEST(only_a_vertex_shader_has_inputs) {
    static const char code[] =
        "layout(location = 4) in mat3 m; layout(location = 0, component = 2) in uvec2 j;\n"
        "in highp float w[2] ; in int gl_VertexID; out vec4 o; void f(in int x) {}";
    assert_shader_is(must_create(GLSL(code, .stage = VTX_STAGE_VERTEX)),
                     "main(0.2 j vec2u, 4 m mat3x3f, 4294967295 w f32[2])\n");
    assert_shader_is(must_create(GLSL(code, .stage = VTX_STAGE_FRAGMENT)), "");
    assert_shader_is(must_create(GLSL(code)), "");
}

TEST(an_input_without_a_location_is_checked_by_name) {
    vtx_shader *shader =
        must_create(GLSL("attribute vec3 a_position; in uvec4 joints;", .stage = VTX_STAGE_VERTEX));
    vtx_attribute attributes[] = {{"joints", VTX_U8X4, 0, 0}, {"position", VTX_VEC3F, 1, 4}};
    vtx_error error;
    assert_succeeds(vtx_shader_check_inputs(shader, NULL, attributes, 2, &error), error);
    assert_fails(vtx_shader_check_inputs(shader, NULL, attributes, 1, &error), error,
                 VTX_ERROR_MISMATCH, "a_position", "no attribute has its name");
    attributes[0].type = VTX_UNORM8X4;
    assert_fails(vtx_shader_check_inputs(shader, NULL, attributes, 2, &error), error,
                 VTX_ERROR_MISMATCH, "joints", "unorm8x4");
    assert_fails(vtx_shader_check_semantics(shader, NULL, NULL, 0, &error), error,
                 VTX_ERROR_UNSUPPORTED, "no semantic");
    vtx_shader_destroy(shader);
}

TEST(what_is_not_needed_cannot_fail_it) {
    static const char code[] =
        "precision highp float; invariant gl_Position; layout(triangles, max_vertices = N) out;\n"
        "struct Broken { Unknown u; float a[?]; int; }; struct Good { vec2 v; };\n"
        "in Data { Unknown u[N]; } data[]; shared float tile[gl_MaxDrawBuffers]; Broken global = "
        "Broken(1);\n"
        "subroutine vec4 Shade(vec3 n); subroutine uniform Shade shade; subroutine(Shade) vec4 "
        "flat_(vec3 n) { @ $ }\n"
        "spirv_instruction(id = 1) void op(); layout(location = 0) rayPayloadEXT Broken payload;\n"
        "uniform Broken loose; const vec3 f(int a); float[2] g(const in float b[2]) { if (b) { "
        "\"}\" } }\n"
        "uniform B { Good g; };";
    assert_offsets(GLSL(code), "g.v@0");
    vtx_shader *shader = must_create(GLSL(code));
    vtx_error error;
    assert_int_equal(vtx_shader_struct(shader, "Good", &error)->fields[0].type, VTX_VEC2F);
    assert_null(vtx_shader_struct(shader, "Broken", &error));
    assert_int_equal(error.line, 2);
    size_t count = 0;
    const vtx_omitted_struct *omitted = vtx_shader_omitted_structs(shader, &count);
    assert_int_equal(count, 1);
    assert_string_equal(omitted->name, "Broken");
    assert_int_equal(omitted->origin.line, 2);
    assert_string_equal(omitted->reason, error.message + error.reason);
    vtx_shader_destroy(shader);
}

TEST(what_cannot_be_worked_out_is_refused) {
    static const struct {
        const char *code;
        vtx_status status;
        const char *start;
    } rows[] = {
        {"uniform B { Light l; };", VTX_ERROR_PARSE, "1:13: Light is no known type"},
        {"struct S { float a b; };\nuniform B { S s; };", VTX_ERROR_PARSE,
         "1:20: expected ;, not b"},
        {"uniform B { float a; }", VTX_ERROR_PARSE, "1:23: expected ;, not the end"},
        {"uniform B { float a, a; };", VTX_ERROR_PARSE, "1:22: a: duplicate name"},
        {"layout(binding = SLOT) uniform B { float a; };", VTX_ERROR_UNSUPPORTED,
         "1:18: SLOT is no known"},
        {"layout(binding = SLOT) uniform sampler2D t;", VTX_ERROR_UNSUPPORTED,
         "1:18: SLOT is no known"},
        {"layout(PACKING) uniform B { float a; };", VTX_ERROR_UNSUPPORTED,
         "1:8: the qualifier PACKING"},
        {"layout(PACKING) uniform;", VTX_ERROR_UNSUPPORTED, "1:8: the qualifier PACKING"},
        {"BINDING(0) uniform B { float a; };", VTX_ERROR_PARSE, "1:1: BINDING starts no known"},
        {"cbuffer C : register(b0) { float a; };", VTX_ERROR_PARSE, "1:1: cbuffer starts no"},
        {"UNIFORM B { float a; };", VTX_ERROR_PARSE, "1:1: UNIFORM starts no known"},
        {"out vec4 c\nuniform B { float a; };", VTX_ERROR_PARSE, "1:5: vec4 starts no known"},
        {"uniform B { float a[]; };", VTX_ERROR_UNSUPPORTED, "1:19: a: its length would follow"},
        {"uniform B { sampler2D t; };", VTX_ERROR_UNSUPPORTED, "1:23: t: a block can hold only"},
        {"uniform B { layout(align = 32) float a; };", VTX_ERROR_UNSUPPORTED,
         "1:38: a: glslang ignores align"},
        {"uniform B { layout(offset = 4) vec2 a; };", VTX_ERROR_UNSUPPORTED,
         "1:37: a: offset 4 must be"},
        {"uniform B { float a; layout(offset = 0) float b; };", VTX_ERROR_PARSE,
         "1:47: b: offset 0 overlaps"},
        {"uniform B { float a[1][1][1][1][1]; };", VTX_ERROR_UNSUPPORTED,
         "1:32: an array may have at most 4"},
        {"void main() { {", VTX_ERROR_PARSE, "1:13: this { is never closed"},
        {"in Data { float a;", VTX_ERROR_PARSE, "1:9: "},
        {"struct S { float a; }; in S s;", VTX_ERROR_UNSUPPORTED, "1:29: vertex input s"},
        {"layout(location = 127) in mat2 m;", VTX_ERROR_LIMIT, "1:32: vertex input m"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(rows); i++)
        assert_refused(GLSL(rows[i].code, .stage = VTX_STAGE_VERTEX), rows[i].status,
                       rows[i].start);
    assert_refused(GLSL("", .stage = (vtx_stage)3), VTX_ERROR_ARGUMENT, "stage:");
}

TEST(a_missing_semicolon_never_hides_the_next_declaration) {
    static const char *const firsts[] = {"const float PI = 3.14", "const vec2 V = vec2(1, 2)",
                                         "float x = (1 + 2)",     "uniform bool b = true",
                                         "const int A[] = {1}",   "int i = A[0]"};
    static const char *const seconds[] = {"layout(std140) uniform U { float l; };",
                                          "uniform sampler2D t;", "in vec3 p;"};
    for (size_t i = 0; i < VTX_COUNTOF(firsts) * VTX_COUNTOF(seconds); i++) {
        char code[128];
        snprintf(code, sizeof code, "%s\n%s", firsts[i / VTX_COUNTOF(seconds)],
                 seconds[i % VTX_COUNTOF(seconds)]);
        assert_refused(GLSL(code, .stage = VTX_STAGE_VERTEX), VTX_ERROR_PARSE, "2:1: expected ;");
    }
}

TEST(a_stage_needs_text_and_its_entry_point_is_main) {
    assert_refused(GLSL("", .stage = VTX_STAGE_VERTEX), VTX_ERROR_PARSE, "1:1: the text is empty");
    assert_refused(HLSL("", .stage = VTX_STAGE_VERTEX), VTX_ERROR_PARSE, "1:1: the text is empty");
    assert_shader_is(must_create(GLSL("")), "");
    assert_refused(GLSL("void main() {}", .stage = VTX_STAGE_VERTEX, .entry_point = "Nope"),
                   VTX_ERROR_NOT_FOUND, "1:1: Nope: no such entry point");
}

TEST(messages_say_what_to_do) {
    assert_refused(GLSL("uniform B { float a[gl_MaxDrawBuffers]; };"), VTX_ERROR_UNSUPPORTED,
                   "1:21: gl_MaxDrawBuffers is no known constant; only the driver");
    assert_offsets(
        GLSL("uniform B { float a[gl_MaxDrawBuffers], b; };", DEFINES({"gl_MaxDrawBuffers", "8"})),
        "a@0 b@128");
    vtx_shader *shader = must_create(GLSL("uniform mat4 view;"));
    vtx_error error;
    assert_fails(vtx_shader_layout(shader, "view", &error), error, VTX_ERROR_NOT_FOUND,
                 "outside a block");
    assert_fails(vtx_shader_check_inputs(shader, NULL, NULL, 0, &error), error, VTX_ERROR_NOT_FOUND,
                 "stage", "entry_point");
    vtx_shader_destroy(shader);
}

/* Vulkan's least maxPushConstantsSize is 128, and a range is in multiples of 4. */
TEST(a_push_range_ends_with_the_last_member) {
    static const struct {
        const char *code;
        uint32_t size;
    } rows[] = {
        {"layout(push_constant) uniform P { mat4 m; uint i; };", 68},
        {"layout(push_constant) uniform P { dvec4 d[3]; vec4 v; float f[4]; };", 128},
        {"layout(push_constant) uniform P { layout(align = 256) float x; };", 4},
    };
    const vtx_limits limits = vtx_api_limits(VTX_API_VULKAN);
    for (size_t i = 0; i < VTX_COUNTOF(rows); i++) {
        vtx_shader *shader = must_create(GLSL(rows[i].code, .stage = VTX_STAGE_VERTEX));
        vtx_push_range ranges[VTX_MAX_PUSH_RANGES];
        size_t count = 0;
        vtx_error error;
        assert_succeeds(vtx_pipeline_push_ranges(&(vtx_pipeline_shader){shader, NULL}, 1, &limits,
                                                 ranges, &count, &error),
                        error);
        assert_int_equal(ranges[0].size, rows[i].size);
        assert_in_range(vtx_shader_blocks(shader, NULL)->size, rows[i].size, 256);
        vtx_shader_destroy(shader);
    }
}

int run_glsl_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_have_their_kinds_and_places),
        cmocka_unit_test(defaults_hold_from_where_they_stand),
        cmocka_unit_test(qualifiers_place_members),
        cmocka_unit_test(resources_are_listed),
        cmocka_unit_test(only_a_vertex_shader_has_inputs),
        cmocka_unit_test(an_input_without_a_location_is_checked_by_name),
        cmocka_unit_test(what_is_not_needed_cannot_fail_it),
        cmocka_unit_test(what_cannot_be_worked_out_is_refused),
        cmocka_unit_test(a_missing_semicolon_never_hides_the_next_declaration),
        cmocka_unit_test(a_stage_needs_text_and_its_entry_point_is_main),
        cmocka_unit_test(messages_say_what_to_do),
        cmocka_unit_test(a_push_range_ends_with_the_last_member),
    };
    return RUN_NAMED_TESTS("glsl", tests, NULL, NULL);
}
