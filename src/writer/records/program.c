#include "writer/records/program.h"

#include "core/base/arithmetic.h"

#include <string.h>

/* Bytes to pick, and the kind of window that must hold them. */
typedef struct piece {
    uint32_t to, from, size;
    uint32_t readable;
    uint8_t input, fusion;
} piece;

static bool takes_floats(const piece *bytes) {
    return bytes->fusion != VTX_FUSE_NOTHING && bytes->fusion != VTX_FUSE_TRUTH;
}

static bool can_serve(const vtx_shuffle *shuffle, const piece *bytes) {
    const uint32_t position = bytes->from - shuffle->offset;
    return shuffle->input == bytes->input && shuffle->fusion == bytes->fusion &&
           bytes->fusion != VTX_FUSE_PACK && position < VTX_WINDOW &&
           (!takes_floats(bytes) || position % 4 == 0);
}

/* A float that nothing picks is clamped to 1. It may be any bits, and subnormals are slow on some
 * CPUs. */
static vtx_shuffle *insert_shuffle(vtx_program *program, vtx_column *column, vtx_shuffle *place,
                                   const piece *bytes) {
    const uint32_t end = bytes->from + VTX_WINDOW;
    const uint32_t overrun = end > bytes->readable ? end - bytes->readable : 0;
    const uint32_t back = takes_floats(bytes) ? (uint32_t)vtx_round_up(overrun, 4) : overrun;
    if (program->shuffle_count == VTX_MAX_SHUFFLES ||
        back > (bytes->fusion == VTX_FUSE_PACK ? 0 : bytes->from))
        return NULL;
    for (vtx_shuffle *last = &program->shuffles[program->shuffle_count]; last > place; last--)
        *last = last[-1];
    *place = (vtx_shuffle){.lowest = {1, 1, 1, 1},
                           .offset = bytes->from - back,
                           .input = bytes->input,
                           .fusion = bytes->fusion};
    memset(place->pick, VTX_PICK_NOTHING, sizeof place->pick);
    program->shuffle_count++;
    column->shuffle_count++;
    return place;
}

/* The shuffle that has the piece's first byte in its window, in that byte's column. */
static vtx_shuffle *shuffle_for(vtx_program *program, const piece *bytes) {
    vtx_column *column = program->columns;
    vtx_shuffle *shuffle = program->shuffles;
    for (; column < &program->columns[bytes->to / VTX_COLUMN]; column++)
        shuffle += column->shuffle_count;
    for (const vtx_shuffle *end = shuffle + column->shuffle_count;
         shuffle < end && shuffle->fusion <= bytes->fusion; shuffle++)
        if (can_serve(shuffle, bytes))
            return shuffle;
    return insert_shuffle(program, column, shuffle, bytes);
}

/* Picks as much of the piece as the shuffle's window and column hold, and returns how much. */
static uint32_t pick_with(vtx_shuffle *shuffle, const piece *bytes) {
    const uint32_t position = (bytes->from - shuffle->offset) >> (bytes->fusion == VTX_FUSE_HALVE);
    const uint32_t start = bytes->to % VTX_COLUMN;
    const uint32_t room = VTX_MIN(VTX_WINDOW - position, VTX_COLUMN - start);
    const uint32_t length = VTX_MIN(bytes->size, room);
    static const uint8_t ascending[VTX_WINDOW] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                  8, 9, 10, 11, 12, 13, 14, 15};
    memcpy(shuffle->pick + start, ascending + position, length);
    shuffle->fills_half[start / VTX_WINDOW] = true;
    shuffle->fills_half[(start + length - 1) / VTX_WINDOW] = true;
    return length;
}

/* Uses the piece up. Returns the shuffle of its last byte, or NULL if it cannot be picked. */
static vtx_shuffle *pick(vtx_program *program, piece *bytes) {
    for (;;) {
        vtx_shuffle *shuffle = shuffle_for(program, bytes);
        if (!shuffle)
            return NULL;
        const uint32_t length = pick_with(shuffle, bytes);
        bytes->to += length;
        bytes->from += length;
        bytes->size -= length;
        if (bytes->size == 0)
            return shuffle;
        if (takes_floats(bytes))
            return NULL; /* a code across two columns */
    }
}

static void set_normalizing(vtx_shuffle *shuffle, size_t lane, uint32_t scalar) {
    shuffle->lowest[lane] = vtx_type_kind((vtx_type)scalar) == VTX_KIND_SNORM ? -1.0F : 0.0F;
    shuffle->largest_code[lane] = (float)vtx_largest_code(scalar);
}

/* A missing y or z keeps its code of 0, and a missing w its clamp to 1. */
static bool pick_packed(vtx_program *program, const vtx_conversion *conversion, piece *bytes) {
    bytes->size = conversion->to.size;
    vtx_shuffle *shuffle = pick(program, bytes);
    if (!shuffle)
        return false;
    for (size_t i = 0; i < conversion->carried; i++)
        set_normalizing(shuffle, i, conversion->to.scalar);
    shuffle->largest_code[3] = conversion->to.scalar == VTX_SNORM10_10_10_2 ? 1.0F : 3.0F;
    return true;
}

static bool pick_components(vtx_program *program, const vtx_conversion *conversion, piece *bytes) {
    const uint32_t to = bytes->to;
    const uint32_t from = bytes->from;
    for (uint32_t i = 0; i < conversion->carried; i++) {
        const uint32_t component = from + i * conversion->from.unit;
        bytes->to = to + i * conversion->to.unit;
        bytes->from = component;
        bytes->size = VTX_MIN(conversion->to.unit, conversion->from.unit);
        vtx_shuffle *shuffle = pick(program, bytes);
        if (!shuffle)
            return false;
        if (bytes->fusion == VTX_FUSE_NORMALIZE)
            set_normalizing(shuffle, (component - shuffle->offset) / 4, conversion->to.scalar);
    }
    return true;
}

