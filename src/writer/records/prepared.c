/* A vtx_writer: a kept plan from sources to records. It also keeps the sources, so that whatever
 * its short path does not accept can be done, or explained, as a one-shot call. */
#include "vtxlayout/writer.h"

#include "core/base/fail.h"
#include "core/base/memory.h"
#include "core/layout/layout.h"
#include "writer/convert/by_index.h"
#include "writer/convert/index_scan.h"
#include "writer/records/call.h"
#include "writer/records/execute.h"
#include "writer/records/indexed.h"
#include "writer/records/kept.h"
#include "writer/records/task.h"

#include <stdio.h>
#include <string.h>

struct vtx_writer {
    /* For the short path. */
    uint64_t record_limit; /* it takes records below this number; 0 closes it */
    vtx_span span;         /* of no records, at the end of range.array */
    uint64_t cut_at;       /* a range that ends here has a last record of span.last_size */
    size_t most_few;       /* records that go straight to the plan's program */
    size_t source_count;
    vtx_slot *slots;
    vtx_kept_plan kept;

    vtx_layout *layout; /* a copy, as is all that `range` and `sources` point at */
    vtx_range range;
    vtx_source *sources;
    vtx_allocator allocator;
    vtx_move moves[]; /* then the slots, the sources, and what those point at */
};

/* Copies what the sources point at into the writer's memory. Without `next`, it only measures. */
typedef struct copier {
    uint8_t *next;
    size_t size;
} copier;

static const void *copy_bytes(copier *out, const void *bytes, size_t size) {
    if (!bytes)
        return NULL;
    const size_t padded = (size_t)vtx_round_up(size, sizeof(float));
    out->size += padded;
    if (!out->next)
        return bytes;
    out->next += padded;
    return memcpy(out->next - padded, bytes, size);
}

static const char *copy_string(copier *out, const char *string) {
    return copy_bytes(out, string, string ? strlen(string) + 1 : 0);
}

static vtx_source copy_source(copier *out, vtx_source source) {
    const vtx_type_info info = vtx_type_describe(source.type);
    const size_t factors = sizeof(float) * info.columns * info.rows;
    source.data = NULL;
    source.size = 0;
    source.indices = NULL;
    source.path = copy_string(out, source.path);
    source.swizzle = copy_string(out, source.swizzle);
    source.scale = copy_bytes(out, source.scale, factors);
    source.bias = copy_bytes(out, source.bias, factors);
    return source;
}

static vtx_writer *allocate_writer(const vtx_writer_desc *desc, size_t capacity,
                                   const vtx_allocator *allocator, vtx_error *error) {
    const size_t count = desc->source_count;
    copier out = {NULL, 0};
    copy_string(&out, desc->array);
    for (size_t i = 0; i < count; i++)
        copy_source(&out, desc->sources[i]);
    const size_t arrays =
        capacity * sizeof(vtx_move) + count * (sizeof(vtx_slot) + sizeof(vtx_source));
    vtx_writer *writer = vtx_allocate(allocator, sizeof *writer + arrays + out.size, error);
    if (!writer)
        return NULL;
    writer->allocator = *allocator;
    writer->source_count = count;
    writer->slots = (vtx_slot *)(writer->moves + capacity);
    writer->sources = (vtx_source *)(writer->slots + count);
    out.next = (uint8_t *)(writer->sources + count);
    writer->range = (vtx_range){.stride = desc->stride, .array = copy_string(&out, desc->array)};
    for (size_t i = 0; i < count; i++)
        writer->sources[i] = copy_source(&out, desc->sources[i]);
    return writer;
}

/* How many records the buffer can have, if the layout says. */
static uint64_t record_limit_of(const vtx_writer *writer) {
    vtx_member array;
    if (!writer->range.array)
        return vtx_runtime_array(writer->layout) && writer->range.stride == 0 ? 1 : UINT32_MAX;
    vtx_layout_find(writer->layout, writer->range.array, &array, NULL);
    return array.array[0];
}

