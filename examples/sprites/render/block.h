/* The records of a uniform block, as the GPU gets them and an editor may change them. */
#ifndef SPRITES_RENDER_BLOCK_H
#define SPRITES_RENDER_BLOCK_H

#include <vtxlayout.h>

typedef struct uniform_block {
    const vtx_layout *layout; /* the shader's own */
    vtx_range records;
    size_t size;
    uint8_t *bytes;
    bool *edited; /* for each byte: true keeps it, whatever the program writes */
} uniform_block;

#endif
