/* What the parsers of GLSL and HLSL share: names in scopes, array lengths, and structs. */
#ifndef VTX_SHADER_SOURCE_PARSER_H
#define VTX_SHADER_SOURCE_PARSER_H

#include "shader/source/types.h"
#include "shader/source/values.h"

/* A namespace, or the inside of a struct or an enum. The global scope is one too. */
typedef struct source_scope {
    struct source_scope *parent;
    source_word *name;  /* with its namespaces; NULL if it has none */
    vtx_list inherited; /* pointers to the scopes of a base struct and of `using namespace` */
} source_scope;

typedef enum source_symbol_kind {
    SYMBOL_TYPE,
    SYMBOL_CONSTANT,
    SYMBOL_NAMESPACE,
    SYMBOL_TEMPLATE
} source_symbol_kind;

typedef struct source_symbol {
    source_symbol_kind kind;
    source_scope *inside;          /* what :: leads to; of a template, where it is declared */
    const source_problem *problem; /* of a constant or a template */
    union {
        source_type type;
        source_value value;
        const source_token *template_parameters; /* after the < */
    } as;
} source_symbol;

typedef struct source_parser {
    source_cursor cursor; /* first, so that its `read_operand` can find the rest */
    source_unit *unit;
    source_scope global, *scope;
    vtx_list members; /* a stack, of the structs that are being read */

    /* The language's part. The first leaves *type zero if the word is no built-in type. */
    bool (*find_builtin)(struct source_parser *parser, const source_word *word, source_type *type);
    bool (*read_type)(struct source_parser *parser, source_type *type);
} source_parser;

#define PARSER_FAIL(parser, token, status, ...)                                                    \
    SOURCE_FAIL((parser)->unit, (token)->at, status, __VA_ARGS__)

/* ---- Names ---- */

/* `name` may be NULL. */
source_scope *vtx_parser_add_scope(source_parser *parser, source_word *name);

source_word *vtx_parser_join(source_parser *parser, const source_word *outer, const char *separator,
                             const source_word *inner);

/* The name with the namespaces that it is in. */
source_word *vtx_parser_qualify(source_parser *parser, source_word *name);

/* Where the symbol of that name is kept in the current scope. */
source_symbol **vtx_parser_slot(source_parser *parser, source_word *name);

/* A new symbol in the current scope, in place of any of that name. */
source_symbol *vtx_parser_declare(source_parser *parser, source_word *name,
                                  source_symbol_kind kind);

bool vtx_parser_declare_type(source_parser *parser, source_word *name, const source_type *type);

/* Reads a name, with any :: in it. *found is NULL if nothing is declared so. */
bool vtx_parser_read_symbol(source_parser *parser, source_symbol **found);

/* ---- Types ---- */

/* Makes the failure just reported the type's problem, and goes back to where the attempt began. */
bool vtx_parser_spoil_type(source_parser *parser, const source_attempt *attempt, source_type *type);

/* For the name just read, which is no type. */
bool vtx_parser_unknown_type(source_parser *parser, source_type *type);

/* Reads any [N], and makes those the outer dimensions of the type. [] is VTX_RUNTIME_SIZED. */
bool vtx_parser_read_dimensions(source_parser *parser, source_type *type);

/* The product of the type's dimensions: 1 if it has none, VTX_RUNTIME_SIZED if one is missing. */
uint32_t vtx_type_element_count(const source_type *type);

/* ---- Structs ---- */

/* `name` has its namespaces. */
source_struct *vtx_parser_begin_struct(source_parser *parser, source_word *name, uint32_t at);

/* Takes the members from index `first` on out of the list. */
bool vtx_parser_end_struct(source_parser *parser, source_struct *structure, vtx_list *members,
                           size_t first);

/* After a member that could not be read: keeps the failure as the struct's problem, and skips to
 * the next member. */
bool vtx_parser_skip_member(source_parser *parser, const source_attempt *attempt,
                            source_struct *structure);

/* The word's text, to live as long as the shader. */
const char *vtx_parser_keep(source_parser *parser, source_word *word, uint32_t at);

#endif
