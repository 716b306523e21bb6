/* The macros that exist before the first line: the language's and the caller's. */
#ifndef VTX_SHADER_SOURCE_PREPROCESSOR_PREDEFINED_H
#define VTX_SHADER_SOURCE_PREPROCESSOR_PREDEFINED_H

#include "shader/source/preprocessor/macros.h"

bool vtx_predefine_macros(source_expander *expander);

/* Those that follow from GLSL's #version. `profile` is the word after the number, or WORD_END. */
bool vtx_predefine_version(source_expander *expander, source_word *number,
                           const source_word *profile);

/* Those that an earlier reading of the same source has found to be implied. */
bool vtx_predefine_implied(source_unit *unit, const vtx_list *earlier_words);

/* Makes the name a macro for 1, unless it is one already. */
bool vtx_predefine_flag(source_expander *expander, source_word *name);

#endif
