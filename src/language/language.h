/* What the readers and the emitters know of each language. language.c has one row for each. */
#ifndef VTX_LANGUAGE_LANGUAGE_H
#define VTX_LANGUAGE_LANGUAGE_H

#include "core/base/text.h"
#include "vtxlayout/inspect.h"

/* One spelling of a scalar type. */
typedef struct vtx_scalar_word {
    const char *word;
    const char *prefix; /* GLSL: what stands before vec3. WGSL: what follows it. May be NULL. */
    vtx_type scalar;
    vtx_type scalar_16; /* HLSL: what it is under -enable-16bit-types, if that differs */
} vtx_scalar_word;

typedef struct vtx_language_facts {
    const char *name;
    /* The list ends with a NULL word. The emitters write the first word of each scalar. */
    const vtx_scalar_word *scalars;
    /* Lists of patterns, as words.c reads them: keywords that it shares with another language, its
     * own, and names that only a struct or a variable cannot have. */
    const char *shared_words, *words, *global_words;
    /* What a block follows if it says nothing else; EXPLICIT where the language has no default. */
    vtx_rules uniform_rules, storage_rules;
} vtx_language_facts;

/* `language` is valid. */
const vtx_language_facts *vtx_language_facts_of(vtx_language language);

/* The rule sets that can be behind a block of SPIR-V, the likeliest for its kind first. The first
 * VTX_GLSL_RULE_COUNT are GLSL's. */
#define VTX_GLSL_RULE_COUNT 3
#define VTX_LIKELY_RULE_COUNT 5
const vtx_rules *vtx_likely_rules(vtx_block_kind kind);

/* True if a member cannot have this name; with is_global, if a struct or a variable cannot. */
bool vtx_is_reserved(vtx_language language, const char *name, bool is_global);

/* ---- types ---- */

/* A scalar, vector or matrix type as one word spells it. HLSL has shapes that no vtx_type has:
 * float1x3 is a matrix of 3 columns and 1 row. */
typedef struct vtx_type_word {
    vtx_type scalar;        /* VTX_TYPE_NONE if the word is no type */
    vtx_type scalar_16;     /* what it is under HLSL's -enable-16bit-types; mostly the same */
    uint32_t columns, rows; /* a vector is one column */
    bool is_matrix;
    bool is_min_precision; /* HLSL's min16float and its like */
} vtx_type_word;

/* Reads `length` bytes of GLSL, WGSL or HLSL, such as "f16mat4", "vec3f" or "uint16_t2x3". */
vtx_type_word vtx_read_type_word(vtx_language language, const char *word, size_t length);

/* Writes a type that GLSL, WGSL, HLSL or MSL has. */
void vtx_put_type(vtx_text *text, vtx_language language, vtx_type type);

#endif
