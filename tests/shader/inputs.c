/* Checking attributes against vertex inputs. */
#include "checks.h"
#include "suites.h"

#include <stdlib.h>

#define ATTRIBUTES(...)                                                                            \
    (const vtx_attribute[]){__VA_ARGS__}, VTX_COUNTOF(((const vtx_attribute[]){__VA_ARGS__}))
#define CHECK(...) vtx_shader_check_inputs(shader, NULL, ATTRIBUTES(__VA_ARGS__), &error)

TEST(an_attribute_must_be_of_its_inputs_class) {
    static const char *const inputs[] = {"vec3f", "f16", "vec2u", "i32"};
    static const struct {
        vtx_type type;
        const char *feeds;
    } formats[] = {
        {VTX_F32, "vec3f f16"},
        {VTX_VEC4H, "vec3f f16"},
        {VTX_UNORM8X4, "vec3f f16"},
        {VTX_SNORM16X2, "vec3f f16"},
        {VTX_UFLOAT11_11_10, "vec3f f16"},
        {VTX_OCT_SNORM8X2, "f16"},
        {VTX_U8X4, "vec2u"},
        {VTX_U32, "vec2u"},
        {VTX_I16X2, "i32"},
        {VTX_VEC3D, ""},
        {VTX_U64X2, ""},
        {VTX_I64, ""},
    };
    for (size_t i = 0; i < VTX_COUNTOF(inputs); i++) {
        text source = {0};
        text_add(&source, "@vertex fn main(@location(3) value: %s) {}", inputs[i]);
        vtx_shader *shader = must_read_wgsl(source.bytes);
        for (size_t f = 0; f < VTX_COUNTOF(formats); f++) {
            const vtx_attribute attribute = {"ours", formats[f].type, 3, 0};
            vtx_error error;
            if (strstr(formats[f].feeds, inputs[i]))
                assert_succeeds(vtx_shader_check_inputs(shader, NULL, &attribute, 1, &error),
                                error);
            else
                assert_fails(vtx_shader_check_inputs(shader, NULL, &attribute, 1, &error), error,
                             VTX_ERROR_MISMATCH, "value: location 3", inputs[i], "ours",
                             vtx_type_name(attribute.type));
        }
        vtx_shader_destroy(shader);
        free(source.bytes);
    }
}

TEST(each_location_needs_exactly_one_attribute) {
    vtx_shader *shader =
        must_read_wgsl("@vertex fn main(@location(0) position: vec2f, @location(1) uv: vec2f) {}");
    const vtx_attribute position = {"position", VTX_VEC2F, 0, 0};
    const vtx_attribute nameless = {NULL, VTX_VEC2F, 1, 8};
    const vtx_status mismatch = VTX_ERROR_MISMATCH;
    vtx_error error;
    assert_succeeds(CHECK(nameless, position, {"unread", VTX_U32, UINT32_MAX, 16}), error);
    assert_fails(CHECK(position), error, mismatch, "uv: ", "location 1", "no attribute");
    assert_fails(CHECK(position, {"uv", VTX_VEC2F, 2, 8}), error, mismatch, "that name is at 2");
    assert_fails(CHECK(position, nameless, {"again", VTX_F32, 1, 0}), error, mismatch,
                 "two attributes", "again");
    assert_fails(CHECK({"uv", VTX_VEC2F, 0, 0}, {"position", VTX_VEC2F, 1, 8}), error, mismatch,
                 "position: is at location 1 here and at 0", "get uv");
    const vtx_type no_formats[] = {VTX_TYPE_NONE, VTX_MAT2X2F, VTX_BOOL, VTX_HEX_RGBA, VTX_RAW32};
    for (size_t i = 0; i < VTX_COUNTOF(no_formats); i++)
        assert_fails(CHECK(position, {"uv", no_formats[i], 1, 8}), error, VTX_ERROR_ARGUMENT, "uv");
    vtx_shader_destroy(shader);
}

