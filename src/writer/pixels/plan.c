/* Chooses the steps. There are four ways, from the quickest:
 *
 *   codes     among 8-bit unorm and sRGB, or among 16-bit unorm, where the codes are copied
 *   repack    between small unorm pixels of one word, such as RGBA8 and 565
 *   rescale   between other normalized formats, where convert/ lacks one or alpha applies
 *   values    everything else, through convert/
 */
#include "writer/pixels/plan.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "writer/convert/swizzle.h"
#include "writer/kernels/endian.h"

/* The pixels after the steps so far. */
typedef struct pixel_planner {
    vtx_pixel_plan *plan;
    vtx_pixel_layout to, from;
    vtx_type type;  /* of each slot, or of the whole pixel */
    uint32_t count; /* of slots */
    /* For r, g, b and a of the output: the slot that holds it, VTX_PICK_ZERO or VTX_PICK_ONE. */
    uint8_t slots[4];
} pixel_planner;

static const uint8_t rgba_order[4] = {0, 1, 2, 3};

static vtx_pixel_step *add_pixel_step(pixel_planner *planner, vtx_pixel_operation operation,
                                      uint32_t size) {
    vtx_pixel_plan *plan = planner->plan;
    vtx_pixel_step *step = &plan->steps[plan->step_count++];
    step->operation = operation;
    step->size = (uint8_t)size;
    plan->widest = VTX_MAX(plan->widest, step->size);
    return step;
}

/* Makes pixels of `count` slots, of which slot i is picks[i]. */
static void pick_slots(pixel_planner *planner, const uint8_t *picks, uint32_t count) {
    if (count == planner->count && memcmp(picks, rgba_order, count) == 0)
        return;
    const uint32_t unit = vtx_scalar_size(planner->type, VTX_RULES_HOST);
    vtx_pixel_step *step = add_pixel_step(planner, VTX_PIXELS_REORDER, count * unit);
    vtx_plan_reordering(&step->with.reordering, planner->type, unit, planner->count, picks, count);
    planner->count = count;
}

static void note_order(pixel_planner *planner, const uint8_t *components, uint32_t count) {
    for (uint32_t slot = 0; slot < count; slot++)
        planner->slots[components[slot]] = (uint8_t)slot;
    planner->count = count;
}

/* Leaves just these components of the output, in this order. */
static void arrange(pixel_planner *planner, const uint8_t *components, uint32_t count) {
    uint8_t picks[4] = {0};
    for (uint32_t slot = 0; slot < count; slot++)
        picks[slot] = planner->slots[components[slot]];
    pick_slots(planner, picks, count);
    note_order(planner, components, count);
}

static void convert_slots(pixel_planner *planner, vtx_type type) {
    if (type == planner->type)
        return;
    vtx_conversion conversion = {
        .to = vtx_encoding_of(type, planner->count, VTX_RULES_HOST),
        .from = vtx_encoding_of(planner->type, planner->count, VTX_RULES_HOST)};
    vtx_conversion_prepare(&conversion);
    planner->plan->may_not_fit |= conversion.may_not_fit;
    add_pixel_step(planner, VTX_PIXELS_CONVERT, conversion.to.size)->with.conversion = conversion;
    planner->type = type;
}

/* Alpha applies to four slots with alpha last. The destination's own order saves a step. */
static const uint8_t *order_for_alpha(const pixel_planner *planner) {
    return planner->to.count == 4 && planner->to.components[3] == 3 ? planner->to.components
                                                                    : rgba_order;
}

