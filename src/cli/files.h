/* Reading files, and writing them so that none is ever damaged. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* What two paths to one file have in common. */
typedef struct file_identity {
    bool is_regular; /* else it is no file, or a device or a pipe, and the numbers mean nothing */
    uint64_t device, index;
} file_identity;

typedef struct loaded_file {
    char *name; /* the path by which it was first read, or "<stdin>" */
    char *data; /* followed by a NUL */
    size_t size;
    file_identity identity;
    bool is_standard_input;
} loaded_file;

/* Every file that has been read, each once. It starts zeroed. */
typedef struct file_set {
    loaded_file **files;
    size_t count;
} file_set;

bool is_regular_file(const char *path);

/* "-" is standard input. Gives NULL, with errno set, if it cannot be read. Reading stops soon after
 * VTX_MAX_SHADER_SIZE, which leaves the refusal to the library. */
const loaded_file *load_file(file_set *set, const char *path);
void free_files(file_set *set);

/* A regular file is written under another name, and takes the old one's place only when whole. */
typedef struct output_file {
    FILE *stream;
    const char *path;
    char *target, *temporary; /* NULL where the stream is the destination itself */
} output_file;

/* A NULL path is standard output. Complains if it cannot, or if the path is one of `inputs`. */
bool open_output(output_file *output, const char *path, const file_set *inputs);
/* Complains if any write has failed. The old file then stays as it was. */
bool close_output(output_file *output);

/* Writes the rule, in Make's syntax, that `target` depends on the files of the set. */
bool write_depfile(const char *path, const char *target, const file_set *inputs);

#endif
