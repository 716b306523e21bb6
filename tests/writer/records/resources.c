/* What the writer asks of the heap and of the stack. */
#include <stdlib.h>

#include "support/allocator.h"
#include "support/declaration.h"
#include "support/stack.h"
#include "writer/driver/scenario.h"
#include "writer/large.h"
#include "writer/suite.h"

static const vtx_layout *forest(vtx_rules rules, uint32_t length) {
    const vtx_struct_desc *branch = STRUCT({.name = "leaves", .type = VTX_VEC3F, .array = {length}},
                                           {.name = "turn", .type = VTX_MAT3X3F});
    return LAYOUT(rules, {.name = "branches", .nested = branch, .array = {length, 2}},
                  {.name = "ages", .type = VTX_U32, .array = {length}});
}

static size_t peak_bytes_of_converter(uint32_t length) {
    allocation_counts counts = {0};
    const vtx_allocator allocator = counting_allocator(&counts);
    vtx_converter *converter = vtx_converter_create(
        forest(VTX_RULES_STD140, length), forest(VTX_RULES_TIGHT, length), &allocator, NULL);
    assert_non_null(converter);
    vtx_converter_destroy(converter);
    assert_int_equal(counts.live, 0);
    return counts.peak_bytes;
}

TEST(a_converters_memory_does_not_grow_with_array_lengths) {
    const size_t peak = peak_bytes_of_converter(50);
    assert_in_range(peak, 1, 64 << 10);
    assert_in_range(peak_bytes_of_converter(5000), 1, peak);
}

static void fail_each_allocation(const vtx_layout *to, const vtx_layout *from) {
    for (size_t fail_at = 1;; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        const vtx_allocator allocator = counting_allocator(&counts);
        vtx_error error = {.status = VTX_OK, .message = ""};
        vtx_converter *converter = vtx_converter_create(to, from, &allocator, &error);
        const bool refused = counts.requests >= fail_at;
        assert_int_equal(converter == NULL, refused);
        assert_int_equal(error.status, refused ? VTX_ERROR_MEMORY : VTX_OK);
        vtx_converter_destroy(converter);
        assert_int_equal(counts.live, 0);
        if (!refused) {
            assert_true(fail_at > 1);
            return;
        }
    }
}

TEST(each_allocation_may_fail) {
    for (unsigned seed = 0; seed < rounds(100); seed++) {
        rng random = {.state = seed};
        scenario s = {.random = &random, .kind = JOB_CONVERT};
        if (seed % 2)
            scenario_draw_vertices(&s, 1);
        else
            scenario_draw_block(&s, (vtx_rules)(seed % RULES_COUNT));
        fail_each_allocation(s.layout, s.from_layout);
        scenario_destroy(&s);
    }
}

TEST(a_refused_converter_leaks_nothing) {
    allocation_counts counts = {0};
    const vtx_allocator allocator = counting_allocator(&counts);
    vtx_error error;
    assert_fails(vtx_converter_create(forest(VTX_RULES_STD140, 2), forest(VTX_RULES_TIGHT, 3),
                                      &allocator, &error),
                 error, VTX_ERROR_MISMATCH, "branches");
    assert_int_equal(counts.live, 0);
}

/* A layout, and what it takes to make every call on it. */
typedef struct workload {
    const vtx_layout *layout, *from;
    const vtx_converter *converter;
    vtx_source *sources;
    vtx_target *targets;
    size_t source_count, count;
} workload;

enum {
    WORKLOAD_COUNT = 6,
    WORKLOAD_BYTES = 18 << 20 /* enough for an output that bypasses the cache */
};

static uint8_t gpu_bytes[WORKLOAD_BYTES], host_bytes[WORKLOAD_BYTES];

static bool call_write(const workload *w, vtx_error *error) {
    return vtx_write_records(w->layout, gpu_bytes, sizeof gpu_bytes, COUNT(w->count), w->sources,
                             w->source_count, error);
}

static bool call_update(const workload *w, vtx_error *error) {
    return vtx_update_records(w->layout, gpu_bytes, sizeof gpu_bytes, COUNT(w->count), w->sources,
                              w->source_count, error);
}

