/* A source or a target, checked and bound to the member that its path names. */
#ifndef VTX_WRITER_RECORDS_BINDING_H
#define VTX_WRITER_RECORDS_BINDING_H

#include "core/layout/steps.h"
#include "core/layout/type.h"
#include "vtxlayout/writer.h"
#include "writer/kernels/endian.h"

typedef struct vtx_bound_source {
    vtx_member stored; /* in the record; both members are named by the path */
    vtx_member given;  /* the caller's packed values; its size is one record's worth */
    uint32_t end;      /* of the stored values in the record */
} vtx_bound_source;

/* `path` starts from `record`; NULL is the record itself. A target comes as a source too. */
bool vtx_bind(const vtx_member *record, const char *path, const vtx_source *source,
              vtx_bound_source *binding, vtx_error *error);

/* Whether the source is one value for a member that is one value, with no option but row_major. */
static inline bool vtx_is_one_bare_value(const vtx_member *member, const vtx_source *source) {
    return ((uintptr_t)member->nested | member->array[0] | source->length |
            (uintptr_t)source->scale | (uintptr_t)source->bias | (uintptr_t)source->indices |
            (uintptr_t)source->swizzle | source->unit_sum | source->sum_with_previous) == 0 &&
           !vtx_host_is_big_endian();
}

/* The size of the source's value, if it is the bytes of the one value that `member` has; else 0. */
static inline uint32_t vtx_verbatim_size(const vtx_member *member, const vtx_source *source) {
    if (member->type != source->type || !vtx_is_one_bare_value(member, source))
        return 0;
    const vtx_type_info info = vtx_type_facts(member->type);
    const uint32_t vectors = member->row_major ? info.rows : info.columns;
    const bool has_same_gaps = info.columns == 1 || (member->row_major == source->row_major &&
                                                     member->matrix_stride * vectors == info.size);
    return has_same_gaps && info.scalar != VTX_BOOL ? info.size : 0;
}

/* The bytes of a source's data that some records use. */
typedef struct vtx_value_extent {
    size_t start, size;
    size_t stride; /* 0 for a constant */
} vtx_value_extent;

/* Describes the source's type, with the array lengths already in *given, as packed values. */
bool vtx_describe_given(const vtx_source *source, vtx_member *given, vtx_error *error);

/* vtx_check_bytes for the caller's side of a call, with the usual causes in its message. */
bool vtx_check_values(const char *name, const void *data, size_t size, size_t needed, size_t first,
                      vtx_error *error);

/* Checks that the source holds `count` values like `given`, from number `first` on. */
bool vtx_source_extent(const vtx_source *source, const vtx_member *given, size_t first,
                       size_t count, vtx_value_extent *extent, vtx_error *error);

/* Opens the source's own indices for `count` steps from step `first` on. */
bool vtx_source_steps(const vtx_source *source, const vtx_member *given, size_t first, size_t count,
                      vtx_steps *steps, vtx_error *error);

/* Checks that the source holds each value that the steps choose. */
bool vtx_indexed_extent(const vtx_source *source, const vtx_member *given, const vtx_steps *steps,
                        vtx_value_extent *extent, vtx_error *error);

#endif
