/* The check of a block looks at where each number is, however the two sides group them. */
#include "checks.h"
#include "suites.h"
#include "support/random.h"
#include "support/stack.h"

#include <stdio.h>
#include <stdlib.h>

#define HELPERS                                                                                    \
    "struct P { tint: vec4f, gain: f32 } struct Q { p: P } struct A { a: f32 } struct B { b: f32 " \
    "}"                                                                                            \
    "struct Mat4 { x_axis: vec4f, y_axis: vec4f, z_axis: vec4f, w_axis: vec4f }"                   \
    "struct Odd { x_axis: vec4f, y_axis: vec4f, z_axis: vec4u, w_axis: vec4f }"                    \
    "struct Xy { x: f32, y: f32 } struct Yx { y: f32, x: f32 } struct Fog { color: vec4f }"        \
    "struct BigYx { Y: f32, X: f32 }"                                                              \
    "struct Lights { count: u32, items: array<f32, 3> } struct Wide { @size(16) x: f32, y: f32 }"

static vtx_shader *block_of(const char *members) {
    text source = {0};
    text_add(&source, HELPERS "struct S { %s }\n@group(0) @binding(0) var<storage> s: S;", members);
    vtx_shader *shader = must_read_wgsl(source.bytes);
    free(source.bytes);
    return shader;
}

/* `message` is NULL if the two must agree. The verdict is the same both ways. */
static void compare_members(const char *our_members, const char *their_members,
                            const char *message) {
    vtx_shader *ours = block_of(our_members);
    vtx_shader *theirs = block_of(their_members);
    vtx_error error = {0};
    const bool agree =
        vtx_shader_check_block(theirs, "s", vtx_shader_layout(ours, "s", NULL), &error);
    if (agree != !message || strcmp(error.message, message ? message : "") != 0)
        fail_msg("{%s} against {%s}: \"%s\"", our_members, their_members, error.message);
    assert_int_equal(vtx_shader_check_block(ours, "s", vtx_shader_layout(theirs, "s", NULL), NULL),
                     agree);
    vtx_shader_destroy(ours);
    vtx_shader_destroy(theirs);
}

