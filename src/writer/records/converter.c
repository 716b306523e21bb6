#include "vtxlayout/writer.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/base/memory.h"
#include "core/layout/layout.h"
#include "core/layout/path.h"
#include "core/layout/range.h"
#include "writer/records/binding.h"
#include "writer/records/job.h"

/* Room for moves goes by the number of members, never by array lengths. A plan that needs more is
 * made again, in pieces, by each call. */
#define MOVES_PER_MEMBER 4
#define MAX_MOVES 8192

struct vtx_converter {
    /* The short path, for a few records. NULL unless the assembly needs no scratch memory,
     * no scan, and no byte outside one record. */
    vtx_record_kernel *build_record;
    size_t to_stride, from_stride, from_size;

    vtx_layout *to, *from; /* copies, for range.array and for messages */
    vtx_allocator allocator;
    vtx_batch plan; /* of whole records; moves is NULL if they did not fit */
    bool has_assembly;
    vtx_assembly assembly;
    vtx_move moves[];
};

typedef struct pair {
    vtx_span to, from;
} pair;

static bool describe_layouts(vtx_planner *planner, void *context) {
    const pair *spans = context;
    return vtx_plan_pair(planner, &spans->to.record, &spans->from.record);
}

static vtx_job job_for(pair *spans, vtx_range range) {
    return (vtx_job){
        .describe = describe_layouts,
        .context = spans,
        .is_whole = true,
        .whole = {spans->to.size, spans->to.last_size},
        .record = &spans->to.record,
        .array = range.array,
        .first = range.first,
    };
}

static bool resolve_spans(const vtx_converter *converter, vtx_range range, pair *spans,
                          vtx_error *error) {
    vtx_range from_range = range;
    from_range.stride = 0;
    return vtx_range_resolve(converter->to, range, &spans->to, error) &&
           vtx_range_resolve(converter->from, from_range, &spans->from, error);
}

static size_t count_members(const vtx_layout *layout) {
    size_t count = 0;
    for (size_t i = 0; i < layout->member_count && count < MAX_MOVES; i++)
        count += layout->members[i].nested ? count_members(layout->members[i].nested) : 1;
    return count;
}

static bool needs_scan(const vtx_batch *plan) {
    for (size_t i = 0; i < plan->move_count; i++)
        if (plan->moves[i].conversion.may_not_fit)
            return true;
    return false;
}

static void compile(vtx_converter *converter, uint32_t size) {
    vtx_assembly *assembly = &converter->assembly;
    const bool stays_inside =
        vtx_assembly_compile(assembly, &converter->plan, size, converter->from->size);
    converter->has_assembly =
        stays_inside || vtx_assembly_compile(assembly, &converter->plan, size, VTX_ANY_WINDOW);
    if (!stays_inside || assembly->scratch_size != 0 || size % 4 != 0 ||
        needs_scan(&converter->plan) || vtx_runtime_array(converter->to) ||
        vtx_runtime_array(converter->from))
        return;
    converter->build_record = assembly->build.one;
    converter->to_stride = size;
    converter->from_stride = converter->from->stride;
    converter->from_size = converter->from->size;
}

static bool prepare(vtx_converter *converter, size_t capacity, vtx_error *error) {
    const vtx_range one = {.count = 1};
    pair spans;
    if (!resolve_spans(converter, one, &spans, error))
        return false;
    vtx_job job = job_for(&spans, one);
    if (!vtx_job_plan(&job, converter->moves, capacity, error))
        return false;
    converter->plan = job.batch;
    if (converter->plan.moves)
        compile(converter, spans.to.size);
    return true;
}

vtx_converter *vtx_converter_create(const vtx_layout *to, const vtx_layout *from,
                                    const vtx_allocator *allocator, vtx_error *error) {
    vtx_allocator chosen;
    if (!to || !from) {
        vtx_report(error, VTX_ERROR_ARGUMENT, "the layout `%s` is NULL", to ? "from" : "to");
        return NULL;
    }
    if (!vtx_allocator_choose(allocator, &chosen, error))
        return NULL;
    const size_t wanted = VTX_STACK_MOVES + MOVES_PER_MEMBER * count_members(to);
    const size_t capacity = VTX_MIN(wanted, MAX_MOVES);
    vtx_converter *converter =
        vtx_allocate(&chosen, sizeof *converter + capacity * sizeof(vtx_move), error);
    if (!converter)
        return NULL;
    *converter = (vtx_converter){.allocator = chosen, .to = vtx_layout_clone(to, &chosen, error)};
    converter->from = converter->to ? vtx_layout_clone(from, &chosen, error) : NULL;
    if (converter->from && prepare(converter, capacity, error))
        return converter;
    vtx_converter_destroy(converter);
    return NULL;
}

