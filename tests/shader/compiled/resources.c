/* Resources, constants, sizes and structs of what glslang compiles. */
#include "resources.h"

#include "../described.h"
#include "tools.h"

#include <stdlib.h>

static vtx_shader *create_spirv(text code, const vtx_define *defines, size_t count,
                                vtx_error *error) {
    const vtx_shader_desc desc = {VTX_LANGUAGE_SPIRV,   code.bytes, code.size, NULL, defines,
                                  .define_count = count};
    return vtx_shader_create(&desc, NULL, error);
}

static text compile_resources(const char *version) {
    const text source = text_from_file(SAMPLES_DIR "/resources.frag");
    const text code = COMPILE(source.bytes, "-S", "frag", "--target-env", version);
    free(source.bytes);
    return code;
}

TEST(every_kind_of_resource) {
    static const char *const versions[] = {"vulkan1.1", "vulkan1.3"};
    for (size_t i = 0; i < VTX_COUNTOF(versions); i++) {
        const text code = compile_resources(versions[i]);
        check_every_allocation(vtx_shader_from_spirv, code.bytes, code.size);
        vtx_shader *shader = read_compiled(code);
        assert_reflects_as(shader, "1.3 shadows: texture r 2d depth f32 sampled; fragment\n"
                                   "1.4 nearer: sampler r depth; fragment\n"
                                   "0.2 Lights: storage_buffer r 112 bytes; fragment\n"
                                   "0.0 Scene: uniform_buffer r 32 bytes; fragment\n"
                                   "1.1 x* skies: texture r cube f32 sampled; fragment\n"
                                   "1.2 linear: sampler r; fragment\n"
                                   "0.3 marks: storage_buffer w 32 bytes; fragment\n"
                                   "2.3 before: input_attachment r 2d f32; fragment\n"
                                   "0.1 unused: uniform_buffer r 16 bytes;\n"
                                   "1.0 x3 maps: combined_sampler r 2d array f32 sampled;\n"
                                   "1.5 ids: combined_sampler r 2d ms u32;\n"
                                   "2.0 volume: storage_texture w 3d i32 R16G16_SINT;\n"
                                   "2.1 table: texel_buffer r f32;\n"
                                   "2.2 counts: storage_texel_buffer rw u32 R32_UINT;\n"
                                   "2.4 world: acceleration_structure r;\n"
                                   "fragment main\n"
                                   "constant 5 FOG bool = 1\nconstant 4 GAIN f32 = 0.5\n"
                                   "constant 3 MAPS i32 = 2\nconstant 6 FAR f64 = -1e+100\n");
        assert_structs_are(shader, "Light Lights Hit Scene Marks Jitter ");
        vtx_layout *hit =
            vtx_layout_create(vtx_shader_struct(shader, "Hit", NULL), VTX_RULES_STD140, NULL, NULL);
        vtx_layout *light = vtx_layout_create(vtx_shader_struct(shader, "Light", NULL),
                                              VTX_RULES_SCALAR, NULL, NULL);
        assert_int_equal(hit->members[1].offset, 16);
        assert_int_equal(light->stride, 104);
        vtx_layout_destroy(hit);
        vtx_layout_destroy(light);
        vtx_shader_destroy(shader);
    }
}

static size_t bytes_for(const vtx_layout *layout, vtx_range range) {
    size_t size = 0;
    assert_true(vtx_buffer_size(layout, range, &size, NULL));
    return size;
}

TEST(strides_and_sizes_are_those_that_the_gpu_uses) {
    vtx_shader *shader = read_compiled(compile_resources("vulkan1.1"));
    const vtx_layout *light = vtx_shader_layout(shader, "Lights", NULL)->members[0].nested;
    assert_ptr_equal(vtx_shader_layout(shader, "Light", NULL), light);
    const uint32_t flags[2] = {7, 9};
    const vtx_source source = {
        .path = "flags", .type = VTX_U32, .data = flags, .size = sizeof flags};
    unsigned char bytes[2 * 112];
    assert_int_equal(bytes_for(light, (vtx_range){.count = 2}), sizeof bytes);
    assert_true(
        vtx_update_records(light, bytes, sizeof bytes, (vtx_range){.count = 2}, &source, 1, NULL));
    assert_int_equal(bytes[112 + 28], 9);

    const vtx_layout *scene = vtx_shader_layout(shader, "Scene", NULL);
    assert_int_equal(bytes_for(scene, (vtx_range){.count = 1}), 32);
    assert_int_equal(bytes_for(scene, (vtx_range){.count = 2, .stride = 256}), 256 + 32);
    assert_int_equal(bytes_for(vtx_shader_layout(shader, "Jitter", NULL), (vtx_range){.count = 1}),
                     16);
    const vtx_source eye = {.path = "eye", .type = VTX_VEC3F, .data = (float[3]){0}, .size = 12};
    assert_true(vtx_update_records(scene, bytes, 28, (vtx_range){.count = 1}, &eye, 1, NULL));
    vtx_shader_destroy(shader);
}

