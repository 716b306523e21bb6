#include "options.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FRAMES = 1000000,
    MAX_SPRITES = 1000000,
    WALK_FRAMES = 240, /* the picture in the manual */
};

static const char USAGE[] =
    "usage: sprites [--size WxH] [--sprites N] [--frames N] [--png FILE] [--inspector]\n"
    "\n"
    "A small game, drawn with WebGPU and libvtxlayout. Arrow keys walk; Escape quits.\n"
    "\n"
    "  --size WxH    of the window or the picture (default 1200x720)\n"
    "  --sprites N   add N moving sprites, and report the time per frame\n"
    "  --frames N    open no window; play N frames of a fixed walk (default 240)\n"
    "  --png FILE    open no window; save the last frame of that walk\n"
    "  --inspector   show times, entities and uniforms over the game, as F1 does\n";

static _Noreturn void give_up(void) {
    fputs("Try 'sprites --help'.\n", stderr);
    exit(2);
}

/* Reads digits up to `terminator`, and moves *text past both. */
static bool read_number(const char **text, char terminator, int low, int high, int *number) {
    char *end;
    const long value = strtol(*text, &end, 10);
    if (!isdigit((unsigned char)**text) || *end != terminator || value < low || value > high)
        return false;
    *number = (int)value;
    *text = end + 1;
    return true;
}

static int parse_count(const char *flag, const char *value, int low, int high) {
    int count;
    if (read_number(&value, '\0', low, high, &count))
        return count;
    fprintf(stderr, "sprites: %s takes a number from %d to %d, not '%s'\n", flag, low, high, value);
    give_up();
}

static void parse_size(options *options, const char *value) {
    const char *rest = value;
    if (read_number(&rest, 'x', 1, MAX_SIZE, &options->width) &&
        read_number(&rest, '\0', 1, MAX_SIZE, &options->height))
        return;
    fprintf(stderr, "sprites: --size takes WxH, each from 1 to %d, not '%s'\n", MAX_SIZE, value);
    give_up();
}

/* argument points into argv, which ends with NULL. */
static const char *value_after(char **argument) {
    if (argument[1] && argument[1][0] != '\0' && strncmp(argument[1], "--", 2) != 0)
        return argument[1];
    fprintf(stderr, "sprites: %s needs a value\n", argument[0]);
    give_up();
}

options options_parse(int argc, char **argv) {
    options options = {.width = 1200, .height = 720};
    for (int i = 1; i < argc; i++) {
        const char *flag = argv[i];
        if (strcmp(flag, "--help") == 0 || strcmp(flag, "-h") == 0) {
            fputs(USAGE, stdout);
            exit(EXIT_SUCCESS);
        } else if (strcmp(flag, "--size") == 0) {
            parse_size(&options, value_after(&argv[i++]));
        } else if (strcmp(flag, "--frames") == 0) {
            options.frames = parse_count(flag, value_after(&argv[i++]), 1, MAX_FRAMES);
        } else if (strcmp(flag, "--sprites") == 0) {
            options.sprites = parse_count(flag, value_after(&argv[i++]), 0, MAX_SPRITES);
        } else if (strcmp(flag, "--png") == 0) {
            options.png = value_after(&argv[i++]);
        } else if (strcmp(flag, "--inspector") == 0) {
            options.inspector = true;
        } else {
            fprintf(stderr, "sprites: unknown option '%s'\n", flag);
            give_up();
        }
    }
    if (options.png && options.frames == 0)
        options.frames = WALK_FRAMES;
    return options;
}
