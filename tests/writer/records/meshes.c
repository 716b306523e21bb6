/* Gather, scatter, swizzles, scaled integers and eight weights, on cases worked out beforehand. The
 * property tests hold all of them against the model. */
#include "writer/suite.h"

#define INDICES(index_type, values)                                                                \
    .type = (index_type), .data = (values), .size = sizeof(values), .count = VTX_COUNTOF(values)
#define STEPS(n, list) ((vtx_range){.count = (n), .indices = (list)})

static const vtx_layout *two_bytes(void) {
    return LAYOUT(VTX_RULES_SCALAR, {.name = "a", .type = VTX_U8}, {.name = "b", .type = VTX_U8});
}

static const uint8_t a_values[] = {0xa0, 0xa1, 0xa2, 0xa3};
static const uint8_t b_values[] = {0xb0, 0xb1};

TEST(obj_corners_index_each_attribute_by_itself) {
    const int32_t corners[3][2] = {{3, 1}, {0, -1}, {3, 0}}; /* -1: the file gives none */
    const vtx_indices a = {VTX_U32, &corners[0][0], sizeof corners, 3, .stride = sizeof *corners};
    const vtx_indices b = {VTX_U32, &corners[0][1],  sizeof corners - 4,
                           3,       .restart = true, .stride = sizeof *corners};
    const vtx_source sources[] = {{OVER("a", VTX_U8, a_values), .indices = &a},
                                  {OVER("b", VTX_U8, b_values), .indices = &b}};
    BUFFER(buffer, 8);
    assert_true(vtx_write_records(two_bytes(), buffer, 8, COUNT(3), sources, 2, NULL));
    assert_bytes(buffer, "a3b1 a000 a3b0 ....");
}

TEST(a_source_of_restarts_alone_needs_no_data) {
    const uint8_t none[] = {0xff, 0xff};
    const vtx_indices indices = {INDICES(VTX_U8, none), .base_vertex = 9, .restart = true};
    const vtx_source source = {.path = "v", .type = VTX_VEC3F, .indices = &indices};
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "v", .type = VTX_UNORM8X4});
    BUFFER(buffer, 8);
    assert_true(vtx_update_records(layout, buffer, 8, COUNT(2), &source, 1, NULL));
    assert_bytes(buffer, "000000ff 000000ff");
}

TEST(a_range_with_indices_takes_the_same_record_on_both_sides) {
    const uint16_t changed[] = {3, 1};
    const vtx_indices indices = {INDICES(VTX_U16, changed)};
    const vtx_source source = {OVER("a", VTX_U8, a_values)};
    BUFFER(buffer, 8);
    size_t size;
    assert_true(vtx_buffer_size(two_bytes(), STEPS(2, &indices), &size, NULL));
    assert_int_equal(size, 8);
    assert_true(vtx_update_records(two_bytes(), buffer, 7, STEPS(2, &indices), &source, 1, NULL));
    assert_bytes(buffer, ".... a1.. .... a3..");
    assert_true(vtx_write_records(two_bytes(), buffer, 8, STEPS(1, &indices), &source, 1, NULL));
    assert_bytes(buffer, ".... a1.. .... a300");

    BUFFER(values, 4);
    const vtx_target target = {OVER("a", VTX_U8, values)};
    assert_true(vtx_read_records(two_bytes(), buffer, 8, STEPS(2, &indices), &target, 1, NULL));
    assert_bytes(values, ".. a1 .. a3");

    BUFFER(copy, 8);
    const vtx_converter *converter = make_converter(two_bytes(), two_bytes());
    assert_true(vtx_convert(converter, copy, 8, buffer, 8, STEPS(1, &indices), NULL));
    assert_bytes(copy, ".... .... .... a300");
}

/* As meshopt_generateVertexRemap makes it: all ones for an unused vertex, and repeats for equal
 * ones. */
