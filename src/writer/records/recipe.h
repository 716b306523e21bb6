/* A record as pieces of its inputs: what a vtx_program is assembled from. */
#ifndef VTX_WRITER_RECORDS_RECIPE_H
#define VTX_WRITER_RECORDS_RECIPE_H

#include "writer/convert/conversion.h"

#define VTX_MAX_PIECES 128
#define VTX_MAX_INPUTS 64

/* `size` bytes of every record. They are copied from the input, unless a pointer is set. */
typedef struct vtx_piece {
    uint32_t to, from, size;
    uint8_t input, fusion;
    const vtx_conversion *conversion; /* of one value, by `fusion` */
    const uint8_t *fill;              /* the bytes themselves */
} vtx_piece;

typedef struct vtx_input_shape {
    uint32_t stride;
    uint32_t size; /* that can be read of the last record */
} vtx_input_shape;

typedef struct vtx_recipe {
    uint32_t size, stride; /* of a record */
    bool is_whole;         /* bytes without a piece become zero; else they stay */
    bool has_masks;        /* the kernel set's */
    size_t piece_count;
    vtx_piece pieces[VTX_MAX_PIECES];
    vtx_input_shape inputs[VTX_MAX_INPUTS];
} vtx_recipe;

static inline bool vtx_fusion_takes_floats(uint32_t fusion) {
    return fusion != VTX_FUSE_NOTHING && fusion != VTX_FUSE_TRUTH;
}

#endif
