/* Each line of the conversion table, against values that were worked out from the formats. The
 * model is held to the same values. */
#include <math.h>

#include "writer/model/value.h"
#include "writer/suite.h"

/* Stores the source's one value in a tight member of `type`. */
static void check_store(vtx_type type, vtx_source source, const char *hex, int line) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "v", .type = type});
    BUFFER(buffer, 128);
    const move m = {.to = place_in_member(layout->members, buffer),
                    .from = place_in_source(source.type, source.row_major, source.data),
                    .scale = source.scale,
                    .bias = source.bias,
                    .unit_sum = source.unit_sum};
    vtx_error error;
    assert_succeeds(vtx_update_records(layout, buffer, 128, COUNT(1), &source, 1, &error), error);
    check_bytes(buffer, place_extent(&m.to), hex, __FILE__, line);
    if (!move_was_made(&m))
        fail_msg("the model disagrees with line %d", line);
}

/* VALUE(type, C type, components...) begins a source; more designators may follow. */
#define VALUE(value_type, c_type, ...) OVER("v", value_type, ((const c_type[]){__VA_ARGS__}))
#define assert_stores(type, hex, ...) check_store(type, (vtx_source){__VA_ARGS__}, hex, __LINE__)
#define FLOATS(...) ((const float[]){__VA_ARGS__})

TEST(the_same_type_keeps_its_bits) {
    assert_stores(VTX_VEC2F, "0100807f 452301ff",
                  VALUE(VTX_VEC2F, uint32_t, 0x7f800001, 0xff012345));
    assert_stores(VTX_F64, "01000000 0000f0ff", VALUE(VTX_F64, uint64_t, 0xfff0000000000001));
    assert_stores(VTX_VEC2H, "017c 0180", VALUE(VTX_VEC2H, uint16_t, 0x7c01, 0x8001));
    assert_stores(VTX_SNORM8X2, "80 81", VALUE(VTX_SNORM8X2, int8_t, -128, -127));
    assert_stores(VTX_SNORM10_10_10_2, "00020080",
                  VALUE(VTX_SNORM10_10_10_2, uint32_t, 0x80000200));
}

TEST(channels_are_in_the_same_order_on_every_host) {
    assert_stores(VTX_UNORM8X4, "10204080", VALUE(VTX_HEX_RGBA, uint32_t, 0x10204080));
    assert_stores(VTX_SRGB8X4, "10204080", VALUE(VTX_HEX_RGBA, uint32_t, 0x10204080));
    assert_stores(VTX_SRGB8X4, "102040ff", VALUE(VTX_UNORM8X3, uint8_t, 0x10, 0x20, 0x40));
    assert_stores(VTX_SRGB8X4, "bc7603 80", VALUE(VTX_VEC4F, float, 0.5F, 0.18F, 0.001F, 0.5F));
    assert_stores(VTX_UNORM8X4_BGRA, "40201080", VALUE(VTX_HEX_RGBA, uint32_t, 0x10204080));
    assert_stores(VTX_UNORM8X4, "10204080", VALUE(VTX_UNORM8X4, uint8_t, 0x10, 0x20, 0x40, 0x80));
    assert_stores(VTX_UNORM8X4_BGRA, "40201080",
                  VALUE(VTX_UNORM8X4, uint8_t, 0x10, 0x20, 0x40, 0x80));
    assert_stores(VTX_VEC2H, "80402010", VALUE(VTX_RAW32, uint32_t, 0x10204080));
}

TEST(floats_round_to_the_nearest_normalized_code) {
    assert_stores(VTX_UNORM8, "80", VALUE(VTX_F32, float, 0.5019F));
    assert_stores(VTX_UNORM8X4, "00 00 ff ff", VALUE(VTX_VEC4F, float, NAN, -1, 2, INFINITY));
    assert_stores(VTX_SNORM8X4, "00 81 7f 81", VALUE(VTX_VEC4F, float, NAN, -1, 2, -INFINITY));
    assert_stores(VTX_SNORM8X2, "40 c0", VALUE(VTX_VEC2F, float, 0.5F, -0.5F));
    assert_stores(VTX_UNORM16X2, "0080 0040", VALUE(VTX_VEC2F, float, 0.5F, 0.25F));
    assert_stores(VTX_SNORM16X2, "0180 0020", VALUE(VTX_VEC2F, float, -1, 0.25F));
    /* 1023, 0, 512, 2 and 511, -511, 256, 0: the tie at w = -0.5 goes to the even code. */
    assert_stores(VTX_UNORM10_10_10_2, "ff0300a0", VALUE(VTX_VEC4F, float, 1, 0, 0.5F, 0.5F));
    assert_stores(VTX_SNORM10_10_10_2, "ff050810", VALUE(VTX_VEC4F, float, 1, -1, 0.5F, -0.5F));
}

