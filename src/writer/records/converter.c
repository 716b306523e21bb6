/* A converter: a kept plan from one layout to another. Its one stream is `from`. */
#include "vtxlayout/writer.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/base/memory.h"
#include "core/layout/layout.h"
#include "core/layout/path.h"
#include "core/layout/range.h"
#include "writer/convert/index_scan.h"
#include "writer/records/binding.h"
#include "writer/records/execute.h"
#include "writer/records/indexed.h"
#include "writer/records/kept.h"
#include "writer/records/task.h"

struct vtx_converter {
    /* For the short path, which takes plain ranges with the fewest checks. */
    bool has_short_path;
    vtx_record_kernel *build_one;    /* may be NULL */
    const vtx_program *lone_program; /* that it runs */
    size_t most_direct; /* records at their usual stride that go straight to the program */
    size_t to_stride, from_stride, from_size;

    vtx_layout *to, *from; /* copies, for range.array and for messages */
    vtx_member record;     /* `to` */
    vtx_missing missing;
    vtx_allocator allocator;
    vtx_slot slot;
    vtx_kept_plan kept; /* of whole layouts; the elements of range.array are planned by each call */
    vtx_shuffler lone_shuffler;
    vtx_move moves[];
};

/* The records of one call. */
typedef struct record_pair {
    vtx_span to, from;
    const uint8_t *first_from;
    vtx_missing missing;
} record_pair;

static bool describe_layouts(vtx_planner *planner, void *context) {
    const record_pair *pair = context;
    const vtx_slot slot = {.stride = pair->from.stride, .size = vtx_data_size(&pair->from.record)};
    planner->missing = pair->missing;
    return vtx_plan_stream(planner, &slot, &(vtx_stream){.data = pair->first_from}) &&
           vtx_plan_pair(planner, &pair->to.record, &pair->from.record);
}

static vtx_access access_of(const vtx_converter *converter) {
    return converter->missing == VTX_MISSING_KEEP ? VTX_ACCESS_UPDATE : VTX_ACCESS_WRITE;
}

static bool resolve_pair(const vtx_converter *converter, vtx_range range, record_pair *pair,
                         vtx_error *error) {
    vtx_range from_range = range;
    from_range.stride = 0;
    pair->first_from = NULL;
    pair->missing = converter->missing;
    return vtx_range_resolve(converter->to, range, &pair->to, error) &&
           vtx_range_resolve(converter->from, from_range, &pair->from, error);
}

static void open_short_path(vtx_converter *converter) {
    const vtx_program *program = converter->kept.direct;
    converter->has_short_path = converter->kept.plan.moves && !vtx_runtime_array(converter->to) &&
                                !vtx_runtime_array(converter->from);
    const vtx_program *lone =
        vtx_lone_record_program(&converter->kept.plan, &converter->lone_shuffler);
    converter->lone_program = lone;
    converter->build_one = converter->has_short_path && lone ? lone->build_one : NULL;
    converter->to_stride = converter->to->stride;
    converter->most_direct =
        converter->has_short_path && program && program->stride == converter->to_stride
            ? VTX_MOST_DIRECT_RECORDS
            : 0;
    converter->from_stride = converter->from->stride;
    converter->from_size = converter->from->size;
}

static bool plan_converter(vtx_converter *converter, size_t capacity, vtx_error *error) {
    record_pair pair;
    vtx_planner planner;
    const vtx_plan_memory memory = {converter->moves, &converter->slot, NULL, capacity, 1};
    vtx_planner_start(&planner, &memory, access_of(converter), error);
    if (!resolve_pair(converter, (vtx_range){.count = 1}, &pair, error) ||
        !describe_layouts(&planner, &pair))
        return false;
    if (converter->missing != VTX_MISSING_REFUSE && !planner.has_paired)
        return VTX_FAIL(error, VTX_ERROR_MISMATCH,
                        "no member of `to` has one in `from` that it can be converted from; "
                        "members are paired by name");
    converter->record = pair.to.record;
    vtx_keep_plan(&converter->kept, &planner, pair.to.size, pair.to.stride);
    open_short_path(converter);
    return true;
}