TEST(structs_that_only_group_or_spell_out_are_looked_through) {
    static const char *const pairs[][2] = {
        {"tint: vec4f, gain: f32", "p: P"},
        {"color: vec4f, strength: f32", "q: Q"},
        {"m: mat4x4f", "m: Mat4"},
        {"m: array<mat4x4f, 9>", "m: array<Mat4, 9>"},
        {"m: mat4x3f", "columns: array<vec3f, 4>"},
        {"w: array<f32, 3>", "a: f32, b: f32, c: f32"},
        {"size: vec2f, x: f32, y: f32", "size: Xy, position: Xy"},
        {"position: vec3f, radius: f32", "sphere: vec4f"},
        {"a: f32, b: f32", "first: A, second: B"},
        {"base: vec4f, fog: Fog", "base: vec4f, color: vec4f"},
        {"color: vec4f, fog: Fog", "color: vec4f, fog_color: vec4f"},
        {"count: u32, lights: array<f32, 3>", "lights: Lights"},
        {"a: array<array<f32, 20000>, 20000>", "a: array<vec4f, 100000000>"},
        {"a: array<vec2f, 200000000>", "first: f32, rest: array<Xy, 199999999>, last: f32"},
        {"n: vec4f, a: array<vec4f>", "all: array<f32>"},
        {"a: f32, _pad: u32, b: vec2f", "first: A, _m1: f32, c: Xy"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(pairs); i++)
        compare_members(pairs[i][0], pairs[i][1], NULL);
}

TEST(a_real_difference_is_named_by_our_path) {
    static const char *const cases[][3] = {
        {"tint: vec4f, gain: u32", "q: Q",
         "s.gain: u32 in ours, but f32 in the shader, at offset 16"},
        {"q: Q", "tint: vec4f",
         "s.q.p.gain: f32 at offset 16 in ours, but missing from the shader"},
        {"tint: vec4f", "p: P", "s.p.gain: f32 at offset 16 in the shader, but missing from ours"},
        {"tint: vec4f, @align(32) gain: f32", "p: P",
         "s.gain: offset 32 in ours, but 16 in the shader"},
        {"tint: vec3f, more: vec4f", "p: Fog, more: vec4f",
         "s.tint: vec3f in ours, but vec4f in the shader, at offset 0"},
        {"m: mat4x4f", "m: Odd", "s.m: mat4x4f in ours, but vec4u in the shader, at offset 32"},
        {"m: mat3x4f", "m: Mat4",
         "s.m.w_axis: vec4f at offset 48 in the shader, but missing from ours"},
        {"m: mat4x4f", "m: array<mat2x4f, 2>",
         "s.m: mat4x4f in ours, but mat2x4f[2] in the shader, at offset 0"},
        {"view: mat4x4f, world: mat4x4f", "world: Mat4, view: Mat4",
         "s.view: offset 0 in ours, but 64 in the shader"},
        {"x: f32, y: f32", "v: Yx", "s.x: offset 0 in ours, but 4 in the shader"},
        {"b: f32, a: f32", "first: A, second: B", "s.a: offset 4 in ours, but 0 in the shader"},
        {"v: array<Xy, 5>", "v: array<Yx, 5>", "s.v[0].x: offset 0 in ours, but 4 in the shader"},
        {"v: array<Xy, 5>", "v: array<Wide, 5>",
         "s.v[0].y: offset 4 in ours, but 16 in the shader"},
        {"w: array<f32, 3>", "a: f32, b: f32, c: u32",
         "s.w[2]: f32[3] in ours, but u32 in the shader, at offset 8"},
        {"w: array<f32, 300>", "w: array<f32, 301>",
         "s.w: f32[300] in ours, but f32[301] in the shader, at offset 0"},
        {"w: array<Xy, 300>", "w: array<Xy>",
         "s.w: struct[300] in ours, but struct[] in the shader, at offset 0"},
        {"w: array<f32>", "w: array<vec3f>",
         "s.w: f32[] in ours, but vec3f[] in the shader, at offset 0"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++)
        compare_members(cases[i][0], cases[i][1], cases[i][2]);
}

static void check_one_field(vtx_field field, const char *their_members, const char *words) {
    vtx_layout *ours =
        vtx_layout_create(&(vtx_struct_desc){"", &field, 1, 0}, VTX_RULES_STD430, NULL, NULL);
    vtx_shader *shader = block_of(their_members);
    vtx_error error;
    if (words)
        assert_fails(vtx_shader_check_block(shader, "s", ours, &error), error, VTX_ERROR_MISMATCH,
                     words);
    else
        assert_succeeds(vtx_shader_check_block(shader, "s", ours, &error), error);
    assert_false(vtx_layout_match(ours, vtx_shader_layout(shader, "s", NULL), NULL));
    vtx_shader_destroy(shader);
    vtx_layout_destroy(ours);
}

TEST(matrix_order_and_carriers) {
    const vtx_field by_rows = {"m", VTX_MAT4X4F, .row_major = true};
    check_one_field(by_rows, "m: mat4x4f",
                    "s.m: row-major in ours, but column-major in the shader");
    check_one_field(by_rows, "m: Mat4", "s.m: row-major in ours, but column-major in the shader");
    check_one_field(by_rows, "rows: array<vec4f, 4>", NULL);
    check_one_field((vtx_field){"c", VTX_UNORM8X4, .array = {4}}, "c: vec4u", NULL);
    check_one_field((vtx_field){"c", VTX_UNORM8X4, .array = {4}}, "c: vec4f",
                    "unorm8x4[4] in ours");
    check_one_field((vtx_field){"on", .type = VTX_VEC2B}, "a: u32, b: u32", NULL);
}

TEST(a_struct_inside_a_block_is_found_and_checked) {
    vtx_shader *shader = block_of("q: Q, v: array<Wide, 2>");
    assert_string_equal(vtx_shader_layout(shader, "P", NULL)->members[1].name, "gain");
    vtx_error error;
    assert_fails(vtx_shader_layout(shader, "Fog", &error), error, VTX_ERROR_NOT_FOUND, "Fog");
    const vtx_field fields[] = {{"x", .type = VTX_F32}, {"y", VTX_F32, .offset = 16}};
    vtx_layout *right =
        vtx_layout_create(&(vtx_struct_desc){"", fields, 2, 0}, VTX_RULES_STD430, NULL, NULL);
    vtx_layout *padded = layout_struct(fields, 2, NULL);
    assert_succeeds(vtx_shader_check_block(shader, "Wide", right, &error), error);
    assert_fails(vtx_shader_check_block(shader, "Wide", padded, &error), error, VTX_ERROR_MISMATCH,
                 "Wide: stride 32 in ours, but 20 in the shader's array");
    vtx_layout_destroy(right);
    vtx_layout_destroy(padded);
    vtx_shader_destroy(shader);
}

TEST(two_shaders_blocks_are_compared_with_their_origins) {
    vtx_shader *a = block_of("x: f32,\n  y: u32");
    vtx_shader *b = block_of("v: Xy");
    vtx_compared_block first = {vtx_shader_blocks(a, NULL), "a.wgsl", NULL};
    vtx_compared_block second = {vtx_shader_blocks(b, NULL), NULL, NULL};
    vtx_error error;
    assert_true(vtx_check_blocks(&first, &first, NULL));
    assert_fails(vtx_check_blocks(&first, &second, &error), error, VTX_ERROR_MISMATCH,
                 "s.y: u32 in a.wgsl, but f32 in the second");
    assert_int_equal(vtx_shader_member_origin(a, first.member).line, 2);
    assert_int_equal(vtx_shader_member_origin(a, first.member).column, 3);
    assert_int_equal(vtx_shader_member_origin(b, second.member).line, 1);
    assert_int_equal(vtx_shader_member_origin(a, second.member).line, 0);
    assert_int_equal(vtx_shader_member_origin(NULL, second.member).line, 0);
    assert_fails(vtx_check_blocks(&first, NULL, &error), error, VTX_ERROR_ARGUMENT, "NULL");
    vtx_shader_destroy(a);
    vtx_shader_destroy(b);
}

/* Structs nested as deeply as they can be, around arrays of `leaf`. */
static vtx_shader *deep_block(char member, const char *leaf) {
    text source = {0};
    text_add(&source, "alias S0 = array<array<%s, 3>, 2>;", leaf);
    for (int i = 1; i <= VTX_MAX_NESTING; i++)
        text_add(&source, "struct S%d { %c: array<S%d, %d> }", i, member, i - 1, i % 3 ? 1 : 2);
    text_add(&source, "@group(0) @binding(0) var<storage> s: S%d;", VTX_MAX_NESTING);
    vtx_shader *shader = must_read_wgsl(source.bytes);
    free(source.bytes);
    return shader;
}

typedef struct deep_check {
    vtx_shader *ours, *theirs;
    vtx_error error;
} deep_check;

static void check_deep_blocks(void *context) {
    deep_check *check = context;
    vtx_shader_check_block(check->theirs, "s", vtx_shader_layout(check->ours, "s", NULL),
                           &check->error);
}

TEST(the_deepest_difference_is_named_within_the_promised_stack) {
    deep_check check = {deep_block('a', "f32"), deep_block('b', "u32"), {0}};
#ifdef MEASURES_STACK
    assert_in_range(stack_bytes_of(check_deep_blocks, &check), 1, PROMISED_STACK_BYTES);
#else
    check_deep_blocks(&check);
#endif
    check_error(
        &check.error, VTX_ERROR_MISMATCH,
        (const char *const[]){"...a[0].a[0]", ".a: f32[1][2][3] in ours, but u32[1][2][3]", NULL},
        __FILE__, __LINE__);
    vtx_shader_destroy(check.ours);
    vtx_shader_destroy(check.theirs);
}

/* ---- Random groupings of one row of 4-byte slots, each of a type or empty ---- */

enum {
    SLOTS = 48,
    MOST_FIELDS = 8 * SLOTS
};

typedef struct grouping {
    const vtx_type *slots;
    rng *random;
    char prefix;
    size_t field_count, struct_count;
    vtx_field fields[MOST_FIELDS][6];
    vtx_struct_desc structs[MOST_FIELDS];
    char names[6 * MOST_FIELDS][8];
} grouping;

static bool repeats(const vtx_type *slots, uint32_t first, uint32_t end, uint32_t period) {
    for (uint32_t i = first + period; i < end; i++)
        if (slots[i] != slots[i - period])
            return false;
    return (end - first) % period == 0;
}

static const vtx_struct_desc *group_slots(grouping *g, uint32_t first, uint32_t end);

/* A field for these slots. It has neither a type nor a struct if they are all empty. */
static vtx_field field_for_slots(grouping *g, uint32_t first, uint32_t end) {
    vtx_field field = {.name = g->names[g->field_count]};
    snprintf(g->names[g->field_count], sizeof g->names[0], "%c%u", g->prefix,
             (unsigned)(uint16_t)g->field_count);
    g->field_count++;
    for (uint32_t rank = 0; rank < 2; rank++)
        for (uint32_t period = 1; period < end - first && field.array[rank] == 0; period++)
            if (repeats(g->slots, first, end, period) && (rank == 0 || field.array[0] != 0) &&
                rng_one_in(g->random, 2)) {
                field.array[rank] = (end - first) / period;
                field.array_stride[rank] = 4 * period;
                end = first + period;
            }
    if (end - first <= 4 && repeats(g->slots, first, end, 1))
        field.type = VTX_VEC(g->slots[first], end - first);
    else
        field.nested = group_slots(g, first, end);
    return field;
}

/* Cuts two or more slots into two to six fields. NULL if they are all empty. */
static const vtx_struct_desc *group_slots(grouping *g, uint32_t first, uint32_t end) {
    vtx_field *fields = g->fields[g->struct_count];
    vtx_struct_desc *desc = &g->structs[g->struct_count++];
    *desc = (vtx_struct_desc){.fields = fields};
    for (uint32_t at = first, part = 0; at < end; part++) {
        const uint32_t length =
            part == 5 ? end - at : 1 + rng_below(g->random, end - at - (part == 0));
        vtx_field field = field_for_slots(g, at, at + length);
        field.offset = 4 * (at - first);
        if (field.type != VTX_TYPE_NONE || field.nested)
            fields[desc->field_count++] = field;
        at += length;
    }
    return desc->field_count > 0 ? desc : NULL;
}

static vtx_layout *group_at_random(const vtx_type *slots, rng *random, char prefix) {
    static grouping g;
    g.slots = slots;
    g.random = random;
    g.prefix = prefix;
    g.field_count = g.struct_count = 0;
    vtx_error error;
    vtx_layout *layout =
        vtx_layout_create(group_slots(&g, 0, SLOTS), VTX_RULES_EXPLICIT, NULL, &error);
    assert_succeeds(layout, error);
    return layout;
}

TEST(random_groupings_agree_exactly_when_their_slots_do) {
    static const vtx_type types[] = {VTX_F32, VTX_U32, VTX_TYPE_NONE};
    rng random = {.state = 12};
    for (int round = 0; round < 3000; round++) {
        vtx_type slots[2][SLOTS];
        const uint32_t period = 1 + rng_below(&random, 6);
        for (uint32_t i = 0; i < SLOTS; i++)
            slots[0][i] =
                i >= period ? slots[0][i - period] : types[rng_below(&random, i > 0 ? 3 : 2)];
        memcpy(slots[1], slots[0], sizeof slots[0]);
        slots[1][rng_below(&random, SLOTS)] = types[rng_below(&random, 3)];
        vtx_layout *ours = group_at_random(slots[0], &random, 'a');
        vtx_layout *theirs = group_at_random(slots[1], &random, 'b');
        vtx_compared_block sides[2] = {{&(vtx_block){"", .layout = ours}, NULL, NULL},
                                       {&(vtx_block){"", .layout = theirs}, NULL, NULL}};
        vtx_error error = {0};
        const bool agree = vtx_check_blocks(&sides[0], &sides[1], &error);
        assert_int_equal(agree, memcmp(slots[0], slots[1], sizeof slots[0]) == 0);
        error.message[strcspn(error.message, ":")] = '\0';
        vtx_member found;
        if (!agree &&
            !vtx_layout_find(sides[0].member ? ours : theirs, error.message, &found, NULL))
            fail_msg("round %d: \"%s\" is no path", round, error.message);
        vtx_layout_destroy(ours);
        vtx_layout_destroy(theirs);
    }
}

TEST(a_swap_shows_through_the_style_of_the_names) {
    static const char ours[] = "view_proj: vec4f, world: vec4f";
    static const char swapped[] = "s.view_proj: offset 0 in ours, but 16 in the shader";
    compare_members(ours, "World: vec4f, ViewProj: vec4f", swapped);
    compare_members(ours, "u_world: vec4f, u_viewProj: vec4f", swapped);
    compare_members(ours, "gWorld: vec4f, mViewProj: vec4f", swapped);
    compare_members("y: f32, X: f32", "v: Xy", "s.y: offset 0 in ours, but 4 in the shader");
    compare_members("Y: f32, X: f32", "v: Xy", "s.Y: offset 0 in ours, but 4 in the shader");
    compare_members("v: array<Xy, 3>", "v: array<BigYx, 3>",
                    "s.v[0].x: offset 0 in ours, but 4 in the shader");
    compare_members(ours, "ViewProj: vec4f, u_world: vec4f", NULL);
    compare_members(ours, "World: vec4f, model: vec4f", NULL); /* one alone may be chance */
    compare_members("k: f32, K: f32", "u_k: f32, u_K: f32", NULL);
    compare_members("ser: f32, ap: f32", "map: f32, user: f32", NULL);
}

/* A record of `width` floats, `count` times, and then `extra` floats. */
static vtx_shader *floats_in_records(char letter, unsigned width, unsigned count, unsigned extra) {
    text source = {0};
    text_add(&source, "@group(0) @binding(0) var<storage> s: S; struct R {");
    for (unsigned i = 0; i < width; i++)
        text_add(&source, "%c%u: f32,", letter, i);
    text_add(&source, "} struct S { records: array<R, %u>,", count);
    for (unsigned i = 0; i < extra; i++)
        text_add(&source, "%c_extra%u: f32,", letter, i);
    text_add(&source, "}");
    vtx_shader *shader = must_read_wgsl(source.bytes);
    free(source.bytes);
    return shader;
}

/* 1024 * 1024 = 1025 * 1023 + 1, and the two arrays have no period in common. */
TEST(the_vectors_compared_one_by_one_have_a_limit) {
    for (unsigned more = 0; more < 2; more++) {
        vtx_shader *ours = floats_in_records('a', 1024, 1024, more);
        vtx_shader *theirs = floats_in_records('b', 1025, 1023, 1 + more);
        vtx_error error;
        const vtx_layout *layout = vtx_shader_layout(ours, "s", NULL);
        if (more)
            assert_fails(vtx_shader_check_block(theirs, "s", layout, &error), error,
                         VTX_ERROR_LIMIT, "1048576");
        else
            assert_succeeds(vtx_shader_check_block(theirs, "s", layout, &error), error);
        vtx_shader_destroy(ours);
        vtx_shader_destroy(theirs);
    }
}

int run_comparing_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structs_that_only_group_or_spell_out_are_looked_through),
        cmocka_unit_test(a_real_difference_is_named_by_our_path),
        cmocka_unit_test(matrix_order_and_carriers),
        cmocka_unit_test(a_struct_inside_a_block_is_found_and_checked),
        cmocka_unit_test(two_shaders_blocks_are_compared_with_their_origins),
        cmocka_unit_test(the_deepest_difference_is_named_within_the_promised_stack),
        cmocka_unit_test(random_groupings_agree_exactly_when_their_slots_do),
        cmocka_unit_test(a_swap_shows_through_the_style_of_the_names),
        cmocka_unit_test(the_vectors_compared_one_by_one_have_a_limit),
    };
    return RUN_NAMED_TESTS("comparing", tests, NULL, NULL);
}
