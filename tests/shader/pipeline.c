/* What the stages of a pipeline come to together, and where they disagree. */
#include "described.h"
#include "suites.h"

#include <stdlib.h>

typedef struct two_stages {
    vtx_shader *owned[2];
    vtx_pipeline_shader shaders[2];
} two_stages;

/* Each stage uses what its declarations call a, b and c. */
static two_stages stages_with(const char *vertex, const char *fragment) {
    two_stages made;
    for (int i = 0; i < 2; i++) {
        text source = {0};
        text_add(&source, "%s @%s fn main() { _ = a; _ = b; _ = c; }", i ? fragment : vertex,
                 i ? "fragment" : "vertex");
        made.owned[i] = must_read_wgsl(source.bytes);
        made.shaders[i] = (vtx_pipeline_shader){made.owned[i], NULL};
        free(source.bytes);
    }
    return made;
}

static void destroy_stages(two_stages stages) {
    vtx_shader_destroy(stages.owned[0]);
    vtx_shader_destroy(stages.owned[1]);
}

static void assert_set_is(const vtx_pipeline_shader *shaders, size_t count, const char *expected) {
    vtx_error error;
    uint32_t sets = 0;
    assert_succeeds(vtx_check_pipeline(shaders, count, &sets, &error), error);
    assert_int_equal(sets, 2);
    text all = {0};
    vtx_resource next;
    assert_false(vtx_pipeline_next_resource(shaders, count, 0, 0, &next));
    for (uint32_t from = 0; vtx_pipeline_next_resource(shaders, count, 1, from, &next);
         from = next.binding + 1)
        describe_resource(&all, &next);
    assert_text_is(all, expected);
}

TEST(bindings_are_merged_in_order) {
    const two_stages stages =
        stages_with("@group(1) @binding(9) var a: binding_array<texture_2d<f32>, 2>;"
                    "@group(1) @binding(0) var<storage> b: mat4x4f;"
                    "@group(1) @binding(4) var c: sampler;"
                    "@group(1) @binding(6) var<uniform> idle: f32;"
                    "@group(1) @binding(7) var spare: sampler;",
                    "struct S { m: mat4x4f, tint: vec4f }"
                    "@group(1) @binding(0) var<storage, read_write> a: S;"
                    "@group(1) @binding(4) var b: texture_3d<f32>;"
                    "@group(1) @binding(9) var c: binding_array<texture_2d<f32>, 5>;"
                    "@group(1) @binding(7) var<uniform> unused: f32;"
                    "@group(1) @binding(0) var other: sampler;");
    assert_set_is(stages.shaders, 2,
                  "1.0 b: storage_buffer rw 80 bytes; vertex fragment\n"
                  "1.4 b: combined_sampler r 3d f32 sampled; vertex fragment\n"
                  "1.6 idle: uniform_buffer r 16 bytes;\n"
                  "1.7 spare: sampler r;\n"
                  "1.9 x5 a: texture r 2d f32 sampled; vertex fragment\n");
    destroy_stages(stages);
}

