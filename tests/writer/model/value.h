/* The conversion table of writer.h, for one value at a time. */
#ifndef TESTS_WRITER_MODEL_VALUE_H
#define TESTS_WRITER_MODEL_VALUE_H

#include "place.h"

/* One value on its way. */
typedef struct move {
    place to, from;
    const float *scale, *bias;
    bool scale_follows_to; /* a target's has an entry per component of `to` */
    const char *swizzle;
    bool unit_sum;
    const struct move *sum; /* every move that shares this one's unit_sum, itself too; or NULL */
    size_t sum_count;
    bool is_restart;     /* `from` is the model's own zero, and not to be filled */
    bool is_overwritten; /* by a later step for the same record */
    const char *name;    /* for reports */
    size_t record;
} move;

bool move_is_supported(const place *to, const place *from);

/* False where an integer of `to` cannot hold its value. */
bool move_fits(const move *m);

/* Whether `to` holds what it should. That is one bit pattern, but for these: a NaN that changes
 * type may have any payload; an octahedral code may be one off the double-precision result, and a
 * decoded one off by float rounding; unit_sum may take remainders that differ by less than float
 * rounding in either order. */
bool move_was_made(const move *m);

#endif
