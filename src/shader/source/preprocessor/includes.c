#include "shader/source/preprocessor/includes.h"

static bool enter_file(source_preprocessor *preprocessor, source_file *file) {
    source_unit *unit = preprocessor->expander.unit;
    const source_inclusion inclusion = {.lexer = source_lexer_of(unit, file),
                                        .first_condition = preprocessor->conditions.count};
    return SOURCE_PUSH(unit, &preprocessor->inclusions, &inclusion);
}

/* The word under which a file is known. A NUL sets it apart from every token. */
static source_word *file_name_word(source_unit *unit, const char *name) {
    return vtx_unit_word(unit, name, strlen(name) + 1, WORD_STRAY);
}

/* The path of `#include MACRO`. */
static const char *expanded_path(source_preprocessor *preprocessor, const source_token *directive) {
    return vtx_directive_expand(preprocessor)
               ? vtx_directive_path(preprocessor->expander.unit, directive,
                                    source_tokens(&preprocessor->line),
                                    preprocessor->line.count - 1)
               : NULL;
}

static const char *read_include_path(source_preprocessor *preprocessor,
                                     const source_token *directive) {
    source_lexer *lexer = source_current_lexer(preprocessor);
    const source_lexer before = *lexer;
    source_token path;
    if (!vtx_lex_header_name(lexer, &path))
        return NULL;
    if (path.word->kind == WORD_STRING)
        return vtx_directive_unquote(lexer->unit, path.word);
    *lexer = before;
    return expanded_path(preprocessor, directive);
}

static source_file *add_included_file(source_unit *unit, const vtx_include *found,
                                      const char *path) {
    const char *name = found->name
                           ? vtx_shader_keep_file(unit->shader, found->name, unit->error)
                           : vtx_shader_keep_name(unit->shader, path, strlen(path), unit->error);
    source_file *file = name ? vtx_file_add(unit, name, found->text, found->size) : NULL;
    if (file)
        file->given_name = found->name ? found->name : name;
    return file;
}

bool vtx_obey_include(source_preprocessor *preprocessor, const source_token *directive) {
    source_unit *unit = preprocessor->expander.unit;
    const vtx_shader_desc *desc = unit->desc;
    const char *path = read_include_path(preprocessor, directive);
    if (!path || !vtx_file_spend(unit, directive->at, strlen(path)) ||
        !vtx_lex_skip_line(source_current_lexer(preprocessor)))
        return false;
    vtx_include found;
    if (!vtx_directive_ask_for_file(preprocessor, path, &found))
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_NOT_FOUND,
                              "the included file %.120s is not found%s", path,
                              desc->include ? "" : ", as desc.include is NULL");
    if (!found.text && found.size > 0)
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_ARGUMENT,
                              "desc.include gave no text for %.120s", path);
    source_word *name = file_name_word(unit, found.name ? found.name : path);
    if (!name)
        return false;
    if (name->file && (name->file->once || (name->file->guard && name->file->guard->macro)))
        return true;
    if (preprocessor->inclusions.count > VTX_MAX_INCLUDE_DEPTH)
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_LIMIT,
                              "includes are nested more than %d deep", VTX_MAX_INCLUDE_DEPTH);
    if (found.size > VTX_MAX_SHADER_SIZE - unit->text_size)
        return DIRECTIVE_FAIL(preprocessor, directive, VTX_ERROR_LIMIT,
                              "with its includes the shader has more than %d bytes",
                              VTX_MAX_SHADER_SIZE);
    unit->text_size += found.size;
    /* Reading a file again multiplies it as a macro would. */
    if (name->file && !vtx_file_spend(unit, directive->at, name->file->size / 4 + 1))
        return false;
    if (!name->file)
        name->file = add_included_file(unit, &found, path);
    return name->file && enter_file(preprocessor, name->file);
}

bool vtx_enter_main_file(source_preprocessor *preprocessor) {
    source_unit *unit = preprocessor->expander.unit;
    const vtx_shader_desc *desc = unit->desc;
    source_word *name = file_name_word(unit, desc->name ? desc->name : "");
    if (!name)
        return false;
    unit->text_size = desc->size;
    name->file = vtx_file_add(unit, unit->shader->file, desc->code, desc->size);
    if (!name->file)
        return false;
    name->file->given_name = desc->name ? desc->name : "";
    return enter_file(preprocessor, name->file);
}
