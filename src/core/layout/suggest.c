#include "core/layout/suggest.h"

#include "core/base/arithmetic.h"
#include "core/base/text.h"
#include "core/layout/path.h"
#include "core/layout/trail.h"

#include <stdio.h>
#include <string.h>

/* How many bytes are compared after a common start and end are set aside. It bounds the cost. */
#define WINDOW 24

static bool same_letter(char a, char b) {
    const bool is_letter = (a | 0x20) >= 'a' && (a | 0x20) <= 'z';
    return a == b || (is_letter && (a ^ b) == 0x20);
}

/* Insertions, deletions, replacements and swaps of neighbours; case is free. */
static size_t window_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[3][WINDOW + 1] = {{0}}; /* the last three rows of the table */
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = edits[i % 3];
        const size_t *above = edits[(i + 2) % 3];
        const size_t *two_above = edits[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const size_t replaced = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            const size_t skipped = VTX_MIN(above[j], row[j - 1]) + 1;
            row[j] = VTX_MIN(replaced, skipped);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = VTX_MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return edits[a_length % 3][b_length];
}

static size_t distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    for (; a_length > 0 && b_length > 0 && same_letter(*a, *b); a_length--, b_length--) {
        a++;
        b++;
    }
    while (a_length > 0 && b_length > 0 && same_letter(a[a_length - 1], b[b_length - 1])) {
        a_length--;
        b_length--;
    }
    const size_t longer = VTX_MAX(a_length, b_length);
    return window_distance(a, VTX_MIN(a_length, WINDOW), b, VTX_MIN(b_length, WINDOW)) +
           (longer - VTX_MIN(longer, WINDOW));
}

/* The first of the names that are the fewest edits away, or NULL if none is near. */
static const vtx_member *nearest_member(const vtx_layout *layout, const char *name, size_t length) {
    const vtx_member *nearest = layout->members;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < layout->member_count; i++) {
        const char *candidate = layout->members[i].name;
        const size_t candidate_length = strlen(candidate);
        size_t edits = distance(name, length, candidate, candidate_length);
        /* "pos" is short for "position", though "uv" is fewer edits away. */
        const size_t shorter = VTX_MIN(length, candidate_length);
        if (shorter >= 3 && edits > 2 && distance(name, shorter, candidate, shorter) == 0)
            edits = 2;
        if (edits < least) {
            least = edits;
            nearest = &layout->members[i];
        }
    }
    return least < length && least <= VTX_MAX(2, length / 2) ? nearest : NULL;
}

static const vtx_member *struct_that_holds(const vtx_layout *layout, const char *name,
                                           size_t length) {
    for (const vtx_member *member = layout->members;
         member < layout->members + layout->member_count; member++)
        if (member->nested && vtx_member_named(member->nested, name, length))
            return member;
    return NULL;
}

static void list_members(vtx_suggestion *suggestion, const vtx_layout *layout) {
    const size_t room = sizeof suggestion->text - sizeof(vtx_short_name) - sizeof ", , ...";
    vtx_text text = VTX_TEXT_IN(suggestion->text);
    for (size_t i = 0; i < layout->member_count; i++) {
        const bool is_full = text.length >= room;
        const char *name = is_full ? "..." : layout->members[i].name;
        vtx_put(&text, "%s%s", i == 0 ? "there are " : ", ", vtx_shorten(name, strlen(name)).text);
        if (is_full)
            return;
    }
}

vtx_suggestion vtx_suggest_member(const vtx_layout *layout, const char *name, size_t length) {
    vtx_suggestion suggestion;
    const vtx_member *holder = struct_that_holds(layout, name, length);
    const vtx_member *nearest = holder ? holder : nearest_member(layout, name, length);
    if (!nearest) {
        list_members(&suggestion, layout);
        return suggestion;
    }
    const char *words = !holder ? "did you mean"
                        : holder->array[0] == 0
                            ? "it is inside"
                            : "it is in the elements (give an index, or range.array) of";
    snprintf(suggestion.text, sizeof suggestion.text, "%s \"%s\"%s", words,
             vtx_shorten(nearest->name, strlen(nearest->name)).text, holder ? "" : "?");
    return suggestion;
}
