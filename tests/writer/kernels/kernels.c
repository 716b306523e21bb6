/* Every kernel set against the portable one, and that against the model, on vertex-like layouts:
 * at every count, misaligned, and beside guard pages. */
#include "writer/driver/scenario.h"
#include "writer/suite.h"

enum {
    MOST_RECORDS = 600
};

/* With no vector kernels there is less to compare, and such a machine is often an emulated one. */
static size_t thinning(void) {
    return vtx_cpu_features() || is_full_run() ? 1 : 7;
}

/* Outputs of this size bypass the cache, with vector stores that need alignment. */
static size_t large_output_size(void) {
    return (17 << 20) / thinning();
}

static void try_vertices(job_kind kind, size_t count, unsigned seed) {
    rng random = {.state = (uint64_t)kind << 56 | (uint64_t)count << 32 | seed};
    scenario s = {.random = &random, .kind = kind};
    scenario_draw_vertices(&s, count);
    if (!scenario_passes(&s))
        fail_msg("count %zu, seed %u", count, seed);
}

TEST(each_set_can_be_selected) {
    const unsigned features = vtx_cpu_features();
    vtx_cpu_set_mask(0);
    assert_string_equal(vtx_kernel_name(), "portable");
    vtx_cpu_set_mask(~0U);
    const char *best = features & VTX_CPU_NEON ? "neon" : "portable";
    best = features & VTX_CPU_WASM_SIMD ? "simd128" : best;
    best = features & VTX_CPU_AVX2 ? "avx2" : best;
    assert_string_equal(vtx_kernel_name(), features & VTX_CPU_AVX512 ? "avx512" : best);
}

/* Each count is written; the other calls take turns. */
TEST(every_count_gives_the_same_bytes) {
    const job_kind others[] = {JOB_UPDATE, JOB_READ, JOB_CONVERT};
    for (unsigned seed = 0; seed < rounds(1); seed++)
        for (size_t count = 0; count <= MOST_RECORDS; count += thinning()) {
            try_vertices(JOB_WRITE, count, seed);
            try_vertices(others[(count + seed) % 3], count, seed);
        }
}

TEST(a_few_records_give_the_same_bytes) {
    for (unsigned seed = 0; seed < rounds(100); seed++)
        for (size_t count = 1; count <= 8; count++) {
            try_vertices(JOB_CONVERT, count, seed);
            try_vertices((job_kind)(seed % JOB_KIND_COUNT), count, ~seed);
        }
}

TEST(every_stride_and_misalignment_gives_the_same_bytes) {
    rng random = {.state = 4};
    for (uint32_t stride = 4; stride <= 600; stride += stride < 72 || is_full_run() ? 1 : 11) {
        const vtx_struct_desc desc = {
            FIELDS({.name = "first", .type = VTX_UNORM8X2},
                   {.name = "last", .type = VTX_F16, .offset = stride - 2}),
            .stride = stride};
        vtx_source sources[] = {{.path = "first", .type = VTX_VEC2F},
                                {.path = "last", .type = VTX_F32}};
        job j = {.layout = make_layout(&desc, VTX_RULES_EXPLICIT),
                 .range = {.count = 300},
                 .sources = sources,
                 .source_count = 2};
        for (j.kind = JOB_WRITE; j.kind <= JOB_READ; j.kind++)
            assert_true(
                trial_passes(&j, (trial_options){.misalignment = 1 + stride % 64}, &random));
    }
}

/* Each attribute is one word, and its source lies far enough from the others to need a load of its
 * own. The converted ones come at any position. */
static void try_mix(rng *random, uint32_t copied, uint32_t converted) {
    static const char *const names[] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    static const vtx_type conversions[][2] = {
        {VTX_UNORM8X4, VTX_VEC4F},       {VTX_SNORM8X4, VTX_VEC3F},
        {VTX_UNORM16X2, VTX_VEC2F},      {VTX_SNORM16X2, VTX_VEC2F},
        {VTX_UNORM8X4_BGRA, VTX_VEC4F},  {VTX_UNORM8X2, VTX_VEC3F},
        {VTX_VEC2H, VTX_VEC2F},          {VTX_SNORM10_10_10_2, VTX_VEC4F},
        {VTX_UNORM10_10_10_2, VTX_VEC3F}};
    static const vtx_type copy[2] = {VTX_F32, VTX_F32};
    const uint32_t count = copied + converted;
    const uint32_t rotation = rng_below(random, count);
    const uint32_t choices =
        rng_one_in(random, 3) ? VTX_COUNTOF(conversions) : 6; /* or normalized */
    vtx_field to[8];
    vtx_field from[8];
    vtx_source sources[8];
    for (uint32_t i = 0; i < count; i++) {
        const vtx_type *types =
            (i + rotation) % count < copied ? copy : conversions[rng_below(random, choices)];
        to[i] = (vtx_field){.name = names[i], .type = types[0]};
        from[i] = (vtx_field){.name = names[i], .type = types[1], .offset = 40 * i};
        sources[i] = (vtx_source){.path = names[i], .type = types[1], .stride = 40};
    }
    job j = {.layout = make_layout(&(vtx_struct_desc){NULL, to, count, 0}, VTX_RULES_TIGHT),
             .range = {.count = 16 + rng_below(random, 40)},
             .sources = sources,
             .source_count = count};
    assert_true(trial_passes(&j, (trial_options){0}, random));
    assert_true(trial_passes(&j, (trial_options){.interleaved = true}, random));
    j.kind = JOB_CONVERT;
    j.source_count = 0;
    j.from_layout = make_layout(&(vtx_struct_desc){NULL, from, count, 0}, VTX_RULES_HOST);
    assert_true(trial_passes(&j, (trial_options){0}, random));
    j.range.count = 1;
    assert_true(trial_passes(&j, (trial_options){0}, random));

    /* Whole, aligned registers have kernels of their own. */
    j.layout = make_layout(&(vtx_struct_desc){NULL, to, count, 32}, VTX_RULES_TIGHT);
    j.range.count = 40;
    assert_true(
        trial_passes(&j, (trial_options){.misalignment = 16 << rng_below(random, 2)}, random));
}

