#include "writer/records/shuffling.h"

#include "core/base/arithmetic.h"

#include "writer/kernels/strided.h"

#include <string.h>

/* The column that is being filled. */
typedef struct assembler {
    vtx_program *program;
    const vtx_recipe *recipe;
    uint32_t window;
    vtx_column *column;
    uint32_t start, end; /* of its bytes in the group */
    uint32_t first_shuffle;
} assembler;

/* A piece in one record of the group. */
typedef struct placed_piece {
    const vtx_piece *piece;
    uint32_t to, from;
    uint32_t record_start;  /* in the input */
    const uint8_t *pattern; /* of a value: its picks, were it at the start of its window */
} placed_piece;

static uint64_t bit_run(uint32_t first, uint32_t count) {
    return (count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX) << first;
}

/* Small records share a column, as far as one window holds their input. */
static void choose_group(vtx_program *program, const vtx_recipe *recipe) {
    const uint32_t window = recipe->has_masks ? VTX_MASKED_WINDOW : VTX_WINDOW;
    uint32_t widest = 1; /* stride of those inputs that have several records in a window */
    bool has_wider = false;
    bool has_narrower = false;
    bool fuses = false;
    bool has_one_input = true;
    for (size_t i = 0; i < recipe->piece_count; i++) {
        const vtx_piece *piece = &recipe->pieces[i];
        const uint32_t stride = piece->fill ? 0 : recipe->inputs[piece->input].stride;
        has_wider |= stride > window / 2;
        has_narrower |= !piece->fill && stride <= window / 2;
        widest = stride <= window / 2 ? VTX_MAX(widest, stride) : widest;
        fuses |= piece->fusion != VTX_FUSE_NOTHING;
        has_one_input &= piece->input == recipe->pieces->input;
    }
    program->column_size = recipe->has_masks ? VTX_MASKED_WINDOW : VTX_COLUMN;
    const uint32_t in_one = VTX_MAX(program->column_size / recipe->stride, 1);
    if (!has_narrower) {
        program->group_length = 1;
        return;
    }
    if (!recipe->has_masks) {
        const bool shares = !has_wider && recipe->stride == recipe->size;
        program->group_length =
            shares ? VTX_MIN(in_one, (has_one_input + 1U) * window / widest) : 1;
        return;
    }
    /* A second register pays if it takes a third more records for the same loads and conversions.
     */
    const uint32_t in_two = VTX_MIN(2 * window / recipe->stride, window / widest);
    const bool takes_two = !has_wider && 3 * in_two + fuses > 4 * in_one;
    program->column_size <<= takes_two;
    program->group_length = takes_two ? in_two : VTX_MIN(in_one, window / widest);
}

static bool can_serve(const assembler *at, const vtx_shuffle *shuffle, const placed_piece *placed,
                      uint32_t size) {
    const vtx_piece *piece = placed->piece;
    const uint32_t position = placed->from - shuffle->offset;
    if (shuffle->input != piece->input || shuffle->fusion != piece->fusion ||
        position > at->window - size)
        return false;
    if (!vtx_fusion_takes_floats(piece->fusion))
        return true;
    if (position % 4 != 0 || shuffle->scalar != piece->conversion->to.scalar)
        return false;
    /* Vectors to pack must lie in order, and be alike. */
    return piece->fusion != VTX_FUSE_PACK ||
           (shuffle->vectors < at->window / 16 && shuffle->loaded >> position == 0 &&
            shuffle->components == piece->conversion->carried);
}

/* With masks, a window starts with its record if it can, to serve the most pieces. Without, it
 * ends within the group's input if it can, so that it needs no margin. */
