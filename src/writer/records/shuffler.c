/* First each repetition of each move becomes a piece: bytes of one input, for one place in the
 * record. The pieces are then assembled into shuffles or splices. */
#include "writer/records/shuffler.h"

#include "core/base/arithmetic.h"
#include "writer/records/shuffling.h"
#include "writer/records/splicing.h"

#define MOST_STRIDE (1U << 24)

typedef struct piece_list {
    const vtx_record_plan *plan;
    vtx_shuffler *shuffler;
    vtx_recipe recipe;
} piece_list;

static bool is_integer_scalar(uint32_t scalar) {
    return vtx_kind_is_integer(vtx_type_kind((vtx_type)scalar));
}

/* False if the conversion needs a feed. An integer that fits becomes narrower by dropping bytes,
 * and, unless it may be negative, wider by leaving some zero. */
static bool choose_fusion(const vtx_conversion *conversion, uint8_t *fusion) {
    const uint32_t resizing = VTX_STEP_BIT(VTX_STEP_WIDEN) | VTX_STEP_BIT(VTX_STEP_NARROW);
    const bool only_encodes =
        (conversion->steps & ~VTX_STEP_BIT(VTX_STEP_FILL)) == VTX_STEP_BIT(VTX_STEP_ENCODE);
    const uint32_t to = conversion->to.scalar;
    const uint32_t from = conversion->from.scalar;
    if (only_encodes && to >= VTX_UNORM8 && to <= VTX_SNORM16)
        *fusion = VTX_FUSE_NORMALIZE;
    else if (only_encodes && (to == VTX_UNORM10_10_10_2 || to == VTX_SNORM10_10_10_2))
        *fusion = VTX_FUSE_PACK;
    else if (only_encodes && to == VTX_F16)
        *fusion = VTX_FUSE_HALVE;
    else if ((conversion->steps & ~resizing) == 0 &&
             (conversion->to.unit <= conversion->from.unit ||
              vtx_type_kind((vtx_type)from) == VTX_KIND_UINT))
        *fusion = VTX_FUSE_NOTHING;
    else if (from == VTX_BOOL && conversion->from.unit == 1 && !conversion->scaled &&
             conversion->steps == VTX_STEP_BIT(VTX_STEP_PRECISE) &&
             (to == VTX_BOOL || is_integer_scalar(to)))
        *fusion = VTX_FUSE_TRUTH;
    else
        return false;
    return true;
}

/* Without masks, a window would run past a constant's end. And packed input fills every lane of a
 * flat kernel: fusing beats that only where the record gets a mix's straight-line code, and either
 * no lane is wasted or calls may be too small to repay a feed. */
static bool is_better_fed(const vtx_record_plan *plan, const vtx_move *move, uint8_t fusion) {
    const size_t stride = plan->slots[move->slot].stride;
    if (plan->kernels->has_masks)
        return false;
    if (stride == 0 || move->kind == VTX_MOVE_COPY)
        return stride == 0;
    const bool fuses_well = fusion == VTX_FUSE_NORMALIZE && plan->size <= VTX_COLUMN &&
                            (plan->is_kept || move->conversion.carried == 4);
    return stride == move->conversion.from.size && move->conversion.only_kernel && !fuses_well;
}

static bool feed_piece(piece_list *list, const vtx_move *move, vtx_piece *piece) {
    vtx_shuffler *shuffler = list->shuffler;
    const size_t input = list->plan->slot_count + shuffler->feed_count;
    if (shuffler->feed_count == VTX_MAX_FEEDS || input == VTX_MAX_INPUTS ||
        move->size > VTX_MAX_FEED_SIZE - shuffler->feed_size)
        return false;
    shuffler->feeds[shuffler->feed_count++] =
        (vtx_feed){(uint32_t)(move - list->plan->moves), piece->from, shuffler->feed_size};
    shuffler->feed_size += move->size;
    shuffler->needs_float_mode |=
        move->kind == VTX_MOVE_CONVERT && !vtx_only_widens_bools(&move->conversion);
    /* Staging has room for a window past the last value. */
    list->recipe.inputs[input] =
        (vtx_input_shape){.stride = list->plan->slots[move->slot].stride != 0 ? move->size : 0,
                          .size = move->size + (list->recipe.has_masks ? 0 : VTX_WINDOW)};
    *piece = (vtx_piece){.to = piece->to, .size = piece->size, .input = (uint8_t)input};
    return true;
}

static bool add_piece(piece_list *list, const vtx_move *move, uint32_t repetition) {
    if (list->recipe.piece_count == VTX_MAX_PIECES)
        return false;
    vtx_piece *piece = &list->recipe.pieces[list->recipe.piece_count++];
    *piece = (vtx_piece){.to = move->to_offset + repetition * move->repeat.to_step,
                         .from = move->from_offset + repetition * move->repeat.from_step,
                         .size = move->size,
                         .input = (uint8_t)move->slot};
    if (move->kind == VTX_MOVE_FILL) {
        piece->fill = move->fill;
        return true;
    }
    const bool converts = move->kind == VTX_MOVE_CONVERT;
    if (list->shuffler->splices ? converts
                                : (converts && !choose_fusion(&move->conversion, &piece->fusion)) ||
                                      is_better_fed(list->plan, move, piece->fusion))
        return feed_piece(list, move, piece);
    piece->conversion = converts ? &move->conversion : NULL;
    list->shuffler->needs_float_mode |=
        vtx_fusion_takes_floats(piece->fusion) && !list->recipe.has_masks;
    return true;
}

static bool list_pieces(piece_list *list) {
    const vtx_record_plan *plan = list->plan;
    for (size_t i = 0; i < plan->slot_count; i++) {
        if (plan->slots[i].stride > MOST_STRIDE || plan->slots[i].size > MOST_STRIDE)
            return false;
        list->recipe.inputs[i] =
            (vtx_input_shape){(uint32_t)plan->slots[i].stride, plan->slots[i].size};
    }
    for (const vtx_move *move = plan->moves; move < plan->moves + plan->move_count; move++)
        for (uint32_t repetition = 0; repetition < move->repeat.count; repetition++)
            if (!add_piece(list, move, repetition))
                return false;
    return true;
}

bool vtx_compile_shuffler(vtx_shuffler *shuffler, const vtx_record_plan *plan, size_t stride,
                          bool splices) {
    if (plan->size == 0 || stride > MOST_STRIDE || plan->slot_count > VTX_MAX_INPUTS)
        return false;
    piece_list list;
    list.plan = plan;
    list.shuffler = shuffler;
    list.recipe.piece_count = 0;
    list.recipe.size = plan->size;
    list.recipe.stride = (uint32_t)stride;
    list.recipe.is_whole = plan->access == VTX_ACCESS_WRITE;
    list.recipe.has_masks = plan->kernels->has_masks && !splices;
    shuffler->feed_count = shuffler->feed_size = 0;
    shuffler->splices = splices;
    shuffler->needs_float_mode = false;
    if (!list_pieces(&list))
        return false;
    if (splices)
        return vtx_assemble_splices(&shuffler->program, &list.recipe);
    if (!vtx_assemble_shuffles(&shuffler->program, &list.recipe))
        return false;
    plan->kernels->choose_builders(&shuffler->program);
    return true;
}
