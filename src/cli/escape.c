#include "escape.h"

#include "core/base/utf8.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static bool within(uint32_t code, uint32_t first, uint32_t last) {
    return code >= first && code <= last;
}

/* Controls, line and direction marks, and the two characters that XML forbids. */
static bool is_invisible(uint32_t code) {
    return code < 0x20 || within(code, 0x7f, 0x9f) || code == 0x61c ||
           within(code, 0x200b, 0x200f) || within(code, 0x2028, 0x202e) ||
           within(code, 0x2060, 0x2069) || code == 0xfeff || within(code, 0xfffe, 0xffff);
}

/* The main East Asian blocks and emoji. */
static bool is_wide(uint32_t code) {
    return within(code, 0x2e80, 0xa4cf) || within(code, 0xac00, 0xd7a3) ||
           within(code, 0xff01, 0xff60) || within(code, 0x1f300, 0x1faff) ||
           within(code, 0x20000, 0x3fffd);
}

typedef struct glyph {
    char text[12];
    int columns;
} glyph;

static glyph next_glyph(const char **text) {
    const vtx_character next = vtx_utf8_decode(*text, SIZE_MAX);
    glyph shown = {.columns = is_wide(next.code) ? 2 : 1};
    if (next.code == VTX_NOT_UTF8 || is_invisible(next.code))
        shown.columns =
            snprintf(shown.text, sizeof shown.text, next.length == 1 ? "\\x%02x" : "\\u%04x",
                     next.length == 1 ? (unsigned char)**text : (unsigned)next.code);
    else
        memcpy(shown.text, *text, next.length);
    *text += next.length;
    return shown;
}

printable make_printable(const char *text, int max_columns) {
    const int limit = max_columns < PRINTABLE_MAX_COLUMNS ? max_columns : PRINTABLE_MAX_COLUMNS;
    printable result = {0};
    size_t length = 0;
    while (*text && limit > 0) {
        const glyph next = next_glyph(&text);
        const int room_for_mark = *text ? 1 : 0;
        if (result.columns + next.columns + room_for_mark > limit) {
            result.text[length] = '~';
            result.columns++;
            break;
        }
        for (const char *byte = next.text; *byte; byte++)
            result.text[length++] = *byte;
        result.columns += next.columns;
    }
    return result;
}

void put_printable(FILE *out, const char *text) {
    while (*text) {
        const glyph next = next_glyph(&text);
        fputs(next.text, out);
    }
}

void put_xml(FILE *out, const char *text) {
    while (*text) {
        const glyph next = next_glyph(&text);
        if (strchr("<>&\"'", next.text[0]))
            fprintf(out, "&#%d;", next.text[0]);
        else
            fputs(next.text, out);
    }
}

void put_json_string(FILE *out, const char *text) {
    fputc('"', out);
    while (*text) {
        const vtx_character next = vtx_utf8_decode(text, SIZE_MAX);
        if (next.code == VTX_NOT_UTF8)
            fputs("\\ufffd", out);
        else if (next.code == '"' || next.code == '\\')
            fprintf(out, "\\%c", *text);
        else if (is_invisible(next.code))
            fprintf(out, "\\u%04x", (unsigned)next.code);
        else
            fwrite(text, 1, next.length, out);
        text += next.length;
    }
    fputc('"', out);
}
