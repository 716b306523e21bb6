#include "suites.h"

#include "core/layout/path.h"

static const vtx_layout *scene(vtx_rules rules) {
    const vtx_struct_desc *light =
        STRUCT(F("position", .type = VTX_VEC3F), F("color", .type = VTX_VEC3F),
               F("uv", .type = VTX_VEC2F));
    return laid_out(STRUCT(F("time", .type = VTX_F32), F("lights", .nested = light, .array = {4}),
                           F("grid", .type = VTX_F32, .array = {2, 3}),
                           F("view", .type = VTX_MAT4X4F),
                           F("tail", .nested = light, .array = {VTX_RUNTIME_SIZED})),
                    rules);
}

static void assert_found(const vtx_layout *layout, const char *path, uint32_t offset, uint32_t size,
                         uint32_t length) {
    const vtx_member member = member_at(layout, path);
    assert_int_equal(member.offset, offset);
    assert_int_equal(member.size, size);
    assert_int_equal(member.array[0], length);
    assert_int_equal(member.rules, layout->rules);
}

TEST(paths_add_up_offsets) {
    const vtx_layout *layout = scene(VTX_RULES_STD140);
    assert_found(layout, "time", 0, 4, 0);
    assert_found(layout, "lights", 16, 192, 4);
    assert_found(layout, "lights[2]", 112, 48, 0);
    assert_found(layout, "lights[2].color", 128, 12, 0);
    assert_found(layout, "grid[1]", 256, 48, 3);
    assert_found(layout, "grid[1][2]", 288, 4, 0);
    assert_found(layout, "tail", 368, 0, VTX_RUNTIME_SIZED);
    assert_found(layout, "tail[1000000].uv", 48000400, 8, 0);
    assert_int_equal(member_at(layout, "grid[1]").array_stride[0], 16);
    assert_int_equal(member_at(layout, "grid[1]").array_stride[1], 0);
    assert_string_equal(member_at(layout, "lights[2].color").name, "color");
}

TEST(an_element_does_not_cover_a_shared_tail) {
    const vtx_struct_desc *s = STRUCT(F("d", .type = VTX_F64), F("f", .type = VTX_F32));
    const vtx_struct_desc *desc =
        STRUCT(F("s", .nested = s, .array = {2, 2}), F("next", .type = VTX_F32));
    const vtx_rules rules[] = {VTX_RULES_SCALAR, VTX_RULES_HLSL_CBUFFER};
    for (size_t i = 0; i < VTX_COUNTOF(rules); i++) {
        const vtx_layout *layout = laid_out(desc, rules[i]);
        assert_found(layout, "s[1]", 32, 28, 2);
        assert_found(layout, "s[1][1]", 48, 12, 0);
        assert_found(layout, "next", 60, 4, 0);
    }
}

TEST(an_element_has_neither_the_fields_size_nor_its_align) {
    const vtx_layout *layout =
        laid_out(STRUCT(F("v", .type = VTX_VEC2F, .array = {2}, .align = 64, .size = 100)),
                 VTX_RULES_WGSL_STORAGE);
    assert_found(layout, "v", 0, 100, 2);
    assert_found(layout, "v[1]", 8, 8, 0);
    assert_int_equal(member_at(layout, "v[1]").align, 8);
}

TEST(a_path_can_start_at_an_array) {
    const vtx_layout *layout = scene(VTX_RULES_STD140);
    const vtx_member record = vtx_layout_as_member(layout);
    vtx_path_end end;
    assert_true(vtx_path_follow(&layout->members[1], "[1]", &end, NULL));
    assert_int_equal(end.member.offset, 64);
    assert_int_equal(end.elements_left, 3);
    assert_int_equal(end.element_stride, 48);
    assert_true(vtx_path_follow(&layout->members[1], "[1].uv", &end, NULL));
    assert_int_equal(end.member.offset, 96);
    assert_int_equal(end.elements_left, 0);
    assert_int_equal(end.element_stride, 0);
    assert_true(vtx_path_follow(&record, "tail[7]", &end, NULL));
    assert_int_equal(end.elements_left, VTX_RUNTIME_SIZED);
}

#define assert_not_found(path, status, ...)                                                        \
    do {                                                                                           \
        vtx_error error;                                                                           \
        vtx_member found = {.offset = 77};                                                         \
        assert_fails(vtx_layout_find(layout, path, &found, &error), error, status, __VA_ARGS__);   \
        assert_false(vtx_layout_find(layout, path, &found, NULL));                                 \
        assert_int_equal(found.offset, 77);                                                        \
    } while (0)

TEST(an_unknown_name_gets_the_nearest) {
    const vtx_layout *layout = scene(VTX_RULES_STD430);
    assert_not_found("lights[2].colour", VTX_ERROR_NOT_FOUND,
                     "lights[2].colour:", "mean \"color\"");
    assert_not_found("light[0].color", VTX_ERROR_NOT_FOUND, "\"light\"", "mean \"lights\"");
    assert_not_found("VIEW", VTX_ERROR_NOT_FOUND, "mean \"view\"");
    assert_not_found("tial", VTX_ERROR_NOT_FOUND, "mean \"tail\"");
    assert_not_found("times", VTX_ERROR_NOT_FOUND, "mean \"time\"");
    assert_not_found("lights[0].pos", VTX_ERROR_NOT_FOUND, "mean \"position\"");
}

