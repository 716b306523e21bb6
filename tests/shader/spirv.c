/* Assembled SPIR-V that is read. */
#include "checks.h"
#include "suites.h"

#include <stdlib.h>

static void add_scene(module *m) {
    const uint32_t light = STRUCT(m, ID_VEC3, 0, ID_VEC3, 16);
    NAME(m, light, "Light");
    NAME_MEMBER(m, light, 0, "position");
    NAME_MEMBER(m, light, 1, "color");
    const uint32_t row = array_of(m, light, 3, 32);
    const uint32_t grid = array_of(m, row, 2, 96);
    const uint32_t scene = STRUCT(m, grid, 64, ID_MAT3X4, 0, ID_I32, 256);
    NAME(m, scene, "Scene");
    NAME_MEMBER(m, scene, 0, "lights");
    NAME_MEMBER(m, scene, 1, "a.b[c]");
    NAME_MEMBER(m, scene, 2, "");
    NAME_MEMBER(m, scene, 3, "removed");
    ADD(m, OP_MEMBER_DECORATE, scene, 1, DECORATION_ROW_MAJOR);
    ADD(m, OP_MEMBER_DECORATE, scene, 1, DECORATION_MATRIX_STRIDE, 16);
    const uint32_t variable = variable_of(m, STORAGE_UNIFORM, scene, "scene");
    ADD(m, OP_DECORATE, variable, DECORATION_DESCRIPTOR_SET, 1);
    ADD(m, OP_DECORATE, variable, DECORATION_BINDING, 2);
}

static void add_buffers(module *m) {
    const uint32_t points = array_of(m, ID_VEC3, VTX_RUNTIME_SIZED, 12);
    const uint32_t mesh = STRUCT(m, ID_U32, 0, points, 4);
    ADD(m, OP_DECORATE, mesh, DECORATION_BUFFER_BLOCK);
    variable_of(m, STORAGE_UNIFORM, array_of(m, array_of(m, mesh, 3, 0), 2, 0), "old");
    const uint32_t twins = STRUCT(m, ID_F32, 0, ID_F32, 4);
    NAME_MEMBER(m, twins, 0, "twin");
    NAME_MEMBER(m, twins, 1, "twin");
    variable_of(m, STORAGE_BUFFER, array_of(m, twins, VTX_RUNTIME_SIZED, 0), "new");
    variable_of(m, STORAGE_SHADER_RECORD, twins, NULL);
}

static void add_linked_list(module *m) {
    const uint32_t pointer = m->next_id++;
    const uint32_t node = STRUCT(m, pointer, 0, ID_F32, 8);
    NAME(m, node, "Node");
    ADD(m, OP_TYPE_POINTER, pointer, STORAGE_PHYSICAL_BUFFER, node);
    const uint32_t to_float = TYPE(m, OP_TYPE_POINTER, STORAGE_PHYSICAL_BUFFER, ID_F32);
    variable_of(m, STORAGE_PUSH_CONSTANT, STRUCT(m, pointer, 0, to_float, 8), "draw");
}

static uint32_t input_of(module *m, uint32_t type, const char *name, uint32_t location) {
    const uint32_t variable = variable_of(m, STORAGE_INPUT, type, name);
    ADD(m, OP_DECORATE, variable, DECORATION_LOCATION, location);
    return variable;
}

static void add_entry_points(module *m) {
    const uint32_t model = input_of(m, ID_MAT3X4, "model", 1);
    const uint32_t flags = input_of(m, ID_U32, "flags", 0);
    ADD(m, OP_DECORATE, flags, DECORATION_COMPONENT, 3);
    const uint32_t position = input_of(m, ID_VEC3, NULL, 0);
    const uint32_t weights = input_of(m, array_of(m, ID_F32, 2, 0), "weights", 4);
    const uint32_t index = variable_of(m, STORAGE_INPUT, ID_I32, "gl_VertexIndex");
    ADD(m, OP_DECORATE, index, DECORATION_BUILT_IN, 42);
    const uint32_t output = variable_of(m, 3, ID_VEC4, "out");
    VERTEX_ENTRY(m, "main", model, flags, index, position, output, model, weights);
    add_instruction(m, OP_ENTRY_POINT, "fragment", 2, WORDS(4, ID_MAIN, position));
    VERTEX_ENTRY(m, "depth", position);
}