TEST(normalized_codes_give_the_rounded_quotient) {
    assert_stores(VTX_VEC2F, "8180803b 0000803f", VALUE(VTX_UNORM8X2, uint8_t, 1, 255));
    assert_stores(VTX_VEC2F, "000080bf 000080bf", VALUE(VTX_SNORM8X2, int8_t, -128, -127));
    assert_stores(VTX_F64, "55555555 5555d53f", VALUE(VTX_UNORM8, uint8_t, 85));
    assert_stores(VTX_UNORM16X2, "0101 8080", VALUE(VTX_UNORM8X2, uint8_t, 1, 128));
    assert_stores(VTX_UNORM8X2, "00 01", VALUE(VTX_UNORM16X2, uint16_t, 128, 129));
    assert_stores(VTX_UNORM8X2, "00 ff", VALUE(VTX_SNORM8X2, int8_t, -5, 127));
}

TEST(halves_round_to_even_and_keep_subnormals) {
    assert_stores(VTX_VEC3H, "003c 023c 013c",
                  VALUE(VTX_VEC3F, uint32_t, 0x3f801000, 0x3f803000, 0x3f801001));
    assert_stores(VTX_VEC2H, "0000 0100", VALUE(VTX_VEC2F, uint32_t, 0x33000000, 0x33000001));
    assert_stores(VTX_VEC4H, "a800 0000 ff7b 007c",
                  VALUE(VTX_VEC4F, float, 1e-5F, 1e-20F, 65519, 65520));
    assert_stores(VTX_VEC3H, "00c0 662e 0080", VALUE(VTX_VEC3F, float, -2, 0.1F, -0.0F));
}

TEST(a_nan_with_a_small_payload_stays_a_nan) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "v", .type = VTX_F16});
    const vtx_source source = {VALUE(VTX_F32, uint32_t, 0x7f800001)};
    uint8_t half[4];
    assert_true(vtx_write_records(layout, half, 4, COUNT(1), &source, 1, NULL));
    assert_in_range(load_word(half, 2, false) & 0x7fff, 0x7c01, 0x7fff);
}

TEST(small_floats_saturate_and_have_no_sign) {
    assert_stores(VTX_UFLOAT9_9_9_E5, "00010281", VALUE(VTX_VEC3F, float, 1, 1, 0.25F));
    assert_stores(VTX_UFLOAT9_9_9_E5, "ff0100f8", VALUE(VTX_VEC3F, float, INFINITY, -1, NAN));
    /* 511.5 steps carry into the exponent; half a step goes up. */
    assert_stores(VTX_UFLOAT9_9_9_E5, "000300c8", VALUE(VTX_VEC3F, float, 511.5F, 1, 0));
    assert_stores(VTX_UFLOAT11_11_10, "c0031e78", VALUE(VTX_VEC3F, float, 1, 1, 1));
    assert_stores(VTX_UFLOAT11_11_10, "bffffdf7", VALUE(VTX_VEC3F, float, 1e9F, 65535, 1e38F));
    assert_stores(VTX_UFLOAT11_11_10, "000000f8", VALUE(VTX_VEC3F, float, -1, -INFINITY, INFINITY));
    assert_stores(VTX_UFLOAT11_11_10, "01004000",
                  VALUE(VTX_VEC3F, float, 0x1p-20F, 0x1p-21F, 0x1p-19F));
}

