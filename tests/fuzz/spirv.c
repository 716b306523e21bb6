/* libFuzzer target for the SPIR-V reader. */
#include "reader.h"

#include "support/random.h"

#include <string.h>

enum {
    HEADER_BYTES = 20,
    OP_FUNCTION = 54,
    COMMON_VALUES = 204 /* most ids, opcodes and decorations are below it */
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static vtx_shader *read_spirv(const void *code, size_t size, const vtx_allocator *allocator,
                              vtx_error *error) {
    return read_specialized(VTX_LANGUAGE_SPIRV, code, size, allocator, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_reader(read_spirv, data, size);
    return 0;
}

static uint32_t word_at(const uint8_t *data, size_t at) {
    uint32_t word = 0;
    memcpy(&word, data + at, sizeof word);
    return word;
}

static void set_word(uint8_t *data, size_t at, uint32_t word) {
    memcpy(data + at, &word, sizeof word);
}

static size_t bytes_of_instruction(const uint8_t *data, size_t at) {
    return (size_t)(word_at(data, at) >> 16) * 4;
}

/* The start of a whole instruction, or 0. Mostly it is one before the first function. */
static size_t pick_instruction(const uint8_t *data, size_t size, rng *random) {
    const bool enters_functions = rng_one_in(random, 4);
    size_t picked = 0;
    uint32_t seen = 0;
    for (size_t at = HEADER_BYTES; at + 4 <= size; at += bytes_of_instruction(data, at)) {
        const size_t bytes = bytes_of_instruction(data, at);
        if (bytes == 0 || bytes > size - at ||
            (!enters_functions && (word_at(data, at) & 0xffff) == OP_FUNCTION))
            break;
        if (rng_one_in(random, ++seen))
            picked = at;
    }
    return picked;
}

/* Most changes to bytes break the chain of instructions, and never get past its check. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    rng random = {.state = seed};
    const size_t at = pick_instruction(data, size, &random);
    if (at == 0 || rng_one_in(&random, 4))
        return LLVMFuzzerMutate(data, size, capacity);
    const size_t bytes = bytes_of_instruction(data, at);
    const uint32_t first = word_at(data, at);
    const size_t operand = at + (size_t)rng_below(&random, (uint32_t)bytes / 4) * 4;
    switch (rng_below(&random, 6)) {
    case 0: /* drop it */
        memmove(data + at, data + at + bytes, size - at - bytes);
        return size - bytes;
    case 1: /* drop its last word */
        set_word(data, at, first - 0x10000);
        memmove(data + at + bytes - 4, data + at + bytes, size - at - bytes);
        return size - 4;
    case 2: /* repeat it */
        if (size + bytes > capacity)
            return size;
        memmove(data + at + bytes, data + at, size - at);
        size += bytes;
        break;
    case 3:
        LLVMFuzzerMutate(data + operand, 4, 4);
        return size;
    default:
        break;
    }
    const uint32_t length_bits = operand == at ? first & 0xffff0000 : 0;
    set_word(data, operand, length_bits | rng_below(&random, COMMON_VALUES));
    return size;
}