static module whole_module(void) {
    module m = module_begin();
    add_linked_list(&m);
    add_scene(&m);
    add_buffers(&m);
    add_entry_points(&m);
    return m;
}

static const char whole[] =
    "push 0.0 draw: {_m0 u64 @0, _m1 u64 @8}\n"
    "uniform 1.2 scene: Scene {lights Light {position vec3f @0, color vec3f @16}[2/96][3/32] @64, "
    "a_b_c_ mat3x4f/16 rows @0, _m2 i32 @256}\n"
    "storage 0.0 x6 old: {_m0 u32 @0, _m1 vec3f[*/12] @4}\n"
    "storage 0.0 x* new: {_m0 f32 @0, _m1 f32 @4}\n"
    "record 0.0 : {_m0 f32 @0, _m1 f32 @4}\n"
    "reference 0.0 : Node {_m0 u64 @0, _m1 f32 @8}\n"
    "main(0  vec3f, 0.3 flags u32, 1 model mat3x4f, 4 weights f32[2])\n"
    "depth(0  vec3f)\n";

TEST(every_version_in_both_byte_orders_at_any_address) {
    module m = whole_module();
    const size_t size = module_end(&m);
    char *odd = malloc(size + 1);
    for (uint32_t minor = 0; minor <= 6; minor++) {
        m.words[1] = 0x10000 | minor << 8;
        assert_shader_is(must_read(vtx_shader_from_spirv, m.words, size), whole);
        swap_byte_order(memcpy(odd + 1, m.words, size), size);
        assert_shader_is(must_read(vtx_shader_from_spirv, odd + 1, size), whole);
    }
    free(odd);
    free(m.words);
}

TEST(every_truncation_is_refused) {
    module m = whole_module();
    const size_t size = module_end(&m);
    assert_int_equal(check_every_truncation(vtx_shader_from_spirv, m.words, size), 0);
    free(m.words);
}

TEST(each_allocation_may_fail) {
    module m = whole_module();
    const size_t size = module_end(&m);
    check_every_allocation(vtx_shader_from_spirv, m.words, size);
    free(m.words);
}

TEST(a_library_needs_no_function) {
    const uint32_t words[] = {SPIRV_MAGIC,       0x10000, 0, 1, 0, 2 << 16 | OP_CAPABILITY,
                              CAPABILITY_LINKAGE};
    assert_shader_is(must_read(vtx_shader_from_spirv, words, sizeof words), "");
}

TEST(scalars_of_every_width) {
    module m = module_begin();
    const uint32_t i8 = TYPE(&m, OP_TYPE_INT, 8, 1);
    const uint32_t u16 = TYPE(&m, OP_TYPE_INT, 16, 0);
    const uint32_t i64 = TYPE(&m, OP_TYPE_INT, 64, 1);
    const uint32_t f16 = TYPE(&m, OP_TYPE_FLOAT, 16);
    const uint32_t f64 = TYPE(&m, OP_TYPE_FLOAT, 64);
    variable_of(&m, STORAGE_BUFFER, STRUCT(&m, i8, 1, u16, 2, f16, 4, i64, 8, f64, 16), "b");
    assert_module_is(&m, "storage 0.0 b: {_m0 i8 @1, _m1 u16 @2, _m2 f16 @4, _m3 i64 @8, "
                         "_m4 f64 @16}\n");
}

TEST(decoration_groups) {
    module m = module_begin();
    const uint32_t matrices = STRUCT(&m, ID_MAT3X4, 0, ID_MAT3X4, 64);
    const uint32_t variable = variable_of(&m, STORAGE_UNIFORM, matrices, "u");
    const uint32_t strided = define(&m, OP_DECORATION_GROUP, 0, NULL, 0);
    const uint32_t bound = define(&m, OP_DECORATION_GROUP, 0, NULL, 0);
    ADD(&m, OP_DECORATE, strided, DECORATION_MATRIX_STRIDE, 16);
    ADD(&m, OP_DECORATE, strided, DECORATION_ROW_MAJOR);
    ADD(&m, OP_DECORATE, bound, DECORATION_BINDING, 5);
    ADD(&m, OP_GROUP_MEMBER_DECORATE, strided, matrices, 0, matrices, 1);
    ADD(&m, OP_GROUP_DECORATE, bound, ID_MAIN, variable);
    assert_module_is(&m, "uniform 0.5 u: {_m0 mat3x4f/16 rows @0, _m1 mat3x4f/16 rows @64}\n");
}

