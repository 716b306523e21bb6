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

/* How many records must follow one of `size` bytes, for there to be bytes up to `end`. UINT32_MAX
 * if none would do. */
static uint32_t records_for(uint32_t end, uint32_t size, uint32_t stride) {
    if (end <= size + stride)
        return end > size;
    return stride == 0 ? UINT32_MAX : (end - size - 1) / stride + 1;
}

/* How a splice moves its `size` bytes. The roomy kind reads `reach` of them. */
typedef struct splice_shape {
    uint32_t size, reach, pitch;
    uint32_t kind, roomy_kind;
} splice_shape;

/* Adds a splice of the piece's bytes from `skipped` on. It is filled in where it stays: a copy
 * would wait for the narrow stores before it. */
static bool add_splice(const splicer *at, const vtx_piece *piece, uint32_t skipped,
                       splice_shape shape) {
    vtx_program *program = at->program;
    if (program->splice_count == VTX_MAX_SPLICES)
        return false;
    vtx_splice *splice = &program->splices[program->splice_count++];
    const bool is_constant = piece->fill != NULL;
    const vtx_input_shape input =
        is_constant ? (vtx_input_shape){0} : at->recipe->inputs[piece->input];
    const uint32_t from = (is_constant ? piece->to : piece->from) + skipped;
    const uint32_t margin =
        is_constant ? 0 : records_for(from + shape.reach, input.size, input.stride);
    splice->to = piece->to + skipped;
    splice->from = from;
    splice->stride = input.stride;
    splice->input = is_constant ? 0 : piece->input;
    splice->is_constant = is_constant;
    splice->size = (uint8_t)shape.size;
    splice->pitch = (uint8_t)shape.pitch;
    splice->zipped = 0;
    splice->kind = (uint16_t)(margin == 0 ? shape.roomy_kind : shape.kind);
    splice->roomy_kind = (uint16_t)(margin == UINT32_MAX ? shape.kind : shape.roomy_kind);
    if (margin != UINT32_MAX)
        program->margin = VTX_MAX(program->margin, margin);
    return true;
}

static bool add_plain_splice(const splicer *at, const vtx_piece *piece, uint32_t skipped,
                             uint32_t size) {
    return add_splice(
        at, piece, skipped,
        (splice_shape){.size = size, .reach = size, .kind = size, .roomy_kind = size});
}

/* Fewer than 16 bytes. A wider move is one store instead of two, where later splices overwrite its
 * excess. */