/* On four slots of VTX_UNORM8, VTX_F32 or VTX_F64; or of VTX_UNORM16, to multiply. */
static void apply_alpha(pixel_planner *planner) {
    const vtx_pixel_kernels *kernels = &planner->plan->kernels->pixels;
    const bool divides = planner->plan->alpha == VTX_ALPHA_DIVIDE;
    if (planner->type == VTX_F64)
        add_pixel_step(planner, VTX_PIXELS_DOUBLE_ALPHA, 32);
    else if (planner->type == VTX_F32)
        add_pixel_step(planner, VTX_PIXELS_ALPHA, 16)->with.alpha_kernel =
            divides ? kernels->divide_floats : kernels->multiply_floats;
    else if (planner->type == VTX_UNORM16)
        add_pixel_step(planner, VTX_PIXELS_ALPHA, 8)->with.alpha_kernel = kernels->multiply_shorts;
    else
        add_pixel_step(planner, VTX_PIXELS_ALPHA, 4)->with.alpha_kernel =
            divides ? kernels->divide_bytes : kernels->multiply_bytes;
}

/* convert/ has sRGB of three and of four slots, so narrower pixels repeat their first slot. */
static vtx_type widen_for_srgb(pixel_planner *planner) {
    if (planner->count < 3)
        pick_slots(planner, (const uint8_t[]){0, (uint8_t)(planner->count - 1), 0}, 3);
    return planner->count == 4 ? VTX_SRGB8X4 : VTX_SRGB8X3;
}

static void decode_srgb(pixel_planner *planner, vtx_type type) {
    planner->type = widen_for_srgb(planner);
    convert_slots(planner, type);
}

static void encode_srgb(pixel_planner *planner) {
    convert_slots(planner, widen_for_srgb(planner));
    planner->type = VTX_UNORM8;
}

/* Where either side is sRGB, so are the codes of both. */
static void plan_codes(pixel_planner *planner) {
    if (planner->plan->alpha != VTX_ALPHA_KEEP) {
        const bool is_srgb = planner->to.is_srgb || planner->from.is_srgb;
        arrange(planner, order_for_alpha(planner), 4);
        if (is_srgb)
            decode_srgb(planner, VTX_F32);
        apply_alpha(planner);
        if (is_srgb)
            encode_srgb(planner);
    }
    arrange(planner, planner->to.components, planner->to.count);
}

static bool is_repackable(const vtx_pixel_layout *layout) {
    return layout->kind == VTX_KIND_UNORM && layout->size <= 4 && layout->channels[0].bits <= 10;
}

/* Where a channel starts when the whole pixel is loaded as one word of `size` bytes. */
static uint8_t shift_in_pixel(const vtx_pixel_layout *layout, uint32_t slot, uint32_t size) {
    const vtx_channel channel = layout->channels[slot];
    const uint32_t byte =
        vtx_host_is_big_endian() ? size - layout->word - channel.offset : channel.offset;
    return (uint8_t)(8 * byte + channel.shift);
}

/* Pixels of three bytes get a fourth on the way. */
static void plan_repack(pixel_planner *planner) {
    const vtx_pixel_layout *to = &planner->to;
    const vtx_pixel_layout *from = &planner->from;
    vtx_repacking fields = {.to_size = to->size == 3 ? 4 : to->size,
                            .from_size = from->size == 3 ? 4 : from->size};
    for (uint32_t slot = 0; slot < to->count; slot++) {
        const uint32_t pick = planner->slots[to->components[slot]];
        const uint32_t largest = (1U << to->channels[slot].bits) - 1;
        fields.to_shift[slot] = shift_in_pixel(to, slot, fields.to_size);
        if (pick == VTX_PICK_ONE)
            fields.fill |= largest << fields.to_shift[slot];
        if (pick >= VTX_PICK_ZERO)
            continue;
        fields.from_shift[slot] = shift_in_pixel(from, pick, fields.from_size);
        fields.from_mask[slot] = (1U << from->channels[pick].bits) - 1;
        fields.ratio[slot] = (float)largest / (float)fields.from_mask[slot];
    }
    if (from->size == 3)
        pick_slots(planner, (const uint8_t[]){0, 1, 2, VTX_PICK_ZERO}, 4);
    add_pixel_step(planner, VTX_PIXELS_REPACK, fields.to_size)->with.repacking = fields;
    planner->type = VTX_UNORM8;
    planner->count = 4;
    if (to->size == 3)
        pick_slots(planner, rgba_order, 3);
}

