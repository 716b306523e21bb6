/* Text that grows, for writing shaders in tests. It aborts if there is no memory. */
#ifndef TESTS_SHADER_TEXT_H
#define TESTS_SHADER_TEXT_H

#include "core/base/compiler.h"

#include <stddef.h>

/* Starts zeroed. `bytes` ends in a NUL, and is for free(). */
typedef struct text {
    char *bytes;
    size_t size, capacity;
} text;

void text_add(text *to, const char *format, ...) VTX_PRINTF(2, 3);
void text_repeat(text *to, const char *piece, size_t times);
text text_from_file(const char *path);

#endif
