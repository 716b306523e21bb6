#include "row_trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "machine.h"
#include "samples.h"
#include "support/guard.h"

#define UNWRITTEN 0xcd

typedef struct image {
    guarded memory;
    size_t start, pixel_size, pitch, slice_pitch;
    bool flipped;
} image;

typedef struct row_trial {
    const pixel_move *move;
    vtx_footprint footprint;
    vtx_rows rows;
    image buffer, pixels;
    const image *to, *from;
    size_t count; /* of pixels */
} row_trial;

static uint8_t *pixel_at(const row_trial *trial, const image *side, size_t index) {
    const size_t width = trial->footprint.width;
    const size_t height = trial->footprint.height;
    const size_t y = index / width % height;
    return side->memory.data + side->start + index / width / height * side->slice_pitch +
           (side->flipped ? height - 1 - y : y) * side->pitch + index % width * side->pixel_size;
}

static void place_images(rng *random, row_trial *trial) {
    const pixel_move *m = trial->move;
    const vtx_footprint *print = &trial->footprint;
    const pixel_format *own = m->reads ? &m->to : &m->from;
    const size_t row = (size_t)print->width * own->size;
    const size_t pitch = row + (rng_one_in(random, 3) ? rng_below(random, 9) : 0);
    const size_t slice_pitch = pitch * print->height + rng_below(random, 2) * 5;
    const guard_side side = rng_one_in(random, 4) ? GUARD_BEFORE : GUARD_AFTER;
    trial->rows = (vtx_rows){.pitch = pitch == row ? 0 : pitch,
                             .flip = rng_one_in(random, 3),
                             .slice_pitch = slice_pitch == pitch * print->height ? 0 : slice_pitch,
                             .format = own->format,
                             .swizzle = m->swizzle,
                             .premultiply = m->premultiply};
    if (m->to.format == m->from.format && (m->swizzle || m->premultiply) && rng_one_in(random, 2))
        trial->rows.format = VTX_FORMAT_NONE;
    const size_t size = (print->depth - 1) * slice_pitch + (print->height - 1) * pitch + row;
    trial->pixels =
        (image){guarded_create(size, side), 0, own->size, pitch, slice_pitch, trial->rows.flip};
    trial->buffer = (image){guarded_create((size_t)(print->offset + print->size), side),
                            (size_t)print->offset,
                            m->reads ? m->from.size : m->to.size,
                            print->row_pitch,
                            (size_t)print->row_pitch * print->rows,
                            false};
    trial->to = m->reads ? &trial->pixels : &trial->buffer;
    trial->from = m->reads ? &trial->buffer : &trial->pixels;
}

static void draw_pixel(rng *random, const pixel_move *m, uint8_t *pixel, bool is_small) {
    for (unsigned c = 0; c < 4; c++) {
        const coding from = m->from.codings[c];
        uint64_t code = 0;
        if (from.bits == 0)
            continue;
        if (is_small && from.kind == CODE_SHARED)
            code = 24 << 9 | rng_below(random, 2); /* one exponent for all, at which 1 is 1 */
        else if (is_small)
            number_encode(from, number_whole(rng_below(random, 2)), &code);
        else
            code = sample_code(random, from);
        pixel_store(&m->from, pixel, !m->reads, c, code);
    }
}

/* Returns whether all pixels fit. The fuzzer's script steers only the first few. */
static bool draw_pixels(rng *random, const row_trial *trial) {
    const size_t wild =
        rng_one_in(random, 4) ? rng_below(random, (uint32_t)trial->count) : SIZE_MAX;
    bool all_fit = true;
    rng_fill(random, trial->from->memory.data, trial->from->memory.size);
    for (size_t i = 0; i < trial->count; i++) {
        uint8_t *pixel = pixel_at(trial, trial->from, i);
        draw_pixel(random, trial->move, pixel, false);
        if (pixel_fits(trial->move, pixel))
            continue;
        if (i == wild)
            all_fit = false;
        else
            draw_pixel(random, trial->move, pixel, true);
    }
    return all_fit;
}

static vtx_status copy(const row_trial *trial, size_t buffer_lacks, size_t pixels_lack) {
    const guarded buffer = trial->buffer.memory;
    const guarded pixels = trial->pixels.memory;
    vtx_error error = {0};
    memset(trial->to->memory.data, UNWRITTEN, trial->to->memory.size);
    if (trial->move->reads)
        vtx_read_rows(&trial->footprint, buffer.data, buffer.size - buffer_lacks, pixels.data,
                      pixels.size - pixels_lack, trial->rows, &error);
    else
        vtx_write_rows(&trial->footprint, buffer.data, buffer.size - buffer_lacks, pixels.data,
                       pixels.size - pixels_lack, trial->rows, &error);
    return error.status;
}

