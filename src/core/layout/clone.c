#include "core/base/memory.h"
#include "core/layout/layout.h"
#include "core/layout/node.h"

#include <string.h>

/* Adds to *size the nodes of `layout` that have not been seen. */
static bool measure(vtx_seen *seen, const vtx_layout *layout, size_t *size, vtx_error *error) {
    if (vtx_seen_find(seen, layout)->address)
        return true;
    *size += vtx_node_of(layout)->size;
    if (!vtx_seen_add(seen, layout, error))
        return false;
    for (size_t i = 0; i < layout->member_count; i++)
        if (layout->members[i].nested && !measure(seen, layout->members[i].nested, size, error))
            return false;
    return true;
}

/* Where `pointer`, into the node `from`, is in its copy `to`. */
static void *moved(const void *pointer, const vtx_node *from, vtx_node *to) {
    return (char *)to + ((const char *)pointer - (const char *)from);
}

/* Copies to *unused, the rest of the block, the nodes that are not there yet. */
static vtx_layout *copy(const vtx_seen *seen, const vtx_layout *layout, vtx_node_block *block,
                        char **unused) {
    vtx_seen_struct *entry = vtx_seen_find(seen, layout);
    if (entry->layout)
        return entry->layout;
    const vtx_node *from = vtx_node_of(layout);
    vtx_node *to = memcpy(*unused, from, from->size);
    *unused += from->size;
    vtx_member *members = moved(layout->members, from, to);
    for (size_t i = 0; i < layout->member_count; i++) {
        members[i].name = moved(members[i].name, from, to);
        if (members[i].nested)
            members[i].nested = copy(seen, members[i].nested, block, unused);
    }
    to->layout.name = moved(layout->name, from, to);
    to->layout.members = members;
    to->block = block;
    return entry->layout = &to->layout;
}

vtx_layout *vtx_layout_clone(const vtx_layout *layout, const vtx_allocator *allocator,
                             vtx_error *error) {
    vtx_allocator chosen;
    if (!vtx_allocator_choose(allocator, &chosen, error))
        return NULL;
    vtx_seen seen;
    vtx_seen_init(&seen, &chosen);
    size_t size = sizeof(vtx_node_block);
    vtx_node_block *block =
        measure(&seen, layout, &size, error) ? vtx_allocate(&chosen, size, error) : NULL;
    vtx_layout *clone = NULL;
    if (block) {
        block->allocator = chosen;
        char *unused = (char *)(block + 1);
        clone = copy(&seen, layout, block, &unused);
    }
    vtx_seen_release(&seen);
    return clone;
}