static size_t count_values(const vtx_layout *layout) {
    size_t count = 0;
    for (size_t i = 0; i < layout->member_count && count < VTX_MAX_KEPT_MOVES; i++)
        count += layout->members[i].nested ? count_values(layout->members[i].nested) : 1;
    return count;
}

static bool check_converter_desc(const vtx_converter_desc *desc, vtx_error *error) {
    if (!desc)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "desc is NULL");
    if (!desc->to || !desc->from)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "the layout `%s` is NULL",
                        desc->to ? "from" : "to");
    if ((uint32_t)desc->missing > VTX_MISSING_KEEP)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "missing is %d, which is not a vtx_missing",
                        (int)desc->missing);
    return true;
}

vtx_converter *vtx_converter_create_with(const vtx_converter_desc *desc,
                                         const vtx_allocator *allocator, vtx_error *error) {
    vtx_allocator chosen;
    if (!check_converter_desc(desc, error) || !vtx_allocator_choose(allocator, &chosen, error))
        return NULL;
    const size_t capacity = vtx_kept_move_capacity(count_values(desc->to));
    vtx_converter *converter =
        vtx_allocate(&chosen, sizeof *converter + capacity * sizeof(vtx_move), error);
    if (!converter)
        return NULL;
    converter->allocator = chosen;
    converter->missing = desc->missing;
    converter->to = vtx_layout_clone(desc->to, &chosen, error);
    converter->from = converter->to ? vtx_layout_clone(desc->from, &chosen, error) : NULL;
    if (converter->from && plan_converter(converter, capacity, error))
        return converter;
    vtx_converter_destroy(converter);
    return NULL;
}

vtx_converter *vtx_converter_create(const vtx_layout *to, const vtx_layout *from,
                                    const vtx_allocator *allocator, vtx_error *error) {
    return vtx_converter_create_with(&(vtx_converter_desc){.to = to, .from = from}, allocator,
                                     error);
}

void vtx_converter_destroy(vtx_converter *converter) {
    if (!converter)
        return;
    vtx_layout_destroy(converter->to);
    vtx_layout_destroy(converter->from);
    vtx_release(&converter->allocator, converter);
}

static bool check_both_buffers(const record_pair *pair, vtx_range range, uint8_t *to,
                               size_t to_size, const uint8_t *from, size_t from_size,
                               vtx_error *error) {
    const size_t from_end =
        range.count > 0 ? pair->from.last_start + vtx_data_size(&pair->from.record) : 0;
    if (!vtx_check_bytes("to", to, to_size, pair->to.end, error) ||
        !vtx_check_values("from", from, from_size, from_end, range.first, error))
        return false;
    if (pair->to.end > 0 && from_end > 0 &&
        vtx_overlap(to + pair->to.start, pair->to.end - pair->to.start, from + pair->from.start,
                    from_end - pair->from.start))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "`to` and `from` overlap; convert into separate memory");
    return true;
}

static VTX_NOINLINE bool plan_and_convert(const vtx_converter *converter, record_pair *pair,
                                          const vtx_run *run, const vtx_subject *subject,
                                          vtx_error *error) {
    vtx_task task;
    task.describe = describe_layouts;
    task.context = pair;
    if (!vtx_task_plan(&task, access_of(converter), error))
        return false;
    task.plan.size = pair->to.size;
    task.run = *run;
    task.subject = *subject;
    return vtx_task_run(&task, error);
}

/* Replaces the range's steps with the records that they reach, which both sides must have. */
static bool reach_both(const vtx_converter *converter, vtx_range *range, vtx_steps *steps,
                       vtx_error *error) {
    vtx_range from_range = {.array = range->array};
    return vtx_steps_open(steps, range->indices, range->first, range->count, vtx_scan_indices,
                          VTX_RANGE_INDICES, error) &&
           vtx_range_reach(converter->to, range, steps, 0, error) &&
           vtx_range_reach(converter->from, &from_range, steps, 0, error);
}

