/* Layout to layout. */
#include <stdlib.h>

#include "writer/suite.h"

typedef struct light {
    float power;
    uint8_t color[4];
} light;

typedef struct scene {
    double unused;
    light lights[2];
    bool fog;
    float basis[4];
} scene;

static const scene sample = {9, {{1, {1, 2, 3, 4}}, {2, {5, 6, 7, 8}}}, true, {3, 4, 5, 6}};

#define SAMPLE_IN_STD140                                                                           \
    "00004040 00008040 00000000 00000000 0000a040 0000c040 00000000 00000000" /* basis */          \
    "01000000 00000000 00000000 00000000"                                     /* fog, _pad */      \
    "03020104 0000803f 00000000 00000000 07060508 00000040 00000000 00000000" /* lights */

static vtx_layout *create_host_scene(void) {
    const vtx_struct_desc light_desc = {
        FIELDS(VTX_HOST_FIELD(light, power, VTX_F32), VTX_HOST_FIELD(light, color, VTX_UNORM8X4)),
        .stride = sizeof(light)};
    const vtx_struct_desc desc = {FIELDS(VTX_HOST_FIELD(scene, unused, VTX_F64),
                                         {.name = "lights",
                                          .nested = &light_desc,
                                          .array = {2},
                                          .offset = offsetof(scene, lights)},
                                         VTX_HOST_FIELD(scene, fog, VTX_BOOL),
                                         VTX_HOST_FIELD(scene, basis, VTX_MAT2X2F)),
                                  .stride = sizeof(scene)};
    return vtx_layout_create(&desc, VTX_RULES_HOST, NULL, NULL);
}

static vtx_layout *create_gpu_scene(void) {
    const vtx_struct_desc *light_desc =
        STRUCT({.name = "color", .type = VTX_UNORM8X4_BGRA}, {.name = "power", .type = VTX_F32});
    const vtx_struct_desc *desc = STRUCT(
        {.name = "basis", .type = VTX_MAT2X2F}, {.name = "fog", .type = VTX_BOOL},
        {.name = "_pad0", .type = VTX_F32}, {.name = "lights", .nested = light_desc, .array = {2}});
    return vtx_layout_create(desc, VTX_RULES_STD140, NULL, NULL);
}

/* The converter's layouts are gone, and their memory is likely to have been used again. */
static const vtx_converter *scene_converter(void) {
    vtx_layout *to = create_gpu_scene();
    vtx_layout *from = create_host_scene();
    const vtx_converter *converter = make_converter(to, from);
    vtx_layout_destroy(to);
    vtx_layout_destroy(from);
    for (size_t size = 16; size < 4096; size += 16) {
        volatile uint8_t *reused = malloc(size);
        for (size_t i = 0; reused && i < size; i++)
            reused[i] = UNTOUCHED;
        free((void *)reused);
    }
    return converter;
}

TEST(members_are_paired_by_name) {
    BUFFER(buffer, 81);
    vtx_error error;
    assert_succeeds(
        vtx_convert(scene_converter(), buffer, 81, &sample, sizeof sample, COUNT(1), &error),
        error);
    assert_bytes(buffer, SAMPLE_IN_STD140 "..");
}

TEST(the_function_behind_the_macro_takes_one_record_too) {
    BUFFER(buffer, 81);
    assert_true(
        (vtx_convert)(scene_converter(), buffer, 81, &sample, sizeof sample, COUNT(1), NULL));
    assert_bytes(buffer, SAMPLE_IN_STD140 "..");
}

TEST(first_and_stride_place_records_in_a_ring) {
    const scene scenes[] = {{0}, sample, sample};
    const vtx_range range = {.count = 2, .first = 1, .stride = 256};
    BUFFER(ring, 512 + 80);
    vtx_error error;
    assert_succeeds(
        vtx_convert(scene_converter(), ring, sizeof ring, scenes, sizeof scenes, range, &error),
        error);
    check_untouched(ring, 256, __FILE__, __LINE__);
    assert_first_bytes(ring + 256, 80, SAMPLE_IN_STD140);
    check_untouched(ring + 336, 176, __FILE__, __LINE__);
    assert_first_bytes(ring + 512, 80, SAMPLE_IN_STD140);
}

