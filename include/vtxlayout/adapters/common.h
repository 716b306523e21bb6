/* What the adapters share. Names that end in an underscore are not for callers. */
#ifndef VTXLAYOUT_ADAPTERS_COMMON_H
#define VTXLAYOUT_ADAPTERS_COMMON_H

#include <stdio.h>
#include <string.h>

#include "../limits.h"
#include "../texture.h"

/* The formats of one scalar type with 1 to 4 components, or of one packed type. Which of them an
 * API has is for vtx_vertex_format to say; these tables only spell them. */
typedef struct vtx_format_row_ {
    vtx_type scalar;
    uint32_t formats[4];
} vtx_format_row_;

static inline bool vtx_adapter_fail_(vtx_error *error, vtx_status status, const char *subject,
                                     const char *reason) {
    if (error) {
        memset(error, 0, sizeof *error);
        error->status = status;
        snprintf(error->message, sizeof error->message, "%.60s: %.190s", subject, reason);
    }
    return false;
}

static inline bool vtx_adapter_needs_(const void *output, const char *name, vtx_error *error) {
    if (output)
        return true;
    vtx_adapter_fail_(error, VTX_ERROR_ARGUMENT, name, "is NULL");
    return false;
}

/* All APIs take 16- and 32-bit indices. */
static inline bool vtx_adapter_check_index_(vtx_type type, const void *format, vtx_error *error) {
    if (type == VTX_U16 || type == VTX_U32)
        return vtx_adapter_needs_(format, "format", error);
    if (type == VTX_U8)
        vtx_adapter_fail_(error, VTX_ERROR_UNSUPPORTED, vtx_type_name(type),
                          "only OpenGL and WebGL2 always have 8-bit indices; use u16");
    else
        vtx_adapter_fail_(error, VTX_ERROR_ARGUMENT, vtx_type_name(type),
                          "is not an index type; use u16 or u32");
    return false;
}

/* `fetched` is what vtx_vertex_format gave. */
static inline uint32_t vtx_spell_format_(const vtx_format_row_ *rows, size_t count,
                                         vtx_type fetched) {
    const vtx_type_info info = vtx_type_describe(fetched);
    for (size_t i = 0; i < count; i++)
        if (rows[i].scalar == info.scalar)
            return rows[i].formats[fetched == info.scalar ? 0 : info.rows - 1];
    return 0;
}

#endif
