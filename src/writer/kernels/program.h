/* How to build a record from its inputs, in the form that kernels run: as splices or as shuffles.
 *
 * Splices are plain moves of up to 64 bytes, in the record's order. Each may run past its own
 * bytes, since the next one overwrites the excess.
 *
 * Shuffles need a vector set. A group is one record, or several small ones. Its bytes are cut into
 * columns, each the size of a register or two. A column starts as its constant bytes. Each of its
 * shuffles then loads a window of one input, may convert it in the register, and picks some of its
 * bytes into the column.
 */
#ifndef VTX_WRITER_KERNELS_PROGRAM_H
#define VTX_WRITER_KERNELS_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* AVX2 and NEON shuffle within 16 bytes, and cannot mask a store. */
#define VTX_WINDOW 16
#define VTX_COLUMN 32
/* AVX-512 shuffles within 64, and masks its loads and stores. Its columns have 64 or 128 bytes. */
#define VTX_MASKED_WINDOW 64

#define VTX_MAX_GROUP_SIZE 1024
#define VTX_MAX_SHUFFLES 40
#define VTX_MAX_SPLICES 160
#define VTX_MAX_STRAIGHT_SPLICES 6
#define VTX_MAX_STRAIGHT_MATRICES 2
#define VTX_MAX_SPLICES_BESIDE_MATRICES 4 /* straight ones, where there are two */
#define VTX_PICK_NOTHING 0x80             /* gives a zero on both x86 and Arm */

/* What happens to a window before bytes are picked from it. */
typedef enum vtx_fusion {
    VTX_FUSE_NOTHING,
    VTX_FUSE_NORMALIZE, /* each float becomes a code, in the low bytes of its own four */
    VTX_FUSE_PACK,      /* the nth vector becomes a 10-10-10-2 word, at byte 16 n */
    VTX_FUSE_HALVE,     /* the floats become f16s, in the window's first half */
    VTX_FUSE_TRUTH      /* each byte becomes 0 or 1 */
} vtx_fusion;

typedef struct vtx_shuffle {
    /* To normalize, each of four floats is clamped from `lowest` to 1, and multiplied by
     * `largest_code`. */
    float lowest[4], largest_code[4];
    uint64_t loaded; /* a bit for each byte of the window that is used */
    uint32_t offset; /* of the window, from the group's first record in the input */
    uint32_t stride; /* between the input's records */
    int32_t room;    /* from `offset` to the end of the first record's values; may be negative */
    uint8_t input;
    uint8_t fusion;
    uint8_t scalar;     /* that floats are converted to */
    uint8_t halves;     /* of the column that it picks into, a bit each */
    uint16_t floats;    /* a bit for each float of the window that is used */
    uint8_t components; /* of each vector to pack */
    uint8_t vectors;    /* how many of those there are */
    uint8_t spread[16]; /* with masks: where the packed vectors' lanes come from */
} vtx_shuffle;

typedef struct vtx_column {
    uint64_t stored[2]; /* with masks: a bit for each byte to store */
    uint32_t offset;    /* in the group */
    uint8_t shuffle_count;
    bool is_verbatim; /* without masks: it is a copy of the bytes from its one window on */
} vtx_column;

/* A splice's kind is one move of 1 to 64 bytes, by its size, or one of these. They are bits, so
 * that a kernel tells them apart with branches: a jump table costs more than a splice does. */
enum {
    VTX_SPLICE_TWICE = 0x100,     /* with a size: two such moves, which overlap */
    VTX_SPLICE_PADDED = 0x200,    /* its bytes, and constants up to 16 bytes */
    VTX_SPLICE_TRANSPOSE = 0x400, /* four vectors of 32-bit words, to three or four vectors */
    VTX_SPLICE_PADDED_EXACT = 0x800,
    VTX_SPLICE_TRANSPOSE_EXACT = 0x1000
};

typedef struct vtx_splice {
    uint32_t to, from;
    uint32_t stride; /* between the input's records */
    uint8_t input;
    bool is_constant; /* it takes the program's constants, and no input */
    uint8_t size;     /* of its own bytes */
    uint8_t pitch;    /* between the vectors to transpose */
    /* 2 or 4 if so many splices, from this one on, take neighbouring words from packed arrays. Four
     * records of them are one transposition. Else 0. */
    uint8_t zipped;
    uint16_t kind;       /* which reads only what the record's input has */
    uint16_t roomy_kind; /* which is faster, but may read on into the margin */
} vtx_splice;

typedef struct vtx_program vtx_program;

/* Builds `count` records, and touches no byte outside them or their inputs. The exception is that
 * it may read and overwrite the `following` records, which the caller builds next. */
typedef void vtx_records_kernel(const vtx_program *program, uint8_t *to,
                                const uint8_t *const *inputs, size_t count, size_t following);

/* Builds one record from input 0. Returns true, so that a caller can end by jumping to it. */
typedef bool vtx_record_kernel(const vtx_program *program, uint8_t *to, const uint8_t *from);

struct vtx_program {
    vtx_records_kernel *build;
    vtx_record_kernel *build_one; /* may be NULL */
    uint32_t size, stride;        /* of a record */
    uint32_t group_length;        /* in records */
    uint32_t column_size, column_count, shuffle_count, splice_count;
    /* Without masks: how many records must follow a group for all of its loads to stay in bounds,
     * and the same for its loads and stores together. */
    uint32_t load_margin, margin;
    uint8_t constants[VTX_MAX_GROUP_SIZE]; /* of the record, or of each column */
    union {
        struct {
            vtx_records_kernel *splice_many; /* for more records than the margin */
            vtx_splice splices[VTX_MAX_SPLICES];
            /* A short record again, as 16-byte moves only, which may run on into the next. */
            vtx_splice straight[VTX_MAX_STRAIGHT_SPLICES];
            uint64_t straight_offsets; /* from the first to each of the others, a byte each */
            /* Moves of 64 bytes, which are not among them, and go last. */
            vtx_splice matrices[VTX_MAX_STRAIGHT_MATRICES];
            uint32_t matrix_count;
        };
        struct {
            uint8_t picks[VTX_MAX_SHUFFLES * VTX_MASKED_WINDOW]; /* column_size for each shuffle */
            vtx_shuffle shuffles[VTX_MAX_SHUFFLES]; /* by column; those that only copy come first */
            vtx_column columns[VTX_MAX_GROUP_SIZE / VTX_COLUMN];
        };
    };
};

#endif