TEST(untyped_pointers_and_references_that_only_code_uses) {
    module m = module_begin();
    const uint32_t address = TYPE(&m, OP_TYPE_UNTYPED_POINTER, STORAGE_PHYSICAL_BUFFER);
    const uint32_t block = STRUCT(&m, address, 0);
    const uint32_t pointer = TYPE(&m, OP_TYPE_UNTYPED_POINTER, STORAGE_BUFFER);
    VALUE(&m, OP_UNTYPED_VARIABLE, pointer, STORAGE_BUFFER, block);
    const uint32_t inner = STRUCT(&m, ID_F32, 0);
    const uint32_t outer = STRUCT(&m, inner, 4);
    ADD(&m, OP_DECORATE, outer, DECORATION_BLOCK);
    TYPE(&m, OP_TYPE_POINTER, STORAGE_PHYSICAL_BUFFER, inner);
    TYPE(&m, OP_TYPE_POINTER, STORAGE_PHYSICAL_BUFFER, outer);
    assert_module_is(&m, "storage 0.0 : {_m0 u64 @0}\nreference 0.0 : {_m0 {_m0 f32 @0} @4}\n");
}

TEST(structs_without_data_are_left_out) {
    module m = module_begin();
    const uint32_t empty = struct_of(&m, NULL, 0);
    const uint32_t empties = array_of(&m, empty, 2, 16);
    variable_of(&m, STORAGE_UNIFORM, STRUCT(&m, empty, 0), "nothing");
    variable_of(&m, STORAGE_UNIFORM, STRUCT(&m, empties, 0, ID_F32, 32), "u");
    assert_module_is(&m, "uniform 0.0 u: {_m1 f32 @32}\n");
}

/* column_major float3x4 and row_major float3x4, as DXC and glslang write them. */
static module hlsl_matrices(void) {
    module m = module_begin();
    const uint32_t block = STRUCT(&m, ID_MAT3X4, 0, ID_MAT3X4, 64);
    ADD(&m, OP_MEMBER_DECORATE, block, 0, DECORATION_ROW_MAJOR);
    ADD(&m, OP_MEMBER_DECORATE, block, 0, DECORATION_MATRIX_STRIDE, 16);
    ADD(&m, OP_MEMBER_DECORATE, block, 1, DECORATION_MATRIX_STRIDE, 16);
    variable_of(&m, STORAGE_UNIFORM, block, "u");
    return m;
}

TEST(hlsl_is_known_by_its_source_or_its_compiler) {
    const char *const as_declared = "uniform 0.0 u: {_m0 mat4x3f/16 @0, _m1 mat4x3f/16 rows @64}\n";
    module m = hlsl_matrices();
    ADD(&m, OP_SOURCE, SOURCE_HLSL, 600);
    assert_module_is(&m, as_declared);
    m = hlsl_matrices();
    m.words[2] = GENERATOR_DXC << 16;
    assert_module_is(&m, as_declared);
    m = hlsl_matrices();
    assert_module_is(&m, "uniform 0.0 u: {_m0 mat3x4f/16 rows @0, _m1 mat3x4f/16 @64}\n");
}

static uint32_t wrap(module *m, uint32_t type, const char *name) {
    const uint32_t wrapper = STRUCT(m, type, 0);
    NAME(m, wrapper, name);
    return wrapper;
}

