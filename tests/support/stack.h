/* How much stack a call takes. The build defines MEASURES_STACK where the promise holds. */
#ifndef TESTS_SUPPORT_STACK_H
#define TESTS_SUPPORT_STACK_H

#include <stddef.h>

#define PROMISED_STACK_BYTES (32 << 10) /* every call of the library stays below it */

/* s390x adds 160 bytes to every frame, which takes the deepest text past the promise. */
#ifdef __s390x__
#define NESTED_TEXT_STACK_BYTES (48 << 10)
#else
#define NESTED_TEXT_STACK_BYTES PROMISED_STACK_BYTES
#endif

/* Runs call(context) on a thread with a painted stack, and gives the depth of the lowest byte that
 * changed. cmocka's assertions do not work on that thread. Aborts if it cannot start. */
size_t stack_bytes_of(void (*call)(void *context), void *context);

#endif
