/* HOST and HLSL_STRUCTURED, against this C compiler. */
#include "suites.h"

#include <stdalign.h>

/* Some 32-bit ABIs align 64-bit members to 4; HLSL does not. */
typedef struct inner {
    uint16_t a;
    alignas(8) double b[3];
    float c;
} inner;

typedef struct outer {
    uint16_t a[3];
    float b[3];
    inner c;
    int16_t d;
    inner e[2][3];
    float f[3][3];
    uint16_t g[2][3][3];
    alignas(8) int64_t h[2];
    uint32_t i;
    float j[2][4];
    uint16_t k;
} outer;

TEST(hlsl_structured_is_c) {
    const vtx_struct_desc *inner_desc =
        STRUCT(F("a", .type = VTX_F16), F("b", .type = VTX_VEC3D), F("c", .type = VTX_F32));
    const vtx_layout *layout = laid_out(
        STRUCT(F("a", .type = VTX_VEC3H), F("b", .type = VTX_VEC3F), F("c", .nested = inner_desc),
               F("d", .type = VTX_I16), F("e", .nested = inner_desc, .array = {2, 3}),
               F("f", .type = VTX_MAT3X3F), F("g", .type = VTX_MAT3X3H, .array = {2}),
               F("h", .type = VTX_I64X2), F("i", .type = VTX_BOOL),
               F("j", .type = VTX_MAT4X2F, .row_major = true), F("k", .type = VTX_U16)),
        VTX_RULES_HLSL_STRUCTURED);
#define assert_as_in_c(path)                                                                       \
    do {                                                                                           \
        assert_int_equal(member_at(layout, #path).offset, offsetof(outer, path));                  \
        assert_int_equal(member_at(layout, #path).size, sizeof(((outer *)0)->path));               \
    } while (0)
    assert_as_in_c(a);
    assert_as_in_c(b);
    assert_as_in_c(c);
    assert_as_in_c(c.b);
    assert_as_in_c(d);
    assert_as_in_c(e);
    assert_as_in_c(e[1]);
    assert_as_in_c(e[1][2].c);
    assert_as_in_c(f);
    assert_as_in_c(g[1]);
    assert_as_in_c(h);
    assert_as_in_c(i);
    assert_as_in_c(j);
    assert_as_in_c(k);
#undef assert_as_in_c
    assert_int_equal(member_at(layout, "j").matrix_stride, sizeof(float[4]));
    assert_int_equal(layout->align, alignof(outer));
    assert_int_equal(layout->stride, sizeof(outer));
}

typedef struct light {
    float position[3];
    bool on;
} light;

typedef struct scene {
    bool flags[3];
    float view[16];
    light sun;
    float padded[4];
    light lamps[5];
    float bones[2][16];
    uint32_t color;
    double time;
    float normal[3][4];
} scene;

static const vtx_field light_fields[] = {
    VTX_HOST_FIELD(light, position, VTX_VEC3F),
    VTX_HOST_FIELD(light, on, VTX_BOOL),
};
static const vtx_struct_desc light_desc = {"light", light_fields, 2, sizeof(light)};

TEST(host_is_c) {
    static const vtx_field fields[] = {
        VTX_HOST_FIELD(scene, time, VTX_F64),
        VTX_HOST_ARRAY(scene, flags, VTX_BOOL),
        VTX_HOST_FIELD(scene, view, VTX_MAT4X4F),
        VTX_HOST_STRUCT(scene, sun, &light_desc),
        VTX_HOST_FIELD(scene, padded, VTX_VEC3F),
        VTX_HOST_STRUCT_ARRAY(scene, lamps, &light_desc),
        VTX_HOST_ARRAY(scene, bones, VTX_MAT4X4F),
        VTX_HOST_FIELD(scene, color, VTX_HEX_RGBA),
        F("normal", .type = VTX_MAT3X3F, .offset = offsetof(scene, normal), .size = 48,
          .matrix_stride = 16),
    };
    const vtx_layout *layout = laid_out(
        &(vtx_struct_desc){"scene", fields, VTX_COUNTOF(fields), sizeof(scene)}, VTX_RULES_HOST);
#define assert_as_in_c(path)                                                                       \
    do {                                                                                           \
        assert_int_equal(member_at(layout, #path).offset, offsetof(scene, path));                  \
        assert_int_equal(member_at(layout, #path).size, sizeof(((scene *)0)->path));               \
    } while (0)
    assert_as_in_c(flags);
    assert_as_in_c(flags[2]);
    assert_as_in_c(view);
    assert_as_in_c(sun);
    assert_as_in_c(sun.on);
    assert_as_in_c(padded);
    assert_as_in_c(lamps);
    assert_as_in_c(lamps[4]);
    assert_as_in_c(lamps[3].on);
    assert_as_in_c(bones[1]);
    assert_as_in_c(color);
    assert_as_in_c(time);
    assert_as_in_c(normal);
#undef assert_as_in_c
    assert_int_equal(layout->stride, sizeof(scene));
    assert_string_equal(layout->members[0].name, "time");
}

#pragma pack(push, 1)
typedef struct squeezed {
    uint8_t tag;
    float value;
} squeezed;
#pragma pack(pop)

TEST(a_packed_c_struct) {
    const vtx_struct_desc *element =
        STRIDED(sizeof(squeezed), VTX_HOST_FIELD(squeezed, tag, VTX_U8),
                VTX_HOST_FIELD(squeezed, value, VTX_F32));
    const vtx_layout *layout =
        laid_out(STRUCT(F("all", .nested = element, .array = {3})), VTX_RULES_HOST);
    assert_int_equal(member_at(layout, "all[2].value").offset,
                     2 * sizeof(squeezed) + offsetof(squeezed, value));
    assert_int_equal(layout->stride, sizeof(squeezed[3]));
}

#define assert_contradicts(field, ...)                                                             \
    assert_refused((&(vtx_struct_desc){NULL, &(field), 1, 0}), VTX_RULES_HOST, VTX_ERROR_ARGUMENT, \
                   __VA_ARGS__)

TEST(a_type_of_the_wrong_size_is_refused) {
    const vtx_field fields[] = {
        VTX_HOST_FIELD(scene, normal, VTX_MAT3X3F), VTX_HOST_FIELD(scene, time, VTX_F32),
        VTX_HOST_FIELD(scene, color, VTX_BOOL),     VTX_HOST_FIELD(scene, view, VTX_VEC4F),
        VTX_HOST_FIELD(light, position, VTX_VEC4F), VTX_HOST_ARRAY(scene, bones, VTX_MAT3X3F),
        VTX_HOST_STRUCT(scene, lamps, &light_desc), VTX_HOST_ARRAY(scene, normal, VTX_VEC3F),
    };
    const vtx_field doubles_as_floats = F("v", .type = VTX_VEC3F, .size = sizeof(double[3]));
    assert_contradicts(doubles_as_floats, "v:", "24", "12");
    assert_contradicts(fields[0], "normal:", "48", "36", "matrix_stride");
    assert_contradicts(fields[1], "time:", "8", "f32 takes 4");
    assert_contradicts(fields[2], "color:", "4", "bool takes 1");
    assert_contradicts(fields[3], "view:", "64", "16");
    assert_contradicts(fields[4], "position:", "12", "16");
    assert_contradicts(fields[5], "bones:", "128", "72");
    assert_contradicts(fields[6], "lamps:", "80", "16", "`array`");
    assert_contradicts(fields[7], "normal:", "48", "36", "array_stride");
}

int run_host_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hlsl_structured_is_c),
        cmocka_unit_test(host_is_c),
        cmocka_unit_test(a_packed_c_struct),
        cmocka_unit_test(a_type_of_the_wrong_size_is_refused),
    };
    return RUN_NAMED_TESTS("host", tests, NULL, NULL);
}