TEST(a_remap_table_skips_and_the_last_step_wins) {
    const uint32_t remap[] = {1, UINT32_MAX, 0, 1};
    const vtx_indices where = {INDICES(VTX_U32, remap), .restart = true};
    const vtx_indices in_turn = {.count = 4, .sequential = true};
    const vtx_source source = {OVER("a", VTX_U8, a_values), .indices = &in_turn};
    BUFFER(buffer, 6);
    assert_true(vtx_write_records(two_bytes(), buffer, 4, STEPS(4, &where), &source, 1, NULL));
    assert_bytes(buffer, "a200 a300 ....");
}

TEST(a_writer_takes_indices_with_each_call) {
    const vtx_source sources[] = {{.path = "a", .type = VTX_U8}, {.path = "b", .type = VTX_U8}};
    vtx_writer *writer = vtx_writer_create(
        &(vtx_writer_desc){.layout = two_bytes(), .sources = sources, .source_count = 2}, NULL,
        NULL);
    const uint8_t records[] = {9, 2, 0}, of_b[] = {9, 0, 1};
    const vtx_indices where = {INDICES(VTX_U8, records)}, b = {INDICES(VTX_U8, of_b)};
    const vtx_stream streams[] = {{.data = a_values, .size = 4}, {b_values, 2, .indices = &b}};
    vtx_batch batch = {streams, 2, .count = 2, .first = 1, .base_record = 1, .indices = &where};
    BUFFER(buffer, 8);
    vtx_error error;
    assert_fails(vtx_write(writer, buffer, 7, &batch, &error), error, VTX_ERROR_RANGE, "step 1",
                 "index 2");
    assert_untouched(buffer);
    assert_succeeds(vtx_write(writer, buffer, 8, &batch, &error), error);
    assert_bytes(buffer, ".... a0b1 .... a2b0");
    vtx_writer_destroy(writer);
}

TEST(a_bad_index_names_the_source_the_step_and_the_value) {
    const uint8_t values[] = {0, 1, 3, 77};
    vtx_indices indices = {INDICES(VTX_U8, values)};
    const vtx_layout *layout = two_bytes();
    const vtx_source own[] = {{OVER("a", VTX_U8, a_values)},
                              {OVER("b", VTX_U8, b_values), .indices = &indices}};
    const vtx_source plain = {OVER("b", VTX_U8, b_values)};
    BUFFER(buffer, 8);
    vtx_error error;
    assert_fails(vtx_write_records(layout, buffer, 8, COUNT(4), own, 2, &error), error,
                 VTX_ERROR_RANGE, "b: step 2 has index 3", "2 values");
    assert_fails(vtx_write_records(layout, buffer, 8, STEPS(3, &indices), &plain, 1, &error), error,
                 VTX_ERROR_RANGE, "b: step 2 has index 3", "2 values");
    assert_fails(vtx_write_records(layout, buffer, 8, STEPS(4, &indices), NULL, 0, &error), error,
                 VTX_ERROR_RANGE, "range.indices: step 3 has index 77", "4 records");
    const vtx_converter *converter = make_converter(layout, layout);
    assert_fails(vtx_convert(converter, buffer, 8, a_values, 4, STEPS(3, &indices), &error), error,
                 VTX_ERROR_RANGE, "step 2 has index 3", "`from` has 2 records");
    assert_fails(vtx_convert(converter, buffer, 3, a_values, 4, STEPS(2, &indices), &error), error,
                 VTX_ERROR_RANGE, "step 1 has index 1", "`to` has 1 records");
    indices.base_vertex = 1;
    assert_fails(vtx_write_records(layout, buffer, 8, COUNT(2), own, 2, &error), error,
                 VTX_ERROR_RANGE, "b: step 1 has index 1", "2 with base_vertex");
    indices = (vtx_indices){INDICES(VTX_U8, values), .vertex_count = 1};
    assert_fails(vtx_write_records(layout, buffer, 8, COUNT(2), own, 2, &error), error,
                 VTX_ERROR_RANGE, "b: step 1 has index 1", "vertex_count 1");
    assert_untouched(buffer);
}

