/* Struct layout: declare fields, choose a rule set, get offsets and strides.
 *
 * A field is what you declare, and a member is that field once it has been placed. A record is one
 * instance of a layout in a buffer: a vertex, an instance or a uniform block. */
#ifndef VTXLAYOUT_LAYOUT_H
#define VTXLAYOUT_LAYOUT_H

#include "error.h"
#include "indices.h"
#include "type.h"

VTX_BEGIN_API_

typedef enum vtx_rules {
    VTX_RULES_STD140, /* GLSL uniform blocks */
    VTX_RULES_TIGHT,  /* vertex packing: every field, column and element on a 4-byte boundary */
    VTX_RULES_STD430, /* GLSL storage blocks and push constants */
    VTX_RULES_SCALAR, /* GL_EXT_scalar_block_layout, as glslang has it */
    VTX_RULES_WGSL_UNIFORM, /* WGSL_STORAGE's offsets, with var<uniform>'s restrictions */
    VTX_RULES_WGSL_STORAGE, /* also for uniforms with uniform_buffer_standard_layout */
    VTX_RULES_HLSL_CBUFFER, /* Direct3D's packing into 16-byte registers */
    VTX_RULES_HLSL_STRUCTURED,
    VTX_RULES_METAL,
    VTX_RULES_EXPLICIT, /* offsets and strides exactly as given; what SPIR-V reflects to */
    VTX_RULES_HOST,     /* the same for the caller's own C struct, in host byte order */
    VTX_RULES_FORCE_32_BITS = 0x7fffffff
} vtx_rules;

/* "std140", "tight", "wgsl_uniform" and so on; "invalid" for an unknown value. */
const char *vtx_rules_name(vtx_rules rules);

#define VTX_MAX_ARRAY_RANK 4
#define VTX_RUNTIME_SIZED UINT32_MAX /* an array's first length; only in the last field */

/* Past one of these, vtx_layout_create fails with VTX_ERROR_LIMIT. */
#define VTX_MAX_NESTING 64
#define VTX_MAX_MEMBERS 1048576 /* nested structs expanded, arrays counted once */
#define VTX_MAX_NAME_LENGTH 1024
#define VTX_MAX_RECORD_SIZE 2147483647

typedef struct vtx_struct_desc vtx_struct_desc;
typedef struct vtx_layout vtx_layout;

/* Only the name and one of `type` and `nested` are required. Any name that starts with _pad, even
 * _paddle, makes the field padding: converters, checks and vertex attributes skip it. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that people write them */
typedef struct vtx_field {
    const char *name; /* unique within the struct, and without . [ or ] */
    vtx_type type;
    const vtx_struct_desc *nested;
    uint32_t array[VTX_MAX_ARRAY_RANK]; /* lengths, outermost first; the first 0 ends them */
    bool row_major;                     /* for a matrix; no effect on those in a nested struct */
    bool packed; /* Metal's packed_float3; also allowed under rules that pack vectors anyway */

    /* Like layout(offset) or packoffset. The rules must allow this offset for the type, and it is
     * then rounded up to `align`. 0 places the field after the previous one, except under EXPLICIT
     * and HOST, where 0 is an offset like any other. */
    uint32_t offset;
    /* Like layout(align), @align or alignas: a power of two. It raises the struct's alignment too,
     * but changes no stride inside the field. WGSL and Metal refuse a value below the type's own
     * alignment. */
    uint32_t align;
    /* Like @size: the bytes to reserve, no fewer than the field needs. Under HOST it is the
     * member's sizeof, and must equal what the type, lengths and strides give; only a vector may be
     * larger, up to four components. */
    uint32_t size;

    uint32_t array_stride[VTX_MAX_ARRAY_RANK]; /* EXPLICIT and HOST only; 0: packed */
    uint32_t matrix_stride;                    /* likewise */
} vtx_field;

/* These make the vtx_field for a member of your own struct, for VTX_RULES_HOST, in C and C++20.
 * Each passes the member's sizeof along, so that a type of the wrong size is refused. The two for
 * arrays take the length from the member's first dimension: `float bones[64][16]` is an array of 64
 * VTX_MAT4X4F. */
#define VTX_HOST_FIELD(c_struct, member, field_type)                                               \
    VTX_HOST_(c_struct, member, field_type, NULL, 0)
#define VTX_HOST_ARRAY(c_struct, member, element_type)                                             \
    VTX_HOST_(c_struct, member, element_type, NULL, VTX_COUNTOF(((c_struct *)0)->member))
#define VTX_HOST_STRUCT(c_struct, member, desc) VTX_HOST_(c_struct, member, VTX_TYPE_NONE, desc, 0)
#define VTX_HOST_STRUCT_ARRAY(c_struct, member, desc)                                              \
    VTX_HOST_(c_struct, member, VTX_TYPE_NONE, desc, VTX_COUNTOF(((c_struct *)0)->member))

/* It names every member, in order, because C++ compilers warn about those left out. */
#define VTX_HOST_(c_struct, member, field_type, desc, length)                                      \
    {                                                                                              \
        .name = #member, .type = (field_type), .nested = (desc), .array = {(length), 0, 0, 0},     \
        .row_major = false, .packed = false, .offset = offsetof(c_struct, member), .align = 0,     \
        .size = sizeof(((c_struct *)0)->member), .array_stride = {0, 0, 0, 0}, .matrix_stride = 0  \
    }

struct vtx_struct_desc {
    const char *name; /* may be NULL */
    const vtx_field *fields;
    size_t field_count; /* at least 1 */
    uint32_t stride;    /* 0, or a larger multiple of the alignment; under HOST, the sizeof */
};

