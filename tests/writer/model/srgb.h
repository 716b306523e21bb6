/* The sRGB transfer function, in integer arithmetic. */
#ifndef TESTS_WRITER_MODEL_SRGB_H
#define TESTS_WRITER_MODEL_SRGB_H

#include "number.h"

/* The linear value of half_codes / 510, for 0 to 510: a code, or the middle of two. It rounds to
 * any coding as the true value does. */
number srgb_to_linear(unsigned half_codes);

#endif
