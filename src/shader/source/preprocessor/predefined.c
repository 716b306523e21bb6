#include "shader/source/preprocessor/predefined.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"

#include <stdio.h>
#include <stdlib.h>

/* Each stage's macro in glslang, and its name and number in DXC. */
static const struct {
    vtx_stage stage;
    const char *glsl, *hlsl, *number;
} stage_macros[] = {
    {VTX_STAGE_FRAGMENT, "GL_FRAGMENT_SHADER", "__SHADER_STAGE_PIXEL", "0"},
    {VTX_STAGE_VERTEX, "GL_VERTEX_SHADER", "__SHADER_STAGE_VERTEX", "1"},
    {VTX_STAGE_GEOMETRY, "GL_GEOMETRY_SHADER", "__SHADER_STAGE_GEOMETRY", "2"},
    {VTX_STAGE_TESSELLATION_CONTROL, "GL_TESSELLATION_CONTROL_SHADER", "__SHADER_STAGE_HULL", "3"},
    {VTX_STAGE_TESSELLATION_EVALUATION, "GL_TESSELLATION_EVALUATION_SHADER",
     "__SHADER_STAGE_DOMAIN", "4"},
    {VTX_STAGE_COMPUTE, "GL_COMPUTE_SHADER", "__SHADER_STAGE_COMPUTE", "5"},
    {VTX_STAGE_MESH, "GL_MESH_SHADER_EXT", "__SHADER_STAGE_MESH", "13"},
    {VTX_STAGE_TASK, "GL_TASK_SHADER_EXT", "__SHADER_STAGE_AMPLIFICATION", "14"},
};
#define LIBRARY_STAGE "6" /* of ray tracing shaders, and so of any other stage */

/* An implementation has a macro for each extension that it supports. These are the desktop ones
 * that change what can be declared. */
static const char supported_extensions[] =
    "GL_AMD_gpu_shader_half_float GL_AMD_gpu_shader_int16 GL_ARB_bindless_texture "
    "GL_ARB_compute_shader GL_ARB_enhanced_layouts GL_ARB_explicit_attrib_location "
    "GL_ARB_explicit_uniform_location GL_ARB_gpu_shader5 GL_ARB_gpu_shader_fp64 "
    "GL_ARB_gpu_shader_int64 GL_ARB_separate_shader_objects GL_ARB_shader_atomic_counters "
    "GL_ARB_shader_draw_parameters GL_ARB_shader_image_load_store "
    "GL_ARB_shader_storage_buffer_object GL_ARB_shading_language_420pack "
    "GL_ARB_uniform_buffer_object GL_ARB_vertex_attrib_64bit GL_EXT_buffer_reference "
    "GL_EXT_buffer_reference2 GL_EXT_buffer_reference_uvec2 GL_EXT_mesh_shader "
    "GL_EXT_nonuniform_qualifier GL_EXT_ray_query GL_EXT_ray_tracing "
    "GL_EXT_samplerless_texture_functions GL_EXT_scalar_block_layout GL_EXT_shader_16bit_storage "
    "GL_EXT_shader_8bit_storage GL_EXT_shader_explicit_arithmetic_types "
    "GL_EXT_shader_explicit_arithmetic_types_float16 "
    "GL_EXT_shader_explicit_arithmetic_types_float32 "
    "GL_EXT_shader_explicit_arithmetic_types_float64 GL_EXT_shader_explicit_arithmetic_types_int16 "
    "GL_EXT_shader_explicit_arithmetic_types_int32 GL_EXT_shader_explicit_arithmetic_types_int64 "
    "GL_EXT_shader_explicit_arithmetic_types_int8";

static source_word *name_word(source_unit *unit, const char *text) {
    return vtx_unit_word(unit, text, strlen(text), WORD_NAME);
}

static const source_macro *number_macro(source_unit *unit, const char *digits) {
    const source_token tokens[] = {
        {.word = vtx_unit_word(unit, digits, strlen(digits), WORD_NUMBER)}, {.word = &unit->end}};
    const source_macro macro = {MACRO_OBJECT, 0, 1,
                                tokens[0].word ? vtx_unit_copy(unit, tokens, sizeof tokens) : NULL};
    return macro.body ? vtx_unit_copy(unit, &macro, sizeof macro) : NULL;
}

/* `names` are separated by spaces. The caller's defines win. */
static bool predefine(source_unit *unit, const char *names, const char *digits) {
    const source_macro *macro = number_macro(unit, digits);
    while (macro && *names) {
        const size_t length = strcspn(names, " ");
        source_word *name = vtx_unit_word(unit, names, length, WORD_NAME);
        if (!name)
            return false;
        name->macro = name->given ? name->given : macro;
        names += length + (names[length] == ' ');
    }
    return macro != NULL;
}

bool vtx_predefine_flag(source_expander *expander, source_word *name) {
    return name->macro || predefine(expander->unit, name->text, "1");
}

bool vtx_predefine_implied(source_unit *unit, const vtx_list *earlier_words) {
    source_word *const *words = earlier_words->items;
    for (size_t i = 0; i < earlier_words->count; i++)
        if (words[i]->is_implied &&
            !predefine(unit, words[i]->text, source_word_is(words[i], "VULKAN") ? "100" : "1"))
            return false;
    return true;
}

