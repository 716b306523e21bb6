/* What a mistyped name was meant to be. */
#ifndef VTX_CORE_LAYOUT_SUGGEST_H
#define VTX_CORE_LAYOUT_SUGGEST_H

#include "vtxlayout/layout.h"

typedef struct vtx_suggestion {
    char text[128];
} vtx_suggestion;

/* For a name that the layout lacks: the nested struct that has it, else the nearest name, else the
 * names that there are. */
vtx_suggestion vtx_suggest_member(const vtx_layout *layout, const char *name, size_t length);

#endif
