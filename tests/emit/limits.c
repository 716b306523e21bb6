/* The promises of vtx_emit about its arguments, its limits and its cost. */
#include "expecting.h"
#include "support/guard.h"

#include <stdlib.h>

/* Comparing the two layouts member by member would take 2^19 steps for each block. */
TEST(equal_structs_are_found_without_expanding_them) {
    static vtx_field fields[19][2] = {{{"a", .type = VTX_VEC4F}, {"b", .type = VTX_VEC4F}}};
    static vtx_struct_desc structs[19];
    static vtx_block blocks[4000];
    for (size_t i = 0; i < VTX_COUNTOF(structs); i++) {
        for (size_t j = 0; i > 0 && j < 2; j++)
            fields[i][j] = (vtx_field){fields[0][j].name, .nested = &structs[i - 1]};
        structs[i] = (vtx_struct_desc){"T", fields[i], 2, 0};
    }
    vtx_layout *layouts[] = {create(&structs[18], VTX_RULES_WGSL_STORAGE),
                             create(&structs[18], VTX_RULES_WGSL_UNIFORM)};
    for (size_t i = 0; i < VTX_COUNTOF(blocks); i++)
        blocks[i] = (vtx_block){"v", VTX_BLOCK_STORAGE, .layout = layouts[i % 2]};
    char *text = emit_blocks_text(blocks, VTX_COUNTOF(blocks), VTX_LANGUAGE_C, &failure);
    assert_true(text && !strstr(text, "T_20"));
    assert_holds(text, WORDS("T_19"));
    assert_fails(emit_blocks_text(blocks, VTX_COUNTOF(blocks), VTX_LANGUAGE_GLSL, &failure),
                 failure, VTX_ERROR_LIMIT, "4000 blocks");
    vtx_layout_destroy(layouts[0]);
    vtx_layout_destroy(layouts[1]);
}

TEST(the_text_needs_its_length_and_one_byte) {
    vtx_layout *layout = create(&vertex, VTX_RULES_STD140);
    EACH_LANGUAGE(language) {
        size_t length;
        assert_succeeds(vtx_emit(layout, language, NULL, 0, &length, &failure), failure);
        const guarded buffer = guarded_create(length + 1, GUARD_AFTER);
        char *text = (char *)buffer.data;
        assert_fails(vtx_emit(layout, language, text + 1, length, NULL, &failure), failure,
                     VTX_ERROR_BOUNDS, "text", "needed");
        assert_fails(vtx_emit(layout, language, text, SIZE_MAX, NULL, &failure), failure,
                     VTX_ERROR_BOUNDS, "PTRDIFF_MAX");
        for (size_t i = 0; i <= length; i++)
            assert_int_equal(text[i], 0);
        memset(text, 'x', length + 1);
        assert_true(vtx_emit(layout, language, text, length + 1, NULL, &failure));
        assert_int_equal(strlen(text), length);
        assert_int_equal(failure.status, VTX_ERROR_BOUNDS); /* success leaves it alone */
        guarded_destroy(buffer);
    }
    vtx_layout_destroy(layout);
}

TEST(bad_arguments) {
    vtx_layout *layout = create(&vertex, VTX_RULES_STD140);
    const vtx_block blocks[] = {{"a", .layout = NULL},
                                {NULL, .layout = layout},
                                {"a", (vtx_block_kind)9, .layout = layout}};
    assert_fails(emit_text(NULL, VTX_LANGUAGE_C, &failure), failure, VTX_ERROR_ARGUMENT, "layout");
    assert_fails(emit_text(layout, (vtx_language)5, &failure), failure, VTX_ERROR_ARGUMENT, "5");
    assert_fails(emit_blocks_text(NULL, 1, 0, &failure), failure, VTX_ERROR_ARGUMENT, "blocks");
    assert_fails(emit_blocks_text(&blocks[0], 1, 0, &failure), failure, VTX_ERROR_ARGUMENT,
                 "layout");
    assert_fails(emit_blocks_text(&blocks[1], 1, 0, &failure), failure, VTX_ERROR_ARGUMENT, "name");
    assert_fails(emit_blocks_text(&blocks[2], 1, 0, &failure), failure, VTX_ERROR_ARGUMENT,
                 "kind 9");
    vtx_layout_destroy(layout);
}

TEST(the_limit_on_structs) {
    static char names[VTX_MAX_EMITTED_STRUCTS][8];
    static vtx_field inner[VTX_MAX_EMITTED_STRUCTS];
    static vtx_field outer[VTX_MAX_EMITTED_STRUCTS];
    static vtx_struct_desc structs[VTX_MAX_EMITTED_STRUCTS];
    for (unsigned i = 0; i < VTX_MAX_EMITTED_STRUCTS; i++) {
        snprintf(names[i], sizeof names[i], "m%u", i);
        inner[i] = (vtx_field){names[i], .type = VTX_F32};
        structs[i] = (vtx_struct_desc){NULL, &inner[i], 1, 0};
        outer[i] = (vtx_field){names[i], .nested = &structs[i]};
    }
    assert_emits(&(vtx_struct_desc){NULL, outer, VTX_MAX_EMITTED_STRUCTS - 1, 0}, VTX_RULES_STD430,
                 VTX_LANGUAGE_GLSL, WORDS("Struct_255 m254;"));
    vtx_layout *layout =
        create(&(vtx_struct_desc){NULL, outer, VTX_MAX_EMITTED_STRUCTS, 0}, VTX_RULES_STD430);
    EACH_LANGUAGE(language) {
        assert_fails(emit_text(layout, language, &failure), failure, VTX_ERROR_LIMIT, "256");
    }
    vtx_layout_destroy(layout);
}

TEST(the_deepest_nesting_the_longest_names_and_a_huge_gap) {
    static char name[VTX_MAX_NAME_LENGTH + 1];
    memset(name, 'n', VTX_MAX_NAME_LENGTH);
    vtx_field fields[VTX_MAX_NESTING] = {{"x", VTX_F32, .offset = 1U << 30}};
    vtx_struct_desc structs[VTX_MAX_NESTING];
    for (size_t i = 0; i < VTX_MAX_NESTING; i++) {
        if (i > 0)
            fields[i] = (vtx_field){name, .nested = &structs[i - 1]};
        structs[i] = (vtx_struct_desc){name, &fields[i], 1, 0};
    }
    EACH_LANGUAGE(language) {
        assert_emits(&structs[VTX_MAX_NESTING - 1], VTX_RULES_STD140, language,
                     WORDS("n_64 {", "_pad0"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_structs_are_found_without_expanding_them),
        cmocka_unit_test(the_text_needs_its_length_and_one_byte),
        cmocka_unit_test(bad_arguments),
        cmocka_unit_test(the_limit_on_structs),
        cmocka_unit_test(the_deepest_nesting_the_longest_names_and_a_huge_gap),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
