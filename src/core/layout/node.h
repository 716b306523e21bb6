/* A layout's one allocation: a header, and then a node for each distinct struct. A node is followed
 * by its members, their index and the names. */
#ifndef VTX_CORE_LAYOUT_NODE_H
#define VTX_CORE_LAYOUT_NODE_H

#include "core/layout/seen.h"

typedef union vtx_node_block {
    vtx_allocator allocator;
    uint64_t alignment; /* of the first node, on a 32-bit host */
} vtx_node_block;

typedef struct vtx_node {
    vtx_layout layout;
    vtx_node_block *block;
    uint64_t fingerprint;
    size_t size; /* with all that follows it, up to the next node */
    vtx_extent extent;
    uint32_t binding_size; /* the least that vtx_buffer_size gives for a record; mostly 0 */
    uint32_t data_size;    /* the bytes that are not padding, without a runtime-sized array */
} vtx_node;

/* Headers, nodes and members hold nothing that is aligned more strictly. */
#define VTX_NODE_ALIGN sizeof(uint64_t)

static inline const vtx_node *vtx_node_of(const vtx_layout *layout) {
    return (const vtx_node *)layout;
}

#endif