static uint32_t window_offset(const assembler *at, const placed_piece *placed, uint32_t size) {
    const vtx_piece *piece = placed->piece;
    const uint32_t unit = vtx_fusion_takes_floats(piece->fusion) ? 4 : 1;
    if (at->recipe->has_masks) {
        const uint32_t span = piece->conversion ? size : VTX_MAX(size, piece->size);
        const uint32_t start = placed->record_start + (piece->from & (unit - 1));
        return piece->from + span <= at->window ? start : placed->from;
    }
    const vtx_input_shape input = at->recipe->inputs[piece->input];
    const uint32_t readable = (at->program->group_length - 1) * input.stride + input.size;
    const uint32_t excess = VTX_MAX(placed->from + VTX_WINDOW, readable) - readable;
    const uint32_t back = (excess + unit - 1) & ~(unit - 1);
    const bool can_move = back <= placed->from && back + size <= VTX_WINDOW;
    return can_move && piece->fusion != VTX_FUSE_PACK ? placed->from - back : placed->from;
}

/* A float that nothing picks is clamped to 1. It may be any bits, and subnormals are slow on some
 * CPUs. */
static vtx_shuffle *add_shuffle(const assembler *at, const placed_piece *placed, uint32_t offset) {
    vtx_program *program = at->program;
    const vtx_piece *piece = placed->piece;
    const vtx_input_shape input = at->recipe->inputs[piece->input];
    const uint32_t index = program->shuffle_count;
    if (index == VTX_MAX_SHUFFLES || (index + 1) * program->column_size > sizeof program->picks)
        return NULL;
    vtx_shuffle *shuffle = &program->shuffles[program->shuffle_count++];
    *shuffle = (vtx_shuffle){.lowest = {1, 1, 1, 1},
                             .offset = offset,
                             .stride = input.stride,
                             .room = (int32_t)input.size - (int32_t)offset,
                             .input = piece->input,
                             .fusion = piece->fusion};
    for (uint32_t i = 0; i < program->column_size; i += VTX_COLUMN)
        memset(program->picks + index * program->column_size + i, VTX_PICK_NOTHING, VTX_COLUMN);
    at->column->shuffle_count++;
    return shuffle;
}

/* A shuffle of this column whose window has the `size` bytes at placed->from. NULL if the program
 * is full. */
static VTX_ALWAYS_INLINE vtx_shuffle *shuffle_for(const assembler *at, const placed_piece *placed,
                                                  uint32_t size) {
    for (uint32_t i = at->program->shuffle_count; i-- > at->first_shuffle;)
        if (can_serve(at, &at->program->shuffles[i], placed, size))
            return &at->program->shuffles[i];
    return add_shuffle(at, placed, window_offset(at, placed, size));
}

/* The shuffle's picks for the group's bytes from `to` up to `end`, which it will now fill. */
static uint8_t *claim_picks(const assembler *at, vtx_shuffle *shuffle, uint32_t to, uint32_t end) {
    const size_t index = (size_t)(shuffle - at->program->shuffles);
    shuffle->halves |=
        (uint8_t)((to < at->start + VTX_WINDOW) | (end > at->start + VTX_WINDOW) << 1);
    return at->program->picks + index * at->program->column_size + (to - at->start);
}

#define FOUR_FROM(n) n, (n) + 1, (n) + 2, (n) + 3
#define SIXTEEN_FROM(n) FOUR_FROM(n), FOUR_FROM((n) + 4), FOUR_FROM((n) + 8), FOUR_FROM((n) + 12)

static const uint8_t ascending_picks[VTX_MASKED_WINDOW] = {SIXTEEN_FROM(0), SIXTEEN_FROM(16),
                                                           SIXTEEN_FROM(32), SIXTEEN_FROM(48)};

static bool pick_copy(const assembler *at, placed_piece placed) {
    const uint32_t end = VTX_MIN(placed.to + placed.piece->size, at->end);
    const uint32_t skipped = VTX_MAX(placed.to, at->start) - placed.to;
    placed.to += skipped;
    placed.from += skipped;
    if (!at->recipe->has_masks && end - placed.to == VTX_COLUMN) {
        at->column->is_verbatim = true;
        return add_shuffle(at, &placed, placed.from);
    }
    while (placed.to < end) {
        vtx_shuffle *shuffle = shuffle_for(at, &placed, 1);
        if (!shuffle)
            return false;
        const uint32_t position = placed.from - shuffle->offset;
        const uint32_t length = VTX_MIN(end - placed.to, at->window - position);
        uint8_t *picks = claim_picks(at, shuffle, placed.to, placed.to + length);
        vtx_copy_small(picks, ascending_picks + position, length);
        shuffle->loaded |= bit_run(position, length);
        placed.to += length;
        placed.from += length;
    }
    return true;
}

