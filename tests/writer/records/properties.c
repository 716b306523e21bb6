/* Random declarations under every rule set, and every pair of types. */
#include <stdlib.h>

#include "support/declaration.h"
#include "writer/driver/samples.h"
#include "writer/driver/scenario.h"
#include "writer/suite.h"

static void try_blocks(job_kind kind, unsigned count, bool mistaken) {
    for (unsigned seed = 0; seed < rounds(count * RULES_COUNT); seed++) {
        rng random = {.state = (uint64_t)(kind + JOB_KIND_COUNT * mistaken) << 32 | seed};
        scenario s = {.random = &random, .kind = kind, .options.mistaken = mistaken};
        scenario_draw_block(&s, (vtx_rules)(seed % RULES_COUNT));
        if (!scenario_passes(&s))
            fail_msg("seed %u", seed);
    }
}

TEST(writing_agrees_with_the_model) {
    try_blocks(JOB_WRITE, 50, false);
    try_blocks(JOB_WRITE_VERTEX, 10, false);
}

TEST(updating_agrees_with_the_model) {
    try_blocks(JOB_UPDATE, 40, false);
    try_blocks(JOB_WRITE_MEMBER, 20, false);
}

TEST(reading_agrees_with_the_model) {
    try_blocks(JOB_READ, 40, false);
}

TEST(converting_agrees_with_the_model) {
    try_blocks(JOB_CONVERT, 60, false);
}

TEST(a_wrong_argument_does_no_harm) {
    for (job_kind kind = JOB_WRITE; kind < JOB_KIND_COUNT; kind++)
        try_blocks(kind, 15, true);
}

TEST(indexed_vertices_agree_with_the_model) {
    for (unsigned seed = 0; seed < rounds(240); seed++) {
        rng random = {.state = (uint64_t)200 << 32 | seed};
        scenario s = {.random = &random, .kind = (job_kind)(seed % 4), .indexed = true};
        s.options.mistaken = seed % 5 == 0;
        scenario_draw_vertices(&s, rng_below(&random, seed % 3 ? 20 : 300));
        if (!scenario_passes(&s))
            fail_msg("seed %u", seed);
    }
}

/* A bool other than 0 or 1 would not come back as it was. */
static bool fill_value(const move *m, void *random) {
    for (unsigned i = 0; i < place_code_count(&m->from); i++) {
        const coding c = place_coding(&m->from, i);
        place_store(&m->from, i, sample_code(random, c) & (c.kind == CODE_BOOL ? 1 : UINT64_MAX));
    }
    return true;
}

static void run(const job *j) {
    vtx_error error;
    assert_succeeds(job_run(j, &error), error);
}

/* Room for the job's whole records, zeroed. */
static void give_buffer(job *j) {
    vtx_error error;
    assert_succeeds(vtx_buffer_size(j->layout, j->range, &j->buffer_size, &error), error);
    j->buffer = test_calloc(j->buffer_size + 1, 1);
}

static void write_then_read(job j, rng *random) {
    vtx_source targets[SCENARIO_MAX_SOURCES];
    for (size_t i = 0; i < j.source_count; i++) {
        vtx_source *source = &j.sources[i];
        source->size =
            (j.range.first + j.range.count + 1) * (source->stride + job_value_size(&j, source));
        targets[i] = *source;
        source->data = test_calloc(source->size, 1);
        targets[i].data = test_calloc(source->size, 1);
    }
    give_buffer(&j);
    job_each_move(&j, fill_value, random);
    run(&j);
    job back = j;
    back.kind = JOB_READ;
    back.sources = targets;
    run(&back);
    for (size_t i = 0; i < j.source_count; i++) {
        assert_memory_equal(targets[i].data, j.sources[i].data, targets[i].size);
        test_free((void *)targets[i].data);
        test_free((void *)j.sources[i].data);
    }
    test_free(j.buffer);
}

static void convert_there_and_back(job there, rng *random) {
    there.range.stride = 0;
    job back = there;
    back.layout = there.from_layout;
    back.from_layout = there.layout;
    give_buffer(&there);
    give_buffer(&back);
    there.from = test_calloc(back.buffer_size + 1, 1);
    there.from_size = back.buffer_size;
    back.from = there.buffer;
    back.from_size = there.buffer_size;
    job_each_move(&there, fill_value, random);
    run(&there);
    run(&back);
    assert_memory_equal(back.buffer, there.from, back.buffer_size);
    test_free((void *)there.from);
    test_free(there.buffer);
    test_free(back.buffer);
}

