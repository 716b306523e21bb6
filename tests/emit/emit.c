/* vtx_emit without a compiler: what the text says, and what is refused. */
#include "expecting.h"

#include <stdlib.h>

TEST(the_std140_vertex_in_each_language) {
    assert_emits(&vertex, VTX_RULES_STD140, VTX_LANGUAGE_C,
                 WORDS("typedef struct Vertex {\n"
                       "    float position[3]; /* vec3f */\n"
                       "    uint8_t _pad12[4];\n"
                       "    float uv[2]; /* vec2f */\n"
                       "    uint8_t color[4]; /* unorm8x4 */\n"
                       "    uint8_t _pad28[4];\n"
                       "} Vertex;\n",
                       "static_assert(offsetof(Vertex, color) == 24, "
                       "\"Vertex.color must be at offset 24\");",
                       "static_assert(sizeof(Vertex) == 32, \"Vertex must take 32 bytes\");"));
    assert_emits(&vertex, VTX_RULES_STD140, VTX_LANGUAGE_GLSL,
                 WORDS("layout(std140) uniform Vertex {\n    vec3 position;\n    vec2 uv;\n"
                       "    uint color; // unorm8x4\n};\n"));
    assert_emits(&vertex, VTX_RULES_STD140, VTX_LANGUAGE_WGSL,
                 WORDS("struct Vertex {\n    position: vec3f,\n    uv: vec2f,\n"
                       "    color: u32, // unorm8x4\n}\n"));
    assert_emits(&vertex, VTX_RULES_STD140, VTX_LANGUAGE_HLSL,
                 WORDS("ConstantBuffer", "struct Vertex {\n    float3 position;\n    float2 uv;\n"
                                         "    uint color; // unorm8x4\n};\n"));
    assert_emits(&vertex, VTX_RULES_STD140, VTX_LANGUAGE_MSL,
                 WORDS("struct Vertex {\n    float3 position;\n    float2 uv;\n"
                       "    uint color; // unorm8x4\n};\nstatic_assert(sizeof(Vertex) == 32,"));
}

TEST(a_tight_vertex_needs_another_packing) {
    assert_emits(&vertex, VTX_RULES_TIGHT, VTX_LANGUAGE_GLSL,
                 WORDS("GL_EXT_scalar_block_layout", "layout(scalar) buffer Vertex"));
    assert_emits(&vertex, VTX_RULES_TIGHT, VTX_LANGUAGE_HLSL, WORDS("StructuredBuffer"));
    assert_emits(&vertex, VTX_RULES_TIGHT, VTX_LANGUAGE_MSL,
                 WORDS("packed_float3 position;", "packed_float2 uv;", "== 24"));
    assert_refuses(&vertex, VTX_RULES_TIGHT, VTX_LANGUAGE_WGSL,
                   WORDS("uv: offset 12", "8", "WGSL"));
    assert_emits(&(vtx_struct_desc){"Point", vertex_fields, 1, 0}, VTX_RULES_TIGHT,
                 VTX_LANGUAGE_WGSL, WORDS("has stride 16, not the layout's 12"));
}

TEST(c_has_the_types_that_hold_the_bits) {
    assert_emits(STRUCT("S", {"a", .type = VTX_VEC2H}, {"b", .type = VTX_SNORM16X4},
                        {"c", .type = VTX_UFLOAT11_11_10}, {"d", .type = VTX_OCT_SNORM8X2},
                        {"e", .type = VTX_BOOL}, {"f", .type = VTX_UNORM8X4_BGRA},
                        {"g", .type = VTX_F64}, {"h", .type = VTX_I64},
                        {"i", .type = VTX_OCT_SNORM16X2}),
                 VTX_RULES_TIGHT, VTX_LANGUAGE_C,
                 WORDS("uint16_t a[2];", " int16_t b[4];", "uint32_t c;", " int8_t d[2];",
                       "uint32_t e;", "uint8_t f[4];", "double g;", " int64_t h;", " int16_t i[2];",
                       "#pragma pack(push, 1)"));
}

