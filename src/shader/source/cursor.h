/* Walks a list of tokens that ends in a WORD_END. */
#ifndef VTX_SHADER_SOURCE_CURSOR_H
#define VTX_SHADER_SOURCE_CURSOR_H

#include "shader/source/files.h"

typedef struct source_cursor {
    source_unit *unit;
    const source_token *next;
    const source_token *half_closed; /* a >> whose first half has closed a template's arguments */
    uint32_t depth;                  /* of the recursion */

    /* For constant expressions. */
    vtx_list values; /* a stack, which keeps the recursion's frames small */
    uint32_t dead;   /* above 0 in an operand that is not used */
    /* Pushes the value of what starts with a name or a cast, or leaves the cursor where it is.
     * NULL in an #if. */
    bool (*read_operand)(struct source_cursor *cursor);
} source_cursor;

#define CURSOR_FAIL(cursor, token, status, ...)                                                    \
    SOURCE_FAIL((cursor)->unit, (token)->at, status, __VA_ARGS__)

static inline int source_peek(const source_cursor *cursor) {
    return cursor->next->word->code;
}

static inline bool source_at_name(const source_cursor *cursor) {
    return cursor->next->word->kind == WORD_NAME;
}

static inline bool source_at_closing_angle(const source_cursor *cursor) {
    return source_peek(cursor) == '>' || source_peek(cursor) == CODE_SHIFT_RIGHT;
}

static inline bool source_accept(source_cursor *cursor, int code) {
    const bool found = source_peek(cursor) == code;
    cursor->next += found;
    return found;
}

/* Reports "expected <what>, not <the next token>". */
void vtx_cursor_report_unexpected(const source_cursor *cursor, const char *what);
#define CURSOR_UNEXPECTED(cursor, what) (vtx_cursor_report_unexpected(cursor, what), false)

bool vtx_cursor_expect(source_cursor *cursor, char punctuator);

/* Gives the next token if it is a name, and else fails with NULL. */
const source_token *vtx_cursor_name(source_cursor *cursor);

/* Takes a >, or one half of a >>. */
bool vtx_cursor_close_angle(source_cursor *cursor);

/* Skips one token, or a (, [ or { with all up to its partner. */
bool vtx_cursor_skip(source_cursor *cursor);

/* Skips up to one of the punctuators in `stops`, outside brackets, but never past a cbuffer. */
bool vtx_cursor_skip_until(source_cursor *cursor, const char *stops);

/* The same from after an =. It fails where a name follows a whole operand, because a ; is then
 * missing, and the next declaration would be lost. */
bool vtx_cursor_skip_initializer(source_cursor *cursor, const char *stops);

/* Skips from a < to after its >. */
bool vtx_cursor_skip_angles(source_cursor *cursor);

/* Every cycle of the recursion passes through this, with a weight for the stack that it takes.
 * Subtract the weight from `depth` on the way back. */
enum {
    EXPRESSION_WEIGHT = 1,
    DECLARATION_WEIGHT = 4
};
bool vtx_cursor_descend(source_cursor *cursor, uint32_t weight);

/* A failure that is kept, to be reported only if what it spoiled turns out to be needed. */
typedef struct source_problem {
    vtx_status status;
    vtx_origin origin;
    char reason[];
} source_problem;

/* Where a reader stood before something that may fail without harm. */
typedef struct source_attempt {
    const source_token *next;
    size_t value_count;
    uint32_t depth, dead;
} source_attempt;

source_attempt vtx_cursor_attempt(const source_cursor *cursor);

/* After a failure: goes back to where the attempt began, and gives the problem. Gives NULL if
 * reading cannot go on, as when memory has run out. */
const source_problem *vtx_cursor_recover(source_cursor *cursor, const source_attempt *attempt);

/* True if `problem` is NULL; else it fails with it. */
bool vtx_cursor_check(const source_cursor *cursor, const source_problem *problem);

#endif
