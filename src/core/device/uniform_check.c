/* Whether an API takes a layout as a uniform buffer, or as push constants. It is judged by its
 * offsets and strides, so it does not matter which rules gave them. */
#include <inttypes.h>

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/device/api.h"
#include "core/layout/field.h"
#include "core/layout/layout.h"
#include "core/layout/path.h"
#include "core/layout/range.h"
#include "core/layout/trail.h"
#include "core/layout/type.h"

#define REGISTER_BYTES 16
#define PUSH_CONSTANT_UNIT 4

typedef struct uniform_checker {
    const vtx_api_facts *device;
    const vtx_uniform_facts *asks;
    const char *other_fix; /* ends each message */
    vtx_error *error;
} uniform_checker;

/* A member under examination. */
typedef struct subject {
    const uniform_checker *checker;
    const vtx_member *member;
    uint32_t offset; /* from the record's start */
    vtx_trail trail;
} subject;

#define REFUSE_UNIFORM(s, format, ...)                                                             \
    VTX_FAIL_AT((s)->checker->error, VTX_ERROR_UNSUPPORTED, &(s)->trail,                           \
                format " in %s %s uniform; use %s%s", __VA_ARGS__,                                 \
                *(s)->checker->device->name == 'O' ? "an" : "a", (s)->checker->device->name,       \
                (s)->checker->asks->rules, (s)->checker->other_fix)

/* A scalar, a vector, or one of the vectors that a matrix is stored as. */
typedef struct stored_vector {
    uint32_t component, size, align;
    uint32_t count; /* in the matrix; else 1 */
} stored_vector;

static stored_vector stored_vector_of(const vtx_member *member) {
    /* A shader declares a normalized type as the words that carry it. */
    const vtx_type type = vtx_placed_type(member->type, VTX_RULES_STD140);
    const vtx_type_info info = vtx_type_describe(type);
    const uint32_t component = vtx_scalar_size(type, member->rules);
    if (vtx_type_is_packed(type))
        return (stored_vector){component, component, component, 1};
    const uint32_t length = member->row_major ? info.columns : info.rows;
    return (stored_vector){component, component * length, component * (length == 3 ? 4 : length),
                           member->row_major ? info.rows : info.columns};
}

static bool is_aggregate(const vtx_member *member) {
    return member->nested || member->array[0] != 0 || member->matrix_stride != 0;
}

/* The alignment that a member needs as an aggregate, or gives to the struct that holds it. */
static uint32_t alignment_of(const vtx_uniform_facts *asks, const vtx_member *member) {
    uint32_t align = 1;
    if (member->nested) {
        const vtx_member *inner = member->nested->members;
        for (size_t i = 0; i < member->nested->member_count; i++) {
            const uint32_t own =
                vtx_member_is_padding(&inner[i]) ? 1 : alignment_of(asks, &inner[i]);
            align = VTX_MAX(align, own);
        }
    } else {
        const stored_vector vector = stored_vector_of(member);
        const bool is_column = vector.count > 1 && asks->vector_matrices;
        align = asks->aligned_aggregates || is_column ? vector.align : vector.component;
        if (is_column && member->array[0] == 0)
            return align;
    }
    return asks->registers && is_aggregate(member) ? VTX_MAX(align, REGISTER_BYTES) : align;
}

static bool check_multiple(const subject *s, const char *what, uint32_t value, uint32_t multiple) {
    return value % multiple == 0 ||
           REFUSE_UNIFORM(s, "%s %" PRIu32 " must be a multiple of %" PRIu32, what, value,
                          multiple);
}

static bool check_vector(const subject *s, stored_vector vector) {
    const vtx_vector_placement rule = s->checker->asks->vectors;
    if (!check_multiple(s, "offset", s->offset,
                        rule == VTX_VECTOR_ALIGNED ? vector.align : vector.component))
        return false;
    const uint32_t start = s->offset % REGISTER_BYTES;
    if (rule == VTX_VECTOR_IN_REGISTER && start != 0 && start + vector.size > REGISTER_BYTES)
        return REFUSE_UNIFORM(
            s, "%" PRIu32 " bytes at offset %" PRIu32 " may not cross a 16-byte boundary",
            vector.size, s->offset);
    return true;
}

static bool check_matrix(const subject *s, stored_vector column, uint32_t align) {
    const vtx_member *matrix = s->member;
    if (!s->checker->asks->vector_matrices)
        return check_multiple(s, "matrix stride", matrix->matrix_stride, align);
    if (matrix->row_major)
        return VTX_FAIL_AT(s->checker->error, VTX_ERROR_UNSUPPORTED, &s->trail,
                           "%s has no row-major matrices; store it column-major, and set row_major "
                           "on its source",
                           s->checker->device->name);
    if (matrix->matrix_stride != column.align)
        return REFUSE_UNIFORM(s, "matrix stride %" PRIu32 " must be %" PRIu32 " for a %s",
                              matrix->matrix_stride, column.align, vtx_type_name(matrix->type));
    return true;
}

