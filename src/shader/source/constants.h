/* Constants in declarations: their names, constructors and casts in expressions, and their
 * definitions. */
#ifndef VTX_SHADER_SOURCE_CONSTANTS_H
#define VTX_SHADER_SOURCE_CONSTANTS_H

#include "shader/source/parser.h"

/* A parser's cursor has this as its `read_operand`. */
bool vtx_constant_read_operand(source_cursor *cursor);

/* Reads an initializer up to the , or ; after it, and declares the name. What cannot be evaluated
 * becomes the symbol's problem. */
source_symbol *vtx_constant_define(source_parser *parser, source_word *name,
                                   const source_type *type);

/* Reads the initializer of an HLSL array of numbers that has no length, and gives it one. */
bool vtx_constant_size_array(source_parser *parser, source_type *type);

#endif
