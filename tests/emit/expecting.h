/* What the tests of emitted text share. */
#ifndef TESTS_EMIT_EXPECTING_H
#define TESTS_EMIT_EXPECTING_H

#include "samples.h"

#define FIELDS(...)                                                                                \
    (const vtx_field[]){__VA_ARGS__}, VTX_COUNTOF(((const vtx_field[]){__VA_ARGS__}))
#define STRUCT(name, ...) (&(vtx_struct_desc){name, FIELDS(__VA_ARGS__), 0})
#define EACH_LANGUAGE(language)                                                                    \
    for (vtx_language language = VTX_LANGUAGE_C; (language) <= VTX_LANGUAGE_MSL; (language)++)

extern vtx_error failure; /* of the last call */

/* A position, a uv and a color. */
extern const vtx_field vertex_fields[3];
extern const vtx_struct_desc vertex;

vtx_layout *create(const vtx_struct_desc *desc, vtx_rules rules);

/* Frees the text. */
void assert_holds(char *text, const char *const *pieces);

void assert_emits(const vtx_struct_desc *desc, vtx_rules rules, vtx_language language,
                  const char *const *pieces);
void assert_refuses(const vtx_struct_desc *desc, vtx_rules rules, vtx_language language,
                    const char *const *words);

#endif