static bool add_short_splice(const splicer *at, const vtx_piece *piece, uint32_t skipped) {
    const uint32_t size = piece->size - skipped;
    if (vtx_is_power_of_two(size))
        return add_plain_splice(at, piece, skipped, size);
    const uint32_t wider = size > 8 ? 16 : size > 4 ? 8 : 4;
    const bool widens = at->recipe->is_whole && piece->to + skipped + wider <= at->recipe->size;
    const uint32_t kind = VTX_SPLICE_TWICE | wider / 2;
    return add_splice(at, piece, skipped,
                      (splice_shape){.size = size,
                                     .reach = widens ? wider : size,
                                     .kind = kind,
                                     .roomy_kind = widens ? wider : kind});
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
        return add_splice(at, piece, done,
                          (splice_shape){.size = piece->size - done,
                                         .reach = 16,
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
 * its 3 or 4 stored vectors: how many pieces that is, and the *pitch of the given vectors. Else 0.
 */
static size_t transposed_words(const splicer *at, size_t first, uint32_t *pitch) {
    const vtx_piece *const *words = &at->pieces[first];
    if (words[0]->size != 4 || at->count - first < 12 ||
        words[1]->from - words[0]->from - 1 >= UINT8_MAX)
        return 0;
    *pitch = words[1]->from - words[0]->from;
    uint32_t count = 0;
    while (count < 16 && first + count < at->count && words[count]->size == 4 &&
           !words[count]->fill && words[count]->input == words[0]->input &&
           words[count]->to == words[0]->to + 4 * count &&
           words[count]->from == words[0]->from + count % 4 * *pitch + count / 4 * 4)
        count++;
    return count >= 12 ? count / 4 * 4 : 0;
}

static bool splice_matrix(const splicer *at, const vtx_piece *first, size_t words, uint32_t pitch) {
    return add_splice(at, first, 0,
                      (splice_shape){.size = 4 * (uint32_t)words,
                                     .reach = 3 * pitch + 16,
                                     .pitch = pitch,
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
        uint32_t pitch = 0;
        const size_t words = transposed_words(at, i, &pitch);
        const uint32_t next = !is_whole           ? 0
                              : i + 1 < at->count ? at->pieces[i + 1]->to
                                                  : at->recipe->size;
        end = piece->to + 4 * (uint32_t)words;
        if (words > 0 ? !splice_matrix(at, piece, words, pitch)
                      : !splice_piece(at, piece, next, &end))
            return false;
        i += words - (words > 0);
    }
    return !is_whole || splice_constants(at, end, at->recipe->size);
}

/* Marks the splices that can be zipped. Returns how many stores that saves in each record. */
static size_t zip_splices(vtx_program *program) {
    size_t saved = 0;
    for (size_t i = 0; i < program->splice_count; i++) {
        vtx_splice *first = &program->splices[i];
        uint32_t words = 0;
        while (words < 4 && i + words < program->splice_count && first[words].kind == 4 &&
               first[words].roomy_kind == 4 && first[words].stride == 4 &&
               first[words].to == first->to + 4 * words)
            words++;
        if (words >= 2) {
            first->zipped = words == 4 ? 4 : 2;
            saved += first->zipped - 1U;
            i += first->zipped - 1U;
        }
    }
    return saved;
}

/* The move of a splice's bytes from `skipped` on, or of the constants there. Returns how many
 * records must follow for it to stay in bounds, or UINT32_MAX if none would do. */
static uint32_t straight_move(vtx_splice *move, const vtx_splice *splice, uint32_t skipped,
                              const vtx_recipe *recipe) {
    const uint32_t to = splice->to + skipped;
    const uint32_t stores = records_for(to + 16, recipe->size, recipe->size);
    if (splice->is_constant || skipped >= splice->size) {
        *move = (vtx_splice){.to = to, .from = to, .is_constant = true};
        return stores;
    }
    *move = (vtx_splice){
        .to = to, .from = splice->from + skipped, .stride = splice->stride, .input = splice->input};
    const uint32_t loads =
        records_for(move->from + 16, recipe->inputs[move->input].size, move->stride);
    return VTX_MAX(loads, stores);
}

/* Writes the splices of a short, packed record again as straight ones. Returns how many, or 0. */
static size_t straighten(vtx_program *program, const vtx_recipe *recipe) {
    size_t count = 0;
    uint32_t margin = 0;
    program->matrix_count = 0;
    if (!recipe->is_whole || recipe->stride != recipe->size)
        return 0;
    for (size_t i = 0; i < program->splice_count; i++) {
        const vtx_splice *splice = &program->splices[i];
        if (splice->kind == 64 && program->matrix_count < VTX_MAX_STRAIGHT_MATRICES) {
            program->matrices[program->matrix_count++] = *splice;
            continue;
        }
        const bool pads =
            (splice->kind | splice->roomy_kind) & (VTX_SPLICE_PADDED | VTX_SPLICE_PADDED_EXACT);
        for (uint32_t done = 0; done < splice->size + (uint32_t)pads;
             done += pads ? splice->size : 16) {
            if (count == VTX_MAX_STRAIGHT_SPLICES || splice->pitch != 0)
                return 0;
            const uint32_t needed =
                straight_move(&program->straight[count++], splice, done, recipe);
            margin = VTX_MAX(margin, needed);
        }
    }
    if (margin == UINT32_MAX || count == 0 ||
        (program->matrix_count > 1 && count > VTX_MAX_SPLICES_BESIDE_MATRICES))
        return 0;
    program->margin = margin;
    return count;
}

bool vtx_assemble_splices(vtx_program *program, const vtx_recipe *recipe) {
    if (recipe->size > sizeof program->constants)
        return false;

    program->size = recipe->size;
    program->stride = recipe->stride;
    program->group_length = 1;
    program->splice_count = program->margin = 0;
    memset(program->constants, 0, recipe->size);
    splicer at;
    at.program = program;
    at.recipe = recipe;
    sort_pieces(&at);
    if (!splice_pieces(&at))
        return false;
    const bool is_mostly_zipped = 3 * zip_splices(program) > program->splice_count;
    vtx_choose_splicers(program, is_mostly_zipped ? 0 : straighten(program, recipe));
    return true;
}