TEST(indices_stay_within_an_array_or_a_header) {
    const uint8_t values[] = {0, 3};
    const vtx_indices indices = {INDICES(VTX_U8, values)};
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_STD430, {.name = "three", .type = VTX_F32, .array = {3}},
               {.name = "rest", .type = VTX_F32, .array = {VTX_RUNTIME_SIZED}});
    vtx_range range = STEPS(2, &indices);
    size_t size;
    vtx_error error;
    assert_fails(vtx_buffer_size(layout, range, &size, &error), error, VTX_ERROR_RANGE, "index 3",
                 "runtime-sized");
    range.array = "three";
    assert_fails(vtx_buffer_size(layout, range, &size, &error), error, VTX_ERROR_RANGE, "index 3",
                 "three has 3");
    range.array = "rest";
    assert_succeeds(vtx_buffer_size(layout, range, &size, &error), error);
    assert_int_equal(size, 12 + 4 * 4);
}

TEST(indices_that_cannot_serve_are_refused) {
    const uint8_t values[] = {0, 1};
    const vtx_layout *layout = two_bytes();
    vtx_indices indices = {INDICES(VTX_U8, values)};
    vtx_source source = {OVER("a", VTX_U8, a_values), .indices = &indices};
    uint8_t buffer[8] = {0};
    vtx_error error;
    assert_fails(vtx_write_records(layout, buffer, 8, COUNT(3), &source, 1, &error), error,
                 VTX_ERROR_BOUNDS, "a: has 2 indices", "3 steps");
    indices.size = 1;
    assert_fails(vtx_write_records(layout, buffer, 8, COUNT(2), &source, 1, &error), error,
                 VTX_ERROR_BOUNDS, "a: indices");
    indices = (vtx_indices){INDICES(VTX_U8, values), .topology = VTX_TOPOLOGY_QUADS};
    assert_fails(vtx_write_records(layout, buffer, 8, COUNT(2), &source, 1, &error), error,
                 VTX_ERROR_ARGUMENT, "a:", "topology");

    indices = (vtx_indices){.type = VTX_U8, .data = buffer, .size = 2, .count = 2};
    assert_fails(vtx_write_records(layout, buffer, 8, COUNT(2), &source, 1, &error), error,
                 VTX_ERROR_ARGUMENT, "a:", "indices overlap");
    assert_fails(vtx_write_records(layout, buffer, 8, STEPS(2, &indices), NULL, 0, &error), error,
                 VTX_ERROR_ARGUMENT, "range.indices", "overlap");
    assert_fails(vtx_convert(make_converter(layout, layout), buffer, 8, a_values, 4,
                             STEPS(2, &indices), &error),
                 error, VTX_ERROR_ARGUMENT, "range.indices", "overlap");
    const vtx_target target = {OVER("a", VTX_U8, buffer)};
    assert_fails(vtx_read_records(layout, a_values, 4, STEPS(2, &indices), &target, 1, &error),
                 error, VTX_ERROR_ARGUMENT, "a:", "overlaps range.indices");
    source.constant = true;
    assert_fails(vtx_write_records(layout, NULL, 0, COUNT(0), &source, 1, &error), error,
                 VTX_ERROR_ARGUMENT, "a:", "constant");
}

TEST(a_restart_zeroes_a_value_of_up_to_1024_bytes) {
    static uint8_t buffer[2 * 1028];
    const uint8_t none[] = {0xff, 0xff};
    const vtx_indices indices = {INDICES(VTX_U8, none), .restart = true};
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_TIGHT, {.name = "v", .type = VTX_F32, .array = {257}});
    vtx_source source = {.path = "v", .type = VTX_F32, .indices = &indices};
    vtx_error error;
    memset(buffer, UNTOUCHED, sizeof buffer);
    assert_fails(vtx_update_records(layout, buffer, sizeof buffer, COUNT(2), &source, 1, &error),
                 error, VTX_ERROR_LIMIT, "1028", "1024");
    source.length = 256;
    assert_true(vtx_update_records(layout, buffer, sizeof buffer, COUNT(2), &source, 1, NULL));
    assert_first_bytes(buffer + 1022, 8, "0000 ........ 0000");
}

