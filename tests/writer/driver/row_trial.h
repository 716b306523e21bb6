/* One converting row copy of random size, between guard pages, held against the model.
 *
 * Each kernel set must give the same bytes, with and without flush-to-zero. Padding
 * stays, a buffer that is one byte short is refused, and a refused call writes nothing. */
#ifndef TESTS_WRITER_DRIVER_ROW_TRIAL_H
#define TESTS_WRITER_DRIVER_ROW_TRIAL_H

#include "../model/pixel.h"
#include "support/random.h"

/* Both print what went wrong. */
bool row_trial_passes(rng *random, const pixel_move *m, uint32_t width, uint32_t height,
                      uint32_t depth);

/* Any two plain formats, with any options. */
bool random_row_trial_passes(rng *random);

#endif
