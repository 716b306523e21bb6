/* The files of a translation unit, and messages that point into them.
 *
 * The files are numbered through, byte by byte, so one number is a position in any of them. */
#ifndef VTX_SHADER_SOURCE_FILES_H
#define VTX_SHADER_SOURCE_FILES_H

#include "core/base/compiler.h"
#include "shader/source/unit.h"

typedef struct source_file {
    const char *name;       /* for origins; may be NULL */
    const char *given_name; /* the `from` of its includes */
    const char *text;     /* ends in its only NUL; lines end in \n, and continued ones are joined */
    uint32_t start, size; /* as positions */
    vtx_list line_starts; /* offsets in `text`, of the lines as they were saved */
    vtx_list line_marks;  /* from #line */
    uint32_t last_line;   /* the index that was looked up last */
    bool is_ascii;
    bool once;                /* #pragma once */
    const source_word *guard; /* the whole file is in an #ifndef of this */
} source_file;

/* Keeps a copy of the text. `name` must last as long as the shader. */
source_file *vtx_file_add(source_unit *unit, const char *name, const char *text, size_t size);

/* Numbers the lines after position `at` from `line` on. `name` may be NULL, to keep it. */
bool vtx_file_renumber(source_unit *unit, uint32_t at, uint32_t line, const char *name);

vtx_origin vtx_file_origin(const source_unit *unit, uint32_t at);

/* Where the line after that of `text` starts, as the file was saved; or the end of the file. */
const char *vtx_file_next_line(const source_file *file, const char *text);

/* Reports "file:line:column: message". The arguments may point into the unit's error. */
void vtx_file_report(const source_unit *unit, uint32_t at, vtx_status status, const char *format,
                     ...) VTX_PRINTF(4, 5);
#define SOURCE_FAIL(unit, at, status, ...) (vtx_file_report(unit, at, status, __VA_ARGS__), false)

/* Makes the failure of a call that knows nothing of the text a fault of the text, at `at` unless it
 * has a place already. Returns false. */
bool vtx_file_blame(const source_unit *unit, uint32_t at);

/* Takes from the unit's allowance, for work that the text at `at` has multiplied. */
bool vtx_file_spend(source_unit *unit, uint32_t at, size_t tokens);

#endif