TEST(slangs_wrappers_are_taken_off) {
    module m = module_begin();
    ADD(&m, OP_SOURCE, SOURCE_SLANG, 1);
    const uint32_t by_columns =
        wrap(&m, array_of(&m, ID_VEC3, 4, 16), "_MatrixStorage_float3x4_ColMajorstd140");
    const uint32_t by_rows =
        wrap(&m, array_of(&m, ID_VEC4, 3, 16), "_MatrixStorage_float3x4std140");
    const uint32_t several = wrap(&m, array_of(&m, by_rows, 2, 48), "_Array_std140_matrix2");
    const uint32_t own = wrap(&m, ID_F32, "My_Array_");
    variable_of(&m, STORAGE_UNIFORM, STRUCT(&m, by_columns, 0, several, 64, own, 160), "u");
    VERTEX_ENTRY(&m, "main", input_of(&m, by_rows, "model", 2));
    assert_module_is(&m, "uniform 0.0 u: {_m0 mat4x3f/16 @0, _m1 mat4x3f/16 rows[2/48] @64, "
                         "_m2 My_Array_ {_m0 f32 @0} @160}\nmain(2 model vec4f[3])\n");
}

TEST(the_members_of_an_input_struct_take_the_next_locations) {
    module m = module_begin();
    const uint32_t dvec3 = TYPE(&m, OP_TYPE_VECTOR, TYPE(&m, OP_TYPE_FLOAT, 64), 3);
    const uint32_t pair = TYPE(&m, OP_TYPE_STRUCT, dvec3, ID_I32);
    NAME_MEMBER(&m, pair, 1, "id");
    const uint32_t placed = TYPE(&m, OP_TYPE_STRUCT, ID_U32, ID_F32);
    ADD(&m, OP_MEMBER_DECORATE, placed, 0, DECORATION_BUILT_IN, 42);
    ADD(&m, OP_MEMBER_DECORATE, placed, 1, DECORATION_LOCATION, 9);
    const uint32_t pairs = input_of(&m, array_of(&m, pair, 2, 0), "pairs", 1);
    const uint32_t other = variable_of(&m, STORAGE_INPUT, placed, "other");
    VERTEX_ENTRY(&m, "main", pairs, other);
    assert_module_is(&m, "main(1 pairs vec3d, 3 id i32, 4 pairs vec3d, 6 id i32, 9 other f32)\n");
}

static void assert_length_is(module *m, uint32_t constant, uint32_t expected) {
    variable_of(m, STORAGE_BUFFER, STRUCT(m, array_with_length(m, ID_F32, constant, 4), 0), "b");
    vtx_error error;
    vtx_shader *shader = read_module(m, &error);
    assert_succeeds(shader, error);
    assert_int_equal(vtx_shader_layout(shader, "b", NULL)->members[0].array[0], expected);
    vtx_shader_destroy(shader);
}

/* The length is 100 more than the result, which may be negative; a bool counts as 0 or 1. */
static void check_operation(uint32_t opcode, uint32_t type, int32_t a, const int32_t *b,
                            int32_t expected) {
    module m = module_begin();
    const uint32_t left = VALUE(&m, OP_SPEC_CONSTANT, ID_I32, (uint32_t)a);
    const uint32_t right = VALUE(&m, OP_CONSTANT, ID_I32, b ? (uint32_t)*b : 0);
    const uint32_t hundred = VALUE(&m, OP_CONSTANT, ID_I32, 100);
    const uint32_t result = b ? VALUE(&m, OP_SPEC_CONSTANT_OP, type, opcode, left, right)
                              : VALUE(&m, OP_SPEC_CONSTANT_OP, type, opcode, left);
    assert_length_is(&m, VALUE(&m, OP_SPEC_CONSTANT_OP, ID_I32, OP_I_ADD, result, hundred),
                     (uint32_t)(expected + 100));
}

static void check_operations(int32_t a, int32_t b) {
    const uint32_t ua = (uint32_t)a;
    const uint32_t ub = (uint32_t)b;
    const struct {
        uint32_t opcode;
        int32_t result;
    } operations[] = {
        {OP_I_SUB, a - b},
        {OP_I_MUL, a * b},
        {OP_S_DIV, a / b},
        {OP_S_REM, a % b},
        {OP_S_MOD, (a % b + b) % b},
        {OP_U_MOD, (int32_t)(ua % ub)},
        {OP_BITWISE_OR, a | b},
        {OP_BITWISE_XOR, a ^ b},
        {OP_BITWISE_AND, a & b},
        {OP_I_EQUAL, a == b},
        {OP_I_NOT_EQUAL, a != b},
        {OP_S_GREATER, a > b},
        {OP_U_GREATER, ua > ub},
        {OP_S_GREATER_EQUAL, a >= b},
        {OP_U_GREATER_EQUAL, ua >= ub},
        {OP_S_LESS, a < b},
        {OP_U_LESS, ua < ub},
        {OP_S_LESS_EQUAL, a <= b},
        {OP_U_LESS_EQUAL, ua <= ub},
    };
    for (size_t i = 0; i < VTX_COUNTOF(operations); i++)
        check_operation(operations[i].opcode, ID_I32, a, &b, operations[i].result);
}

