/* Writing, updating and reading records, against bytes that were worked out from the rules. */
#include "writer/suite.h"

#define F0 "00000000"
#define F1 "0000803f"
#define F2 "00000040"
#define F3 "00004040"
#define F4 "00008040"
#define F5 "0000a040"
#define F6 "0000c040"
#define F7 "0000e040"
#define F8 "00000041"
#define F9 "00001041"
#define KEPT "........"

static const float one_to_nine[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};

#define assert_writes(layout, buffer, range, ...)                                                  \
    assert_call(vtx_write_records, vtx_source, layout, buffer, range, __VA_ARGS__)
#define assert_updates(layout, buffer, range, ...)                                                 \
    assert_call(vtx_update_records, vtx_source, layout, buffer, range, __VA_ARGS__)
#define assert_reads(layout, buffer, range, ...)                                                   \
    assert_call(vtx_read_records, vtx_target, layout, buffer, range, __VA_ARGS__)
#define assert_call(call, list_type, layout, buffer, range, ...)                                   \
    do {                                                                                           \
        const list_type list[] = {__VA_ARGS__};                                                    \
        vtx_error problem;                                                                         \
        assert_succeeds(                                                                           \
            call(layout, buffer, sizeof(buffer), range, list, VTX_COUNTOF(list), &problem),        \
            problem);                                                                              \
    } while (0)

static void write_two_vertices(uint8_t buffer[64], vtx_type color_type) {
    const vtx_layout *layout = LAYOUT(
        VTX_RULES_STD140, {.name = "position", .type = VTX_VEC3F}, {.name = "pad", .type = VTX_F32},
        {.name = "uv", .type = VTX_VEC2F}, {.name = "color", .type = VTX_UNORM8X4});
    const float positions[2][3] = {{1.5F, -2, 3.25F}, {4, 5, 6}};
    const float uvs[2][2] = {{0.5F, 0.25F}, {1, 0}};
    const uint32_t orange = vtx_pack_rgba(255, 128, 0, 255);
    for (size_t i = 0; i < 2; i++) {
        const vtx_source sources[] = {{OVER("position", VTX_VEC3F, positions[i])},
                                      {OVER("uv", VTX_VEC2F, uvs[i])},
                                      {OVER("color", color_type, orange)}};
        vtx_error error;
        assert_succeeds(vtx_write_vertex(layout, buffer, 64, 32 * i, sources, 3, &error), error);
    }
}

TEST(pack_rgba_puts_red_highest) {
    assert_int_equal(vtx_pack_rgba(255, 128, 0, 255), 0xff8000ff);
    assert_int_equal(vtx_pack_rgba(0x10, 0x20, 0x40, 0x80), 0x10204080);
}

TEST(a_raw_word_is_stored_little_endian) {
    BUFFER(buffer, 64);
    write_two_vertices(buffer, VTX_RAW32);
    assert_bytes(buffer, "0000c03f 000000c0 00005040" F0 "0000003f 0000803e ff0080ff" F0 //
                             F4 F5 F6 F0 F1 F0 "ff0080ff" F0);
}

TEST(a_hex_colour_is_stored_red_first) {
    BUFFER(buffer, 64);
    write_two_vertices(buffer, VTX_HEX_RGBA);
    assert_bytes(buffer, "0000c03f 000000c0 00005040" F0 "0000003f 0000803e ff8000ff" F0 //
                             F4 F5 F6 F0 F1 F0 "ff8000ff" F0);
}

TEST(sources_may_be_strided_or_constant) {
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_TIGHT, {.name = "uv", .type = VTX_VEC2F}, {.name = "id", .type = VTX_U16});
    const uint16_t id = 0x1234;
    BUFFER(buffer, 37);
    assert_writes(layout, buffer, COUNT(3), {OVER("id", VTX_U16, id), .constant = true},
                  {OVER("uv", VTX_VEC2F, one_to_nine), .stride = 12});
    assert_bytes(buffer, F1 F2 "34120000" F4 F5 "34120000" F7 F8 "34120000 ..");
}

