#include "writer/records/splicing.h"

#include "core/base/arithmetic.h"
#include "writer/kernels/splice.h"

#include <string.h>

typedef struct splicer {
    vtx_program *program;
    const vtx_recipe *recipe;
    const vtx_piece *pieces[VTX_MAX_PIECES]; /* those that are copied, in the record's order */
    size_t count;
} splicer;

/* Constants go into the program. The others are mostly in order already. */
static void sort_pieces(splicer *at) {
    const vtx_recipe *recipe = at->recipe;
    at->count = 0;
    for (const vtx_piece *piece = recipe->pieces; piece < recipe->pieces + recipe->piece_count;
         piece++) {
        if (piece->fill)
            memcpy(at->program->constants + piece->to, piece->fill, piece->size);
        if (piece->fill && recipe->is_whole)
            continue;
        size_t place = at->count++;
        for (; place > 0 && at->pieces[place - 1]->to > piece->to; place--)
            at->pieces[place] = at->pieces[place - 1];
        at->pieces[place] = piece;
    }
}

/* Adds a splice of the piece's bytes from `skipped` on, whose roomy kind reads `reach` bytes. */
static bool add_splice(const splicer *at, const vtx_piece *piece, uint32_t skipped, uint32_t reach,
                       vtx_splice splice) {
    vtx_program *program = at->program;
    if (program->splice_count == VTX_MAX_SPLICES)
        return false;
    splice.to = piece->to + skipped;
    splice.is_constant = piece->fill != NULL;
    splice.from = splice.is_constant ? splice.to : piece->from + skipped;
    if (!splice.is_constant) {
        const vtx_input_shape input = at->recipe->inputs[piece->input];
        splice.input = piece->input;
        splice.stride = input.stride;
        const uint32_t excess = VTX_MAX(splice.from + reach, input.size) - input.size;
        if (excess > 0 && input.stride == 0)
            splice.roomy_kind = splice.kind;
        else if (excess > 0)
            program->margin = VTX_MAX(program->margin,
                                      excess <= input.stride ? 1 : (excess - 1) / input.stride + 1);
        else
            splice.kind = splice.roomy_kind;
    } else {
        splice.kind = splice.roomy_kind;
    }
    program->splices[program->splice_count++] = splice;
    return true;
}

static bool add_plain_splice(const splicer *at, const vtx_piece *piece, uint32_t skipped,
                             uint32_t size) {
    const uint16_t kind = (uint16_t)size;
    return add_splice(at, piece, skipped, size,
                      (vtx_splice){.size = (uint8_t)size, .kind = kind, .roomy_kind = kind});
}

/* Fewer than 16 bytes. A wider move is one store instead of two, where later splices overwrite its
 * excess. */
static bool add_short_splice(const splicer *at, const vtx_piece *piece, uint32_t skipped) {
    const uint32_t size = piece->size - skipped;
    if (vtx_is_power_of_two(size))
        return add_plain_splice(at, piece, skipped, size);
    const uint16_t wider = size > 8 ? 16 : size > 4 ? 8 : 4;
    const bool widens = at->recipe->is_whole && piece->to + skipped + wider <= at->recipe->size;
    const uint16_t kind = (uint16_t)(VTX_SPLICE_TWICE | wider / 2);
    return add_splice(
        at, piece, skipped, widens ? wider : size,
        (vtx_splice){.size = (uint8_t)size, .kind = kind, .roomy_kind = widens ? wider : kind});
}

/* Splices a piece, after which the record has only constants up to `next`. Sets *end to where its
 * finished bytes end. */
static bool splice_piece(const splicer *at, const vtx_piece *piece, uint32_t next, uint32_t *end) {
    uint32_t done = 0;
    for (uint32_t size = 64; size >= 16; size /= 2)
        for (; piece->size - done >= size; done += size)
            if (!add_plain_splice(at, piece, done, size))
                return false;
    *end = piece->to + piece->size;
    if (done == piece->size)
        return true;
    const uint32_t padded_end = piece->to + done + 16;
    if (next > *end && padded_end <= at->recipe->size) {
        *end = VTX_MIN(padded_end, next);
        return add_splice(at, piece, done, 16,
                          (vtx_splice){.size = (uint8_t)(piece->size - done),
                                       .kind = VTX_SPLICE_PADDED_EXACT,
                                       .roomy_kind = VTX_SPLICE_PADDED});
    }
    return done > 0 ? add_plain_splice(at, piece, piece->size - 16, 16)
                    : add_short_splice(at, piece, 0);
}

static bool splice_constants(const splicer *at, uint32_t start, uint32_t end) {
    const vtx_piece gap = {
        .to = start, .size = end - start, .fill = at->program->constants + start};
    return start == end || splice_piece(at, &gap, end, &end);
}

/* If the pieces from number `first` on are the words of a transposed matrix, with four in each of
 * its 3 or 4 stored vectors: how many pieces that is. Else 0. */
static size_t transposed_words(const splicer *at, size_t first) {
    const vtx_piece *const *words = &at->pieces[first];
    if (words[0]->size != 4 || at->count - first < 12 ||
        words[1]->from - words[0]->from > UINT8_MAX)
        return 0;
    const uint32_t pitch = words[1]->from - words[0]->from;
    uint32_t count = 0;
    while (count < 16 && first + count < at->count && words[count]->size == 4 &&
           !words[count]->fill && words[count]->input == words[0]->input &&
           words[count]->to == words[0]->to + 4 * count &&
           words[count]->from == words[0]->from + count % 4 * pitch + count / 4 * 4)
        count++;
    return count >= 12 ? count / 4 * 4 : 0;
}

static bool splice_matrix(const splicer *at, size_t first, size_t words) {
    const uint32_t pitch = at->pieces[first + 1]->from - at->pieces[first]->from;
    return add_splice(at, at->pieces[first], 0, 3 * pitch + 16,
                      (vtx_splice){.size = (uint8_t)(4 * words),
                                   .pitch = (uint8_t)pitch,
                                   .kind = VTX_SPLICE_TRANSPOSE_EXACT,
                                   .roomy_kind = VTX_SPLICE_TRANSPOSE});
}

static bool splice_pieces(const splicer *at) {
    const bool is_whole = at->recipe->is_whole;
    uint32_t end = 0;
    for (size_t i = 0; i < at->count; i++) {
        const vtx_piece *piece = at->pieces[i];
        if (is_whole && !splice_constants(at, end, piece->to))
            return false;
        const size_t words = transposed_words(at, i);
        const uint32_t next = !is_whole           ? 0
                              : i + 1 < at->count ? at->pieces[i + 1]->to
                                                  : at->recipe->size;
        end = piece->to + 4 * (uint32_t)words;
        if (words > 0 ? !splice_matrix(at, i, words) : !splice_piece(at, piece, next, &end))
            return false;
        i += words - (words > 0);
    }
    return !is_whole || splice_constants(at, end, at->recipe->size);
}

bool vtx_assemble_splices(vtx_program *program, const vtx_recipe *recipe) {
    if (recipe->size > sizeof program->constants)
        return false;
    program->build = vtx_splice_records;
    program->build_one = vtx_splice_record;
    program->size = recipe->size;
    program->stride = recipe->stride;
    program->group_length = 1;
    program->splice_count = program->margin = 0;
    memset(program->constants, 0, recipe->size);
    splicer at;
    at.program = program;
    at.recipe = recipe;
    sort_pieces(&at);
    return splice_pieces(&at);
}
