/* Memory, messages and the standard streams, on POSIX and on Windows. */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include "core/base/compiler.h"

#include <stdio.h>
#include <vtxlayout.h>

enum {
    EXIT_BAD_INPUT = 1,
    EXIT_BAD_USAGE = 2
};

/* Prints one line on standard error, escaped. */
void complain(const char *format, ...) VTX_PRINTF(1, 2);
#define COMPLAIN(...) (complain(__VA_ARGS__), false)

/* The same after "file:line:column: ", or as much of that as is known. */
void complain_at(vtx_origin origin, const char *format, ...) VTX_PRINTF(2, 3);
#define COMPLAIN_AT(...) (complain_at(__VA_ARGS__), false)

/* At the error's own place if it has one, and else in `file`. */
void complain_of(const char *file, const vtx_error *error);

/* From now on, lines about a file start with its place, as a compiler's do, and not with the
 * command's name. */
void start_complaints_with_places(void);

_Noreturn void exit_without_memory(void);

/* Without memory these end the program. What allocate gives is zeroed. */
void *allocate(size_t count, size_t size);
void *reallocate(void *memory, size_t count, size_t size);
/* The first `length` bytes of `start`, and then `end`; for free(). */
char *join_text(const char *start, size_t length, const char *end);

/* How much of the path is its directory, with the last slash. */
size_t directory_length(const char *path);

typedef struct phrase {
    char text[1024]; /* not escaped */
} phrase;

/* What does not fit is dropped. */
void append(phrase *to, const char *format, ...) VTX_PRINTF(2, 3);

/* Gives the arguments in UTF-8, as all of the command's text is. On Windows it also has the console
 * show that, and stops line ends from being translated on standard input and output. */
char **start_process(int *argc, char **argv);

/* True if standard output is a terminal that takes colours, and the user has not declined them. */
bool terminal_takes_color(void);

#endif
