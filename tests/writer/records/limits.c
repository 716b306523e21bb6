/* Large records, long arrays, many sources and huge buffers. */
#include "support/guard.h"
#include "writer/driver/trial.h"
#include "writer/large.h"
#include "writer/suite.h"

static void assert_trial_passes(const job *j, trial_options options) {
    rng random = {.state = j->kind};
    assert_true(trial_passes(j, options, &random));
}

static const vtx_layout *skeleton(vtx_rules rules, vtx_type weight) {
    return LAYOUT(rules, {.name = "count", .type = VTX_U32},
                  {.name = "bones", .type = VTX_MAT3X3F, .array = {1000}},
                  {.name = "weights", .type = weight, .array = {5, 219}});
}

TEST(records_of_64_kib) {
    vtx_source sources[] = {
        {.path = "weights", .type = VTX_F16},
        {.path = "bones[3]", .type = VTX_MAT4X4F, .length = 990, .row_major = true},
        {.path = "count", .type = VTX_F32}};
    job j = {.layout = skeleton(VTX_RULES_STD140, VTX_F32),
             .range = {.count = 2, .first = 1},
             .sources = sources,
             .source_count = 3};
    assert_int_equal(j.layout->stride, 65536);
    for (j.kind = JOB_WRITE; j.kind <= JOB_READ; j.kind++)
        assert_trial_passes(&j, (trial_options){0});
    sources[0].constant = sources[1].constant = true;
    j.kind = JOB_WRITE;
    assert_trial_passes(&j, (trial_options){0});
    const job conversion = {.kind = JOB_CONVERT,
                            .layout = j.layout,
                            .from_layout = skeleton(VTX_RULES_TIGHT, VTX_UNORM16),
                            .range = j.range};
    assert_trial_passes(&conversion, (trial_options){0});
}

TEST(the_most_sources_in_no_order) {
    member_name *names = member_names(VTX_MAX_SOURCES);
    vtx_source *sources = test_malloc(VTX_MAX_SOURCES * sizeof *sources);
    for (size_t i = 0; i < VTX_MAX_SOURCES; i++)
        sources[i] = (vtx_source){.path = names[i * 1237 % VTX_MAX_SOURCES].text,
                                  .type = i % 3 ? VTX_F32 : VTX_I16};
    job j = {.layout = make_wide_layout(VTX_MAX_SOURCES + 5, VTX_I16, VTX_RULES_TIGHT, false),
             .range = {.count = 3},
             .sources = sources,
             .source_count = VTX_MAX_SOURCES};
    for (j.kind = JOB_WRITE; j.kind <= JOB_READ; j.kind++)
        assert_trial_passes(&j, (trial_options){.interleaved = true});

    static const float zeros[3];
    BUFFER(record, 4 * (VTX_MAX_SOURCES + 5));
    for (size_t i = 0; i < VTX_MAX_SOURCES; i++)
        sources[i] = (vtx_source){OVER(sources[i].path, VTX_F32, zeros)};
    sources[VTX_MAX_SOURCES - 1].path = sources[1].path;
    vtx_error error;
    assert_fails(
        vtx_write_vertex(j.layout, record, sizeof record, 0, sources, VTX_MAX_SOURCES, &error),
        error, VTX_ERROR_ARGUMENT, "m1237");
    assert_untouched(record);
    test_free(sources);
    test_free(names);
}

TEST(a_converter_of_many_members) {
    const size_t count = is_full_run() ? 200000 : 20000;
    const job j = {.kind = JOB_CONVERT,
                   .layout = make_wide_layout(count, VTX_F16, VTX_RULES_STD430, false),
                   .from_layout = make_wide_layout(count, VTX_F32, VTX_RULES_STD430, true),
                   .range = {.count = 2}};
    assert_trial_passes(&j, (trial_options){0});
}

TEST(the_deepest_nesting) {
    const job j = {.kind = JOB_CONVERT,
                   .layout = make_deep_layout(VTX_U8X2, VTX_RULES_STD140),
                   .from_layout = make_deep_layout(VTX_VEC3F, VTX_RULES_SCALAR),
                   .range = {.count = 2}};
    assert_trial_passes(&j, (trial_options){0});
    assert_trial_passes(&j, (trial_options){.misfit_odds = 50});
    const job write = {.layout = j.layout,
                       .range = {.count = 3},
                       .sources = &(vtx_source){.path = deepest_path(), .type = VTX_VEC2F},
                       .source_count = 1};
    assert_trial_passes(&write, (trial_options){0});
}

enum {
    MILLION = 1000000
};

static const vtx_layout *crowd(vtx_rules rules, vtx_type id) {
    const vtx_struct_desc *person =
        STRUCT({.name = "id", .type = id}, {.name = "team", .type = VTX_U8});
    return LAYOUT(rules, {.name = "people", .nested = person, .array = {MILLION}});
}

static void assert_crowd(const uint8_t *bytes, size_t id_size) {
    for (uint32_t i = 0; i < MILLION; i++, bytes += 2 * id_size)
        if (load_word(bytes, id_size, false) != i ||
            load_word(bytes + id_size, id_size, false) != 7)
            fail_msg("element %u is wrong", (unsigned)i);
}