/* Tells the shuffle what its floats from `position` on become. In a packed word, a y or z that is
 * missing keeps its code of 0, and a missing w its clamp to 1. */
static void set_conversion(const assembler *at, vtx_shuffle *shuffle,
                           const vtx_conversion *conversion, uint32_t position) {
    const uint8_t scalar = conversion->to.scalar;
    const bool is_signed =
        scalar == VTX_SNORM8 || scalar == VTX_SNORM16 || scalar == VTX_SNORM10_10_10_2;
    const float largest_code = (float)vtx_largest_code(scalar);
    const uint32_t first = at->recipe->has_masks ? 0 : position / 4;
    const uint32_t end = at->recipe->has_masks ? 4 : first + conversion->carried;
    for (uint32_t lane = first; lane < end; lane++) {
        shuffle->lowest[lane] = is_signed ? -1.0F : -0.0F;
        shuffle->largest_code[lane] = largest_code;
    }
    if (shuffle->fusion == VTX_FUSE_PACK)
        shuffle->largest_code[3] = is_signed ? 1.0F : 3.0F;
    shuffle->scalar = scalar;

    shuffle->components = conversion->carried;
}

#define MOST_VALUE_SIZE 32

/* Bytes that a wider integer gains are left zero. */
static void find_pattern(uint8_t pattern[MOST_VALUE_SIZE], const vtx_piece *piece) {
    const uint32_t unit = piece->conversion->to.unit;
    const uint32_t step = piece->conversion->from.unit >> (piece->fusion == VTX_FUSE_HALVE);
    const uint32_t unit_bits = vtx_lowest_bit(unit);
    memset(pattern, 0, MOST_VALUE_SIZE);
    for (uint32_t i = 0; i < piece->size; i++) {
        const uint32_t byte = i & (unit - 1);
        pattern[i] = byte < step ? (uint8_t)((i >> unit_bits) * step + byte) : VTX_PICK_NOTHING;
    }
}

static bool pick_value(const assembler *at, const placed_piece *placed) {
    const vtx_conversion *conversion = placed->piece->conversion;
    const uint32_t fusion = placed->piece->fusion;
    vtx_shuffle *shuffle = shuffle_for(at, placed, conversion->from.size);
    if (!shuffle)
        return false;
    const uint32_t position = placed->from - shuffle->offset;
    /* Where the fusion leaves the value. Added to VTX_PICK_NOTHING, that still picks nothing. */
    const uint32_t first =
        fusion == VTX_FUSE_PACK ? 16U * shuffle->vectors : position >> (fusion == VTX_FUSE_HALVE);
    const uint32_t to = VTX_MAX(placed->to, at->start);
    const uint32_t end = VTX_MIN(placed->to + placed->piece->size, at->end);
    uint8_t picks[MOST_VALUE_SIZE];
    for (size_t i = 0; i < MOST_VALUE_SIZE; i++)
        picks[i] = (uint8_t)(placed->pattern[i] + first);
    memcpy(claim_picks(at, shuffle, to, end), picks + (to - placed->to), end - to);
    shuffle->loaded |= bit_run(position, conversion->from.size);
    if (vtx_fusion_takes_floats(fusion)) {
        if (shuffle->vectors++ == 0 || !at->recipe->has_masks)
            set_conversion(at, shuffle, conversion, position);
        shuffle->floats |= (uint16_t)(((1U << conversion->carried) - 1) << position / 4);
    }
    return true;
}