static bool complain(const row_trial *trial, const char *what) {
    fprintf(stderr, "%s to %s, %u x %u x %u, %s kernels: %s\n",
            vtx_format_name(trial->move->from.format), vtx_format_name(trial->move->to.format),
            trial->footprint.width, trial->footprint.height, trial->footprint.depth,
            vtx_kernel_name(), what);
    return false;
}

static bool is_unwritten(const row_trial *trial) {
    for (size_t i = 0; i < trial->to->memory.size; i++)
        if (trial->to->memory.data[i] != UNWRITTEN)
            return complain(trial, "a byte was written that should not be");
    return true;
}

static bool is_refused(const row_trial *trial, vtx_status status, vtx_status expected) {
    return status == expected ? is_unwritten(trial) : complain(trial, vtx_status_name(status));
}

/* Wipes each pixel once it is checked, so that only padding is left. */
static bool follows_the_model(const row_trial *trial) {
    for (size_t i = 0; i < trial->count; i++) {
        uint8_t *pixel = pixel_at(trial, trial->to, i);
        if (!pixel_is_right(trial->move, pixel, pixel_at(trial, trial->from, i)))
            return false;
        memset(pixel, UNWRITTEN, trial->to->pixel_size);
    }
    return is_unwritten(trial);
}

static bool passes_on_each_set(rng *random, const row_trial *trial, bool all_fit) {
    const guarded output = trial->to->memory;
    uint8_t *portable = malloc(output.size);
    bool passes = true;
    for (unsigned set = 0; select_kernel_set(set); set++) {
        flush_subnormals(rng_one_in(random, 2));
        const vtx_status status = copy(trial, 0, 0);
        flush_subnormals(false);
        if (!all_fit) {
            passes &= is_refused(trial, status, VTX_ERROR_RANGE);
        } else if (status != VTX_OK) {
            passes = complain(trial, vtx_status_name(status));
        } else if (set == 0) {
            memcpy(portable, output.data, output.size);
            passes &= follows_the_model(trial);
        } else if (passes && memcmp(portable, output.data, output.size) != 0) {
            follows_the_model(trial);
            passes = complain(trial, "the bytes differ from the portable set's");
        }
    }
    free(portable);
    return passes;
}

bool row_trial_passes(rng *random, const pixel_move *m, uint32_t width, uint32_t height,
                      uint32_t depth) {
    const vtx_texture_desc desc = {.width = width,
                                   .height = height,
                                   .depth = depth,
                                   .format = m->reads ? m->from.format : m->to.format,
                                   .base_offset = rng_below(random, 8)};
    const vtx_limits padded = {.api = VTX_API_WEBGPU, .row_pitch_alignment = 16};
    row_trial trial = {.move = m, .count = (size_t)width * height * depth};
    if (!vtx_texture_footprints(&desc, rng_one_in(random, 2) ? &padded : NULL, &trial.footprint, 1,
                                NULL, NULL))
        return complain(&trial, "it has no footprint");
    place_images(random, &trial);
    bool passes;
    if (pixel_move_is_supported(m))
        passes = is_refused(&trial, copy(&trial, 1, 0), VTX_ERROR_BOUNDS) &&
                 is_refused(&trial, copy(&trial, 0, 1), VTX_ERROR_BOUNDS) &&
                 passes_on_each_set(random, &trial, draw_pixels(random, &trial));
    else
        passes = is_refused(&trial, copy(&trial, 0, 0), VTX_ERROR_UNSUPPORTED);
    guarded_destroy(trial.buffer.memory);
    guarded_destroy(trial.pixels.memory);
    return passes;
}

/* Half of all formats hold integers, which convert to few others, so those get a second draw. */
static pixel_format draw_format(rng *random) {
    const pixel_format format = plain_format_number(rng_below(random, plain_format_count()));
    return coding_is_integer(format.codings[0])
               ? plain_format_number(rng_below(random, plain_format_count()))
               : format;
}

bool random_row_trial_passes(rng *random) {
    pixel_move m = {.to = draw_format(random)};
    m.from = rng_one_in(random, 8) ? m.to : draw_format(random);
    m.reads = rng_one_in(random, 2);
    m.premultiply = rng_one_in(random, 2);
    char swizzle[5] = "";
    for (unsigned c = 0; c < m.to.count; c++)
        swizzle[c] = "rgbaxyzw01"[rng_below(random, 10)];
    m.swizzle = rng_one_in(random, 2) ? swizzle : NULL;
    const bool is_long = rng_one_in(random, 64); /* more than one tile */
    const uint32_t width = 1 + rng_below(random, is_long ? 1500 : 70);
    const uint32_t height = 1 + rng_below(random, 2);
    return row_trial_passes(random, &m, width, height, rng_one_in(random, 8) ? 2 : 1);
}