TEST(a_value_that_does_not_fit_is_named_by_its_record) {
    const uint16_t wide[] = {1, 300, 2, 400};
    const uint8_t values[] = {0, 2, 3};
    const vtx_indices indices = {INDICES(VTX_U8, values)};
    vtx_source source = {OVER("a", VTX_U16, wide)};
    BUFFER(buffer, 8);
    vtx_error error;
    assert_fails(vtx_update_records(two_bytes(), buffer, 8, STEPS(3, &indices), &source, 1, &error),
                 error, VTX_ERROR_RANGE, "a: record 3 has 400");
    source.indices = &indices;
    assert_fails(vtx_update_records(two_bytes(), buffer, 8, COUNT(3), &source, 1, &error), error,
                 VTX_ERROR_RANGE, "a: record 2 has 400");
    assert_untouched(buffer);
    assert_true(vtx_update_records(two_bytes(), buffer, 8, COUNT(2), &source, 1, NULL));
}

TEST(bounds_follow_the_indices) {
    static float values[3][1500] = {{-9}, {5, 7}, {2, 3}};
    const uint16_t chosen[] = {2, 1, 0xffff};
    const vtx_indices indices = {INDICES(VTX_U16, chosen), .restart = true};
    vtx_source source = {OVER("v", VTX_VEC2F, values), .stride = sizeof *values,
                         .indices = &indices};
    float min[4], max[4];
    vtx_error error;
    assert_true(vtx_source_bounds(&source, 2, min, max, NULL));
    assert_true(min[0] == 2 && min[1] == 3 && max[0] == 5 && max[1] == 7);
    assert_true(vtx_source_bounds(&source, 3, min, max, NULL));
    assert_true(min[0] == 0 && min[1] == 0 && max[0] == 5);
    source.size = 2 * sizeof *values;
    assert_fails(vtx_source_bounds(&source, 3, min, max, &error), error, VTX_ERROR_RANGE,
                 "v: step 0 has index 2");

    const vtx_indices last_two = {.count = 2, .base_vertex = 1, .sequential = true};
    for (uint32_t length = 600; length <= 1500; length += 900) {
        source = (vtx_source){OVER("v", VTX_F32, values), .stride = sizeof *values,
                              .length = length, .indices = &last_two};
        assert_true(vtx_source_bounds(&source, 2, min, max, NULL));
        assert_true(min[0] == 0 && max[0] == 7);
    }
}

static void check_stores(vtx_field member, vtx_source source, const char *hex, int line) {
    member.name = source.path = "v";
    const vtx_layout *layout = LAYOUT(VTX_RULES_EXPLICIT, member);
    BUFFER(buffer, 32);
    vtx_error error;
    assert_succeeds(vtx_write_vertex(layout, buffer, 32, 0, &source, 1, &error), error);
    check_bytes(buffer, layout->size, hex, __FILE__, line);
}

#define STORES(member_type, hex, ...)                                                              \
    check_stores((vtx_field){.type = (member_type)}, (vtx_source){__VA_ARGS__}, hex, __LINE__)

TEST(swizzles_follow_the_scale) {
    const float z_up[] = {1, 2, 3}, flip_y[] = {1, -1, 1}, up[] = {0, 0, 1}, grey = 0.5F;
    const uint8_t bgr[] = {0x11, 0x22, 0x33};
    STORES(VTX_I8X4, "0103fe01", OVER(NULL, VTX_VEC3F, z_up), .scale = flip_y, .swizzle = "xzy1");
    STORES(VTX_OCT_SNORM8X2, "007f", OVER(NULL, VTX_VEC3F, up), .swizzle = "xzy");
    STORES(VTX_SNORM10_10_10_2, "00fc0700", OVER(NULL, VTX_VEC3F, up), .swizzle = "xzy0");
    STORES(VTX_UNORM8X4, "332211ff", OVER(NULL, VTX_UNORM8X3, bgr), .swizzle = "bgra");
    STORES(VTX_SRGB8X4, "332211ff", OVER(NULL, VTX_UNORM8X3, bgr), .swizzle = "bgr1");
    /* Linear 0.5 is 187.52 on sRGB's curve; alpha is not on it. */
    STORES(VTX_SRGB8X4, "bcbcbc80", OVER(NULL, VTX_F32, grey), .swizzle = "rrrr");
    STORES(VTX_U8, "02", OVER(NULL, VTX_VEC3F, z_up), .swizzle = "y");
}

