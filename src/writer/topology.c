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

static const vtx_list_pattern *pattern_of_topology(vtx_topology topology) {
    static const vtx_list_pattern strip = {2, SIXTEEN_PERIODS(STRIP_PERIOD)};
    static const vtx_list_pattern fan = {2, SIXTEEN_PERIODS(FAN_PERIOD)};
    static const vtx_list_pattern quads = {4, SIXTEEN_PERIODS(QUAD_PERIOD)};
    static const vtx_list_pattern lines = {3, SIXTEEN_PERIODS(LINE_PERIOD)};
    switch (topology) {
    case VTX_TOPOLOGY_TRIANGLE_STRIP:
        return &strip;
    case VTX_TOPOLOGY_TRIANGLE_FAN:
        return &fan;
    case VTX_TOPOLOGY_QUADS:
        return &quads;
    case VTX_TOPOLOGY_LINE_STRIP:
    case VTX_TOPOLOGY_LINE_LOOP:
        return &lines;
    default:
        return NULL;
    }
}

/* The list of one run: `length` indices with no restart among them. */
static inline uint64_t listed_in_run(vtx_topology topology, uint64_t length) {
    switch (topology) {
    case VTX_TOPOLOGY_TRIANGLE_STRIP:
    case VTX_TOPOLOGY_TRIANGLE_FAN:
        return 3 * (VTX_MAX(length, 2) - 2);
    case VTX_TOPOLOGY_QUADS:
        return length / 4 * 6;
    case VTX_TOPOLOGY_LINE_STRIP:
        return 2 * (VTX_MAX(length, 1) - 1);
    case VTX_TOPOLOGY_LINE_LOOP:
        return length < 2 ? 0 : 2 * length;
    default:
        return length;
    }
}

/* Goes through a list's restarts, 64 indices at a time. */
typedef struct restart_finder {
    const vtx_index_list *list;
    const vtx_index_kernels *kernels;
    size_t start, next; /* of the indices that `ahead` stands for, and of those after them */
    uint64_t ahead;     /* a bit for each restart that has not been returned yet */
} restart_finder;

/* Under AS_IS a restart is stored like an index, and so ends no run. */
static restart_finder start_finding(const vtx_index_list *list, vtx_topology topology) {
    const bool has_runs = list->restart && topology != VTX_TOPOLOGY_AS_IS;
    return (restart_finder){
        .list = list, .kernels = &vtx_kernels_get()->indices, .next = has_runs ? 0 : list->count};
}

static uint64_t restarts_one_by_one(const vtx_index_list *list, size_t first, size_t count) {
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= (uint64_t)(vtx_index_at(list, first + i) == VTX_RESTART) << i;
    return bits;
}

/* The position of the next restart; list->count after the last. */
static VTX_ALWAYS_INLINE size_t next_restart(restart_finder *finder) {
    const vtx_index_list *list = finder->list;
    while (finder->ahead == 0) {
        const size_t count = VTX_MIN(list->count - finder->next, 64);
        if (count == 0)
            return list->count;
        finder->start = finder->next;
        finder->next += count;
        finder->ahead = count == 64 && list->stride == list->unit
                            ? finder->kernels->find_restarts(
                                  list->data + finder->start * list->unit, list->unit)
                            : restarts_one_by_one(list, finder->start, count);
    }
    const size_t position = finder->start + vtx_lowest_bit(finder->ahead);
    finder->ahead &= finder->ahead - 1;
    return position;
}

uint64_t vtx_listed_count(const vtx_index_list *list, vtx_topology topology) {
    restart_finder finder = start_finding(list, topology);
    uint64_t count = 0;
    for (size_t first = 0; first < list->count;) {
        const size_t end = next_restart(&finder);
        count += listed_in_run(topology, end - first);
        first = end + (end < list->count);
    }
    return count;
}

/* Points the run at the list's indices from position `first` on. */
static inline void start_run_at(vtx_index_run *run, const vtx_index_list *list, size_t first) {
    run->readable = list->count - first;
    if (list->unit == 0)
        run->added = list->base_vertex + (uint32_t)first;
    else
        run->from = list->data + first * list->stride;
}

/* A loop's last line goes from its last index back to its first, the hub. */
static void close_loop(uint8_t *to, vtx_index_run run, const vtx_index_list *list, size_t last) {
    static const vtx_list_pattern closing = {1, {0, VTX_HUB}};
    start_run_at(&run, list, last);
    run.pattern = &closing;
    run.count = 2;
    vtx_store_rest_of_run(to, &run, 0);
}

uint8_t *vtx_store_listed(uint8_t *to, size_t unit, const vtx_index_list *list,
                          vtx_topology topology) {
    const bool is_loop = topology == VTX_TOPOLOGY_LINE_LOOP;
    const bool has_hub = is_loop || topology == VTX_TOPOLOGY_TRIANGLE_FAN;
    restart_finder finder = start_finding(list, topology);
    vtx_index_run run = {.from_unit = list->unit,
                         .stride = list->stride,
                         .to_unit = unit,
                         .pattern = pattern_of_topology(topology),
                         .added = list->base_vertex,
                         .keeps_restarts = list->restart && topology == VTX_TOPOLOGY_AS_IS};
    for (size_t first = 0; first < list->count;) {
        const size_t end = next_restart(&finder);
        const size_t count = (size_t)listed_in_run(topology, end - first);
        if (count > 0) {
            start_run_at(&run, list, first);
            run.count = is_loop ? count - 2 : count;
            if (has_hub)
                run.hub = (uint32_t)vtx_index_at(list, first) + list->base_vertex;
            finder.kernels->store(to, &run);
            if (is_loop)
                close_loop(to + run.count * unit, run, list, end - 1);
            to += count * unit;
        }
        first = end + (end < list->count);
    }
    return to;
}
