/* A conversion between two plain formats, as a list of steps over packed pixels. */
#ifndef VTX_WRITER_PIXELS_PLAN_H
#define VTX_WRITER_PIXELS_PLAN_H

#include "writer/convert/conversion.h"
#include "writer/pixels/fields.h"

typedef struct vtx_pixel_request {
    const vtx_format_facts *to, *from; /* both plain */
    const char *swizzle;               /* may be NULL */
    vtx_alpha_mode alpha;
    bool to_buffer; /* which side is little-endian; the other is in host order */
} vtx_pixel_request;

typedef enum vtx_pixel_operation {
    VTX_PIXELS_SWAP,
    VTX_PIXELS_REORDER,
    VTX_PIXELS_REPACK,
    VTX_PIXELS_PACK_FLOATS,
    VTX_PIXELS_CONVERT,
    VTX_PIXELS_ALPHA,
    VTX_PIXELS_DOUBLE_ALPHA,
    /* See fields.h. */
    VTX_PIXELS_UNPACK,
    VTX_PIXELS_RESCALE,
    VTX_PIXELS_TO_FLOATS,
    VTX_PIXELS_TO_CODES,
    VTX_PIXELS_PACK
} vtx_pixel_operation;

typedef struct vtx_pixel_step {
    vtx_pixel_operation operation;
    uint8_t size; /* of the pixels that it makes */
    union {
        uint8_t swapped_word;
        vtx_reordering reordering;
        vtx_repacking repacking;
        vtx_float_packing packing;
        vtx_conversion conversion;
        vtx_alpha_kernel *alpha_kernel;
        vtx_quotient quotient;
    } with;
} vtx_pixel_step;

/* The longest: swap, widen sRGB, decode, reorder, alpha, reorder, encode, reorder, swap. */
#define VTX_MAX_PIXEL_STEPS 12

typedef struct vtx_pixel_plan {
    uint8_t to_size, from_size;
    uint8_t widest;   /* of the pixels that any step makes */
    bool may_not_fit; /* the pixels need a scan before anything is written */
    vtx_alpha_mode alpha;
    vtx_fields unpacked, packed; /* for the steps of fields.h */
    const vtx_kernels *kernels;
    size_t step_count; /* 0: the bytes are copied */
    vtx_pixel_step steps[VTX_MAX_PIXEL_STEPS];
} vtx_pixel_plan;

bool vtx_plan_pixels(vtx_pixel_plan *plan, const vtx_pixel_request *request, vtx_error *error);

#endif
