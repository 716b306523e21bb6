/* How the cost of creating and matching a layout grows from 20,000 fields to 200,000. */
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <vtxlayout.h>

enum {
    SMALL = 20000,
    LARGE = 200000,
    REPEATS = 15,
    ARENA_SIZE = 128 * LARGE
};

static char names[2][LARGE][16];
static vtx_field fields[2][LARGE];

typedef struct seconds {
    double create, match;
} seconds;

/* The two sides have different names, so that matching has to look each one up. */
static void declare(size_t count, bool shuffled) {
    rng random = {.state = 1};
    for (size_t side = 0; side < 2; side++)
        for (uint32_t i = 0; i < count; i++) {
            snprintf(names[side][i], sizeof names[side][i], side ? "_m%u" : "field%u", (unsigned)i);
            fields[side][i] =
                (vtx_field){.name = names[side][i], .type = VTX_VEC4F, .offset = 16 * i};
            if (shuffled) {
                vtx_field *other = &fields[side][rng_below(&random, i + 1)];
                fields[side][i].offset = other->offset;
                other->offset = 16 * i;
            }
        }
}

/* Reused memory, so that the page faults of a large malloc are not counted as our cost. */
static void *allocate(void *arena, size_t size) {
    return size <= ARENA_SIZE ? arena : NULL;
}

static double since(clock_t start) {
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static seconds measure(size_t count, bool shuffled) {
    static max_align_t arenas[2][ARENA_SIZE / sizeof(max_align_t)];
    declare(count, shuffled);
    const vtx_struct_desc descs[] = {{NULL, fields[0], count, 0}, {NULL, fields[1], count, 0}};
    const vtx_allocator allocators[] = {{allocate, NULL, arenas[0]}, {allocate, NULL, arenas[1]}};
    vtx_error error = {0};
    const vtx_layout *theirs =
        vtx_layout_create(&descs[1], VTX_RULES_EXPLICIT, &allocators[1], &error);
    seconds best = {1e9, 1e9};
    for (int i = 0; i < REPEATS; i++) {
        clock_t start = clock();
        const vtx_layout *ours =
            vtx_layout_create(&descs[0], VTX_RULES_EXPLICIT, &allocators[0], &error);
        const double create = since(start);
        start = clock();
        if (!ours || !theirs || !vtx_layout_match(ours, theirs, &error)) {
            fprintf(stderr, "%s\n", error.message);
            exit(EXIT_FAILURE);
        }
        const double match = since(start);
        best.create = create < best.create ? create : best.create;
        best.match = match < best.match ? match : best.match;
    }
    return best;
}

static void print_row(const char *call, const char *order, double small, double large) {
    printf("%-7s %-17s %9.2f %10.2f %6.1f\n", call, order, small * 1e3, large * 1e3, large / small);
}

int main(void) {
    printf("%-25s %9s %10s %6s\n", "milliseconds for fields:", "20,000", "200,000", "ratio");
    for (int shuffled = 0; shuffled < 2; shuffled++) {
        const char *order = shuffled ? "shuffled offsets" : "rising offsets";
        const seconds small = measure(SMALL, shuffled);
        const seconds large = measure(LARGE, shuffled);
        print_row("create", order, small.create, large.create);
        print_row("match", order, small.match, large.match);
    }
    return EXIT_SUCCESS;
}
