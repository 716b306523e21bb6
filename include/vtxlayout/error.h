/* Errors and memory, and the promises that every call of the library keeps:
 *
 * - In a struct that you pass in, a member that is zero has its default. Initialise these structs
 *   by member name, since later releases add members at the end.
 * - A call that can fail returns NULL or false and fills *error, which may be NULL. Success leaves
 *   *error alone. Nothing aborts or prints.
 * - A failed call has written nothing to the caller's buffers.
 * - No byte outside the given sizes is read or written, and no data pointer needs alignment.
 * - Only *_create*, layout_struct* and vtx_shader_from_* allocate. The object that they return
 *   never changes, keeps no pointer to what it was made from, and may be used by many threads at
 *   once. inspect.h's vtx_layout_cache is the one exception.
 *
 * Comments leave out the prefix of a status: BOUNDS is VTX_ERROR_BOUNDS. */
#ifndef VTXLAYOUT_ERROR_H
#define VTXLAYOUT_ERROR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Declarations between these macros have C linkage, and a shared library exports them. */
/* clang-format off */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(__CYGWIN__)
#define VTX_BEGIN_EXPORTS_ _Pragma("GCC visibility push(default)")
#define VTX_END_EXPORTS_ _Pragma("GCC visibility pop")
#else
#define VTX_BEGIN_EXPORTS_
#define VTX_END_EXPORTS_
#endif
#ifdef __cplusplus
#define VTX_BEGIN_API_ extern "C" { VTX_BEGIN_EXPORTS_
#define VTX_END_API_ VTX_END_EXPORTS_ }
#else
#define VTX_BEGIN_API_ VTX_BEGIN_EXPORTS_
#define VTX_END_API_ VTX_END_EXPORTS_
#endif
/* clang-format on */

VTX_BEGIN_API_

#define VTX_COUNTOF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum vtx_status {
    VTX_OK,
    VTX_ERROR_ARGUMENT,    /* a NULL, an unknown enum value, a duplicate name, an overlap */
    VTX_ERROR_NOT_FOUND,   /* no such member, index or block */
    VTX_ERROR_UNSUPPORTED, /* these rules, this API or this conversion do not allow it */
    VTX_ERROR_LIMIT,       /* past a stated limit, or a size that overflows */
    VTX_ERROR_BOUNDS,      /* a buffer is too small, or its size is above PTRDIFF_MAX */
    VTX_ERROR_RANGE,       /* a value does not fit its integer destination */
    VTX_ERROR_MISMATCH,    /* two layouts disagree */
    VTX_ERROR_PARSE,       /* a malformed shader */
    VTX_ERROR_MEMORY,      /* the allocator returned NULL */
    VTX_STATUS_FORCE_32_BITS = 0x7fffffff
} vtx_status;

typedef struct vtx_error {
    vtx_status status;
    char message[256]; /* one line: the field, the numbers and, where there is one, the fix */
    /* The next four members are zero unless the error is at a place in a shader's source text. The
     * message then starts with "file:line:column: ", or "line:column: " if the text has no name. */
    const char *file;      /* your own pointer to the name, not a copy; or NULL */
    uint32_t line, column; /* from 1; a column counts characters */
    uint32_t reason;       /* `message + reason` is the text after the place */
} vtx_error;

/* The enumerator's own name, such as "VTX_ERROR_BOUNDS". Never NULL. */
const char *vtx_status_name(vtx_status status);

/* Wherever a call takes one of these, NULL means malloc and free. The struct is copied, but `user`
 * must outlive the object that is created. */
typedef struct vtx_allocator {
    void *(*allocate)(void *user, size_t size); /* aligned as malloc's result is */
    void (*release)(void *user, void *memory);  /* may be NULL, for an arena */
    void *user;
} vtx_allocator;

VTX_END_API_

#endif