static vtx_fields fields_like(const vtx_pixel_layout *layout, uint32_t count) {
    return (vtx_fields){.size = layout->size,
                        .word = layout->word,
                        .count = (uint8_t)count,
                        .is_signed =
                            layout->kind == VTX_KIND_SNORM || layout->kind == VTX_KIND_SINT};
}

/* From the source's pixels to the codes of these components of the output. */
static void unpack_codes(pixel_planner *planner, const uint8_t *components, uint32_t count) {
    vtx_fields *fields = &planner->plan->unpacked;
    *fields = fields_like(&planner->from, count);
    for (uint32_t slot = 0; slot < count; slot++) {
        const uint32_t pick = planner->slots[components[slot]];
        fields->channels[slot] = pick < VTX_PICK_ZERO
                                     ? planner->from.channels[pick]
                                     : (vtx_channel){.shift = pick == VTX_PICK_ONE};
    }
    add_pixel_step(planner, VTX_PIXELS_UNPACK, 4 * count);
    note_order(planner, components, count);
    planner->type = VTX_I32;
}

static void note_packed_fields(pixel_planner *planner) {
    vtx_fields *fields = &planner->plan->packed;
    *fields = fields_like(&planner->to, planner->to.count);
    memcpy(fields->channels, planner->to.channels, sizeof fields->channels);
}

/* Rescaling wants alpha in slot 3, and makes the destination's slots from the first ones. Packing
 * one word does not care for their order. */
static void plan_rescale(pixel_planner *planner) {
    vtx_pixel_layout *to = &planner->to;
    uint8_t order[4] = {3, 3, 3, 3};
    if (to->count == 4 && to->components[0] == 3) {
        const vtx_channel alpha = to->channels[0];
        to->channels[0] = to->channels[3];
        to->channels[3] = alpha;
        to->components[0] = to->components[3];
        to->components[3] = 3;
    }
    memcpy(order, to->components, to->count);
    unpack_codes(planner, order, planner->plan->alpha == VTX_ALPHA_KEEP ? to->count : 4);
    note_packed_fields(planner);
    add_pixel_step(planner, VTX_PIXELS_RESCALE, 4U * to->count);
    add_pixel_step(planner, VTX_PIXELS_PACK, to->size);
}

/* Leaves the source's values in slots of a plain scalar. */
static void load_values(pixel_planner *planner, vtx_type real) {
    const vtx_pixel_layout *to = &planner->to;
    const bool has_alpha = planner->plan->alpha != VTX_ALPHA_KEEP;
    if (planner->from.is_srgb) {
        decode_srgb(planner, real);
    } else if (vtx_type_is_packed(planner->type)) {
        convert_slots(planner, real);
    } else if (planner->type == VTX_TYPE_NONE) {
        unpack_codes(planner, has_alpha ? order_for_alpha(planner) : to->components,
                     has_alpha ? 4 : to->count);
        if (vtx_kind_is_integer(planner->from.kind))
            return;
        const bool rounds_again = !has_alpha && to->kind == VTX_KIND_FLOAT && to->type != VTX_F32;
        add_pixel_step(planner, VTX_PIXELS_TO_FLOATS, (real == VTX_F64 ? 8 : 4) * planner->count)
            ->with.quotient = real == VTX_F64 ? VTX_QUOTIENT_F64
                              : rounds_again  ? VTX_QUOTIENT_ODD_F32
                                              : VTX_QUOTIENT_F32;
        planner->type = real;
    }
}

static void store_fields(pixel_planner *planner) {
    const bool are_integers = vtx_kind_is_integer(planner->to.kind);
    note_packed_fields(planner);
    convert_slots(planner, are_integers ? VTX_I32 : VTX_F32);
    planner->plan->may_not_fit |= are_integers;
    if (!are_integers)
        add_pixel_step(planner, VTX_PIXELS_TO_CODES, 4 * planner->count);
    add_pixel_step(planner, VTX_PIXELS_PACK, planner->to.size);
}

