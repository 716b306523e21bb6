#include "shader/source/preprocessor/lexer.h"

static bool is_decimal_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool continues_c_name(char c) {
    return (unsigned char)((c | 0x20) - 'a') < 26 || is_decimal_digit(c) || c == '_';
}

static uint32_t position_of(const source_lexer *lexer, const char *text) {
    return lexer->file->start + (uint32_t)(text - lexer->file->text);
}

/* As in C, a number takes every letter, digit and dot that follows, and an exponent's sign. */
static size_t measure_number(const char *text) {
    size_t length = 1;
    const bool is_hexadecimal = (text[1] | 0x20) == 'x';
    while (continues_c_name(text[length]) || text[length] == '.' ||
           ((text[length] == '+' || text[length] == '-') && !is_hexadecimal &&
            (text[length - 1] | 0x20) == 'e'))
        length++;
    return length;
}

/* A string that is never closed takes the rest of its line. */
static size_t measure_string(const char *text, source_word_kind *kind) {
    size_t length = 1;
    for (; text[length] && text[length] != '\n' && text[length] != '"'; length++)
        length += text[length] == '\\' && (text[length + 1] == '"' || text[length + 1] == '\\');
    *kind = text[length] == '"' ? WORD_STRING : WORD_STRAY;
    return length + (text[length] == '"');
}

/* Only one character counts as quoted: other apostrophes stand in prose that #if leaves out. */
static size_t measure_character(const char *text, source_word_kind *kind) {
    const size_t last = text[1] == '\\' ? 2 : 1;
    const bool is_closed = text[last] && text[last] != '\n' && text[last + 1] == '\'';
    *kind = is_closed ? WORD_STRING : WORD_STRAY;
    return is_closed ? last + 2 : 1;
}

static size_t measure_punctuator(const char *text) {
    const bool doubled = text[1] == text[0];
    switch (text[0]) {
    case '<':
    case '>':
        return 1 + (size_t)doubled + (text[1 + doubled] == '=');
    case '+':
    case '&':
    case '|':
    case '^':
        return doubled || text[1] == '=' ? 2 : 1;
    case '-':
        return doubled || text[1] == '=' || text[1] == '>' ? 2 : 1;
    case '*':
    case '/':
    case '%':
    case '=':
    case '!':
        return text[1] == '=' ? 2 : 1;
    case '#':
    case ':':
        return doubled ? 2 : 1;
    case '.':
        return doubled && text[2] == '.' ? 3 : 1;
    case '(':
    case ')':
    case '[':
    case ']':
    case '{':
    case '}':
    case ',':
    case ';':
    case '?':
    case '~':
        return 1;
    default:
        return 0;
    }
}

size_t vtx_lex_measure(const char *text, source_word_kind *kind) {
    if (is_decimal_digit(text[0]) || (text[0] == '.' && is_decimal_digit(text[1]))) {
        *kind = WORD_NUMBER;
        return measure_number(text);
    }
    size_t length = 0;
    while (continues_c_name(text[length]))
        length++;
    *kind = length > 0 ? WORD_NAME : WORD_PUNCTUATOR;
    if (length == 0)
        length = measure_punctuator(text);
    if (length > 0)
        return length;
    if (text[0] == '"')
        return measure_string(text, kind);
    if (text[0] == '\'')
        return measure_character(text, kind);
    *kind = WORD_STRAY;
    for (length = 1; ((unsigned char)text[length] & 0xc0) == 0x80;)
        length++;
    return length;
}

static const char *skip_line_comment(source_lexer *lexer, const char *text, bool past_line) {
    if (!lexer->unit->comments_end_with_line || !past_line)
        return text + strcspn(text, "\n");
    lexer->starts_line = true;
    return vtx_file_next_line(lexer->file, text + 1);
}

