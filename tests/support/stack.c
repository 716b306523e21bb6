#define _DEFAULT_SOURCE
#include "stack.h"

#include <stdint.h>

#define PAINT 0xcd
#define PAINTED_BYTES (512 << 10)

#if defined(_WIN32) || defined(__wasm__)
/* Here a thread cannot be given a stack, so the caller's own is painted, below its frame. */
static __attribute__((noinline)) uintptr_t paint_stack(void) {
    volatile uint8_t area[PAINTED_BYTES];
    for (size_t i = 0; i < sizeof area; i++)
        area[i] = PAINT;
    volatile uintptr_t start = (uintptr_t)area;
    return start;
}

size_t stack_bytes_of(void (*call)(void *context), void *context) {
    const volatile uint8_t *area = (const volatile uint8_t *)paint_stack();
    call(context);
    size_t untouched = 0;
    while (untouched < PAINTED_BYTES && area[untouched] == PAINT)
        untouched++;
    return PAINTED_BYTES - untouched;
}
#else
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "guard.h"

typedef struct probe {
    void (*call)(void *context);
    void *context;
    uintptr_t top;
} probe;

static void *run_probe(void *argument) {
    probe *p = argument;
    p->top = (uintptr_t)__builtin_frame_address(0);
    p->call(p->context);
    return NULL;
}

size_t stack_bytes_of(void (*call)(void *context), void *context) {
    const guarded stack = guarded_create(PAINTED_BYTES, GUARD_BEFORE);
    memset(stack.data, PAINT, stack.size);
    probe p = {call, context, 0};
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0 ||
        pthread_attr_setstack(&attributes, stack.data, stack.size) != 0 ||
        pthread_create(&thread, &attributes, run_probe, &p) != 0 || pthread_join(thread, NULL) != 0)
        abort();
    pthread_attr_destroy(&attributes);
    const uint8_t *lowest = stack.data;
    while (*lowest == PAINT)
        lowest++;
    const size_t used = p.top - (uintptr_t)lowest;
    guarded_destroy(stack);
    return used;
}
#endif
