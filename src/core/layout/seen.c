#include "core/layout/seen.h"

#include "core/base/memory.h"

#include <string.h>

void vtx_seen_init(vtx_seen *seen, const vtx_allocator *allocator) {
    memset(seen, 0, sizeof *seen);
    seen->allocator = allocator;
    seen->slots = seen->inline_slots;
    seen->slot_count = VTX_SEEN_INLINE_SLOTS;
}

static void release_slots(const vtx_seen *seen, vtx_seen_struct *slots) {
    if (slots != seen->inline_slots)
        vtx_release(seen->allocator, slots);
}

void vtx_seen_release(vtx_seen *seen) {
    release_slots(seen, seen->slots);
}

vtx_seen_struct *vtx_seen_find(const vtx_seen *seen, const void *address) {
    const size_t mask = seen->slot_count - 1;
    const uint64_t hash = (uint64_t)(uintptr_t)address * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    size_t slot = (size_t)(hash * seen->slot_count >> 32);
    while (seen->slots[slot].address && seen->slots[slot].address != address)
        slot = (slot + 1) & mask;
    return &seen->slots[slot];
}

static bool grow(vtx_seen *seen, vtx_error *error) {
    vtx_seen_struct *old_slots = seen->slots;
    const size_t old_count = seen->slot_count;
    const size_t count = old_count * 4;
    vtx_seen_struct *slots = vtx_allocate(seen->allocator, count * sizeof *slots, error);
    if (!slots)
        return false;
    seen->slots = memset(slots, 0, count * sizeof *slots);
    seen->slot_count = count;
    for (size_t i = 0; i < old_count; i++)
        if (old_slots[i].address)
            *vtx_seen_find(seen, old_slots[i].address) = old_slots[i];
    release_slots(seen, old_slots);
    return true;
}

bool vtx_seen_add(vtx_seen *seen, const void *address, vtx_error *error) {
    if (seen->count == seen->slot_count / 2 && !grow(seen, error))
        return false;
    seen->count++;
    vtx_seen_find(seen, address)->address = address;
    return true;
}
