/* Each way to get a call wrong has its status, a message with the field and the numbers, and
 * writes nothing. */
#include <math.h>
#include <stdlib.h>

#include "writer/driver/trial.h"
#include "writer/suite.h"

/* Both sides of every call. A source's values are the bytes that it would be wrong to change. */
static uint8_t buffer[1024], values[1024];

static const vtx_layout *block(void) {
    const vtx_struct_desc *light =
        STRUCT({.name = "color", .type = VTX_VEC3F}, {.name = "power", .type = VTX_F32});
    return LAYOUT(VTX_RULES_STD430, {.name = "position", .type = VTX_VEC3F}, /* at 0 */
                  {.name = "tint", .type = VTX_UNORM8X4},                    /* 12 */
                  {.name = "lights", .nested = light, .array = {3}},         /* 16 */
                  {.name = "weights", .type = VTX_F32, .array = {5}},        /* 64 */
                  {.name = "flags", .type = VTX_U32},                        /* 84 */
                  {.name = "turn", .type = VTX_MAT2X2F});                    /* 88; stride 112 */
}

static const vtx_layout *open_ended(void) {
    return LAYOUT(VTX_RULES_STD430, {.name = "count", .type = VTX_U32},
                  {.name = "items", .type = VTX_F32, .array = {VTX_RUNTIME_SIZED}});
}

/* One record of the layout, and a source for it; more of the source's designators may follow. */
#define JOB(of_layout, member, ...)                                                                \
    ((job){                                                                                        \
        .layout = (of_layout),                                                                     \
        .range = {.count = 1},                                                                     \
        .buffer = buffer,                                                                          \
        .buffer_size = sizeof buffer,                                                              \
        .sources =                                                                                 \
            (vtx_source[2]){                                                                       \
                {.path = (member), .data = values, .size = sizeof values, .type = __VA_ARGS__}},   \
        .source_count = 1})

enum {
    WRITE = 1 << JOB_WRITE,
    UPDATE = 1 << JOB_UPDATE,
    READ = 1 << JOB_READ,
    VERTEX = 1 << JOB_WRITE_VERTEX,
    MEMBER = 1 << JOB_WRITE_MEMBER,
    WITH_RANGE = WRITE | UPDATE | READ,
    BY_PATH = WITH_RANGE | VERTEX,
    ALL = BY_PATH | MEMBER
};

static void check_refused(unsigned calls, job j, vtx_status status, const char *const *words,
                          int line) {
    memset(buffer, UNTOUCHED, sizeof buffer);
    memset(values, UNTOUCHED, sizeof values);
    for (j.kind = JOB_WRITE; j.kind < JOB_KIND_COUNT; j.kind++) {
        if (!(calls >> j.kind & 1))
            continue;
        vtx_error error = {.status = VTX_OK, .message = ""};
        const bool done = job_run(&j, &error);
        if (error.status != status && j.layout)
            job_print(&j);
        check_error(&error, status, words, __FILE__, line);
        assert_false(done || job_run(&j, NULL));
        check_untouched(buffer, sizeof buffer, __FILE__, line);
        check_untouched(values, sizeof values, __FILE__, line);
    }
}

#define assert_refused(calls, j, status, ...)                                                      \
    check_refused(calls, j, status, (const char *const[]){__VA_ARGS__, NULL}, __LINE__)

TEST(every_short_buffer) {
    job j = JOB(block(), "weights", VTX_F32);
    for (j.buffer_size = 0; j.buffer_size < 84; j.buffer_size++)
        assert_refused(MEMBER, j, VTX_ERROR_BOUNDS, "84", DECIMAL(j.buffer_size));
    j.base = 50;
    for (j.buffer_size = 0; j.buffer_size < 162; j.buffer_size++)
        assert_refused(VERTEX, j, VTX_ERROR_BOUNDS, "162", DECIMAL(j.buffer_size));
    j.range = (vtx_range){.count = 2, .first = 1};
    for (j.buffer_size = 0; j.buffer_size < 336; j.buffer_size++)
        assert_refused(WRITE, j, VTX_ERROR_BOUNDS, "336", DECIMAL(j.buffer_size));
    for (j.buffer_size = 0; j.buffer_size < 308; j.buffer_size++)
        assert_refused(UPDATE | READ, j, VTX_ERROR_BOUNDS, "308", DECIMAL(j.buffer_size));
}