TEST(in_structs_describes_one_member_of_each) {
    struct item {
        uint8_t before[3], id[2], after;
    } items[] = {{.id = {1, 2}}, {.id = {3, 4}}};
    const vtx_source none = {VTX_IN_STRUCTS(items, 0, id)};
    const vtx_source ids = {.path = "id", .type = VTX_U8X2, VTX_IN_STRUCTS(items, 2, id)};
    assert_int_equal(none.size, 0);
    assert_int_equal(ids.size, 8);
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "id", .type = VTX_U16X2});
    BUFFER(buffer, 8);
    assert_writes(layout, buffer, COUNT(2), ids);
    assert_bytes(buffer, "01000200 03000400");
    struct item read[2];
    memset(read, UNTOUCHED, sizeof read);
    assert_reads(layout, buffer, COUNT(2),
                 {.path = "id", .type = VTX_U8X2, VTX_IN_STRUCTS(read, 2, id)});
    assert_bytes(read, "......0102.. ......0304..");
}

TEST(first_counts_in_the_buffer_and_in_the_source) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "x", .type = VTX_F32});
    BUFFER(buffer, 20);
    assert_writes(layout, buffer, ((vtx_range){.count = 2, .first = 2}),
                  {OVER("x", VTX_F32, one_to_nine)});
    assert_bytes(buffer, KEPT KEPT F3 F4 KEPT);
}

TEST(the_gap_up_to_a_larger_stride_is_left_alone) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_STD140, {.name = "x", .type = VTX_F32});
    BUFFER(buffer, 40);
    assert_writes(layout, buffer, ((vtx_range){.count = 2, .stride = 24}),
                  {OVER("x", VTX_F32, one_to_nine)});
    assert_bytes(buffer, F1 F0 F0 F0 KEPT KEPT F2 F0 F0 F0);
}

TEST(no_sources_clear_the_records) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "x", .type = VTX_F32});
    BUFFER(buffer, 12);
    vtx_error error;
    assert_succeeds(vtx_update_records(layout, buffer, 12, COUNT(3), NULL, 0, &error), error);
    assert_untouched(buffer);
    assert_succeeds(vtx_write_records(layout, buffer, 12, COUNT(2), NULL, 0, &error), error);
    assert_bytes(buffer, F0 F0 KEPT);
}

TEST(packed_values_are_spread_over_a_vec3_array) {
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_WGSL_STORAGE, {.name = "v", .type = VTX_VEC3U, .array = {2}});
    const uint32_t values[] = {1, 2, 3, 4, 5, 6};
    BUFFER(buffer, 32);
    assert_writes(layout, buffer, COUNT(1), {OVER("v", VTX_VEC3U, values)});
    assert_bytes(buffer, "01000000 02000000 03000000 00000000 04000000 05000000 06000000 00000000");
}

TEST(c_bools_become_the_bools_of_the_rules) {
    const vtx_struct_desc *desc =
        STRUCT({.name = "a", .type = VTX_BOOL}, {.name = "b", .type = VTX_BOOL},
               {.name = "f", .type = VTX_F32});
    const bool no = false;
    const bool yes = true;
    BUFFER(wide, 16);
    assert_writes(make_layout(desc, VTX_RULES_STD140), wide, COUNT(1), {OVER("a", VTX_BOOL, no)},
                  {OVER("b", VTX_BOOL, yes)}, {OVER("f", VTX_F32, one_to_nine)});
    assert_bytes(wide, "00000000 01000000" F1 F0);
    BUFFER(narrow, 8);
    assert_writes(make_layout(desc, VTX_RULES_METAL), narrow, COUNT(1), {OVER("a", VTX_BOOL, no)},
                  {OVER("b", VTX_BOOL, yes)}, {OVER("f", VTX_F32, one_to_nine)});
    assert_bytes(narrow, "00 01 0000" F1);
}

