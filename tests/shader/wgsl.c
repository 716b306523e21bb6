/* WGSL that is read. */
#include "checks.h"
#include "suites.h"
#include "support/cases.h"

#include <stdlib.h>

/* Worked out from the specification's table of alignments and sizes. */
static const char scene[] =
    "uniform 0.0 scene: Scene {view_projection mat4x4f/16 @0, "
    "lights Light {position vec3f @0, radius f32 @12, color vec3f @16}[4/32] @64, "
    "größe vec2f @192, time f32 @208, fog vec3h @240}\n"
    "storage 0.1 bones: bones {bones mat4x4f/16[*/64] @0}\n"
    "storage 1.2 particles: Particles {alive u32 @0, cells vec2i[3/16][2/8] @8, "
    "items Particle {position vec3f @0, age f32 @12, spin mat2x2f/8 @16}[*/32] @64}\n"
    "uniform 2.0 tint: tint {tint vec4f @0}\n"
    "vs_main(0 position vec3f, 1 uv vec2f, 2 bone u32)\n"
    "vs_full_screen()\n";

static text scene_source(void) {
    return text_from_file(SAMPLES_DIR "/scene.wgsl");
}

TEST(a_whole_shader_is_read) {
    const text source = scene_source();
    vtx_shader *shader = must_read_wgsl(source.bytes);
    free(source.bytes);
    assert_int_equal(vtx_shader_layout(shader, "scene", NULL)->rules, VTX_RULES_WGSL_UNIFORM);
    assert_int_equal(vtx_shader_layout(shader, "bones", NULL)->rules, VTX_RULES_WGSL_STORAGE);
    assert_shader_is(shader, scene);
}

TEST(the_way_a_file_is_saved_changes_nothing) {
    static const struct {
        const char *start;
        char old;
        const char *replacement;
    } ways[] = {
        {"\xef\xbb\xbf", '\n', "\n"},
        {"", '\n', "\r\n"},
        {"", '\n', "\r"},
        {"", '\n', "\xe2\x80\xa8"},
        {"", '\n', "\xc2\x85"},
        {"", '\n', " \t\f\n\xef\xbb\xbf"},
        {"", ' ', "\t"},
        {"", ' ', "\xe2\x80\x8e"},
        {"", ' ', "/* a /**/ b */"},
        {"// \xa9 in Latin-1\n", ',', " , "},
        {"/* \xf0\x9f\x8e\xa8 */", ';', ";;"},
    };
    const text source = scene_source();
    for (size_t i = 0; i < VTX_COUNTOF(ways); i++) {
        text saved = {0};
        text_add(&saved, "%s", ways[i].start);
        for (const char *next = source.bytes; *next; next++) {
            if (*next == ways[i].old)
                text_add(&saved, "%s", ways[i].replacement);
            else
                text_add(&saved, "%c", *next);
        }
        assert_shader_is(must_read_wgsl(saved.bytes), scene);
        free(saved.bytes);
    }
    assert_shader_is(must_read(read_wgsl, source.bytes, source.size + 1), scene);
    free(source.bytes);
}

TEST(a_shader_may_be_empty) {
    assert_shader_is(must_read(read_wgsl, NULL, 0), "");
    assert_shader_is(must_read_wgsl("// no line break follows"), "");
}

TEST(binding_arrays_and_immediates) {
    const text source = text_from_file(SAMPLES_DIR "/constants.wgsl");
    assert_shader_is(must_read_wgsl(source.bytes),
                     "storage 0.0 x2 tables: Table {first f32 @0, rows vec4u[2/48][3/16] @48}\n"
                     "push 0.0 table: Table {first f32 @0, rows vec4u[2/48][3/16] @48}\n");
    free(source.bytes);
    assert_shader_is(must_read_wgsl("struct S { a: f32 } var<push_constant> p: u32;"
                                    "@group(1) @binding(2) var<storage> s: binding_array<S>;"),
                     "push 0.0 p: p {p u32 @0}\nstorage 1.2 x* s: S {a f32 @0}\n");
}

TEST(a_declaration_hides_a_predeclared_name) {
    assert_shader_is(must_read_wgsl("struct vec2f { 名前: vec4h } alias f32 = i32;"
                                    "struct S { a: vec2f, b: vec2<f32>, f32: f32 }"
                                    "@group(0) @binding(0) var<storage> s: S;"),
                     "storage 0.0 s: S {a vec2f {名前 vec4h @0} @0, b vec2i @8, f32 i32 @16}\n");
}

TEST(templates_close_before_other_symbols) {
    assert_shader_is(must_read_wgsl("const a: vec2<u32>=vec2<u32>(1,2); const b = a.x<a.y;"
                                    "var<immediate>s:array<vec2<f32,>,select(1,(8>>1),b),>;"),
                     "push 0.0 s: s {s vec2f[4/8] @0}\n");
}

