/* Lists of words, kept short by patterns.
 *
 * A list is patterns between spaces. In a pattern, (a|b|) is a choice, ^ is a capital letter, and *
 * at the end is anything. */
#ifndef VTX_LANGUAGE_WORDS_H
#define VTX_LANGUAGE_WORDS_H

#include <stdbool.h>

bool vtx_is_listed(const char *list, const char *name);

#endif
