/* Reading UTF-8. It is all in this header, so that the command can share it. */
#ifndef VTX_CORE_BASE_UTF8_H
#define VTX_CORE_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VTX_BYTE_ORDER_MARK 0xfeffU
#define VTX_NOT_UTF8 0x110000U /* one above the last code point */

typedef struct vtx_character {
    uint32_t code;   /* VTX_NOT_UTF8 for a malformed byte */
    uint32_t length; /* in bytes; 1 for a malformed byte */
} vtx_character;

/* True for the second, third and fourth byte of a character. Text is never cut before one. */
static inline bool vtx_utf8_continues(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* The first character of `size` bytes; code 0 if there are none. It never reads past a NUL, so a
 * string may give SIZE_MAX as its size. Overlong forms and surrogates are malformed. */
static inline vtx_character vtx_utf8_decode(const char *text, size_t size) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const vtx_character malformed = {VTX_NOT_UTF8, 1};
    const uint32_t first = size > 0 ? (unsigned char)text[0] : 0;
    if (first < 0x80)
        return (vtx_character){first, 1};
    const uint32_t length = 2U + (first >= 0xe0) + (first >= 0xf0);
    if (first < 0xc0 || first >= 0xf8 || length > size)
        return malformed;
    uint32_t code = first & (0x7fU >> length);
    for (uint32_t i = 1; i < length; i++) {
        if (!vtx_utf8_continues(text[i]))
            return malformed;
        code = code << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least[length] || code >= VTX_NOT_UTF8 || is_surrogate
               ? malformed
               : (vtx_character){code, length};
}

#endif
