/* A plan says what to do to every record, and holds no address of the caller's. A run brings the
 * addresses. A one-shot call has its plan on the stack; a writer and a converter keep theirs. */
#ifndef VTX_WRITER_RECORDS_PLAN_H
#define VTX_WRITER_RECORDS_PLAN_H

#include "core/layout/steps.h"
#include "vtxlayout/writer.h"
#include "writer/convert/run.h"

typedef enum vtx_access {
    VTX_ACCESS_WRITE,  /* streams to whole records, whose other bytes become zero */
    VTX_ACCESS_UPDATE, /* streams to records, whose other bytes stay */
    VTX_ACCESS_READ    /* records to streams */
} vtx_access;

/* What a plan knows of a stream: a source, a target, or a converter's `from`. */
typedef struct vtx_slot {
    size_t stride;       /* 0 for a constant */
    uint32_t size;       /* of one record's values */
    vtx_scaling scaling; /* a writer's own copies, for a stream that brings none */
} vtx_slot;

typedef enum vtx_move_kind {
    VTX_MOVE_COPY,   /* a run of bytes */
    VTX_MOVE_FILL,   /* a component that the input lacks */
    VTX_MOVE_CONVERT /* a scalar or a vector */
} vtx_move_kind;

/* Weights that share one unit_sum are adjacent moves, each a conversion to f32. The first of them
 * does the work of all. */
typedef enum vtx_sum_role {
    VTX_IN_NO_SUM,
    VTX_STARTS_SUM,
    VTX_JOINS_SUM
} vtx_sum_role;

typedef struct vtx_repeat {
    uint32_t count, to_step, from_step;
} vtx_repeat;

/* Takes bytes between a record and one stream. It repeats for the elements of an array. */
typedef struct vtx_move {
    uint32_t to_offset, from_offset;
    vtx_repeat repeat;
    uint32_t size; /* that one repetition writes */
    uint16_t slot;
    uint8_t kind;
    uint8_t entry; /* of the stream's scale and bias, for its first component */
    uint8_t sum_role;
    uint8_t code_unit; /* in a sum: the bytes of a stored weight */
    bool swaps_codes;  /* in a sum: they are little-endian on a big-endian host */
    union {
        vtx_conversion conversion;
        uint8_t fill[8];
    };
} vtx_move;

typedef struct vtx_record_plan {
    vtx_access access;
    const vtx_move *moves; /* NULL if they did not fit: see task.h */
    const vtx_slot *slots;
    size_t move_count, slot_count;
    uint32_t size;    /* of a whole record; else up to the last byte that a move touches */
    uint64_t written; /* bytes that the moves write for each record */
    bool converts;    /* some move does */
    bool sums;        /* some move is in a sum */
    bool needs_scan;  /* some value may not fit its integer destination */
    bool is_kept;     /* so its calls may have very few records */
    const vtx_kernels *kernels;
    const struct vtx_shuffler *shuffler; /* the moves as shuffles, or NULL: see strategy.h */
} vtx_record_plan;

typedef struct vtx_run {
    uint8_t *records; /* the first one of the run; only read under VTX_ACCESS_READ */
    size_t stride;
    const vtx_stream *streams; /* by slot, checked to be large enough */
    size_t first;              /* the values to skip in each stream */
    size_t count;
    uint32_t last_size; /* of a whole write's last record, whose tail a neighbour may use */
    bool streaming;     /* the output goes past the cache */
    bool is_indexed;    /* the range or some stream has indices: see indexed.h */
    /* The range's indices, or NULL. With them, `records` is the record of index 0, `first` and
     * `count` are steps, and last_size is that of the greatest index's record. */
    const vtx_steps *scatter;
    /* Memory that a run with indices may use for its tiles, as the stack has little room left. */
    uint8_t *spare;
    size_t spare_size;
} vtx_run;

/* For the one pointer type that runs have, whether they read a side or write it. */
static inline uint8_t *vtx_without_const(const void *data) {
    return (uint8_t *)(uintptr_t)data; /* NOLINT(performance-no-int-to-ptr) */
}

/* A stream's values for the run's first record. Only a target's are ever written. */
static inline uint8_t *vtx_stream_start(const vtx_record_plan *plan, const vtx_run *run,
                                        size_t slot) {
    return vtx_without_const(run->streams[slot].data) + run->first * plan->slots[slot].stride;
}

/* The records of a run from number `done` on, and at most `most` of them. */
static inline vtx_run vtx_run_part(const vtx_record_plan *plan, const vtx_run *run, size_t done,
                                   size_t most) {
    vtx_run part = *run;
    part.records += done * run->stride;
    part.first += done;
    part.count -= done;
    if (part.count > most) {
        part.count = most;
        part.last_size = plan->size;
    }
    return part;
}

#endif