TEST(specialization_reaches_lengths_and_workgroup_sizes) {
    const text code =
        COMPILE("#version 450\n"
                "layout(local_size_x = 4, local_size_y = 2, local_size_x_id = 0) in;"
                "layout(constant_id = 1) const int N = 2;"
                "layout(binding = 0) buffer A { float a[(gl_WorkGroupSize * 2u).x]; };"
                "layout(binding = 1) buffer B { float b[N]; float after; };"
                "layout(binding = 2) uniform sampler2D maps[N];"
                "void main() {}",
                "-S", "comp");
    vtx_shader *shader = create_spirv(code, NULL, 0, NULL);
    assert_int_equal(vtx_shader_layout(shader, "A", NULL)->members[0].array[0], 8);
    vtx_shader_destroy(shader);
    const vtx_define defines[] = {{"0", "16"}, {"N", "3"}};
    shader = create_spirv(code, defines, 2, NULL);
    assert_reflects_as(shader,
                       "0.0 A: storage_buffer rw 128 bytes;\n0.1 B: storage_buffer rw;\n"
                       "0.2 x3 maps: combined_sampler r 2d f32 sampled;\ncompute main 16x2x1\n"
                       "constant 0  u32 = 4\nconstant 1 N i32 = 2\n");
    vtx_error error;
    assert_fails(vtx_shader_layout(shader, "B", &error), error, VTX_ERROR_UNSUPPORTED, "after",
                 "specialization");
    vtx_shader_destroy(shader);
    assert_fails(create_spirv(code, &(vtx_define){"N", "many"}, 1, &error), error,
                 VTX_ERROR_ARGUMENT, "N: \"many\"", "i32");
    free(code.bytes);
}

TEST(hlsl_that_wraps_its_members_and_inputs) {
    const char *const source = "struct P { float4 tint; float gain; }; cbuffer p { P p; }"
                               "cbuffer M { column_major float3x4 m; }"
                               "struct In { float3 Normal : NORMAL; float3 Color : COLOR2; };"
                               "float4 main(In input) : SV_Position { return p.tint + m[0] + "
                               "input.Normal.x + input.Color.x; }";
    vtx_shader *shader = read_compiled(
        COMPILE(source, "-D", "-gV", "-fhlsl_functionality1", "-S", "vert", "-e", "main"));
    const vtx_field flat[] = {{"tint", .type = VTX_VEC4F}, {"gain", .type = VTX_F32}};
    vtx_layout *ours = layout_struct(flat, 2, NULL);
    vtx_error error;
    assert_succeeds(vtx_shader_check_block(shader, "p", ours, &error), error);
    assert_succeeds(vtx_shader_check_block(shader, "P", ours, &error), error);
    const vtx_member *matrix = vtx_shader_layout(shader, "M", NULL)->members;
    assert_int_equal(matrix->type, VTX_MAT4X3F);
    assert_false(matrix->row_major);
    const vtx_attribute swapped[] = {{"color", VTX_VEC3F, 0, 0}, {"normal", VTX_VEC3F, 1, 12}};
    assert_fails(vtx_shader_check_inputs(shader, NULL, swapped, 2, &error), error,
                 VTX_ERROR_MISMATCH, "input.Normal");
    const vtx_input *color = &vtx_shader_vertex_entry_points(shader, NULL)->inputs[1];
    assert_string_equal(color->semantic, "COLOR");
    assert_int_equal(color->semantic_index, 2);
    vtx_layout_destroy(ours);
    vtx_shader_destroy(shader);
}

int run_compiled_resource_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_resource),
        cmocka_unit_test(strides_and_sizes_are_those_that_the_gpu_uses),
        cmocka_unit_test(specialization_reaches_lengths_and_workgroup_sizes),
        cmocka_unit_test(hlsl_that_wraps_its_members_and_inputs),
    };
    return RUN_NAMED_TESTS("resources", tests, NULL, NULL);
}