void vtx_converter_destroy(vtx_converter *converter) {
    if (!converter)
        return;
    vtx_layout_destroy(converter->to);
    vtx_layout_destroy(converter->from);
    vtx_release(&converter->allocator, converter);
}

static bool check_buffers(const pair *spans, vtx_range range, uint8_t *to, size_t to_size,
                          const uint8_t *from, size_t from_size, vtx_error *error) {
    const size_t from_end =
        range.count > 0 ? spans->from.last_start + vtx_data_size(&spans->from.record) : 0;
    if (!vtx_check_bytes("to", to, to_size, spans->to.end, error) ||
        !vtx_check_values("from", from, from_size, from_end, range.first, error))
        return false;
    if (spans->to.end > 0 && from_end > 0 &&
        vtx_overlap(to + spans->to.start, spans->to.end - spans->to.start, from + spans->from.start,
                    from_end - spans->from.start))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "`to` and `from` overlap; convert into separate memory");
    return true;
}

/* The elements of range.array are planned by the call. */
static VTX_NOINLINE bool convert_elements(vtx_job *job, vtx_error *error) {
    vtx_move moves[VTX_STACK_MOVES];
    return vtx_job_plan(job, moves, VTX_STACK_MOVES, error) && vtx_job_run(job, error);
}

bool(vtx_convert)(const vtx_converter *converter, void *to, size_t to_size, const void *from,
                  size_t from_size, vtx_range range, vtx_error *error) {
    pair spans;
    if (!converter)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "converter is NULL");
    if (!resolve_spans(converter, range, &spans, error) ||
        !check_buffers(&spans, range, to, to_size, from, from_size, error))
        return false;
    if (spans.to.end == 0)
        return true;
    vtx_job job = job_for(&spans, range);
    job.batch = converter->plan;
    job.batch.shared = (vtx_ends){(uint8_t *)to + spans.to.start,
                                  from ? (const uint8_t *)from + spans.from.start : NULL,
                                  spans.to.stride, spans.from.stride};
    job.batch.count = range.count;
    if (range.array)
        return convert_elements(&job, error);
    if (converter->build_record && range.count < VTX_FEW_RECORDS) {
        for (size_t i = 0; i < range.count; i++) {
            const vtx_ends record = vtx_ends_skip(job.batch.shared, i);
            converter->build_record(&converter->assembly.program, record.to, record.from);
        }
        return true;
    }
    job.assembly = converter->has_assembly ? &converter->assembly : NULL;
    return vtx_job_run(&job, error);
}

static VTX_NOINLINE bool convert_one_in_full(const vtx_converter *converter, void *to,
                                             size_t to_size, const void *from, size_t from_size,
                                             size_t first, size_t stride, vtx_error *error) {
    return (vtx_convert)(converter, to, to_size, from, from_size,
                         (vtx_range){1, first, stride, NULL}, error);
}

/* One record is the per-frame case, so its checks take the fewest steps. Whatever they do not
 * accept, the full call does, or explains. */
bool vtx_convert_one_(const vtx_converter *converter, void *to, size_t to_size, const void *from,
                      size_t from_size, size_t first, size_t stride, vtx_error *error) {
    if (VTX_LIKELY(converter && converter->build_record && to && from &&
                   (first | stride) <= INT32_MAX && (to_size | from_size) <= PTRDIFF_MAX &&
                   stride - 1 >= converter->to_stride - 1)) {
        const uint64_t to_start = (uint64_t)first * VTX_MAX(stride, converter->to_stride);
        const uint64_t from_start = (uint64_t)first * converter->from_stride;
        if (VTX_LIKELY(to_start + converter->to_stride <= to_size &&
                       from_start + converter->from_size <= from_size)) {
            uint8_t *output = (uint8_t *)to + to_start;
            const uint8_t *input = (const uint8_t *)from + from_start;
            if (VTX_LIKELY(!vtx_overlap(output, converter->to_stride, input, converter->from_size)))
                return converter->build_record(&converter->assembly.program, output, input);
        }
    }
    return convert_one_in_full(converter, to, to_size, from, from_size, first, stride, error);
}
