/* Types as the user's language writes them. */
#ifndef WEB_SPELLING_H
#define WEB_SPELLING_H

#include <vtxlayout.h>

/* Prints the key "types": that of each member at any depth, in the order of the page's table.
 * SPIR-V's are spelt as GLSL's. */
void put_types(const vtx_layout *layout, vtx_language language);

#endif
