/* Locations from a table, and the attributes of several buffers. */
#include "suites.h"

#include <stdio.h>

static vtx_error error;
static vtx_layout *mesh;     /* position at 0, uv at 16, color at 24 */
static vtx_layout *instance; /* two columns of world at 0 and 16, tint at 32 */

#define TABLE(...)                                                                                 \
    .locations = (const vtx_location[]){__VA_ARGS__},                                              \
    .location_count = VTX_COUNTOF(((const vtx_location[]){__VA_ARGS__}))
#define ENGINE_SLOTS                                                                               \
    TABLE({"position", 0}, {"normal", 1}, {"color", 2}, {"uv", 5}, {"world", 8}, {"tint", 7})

static int create_layouts(void **state) {
    (void)state;
    const vtx_field fields[] = {
        {.name = "position", .type = VTX_VEC3F}, {.name = "_pad", .type = VTX_F32},
        {.name = "uv", .type = VTX_VEC2F},       {.name = "color", .type = VTX_UNORM8X4},
        {.name = "world", .type = VTX_MAT2X4F},  {.name = "tint", .type = VTX_UNORM8X4}};
    mesh = layout_struct_tight(fields, 4, NULL);
    instance = layout_struct_tight(fields + 4, 2, NULL);
    return !mesh || !instance;
}

static int destroy_layouts(void **state) {
    (void)state;
    vtx_layout_destroy(mesh);
    vtx_layout_destroy(instance);
    return 0;
}

static void expect(const vtx_attribute *attributes, size_t count, const char *expected) {
    char text[256] = "";
    for (size_t i = 0; i < count; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s@%u+%u ", attributes[i].name,
                 (unsigned)attributes[i].location, (unsigned)attributes[i].offset);
    assert_string_equal(text, expected);
}

TEST(one_table_serves_every_layout_and_api) {
    const vtx_binding binding = {ENGINE_SLOTS};
    vtx_attribute list[3];
    size_t count = 0;
    for (vtx_api api = 0; api < API_COUNT; api++) {
        assert_succeeds(vtx_bind_attributes(mesh, api, binding, list, 3, &count, &error), error);
        expect(list, count, "position@0+0 uv@5+16 color@2+24 ");
        assert_true(vtx_bind_attributes(instance, api, binding, list, 3, &count, NULL));
        expect(list, count, "world@8+0 world@9+16 tint@7+32 ");
    }
}

TEST(a_struct_counts_up_from_its_own_location) {
    const vtx_struct_desc *morph =
        STRUCT(0, {.name = "position", .type = VTX_VEC3D}, {.name = "weight", .type = VTX_F64});
    const vtx_struct_desc *filler = STRUCT(0, {.name = "_pad", .type = VTX_F64});
    const vtx_layout *layout =
        lay_out(VTX_RULES_SCALAR, STRUCT(0, {.name = "morphs", .nested = morph, .array = {2}},
                                         {.name = "filler", .nested = filler},
                                         {.name = "position", .type = VTX_VEC2F}));
    const vtx_binding binding = {TABLE({"position", 1}, {"morphs", 10})};
    vtx_attribute list[5];
    size_t count = 0;
    assert_succeeds(vtx_bind_attributes(layout, VTX_API_VULKAN, binding, list, 5, &count, &error),
                    error);
    expect(list, count, "position@10+0 weight@12+24 position@13+32 weight@15+56 position@1+72 ");
}

static bool bind_instance(vtx_binding binding) {
    vtx_attribute list[3] = {{.offset = 77}};
    size_t count = 99;
    if (vtx_bind_attributes(instance, VTX_API_WEBGPU, binding, list, 3, &count, &error))
        return true;
    assert_int_equal(list[0].offset, 77);
    assert_int_equal(count, 99);
    return false;
}

#define BIND(...) bind_instance((vtx_binding){__VA_ARGS__})

TEST(a_wrong_table_is_refused) {
    assert_fails(BIND(TABLE({"world", 0}, {"tnit", 2})), error, VTX_ERROR_NOT_FOUND,
                 "tint: is not in binding.locations");
    assert_fails(BIND(TABLE({"world", 0}, {"tint", 1})), error, VTX_ERROR_ARGUMENT,
                 "tint: location 1 is taken by \"world\"");
    assert_fails(BIND(TABLE({"world", 0}, {"tint", 2}, {"tint", 3})), error, VTX_ERROR_ARGUMENT,
                 "tint: ", "twice");
    assert_fails(BIND(TABLE({"world", 0}, {NULL, 2})), error, VTX_ERROR_ARGUMENT, "[1].name");
    assert_fails(BIND(.location_count = 2), error, VTX_ERROR_ARGUMENT, "NULL", "is 2");
    assert_fails(BIND(.locations = &(vtx_location){"world", 4}), error, VTX_ERROR_ARGUMENT,
                 "location_count is 0");
    assert_fails(BIND(.first_location = 3, ENGINE_SLOTS), error, VTX_ERROR_ARGUMENT,
                 "first_location is 3");
}

