/* Buffers that touch an unreadable page, so that one byte of overrun is a crash. */
#ifndef TESTS_SUPPORT_GUARD_H
#define TESTS_SUPPORT_GUARD_H

#include <stddef.h>
#include <stdint.h>

typedef enum guard_side {
    GUARD_AFTER,
    GUARD_BEFORE
} guard_side;

typedef struct guarded {
    uint8_t *data; /* zeroed */
    size_t size;
    void *mapping;
    size_t mapping_size;
} guarded;

/* Only the pages that are touched take memory. Aborts if there is none. */
guarded guarded_create(size_t size, guard_side side);
void guarded_destroy(guarded buffer);

#endif