TEST(every_short_source) {
    job j = JOB(block(), "weights", VTX_F32, .stride = 24);
    size_t *size = &j.sources->size;
    for (*size = 0; *size < 20; ++*size)
        assert_refused(ALL, j, VTX_ERROR_BOUNDS, "weights", "20", DECIMAL(*size));
    j.range = (vtx_range){.count = 2, .first = 1};
    for (*size = 0; *size < 68; ++*size)
        assert_refused(WITH_RANGE, j, VTX_ERROR_BOUNDS, "weights", "68", DECIMAL(*size));
    j.sources->constant = true;
    for (*size = 0; *size < 20; ++*size)
        assert_refused(WRITE | UPDATE, j, VTX_ERROR_BOUNDS, "weights", "20", DECIMAL(*size));
}

TEST(a_bad_last_source_stops_the_good_ones_too) {
    job j = JOB(block(), "position", VTX_VEC3F);
    j.sources[0].size = 512;
    j.sources[1] = (vtx_source){.path = "flags", .type = VTX_U32, .data = values + 512, .size = 3};
    j.source_count = 2;
    assert_refused(BY_PATH, j, VTX_ERROR_BOUNDS, "flags", "4", "3");
}

TEST(sizes_that_are_negative_as_ptrdiff) {
    job j = JOB(block(), "position", VTX_VEC3F);
    j.buffer_size = (size_t)PTRDIFF_MAX + 1;
    assert_refused(ALL, j, VTX_ERROR_BOUNDS, DECIMAL(j.buffer_size));
    j.buffer_size = sizeof buffer;
    j.sources->size = SIZE_MAX;
    assert_refused(ALL, j, VTX_ERROR_BOUNDS, "position", DECIMAL(SIZE_MAX));
}

TEST(arithmetic_that_overflows) {
    job j = JOB(block(), "position", VTX_VEC3F);
    const vtx_range ranges[] = {{.count = SIZE_MAX / 4 + 2},
                                {.count = 1, .first = SIZE_MAX / 4 + 1},
                                {.count = 2, .first = SIZE_MAX},
                                {.count = 3, .stride = SIZE_MAX / 2 + 1}};
    for (size_t i = 0; i < VTX_COUNTOF(ranges); i++) {
        j.range = ranges[i];
        assert_refused(WITH_RANGE, j, VTX_ERROR_LIMIT, "");
    }
    j.range = COUNT(3);
    j.sources->stride = SIZE_MAX / 2 + 1;
    assert_refused(WITH_RANGE, j, VTX_ERROR_LIMIT, "position");
    j.sources->stride = 0;
    j.base = SIZE_MAX - 8;
    assert_refused(VERTEX, j, VTX_ERROR_LIMIT, "");
}

TEST(nulls) {
    assert_refused(BY_PATH, JOB(NULL, "position", VTX_VEC3F), VTX_ERROR_ARGUMENT, "layout");
    assert_refused(BY_PATH, JOB(block(), NULL, VTX_VEC3F), VTX_ERROR_ARGUMENT, "path");
    job j = JOB(block(), "position", VTX_VEC3F);
    j.buffer = NULL;
    assert_refused(ALL, j, VTX_ERROR_ARGUMENT, "NULL");
    j.buffer = buffer;
    j.sources->data = NULL;
    assert_refused(ALL, j, VTX_ERROR_ARGUMENT, "position", "NULL");

    vtx_error error;
    assert_fails(vtx_write_records(j.layout, buffer, 112, COUNT(1), NULL, 1, &error), error,
                 VTX_ERROR_ARGUMENT, "sources");
    assert_fails(vtx_read_records(j.layout, buffer, 112, COUNT(1), NULL, 1, &error), error,
                 VTX_ERROR_ARGUMENT, "targets");
    assert_fails(vtx_write_member(NULL, buffer, 112, j.sources, &error), error, VTX_ERROR_ARGUMENT,
                 "member");
    assert_fails(vtx_write_member(j.layout->members, buffer, 112, NULL, &error), error,
                 VTX_ERROR_ARGUMENT, "source");
    assert_untouched(buffer);
}

TEST(what_is_no_type) {
    const uint32_t types[] = {VTX_TYPE_NONE,    VTX_UFLOAT9_9_9_E5 + 1, VTX_HEX_RGBA | 0x100,
                              VTX_F32 | 0x400,  VTX_F32 | 0x1000,       VTX_VEC3F | 0x10000,
                              VTX_F32 | 0x4100, VTX_TYPE_FORCE_32_BITS};
    for (size_t i = 0; i < VTX_COUNTOF(types); i++)
        assert_refused(ALL, JOB(block(), "position", (vtx_type)types[i]), VTX_ERROR_ARGUMENT,
                       "position", "type");
}

