/* The one-shot calls: each plans on the stack, runs, and keeps nothing. */
#include "vtxlayout/writer.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "writer/records/binding.h"
#include "writer/records/call.h"

/* Leaves the span for the caller to set, as it is most of the struct. */
static void start_call(vtx_call *call, vtx_access access, void *buffer, size_t buffer_size,
                       const vtx_source *sources, size_t count) {
    call->access = access;
    call->range = (vtx_range){.count = 1};
    call->buffer = buffer;
    call->buffer_size = buffer_size;
    call->sources = sources;
    call->targets = NULL;
    call->streams = NULL;
    call->count = count;
    call->first_value = 0;
    call->step_count = 1;
    call->scatter = NULL;
    call->gathers = call->is_checked = false;
    call->ignores_paths = call->reaches_past_records = call->is_out_of_order = false;
    call->data_end = 0;
}

static bool run_on_range(vtx_call *call, const vtx_layout *layout, const vtx_range *range,
                         vtx_error *error) {
    call->range = *range;
    call->first_value = range->first;
    return vtx_call_resolve(call, layout, error) && vtx_call_run(call, error);
}

bool vtx_write_records(const vtx_layout *layout, void *buffer, size_t buffer_size, vtx_range range,
                       const vtx_source *sources, size_t source_count, vtx_error *error) {
    vtx_call call;
    start_call(&call, VTX_ACCESS_WRITE, buffer, buffer_size, sources, source_count);
    return run_on_range(&call, layout, &range, error);
}

bool vtx_update_records(const vtx_layout *layout, void *buffer, size_t buffer_size, vtx_range range,
                        const vtx_source *sources, size_t source_count, vtx_error *error) {
    vtx_call call;
    start_call(&call, VTX_ACCESS_UPDATE, buffer, buffer_size, sources, source_count);
    return run_on_range(&call, layout, &range, error);
}

bool vtx_read_records(const vtx_layout *layout, const void *buffer, size_t buffer_size,
                      vtx_range range, const vtx_target *targets, size_t target_count,
                      vtx_error *error) {
    vtx_call call;
    start_call(&call, VTX_ACCESS_READ, vtx_without_const(buffer), buffer_size, NULL, target_count);
    call.targets = targets;
    return run_on_range(&call, layout, &range, error);
}

bool vtx_write_vertex(const vtx_layout *layout, void *buffer, size_t buffer_size, size_t base,
                      const vtx_source *sources, size_t source_count, vtx_error *error) {
    vtx_call call;
    start_call(&call, VTX_ACCESS_WRITE, buffer, buffer_size, sources, source_count);
    if (!vtx_call_resolve(&call, layout, error))
        return false;
    if (base > PTRDIFF_MAX - call.span.end)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "base %zu and a record of %zu bytes overflow the address space", base,
                        call.span.end);
    call.span.start = call.span.last_start = base;
    call.span.end += base;
    return vtx_call_run(&call, error);
}

static VTX_NOINLINE bool plan_and_write_member(const vtx_member *member, void *record,
                                               size_t record_size, const vtx_source *source,
                                               vtx_error *error) {
    if (!member || !source)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s is NULL", member ? "source" : "member");
    if (!member->name || (!member->nested && vtx_type_describe(member->type).size == 0))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "member has no name or no type; take it from vtx_layout_find");
    vtx_call call;
    start_call(&call, VTX_ACCESS_UPDATE, record, record_size, source, 1);
    call.span = (vtx_span){.record = *member, .end = (size_t)member->offset + member->size};
    call.ignores_paths = true;
    call.reaches_past_records = member->array[0] == VTX_RUNTIME_SIZED;
    return vtx_call_run(&call, error);
}

/* Most members are set from a value that has their bytes already. Whatever this does not accept,
 * the planner does, or explains. */
bool vtx_write_member(const vtx_member *member, void *record, size_t record_size,
                      const vtx_source *source, vtx_error *error) {
    if (VTX_LIKELY(member && source && member->name && record && source->data)) {
        const size_t size = vtx_verbatim_size(member, source);
        const uint64_t end = (uint64_t)member->offset + VTX_MAX(member->size, size);
        if (VTX_LIKELY(
                size != 0 && size <= source->size && source->stride - 1 >= size - 1 &&
                (uint64_t)member->offset + size <= record_size &&
                (record_size | source->size) <= PTRDIFF_MAX &&
                !vtx_overlap(record, (size_t)VTX_MIN(end, record_size), source->data, size))) {
            vtx_copy_small((uint8_t *)record + member->offset, source->data, size);
            return true;
        }
    }
    return plan_and_write_member(member, record, record_size, source, error);
}

uint32_t vtx_pack_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a) {
    return (uint32_t)r << 24 | (uint32_t)g << 16 | (uint32_t)b << 8 | a;
}
