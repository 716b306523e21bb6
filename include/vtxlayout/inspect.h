/* Questions that tools ask about a layout: which rules made it, where its padding is, and what it
 * would be under other rules or in another order. The vtxlayout command is built on these. */
#ifndef VTXLAYOUT_INSPECT_H
#define VTXLAYOUT_INSPECT_H

#include "layout.h"
#include "shader.h"

VTX_BEGIN_API_

/* ---- rules ---- */

/* Lays the same members out under other rules. Names, types, array lengths and matrix orders are
 * kept; offsets, strides, and any `align` or `size` that the fields had are not. It fails as
 * vtx_layout_create does. The two rule sets that place nothing, EXPLICIT and HOST, are ARGUMENT. */
vtx_layout *vtx_layout_create_like(const vtx_layout *layout, vtx_rules rules,
                                   const vtx_allocator *allocator, vtx_error *error);

/* True if the rules alone give the layout's offsets and strides, at every depth. False for NULL,
 * and for EXPLICIT and HOST. */
bool vtx_layout_follows(const vtx_layout *layout, vtx_rules rules);

/* The rules of the block's layout. SPIR-V keeps only offsets, so for an EXPLICIT layout this is the
 * first that it follows of std140 and std430 (the usual one for the block's kind first), scalar,
 * hlsl_cbuffer and hlsl_structured. It is EXPLICIT if there is none, or for NULL. */
vtx_rules vtx_block_rules(const vtx_block *block);

/* The rules of a block of this kind that names none; for GLSL, Vulkan's defaults. EXPLICIT for
 * SPIR-V, and for an invalid language. */
vtx_rules vtx_default_rules(vtx_language language, vtx_block_kind kind);

/* For all the blocks of a shader: a cache lays out each struct once for each rule set, however many
 * blocks hold it. Unlike the library's other objects it grows as it is used, so only one thread may
 * use it at a time. It knows layouts by address, so they must outlive it. */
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

/* Of one record: its stride, or the bytes before its runtime-sized array. Zero for NULL. */
vtx_usage vtx_layout_usage(const vtx_layout *layout);

/* Of one of a layout's members, or of one element if it is runtime-sized. Zero for NULL. */
vtx_usage vtx_member_usage(const vtx_member *member);

/* Searches for an order of the struct's own members that makes it smaller under its rules, and lays
 * the struct out in that order. _pad members are left out, and a runtime-sized array stays last.
 * The search is exhaustive for everyday structs; past a fixed number of steps for each member it
 * gives the best that it has found.
 *
 * *better is NULL if no order saves bytes, as under EXPLICIT and HOST. Else it is a layout for
 * vtx_layout_destroy. The call fails only with ARGUMENT and MEMORY. */
bool vtx_layout_create_reordered(const vtx_layout *layout, vtx_layout **better,
                                 const vtx_allocator *allocator, vtx_error *error);

/* ---- names ---- */

/* A name from SPIR-V without the marks that compilers put before it: type.ConstantBuffer.Light and
 * scene::Light are Light, $Globals is Globals, and @data is data. The result points into `name`,
 * and is "" for NULL. */
const char *vtx_source_name(const char *name);

/* The same for pairing blocks of two shaders by name. *length leaves out the suffix by which Slang
 * tells layouts apart, as in Light_std140. It is 0 for a name that unrelated blocks have in common,
 * such as $Globals or StructuredBuffer. length may be NULL. */
const char *vtx_source_type_name(const char *name, size_t *length);

VTX_END_API_

#endif