TEST(conversions_that_do_not_exist) {
    const vtx_layout *layout = block();
    assert_refused(ALL, JOB(layout, "position", VTX_F32), VTX_ERROR_UNSUPPORTED, "position",
                   vtx_type_name(VTX_F32), vtx_type_name(VTX_VEC3F));
    assert_refused(ALL, JOB(layout, "turn", VTX_VEC4F), VTX_ERROR_UNSUPPORTED, "turn",
                   vtx_type_name(VTX_VEC4F), vtx_type_name(VTX_MAT2X2F));
    assert_refused(ALL, JOB(layout, "tint", VTX_U8X4), VTX_ERROR_UNSUPPORTED, "tint",
                   vtx_type_name(VTX_U8X4), vtx_type_name(VTX_UNORM8X4),
                   "give it a normalized type");
    assert_refused(ALL, JOB(layout, "flags", VTX_UNORM16), VTX_ERROR_UNSUPPORTED,
                   "give it an integer type");
    assert_refused(ALL, JOB(layout, "tint", VTX_U32), VTX_ERROR_UNSUPPORTED, "tint", "VTX_HEX_RGBA",
                   "VTX_RAW32");
    assert_refused(ALL, JOB(layout, "position", VTX_RAW32), VTX_ERROR_UNSUPPORTED, "position");
    assert_refused(ALL & ~READ, JOB(layout, "position", VTX_VEC3F, .unit_sum = true),
                   VTX_ERROR_UNSUPPORTED, "position", "unit_sum");
}

TEST(the_usual_slips_are_named) {
    job j = JOB(block(), "position", VTX_VEC3F);
    j.sources->size = 12;
    j.range.count = 4;
    assert_refused(WITH_RANGE, j, VTX_ERROR_BOUNDS, "48", "counts bytes");
    j.range = (vtx_range){.first = 2, .count = 1};
    assert_refused(WITH_RANGE, j, VTX_ERROR_BOUNDS, "36", "range.first skips 2");
    j = JOB(block(), "lights.color", VTX_VEC3F);
    j.range.array = "lights";
    assert_refused(WITH_RANGE, j, VTX_ERROR_NOT_FOUND, "starts inside");
    assert_refused(BY_PATH, JOB(block(), NULL, VTX_VEC3F), VTX_ERROR_ARGUMENT, "path is NULL");
    assert_refused(ALL, JOB(block(), "turn", VTX_F32, .length = 4), VTX_ERROR_NOT_FOUND,
                   "one mat2x2f");
}

TEST(paths_that_lead_nowhere) {
    const vtx_layout *layout = block();
    assert_refused(BY_PATH, JOB(layout, "positon", VTX_VEC3F), VTX_ERROR_NOT_FOUND, "positon",
                   "position");
    assert_refused(BY_PATH, JOB(layout, "lights[1].colour", VTX_VEC3F), VTX_ERROR_NOT_FOUND,
                   "colour", "color");
    assert_refused(BY_PATH, JOB(layout, "lights[7].power", VTX_F32), VTX_ERROR_NOT_FOUND, "lights",
                   "7", "3");
    assert_refused(ALL, JOB(layout, "weights", VTX_F32, .length = 6), VTX_ERROR_NOT_FOUND,
                   "weights", "6", "5");
    assert_refused(BY_PATH, JOB(layout, "weights[2]", VTX_F32, .length = 4), VTX_ERROR_NOT_FOUND,
                   "weights", "4");
    assert_refused(BY_PATH, JOB(layout, "weights[2]", VTX_F32, .length = UINT32_MAX - 1),
                   VTX_ERROR_NOT_FOUND, "weights");
}

TEST(paths_that_end_at_no_value) {
    const vtx_layout *layout = block();
    assert_refused(ALL, JOB(layout, "lights", VTX_VEC3F), VTX_ERROR_ARGUMENT, "lights");
    assert_refused(ALL, JOB(layout, "lights[1]", VTX_VEC3F), VTX_ERROR_ARGUMENT, "lights");
    assert_refused(ALL, JOB(layout, "position", VTX_VEC3F, .length = 2), VTX_ERROR_NOT_FOUND,
                   "position", "length");
    job j = JOB(layout, NULL, VTX_VEC3F);
    j.range.array = "lights";
    assert_refused(WITH_RANGE, j, VTX_ERROR_ARGUMENT, "lights", "color");
}

