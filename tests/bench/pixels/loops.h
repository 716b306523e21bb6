/* The loops that an engine would write for one pair of formats, each over `count` packed pixels.
 * They are built with clang -O3 -march=native. */
#ifndef TESTS_BENCH_PIXELS_LOOPS_H
#define TESTS_BENCH_PIXELS_LOOPS_H

#include <stddef.h>

typedef void pixel_loop(void *restrict to, const void *restrict from, size_t count);

pixel_loop loop_rgb_to_rgba, loop_swap_red_and_blue, loop_rgba_to_rgb, loop_grey_to_rgba;
pixel_loop loop_rgba_to_565, loop_565_to_rgba, loop_rgba16_to_rgba8, loop_rgba8_to_floats;
pixel_loop loop_floats_to_halves, loop_rgb_floats_to_halves, loop_floats_to_rgba8;
pixel_loop loop_premultiply, loop_premultiply_floats;
pixel_loop loop_floats_to_srgb, loop_srgb_to_floats, loop_depth_to_floats;

#endif
