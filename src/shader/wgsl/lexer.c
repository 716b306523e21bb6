#include "shader/wgsl/lexer.h"

#include "core/base/utf8.h"

#include <inttypes.h>

enum {
    MOST_SHOWN_BYTES = 60,
    BYTES_PER_MARK = 32
};

/* 0 past the end. */
static uint32_t byte_at(const wgsl_lexer *lexer, uint32_t at) {
    return at < lexer->size ? (unsigned char)lexer->text[at] : 0;
}

static vtx_character character_at(const wgsl_lexer *lexer, uint32_t at) {
    return vtx_utf8_decode(lexer->text + at, lexer->size - at);
}

static bool is_line_break(uint32_t code) {
    return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

/* A byte order mark counts anywhere, since shaders are often joined from several files. */
static bool is_blank(uint32_t code) {
    return code == ' ' || code == '\t' || is_line_break(code) || code == 0x200e || code == 0x200f ||
           code == VTX_BYTE_ORDER_MARK;
}

static bool is_digit(uint32_t code) {
    return code >= '0' && code <= '9';
}

/* Without Unicode's tables, all past ASCII is a letter but for the spaces, punctuation and symbols
 * that come with pasted text. Taking one of those into a name would hide it. */
static bool is_letter(uint32_t code) {
    static const uint32_t others[][2] = {
        {0x80, 0xa9},     {0xab, 0xb4},     {0xb6, 0xb6},       {0xb8, 0xb9},
        {0xbb, 0xbf},     {0xd7, 0xd7},     {0xf7, 0xf7},       {0x1680, 0x1680},
        {0x2000, 0x203e}, {0x2041, 0x2053}, {0x2055, 0x206f},   {0x2190, 0x2bff},
        {0x3000, 0x3004}, {0x3008, 0x3020}, {0xfeff, 0xff0f},   {0xff1a, 0xff20},
        {0xff5b, 0xff64}, {0xffe0, 0xffff}, {0x1f000, 0x1faff}, {VTX_NOT_UTF8, VTX_NOT_UTF8},
    };
    if (code < 0x80)
        return code == '_' || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
    for (size_t i = 0; i < VTX_COUNTOF(others); i++)
        if (code >= others[i][0] && code <= others[i][1])
            return false;
    return true;
}

typedef struct wgsl_mark {
    uint32_t at, line, column;
} wgsl_mark;

/* Moves on to the first character that starts at or after byte `at`. */
static wgsl_mark move_mark(const wgsl_lexer *lexer, wgsl_mark mark, uint32_t at) {
    while (mark.at < at) {
        const vtx_character next = character_at(lexer, mark.at);
        mark.at += next.length;
        if (!is_line_break(next.code)) {
            mark.column += next.code != VTX_BYTE_ORDER_MARK;
        } else if (next.code != '\r' || byte_at(lexer, mark.at) != '\n') {
            mark.line++;
            mark.column = 1;
        }
    }
    return mark;
}

static bool set_marks(wgsl_lexer *lexer, vtx_pool *scratch) {
    const uint32_t count = lexer->size / BYTES_PER_MARK + 1;
    wgsl_mark *marks = vtx_pool_allocate(scratch, count, sizeof *marks, lexer->error);
    wgsl_mark mark = {0, 1, 1};
    for (uint32_t i = 0; marks && i < count; i++)
        marks[i] = mark = move_mark(lexer, mark, i * BYTES_PER_MARK);
    lexer->marks = marks;
    return marks != NULL;
}

vtx_origin vtx_wgsl_origin(const wgsl_lexer *lexer, uint32_t at) {
    const wgsl_mark mark = move_mark(lexer, lexer->marks[at / BYTES_PER_MARK], at);
    return (vtx_origin){lexer->file, mark.line, mark.column};
}

void vtx_wgsl_locate(const wgsl_lexer *lexer, uint32_t at) {
    vtx_blame_origin(vtx_wgsl_origin(lexer, at), lexer->error);
}

int vtx_wgsl_shown_length(const wgsl_lexer *lexer, wgsl_span span) {
    if (span.length <= MOST_SHOWN_BYTES)
        return (int)span.length;
    uint32_t length = MOST_SHOWN_BYTES;
    while (vtx_utf8_continues(lexer->text[span.at + length]))
        length--;
    return (int)length;
}

static bool pair_at(const wgsl_lexer *lexer, uint32_t at, uint32_t first, uint32_t second) {
    return byte_at(lexer, at) == first && byte_at(lexer, at + 1) == second;
}

static bool comment_at(const wgsl_lexer *lexer, uint32_t at) {
    return pair_at(lexer, at, '/', '/') || pair_at(lexer, at, '/', '*');
}

/* A comment may be in any encoding. */
static bool skip_comment(const wgsl_lexer *lexer, uint32_t *at) {
    uint32_t end = *at + 2;
    if (pair_at(lexer, *at, '/', '/')) {
        while (end < lexer->size && !is_line_break(character_at(lexer, end).code))
            end++;
        *at = end;
        return true;
    }
    for (uint32_t depth = 1; depth > 0; end++) {
        if (end >= lexer->size)
            return WGSL_FAIL(lexer, *at, VTX_ERROR_PARSE, "this comment is never closed");
        if (pair_at(lexer, end, '/', '*')) {
            depth++;
            end++;
        } else if (pair_at(lexer, end, '*', '/')) {
            depth--;
            end++;
        }
    }
    *at = end;
    return true;
}

static bool skip_blanks(const wgsl_lexer *lexer, uint32_t *at) {
    for (;;) {
        const vtx_character next = character_at(lexer, *at);
        if (is_blank(next.code))
            *at += next.length;
        else if (!comment_at(lexer, *at))
            return true;
        else if (!skip_comment(lexer, at))
            return false;
    }
}

static uint32_t word_end(const wgsl_lexer *lexer, uint32_t at) {
    for (;;) {
        const vtx_character next = character_at(lexer, at);
        if (!is_letter(next.code) && !is_digit(next.code))
            return at;
        at += next.length;
    }
}

/* Takes in all that could belong to a literal. Only one that is needed is looked at closely. */
static uint32_t number_end(const wgsl_lexer *lexer, uint32_t at) {
    const uint32_t exponent = (byte_at(lexer, at + 1) | 0x20) == 'x' ? 'p' : 'e';
    for (at++;; at++) {
        const uint32_t next = byte_at(lexer, at);
        const bool sign =
            (next == '+' || next == '-') && (byte_at(lexer, at - 1) | 0x20) == exponent;
        if (next >= 0x80 || !(is_digit(next) || is_letter(next) || next == '.' || sign))
            return at;
    }
}

static bool refuse_character(const wgsl_lexer *lexer, uint32_t at, uint32_t code) {
    if (code == '#')
        return WGSL_FAIL(lexer, at, VTX_ERROR_PARSE,
                         "WGSL has no \"#\" directives; pass the text that the preprocessor gives");
    if (code == 0 || pair_at(lexer, at, 0xff, 0xfe) || pair_at(lexer, at, 0xfe, 0xff))
        return WGSL_FAIL(lexer, at, VTX_ERROR_PARSE,
                         "this is UTF-16 or binary data; save the text as UTF-8");
    if (code == VTX_NOT_UTF8)
        return WGSL_FAIL(lexer, at, VTX_ERROR_PARSE,
                         "byte 0x%02" PRIx32 " is not UTF-8; save the text as UTF-8",
                         byte_at(lexer, at));
    return WGSL_FAIL(lexer, at, VTX_ERROR_PARSE,
                     "character U+%04" PRIX32 " is allowed only in a comment", code);
}

static bool read_token(wgsl_lexer *lexer, uint32_t at) {
    if (!skip_blanks(lexer, &at))
        return false;
    const uint32_t first = character_at(lexer, at).code;
    uint32_t end = at;
    if (at == lexer->size) {
        lexer->kind = WGSL_END;
    } else if (is_letter(first)) {
        lexer->kind = WGSL_WORD;
        end = word_end(lexer, at);
    } else if (is_digit(first) || (first == '.' && is_digit(byte_at(lexer, at + 1)))) {
        lexer->kind = WGSL_NUMBER;
        end = number_end(lexer, at);
    } else if ((first > ' ' && first < 0x7f && first != '#') || lexer->takes_any_character) {
        lexer->kind = WGSL_SYMBOL;
        end = at + 1;
    } else {
        return refuse_character(lexer, at, first);
    }
    lexer->token = (wgsl_span){at, end - at};
    return true;
}

bool vtx_wgsl_start(wgsl_lexer *lexer, const char *text, uint32_t size, const char *file,
                    vtx_pool *scratch, vtx_error *error) {
    while (size > 0 && text[size - 1] == '\0') /* as sizeof counts it */
        size--;
    *lexer = (wgsl_lexer){.text = size > 0 ? text : "", .size = size, .file = file, .error = error};
    return set_marks(lexer, scratch) && read_token(lexer, 0);
}

bool vtx_wgsl_advance(wgsl_lexer *lexer) {
    return read_token(lexer, lexer->token.at + lexer->token.length);
}

bool vtx_wgsl_skip_brackets(wgsl_lexer *lexer) {
    const char open = lexer->text[lexer->token.at];
    const char close = open == '(' ? ')' : '}';
    uint32_t depth = 0;
    for (uint32_t at = lexer->token.at; at < lexer->size;) {
        if (comment_at(lexer, at)) {
            if (!skip_comment(lexer, &at))
                return false;
            continue;
        }
        const char next = lexer->text[at++];
        depth += next == open;
        if (next == close && --depth == 0)
            return read_token(lexer, at);
    }
    return WGSL_FAIL(lexer, lexer->token.at, VTX_ERROR_PARSE, "this \"%c\" is never closed", open);
}

void vtx_wgsl_report_expected(const wgsl_lexer *lexer, const char *what) {
    if (wgsl_at_word(lexer, "import") || pair_at(lexer, lexer->token.at, ':', ':'))
        vtx_report(lexer->error, VTX_ERROR_PARSE, "%s " WGSL_IS_WESL,
                   lexer->kind == WGSL_WORD ? "import" : "a path with ::");
    else if (lexer->kind == WGSL_END)
        vtx_report(lexer->error, VTX_ERROR_PARSE, "expected %s, found the end of the text", what);
    else
        vtx_report(lexer->error, VTX_ERROR_PARSE, "expected %s, found \"%.*s\"", what,
                   WGSL_SHOW(lexer, lexer->token));
    vtx_wgsl_locate(lexer, lexer->token.at);
}

bool vtx_wgsl_expect(wgsl_lexer *lexer, char symbol) {
    const char quoted[] = {'"', symbol, '"', '\0'};
    return wgsl_at(lexer, symbol) ? vtx_wgsl_advance(lexer) : WGSL_EXPECTED(lexer, quoted);
}

bool vtx_wgsl_expect_name(wgsl_lexer *lexer, wgsl_span *name) {
    *name = lexer->token;
    return lexer->kind == WGSL_WORD ? vtx_wgsl_advance(lexer) : WGSL_EXPECTED(lexer, "a name");
}
