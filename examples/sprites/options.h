#ifndef SPRITES_OPTIONS_H
#define SPRITES_OPTIONS_H

#include <stdbool.h>

enum {
    MAX_SIZE = 8192 /* of a texture, on every WebGPU device */
};

typedef struct options {
    int width, height;
    int frames;      /* 0: open a window */
    const char *png; /* or NULL */
    int sprites;
    bool inspector;
} options;

/* Ends the program after --help, and with a message and status 2 after a mistake. */
options options_parse(int argc, char **argv);

#endif
