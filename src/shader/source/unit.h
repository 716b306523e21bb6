/* What every part of the reader shares while it reads one translation unit: scratch memory, the
 * table of words, and the allowance that stops a small text from costing much. */
#ifndef VTX_SHADER_SOURCE_UNIT_H
#define VTX_SHADER_SOURCE_UNIT_H

#include "shader/shader.h"
#include "shader/source/words.h"

#include <string.h>

/* What is left of an allocation that is handed out piece by piece. */
typedef struct source_chunk {
    char *unused;
    size_t size, last_size;
} source_chunk;

typedef struct source_slot {
    uint32_t hash;
    uint32_t number; /* of its word, from 1; 0 if the slot is free */
} source_slot;

typedef struct source_unit {
    vtx_shader *shader;
    const vtx_shader_desc *desc;
    vtx_error *error; /* never NULL */
    bool is_hlsl, is_es;
    bool comments_end_with_line; /* even after a backslash, as before GLSL 4.20 */

    vtx_pool *scratch;
    source_chunk scratch_chunk, name_chunk;

    vtx_list words;     /* pointers to them all */
    source_slot *slots; /* a hash table, at most half full */
    uint32_t slot_count, seed;
    source_word *characters[128]; /* the punctuators of one character, once seen */
    source_word end;

    vtx_list files;     /* of source_file pointers, by position */
    size_t text_size;   /* the bytes read so far; a file counts each time that it is read */
    uint64_t allowance; /* the tokens that macros and templates may still yield */
    bool exhausted;     /* the allowance ran out, which no caller may overlook */
} source_unit;

bool vtx_unit_begin(source_unit *unit, vtx_shader *shader, const vtx_shader_desc *desc,
                    vtx_pool *scratch, vtx_error *error);

/* Zeroed scratch memory. */
void *vtx_unit_allocate(source_unit *unit, size_t size);
void *vtx_unit_copy(source_unit *unit, const void *items, size_t size);

/* A copy of the word's text that lives as long as the shader. */
const char *vtx_unit_keep(source_unit *unit, const source_word *word);

/* The word of that spelling. `kind` counts only if the word is new. */
source_word *vtx_unit_word(source_unit *unit, const char *text, size_t length,
                           source_word_kind kind);

typedef struct source_keywords {
    int code;
    const char *words; /* separated by spaces */
} source_keywords;

bool vtx_unit_add_keywords(source_unit *unit, const source_keywords *rows, size_t count);

/* Whether the word is in a list that is separated by spaces. */
bool vtx_word_is_among(const source_word *word, const char *words);

static inline bool source_word_is(const source_word *word, const char *text) {
    return word->text[0] == text[0] && strcmp(word->text, text) == 0;
}

/* Compares without regard to case; `lower` is in lower case. */
bool vtx_word_is_like(const source_word *word, const char *lower);

#define SOURCE_PUSH(unit, list, item)                                                              \
    vtx_list_push(list, (unit)->scratch, item, sizeof *(item), (unit)->error)

static inline source_token *source_tokens(const vtx_list *list) {
    return list->items;
}

static inline bool source_push_token(source_unit *unit, vtx_list *list, source_token token) {
    if (list->count == list->capacity)
        return SOURCE_PUSH(unit, list, &token);
    source_tokens(list)[list->count++] = token;
    return true;
}

#endif