TEST(range_array_names_an_array_of_both) {
    const vtx_range range = {.count = 1, .first = 1, .array = "lights"};
    BUFFER(buffer, 80);
    vtx_error error;
    assert_succeeds(
        vtx_convert(scene_converter(), buffer, 80, &sample, sizeof sample, range, &error), error);
    check_untouched(buffer, 64, __FILE__, __LINE__);
    assert_first_bytes(buffer + 64, 16, "07060508 00000040 00000000 00000000");
}

TEST(padding_members_are_zeroed_though_both_have_them) {
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_TIGHT, {.name = "a", .type = VTX_U8X2}, {.name = "_pad", .type = VTX_U32});
    const uint8_t from[] = {1, 2, 3, 4, 5, 6, 7, 8};
    BUFFER(to, 8);
    assert_true(vtx_convert(make_converter(layout, layout), to, 8, from, 8, COUNT(1), NULL));
    assert_bytes(to, "01020000 00000000");
}

TEST(a_runtime_array_pairs_with_any_length) {
    const vtx_layout *to = LAYOUT(VTX_RULES_STD430, {.name = "n", .type = VTX_U32},
                                  {.name = "w", .type = VTX_U32, .array = {VTX_RUNTIME_SIZED}});
    const vtx_layout *from = LAYOUT(VTX_RULES_SCALAR, {.name = "w", .type = VTX_U8, .array = {3}},
                                    {.name = "n", .type = VTX_U8});
    const vtx_converter *converter = make_converter(to, from);
    const uint8_t values[8] = {7, 8, 9, 3};
    BUFFER(buffer, 20);
    vtx_error error;
    assert_fails(vtx_converter_create(from, to, NULL, &error), error, VTX_ERROR_MISMATCH, "w");
    vtx_range range = {.count = 4, .array = "w"};
    assert_fails(vtx_convert(converter, buffer, 20, values, 8, range, &error), error,
                 VTX_ERROR_NOT_FOUND, "w", "3");
    assert_succeeds(vtx_convert(converter, buffer, 20, values, 4, COUNT(1), &error), error);
    assert_bytes(buffer, "03000000 ........ ........ ........ ........");
    range.count = 3;
    assert_succeeds(vtx_convert(converter, buffer, 20, values, 4, range, &error), error);
    assert_bytes(buffer, "03000000 07000000 08000000 09000000 ........");
}

/* Both fields are the only member of `lights`, an array of structs. */
static vtx_converter *create_with_members(vtx_field to, vtx_field from, vtx_error *error) {
    return vtx_converter_create(
        LAYOUT(VTX_RULES_STD430, {.name = "lights", .nested = STRUCT(to), .array = {2}}),
        LAYOUT(VTX_RULES_TIGHT, {.name = "lights", .nested = STRUCT(from), .array = {2}}), NULL,
        error);
}

TEST(layouts_that_do_not_pair_are_refused) {
    const vtx_field scalar = {.name = "power", .type = VTX_F32};
    const vtx_field other = {.name = "watts", .type = VTX_F32};
    const vtx_field seven = {.name = "power", .type = VTX_F32, .array = {7}};
    const vtx_field nine = {.name = "power", .type = VTX_F32, .array = {9}};
    const vtx_field grid = {.name = "power", .type = VTX_F32, .array = {7, 3}};
    const vtx_field turned = {.name = "power", .type = VTX_F32, .array = {3, 7}};
    const vtx_field nested = {.name = "power", .nested = STRUCT(scalar)};
    vtx_error error;
    assert_fails(create_with_members(scalar, other, &error), error, VTX_ERROR_MISMATCH, "lights",
                 "power");
    assert_fails(create_with_members(seven, nine, &error), error, VTX_ERROR_MISMATCH, "lights",
                 "power", "7", "9");
    const vtx_field pairs[][2] = {{seven, scalar}, {scalar, seven},  {seven, grid},
                                  {grid, turned},  {nested, scalar}, {scalar, nested}};
    for (size_t i = 0; i < VTX_COUNTOF(pairs); i++)
        assert_fails(create_with_members(pairs[i][0], pairs[i][1], &error), error,
                     VTX_ERROR_MISMATCH, "power");
    assert_fails(create_with_members(seven, scalar, &error), error, VTX_ERROR_MISMATCH,
                 "is an array in `to`, but not in `from`");
    assert_fails(create_with_members(seven, grid, &error), error, VTX_ERROR_MISMATCH,
                 "more array dimensions in `from` than in `to`");
    const vtx_field vector = {.name = "power", .type = VTX_VEC3F};
    assert_fails(create_with_members(vector, scalar, &error), error, VTX_ERROR_UNSUPPORTED, "power",
                 vtx_type_name(VTX_VEC3F), vtx_type_name(VTX_F32));
}