TEST(c_widens_or_flattens_padded_arrays) {
    const vtx_struct_desc *desc = STRUCT("S", {"m", .type = VTX_MAT3X3F}, {"x", .type = VTX_F32},
                                         {"w", VTX_F32, .array = {2}}, {"y", .type = VTX_F32});
    assert_emits(desc, VTX_RULES_STD140, VTX_LANGUAGE_C, WORDS("float m[3][4];", "float w[2][4];"));
    assert_emits(desc, VTX_RULES_HLSL_CBUFFER, VTX_LANGUAGE_C,
                 WORDS("float m[11]; /* mat3x3f, column stride 16, flattened */", "float w[5];"));
    assert_emits(STRUCT("S", {"odd", VTX_F32, .array = {3}, .array_stride = {6}}),
                 VTX_RULES_EXPLICIT, VTX_LANGUAGE_C, WORDS("uint8_t odd[16];"));
}

/* As SPIR-V has it: nothing says that the block goes on after the last light's radius. */
TEST(c_keeps_the_padding_of_a_last_array) {
    const vtx_struct_desc *light = STRUCT("Light", {"radius", .type = VTX_F32});
    assert_emits(STRUCT("S", {"lights", .nested = light, .array = {4}, .array_stride = {16}}),
                 VTX_RULES_EXPLICIT, VTX_LANGUAGE_C,
                 WORDS("sizeof(Light) == 16", "struct Light lights[4];", "sizeof(S) == 64"));
}

/* With Inner padded to its stride, Outer would round up to 24 bytes and cover `after`. */
TEST(a_struct_is_not_padded_where_that_would_harm) {
    const vtx_struct_desc inner = {"Inner", &(vtx_field){"x", .type = VTX_F32}, 1, 12};
    const vtx_struct_desc *outer = STRUCT("Outer", {"v", .type = VTX_VEC2F},
                                          {"inner", .nested = &inner, .offset = 8, .size = 12});
    assert_emits(STRUCT("S", {"outer", .nested = outer}, {"after", VTX_F32, .offset = 20}),
                 VTX_RULES_EXPLICIT, VTX_LANGUAGE_WGSL,
                 WORDS("{\n    x: f32,", "@size(20) outer: Outer,"));
}

TEST(runtime_sized_arrays) {
    const vtx_struct_desc *bare = STRUCT("S", {"v", VTX_VEC3F, .array = {VTX_RUNTIME_SIZED}});
    assert_emits(bare, VTX_RULES_STD430, VTX_LANGUAGE_C, WORDS("float v[1][4];", "runtime-sized"));
    assert_emits(bare, VTX_RULES_STD140, VTX_LANGUAGE_GLSL, WORDS("buffer S {\n    vec3 v[];"));
    assert_emits(bare, VTX_RULES_STD430, VTX_LANGUAGE_WGSL, WORDS("v: array<vec3f>,"));
    assert_emits(bare, VTX_RULES_STD430, VTX_LANGUAGE_MSL, WORDS("float3 v[1]; // runtime-sized"));
    assert_emits(bare, VTX_RULES_STD430, VTX_LANGUAGE_HLSL,
                 WORDS("StructuredBuffer", "{\n    float3 v;\n    uint _pad12;\n}"));
    assert_refuses(STRUCT("S", {"v", VTX_F32, .array = {VTX_RUNTIME_SIZED}, .array_stride = {6}}),
                   VTX_RULES_EXPLICIT, VTX_LANGUAGE_HLSL, WORDS("v: array stride 6"));
    assert_refuses(
        STRUCT("S", {"n", .type = VTX_U32}, {"v", VTX_F32, .array = {VTX_RUNTIME_SIZED}}),
        VTX_RULES_STD430, VTX_LANGUAGE_HLSL, WORDS("v: ", "header of 4 bytes"));

    assert_refuses(STRUCT("S", {"_pad", VTX_F32, .array = {VTX_RUNTIME_SIZED}}), VTX_RULES_STD430,
                   VTX_LANGUAGE_C, WORDS("_pad: ", "rename"));

    vtx_layout *layout = create(bare, VTX_RULES_STD430);
    const vtx_block uniform = {"points", VTX_BLOCK_UNIFORM, .layout = layout};
    assert_fails(emit_blocks_text(&uniform, 1, VTX_LANGUAGE_GLSL, &failure), failure,
                 VTX_ERROR_UNSUPPORTED, "points.v: ", "storage block");
    vtx_layout_destroy(layout);
}