TEST(doubles_round_to_float_first) {
    assert_stores(VTX_F16, "003c", VALUE(VTX_F64, double, 1 + 0x1p-11 + 0x1p-40));
    assert_stores(VTX_UNORM8, "80", VALUE(VTX_F64, double, 0.5 - 0x1p-40));
    assert_stores(VTX_VEC2F, "0000807f 01000000", VALUE(VTX_VEC2D, double, 1e39, 0x1p-149));
}

TEST(integers_keep_their_value) {
    assert_stores(VTX_I64, "feffffff ffffffff", VALUE(VTX_I8, int8_t, -2));
    assert_stores(VTX_U8X2, "ff 00", VALUE(VTX_VEC2F, float, 255, -0.0F));
    assert_stores(VTX_I64, "00000000 00000080", VALUE(VTX_F64, double, -0x1p63));
    assert_stores(VTX_U64, "00f8ffff ffffffff", VALUE(VTX_F64, double, 0x1.fffffffffffffp63));
    assert_stores(VTX_U32, "01000001", VALUE(VTX_F64, double, 16777217));
    assert_stores(VTX_VEC2F, "0000804b 0000804f", VALUE(VTX_VEC2U, uint32_t, 16777217, UINT32_MAX));
    /* Just above a tie, by a bit that a double would drop. */
    assert_stores(VTX_F32, "0100005f", VALUE(VTX_U64, uint64_t, 0x8000008000000001));
}

TEST(bools_are_one_where_not_zero) {
    assert_stores(VTX_VEC4B, "00000000 01000000 01000000 01000000",
                  VALUE(VTX_VEC4F, float, -0.0F, 0x1p-149F, NAN, -3));
    assert_stores(VTX_BOOL, "01000000", VALUE(VTX_U64, uint64_t, 0x100000000));
    assert_stores(VTX_VEC2F, "0000803f 00000000", VALUE(VTX_VEC2B, bool, true, false));
}

TEST(shapes_are_filled_or_cut) {
    assert_stores(VTX_SNORM16X4, "0100 0200 0300 ff7f", VALUE(VTX_SNORM16X3, int16_t, 1, 2, 3));
    assert_stores(VTX_U8X4, "07 08 00 01", VALUE(VTX_U8X2, uint8_t, 7, 8));
    assert_stores(VTX_U8X2, "07 08", VALUE(VTX_U16X4, uint16_t, 7, 8, 300, 400));
    assert_stores(VTX_MAT(VTX_U8, 4, 4), "05060000 07080000 00000100 00000001",
                  VALUE(VTX_MAT2X2F, float, 5, 6, 7, 8));
    assert_stores(VTX_MAT(VTX_U8, 2, 4), "01020300 04050600",
                  VALUE(VTX_MAT3X3F, float, 1, 2, 3, 4, 5, 6, 7, 8, 9));
}

TEST(scale_and_bias_apply_to_the_sources_own_components) {
    assert_stores(VTX_U8X4, "0c 29 00 01", VALUE(VTX_VEC2F, float, 1, 2), .scale = FLOATS(10, 20),
                  .bias = FLOATS(2, 1));
    assert_stores(VTX_UNORM16X2, "0000 ffff", VALUE(VTX_VEC2F, float, -4, 4),
                  .scale = FLOATS(0.125F, 0.125F), .bias = FLOATS(0.5F, 0.5F));
    assert_stores(VTX_I8, "fd", VALUE(VTX_U8, uint8_t, 2), .bias = FLOATS(-5));
    /* The entries go column by column, however the values are stored. */
    assert_stores(VTX_MAT(VTX_U16, 2, 2), "0100 1e00 c800 a00f",
                  VALUE(VTX_MAT2X2F, float, 1, 2, 3, 4), .row_major = true,
                  .scale = FLOATS(1, 10, 100, 1000));
}

/* (1 + 2^-12)^2 is 1 + 2^-11 + 2^-24, and a float drops the last term. */
TEST(scale_and_bias_round_twice) {
    const float x = 1 + 0x1p-12F;
    const float *bias = FLOATS(-1 - 0x1p-11F);
    assert_stores(VTX_F32, "00000000", VALUE(VTX_F32, float, x), .scale = &x, .bias = bias);
    assert_stores(VTX_F64, "00000000 0000703e", VALUE(VTX_F32, float, x), .scale = &x,
                  .bias = bias);
}

