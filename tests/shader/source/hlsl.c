/* HLSL's declarations. Every offset here is from the listings of FXC 10.0.22621 and DXC 1.9. */
#include "suites.h"

#include <stdio.h>

TEST(buffers_have_their_kinds_and_places) {
    assert_shader_is(
        must_create(
            HLSL("struct S { float3 a; float b[2]; };\n"
                 "cbuffer C : register(b1, space2) { float z; cbuffer D { float y; } float2 x; }\n"
                 "ConstantBuffer<S> c[2][3] : register(B2); tbuffer T : register(t2) { bool t; };\n"
                 "RWStructuredBuffer<S> s : register(u0); StructuredBuffer<vector<uint, 3>> v[] : "
                 "register(t3);\n"
                 "float4 g; static float hidden; groupshared float tile[4];")),
        "uniform 0.4294967295 : D {y f32 @0}\n"
        "uniform 2.1 : C {z f32 @0, x vec2f @4}\n"
        "uniform 0.2 x6 c: S {a vec3f @0, b f32[2/16] @16}\n"
        "storage 0.2 : T {t bool @0}\n"
        "storage 0.0 s: s {s S {a vec3f @0, b f32[2/4] @12}[*/20] @0}\n"
        "storage 0.3 x* v: v {v vec3u[*/12] @0}\n"
        "uniform 0.4294967295 : $Globals {g vec4f @0}\n");
}