/* Has the column store those of the `size` bytes at `to` that are in it. */
static void mark_stored(const assembler *at, uint32_t to, uint32_t size) {
    for (uint32_t i = 0, base = at->start; base < at->end; i++, base += VTX_MASKED_WINDOW) {
        const uint32_t first = VTX_MAX(to, base);
        const uint32_t end = VTX_MIN(to + size, base + VTX_MASKED_WINDOW);
        if (first < end)
            at->column->stored[i] |= bit_run(first - base, end - first);
    }
}

static bool place_piece(const assembler *at, const vtx_piece *piece, const uint8_t *pattern,
                        uint32_t record) {
    const uint32_t record_start = record * at->recipe->inputs[piece->input].stride;
    const placed_piece placed = {piece, record * at->recipe->stride + piece->to,
                                 record_start + piece->from, record_start, pattern};
    if (placed.to >= at->end || placed.to + piece->size <= at->start)
        return true;
    if (!at->recipe->is_whole)
        mark_stored(at, placed.to, piece->size);
    if (!piece->fill)
        return piece->conversion ? pick_value(at, &placed) : pick_copy(at, placed);
    uint8_t *constants =
        at->program->constants + (at->program->column_count - 1) * at->program->column_size;
    for (uint32_t i = VTX_MAX(placed.to, at->start); i < VTX_MIN(placed.to + piece->size, at->end);
         i++)
        constants[i - at->start] = piece->fill[i - placed.to];
    return true;
}

/* The bytes of input from a piece in a group's first record to its end in the last. */
static uint32_t span_in_group(const assembler *at, const vtx_piece *piece) {
    return (at->program->group_length - 1) * at->recipe->inputs[piece->input].stride +
           (piece->conversion ? piece->conversion->from.size : piece->size);
}

/* Whether place_in_group can take the piece. A group of several records is one column. */
static bool has_one_window(const assembler *at, const vtx_piece *piece) {
    return at->program->group_length > 1 && !piece->fill && piece->fusion != VTX_FUSE_PACK &&
           piece->size <= VTX_WINDOW && span_in_group(at, piece) <= at->window &&
           (piece->fusion == VTX_FUSE_NOTHING ||
            (at->recipe->has_masks && at->recipe->inputs[piece->input].stride % 4 == 0));
}

/* What place_piece does for each record, with one search for a shuffle. Compiling is a large part
 * of a call of a thousand small records. */
static bool place_in_group(const assembler *at, const vtx_piece *piece, const uint8_t *pattern) {
    const vtx_conversion *conversion = piece->conversion;
    const placed_piece first = {piece, piece->to, piece->from, 0, pattern};
    vtx_shuffle *shuffle = shuffle_for(at, &first, span_in_group(at, piece));
    if (!shuffle)
        return false;
    const uint32_t length = at->program->group_length;
    const uint32_t to_stride = at->recipe->stride;
    const uint32_t from_stride = shuffle->stride;
    const uint32_t size = piece->size;
    const uint32_t halving = piece->fusion == VTX_FUSE_HALVE;
    const uint64_t bytes = bit_run(0, conversion ? conversion->from.size : size);
    const uint32_t start = piece->from - shuffle->offset;
    uint8_t *to = claim_picks(at, shuffle, piece->to, piece->to + (length - 1) * to_stride + size);
    uint64_t loaded = 0;
    uint32_t floats = 0;
    for (uint32_t i = 0, position = start; i < length;
         i++, position += from_stride, to += to_stride) {
        uint8_t picks[VTX_MASKED_WINDOW];
        for (size_t k = 0; k < VTX_WINDOW; k++)
            picks[k] = (uint8_t)(pattern[k] + (position >> halving));
        vtx_copy_small(to, picks, size);
        loaded |= bytes << position;
        floats |= 1U << position / 4;
    }
    shuffle->loaded |= loaded;
    for (uint32_t i = 0; !at->recipe->is_whole && i < length; i++)
        mark_stored(at, i * to_stride + piece->to, size);
    if (conversion && vtx_fusion_takes_floats(piece->fusion)) {
        set_conversion(at, shuffle, conversion, start);
        for (uint32_t i = 0; i < conversion->carried; i++)
            shuffle->floats |= (uint16_t)(floats << i);
    }
    return true;
}

