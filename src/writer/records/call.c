#include "writer/records/call.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "writer/convert/by_index.h"
#include "writer/convert/index_scan.h"
#include "writer/records/binding.h"
#include "writer/records/disjoint.h"
#include "writer/records/plain.h"
#include "writer/records/sums.h"
#include "writer/records/task.h"

static vtx_source source_of_target(const vtx_call *call, size_t index) {
    const vtx_target *target = &call->targets[index];
    return (vtx_source){.path = target->path,
                        .type = target->type,
                        .data = target->data,
                        .size = target->size,
                        .stride = target->stride,
                        .length = target->length,
                        .row_major = target->row_major,
                        .scale = target->scale,
                        .bias = target->bias,
                        .swizzle = target->swizzle};
}

static vtx_source source_of_stream(const vtx_call *call, size_t index) {
    const vtx_stream *stream = &call->streams[index];
    vtx_source source = call->sources[index];
    source.data = stream->data;
    source.size = stream->size;
    source.indices = stream->indices;
    source.scale = stream->scale ? stream->scale : source.scale;
    source.bias = stream->bias ? stream->bias : source.bias;
    return source;
}

/* Only an element of a runtime-sized array can lie past its record. */
static bool check_within_record(const vtx_call *call, const vtx_bound_source *binding,
                                vtx_error *error) {
    const size_t limit = call->access == VTX_ACCESS_WRITE ? call->span.size
                         : call->range.count > 1          ? call->span.stride
                                                          : SIZE_MAX;
    if (binding->end > limit)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: ends at byte %u, past the record's %zu; reach the elements of a "
                        "runtime-sized array with range.array",
                        binding->stored.name, binding->end, limit);
    return true;
}

static bool check_apart(const vtx_call *call, const uint8_t *data, size_t size, const char *name,
                        const char *what, vtx_error *error) {
    const size_t end =
        call->reaches_past_records ? call->buffer_size : VTX_MIN(call->span.end, call->buffer_size);
    if (size > 0 && call->buffer && call->span.start < end &&
        vtx_overlap(data, size, call->buffer + call->span.start, end - call->span.start))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: %s the records in the buffer; use separate memory", name, what);
    return true;
}

bool vtx_check_source_list(const vtx_call *call, vtx_error *error) {
    const char *what = call->access == VTX_ACCESS_READ ? "targets" : "sources";
    if (call->count > VTX_MAX_SOURCES)
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "%zu %s are more than the %d that one call takes",
                        call->count, what, VTX_MAX_SOURCES);
    if (call->count > 0 && !call->sources && !call->targets)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s is NULL, but %zu are counted", what,
                        call->count);
    return true;
}

static bool check_indices_apart(const vtx_call *call, const vtx_steps *steps, const char *name,
                                vtx_error *error) {
    return check_apart(call, steps->list.data, steps->list.size, name, "the indices overlap",
                       error);
}

static bool check_record_buffer(const vtx_call *call, vtx_error *error) {
    uint64_t needed = call->span.end;
    if (call->access != VTX_ACCESS_WRITE)
        needed = call->range.count > 0 && call->count > 0
                     ? (uint64_t)call->span.last_start + call->data_end
                     : 0;
    if (call->scatter && call->buffer && needed > call->buffer_size)
        return vtx_refuse_records(call->scatter, &call->span, needed, call->buffer_size,
                                  "the buffer", error);
    if (call->scatter && call->access != VTX_ACCESS_READ &&
        !check_indices_apart(call, call->scatter, VTX_RANGE_INDICES, error))
        return false;
    return vtx_check_bytes("buffer", call->buffer, call->buffer_size,
                           (size_t)VTX_MIN(needed, SIZE_MAX), error);
}

/* Members of one array of structs share a stream, so that one load or one copy can take several.
 * Sets the member's offset in the struct. */
static VTX_ALWAYS_INLINE bool join_last_stream(vtx_planner *planner, const vtx_source *source,
                                               size_t stride, uint32_t size, uint32_t *in_struct) {
    const size_t count = planner->plan.slot_count;
    if (count == 0 || planner->overflowed || source->scale || source->bias ||
        source->indices != planner->memory.streams[count - 1].indices ||
        (source->indices && stride > VTX_ZERO_VALUE_SIZE))
        return false;
    vtx_slot *slot = &planner->memory.slots[count - 1];
    const uintptr_t offset =
        (uintptr_t)source->data - (uintptr_t)planner->memory.streams[count - 1].data;
    if (slot->stride != stride || stride > VTX_MAX_RECORD_SIZE || offset >= stride ||
        size > stride - offset)
        return false;
    *in_struct = (uint32_t)offset;
    slot->size = VTX_MAX(slot->size, *in_struct + size);
    return true;
}

