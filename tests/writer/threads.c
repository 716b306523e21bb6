/* Threads fill disjoint ranges of one buffer through shared layouts and a shared converter. It is a
 * program of its own so that they make the very first calls of the writer, which choose the
 * kernels. Under ThreadSanitizer, a store outside a range is a race even if it changes nothing. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "driver/machine.h"
#include "support/test.h"

enum {
    THREADS = 4,
    SHARE = 1237, /* records in a range; odd, so that no range is whole vectors or tiles */
    RECORDS = 3 * THREADS * SHARE,
    STRIDE = 12
};

typedef struct vertex {
    uint32_t id;
    float color[4];
    uint16_t joints[2];
} vertex;

static vtx_layout *gpu, *host;
static vtx_converter *converter;
static vertex vertices[RECORDS];
static uint8_t buffer[RECORDS][STRIDE];
static uint32_t ids_read[RECORDS];

#define COLUMN(member, value_type)                                                                 \
    .path = #member, .type = (value_type), VTX_IN_STRUCTS(vertices, RECORDS, member)

static bool write_range(vtx_range range) {
    const vtx_source sources[] = {
        {COLUMN(id, VTX_U32)}, {COLUMN(color, VTX_VEC4F)}, {COLUMN(joints, VTX_U16X2)}};
    const vtx_target ids = {
        .path = "id", .type = VTX_U32, .data = ids_read, .size = sizeof ids_read};
    return vtx_write_records(gpu, buffer, sizeof buffer, range, sources, 2, NULL) &&
           vtx_update_records(gpu, buffer, sizeof buffer, range, sources + 2, 1, NULL) &&
           vtx_read_records(gpu, buffer, sizeof buffer, range, &ids, 1, NULL);
}

/* One record, and then the rest. */
static bool convert_range(vtx_range range) {
    const vtx_range head = {.count = 1, .first = range.first};
    const vtx_range rest = {.count = range.count - 1, .first = range.first + 1};
    return vtx_convert(converter, buffer, sizeof buffer, vertices, sizeof vertices, head, NULL) &&
           vtx_convert(converter, buffer, sizeof buffer, vertices, sizeof vertices, rest, NULL);
}

typedef struct worker {
    pthread_t thread;
    size_t number;
    bool (*fill)(vtx_range range);
    atomic_int *waiting;
    bool done;
} worker;

static void *work(void *argument) {
    worker *w = argument;
    atomic_fetch_sub(w->waiting, 1);
    while (atomic_load(w->waiting) > 0)
        sched_yield();
    w->done = true;
    for (size_t first = w->number * SHARE; first < RECORDS; first += THREADS * SHARE)
        w->done &= w->fill((vtx_range){.count = SHARE, .first = first});
    return NULL;
}

static void fill_in_parallel(bool (*fill)(vtx_range range)) {
    memset(buffer, 0xcd, sizeof buffer);
    atomic_int waiting = THREADS;
    worker workers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = (worker){.number = i, .fill = fill, .waiting = &waiting};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(workers[i].thread, NULL), 0);
    for (size_t i = 0; i < THREADS; i++)
        assert_true(workers[i].done);
    for (size_t i = 0; i < RECORDS; i++) {
        const uint8_t expected[STRIDE] = {i & 0xff, i >> 8, 0,           0,       255,
                                          128,      0,      i % 2 * 255, i % 251, 9};
        assert_memory_equal(buffer[i], expected, STRIDE);
    }
}

TEST(the_first_calls_may_come_from_many_threads) {
    fill_in_parallel(write_range);
    for (size_t i = 0; i < RECORDS; i++)
        assert_int_equal(ids_read[i], i);
}

TEST(each_kernel_set_keeps_to_its_range) {
    for (unsigned set = 0; select_kernel_set(set); set++) {
        converter = vtx_converter_create(gpu, host, NULL, NULL);
        assert_non_null(converter);
        fill_in_parallel(convert_range);
        fill_in_parallel(write_range);
        vtx_converter_destroy(converter);
    }
}

int main(void) {
    const vtx_field gpu_fields[] = {{.name = "id", .type = VTX_U32},
                                    {.name = "color", .type = VTX_UNORM8X4},
                                    {.name = "joints", .type = VTX_U8X2}};
    const vtx_field host_fields[] = {VTX_HOST_FIELD(vertex, id, VTX_U32),
                                     VTX_HOST_FIELD(vertex, color, VTX_VEC4F),
                                     VTX_HOST_FIELD(vertex, joints, VTX_U16X2)};
    const vtx_struct_desc host_desc = {"vertex", host_fields, 3, sizeof(vertex)};
    gpu = layout_struct_tight(gpu_fields, 3, NULL);
    host = vtx_layout_create(&host_desc, VTX_RULES_HOST, NULL, NULL);
    for (uint32_t i = 0; i < RECORDS; i++)
        vertices[i] = (vertex){i, {1, 0.5F, 0, (float)(i % 2)}, {i % 251, 9}};

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_calls_may_come_from_many_threads),
        cmocka_unit_test(each_kernel_set_keeps_to_its_range),
    };
    const int failures = RUN_TESTS(tests, NULL, NULL);
    vtx_layout_destroy(gpu);
    vtx_layout_destroy(host);
    return failures != 0;
}