/* 565, 4444 and the like. */
static bool is_small_word(const vtx_pixel_layout *layout) {
    return layout->type == VTX_TYPE_NONE && layout->channels[0].bits < 8;
}

static void store_small_word(pixel_planner *planner) {
    const vtx_pixel_layout *to = &planner->to;
    vtx_float_packing fields = {.size = to->size};
    for (uint32_t slot = 0; slot < to->count; slot++) {
        fields.shift[to->components[slot]] = to->channels[slot].shift;
        fields.largest[to->components[slot]] = (1 << to->channels[slot].bits) - 1;
    }
    arrange(planner, rgba_order, 4);
    convert_slots(planner, VTX_F32);
    add_pixel_step(planner, VTX_PIXELS_PACK_FLOATS, to->size)->with.packing = fields;
}

/* Narrower slots are quicker to arrange. But a slot that is dropped must not fail a scan. */
static bool should_convert_first(const pixel_planner *planner) {
    const vtx_pixel_layout *to = &planner->to;
    return to->type != VTX_TYPE_NONE && !vtx_type_is_packed(to->type) && !to->is_srgb &&
           !vtx_kind_is_integer(to->kind) && planner->count <= to->count &&
           to->word < vtx_scalar_size(planner->type, VTX_RULES_HOST);
}

static void plan_values(pixel_planner *planner) {
    const vtx_pixel_layout *to = &planner->to;
    const vtx_type real = to->type == VTX_F64 || planner->from.type == VTX_F64 ? VTX_F64 : VTX_F32;
    load_values(planner, real);
    if (planner->plan->alpha != VTX_ALPHA_KEEP) {
        arrange(planner, order_for_alpha(planner), 4);
        convert_slots(planner, real);
        apply_alpha(planner);
    }
    if (is_small_word(to)) {
        store_small_word(planner);
        return;
    }
    if (should_convert_first(planner))
        convert_slots(planner, to->type);
    arrange(planner, to->components, to->count);
    if (to->is_srgb) {
        encode_srgb(planner);
        arrange(planner, to->components, to->count);
    } else if (to->type == VTX_TYPE_NONE) {
        store_fields(planner);
    } else {
        convert_slots(planner, to->type);
    }
}

static bool keeps_every_slot(const pixel_planner *planner) {
    for (uint32_t slot = 0; slot < planner->to.count; slot++)
        if (planner->slots[planner->to.components[slot]] != slot)
            return false;
    return planner->plan->alpha == VTX_ALPHA_KEEP;
}

static void choose_way(pixel_planner *planner) {
    const vtx_pixel_layout *to = &planner->to;
    const vtx_pixel_layout *from = &planner->from;
    const bool has_alpha = planner->plan->alpha != VTX_ALPHA_KEEP;
    const bool are_linear_codes = vtx_kind_is_normalized(to->kind) && !to->is_srgb &&
                                  vtx_kind_is_normalized(from->kind) && !from->is_srgb;
    const bool keeps_codes = to->type == VTX_UNORM8 ||
                             (to->type == VTX_UNORM16 && planner->plan->alpha != VTX_ALPHA_DIVIDE);
    /* A product of two bytes is never so near a tie of 6 bits that floats would round it wrongly.
     */
    const bool floats_are_exact =
        planner->plan->alpha == VTX_ALPHA_MULTIPLY && from->type == VTX_UNORM8 && is_small_word(to);
    if (to->type == from->type && keeps_codes)
        plan_codes(planner);
    else if (are_linear_codes && !has_alpha && is_repackable(to) && is_repackable(from))
        plan_repack(planner);
    else if (are_linear_codes && !floats_are_exact &&
             (has_alpha || to->type == VTX_TYPE_NONE || from->type == VTX_TYPE_NONE))
        plan_rescale(planner);
    else
        plan_values(planner);
}

