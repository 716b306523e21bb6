/* Texture rows between the caller's pixels and a staging buffer. */
#include "vtxlayout/texture.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "writer/convert/float_mode.h"
#include "writer/pixels/steps.h"

/* Where the rows are in one of the two blocks of memory. */
typedef struct row_side {
    size_t start, end;
    size_t row_bytes, pitch, slice_pitch;
} row_side;

typedef struct row_copy {
    size_t rows, slices;
    bool flip;
    vtx_format assumed_format; /* of pixels that were given none */
    row_side buffer, pixels;
    vtx_pixel_plan plan; /* without a conversion, a pixel is one byte and there are no steps */
} row_copy;

static bool refuse_large_rows(const char *what, vtx_error *error) {
    return VTX_FAIL(error, VTX_ERROR_LIMIT, "%s: the rows would end past PTRDIFF_MAX", what);
}

/* A slice_pitch of 0 means rows * pitch. */
static bool place_side(const row_copy *copy, const char *what, uint64_t start, uint64_t row_bytes,
                       uint64_t pitch, uint64_t slice_pitch, row_side *side, vtx_error *error) {
    if (pitch < row_bytes)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%s: pitch %" PRIu64 " is less than the %" PRIu64 " bytes of a row", what,
                        pitch, row_bytes);
    uint64_t slice_size;
    if (!vtx_multiply_add(copy->rows - 1, pitch, row_bytes, PTRDIFF_MAX, &slice_size))
        return refuse_large_rows(what, error);
    if (slice_pitch != 0 && slice_pitch < slice_size)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%s: slice_pitch %" PRIu64 " is less than the %" PRIu64 " bytes of a slice",
                        what, slice_pitch, slice_size);
    if (slice_pitch == 0)
        slice_pitch = copy->rows * pitch;
    uint64_t size;
    if (!vtx_multiply_add(copy->slices - 1, slice_pitch, slice_size, PTRDIFF_MAX, &size) ||
        start > PTRDIFF_MAX - size)
        return refuse_large_rows(what, error);
    *side = (row_side){(size_t)start, (size_t)(start + size), (size_t)row_bytes, (size_t)pitch,
                       (size_t)slice_pitch};
    return true;
}

static bool check_footprint(const vtx_footprint *footprint, bool flip, vtx_error *error) {
    if (!footprint)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "footprint is NULL");
    if (footprint->row_bytes == 0 || footprint->rows == 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "the footprint is empty: %" PRIu32 " rows of %" PRIu32
                        " bytes; vtx_texture_footprints fills one",
                        footprint->rows, footprint->row_bytes);
    if (flip && footprint->image_height > footprint->rows)
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                        "flip would reverse the rows of blocks but not the %" PRIu32
                        " rows of texels in each; flip the image before it is compressed",
                        footprint->image_height / footprint->rows);
    return true;
}

static bool check_plain(const vtx_format_facts *facts, vtx_error *error) {
    static const char *const reasons[] = {
        [VTX_STORAGE_DEPTH_STENCIL] = "has two planes; give the format of the footprint's own",
        [VTX_STORAGE_YCBCR] = "is YCbCr and does not convert; copy each plane with no format",
        [VTX_STORAGE_BLOCKS] = "is compressed; copy it with no conversion, or transcode it first",
    };
    return vtx_format_is_plain(facts) ||
           VTX_FAIL(error, VTX_ERROR_UNSUPPORTED, "%s %s", vtx_format_name(facts->format),
                    reasons[VTX_MIN(facts->storage, VTX_STORAGE_BLOCKS)]);
}

static bool plan_conversion(const vtx_footprint *footprint, vtx_rows rows, bool to_buffer,
                            vtx_pixel_plan *plan, vtx_error *error) {
    plan->to_size = plan->from_size = 1;
    plan->step_count = 0;
    const bool has_options = rows.swizzle || rows.premultiply;
    if (rows.format == VTX_FORMAT_NONE && !has_options)
        return true;
    if (footprint->format == VTX_FORMAT_NONE)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "the footprint has no format to convert by; give vtx_texture_desc a "
                        "format in place of block_bytes");
    const vtx_format_facts *texels = vtx_format_facts_of(footprint->format, "footprint", error);
    const vtx_format_facts *pixels = texels && rows.format != VTX_FORMAT_NONE
                                         ? vtx_format_facts_of(rows.format, "rows.format", error)
                                         : texels;
    if (!pixels)
        return false;
    if (pixels == texels && !has_options && !vtx_format_is_plain(texels))
        return true;
    if (!check_plain(texels, error) || !check_plain(pixels, error))
        return false;
    if (footprint->row_bytes % texels->block_bytes != 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "the footprint's row_bytes is %" PRIu32 "; for %s give a multiple of %u",
                        footprint->row_bytes, vtx_format_name(texels->format), texels->block_bytes);
    const vtx_alpha_mode alpha = to_buffer ? VTX_ALPHA_MULTIPLY : VTX_ALPHA_DIVIDE;
    const vtx_pixel_request request = {.to = to_buffer ? texels : pixels,
                                       .from = to_buffer ? pixels : texels,
                                       .swizzle = rows.swizzle,
                                       .alpha = rows.premultiply ? alpha : VTX_ALPHA_KEEP,
                                       .to_buffer = to_buffer};
    return vtx_plan_pixels(plan, &request, error);
}

