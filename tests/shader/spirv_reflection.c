/* Reflection of assembled modules, for what the tests' glslang cannot produce. */
#include "described.h"
#include "suites.h"

#include <stdlib.h>

static uint32_t named_struct(module *m, uint32_t type, const char *name, const char *member) {
    NAME(m, type, name);
    NAME_MEMBER(m, type, 0, member);
    return type;
}

static uint32_t bound(module *m, uint32_t variable, uint32_t binding) {
    ADD(m, OP_DECORATE, variable, DECORATION_BINDING, binding);
    return variable;
}

static void begin_function(module *m, uint32_t id) {
    ADD(m, OP_FUNCTION, ID_F32, id, 0, 0);
}

static void end_function(module *m) {
    add_instruction(m, OP_FUNCTION_END, NULL, 0, NULL, 0);
}

TEST(slang_puts_the_matrix_stride_inside_its_array_wrapper) {
    module m = module_begin();
    ADD(&m, OP_SOURCE, SOURCE_SLANG, 1);
    const uint32_t array = array_of(&m, TYPE(&m, OP_TYPE_MATRIX, ID_VEC4, 4), 2, 64);
    const uint32_t wrapper =
        named_struct(&m, STRUCT(&m, array, 0), "_Array_std140_matrix<float,4,4>2", "data");
    ADD(&m, OP_MEMBER_DECORATE, wrapper, 0, DECORATION_ROW_MAJOR);
    ADD(&m, OP_MEMBER_DECORATE, wrapper, 0, DECORATION_MATRIX_STRIDE, 16);
    variable_of(&m, STORAGE_UNIFORM, named_struct(&m, STRUCT(&m, wrapper, 0), "U_std140", "m"),
                "u");
    vtx_shader *shader = read_module(&m, NULL);
    assert_structs_are(shader, "U_std140 ");
    assert_non_null(vtx_shader_struct(shader, "U", NULL));
    assert_shader_is(shader, "uniform 0.0 u: U_std140 {m mat4x4f/16[2/64] @0}\n");
}

TEST(debug_information_may_be_all_that_names_the_language) {
    static const char *const sets[] = {"NonSemantic.Shader.DebugInfo.100", "OpenCL.DebugInfo.100",
                                       "GLSL.std.450"};
    for (size_t i = 0; i < VTX_COUNTOF(sets); i++) {
        module m = module_begin();
        const uint32_t set = m.next_id++;
        add_instruction(&m, OP_EXT_INST_IMPORT, sets[i], 1, WORDS(set));
        const uint32_t language =
            i == 1 ? SOURCE_HLSL : VALUE(&m, OP_CONSTANT, ID_U32, SOURCE_HLSL);
        VALUE(&m, OP_EXT_INST, ID_F32, set, DEBUG_COMPILATION_UNIT, 0, 0, 0, language);
        const uint32_t block = STRUCT(&m, ID_MAT3X4, 0);
        ADD(&m, OP_MEMBER_DECORATE, block, 0, DECORATION_ROW_MAJOR);
        ADD(&m, OP_MEMBER_DECORATE, block, 0, DECORATION_MATRIX_STRIDE, 16);
        variable_of(&m, STORAGE_UNIFORM, block, "u");
        assert_module_is(&m, i < 2 ? "uniform 0.0 u: {_m0 mat4x3f/16 @0}\n"
                                   : "uniform 0.0 u: {_m0 mat3x4f/16 rows @0}\n");
    }
}

TEST(buffers_in_a_descriptor_heap_have_no_variable) {
    module m = module_begin();
    add_instruction(&m, OP_ENTRY_POINT, "main", 2, WORDS(EXECUTION_MODEL_COMPUTE, m.next_id));
    const uint32_t function = m.next_id++;
    VALUE(&m, OP_UNTYPED_VARIABLE, TYPE(&m, OP_TYPE_UNTYPED_POINTER, STORAGE_UNIFORM_CONSTANT),
          STORAGE_UNIFORM_CONSTANT);
    const uint32_t items = named_struct(&m, STRUCT(&m, ID_F32, 0, ID_VEC4, 16), "Items", "scale");
    const uint32_t view = named_struct(&m, STRUCT(&m, ID_VEC3, 0), "View", "eye");
    ADD(&m, OP_DECORATE, view, DECORATION_BLOCK);
    const uint32_t typed = TYPE(&m, OP_TYPE_POINTER, STORAGE_BUFFER, items);
    const uint32_t untyped = TYPE(&m, OP_TYPE_UNTYPED_POINTER, STORAGE_UNIFORM);
    begin_function(&m, function);
    VALUE(&m, OP_BUFFER_POINTER, typed, 0);
    VALUE(&m, OP_UNTYPED_ACCESS_CHAIN, untyped, view, VALUE(&m, OP_BUFFER_POINTER, untyped, 0));
    end_function(&m);
    vtx_shader *shader = read_module(&m, NULL);
    assert_reflects_as(shader, "compute main\n");
    assert_int_equal(vtx_shader_blocks(shader, NULL)->stages, VTX_STAGE_COMPUTE);
    assert_shader_is(shader, "storage 0.4294967295 x* : Items {scale f32 @0, _m1 vec4f @16}\n"
                             "uniform 0.4294967295 x* : View {eye vec3f @0}\n");
}