TEST(refusals_name_the_member_and_the_reason) {
    const vtx_struct_desc *light = STRUCT("Light", {"w", VTX_F32, .array = {4}});
    assert_refuses(STRUCT("S", {"lights", .nested = light, .array = {2}}), VTX_RULES_STD140,
                   VTX_LANGUAGE_WGSL,
                   WORDS("lights[0].w: array stride 16", "WGSL puts these elements 4 bytes apart"));
    assert_refuses(STRUCT("S", {"m", .type = VTX_MAT2X2F}), VTX_RULES_STD140, VTX_LANGUAGE_MSL,
                   WORDS("m: matrix stride 16", "MSL puts the columns of a mat2x2f 8 bytes apart"));
    assert_refuses(STRUCT("S", {"m", VTX_MAT4X4F, .row_major = true}), VTX_RULES_STD140,
                   VTX_LANGUAGE_WGSL, WORDS("m: ", "row_major"));
    assert_refuses(STRUCT("S", {"d", .type = VTX_F64}), VTX_RULES_STD430, VTX_LANGUAGE_MSL,
                   WORDS("d: ", "no f64"));
    assert_refuses(STRUCT("S", {"b", .type = VTX_BOOL}), VTX_RULES_METAL, VTX_LANGUAGE_GLSL,
                   WORDS("b: ", "1-byte bool"));
    assert_refuses(STRUCT("S", {"_pad", .type = VTX_F32}), VTX_RULES_STD430, VTX_LANGUAGE_C,
                   WORDS("nothing but padding"));
    const vtx_struct_desc *mixed =
        STRUCT("M", {"a", .type = VTX_MAT4X4F}, {"b", VTX_MAT4X4F, .row_major = true});
    assert_refuses(STRUCT("S", {"m", .nested = mixed}), VTX_RULES_STD140, VTX_LANGUAGE_GLSL,
                   WORDS("m.b: ", "row-major and column-major"));

    const vtx_struct_desc *one = STRUCT("One", {"x", .type = VTX_F32});
    const vtx_struct_desc *shared_tail =
        STRUCT("S", {"a", .nested = one, .array = {2}}, {"b", .type = VTX_F32});
    assert_refuses(shared_tail, VTX_RULES_HLSL_CBUFFER, VTX_LANGUAGE_C,
                   WORDS("a: ", "ends at 32", "starts at 20"));
    assert_refuses(shared_tail, VTX_RULES_HLSL_CBUFFER, VTX_LANGUAGE_WGSL,
                   WORDS("a: under WGSL", "ends at 32", "\"b\" starts at 20"));
    assert_refuses(STRUCT("S", {"a", .nested = one, .array = {2, 2}, .array_stride = {20, 8}}),
                   VTX_RULES_EXPLICIT, VTX_LANGUAGE_C, WORDS("a: ", "whole number"));
}

TEST(the_layouts_own_padding_is_made_anew) {
    assert_emits(STRUCT("S", {"_pad, x", .type = VTX_U8X4}, {"a", .type = VTX_F32},
                        {"_pad8", VTX_U8, .array = {8}}, {"b", .type = VTX_F32}),
                 VTX_RULES_STD430, VTX_LANGUAGE_WGSL,
                 WORDS("{\n    @size(4) _pad0: u32,\n    @size(12) a: f32,\n    b: f32,\n}"));
}

