#include "writer/pixels/steps.h"

#include "core/base/arithmetic.h"
#include "writer/convert/run.h"
#include "writer/kernels/scalar.h"

#define PIXEL_TILE_BYTES 4096

/* Each step reads one of these and writes the other, so the pixels stay in the first cache. */
typedef struct pixel_tiles {
    _Alignas(64) uint8_t bytes[2][PIXEL_TILE_BYTES];
} pixel_tiles;

static void apply_double_alpha(uint8_t *restrict to, const uint8_t *restrict from, size_t count,
                               bool divides) {
    for (size_t i = 0; i < count; i++, to += 32, from += 32) {
        const double alpha = vtx_load_double(from + 24);
        for (size_t c = 0; c < 3; c++) {
            const double colour = vtx_load_double(from + 8 * c);
            const double result = !divides     ? vtx_double_product(colour, alpha)
                                  : alpha == 0 ? 0
                                               : vtx_double_quotient(colour, alpha);
            memcpy(to + 8 * c, &result, 8);
            if (isunordered(result, result))
                vtx_store(to + 8 * c, 8, UINT64_C(0x7ff8) << 48);
        }
        memcpy(to + 24, from + 24, 8);
    }
}

static vtx_transfer transfer_of(const vtx_conversion *conversion, uint8_t *to, const uint8_t *from,
                                size_t count) {
    return (vtx_transfer){.ends = {to, from, conversion->to.size, conversion->from.size},
                          .count = count};
}

static VTX_ALWAYS_INLINE void convert_packed_values(const vtx_conversion *conversion, uint8_t *to,
                                                    const uint8_t *from, size_t count) {
    if (conversion->only_kernel) {
        conversion->only_kernel(to, from, count * conversion->units);
        return;
    }
    const vtx_transfer transfer = transfer_of(conversion, to, from, count);
    vtx_conversion_run(conversion, &transfer);
}

static VTX_ALWAYS_INLINE void run_pixel_step(const vtx_pixel_plan *plan, const vtx_pixel_step *step,
                                             uint8_t *to, const uint8_t *from, size_t count) {
    switch (step->operation) {
    case VTX_PIXELS_SWAP:
        vtx_swap_bytes(to, from, count * step->size, step->with.swapped_word);
        break;
    case VTX_PIXELS_REORDER:
        plan->kernels->pixels.reorder(to, from, count, &step->with.reordering);
        break;
    case VTX_PIXELS_REPACK:
        plan->kernels->pixels.repack(to, from, count, &step->with.repacking);
        break;
    case VTX_PIXELS_PACK_FLOATS:
        plan->kernels->pixels.pack_floats(to, from, count, &step->with.packing);
        break;
    case VTX_PIXELS_CONVERT:
        convert_packed_values(&step->with.conversion, to, from, count);
        break;
    case VTX_PIXELS_ALPHA:
        step->with.alpha_kernel(to, from, count);
        break;
    case VTX_PIXELS_DOUBLE_ALPHA:
        apply_double_alpha(to, from, count, plan->alpha == VTX_ALPHA_DIVIDE);
        break;
    case VTX_PIXELS_UNPACK:
        vtx_unpack_fields(to, from, count, &plan->unpacked);
        break;
    case VTX_PIXELS_RESCALE:
        vtx_rescale_codes(to, from, count, &plan->packed, &plan->unpacked, plan->alpha);
        break;
    case VTX_PIXELS_TO_FLOATS:
        vtx_codes_to_floats(to, from, count, &plan->unpacked, step->with.quotient);
        break;
    case VTX_PIXELS_TO_CODES:
        vtx_floats_to_codes(to, from, count, &plan->packed);
        break;
    case VTX_PIXELS_PACK:
        vtx_pack_fields(to, from, count, &plan->packed);
        break;
    }
}

/* A whole number of the kernels' blocks. */
static size_t pixels_in_tile(const vtx_pixel_plan *plan) {
    return (size_t)(PIXEL_TILE_BYTES / plan->widest) / 64 * 64;
}

/* Runs the steps from `first` up to `end` on one tile, and gives their output. */
static const uint8_t *run_in_tiles(const vtx_pixel_plan *plan, size_t first, size_t end,
                                   pixel_tiles *tiles, const uint8_t *input, size_t count) {
    for (size_t i = first; i < end; i++) {
        run_pixel_step(plan, &plan->steps[i], tiles->bytes[i % 2], input, count);
        input = tiles->bytes[i % 2];
    }
    return input;
}

static VTX_NOINLINE void convert_in_tiles(const vtx_pixel_plan *plan, uint8_t *to,
                                          const uint8_t *from, size_t width) {
    pixel_tiles tiles;
    const size_t last = plan->step_count - 1;
    const size_t length = pixels_in_tile(plan);
    for (size_t done = 0; done < width; done += length) {
        const size_t count = VTX_MIN(length, width - done);
        const uint8_t *input =
            run_in_tiles(plan, 0, last, &tiles, from + done * plan->from_size, count);
        run_pixel_step(plan, &plan->steps[last], to + done * plan->to_size, input, count);
    }
}

void vtx_convert_pixels(const vtx_pixel_plan *plan, const vtx_pixel_rows *rows) {
    for (size_t row = 0; row < rows->count; row++) {
        uint8_t *to = rows->to + (ptrdiff_t)row * rows->to_pitch;
        const uint8_t *from = rows->from + (ptrdiff_t)row * rows->from_pitch;
        if (plan->step_count == 0)
            memcpy(to, from, rows->width * plan->to_size);
        else if (plan->step_count == 1)
            run_pixel_step(plan, plan->steps, to, from, rows->width);
        else
            convert_in_tiles(plan, to, from, rows->width);
    }
}

static size_t scan_step_input(const vtx_pixel_plan *plan, const vtx_pixel_step *step,
                              const uint8_t *input, size_t count, vtx_number *unfit) {
    if (step->operation == VTX_PIXELS_CONVERT && step->with.conversion.may_not_fit) {
        const vtx_transfer transfer = transfer_of(&step->with.conversion, NULL, input, count);
        return vtx_conversion_scan(&step->with.conversion, &transfer, unfit);
    }
    if (step->operation != VTX_PIXELS_PACK)
        return count;
    int32_t code = 0;
    const size_t index = vtx_find_unfit_field(input, count, &plan->packed, &code);
    *unfit = (vtx_number){code, (uint64_t)code, true};
    return index;
}

size_t vtx_scan_pixels(const vtx_pixel_plan *plan, const uint8_t *from, size_t count,
                       vtx_number *unfit) {
    pixel_tiles tiles;
    const size_t length = pixels_in_tile(plan);
    for (size_t done = 0; done < count; done += length) {
        const size_t pixels = VTX_MIN(length, count - done);
        const uint8_t *input = from + done * plan->from_size;
        for (size_t i = 0; i < plan->step_count; i++) {
            const size_t index = scan_step_input(plan, &plan->steps[i], input, pixels, unfit);
            if (index < pixels)
                return done + index;
            input = run_in_tiles(plan, i, i + 1, &tiles, input, pixels);
        }
    }
    return count;
}