TEST(a_graph_can_take_the_place_of_the_functions) {
    module m = module_begin();
    bound(&m, variable_of(&m, STORAGE_UNIFORM_CONSTANT, TYPE(&m, 4163, ID_U32), "tensor"), 1);
    VALUE(&m, OP_GRAPH, ID_F32);
    add_instruction(&m, OP_GRAPH_END, NULL, 0, NULL, 0);
    m.words[3] = m.next_id;
    assert_int_equal(check_every_truncation(vtx_shader_from_spirv, m.words, 4 * m.count), 0);
    vtx_shader *shader = must_read(vtx_shader_from_spirv, m.words, 4 * m.count);
    assert_reflects_as(shader, "0.1 tensor: unknown rw;\n");
    assert_shader_is(shader, "");
    free(m.words);
}

static void add_five_dimensions(module *m, uint32_t storage_class) {
    uint32_t array = ID_F32;
    for (int i = 0; i < 5; i++)
        array = array_of(m, array, 1, 4);
    bound(m,
          variable_of(m, storage_class, named_struct(m, STRUCT(m, array, 0), "Deep", "grid"), ""),
          1);
}

TEST(a_block_without_a_layout_leaves_the_others_usable) {
    module m = module_begin();
    add_five_dimensions(&m, STORAGE_BUFFER);
    add_five_dimensions(&m, STORAGE_PUSH_CONSTANT);
    variable_of(&m, STORAGE_UNIFORM, STRUCT(&m, ID_F32, 0), "fine");
    vtx_shader *shader = read_module(&m, NULL);
    assert_reflects_as(shader,
                       "0.1 Deep: storage_buffer rw;\n0.0 fine: uniform_buffer r 16 bytes;\n");
    size_t count = 0;
    assert_string_equal(vtx_shader_omitted_blocks(shader, &count)->type_name, "Deep");
    assert_int_equal(count, 2);
    vtx_error error;
    assert_fails(vtx_shader_layout(shader, "0.1", &error), error, VTX_ERROR_UNSUPPORTED,
                 "Deep.grid", "4 dimensions");
    assert_fails(vtx_shader_struct(shader, "Deep", &error), error, VTX_ERROR_UNSUPPORTED,
                 "4 dimensions");
    assert_fails(vtx_check_pipeline(&(vtx_pipeline_shader){shader, NULL}, 1, NULL, &error), error,
                 VTX_ERROR_UNSUPPORTED, "4 dimensions");
    assert_shader_is(shader, "uniform 0.0 fine: {_m0 f32 @0}\n");

    m = module_begin();
    variable_of(&m, STORAGE_UNIFORM, STRUCT(&m, ID_F32, 0), "fine");
    for (int i = 0; i <= VTX_MAX_OMITTED_BLOCKS; i++)
        add_five_dimensions(&m, STORAGE_BUFFER);
    assert_fails(read_module(&m, &error), error, VTX_ERROR_UNSUPPORTED, "4 dimensions");
}

TEST(a_struct_has_the_stride_of_each_array_and_of_a_reference) {
    module m = module_begin();
    const uint32_t item = named_struct(&m, STRUCT(&m, ID_VEC3, 0), "Item", "v");
    const uint32_t node = named_struct(&m, STRUCT(&m, ID_VEC4, 0, ID_F32, 16), "Node", "v");
    const uint32_t pointer = TYPE(&m, OP_TYPE_POINTER, STORAGE_PHYSICAL_BUFFER, node);
    ADD(&m, OP_DECORATE, pointer, DECORATION_ARRAY_STRIDE, 32);
    const uint32_t first = array_of(&m, item, 2, 16);
    const uint32_t second = array_of(&m, item, 2, 48);
    variable_of(&m, STORAGE_BUFFER, STRUCT(&m, item, 0, first, 16, second, 48, pointer, 144), "b");
    vtx_shader *shader = read_module(&m, NULL);
    const vtx_member *members = vtx_shader_layout(shader, "b", NULL)->members;
    assert_int_equal(members[0].nested->stride, 16);
    assert_int_equal(members[1].nested->stride, 16);
    assert_int_equal(members[2].nested->stride, 48);
    assert_int_equal(vtx_shader_layout(shader, "Node", NULL)->stride, 32);
    vtx_error error;
    assert_fails(vtx_shader_layout(shader, "Item", &error), error, VTX_ERROR_ARGUMENT,
                 "several ways");
    vtx_shader_destroy(shader);
}

