/* The message for a value that does not fit its integer destination. */
#ifndef VTX_WRITER_RECORDS_MISFIT_H
#define VTX_WRITER_RECORDS_MISFIT_H

#include "writer/records/job.h"

/* Names the member, the record and the value. Returns false. */
bool vtx_report_misfit(const vtx_job *job, const vtx_misfit *misfit, vtx_error *error);

#endif