/* What check_both_buffers would not say as well, or would not see. */
static bool check_scatter(const record_pair *pair, const vtx_steps *steps, const uint8_t *to,
                          size_t to_size, const uint8_t *from, size_t from_size, vtx_error *error) {
    const size_t from_end = pair->from.last_start + vtx_data_size(&pair->from.record);
    if (steps->end == 0 || !to || !from)
        return true;
    if (pair->to.end > to_size)
        return vtx_refuse_records(steps, &pair->to, pair->to.end, to_size, "`to`", error);
    if (from_end > from_size)
        return vtx_refuse_records(steps, &pair->from, from_end, from_size, "`from`", error);
    if (steps->list.size > 0 && pair->to.end > pair->to.start &&
        vtx_overlap(to + pair->to.start, pair->to.end - pair->to.start, steps->list.data,
                    steps->list.size))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "range.indices overlap `to`; use separate memory");
    return true;
}

static VTX_NOINLINE bool scatter_with_kept_plan(const vtx_converter *converter, vtx_run run,
                                                const vtx_subject *subject, vtx_error *error) {
    uint8_t spare[VTX_INDEXED_SPARE];
    run.spare = spare;
    run.spare_size = sizeof spare;
    return vtx_run_plan(&converter->kept.plan, &run, subject, error);
}

static VTX_NOINLINE bool convert_in_full(const vtx_converter *converter, uint8_t *to,
                                         size_t to_size, const uint8_t *from, size_t from_size,
                                         const vtx_range *given, vtx_error *error) {
    record_pair pair;
    vtx_steps steps;
    vtx_range range = *given;
    if (!converter)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "converter is NULL");
    if ((given->indices && !reach_both(converter, &range, &steps, error)) ||
        !resolve_pair(converter, range, &pair, error) ||
        (given->indices && !check_scatter(&pair, &steps, to, to_size, from, from_size, error)) ||
        !check_both_buffers(&pair, range, to, to_size, from, from_size, error))
        return false;
    if (pair.to.end == 0 || pair.to.size == 0)
        return true;
    /* `from` may be NULL only if it has no bytes. No move reads it then. */
    pair.first_from = from ? from + pair.from.start : to;
    vtx_run run = {.records = to + pair.to.start,
                   .stride = pair.to.stride,
                   .streams = &(vtx_stream){.data = pair.first_from},
                   .first = given->indices ? given->first : 0,
                   .count = given->count,
                   .last_size = pair.to.last_size,
                   .is_indexed = given->indices != NULL,
                   .scatter = given->indices ? &steps : NULL};
    const vtx_subject subject = {&pair.to.record, range.array, range.first};
    if (range.array || !converter->kept.plan.moves)
        return plan_and_convert(converter, &pair, &run, &subject, error);
    if (run.scatter)
        return scatter_with_kept_plan(converter, run, &subject, error);
    return vtx_run_plan(&converter->kept.plan, &run, &subject, error);
}

/* The short path. It accepts only what the full call would, and leaves it to explain the rest. Sets
 * ends->to and ends->from to the first records. */
static VTX_ALWAYS_INLINE bool find_records(const vtx_converter *converter, vtx_ends *ends,
                                           size_t to_size, size_t from_size, size_t first,
                                           size_t count, size_t stride) {
    if (!VTX_LIKELY(ends->to && ends->from && (first | (count - 1) | stride) <= INT32_MAX &&
                    (to_size | from_size) <= PTRDIFF_MAX && stride - 1 >= converter->to_stride - 1))
        return false;
    ends->to_stride = VTX_MAX(stride, converter->to_stride);
    const uint64_t to_start = (uint64_t)first * ends->to_stride;
    const uint64_t from_start = (uint64_t)first * converter->from_stride;
    const uint64_t to_span = (uint64_t)(count - 1) * ends->to_stride + converter->to_stride;
    const uint64_t from_span =
        (uint64_t)(count - 1) * converter->from_stride + converter->from_size;
    if (!VTX_LIKELY(to_start + to_span <= to_size && from_start + from_span <= from_size))
        return false;
    ends->to += to_start;
    ends->from += from_start;
    return !vtx_overlap(ends->to, (size_t)to_span, ends->from, (size_t)from_span);
}

/* One record at a time costs less than a tile does, for a few. */
static bool convert_few(const vtx_converter *converter, const vtx_ends *ends, size_t count) {
    const vtx_kept_plan *kept = &converter->kept;
    if (converter->build_one && count <= VTX_MOST_DIRECT_RECORDS &&
        (count == 1 || kept->shuffler.program.stride != ends->to_stride) &&
        vtx_can_run_directly(kept)) {
        for (size_t i = 0; i < count; i++)
            converter->build_one(converter->lone_program, ends->to + i * ends->to_stride,
                                 ends->from + i * converter->from_stride);
        return true;
    }
    if (count > kept->most_few || (count > 1 && kept->shuffler.program.stride != ends->to_stride))
        return false;
    const uint8_t *inputs[1 + VTX_MAX_FEEDS];
    inputs[0] = ends->from;
    vtx_execute_few(&kept->plan, ends->to, NULL, inputs, count);
    return true;
}