TEST(each_entry_point_has_its_own_resources) {
    module m = module_begin();
    uint32_t functions[4];
    uint32_t samplers[4];
    const uint32_t sampler = m.next_id++;
    ADD(&m, OP_TYPE_SAMPLER, sampler);
    for (uint32_t i = 0; i < 4; i++) {
        functions[i] = m.next_id++;
        samplers[i] = bound(&m, variable_of(&m, STORAGE_UNIFORM_CONSTANT, sampler, "s"), i);
    }
    const uint32_t width = VALUE(&m, OP_SPEC_CONSTANT, ID_U32, 32);
    add_instruction(&m, OP_ENTRY_POINT, "m", 2, WORDS(EXECUTION_MODEL_MESH, functions[0]));
    add_instruction(&m, OP_ENTRY_POINT, "f", 2, WORDS(EXECUTION_MODEL_FRAGMENT, functions[1]));
    ADD(&m, OP_EXECUTION_MODE_ID, functions[0], MODE_LOCAL_SIZE_ID, width, width, width);
    const uint32_t callees[] = {functions[2], functions[2], 0, functions[3]};
    for (uint32_t i = 4; i-- > 0;) {
        begin_function(&m, functions[i]);
        VALUE(&m, OP_LOAD, sampler, samplers[i]);
        VALUE(&m, OP_COMPOSITE_EXTRACT, ID_F32, 0,
              samplers[0]); /* a literal that looks like an id */
        VALUE(&m, OP_FUNCTION_CALL, ID_F32, callees[i]);
        end_function(&m);
    }
    vtx_shader *shader = read_module(&m, NULL);
    assert_reflects_as(shader, "0.0 s: sampler r; mesh\n0.1 s: sampler r; fragment\n"
                               "0.2 s: sampler r; fragment mesh\n0.3 s: sampler r; fragment mesh\n"
                               "mesh m 32x32x32\nfragment f\n");
    vtx_shader_destroy(shader);
}

TEST(lengths_from_vectors_of_constants) {
    module m = module_begin();
    const uint32_t pair = TYPE(&m, OP_TYPE_VECTOR, ID_U32, 2);
    const uint32_t three = VALUE(&m, OP_SPEC_CONSTANT, ID_U32, 3);
    const uint32_t fives =
        VALUE(&m, OP_CONSTANT_REPLICATE, pair, VALUE(&m, OP_CONSTANT, ID_U32, 5));
    const uint32_t inserted =
        VALUE(&m, OP_SPEC_CONSTANT_OP, pair, OP_COMPOSITE_INSERT, three, fives, 1);
    const uint32_t shuffled =
        VALUE(&m, OP_SPEC_CONSTANT_OP, pair, OP_VECTOR_SHUFFLE, fives, inserted, 3, 0);
    const uint32_t product = VALUE(&m, OP_SPEC_CONSTANT_OP, pair, OP_I_MUL, shuffled, fives);
    const uint32_t length =
        VALUE(&m, OP_SPEC_CONSTANT_OP, ID_U32, OP_COMPOSITE_EXTRACT, product, 0);
    variable_of(&m, STORAGE_BUFFER, STRUCT(&m, array_with_length(&m, ID_F32, length, 4), 0), "b");
    assert_module_is(&m, "storage 0.0 b: {_m0 f32[15/4] @0}\n");
}

static uint32_t input_at(module *m, uint32_t location, const char *name) {
    const uint32_t variable = variable_of(m, STORAGE_INPUT, ID_VEC3, name);
    ADD(m, OP_DECORATE, variable, DECORATION_LOCATION, location);
    return variable;
}

