/* The builders of a program of splices. They are plain C, and serve every kernel set: a splice is
 * bound by stores, of which a 16-byte one costs no more than any other. */
#ifndef VTX_WRITER_KERNELS_SPLICE_H
#define VTX_WRITER_KERNELS_SPLICE_H

#include "writer/kernels/program.h"

vtx_records_kernel vtx_splice_records;
vtx_record_kernel vtx_splice_record;

#endif
