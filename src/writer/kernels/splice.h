/* The builders of a program of splices. They are plain C, and serve every kernel set: a splice is
 * bound by stores, of which a 16-byte one costs no more than any other. */
#ifndef VTX_WRITER_KERNELS_SPLICE_H
#define VTX_WRITER_KERNELS_SPLICE_H

#include "writer/kernels/program.h"

/* Sets the builders of a program that has so many straight splices, or 0. */
void vtx_choose_splicers(vtx_program *program, size_t straight_count);

#endif
