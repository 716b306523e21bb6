/* Reads GLSL and HLSL source: the preprocessor gives tokens, of which those outside function bodies
 * go to the language's parser. */
#include "shader/source/source.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "shader/source/glsl/builtins.h"
#include "shader/source/glsl/glsl.h"
#include "shader/source/glsl/qualifiers.h"
#include "shader/source/hlsl/builtins.h"
#include "shader/source/hlsl/hlsl.h"
#include "shader/source/preprocessor/predefined.h"
#include "shader/source/preprocessor/preprocessor.h"

/* What the tokens since the last ; or brace have shown. */
typedef struct statement_state {
    bool has_cbuffer, has_constant_id, has_initializer;
    size_t parentheses;
} statement_state;

/* Whether the brace that was added last follows `)` or `) : SEMANTIC`. Most of a shader is in such
 * bodies, and leaving them out saves their memory; the parsers skip any that this misses. */
static bool opens_function_body(const vtx_list *tokens, const statement_state *statement) {
    const source_token *brace = source_tokens(tokens) + tokens->count - 1;
    return !statement->has_cbuffer && tokens->count > 3 &&
           (brace[-1].word->code == ')' ||
            (brace[-3].word->code == ')' && brace[-2].word->code == ':'));
}

/* Replaces *token, an opening brace, with its partner. */
static bool drop_function_body(source_preprocessor *preprocessor, source_token *token) {
    const uint32_t at = token->at;
    for (size_t depth = 1; depth > 0;) {
        if (!vtx_preprocessor_next(preprocessor, token))
            return false;
        const int code = token->word->code;
        if (code == CODE_END)
            return SOURCE_FAIL(preprocessor->expander.unit, at, VTX_ERROR_PARSE,
                               "this { is never closed");
        depth = depth + (code == '{') - (code == '}');
    }
    return true;
}

static void follow_statement(statement_state *statement, int code) {
    if (code == ';' || code == '{' || code == '}')
        *statement = (statement_state){0};
    statement->has_cbuffer |= code == KEY_CBUFFER || code == KEY_TBUFFER;
    statement->has_constant_id |= code == KEY_CONSTANT_ID;
    statement->has_initializer |= code == '=' && statement->parentheses == 0;
    statement->parentheses = statement->parentheses + (code == '(') - (code == ')');
}

static VTX_NOINLINE bool collect_tokens(source_unit *unit, vtx_list *tokens) {
    source_preprocessor preprocessor;
    statement_state statement = {0};
    source_token token;
    if (!vtx_preprocessor_begin(&preprocessor, unit))
        return false;
    do {
        if (!vtx_preprocessor_next(&preprocessor, &token) ||
            !source_push_token(unit, tokens, token))
            return false;
        const int code = token.word->code;
        if (code == '{' && opens_function_body(tokens, &statement) &&
            !(drop_function_body(&preprocessor, &token) && source_push_token(unit, tokens, token)))
            return false;
        follow_statement(&statement, code);
        /* After the type in `layout(constant_id = 1) const int N`, a define of N is its value. */
        preprocessor.expander.spares_given = statement.has_constant_id && code == 0 &&
                                             statement.parentheses == 0 &&
                                             !statement.has_initializer;
    } while (token.word->kind != WORD_END);
    /* The parsers look up to two tokens ahead. */
    for (int i = 0; i < 2; i++)
        if (!source_push_token(unit, tokens, token))
            return false;
    return true;
}

static bool targets_opengl_spirv(const vtx_shader_desc *desc) {
    for (size_t i = 0; i < desc->define_count; i++)
        if (strcmp(desc->defines[i].name, "GL_SPIRV") == 0)
            return true;
    return false;
}

/* Whether a condition took a macro for undefined that the rest of the source then implied. */
static bool missed_an_implied_macro(const source_unit *unit, const vtx_list *tokens) {
    source_word *const *words = unit->words.items;
    bool missed = false;
    for (size_t i = 0; i < unit->words.count; i++) {
        source_word *word = words[i];
        if (word->was_missed && !word->macro && source_word_is(word, "VULKAN"))
            word->is_implied =
                !targets_opengl_spirv(unit->desc) && vtx_glsl_has_vulkan_qualifier(tokens);
        missed |= word->was_missed && word->is_implied;
    }
    return missed;
}

/* If a macro was missed, it starts again, once, with all that are implied. */
static bool collect_glsl_tokens(source_unit *unit, vtx_list *tokens) {
    if (!vtx_glsl_add_keywords(unit))
        return false;
    const bool is_collected = collect_tokens(unit, tokens);
    const vtx_status status = is_collected ? VTX_OK : unit->error->status;
    if (status == VTX_ERROR_MEMORY || status == VTX_ERROR_LIMIT ||
        !missed_an_implied_macro(unit, tokens))
        return is_collected;
    const vtx_list words = unit->words;
    tokens->count = 0;
    return vtx_unit_begin(unit, unit->shader, unit->desc, unit->scratch, unit->error) &&
           vtx_glsl_add_keywords(unit) && vtx_predefine_implied(unit, &words) &&
           collect_tokens(unit, tokens);
}

static bool read_source_unit(source_unit *unit) {
    vtx_list tokens = {0};
    if (!unit->is_hlsl)
        return collect_glsl_tokens(unit, &tokens) && vtx_glsl_read(unit, tokens.items);
    return vtx_hlsl_add_keywords(unit) && collect_tokens(unit, &tokens) &&
           vtx_hlsl_read(unit, tokens.items);
}

/* Whether the name of a file in an error stands for one of the caller's pointers. Any other, as
 * from #line, would not outlive the shader. */
static bool is_callers_file(const source_unit *unit, const char *name) {
    source_file *const *files = unit->files.items;
    for (size_t i = 0; i < unit->files.count; i++)
        if (files[i]->name == name)
            return files[i]->given_name != name;
    return false;
}

static bool check_entry_point_possible(const vtx_shader_desc *desc, vtx_error *error) {
    if (desc->stage != 0 && desc->size == 0)
        return VTX_FAIL(error, VTX_ERROR_PARSE, "the text is empty, so it is no %s shader",
                        vtx_stage_name(desc->stage));
    return desc->language != VTX_LANGUAGE_GLSL || !desc->entry_point ||
           strcmp(desc->entry_point, "main") == 0 ||
           VTX_FAIL(error, VTX_ERROR_NOT_FOUND, "%.60s: no such entry point; GLSL's is always main",
                    desc->entry_point);
}

bool vtx_read_source(vtx_shader *shader, const vtx_shader_desc *desc, vtx_pool *scratch,
                     vtx_error *error) {
    const uint32_t stage = (uint32_t)desc->stage;
    if (stage != 0 && (!vtx_is_power_of_two(stage) || stage > VTX_ALL_STAGES))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "stage: must be 0 or one vtx_stage");
    if (!check_entry_point_possible(desc, error))
        return vtx_blame_origin((vtx_origin){shader->file, 1, 1}, error);
    shader->is_source = true;
    source_unit unit;
    if (vtx_unit_begin(&unit, shader, desc, scratch, error) && read_source_unit(&unit))
        return true;
    if (!is_callers_file(&unit, error->file))
        error->file = NULL;
    return false;
}
