/* Assembled SPIR-V that is refused. */
#include "checks.h"
#include "suites.h"

#include <stdlib.h>

/* Checks the module, and then begins a new one in its place. */
#define assert_refused(m, status, ...)                                                             \
    do {                                                                                           \
        module *const checked = (m);                                                               \
        vtx_error error;                                                                           \
        assert_fails(read_module(checked, &error), error, status, __VA_ARGS__);                    \
        *checked = module_begin();                                                                 \
    } while (0)

/* Makes the type that of Block.member. */
static module *with_member(module *m, uint32_t type) {
    const uint32_t block = STRUCT(m, type, 0);
    NAME(m, block, "Block");
    NAME_MEMBER(m, block, 0, "member");
    variable_of(m, STORAGE_BUFFER, block, "b");
    return m;
}

static module *with_length(module *m, uint32_t constant) {
    return with_member(m, array_with_length(m, ID_F32, constant, 4));
}

static void check_changed_word(size_t index, uint32_t word, vtx_status status, const char *words) {
    module m = module_begin();
    const size_t size = module_end(&m);
    m.words[index] = word;
    vtx_error error;
    assert_fails(vtx_shader_from_spirv(m.words, size, NULL, &error), error, status, words);
    assert_null(vtx_shader_from_spirv(m.words, size, NULL, NULL));
    free(m.words);
}

TEST(a_bad_header_or_instruction) {
    check_changed_word(0, 0x72657623, VTX_ERROR_PARSE, "compile GLSL or HLSL first");
    check_changed_word(1, 0x10700, VTX_ERROR_UNSUPPORTED, "SPIR-V 1.7");
    check_changed_word(1, 0x20000, VTX_ERROR_UNSUPPORTED, "SPIR-V 2.0");
    check_changed_word(3, UINT32_MAX, VTX_ERROR_LIMIT, "id bound is 4294967295");
    check_changed_word(3, 3, VTX_ERROR_PARSE, "id 3 is 0 or not below the bound of 3");
    check_changed_word(5, OP_TYPE_FLOAT, VTX_ERROR_PARSE, "word 5: an instruction of 0 words");
    check_changed_word(5, 1000 << 16, VTX_ERROR_PARSE, "size counts bytes, not words");
    check_changed_word(6, ID_U32, VTX_ERROR_PARSE, "%2 is defined twice");
}

TEST(a_size_in_words_gets_a_hint) {
    module m = module_begin();
    const size_t size = module_end(&m);
    vtx_error error;
    for (size_t given = size / 4; given < size / 4 + 4; given++)
        assert_fails(vtx_shader_from_spirv(m.words, given, NULL, &error), error, VTX_ERROR_PARSE,
                     "size counts bytes, not words");
    free(m.words);
}

TEST(malformed_operands) {
    module m = module_begin();
    ADD(&m, OP_NAME, ID_F32, 0x41414141);
    assert_refused(&m, VTX_ERROR_PARSE, "string runs past");
    ADD(&m, OP_ENTRY_POINT, EXECUTION_MODEL_VERTEX, ID_MAIN);
    assert_refused(&m, VTX_ERROR_PARSE, "string runs past");
    ADD(&m, OP_DECORATE, ID_F32, DECORATION_BINDING);
    assert_refused(&m, VTX_ERROR_PARSE, "decoration 33 has no value");
    VALUE(&m, OP_VARIABLE, ID_F32, STORAGE_UNIFORM);
    assert_refused(&m, VTX_ERROR_PARSE, "no pointer");
    assert_refused(with_member(&m, 5000), VTX_ERROR_PARSE, "Block.member", "%5000, which is no id");
    assert_refused(with_length(&m, 5000), VTX_ERROR_PARSE, "%5000");
    assert_refused(with_member(&m, TYPE(&m, OP_TYPE_VECTOR, 0, 2)), VTX_ERROR_PARSE, "no id");
    VERTEX_ENTRY(&m, "main", ID_F32);
    assert_refused(&m, VTX_ERROR_PARSE, "no variable");
    VERTEX_ENTRY(&m, "main", variable_of(&m, STORAGE_INPUT, ID_F32, "size"));
    assert_refused(&m, VTX_ERROR_PARSE, "size has no Location");
    free(m.words);
}

TEST(types_that_contain_themselves) {
    module m = module_begin();
    assert_refused(with_member(&m, m.next_id), VTX_ERROR_PARSE, "contain itself");
    assert_refused(with_member(&m, TYPE(&m, OP_TYPE_RUNTIME_ARRAY, m.next_id)), VTX_ERROR_PARSE,
                   "contain itself");
    assert_refused(with_member(&m, STRUCT(&m, m.next_id + 1, 0)), VTX_ERROR_PARSE,
                   "contain itself");
    const uint32_t own = VALUE(&m, OP_SPEC_CONSTANT_OP, ID_U32, OP_NOT, m.next_id);
    assert_refused(with_length(&m, own), VTX_ERROR_UNSUPPORTED, "does not evaluate");
    free(m.words);
}