TEST(a_count_of_zero_still_checks_paths_and_types) {
    job j = {.layout = block(),
             .sources = &(vtx_source){.path = "position", .type = VTX_VEC3F},
             .source_count = 1};
    vtx_error error;
    for (j.kind = JOB_WRITE; j.kind <= JOB_READ; j.kind++)
        assert_succeeds(job_run(&j, &error), error);
    j.sources->type = VTX_F32;
    assert_refused(WITH_RANGE, j, VTX_ERROR_UNSUPPORTED, "position");
    j.sources->path = "normal";
    assert_refused(WITH_RANGE, j, VTX_ERROR_NOT_FOUND, "normal");
}

TEST(strides_that_are_too_small) {
    job j = JOB(block(), "weights", VTX_F32, .stride = 16);
    j.range.count = 2;
    assert_refused(WITH_RANGE, j, VTX_ERROR_ARGUMENT, "weights", "16", "20");
    j.sources->stride = 0;
    j.range.stride = 104;
    assert_refused(WITH_RANGE, j, VTX_ERROR_ARGUMENT, "104", "112");
    j.sources->path = "power";
    j.range = (vtx_range){.count = 2, .stride = 32, .array = "lights"};
    assert_refused(WITH_RANGE, j, VTX_ERROR_ARGUMENT, "lights", "32", "16");
}

TEST(ranges_over_what_is_no_such_array) {
    job j = JOB(block(), "power", VTX_F32);
    j.range = (vtx_range){.count = 2, .first = 2, .array = "lights"};
    assert_refused(WITH_RANGE, j, VTX_ERROR_NOT_FOUND, "lights", "3");
    j.range = (vtx_range){.count = 1, .array = "lihgts"};
    assert_refused(WITH_RANGE, j, VTX_ERROR_NOT_FOUND, "lihgts", "lights");
    j.range.array = "position";
    assert_refused(WITH_RANGE, j, VTX_ERROR_ARGUMENT, "position", "array");
}

TEST(runtime_arrays_without_a_range) {
    const vtx_layout *layout = open_ended();
    job j = JOB(layout, "count", VTX_U32);
    j.range.count = 2;
    assert_refused(WITH_RANGE, j, VTX_ERROR_ARGUMENT, "items");
    j.range = (vtx_range){.count = 1, .first = 1};
    assert_refused(WITH_RANGE, j, VTX_ERROR_ARGUMENT, "items");
    assert_refused(ALL, JOB(layout, "items", VTX_F32), VTX_ERROR_ARGUMENT, "items");
    assert_refused(WRITE | VERTEX, JOB(layout, "items[1]", VTX_F32), VTX_ERROR_ARGUMENT, "items");
    assert_refused(WRITE | VERTEX, JOB(layout, "items", VTX_F32, .length = 2), VTX_ERROR_ARGUMENT,
                   "items");
    assert_refused(UPDATE | READ | MEMBER, JOB(layout, "items[255]", VTX_F32), VTX_ERROR_BOUNDS,
                   "1028", "1024");
}

TEST(two_sources_for_the_same_bytes) {
    const struct {
        const char *first, *second;
        uint32_t first_length;
    } cases[] = {{"lights[1].power", "lights[1].power", 0},
                 {"weights", "weights[4]", 0},
                 {"weights[4]", "weights", 0},
                 {"weights[1]", "weights[3]", 3}};
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++) {
        job j = JOB(block(), cases[i].first, VTX_F32, .length = cases[i].first_length);
        j.sources[1] = (vtx_source){OVER(cases[i].second, VTX_F32, values)};
        j.source_count = 2;
        assert_refused(WRITE | UPDATE | VERTEX, j, VTX_ERROR_ARGUMENT, cases[i].second);
    }
}

TEST(a_source_that_overlaps_the_buffer) {
    job j = JOB(block(), "position", VTX_VEC3F);
    j.buffer = buffer + 100;
    j.buffer_size = 112;
    j.sources->size = 12;
    for (size_t start = 89; start < 112; start++) {
        j.sources->data = buffer + start;
        assert_refused(ALL, j, VTX_ERROR_ARGUMENT, "position", "overlap");
    }
    j.sources->data = buffer + 211;
    assert_refused(WRITE | VERTEX, j, VTX_ERROR_ARGUMENT, "position", "overlap");
    vtx_error error;
    for (size_t start = 88; start <= 212; start += 124) {
        j.sources->data = buffer + start;
        assert_succeeds(job_run(&j, &error), error);
    }
}

