/* The calls that take sources or targets. */
#include "vtxlayout/writer.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/layout/range.h"
#include "writer/records/binding.h"
#include "writer/records/disjoint.h"
#include "writer/records/job.h"

typedef enum access {
    WRITE,
    UPDATE,
    READ
} access;

typedef struct call {
    access access;
    vtx_range range;
    vtx_span span;
    const uint8_t *buffer;
    uint8_t *output; /* the same, unless it is read */
    size_t buffer_size;
    const vtx_source *sources;
    const vtx_target *targets;
    size_t count; /* of sources or targets */
    bool ignores_paths;
    bool reaches_past_records; /* into a runtime-sized array */
    /* What planning finds. */
    uint32_t data_end; /* of the bound members, in a record */
    bool is_out_of_order;
} call;

static vtx_source source_at(const call *request, size_t index) {
    if (request->access != READ)
        return request->sources[index];
    const vtx_target *target = &request->targets[index];
    return (vtx_source){.path = target->path,
                        .type = target->type,
                        .data = target->data,
                        .size = target->size,
                        .stride = target->stride,
                        .length = target->length,
                        .row_major = target->row_major,
                        .scale = target->scale,
                        .bias = target->bias};
}

/* Only an element of a runtime-sized array can lie past its record. */
static bool check_within_record(const call *request, const vtx_bound_source *binding,
                                vtx_error *error) {
    const size_t limit = request->access == WRITE   ? request->span.size
                         : request->range.count > 1 ? request->span.stride
                                                    : SIZE_MAX;
    if (binding->end > limit)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: ends at byte %u, past the record's %zu; reach the elements of a "
                        "runtime-sized array with range.array",
                        binding->stored.name, binding->end, limit);
    return true;
}

static bool check_apart(const call *request, const uint8_t *data, size_t size, const char *name,
                        vtx_error *error) {
    const size_t end = request->reaches_past_records
                           ? request->buffer_size
                           : VTX_MIN(request->span.end, request->buffer_size);
    if (request->buffer && request->span.start < end &&
        vtx_overlap(data, size, request->buffer + request->span.start, end - request->span.start))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%.100s: its data overlaps the records in the buffer; use separate memory",
                        name);
    return true;
}

static bool plan_one(vtx_planner *planner, call *request, size_t index) {
    const vtx_source source = source_at(request, index);
    vtx_bound_source binding;
    vtx_value_extent extent;
    if (!vtx_bind(&request->span.record, request->ignores_paths ? NULL : source.path, &source,
                  &binding, planner->error) ||
        !check_within_record(request, &binding, planner->error) ||
        !vtx_source_extent(&source, &binding.given, request->range.first, request->range.count,
                           &extent, planner->error))
        return false;
    if (extent.size > 0 && !check_apart(request, (const uint8_t *)source.data + extent.start,
                                        extent.size, binding.stored.name, planner->error))
        return false;
    request->is_out_of_order |= binding.stored.offset < request->data_end;
    request->data_end = VTX_MAX(request->data_end, binding.end);
    planner->request =
        (vtx_request){.scale = source.scale, .bias = source.bias, .unit_sum = source.unit_sum};
    if (extent.size > 0 && request->access == READ)
        planner->request.own =
            (vtx_ends){.to = (uint8_t *)request->targets[index].data + extent.start,
                       .to_stride = extent.stride};
    else if (extent.size > 0)
        planner->request.own = (vtx_ends){.from = (const uint8_t *)source.data + extent.start,
                                          .from_stride = extent.stride};
    if (request->access == READ)
        return vtx_plan_pair(planner, &binding.given, &binding.stored);
    return vtx_plan_pair(planner, &binding.stored, &binding.given);
}

static bool describe_sources(vtx_planner *planner, void *context) {
    call *request = context;
    for (size_t i = 0; i < request->count; i++)
        if (!plan_one(planner, request, i))
            return false;
    return true;
}

static bool check_list(const call *request, vtx_error *error) {
    const char *what = request->access == READ ? "targets" : "sources";
    if (request->count > VTX_MAX_SOURCES)
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "%zu %s are more than the %d that one call takes",
                        request->count, what, VTX_MAX_SOURCES);
    if (request->count > 0 && !request->sources && !request->targets)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s is NULL, but %zu are counted", what,
                        request->count);
    return true;
}

static bool check_record_buffer(const call *request, vtx_error *error) {
    uint64_t needed = request->span.end;
    if (request->access != WRITE)
        needed = request->range.count > 0 && request->count > 0
                     ? (uint64_t)request->span.last_start + request->data_end
                     : 0;
    return vtx_check_bytes("buffer", request->buffer, request->buffer_size,
                           (size_t)VTX_MIN(needed, SIZE_MAX), error);
}

