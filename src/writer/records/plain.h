/* A short cut past binding and the planner, for what nearly every source is: one value of a member
 * that its name alone finds, copied or encoded from floats. Its moves are the planner's. */
#ifndef VTX_WRITER_RECORDS_PLAIN_H
#define VTX_WRITER_RECORDS_PLAIN_H

#include "core/layout/path.h"
#include "writer/records/binding.h"
#include "writer/records/planner.h"

#define VTX_MOST_PLAIN_MOVES 2

/* Sources mostly come in the order of their members, so the one at `guess` is tried first. */
static inline const vtx_member *vtx_guess_member(const vtx_layout *layout, const char *name,
                                                 size_t guess) {
    if (guess < layout->member_count) {
        const char *own = layout->members[guess].name;
        size_t i = 0;
        while (own[i] == name[i] && own[i] != '\0')
            i++;
        if (own[i] == name[i])
            return &layout->members[guess];
    }
    return vtx_member_named(layout, name, strlen(name));
}

/* The size of a source of floats that needs only encoding, and a w of 1 if it lacks one; else 0. */
static inline uint32_t vtx_encoded_size(const vtx_member *member, const vtx_source *source) {
    const uint32_t to = vtx_scalar_bits(member->type);
    const uint32_t given = vtx_row_bits(source->type) + 1;
    const uint32_t stored = to >= VTX_UNORM10_10_10_2 ? 4 : vtx_row_bits(member->type) + 1;
    const bool encodes = to == VTX_F16 || (to >= VTX_UNORM8 && to <= VTX_SNORM10_10_10_2);
    const bool is_plain = encodes && vtx_column_bits(member->type) == 0 &&
                          ((uint32_t)source->type & ~0x300U) == VTX_F32 &&
                          (given == stored || (given == 3 && stored == 4)) &&
                          vtx_is_one_bare_value(member, source);
    return is_plain ? 4 * given : 0;
}

static inline vtx_move *vtx_next_plain_move(vtx_planner *planner, vtx_move_kind kind, uint32_t to,
                                            uint32_t from, uint32_t size) {
    vtx_move *move = &planner->memory.moves[planner->plan.move_count++];
    *move = (vtx_move){.to_offset = to,
                       .from_offset = from,
                       .repeat = {.count = 1},
                       .size = size,
                       .slot = (uint16_t)(planner->plan.slot_count - 1),
                       .kind = (uint8_t)kind};
    planner->plan.written += size;
    return move;
}

/* Adds the moves of a source that has a vtx_encoded_size, and starts at `from` in its stream. */
static inline void vtx_plan_encoding(vtx_planner *planner, const vtx_member *member,
                                     uint32_t given_size, uint32_t from) {
    const vtx_type scalar = (vtx_type)vtx_scalar_bits(member->type);
    const uint8_t given = (uint8_t)(given_size / 4);
    const uint8_t unit = vtx_scalars[scalar].size;
    const bool is_packed = vtx_type_is_packed(scalar);
    const uint8_t size = is_packed ? unit : (uint8_t)(unit * given);
    vtx_conversion *conversion =
        &vtx_next_plain_move(planner, VTX_MOVE_CONVERT, member->offset, from, size)->conversion;
    conversion->to = (vtx_encoding){(uint8_t)scalar, is_packed ? 4 : given, size, unit, false};
    conversion->from = (vtx_encoding){VTX_F32, given, (uint8_t)given_size, 4, false};
    vtx_conversion_prepare_encoding(conversion, planner->plan.kernels);
    planner->plan.converts = true;
    if (!is_packed && given <= vtx_row_bits(member->type)) {
        vtx_move *w = vtx_next_plain_move(planner, VTX_MOVE_FILL, member->offset + size, 0, unit);
        memcpy(w->fill, vtx_one_of(scalar, unit), sizeof w->fill);
    }
}

#endif