static uint8_t slot_of_pick(const vtx_pixel_layout *layout, uint8_t pick) {
    for (uint8_t slot = 0; slot < layout->count; slot++)
        if (layout->components[slot] == pick)
            return slot;
    return pick == 3 || pick == VTX_PICK_ONE ? VTX_PICK_ONE : VTX_PICK_ZERO;
}

/* A format of one component stores red, or alpha; any other stores the first of r, g, b and a. */
static bool find_slots(pixel_planner *planner, const char *swizzle, vtx_error *error) {
    const bool stores_only_alpha = planner->to.count == 1 && planner->to.components[0] == 3;
    uint8_t picks[4] = {0, 1, 2, 3};
    if (swizzle && !vtx_swizzle_parse(swizzle, planner->to.count, picks, error))
        return false;
    if (swizzle && stores_only_alpha)
        picks[3] = picks[0];
    for (size_t component = 0; component < 4; component++)
        planner->slots[component] = slot_of_pick(&planner->from, picks[component]);
    if (stores_only_alpha || planner->slots[3] == VTX_PICK_ONE)
        planner->plan->alpha = VTX_ALPHA_KEEP;
    return true;
}

static bool check_pixel_kinds(const pixel_planner *planner, const vtx_pixel_request *request,
                              vtx_error *error) {
    const bool to_integers = vtx_kind_is_integer(planner->to.kind);
    const bool from_integers = vtx_kind_is_integer(planner->from.kind);
    if ((to_integers && vtx_kind_is_normalized(planner->from.kind)) ||
        (from_integers && vtx_kind_is_normalized(planner->to.kind)))
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                        "%s does not convert to %s, as only one is normalized; to keep the codes, "
                        "give the pixels a format of the same kind as the texture's",
                        vtx_format_name(request->from->format),
                        vtx_format_name(request->to->format));
    const bool to_is_colour = !to_integers && !strchr(request->to->channels, 'd');
    const bool from_is_colour = !from_integers && !strchr(request->from->channels, 'd');
    if (request->alpha != VTX_ALPHA_KEEP && !(to_is_colour && from_is_colour))
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                        "%s cannot be premultiplied; use a normalized or a float colour format",
                        vtx_format_name((to_is_colour ? request->from : request->to)->format));
    return true;
}

/* A pixel layout is in host order, but that of A8B8G8R8 is the bytes of a little-endian word. */
static void swap_if_needed(pixel_planner *planner, const vtx_format_facts *format,
                           const vtx_pixel_layout *layout, bool is_buffer) {
    const uint32_t word = vtx_format_word_bytes(format);
    if (vtx_host_is_big_endian() && word > 1 && is_buffer == (layout->word == word))
        add_pixel_step(planner, VTX_PIXELS_SWAP, layout->size)->with.swapped_word = (uint8_t)word;
}

bool vtx_plan_pixels(vtx_pixel_plan *plan, const vtx_pixel_request *request, vtx_error *error) {
    pixel_planner planner = {.plan = plan,
                             .to = vtx_pixel_layout_of(request->to),
                             .from = vtx_pixel_layout_of(request->from)};
    planner.type = planner.from.type;
    planner.count = planner.from.count;
    plan->to_size = planner.to.size;
    plan->from_size = planner.from.size;
    plan->widest = 1;
    plan->may_not_fit = false;
    plan->alpha = request->alpha;
    plan->kernels = vtx_kernels_with_extras();
    plan->step_count = 0;
    if (!check_pixel_kinds(&planner, request, error) ||
        !find_slots(&planner, request->swizzle, error))
        return false;
    swap_if_needed(&planner, request->from, &planner.from, !request->to_buffer);
    if (request->to != request->from || !keeps_every_slot(&planner))
        choose_way(&planner);
    swap_if_needed(&planner, request->to, &planner.to, request->to_buffer);
    return true;
}