TEST(members_are_placed_as_the_compilers_place_them) {
    static const char *const rows[][2] = {
        {"cbuffer C { float z : packoffset(c2); float a : packoffset(c0); float2 b : "
         "packoffset(c1.y); float c; };",
         "a@0 z@32 b@20 c@36"},
        {"float z; Texture2D t; const float a; uniform float2 b = 1; extern float c; float4 d : "
         "register(c5);\n"
         "string s = \"a\"; namespace N { float g; }",
         "z@96 a@100 b@104 c@112 d@80 N::g@116"},
        {"float z; float a[] = {1, 2, 3}; float2 b[] = {1, 2, {3, 4}}; float c;",
         "z@0 a@16 b@64 c@88"},
        {"cbuffer C { float z; Texture2D t; float a; static float n = 1; static const int K = 2; "
         "float b[K];\n"
         "struct S { float x; } s; typedef float T; T u; float f() { return 1; } SamplerState ss; "
         "float w; };",
         "z@0 a@4 b@16 s.x@48 u@52 w@56"},
        {"typedef float A[2]; cbuffer C { float z; A a[3]; float b, c[2], d; };",
         "z@0 a@16 b@100 c@112 d@132"},
        {"cbuffer C { float z; float1x3 a; float b; float3x1 c; float d; row_major float1x3 e; "
         "float f;\n"
         "row_major float3x1 g; float h; float1x1 i; float j; float1 k; float1x2 l[2]; float m; "
         "float2x1 n[2]; float o; };",
         "z@0 a@16 b@52 c@64 d@76 e@80 f@92 g@96 h@132 i@136 j@140 k@144 l@160 m@212 n@224 o@248"},
        {"cbuffer C { float z; min16float a; min16float b; float c; min16int e; min16uint f; "
         "min16float2 g; float h; };",
         "z@0 a@16 b@20 c@32 e@48 f@52 g@56 h@64"},
        {"struct A { float a, b; }; struct B : A { float c; }; struct E {}; struct D : E { float "
         "d; };\n"
         "class F : B { float3 e; }; cbuffer C { float z; B b; float x; D d; F f; float y; };",
         "z@0 b.a@16 b.b@20 b.c@24 x@28 d.d@32 f.a@48 f.b@52 f.c@56 f.e@64 y@76"},
        {"struct A { double a; float b; }; struct B : A { float c; }; StructuredBuffer<B> s;",
         "s.a@0 s.b@8 s.c@16"},
        {"struct S { float a; float2x1 m; float3x1 n; }; cbuffer C { S s; };",
         "s.a@0 s.m@4 s.n@16"},
        {"static const uint N = 30; struct S { uint a : N, b : 2, c : 1; }; S s;", "s.a@0 s.c@4"},
        {"struct E {}; struct G { float a; E e; float b; }; StructuredBuffer<G> s;", "s.a@0 s.b@4"},
        {"struct S { float a; Texture2D t; float b; }; float z; S s; float c;",
         "z@0 s.a@16 s.b@20 c@24"},
        {"enum E { A }; enum class F : uint { X }; enum G : uint64_t { Y }; cbuffer C { float z; E "
         "e; enum F f; G g; };",
         "z@0 e@4 f@8 g@16"},
        {"struct S { uint a : 3; uint b : 5; uint c : 30; float d; int e : 2; uint f : 2; }; "
         "cbuffer C { float z; S s; };",
         "z@0 s.a@16 s.c@20 s.d@24 s.e@28"},
        {"struct S { struct { float a; }; float b; }; cbuffer C { float z; S s; };",
         "z@0 s._m0.a@16 s.b@20"},
        {"template<typename T, int N = 2> struct A { T a[N]; T f() { return a[0]; } };\n"
         "template<class T> using Three = A<T, 3>; cbuffer C { float z; Three<vector<float, 2>> a; "
         "A<A<int>> b; int y; };",
         "z@0 a.a@16 b.a.a@64 y@116"},
        {"struct S; typedef struct { unsigned int2 a; dword b; snorm float c; unsigned d; } T; "
         "struct S { T t; };\n"
         "using U = struct S; ConstantBuffer<U> u;",
         "t.a@0 t.b@8 t.c@12 t.d@16"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(rows); i++)
        assert_offsets(HLSL(rows[i][0]), rows[i][1]);
}

TEST(half_has_16_bits_only_when_asked) {
    static const char code[] =
        "cbuffer C { float z; half1x3 a; half b; half3x1 c; half d; half1x1 i; half j;\n"
        "half2x1 n[2]; half o; min16float p; min16int q; };";
    assert_offsets(HLSL(code, .native_16_bit = true),
                   "z@0 a@16 b@52 c@64 d@76 i@80 j@84 n@96 o@120 p@122 q@124");
    assert_offsets(HLSL("half a, b;"), "a@0 b@4");
}

TEST(matrix_order_follows_modifiers_then_the_pragma_then_the_option) {
    assert_offsets(
        HLSL("typedef float2x3 M; typedef row_major float2x3 R; struct S { float2x3 m; };\n"
             "#pragma pack_matrix(row_major)\n"
             "typedef float2x3 M2; struct T { float2x3 m; M n; };\n"
             "cbuffer C { float z; M a; R b; S s; T t; float2x3 c;\n"
             "_Pragma(\"pack_matrix(column_major)\")\n"
             "M2 d; T t2; R r2; float2x3 e; matrix<float, 2, 3> f; row_major M g; matrix h; vector "
             "i; };"),
        "z@0 a@16 b@48 s.m@80 t.m@128 t.n@160 c@192 d@224 t2.m@256 t2.n@288 r2@320 e@352 f@400 "
        "g@448 h@480 i@544");
    assert_shader_is(must_create(HLSL("typedef float2x3 M; float2x3 a; column_major float2x3 b; "
                                      "StructuredBuffer<M> s : register(t0);",
                                      .row_major = true)),
                     "storage 0.0 s: s {s mat3x2f/12 rows[*/24] @0}\n"
                     "uniform 0.4294967295 : $Globals {a mat3x2f/16 rows @0, b mat3x2f/16 @32}\n");
    /* The pragma does not reach a template's argument. */
    assert_shader_is(
        must_create(
            HLSL("#pragma pack_matrix(row_major)\nStructuredBuffer<float2x3> s : register(t0);")),
        "storage 0.0 s: s {s mat3x2f/8[*/24] @0}\n");
}

TEST(where_the_compilers_disagree_it_does_not_choose) {
    static const char *const rows[][2] = {
        {"cbuffer C { min16float i[2]; min16float j; };",
         "1:41: j: FXC puts it at offset 20 and DXC at 32"},
        {"struct S { float a; min16float b; }; ConstantBuffer<S> s;",
         "1:32: b: FXC puts it at offset 16 and DXC at 4"},
        {"cbuffer C { bool2x2 m; float f; };", "1:30: f: FXC puts it at offset 24 and DXC at 32"},
        {"struct S { float a; row_major int1x3 m; }; S s;",
         "1:38: m: FXC puts it at offset 4 and DXC at 16"},
        {"struct E {}; cbuffer C { float z; E e; float x; };", "1:37: e: FXC and DXC differ"},
        {"struct S { float a; Texture2D t[2]; float b; }; S s;", "1:31: t: FXC and DXC"},
        {"cbuffer C { groupshared float g; };", "1:31: g: groupshared"},
        {"typedef row_major float2x3 M; StructuredBuffer<M> b;", "1:48: compilers disagree"},
        {"Texture2D t : register(t3[2]);", "1:24: FXC and DXC read t3"},
        {"#define O row_major\n#pragma pack_matrix(O)", "2:9: pack_matrix needs"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(rows); i++)
        assert_refused(HLSL(rows[i][0]), VTX_ERROR_UNSUPPORTED, rows[i][1]);
    assert_refused(HLSL("StructuredBuffer<float2x3> b;", .row_major = true), VTX_ERROR_UNSUPPORTED,
                   "1:18: compilers disagree");
    assert_refused(
        HLSL("typedef float2x3 M;\n#pragma pack_matrix(column_major)\nM m;", .row_major = true),
        VTX_ERROR_UNSUPPORTED, "3:1: compilers disagree");
}

TEST(resources_are_listed) {
    assert_resources(
        HLSL("Texture2D a[4] : register(t3); Texture2DMSArray<uint2, 4> b[] : register(t0, "
             "space1);\n"
             "SamplerState c : register(ps, s2) : register(s1) : register(vs_5_0, s3);\n"
             "SamplerComparisonState d { Filter = MIN_MAG_MIP_LINEAR; }; TextureCube<> e : "
             "register(space3);\n"
             "globallycoherent RWTexture3D<unorm float4> f : register(u[1 + 1]); Buffer<int> g; "
             "RWBuffer<float> h;\n"
             "[[vk::binding(7)]] ByteAddressBuffer i; AppendStructuredBuffer<float> j; cbuffer K "
             "{};\n"
             "RaytracingAccelerationStructure l; struct R { Texture1D t; SamplerState q; }; R r;\n"
             "sampler2D m <string name = \"x\";> = sampler_state { Texture = <a>; };",
             .stage = VTX_STAGE_FRAGMENT),
        "a texture 0.3 x4 r 2d f32\n"
        "b texture 1.0 x-1 r 2d ms array u32\n"
        "c sampler 0.2 r\n"
        "d sampler 0.-1 r depth\n"
        "e texture 3.-1 r cube f32\n"
        "f storage_texture 0.2 rw 3d f32\n"
        "g texel_buffer 0.-1 r i32\n"
        "h storage_texel_buffer 0.-1 rw f32\n"
        "i storage_buffer 0.-1 r\n"
        "j storage_buffer 0.-1 rw\n"
        "K uniform_buffer 0.-1 r\n"
        "l acceleration_structure 0.-1 r\n"
        "r.t texture 0.-1 r 1d f32\n"
        "r.q sampler 0.-1 r\n"
        "m combined_sampler 0.-1 r\n");
}

TEST(inputs_have_the_semantics_of_the_signature) {
    static const char code[] =
        "struct I { float3 p : position; float4x3 m : WORLD1; row_major float4x3 r : R; float2 "
        "uv[2] : TEXCOORD3;\n"
        "uint id : SV_VertexID; }; struct J { float a; float b : B; }; float4 vs(I i);\n"
        "float4 vs(I i, J j : OUTER2, in float k : K, out float o : O, [[vk::location(9)]] half h "
        ": H, bool b : BB,\n"
        "float1x3 v : V, inout float4 sp : SV_Position, uniform float u = 1) : SV_Position { "
        "return 0; }";
    vtx_shader *shader = must_create(HLSL(code, .stage = VTX_STAGE_VERTEX, .entry_point = "vs"));
    const vtx_entry_point *entry = vtx_shader_vertex_entry_points(shader, NULL);
    text semantics = {0};
    for (size_t i = 0; i < entry->input_count; i++)
        text_add(&semantics, "%s%u ", entry->inputs[i].semantic, entry->inputs[i].semantic_index);
    assert_string_equal(semantics.bytes,
                        "POSITION0 WORLD1 R0 TEXCOORD3 OUTER2 OUTER3 K0 H0 BB0 V0 SV_POSITION0 ");
    free(semantics.bytes);
    assert_shader_is(
        shader,
        "uniform 0.4294967295 : $Params {u f32 @0}\n"
        "vs(0 p vec3f, 1 m mat3x4f, 4 r mat4x3f, 8 uv vec2f[2], 10 a f32, 11 b f32, 12 k f32, "
        "13 h f32, 14 b u32, 15 v f32[3], 18 sp vec4f)\n");
    assert_shader_is(must_create(HLSL(code, .stage = VTX_STAGE_VERTEX)), "");
    assert_refused(HLSL(code, .stage = VTX_STAGE_VERTEX, .entry_point = "VS"), VTX_ERROR_NOT_FOUND,
                   "1:1: the entry point VS");
    assert_refused(HLSL("void main(float a) {}", .stage = VTX_STAGE_VERTEX), VTX_ERROR_PARSE,
                   "1:17: vertex input a has no semantic");
}

TEST(a_compute_shader_has_its_threads) {
    static const char code[] = "static const uint N = 4; [RootSignature(\"\")] [numthreads(N * 2, "
                               "2, 1)] void main(Unknown u) {}\n"
                               "[numthreads(M, 1, 1)] void other(void) {}";
    vtx_shader *shader = must_create(HLSL(code, .stage = VTX_STAGE_COMPUTE));
    assert_memory_equal(vtx_shader_stages(shader, NULL)->workgroup_size, ((uint32_t[]){8, 2, 1}),
                        12);
    vtx_shader_destroy(shader);
    shader = must_create(HLSL(code, .stage = VTX_STAGE_COMPUTE, .entry_point = "other"));
    assert_int_equal(vtx_shader_stages(shader, NULL)->workgroup_size[0], 0);
    vtx_shader_destroy(shader);
}

TEST(structs_are_offered_unless_no_rule_set_packs_them) {
    vtx_shader *shader = must_create(
        HLSL("namespace N { struct A { double a; float b; }; } typedef struct { float1x2 m; } T;\n"
             "struct B : N::A { float c; }; struct R { Texture2D t; float f; }; struct E {};"));
    vtx_error error;
    assert_int_equal(vtx_shader_struct(shader, "N::A", &error)->field_count, 2);
    assert_int_equal(vtx_shader_struct(shader, "T", &error)->fields[0].array[0], 2);
    assert_fails(vtx_shader_struct(shader, "B", &error), error, VTX_ERROR_UNSUPPORTED,
                 "2:8: no rule set alone");
    assert_fails(vtx_shader_struct(shader, "R", &error), error, VTX_ERROR_UNSUPPORTED, "resource");
    assert_fails(vtx_shader_struct(shader, "E", &error), error, VTX_ERROR_UNSUPPORTED,
                 "no numbers");
    vtx_shader_destroy(shader);
}

TEST(what_is_not_needed_cannot_fail_it) {
    assert_offsets(
        HLSL("interface I { float f(); }; class K : I { float a; float f() { return a; } static "
             "float s; };\n"
             "struct [raypayload] P { float4 c : read(caller) : write(miss); RayDesc r; int ?; };\n"
             "struct V { float v; V operator+(V o) { return o; } float operator()(int i) const; "
             "float operator[](int i) { return v; } };\n"
             "template<typename T> T twice(T x) { return x; } template<typename T> struct Z {}; "
             "template<> struct Z<int> {};\n"
             "static Unknown u = make<1, 2>(); groupshared Unknown g[N]; typedef Unknown<3> Alias; "
             "_Static_assert(1, \"\");\n"
             "vector<float, 3> V::later(int a[2]) : SEMANTIC { '}' } RaytracingPipelineConfig "
             "config = {1};\n"
             "technique11 T <int a = 1;> { pass P { SetVertexShader(x); } }\n"
             "cbuffer C { V v; float sample; };"),
        "v.v@0 sample@4");
}

TEST(what_cannot_be_worked_out_is_refused) {
    static const struct {
        const char *code;
        vtx_status status;
        const char *start;
    } rows[] = {
        {"Light light;", VTX_ERROR_PARSE, "1:1: Light is no known type"},
        {"StructuredBuffer<Light> l;", VTX_ERROR_PARSE, "1:18: Light is no known type"},
        {"struct S : Base { float a; }; S s;", VTX_ERROR_PARSE, "1:12: Base is no known type"},
        {"struct S { PRECISE float a; }; S s;", VTX_ERROR_PARSE, "1:12: PRECISE is no known type"},
        {"CBUFFER_START(C) float a; CBUFFER_END", VTX_ERROR_PARSE,
         "1:1: CBUFFER_START is no known type"},
        {"cbuffer C { MEMBERS; };", VTX_ERROR_PARSE, "1:13: MEMBERS is no known type"},
        {"cbuffer C : REGISTER(b0) {};", VTX_ERROR_PARSE, "1:13: REGISTER(...) is not register"},
        {"cbuffer C : register(SLOT) {};", VTX_ERROR_PARSE, "1:22: SLOT is no register"},
        {"Texture2D t SLOT(0) float a;", VTX_ERROR_PARSE, "1:13: SLOT(...) starts no known"},
        {"Texture2D t SLOT(0);", VTX_ERROR_PARSE, "1:13: "},
        {"cbuffer C { float a : packoffset(c0.q); };", VTX_ERROR_PARSE,
         "1:37: expected x, y, z or w"},
        {"cbuffer C { float3 a : packoffset(c0.z); };", VTX_ERROR_UNSUPPORTED,
         "1:20: a: at offset 8"},
        {"struct S { float a : packoffset(c1); }; S s;", VTX_ERROR_PARSE,
         "1:18: packoffset is only"},
        {"struct S { S s; }; S s;", VTX_ERROR_PARSE, "1:14: struct S is not complete"},
        {"struct A { int a; }; struct B : A, A {}; B b;", VTX_ERROR_UNSUPPORTED,
         "1:36: only one complete struct"},
        {"vector<float, 8> v;", VTX_ERROR_UNSUPPORTED, "1:15: vectors of more than 4"},
        {"template<class T> struct Z { T a; }; template<> struct Z<int> {}; Z<int> z;",
         VTX_ERROR_UNSUPPORTED, "1:56: template Z is specialized"},
        {"float2 a[] = {1, 2, 3};", VTX_ERROR_PARSE, "1:14: the values do not fill"},
        {"cbuffer C { float a;", VTX_ERROR_PARSE, "1:21: expected a name, not the end"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(rows); i++)
        assert_refused(HLSL(rows[i].code), rows[i].status, rows[i].start);
}

TEST(a_missing_semicolon_never_hides_the_next_declaration) {
    static const char *const firsts[] = {"static const float PI = 3.14", "float2 v = float2(1, 2)",
                                         "static int i = (1 + 2)", "groupshared float tile[4]",
                                         "static const int A[] = {1}"};
    static const char *const seconds[] = {"cbuffer C { float a; };", "StructuredBuffer<int> b;",
                                          "float4 tint;"};
    for (size_t i = 0; i < VTX_COUNTOF(firsts) * VTX_COUNTOF(seconds); i++) {
        char code[128];
        snprintf(code, sizeof code, "%s\n%s", firsts[i / VTX_COUNTOF(seconds)],
                 seconds[i % VTX_COUNTOF(seconds)]);
        assert_refused(HLSL(code), VTX_ERROR_PARSE, "2:1: expected ;");
    }
    assert_refused(HLSL("typedef float3 V\ncbuffer C { float a; };"), VTX_ERROR_PARSE,
                   "2:1: expected ;");
    assert_offsets(
        HLSL("static const float A = (float)(int) f(1) * (My::T) x, B = unsigned int(g());"
             "static float C = vector<unsigned int, 2>(1, 2).x + 1.#INF;"
             "static const [[vk::ext_builtin_input(1)]] uint D;"
             "VertexShader vs = compile vs_2_0 main(); cbuffer E { float e; };"),
        "e@0");
}

/* Shader Model 6.6 keeps each of these in a uint. */
TEST(packed_bytes_take_one_word) {
    assert_offsets(HLSL("cbuffer C { uint8_t4_packed a; int8_t4_packed b; float c; };"),
                   "a@0 b@4 c@8");
}

TEST(messages_say_what_to_do) {
    vtx_shader *shader = must_create(
        HLSL("struct E { float a; float3 b; }; StructuredBuffer<E> B : register(t0);"
             "cbuffer C : register(b0) { float c; }; void main(float2 t : TEXCOORD1) {}",
             .stage = VTX_STAGE_VERTEX));
    vtx_error error;
    assert_fails(vtx_shader_check_block(shader, "B", vtx_shader_layout(shader, "E", NULL), &error),
                 error, VTX_ERROR_MISMATCH, "check ours against E");
    assert_fails(vtx_shader_check_semantics(
                     shader, NULL, &(vtx_input_element){"TEXCOORD1", 0, VTX_VEC2F}, 1, &error),
                 error, VTX_ERROR_MISMATCH, "TEXCOORD1 with index 0");
    assert_fails(vtx_check_pipeline(&(vtx_pipeline_shader){shader, NULL}, 1, NULL, &error), error,
                 VTX_ERROR_MISMATCH, "binding 0.0", "Direct3D");
    vtx_shader_destroy(shader);
}

int run_hlsl_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffers_have_their_kinds_and_places),
        cmocka_unit_test(members_are_placed_as_the_compilers_place_them),
        cmocka_unit_test(half_has_16_bits_only_when_asked),
        cmocka_unit_test(matrix_order_follows_modifiers_then_the_pragma_then_the_option),
        cmocka_unit_test(where_the_compilers_disagree_it_does_not_choose),
        cmocka_unit_test(resources_are_listed),
        cmocka_unit_test(inputs_have_the_semantics_of_the_signature),
        cmocka_unit_test(a_compute_shader_has_its_threads),
        cmocka_unit_test(structs_are_offered_unless_no_rule_set_packs_them),
        cmocka_unit_test(what_is_not_needed_cannot_fail_it),
        cmocka_unit_test(what_cannot_be_worked_out_is_refused),
        cmocka_unit_test(a_missing_semicolon_never_hides_the_next_declaration),
        cmocka_unit_test(packed_bytes_take_one_word),
        cmocka_unit_test(messages_say_what_to_do),
    };
    return RUN_NAMED_TESTS("hlsl", tests, NULL, NULL);
}