TEST(a_table_keeps_to_the_devices_limit) {
    const vtx_limits *device = LIMITS(.max_vertex_attributes = 1000);
    assert_true(BIND(TABLE({"world", 14}, {"tint", 0})));
    assert_fails(BIND(TABLE({"world", 15}, {"tint", 0})), error, VTX_ERROR_LIMIT,
                 "world: needs location 16", "WebGPU is 15");
    assert_true(BIND(.limits = device, TABLE({"world", 62}, {"tint", 0})));
    assert_fails(BIND(.limits = device, TABLE({"world", 63}, {"tint", 0})), error, VTX_ERROR_LIMIT,
                 "location 64");
    assert_fails(BIND(TABLE({"world", UINT32_MAX}, {"tint", 0})), error, VTX_ERROR_LIMIT,
                 "4294967296");
}

TEST(a_pipeline_lists_all_its_buffers) {
    vtx_vertex_buffer buffers[] = {{mesh, {0}}, {instance, {.slot = 1, .first_location = 3}}};
    vtx_attribute list[6];
    size_t count = 0;
#define LIST(capacity) vtx_pipeline_attributes(buffers, 2, list, capacity, &count, &error)
    assert_true(vtx_pipeline_attributes(buffers, 2, NULL, 0, &count, NULL));
    assert_int_equal(count, 6);
    assert_succeeds(LIST(6), error);
    const char *expected = "position@0+0 uv@1+16 color@2+24 world@3+0 world@4+16 tint@5+32 ";
    expect(list, count, expected);

    buffers[0].binding.first_location = 10;
    assert_fails(LIST(5), error, VTX_ERROR_BOUNDS, "6 attributes", "room for 5");
    buffers[1].binding.first_location = 12;
    assert_fails(LIST(6), error, VTX_ERROR_ARGUMENT, "world: location 12 is taken by \"color\"");
    buffers[1].binding.first_location = VTX_MAX_LOCATIONS - 2;
    assert_fails(LIST(6), error, VTX_ERROR_LIMIT, "tint: needs location 64");
    buffers[1].layout = NULL;
    assert_fails(LIST(6), error, VTX_ERROR_ARGUMENT, "buffers[1].layout is NULL");
    assert_fails(vtx_pipeline_attributes(NULL, 1, list, 6, &count, &error), error,
                 VTX_ERROR_ARGUMENT, "buffers is NULL");
    assert_fails(vtx_pipeline_attributes(buffers, 1, list, 6, NULL, &error), error,
                 VTX_ERROR_ARGUMENT, "count is NULL");
    expect(list, count, expected);

    assert_true(vtx_pipeline_attributes(NULL, 0, list, 0, &count, NULL));
    assert_int_equal(count, 0);
}

TEST(the_same_buffers_are_checked_against_a_shader) {
    const char text[] = "@vertex fn main(@location(0) position: vec3f, @location(2) color: vec4f,"
                        "@location(5) uv: vec2f, @location(7) tint: vec4f,"
                        "@location(8) x_axis: vec4f, @location(9) y_axis: vec4f) {}";
    vtx_shader *shader = vtx_shader_from_wgsl(text, strlen(text), NULL, &error);
    assert_succeeds(shader, error);
    vtx_vertex_buffer buffers[] = {{mesh, {ENGINE_SLOTS}},
                                   {instance, {.slot = 1, .per_instance = true, ENGINE_SLOTS}}};
    assert_succeeds(vtx_shader_check_vertex_buffers(shader, NULL, buffers, 2, &error), error);
    buffers[0].binding = (vtx_binding){0};
    assert_fails(vtx_shader_check_vertex_buffers(shader, NULL, buffers, 2, &error), error,
                 VTX_ERROR_MISMATCH, "uv: ", "location 5");
    vtx_shader_destroy(shader);
}

int run_location_tests(void) {
    const struct CMUnitTest locations[] = {
        cmocka_unit_test(one_table_serves_every_layout_and_api),
        cmocka_unit_test(a_struct_counts_up_from_its_own_location),
        cmocka_unit_test(a_wrong_table_is_refused),
        cmocka_unit_test(a_table_keeps_to_the_devices_limit),
        cmocka_unit_test(a_pipeline_lists_all_its_buffers),
        cmocka_unit_test(the_same_buffers_are_checked_against_a_shader),
    };
    return RUN_TESTS(locations, create_layouts, destroy_layouts);
}
