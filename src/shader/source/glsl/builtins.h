/* The words that GLSL has built in. */
#ifndef VTX_SHADER_SOURCE_GLSL_BUILTINS_H
#define VTX_SHADER_SOURCE_GLSL_BUILTINS_H

#include "shader/source/parser.h"

bool vtx_glsl_add_keywords(source_unit *unit);

/* A parser's `find_builtin`. */
bool vtx_glsl_find_builtin(source_parser *parser, const source_word *word, source_type *type);

/* The VkFormat of a layout qualifier such as rgba16f, or 0. */
uint32_t vtx_glsl_image_format(const source_word *word);

#endif
