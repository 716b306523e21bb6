#include "structs.h"

#include "system.h"

#include <stdlib.h>

bool is_runtime_sized(const vtx_member *member) {
    return member->array[0] == VTX_RUNTIME_SIZED;
}

size_t array_rank(const vtx_member *member) {
    size_t rank = 0;
    while (rank < VTX_MAX_ARRAY_RANK && member->array[rank] != 0)
        rank++;
    return rank;
}

/* The slot that holds the layout, or the empty one where it belongs. */
static struct_info **find_slot(const struct_table *table, const vtx_layout *layout) {
    for (size_t slot = (size_t)((uint64_t)(uintptr_t)layout * 0x9e3779b97f4a7c15U >> 32);; slot++) {
        struct_info **entry = &table->slots[slot % table->slot_count];
        if (!*entry || (*entry)->layout == layout)
            return entry;
    }
}

static void grow(struct_table *table) {
    const struct_table old = *table;
    table->slot_count = old.slot_count ? 2 * old.slot_count : 16;
    table->slots = allocate(table->slot_count, sizeof(struct_info *));
    for (size_t i = 0; i < old.slot_count; i++)
        if (old.slots[i])
            *find_slot(table, old.slots[i]->layout) = old.slots[i];
    free(old.slots);
}

static int compare_offsets(const void *left, const void *right) {
    const vtx_member *a = *(const vtx_member *const *)left;
    const vtx_member *b = *(const vtx_member *const *)right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

struct_info *info_of(struct_table *table, const vtx_layout *layout) {
    if (table->count >= table->slot_count / 2)
        grow(table);
    struct_info **slot = find_slot(table, layout);
    if (*slot)
        return *slot;
    struct_info *info = allocate(1, sizeof *info);
    info->layout = layout;
    info->by_offset = allocate(layout->member_count, sizeof(const vtx_member *));
    for (size_t i = 0; i < layout->member_count; i++)
        info->by_offset[i] = &layout->members[i];
    qsort(info->by_offset, layout->member_count, sizeof(const vtx_member *), compare_offsets);
    table->count++;
    return *slot = info;
}

void free_struct_table(struct_table *table) {
    for (size_t i = 0; i < table->slot_count; i++) {
        struct_info *info = table->slots[i];
        if (!info)
            continue;
        vtx_layout_destroy(info->better);
        free(info->by_offset);
        free(info);
    }
    free(table->slots);
}

const vtx_layout *better_order(struct_table *table, const vtx_layout *layout) {
    struct_info *info = info_of(table, layout);
    if (!info->searched && !vtx_layout_create_reordered(layout, &info->better, NULL, NULL))
        exit_without_memory();
    info->searched = true;
    return info->better;
}
