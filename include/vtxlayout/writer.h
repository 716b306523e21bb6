/* The caller's values into GPU bytes, and back.
 *
 * GPU bytes are little-endian on every host; the caller's own values are in host order. Only the
 * *_create calls allocate. The destination is never read, so it may be write-combined
 * memory, and what is read must not overlap what is written. Calls on disjoint ranges of one
 * buffer may run at once. A count of 0 needs no data, and still checks paths and types.
 *
 * Conversions are the same to the bit on every CPU. On x86 and AArch64 the caller's floating-point
 * mode does not matter: flush-to-zero changes no byte, and no call traps on an exception that is
 * unmasked, though it may set status flags. Other CPUs must be in the default mode.
 *
 *   same type                  the same bits, NaN payloads too
 *   float to unorm, snorm      clamped; NaN is 0; the exact product, rounded to nearest-even
 *   unorm, snorm to float      the correctly rounded quotient; the lowest snorm code is -1
 *   normalized to normalized   the nearest code
 *   to f16                     nearest-even; subnormals are kept; overflow is infinity
 *   to 11- and 10-bit floats   nearest-even; negatives are 0; finite values saturate
 *   to RGB9E5                  as Vulkan defines it: clamped to 65408; NaN is 0; ties go up
 *   to and from sRGB           the transfer function, correctly rounded; alpha is linear
 *   among sRGB and unorm8      the bytes, with no transfer function; also HEX_RGBA and BGRA
 *   f64 to f16 or normalized   rounded to f32 first; so also to a packed type
 *   integer to float           the nearest value
 *   anything to integer        the value; VTX_ERROR_RANGE if it is too large or not whole
 *   to bool, from bool         1 where not zero; a bool is an integer, 0 or 1
 *   to octahedral              folded over z, with sign(0) = 1; a vector that is zero or not
 *                              finite is +z. Reading gives unit length.
 *   vector to vector           filled from (0, 0, 0, 1), or cut
 *   matrix to matrix           filled from the identity, or cut
 *
 * VTX_ERROR_UNSUPPORTED: normalized to integer; integer to normalized, unless it has a scale; and
 * between scalar, vector and matrix, unless a swizzle says how.
 */
#ifndef VTXLAYOUT_WRITER_H
#define VTXLAYOUT_WRITER_H

#include "error.h"
#include "indices.h"
#include "layout.h"
#include "type.h"

VTX_BEGIN_API_

#define VTX_MAX_SOURCES 4096 /* or targets, in one call */
#define VTX_MAX_WEIGHTS 32   /* in one unit_sum */

/* The caller's values for one member. They are packed: a mat3x3f is 36 bytes, an array has no
 * gaps, and a VTX_BOOL is C's bool. The last value needs no trailing stride. */
typedef struct vtx_source {
    /* Names a scalar, a vector, a matrix or an array of them. With range.array, it is relative to
     * one element, and NULL if the elements are not structs. */
    const char *path;
    vtx_type type; /* of the values at data; required */
    const void *data;
    size_t size;   /* readable bytes at data */
    size_t stride; /* from one record's value to the next; 0: packed */
    /* Part of an array: "w[2]" with length 3 is elements 2 to 4, and "w" with length 3 is elements
     * 0 to 2. 0: just what path names. */
    uint32_t length;
    bool constant;  /* one value for every record */
    bool row_major; /* of matrices at data */
    /* Skin weights, for a unorm8 or unorm16 vector: the stored components add up to exactly 1.
     * They are divided by their sum and rounded by largest remainder, the first winning ties.
     * Negative, NaN and missing weights are 0, and all zero stays so. If the member is an array,
     * one sum covers all its elements; but if it holds more than VTX_MAX_WEIGHTS weights, each
     * element has its own sum. */
    bool unit_sum;
    /* Stores value * scale + bias: a float multiply, then a float add (double where either side is
     * f64). Each is NULL or has one entry per component of `type`, column by column. Filled
     * components are not scaled. */
    const float *scale, *bias;
    /* Step k of the range takes value indices[k], as for OBJ and FBX, which index each attribute
     * by itself. Not with `constant`. */
    const vtx_indices *indices;
    /* Of a scalar or a vector, after scale and bias: a letter for each component of the member,
     * from xyzw or rgba, or 0 or 1. "xzy1" swaps two axes, and "rrr1" fills a colour from a
     * scalar. A component that the source lacks is taken from (0, 0, 0, 1). */
    const char *swizzle;
    /* One unit_sum over this source and the one before it, for eight weights in two members. It
     * implies unit_sum for both. Their members have the same scalar type. */
    bool sum_with_previous;
} vtx_source;