TEST(inputs_are_known_by_name_whatever_the_compiler_puts_before_it) {
    static const char *const names[][2] = {{"input.Normal", "input.Color"},
                                           {"v.base.normal", "v.color"},
                                           {"in.var.NORMAL0", "in.var.COLOR0"}};
    const vtx_attribute right[] = {{"normal", VTX_VEC3F, 0, 0}, {"color", VTX_VEC3F, 1, 12}};
    const vtx_attribute swapped[] = {{"color", VTX_VEC3F, 0, 0}, {"normal", VTX_VEC3F, 1, 12}};
    for (size_t i = 0; i < VTX_COUNTOF(names); i++) {
        module m = module_begin();
        const uint32_t normal = input_at(&m, 0, names[i][0]);
        VERTEX_ENTRY(&m, "main", normal, input_at(&m, 1, names[i][1]));
        vtx_shader *shader = read_module(&m, NULL);
        vtx_error error;
        assert_succeeds(vtx_shader_check_inputs(shader, NULL, right, 2, &error), error);
        assert_fails(vtx_shader_check_inputs(shader, NULL, swapped, 2, &error), error,
                     VTX_ERROR_MISMATCH, names[i][0], "location 1 here");
        vtx_shader_destroy(shader);
    }
    module m = module_begin();
    VERTEX_ENTRY(&m, "main", input_at(&m, 1, "light.color"));
    vtx_shader *shader = read_module(&m, NULL);
    const vtx_attribute both[] = {{"color", VTX_VEC3F, 0, 0}, {"light_color", VTX_VEC3F, 1, 12}};
    assert_true(vtx_shader_check_inputs(shader, NULL, both, 2, NULL));
    vtx_shader_destroy(shader);
}

TEST(semantics_come_from_a_decoration_or_from_dxcs_names) {
    module m = module_begin();
    const uint32_t named = input_at(&m, 0, "in.var.TEXCOORD12");
    const uint32_t decorated = input_at(&m, 1, "v.n");
    add_instruction(&m, OP_DECORATE_STRING, "Normal", 2,
                    WORDS(decorated, DECORATION_USER_SEMANTIC));
    VERTEX_ENTRY(&m, "main", named, decorated, input_at(&m, 2, "plain"));
    vtx_shader *shader = read_module(&m, NULL);
    const vtx_input *inputs = vtx_shader_vertex_entry_points(shader, NULL)->inputs;
    assert_string_equal(inputs[0].semantic, "TEXCOORD");
    assert_int_equal(inputs[0].semantic_index, 12);
    assert_string_equal(inputs[1].semantic, "NORMAL");
    assert_int_equal(inputs[1].semantic_index, 0);
    assert_string_equal(inputs[2].semantic, "");
    vtx_shader_destroy(shader);
}

TEST(in_opengl_a_wide_input_takes_one_location) {
    vtx_shader *shader =
        must_read_wgsl("@vertex fn vs(@location(0) a: vec4<f64>, @location(1) b: vec4<f64>) {}");
    const vtx_field fields[] = {{"a", .type = VTX_VEC4D}, {"b", .type = VTX_VEC4D}};
    vtx_layout *layout = layout_struct_tight(fields, 2, NULL);
    const vtx_limits opengl = vtx_api_limits(VTX_API_OPENGL);
    const vtx_vertex_buffer buffer = {.layout = layout, .binding.limits = &opengl};
    vtx_error error;
    assert_succeeds(vtx_shader_check_vertex_buffers(shader, NULL, &buffer, 1, &error), error);
    assert_false(vtx_shader_check_vertex_layout(shader, NULL, layout, NULL));
    vtx_layout_destroy(layout);
    vtx_shader_destroy(shader);
}

int run_spirv_reflection_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slang_puts_the_matrix_stride_inside_its_array_wrapper),
        cmocka_unit_test(debug_information_may_be_all_that_names_the_language),
        cmocka_unit_test(buffers_in_a_descriptor_heap_have_no_variable),
        cmocka_unit_test(a_graph_can_take_the_place_of_the_functions),
        cmocka_unit_test(a_block_without_a_layout_leaves_the_others_usable),
        cmocka_unit_test(a_struct_has_the_stride_of_each_array_and_of_a_reference),
        cmocka_unit_test(each_entry_point_has_its_own_resources),
        cmocka_unit_test(lengths_from_vectors_of_constants),
        cmocka_unit_test(inputs_are_known_by_name_whatever_the_compiler_puts_before_it),
        cmocka_unit_test(semantics_come_from_a_decoration_or_from_dxcs_names),
        cmocka_unit_test(in_opengl_a_wide_input_takes_one_location),
    };
    return RUN_NAMED_TESTS("spirv reflection", tests, NULL, NULL);
}