TEST(stages_that_disagree_are_named) {
    static const char *const cases[][3] = {
        {"@group(1) @binding(2) var<uniform> a: f32;", "@group(1) @binding(2) var b: sampler;",
         "binding 1.2: the vertex stage has a (uniform_buffer), but the fragment stage has b "
         "(sampler)"},
        {"@group(1) @binding(2) var a: texture_2d<f32>;",
         "@group(1) @binding(2) var a: texture_2d_array<f32>;", "has a (2d array texture of f32)"},
        {"@group(1) @binding(2) var a: texture_2d<f32>;",
         "@group(1) @binding(2) var a: texture_2d<u32>;", "has a (2d texture of u32)"},
        {"@group(1) @binding(2) var a: texture_storage_2d<r32float, read>;",
         "@group(1) @binding(2) var a: texture_storage_2d<rg32float, read>;", "R32G32_SFLOAT"},
        {"struct S { near: f32, far: f32 }"
         "@group(1) @binding(0) var<uniform> a: S;",
         "struct S { far: f32 }"
         "@group(1) @binding(0) var<uniform> a: S;",
         "a.far: offset 4 in the vertex stage, but 0 in the fragment stage"},
        {"var<immediate> a: vec2f;", "var<immediate> a: vec2u;",
         "a.a: vec2f in the vertex stage, but vec2u in the fragment stage"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++) {
        const two_stages stages = stages_with(cases[i][0], cases[i][1]);
        vtx_error error;
        assert_fails(vtx_check_pipeline(stages.shaders, 2, NULL, &error), error, VTX_ERROR_MISMATCH,
                     cases[i][2]);
        destroy_stages(stages);
    }
}

TEST(a_descriptor_may_have_aliases) {
    const two_stages stages = stages_with("@group(1) @binding(0) var<storage> a: array<f32>;"
                                          "@group(1) @binding(0) var<storage> b: array<u32>;",
                                          "@group(1) @binding(0) var<storage> a: array<i32>;");
    assert_set_is(stages.shaders, 2, "1.0 a: storage_buffer r 4 bytes; vertex fragment\n");
    destroy_stages(stages);
}

TEST(an_entry_point_brings_only_what_it_uses) {
    vtx_shader *shader =
        must_read_wgsl("@group(1) @binding(0) var<uniform> a: f32;"
                       "@group(1) @binding(0) var<storage> b: f32;"
                       "@group(1) @binding(1) var c: sampler;@compute @workgroup_size(1) fn "
                       "first() { _ = a; }@compute @workgroup_size(1) fn second() { _ = b; }");
    assert_set_is(&(vtx_pipeline_shader){shader, "first"}, 1,
                  "1.0 a: uniform_buffer r 16 bytes; compute\n");
    assert_set_is(&(vtx_pipeline_shader){shader, "second"}, 1,
                  "1.0 b: storage_buffer r 4 bytes; compute\n");
    vtx_error error;
    assert_fails(vtx_check_pipeline(&(vtx_pipeline_shader){shader, NULL}, 1, NULL, &error), error,
                 VTX_ERROR_MISMATCH, "the compute stage first has a",
                 "the compute stage second has b");
    assert_fails(vtx_check_pipeline(&(vtx_pipeline_shader){shader, "third"}, 1, NULL, &error),
                 error, VTX_ERROR_NOT_FOUND, "third", "first, second");
    vtx_shader_destroy(shader);
}

static void assert_ranges_are(const char *vertex, const char *fragment, const char *expected) {
    const two_stages stages = stages_with(vertex, fragment);
    const vtx_limits limits = vtx_api_limits(VTX_API_VULKAN);
    vtx_push_range ranges[VTX_MAX_PUSH_RANGES];
    size_t count = 0;
    vtx_error error = {0};
    text all = {0};
    if (!vtx_pipeline_push_ranges(stages.shaders, 2, &limits, ranges, &count, &error))
        text_add(&all, "%s", vtx_status_name(error.status));
    for (size_t i = 0; i < count; i++)
        text_add(&all, "%x:%u+%u ", ranges[i].stages, ranges[i].offset, ranges[i].size);
    assert_text_is(all, expected);
    destroy_stages(stages);
}

TEST(each_stage_is_in_one_push_range) {
    assert_ranges_are("", "", "");
    assert_ranges_are("var<immediate> a: vec3f;", "var<immediate> idle: vec3f;", "11:0+12 ");
    assert_ranges_are("var<immediate> a: f16;",
                      "struct S { _pad: f32, on: u32 } var<immediate> a: S;", "1:0+4 10:0+8 ");
    assert_ranges_are("", "var<immediate> a: array<f32, 33>;", "VTX_ERROR_LIMIT");
}

TEST(what_no_pipeline_can_be_made_of) {
    vtx_error error;
    two_stages stages = stages_with("var a: sampler;", "@group(1) @binding(1) var a: texture_5d;");
    assert_fails(vtx_check_pipeline(stages.shaders, 1, NULL, &error), error, VTX_ERROR_UNSUPPORTED,
                 "a: has no binding");
    assert_fails(vtx_check_pipeline(stages.shaders + 1, 1, NULL, &error), error,
                 VTX_ERROR_UNSUPPORTED, "1.1, is not known");
    stages.shaders[1].shader = NULL;
    assert_fails(vtx_check_pipeline(stages.shaders, 2, NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "shaders[1]");
    assert_fails(vtx_check_pipeline(NULL, 1, NULL, &error), error, VTX_ERROR_ARGUMENT, "NULL");
    assert_fails(vtx_pipeline_push_ranges(NULL, 0, NULL, NULL, NULL, &error), error,
                 VTX_ERROR_ARGUMENT, "NULL");
    vtx_resource resource;
    assert_false(vtx_pipeline_next_resource(stages.shaders, 2, 0, 0, &resource));
    destroy_stages(stages);
}

int run_pipeline_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bindings_are_merged_in_order),
        cmocka_unit_test(stages_that_disagree_are_named),
        cmocka_unit_test(a_descriptor_may_have_aliases),
        cmocka_unit_test(an_entry_point_brings_only_what_it_uses),
        cmocka_unit_test(each_stage_is_in_one_push_range),
        cmocka_unit_test(what_no_pipeline_can_be_made_of),
    };
    return RUN_NAMED_TESTS("pipeline", tests, NULL, NULL);
}