TEST(scale_and_bias_give_one_nan_on_every_cpu) {
    assert_stores(VTX_VEC3F, "0000c07f 0000c07f 0000c07f",
                  VALUE(VTX_VEC3F, uint32_t, 0x7f800000, 0x7f800000, 0xff812345),
                  .scale = FLOATS(0, 1, 1), .bias = FLOATS(0, -INFINITY, 0));
    assert_stores(VTX_F16, "007e", VALUE(VTX_F32, float, INFINITY), .scale = FLOATS(0));
}

TEST(a_target_gets_stored_times_scale_plus_bias) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "v", .type = VTX_UNORM16X2});
    const uint8_t stored[] = {0, 0, 0xff, 0xff};
    float values[4];
    const vtx_target target = {OVER("v", VTX_VEC4F, values), .scale = FLOATS(8, 8, 8, 8),
                               .bias = FLOATS(-4, -3, -2, -1)};
    assert_true(vtx_read_records(layout, stored, 4, COUNT(1), &target, 1, NULL));
    assert_memory_equal(values, FLOATS(-4, 5, 0, 1), sizeof values);
}

#define assert_weights(type, hex, ...) assert_stores(type, hex, __VA_ARGS__, .unit_sum = true)

TEST(skin_weights_add_up_to_one) {
    assert_weights(VTX_UNORM8X4, "57 56 33 1f",
                   VALUE(VTX_VEC4F, float, 0.343F, 0.338F, 0.198F, 0.121F));
    assert_weights(VTX_UNORM8X4, "40 40 40 3f", VALUE(VTX_VEC4F, float, 3, 3, 3, 3));
    assert_weights(VTX_UNORM16X4, "0000 0080 0000 ff7f", VALUE(VTX_VEC4F, float, -1, 2, NAN, 2));
    /* 31.875, 31.875, 63.75 and 127.5: the largest weight has the least remainder. */
    assert_weights(VTX_UNORM8X4, "20 20 40 7f", VALUE(VTX_VEC4F, float, 1, 1, 2, 4));
    /* 42.5 and 212.5: unequal weights, equal remainders. */
    assert_weights(VTX_UNORM8X2, "2b d4", VALUE(VTX_VEC2F, float, 1, 5));
    assert_weights(VTX_UNORM8X2, "d5 2a", VALUE(VTX_VEC2F, float, 5, 1));
    assert_weights(VTX_UNORM8X4, "80 7f 00 00", VALUE(VTX_VEC2F, float, 0.1F, 0.1F));
    assert_weights(VTX_UNORM8X2, "40 bf", VALUE(VTX_VEC4F, float, 1, 3, 50, 50));
    assert_weights(VTX_UNORM8X4, "55 55 55 00", VALUE(VTX_UNORM8X4, uint8_t, 84, 84, 84, 0));
    assert_weights(VTX_UNORM8X2, "80 7f", VALUE(VTX_VEC2F, float, 3e38F, 3e38F));
    assert_weights(VTX_UNORM8X2, "55 aa", VALUE(VTX_VEC2F, float, 0x1p-149F, 0x1p-148F));
    assert_weights(VTX_UNORM8X4, "00 00 00 00", VALUE(VTX_VEC4F, float, 0, -0.0F, -1, NAN));
}

TEST(normals_fold_over_z) {
    assert_stores(VTX_OCT_SNORM8X2, "00 00", VALUE(VTX_VEC3F, float, 0, 0, 1));
    assert_stores(VTX_OCT_SNORM8X2, "7f 7f", VALUE(VTX_VEC3F, float, 0, 0, -1));
    assert_stores(VTX_OCT_SNORM8X2, "7f 7f", VALUE(VTX_VEC3F, float, -0.0F, -0.0F, -1));
    assert_stores(VTX_OCT_SNORM8X2, "81 00", VALUE(VTX_VEC3F, float, -5, 0, 0));
    assert_stores(VTX_OCT_SNORM8X2, "20 c0", VALUE(VTX_VEC3F, float, 1, -2, 1));
    assert_stores(VTX_OCT_SNORM16X2, "0040 01a0", VALUE(VTX_VEC3F, float, 1, -2, -1));
    assert_stores(VTX_OCT_SNORM8X2, "2a d6", VALUE(VTX_VEC3F, float, 3e38F, -3e38F, 3e38F));
    assert_stores(VTX_OCT_SNORM16X2, "0000 0000", VALUE(VTX_VEC3F, float, 0, 0, -0.0F));
    assert_stores(VTX_OCT_SNORM16X2, "0000 0000", VALUE(VTX_VEC3F, float, 1, NAN, -1));
    assert_stores(VTX_OCT_SNORM16X2, "0000 0000", VALUE(VTX_VEC3F, float, INFINITY, 1, -1));
    assert_stores(VTX_SNORM8X4, "00 00 81 7f", VALUE(VTX_OCT_SNORM8X2, int8_t, 127, -128));
}