TEST(an_array_of_a_million_structs) {
    static uint32_t ids[MILLION];
    static uint8_t narrow[8 * MILLION];
    static uint8_t wide[16 * MILLION];
    for (uint32_t i = 0; i < MILLION; i++)
        ids[i] = i;
    const uint8_t team = 7;
    const vtx_source sources[] = {{OVER("id", VTX_U32, ids)},
                                  {OVER("team", VTX_U8, team), .constant = true}};
    const vtx_layout *from = crowd(VTX_RULES_STD430, VTX_U32);
    const vtx_range people = {.count = MILLION, .array = "people"};
    for (unsigned set = 0; select_kernel_set(set); set++) {
        memset(narrow, UNTOUCHED, sizeof narrow);
        memset(wide, UNTOUCHED, sizeof wide);
        assert_true(vtx_write_records(from, narrow, sizeof narrow, people, sources, 2, NULL));
        assert_crowd(narrow, 4);
        const vtx_converter *converter = make_converter(crowd(VTX_RULES_STD140, VTX_I64), from);
        assert_true(
            vtx_convert(converter, wide, sizeof wide, narrow, sizeof narrow, COUNT(1), NULL));
        assert_crowd(wide, 8);
    }
}

#if SIZE_MAX > UINT32_MAX
#define HUGE_SIZE ((size_t)5 << 30)

static bool store_record_number(const move *m, void *user) {
    (void)user;
    place_store(&m->from, 0, m->record);
    return true;
}

static bool has_record_number(const move *m, void *user) {
    (void)user;
    return place_load(&m->to, 0) == m->record;
}

/* The buffer, and the caller's values, have 32 bytes a record. */
static void try_huge_range(job_kind kind, vtx_range range) {
    const vtx_struct_desc desc = {FIELDS({.name = "n", .type = VTX_U32}), .stride = 32};
    const vtx_layout *layout = make_layout(&desc, VTX_RULES_TIGHT);
    const guarded values = guarded_create(HUGE_SIZE, GUARD_AFTER);
    const guarded buffer = guarded_create(HUGE_SIZE, GUARD_AFTER);
    vtx_source source = {
        .path = "n", .type = VTX_U64, .data = values.data, .size = HUGE_SIZE, .stride = 32};
    const job j = {.kind = kind,
                   .layout = layout,
                   .range = range,
                   .buffer = buffer.data,
                   .buffer_size = HUGE_SIZE,
                   .sources = &source,
                   .source_count = 1,
                   .from_layout = layout,
                   .from = values.data,
                   .from_size = HUGE_SIZE};
    job_each_move(&j, store_record_number, NULL);
    vtx_error error;
    assert_succeeds(job_run(&j, &error), error);
    assert_true(job_each_move(&j, has_record_number, NULL));
    guarded_destroy(values);
    guarded_destroy(buffer);
}

/* This one touches every page. */
static void fill_huge_buffer(void) {
    const vtx_layout *layout = LAYOUT(VTX_RULES_STD140, {.name = "n", .type = VTX_U32});
    const uint32_t mark = 0x01020304;
    const vtx_source source = {OVER("n", VTX_U32, mark), .constant = true};
    const size_t count = ((size_t)1 << 32) / 16 + 1001;
    const guarded huge = guarded_create(HUGE_SIZE, GUARD_AFTER);
    uint8_t *buffer = huge.data;
    assert_true(vtx_write_records(layout, buffer, HUGE_SIZE, COUNT(count), &source, 1, NULL));
    size_t marked = 0;
    while (load_word(buffer + 16 * marked, 8, false) == mark)
        marked++;
    assert_int_equal(marked, count);
    guarded_destroy(huge);
}

TEST(a_buffer_past_4_gib) {
    const vtx_range across = {.count = 1000, .first = ((size_t)1 << 32) / 32 - 500};
    const vtx_range far_apart = {.count = 80, .stride = (size_t)60 << 20};
    const vtx_range one_leap = {.count = 2, .stride = ((size_t)1 << 32) + 64};
    for (unsigned set = 0; select_kernel_set(set); set++)
        for (job_kind kind = JOB_WRITE; kind <= JOB_CONVERT; kind++) {
            try_huge_range(kind, across);
            try_huge_range(kind, far_apart);
            try_huge_range(kind, one_leap);
        }
    if (is_full_run())
        fill_huge_buffer();
}
#endif

int test_limits(void) {
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(records_of_64_kib),
        cmocka_unit_test(the_most_sources_in_no_order),
        cmocka_unit_test(a_converter_of_many_members),
        cmocka_unit_test(the_deepest_nesting),
        cmocka_unit_test(an_array_of_a_million_structs),
#if SIZE_MAX > UINT32_MAX
        cmocka_unit_test(a_buffer_past_4_gib),
#endif
    };
    return RUN_TESTS(cases, NULL, destroy_made);
}
