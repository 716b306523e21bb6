/* What the command works out for a layout. Each thing is worked out once, however many blocks share
 * the layout. */
#ifndef CLI_STRUCTS_H
#define CLI_STRUCTS_H

#include <vtxlayout.h>

typedef struct struct_info {
    const vtx_layout *layout;
    const vtx_member **by_offset; /* its members, sorted */
    vtx_layout *better;           /* once `searched`; the table owns it */
    bool searched;

    /* Marks of the walks over a shader's structs. They start as zero. */
    size_t last_pass;
    bool is_printed, is_searched_through;
    bool suits_api[2];               /* as a uniform block, and as push constants */
    const vtx_layout *compared_with; /* last, by `check` */
} struct_info;

/* A hash table by the layout's address. It starts zeroed, and its entries never move. */
typedef struct struct_table {
    struct_info **slots;
    size_t slot_count, count;
} struct_table;

struct_info *info_of(struct_table *table, const vtx_layout *layout);
void free_struct_table(struct_table *table);

/* What vtx_layout_create_reordered gives. */
const vtx_layout *better_order(struct_table *table, const vtx_layout *layout);

bool is_runtime_sized(const vtx_member *member);
size_t array_rank(const vtx_member *member);

#endif
