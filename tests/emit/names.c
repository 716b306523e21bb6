/* The names in emitted text: which are refused, cleaned or told apart. */
#include "expecting.h"

#include <stdlib.h>

TEST(text_that_is_not_an_identifier_never_becomes_code) {
    static const char *const names[] = {
        "a b", "1st", "x; int y", "x*/", "a\n#error", "a-b", "gr\303\266\303\237e", "$x", "a\\"};
    EACH_LANGUAGE(language) {
        for (size_t i = 0; i < VTX_COUNTOF(names); i++) {
            assert_refuses(STRUCT("S", {names[i], .type = VTX_F32}), VTX_RULES_STD430, language,
                           WORDS("the name", "not an identifier"));
            assert_refuses(STRUCT("S", {"s", .nested = STRUCT(names[i], {"x", .type = VTX_F32})}),
                           VTX_RULES_STD430, language,
                           WORDS("s: the struct name", "not an identifier"));
        }
    }
    vtx_layout *layout = create(&vertex, VTX_RULES_STD140);
    const vtx_block block = {"x; int y", .layout = layout};
    assert_fails(emit_blocks_text(&block, 1, VTX_LANGUAGE_GLSL, &failure), failure,
                 VTX_ERROR_UNSUPPORTED, "variable name");
    EACH_LANGUAGE(language) {
        char *text = emit_blocks_text(&block, 1, language, &failure);
        assert_true(language == VTX_LANGUAGE_GLSL || (text && !strstr(text, "int y")));
        free(text);
    }
    vtx_layout_destroy(layout);
}

TEST(keywords_are_refused_in_their_own_language) {
    static const char *const keywords[] = {"SIZE_MAX", "sampler2DArrayShadow", "target",
                                           "min16float2x3", "threadgroup"};
    EACH_LANGUAGE(language) {
        const vtx_struct_desc *desc = STRUCT("S", {keywords[language], .type = VTX_F32});
        assert_refuses(desc, VTX_RULES_STD430, language, WORDS(keywords[language], "reserved"));
        assert_emits(desc, VTX_RULES_STD430, (language + 1) % 5, WORDS(keywords[language]));
        assert_refuses(STRUCT("_pad4", {"x", .type = VTX_F32}), VTX_RULES_STD430, language,
                       WORDS("struct name", "reserved"));
    }
}

TEST(hlsl_reserves_words_that_its_grammar_omits_and_wgsl_lets_members_hide_types) {
    for (const char *const *name = WORDS("reordercoherent", "Technique", "typeid"); *name; name++)
        assert_refuses(STRUCT("S", {*name, .type = VTX_F32}), VTX_RULES_STD430, VTX_LANGUAGE_HLSL,
                       WORDS(*name, "reserved"));
    assert_emits(STRUCT("S", {"handle", .type = VTX_U32}, {"sampler", .type = VTX_U32}),
                 VTX_RULES_STD430, VTX_LANGUAGE_WGSL, WORDS("handle: u32", "sampler: u32"));
    assert_refuses(STRUCT("sampler", {"x", .type = VTX_U32}), VTX_RULES_STD430, VTX_LANGUAGE_WGSL,
                   WORDS("struct name", "reserved"));
}

TEST(names_that_compilers_make_up_are_cleaned_or_replaced) {
    static const struct {
        const char *type, *member, *variable, *glsl, *hlsl;
    } cases[] = {
        {"$Global", "@data", "", "Global {\n    uint data;\n};", "struct Global {"},
        {"type.ConstantBuffer.Name", "x", "$Globals", "Name {\n    uint x;\n} Globals;",
         "struct Name {"},
        {"StructuredBuffer", "__member0", "s", "StructuredBuffer {\n    uint member0;",
         "struct Block {"},
        {"type.StructuredBuffer.uint", "_m0", "counter.var.s", "Block {\n    uint _m0;\n} s;",
         "struct Block {"},
        {"glam::Vec<f32>", "@count", "s@count", "Block {\n    uint count;\n} block;",
         "struct Block {"},
        {"scene::lights::Light", "x", "type.in", "Light {\n    uint x;\n} block;",
         "struct Light {"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++) {
        vtx_layout *layout =
            create(STRUCT(cases[i].type, {cases[i].member, .type = VTX_U32}), VTX_RULES_EXPLICIT);
        const vtx_block block = {cases[i].variable, VTX_BLOCK_STORAGE, .layout = layout};
        assert_holds(emit_blocks_text(&block, 1, VTX_LANGUAGE_GLSL, &failure),
                     WORDS(cases[i].glsl));
        assert_holds(emit_blocks_text(&block, 1, VTX_LANGUAGE_HLSL, &failure),
                     WORDS(cases[i].hlsl));
        EACH_LANGUAGE(language) {
            char *text = emit_blocks_text(&block, 1, language, &failure);
            assert_true(text && !strstr(text, "$") && !strstr(text, " @d") && !strstr(text, "__m"));
            free(text);
        }
        vtx_layout_destroy(layout);
    }
    assert_refuses(STRUCT("S", {"data", .type = VTX_U32}, {"@data", .type = VTX_U32}),
                   VTX_RULES_STD430, VTX_LANGUAGE_C, WORDS("@data: ", "duplicate"));
    assert_emits(STRUCT("data", {"@data", .type = VTX_U32}), VTX_RULES_STD430, VTX_LANGUAGE_GLSL,
                 WORDS("data_2 {"));
}

TEST(structs_with_one_name_are_told_apart) {
    const vtx_struct_desc *desc = STRUCT("A", {"a", .nested = STRUCT("A", {"x", .type = VTX_F32})},
                                         {"same", .nested = STRUCT("A", {"x", .type = VTX_F32})},
                                         {"b", .nested = STRUCT("A_2", {"x", .type = VTX_U32})},
                                         {"c", .nested = STRUCT("A", {"x", .type = VTX_I32})},
                                         {"d", .nested = STRUCT(NULL, {"x", .type = VTX_F32})},
                                         {"e", .nested = STRUCT("B_", {"x", .type = VTX_F32})},
                                         {"f", .nested = STRUCT("B_", {"y", .type = VTX_F32})});
    assert_emits(desc, VTX_RULES_STD430, VTX_LANGUAGE_WGSL,
                 WORDS("struct A_4 {\n    a: A,\n    same: A,\n    b: A_2,\n    c: A_3,\n"
                       "    d: Struct,\n    e: B_,\n    f: B_2,\n}"));
    desc = STRUCT(NULL, {"Light", .nested = STRUCT("Light", {"x", .type = VTX_F32})});
    assert_emits(desc, VTX_RULES_STD430, VTX_LANGUAGE_GLSL, WORDS("Block {\n    Light_2 Light;"));
    assert_emits(desc, VTX_RULES_STD430, VTX_LANGUAGE_C, WORDS("struct Light Light;"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_that_is_not_an_identifier_never_becomes_code),
        cmocka_unit_test(keywords_are_refused_in_their_own_language),
        cmocka_unit_test(
            hlsl_reserves_words_that_its_grammar_omits_and_wgsl_lets_members_hide_types),
        cmocka_unit_test(names_that_compilers_make_up_are_cleaned_or_replaced),
        cmocka_unit_test(structs_with_one_name_are_told_apart),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
