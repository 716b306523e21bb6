/* How a call reports a failure. */
#ifndef VTX_CORE_BASE_FAIL_H
#define VTX_CORE_BASE_FAIL_H

#include "core/base/compiler.h"
#include "vtxlayout/error.h"

/* Fills *error, which may be NULL, with one line of text. The arguments may point into
 * error->message, so that a caller can add its context to a callee's message. */
void vtx_report(vtx_error *error, vtx_status status, const char *format, ...) VTX_PRINTF(3, 4);

/* For `return VTX_FAIL(...)`. A macro, so that compilers and analysers see the false. */
#define VTX_FAIL(error, status, ...) (vtx_report(error, status, __VA_ARGS__), false)

/* Adds a place in a source text to the error that has just been reported, and puts it before the
 * message. `file` may be NULL; else it is the user's own pointer, as the error outlives a reader.
 */
void vtx_locate(vtx_error *error, const char *file, uint32_t line, uint32_t column);

/* Checks that the `size` bytes at `data`, which the message calls `what`, hold `needed` bytes.
 * data may be NULL only if nothing is needed. */
bool vtx_check_bytes(const char *what, const void *data, size_t size, size_t needed,
                     vtx_error *error);

#endif