TEST(a_value_that_does_not_fit_is_named) {
    const vtx_layout *to = LAYOUT(VTX_RULES_TIGHT, {.name = "weight", .type = VTX_F32},
                                  {.name = "joint", .type = VTX_U8});
    const vtx_layout *from = LAYOUT(VTX_RULES_HOST, {.name = "joint", .type = VTX_U32},
                                    {.name = "weight", .type = VTX_F32, .offset = 4});
    const vtx_converter *converter = make_converter(to, from);
    uint32_t values[500][2] = {[477] = {300}};
    BUFFER(buffer, 4000);
    const vtx_range ranges[] = {
        {.count = 500}, {.count = 1, .first = 477}, {.count = 3, .first = 475}};
    vtx_error error;
    for (size_t i = 0; i < VTX_COUNTOF(ranges); i++)
        assert_fails(vtx_convert(converter, buffer, 4000, values, 4000, ranges[i], &error), error,
                     VTX_ERROR_RANGE, "joint", "477", "300");
    assert_untouched(buffer);
    assert_succeeds(vtx_convert(converter, buffer, 4000, values, 4000, COUNT(477), &error), error);
}

TEST(short_buffers_are_refused) {
    const vtx_struct_desc *desc =
        STRUCT({.name = "a", .type = VTX_VEC3F}, {.name = "b", .type = VTX_VEC2F});
    const vtx_converter *converter =
        make_converter(make_layout(desc, VTX_RULES_TIGHT), make_layout(desc, VTX_RULES_STD140));
    const uint8_t from[32 * 20] = {0};
    BUFFER(to, 20 * 20);
    vtx_error error;
    for (size_t count = 1; count <= 20; count += count < 3 ? 1 : 17) {
        const size_t from_size = 32 * count - 8;
        for (size_t size = 0; size < 20 * count; size++)
            assert_fails(vtx_convert(converter, to, size, from, from_size, COUNT(count), &error),
                         error, VTX_ERROR_BOUNDS, DECIMAL(20 * count), DECIMAL(size));
        for (size_t size = 0; size < from_size; size++)
            assert_fails(vtx_convert(converter, to, sizeof to, from, size, COUNT(count), &error),
                         error, VTX_ERROR_BOUNDS, DECIMAL(from_size), DECIMAL(size));
    }
    assert_untouched(to);
}

