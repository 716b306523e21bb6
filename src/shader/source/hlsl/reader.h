/* The parts of the HLSL parser. Declarations and types contain each other, so they share a header.
 */
#ifndef VTX_SHADER_SOURCE_HLSL_READER_H
#define VTX_SHADER_SOURCE_HLSL_READER_H

#include "shader/source/parser.h"

/* The struct or cbuffer that variables become members of. */
typedef struct hlsl_owner {
    source_struct *structure;
    bool is_struct;
    uint32_t anonymous_count;
    /* The run of bit fields that the last member holds. */
    uint32_t unit_bits, used_bits;
} hlsl_owner;

typedef struct hlsl_reader {
    source_parser parser; /* first, so that its hooks can find the rest */
    vtx_list globals;     /* the members of $Globals */
    bool has_entry_point;
    uint32_t instances; /* of templates, that are being read */
} hlsl_reader;

/* ---- types.c ---- */

/* The keywords before and after a type. */
typedef struct hlsl_modifiers {
    bool is_static, is_const, is_uniform, is_out, is_typedef;
    bool is_hidden; /* from the CPU: static or groupshared */
    uint8_t order;
} hlsl_modifiers;

/* Reads a type with its modifiers. *modifiers is good even if this fails. */
bool vtx_hlsl_read_modified_type(source_parser *parser, hlsl_modifiers *modifiers,
                                 source_type *type);

/* A parser's `read_type`. */
bool vtx_hlsl_read_type(source_parser *parser, source_type *type);

/* DXC gives a matrix that is a template's argument the default order, whatever is written or the
 * #pragma says. FXC takes the order of a typedef, and else column-major. */
bool vtx_hlsl_read_argument_type(source_parser *parser, bool fxc_has_it, source_type *type);

/* ---- structs.c ---- */

/* From after the name: the bases and the body. */
bool vtx_hlsl_define_struct(source_parser *parser, source_struct *structure);

/* `name` is NULL for a struct that has none. */
source_struct *vtx_hlsl_begin_struct(source_parser *parser, source_word *name, uint32_t at);

/* From after `struct`, if a definition or a ; follows; else it leaves type->structure NULL. */
bool vtx_hlsl_read_struct(source_parser *parser, source_type *type);

/* ---- enums.c ---- */

/* From after `enum`, if a definition follows; else it leaves the type's scalar NONE. */
bool vtx_hlsl_read_enum(source_parser *parser, source_type *type);

/* ---- templates.c ---- */

/* From the < after a template's name: reads its definition again, with these arguments. */
bool vtx_hlsl_instantiate(source_parser *parser, const source_symbol *symbol, source_type *type);

/* From after `template`. It notes a struct's or an alias's, and leaves the cursor after the
 * parameters. */
bool vtx_hlsl_note_template(source_parser *parser);

/* ---- declarations.c ---- */

/* From the opening brace: reads the declarations inside, and ends the owner's struct with the
 * parser's members from index `first` on. */
bool vtx_hlsl_read_body(source_parser *parser, hlsl_owner *owner, size_t first);

/* ---- declarators.c ---- */

/* A variable's name, with all that follows it up to its initializer. */
typedef struct hlsl_declarator {
    source_member member;
    uint32_t set, binding;
    uint32_t constant_register; /* of register(cN), or VTX_NO_BINDING */
    uint32_t bits;              /* of a bit field */
} hlsl_declarator;

bool vtx_hlsl_read_declarator(source_parser *parser, const source_type *type,
                              hlsl_declarator *declarator);

/* Skips [attributes]. *numthreads, which may be NULL, gets the arguments of that one. */
bool vtx_hlsl_skip_attributes(source_cursor *cursor, const source_token **numthreads);

/* ---- entry_point.c ---- */

/* From the opening parenthesis of its parameters. `numthreads` may be NULL. */
bool vtx_hlsl_read_entry_point(source_parser *parser, const source_token *numthreads);

/* Adds a cbuffer that the compiler makes up, if the list has members. */
bool vtx_hlsl_add_implicit_cbuffer(source_parser *parser, const char *name, vtx_list *members);

#endif