/* Checks a source or a target whose values are chosen by its own indices, or else by the range's.
 */
static VTX_NOINLINE bool check_indexed_source(const vtx_call *call, const vtx_source *source,
                                              const vtx_member *given, vtx_value_extent *extent,
                                              vtx_error *error) {
    const vtx_steps *steps = call->scatter;
    vtx_steps own;
    if (call->is_checked)
        return vtx_source_extent(source, given, 0, 0, extent, error);
    if (source->indices) {
        steps = &own;
        if (!vtx_source_steps(source, given, call->first_value, call->step_count, &own, error) ||
            !check_indices_apart(call, &own, given->name, error))
            return false;
    }
    if (!vtx_indexed_extent(source, given, steps, extent, error))
        return false;
    const vtx_index_list *list = &steps->list;
    if (call->access == VTX_ACCESS_READ && extent->size > 0 && list->size > 0 &&
        vtx_overlap(source->data, extent->size, list->data, list->size))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: its data overlaps range.indices; use separate memory",
                        given->name);
    return true;
}

static bool check_source_data(const vtx_call *call, const vtx_source *source,
                              const vtx_member *given, vtx_value_extent *extent, vtx_error *error) {
    const bool is_indexed = source->indices || (call->scatter && !source->constant);
    if (is_indexed
            ? !check_indexed_source(call, source, given, extent, error)
            : !vtx_source_extent(source, given, call->first_value, call->step_count, extent, error))
        return false;
    return extent->size == 0 || check_apart(call, (const uint8_t *)source->data + extent->start,
                                            extent->size, given->name, "its data overlaps", error);
}

static bool is_summed_with_next(const vtx_call *call, size_t index) {
    return call->sources && index + 1 < call->count && call->sources[index + 1].sum_with_previous;
}

/* Whether the call has what plan_plain_source needs. With numbers of 31 bits, its arithmetic cannot
 * overflow. */
static bool takes_plain_sources(const vtx_call *call) {
    return call->span.record.nested && call->span.record.array[0] == 0 && !call->ignores_paths &&
           !call->scatter && !call->reaches_past_records &&
           (call->first_value | (call->step_count - 1)) <= INT32_MAX;
}

/* Plans a source by the short cut of plain.h. It takes only what plan_source would, and otherwise
 * changes nothing and returns false. */
static VTX_ALWAYS_INLINE bool plan_plain_source(vtx_planner *planner, vtx_call *call,
                                                const vtx_source *source, size_t index) {
    vtx_record_plan *plan = &planner->plan;
    const vtx_member *member =
        source->path ? vtx_guess_member(call->span.record.nested, source->path, index) : NULL;
    if (!member || planner->overflowed || plan->slot_count == planner->memory.slot_capacity ||
        plan->move_count + VTX_MOST_PLAIN_MOVES > planner->memory.move_capacity)
        return false;
    const bool reads = call->access == VTX_ACCESS_READ;
    const uint32_t copied = vtx_verbatim_size(member, source);
    const uint32_t size = copied != 0 || reads ? copied : vtx_encoded_size(member, source);
    const size_t stride = source->constant ? 0 : source->stride != 0 ? source->stride : size;
    const uint64_t end = (uint64_t)(call->first_value + call->step_count - 1) * stride + size;
    if (size == 0 || stride - 1 < size - 1 || stride > INT32_MAX || !source->data ||
        end > source->size || source->size > PTRDIFF_MAX ||
        vtx_overlap(source->data, (size_t)end, call->buffer, call->span.end))
        return false;

    uint32_t given = 0;
    if (call->step_count == 1 || !join_last_stream(planner, source, stride, size, &given)) {
        planner->memory.streams[plan->slot_count] = (vtx_stream){.data = source->data};
        planner->memory.slots[plan->slot_count++] = (vtx_slot){.stride = stride, .size = size};
    }
    if (copied == 0)
        vtx_plan_encoding(planner, member, size, given);
    else if (given == 0)
        vtx_next_plain_move(planner, VTX_MOVE_COPY, reads ? 0 : member->offset,
                            reads ? member->offset : 0, size);
    else /* the planner may add it to the copy before */
        vtx_plan_move(planner, &(vtx_move){.to_offset = reads ? given : member->offset,
                                           .from_offset = reads ? member->offset : given,
                                           .size = size,
                                           .kind = VTX_MOVE_COPY});
    call->is_out_of_order |= member->offset < call->data_end;
    const uint32_t stored = copied != 0 ? copied : vtx_type_facts(member->type).size;
    call->data_end = VTX_MAX(call->data_end, member->offset + stored);
    return true;
}

