#include "core/layout/range.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/layout/node.h"
#include "core/layout/path.h"

#include <string.h>

static bool span_of_layouts(const vtx_layout *layout, vtx_range range, vtx_span *span,
                            vtx_error *error) {
    const vtx_member *elements = vtx_runtime_array(layout);
    if (range.stride != 0 && range.stride < layout->stride)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "range.stride %zu is below the layout's stride %u; 0 selects the layout's",
                        range.stride, layout->stride);
    if (elements && range.stride == 0 && range.count > 0 && (range.count > 1 || range.first > 0))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: a layout that ends in a runtime-sized array has one record, its "
                        "header; name the array in range.array to reach its elements",
                        elements->name);
    span->record = vtx_layout_as_member(layout);
    span->record.name = "";
    span->start = 0;
    span->stride = range.stride != 0 ? range.stride : layout->stride;
    span->size = elements ? elements->offset : layout->stride;
    span->last_size = span->size;
    return true;
}

static bool span_of_elements(const vtx_layout *layout, vtx_range range, vtx_span *span,
                             vtx_error *error) {
    vtx_member array;
    if (!vtx_layout_find(layout, range.array, &array, error))
        return false;
    const uint32_t length = array.array[0];
    const uint32_t stride = array.array_stride[0];
    const bool is_fixed = length != VTX_RUNTIME_SIZED;
    if (length == 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: range.array must name an array, but this member is not one",
                        range.array);
    if (range.stride != 0 && range.stride != stride)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: range.stride %zu is not the array's stride %u; leave it 0",
                        range.array, range.stride, stride);
    if (is_fixed && (range.first > length || range.count > length - range.first))
        return VTX_FAIL(error, VTX_ERROR_NOT_FOUND,
                        "%.100s: has %u elements, but the range asks for %zu from element %zu",
                        range.array, length, range.count, range.first);
    span->record = vtx_member_element(&array);
    span->record.name = range.array;
    span->record.offset = 0;
    span->start = array.offset;
    span->stride = span->size = span->last_size = stride;
    if (is_fixed && range.first + range.count == length)
        span->last_size = VTX_MIN(stride, array.size - (length - 1) * stride);
    return true;
}

bool vtx_range_resolve(const vtx_layout *layout, vtx_range range, vtx_span *span,
                       vtx_error *error) {
    if (!layout)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "layout is NULL");
    if (!(range.array ? span_of_elements : span_of_layouts)(layout, range, span, error))
        return false;
    span->last_start = span->end = 0;
    if (range.count == 0)
        return true;
    const uint64_t limit = PTRDIFF_MAX - span->last_size;
    uint64_t start = 0;
    uint64_t last_start = 0;
    if (!vtx_multiply_add(range.first, span->stride, span->start, limit, &start) ||
        !vtx_multiply_add(range.count - 1, span->stride, start, limit, &last_start))
        return VTX_FAIL(
            error, VTX_ERROR_LIMIT,
            "range: %zu records from record %zu, at a stride of %zu, overflow the address space",
            range.count, range.first, span->stride);
    span->start = (size_t)start;
    span->last_start = (size_t)last_start;
    span->end = span->last_start + span->last_size;
    return true;
}

bool vtx_range_reach(const vtx_layout *layout, vtx_range *range, const vtx_steps *steps,
                     size_t base_record, vtx_error *error) {
    vtx_span span;
    *range = (vtx_range){.stride = range->stride, .array = range->array};
    if (!vtx_range_resolve(layout, *range, &span, error))
        return false;
    const char *holder = "the address space";
    uint64_t records = vtx_count_within(PTRDIFF_MAX - span.start, span.size, span.stride);
    vtx_member array;
    if (range->array && vtx_layout_find(layout, range->array, &array, NULL) &&
        array.array[0] != VTX_RUNTIME_SIZED) {
        holder = range->array;
        records = array.array[0];
    } else if (!range->array && range->stride == 0 && vtx_runtime_array(layout)) {
        holder = "a layout that ends in a runtime-sized array";
        records = 1;
    }
    if (!vtx_check_steps(steps, records - VTX_MIN(base_record, records), VTX_RANGE_INDICES, holder,
                         base_record != 0 ? "records from base_record on" : "records", error))
        return false;
    range->first = steps->end > 0 ? base_record : 0;
    range->count = (size_t)steps->end;
    return true;
}

bool vtx_refuse_records(const vtx_steps *steps, const vtx_span *span, uint64_t needed, size_t size,
                        const char *holder, vtx_error *error) {
    const uint64_t first_end = needed - (span->last_start - span->start);
    const uint64_t records =
        size < first_end ? 0 : (size - first_end) / VTX_MAX(span->stride, 1) + 1;
    return vtx_check_steps(steps, records, VTX_RANGE_INDICES, holder, "records", error);
}

uint32_t vtx_min_binding_size(const vtx_layout *layout, uint32_t align) {
    const vtx_member *elements = vtx_runtime_array(layout);
    const uint64_t end =
        elements ? (uint64_t)elements->offset + elements->array_stride[0] : layout->size;
    return (uint32_t)VTX_MIN(vtx_round_up(end, align), UINT32_MAX);
}

void vtx_raise_binding_size(const vtx_layout *layout, uint32_t size) {
    vtx_node *node = NULL; /* the reader owns it; only the pointer that it hands out is const */
    memcpy((void *)&node, (const void *)&layout, sizeof(vtx_node *));
    node->binding_size = VTX_MAX(node->binding_size, size);
}

bool vtx_buffer_size(const vtx_layout *layout, vtx_range range, size_t *size, vtx_error *error) {
    vtx_span span;
    if (!size)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "size is NULL");
    vtx_steps steps;
    if (range.indices && (!vtx_steps_open(&steps, range.indices, range.first, range.count,
                                          vtx_index_end, VTX_RANGE_INDICES, error) ||
                          !vtx_range_reach(layout, &range, &steps, 0, error)))
        return false;
    if (!vtx_range_resolve(layout, range, &span, error))
        return false;
    const vtx_member *elements = vtx_runtime_array(layout);
    const uint64_t binding_size = vtx_node_of(layout)->binding_size;
    uint64_t needed = span.end;
    if (range.array && elements && span.start >= elements->offset)
        needed =
            VTX_MAX(VTX_MAX(needed, binding_size), vtx_min_binding_size(layout, layout->align));
    else if (!range.array && !elements && range.count > 0)
        needed = VTX_MAX(needed, span.last_start + binding_size);
    if (needed > PTRDIFF_MAX)
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "%.100s: one element overflows the address space",
                        range.array ? range.array : "range");
    *size = (size_t)needed;
    return true;
}
