#include "shader/source/files.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct line_mark {
    uint32_t first_line; /* an index of line_starts */
    uint32_t number;     /* that this line gets */
    const char *name;
} line_mark;

static bool looks_like_utf16(const unsigned char *bytes, size_t size) {
    if (size >= 2 &&
        ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] == 0xfe && bytes[1] == 0xff)))
        return true;
    return size >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3];
}

/* The length of the line end at `text`, or 0. */
static size_t line_end_length(const char *text, const char *end) {
    if (text == end || (*text != '\n' && *text != '\r'))
        return 0;
    return text[0] == '\r' && text + 1 < end && text[1] == '\n' ? 2 : 1;
}

/* The length of a backslash and the line end that it hides, or 0. DXC allows blanks between. */
static size_t continuation_length(const source_unit *unit, const char *text, const char *end) {
    const char *after = text + 1;
    while (unit->is_hlsl && after < end && (*after == ' ' || *after == '\t'))
        after++;
    const size_t length = line_end_length(after, end);
    return length > 0 ? (size_t)(after - text) + length : 0;
}

static bool copy_lines(source_unit *unit, source_file *file, const char *text, const char *end,
                       char *copy) {
    uint32_t size = 0;
    if (!SOURCE_PUSH(unit, &file->line_starts, &size))
        return false;
    while (text < end) {
        const char next = *text;
        if (VTX_LIKELY((signed char)next > '\r' && next != '\\')) {
            copy[size++] = *text++;
            continue;
        }
        const size_t length =
            next == '\\' ? continuation_length(unit, text, end) : line_end_length(text, end);
        text += VTX_MAX(length, 1);
        file->is_ascii &= (signed char)next >= 0;
        if (length == 0) {
            copy[size++] = (char)(next == '\0' ? ' ' : next);
            continue;
        }
        if (next != '\\')
            copy[size++] = '\n';
        const uint32_t line_start = size;
        if (!SOURCE_PUSH(unit, &file->line_starts, &line_start))
            return false;
    }
    file->size = size;
    return true;
}

source_file *vtx_file_add(source_unit *unit, const char *name, const char *text, size_t size) {
    source_file *file = vtx_unit_allocate(unit, sizeof *file);
    char *copy = file ? vtx_unit_allocate(unit, size + 1) : NULL;
    if (!copy)
        return NULL;
    *file = (source_file){.name = name, .text = copy, .is_ascii = true};
    if (unit->files.count > 0) {
        const source_file *last = ((source_file **)unit->files.items)[unit->files.count - 1];
        file->start = last->start + last->size + 1;
    }
    if (size == 0)
        text = "";
    const size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (!vtx_list_push(&unit->files, unit->scratch, &file, sizeof(source_file *), unit->error) ||
        !copy_lines(unit, file, text + mark, text + size, copy))
        return NULL;
    if (looks_like_utf16((const unsigned char *)text, size)) {
        vtx_file_report(unit, file->start, VTX_ERROR_PARSE, "the text is UTF-16; save it as UTF-8");
        return NULL;
    }
    unit->allowance += (uint64_t)size * VTX_EXPANDED_TOKENS_PER_BYTE;
    return file;
}

/* How many items of a sorted list have a key of at most `key`. */
static size_t count_up_to(const vtx_list *list, uint32_t key,
                          uint32_t (*key_of)(const void *items, size_t index)) {
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (key_of(list->items, middle) <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t file_key(const void *files, size_t index) {
    return ((source_file *const *)files)[index]->start;
}

static uint32_t line_key(const void *starts, size_t index) {
    return ((const uint32_t *)starts)[index];
}

static uint32_t mark_key(const void *marks, size_t index) {
    return ((const line_mark *)marks)[index].first_line;
}

static source_file *file_at(const source_unit *unit, uint32_t at) {
    return ((source_file **)unit->files.items)[count_up_to(&unit->files, at, file_key) - 1];
}

/* Positions are mostly asked for in order, so the lines at and after the last one are tried first.
 */
static uint32_t line_index_at(source_file *file, uint32_t at) {
    const uint32_t *starts = file->line_starts.items;
    const uint32_t offset = at - file->start;
    const size_t end = VTX_MIN(file->last_line + 16, file->line_starts.count);
    for (uint32_t next = file->last_line + 1; next < end && starts[next - 1] <= offset; next++)
        if (starts[next] > offset)
            return file->last_line = next - 1;
    return file->last_line = (uint32_t)count_up_to(&file->line_starts, offset, line_key) - 1;
}

/* In characters, from 1. Far along a line it counts bytes, so that a long line stays cheap. */
static uint32_t column_in(const char *line, uint32_t bytes) {
    uint32_t column = bytes + 1;
    for (uint32_t i = 0; i < VTX_MIN(bytes, 256); i++)
        column -= vtx_utf8_continues(line[i]);
    return column;
}

vtx_origin vtx_file_origin(const source_unit *unit, uint32_t at) {
    source_file *file = file_at(unit, at);
    const uint32_t index = line_index_at(file, at);
    const uint32_t start = line_key(file->line_starts.items, index);
    const uint32_t bytes = at - file->start - start;
    const uint32_t column = file->is_ascii ? bytes + 1 : column_in(file->text + start, bytes);
    const size_t marks = count_up_to(&file->line_marks, index, mark_key);
    if (marks == 0)
        return (vtx_origin){file->name, index + 1, column};
    const line_mark *mark = (const line_mark *)file->line_marks.items + marks - 1;
    return (vtx_origin){mark->name, mark->number + index - mark->first_line, column};
}

const char *vtx_file_next_line(const source_file *file, const char *text) {
    const size_t index = count_up_to(&file->line_starts, (uint32_t)(text - file->text), line_key);
    return file->text + (index < file->line_starts.count ? line_key(file->line_starts.items, index)
                                                         : file->size);
}

bool vtx_file_renumber(source_unit *unit, uint32_t at, uint32_t line, const char *name) {
    source_file *file = file_at(unit, at);
    const line_mark mark = {line_index_at(file, at) + 1, line,
                            name ? name : vtx_file_origin(unit, at).file};
    /* A file that is included again keeps the marks of the first time. */
    return count_up_to(&file->line_marks, mark.first_line - 1, mark_key) < file->line_marks.count ||
           SOURCE_PUSH(unit, &file->line_marks, &mark);
}

void vtx_file_report(const source_unit *unit, uint32_t at, vtx_status status, const char *format,
                     ...) {
    char message[sizeof unit->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    vtx_report(unit->error, status, "%s", message);
    const vtx_origin origin = vtx_file_origin(unit, at);
    vtx_locate(unit->error, origin.file, origin.line, origin.column);
}

bool vtx_file_blame(const source_unit *unit, uint32_t at) {
    vtx_error *error = unit->error;
    if (error->status == VTX_ERROR_ARGUMENT)
        error->status = VTX_ERROR_PARSE;
    if (error->status != VTX_ERROR_MEMORY && error->reason == 0)
        vtx_file_report(unit, at, error->status, "%s", error->message);
    return false;
}

bool vtx_file_spend(source_unit *unit, uint32_t at, size_t tokens) {
    if (tokens <= unit->allowance) {
        unit->allowance -= tokens;
        return true;
    }
    unit->exhausted = true;
    return SOURCE_FAIL(unit, at, VTX_ERROR_LIMIT,
                       "the text expands too far; the limit is %d tokens, and %d more for each "
                       "byte of source",
                       VTX_MAX_EXPANDED_TOKENS, VTX_EXPANDED_TOKENS_PER_BYTE);
}