static void try_round_trips(job_kind kind, void (*round_trip)(job, rng *)) {
    for (unsigned set = 0; select_kernel_set(set); set++)
        for (unsigned seed = 0; seed < rounds(15 * RULES_COUNT); seed++) {
            rng random = {.state = (uint64_t)(100 + kind) << 32 | seed};
            scenario s = {.random = &random, .kind = kind, .lossless = true};
            scenario_draw_block(&s, (vtx_rules)(seed % RULES_COUNT));
            round_trip(s.job, &random);
            scenario_destroy(&s);
        }
}

TEST(what_was_written_is_read_back) {
    try_round_trips(JOB_WRITE, write_then_read);
}

TEST(converting_there_and_back_changes_nothing) {
    try_round_trips(JOB_CONVERT, convert_there_and_back);
}

static void assert_unsupported(const vtx_layout *layout, vtx_type type) {
    vtx_error error;
    const vtx_source source = {.path = "v", .type = type};
    const vtx_target target = {.path = "v", .type = type};
    assert_fails(vtx_write_records(layout, NULL, 0, COUNT(0), &source, 1, &error), error,
                 VTX_ERROR_UNSUPPORTED, vtx_type_name(type));
    assert_fails(vtx_read_records(layout, NULL, 0, COUNT(0), &target, 1, &error), error,
                 VTX_ERROR_UNSUPPORTED, vtx_type_name(type));
}

/* Writes and reads; and one of the two again, with a scale and a bias. */
static void try_pair(rng *random, const vtx_layout *layout, vtx_type type) {
    vtx_source source = {.path = "v", .type = type};
    job j = {.layout = layout, .range = {.count = 19}, .sources = &source, .source_count = 1};
    assert_true(trial_passes(&j, (trial_options){0}, random));
    j.kind = JOB_READ;
    assert_true(trial_passes(&j, (trial_options){0}, random));

    j.kind = rng_one_in(random, 2) ? JOB_READ : JOB_WRITE;
    const place to =
        place_in_source(j.kind == JOB_READ ? type : layout->members->type, false, NULL);
    if (type_is_octahedral(j.kind == JOB_READ ? layout->members->type : type))
        return;
    float factors[32];
    for (size_t i = 0; i < VTX_COUNTOF(factors); i++)
        factors[i] = sample_factor(random, coding_is_integer(place_coding(&to, 0)));
    source.scale = factors;
    source.bias = factors + 16;
    assert_true(trial_passes(&j, (trial_options){0}, random));
}

/* Of the 20,000 pairs of matrices, a usual run tries a sample. */
TEST(every_pair_of_types_converts_or_is_refused) {
    rng random = {.state = 3};
    for (unsigned i = 0; type_number(i) != VTX_TYPE_NONE; i++) {
        const vtx_rules rules = type_number(i) == VTX_HEX_RGBA ? VTX_RULES_HOST : VTX_RULES_TIGHT;
        const vtx_layout *layout = LAYOUT(rules, {.name = "v", .type = type_number(i)});
        const place stored = place_in_member(layout->members, NULL);
        for (unsigned k = 0; type_number(k) != VTX_TYPE_NONE; k++) {
            const place value = place_in_source(type_number(k), false, NULL);
            if (!move_is_supported(&stored, &value))
                assert_unsupported(layout, value.type);
            else if (value.info.columns == 1 || is_full_run() || rng_one_in(&random, 50))
                try_pair(&random, layout, value.type);
        }
    }
}

int test_properties(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_agrees_with_the_model),
        cmocka_unit_test(updating_agrees_with_the_model),
        cmocka_unit_test(reading_agrees_with_the_model),
        cmocka_unit_test(converting_agrees_with_the_model),
        cmocka_unit_test(a_wrong_argument_does_no_harm),
        cmocka_unit_test(indexed_vertices_agree_with_the_model),
        cmocka_unit_test(what_was_written_is_read_back),
        cmocka_unit_test(converting_there_and_back_changes_nothing),
        cmocka_unit_test(every_pair_of_types_converts_or_is_refused),
    };
    return RUN_TESTS(tests, NULL, destroy_made);
}