TEST(a_targets_scale_follows_its_swizzle) {
    const uint8_t stored[] = {1, 2, 3, 4};
    const float scale[] = {10, 100, 1000};
    float values[3];
    const vtx_target target = {OVER("v", VTX_VEC3F, values), .scale = scale, .swizzle = "ww1"};
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "v", .type = VTX_U8X4});
    assert_true(vtx_read_records(layout, stored, 4, COUNT(1), &target, 1, NULL));
    assert_true(values[0] == 40 && values[1] == 400 && values[2] == 1);
}

static bool plans(vtx_field member, vtx_source source, vtx_error *error) {
    member.name = source.path = "v";
    return vtx_write_records(LAYOUT(VTX_RULES_TIGHT, member), NULL, 0, COUNT(0), &source, 1, error);
}

#define PLANS(member_type, ...)                                                                    \
    plans((vtx_field){.type = (member_type)}, (vtx_source){__VA_ARGS__}, &error)

TEST(bad_swizzles_are_refused) {
    vtx_error error;
    assert_fails(PLANS(VTX_VEC4F, .type = VTX_VEC3F, .swizzle = "xzy"), error, VTX_ERROR_ARGUMENT,
                 "v:", "4 letters");
    assert_fails(PLANS(VTX_VEC2F, .type = VTX_VEC3F, .swizzle = "st"), error, VTX_ERROR_ARGUMENT,
                 "v:", "character 1");
    assert_fails(PLANS(VTX_VEC3F, .type = VTX_VEC3F, .swizzle = "xz-y"), error, VTX_ERROR_ARGUMENT,
                 "v:", "`scale`");
    assert_fails(PLANS(VTX_MAT2X2F, .type = VTX_MAT2X2F, .swizzle = "yx"), error,
                 VTX_ERROR_UNSUPPORTED, "swizzle");
    assert_fails(PLANS(VTX_U8X4, .type = VTX_RAW32, .swizzle = "wzyx"), error,
                 VTX_ERROR_UNSUPPORTED, "swizzle");
}

/* gltfpack's positions have 14 bits. 4096 / 16383 of 65535 is 16384.75. */
TEST(integers_with_a_scale_convert_to_normalized_members) {
    const uint16_t position[] = {0, 4096, 16383};
    const float scale[] = {1.0F / 16383, 1.0F / 16383, 1.0F / 16383};
    vtx_error error;
    STORES(VTX_UNORM16X4, "0000 0140 ffff ffff", OVER(NULL, VTX_U16X3, position), .scale = scale);
    assert_fails(PLANS(VTX_UNORM16X4, .type = VTX_U16X3, .bias = scale), error,
                 VTX_ERROR_UNSUPPORTED, "a scale");
    assert_fails(PLANS(VTX_U16X4, .type = VTX_UNORM16X3, .scale = scale), error,
                 VTX_ERROR_UNSUPPORTED, "normalized");
}

TEST(a_tangents_sign_needs_a_fourth_component) {
    const float tangent[] = {1, 0, 0, -1};
    STORES(VTX_VEC3F, "0000803f 00000000 00000000", OVER(NULL, VTX_VEC4F, tangent));
    STORES(VTX_OCT_SNORM8X2, "7f00", OVER(NULL, VTX_VEC4F, tangent));
    STORES(VTX_SNORM8X4, "7f000081", OVER(NULL, VTX_VEC4F, tangent));
    STORES(VTX_SNORM10_10_10_2, "ff0100c0", OVER(NULL, VTX_VEC4F, tangent));
}

