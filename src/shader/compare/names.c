/* Names may differ between the sides, but one that both use must have the same offset. That is what
 * shows that two members of one type have changed places. */
#include "shader/compare/comparison.h"

#include "core/base/arithmetic.h"
#include "core/layout/layout.h"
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

/* ---- Names that are spelled in two styles ---- */

/* Without u_, g_ or m_, or that letter before a capital. */
static const char *without_uniform_prefix(const char *name) {
    const bool has_letter = name[0] == 'u' || name[0] == 'g' || name[0] == 'm';
    return name + (has_letter && (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z')));
}

/* The next letter in lower case, past any underscores. */
static int take_plain_letter(const char **name) {
    while (**name == '_')
        ++*name;
    const char letter = *(*name)++;
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* u_view_proj, gViewProj and ViewProj are alike. */
static bool are_named_alike(const vtx_member *a, const vtx_member *b) {
    const char *name_a = without_uniform_prefix(a->name);
    const char *name_b = without_uniform_prefix(b->name);
    for (int letter; (letter = take_plain_letter(&name_a)) == take_plain_letter(&name_b);)
        if (letter == '\0')
            return !vtx_has_lost_its_name(a) && !vtx_has_lost_its_name(b) &&
                   !vtx_member_is_padding(a) && !vtx_member_is_padding(b);
    return false;
}

/* Among the members near that one. No index finds these names, so the reach has a limit,
 * which keeps the comparison linear. */
static const vtx_member *find_alike_near(const vtx_layout *holder, const vtx_member *member,
                                         const vtx_member *wanted) {
    const size_t reach = 32;
    const size_t index = (size_t)(member - holder->members);
    const size_t end = VTX_MIN(index + reach + 1, holder->member_count);
    for (size_t i = index - VTX_MIN(index, reach); i < end; i++)
        if (are_named_alike(&holder->members[i], wanted))
            return &holder->members[i];
    return NULL;
}

/* Such a name proves less than an equal one. So it counts only if the member that has taken this
 * one's place has moved too. */
static vtx_moved_member find_swapped(const vtx_cursor *own, uint32_t level,
                                     const vtx_cursor *other) {
    const vtx_level *mine = &own->levels[level];
    vtx_moved_member moved = {.level = level};
    for (uint32_t j = 0; j < other->depth; j++) {
        const vtx_level *theirs = &other->levels[j];
        if (theirs->start != mine->start)
            continue;
        if (are_named_alike(mine->member, theirs->member))
            return (vtx_moved_member){0};
        const vtx_member *alike = moved.namesake ? NULL
                                                 : find_alike_near(vtx_cursor_holder(other, j),
                                                                   theirs->member, mine->member);
        if (alike && find_alike_near(vtx_cursor_holder(own, level), mine->member, theirs->member)) {
            moved.namesake = alike;
            moved.namesake_start = theirs->start - theirs->member->offset + alike->offset;
        }
    }
    return moved;
}

bool vtx_may_have_swapped(const vtx_layout *a, const vtx_layout *b, uint32_t *members_left) {
    for (size_t i = 0, j = 0;
         a != b && i < a->member_count && j<b->member_count && * members_left> 0;) {
        const vtx_member *ours = vtx_member_by_offset(a, i);
        const vtx_member *theirs = vtx_member_by_offset(b, j);
        i += ours->offset <= theirs->offset;
        j += theirs->offset <= ours->offset;
        --*members_left;
        if (ours->offset != theirs->offset)
            continue;
        if ((!are_named_alike(ours, theirs) && find_alike_near(b, theirs, ours) &&
             find_alike_near(a, ours, theirs)) ||
            (ours->nested && theirs->nested &&
             vtx_may_have_swapped(ours->nested, theirs->nested, members_left)))
            return true;
    }
    return false;
}

vtx_moved_member vtx_find_moved(const vtx_comparison *c, int side) {
    const vtx_cursor *own = &c->cursors[side];
    const vtx_cursor *other = &c->cursors[!side];
    vtx_moved_member moved = {0};
    for (uint32_t i = 0; i < own->depth && !moved.namesake; i++) {
        const vtx_level *level = &own->levels[i];
        if (level->start < c->done || vtx_has_lost_its_name(level->member) ||
            has_name_at(other, level->member->name, level->start))
            continue;
        moved = find_namesake(own, i, other);
        if (!moved.namesake)
            moved = find_swapped(own, i, other);
    }
    return moved;
}
