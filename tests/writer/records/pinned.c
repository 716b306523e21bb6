/* The bytes that no release may change. They were worked out from the rules, not by the library. */
#include "writer/model/place.h"
#include "writer/suite.h"

/* A letter for each 32-bit word of a record: `a` is the float 1, `b` is 2, and `-` is zero. */
static void assert_block(vtx_rules rules, const char *words) {
    const vtx_layout *layout =
        LAYOUT(rules, {.name = "a", .type = VTX_F32}, {.name = "b", .type = VTX_VEC3F},
               {.name = "c", .type = VTX_F32}, {.name = "d", .type = VTX_F32, .array = {2}},
               {.name = "m", .type = VTX_MAT3X3F}, {.name = "n", .type = VTX_MAT2X2F},
               {.name = "t", .nested = STRUCT({.name = "x", .type = VTX_F32})},
               {.name = "e", .type = VTX_F32});
    const struct {
        float a, b[3], c, d[2], m[9], n[4], x, e;
    } v = {1, {2, 3, 4}, 5, {6, 7}, {8, 9, 10, 11, 12, 13, 14, 15, 16}, {17, 18, 19, 20}, 21, 22};
    const vtx_source sources[] = {{OVER("a", VTX_F32, v.a)},     {OVER("b", VTX_VEC3F, v.b)},
                                  {OVER("c", VTX_F32, v.c)},     {OVER("d", VTX_F32, v.d)},
                                  {OVER("m", VTX_MAT3X3F, v.m)}, {OVER("n", VTX_MAT2X2F, v.n)},
                                  {OVER("t.x", VTX_F32, v.x)},   {OVER("e", VTX_F32, v.e)}};
    BUFFER(buffer, 256);
    vtx_error error;
    assert_succeeds(vtx_write_records(layout, buffer, 256, COUNT(1), sources, 8, &error), error);
    size_t at = 0;
    for (; *words; words++) {
        if (*words == ' ')
            continue;
        const float value = *words == '-' ? 0 : (float)(*words - 'a' + 1);
        assert_int_equal(load_word(buffer + at, 4, false), load_word(&value, 4, true));
        at += 4;
    }
    check_untouched(buffer + at, sizeof buffer - at, __FILE__, __LINE__);
}

TEST(one_block_under_each_rule_set) {
    assert_block(VTX_RULES_STD140, "a--- bcde f--- g--- hij- klm- nop- qr-- st-- u--- v---");
    assert_block(VTX_RULES_STD430, "a--- bcde fg-- hij- klm- nop- qrst uv--");
    assert_block(VTX_RULES_WGSL_STORAGE, "a--- bcde fg-- hij- klm- nop- qrst uv--");
    assert_block(VTX_RULES_METAL, "a--- bcd- efg- hij- klm- nop- qrst uv--");
    assert_block(VTX_RULES_HLSL_CBUFFER, "abcd e--- f--- g--- hij- klm- nop- qr-- st-- uv--");
    assert_block(VTX_RULES_HLSL_STRUCTURED, "abcd efgh ijkl mnop qrst uv");
    assert_block(VTX_RULES_SCALAR, "abcd efgh ijkl mnop qrst uv");
    assert_block(VTX_RULES_TIGHT, "abcd efgh ijkl mnop qrst uv");
}

TEST(a_wgsl_uniform) {
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_WGSL_UNIFORM, {.name = "h", .type = VTX_VEC3H},
               {.name = "m", .type = VTX_MAT2X2F}, {.name = "i", .type = VTX_I32});
    const float values[] = {1, -2, 0.5F, 4};
    const vtx_source sources[] = {{OVER("h", VTX_VEC3F, values)},
                                  {OVER("m", VTX_MAT2X2F, values)},
                                  {OVER("i", VTX_F32, values[1])}};
    BUFFER(buffer, 33);
    assert_true(vtx_write_vertex(layout, buffer, sizeof buffer, 0, sources, 3, NULL));
    assert_bytes(buffer,
                 "003c00c0 00380000 0000803f 000000c0 0000003f 00008040 feffffff 00000000 ..");
}

/* Enough of them to pass through the vector kernels and their tails. */
TEST(a_compact_vertex) {
    const vtx_layout *layout =
        LAYOUT(VTX_RULES_TIGHT, {.name = "position", .type = VTX_UNORM16X3},
               {.name = "normal", .type = VTX_OCT_SNORM8X2},
               {.name = "tangent", .type = VTX_SNORM10_10_10_2}, {.name = "uv", .type = VTX_VEC2H},
               {.name = "color", .type = VTX_UNORM8X4_BGRA},
               {.name = "glow", .type = VTX_UFLOAT11_11_10}, {.name = "joints", .type = VTX_U8X4},
               {.name = "weights", .type = VTX_UNORM8X4}, {.name = "time", .type = VTX_F64});
    typedef struct vertex {
        float position[3], normal[3], tangent[4], uv[2], glow[3], weights[4], time;
        uint32_t color;
        uint16_t joints[4];
    } vertex;
    vertex v[77];
    for (size_t i = 0; i < VTX_COUNTOF(v); i++)
        v[i] = (vertex){{-2, 0, 1}, {1, -2, -1},  {1, 0, -1, -1},
                        {0.1F, 2},  {1, 2, 0.5F}, {0.343F, 0.338F, 0.198F, 0.121F},
                        1.5F,       0x10204080,   {1, 2, 3, 255}};
#define COLUMN(member, value_type)                                                                 \
    .path = #member, .type = (value_type), VTX_IN_STRUCTS(v, VTX_COUNTOF(v), member)
    const float quarter[] = {0.25F, 0.25F, 0.25F};
    const float half[] = {0.5F, 0.5F, 0.5F};
    const vtx_source sources[] = {{COLUMN(position, VTX_VEC3F), .scale = quarter, .bias = half},
                                  {COLUMN(normal, VTX_VEC3F)},
                                  {COLUMN(tangent, VTX_VEC4F)},
                                  {COLUMN(uv, VTX_VEC2F)},
                                  {COLUMN(color, VTX_HEX_RGBA)},
                                  {COLUMN(glow, VTX_VEC3F)},
                                  {COLUMN(joints, VTX_U16X4)},
                                  {COLUMN(weights, VTX_VEC4F), .unit_sum = true},
                                  {COLUMN(time, VTX_F32)}};
    uint8_t stored[VTX_COUNTOF(v)][44];
    vtx_error error;
    assert_succeeds(vtx_write_records(layout, stored, sizeof stored, COUNT(VTX_COUNTOF(v)), sources,
                                      VTX_COUNTOF(sources), &error),
                    error);
    for (size_t i = 0; i < VTX_COUNTOF(v); i++)
        assert_bytes(stored[i], "00000080 ffbf0000 40a10000 ff0110e0 662e0040 40201080 c0032070"
                                "010203ff 5756331f 00000000 0000f83f");
}

int test_pinned(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_block_under_each_rule_set),
        cmocka_unit_test(a_wgsl_uniform),
        cmocka_unit_test(a_compact_vertex),
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}
