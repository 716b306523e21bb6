/* The words that each language keeps for itself. */
#ifndef VTX_LANGUAGE_WORDS_H
#define VTX_LANGUAGE_WORDS_H

#include "vtxlayout/shader.h"

/* True if a member cannot have this name; with is_global, if a struct or a variable cannot. */
bool vtx_is_reserved(vtx_language language, const char *name, bool is_global);

#endif
