/* What a row copy must make of one pixel. A format's layout is read from its name, so that the
 * library's table has no say. */
#ifndef TESTS_WRITER_MODEL_PIXEL_H
#define TESTS_WRITER_MODEL_PIXEL_H

#include <vtxlayout.h>

#include "number.h"

typedef struct pixel_format {
    vtx_format format;
    unsigned size, word; /* in bytes; the size is 0 for a format that is not plain */
    unsigned count;
    bool is_depth;
    /* By r, g, b and a; a coding of 0 bits where the format lacks the component. */
    coding codings[4];
    unsigned offsets[4], shifts[4];
} pixel_format;

pixel_format pixel_format_of(vtx_format format);

/* The plain formats in turn; then one of size 0. */
pixel_format plain_format_number(unsigned index);
unsigned plain_format_count(void);

uint64_t pixel_load(const pixel_format *format, const uint8_t *pixel, bool host_order,
                    unsigned component);
void pixel_store(const pixel_format *format, uint8_t *pixel, bool host_order, unsigned component,
                 uint64_t code);

typedef struct pixel_move {
    pixel_format to, from;
    const char *swizzle;
    bool premultiply;
    bool reads; /* from the buffer to the caller's pixels */
} pixel_move;

bool pixel_move_is_supported(const pixel_move *m);
bool pixel_fits(const pixel_move *m, const uint8_t *from);

/* Prints the difference if it is not. */
bool pixel_is_right(const pixel_move *m, const uint8_t *to, const uint8_t *from);

#endif