TEST(bad_arguments_are_refused) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "a", .type = VTX_VEC3F});
    vtx_error error;
    assert_fails(vtx_converter_create(NULL, layout, NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "NULL");
    assert_fails(vtx_converter_create(layout, NULL, NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "NULL");
    vtx_converter_destroy(NULL);

    const vtx_converter *converter = make_converter(layout, layout);
    const uint8_t from[24] = {0};
    BUFFER(to, 48);
    assert_fails(vtx_convert(NULL, to, 48, from, 24, COUNT(1), &error), error, VTX_ERROR_ARGUMENT,
                 "converter");
    assert_fails(vtx_convert(converter, NULL, 48, from, 24, COUNT(1), &error), error,
                 VTX_ERROR_ARGUMENT, "NULL");
    assert_fails(vtx_convert(converter, to, 48, NULL, 24, COUNT(1), &error), error,
                 VTX_ERROR_ARGUMENT, "NULL");
    assert_fails(vtx_convert(converter, to, SIZE_MAX, from, 24, COUNT(1), &error), error,
                 VTX_ERROR_BOUNDS, "");
    assert_fails(vtx_convert(converter, to, 48, from, SIZE_MAX, COUNT(1), &error), error,
                 VTX_ERROR_BOUNDS, "");
    assert_fails(vtx_convert(converter, to, 12, to + 11, 12, COUNT(1), &error), error,
                 VTX_ERROR_ARGUMENT, "overlap");
    assert_fails(vtx_convert(converter, to + 23, 24, to, 24, COUNT(2), &error), error,
                 VTX_ERROR_ARGUMENT, "overlap");
    vtx_range range = {.count = 1, .stride = 8};
    assert_fails(vtx_convert(converter, to, 48, from, 24, range, &error), error, VTX_ERROR_ARGUMENT,
                 "8", "12");
    range = (vtx_range){.count = 1, .array = "lights"};
    assert_fails(vtx_convert(converter, to, 48, from, 24, range, &error), error,
                 VTX_ERROR_NOT_FOUND, "lights");
    /* Each of these overflows; most wrap around to a small number of bytes. */
    const vtx_range huge[] = {{.count = SIZE_MAX / 4 + 2},
                              {.count = 1, .first = SIZE_MAX / 4 + 1},
                              {.count = 2, .first = SIZE_MAX},
                              {.count = PTRDIFF_MAX / 18, .first = PTRDIFF_MAX / 18},
                              {.count = 3, .stride = SIZE_MAX / 2 + 1}};
    for (size_t i = 0; i < VTX_COUNTOF(huge); i++)
        assert_fails(vtx_convert(converter, to, 48, from, 24, huge[i], &error), error,
                     VTX_ERROR_LIMIT, "");
    assert_untouched(to);
    assert_succeeds(vtx_convert(converter, NULL, 0, NULL, 0, COUNT(0), &error), error);
    assert_succeeds(vtx_convert(converter, to, 24, to + 24, 24, COUNT(2), &error), error);
}

TEST(the_short_path_refuses_what_the_long_one_does) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "a", .type = VTX_VEC4F});
    const vtx_converter *converter = make_converter(layout, layout);
    BUFFER(bytes, 64);
    vtx_error error;
    assert_fails(vtx_convert(converter, bytes, 32, bytes + 32, 32,
                             (vtx_range){.count = 1, .stride = 15}, &error),
                 error, VTX_ERROR_ARGUMENT, "15", "16");
    for (size_t start = 1; start < 32; start++)
        assert_fails(vtx_convert(converter, bytes + 16, 16, bytes + start, 16, COUNT(1), &error),
                     error, VTX_ERROR_ARGUMENT, "overlap");
    assert_succeeds(vtx_convert(converter, bytes + 16, 16, bytes, 16, COUNT(1), &error), error);
    assert_succeeds(vtx_convert(converter, bytes + 16, 16, bytes + 32, 16, COUNT(1), &error),
                    error);
}

TEST(floats_at_odd_offsets_are_not_mixed_up) {
    const vtx_layout *from = LAYOUT(VTX_RULES_HOST, {.name = "a", .type = VTX_F32},
                                    {.name = "b", .type = VTX_F32, .offset = 6},
                                    {.name = "rest", .type = VTX_VEC4F, .offset = 16});
    const vtx_layout *to = LAYOUT(VTX_RULES_TIGHT, {.name = "a", .type = VTX_UNORM8},
                                  {.name = "b", .type = VTX_UNORM8});
    const float one = 1;
    const float half = 0.5F;
    uint8_t record[32] = {0};
    memcpy(record, &one, sizeof one);
    memcpy(record + 6, &half, sizeof half);
    BUFFER(bytes, 8);
    vtx_error error;
    assert_succeeds(vtx_convert(make_converter(to, from), bytes, 8, record, 32, COUNT(1), &error),
                    error);
    assert_bytes(bytes, "ff000000 80000000");
}

int test_converter(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_are_paired_by_name),
        cmocka_unit_test(the_function_behind_the_macro_takes_one_record_too),
        cmocka_unit_test(first_and_stride_place_records_in_a_ring),
        cmocka_unit_test(range_array_names_an_array_of_both),
        cmocka_unit_test(padding_members_are_zeroed_though_both_have_them),
        cmocka_unit_test(a_runtime_array_pairs_with_any_length),
        cmocka_unit_test(layouts_that_do_not_pair_are_refused),
        cmocka_unit_test(a_value_that_does_not_fit_is_named),
        cmocka_unit_test(short_buffers_are_refused),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(the_short_path_refuses_what_the_long_one_does),
        cmocka_unit_test(floats_at_odd_offsets_are_not_mixed_up),
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}