TEST(too_many_sources) {
    job j = JOB(block(), "position", VTX_VEC3F);
    j.source_count = VTX_MAX_SOURCES + 1;
    j.sources = calloc(j.source_count, sizeof *j.sources);
    assert_refused(BY_PATH, j, VTX_ERROR_LIMIT, "4097", "4096");
    free(j.sources);
}

TEST(a_joint_index_of_300) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_TIGHT, {.name = "position", .type = VTX_VEC3F},
                                      {.name = "joints", .type = VTX_U8X4});
    static const float positions[600][3];
    static const uint16_t joints[600][4] = {[571] = {1, 2, 300, 4}};
    const vtx_source sources[] = {{OVER("position", VTX_VEC3F, positions)},
                                  {OVER("joints", VTX_U16X4, joints)}};
    BUFFER(vertices, 600 * 16);
    const vtx_range ranges[] = {{.count = 600}, {.count = 72, .first = 500}};
    vtx_error error;
    for (size_t i = 0; i < VTX_COUNTOF(ranges); i++)
        assert_fails(
            vtx_write_records(layout, vertices, sizeof vertices, ranges[i], sources, 2, &error),
            error, VTX_ERROR_RANGE, "joints", "571", "300");
    assert_untouched(vertices);
    const vtx_range after = {.count = 28, .first = 572};
    assert_true(vtx_write_records(layout, vertices, sizeof vertices, COUNT(571), sources, 2, NULL));
    assert_true(vtx_write_records(layout, vertices, sizeof vertices, after, sources, 2, NULL));
}

TEST(floats_that_are_no_integers) {
    const float misfits[] = {0.5F, -1, 0x1p32F, 0x1p-149F, INFINITY, NAN};
    for (size_t i = 0; i < VTX_COUNTOF(misfits); i++) {
        job j = JOB(block(), "flags", VTX_F32);
        j.sources->data = &misfits[i];
        j.sources->size = sizeof(float);
        assert_refused(ALL & ~READ, j, VTX_ERROR_RANGE, "flags");
    }
    /* The buffer's bytes, as a word, are far too large. */
    assert_refused(READ, JOB(block(), "flags", VTX_U16), VTX_ERROR_RANGE, "flags", "3452816845");
}

TEST(a_source_that_overlaps_runtime_sized_elements) {
    job j = JOB(open_ended(), "items[9]", VTX_F32);
    j.sources->data = buffer + 38;
    j.sources->size = 4;
    assert_refused(UPDATE | READ | MEMBER, j, VTX_ERROR_ARGUMENT, "items", "overlap");
}

TEST(control_characters_stay_out_of_messages) {
    assert_refused(BY_PATH, JOB(block(), "a\nb\033c\177d", VTX_F32), VTX_ERROR_NOT_FOUND,
                   "a?b?c?d");
}

int test_refusals(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_short_buffer),
        cmocka_unit_test(every_short_source),
        cmocka_unit_test(a_bad_last_source_stops_the_good_ones_too),
        cmocka_unit_test(sizes_that_are_negative_as_ptrdiff),
        cmocka_unit_test(arithmetic_that_overflows),
        cmocka_unit_test(nulls),
        cmocka_unit_test(what_is_no_type),
        cmocka_unit_test(conversions_that_do_not_exist),
        cmocka_unit_test(the_usual_slips_are_named),
        cmocka_unit_test(paths_that_lead_nowhere),
        cmocka_unit_test(paths_that_end_at_no_value),
        cmocka_unit_test(a_count_of_zero_still_checks_paths_and_types),
        cmocka_unit_test(strides_that_are_too_small),
        cmocka_unit_test(ranges_over_what_is_no_such_array),
        cmocka_unit_test(runtime_arrays_without_a_range),
        cmocka_unit_test(two_sources_for_the_same_bytes),
        cmocka_unit_test(a_source_that_overlaps_the_buffer),
        cmocka_unit_test(too_many_sources),
        cmocka_unit_test(a_joint_index_of_300),
        cmocka_unit_test(floats_that_are_no_integers),
        cmocka_unit_test(a_source_that_overlaps_runtime_sized_elements),
        cmocka_unit_test(control_characters_stay_out_of_messages),
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}
