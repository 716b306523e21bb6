#include "shader/source/unit.h"

#include "core/base/arithmetic.h"

enum {
    SCRATCH_CHUNK_SIZE = 16384,
    FIRST_SLOT_COUNT = 512
};

void *vtx_unit_allocate(source_unit *unit, size_t size) {
    if (size > SCRATCH_CHUNK_SIZE / 4)
        return vtx_pool_allocate(unit->scratch, size, 1, unit->error);
    size = (size_t)vtx_round_up(VTX_MAX(size, 1), sizeof(uint64_t));
    if (size > unit->unused_size) {
        char *chunk = vtx_pool_allocate(unit->scratch, SCRATCH_CHUNK_SIZE, 1, unit->error);
        if (!chunk)
            return NULL;
        unit->unused = chunk;
        unit->unused_size = SCRATCH_CHUNK_SIZE;
    }
    void *memory = unit->unused;
    unit->unused += size;
    unit->unused_size -= size;
    return memory;
}

void *vtx_unit_copy(source_unit *unit, const void *items, size_t size) {
    void *copy = vtx_unit_allocate(unit, size);
    return copy && size > 0 ? memcpy(copy, items, size) : copy;
}

static uint32_t hash_spelling(uint32_t seed, const char *text, size_t length) {
    uint64_t hash = seed;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 0x9e3779b97f4a7c15U;
    return (uint32_t)(hash >> 32);
}

static bool grow_word_table(source_unit *unit) {
    const uint32_t count = VTX_MAX(unit->slot_count * 2, FIRST_SLOT_COUNT);
    source_word **slots =
        vtx_pool_allocate(unit->scratch, count, sizeof(source_word *), unit->error);
    if (!slots)
        return false;
    for (uint32_t i = 0; i < unit->slot_count; i++) {
        if (!unit->slots[i])
            continue;
        uint32_t slot = unit->slots[i]->hash & (count - 1);
        while (slots[slot])
            slot = (slot + 1) & (count - 1);
        slots[slot] = unit->slots[i];
    }
    unit->slots = slots;
    unit->slot_count = count;
    return true;
}

source_word *vtx_unit_word(source_unit *unit, const char *text, size_t length,
                           source_word_kind kind) {
    if (unit->word_count >= unit->slot_count / 2 && !grow_word_table(unit))
        return NULL;
    const uint32_t hash = hash_spelling(unit->seed, text, length);
    uint32_t slot = hash & (unit->slot_count - 1);
    for (; unit->slots[slot]; slot = (slot + 1) & (unit->slot_count - 1)) {
        source_word *word = unit->slots[slot];
        if (word->hash == hash && word->length == length && memcmp(word->text, text, length) == 0)
            return word;
    }
    source_word *word = vtx_unit_allocate(unit, sizeof *word + length + 1);
    if (!word)
        return NULL;
    word->text = memcpy(word + 1, text, length);
    word->length = (uint32_t)length;
    word->hash = hash;
    word->kind = (uint8_t)kind;
    unit->slots[slot] = word;
    unit->word_count++;
    return word;
}

static const char *next_listed_word(const char *words, size_t length) {
    return words + length + (words[length] == ' ');
}

bool vtx_unit_add_keywords(source_unit *unit, const source_keywords *rows, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (const char *words = rows[i].words; *words;) {
            const size_t length = strcspn(words, " ");
            source_word *word = vtx_unit_word(
                unit, words, length, rows[i].code < KEY_TRUE ? WORD_PUNCTUATOR : WORD_NAME);
            if (!word)
                return false;
            word->code = (uint8_t)rows[i].code;
            words = next_listed_word(words, length);
        }
    return true;
}

bool vtx_word_is_among(const source_word *word, const char *words) {
    while (*words) {
        const size_t length = strcspn(words, " ");
        if (length == word->length && memcmp(words, word->text, length) == 0)
            return true;
        words = next_listed_word(words, length);
    }
    return false;
}

bool vtx_word_is_like(const source_word *word, const char *lower) {
    const char *text = word->text;
    for (; *lower; text++, lower++)
        if (*lower != (*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text))
            return false;
    return *text == '\0';
}

bool vtx_unit_begin(source_unit *unit, vtx_shader *shader, const vtx_shader_desc *desc,
                    vtx_pool *scratch, vtx_error *error) {
    static const source_keywords shared[] = {
        {CODE_PASTE, "##"},         {CODE_SCOPE, "::"},       {CODE_ELLIPSIS, "..."},
        {CODE_SHIFT_LEFT, "<<"},    {CODE_SHIFT_RIGHT, ">>"}, {CODE_LESS_EQUAL, "<="},
        {CODE_GREATER_EQUAL, ">="}, {CODE_EQUAL, "=="},       {CODE_NOT_EQUAL, "!="},
        {CODE_AND, "&&"},           {CODE_OR, "||"},          {CODE_XOR, "^^"},
        {KEY_TRUE, "true"},         {KEY_FALSE, "false"},     {KEY_STRUCT, "struct"},
        {KEY_CONST, "const"},       {KEY_UNIFORM, "uniform"}, {KEY_IN, "in"},
        {KEY_OUT, "out"},
    };
    *unit = (source_unit){
        .shader = shader,
        .desc = desc,
        .error = error,
        .is_hlsl = desc->language == VTX_LANGUAGE_HLSL,
        .scratch = scratch,
        /* An address differs from run to run, so that no text can be made to collide. */
        .seed = (uint32_t)((uintptr_t)unit >> 4),
        .end = {.text = "the end", .kind = WORD_END, .code = CODE_END},
        .allowance = VTX_MAX_EXPANDED_TOKENS,
    };
    return vtx_unit_add_keywords(unit, shared, VTX_COUNTOF(shared));
}