TEST(glsl_has_one_push_constant_block_and_may_have_no_binding) {
    vtx_layout *layout = create(&vertex, VTX_RULES_STD430);
    const vtx_block blocks[] = {{"loose", .binding = VTX_NO_BINDING, .layout = layout},
                                {"a", VTX_BLOCK_PUSH_CONSTANT, .layout = layout},
                                {"b", VTX_BLOCK_PUSH_CONSTANT, .layout = layout}};
    assert_holds(emit_blocks_text(blocks, 2, VTX_LANGUAGE_GLSL, &failure),
                 WORDS("layout(std430) uniform"));
    assert_fails(emit_blocks_text(blocks, 3, VTX_LANGUAGE_GLSL, &failure), failure,
                 VTX_ERROR_UNSUPPORTED, "b: ", "one push-constant block", "--block");
    assert_holds(emit_blocks_text(blocks, 3, VTX_LANGUAGE_WGSL, &failure), WORDS("struct Vertex"));
    vtx_layout_destroy(layout);
}

/* tests/cli gives the assertions to compilers. */
TEST(assertions_allow_trailing_padding_where_there_is_room) {
    const vtx_struct_desc *wrapper =
        STRUCT("_MatrixStorage_float2x2", {"data", VTX_VEC2F, .array = {2}});
    const vtx_struct_desc *light =
        STRUCT("Light", {"at", .type = VTX_VEC3F}, {"range", .type = VTX_F32});
    vtx_layout *layout = create(
        STRUCT("S", {"a", .type = VTX_VEC3F}, {"m", .nested = wrapper}, {"_pad", .type = VTX_U32},
               {"@data", .nested = light, .array = {2, 3}}, {"w", VTX_F32, .array = {2}}),
        VTX_RULES_HLSL_CBUFFER);
    vtx_assertions_desc desc = {layout, "ns::T", true};
    size_t length = 0;
    assert_succeeds(vtx_emit_assertions(&desc, NULL, 0, &length, &failure), failure);
    char *text = malloc(length + 1);
    assert_fails(vtx_emit_assertions(&desc, text, length, NULL, &failure), failure,
                 VTX_ERROR_BOUNDS, "text");
    assert_succeeds(vtx_emit_assertions(&desc, text, length + 1, NULL, &failure), failure);
    assert_true(strlen(text) == length && !strstr(text, "_pad"));
    assert_holds(text,
                 WORDS("ns::T.a must take 12 or 16 bytes", "ns::T.m must take 24 bytes",
                       "ns::T.data[0] must take 48 bytes", "ns::T.data[0][0].at must take 12 bytes",
                       "VTX_OFFSET_IN(ns::T, data[0][0], range) == 12",
                       "ns::T.w must take 20 or 32 bytes", "sizeof(ns::T) == 176"));
    for (const char *const *type = WORDS("", "a b", "T\"", "V<int>", "a::", "1"); *type; type++) {
        desc.type = *type;
        assert_fails(vtx_emit_assertions(&desc, NULL, 0, NULL, &failure), failure,
                     VTX_ERROR_ARGUMENT, "not a type's name");
    }
    assert_false(vtx_emit_assertions(NULL, NULL, 0, NULL, NULL));
    assert_false(
        vtx_emit_assertions(&(vtx_assertions_desc){.layout = layout}, NULL, 0, NULL, NULL));
    vtx_layout_destroy(layout);
}

