/* Reads GLSL and HLSL source: the preprocessor gives tokens, of which those outside function bodies
 * go to the language's parser. */
#include "shader/source/source.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "shader/source/glsl/builtins.h"
#include "shader/source/glsl/glsl.h"
#include "shader/source/hlsl/builtins.h"
#include "shader/source/hlsl/hlsl.h"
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

static bool read_source_unit(source_unit *unit) {
    vtx_list tokens = {0};
    if (!(unit->is_hlsl ? vtx_hlsl_add_keywords(unit) : vtx_glsl_add_keywords(unit)) ||
        !collect_tokens(unit, &tokens))
        return false;
    return unit->is_hlsl ? vtx_hlsl_read(unit, tokens.items) : vtx_glsl_read(unit, tokens.items);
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

bool vtx_read_source(vtx_shader *shader, const vtx_shader_desc *desc, vtx_pool *scratch,
                     vtx_error *error) {
    const uint32_t stage = (uint32_t)desc->stage;
    if (stage != 0 && (!vtx_is_power_of_two(stage) || stage > VTX_ALL_STAGES))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "stage: must be 0 or one vtx_stage");
    source_unit unit;
    if (vtx_unit_begin(&unit, shader, desc, scratch, error) && read_source_unit(&unit))
        return true;
    if (!is_callers_file(&unit, error->file))
        error->file = NULL;
    return false;
}
