#include "writer/records/binding.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/layout/path.h"
#include "core/layout/type.h"
#include "writer/convert/by_index.h"
#include "writer/convert/index_scan.h"
#include "writer/records/planner.h"

/* Makes the member an array of `length` elements: itself and its siblings if the path ended in an
 * index, else its own first ones. */
static bool take_length(vtx_member *member, uint32_t elements_left, uint32_t element_stride,
                        uint32_t length, vtx_error *error) {
    if (elements_left != 0) {
        for (size_t i = VTX_MAX_ARRAY_RANK - 1; i > 0; i--) {
            member->array[i] = member->array[i - 1];
            member->array_stride[i] = member->array_stride[i - 1];
        }
        member->array[0] = elements_left;
        member->array_stride[0] = element_stride;
    }
    if (member->array[0] == 0)
        return length == 1 || VTX_FAIL(error, VTX_ERROR_NOT_FOUND,
                                       "%.100s: has length %u, but is one %s, not an array; leave "
                                       "length 0, and give the type of a whole value",
                                       member->name, length, vtx_type_name(member->type));
    if (length > member->array[0])
        return VTX_FAIL(error, VTX_ERROR_NOT_FOUND,
                        "%.100s: has length %u, but only %u elements are there", member->name,
                        length, member->array[0]);
    if (member->array[0] == VTX_RUNTIME_SIZED &&
        member->offset + (uint64_t)length * member->array_stride[0] > VTX_MAX_RECORD_SIZE)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "%.100s: %u elements make the record larger than %d bytes; name the array "
                        "in range.array",
                        member->name, length, VTX_MAX_RECORD_SIZE);
    member->array[0] = length;
    return true;
}

static bool find_stored(const vtx_member *record, const char *path, uint32_t length,
                        vtx_member *stored, vtx_error *error) {
    vtx_path_end end;
    if (!path)
        end = (vtx_path_end){.member = *record};
    else if (!vtx_path_follow(record, path, &end, error))
        return false;
    *stored = end.member;
    stored->name = path ? path : record->name;
    if (stored->nested)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s is %s; let the path end at a member inside it, such as \"%.40s\"%s",
                        stored->name[0] ? stored->name : "path is NULL, and the whole record",
                        stored->array[0] ? "an array of structs" : "a struct",
                        stored->nested->members[0].name,
                        stored->array[0] ? " after an index, or make it range.array" : "");
    if (length != 0)
        return take_length(stored, end.elements_left, end.element_stride, length, error);
    if (stored->array[0] == VTX_RUNTIME_SIZED)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: is runtime-sized; name it in range.array, or give a length",
                        stored->name);
    return true;
}

bool vtx_describe_given(const vtx_source *source, vtx_member *given, vtx_error *error) {
    const vtx_type_info info = vtx_type_facts(source->type);
    if (info.size == 0)
        return VTX_FAIL(
            error, VTX_ERROR_ARGUMENT,
            "%.100s: type %d is not a vtx_type; set `type` to that of the values at `data`",
            given->name, (int)source->type);
    const uint32_t unit = vtx_scalar_size(info.scalar, VTX_RULES_HOST);
    uint64_t size = info.scalar == VTX_BOOL ? unit * info.columns * info.rows : info.size;
    given->type = source->type;
    given->rules = VTX_RULES_HOST;
    given->row_major = source->row_major;
    given->matrix_stride =
        info.columns == 1 ? 0 : unit * (source->row_major ? info.columns : info.rows);
    for (size_t i = VTX_MAX_ARRAY_RANK; i-- > 0;) {
        given->array_stride[i] = (uint32_t)size;
        size *= VTX_MAX(given->array[i], 1);
        if (size > VTX_MAX_RECORD_SIZE)
            return VTX_FAIL(error, VTX_ERROR_LIMIT,
                            "%.100s: one record's values are larger than %d bytes; name the array "
                            "in range.array",
                            given->name, VTX_MAX_RECORD_SIZE);
    }
    given->size = (uint32_t)size;
    return true;
}

bool vtx_bind(const vtx_member *record, const char *path, const vtx_source *source,
              vtx_bound_source *binding, vtx_error *error) {
    if (!find_stored(record, path, source->length, &binding->stored, error))
        return false;
    binding->given = binding->stored;
    binding->given.offset = 0;
    binding->end = binding->stored.offset + vtx_data_size(&binding->stored);
    return vtx_describe_given(source, &binding->given, error);
}

bool vtx_check_values(const char *name, const void *data, size_t size, size_t needed, size_t first,
                      vtx_error *error) {
    if (vtx_check_bytes(name, data, size, needed, error))
        return true;
    if (!error || error->status != VTX_ERROR_BOUNDS || size >= needed)
        return false;
    if (first > 0)
        return VTX_FAIL(error, VTX_ERROR_BOUNDS,
                        "%s; range.first skips %zu values here too, so to fill a later place, move "
                        "the buffer's pointer",
                        error->message, first);
    return VTX_FAIL(error, VTX_ERROR_BOUNDS, "%s; the size counts bytes, and covers every record",
                    error->message);
}

bool vtx_source_extent(const vtx_source *source, const vtx_member *given, size_t first,
                       size_t count, vtx_value_extent *extent, vtx_error *error) {
    if (!source->constant && source->stride != 0 && source->stride < given->size)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: stride %zu is below the %u bytes of one value; it counts bytes, "
                        "and 0 means packed",
                        given->name, source->stride, given->size);
    const size_t stride = source->constant ? 0 : source->stride != 0 ? source->stride : given->size;
    uint64_t start = 0;
    uint64_t end = 0;
    if (count > 0 && (!vtx_multiply_add(first, stride, 0, PTRDIFF_MAX, &start) ||
                      !vtx_multiply_add(count - 1, stride, start + given->size, PTRDIFF_MAX, &end)))
        return VTX_FAIL(
            error, VTX_ERROR_LIMIT,
            "%.100s: %zu values from number %zu, at a stride of %zu, overflow the address space",
            given->name, count, first, stride);
    *extent = (vtx_value_extent){(size_t)start, (size_t)(end - start), stride};
    return vtx_check_values(given->name, source->data, source->size, (size_t)end,
                            source->constant ? 0 : first, error);
}

bool vtx_source_steps(const vtx_source *source, const vtx_member *given, size_t first, size_t count,
                      vtx_steps *steps, vtx_error *error) {
    if (source->constant)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: is constant, and so has no use for indices", given->name);
    if (!vtx_steps_open(steps, source->indices, first, count, vtx_scan_indices, given->name, error))
        return false;
    if (steps->list.restart && given->size > VTX_ZERO_VALUE_SIZE)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "%.100s: a value has %u bytes, but a restart zeroes no more than %d",
                        given->name, given->size, VTX_ZERO_VALUE_SIZE);
    return true;
}

bool vtx_indexed_extent(const vtx_source *source, const vtx_member *given, const vtx_steps *steps,
                        vtx_value_extent *extent, vtx_error *error) {
    if (!vtx_source_extent(source, given, 0, 0, extent, error))
        return false;
    if (steps->end == 0)
        return true;
    if (!source->data)
        return vtx_check_bytes(given->name, NULL, 0, given->size, error);
    if (!vtx_check_steps(steps, vtx_count_within(source->size, given->size, extent->stride),
                         given->name, "its data", "values", error))
        return false;
    extent->size = (size_t)(steps->end - 1) * extent->stride + given->size;
    return true;
}