TEST(operations_on_specialization_constants) {
    const int32_t values[] = {-7, -3, 3, 7};
    for (size_t a = 0; a < VTX_COUNTOF(values); a++)
        for (size_t b = 0; b < VTX_COUNTOF(values); b++)
            check_operations(values[a], values[b]);
    check_operation(OP_U_DIV, ID_I32, -1, &(int32_t){1 << 30}, 3);
    check_operation(OP_SHIFT_LEFT, ID_I32, -3, &(int32_t){2}, -12);
    check_operation(OP_SHIFT_RIGHT_LOGICAL, ID_I32, -1, &(int32_t){28}, 15);
    check_operation(OP_SHIFT_RIGHT_ARITHMETIC, ID_I32, -9, &(int32_t){1}, -5);
    check_operation(OP_S_NEGATE, ID_I32, 5, NULL, -5);
    check_operation(OP_NOT, ID_I32, 5, NULL, -6);
    check_operation(OP_LOGICAL_NOT, ID_BOOL, 0, NULL, 1);
}

TEST(lengths_of_other_widths_and_from_composites) {
    module m = module_begin();
    const uint32_t i8 = TYPE(&m, OP_TYPE_INT, 8, 1);
    const uint32_t minus_two = VALUE(&m, OP_SPEC_CONSTANT, i8, (uint32_t)-2);
    const uint32_t with_zeros = VALUE(&m, OP_SPEC_CONSTANT_OP, ID_I32, OP_U_CONVERT, minus_two);
    const uint32_t with_sign = VALUE(&m, OP_SPEC_CONSTANT_OP, ID_I32, OP_S_CONVERT, minus_two);
    assert_length_is(&m, VALUE(&m, OP_SPEC_CONSTANT_OP, ID_I32, OP_I_ADD, with_zeros, with_sign),
                     254 - 2);
    for (uint32_t choice = 0; choice < 2; choice++) {
        m = module_begin();
        const uint32_t four = VALUE(&m, OP_SPEC_CONSTANT, ID_U32, 4);
        const uint32_t nine = VALUE(&m, OP_SPEC_CONSTANT, ID_U32, 9);
        const uint32_t uvec2 = TYPE(&m, OP_TYPE_VECTOR, ID_U32, 2);
        const uint32_t size = VALUE(&m, OP_SPEC_CONSTANT_COMPOSITE, uvec2, four, nine);
        const uint32_t y = VALUE(&m, OP_SPEC_CONSTANT_OP, ID_U32, OP_COMPOSITE_EXTRACT, size, 1);
        const uint32_t flag =
            VALUE(&m, choice ? OP_SPEC_CONSTANT_TRUE : OP_SPEC_CONSTANT_FALSE, ID_BOOL);
        assert_length_is(&m, VALUE(&m, OP_SPEC_CONSTANT_OP, ID_U32, OP_SELECT, flag, y, four),
                         choice ? 9 : 4);
    }
}

int run_spirv_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_version_in_both_byte_orders_at_any_address),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_library_needs_no_function),
        cmocka_unit_test(scalars_of_every_width),
        cmocka_unit_test(decoration_groups),
        cmocka_unit_test(untyped_pointers_and_references_that_only_code_uses),
        cmocka_unit_test(structs_without_data_are_left_out),
        cmocka_unit_test(hlsl_is_known_by_its_source_or_its_compiler),
        cmocka_unit_test(slangs_wrappers_are_taken_off),
        cmocka_unit_test(the_members_of_an_input_struct_take_the_next_locations),
        cmocka_unit_test(operations_on_specialization_constants),
        cmocka_unit_test(lengths_of_other_widths_and_from_composites),
    };
    return RUN_NAMED_TESTS("spirv", tests, NULL, NULL);
}
