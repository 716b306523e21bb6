/* Indices: for an index buffer, and for choosing the values and the records of a write. */
#ifndef VTXLAYOUT_INDICES_H
#define VTXLAYOUT_INDICES_H

#include "error.h"
#include "type.h"

VTX_BEGIN_API_

/* What the indices describe. Except for AS_IS, vtx_write_indices turns them into a list of
 * triangles or lines, in glTF's order and winding. A restart ends a strip, a fan, a loop or a run
 * of quads, and is not stored. Indices that complete no primitive are dropped; degenerate triangles
 * are kept. */
typedef enum vtx_topology {
    VTX_TOPOLOGY_AS_IS,
    VTX_TOPOLOGY_TRIANGLE_STRIP, /* 0 1 2, 1 3 2, 2 3 4 */
    VTX_TOPOLOGY_TRIANGLE_FAN,   /* 1 2 0, 2 3 0 */
    VTX_TOPOLOGY_QUADS,          /* 0 1 2, 0 2 3 */
    VTX_TOPOLOGY_LINE_STRIP,     /* 0 1, 1 2 */
    VTX_TOPOLOGY_LINE_LOOP,      /* 0 1, 1 2, 2 0 */
    VTX_TOPOLOGY_FORCE_32_BITS = 0x7fffffff
} vtx_topology;

/* The input of vtx_write_indices. A vtx_source or a vtx_range may have indices too, and then:
 * - count must be at least range.first + range.count, or the call fails with VTX_ERROR_BOUNDS.
 * - vertex_count and base_vertex apply. An index outside the data or the buffer is VTX_ERROR_RANGE.
 *   A source's indices are checked even in the steps that the range skips.
 * - With `restart`, an index with all bits set makes a range skip the step. In a source it stands
 *   for a value of zero; that source's values may have at most 1024 bytes each.
 * - A topology is VTX_ERROR_ARGUMENT, and so are indices that overlap what the call writes. */
typedef struct vtx_indices {
    vtx_type type;    /* VTX_U8, VTX_U16 or VTX_U32 */
    const void *data; /* in host byte order */
    size_t size;      /* readable bytes at data */
    size_t count;
    uint32_t vertex_count; /* each index must be below it; 0: unchecked */
    uint32_t base_vertex;  /* added to each index, after that check */
    bool restart;          /* a value with all bits set is a restart, not an index */
    size_t stride;         /* from one index to the next; 0: packed */
    vtx_topology topology;
    /* The indices are 0, 1, 2 and so on, as for a mesh that has none. type, data, size, stride and
     * restart are then ignored. */
    bool sequential;
} vtx_indices;

/* How many indices vtx_write_indices would store. It reads your indices only to find a topology's
 * restarts, and does not check their values. */
bool vtx_index_count(const vtx_indices *indices, size_t *count, vtx_error *error);

/* The bytes for `count` indices, rounded up to 4 as buffer uploads demand. */
bool vtx_index_buffer_size(vtx_type type, size_t count, size_t *size, vtx_error *error);

/* Stores the indices as `type`. It fails with VTX_ERROR_RANGE for an index that is not below
 * vertex_count, does not fit `type`, or would become that type's restart value (65535 in 16 bits).
 * Under AS_IS, a restart is stored as a restart of the new type. The padding after the last index
 * is zeroed if the buffer has room for it. */
bool vtx_write_indices(vtx_type type, void *buffer, size_t buffer_size, const vtx_indices *indices,
                       vtx_error *error);

VTX_END_API_

#endif