TEST(templates_are_found_by_their_brackets_and_not_by_name) {
    assert_shader_is(
        must_read_wgsl("const texture_count = 4; const_assert texture_count < 16;"
                       "const vec2 = 1; const ptr = select(2, 3, vec2 < 2 && 5 > vec2);"
                       "const a = select(1, 2, (ptr < 9) == (4 >= ptr)) << 1;"
                       "const b = bitcast<array<i32, (1 > 0) << 2>>(ptr <= 1, a != 2);"
                       "var<immediate> s: array<f32, a + vec3<i32>(ptr)[1]>;"),
        "push 0.0 s: s {s f32[7/4] @0}\n");
}

TEST(a_uniform_may_need_the_standard_layout) {
    const char *const source = "requires uniform_buffer_standard_layout;"
                               "@group(0) @binding(0) var<uniform> w: array<f32, 4>;";
    assert_shader_is(must_read_wgsl(source), "uniform 0.0 w: w {w f32[4/4] @0}\n");
    vtx_shader *without = must_read_wgsl(strchr(source, '@'));
    const vtx_limits limits = vtx_api_limits(VTX_API_WEBGPU);
    vtx_error error;
    assert_fails(vtx_check_uniform_layout(vtx_shader_layout(without, "w", NULL), &limits, &error),
                 error, VTX_ERROR_UNSUPPORTED, "uniform_buffer_standard_layout");
    assert_shader_is(without, "uniform 0.0 w: w {w f32[4/4] @0}\n");
}

static void assert_evaluates(const char *expression, uint32_t expected) {
    text source = {0};
    text_add(&source,
             "const N = 6; const U: u32 = 7; const V = vec4(1, 2i, vec2(3, 4)); alias I = i32;"
             "@group(0) @binding(%s) var<storage> s: f32;",
             expression);
    vtx_shader *shader = must_read_wgsl(source.bytes);
    const uint32_t found = vtx_shader_blocks(shader, NULL)->binding;
    if (found != expected)
        fail_msg("%s is %u, not %u", expression, found, expected);
    vtx_shader_destroy(shader);
    free(source.bytes);
}

/* The C compiler gives the expected value. */
#define AS_IN_C(expression) assert_evaluates(#expression, expression)

TEST(constant_expressions) {
    AS_IN_C(1 + 2 * 3 - 4 / 2);
    AS_IN_C(20 - 5 - 3);
    AS_IN_C(0x1F + 0X0a + 0x1e);
    AS_IN_C(10 + -7 / 2);
    AS_IN_C(10 + -7 % 4);
    AS_IN_C(10 - -3 * -2 + -1 - -1);
    AS_IN_C((1 << 4) | (0xff >> 6));
    AS_IN_C(10 + (-9 >> 1));
    AS_IN_C((12 & 10) + (12 ^ 10) + ~-3);
    AS_IN_C(0x100000000 / 0x1000000);
    assert_evaluates("~0u >> 28u", 15);
    assert_evaluates("4294967295u + 3u", 2);
    assert_evaluates("(2147483647i + 1i) / -65536", 32768);
    assert_evaluates("(-1 << 63) / -0x4000000000000000", 2);
    assert_evaluates("N * U", 42);
    assert_evaluates("u32(-1i) >> 30", 3);
    assert_evaluates("I(4294967295u) + 2 + i32()", 1);
    assert_evaluates("u32(bool(N)) + u32(bool(0u))", 1);
    assert_evaluates("V.w * 10 + V[1]", 42);
    assert_evaluates("(V * 2 + V).bgr.x", 9);
    assert_evaluates("(2 * vec3u(5)).z + vec2<u32>().y", 10);
    assert_evaluates("vec2u(V.zw).y", 4);
    assert_evaluates("min(N, 4) * 10 + max(N, 4)", 46);
    assert_evaluates("clamp(N, 1, 3) * 10 + clamp(N, 8, 9)", 38);
    assert_evaluates("abs(-5) + abs(5i)", 10);
    assert_evaluates("select(V, V * 10, V > vec4(2)).y + select(V, V * 10, true).z", 32);
    assert_evaluates("i32(true && !false) + 2 * i32(false || false) + 4 * i32(true != false)", 5);
}

TEST(comparisons) {
    static const char *const operators[] = {"<", "<=", ">", ">=", "==", "!="};
    for (int a = -1; a <= 1; a++) {
        const bool outcomes[] = {(a < 0), a <= 0, (a > 0), a >= 0, a == 0, a != 0};
        for (size_t i = 0; i < VTX_COUNTOF(operators); i++) {
            char expression[32];
            snprintf(expression, sizeof expression, "u32(%d %s 0)", a, operators[i]);
            assert_evaluates(expression, outcomes[i]);
        }
    }
}