TEST(types_that_no_layout_has) {
    const vtx_status unsupported = VTX_ERROR_UNSUPPORTED;
    module m = module_begin();
    assert_refused(with_member(&m, ID_BOOL), unsupported, "Block.member", "bool");
    assert_refused(with_member(&m, TYPE(&m, OP_TYPE_INT, 24, 0)), unsupported, "width");
    assert_refused(with_member(&m, TYPE(&m, OP_TYPE_FLOAT, 16, 0)), unsupported, "encoding");
    assert_refused(with_member(&m, TYPE(&m, OP_TYPE_VECTOR, ID_F32, 8)), unsupported,
                   "8 components");
    assert_refused(with_member(&m, TYPE(&m, OP_TYPE_POINTER, STORAGE_BUFFER, ID_F32)), unsupported,
                   "opaque");
    assert_refused(with_member(&m, TYPE(&m, 4456, ID_F32)), unsupported, "extension");
    uint32_t array = ID_F32;
    for (int i = 0; i < 5; i++)
        array = array_of(&m, array, 1, 4);
    assert_refused(with_member(&m, array), unsupported, "4 dimensions");
    variable_of(&m, STORAGE_UNIFORM, ID_VEC4, "loose");
    assert_refused(&m, unsupported, "loose", "not a struct");
    ADD(&m, OP_SOURCE, SOURCE_SLANG, 1);
    const uint32_t wrapper = STRUCT(&m, ID_F32, 0);
    NAME(&m, wrapper, "_MatrixStorage_float");
    assert_refused(with_member(&m, wrapper), unsupported, "no array of 2 to 4 vectors");
    free(m.words);
}

TEST(what_is_missing_is_not_guessed) {
    const vtx_status unsupported = VTX_ERROR_UNSUPPORTED;
    module m = module_begin();
    assert_refused(with_member(&m, ID_MAT3X4), unsupported, "Block.member", "no MatrixStride");
    assert_refused(with_member(&m, array_of(&m, ID_F32, 2, 0)), unsupported, "no ArrayStride");
    assert_refused(with_member(&m, TYPE(&m, OP_TYPE_STRUCT, ID_F32)), unsupported, "no Offset");
    free(m.words);
}

static uint32_t operation_on(module *m, uint32_t opcode, uint32_t a, uint32_t b) {
    const uint32_t left = VALUE(m, OP_SPEC_CONSTANT, ID_U32, a);
    const uint32_t right = VALUE(m, OP_SPEC_CONSTANT, ID_U32, b);
    return VALUE(m, OP_SPEC_CONSTANT_OP, ID_U32, opcode, left, right);
}

TEST(lengths_that_are_not_known) {
    const uint32_t failing[][3] = {
        {OP_U_DIV, 1, 0}, {OP_SHIFT_LEFT, 1, 32}, {OP_COMPOSITE_EXTRACT, 1, 1}, {OP_NAME, 1, 1}};
    module m = module_begin();
    for (size_t i = 0; i < VTX_COUNTOF(failing); i++)
        assert_refused(
            with_length(&m, operation_on(&m, failing[i][0], failing[i][1], failing[i][2])),
            VTX_ERROR_UNSUPPORTED, "Block.member", "does not evaluate");
    assert_refused(with_length(&m, VALUE(&m, OP_CONSTANT, ID_F32, 4)), VTX_ERROR_UNSUPPORTED,
                   "does not evaluate");
    assert_refused(with_length(&m, VALUE(&m, OP_CONSTANT_NULL, ID_U32)), VTX_ERROR_UNSUPPORTED,
                   "length is 0");
    const uint32_t u64 = TYPE(&m, OP_TYPE_INT, 64, 0);
    assert_refused(with_length(&m, VALUE(&m, OP_CONSTANT, u64, 2, 1)), VTX_ERROR_LIMIT,
                   "length is 4294967298");
    const uint32_t many = array_of(&m, STRUCT(&m, ID_F32, 0), 65536, 0);
    variable_of(&m, STORAGE_UNIFORM, array_of(&m, many, 65536, 0), "many");
    assert_refused(&m, VTX_ERROR_LIMIT, "many", "elements");
    free(m.words);
}

TEST(members_that_overlap) {
    module m = module_begin();
    const uint32_t array = array_with_length(&m, ID_F32, operation_on(&m, OP_I_ADD, 2, 1), 4);
    const uint32_t block = STRUCT(&m, array, 0, ID_F32, 4);
    NAME(&m, block, "Block");
    NAME_MEMBER(&m, block, 0, "weights");
    NAME_MEMBER(&m, block, 1, "after");
    variable_of(&m, STORAGE_BUFFER, block, "b");
    assert_refused(&m, VTX_ERROR_UNSUPPORTED, "Block", "after", "weights", "specialization");
    free(m.words);
}

int run_spirv_error_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_header_or_instruction),
        cmocka_unit_test(a_size_in_words_gets_a_hint),
        cmocka_unit_test(malformed_operands),
        cmocka_unit_test(types_that_contain_themselves),
        cmocka_unit_test(types_that_no_layout_has),
        cmocka_unit_test(what_is_missing_is_not_guessed),
        cmocka_unit_test(lengths_that_are_not_known),
        cmocka_unit_test(members_that_overlap),
    };
    return RUN_NAMED_TESTS("spirv errors", tests, NULL, NULL);
}
