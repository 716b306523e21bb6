/* vtx_buffer_size. */
#include "writer/suite.h"

static size_t size_of(const vtx_layout *layout, vtx_range range) {
    size_t size = 1;
    vtx_error error;
    assert_succeeds(vtx_buffer_size(layout, range, &size, &error), error);
    return size;
}

/* Size 20, stride 32. */
static const vtx_layout *block(void) {
    return LAYOUT(VTX_RULES_STD140, {.name = "a", .type = VTX_VEC4F},
                  {.name = "b", .type = VTX_F32});
}

/* The elements start at 20 and have stride 4; the struct aligns to 16. */
static const vtx_layout *with_runtime_array(void) {
    return LAYOUT(VTX_RULES_WGSL_STORAGE, {.name = "a", .type = VTX_VEC4F},
                  {.name = "count", .type = VTX_U32},
                  {.name = "items", .type = VTX_F32, .array = {VTX_RUNTIME_SIZED}});
}

TEST(records_take_whole_strides) {
    assert_int_equal(size_of(block(), COUNT(0)), 0);
    assert_int_equal(size_of(block(), COUNT(1)), 32);
    assert_int_equal(size_of(block(), COUNT(1000)), 32000);
    assert_int_equal(size_of(block(), (vtx_range){.count = 2, .first = 3}), 160);
}

TEST(the_gap_after_the_last_record_is_left_out) {
    assert_int_equal(size_of(block(), (vtx_range){.count = 1, .stride = 256}), 32);
    assert_int_equal(size_of(block(), (vtx_range){.count = 3, .stride = 256}), 544);
    assert_int_equal(size_of(block(), (vtx_range){.count = 1, .first = 2, .stride = 256}), 544);
    assert_int_equal(size_of(block(), (vtx_range){.count = 3, .stride = 32}), 96);
}

/* WebGPU's least binding is the struct with one element, tail padding included. */
TEST(a_runtime_array_gets_header_elements_and_the_minimum_binding_size) {
    const vtx_layout *layout = with_runtime_array();
    assert_int_equal(size_of(layout, (vtx_range){.count = 0, .array = "items"}), 32);
    assert_int_equal(size_of(layout, (vtx_range){.count = 1, .array = "items"}), 32);
    assert_int_equal(size_of(layout, (vtx_range){.count = 3, .array = "items"}), 32);
    assert_int_equal(size_of(layout, (vtx_range){.count = 7, .array = "items"}), 48);
    assert_int_equal(size_of(layout, (vtx_range){.count = 3, .first = 1000, .array = "items"}),
                     4032);
    assert_in_range(size_of(layout, COUNT(1)), 20, 32);
}

TEST(a_range_stays_inside_a_fixed_array) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_STD140, {.name = "a", .type = VTX_F32},
                                      {.name = "bones", .type = VTX_VEC4F, .array = {10}});
    assert_int_equal(size_of(layout, (vtx_range){.count = 10, .array = "bones"}), 176);
    size_t size = 1;
    vtx_error error;
    const vtx_range past = {.count = 4, .first = 7, .array = "bones"};
    assert_fails(vtx_buffer_size(layout, past, &size, &error), error, VTX_ERROR_NOT_FOUND, "bones",
                 "10");
    assert_int_equal(size, 1);
}

TEST(sizes_that_overflow_are_refused) {
    const vtx_range ranges[] = {
        {.count = SIZE_MAX},
        {.count = SIZE_MAX / 32 + 1},
        {.count = 2, .first = SIZE_MAX},
        {.count = 1, .first = SIZE_MAX / 32},
        {.count = 3, .stride = SIZE_MAX / 2 + 1},
        {.count = 2, .stride = SIZE_MAX - 15},
        {.count = PTRDIFF_MAX / 48, .first = PTRDIFF_MAX / 48}, /* each fits alone */
    };
    size_t size = 1;
    vtx_error error;
    for (size_t i = 0; i < VTX_COUNTOF(ranges); i++)
        assert_fails(vtx_buffer_size(block(), ranges[i], &size, &error), error, VTX_ERROR_LIMIT,
                     "");
    const vtx_range elements = {.count = SIZE_MAX / 4, .array = "items"};
    assert_fails(vtx_buffer_size(with_runtime_array(), elements, &size, &error), error,
                 VTX_ERROR_LIMIT, "");
    assert_int_equal(size, 1);
}

TEST(bad_arguments_are_refused) {
    size_t size = 1;
    vtx_error error;
    assert_fails(vtx_buffer_size(NULL, COUNT(1), &size, &error), error, VTX_ERROR_ARGUMENT,
                 "layout");
    assert_fails(vtx_buffer_size(block(), COUNT(1), NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "size");
    assert_fails(vtx_buffer_size(block(), (vtx_range){.count = 2, .stride = 28}, &size, &error),
                 error, VTX_ERROR_ARGUMENT, "28", "32");
    assert_fails(vtx_buffer_size(with_runtime_array(), COUNT(2), &size, &error), error,
                 VTX_ERROR_ARGUMENT, "items");
    assert_fails(
        vtx_buffer_size(with_runtime_array(), (vtx_range){.array = "itens"}, &size, &error), error,
        VTX_ERROR_NOT_FOUND, "itens", "items");
    assert_false(vtx_buffer_size(NULL, COUNT(1), &size, NULL));
    assert_int_equal(size, 1);
}

int test_buffer_size(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_take_whole_strides),
        cmocka_unit_test(the_gap_after_the_last_record_is_left_out),
        cmocka_unit_test(a_runtime_array_gets_header_elements_and_the_minimum_binding_size),
        cmocka_unit_test(a_range_stays_inside_a_fixed_array),
        cmocka_unit_test(sizes_that_overflow_are_refused),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return RUN_TESTS(tests, NULL, destroy_made);
}