static void open_writers_short_path(vtx_writer *writer) {
    const vtx_record_plan *plan = &writer->kept.plan;
    const uint64_t limit = record_limit_of(writer);
    vtx_range at_end = writer->range;
    at_end.first = (size_t)limit;
    vtx_range_resolve(writer->layout, at_end, &writer->span, NULL);
    const bool is_cut = plan->access == VTX_ACCESS_WRITE && writer->span.last_size != plan->size;
    writer->cut_at = is_cut ? limit : 0;
    /* With strides and numbers of 31 bits, its arithmetic cannot overflow. */
    bool is_open = plan->moves && plan->size > 0 && plan->size <= writer->span.stride &&
                   writer->span.stride <= INT32_MAX;
    for (size_t i = 0; i < writer->source_count; i++) {
        writer->slots[i].scaling = (vtx_scaling){writer->sources[i].scale, writer->sources[i].bias};
        is_open &= writer->slots[i].stride <= INT32_MAX;
    }
    writer->record_limit = is_open ? limit : 0;
    writer->most_few = is_cut ? 0 : writer->kept.most_few;
    if (writer->most_few > 0 && writer->kept.shuffler.program.stride != writer->span.stride)
        writer->most_few = 1;
}

static bool plan_writer(vtx_writer *writer, size_t capacity, bool update, vtx_error *error) {
    vtx_call call = {.access = update ? VTX_ACCESS_UPDATE : VTX_ACCESS_WRITE,
                     .range = writer->range,
                     .sources = writer->sources,
                     .count = writer->source_count};
    const vtx_plan_memory memory = {writer->moves, writer->slots, NULL, capacity, call.count};
    vtx_planner planner;
    vtx_planner_start(&planner, &memory, call.access, error);
    if (!vtx_call_resolve(&call, writer->layout, error) || !vtx_describe_call(&planner, &call) ||
        !vtx_check_sources_apart(&call, error))
        return false;
    vtx_keep_plan(&writer->kept, &planner, update ? call.data_end : call.span.size,
                  call.span.stride);
    open_writers_short_path(writer);
    return true;
}

vtx_writer *vtx_writer_create(const vtx_writer_desc *desc, const vtx_allocator *allocator,
                              vtx_error *error) {
    vtx_allocator chosen;
    if (!desc || !desc->layout) {
        vtx_report(error, VTX_ERROR_ARGUMENT, "%s is NULL", desc ? "layout" : "desc");
        return NULL;
    }
    const vtx_call list = {.sources = desc->sources, .count = desc->source_count};
    if (!vtx_check_source_list(&list, error) || !vtx_allocator_choose(allocator, &chosen, error))
        return NULL;
    const size_t capacity = vtx_kept_move_capacity(desc->source_count);
    vtx_writer *writer = allocate_writer(desc, capacity, &chosen, error);
    if (!writer)
        return NULL;
    writer->layout = vtx_layout_clone(desc->layout, &chosen, error);
    if (writer->layout && plan_writer(writer, capacity, desc->update, error))
        return writer;
    vtx_writer_destroy(writer);
    return NULL;
}

void vtx_writer_destroy(vtx_writer *writer) {
    if (!writer)
        return;
    vtx_layout_destroy(writer->layout);
    vtx_release(&writer->allocator, writer);
}

/* The texts are `what` of source `index`: the caller's, and the writer's own. */
static VTX_NOINLINE bool refuse_source(const vtx_writer *writer, size_t index, const char *what,
                                       const char *given, const char *own, vtx_error *error) {
    const char *path = writer->sources[index].path;
    return VTX_FAIL(error, VTX_ERROR_MISMATCH,
                    "%.60s: source %zu has %s %.60s, but the writer was created with %.60s",
                    path ? path : writer->span.record.name, index, what, given ? given : "NULL",
                    own ? own : "NULL");
}

static VTX_NOINLINE bool refuse_source_number(const vtx_writer *writer, size_t index,
                                              const char *what, size_t given, size_t own,
                                              vtx_error *error) {
    char texts[2][24];
    (void)snprintf(texts[0], sizeof texts[0], "%zu", given);
    (void)snprintf(texts[1], sizeof texts[1], "%zu", own);
    return refuse_source(writer, index, what, texts[0], texts[1], error);
}