/* All but the inside of a struct. Not inlined, to keep the frames of the recursion small. */
static VTX_NOINLINE bool check_member(const subject *s) {
    const vtx_member *member = s->member;
    if (!is_aggregate(member))
        return check_vector(s, stored_vector_of(member));
    const uint32_t align = alignment_of(s->checker->asks, member);
    if (!check_multiple(s, "offset", s->offset, align))
        return false;
    for (int i = 0; i < VTX_MAX_ARRAY_RANK; i++)
        if (!check_multiple(s, "array stride", member->array_stride[i], align))
            return false;
    return member->matrix_stride == 0 || check_matrix(s, stored_vector_of(member), align);
}

/* Where the padding ends that the API counts as part of a struct, an array or a matrix. */
static uint64_t reserved_end(const vtx_uniform_facts *asks, const vtx_member *member) {
    uint64_t size = 0;
    if (member->array[0] != 0)
        size = asks->reserves_tails ? (uint64_t)member->array[0] * member->array_stride[0] : 0;
    else if (member->nested)
        size = asks->reserves_tails ? vtx_round_up(member->nested->size, alignment_of(asks, member))
                                    : 0;
    else if (asks->reserves_tails || asks->vector_matrices)
        size = (uint64_t)stored_vector_of(member).count * member->matrix_stride;
    return member->offset + size;
}

/* `before` is the member with the next lower offset, if there is one. */
static VTX_NOINLINE bool check_tail(const subject *s, const vtx_member *before) {
    const uint64_t end = before ? reserved_end(s->checker->asks, before) : 0;
    if (!before || s->member->offset >= end)
        return true;
    const uint32_t base = s->offset - s->member->offset;
    return REFUSE_UNIFORM(
        s, "offset %" PRIu32 " is in the padding of \"%.40s\", which ends at %" PRIu64, s->offset,
        before->name, base + end);
}

static bool check_struct(const uniform_checker *checker, const vtx_layout *layout,
                         const vtx_trail *outer, uint32_t base) {
    const vtx_member *before = NULL;
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = vtx_member_by_offset(layout, i);
        if (vtx_member_is_padding(member))
            continue;
        const subject s = {checker, member, base + member->offset, {outer, member->name, 0}};
        if (!check_member(&s) || !check_tail(&s, before) ||
            (member->nested && !check_struct(checker, member->nested, &s.trail, s.offset)))
            return false;
        before = member;
    }
    return true;
}

static bool check_placement(const vtx_layout *layout, const vtx_api_facts *device,
                            vtx_error *error) {
    uniform_checker checker = {device, device->lifted_uniform, "", NULL};
    const bool feature_is_enough = check_struct(&checker, layout, NULL, 0);
    if (feature_is_enough && device->limits.any_uniform_placement)
        return true;
    if (feature_is_enough && device->lifting_advice)
        checker.other_fix = device->lifting_advice;
    if (!device->limits.any_uniform_placement)
        checker.asks = &device->uniform;
    checker.error = error;
    return check_struct(&checker, layout, NULL, 0);
}

/* `what` is "a uniform" or "a push-constant block". */
static bool begin_block_check(const vtx_layout *layout, const vtx_limits *limits, const char *what,
                              vtx_api_facts *device, vtx_error *error) {
    if (!layout)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "layout is NULL");
    if (!vtx_device_facts(limits, device, error))
        return false;
    const vtx_member *array = vtx_runtime_array(layout);
    if (array)
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                        "%.60s: %s cannot hold a runtime-sized array; give it a length, or use a "
                        "storage buffer",
                        array->name, what);
    return true;
}

bool vtx_check_uniform_layout(const vtx_layout *layout, const vtx_limits *limits,
                              vtx_error *error) {
    vtx_api_facts device;
    if (!begin_block_check(layout, limits, "a uniform", &device, error))
        return false;
    const uint64_t size = vtx_round_up(layout->size, layout->align);
    if (size > device.limits.max_uniform_size)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "a uniform of %" PRIu64 " bytes is above the %s limit of %" PRIu32
                        "; use a storage buffer, or the device's own limits",
                        size, device.name, device.limits.max_uniform_size);
    return check_placement(layout, &device, error);
}

bool vtx_check_push_constants(const vtx_layout *layout, const vtx_limits *limits, uint32_t *offset,
                              uint32_t *size, vtx_error *error) {
    vtx_api_facts device;
    if (!begin_block_check(layout, limits, "a push-constant block", &device, error))
        return false;
    const uint32_t limit = device.limits.max_push_constant_size;
    if (limit == 0)
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                        "%s has no push constants; use a uniform buffer", device.name);
    const uint32_t first = vtx_member_by_offset(layout, 0)->offset;
    const uint32_t start = first - first % PUSH_CONSTANT_UNIT;
    const uint32_t end = (uint32_t)vtx_round_up(layout->size, PUSH_CONSTANT_UNIT);
    if (end > limit)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "%.60s: the push constants end at %" PRIu32 " bytes, which is more than "
                        "the %s limit of %" PRIu32 "; move members to a uniform buffer, or use the "
                        "device's own limits",
                        vtx_member_by_offset(layout, layout->member_count - 1)->name, end,
                        device.name, limit);
    if (offset)
        *offset = start;
    if (size)
        *size = end - start;
    return true;
}