TEST(a_name_that_is_near_none_gets_no_guess) {
    const vtx_layout *layout = scene(VTX_RULES_STD430);
    assert_not_found("TEXCOORD_0", VTX_ERROR_NOT_FOUND, "there are time, lights, grid, view, tail");
    assert_not_found("color", VTX_ERROR_NOT_FOUND, "range.array", "\"lights\"");
    assert_not_found("lights[0].lights.color", VTX_ERROR_NOT_FOUND, "there are position, color");
    layout = laid_out(STRUCT(F("first_of_several_long_names", .type = VTX_F32),
                             F("second_of_several_long_names", .type = VTX_F32),
                             F("third", .type = VTX_F32)),
                      VTX_RULES_STD430);
    assert_not_found("uv", VTX_ERROR_NOT_FOUND, "second_of_several_long_names, ...");
}

TEST(long_names_get_the_nearest_too) {
    char names[3][300] = {{0}};
    for (size_t i = 0; i < 3; i++)
        memset(names[i], 'x', sizeof names[i] - 1);
    memcpy(names[0] + 280, "shadow", 6);
    memcpy(names[1] + 280, "albedo", 6);
    memcpy(names[2] + 280, "albdeo", 6);
    const vtx_layout *layout = laid_out(
        STRUCT(F("a", .type = VTX_F32), F(names[0], .type = VTX_F32), F(names[1], .type = VTX_F32)),
        VTX_RULES_STD430);
    assert_not_found(names[2], VTX_ERROR_NOT_FOUND, "albedoxxxxxxxxxxxxx\"?");
}

/* The two names hash alike. */
TEST(the_start_of_a_name_is_not_that_name) {
    const vtx_layout *layout = laid_out(STRUCT(F("aBCVOWZE", .type = VTX_F32)), VTX_RULES_STD430);
    assert_not_found("a", VTX_ERROR_NOT_FOUND, "no member");
}

TEST(steps_that_lead_nowhere) {
    const vtx_layout *layout = scene(VTX_RULES_STD430);
    assert_not_found("lights[4]", VTX_ERROR_NOT_FOUND, "index 4", "array of 4");
    assert_not_found("grid[0][3]", VTX_ERROR_NOT_FOUND, "index 3", "array of 3");
    assert_not_found("lights[4294967296]", VTX_ERROR_NOT_FOUND, "index 4294967296");
    assert_not_found("lights[18446744073709551617]", VTX_ERROR_NOT_FOUND, "array of 4");
    assert_not_found("lights.color", VTX_ERROR_NOT_FOUND, "\"lights\" is an array", "[0]");
    assert_not_found("time.x", VTX_ERROR_NOT_FOUND, "\"time\" is f32");
    assert_not_found("view[0]", VTX_ERROR_NOT_FOUND, "mat4x4f, not an array");
    assert_not_found("lights[0][0]", VTX_ERROR_NOT_FOUND, "a struct, not an array");
    assert_not_found("[0]", VTX_ERROR_NOT_FOUND, "not an array");
}

TEST(a_runtime_array_ends_at_the_record_limit) {
    const vtx_layout *layout = laid_out(
        STRUCT(F("n", .type = VTX_U8), F("v", .type = VTX_U8, .array = {VTX_RUNTIME_SIZED})),
        VTX_RULES_STD430);
    assert_found(layout, "v[2147483646]", VTX_MAX_RECORD_SIZE, 1, 0);
    assert_not_found("v[2147483647]", VTX_ERROR_LIMIT, "2147483647");
    assert_not_found("v[99999999999999999999999]", VTX_ERROR_LIMIT, "2147483647");
}

TEST(malformed_paths_and_nulls) {
    const vtx_layout *layout = scene(VTX_RULES_STD430);
    static const char *const paths[] = {".",          ".time",       "time.",       "lights[0]..uv",
                                        "lights[",    "lights[]",    "lights[1",    "lights[-1]",
                                        "lights[ 1]", "lights[0x1]", "lights[1]uv", "lights[1]]",
                                        "lights.[1]"};
    for (size_t i = 0; i < VTX_COUNTOF(paths); i++)
        assert_not_found(paths[i], VTX_ERROR_ARGUMENT, paths[i]);
    assert_not_found("", VTX_ERROR_ARGUMENT, "empty");
    assert_not_found(NULL, VTX_ERROR_ARGUMENT, "path is NULL");
    vtx_error error;
    vtx_member found;
    assert_fails(vtx_layout_find(NULL, "time", &found, &error), error, VTX_ERROR_ARGUMENT,
                 "layout is NULL");
    assert_fails(vtx_layout_find(layout, "time", NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "found is NULL");
}

int run_path_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_add_up_offsets),
        cmocka_unit_test(an_element_does_not_cover_a_shared_tail),
        cmocka_unit_test(an_element_has_neither_the_fields_size_nor_its_align),
        cmocka_unit_test(a_path_can_start_at_an_array),
        cmocka_unit_test(an_unknown_name_gets_the_nearest),
        cmocka_unit_test(a_name_that_is_near_none_gets_no_guess),
        cmocka_unit_test(long_names_get_the_nearest_too),
        cmocka_unit_test(the_start_of_a_name_is_not_that_name),
        cmocka_unit_test(steps_that_lead_nowhere),
        cmocka_unit_test(a_runtime_array_ends_at_the_record_limit),
        cmocka_unit_test(malformed_paths_and_nulls),
    };
    return RUN_NAMED_TESTS("paths", tests, NULL, NULL);
}