static bool call_read(const workload *w, vtx_error *error) {
    return vtx_read_records(w->layout, gpu_bytes, sizeof gpu_bytes, COUNT(w->count), w->targets,
                            w->source_count, error);
}

static bool call_write_vertex(const workload *w, vtx_error *error) {
    return vtx_write_vertex(w->layout, gpu_bytes, sizeof gpu_bytes, 0, w->sources, w->source_count,
                            error);
}

static bool call_write_member(const workload *w, vtx_error *error) {
    vtx_member member;
    return vtx_layout_find(w->layout, w->sources->path, &member, error) &&
           vtx_write_member(&member, gpu_bytes, sizeof gpu_bytes, w->sources, error);
}

static bool call_convert(const workload *w, vtx_error *error) {
    return vtx_convert(w->converter, gpu_bytes, sizeof gpu_bytes, host_bytes, sizeof host_bytes,
                       COUNT(w->count), error);
}

static bool call_scatter(const workload *w, vtx_error *error) {
    static const uint32_t zeros[300];
    const vtx_indices indices = {VTX_U32, zeros, sizeof zeros, .count = VTX_COUNTOF(zeros)};
    const vtx_range range = {.count = w->count < 300 ? w->count : 300, .indices = &indices};
    return vtx_write_records(w->layout, gpu_bytes, sizeof gpu_bytes, range, w->sources,
                             w->source_count, error);
}

static bool call_gather(const workload *w, vtx_error *error) {
    const vtx_indices indices = {.count = w->count, .sequential = true};
    w->sources->indices = &indices;
    const bool done = call_write(w, error);
    w->sources->indices = NULL;
    return done;
}

static bool call_bounds(const workload *w, vtx_error *error) {
    float min[4];
    float max[4];
    return vtx_source_bounds(w->sources, w->count, min, max, error);
}

static bool call_write_indices(const workload *w, vtx_error *error) {
    const vtx_indices indices = {
        .type = VTX_U16, .data = host_bytes, .size = sizeof host_bytes, .count = w->count};
    return vtx_write_indices(VTX_U32, gpu_bytes, sizeof gpu_bytes, &indices, error);
}

static bool call_converter_create(const workload *w, vtx_error *error) {
    vtx_converter *converter = vtx_converter_create(w->layout, w->from, NULL, error);
    const bool created = converter != NULL;
    vtx_converter_destroy(converter);
    return created;
}

typedef struct call {
    const char *name;
    bool (*make)(const workload *w, vtx_error *error);
} call;

static const call calls[] = {{"vtx_write_records", call_write},
                             {"vtx_write_records with a gather", call_gather},
                             {"vtx_write_records with a scatter", call_scatter},
                             {"vtx_update_records", call_update},
                             {"vtx_read_records", call_read},
                             {"vtx_write_vertex", call_write_vertex},
                             {"vtx_write_member", call_write_member},
                             {"vtx_convert", call_convert},
                             {"vtx_source_bounds", call_bounds},
                             {"vtx_write_indices", call_write_indices},
                             {"vtx_converter_create", call_converter_create}};

/* The most sources; the deepest nesting; a large output; the most work for one value; summed
 * weights, in one plan and in several. */
static workload make_workload(size_t number, const member_name *names) {
    static vtx_source sources[VTX_MAX_SOURCES];
    static vtx_target targets[VTX_MAX_SOURCES];
    static const struct {
        size_t members, count;
        vtx_type stored, given;
    } shapes[WORKLOAD_COUNT] = {
        {VTX_MAX_SOURCES, 3, VTX_U8X2, VTX_VEC2F},  {1, 3, VTX_U8X2, VTX_VEC2F},
        {4, (17 << 20) / 64, VTX_VEC4F, VTX_VEC4F}, {5, 300, VTX_OCT_SNORM16X2, VTX_VEC3D},
        {4, 300, VTX_UNORM8X4, VTX_VEC4D},          {80, 300, VTX_UNORM8X4, VTX_VEC4D}};
    const bool deep = number == 1;
    const size_t members = shapes[number].members;
    const vtx_type stored = shapes[number].stored;
    const vtx_type given = shapes[number].given;
    const size_t share = sizeof host_bytes / members;
    for (size_t i = 0; i < members; i++) {
        const char *path = deep ? deepest_path() : names[i].text;
        uint8_t *data = host_bytes + i * share;
        sources[i] = (vtx_source){.path = path, .type = given, .data = data, .size = share};
        sources[i].sum_with_previous = stored == VTX_UNORM8X4 && i % 3 != 0;
        targets[i] = (vtx_target){.path = path, .type = given, .data = data, .size = share};
    }
    workload w = {.sources = sources,
                  .targets = targets,
                  .source_count = members,
                  .count = shapes[number].count};
    w.layout = deep ? make_deep_layout(stored, VTX_RULES_STD140)
                    : make_wide_layout(members, stored, VTX_RULES_TIGHT, true);
    w.from = deep ? make_deep_layout(given, VTX_RULES_TIGHT)
                  : make_wide_layout(members, given, VTX_RULES_TIGHT, false);
    w.converter = make_converter(w.layout, w.from);
    return w;
}