static VTX_NOINLINE bool plan_source(vtx_planner *planner, vtx_call *call, const vtx_source *source,
                                     bool next_is_summed, vtx_weight_sum *sum) {
    vtx_bound_source binding;
    vtx_value_extent extent;
    if (!vtx_bind(&call->span.record, call->ignores_paths ? NULL : source->path, source, &binding,
                  planner->error) ||
        !check_within_record(call, &binding, planner->error) ||
        !check_source_data(call, source, &binding.given, &extent, planner->error))
        return false;
    call->is_out_of_order |= binding.stored.offset < call->data_end;
    call->data_end = VTX_MAX(call->data_end, binding.end);
    call->gathers |= source->indices != NULL;
    const bool is_summed = next_is_summed || source->sum_with_previous ||
                           (source->unit_sum && vtx_is_one_sum(&binding.stored));
    if (is_summed && !vtx_prepare_sum(planner, source, binding.stored.name, sum))
        return false;

    const vtx_slot slot = {.stride = extent.stride, .size = binding.given.size};
    const vtx_stream stream = {.data = source->data,
                               .size = source->size,
                               .indices = source->indices,
                               .scale = source->scale,
                               .bias = source->bias};
    const bool is_joined =
        call->step_count > 1 &&
        join_last_stream(planner, source, extent.stride, binding.given.size, &binding.given.offset);
    if (!is_joined && !vtx_plan_stream(planner, &slot, &stream))
        return false;
    planner->options = (vtx_pair_options){.scaled = source->scale || source->bias,
                                          .unit_sum = source->unit_sum,
                                          .has_scale = source->scale != NULL,
                                          .swizzle = source->swizzle};
    if (is_summed)
        return vtx_plan_summed(planner, &binding, sum);
    return call->access == VTX_ACCESS_READ
               ? vtx_plan_pair(planner, &binding.given, &binding.stored)
               : vtx_plan_pair(planner, &binding.stored, &binding.given);
}

bool vtx_describe_call(vtx_planner *planner, void *call) {
    vtx_call *described = call;
    vtx_weight_sum sum = {0};
    const bool takes_plain = takes_plain_sources(described);
    for (size_t i = 0; i < described->count; i++) {
        vtx_source made;
        if (described->targets || described->streams)
            made = (described->targets ? source_of_target : source_of_stream)(described, i);
        const bool is_made = described->targets || described->streams;
        const vtx_source *source = is_made ? &made : &described->sources[i];
        const bool next_is_summed = is_summed_with_next(described, i);
        if (!(takes_plain && !next_is_summed && plan_plain_source(planner, described, source, i)) &&
            !plan_source(planner, described, source, next_is_summed, &sum))
            return false;
    }
    described->is_checked = true;
    return true;
}

bool vtx_check_sources_apart(const vtx_call *call, vtx_error *error) {
    return !call->is_out_of_order || call->access == VTX_ACCESS_READ ||
           vtx_check_disjoint(&call->span.record, call->sources, call->count, error);
}

bool vtx_call_resolve(vtx_call *call, const vtx_layout *layout, vtx_error *error) {
    const vtx_indices *indices = call->range.indices;
    call->step_count = call->range.count;
    call->scatter = indices ? &call->steps : NULL;
    if (indices && (!vtx_steps_open(&call->steps, indices, call->first_value, call->step_count,
                                    vtx_scan_indices, VTX_RANGE_INDICES, error) ||
                    !vtx_range_reach(layout, &call->range, &call->steps,
                                     call->range.first - call->first_value, error)))
        return false;
    if (!vtx_range_resolve(layout, call->range, &call->span, error))
        return false;
    call->reaches_past_records =
        call->access != VTX_ACCESS_WRITE && !call->range.array && vtx_runtime_array(layout);
    return true;
}

bool vtx_call_run(vtx_call *call, vtx_error *error) {
    const vtx_span *span = &call->span;
    const bool is_whole = call->access == VTX_ACCESS_WRITE;
    vtx_task task;
    task.describe = vtx_describe_call;
    task.context = call;
    if (!vtx_check_source_list(call, error) ||
        !vtx_check_bytes("buffer", call->buffer, call->buffer_size, 0, error) ||
        !vtx_task_plan(&task, call->access, error) || !check_record_buffer(call, error) ||
        !vtx_check_sources_apart(call, error))
        return false;
    task.plan.size = is_whole ? span->size : call->data_end;
    if (call->range.count == 0 || task.plan.size == 0)
        return true;
    task.run = (vtx_run){.records = call->buffer + span->start,
                         .stride = span->stride,
                         .first = call->first_value,
                         .count = call->step_count,
                         .last_size = is_whole ? span->last_size : task.plan.size,
                         .is_indexed = call->gathers || call->scatter,
                         .scatter = call->scatter};
    task.subject = (vtx_subject){&span->record, call->range.array, call->range.first};
    return vtx_task_run(&task, error);
}