static bool are_same_strings(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool check_source_alike(const vtx_writer *writer, size_t index, const vtx_source *given,
                               vtx_error *error) {
    const vtx_source *own = &writer->sources[index];
    const vtx_slot *slot = &writer->slots[index];
    if (!are_same_strings(given->path, own->path))
        return refuse_source(writer, index, "path", given->path, own->path, error);
    if (given->type != own->type)
        return refuse_source(writer, index, "type", vtx_type_name(given->type),
                             vtx_type_name(own->type), error);
    if (!are_same_strings(given->swizzle, own->swizzle))
        return refuse_source(writer, index, "swizzle", given->swizzle, own->swizzle, error);
#define CHECK_NUMBER(what, given_number, own_number)                                               \
    ((given_number) == (own_number) ||                                                             \
     refuse_source_number(writer, index, what, given_number, own_number, error))
#define CHECK_MEMBER(member) CHECK_NUMBER(#member, given->member, own->member)
    const size_t stride = given->constant ? 0 : given->stride != 0 ? given->stride : slot->size;
    return CHECK_MEMBER(length) && CHECK_MEMBER(constant) && CHECK_MEMBER(row_major) &&
           CHECK_MEMBER(unit_sum) && CHECK_MEMBER(sum_with_previous) &&
           CHECK_NUMBER("stride", stride, slot->stride);
#undef CHECK_MEMBER
#undef CHECK_NUMBER
}

bool vtx_writer_check_sources(const vtx_writer *writer, const vtx_source *sources,
                              size_t source_count, vtx_error *error) {
    if (!writer)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "writer is NULL");
    if (source_count > 0 && !sources)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "sources is NULL, but %zu are counted",
                        source_count);
    if (source_count != writer->source_count)
        return VTX_FAIL(error, VTX_ERROR_MISMATCH,
                        "source_count is %zu, but the writer was created with %zu", source_count,
                        writer->source_count);
    for (size_t i = 0; i < source_count; i++)
        if (!check_source_alike(writer, i, &sources[i], error))
            return false;
    return true;
}

static bool check_batch(const vtx_writer *writer, const vtx_batch *batch, vtx_error *error) {
    if (!writer || !batch)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s is NULL", writer ? "batch" : "writer");
    if (batch->stream_count != writer->source_count)
        return VTX_FAIL(
            error, VTX_ERROR_ARGUMENT,
            "stream_count is %zu, but the writer has %zu sources; give a stream for each",
            batch->stream_count, writer->source_count);
    if (batch->stream_count > 0 && !batch->streams)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "streams is NULL, but %zu are counted",
                        batch->stream_count);
    if (batch->base_record > SIZE_MAX - batch->first)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "first %zu and base_record %zu overflow the address space", batch->first,
                        batch->base_record);
    for (size_t i = 0; i < batch->stream_count; i++) {
        const vtx_source *source = &writer->sources[i];
        const bool has_new_scale = batch->streams[i].scale && !source->scale;
        if (has_new_scale || (batch->streams[i].bias && !source->bias))
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                            "%.100s: stream %zu has a %s, but its source had none; give the source "
                            "one when the writer is created",
                            source->path ? source->path : writer->span.record.name, i,
                            has_new_scale ? "scale" : "bias");
    }
    return true;
}

static bool is_clear_of(const void *data, size_t size, const uint8_t *records,
                        size_t records_size) {
    return size == 0 || !vtx_overlap(data, size, records, records_size);
}

