#include "writer/topology.h"

#include "core/base/arithmetic.h"
#include "writer/kernels/kernels.h"

/* clang-format off */
#define STRIP_PERIOD(i) 2 * (i), 2 * (i) + 1, 2 * (i) + 2, 2 * (i) + 1, 2 * (i) + 3, 2 * (i) + 2
#define FAN_PERIOD(i)   2 * (i) + 1, 2 * (i) + 2, VTX_HUB, 2 * (i) + 2, 2 * (i) + 3, VTX_HUB
#define QUAD_PERIOD(i)  4 * (i), 4 * (i) + 1, 4 * (i) + 2, 4 * (i), 4 * (i) + 2, 4 * (i) + 3
#define LINE_PERIOD(i)  3 * (i), 3 * (i) + 1, 3 * (i) + 1, 3 * (i) + 2, 3 * (i) + 2, 3 * (i) + 3
#define SIXTEEN_PERIODS(period) \
    {period(0), period(1), period(2), period(3), period(4), period(5), period(6), period(7), \
     period(8), period(9), period(10), period(11), period(12), period(13), period(14), period(15)}
/* clang-format on */

/* A run of n indices has (n - lead) >> shift primitives. */
typedef struct topology_shape {
    size_t lead, shift;
    size_t corners; /* the indices that each primitive adds to the list */
    vtx_list_pattern pattern;
} topology_shape;

/* A loop is listed as a line strip, and then closed. */
static const topology_shape topology_shapes[] = {
    [VTX_TOPOLOGY_TRIANGLE_STRIP] = {2, 0, 3, {2, SIXTEEN_PERIODS(STRIP_PERIOD)}},
    [VTX_TOPOLOGY_TRIANGLE_FAN] = {2, 0, 3, {2, SIXTEEN_PERIODS(FAN_PERIOD)}},
    [VTX_TOPOLOGY_QUADS] = {0, 2, 6, {4, SIXTEEN_PERIODS(QUAD_PERIOD)}},
    [VTX_TOPOLOGY_LINE_STRIP] = {1, 0, 2, {3, SIXTEEN_PERIODS(LINE_PERIOD)}},
    [VTX_TOPOLOGY_LINE_LOOP] = {1, 0, 2, {3, SIXTEEN_PERIODS(LINE_PERIOD)}},
};

/* Splits the indices at their restarts, a batch of runs at a time. */
typedef struct run_finder {
    const vtx_index_list *list;
    const topology_shape *shape;
    const vtx_index_kernels *kernels;
    size_t first;    /* of the run that is still open; past the list after the last */
    size_t searched; /* the indices that have been searched for restarts */
    vtx_index_run runs[192];
} run_finder;

static void start_finding(run_finder *finder, const vtx_index_list *list, vtx_topology topology) {
    finder->list = list;
    finder->shape = &topology_shapes[topology];
    finder->kernels = &vtx_kernels_with_extras()->indices;
    finder->first = 0;
    finder->searched = list->restart ? 0 : list->count;
}

/* A bit for each restart among the next indices, up to 64 of them. */
static uint64_t search_for_restarts(run_finder *finder) {
    const vtx_index_list *list = finder->list;
    const size_t first = finder->searched;
    const size_t count = VTX_MIN(list->count - first, 64);
    finder->searched += count;
    if (count == 64 && list->stride == list->unit)
        return finder->kernels->find_restarts(list->data + first * list->unit, list->unit);
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= (uint64_t)(vtx_index_at(list, first + i) == VTX_RESTART) << i;
    return bits;
}

/* Fills finder->runs with the next runs that have a primitive, without their hubs. Returns how many
 * there are: 0 at the end. */
static size_t find_runs(run_finder *finder) {
    const size_t count = finder->list->count;
    const size_t lead = finder->shape->lead;
    const size_t shift = finder->shape->shift;
    const size_t corners = finder->shape->corners;
    size_t first = finder->first;
    size_t found = 0;
    while (first <= count && found + 64 <= VTX_COUNTOF(finder->runs)) {
        const size_t start = finder->searched;
        /* The end of the list counts as one more restart. */
        for (uint64_t ends = start < count ? search_for_restarts(finder) : 1; ends != 0;
             ends &= ends - 1) {
            const size_t end = start + vtx_lowest_bit(ends);
            const size_t primitives = (VTX_MAX(end - first, lead) - lead) >> shift;
            finder->runs[found].first = first;
            finder->runs[found].listed = primitives * corners;
            found += primitives > 0;
            first = end + 1;
        }
    }
    finder->first = first;
    return found;
}