TEST(a_packed_mat3_gets_its_column_padding) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_STD140, {.name = "m", .type = VTX_MAT3X3F});
    BUFFER(buffer, 48);
    assert_updates(layout, buffer, COUNT(1), {OVER("m", VTX_MAT3X3F, one_to_nine)});
    assert_bytes(buffer, F1 F2 F3 KEPT F4 F5 F6 KEPT F7 F8 F9 KEPT);
    assert_writes(layout, buffer, COUNT(1), {OVER("m", VTX_MAT3X3F, one_to_nine)});
    assert_bytes(buffer, F1 F2 F3 F0 F4 F5 F6 F0 F7 F8 F9 F0);
}

TEST(row_major_on_one_side_transposes) {
    const vtx_layout *by_columns = LAYOUT(VTX_RULES_STD430, {.name = "m", .type = VTX_MAT3X2F});
    const vtx_layout *by_rows =
        LAYOUT(VTX_RULES_STD430, {.name = "m", .type = VTX_MAT3X2F, .row_major = true});
    BUFFER(buffer, 32);
    assert_writes(by_columns, buffer, COUNT(1),
                  {OVER("m", VTX_MAT3X2F, one_to_nine), .row_major = true});
    assert_bytes(buffer, F1 F4 F2 F5 F3 F6 KEPT KEPT);
    assert_writes(by_rows, buffer, COUNT(1), {OVER("m", VTX_MAT3X2F, one_to_nine)});
    assert_bytes(buffer, F1 F3 F5 F0 F2 F4 F6 F0);
    assert_writes(by_rows, buffer, COUNT(1),
                  {OVER("m", VTX_MAT3X2F, one_to_nine), .row_major = true});
    assert_bytes(buffer, F1 F2 F3 F0 F4 F5 F6 F0);
}

TEST(length_selects_part_of_an_array) {
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_STD430, {.name = "w", .type = VTX_F32, .array = {6}});
    BUFFER(buffer, 24);
    assert_updates(layout, buffer, COUNT(1), {OVER("w[2]", VTX_F32, one_to_nine), .length = 3});
    assert_bytes(buffer, KEPT KEPT F1 F2 F3 KEPT);
    assert_writes(layout, buffer, COUNT(1), {OVER("w", VTX_F32, one_to_nine), .length = 3},
                  {OVER("w[4]", VTX_F32, one_to_nine[8])});
    assert_bytes(buffer, F1 F2 F3 F0 F9 F0);
}

TEST(length_counts_in_the_dimension_of_the_last_index) {
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_STD430, {.name = "m", .type = VTX_F32, .array = {4, 2}});
    BUFFER(buffer, 32);
    assert_updates(layout, buffer, COUNT(1), {OVER("m[1]", VTX_F32, one_to_nine), .length = 2});
    assert_bytes(buffer, KEPT KEPT F1 F2 F3 F4 KEPT KEPT);
}

TEST(a_member_in_an_arrays_tail_is_left_alone) {
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_HLSL_CBUFFER, {.name = "a", .type = VTX_F32, .array = {2}},
               {.name = "b", .type = VTX_F32});
    BUFFER(buffer, 24);
    assert_updates(layout, buffer, COUNT(1), {OVER("a", VTX_F32, one_to_nine)});
    assert_bytes(buffer, F1 KEPT KEPT KEPT F2 KEPT);
    BUFFER(whole, 32);
    assert_writes(layout, whole, ((vtx_range){.count = 2, .array = "a"}),
                  {OVER(NULL, VTX_F32, one_to_nine)});
    assert_bytes(whole, F1 F0 F0 F0 F2 KEPT KEPT KEPT);
}

/* count is at 0; particles start at 8, each with p at 0, mass at 8 and stride 16. */
static const vtx_layout *particle_buffer(void) {
    const vtx_struct_desc *particle =
        STRUCT({.name = "p", .type = VTX_VEC2F}, {.name = "mass", .type = VTX_F32});
    return LAYOUT(VTX_RULES_STD430, {.name = "count", .type = VTX_U32},
                  {.name = "particles", .nested = particle, .array = {VTX_RUNTIME_SIZED}});
}

