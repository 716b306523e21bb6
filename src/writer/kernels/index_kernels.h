/* The part of the kernel table that works on indices. A unit is the bytes of one: 1, 2 or 4. */
#ifndef VTX_WRITER_KERNELS_INDEX_KERNELS_H
#define VTX_WRITER_KERNELS_INDEX_KERNELS_H

#include "vtxlayout/indices.h"

/* The bytes that `greatest` takes at a time: whole registers, and whole records of the usual
 * strides, such as the 12 bytes of an OBJ corner. */
#define VTX_INDEX_BLOCK 192

#define VTX_PERIOD 6
#define VTX_HUB 0xff /* in place of a position: the first index of a fan */

/* How a topology becomes a list. Every VTX_PERIOD indices of the list repeat the same choice,
 * `step` positions further on. */
typedef struct vtx_list_pattern {
    size_t step;
    uint8_t positions[16 * VTX_PERIOD]; /* of the list's first indices, in the topology's */
} vtx_list_pattern;

/* One stretch of an index buffer to store. */
typedef struct vtx_index_run {
    const uint8_t *from; /* in host order */
    size_t from_unit;    /* 0: the indices are 0, 1, 2 and so on */
    size_t stride;
    size_t readable; /* the indices at `from` that a kernel may load; more than the run may use */
    size_t to_unit;
    size_t count;                    /* to store */
    const vtx_list_pattern *pattern; /* NULL: as they are */
    uint32_t added;
    uint32_t hub;        /* stored as it is */
    bool keeps_restarts; /* all ones stays all ones; only without a pattern */
} vtx_index_run;

typedef struct vtx_index_kernels {
    /* The greatest of `count` indices, after `added` is added to each and wraps in its unit. They
     * fill a block at least. `stride` divides a block and is a multiple of `unit`. It may read all
     * count * stride bytes. */
    uint32_t (*greatest)(const uint8_t *from, size_t count, size_t unit, size_t stride,
                         uint32_t added);
    /* Bit i is set where index i of 64 packed ones is all ones. */
    uint64_t (*find_restarts)(const uint8_t *from, size_t unit);
    /* Little-endian. Every result must fit to_unit. */
    void (*store)(uint8_t *to, const vtx_index_run *run);
} vtx_index_kernels;

void vtx_use_portable_indices(vtx_index_kernels *kernels);

/* For a vector kernel to pass on the rest of a run: all after its first `done` indices, which are
 * whole periods. */
void vtx_store_rest_of_run(uint8_t *to, const vtx_index_run *run, size_t done);

#endif
