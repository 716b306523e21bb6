/* From a path to a shader. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "files.h"
#include "options.h"

typedef struct shader_file {
    vtx_shader *shader; /* for vtx_shader_destroy */
    const char *name;   /* what messages call it; it lives as long as the file_set */
    vtx_language language;
} shader_file;

/* Reads a shader in any language, and adds the files that it is made of to `files`. Complains and
 * gives a NULL shader if it cannot. It warns of each block that the library has left out. */
shader_file read_shader(const cli_input *input, const cli_options *options, file_set *files);

#endif