/* Whether stream `i` has every value that the call's steps choose, apart from the records. */
static bool serves_steps(const vtx_writer *writer, const vtx_call *call, size_t i,
                         const uint8_t *records, size_t size) {
    const vtx_stream *stream = &call->streams[i];
    const vtx_slot *slot = &writer->slots[i];
    uint64_t end = call->scatter ? call->scatter->end : call->first_value + call->step_count;
    if (stream->indices) {
        vtx_steps own;
        if (slot->stride == 0 || slot->size > VTX_ZERO_VALUE_SIZE ||
            !vtx_steps_open(&own, stream->indices, call->first_value, call->step_count,
                            vtx_scan_indices, "", NULL) ||
            !is_clear_of(own.list.data, own.list.size, records, size))
            return false;
        end = own.end;
    }
    return stream->data && stream->size <= PTRDIFF_MAX && end > 0 &&
           end <= vtx_count_within(stream->size, slot->size, slot->stride) &&
           is_clear_of(stream->data, (size_t)(end - 1) * slot->stride + slot->size, records, size);
}

/* Whether a call with indices can use the kept plan. */
static bool suits_kept_plan(const vtx_writer *writer, const vtx_call *call, uint32_t last_size) {
    if (writer->record_limit == 0 || call->count > VTX_MOST_INDEXED_SLOTS ||
        call->range.count == 0 || !call->buffer || call->buffer_size > PTRDIFF_MAX ||
        call->span.last_start + last_size > call->buffer_size)
        return false;
    const uint8_t *records = call->buffer + call->span.start;
    const size_t size = VTX_MIN(call->span.end, call->buffer_size) - call->span.start;
    const vtx_steps *scatter = call->scatter;
    bool has_indices = scatter != NULL;
    for (size_t i = 0; i < call->count; i++) {
        if (!serves_steps(writer, call, i, records, size))
            return false;
        has_indices |= call->streams[i].indices != NULL;
    }
    return has_indices &&
           (!scatter || is_clear_of(scatter->list.data, scatter->list.size, records, size));
}

static VTX_NOINLINE bool write_by_index(const vtx_writer *writer, const vtx_call *call,
                                        uint32_t last_size, vtx_error *error) {
    vtx_stream streams[VTX_MOST_INDEXED_SLOTS];
    uint8_t spare[VTX_INDEXED_SPARE];
    for (size_t i = 0; i < call->count; i++)
        streams[i] = call->streams[i];
    vtx_run run = {.records = call->buffer + call->span.start,
                   .stride = call->span.stride,
                   .streams = streams,
                   .first = call->first_value,
                   .count = call->step_count,
                   .last_size = last_size,
                   .is_indexed = true,
                   .scatter = call->scatter,
                   .spare = spare,
                   .spare_size = sizeof spare};
    const vtx_subject subject = {&call->span.record, call->range.array, call->range.first};
    return vtx_run_plan(&writer->kept.plan, &run, &subject, error);
}

static VTX_NOINLINE bool write_in_full(const vtx_writer *writer, void *buffer, size_t buffer_size,
                                       const vtx_batch *batch, vtx_error *error) {
    if (!check_batch(writer, batch, error))
        return false;
    vtx_call call = {.access = writer->kept.plan.access,
                     .range = writer->range,
                     .buffer = buffer,
                     .buffer_size = buffer_size,
                     .sources = writer->sources,
                     .streams = batch->streams,
                     .count = writer->source_count,
                     .first_value = batch->first};
    call.range.first = batch->first + batch->base_record;
    call.range.count = batch->count;
    call.range.indices = batch->indices;
    if (!vtx_call_resolve(&call, writer->layout, error))
        return false;
    const uint32_t last_size =
        call.access == VTX_ACCESS_WRITE ? call.span.last_size : writer->kept.plan.size;
    return suits_kept_plan(writer, &call, last_size)
               ? write_by_index(writer, &call, last_size, error)
               : vtx_call_run(&call, error);
}

static VTX_NOINLINE bool has_usable_options(const vtx_writer *writer, const vtx_stream *streams) {
    for (size_t i = 0; i < writer->source_count; i++)
        if (streams[i].indices || (streams[i].scale && !writer->slots[i].scaling.scale) ||
            (streams[i].bias && !writer->slots[i].scaling.bias))
            return false;
    return true;
}

/* Checks the streams, and that none reaches the `size` bytes at `records`. Finds their first
 * values.
 */