static VTX_NOINLINE bool convert_with_plan(const vtx_converter *converter, void *to, size_t to_size,
                                           const void *from, size_t from_size,
                                           const vtx_range *range, vtx_error *error) {
    vtx_ends ends = {.to = to, .from = from};
    if (!VTX_LIKELY(converter && converter->has_short_path && !range->array && !range->indices &&
                    find_records(converter, &ends, to_size, from_size, range->first, range->count,
                                 range->stride)))
        return convert_in_full(converter, to, to_size, from, from_size, range, error);
    if (convert_few(converter, &ends, range->count))
        return true;
    vtx_run run = {.records = ends.to,
                   .stride = ends.to_stride,
                   .streams = &(vtx_stream){.data = ends.from},
                   .count = range->count,
                   .last_size = converter->kept.plan.size};
    return vtx_run_plan(&converter->kept.plan, &run,
                        &(vtx_subject){&converter->record, NULL, range->first}, error);
}

/* The fewest checks, for the usual range: `count` records from the start of both buffers. */
static VTX_ALWAYS_INLINE bool starts_hold(const vtx_converter *converter, const void *to,
                                          size_t to_size, const void *from, size_t from_size,
                                          size_t count) {
    const uint64_t to_span = (uint64_t)count * converter->to_stride;
    const uint64_t from_span =
        (uint64_t)(count - 1) * converter->from_stride + converter->from_size;
    return to && from && (ptrdiff_t)to_size >= (int64_t)to_span &&
           (ptrdiff_t)from_size >= (int64_t)from_span &&
           !vtx_overlap(to, (size_t)to_span, from, (size_t)from_span) &&
           vtx_can_run_directly(&converter->kept);
}

bool(vtx_convert)(const vtx_converter *converter, void *to, size_t to_size, const void *from,
                  size_t from_size, vtx_range range, vtx_error *error) {
    return convert_with_plan(converter, to, to_size, from, from_size, &range, error);
}

bool vtx_convert_some_(const vtx_converter *converter, void *to, size_t to_size, const void *from,
                       size_t from_size, size_t count, vtx_error *error) {
    if (VTX_LIKELY(converter && count - 1 < converter->most_direct &&
                   starts_hold(converter, to, to_size, from, from_size, count))) {
        const vtx_program *program = &converter->kept.shuffler.program;
        const uint8_t *input = from;
        program->build(program, to, &input, count, 0);
        return true;
    }
    return convert_with_plan(converter, to, to_size, from, from_size, &(vtx_range){.count = count},
                             error);
}

static VTX_NOINLINE bool convert_any_one(const vtx_converter *converter, void *to, size_t to_size,
                                         const void *from, size_t from_size, size_t first,
                                         size_t stride, vtx_error *error) {
    vtx_ends ends = {.to = to, .from = from};
    if (VTX_LIKELY(converter && converter->has_short_path &&
                   find_records(converter, &ends, to_size, from_size, first, 1, stride))) {
        if (VTX_LIKELY(converter->build_one && vtx_can_run_directly(&converter->kept)))
            return converter->build_one(converter->lone_program, ends.to, ends.from);
        if (convert_few(converter, &ends, 1))
            return true;
    }
    return convert_with_plan(converter, to, to_size, from, from_size,
                             &(vtx_range){.count = 1, .first = first, .stride = stride}, error);
}

bool vtx_convert_one_(const vtx_converter *converter, void *to, size_t to_size, const void *from,
                      size_t from_size, size_t first, size_t stride, vtx_error *error) {
    if (VTX_LIKELY(converter && (first | stride) == 0 && converter->build_one &&
                   starts_hold(converter, to, to_size, from, from_size, 1)))
        return converter->build_one(converter->lone_program, to, from);
    return convert_any_one(converter, to, to_size, from, from_size, first, stride, error);
}