/* False if the conversion needs its chain. Narrowing an integer that fits only picks its low bytes.
 */
static bool choose_fusion(const vtx_conversion *conversion, uint8_t *fusion) {
    const uint32_t resizing = VTX_STEP_BIT(VTX_STEP_WIDEN) | VTX_STEP_BIT(VTX_STEP_NARROW);
    const bool only_encodes =
        (conversion->steps & ~VTX_STEP_BIT(VTX_STEP_FILL)) == VTX_STEP_BIT(VTX_STEP_ENCODE);
    const uint32_t to = conversion->to.scalar;
    if ((conversion->steps & ~resizing) == 0 && conversion->to.unit <= conversion->from.unit)
        *fusion = VTX_FUSE_NOTHING;
    else if (to == VTX_BOOL && conversion->from.scalar == VTX_BOOL && conversion->from.unit == 1 &&
             !conversion->scaled)
        *fusion = VTX_FUSE_TRUTH;
    else if (only_encodes && to >= VTX_UNORM8 && to <= VTX_SNORM16)
        *fusion = VTX_FUSE_NORMALIZE;
    else if (only_encodes && (to == VTX_UNORM10_10_10_2 || to == VTX_SNORM10_10_10_2))
        *fusion = VTX_FUSE_PACK;
    else if (only_encodes && to == VTX_F16)
        *fusion = VTX_FUSE_HALVE;
    else
        return false;
    return true;
}

/* Packed input fills every lane of a flat kernel. Fusing beats that only where it wastes no lane,
 * and the record gets straight-line code. */
static bool is_faster_flat(const vtx_move *move, uint8_t fusion, const vtx_program *program) {
    const bool is_packed = move->own.from_stride == move->conversion.from.size;
    const bool fuses_well =
        fusion == VTX_FUSE_NORMALIZE && move->conversion.carried == 4 && program->column_count == 1;
    return is_packed && move->conversion.only_kernel && !fuses_well;
}

/* Moves that pick from one input share a feed, and so may share a window. */
static uint32_t shared_feed(const vtx_assembly *assembly, const vtx_move *moves,
                            const vtx_move *move) {
    for (uint32_t i = 0; i < assembly->feed_count; i++) {
        const vtx_ends *other = &moves[assembly->feeds[i].move].own;
        if (!assembly->feeds[i].converts && other->from == move->own.from &&
            other->from_stride == move->own.from_stride)
            return i;
    }
    return assembly->feed_count;
}

static bool compile_repetition(vtx_assembly *assembly, const vtx_move *moves, uint32_t index,
                               uint32_t repetition, uint32_t readable) {
    const vtx_move *move = &moves[index];
    piece bytes = {.to = move->to_offset + repetition * move->repeat.to_step,
                   .from = move->from_offset + repetition * move->repeat.from_step,
                   .size = move->copy_size,
                   .readable = readable};
    const bool converts = !choose_fusion(&move->conversion, &bytes.fusion) ||
                          is_faster_flat(move, bytes.fusion, &assembly->program);
    const uint32_t feed = converts ? assembly->feed_count : shared_feed(assembly, moves, move);
    if (feed == VTX_MAX_FEEDS)
        return false;
    if (feed == assembly->feed_count)
        assembly->feeds[assembly->feed_count++] =
            (vtx_feed){index, converts, bytes.from, assembly->scratch_size};
    bytes.input = (uint8_t)feed;
    if (converts) {
        bytes = (piece){bytes.to,       0,           move->conversion.to.size,
                        VTX_ANY_WINDOW, bytes.input, VTX_FUSE_NOTHING};
        assembly->scratch_size += bytes.size;
    }
    if (bytes.size != 0)
        return pick(&assembly->program, &bytes);
    return (bytes.fusion == VTX_FUSE_PACK ? pick_packed : pick_components)(
        &assembly->program, &move->conversion, &bytes);
}

static void compile_constants(vtx_program *program, const vtx_batch *batch) {
    uint8_t record[VTX_MAX_COLUMNS][VTX_COLUMN];
    for (size_t i = 0; i < program->column_count; i++) {
        memset(record[i], 0, VTX_COLUMN);
        program->columns[i].shuffle_count = 0;
    }
    for (const vtx_move *move = batch->moves; move < batch->moves + batch->move_count; move++)
        if (vtx_move_is_constant(move))
            vtx_move_run(move, &(vtx_ends){.to = (uint8_t *)record, .from = move->own.from}, 1,
                         false);
    for (size_t i = 0; i < program->column_count; i++)
        memcpy(program->columns[i].constant, record[i], VTX_COLUMN);
}

bool vtx_assembly_compile(vtx_assembly *assembly, const vtx_batch *batch, uint32_t size,
                          uint32_t readable) {
    vtx_program *program = &assembly->program;
    if (!batch->kernels->choose_builders || size == 0 || size > VTX_MAX_COLUMNS * VTX_COLUMN)
        return false;
    program->size = size;
    program->column_count = (size + VTX_COLUMN - 1) / VTX_COLUMN;
    program->shuffle_count = assembly->feed_count = assembly->scratch_size = 0;
    compile_constants(program, batch);
    for (uint32_t i = 0; i < batch->move_count; i++) {
        const vtx_move *move = &batch->moves[i];
        for (uint32_t repetition = 0;
             !vtx_move_is_constant(move) && repetition < move->repeat.count; repetition++)
            if (!compile_repetition(assembly, batch->moves, i, repetition, readable))
                return false;
    }
    assembly->build = batch->kernels->choose_builders(program);
    return true;
}
