/* Reflected layouts in the writer's calls. Both readers give the same block:
 *
 *   word   0      1-3       4-6              7         8-10             11
 *          count  padding   lights[0].color  padding   lights[1].color  padding
 */
#include "checks.h"
#include "suites.h"

enum {
    WORDS_IN_BUFFER = 12,
    ONE = 0x3f800000,
    TWO = 0x40000000
};

static const uint32_t count = 2;
static const float colors[2][3] = {{1, 0, 2}, {2, 2, 1}};
static const uint32_t written[WORDS_IN_BUFFER] = {2, 0, 0, 0, ONE, 0, TWO, 0, TWO, TWO, ONE, 0};

static const vtx_source count_source = {
    .path = "count", .type = VTX_U32, .data = &count, .size = 4};
static const vtx_source color_source = {
    .path = "color", .type = VTX_VEC3F, .data = colors, .size = sizeof colors};
static const vtx_range header = {.count = 1};
static const vtx_range lights = {.count = 2, .array = "lights"};

/* Also clears the buffer for the next call. */
static void assert_written(uint8_t *buffer) {
    for (size_t i = 0; i < sizeof written; i++)
        assert_int_equal(buffer[i], written[i / 4] >> i % 4 * 8 & 0xff);
    memset(buffer, 0, sizeof written);
}

static void check_records(const vtx_layout *layout) {
    uint8_t buffer[sizeof written];
    size_t size = 0;
    vtx_error error;
    assert_succeeds(vtx_buffer_size(layout, lights, &size, &error), error);
    assert_int_equal(size, sizeof buffer);
    memset(buffer, 0xff, size);
    assert_succeeds(vtx_write_records(layout, buffer, size, header, &count_source, 1, &error),
                    error);
    assert_succeeds(vtx_write_records(layout, buffer, size, lights, &color_source, 1, &error),
                    error);
    float read_back[2][3];
    const vtx_target target = {
        .path = "color", .type = VTX_VEC3F, .data = read_back, .size = sizeof read_back};
    assert_succeeds(vtx_read_records(layout, buffer, size, lights, &target, 1, &error), error);
    assert_memory_equal(read_back, colors, sizeof colors);
    assert_written(buffer);

    vtx_member member;
    assert_succeeds(vtx_layout_find(layout, "count", &member, &error), error);
    assert_succeeds(vtx_write_member(&member, buffer, size, &count_source, &error), error);
    assert_succeeds(vtx_update_records(layout, buffer, size, lights, &color_source, 1, &error),
                    error);
    assert_written(buffer);
}

/* The converter must need nothing of the shader, whose structs share their memory. */
static void check_converter(vtx_shader *shader, const vtx_layout *layout) {
    const vtx_field color = {.name = "color", .type = VTX_VEC3F};
    const vtx_struct_desc light = {"Light", &color, 1, 0};
    const vtx_field fields[] = {{.name = "lights", .nested = &light, .array = {2}},
                                {.name = "count", .type = VTX_U32, .offset = sizeof colors}};
    uint8_t ours[sizeof colors + sizeof count];
    memcpy(ours, colors, sizeof colors);
    memcpy(ours + sizeof colors, &count, sizeof count);
    uint8_t buffer[sizeof written];
    memset(buffer, 0xff, sizeof buffer);
    vtx_error error;
    assert_succeeds(vtx_write_vertex(layout, buffer, sizeof buffer, 0, &count_source, 1, &error),
                    error);

    vtx_layout *host =
        vtx_layout_create(&(vtx_struct_desc){"", fields, 2, 0}, VTX_RULES_HOST, NULL, NULL);
    vtx_converter *converter = vtx_converter_create(layout, host, NULL, &error);
    assert_succeeds(converter, error);
    vtx_layout_destroy(host);
    vtx_shader_destroy(shader);
    assert_succeeds(
        vtx_convert(converter, buffer, sizeof buffer, ours, sizeof ours, lights, &error), error);
    assert_written(buffer);
    vtx_converter_destroy(converter);
}

static void check_writer(vtx_shader *shader) {
    const vtx_layout *layout = vtx_shader_layout(shader, "scene", NULL);
    check_records(layout);
    check_converter(shader, layout);
}

TEST(a_layout_from_wgsl) {
    check_writer(must_read_wgsl("struct Light { color: vec3f }"
                                "struct Scene { count: u32, lights: array<Light> }"
                                "@group(0) @binding(0) var<storage> scene: Scene;"));
}

TEST(a_layout_from_spirv) {
    module m = module_begin();
    const uint32_t light = STRUCT(&m, ID_VEC3, 0);
    const uint32_t scene = STRUCT(&m, ID_U32, 0, array_of(&m, light, VTX_RUNTIME_SIZED, 16), 16);
    NAME_MEMBER(&m, light, 0, "color");
    NAME_MEMBER(&m, scene, 0, "count");
    NAME_MEMBER(&m, scene, 1, "lights");
    variable_of(&m, STORAGE_BUFFER, scene, "scene");
    check_writer(read_module(&m, NULL));
}

int run_writing_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_layout_from_wgsl),
        cmocka_unit_test(a_layout_from_spirv),
    };
    return RUN_NAMED_TESTS("writing", tests, NULL, NULL);
}