static bool plan_copy(const vtx_footprint *footprint, vtx_rows rows, bool to_buffer, row_copy *copy,
                      vtx_error *error) {
    const vtx_pixel_plan *plan = &copy->plan;
    if (!check_footprint(footprint, rows.flip, error) ||
        !plan_conversion(footprint, rows, to_buffer, &copy->plan, error))
        return false;
    copy->rows = footprint->rows;
    copy->slices = VTX_MAX(footprint->depth, 1);
    copy->flip = rows.flip;
    copy->assumed_format = rows.format == VTX_FORMAT_NONE ? footprint->format : VTX_FORMAT_NONE;
    copy->buffer = copy->pixels = (row_side){0};
    const uint64_t width = footprint->row_bytes / (to_buffer ? plan->to_size : plan->from_size);
    const uint64_t row_bytes = width * (to_buffer ? plan->from_size : plan->to_size);
    return place_side(copy, "buffer", footprint->offset, footprint->row_bytes, footprint->row_pitch,
                      0, &copy->buffer, error) &&
           place_side(copy, "pixels", 0, row_bytes, rows.pitch ? rows.pitch : row_bytes,
                      rows.slice_pitch, &copy->pixels, error);
}

/* Too few bytes often mean pixels of a smaller format, such as RGB for an RGBA texture. */
static bool check_pixel_bytes(const row_copy *copy, const void *pixels, size_t size,
                              vtx_error *error) {
    if (vtx_check_bytes("pixels", pixels, size, copy->pixels.end, error))
        return true;
    if (!error || !pixels || size >= copy->pixels.end || copy->assumed_format == VTX_FORMAT_NONE)
        return false;
    return VTX_FAIL(
        error, VTX_ERROR_BOUNDS,
        "%s for the texture's own format, %s; if the pixels have another, give it in rows.format",
        error->message, vtx_format_name(copy->assumed_format));
}

static bool check_row_memory(const row_copy *copy, const void *buffer, size_t buffer_size,
                             const void *pixels, size_t pixels_size, vtx_error *error) {
    if (!vtx_check_bytes("buffer", buffer, buffer_size, copy->buffer.end, error) ||
        !check_pixel_bytes(copy, pixels, pixels_size, error))
        return false;
    if ((uintptr_t)buffer + copy->buffer.start < (uintptr_t)pixels + copy->pixels.end &&
        (uintptr_t)pixels < (uintptr_t)buffer + copy->buffer.end)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "the pixels overlap bytes %zu to %zu of the buffer", copy->buffer.start,
                        copy->buffer.end - 1);
    return true;
}

static size_t row_offset(const row_side *side, size_t slice, size_t row) {
    return side->start + slice * side->slice_pitch + row * side->pitch;
}

static bool check_pixels_fit(const row_copy *copy, const uint8_t *from, const row_side *side,
                             vtx_error *error) {
    const size_t width = side->row_bytes / copy->plan.from_size;
    for (size_t slice = 0; slice < copy->slices; slice++)
        for (size_t row = 0; row < copy->rows; row++) {
            vtx_number unfit;
            const size_t column =
                vtx_scan_pixels(&copy->plan, from + row_offset(side, slice, row), width, &unfit);
            if (column < width)
                return VTX_FAIL(error, VTX_ERROR_RANGE,
                                "pixel (%zu, %zu, %zu) has %.17g, which does not fit the integer "
                                "format; use a wider one, or a float format",
                                column, row, slice, unfit.real);
        }
    return true;
}

/* A slice without padding is one long row. */
static void copy_rows(const row_copy *copy, uint8_t *to, const row_side *to_side,
                      const uint8_t *from, const row_side *from_side) {
    const bool is_one_row = !copy->flip && to_side->pitch == to_side->row_bytes &&
                            from_side->pitch == from_side->row_bytes;
    vtx_pixel_rows rows = {
        .to_pitch = (ptrdiff_t)to_side->pitch,
        .from_pitch = (ptrdiff_t)(copy->flip ? 0 - from_side->pitch : from_side->pitch),
        .width = to_side->row_bytes / copy->plan.to_size * (is_one_row ? copy->rows : 1),
        .count = is_one_row ? 1 : copy->rows,
    };
    for (size_t slice = 0; slice < copy->slices; slice++) {
        rows.to = to + row_offset(to_side, slice, 0);
        rows.from = from + row_offset(from_side, slice, copy->flip ? copy->rows - 1 : 0);
        vtx_convert_pixels(&copy->plan, &rows);
    }
}

static bool run_copy(const row_copy *copy, uint8_t *to, const row_side *to_side,
                     const uint8_t *from, const row_side *from_side, vtx_error *error) {
    if (copy->plan.step_count == 0) {
        copy_rows(copy, to, to_side, from, from_side);
        return true;
    }
    const uint64_t mode = vtx_float_mode_enter();
    const bool fits = !copy->plan.may_not_fit || check_pixels_fit(copy, from, from_side, error);
    if (fits)
        copy_rows(copy, to, to_side, from, from_side);
    vtx_float_mode_leave(mode);
    return fits;
}

bool vtx_write_rows(const vtx_footprint *footprint, void *buffer, size_t buffer_size,
                    const void *pixels, size_t pixels_size, vtx_rows rows, vtx_error *error) {
    row_copy copy;
    return plan_copy(footprint, rows, true, &copy, error) &&
           check_row_memory(&copy, buffer, buffer_size, pixels, pixels_size, error) &&
           run_copy(&copy, buffer, &copy.buffer, pixels, &copy.pixels, error);
}

bool vtx_read_rows(const vtx_footprint *footprint, const void *buffer, size_t buffer_size,
                   void *pixels, size_t pixels_size, vtx_rows rows, vtx_error *error) {
    row_copy copy;
    return plan_copy(footprint, rows, false, &copy, error) &&
           check_row_memory(&copy, buffer, buffer_size, pixels, pixels_size, error) &&
           run_copy(&copy, pixels, &copy.pixels, buffer, &copy.buffer, error);
}
