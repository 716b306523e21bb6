/* The words that HLSL has built in. */
#ifndef VTX_SHADER_SOURCE_HLSL_BUILTINS_H
#define VTX_SHADER_SOURCE_HLSL_BUILTINS_H

#include "shader/source/parser.h"

bool vtx_hlsl_add_keywords(source_unit *unit);

/* A parser's `find_builtin`. A resource has no template arguments yet. */
bool vtx_hlsl_find_builtin(source_parser *parser, const source_word *word, source_type *type);

#endif
