/* A record as byte shuffles, in the form that the vector kernels run.
 *
 * A record is cut into columns. A column is its constant bytes, ORed with a shuffle of each window
 * of input that holds some of its other bytes. The common conversions are fused into that: they
 * happen to the window, in a register, so one loop keeps every input and the output flowing.
 */
#ifndef VTX_WRITER_KERNELS_SHUFFLE_H
#define VTX_WRITER_KERNELS_SHUFFLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VTX_COLUMN 32
#define VTX_WINDOW 16
#define VTX_GROUP 8 /* records that share the cost of interpreting a shuffle */
#define VTX_STREAM_ALIGNMENT 16
#define VTX_MAX_COLUMNS 16
#define VTX_MAX_SHUFFLES 40
#define VTX_PICK_NOTHING 0x80 /* gives a zero on both x86 and Arm */

/* What happens to a window before bytes are picked from it. */
typedef enum vtx_fusion {
    VTX_FUSE_NOTHING,
    VTX_FUSE_NORMALIZE, /* four floats become codes, each in the low bytes of its own */
    VTX_FUSE_PACK,      /* the same, and then one 10-10-10-2 word in the first 4 bytes */
    VTX_FUSE_HALVE,     /* four floats become f16s in the first 8 bytes */
    VTX_FUSE_TRUTH      /* each byte becomes 0 or 1 */
} vtx_fusion;

typedef struct vtx_shuffle {
    uint8_t pick[VTX_COLUMN]; /* for each byte of the column, a byte of the window */
    /* To normalize, each float is clamped from `lowest` to 1, and multiplied by `largest_code`. */
    float lowest[4], largest_code[4];
    uint32_t offset; /* of the window in its input */
    uint8_t input;   /* which, in the program builder's numbering */
    uint8_t fusion;
    bool fills_half[2]; /* of the column */
} vtx_shuffle;

typedef struct vtx_column {
    uint8_t constant[VTX_COLUMN];
    uint32_t shuffle_count;
} vtx_column;

typedef struct vtx_program {
    vtx_shuffle shuffles[VTX_MAX_SHUFFLES]; /* by column, and within one by fusion */
    vtx_column columns[VTX_MAX_COLUMNS];
    uint32_t size; /* of a record */
    uint32_t column_count, shuffle_count;
} vtx_program;

typedef struct vtx_shuffle_input {
    const uint8_t *data;
    size_t stride;
} vtx_shuffle_input;

/* Builds `count` packed records, in whole groups. Loads and stores whole windows and columns, so it
 * runs past the last record's end on both sides. inputs[i] is where shuffle i loads from, its
 * offset included. */
typedef void vtx_bulk_kernel(const vtx_program *program, uint8_t *to,
                             const vtx_shuffle_input *inputs, size_t count);

/* Builds one record, whose size is a multiple of 4, from one input that holds every window. Returns
 * true, so that a caller that has succeeded can end by jumping to it. */
typedef bool vtx_record_kernel(const vtx_program *program, uint8_t *to, const uint8_t *from);

typedef struct vtx_builders {
    vtx_bulk_kernel *many;
    /* The same with non-temporal stores, to a multiple of VTX_STREAM_ALIGNMENT. Often NULL. */
    vtx_bulk_kernel *streamed;
    vtx_record_kernel *one;
} vtx_builders;

#endif
