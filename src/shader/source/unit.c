#include "shader/source/unit.h"

#include "core/base/arithmetic.h"

enum {
    CHUNK_SIZE = 16384,
    FIRST_SLOT_COUNT = 512
};

static void *take_from_chunk(source_chunk *chunk, vtx_pool *pool, size_t size, vtx_error *error) {
    if (size > CHUNK_SIZE / 4)
        return vtx_pool_allocate(pool, size, 1, error);
    if (size > chunk->size) {
        /* A shader that has few names keeps little memory for them. */
        const size_t whole = VTX_MAX(size, VTX_MIN(2 * chunk->last_size + 256, CHUNK_SIZE));
        char *bytes = vtx_pool_allocate(pool, whole, 1, error);
        if (!bytes)
            return NULL;
        *chunk = (source_chunk){bytes, whole, whole};
    }
    void *memory = chunk->unused;
    chunk->unused += size;
    chunk->size -= size;
    return memory;
}

void *vtx_unit_allocate(source_unit *unit, size_t size) {
    return take_from_chunk(&unit->scratch_chunk, unit->scratch,
                           (size_t)vtx_round_up(VTX_MAX(size, 1), sizeof(uint64_t)), unit->error);
}

const char *vtx_unit_keep(source_unit *unit, const source_word *word) {
    char *copy =
        word->length > VTX_MAX_NAME_LENGTH
            ? vtx_allocate_name(&unit->shader->pool, word->length, unit->error) /* refuses */
            : take_from_chunk(&unit->name_chunk, &unit->shader->pool, word->length + 1,
                              unit->error);
    return copy ? memcpy(copy, word->text, word->length) : NULL;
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
    source_slot *slots = vtx_pool_allocate(unit->scratch, count, sizeof *slots, unit->error);
    if (!slots)
        return false;
    for (uint32_t i = 0; i < unit->slot_count; i++) {
        if (unit->slots[i].number == 0)
            continue;
        uint32_t slot = unit->slots[i].hash & (count - 1);
        while (slots[slot].number != 0)
            slot = (slot + 1) & (count - 1);
        slots[slot] = unit->slots[i];
    }
    const vtx_allocator scratch = vtx_pool_allocator(unit->scratch);
    if (unit->slots)
        scratch.release(scratch.user, unit->slots);
    unit->slots = slots;
    unit->slot_count = count;
    return true;
}

source_word *vtx_unit_word(source_unit *unit, const char *text, size_t length,
                           source_word_kind kind) {
    if (unit->words.count >= unit->slot_count / 2 && !grow_word_table(unit))
        return NULL;
    const uint32_t hash = hash_spelling(unit->seed, text, length);
    uint32_t slot = hash & (unit->slot_count - 1);
    for (; unit->slots[slot].number != 0; slot = (slot + 1) & (unit->slot_count - 1)) {
        if (unit->slots[slot].hash != hash)
            continue;
        source_word *word = ((source_word **)unit->words.items)[unit->slots[slot].number - 1];
        if (word->length == length && memcmp(word->text, text, length) == 0)
            return word;
    }
    source_word *word = vtx_unit_allocate(unit, sizeof *word + length + 1);
    if (!word ||
        !vtx_list_push(&unit->words, unit->scratch, &word, sizeof(source_word *), unit->error))
        return NULL;
    word->text = memcpy(word + 1, text, length);
    word->length = (uint32_t)length;
    word->kind = (uint8_t)kind;
    unit->slots[slot] = (source_slot){hash, (uint32_t)unit->words.count};
    return word;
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
            words += length + (words[length] == ' ');
        }
    return true;
}

bool vtx_word_is_among(const source_word *word, const char *words) {
    for (const char *found = strchr(words, word->text[0]); found && *found;
         found = strchr(found + 1, word->text[0]))
        if ((found == words || found[-1] == ' ') && strncmp(found, word->text, word->length) == 0 &&
            (found[word->length] == ' ' || found[word->length] == '\0'))
            return true;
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
        .end = {.text = "the end",
                .length = sizeof "the end" - 1,
                .kind = WORD_END,
                .code = CODE_END},
        .allowance = VTX_MAX_EXPANDED_TOKENS,
    };
    return vtx_unit_add_keywords(unit, shared, VTX_COUNTOF(shared));
}
