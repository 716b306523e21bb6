/* A conversion from one scalar or vector type to another, as a list of flat steps. It knows no
 * layout and holds no address; run.h runs it. */
#ifndef VTX_WRITER_CONVERT_CONVERSION_H
#define VTX_WRITER_CONVERT_CONVERSION_H

#include "writer/kernels/kernels.h"

/* How one side stores a value. */
typedef struct vtx_encoding {
    uint8_t scalar;     /* a vtx_type, plain or packed */
    uint8_t components; /* 1 to 4; all of a packed type's */
    uint8_t size;       /* of the value */
    uint8_t unit;       /* the bytes that byte order reverses */
    bool swapped;       /* little-endian on a big-endian host */
} vtx_encoding;

typedef enum vtx_step {
    VTX_STEP_SWAP_IN,
    VTX_STEP_SWIZZLE_INPUT, /* of a plain type, whose components can be moved as they are */
    VTX_STEP_DECODE,        /* to f32 */
    VTX_STEP_UNFOLD,
    VTX_STEP_SWIZZLE_FLOATS, /* of a packed type */
    VTX_STEP_CUT,            /* to the carried components */
    VTX_STEP_AFFINE,
    VTX_STEP_AFFINE_DOUBLES, /* which also makes them f32 */
    VTX_STEP_PRECISE,        /* what f32 cannot carry: see precise.h */
    VTX_STEP_REQUANTIZE,     /* keeps a 16-bit code from being rounded twice */
    VTX_STEP_FILL,           /* up to a packed type's components */
    VTX_STEP_FOLD,
    VTX_STEP_ENCODE, /* from f32 */
    VTX_STEP_UNIT_SUM,
    VTX_STEP_WIDEN, /* integers, to 32 bits */
    VTX_STEP_NARROW,
    VTX_STEP_SWAP_OUT
} vtx_step;

#define VTX_STEP_BIT(step) (1U << (step))

/* Each is NULL, or has an entry for each component. */
typedef struct vtx_scaling {
    const float *scale, *bias;
} vtx_scaling;

typedef enum vtx_swizzling {
    VTX_NO_SWIZZLE,
    VTX_SWIZZLE_LAST, /* a scaling has an entry for each component of `from` */
    VTX_SWIZZLE_FIRST /* it has one for each component of `to` */
} vtx_swizzling;

typedef struct vtx_conversion {
    vtx_encoding to, from;
    bool unit_sum;
    bool scaled;       /* each run brings a vtx_scaling */
    uint8_t swizzling; /* a vtx_swizzling */
    uint8_t picks[4];  /* of a swizzle: for each component of `to`, one of `from` or a constant */
    /* vtx_conversion_prepare fills in the rest. */
    uint8_t carried;  /* the components that both sides have; all of `to` in a swizzle */
    bool may_not_fit; /* the values need a scan before anything is written */
    uint8_t units;    /* of only_kernel, in a value */
    uint32_t steps;   /* a VTX_STEP_BIT each, run in vtx_step's order; none is a plain copy */
    const vtx_kernels *kernels;
    vtx_flat_kernel *only_kernel; /* where one kernel is all of the steps */
} vtx_conversion;

/* `components` of a valid type's scalar; a packed type is always whole. */
vtx_encoding vtx_encoding_of(vtx_type scalar, uint32_t components, vtx_rules rules);

/* Chooses the steps and the kernels. The pair must be one that the table in writer.h allows. */
void vtx_conversion_prepare(vtx_conversion *conversion);

/* The same, quickly, from f32 with no option to f16, a normalized type or 10-10-10-2. */
static inline void vtx_conversion_prepare_encoding(vtx_conversion *conversion,
                                                   const vtx_kernels *kernels) {
    const bool fills = conversion->to.components > conversion->from.components;
    conversion->carried = conversion->from.components;
    conversion->steps = VTX_STEP_BIT(VTX_STEP_ENCODE) | (fills ? VTX_STEP_BIT(VTX_STEP_FILL) : 0);
    conversion->kernels = kernels;
    conversion->only_kernel = fills ? NULL : kernels->encode[conversion->to.scalar];
    conversion->units =
        vtx_type_is_packed((vtx_type)conversion->to.scalar) ? 1 : conversion->carried;
}

static inline bool vtx_is_octahedral(uint32_t scalar) {
    return scalar == VTX_OCT_SNORM8X2 || scalar == VTX_OCT_SNORM16X2;
}

/* Among these, the codes are copied: sRGB's transfer function does not apply. */
static inline bool vtx_is_byte_colour(uint32_t scalar) {
    return scalar == VTX_UNORM8 || scalar == VTX_UNORM8X4_BGRA || scalar == VTX_HEX_RGBA ||
           vtx_type_is_srgb((vtx_type)scalar);
}

static inline bool vtx_kind_is_integer(vtx_kind kind) {
    return kind == VTX_KIND_SINT || kind == VTX_KIND_UINT;
}

static inline bool vtx_kind_is_normalized(vtx_kind kind) {
    return kind == VTX_KIND_UNORM || kind == VTX_KIND_SNORM;
}

/* Whether it only takes C's bool to 32 bits, and so touches no float. */
bool vtx_only_widens_bools(const vtx_conversion *conversion);

/* One component of a plain scalar's 1, of `unit` bytes, in host order. */
const uint8_t *vtx_one_of(vtx_type scalar, uint32_t unit);

/* The code of 1 in a normalized type, in its x if it is packed. 0 for other types, and for the
 * octahedral and sRGB ones, whose values are not their codes over it. */
int32_t vtx_largest_code(uint32_t scalar);

#endif