/* The greatest cost of each call: on every workload and kernel set, and with values that fit and
 * values that have to be reported. */
static void measure_calls(size_t (*cost_of)(const call *c, const workload *w, vtx_error *error),
                          size_t greatest[VTX_COUNTOF(calls)]) {
    member_name *names = member_names(VTX_MAX_SOURCES);
    for (unsigned set = 0; select_kernel_set(set); set++)
        for (size_t round = 0; round <= WORKLOAD_COUNT; round++) {
            const bool misfits = round == WORKLOAD_COUNT;
            const workload w = make_workload(misfits ? 1 : round, names);
            memset(host_bytes, misfits ? 0x7b : 0, sizeof host_bytes);
            for (size_t i = 0; i < VTX_COUNTOF(calls); i++) {
                vtx_error error = {.status = VTX_OK, .message = ""};
                const size_t cost = cost_of(&calls[i], &w, &error);
                assert_succeeds(
                    error.status == VTX_OK || (misfits && error.status == VTX_ERROR_RANGE), error);
                greatest[i] = cost > greatest[i] ? cost : greatest[i];
            }
        }
    test_free(names);
}

#ifdef WRAPS_MALLOC
/* The linker sends the library's calls of these here. */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);

static size_t heap_requests;

void *__wrap_malloc(size_t size) {
    heap_requests++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    heap_requests++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size) {
    heap_requests++;
    return __real_realloc(memory, size);
}

static size_t heap_cost(const call *c, const workload *w, vtx_error *error) {
    const size_t before = heap_requests;
    c->make(w, error);
    return heap_requests - before;
}

TEST(only_creating_a_converter_allocates) {
    size_t requests[VTX_COUNTOF(calls)] = {0};
    measure_calls(heap_cost, requests);
    for (size_t i = 0; i < VTX_COUNTOF(calls); i++)
        if ((requests[i] > 0) != (calls[i].make == call_converter_create))
            fail_msg("%s allocates %zu times", calls[i].name, requests[i]);
}
#endif

#ifdef MEASURES_STACK
typedef struct stack_probe {
    const call *call;
    const workload *workload;
    vtx_error *error;
} stack_probe;

static void run_probe(void *context) {
    const stack_probe *probe = context;
    probe->call->make(probe->workload, probe->error);
}

static size_t stack_cost(const call *c, const workload *w, vtx_error *error) {
    return stack_bytes_of(run_probe, &(stack_probe){c, w, error});
}

TEST(each_call_stays_under_32_kib_of_stack) {
    size_t bytes[VTX_COUNTOF(calls)] = {0};
    measure_calls(stack_cost, bytes);
    for (size_t i = 0; i < VTX_COUNTOF(calls); i++)
        print_message("%s: %zu bytes of stack\n", calls[i].name, bytes[i]);
    for (size_t i = 0; i < VTX_COUNTOF(calls); i++)
        assert_in_range(bytes[i], 1, PROMISED_STACK_BYTES - 1);
}
#endif

int test_resources(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(a_converters_memory_does_not_grow_with_array_lengths),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_refused_converter_leaks_nothing),
#ifdef WRAPS_MALLOC
        cmocka_unit_test(only_creating_a_converter_allocates),
#endif
#ifdef MEASURES_STACK
        cmocka_unit_test(each_call_stays_under_32_kib_of_stack),
#endif
    };
    return RUN_TESTS(cases, NULL, destroy_made);
}