/* Runs a call whose span is resolved. */
static bool run(call *request, vtx_error *error) {
    vtx_move moves[VTX_STACK_MOVES];
    const vtx_span *span = &request->span;
    vtx_job job = {
        .describe = describe_sources,
        .context = request,
        .batch.count = request->range.count,
        .is_whole = request->access == WRITE,
        .whole = {span->size, span->last_size},
        .record = &span->record,
        .array = request->range.array,
        .first = request->range.first,
    };
    if (!check_list(request, error) ||
        !vtx_check_bytes("buffer", request->buffer, request->buffer_size, 0, error) ||
        !vtx_job_plan(&job, moves, VTX_STACK_MOVES, error) || !check_record_buffer(request, error))
        return false;
    if (request->is_out_of_order && request->access != READ &&
        !vtx_check_disjoint(&span->record, request->sources, request->count, error))
        return false;
    if (job.is_whole ? span->end == 0 : request->range.count == 0 || request->count == 0)
        return true;
    if (request->access == READ)
        job.batch.shared =
            (vtx_ends){.from = request->buffer + span->start, .from_stride = span->stride};
    else
        job.batch.shared =
            (vtx_ends){.to = request->output + span->start, .to_stride = span->stride};
    return vtx_job_run(&job, error);
}

static bool run_on_range(call *request, const vtx_layout *layout, vtx_error *error) {
    if (!vtx_range_resolve(layout, request->range, &request->span, error))
        return false;
    request->reaches_past_records =
        request->access != WRITE && !request->range.array && vtx_runtime_array(layout);
    return run(request, error);
}

static call writing(access how, void *buffer, size_t buffer_size, vtx_range range,
                    const vtx_source *sources, size_t count) {
    return (call){.access = how,
                  .range = range,
                  .buffer = buffer,
                  .output = buffer,
                  .buffer_size = buffer_size,
                  .sources = sources,
                  .count = count};
}

bool vtx_write_records(const vtx_layout *layout, void *buffer, size_t buffer_size, vtx_range range,
                       const vtx_source *sources, size_t source_count, vtx_error *error) {
    call request = writing(WRITE, buffer, buffer_size, range, sources, source_count);
    return run_on_range(&request, layout, error);
}

bool vtx_update_records(const vtx_layout *layout, void *buffer, size_t buffer_size, vtx_range range,
                        const vtx_source *sources, size_t source_count, vtx_error *error) {
    call request = writing(UPDATE, buffer, buffer_size, range, sources, source_count);
    return run_on_range(&request, layout, error);
}

bool vtx_read_records(const vtx_layout *layout, const void *buffer, size_t buffer_size,
                      vtx_range range, const vtx_target *targets, size_t target_count,
                      vtx_error *error) {
    call request = {.access = READ,
                    .range = range,
                    .buffer = buffer,
                    .buffer_size = buffer_size,
                    .targets = targets,
                    .count = target_count};
    return run_on_range(&request, layout, error);
}

bool vtx_write_vertex(const vtx_layout *layout, void *buffer, size_t buffer_size, size_t base,
                      const vtx_source *sources, size_t source_count, vtx_error *error) {
    call request =
        writing(WRITE, buffer, buffer_size, (vtx_range){.count = 1}, sources, source_count);
    if (!vtx_range_resolve(layout, request.range, &request.span, error))
        return false;
    if (base > PTRDIFF_MAX - request.span.end)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "base %zu and a record of %zu bytes overflow the address space", base,
                        request.span.end);
    request.span.start = request.span.last_start = base;
    request.span.end += base;
    return run(&request, error);
}

bool vtx_write_member(const vtx_member *member, void *record, size_t record_size,
                      const vtx_source *source, vtx_error *error) {
    if (!member || !source)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s is NULL", member ? "source" : "member");
    if (!member->name || (!member->nested && vtx_type_describe(member->type).size == 0))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "member has no name or no type; take it from vtx_layout_find");
    call request = writing(UPDATE, record, record_size, (vtx_range){.count = 1}, source, 1);
    request.span.record = *member;
    request.span.end = (size_t)member->offset + member->size;
    request.ignores_paths = true;
    request.reaches_past_records = member->array[0] == VTX_RUNTIME_SIZED;
    return run(&request, error);
}

uint32_t vtx_pack_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a) {
    return (uint32_t)r << 24 | (uint32_t)g << 16 | (uint32_t)b << 8 | a;
}
