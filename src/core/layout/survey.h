/* The first pass over a declaration: it checks the limits, so that later passes can recurse without
 * care, and finds the distinct structs, so that each is laid out once. */
#ifndef VTX_CORE_LAYOUT_SURVEY_H
#define VTX_CORE_LAYOUT_SURVEY_H

#include "core/layout/seen.h"

typedef struct vtx_survey {
    vtx_seen structs;                 /* each distinct desc, with its extent */
    uint64_t field_count, name_bytes; /* of those; with terminators */
} vtx_survey;

/* `laid_out` is NULL, or the `nested` of vtx_layout_create_over. Release survey->structs
 * afterwards, whatever the result. */
bool vtx_survey_take(vtx_survey *survey, const vtx_struct_desc *root,
                     const vtx_layout *const *laid_out, const vtx_allocator *allocator,
                     vtx_error *error);

#endif