/* The vtx_struct_desc of your own struct, from an array of its VTX_HOST_ fields. It sets the stride
 * to the struct's sizeof, so that records stay in step even if you leave out its last members. */
#define VTX_HOST_DESC(c_struct, fields)                                                            \
    { #c_struct, fields, VTX_COUNTOF(fields), sizeof(c_struct) }

/* A field, placed. Every stride is filled in. */
typedef struct vtx_member {
    const char *name;
    vtx_type type;            /* VTX_TYPE_NONE for a struct */
    const vtx_layout *nested; /* shared by all members that were declared with the same desc */
    uint32_t array[VTX_MAX_ARRAY_RANK];
    bool row_major;  /* only ever true for a matrix */
    bool packed;     /* only ever true for a vector under METAL */
    uint32_t offset; /* from the start of the struct that holds it */
    uint32_t align;
    uint32_t size; /* the bytes that no other member can use; 0 for a runtime-sized array */
    uint32_t array_stride[VTX_MAX_ARRAY_RANK];
    uint32_t matrix_stride; /* between columns, or rows if row_major; 0 if not a matrix */
    vtx_rules rules;
} vtx_member;

/* Read-only. Pass calls the pointer that the library gave you, never the address of a copy. */
struct vtx_layout {
    const char *name; /* "" if it has none */
    vtx_rules rules;
    const vtx_member *members; /* in declaration order */
    size_t member_count;
    uint32_t size; /* where the last member ends, or where a runtime-sized array starts */
    uint32_t align;
    uint32_t stride; /* from one record to the next in an array of them */
};

/* The layout is one allocation. Only a declaration of more than 128 distinct structs needs others,
 * which are released before the call returns. It fails with:
 *   VTX_ERROR_ARGUMENT     wrong under all rules: a bad name or type, an overlap, a cycle
 *   VTX_ERROR_UNSUPPORTED  for what these rules cannot declare, or not at that offset
 *   VTX_ERROR_LIMIT        past one of the VTX_MAX_ limits above
 *   VTX_ERROR_MEMORY */
vtx_layout *vtx_layout_create(const vtx_struct_desc *desc, vtx_rules rules,
                              const vtx_allocator *allocator, vtx_error *error);
void vtx_layout_destroy(vtx_layout *layout); /* takes NULL; frees the nested layouts too */

#ifndef VTX_NO_SHORT_NAMES
/* The two everyday cases: std140 for a uniform block, tight for a vertex. */
static inline vtx_layout *layout_struct(const vtx_field *fields, size_t count, vtx_error *error) {
    const vtx_struct_desc desc = {NULL, fields, count, 0};
    return vtx_layout_create(&desc, VTX_RULES_STD140, NULL, error);
}

static inline vtx_layout *layout_struct_tight(const vtx_field *fields, size_t count,
                                              vtx_error *error) {
    const vtx_struct_desc desc = {NULL, fields, count, 0};
    return vtx_layout_create(&desc, VTX_RULES_TIGHT, NULL, error);
}
#endif

/* Resolves a path such as "lights[2].color". found->offset counts from the record's start, and
 * found->array holds the dimensions that the path did not index. An unknown name or an index past
 * the end is VTX_ERROR_NOT_FOUND, and a malformed path VTX_ERROR_ARGUMENT. */
bool vtx_layout_find(const vtx_layout *layout, const char *path, vtx_member *found,
                     vtx_error *error);

/* True when the same bytes mean the same thing in both layouts. Otherwise it fails with
 * VTX_ERROR_MISMATCH, and gives the path of the first difference and both sides' values.
 *
 * Members are paired by offset, and must agree in type, lengths, strides and matrix order. Names
 * may differ, but a name that both sides use must have the same offset. A u32 matches a 4-byte bool
 * or any normalized or packed type of 4 bytes, and a vec2u matches such a type of 8 bytes.
 *
 * These are not compared: padding members, the record's own stride, HOST's byte order, and a
 * stripped shader's member (_m0, _m1...) that lies within a padding member of the other side. */
bool vtx_layout_match(const vtx_layout *ours, const vtx_layout *theirs, vtx_error *error);

/* alignment must be a power of two. A result above SIZE_MAX is VTX_ERROR_LIMIT. */
bool vtx_align_up(size_t value, size_t alignment, size_t *aligned, vtx_error *error);

/* The records that a call handles. Usually {.count = n} is enough. */
typedef struct vtx_range {
    size_t count;
    size_t first;      /* skipped in the buffer, and ALSO in every source, target or `from` */
    size_t stride;     /* in the buffer; 0: the layout's. Larger for dynamic offsets. */
    const char *array; /* an array member, whose elements are then the records */
    /* Handles only the records that these name, such as the instances that changed. Step k runs
     * from first to first + count - 1, and handles record indices[k]. It uses that same position in
     * every source, target or `from`. If two steps name one record, the last wins.
     *
     * A source that has its own indices uses entry k of those instead. Make them `sequential` to
     * take its values in turn, as for a glTF sparse accessor or a remap table. */
    const vtx_indices *indices;
} vtx_range;

/* The bytes that a buffer needs to hold the range. A larger range.stride adds no gap after the last
 * record.
 *
 * A layout with a runtime-sized array has only one record: the members before that array. With that
 * array as range.array, the size covers those members and the elements, and is at least WebGPU's
 * minimum binding size.
 *
 * For a uniform or storage block from SPIR-V, the last record counts as vtx_block.size bytes. That
 * is the size to bind, and may be more than a write needs. */
bool vtx_buffer_size(const vtx_layout *layout, vtx_range range, size_t *size, vtx_error *error);

VTX_END_API_

#endif
