/* Random layouts and their emitted text, for the suites that hand it to a compiler. */
#ifndef TESTS_EMIT_SAMPLES_H
#define TESTS_EMIT_SAMPLES_H

#include "support/declaration.h"
#include "support/test.h"

#include <stdio.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* For free(); NULL if the layout is refused. */
char *emit_text(const vtx_layout *layout, vtx_language language, vtx_error *error);
char *emit_blocks_text(const vtx_block *blocks, size_t count, vtx_language language,
                       vtx_error *error);

typedef struct sample {
    vtx_layout *layout; /* its structs' names end in a number that no other sample's have */
    char *text;
} sample;

typedef struct samples {
    sample *items;
    size_t count;
} samples;

/* Tries `tries` layouts of each rule set, and keeps those that the language takes. Fails the test
 * if one is refused that the language's rules can declare, if more than a few of those of its own
 * rules are, or if a rule set gives none. `scalars` is as in declaration_options. */
samples samples_create(vtx_language language, size_t tries, uint32_t scalars);
void samples_destroy(samples all);

/* The same members under `rules`, or NULL if those refuse. With keep_offsets, each member asks for
 * its offset, and each struct in an array for its stride; without, all is left to the rules. */
vtx_layout *lay_out_under(const vtx_layout *layout, vtx_rules rules, bool keep_offsets);

void assert_reads_back(const sample *original, const vtx_layout *read);

/* Writes a declaration for each word of words.txt as a member's name, and one with it as a
 * struct's, unless it is refused as reserved. */
void write_awkward_names(FILE *source, vtx_language language);

#endif