static size_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_MAX / 3;
    bits = (bits & UINT64_MAX / 5) + (bits >> 2 & UINT64_MAX / 5);
    return (size_t)(((bits + (bits >> 4)) & UINT64_MAX / 17) * (UINT64_MAX / 255) >> 56);
}

/* In a strip or a fan, each index ends a primitive unless a restart is too close before it. So they
 * can be counted without finding the runs. */
static size_t count_strip_primitives(run_finder *finder) {
    size_t count = 0;
    uint64_t before = UINT64_MAX; /* the list starts as if after a restart */
    while (finder->searched < finder->list->count) {
        const size_t first = finder->searched;
        const uint64_t restarts = search_for_restarts(finder);
        uint64_t idle = restarts;
        for (size_t distance = 1; distance <= finder->shape->lead; distance++)
            idle |= restarts << distance | before >> (64 - distance);
        count += count_bits(~idle << (64 - (finder->searched - first)));
        before = restarts;
    }
    return count;
}

size_t vtx_listed_count(const vtx_index_list *list, vtx_topology topology) {
    if (topology == VTX_TOPOLOGY_AS_IS)
        return list->count;
    const size_t closing = topology == VTX_TOPOLOGY_LINE_LOOP ? 2 : 0;
    run_finder finder;
    start_finding(&finder, list, topology);
    if (list->restart && closing == 0 && topology != VTX_TOPOLOGY_QUADS)
        return count_strip_primitives(&finder) * finder.shape->corners;
    size_t count = 0;
    for (size_t found = find_runs(&finder); found > 0; found = find_runs(&finder))
        for (size_t i = 0; i < found; i++)
            count += finder.runs[i].listed + closing;
    return count;
}

/* After each strip of lines comes the line from its last index to its first, the hub. */
static uint8_t *list_loops(uint8_t *to, const uint8_t *limit, const vtx_index_copy *copy,
                           const run_finder *finder, size_t count) {
    static const vtx_list_pattern closing_line = {1, {0, VTX_HUB}};
    const vtx_index_kernels *portable = &vtx_portable_kernels.indices;
    vtx_index_copy closing = *copy;
    closing.pattern = &closing_line;
    for (const vtx_index_run *run = finder->runs; run < finder->runs + count; run++) {
        const vtx_index_run last = {run->first + run->listed / 2, 2, run->hub};
        const bool repays_vector_set_up = run->listed >= 256;
        to = (repays_vector_set_up ? finder->kernels : portable)->list(to, limit, copy, run, 1);
        to = portable->list(to, limit, &closing, &last, 1);
    }
    return to;
}

void vtx_store_listed(uint8_t *to, size_t size, size_t unit, const vtx_index_list *list,
                      vtx_topology topology) {
    const vtx_index_copy copy = {.from = list->data,
                                 .from_unit = list->unit,
                                 .stride = list->stride,
                                 .count = list->count,
                                 .to_unit = unit,
                                 .added = list->base_vertex,
                                 .keeps_restarts = list->restart,
                                 .pattern = &topology_shapes[topology].pattern};
    if (topology == VTX_TOPOLOGY_AS_IS) {
        vtx_kernels_with_extras()->indices.change(to, &copy);
        return;
    }
    const bool is_loop = topology == VTX_TOPOLOGY_LINE_LOOP;
    const bool has_hubs = is_loop || topology == VTX_TOPOLOGY_TRIANGLE_FAN;
    const uint8_t *limit = to + size;
    run_finder finder;
    start_finding(&finder, list, topology);
    for (size_t found = find_runs(&finder); found > 0; found = find_runs(&finder)) {
        for (vtx_index_run *run = finder.runs; run < finder.runs + found; run++)
            run->hub = has_hubs ? (uint32_t)vtx_index_at(list, run->first) + copy.added : 0;
        to = is_loop ? list_loops(to, limit, &copy, &finder, found)
                     : finder.kernels->list(to, limit, &copy, finder.runs, found);
    }
}
