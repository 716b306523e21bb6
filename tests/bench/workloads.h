/* What the workloads W1 to W7 are. */
#ifndef TESTS_BENCH_WORKLOADS_H
#define TESTS_BENCH_WORKLOADS_H

#include "harness.h"
#include "loops.h"

#define MAX_CODES 20

typedef enum value_kind {
    COORDINATES, /* floats from -100 to 100 */
    SIGNED_UNIT, /* floats from -1 to 1 */
    UNIT,        /* floats from 0 to 1 */
    SMALL_WORDS  /* uint16_t below 256 */
} value_kind;

typedef struct attribute {
    const char *name;
    vtx_type given; /* the caller's values; VTX_TYPE_NONE for padding */
    vtx_type stored;
    value_kind kind;
    uint32_t length; /* of an array */
} attribute;

typedef enum library_call {
    WRITE,
    READ,
    CONVERT,
    CONVERT_EACH
} library_call;

/* The contenders, in the order of the table's columns. */
typedef enum column {
    LIBRARY,
    NO_AVX512,   /* the library without those kernels */
    PORTABLE,    /* the library without any vector kernels */
    INTERLEAVED, /* the library, with every source in one array of structs */
    GCC_LOOP,
    CLANG_LOOP,
    MESHOPT_LOOP,
    MEMCPY, /* of half the bytes read and written, so that it moves as many */
    COLUMN_COUNT,
    BEST_LOOP = COLUMN_COUNT /* in a ratio: the fastest of the three loops */
} column;

/* The kernel sets that a column of the library may use. */
unsigned cpu_mask_of(column column);

typedef struct workload {
    const char *name, *summary;
    library_call call;
    vtx_rules rules;
    attribute attributes[MAX_ATTRIBUTES];
    bool also_interleaved;
    uint8_t code_bits[MAX_CODES]; /* a record's components, for comparing within one code */
} workload;

extern const workload workloads[WORKLOAD_COUNT];

#endif
