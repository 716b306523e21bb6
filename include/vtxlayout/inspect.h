/* Questions that tools ask about a layout: which rules made it, where its padding is, and what it
 * would be under other rules or in another order. The vtxlayout command is built on these. */
#ifndef VTXLAYOUT_INSPECT_H
#define VTXLAYOUT_INSPECT_H

#include "layout.h"
#include "shader.h"

VTX_BEGIN_API_

/* ---- rules ---- */

/* Lays the same members out under other rules. Names, types, array lengths and matrix orders are
 * kept. Offsets, strides, and any `align` or `size` that the fields had are dropped. It fails as
 * vtx_layout_create does, and with ARGUMENT for EXPLICIT and HOST, which compute no offsets. */
vtx_layout *vtx_layout_create_like(const vtx_layout *layout, vtx_rules rules,
                                   const vtx_allocator *allocator, vtx_error *error);

/* True if the rules alone give the layout's offsets and strides, at every depth. False for NULL,
 * and for EXPLICIT and HOST. */
bool vtx_layout_follows(const vtx_layout *layout, vtx_rules rules);

/* The rule set behind a block. SPIR-V keeps only offsets, so for an EXPLICIT layout this gives the
 * first rule set that produces them. It tries std140 and std430, starting with the usual one for
 * the block's kind, and then scalar, hlsl_cbuffer and hlsl_structured. It gives EXPLICIT if none
 * fits, or for NULL. */
vtx_rules vtx_block_rules(const vtx_block *block);

/* The rules that a language gives a block of this kind if the source names none; for GLSL, Vulkan's
 * defaults. EXPLICIT for SPIR-V, and for an invalid language. */
vtx_rules vtx_default_rules(vtx_language language, vtx_block_kind kind);

/* A cache saves work on blocks that share structs: it lays each struct out only once for each rule
 * set. Unlike the library's other objects it changes, and allocates, as it is used, so only one
 * thread may use it at a time. It remembers layouts by their addresses, so they must outlive it. */
typedef struct vtx_layout_cache vtx_layout_cache;

vtx_layout_cache *vtx_layout_cache_create(const vtx_allocator *allocator, vtx_error *error);
void vtx_layout_cache_destroy(vtx_layout_cache *cache); /* takes NULL */

/* As vtx_layout_create_like, but the result belongs to the cache. */
const vtx_layout *vtx_cached_layout_like(vtx_layout_cache *cache, const vtx_layout *layout,
                                         vtx_rules rules, vtx_error *error);
/* As vtx_block_rules. */
vtx_rules vtx_cached_block_rules(vtx_layout_cache *cache, const vtx_block *block);

/* ---- padding ---- */

typedef struct vtx_usage {
    uint32_t size;
    uint32_t padding; /* the bytes of `size` that hold no data, at any depth; _pad members too */
} vtx_usage;

/* The usage of one record. Its size is the stride, or the bytes before a runtime-sized array. Zero
 * for NULL. */
vtx_usage vtx_layout_usage(const vtx_layout *layout);

/* The usage of one member, or of one element if it is a runtime-sized array. Zero for NULL. */
vtx_usage vtx_member_usage(const vtx_member *member);

/* Searches for an order of the struct's own members that makes it smaller under its rules, and lays
 * the struct out in that order. _pad members are left out, and a runtime-sized array stays last.
 * The search is exhaustive for everyday structs. After a fixed number of steps for each member, it
 * stops and gives the best order so far.
 *
 * *better is NULL if no order saves bytes, and always under EXPLICIT and HOST. Otherwise it is a
 * new layout, which you must destroy. The call fails only with ARGUMENT or MEMORY. */
bool vtx_layout_create_reordered(const vtx_layout *layout, vtx_layout **better,
                                 const vtx_allocator *allocator, vtx_error *error);

/* ---- names ---- */

/* Removes the prefixes that compilers add to a name in SPIR-V: type.ConstantBuffer.Light and
 * scene::Light give Light, $Globals gives Globals, and @data gives data. The result points into
 * `name`, and is "" for NULL. */
const char *vtx_source_name(const char *name);

/* The same for a block's type name, to pair the blocks of two shaders. Use only the first *length
 * bytes of the result: that leaves out Slang's suffixes, as in Light_std140. *length is 0 for a
 * name that unrelated blocks share, such as $Globals or StructuredBuffer. length may be NULL. */
const char *vtx_source_type_name(const char *name, size_t *length);

VTX_END_API_

#endif
