/* The preprocessor: from the caller's text to tokens, with directives obeyed and macros expanded.
 */
#ifndef VTX_SHADER_SOURCE_PREPROCESSOR_PREPROCESSOR_H
#define VTX_SHADER_SOURCE_PREPROCESSOR_PREPROCESSOR_H

#include "shader/source/preprocessor/directive.h"

bool vtx_preprocessor_begin(source_preprocessor *preprocessor, source_unit *unit);

/* Gives WORD_END after the last token. */
bool vtx_preprocessor_next(source_preprocessor *preprocessor, source_token *token);

#endif
