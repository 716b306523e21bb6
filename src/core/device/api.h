/* The one table of what each graphics API demands. formats.c has their vertex formats. */
#ifndef VTX_CORE_DEVICE_API_H
#define VTX_CORE_DEVICE_API_H

#include "vtxlayout/limits.h"

#define VTX_API_COUNT (VTX_API_WEBGL2 + 1)

/* Takes the names of the API, of the type and of the nearest type. */
#define VTX_NO_FORMAT_MESSAGE "%s has no vertex format for %s; use %s"

/* What a vertex attribute's address is a multiple of. */
typedef enum vtx_fetch_alignment {
    VTX_FETCH_COMPONENT,    /* one component, or a packed word */
    VTX_FETCH_SIZE_UP_TO_4, /* the attribute's size, or 4 if that is less */
    VTX_FETCH_4
} vtx_fetch_alignment;

/* Where a vector may sit in a uniform block. */
typedef enum vtx_vector_placement {
    VTX_VECTOR_ALIGNED,     /* on a multiple of 2 or 4 components */
    VTX_VECTOR_IN_REGISTER, /* anywhere that does not cross a 16-byte boundary */
    VTX_VECTOR_ANYWHERE
} vtx_vector_placement;

typedef struct vtx_uniform_facts {
    vtx_vector_placement vectors;
    bool registers;          /* structs, arrays and their elements start on a multiple of 16 */
    bool aligned_aggregates; /* those and matrices are aligned as the widest vector in them */
    bool reserves_tails;     /* nothing may sit in the padding at the end of one of those */
    bool vector_matrices;    /* a matrix is column-major, and its columns are aligned as vectors */
    const char *rules;       /* the rule set that gives such a layout */
} vtx_uniform_facts;

/* How a copy is told the row pitch. */
typedef enum vtx_pitch_unit {
    VTX_PITCH_BYTES,
    VTX_PITCH_BLOCKS,     /* as whole blocks, and the offset likewise */
    VTX_PITCH_PIXEL_STORE /* as whole texels, which an alignment of 1, 2, 4 or 8 rounds up */
} vtx_pitch_unit;

typedef struct vtx_api_facts {
    const char *name;
    vtx_uniform_facts uniform;
    const vtx_uniform_facts *lifted_uniform; /* what remains under any_uniform_placement */
    const char *lifting_advice; /* names the feature that lifts them, if there is one */
    vtx_limits limits;
    vtx_fetch_alignment fetch_alignment;
    vtx_pitch_unit pitch_unit;
    uint32_t max_row_pitch;
    bool has_slots;           /* a pipeline names each vertex buffer by vtx_binding.slot */
    bool stride_of_4;         /* a vertex stride is a multiple of 4 whatever the attributes are */
    bool whole_block_extents; /* a copy's extent is rounded up to whole blocks */
} vtx_api_facts;

/* NULL and VTX_ERROR_ARGUMENT for an invalid API. */
const vtx_api_facts *vtx_api_facts_of(vtx_api api, vtx_error *error);

/* The facts of limits->api, with the caller's limits in place of the guaranteed ones. */
bool vtx_device_facts(const vtx_limits *limits, vtx_api_facts *facts, vtx_error *error);

#endif
