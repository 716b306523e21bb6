/* Texture rows between the caller's pixels and a staging buffer. */
#include "vtxlayout/texture.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/arithmetic.h"
#include "core/base/fail.h"

/* Where the rows are in one of the two blocks of memory. */
typedef struct row_side {
    size_t start, end;
    size_t pitch, slice_pitch;
} row_side;

typedef struct row_copy {
    size_t row_bytes, rows, slices;
    bool flip;
    row_side buffer, pixels;
} row_copy;

static bool refuse_large_rows(const char *what, vtx_error *error) {
    return VTX_FAIL(error, VTX_ERROR_LIMIT, "%s: the rows would end past PTRDIFF_MAX", what);
}

/* A slice_pitch of 0 means rows * pitch. */
static bool place_side(const row_copy *copy, const char *what, uint64_t start, uint64_t pitch,
                       uint64_t slice_pitch, row_side *side, vtx_error *error) {
    if (pitch < copy->row_bytes)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%s: pitch %" PRIu64 " is less than the %zu bytes of a row", what, pitch,
                        copy->row_bytes);
    uint64_t slice_size;
    if (!vtx_multiply_add(copy->rows - 1, pitch, copy->row_bytes, PTRDIFF_MAX, &slice_size))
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
    *side = (row_side){(size_t)start, (size_t)(start + size), (size_t)pitch, (size_t)slice_pitch};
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

static bool plan_copy(const vtx_footprint *footprint, const void *buffer, size_t buffer_size,
                      const void *pixels, size_t pixels_size, vtx_rows rows, row_copy *copy,
                      vtx_error *error) {
    if (!check_footprint(footprint, rows.flip, error))
        return false;
    *copy = (row_copy){.row_bytes = footprint->row_bytes,
                       .rows = footprint->rows,
                       .slices = VTX_MAX(footprint->depth, 1),
                       .flip = rows.flip};
    if (!place_side(copy, "buffer", footprint->offset, footprint->row_pitch, 0, &copy->buffer,
                    error) ||
        !place_side(copy, "pixels", 0, rows.pitch ? rows.pitch : copy->row_bytes, rows.slice_pitch,
                    &copy->pixels, error) ||
        !vtx_check_bytes("buffer", buffer, buffer_size, copy->buffer.end, error) ||
        !vtx_check_bytes("pixels", pixels, pixels_size, copy->pixels.end, error))
        return false;
    if ((uintptr_t)buffer + copy->buffer.start < (uintptr_t)pixels + copy->pixels.end &&
        (uintptr_t)pixels < (uintptr_t)buffer + copy->buffer.end)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "the pixels overlap bytes %zu to %zu of the buffer", copy->buffer.start,
                        copy->buffer.end - 1);
    return true;
}

/* The destination is written in rising order, which write-combined memory needs. */
static void copy_slice(const row_copy *copy, uint8_t *to, size_t to_pitch, const uint8_t *from,
                       size_t from_pitch) {
    const size_t row_bytes = copy->row_bytes;
    const size_t rows = copy->rows;
    const bool flip = copy->flip;
    if (!flip && to_pitch == row_bytes && from_pitch == row_bytes) {
        memcpy(to, from, rows * row_bytes);
        return;
    }
    for (size_t row = 0; row < rows; row++)
        memcpy(to + row * to_pitch, from + (flip ? rows - 1 - row : row) * from_pitch, row_bytes);
}

static void run_copy(const row_copy *copy, uint8_t *to, const row_side *to_side,
                     const uint8_t *from, const row_side *from_side) {
    for (size_t slice = 0; slice < copy->slices; slice++)
        copy_slice(copy, to + to_side->start + slice * to_side->slice_pitch, to_side->pitch,
                   from + from_side->start + slice * from_side->slice_pitch, from_side->pitch);
}

bool vtx_write_rows(const vtx_footprint *footprint, void *buffer, size_t buffer_size,
                    const void *pixels, size_t pixels_size, vtx_rows rows, vtx_error *error) {
    row_copy copy;
    if (!plan_copy(footprint, buffer, buffer_size, pixels, pixels_size, rows, &copy, error))
        return false;
    run_copy(&copy, buffer, &copy.buffer, pixels, &copy.pixels);
    return true;
}

bool vtx_read_rows(const vtx_footprint *footprint, const void *buffer, size_t buffer_size,
                   void *pixels, size_t pixels_size, vtx_rows rows, vtx_error *error) {
    row_copy copy;
    if (!plan_copy(footprint, buffer, buffer_size, pixels, pixels_size, rows, &copy, error))
        return false;
    run_copy(&copy, pixels, &copy.pixels, buffer, &copy.buffer);
    return true;
}