TEST(signed_integers_fit_to_the_last_value) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "v", .type = VTX_I8});
    const int16_t edges[] = {-129, -128, 127, 128};
    for (size_t i = 0; i < VTX_COUNTOF(edges); i++) {
        const vtx_source source = {OVER("v", VTX_I16, edges[i])};
        BUFFER(bytes, 4);
        assert_int_equal(vtx_write_vertex(layout, bytes, 4, 0, &source, 1, NULL), i == 1 || i == 2);
    }
}

/* The largest codes are odd, so there are no ties. */
static void check_nearest_codes(vtx_type to, uint32_t to_largest, vtx_type from,
                                uint32_t from_largest) {
    static uint16_t codes[65536][2];
    static uint8_t words[65536][4];
    for (uint32_t code = 0; code <= from_largest; code++)
        codes[code][0] = (uint16_t)code;
    const vtx_source source = {OVER("v", from, codes)};
    vtx_error error;
    assert_succeeds(vtx_write_records(LAYOUT(VTX_RULES_TIGHT, {.name = "v", .type = to}), words,
                                      sizeof words, COUNT(from_largest + 1), &source, 1, &error),
                    error);
    for (uint32_t code = 0; code <= from_largest; code++)
        assert_int_equal((words[code][0] | words[code][1] << 8) & 1023,
                         (2 * code * to_largest + from_largest) / (2 * from_largest));
}

TEST(every_16_bit_code_gets_the_nearest_10_bit_one) {
    check_nearest_codes(VTX_UNORM10_10_10_2, 1023, VTX_UNORM16X2, 65535);
    check_nearest_codes(VTX_UNORM10_10_10_2, 1023, VTX_SNORM16X2, 32767);
    check_nearest_codes(VTX_SNORM10_10_10_2, 511, VTX_UNORM16X2, 65535);
    check_nearest_codes(VTX_SNORM10_10_10_2, 511, VTX_SNORM16X2, 32767);
}

int test_conversions(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_type_keeps_its_bits),
        cmocka_unit_test(channels_are_in_the_same_order_on_every_host),
        cmocka_unit_test(floats_round_to_the_nearest_normalized_code),
        cmocka_unit_test(normalized_codes_give_the_rounded_quotient),
        cmocka_unit_test(halves_round_to_even_and_keep_subnormals),
        cmocka_unit_test(a_nan_with_a_small_payload_stays_a_nan),
        cmocka_unit_test(small_floats_saturate_and_have_no_sign),
        cmocka_unit_test(doubles_round_to_float_first),
        cmocka_unit_test(integers_keep_their_value),
        cmocka_unit_test(bools_are_one_where_not_zero),
        cmocka_unit_test(shapes_are_filled_or_cut),
        cmocka_unit_test(scale_and_bias_apply_to_the_sources_own_components),
        cmocka_unit_test(scale_and_bias_round_twice),
        cmocka_unit_test(scale_and_bias_give_one_nan_on_every_cpu),
        cmocka_unit_test(a_target_gets_stored_times_scale_plus_bias),
        cmocka_unit_test(skin_weights_add_up_to_one),
        cmocka_unit_test(normals_fold_over_z),
        cmocka_unit_test(signed_integers_fit_to_the_last_value),
        cmocka_unit_test(every_16_bit_code_gets_the_nearest_10_bit_one),
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}
