/* Opens the main file, and those that it includes. */
#ifndef VTX_SHADER_SOURCE_PREPROCESSOR_INCLUDES_H
#define VTX_SHADER_SOURCE_PREPROCESSOR_INCLUDES_H

#include "shader/source/preprocessor/directive.h"

bool vtx_enter_main_file(source_preprocessor *preprocessor);

/* From after the directive's name. A file that its guard or #pragma once excludes is not opened. */
bool vtx_obey_include(source_preprocessor *preprocessor, const source_token *directive);

#endif