static VTX_ALWAYS_INLINE bool find_inputs(const vtx_writer *writer, const vtx_batch *batch,
                                          const uint8_t *records, size_t size,
                                          const uint8_t **inputs) {
    const size_t first = batch->first;
    const uint64_t last = (uint64_t)first + batch->count - 1;
    const vtx_slot *slot = writer->slots;
    const vtx_stream *stream = batch->streams;
    uintptr_t options = 0;
    for (const vtx_slot *end = slot + writer->source_count; slot < end; slot++, stream++) {
        const uint64_t needed = last * slot->stride + slot->size;
        if (!VTX_LIKELY(stream->data && (ptrdiff_t)stream->size >= 0 && needed <= stream->size &&
                        !vtx_overlap(stream->data, (size_t)needed, records, size)))
            return false;
        options |= (uintptr_t)stream->indices | (uintptr_t)stream->scale | (uintptr_t)stream->bias;
        if (inputs)
            *inputs++ = (const uint8_t *)stream->data + first * slot->stride;
    }
    return VTX_LIKELY(options == 0) || has_usable_options(writer, batch->streams);
}

/* Gives the first record and the size of all, if the buffer has them and the short path is open. */
static VTX_ALWAYS_INLINE uint8_t *find_buffer(const vtx_writer *writer, uint8_t *buffer,
                                              size_t buffer_size, const vtx_batch *batch,
                                              uint32_t last_size, size_t *size) {
    const uint64_t first = (uint64_t)batch->first + batch->base_record;
    const uint64_t start = writer->span.start + first * writer->span.stride;
    const uint64_t span = (uint64_t)(batch->count - 1) * writer->span.stride + last_size;
    *size = (size_t)span;
    const bool is_open = buffer && batch->streams && !batch->indices &&
                         batch->stream_count == writer->source_count &&
                         (batch->first | batch->base_record | (batch->count - 1)) <= INT32_MAX &&
                         first + batch->count <= writer->record_limit &&
                         (ptrdiff_t)buffer_size >= 0 && start + span <= buffer_size;
    return VTX_LIKELY(is_open) ? buffer + start : NULL;
}

static VTX_NOINLINE bool write_with_plan(const vtx_writer *writer, void *buffer, size_t buffer_size,
                                         const vtx_batch *batch, vtx_error *error) {
    if (!writer || !batch)
        return write_in_full(writer, buffer, buffer_size, batch, error);
    const size_t first = batch->first + batch->base_record;
    const bool is_cut = first + batch->count == writer->cut_at;
    size_t size = 0;
    vtx_run run = {.stride = writer->span.stride,
                   .streams = batch->streams,
                   .first = batch->first,
                   .count = batch->count,
                   .last_size = is_cut ? writer->span.last_size : writer->kept.plan.size};
    run.records = find_buffer(writer, buffer, buffer_size, batch, run.last_size, &size);
    if (!run.records || !find_inputs(writer, batch, run.records, size, NULL))
        return write_in_full(writer, buffer, buffer_size, batch, error);
    return vtx_run_plan(&writer->kept.plan, &run,
                        &(vtx_subject){&writer->span.record, writer->range.array, first}, error);
}

bool vtx_write(const vtx_writer *writer, void *buffer, size_t buffer_size, const vtx_batch *batch,
               vtx_error *error) {
    if (VTX_LIKELY(writer && batch && batch->count <= writer->most_few)) {
        const vtx_program *program = &writer->kept.shuffler.program;
        const uint8_t *inputs[VTX_MAX_INPUTS];
        size_t size = 0;
        uint8_t *records =
            find_buffer(writer, buffer, buffer_size, batch, writer->kept.plan.size, &size);
        if (VTX_LIKELY(records && find_inputs(writer, batch, records, size, inputs))) {
            if (VTX_LIKELY(writer->kept.direct && vtx_can_run_directly(&writer->kept)))
                program->build(program, records, inputs, batch->count, 0);
            else
                vtx_execute_few(&writer->kept.plan, records, batch->streams, inputs, batch->count);
            return true;
        }
    }
    return write_with_plan(writer, buffer, buffer_size, batch, error);
}
