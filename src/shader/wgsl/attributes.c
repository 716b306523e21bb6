/* Parses the attributes before a declaration or a member. */
#include "shader/wgsl/module.h"

#include "language/words.h"

/* The attributes of WGSL, wgpu and Tint, by what they may stand before. */
static const char *const known_attributes[] = {
    [WGSL_ON_MEMBER] = "align size location builtin interpolate invariant blend_src color "
                       "per_primitive second_blend_source",
    [WGSL_ON_VARIABLE] = "group binding coherent volatile input_attachment_index",
    [WGSL_ON_OVERRIDE] = "id",
    [WGSL_ON_FUNCTION] = "vertex fragment compute task mesh ray_generation any_hit closest_hit "
                         "miss workgroup_size subgroup_size must_use diagnostic const "
                         "early_depth_test payload incoming_payload",
    [WGSL_ON_OTHER] = "",
};

static vtx_stage stage_of_attribute(const wgsl_lexer *lexer, wgsl_span name) {
    static const struct {
        const char *name;
        vtx_stage stage;
    } stages[] = {
        {"vertex", VTX_STAGE_VERTEX},   {"fragment", VTX_STAGE_FRAGMENT},
        {"compute", VTX_STAGE_COMPUTE}, {"task", VTX_STAGE_TASK},
        {"mesh", VTX_STAGE_MESH},       {"ray_generation", VTX_STAGE_RAYGEN},
        {"any_hit", VTX_STAGE_ANY_HIT}, {"closest_hit", VTX_STAGE_CLOSEST_HIT},
        {"miss", VTX_STAGE_MISS},
    };
    for (size_t i = 0; i < VTX_COUNTOF(stages); i++)
        if (wgsl_spells(lexer, name, stages[i].name))
            return stages[i].stage;
    return (vtx_stage)0;
}

/* NULL for an attribute whose arguments do not matter here. */
static wgsl_expression *arguments_of(const wgsl_lexer *lexer, wgsl_span name,
                                     wgsl_attributes *found) {
    static const char *const names[] = {"align",   "size", "location",      "group",
                                        "binding", "id",   "workgroup_size"};
    wgsl_expression *const arguments[] = {&found->align,        &found->size,    &found->location,
                                          &found->group,        &found->binding, &found->id,
                                          found->workgroup_size};
    for (size_t i = 0; i < VTX_COUNTOF(names); i++)
        if (wgsl_spells(lexer, name, names[i]))
            return arguments[i];
    return NULL;
}

static bool parse_attribute_arguments(wgsl_module *module, wgsl_expression *arguments,
                                      size_t most) {
    wgsl_lexer *lexer = &module->lexer;
    if (!vtx_wgsl_expect(lexer, '('))
        return false;
    for (size_t i = 0; i == 0 || (i < most && !wgsl_at(lexer, ')')); i++) {
        if (!vtx_wgsl_parse_expression(module, &arguments[i]))
            return false;
        if (!wgsl_at(lexer, ','))
            break;
        if (!vtx_wgsl_advance(lexer))
            return false;
    }
    return vtx_wgsl_expect(lexer, ')');
}

static void note_strays(const wgsl_lexer *lexer, wgsl_span name, wgsl_attributes *found) {
    char word[32] = "";
    if (name.length < sizeof word)
        memcpy(word, lexer->text + name.at, name.length);
    for (size_t place = 0; place < WGSL_ATTRIBUTE_PLACES; place++)
        if (found->strays[place].length == 0 &&
            !(*word && vtx_is_listed(known_attributes[place], word)))
            found->strays[place] = name;
}

static bool parse_attribute(wgsl_module *module, wgsl_attributes *found) {
    wgsl_lexer *lexer = &module->lexer;
    wgsl_span name;
    if (!vtx_wgsl_advance(lexer) || !vtx_wgsl_expect_name(lexer, &name))
        return false;
    note_strays(lexer, name, found);
    found->builtin |= wgsl_spells(lexer, name, "builtin");
    if (found->stage == 0)
        found->stage = stage_of_attribute(lexer, name);
    wgsl_expression *arguments = arguments_of(lexer, name, found);
    if (!arguments)
        return !wgsl_at(lexer, '(') || vtx_wgsl_skip_brackets(lexer);
    if (wgsl_is_present(*arguments))
        return WGSL_FAIL(lexer, name.at, VTX_ERROR_PARSE, "@%.*s is given twice",
                         WGSL_SHOW(lexer, name));
    return parse_attribute_arguments(module, arguments, arguments == found->workgroup_size ? 3 : 1);
}

bool vtx_wgsl_parse_attributes(wgsl_module *module, wgsl_attributes *found) {
    *found = (wgsl_attributes){0};
    while (wgsl_at(&module->lexer, '@'))
        if (!parse_attribute(module, found))
            return false;
    return true;
}

bool vtx_wgsl_is_condition(const wgsl_lexer *lexer, wgsl_span attribute) {
    return wgsl_spells(lexer, attribute, "if") || wgsl_spells(lexer, attribute, "elif") ||
           wgsl_spells(lexer, attribute, "else");
}

bool vtx_wgsl_check_stray(const wgsl_lexer *lexer, wgsl_span stray) {
    if (vtx_wgsl_is_condition(lexer, stray))
        return WGSL_FAIL(lexer, stray.at, VTX_ERROR_PARSE, "@%.*s " WGSL_IS_WESL,
                         WGSL_SHOW(lexer, stray));
    return stray.length == 0 ||
           WGSL_FAIL(lexer, stray.at, VTX_ERROR_PARSE, "@%.*s is no attribute that can stand here",
                     WGSL_SHOW(lexer, stray));
}