TEST(a_header_and_its_elements_are_written_apart) {
    const vtx_layout *layout = particle_buffer();
    const uint32_t count = 2;
    BUFFER(buffer, 40);
    assert_writes(layout, buffer, ((vtx_range){.count = 1, .first = 1, .array = "particles"}),
                  {OVER("p", VTX_VEC2F, one_to_nine)});
    assert_bytes(buffer, KEPT KEPT KEPT KEPT KEPT KEPT F3 F4 F0 F0);
    assert_writes(layout, buffer, COUNT(1), {OVER("count", VTX_U32, count)});
    assert_bytes(buffer, "02000000" F0 KEPT KEPT KEPT KEPT F3 F4 F0 F0);
}

TEST(a_headers_tail_padding_stops_at_the_elements) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_STD430, {.name = "v", .type = VTX_VEC3F},
                                      {.name = "w", .type = VTX_F32, .array = {VTX_RUNTIME_SIZED}});
    BUFFER(buffer, 32);
    assert_writes(layout, buffer, ((vtx_range){.count = 2, .stride = 16}),
                  {OVER("v", VTX_VEC3F, one_to_nine)});
    assert_bytes(buffer, F1 F2 F3 KEPT F4 F5 F6 KEPT);
    assert_updates(layout, buffer, COUNT(1), {OVER("w", VTX_F32, one_to_nine), .length = 2});
    assert_bytes(buffer, F1 F2 F3 F1 F2 F5 F6 KEPT);
}

TEST(one_runtime_element_is_reached_by_index) {
    const vtx_layout *layout = particle_buffer();
    BUFFER(buffer, 36);
    assert_updates(layout, buffer, COUNT(1), {OVER("particles[1].mass", VTX_F32, one_to_nine[6])});
    assert_bytes(buffer, KEPT KEPT KEPT KEPT KEPT KEPT KEPT KEPT F7);
    float mass = 0;
    assert_reads(layout, buffer, COUNT(1), {OVER("particles[1].mass", VTX_F32, mass)});
    assert_true(mass == 7);
}

TEST(write_member_ignores_the_path_and_counts_from_its_own_start) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_STD430, {.name = "k", .type = VTX_F32},
                                      {.name = "m", .type = VTX_F32, .array = {2, 3}});
    vtx_member row;
    vtx_error error;
    assert_succeeds(vtx_layout_find(layout, "m[1]", &row, &error), error);
    const vtx_source source = {OVER("no such member", VTX_F32, one_to_nine), .length = 2};
    BUFFER(record, 24);
    assert_succeeds(vtx_write_member(&row, record, sizeof record, &source, &error), error);
    assert_bytes(record, KEPT KEPT KEPT KEPT F1 F2);
}

TEST(a_gltf_view_may_end_with_its_last_value) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "p", .type = VTX_U16X3});
    const uint8_t view[14] = {1, 0, 2, 0, 3, 0, 0, 0, 4, 0, 5, 0, 6, 0};
    float positions[6];
    assert_reads(layout, view, COUNT(2), {OVER("p", VTX_VEC3F, positions)});
    assert_memory_equal(positions, one_to_nine, sizeof positions);

    const uint16_t words[7] = {1, 2, 3, 0, 4, 5, 6};
    BUFFER(buffer, 24);
    assert_writes(LAYOUT(VTX_RULES_TIGHT, {.name = "p", .type = VTX_VEC3F}), buffer, COUNT(2),
                  {OVER("p", VTX_U16X3, words), .stride = 8});
    assert_bytes(buffer, F1 F2 F3 F4 F5 F6);
}