bool vtx_predefine_version(source_expander *expander, source_word *number,
                           const source_word *profile) {
    source_unit *unit = expander->unit;
    const unsigned long version = strtoul(number->text, NULL, 10);
    if (!predefine(unit, "__VERSION__", number->text) ||
        !predefine(unit,
                   "GL_FRAGMENT_PRECISION_HIGH GL_GOOGLE_include_directive "
                   "GL_GOOGLE_cpp_style_line_directive",
                   "1"))
        return false;
    unit->comments_end_with_line = version < 420 && !source_word_is(profile, "es");
    unit->is_es = version == 100 || source_word_is(profile, "es");
    if (unit->is_es)
        return predefine(unit, "GL_ES GL_es_profile", "1");
    return predefine(unit, supported_extensions, "1") &&
           (version < 150 || predefine(unit, "GL_core_profile", "1")) &&
           (!source_word_is(profile, "compatibility") ||
            predefine(unit, "GL_compatibility_profile", "1"));
}

static bool predefine_glsl(source_unit *unit) {
    for (size_t i = 0; i < VTX_COUNTOF(stage_macros); i++)
        if (stage_macros[i].stage == unit->desc->stage &&
            !predefine(unit, stage_macros[i].glsl, "1"))
            return false;
    return predefine(unit, "__VERSION__", "460"); /* for a header, which has no #version */
}

static bool predefine_hlsl(source_unit *unit) {
    const char *target = LIBRARY_STAGE;
    for (size_t i = 0; i < VTX_COUNTOF(stage_macros); i++) {
        if (!predefine(unit, stage_macros[i].hlsl, stage_macros[i].number))
            return false;
        if (stage_macros[i].stage == unit->desc->stage)
            target = stage_macros[i].number;
    }
    const bool has_16_bit = unit->desc->native_16_bit;
    return predefine(unit, "__SHADER_STAGE_LIBRARY", LIBRARY_STAGE) &&
           predefine(unit, "__SHADER_TARGET_STAGE", target) &&
           predefine(unit, "__SHADER_TARGET_MAJOR", "6") &&
           predefine(unit, "__SHADER_TARGET_MINOR", has_16_bit ? "2" : "0") &&
           predefine(unit, "__HLSL_VERSION", "2021") &&
           predefine(unit, "__hlsl_dx_compiler", "1") &&
           (!has_16_bit || predefine(unit, "__HLSL_ENABLE_16_BIT", "1"));
}

/* Reads the define as the line "NAME value" of a file of its own. */
static bool add_callers_define(source_expander *expander, const vtx_define *define, size_t index) {
    source_unit *unit = expander->unit;
    const char *value = define->value ? define->value : "1";
    const size_t size = strlen(define->name) + strlen(value) + 2;
    if (size > VTX_MAX_SHADER_SIZE || unit->text_size > VTX_MAX_SHADER_SIZE - size)
        return VTX_FAIL(unit->error, VTX_ERROR_LIMIT, "defines: have more than %d bytes",
                        VTX_MAX_SHADER_SIZE);
    unit->text_size += size;
    char *line = vtx_unit_allocate(unit, size);
    if (!line)
        return false;
    snprintf(line, size, "%s %s", define->name, value);
    source_file *file = vtx_file_add(unit, "<defines>", line, size - 1);
    if (!file)
        return false;
    source_lexer lexer = source_lexer_of(unit, file);
    source_token name;
    if (!vtx_lex_in_line(&lexer, &name))
        return false;
    const char after_name = define->name[VTX_MIN(name.word->length, strlen(define->name))];
    if ((name.word->kind != WORD_NAME && name.word->kind != WORD_NUMBER) ||
        (after_name != '\0' && after_name != '(') || strpbrk(line, "\r\n"))
        return VTX_FAIL(
            unit->error, VTX_ERROR_ARGUMENT,
            "defines[%zu]: \"%.100s\" must be a name or an id, with a value of one line", index,
            define->name);
    name.word->given = vtx_macro_define(expander, &lexer);
    if (name.word->kind == WORD_NAME)
        name.word->macro = name.word->given;
    return name.word->given != NULL;
}

bool vtx_predefine_macros(source_expander *expander) {
    static const char *const names[] = {"__LINE__", "__FILE__", "__COUNTER__"};
    static const source_macro macros[] = {
        {.kind = MACRO_LINE}, {.kind = MACRO_FILE}, {.kind = MACRO_COUNTER}};
    source_unit *unit = expander->unit;
    for (size_t i = 0; i < VTX_COUNTOF(names); i++) {
        source_word *name = name_word(unit, names[i]);
        if (!name)
            return false;
        name->macro = &macros[i];
    }
    for (size_t i = 0; i < unit->desc->define_count; i++)
        if (!add_callers_define(expander, &unit->desc->defines[i], i))
            return false;
    return unit->is_hlsl ? predefine_hlsl(unit) : predefine_glsl(unit);
}