/* Each is 31.875 of 255, so the first seven round up. */
TEST(eight_weights_add_up_to_one) {
    const float eighths[8] = {0.125F, 0.125F, 0.125F, 0.125F, 0.125F, 0.125F, 0.125F, 0.125F};
    check_stores((vtx_field){.type = VTX_UNORM8X4, .array = {2}},
                 (vtx_source){OVER(NULL, VTX_VEC4F, eighths), .unit_sum = true},
                 "20202020 2020201f", __LINE__);
    check_stores((vtx_field){.type = VTX_UNORM16, .array = {3}},
                 (vtx_source){OVER(NULL, VTX_F32, eighths), .unit_sum = true}, "5555 5555 5555",
                 __LINE__);

    const vtx_layout *layout =
        LAYOUT(VTX_RULES_TIGHT, {.name = "second", .type = VTX_UNORM8X4},
               {.name = "first", .type = VTX_UNORM8X4}, {.name = "wide", .type = VTX_UNORM16X4});
    vtx_source sources[] = {{OVER("first", VTX_VEC4F, eighths), .unit_sum = true},
                            {OVER("second", VTX_VEC4F, eighths), .sum_with_previous = true}};
    BUFFER(buffer, 8);
    vtx_error error;
    assert_true(vtx_update_records(layout, buffer, 8, COUNT(1), sources, 2, NULL));
    assert_bytes(buffer, "2020201f 20202020");
    assert_fails(vtx_update_records(layout, buffer, 8, COUNT(1), sources + 1, 1, &error), error,
                 VTX_ERROR_ARGUMENT, "second:", "first source");
    sources[1].path = "wide";
    assert_fails(vtx_update_records(layout, NULL, 0, COUNT(0), sources, 2, &error), error,
                 VTX_ERROR_UNSUPPORTED, "wide:", "unorm8");
}

TEST(a_long_array_of_weights_has_a_sum_for_each_element) {
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_TIGHT, {.name = "table", .type = VTX_UNORM8X4, .array = {9}},
               {.name = "more", .type = VTX_UNORM8X4});
    const float thirds[] = {1, 1, 1, 0};
    float weights[9][4];
    for (size_t i = 0; i < 9; i++)
        memcpy(weights[i], thirds, sizeof thirds);
    const vtx_source sources[] = {{OVER("table", VTX_VEC4F, weights), .unit_sum = true},
                                  {OVER("more", VTX_VEC4F, thirds), .sum_with_previous = true}};
    BUFFER(buffer, 40);
    vtx_error error;
    assert_true(vtx_update_records(layout, buffer, 40, COUNT(1), sources, 1, NULL));
    assert_bytes(buffer, "55555500 55555500 55555500 55555500 55555500 55555500 55555500 55555500 "
                         "55555500 ........");
    assert_fails(vtx_update_records(layout, buffer, 40, COUNT(1), sources, 2, &error), error,
                 VTX_ERROR_LIMIT, "table:", "36 weights");
}

int test_meshes(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_array_of_weights_has_a_sum_for_each_element),
        cmocka_unit_test(obj_corners_index_each_attribute_by_itself),
        cmocka_unit_test(a_source_of_restarts_alone_needs_no_data),
        cmocka_unit_test(a_range_with_indices_takes_the_same_record_on_both_sides),
        cmocka_unit_test(a_remap_table_skips_and_the_last_step_wins),
        cmocka_unit_test(a_writer_takes_indices_with_each_call),
        cmocka_unit_test(a_bad_index_names_the_source_the_step_and_the_value),
        cmocka_unit_test(indices_stay_within_an_array_or_a_header),
        cmocka_unit_test(indices_that_cannot_serve_are_refused),
        cmocka_unit_test(a_restart_zeroes_a_value_of_up_to_1024_bytes),
        cmocka_unit_test(a_value_that_does_not_fit_is_named_by_its_record),
        cmocka_unit_test(bounds_follow_the_indices),
        cmocka_unit_test(swizzles_follow_the_scale),
        cmocka_unit_test(a_targets_scale_follows_its_swizzle),
        cmocka_unit_test(bad_swizzles_are_refused),
        cmocka_unit_test(integers_with_a_scale_convert_to_normalized_members),
        cmocka_unit_test(a_tangents_sign_needs_a_fourth_component),
        cmocka_unit_test(eight_weights_add_up_to_one),
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}
