/* Layouts laid out again, where each struct is laid out once for all that hold it. */
#ifndef VTX_CORE_LAYOUT_CACHE_H
#define VTX_CORE_LAYOUT_CACHE_H

#include "vtxlayout/inspect.h"

/* vtx_layout_follows, for rules that place members. The cache may be NULL. */
bool vtx_cached_follows(vtx_layout_cache *cache, const vtx_layout *layout, vtx_rules rules);

#endif
