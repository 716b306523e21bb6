/* A source or a target, checked and bound to the member that its path names. */
#ifndef VTX_WRITER_RECORDS_BINDING_H
#define VTX_WRITER_RECORDS_BINDING_H

#include "vtxlayout/writer.h"

typedef struct vtx_bound_source {
    vtx_member stored; /* in the record; both members are named by the path */
    vtx_member given;  /* the caller's packed values; its size is one record's worth */
    uint32_t end;      /* of the stored values in the record */
} vtx_bound_source;

/* `path` starts from `record`; NULL is the record itself. A target comes as a source too. */
bool vtx_bind(const vtx_member *record, const char *path, const vtx_source *source,
              vtx_bound_source *binding, vtx_error *error);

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

#endif
