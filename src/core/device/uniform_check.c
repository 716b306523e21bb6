/* Whether an API takes a layout as a uniform buffer. It is judged by its offsets and strides, so
 * it does not matter which rules gave them. */
#include <inttypes.h>

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/device/api.h"
#include "core/layout/field.h"
#include "core/layout/layout.h"
#include "core/layout/path.h"
#include "core/layout/trail.h"
#include "core/layout/type.h"

#define REGISTER_BYTES 16

/* A member under examination. */
typedef struct subject {
    const vtx_api_facts *device;
    const vtx_member *member;
    uint32_t offset; /* from the record's start */
    vtx_trail trail;
    vtx_error *error;
} subject;

#define REFUSE_UNIFORM(s, format, ...)                                                             \
    VTX_FAIL_AT((s)->error, VTX_ERROR_UNSUPPORTED, &(s)->trail, format " in a %s uniform; use %s", \
                __VA_ARGS__, (s)->device->name, (s)->device->uniform.rules)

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

static bool check_multiple(const subject *s, const char *what, uint32_t value, uint32_t multiple) {
    return value % multiple == 0 ||
           REFUSE_UNIFORM(s, "%s %" PRIu32 " must be a multiple of %" PRIu32, what, value,
                          multiple);
}

static bool check_vector(const subject *s, stored_vector vector) {
    const vtx_vector_placement rule = s->device->uniform.vectors;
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

static bool check_matrix(const subject *s, stored_vector column) {
    const vtx_member *matrix = s->member;
    if (!s->device->uniform.vector_matrices)
        return check_multiple(s, "offset", s->offset, REGISTER_BYTES) &&
               check_multiple(s, "matrix stride", matrix->matrix_stride, REGISTER_BYTES);
    if (matrix->row_major)
        return VTX_FAIL_AT(s->error, VTX_ERROR_UNSUPPORTED, &s->trail,
                           "%s has no row-major matrices; store it column-major, and set row_major "
                           "on its source",
                           s->device->name);
    if (matrix->matrix_stride != column.align)
        return REFUSE_UNIFORM(s, "matrix stride %" PRIu32 " must be %" PRIu32 " for a %s",
                              matrix->matrix_stride, column.align, vtx_type_name(matrix->type));
    return check_multiple(s, "offset", s->offset, column.align);
}

/* All but the inside of a struct. */
static bool check_member(const subject *s) {
    const vtx_member *member = s->member;
    if (s->device->uniform.registers && (member->nested || member->array[0] != 0)) {
        if (!check_multiple(s, "offset", s->offset, REGISTER_BYTES))
            return false;
        for (int i = 0; i < VTX_MAX_ARRAY_RANK; i++)
            if (!check_multiple(s, "array stride", member->array_stride[i], REGISTER_BYTES))
                return false;
    }
    if (member->nested)
        return true;
    const stored_vector vector = stored_vector_of(member);
    return vector.count > 1 ? check_matrix(s, vector) : check_vector(s, vector);
}

/* Where the padding ends that the API counts as part of a struct, an array or a matrix. */
static uint64_t reserved_end(const vtx_api_facts *device, const vtx_member *member) {
    const bool in_registers = device->uniform.reserves_tails;
    uint64_t size = 0;
    if (member->array[0] != 0)
        size = in_registers ? (uint64_t)member->array[0] * member->array_stride[0] : 0;
    else if (member->nested)
        size = in_registers ? vtx_round_up(member->nested->size, REGISTER_BYTES) : 0;
    else if (in_registers || device->uniform.vector_matrices)
        size = (uint64_t)stored_vector_of(member).count * member->matrix_stride;
    return member->offset + size;
}

/* `before` is the member with the next lower offset, if there is one. */
static bool check_tail(const subject *s, const vtx_member *before) {
    if (!before || s->member->offset >= reserved_end(s->device, before))
        return true;
    const uint32_t base = s->offset - s->member->offset;
    return REFUSE_UNIFORM(
        s, "offset %" PRIu32 " is in the padding of \"%.40s\", which ends at %" PRIu64, s->offset,
        before->name, base + reserved_end(s->device, before));
}

static bool check_struct(const vtx_api_facts *device, const vtx_layout *layout,
                         const vtx_trail *outer, uint32_t base, vtx_error *error) {
    const vtx_member *before = NULL;
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = vtx_member_by_offset(layout, i);
        if (vtx_member_is_padding(member))
            continue;
        const subject s = {device, member, base + member->offset, {outer, member->name, 0}, error};
        if (!check_member(&s) || !check_tail(&s, before) ||
            (member->nested && !check_struct(device, member->nested, &s.trail, s.offset, error)))
            return false;
        before = member;
    }
    return true;
}

bool vtx_check_uniform_layout(const vtx_layout *layout, const vtx_limits *limits,
                              vtx_error *error) {
    if (!layout)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "layout is NULL");
    vtx_api_facts device;
    if (!vtx_device_facts(limits, &device, error))
        return false;
    const vtx_member *last = &layout->members[layout->member_count - 1];
    if (last->array[0] == VTX_RUNTIME_SIZED)
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                        "%.60s: a uniform cannot hold a runtime-sized array; give it a length, or "
                        "use a storage buffer",
                        last->name);
    const uint64_t size = vtx_round_up(layout->size, layout->align);
    if (size > device.limits.max_uniform_size)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "a uniform of %" PRIu64 " bytes is above the %s limit of %" PRIu32
                        "; use a storage buffer, or the device's own limits",
                        size, device.name, device.limits.max_uniform_size);
    return device.limits.any_uniform_placement || check_struct(&device, layout, NULL, 0, error);
}