TEST(an_octahedral_attribute_needs_a_vec2) {
    vtx_shader *shader =
        must_read_wgsl("@vertex fn main(@location(0) a: vec2f, @location(1) normal: vec3f) {}");
    vtx_error error;
    assert_succeeds(CHECK({"a", VTX_OCT_SNORM16X2, 0, 0}, {"normal", VTX_VEC3F, 1, 4}), error);
    assert_fails(CHECK({"a", VTX_VEC2F, 0, 0}, {"normal", VTX_OCT_SNORM16X2, 1, 8}), error,
                 VTX_ERROR_MISMATCH, "normal: location 1", "declare a vec2 and unfold");
    vtx_shader_destroy(shader);
}

TEST(names_are_compared_without_case_and_prefixes) {
    static const struct {
        const char *inputs[2], *attributes[3]; /* by location; NULL: none there */
        bool agree;
    } tries[] = {
        {{"inPosition", "inNormal"}, {"position", "normal"}, true},
        {{"inPosition", "inNormal"}, {"normal", "position"}, false},
        {{"in_position", "aNormal"}, {"Normal", "a_position"}, false},
        {{"in.var.POSITION", "in.var.NORMAL"}, {"normal", "position"}, false},
        {{"i_position", "i_normal"}, {"normal", "position"}, false},
        {{"a_position", "a_color"}, {"position", "normal", "color"}, false},
        {{"a_color", "i_color"}, {"i_color", "a_color"}, false},
        {{"a_color", "i_color"}, {"color", "tint"}, true},
        {{"a_color", "in_color"}, {"tint", "color"}, true},
        {{"inColor", NULL}, {"color", "a_color"}, true},
        {{NULL, "i_position"}, {"position", "offset"}, true},
        {{"index", "alpha"}, {"lpha", "dex"}, true},
        {{"in_", "uv"}, {"x", "uv2", "a_"}, true},
    };
    for (size_t t = 0; t < VTX_COUNTOF(tries); t++) {
        module m = module_begin();
        uint32_t ids[2];
        for (uint32_t i = 0; i < 2; i++) {
            ids[i] = variable_of(&m, tries[t].inputs[i] ? STORAGE_INPUT : 3, ID_VEC3,
                                 tries[t].inputs[i]);
            ADD(&m, OP_DECORATE, ids[i], DECORATION_LOCATION, i);
        }
        VERTEX_ENTRY(&m, "main", ids[0], ids[1]);
        vtx_shader *shader = read_module(&m, NULL);
        const char *const *names = tries[t].attributes;
        vtx_error error = {0};
        if (CHECK({names[0], VTX_VEC3F, 0, 0}, {names[1], VTX_VEC3F, 1, 12},
                  {names[2], VTX_VEC3F, 2, 24}) != tries[t].agree)
            fail_msg("case %zu: %s", t, error.message);
        vtx_shader_destroy(shader);
    }
}

TEST(matrices_arrays_and_doubles_take_several_locations) {
    module m = module_begin();
    const uint32_t dvec3 = TYPE(&m, OP_TYPE_VECTOR, TYPE(&m, OP_TYPE_FLOAT, 64), 3);
    const uint32_t origins = variable_of(&m, STORAGE_INPUT, array_of(&m, dvec3, 2, 0), "origins");
    const uint32_t model = variable_of(&m, STORAGE_INPUT, ID_MAT3X4, "model");
    ADD(&m, OP_DECORATE, origins, DECORATION_LOCATION, 0);
    ADD(&m, OP_DECORATE, model, DECORATION_LOCATION, 4);
    VERTEX_ENTRY(&m, "main", origins, model);
    vtx_shader *shader = read_module(&m, NULL);
    const struct {
        vtx_type origin, model;
        const char *complaint;
    } tries[] = {
        {VTX_VEC3D, VTX_MAT3X4F, NULL},
        {VTX_VEC4D, VTX_MAT4X4F, NULL},
        {VTX_VEC3D, VTX_MAT2X4F, "model: the shader reads mat3x4f from location 6"},
        {VTX_VEC2D, VTX_MAT3X4F, "origins: location 0 has two attributes"},
    };
    vtx_error error;
    for (size_t i = 0; i < VTX_COUNTOF(tries); i++) {
        const vtx_field fields[] = {{.name = "origins", .type = tries[i].origin, .array = {2}},
                                    {.name = "model", .type = tries[i].model}};
        vtx_layout *layout = layout_struct_tight(fields, 2, NULL);
        if (tries[i].complaint)
            assert_fails(vtx_shader_check_vertex_layout(shader, "main", layout, &error), error,
                         VTX_ERROR_MISMATCH, tries[i].complaint);
        else
            assert_succeeds(vtx_shader_check_vertex_layout(shader, "main", layout, &error), error);
        vtx_layout_destroy(layout);
    }
    assert_fails(CHECK({"origins", VTX_VEC2D, 0, 0}), error, VTX_ERROR_MISMATCH, "3 components");
    vtx_shader_destroy(shader);
}

