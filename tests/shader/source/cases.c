/* The layout cases of GLSL's and HLSL's rule sets, written as source and read back. */
#include "suites.h"

#include "language/language.h"
#include "support/cases.h"

static bool has_row_major(const vtx_struct_desc *desc) {
    for (size_t i = 0; i < desc->field_count; i++)
        if (desc->fields[i].nested ? has_row_major(desc->fields[i].nested)
                                   : desc->fields[i].row_major)
            return true;
    return false;
}

static void write_variable(text *to, vtx_language language, const vtx_field *field) {
    char type[32];
    vtx_text spelled = VTX_TEXT_IN(type);
    if (!field->nested)
        vtx_put_type(&spelled, language, field->type);
    text_add(to, "%s %s", field->nested ? field->nested->name : type, field->name);
    for (size_t i = 0; i < VTX_MAX_ARRAY_RANK && field->array[i] != 0; i++)
        if (field->array[i] == VTX_RUNTIME_SIZED)
            text_add(to, "[]");
        else
            text_add(to, "[%u]", field->array[i]);
}

/* Only a block's own members have qualifiers; a struct gets its matrix order from them. */
static void write_glsl_field(text *to, const vtx_field *field, bool is_root) {
    if (is_root && (field->nested ? has_row_major(field->nested) : field->row_major))
        text_add(to, "layout(row_major) ");
    if (field->offset != 0)
        text_add(to, "layout(offset = %u) ", field->offset);
    if (field->align != 0)
        text_add(to, "layout(align = %u) ", field->align);
    write_variable(to, VTX_LANGUAGE_GLSL, field);
}

static void write_hlsl_field(text *to, const vtx_field *field, bool has_packoffset) {
    text_add(to, "%s", field->row_major ? "row_major " : "");
    write_variable(to, VTX_LANGUAGE_HLSL, field);
    if (has_packoffset)
        text_add(to, " : packoffset(c%u.%c)", field->offset / 16, "xyzw"[field->offset % 16 / 4]);
}

static bool has_offsets(const vtx_struct_desc *desc) {
    return desc->fields[desc->field_count - 1].offset != 0;
}

static text write_case(const layout_case *next, vtx_language language) {
    text code = {0};
    for (size_t i = 0; i < next->struct_count; i++) {
        const vtx_struct_desc *desc = &next->structs[i].desc;
        const bool is_root = desc == next->root;
        if (is_root && language == VTX_LANGUAGE_GLSL)
            text_add(&code, "layout(%s) buffer", vtx_rules_name(next->rules));
        else
            text_add(&code,
                     is_root && next->rules == VTX_RULES_HLSL_CBUFFER ? "cbuffer" : "struct");
        text_add(&code, " %s {\n", desc->name);
        for (size_t k = 0; k < desc->field_count; k++) {
            if (language == VTX_LANGUAGE_GLSL)
                write_glsl_field(&code, &desc->fields[k], is_root);
            else
                write_hlsl_field(&code, &desc->fields[k], has_offsets(desc));
            text_add(&code, ";\n");
        }
        text_add(&code, "};\n");
    }
    if (next->rules == VTX_RULES_HLSL_STRUCTURED)
        text_add(&code, "StructuredBuffer<%s> elements;\n", next->root->name);
    return code;
}

static bool source_passes(const layout_case *next, vtx_language language) {
    const text code = write_case(next, language);
    const vtx_shader_desc desc = {
        .language = language, .code = code.bytes, .size = code.size, .native_16_bit = true};
    vtx_error error = {0};
    vtx_shader *shader = vtx_shader_create(&desc, NULL, &error);
    const vtx_layout *layout = shader ? vtx_shader_layout(shader, next->root->name, &error) : NULL;
    const bool passed =
        next->rejected ? !shader && error.line != 0 : layout && case_agrees(next, layout);
    if (!passed)
        print_error("%s: %s\n%s", next->id, error.message, code.bytes);
    vtx_shader_destroy(shader);
    free(code.bytes);
    return passed;
}

static void assert_source_passes(vtx_language language, vtx_rules rules, size_t count) {
    static layout_case next;
    FILE *file = cases_open(rules);
    size_t read = 0;
    size_t passed = 0;
    for (; cases_next(file, &next); read++)
        passed += source_passes(&next, language);
    fclose(file);
    assert_int_equal(passed, read);
    assert_true(read >= count);
}

TEST(glsl_cases_give_what_glslang_gave) {
    assert_source_passes(VTX_LANGUAGE_GLSL, VTX_RULES_STD140, 399);
    assert_source_passes(VTX_LANGUAGE_GLSL, VTX_RULES_STD430, 397);
    assert_source_passes(VTX_LANGUAGE_GLSL, VTX_RULES_SCALAR, 397);
}

TEST(hlsl_cases_give_what_fxc_and_dxc_gave) {
    assert_source_passes(VTX_LANGUAGE_HLSL, VTX_RULES_HLSL_CBUFFER, 400);
    assert_source_passes(VTX_LANGUAGE_HLSL, VTX_RULES_HLSL_STRUCTURED, 400);
}

int run_source_case_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glsl_cases_give_what_glslang_gave),
        cmocka_unit_test(hlsl_cases_give_what_fxc_and_dxc_gave),
    };
    return RUN_NAMED_TESTS("cases", tests, NULL, NULL);
}
