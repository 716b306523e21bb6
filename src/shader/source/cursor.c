#include "shader/source/cursor.h"

#include "core/base/fail.h"

#define DEEPEST_RECURSION (2 * VTX_MAX_NESTING)

void vtx_cursor_report_unexpected(const source_cursor *cursor, const char *what) {
    const source_word *word = cursor->next->word;
    const unsigned char first = (unsigned char)word->text[0];
    if (first < ' ' || first > '~')
        vtx_file_report(cursor->unit, cursor->next->at, VTX_ERROR_PARSE,
                        "byte 0x%02x is not printable ASCII, so it may stand only in a comment",
                        first);
    else
        vtx_file_report(cursor->unit, cursor->next->at, VTX_ERROR_PARSE, "expected %s, not %.60s",
                        what, word->text);
}

bool vtx_cursor_expect(source_cursor *cursor, char punctuator) {
    return source_accept(cursor, punctuator) ||
           CURSOR_UNEXPECTED(cursor, ((const char[]){punctuator, '\0'}));
}

const source_token *vtx_cursor_name(source_cursor *cursor) {
    if (source_at_name(cursor))
        return cursor->next++;
    vtx_cursor_report_unexpected(cursor, "a name");
    return NULL;
}

bool vtx_cursor_close_angle(source_cursor *cursor) {
    if (source_peek(cursor) != CODE_SHIFT_RIGHT)
        return vtx_cursor_expect(cursor, '>');
    const bool is_second_half = cursor->half_closed == cursor->next;
    cursor->half_closed = is_second_half ? NULL : cursor->next;
    cursor->next += is_second_half;
    return true;
}

bool vtx_cursor_skip(source_cursor *cursor) {
    const source_token *first = cursor->next;
    size_t depth = 0;
    do {
        const int code = source_peek(cursor);
        const bool closes = code == ')' || code == ']' || code == '}';
        if (depth == 0 && (closes || code == CODE_END || cursor->next->word->kind == WORD_STRAY))
            return CURSOR_UNEXPECTED(cursor, "the rest of the declaration");
        if (code == CODE_END)
            return CURSOR_FAIL(cursor, first, VTX_ERROR_PARSE, "this %s is never closed",
                               first->word->text);
        depth = depth + (code == '(' || code == '[' || code == '{') - closes;
        cursor->next++;
    } while (depth > 0);
    return true;
}

static bool is_at_stop(const source_cursor *cursor, const char *stops) {
    return source_peek(cursor) != 0 && strchr(stops, source_peek(cursor));
}

bool vtx_cursor_skip_until(source_cursor *cursor, const char *stops) {
    while (!is_at_stop(cursor, stops)) {
        if (source_peek(cursor) == KEY_CBUFFER || source_peek(cursor) == KEY_TBUFFER)
            return CURSOR_UNEXPECTED(cursor, ";");
        if (!vtx_cursor_skip(cursor))
            return false;
    }
    return true;
}

/* Whether an operand is whole after the next token, or the brackets that it opens. */
static bool next_ends_operand(const source_cursor *cursor, bool follows_operand) {
    const source_word *word = cursor->next->word;
    if (word->code == '(') /* a name may follow HLSL's cast */
        return follows_operand || !cursor->unit->is_hlsl ||
               (cursor->next[1].word->kind != WORD_NAME &&
                cursor->next[1].word->code != CODE_SCOPE);
    return (word->kind == WORD_NAME && word->code == 0) || word->kind == WORD_NUMBER ||
           word->kind == WORD_STRING || word->code == KEY_TRUE || word->code == KEY_FALSE ||
           word->code == '[' || word->code == '{';
}

bool vtx_cursor_skip_initializer(source_cursor *cursor, const char *stops) {
    if (source_word_is(cursor->next->word, "compile")) /* an effect's: compile vs_2_0 main() */
        return vtx_cursor_skip_until(cursor, stops);
    for (bool follows_operand = false; !is_at_stop(cursor, stops);) {
        if ((follows_operand && source_at_name(cursor)) || source_peek(cursor) == KEY_CBUFFER)
            return CURSOR_UNEXPECTED(cursor, ";");
        follows_operand = next_ends_operand(cursor, follows_operand);
        if (!vtx_cursor_skip(cursor))
            return false;
    }
    return true;
}

bool vtx_cursor_skip_angles(source_cursor *cursor) {
    size_t depth = 0;
    do {
        const int code = source_peek(cursor);
        if (code == '>' || code == CODE_SHIFT_RIGHT) {
            vtx_cursor_close_angle(cursor);
            depth--;
        } else if (vtx_cursor_skip(cursor)) {
            depth += code == '<';
        } else {
            return false;
        }
    } while (depth > 0);
    return true;
}

bool vtx_cursor_descend(source_cursor *cursor, uint32_t weight) {
    cursor->depth += weight;
    return cursor->depth <= DEEPEST_RECURSION ||
           CURSOR_FAIL(cursor, cursor->next, VTX_ERROR_LIMIT,
                       "this is nested too deeply; the limit is %d parentheses or %d declarations",
                       DEEPEST_RECURSION / (2 * EXPRESSION_WEIGHT) - 1,
                       DEEPEST_RECURSION / DECLARATION_WEIGHT);
}

source_attempt vtx_cursor_attempt(const source_cursor *cursor) {
    return (source_attempt){cursor->next, cursor->values.count, cursor->depth, cursor->dead};
}

const source_problem *vtx_cursor_recover(source_cursor *cursor, const source_attempt *attempt) {
    const vtx_error *error = cursor->unit->error;
    if (error->status == VTX_ERROR_MEMORY || cursor->unit->exhausted)
        return NULL;
    const size_t size = strlen(error->message + error->reason) + 1;
    /* What is read again counts, as nested attempts may each do that. */
    const size_t reread = cursor->next > attempt->next ? (size_t)(cursor->next - attempt->next) : 0;
    if (!vtx_file_spend(cursor->unit, attempt->next->at, reread + size / sizeof(source_token)))
        return NULL;
    source_problem *problem = vtx_unit_allocate(cursor->unit, sizeof *problem + size);
    if (!problem)
        return NULL;
    problem->status = error->status;
    problem->origin = (vtx_origin){error->file, error->line, error->column};
    memcpy(problem->reason, error->message + error->reason, size);
    cursor->next = attempt->next;
    cursor->half_closed = NULL;
    cursor->values.count = attempt->value_count;
    cursor->depth = attempt->depth;
    cursor->dead = attempt->dead;
    return problem;
}

bool vtx_cursor_check(const source_cursor *cursor, const source_problem *problem) {
    if (!problem)
        return true;
    vtx_report(cursor->unit->error, problem->status, "%s", problem->reason);
    vtx_locate(cursor->unit->error, problem->origin.file, problem->origin.line,
               problem->origin.column);
    return false;
}