static bool place_pieces(const assembler *at, bool fused) {
    const vtx_recipe *recipe = at->recipe;
    const uint32_t length = at->program->group_length;
    for (const vtx_piece *piece = recipe->pieces; piece < recipe->pieces + recipe->piece_count;
         piece++) {
        if ((piece->fusion != VTX_FUSE_NOTHING) != fused || piece->to >= at->end ||
            (length == 1 && piece->to + piece->size <= at->start))
            continue;
        uint8_t pattern[MOST_VALUE_SIZE];
        if (piece->conversion)
            find_pattern(pattern, piece);
        const bool is_shared = has_one_window(at, piece);
        if (is_shared && !place_in_group(at, piece, piece->conversion ? pattern : ascending_picks))
            return false;
        for (uint32_t i = 0; !is_shared && i < length; i++)
            if (!place_piece(at, piece, pattern, i))
                return false;
    }
    return true;
}

static bool add_column(vtx_program *program, const vtx_recipe *recipe, uint32_t start) {
    const uint32_t index = program->column_count++;
    if (program->column_count * program->column_size > sizeof program->constants)
        return false;
    const assembler at = {program,
                          recipe,
                          recipe->has_masks ? VTX_MASKED_WINDOW : VTX_WINDOW,
                          &program->columns[index],
                          start,
                          start + program->column_size,
                          program->shuffle_count};
    *at.column = (vtx_column){.offset = start};
    for (uint32_t i = 0; i < program->column_size; i += VTX_COLUMN)
        memset(program->constants + index * program->column_size + i, 0, VTX_COLUMN);
    const uint32_t joined = recipe->size == recipe->stride ? program->group_length : 1;
    for (uint32_t i = 0; recipe->is_whole && recipe->has_masks && i < program->group_length;
         i += joined)
        mark_stored(&at, i * recipe->stride, joined * recipe->size);
    return place_pieces(&at, false) && place_pieces(&at, true);
}

/* An update of single records has columns only where it has pieces. */
static uint32_t next_column_start(const vtx_program *program, const vtx_recipe *recipe,
                                  uint32_t least) {
    if (recipe->is_whole || program->group_length > 1)
        return least;
    uint32_t start = recipe->size;
    for (size_t i = 0; i < recipe->piece_count; i++)
        if (recipe->pieces[i].to + recipe->pieces[i].size > least)
            start = VTX_MIN(start, VTX_MAX(recipe->pieces[i].to, least));
    return start;
}

/* How many records must follow a group, for `excess` bytes past its first record to exist. */
static uint32_t records_after(const vtx_program *program, int32_t excess, uint32_t stride) {
    const uint32_t records = excess > 0 ? ((uint32_t)excess + stride - 1) / stride : 0;
    return records - VTX_MIN(records, program->group_length - 1);
}

static void find_margins(vtx_program *program) {
    program->load_margin = 0;
    for (uint32_t i = 0; i < program->shuffle_count; i++) {
        const vtx_shuffle *shuffle = &program->shuffles[i];
        const uint32_t margin = records_after(program, VTX_WINDOW - shuffle->room, shuffle->stride);
        program->load_margin = VTX_MAX(program->load_margin, margin);
    }
    const int32_t excess = (int32_t)(program->column_count * VTX_COLUMN - program->size);
    const uint32_t store_margin = records_after(program, excess, program->stride);
    program->margin = VTX_MAX(program->load_margin, store_margin);
}

bool vtx_assemble_shuffles(vtx_program *program, const vtx_recipe *recipe) {
    program->size = recipe->size;
    program->stride = recipe->stride;
    program->column_count = program->shuffle_count = 0;
    choose_group(program, recipe);
    const uint32_t end = (program->group_length - 1) * recipe->stride + recipe->size;
    for (uint32_t start = next_column_start(program, recipe, 0); start < end;
         start = next_column_start(program, recipe, start + program->column_size))
        if (!add_column(program, recipe, start))
            return false;
    if (!recipe->has_masks)
        find_margins(program);
    return true;
}
