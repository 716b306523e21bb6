/* Names are hashed into buckets, and each bucket is sorted. That takes linear time as a rule, and
 * n log n for names that were chosen to collide. The sorts compare keys that lie side by side, and
 * seldom touch a member: in a large struct, each such touch is a cache miss. */
#include "core/layout/index.h"

#include "core/base/sort.h"
#include "core/layout/layout.h"
#include "core/layout/path.h"

#include <string.h>

typedef struct entry {
    uint32_t key; /* an offset or a hash */
    uint32_t member;
} entry;

/* The tables, in their order in memory:
 *   uint32_t by_offset[count]
 *   uint32_t bucket_mask
 *   uint32_t bucket_starts[count + 1], of which bucket_mask + 2 are used
 *   entry by_name[count] */
#define MASK_AT(count) (count)
#define STARTS_AT(count) ((count) + 1)
#define BY_NAME_AT(count) (2 * (count) + 2)

size_t vtx_index_size(size_t member_count) {
    return BY_NAME_AT(member_count) * sizeof(uint32_t) + member_count * sizeof(entry);
}

/* By key, then by name if `named` gives the members, and then in declaration order. */
static bool precedes(const void *first, const void *second, const void *members) {
    const entry a = *(const entry *)first;
    const entry b = *(const entry *)second;
    const vtx_member *named = members;
    if (a.key != b.key)
        return a.key < b.key;
    const int order = named ? strcmp(named[a.member].name, named[b.member].name) : 0;
    return order != 0 ? order < 0 : a.member < b.member;
}

static void sort(entry *entries, size_t count, const vtx_member *named) {
    vtx_sort((vtx_sorting){entries, sizeof *entries, precedes, named}, count);
}

/* Not mixed further, so that numbered names, as large structs have, fall into nearby buckets. */
static uint32_t hash_of(const char *name, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = hash * 33 + (unsigned char)name[i];
    return hash;
}

static void fill_by_offset(const vtx_member *members, size_t count, uint32_t *by_offset,
                           entry *scratch) {
    for (size_t i = 0; i < count; i++)
        scratch[i] = (entry){members[i].offset, (uint32_t)i};
    sort(scratch, count, NULL);
    for (size_t i = 0; i < count; i++)
        by_offset[i] = scratch[i].member;
}

static uint32_t hash_of_member(const vtx_member *member) {
    return hash_of(member->name, strlen(member->name));
}

static void fill_buckets(const vtx_member *members, size_t count, uint32_t mask, uint32_t *starts,
                         entry *by_name) {
    memset(starts, 0, (count + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[hash_of_member(&members[i]) & mask]++;
    for (size_t bucket = 0; bucket <= mask; bucket++)
        starts[bucket + 1] += starts[bucket];
    for (size_t i = count; i-- > 0;) {
        const uint32_t hash = hash_of_member(&members[i]);
        by_name[--starts[hash & mask]] = (entry){hash, (uint32_t)i};
    }
}

const vtx_member *vtx_index_build(vtx_member *members, size_t count) {
    uint32_t *tables = (uint32_t *)(members + count);
    uint32_t *starts = tables + STARTS_AT(count);
    entry *by_name = (entry *)(tables + BY_NAME_AT(count));
    fill_by_offset(members, count, tables, by_name);

    uint32_t mask = 0;
    while (2 * (mask + 1) <= count)
        mask = 2 * mask + 1;
    tables[MASK_AT(count)] = mask;
    fill_buckets(members, count, mask, starts, by_name);
    for (size_t bucket = 0; bucket <= mask; bucket++)
        sort(by_name + starts[bucket], starts[bucket + 1] - starts[bucket], members);

    for (size_t i = 1; i < count; i++)
        if (by_name[i - 1].key == by_name[i].key &&
            strcmp(members[by_name[i - 1].member].name, members[by_name[i].member].name) == 0)
            return &members[by_name[i].member];
    return NULL;
}

static const uint32_t *tables_of(const vtx_layout *layout) {
    return (const uint32_t *)(layout->members + layout->member_count);
}

const vtx_member *vtx_member_by_offset(const vtx_layout *layout, size_t n) {
    return &layout->members[tables_of(layout)[n]];
}

/* As strcmp, where `name` has a length instead of a terminator. */
static int compare_names(const char *name, size_t length, const char *terminated) {
    for (size_t i = 0; i < length; i++)
        if (name[i] != terminated[i] || terminated[i] == '\0')
            return (unsigned char)name[i] < (unsigned char)terminated[i] ? -1 : 1;
    return terminated[length] == '\0' ? 0 : -1;
}

const vtx_member *vtx_member_named(const vtx_layout *layout, const char *name, size_t length) {
    const size_t count = layout->member_count;
    const uint32_t *tables = tables_of(layout);
    const entry *by_name = (const entry *)(tables + BY_NAME_AT(count));
    const uint32_t hash = hash_of(name, length);
    const uint32_t *start = tables + STARTS_AT(count) + (hash & tables[MASK_AT(count)]);
    for (uint32_t low = start[0], high = start[1]; low < high;) {
        const uint32_t middle = (low + high) / 2;
        const vtx_member *member = &layout->members[by_name[middle].member];
        int order = hash < by_name[middle].key ? -1 : 1;
        if (hash == by_name[middle].key)
            order = compare_names(name, length, member->name);
        if (order == 0)
            return member;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}
