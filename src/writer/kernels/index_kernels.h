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

/* Indices to store, and how. Every result must fit to_unit. */
typedef struct vtx_index_copy {
    const uint8_t *from; /* in host order; they are stored little-endian */
    size_t from_unit;    /* 0: the indices are 0, 1, 2 and so on */
    size_t stride, count;
    size_t to_unit;
    uint32_t added;
    bool keeps_restarts;             /* for `change`: all ones stays all ones */
    const vtx_list_pattern *pattern; /* for `list` */
} vtx_index_copy;

/* Vector sets leave strided indices to the portable one, and those of 8 bits: their meshes are
 * too small to gain. */
static inline bool vtx_suits_vectors(const vtx_index_copy *copy) {
    return copy->stride == copy->from_unit && copy->from_unit != 1 && copy->to_unit != 1;
}

/* One strip, fan or run of quads. */
typedef struct vtx_index_run {
    size_t first;  /* its position among the indices */
    size_t listed; /* how many indices its list has */
    uint32_t hub;  /* stored as it is */
} vtx_index_run;

typedef struct vtx_index_kernels {
    /* The greatest of `count` indices, after `added` is added to each and wraps in its unit. They
     * fill a block at least. `stride` divides a block and is a multiple of `unit`. It may read all
     * count * stride bytes. */
    uint32_t (*greatest)(const uint8_t *from, size_t count, size_t unit, size_t stride,
                         uint32_t added);
    /* Bit i is set where index i of 64 packed ones is all ones. */
    uint64_t (*find_restarts)(const uint8_t *from, size_t unit);
    /* Stores the indices one for one. */
    void (*change)(uint8_t *to, const vtx_index_copy *copy);
    /* Stores the lists of the runs one after another, and returns where they end. It may write past
     * that, up to `limit`, and may read any of the indices. */
    uint8_t *(*list)(uint8_t *to, const uint8_t *limit, const vtx_index_copy *copy,
                     const vtx_index_run *runs, size_t run_count);
} vtx_index_kernels;

#endif