TEST(several_buffers_are_checked_together) {
    vtx_shader *shader =
        must_read_wgsl("@vertex fn main(@location(0) position: vec3f, @location(5) id: u32) {}");
    vtx_layout *vertex =
        layout_struct_tight(&(vtx_field){.name = "position", .type = VTX_VEC3F}, 1, NULL);
    vtx_layout *instance =
        layout_struct_tight(&(vtx_field){.name = "id", .type = VTX_U32}, 1, NULL);
    vtx_vertex_buffer buffers[] = {{.layout = vertex},
                                   {instance, {.slot = 1, .first_location = 5}}};
    vtx_error error;
    assert_succeeds(vtx_shader_check_vertex_buffers(shader, NULL, buffers, 2, &error), error);
    buffers[1].binding.first_location = 1;
    assert_fails(vtx_shader_check_vertex_buffers(shader, NULL, buffers, 2, &error), error,
                 VTX_ERROR_MISMATCH, "id: ", "location 5", "is at 1");
    vtx_layout_destroy(vertex);
    vtx_layout_destroy(instance);
    vtx_shader_destroy(shader);
}

TEST(the_entry_point_is_chosen_by_name) {
    vtx_shader *shader = must_read_wgsl("@vertex fn depth() {} @fragment fn paint() {}"
                                        "@vertex fn color(@location(0) a: f32) {}");
    vtx_error error;
    assert_succeeds(vtx_shader_check_inputs(shader, "depth", NULL, 0, &error), error);
    assert_fails(vtx_shader_check_inputs(shader, "color", NULL, 0, &error), error,
                 VTX_ERROR_MISMATCH, "a: ");
    assert_fails(vtx_shader_check_inputs(shader, NULL, NULL, 0, &error), error, VTX_ERROR_ARGUMENT,
                 "depth, color");
    assert_fails(vtx_shader_check_inputs(shader, "paint", NULL, 0, &error), error,
                 VTX_ERROR_NOT_FOUND, "paint", "depth, color");
    assert_fails(vtx_shader_check_inputs(shader, "depth", NULL, 1, &error), error,
                 VTX_ERROR_ARGUMENT, "attributes");
    assert_fails(vtx_shader_check_vertex_layout(shader, "depth", NULL, &error), error,
                 VTX_ERROR_ARGUMENT, "NULL");
    const vtx_field field = {.name = "many", .type = VTX_F32, .array = {129}};
    vtx_layout *layout = layout_struct_tight(&field, 1, NULL);
    assert_fails(vtx_shader_check_vertex_layout(shader, "depth", layout, &error), error,
                 VTX_ERROR_LIMIT, "129");
    vtx_layout_destroy(layout);
    vtx_shader_destroy(shader);
}

int run_input_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_attribute_must_be_of_its_inputs_class),
        cmocka_unit_test(each_location_needs_exactly_one_attribute),
        cmocka_unit_test(an_octahedral_attribute_needs_a_vec2),
        cmocka_unit_test(names_are_compared_without_case_and_prefixes),
        cmocka_unit_test(matrices_arrays_and_doubles_take_several_locations),
        cmocka_unit_test(several_buffers_are_checked_together),
        cmocka_unit_test(the_entry_point_is_chosen_by_name),
    };
    return RUN_NAMED_TESTS("inputs", tests, NULL, NULL);
}
