/* The command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdio.h>
#include <vtxlayout.h>

typedef enum cli_command {
    COMMAND_NONE,
    COMMAND_SHOW,
    COMMAND_EMIT,
    COMMAND_CHECK,
    COMMAND_HELP,
    COMMAND_VERSION
} cli_command;

typedef enum color_choice {
    COLOR_AUTO,
    COLOR_ALWAYS,
    COLOR_NEVER
} color_choice;

typedef struct cli_input {
    const char *path; /* "-" for standard input */
    bool has_language;
    vtx_language language; /* of --from */
} cli_input;

typedef struct cli_options {
    cli_command command;
    cli_input *inputs;
    size_t input_count;
    const char *output;  /* NULL for standard output */
    const char *depfile; /* NULL for none */
    const char *block;   /* NULL for all */

    /* How to read. */
    vtx_shader_desc shader; /* but for what comes from the file */
    vtx_define *defines;    /* the desc's */
    char **define_texts;    /* what they point into */
    const char **include_directories;
    size_t include_count;

    bool json, svg;
    bool has_rules, has_language, has_api;
    vtx_rules rules;
    vtx_language language;
    vtx_limits limits; /* of --api */
    const char *asserted_type;
    color_choice color;
} cli_options;

/* Complains and returns false on bad usage. The options need freeing either way. */
bool parse_options(int argc, char **argv, cli_options *options);
void free_options(cli_options *options);
void print_help(FILE *out);

#endif