static void write_type(text *to, const vtx_field *field, size_t dimension) {
    const vtx_type_info info = vtx_type_describe(field->type);
    if (dimension < VTX_MAX_ARRAY_RANK && field->array[dimension] != 0) {
        text_add(to, "array<");
        write_type(to, field, dimension + 1);
        if (field->array[dimension] != VTX_RUNTIME_SIZED)
            text_add(to, ", %u", field->array[dimension]);
        text_add(to, ">");
    } else if (field->nested) {
        text_add(to, "%s", field->nested->name);
    } else if (info.columns > 1) {
        text_add(to, "mat%ux%u<%s>", info.columns, info.rows, vtx_type_name(info.scalar));
    } else if (info.rows > 1) {
        text_add(to, "vec%u<%s>", info.rows, vtx_type_name(info.scalar));
    } else {
        text_add(to, "%s", vtx_type_name(info.scalar));
    }
}

static text write_case(const layout_case *next) {
    text source = {0};
    text_add(&source, "enable f16;\n@group(0) @binding(0) var<%s> block: %s;\n",
             next->rules == VTX_RULES_WGSL_UNIFORM ? "uniform" : "storage", next->root->name);
    for (size_t s = next->struct_count; s-- > 0;) {
        const vtx_struct_desc *desc = &next->structs[s].desc;
        text_add(&source, "struct %s {\n", desc->name);
        for (size_t f = 0; f < desc->field_count; f++) {
            const vtx_field *field = &desc->fields[f];
            if (field->align != 0)
                text_add(&source, "@align(%u) ", field->align);
            if (field->size != 0)
                text_add(&source, "@size(%u) ", field->size);
            text_add(&source, "%s: ", field->name);
            write_type(&source, field, 0);
            text_add(&source, ",\n");
        }
        text_add(&source, "}\n");
    }
    return source;
}

static void check_cases(vtx_rules rules) {
    static layout_case next;
    size_t count = 0;
    FILE *file = cases_open(rules);
    for (; cases_next(file, &next); count++) {
        const text source = write_case(&next);
        vtx_error error = {0};
        vtx_shader *shader = read_wgsl(source.bytes, source.size, NULL, &error);
        const vtx_layout *layout = vtx_shader_layout(shader, "block", NULL);
        /* The cases were made without the standard layout, which a uniform falls back to. */
        const bool follows_rules = layout && layout->rules == rules;
        if (next.rejected ? follows_rules : !follows_rules || !case_agrees(&next, layout))
            fail_msg("%s: %s\n%s", next.id, error.message, source.bytes);
        assert_true(!next.rejected || strstr(error.message, "expected") == NULL);
        vtx_shader_destroy(shader);
        free(source.bytes);
    }
    fclose(file);
    assert_int_equal(count, 400);
}

TEST(short_circuits_long_shifts_and_floats) {
    assert_evaluates("select(1, 2, N != 6 && 8 / (N - 6) > 1)", 1);
    assert_evaluates("select(1, 2, N == 6 || 8 / (N - 6) > 1 || missing)", 2);
    assert_evaluates("select(1, 2, N == 6 && U == 7)", 2);
    assert_evaluates("(8 >> 64) + (0 << 99) - (-8 >> 70)", 1);
    assert_evaluates("u32(2.5) + u32(floor(f32(U) / 2)) + u32(vec2f(1, 4.5).y) + u32(-1.0)", 9);
}

TEST(the_compilers_cases_read_back_from_source) {
    check_cases(VTX_RULES_WGSL_UNIFORM);
    check_cases(VTX_RULES_WGSL_STORAGE);
}

TEST(every_truncation_is_safe) {
    const text source = scene_source();
    const size_t accepted = check_every_truncation(read_wgsl, source.bytes, source.size);
    assert_in_range(accepted, 1, source.size / 4); /* those that end between declarations */
    free(source.bytes);
}

TEST(each_allocation_may_fail) {
    const text source = scene_source();
    check_every_allocation(read_wgsl, source.bytes, source.size);
    free(source.bytes);
}

int run_wgsl_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_shader_is_read),
        cmocka_unit_test(the_way_a_file_is_saved_changes_nothing),
        cmocka_unit_test(a_shader_may_be_empty),
        cmocka_unit_test(binding_arrays_and_immediates),
        cmocka_unit_test(a_declaration_hides_a_predeclared_name),
        cmocka_unit_test(templates_close_before_other_symbols),
        cmocka_unit_test(short_circuits_long_shifts_and_floats),
        cmocka_unit_test(templates_are_found_by_their_brackets_and_not_by_name),
        cmocka_unit_test(a_uniform_may_need_the_standard_layout),
        cmocka_unit_test(constant_expressions),
        cmocka_unit_test(comparisons),
        cmocka_unit_test(the_compilers_cases_read_back_from_source),
        cmocka_unit_test(every_truncation_is_safe),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return RUN_NAMED_TESTS("wgsl", tests, NULL, NULL);
}