/* The same, for reading. Bytes between the values are left alone. */
typedef struct vtx_target {
    const char *path;
    vtx_type type;
    void *data;
    size_t size;
    size_t stride;
    uint32_t length;
    bool row_major;
    const float *scale, *bias; /* gives stored * scale + bias */
    const char *swizzle;       /* from the stored components to the target's, before the scale */
} vtx_target;

/* The data, size and stride of a source or a target that is one member of `count` C structs:
 * {.path = "uv", .type = VTX_VEC2F, VTX_IN_STRUCTS(vertices, count, uv)}. For C and C++20. */
#define VTX_IN_STRUCTS(structs, count, member)                                                     \
    .data = &(structs)->member,                                                                    \
    .size = (count) > 0 ? ((size_t)(count)-1) * sizeof *(structs) + sizeof((structs)->member) : 0, \
    .stride = sizeof *(structs)

/* Writes whole records; a buffer of vtx_buffer_size bytes is enough. Padding and members without a
 * source become zero. It leaves alone the gap that a larger range.stride adds, and all bytes
 * outside range.array or after a header. Two sources for the same bytes are VTX_ERROR_ARGUMENT. */
bool vtx_write_records(const vtx_layout *layout, void *buffer, size_t buffer_size, vtx_range range,
                       const vtx_source *sources, size_t source_count, vtx_error *error);

/* Writes only the given members and leaves every other byte as it is. The buffer may end with the
 * last value that is written. */
bool vtx_update_records(const vtx_layout *layout, void *buffer, size_t buffer_size, vtx_range range,
                        const vtx_source *sources, size_t source_count, vtx_error *error);

/* The buffer may end with the last value that is read, as a glTF buffer view does. */
bool vtx_read_records(const vtx_layout *layout, const void *buffer, size_t buffer_size,
                      vtx_range range, const vtx_target *targets, size_t target_count,
                      vtx_error *error);

/* One whole record at byte offset `base`, from the first value of each source. Not for loops: each
 * call looks up every path. Use vtx_write_records, a vtx_writer or a converter. */
bool vtx_write_vertex(const vtx_layout *layout, void *buffer, size_t buffer_size, size_t base,
                      const vtx_source *sources, size_t source_count, vtx_error *error);

/* Updates one member that vtx_layout_find gave, with no look-up. source->path is ignored, and
 * source->length counts from the member's own first element. */
bool vtx_write_member(const vtx_member *member, void *record, size_t record_size,
                      const vtx_source *source, vtx_error *error);

/* vtx_write_records with the look-ups and the planning done once: for small meshes, for sprites
 * and particles in every frame, and, with one source and `update`, to set one parameter. It
 * keeps no pointer to its layout, or to anything else in its description. */
typedef struct vtx_writer vtx_writer;

typedef struct vtx_writer_desc {
    const vtx_layout *layout;
    /* Their data, size and indices are ignored. scale and bias are copied. */
    const vtx_source *sources;
    size_t source_count;
    size_t stride;     /* as vtx_range's */
    const char *array; /* likewise */
    bool update;       /* as vtx_update_records: every other byte stays */
} vtx_writer_desc;

vtx_writer *vtx_writer_create(const vtx_writer_desc *desc, const vtx_allocator *allocator,
                              vtx_error *error);
void vtx_writer_destroy(vtx_writer *writer); /* takes NULL */

/* Whether `sources` are, in order, like those that the writer was created with: for a wrapper that
 * makes each call's streams from sources. A difference is VTX_ERROR_MISMATCH. Their data, size,
 * indices, scale and bias are ignored, and a stride of 0 equals the packed one. */
bool vtx_writer_check_sources(const vtx_writer *writer, const vtx_source *sources,
                              size_t source_count, vtx_error *error);

/* One call's values for one source. */
typedef struct vtx_stream {
    const void *data;
    size_t size;
    const vtx_indices *indices; /* as vtx_source's */
    /* Replace the source's scale and bias for this call. Allowed only if the source has them; NULL
     * keeps the source's. */
    const float *scale, *bias;
} vtx_stream;

typedef struct vtx_batch {
    const vtx_stream *streams; /* one for each source, in their order */
    size_t stream_count;
    size_t count, first; /* as vtx_range's: `first` skips in the buffer and in the streams */
    size_t base_record;  /* added in the buffer only: to append a mesh, or for a slot of a ring */
    const vtx_indices *indices; /* as vtx_range's */
} vtx_batch;