TEST(blocks_share_their_structs) {
    const vtx_struct_desc *light = STRUCT("Light", {"color", .type = VTX_VEC4F});
    vtx_layout *a = create(STRUCT("A", {"sun", .nested = light}), VTX_RULES_STD140);
    vtx_layout *b = create(STRUCT("B", {"all", .nested = light, .array = {4}}), VTX_RULES_STD430);
    const vtx_block blocks[] = {{"", VTX_BLOCK_UNIFORM, 0, 3, .layout = a},
                                {"b", VTX_BLOCK_STORAGE, 1, 4, b, .count = 2},
                                {"sun", VTX_BLOCK_PUSH_CONSTANT, .layout = b}};
    assert_holds(emit_blocks_text(blocks, 3, VTX_LANGUAGE_C, &failure),
                 WORDS("struct Light sun;", "struct Light all[4];"));
    assert_holds(emit_blocks_text(blocks, 3, VTX_LANGUAGE_GLSL, &failure),
                 WORDS("layout(std140, binding = 3) uniform A {", "} block;",
                       "layout(std430, set = 1, binding = 4) buffer B {", "} b[2];",
                       "layout(std430, push_constant) uniform B_2 {"));
    assert_holds(emit_blocks_text(NULL, 0, VTX_LANGUAGE_WGSL, &failure), WORDS(""));
    vtx_layout_destroy(a);
    vtx_layout_destroy(b);
}

TEST(glsl_names_the_device_feature_that_a_block_needs) {
    const vtx_struct_desc *desc =
        STRUCT("S", {"w", VTX_F32, .array = {3}}, {"v", .type = VTX_VEC4F});
    static const struct {
        vtx_rules rules;
        vtx_block_kind kind;
        const char *comment;
    } cases[] = {
        {VTX_RULES_STD430, VTX_BLOCK_UNIFORM,
         "uniformBufferStandardLayout device feature.\nlayout(std430"},
        {VTX_RULES_SCALAR, VTX_BLOCK_UNIFORM, "scalarBlockLayout device feature.\nlayout(scalar"},
        {VTX_RULES_SCALAR, VTX_BLOCK_STORAGE, "scalarBlockLayout device feature.\nlayout(scalar"},
        {VTX_RULES_STD140, VTX_BLOCK_UNIFORM, NULL},
        {VTX_RULES_STD430, VTX_BLOCK_STORAGE, NULL},
        {VTX_RULES_STD430, VTX_BLOCK_PUSH_CONSTANT, NULL},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++) {
        vtx_layout *layout = create(desc, cases[i].rules);
        const vtx_block block = {"s", cases[i].kind, .layout = layout};
        char *text = emit_blocks_text(&block, 1, VTX_LANGUAGE_GLSL, &failure);
        assert_true(cases[i].comment || (text && !strstr(text, "feature")));
        assert_holds(text, WORDS(cases[i].comment));
        vtx_layout_destroy(layout);
    }
}

/* samples_create holds each refusal against the core's rules. */
TEST(random_layouts_are_refused_only_with_reason) {
    EACH_LANGUAGE(language) {
        samples_destroy(samples_create(language, 200, 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_std140_vertex_in_each_language),
        cmocka_unit_test(a_tight_vertex_needs_another_packing),
        cmocka_unit_test(c_has_the_types_that_hold_the_bits),
        cmocka_unit_test(c_widens_or_flattens_padded_arrays),
        cmocka_unit_test(c_keeps_the_padding_of_a_last_array),
        cmocka_unit_test(a_struct_is_not_padded_where_that_would_harm),
        cmocka_unit_test(runtime_sized_arrays),
        cmocka_unit_test(refusals_name_the_member_and_the_reason),
        cmocka_unit_test(the_layouts_own_padding_is_made_anew),
        cmocka_unit_test(glsl_has_one_push_constant_block_and_may_have_no_binding),
        cmocka_unit_test(assertions_allow_trailing_padding_where_there_is_room),
        cmocka_unit_test(blocks_share_their_structs),
        cmocka_unit_test(glsl_names_the_device_feature_that_a_block_needs),
        cmocka_unit_test(random_layouts_are_refused_only_with_reason),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
