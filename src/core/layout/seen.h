/* The structs that a walk has met, by address, so that one used many times is handled once. */
#ifndef VTX_CORE_LAYOUT_SEEN_H
#define VTX_CORE_LAYOUT_SEEN_H

#include "vtxlayout/layout.h"

/* What the limits count. */
typedef struct vtx_extent {
    uint32_t members; /* with nested structs expanded */
    uint32_t levels;  /* 1 without nested structs */
} vtx_extent;

typedef struct vtx_seen_struct {
    const void *address;
    union { /* what has been made of it */
        vtx_layout *layout;
        const void *other;
    };
    vtx_extent extent;
} vtx_seen_struct;

/* Half of them are used: up to 128 structs need no allocation. */
#define VTX_SEEN_INLINE_SLOTS 256

typedef struct vtx_seen {
    const vtx_allocator *allocator;
    vtx_seen_struct *slots;
    size_t slot_count, count;
    vtx_seen_struct inline_slots[VTX_SEEN_INLINE_SLOTS];
} vtx_seen;

void vtx_seen_init(vtx_seen *seen, const vtx_allocator *allocator);
void vtx_seen_release(vtx_seen *seen);

/* Adds a new address, with the rest of its entry zero. Other entries may move. */
bool vtx_seen_add(vtx_seen *seen, const void *address, vtx_error *error);

/* An entry that is all zero if the address has not been added. */
vtx_seen_struct *vtx_seen_find(const vtx_seen *seen, const void *address);

#endif