TEST(gltf_matrix_columns_start_on_four_bytes) {
    const uint8_t values[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "a", .type = VTX_MAT(VTX_U8, 2, 2)},
                                      {.name = "b", .type = VTX_MAT(VTX_U8, 3, 3)},
                                      {.name = "c", .type = VTX_MAT(VTX_U16, 3, 3)});
    BUFFER(buffer, 8 + 12 + 24);
    assert_writes(layout, buffer, COUNT(1), {OVER("a", VTX_MAT(VTX_U8, 2, 2), values)},
                  {OVER("b", VTX_MAT(VTX_U8, 3, 3), values)},
                  {OVER("c", VTX_MAT(VTX_U8, 3, 3), values)});
    assert_bytes(buffer, "01020000 03040000  01020300 04050600 07080900"
                         "01000200 03000000 04000500 06000000 07000800 09000000");
}

TEST(reading_leaves_the_bytes_between_values_alone) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "j", .type = VTX_U16X2});
    const uint8_t stored[] = {1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0};
    BUFFER(values, 8);
    assert_reads(layout, stored, ((vtx_range){.count = 2, .first = 1}),
                 {OVER("j", VTX_U8X2, values), .stride = 3});
    assert_bytes(values, "...... 0304.. 0506");
}

TEST(success_leaves_the_error_alone) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "x", .type = VTX_F32});
    const vtx_source source = {OVER("x", VTX_F32, one_to_nine)};
    BUFFER(buffer, 4);
    vtx_error error;
    memset(&error, UNTOUCHED, sizeof error);
    assert_true(vtx_write_records(layout, buffer, 4, COUNT(1), &source, 1, &error));
    check_untouched(&error, sizeof error, __FILE__, __LINE__);
    assert_true(vtx_write_records(layout, buffer, 4, COUNT(1), &source, 1, NULL));
}

TEST(a_large_last_element_spares_its_neighbour) {
    const vtx_struct_desc *element = STRUCT({.name = "many", .type = VTX_F64, .array = {1000}},
                                            {.name = "last", .type = VTX_F32});
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_SCALAR, {.name = "items", .nested = element, .array = {2}},
               {.name = "after", .type = VTX_F32});
    BUFFER(bytes, 2 * 8008);
    vtx_error error;
    assert_succeeds(vtx_write_records(layout, bytes, sizeof bytes,
                                      (vtx_range){.count = 2, .array = "items"}, NULL, 0, &error),
                    error);
    assert_first_bytes(bytes + 8008 + 8000, 8, "00000000 ........");
}

int test_records(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pack_rgba_puts_red_highest),
        cmocka_unit_test(a_raw_word_is_stored_little_endian),
        cmocka_unit_test(a_hex_colour_is_stored_red_first),
        cmocka_unit_test(sources_may_be_strided_or_constant),
        cmocka_unit_test(in_structs_describes_one_member_of_each),
        cmocka_unit_test(first_counts_in_the_buffer_and_in_the_source),
        cmocka_unit_test(the_gap_up_to_a_larger_stride_is_left_alone),
        cmocka_unit_test(no_sources_clear_the_records),
        cmocka_unit_test(packed_values_are_spread_over_a_vec3_array),
        cmocka_unit_test(c_bools_become_the_bools_of_the_rules),
        cmocka_unit_test(a_packed_mat3_gets_its_column_padding),
        cmocka_unit_test(row_major_on_one_side_transposes),
        cmocka_unit_test(length_selects_part_of_an_array),
        cmocka_unit_test(length_counts_in_the_dimension_of_the_last_index),
        cmocka_unit_test(a_member_in_an_arrays_tail_is_left_alone),
        cmocka_unit_test(a_header_and_its_elements_are_written_apart),
        cmocka_unit_test(a_headers_tail_padding_stops_at_the_elements),
        cmocka_unit_test(one_runtime_element_is_reached_by_index),
        cmocka_unit_test(write_member_ignores_the_path_and_counts_from_its_own_start),
        cmocka_unit_test(a_gltf_view_may_end_with_its_last_value),
        cmocka_unit_test(gltf_matrix_columns_start_on_four_bytes),
        cmocka_unit_test(reading_leaves_the_bytes_between_values_alone),
        cmocka_unit_test(success_leaves_the_error_alone),
        cmocka_unit_test(a_large_last_element_spares_its_neighbour),
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}