bool vtx_write(const vtx_writer *writer, void *buffer, size_t buffer_size, const vtx_batch *batch,
               vtx_error *error);

/* Copies records from one layout to another, converting where types differ. Create it once, and
 * call it in every frame. Members are paired by name. A member of `to` that `from` lacks (padding
 * aside) and arrays of different lengths are VTX_ERROR_MISMATCH; a runtime-sized array of `to`
 * pairs with any length. Extra members of `from` are skipped. Bytes that `to` does not describe
 * become zero, such as a pointer in your own struct. */
typedef struct vtx_converter vtx_converter;
vtx_converter *vtx_converter_create(const vtx_layout *to, const vtx_layout *from,
                                    const vtx_allocator *allocator, vtx_error *error);
void vtx_converter_destroy(vtx_converter *converter); /* takes NULL */

/* What a converter does about members and array elements of `to` that `from` lacks. Under ZERO
 * and KEEP, a longer array of `from` is cut, and a member whose type or shape cannot be converted
 * counts as missing, so that a reloaded shader keeps what it can. A value that does not fit its
 * integer still fails vtx_convert. If no member pairs at all, that is VTX_ERROR_MISMATCH. */
typedef enum vtx_missing {
    VTX_MISSING_REFUSE, /* VTX_ERROR_MISMATCH, as vtx_converter_create does */
    VTX_MISSING_ZERO,
    VTX_MISSING_KEEP, /* they are not written, nor are padding and bytes that no member covers */
    VTX_MISSING_FORCE_32_BITS = 0x7fffffff
} vtx_missing;

typedef struct vtx_converter_desc {
    const vtx_layout *to, *from;
    vtx_missing missing;
} vtx_converter_desc;

vtx_converter *vtx_converter_create_with(const vtx_converter_desc *desc,
                                         const vtx_allocator *allocator, vtx_error *error);

/* `to` needs room for whole records, as for vtx_write_records. range.stride applies to `to`, and
 * range.array names an array of both. `from` may end where its last record's last member does. */
bool vtx_convert(const vtx_converter *converter, void *to, size_t to_size, const void *from,
                 size_t from_size, vtx_range range, vtx_error *error);

/* Copying a vtx_range costs more than converting a vertex, so the usual ranges go in registers. Use
 * only the name vtx_convert; the function is there too, for bindings. */
bool vtx_convert_one_(const vtx_converter *converter, void *to, size_t to_size, const void *from,
                      size_t from_size, size_t first, size_t stride, vtx_error *error);
bool vtx_convert_some_(const vtx_converter *converter, void *to, size_t to_size, const void *from,
                       size_t from_size, size_t count, vtx_error *error);
static inline bool vtx_convert_(const vtx_converter *converter, void *to, size_t to_size,
                                const void *from, size_t from_size, vtx_range range,
                                vtx_error *error) {
    const bool is_plain = !range.array && !range.indices;
    if (is_plain && range.count == 1)
        return vtx_convert_one_(converter, to, to_size, from, from_size, range.first, range.stride,
                                error);
    if (is_plain && range.first == 0 && range.stride == 0)
        return vtx_convert_some_(converter, to, to_size, from, from_size, range.count, error);
    /* Member by member, or gcc would copy the whole range before the tests above. */
    const vtx_range copy = {range.count, range.first, range.stride, range.array, range.indices};
    return vtx_convert(converter, to, to_size, from, from_size, copy, error);
}
#define vtx_convert(...) vtx_convert_(__VA_ARGS__)

/* The least and greatest of each component of `count` scalars or vectors, NaNs skipped: for
 * choosing a format, a scale and a bias. It follows the source's indices, and ignores its path,
 * scale, bias, swizzle and unit_sum.
 * A component that the type lacks, or that has no number, gets 0 for both. */
bool vtx_source_bounds(const vtx_source *source, size_t count, float min[4], float max[4],
                       vtx_error *error);

/* A VTX_HEX_RGBA value: 0xRRGGBBAA. Stored as a plain little-endian word it would reach the GPU as
 * A, B, G, R, so give it to the writer with that type. */
uint32_t vtx_pack_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a);

/* The kernels that this process uses: "avx512", "avx2", "neon", "simd128" or "portable". */
const char *vtx_kernel_name(void);

VTX_END_API_

#endif