/* Skips blanks and comments, and with `past_line` line ends too. */
static bool skip_source_blanks(source_lexer *lexer, bool past_line) {
    for (const char *text = lexer->next;;) {
        /* 0x1a ends files from DOS. A byte order mark is left where files were joined. */
        if (*text == ' ' || *text == '\t' || *text == '\f' || *text == '\v' || *text == 0x1a) {
            text++;
        } else if (*text == '\n' && past_line) {
            lexer->starts_line = true;
            text++;
        } else if (text[0] == '/' && text[1] == '/') {
            text = skip_line_comment(lexer, text, past_line);
        } else if (text[0] == '/' && text[1] == '*') {
            const char *end = text + 2;
            while (*end && (end[0] != '*' || end[1] != '/'))
                end++;
            if (!*end)
                return SOURCE_FAIL(lexer->unit, position_of(lexer, text), VTX_ERROR_PARSE,
                                   "this comment has no end");
            text = end + 2;
        } else if (text[0] == '\xef' && text[1] == '\xbb' && text[2] == '\xbf') {
            text += 3;
        } else {
            lexer->next = text;
            return true;
        }
    }
}

static source_word *character_word(source_unit *unit, const char *text) {
    source_word **word = &unit->characters[(unsigned char)*text];
    if (!*word) {
        *word = vtx_unit_word(unit, text, 1, WORD_PUNCTUATOR);
        if (*word)
            (*word)->code = (uint8_t)*text;
    }
    return *word;
}

static bool lex_token(source_lexer *lexer, source_token *token, bool past_line) {
    const char *before = lexer->next;
    if (!skip_source_blanks(lexer, past_line))
        return false;
    const char *text = lexer->next;
    *token = (source_token){.word = &lexer->unit->end,
                            .at = position_of(lexer, text),
                            .flags = (uint16_t)((lexer->starts_line ? TOKEN_STARTS_LINE : 0) |
                                                (text != before ? TOKEN_AFTER_SPACE : 0))};
    if (*text == '\0' || *text == '\n')
        return true;
    source_word_kind kind = WORD_STRAY;
    const size_t length = vtx_lex_measure(text, &kind);
    lexer->next += length;
    lexer->starts_line = false;
    token->word = kind == WORD_PUNCTUATOR && length == 1
                      ? character_word(lexer->unit, text)
                      : vtx_unit_word(lexer->unit, text, length, kind);
    return token->word != NULL;
}

bool vtx_lex(source_lexer *lexer, source_token *token) {
    return lex_token(lexer, token, true);
}

bool vtx_lex_in_line(source_lexer *lexer, source_token *token) {
    return lex_token(lexer, token, false);
}

bool vtx_lex_header_name(source_lexer *lexer, source_token *token) {
    if (!skip_source_blanks(lexer, false))
        return false;
    const char *text = lexer->next;
    const bool is_opened = *text == '"' || *text == '<';
    const size_t length = is_opened ? strcspn(text + 1, *text == '"' ? "\"\n" : ">\n") + 2 : 0;
    if (length <= 2 || text[length - 1] == '\n' || text[length - 1] == '\0')
        return lex_token(lexer, token, false);
    lexer->next += length;
    *token = (source_token){.word = vtx_unit_word(lexer->unit, text, length, WORD_STRING),
                            .at = position_of(lexer, text)};
    return token->word != NULL;
}

bool vtx_lex_skip_line(source_lexer *lexer) {
    for (;;) {
        /* Only these can start a comment, or hide the start of one. */
        lexer->next += strcspn(lexer->next, "\n/\"'");
        if (!skip_source_blanks(lexer, false))
            return false;
        if (*lexer->next == '\n' || *lexer->next == '\0')
            return true;
        source_word_kind kind = WORD_STRAY;
        lexer->next += vtx_lex_measure(lexer->next, &kind);
    }
}

bool vtx_lex_skip_to_directive(source_lexer *lexer) {
    do {
        if (!vtx_lex_skip_line(lexer) || !skip_source_blanks(lexer, true))
            return false;
    } while (*lexer->next != '\0' && (lexer->next[0] != '#' || lexer->next[1] == '#'));
    return true;
}
