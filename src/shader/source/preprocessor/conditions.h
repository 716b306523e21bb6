/* #if and its like. Each call starts after the directive's name, and skips the text that does not
 * count. */
#ifndef VTX_SHADER_SOURCE_PREPROCESSOR_CONDITIONS_H
#define VTX_SHADER_SOURCE_PREPROCESSOR_CONDITIONS_H

#include "shader/source/preprocessor/directive.h"

bool vtx_obey_if(source_preprocessor *preprocessor, const source_token *directive);

/* #elif, #else and #endif. */
bool vtx_obey_branch(source_preprocessor *preprocessor, const source_token *directive);

/* At the end of a file. */
bool vtx_check_conditions_closed(const source_preprocessor *preprocessor);

#endif
