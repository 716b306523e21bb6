/* Names may differ between the sides, but one that both use must have the same offset. That is what
 * shows that two members of one type have changed places. */
#include "shader/compare/comparison.h"

#include "core/base/arithmetic.h"
#include "core/layout/match.h"
#include "core/layout/path.h"

#include <string.h>

static bool has_name_at(const vtx_cursor *cursor, const char *name, uint64_t start) {
    for (uint32_t i = cursor->depth; i-- > 0;)
        if (cursor->levels[i].start == start && strcmp(cursor->levels[i].member->name, name) == 0)
            return true;
    return false;
}

bool vtx_uses_name_at(const vtx_layout *layout, const char *name, uint64_t start) {
    vtx_cursor cursor = {.root = layout};
    vtx_cursor_seek(&cursor, start);
    return has_name_at(&cursor, name, start);
}

/* Two structs that are the same thing on both sides, and not a group that only one side has. */
static bool are_counterparts(const vtx_level *a, const vtx_level *b) {
    if (!a->member->nested || !b->member->nested)
        return false;
    if (a->element == b->element &&
        a->member->nested->member_count == b->member->nested->member_count)
        return true;
    return !vtx_has_lost_its_name(a->member) && strcmp(a->member->name, b->member->name) == 0;
}

/* The outermost level of `other` whose struct shares its names with this level of `own`. */
static uint32_t scope_of_level(const vtx_cursor *own, uint32_t level, const vtx_cursor *other) {
    for (uint32_t i = level; i-- > 0;)
        for (uint32_t j = other->depth; j-- > 0;)
            if (are_counterparts(&own->levels[i], &other->levels[j]))
                return j + 1;
    return 0;
}

/* A struct may have the name of one of the members that it groups. */
static bool one_groups_the_other(const vtx_level *level, const vtx_moved_member *moved) {
    const uint64_t end = vtx_member_end(level->member, level->start);
    const uint64_t namesake_end = vtx_member_end(moved->namesake, moved->namesake_start);
    if (level->start < moved->namesake_start)
        return level->member->nested && namesake_end <= end;
    return moved->namesake->nested && end <= namesake_end;
}

static vtx_moved_member find_namesake(const vtx_cursor *own, uint32_t level,
                                      const vtx_cursor *other) {
    const vtx_level *mine = &own->levels[level];
    const char *name = mine->member->name;
    const uint32_t scope = scope_of_level(own, level, other);
    for (uint32_t j = VTX_MAX(other->depth, 1); j-- > scope;) {
        vtx_moved_member moved = {.level = level};
        moved.namesake = vtx_member_named(vtx_cursor_holder(other, j), name, strlen(name));
        if (!moved.namesake)
            continue;
        moved.namesake_start = (j > 0 ? other->levels[j - 1].element : 0) + moved.namesake->offset;
        /* A side may use a name twice, as with `color` beside `fog.color`. */
        if (!one_groups_the_other(mine, &moved) &&
            !vtx_uses_name_at(own->root, name, moved.namesake_start))
            return moved;
    }
    return (vtx_moved_member){0};
}

vtx_moved_member vtx_find_moved(const vtx_comparison *c, int side) {
    const vtx_cursor *own = &c->cursors[side];
    const vtx_cursor *other = &c->cursors[!side];
    vtx_moved_member moved = {0};
    for (uint32_t i = 0; i < own->depth && !moved.namesake; i++) {
        const vtx_level *level = &own->levels[i];
        if (level->start >= c->done && !vtx_has_lost_its_name(level->member) &&
            !has_name_at(other, level->member->name, level->start))
            moved = find_namesake(own, i, other);
    }
    return moved;
}
