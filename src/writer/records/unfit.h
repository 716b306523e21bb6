/* The message for a value that does not fit its integer destination. */
#ifndef VTX_WRITER_RECORDS_UNFIT_H
#define VTX_WRITER_RECORDS_UNFIT_H

#include "writer/records/move.h"

/* The records of a run, as a message names them. */
typedef struct vtx_subject {
    const vtx_member *record;
    const char *array; /* that they are elements of, or NULL */
    size_t first;      /* the number of the first one */
} vtx_subject;

/* Names the member, the record and the value. Returns false. */
bool vtx_report_unfit(const vtx_record_plan *plan, const vtx_subject *subject,
                      const vtx_unfit *unfit, vtx_error *error);

#endif