/* A short vertex may have a kernel for just its number of copied and of converted attributes. */
TEST(every_mix_of_attributes_gives_the_same_bytes) {
    rng random = {.state = 6};
    for (unsigned round = 0; round < rounds(5); round++) {
        for (uint32_t copied = 0; copied <= 8; copied++)
            for (uint32_t converted = copied == 0; copied + converted <= 8; converted++)
                try_mix(&random, copied, converted);
        destroy_made(NULL);
    }
}

static void try_large_output(job_kind kind, uint32_t stride, uint32_t misalignment) {
    const vtx_struct_desc desc = {FIELDS({.name = "first", .type = VTX_UNORM16},
                                         {.name = "last", .type = VTX_U16, .offset = stride - 2}),
                                  .stride = stride};
    const vtx_struct_desc *from =
        STRUCT({.name = "first", .type = VTX_F32}, {.name = "last", .type = VTX_U16});
    vtx_source sources[] = {{.path = "first", .type = VTX_F32}, {.path = "last", .type = VTX_U16}};
    const job j = {.kind = kind,
                   .layout = make_layout(&desc, VTX_RULES_EXPLICIT),
                   .range = {.count = large_output_size() / stride + 3, .first = 1},
                   .sources = sources,
                   .source_count = kind == JOB_CONVERT ? 0 : 2,
                   .from_layout = kind == JOB_CONVERT ? make_layout(from, VTX_RULES_TIGHT) : NULL};
    rng random = {.state = stride};
    assert_true(trial_passes(&j, (trial_options){.misalignment = misalignment}, &random));
}

TEST(outputs_past_the_cache_give_the_same_bytes) {
    try_large_output(JOB_WRITE, 32, 64);
    try_large_output(JOB_WRITE, 52, 5);
    try_large_output(JOB_CONVERT, 75, 17);
    for (unsigned seed = 0; is_full_run() && seed < 48; seed++) {
        rng random = {.state = seed};
        scenario s = {.random = &random, .kind = (job_kind)(seed % 4)};
        scenario_draw_vertices(&s, 1);
        s.job.range.stride = 0;
        s.job.range.count = large_output_size() / s.layout->stride + seed;
        s.options.misfit_odds = 0;
        assert_true(scenario_passes(&s));
    }
}

TEST(a_target_past_the_cache_gets_the_same_bytes) {
    vtx_source target = {.path = "v", .type = VTX_VEC3D};
    const job j = {.kind = JOB_READ,
                   .layout = LAYOUT(VTX_RULES_TIGHT, {.name = "v", .type = VTX_VEC2H}),
                   .range = {.count = large_output_size() / 24},
                   .sources = &target,
                   .source_count = 1};
    rng random = {.state = 5};
    assert_true(trial_passes(&j, (trial_options){0}, &random));
}

/* Packed values have no gaps to absorb a load that is too wide. The counts end a few records past a
 * block, where streaming stops. */
static void try_reading(rng *random, vtx_type type) {
    const vtx_type_info info = vtx_type_describe(type);
    vtx_source target = {.path = "v", .type = VTX_VEC(VTX_F32, info.rows)};
    job j = {.kind = JOB_READ,
             .layout = LAYOUT(VTX_RULES_EXPLICIT, {.name = "v", .type = type}),
             .sources = &target,
             .source_count = 1};
    for (j.range.count = 256; j.range.count <= 264; j.range.count += thinning()) {
        j.range.stride = rng_one_in(random, 2) ? 0 : info.size + rng_below(random, 30);
        assert_true(trial_passes(&j, (trial_options){0}, random));
    }
}

TEST(every_vertex_format_reads_back_the_same) {
    const vtx_type scalars[] = {VTX_F16, VTX_UNORM8, VTX_SNORM8, VTX_UNORM16, VTX_SNORM16};
    rng random = {.state = 7};
    for (size_t i = 0; i < VTX_COUNTOF(scalars); i++)
        for (int components = 1; components <= 4; components++)
            try_reading(&random, VTX_VEC(scalars[i], components));
    try_reading(&random, VTX_UNORM10_10_10_2);
    try_reading(&random, VTX_SNORM10_10_10_2);
}

int test_kernels(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_set_can_be_selected),
        cmocka_unit_test(every_count_gives_the_same_bytes),
        cmocka_unit_test(a_few_records_give_the_same_bytes),
        cmocka_unit_test(every_stride_and_misalignment_gives_the_same_bytes),
        cmocka_unit_test(every_mix_of_attributes_gives_the_same_bytes),
        cmocka_unit_test(every_vertex_format_reads_back_the_same),
        cmocka_unit_test(outputs_past_the_cache_give_the_same_bytes),
        cmocka_unit_test(a_target_past_the_cache_gets_the_same_bytes),
    };
    return RUN_TESTS(tests, NULL, destroy_made);
}
