/* Which way a plan runs, and what each way promises beyond its bytes. */
#define _GNU_SOURCE /* for feenableexcept */

#include "core/layout/path.h"
#include "writer/large.h"
#include "writer/records/kept.h"
#include "writer/suite.h"

#include <fenv.h>

#ifdef __linux__
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

/* The plan from one layout to another, as a converter would keep it. It lasts until the next. */
static const vtx_kept_plan *plan_between(const vtx_layout *to, const vtx_layout *from,
                                         vtx_access access) {
    static vtx_move moves[64];
    static vtx_slot slot;
    static vtx_kept_plan kept;
    const vtx_member to_record = vtx_layout_as_member(to);
    const vtx_member from_record = vtx_layout_as_member(from);
    vtx_planner planner;
    vtx_planner_start(&planner, &(vtx_plan_memory){moves, &slot, NULL, VTX_COUNTOF(moves), 1},
                      access, NULL);
    assert_true(
        vtx_plan_stream(&planner, &(vtx_slot){.stride = from->stride, .size = from->size}, NULL));
    assert_true(vtx_plan_pair(&planner, &to_record, &from_record));
    vtx_keep_plan(&kept, &planner, to->stride, to->stride);
    return &kept;
}

static vtx_strategy strategy_for(const vtx_struct_desc *desc, vtx_access access) {
    const vtx_layout *to = make_layout(desc, VTX_RULES_STD140);
    const vtx_record_plan *plan =
        &plan_between(to, make_layout(desc, VTX_RULES_TIGHT), access)->plan;
    return vtx_strategy_of(
        plan, &(vtx_run){.stride = to->stride, .count = 1000, .last_size = to->stride});
}

#define VECTORS(length) STRUCT({.name = "v", .type = VTX_VEC3F, .array = {length}})

TEST(the_strategy_goes_by_the_record_and_the_kernels) {
    const vtx_kernels *kernels = vtx_kernels_get();
    const vtx_strategy with_vectors = kernels->choose_builders && !kernels->has_slow_picks
                                          ? VTX_STRATEGY_SHUFFLE
                                          : VTX_STRATEGY_SPLICE;
    const vtx_strategy with_masks = kernels->has_masks ? VTX_STRATEGY_SHUFFLE : VTX_STRATEGY_SPLICE;
    assert_int_equal(strategy_for(VECTORS(2), VTX_ACCESS_WRITE), with_vectors);
    assert_int_equal(strategy_for(VECTORS(2), VTX_ACCESS_UPDATE), with_masks);
    assert_int_equal(strategy_for(VECTORS(60), VTX_ACCESS_WRITE), with_masks);
    assert_int_equal(strategy_for(VECTORS(300), VTX_ACCESS_WRITE), VTX_STRATEGY_STAGED);
    assert_int_equal(strategy_for(VECTORS(300), VTX_ACCESS_UPDATE), VTX_STRATEGY_SCATTER);
    assert_int_equal(strategy_for(STRUCT({.name = "bones", .type = VTX_MAT4X4F, .array = {64}},
                                         {.name = "tint", .type = VTX_VEC3F}),
                                  VTX_ACCESS_WRITE),
                     VTX_STRATEGY_SEQUENCE);
    assert_int_equal(strategy_for(VECTORS(1000), VTX_ACCESS_WRITE), VTX_STRATEGY_SCATTER);
    assert_int_equal(strategy_for(STRUCT({.name = "v", .type = VTX_VEC4F}), VTX_ACCESS_WRITE),
                     VTX_STRATEGY_SCATTER);
}

TEST(a_few_members_of_a_wide_struct_are_not_shuffled) {
    const vtx_layout *wide =
        LAYOUT(VTX_RULES_TIGHT, {.name = "position", .type = VTX_VEC3F},
               {.name = "model", .type = VTX_MAT4X4F}, {.name = "uv", .type = VTX_VEC2F});
    const vtx_layout *vertex = LAYOUT(VTX_RULES_TIGHT, {.name = "position", .type = VTX_VEC3F},
                                      {.name = "uv", .type = VTX_VEC2F});
    const vtx_run run = {.stride = vertex->stride, .count = 1000, .last_size = vertex->stride};
    assert_int_equal(vtx_strategy_of(&plan_between(vertex, wide, VTX_ACCESS_UPDATE)->plan, &run),
                     VTX_STRATEGY_SCATTER);
    if (vtx_kernels_get()->has_masks || vtx_kernels_get()->has_slow_picks)
        assert_int_equal(vtx_strategy_of(&plan_between(vertex, wide, VTX_ACCESS_WRITE)->plan, &run),
                         VTX_STRATEGY_SPLICE);
}

TEST(many_wide_structs_are_encoded_without_masks) {
    enum {
        MANY = 500
    };
    static struct { float position[3], unused[5], color[4]; } from[MANY];
    static struct { uint8_t position[12], color[4]; } to[MANY];
    const vtx_layout *wide = LAYOUT(VTX_RULES_HOST, {.name = "position", .type = VTX_VEC3F},
                                    {.name = "color", .type = VTX_VEC4F, .offset = 32});
    const vtx_layout *vertex = LAYOUT(VTX_RULES_TIGHT, {.name = "position", .type = VTX_VEC3F},
                                      {.name = "color", .type = VTX_UNORM8X4});
    const vtx_record_plan *plan = &plan_between(vertex, wide, VTX_ACCESS_WRITE)->plan;
    assert_int_equal(vtx_wants_unmasked(plan, sizeof *to, MANY), vtx_kernels_get()->has_masks);
    assert_false(vtx_wants_unmasked(plan, sizeof *to, 100));

    for (size_t i = 0; i < MANY; i++) {
        from[i].position[2] = 2;
        from[i].color[3] = (float)(i % 256) / 255;
    }
    memset(to, UNTOUCHED, sizeof to);
    assert_true(vtx_convert(make_converter(vertex, wide), to, sizeof to, from, sizeof from,
                            COUNT(MANY), NULL));
    for (size_t i = 0; i < MANY; i++) {
        assert_first_bytes(&to[i], 15, "00000000 00000000 00000040 000000");
        assert_int_equal(to[i].color[3], i % 256);
    }
}

TEST(long_moves_leave_zeros_in_their_gaps) {
    typedef struct palette {
        float weight, bones[64][16];
        double origin[3];
    } palette;
    static palette from[3];
    static float to[3][4 + 64 * 16 + 4], expected[3][4 + 64 * 16 + 4];
    for (size_t i = 0; i < 3; i++) {
        expected[i][0] = from[i].weight = (float)i + 1;
        for (size_t n = 0; n < 64 * 16; n++)
            expected[i][4 + n] = from[i].bones[n / 16][n % 16] = (float)(n + i);
        for (size_t n = 0; n < 3; n++)
            from[i].origin[n] = expected[i][4 + 64 * 16 + n] = (float)(n + i) / 4;
    }
    const vtx_layout *block =
        LAYOUT(VTX_RULES_HOST, {.name = "weight", .type = VTX_F32},
               {.name = "bones", .type = VTX_MAT4X4F, .array = {64}, .offset = 16},
               {.name = "origin", .type = VTX_VEC3F, .offset = 16 + 4096},
               {.name = "_pad", .type = VTX_F32, .offset = 16 + 4096 + 12});
    const vtx_source sources[] = {
        {.path = "weight", .type = VTX_F32, VTX_IN_STRUCTS(from, 3, weight)},
        {.path = "bones", .type = VTX_MAT4X4F, VTX_IN_STRUCTS(from, 3, bones)},
        {.path = "origin", .type = VTX_VEC3D, VTX_IN_STRUCTS(from, 3, origin)}};
    memset(to, 0xa5, sizeof to);
    assert_true(vtx_write_records(block, to, sizeof to, COUNT(3), sources, 3, NULL));
    assert_memory_equal(to, expected, sizeof to);
}

/* SPIR-V has no bool in a block, so a reflected one is a u32. */
TEST(a_bool_as_a_u32_costs_what_a_bool_does) {
    const vtx_layout *ours = LAYOUT(VTX_RULES_HOST, {.name = "model", .type = VTX_MAT4X4F},
                                    {.name = "turn", .type = VTX_MAT3X3F, .offset = 64},
                                    {.name = "lit", .type = VTX_BOOL, .offset = 100});
    const vtx_type types[] = {VTX_BOOL, VTX_U32};
    uint32_t feeds[2];
    for (size_t i = 0; i < 2; i++) {
        const vtx_layout *block =
            LAYOUT(VTX_RULES_STD140, {.name = "model", .type = VTX_MAT4X4F},
                   {.name = "turn", .type = VTX_MAT3X3F}, {.name = "lit", .type = types[i]});
        const vtx_kept_plan *kept = plan_between(block, ours, VTX_ACCESS_WRITE);
        assert_non_null(kept->plan.shuffler);
        assert_true(kept->direct || !vtx_kernels_get()->choose_builders);
        feeds[i] = kept->shuffler.feed_count;
    }
    assert_int_equal(feeds[0], feeds[1]);
}

#if defined(__GLIBC__) && (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__))
#define UNMASKS_EXCEPTIONS

/* Beside the uv are a signalling NaN, and a float that is too large for an f16. */
TEST(unmasked_exceptions_do_not_trap) {
    const vtx_layout *ours = LAYOUT(VTX_RULES_HOST, {.name = "uv", .type = VTX_VEC2F},
                                    {.name = "color", .type = VTX_U32, .offset = 8},
                                    {.name = "far", .type = VTX_F32, .offset = 12});
    const vtx_type types[] = {VTX_VEC2H, VTX_UNORM16X2};
    const char *const expected[] = {"0034007c", "0040ffff"};
    struct {
        float uv[2];
        uint32_t color;
        float far;
    } from[40];
    for (size_t i = 0; i < VTX_COUNTOF(from); i++) {
        from[i].uv[0] = 0.25F;
        from[i].uv[1] = from[i].far = 1e5F;
        from[i].color = 0xff8000ff;
    }
    for (size_t i = 0; i < 2 * VTX_COUNTOF(from); i++) {
        const vtx_layout *gpu =
            LAYOUT(VTX_RULES_TIGHT, {.name = "uv", .type = types[i % 2]},
                   {.name = "color", .type = VTX_U32}, {.name = "far", .type = VTX_F32});
        const vtx_converter *converter = make_converter(gpu, ours);
        uint8_t to[VTX_COUNTOF(from)][12];
        feclearexcept(FE_ALL_EXCEPT);
        const int before = feenableexcept(FE_ALL_EXCEPT);
        const bool converted =
            vtx_convert(converter, to, sizeof to, from, sizeof from, COUNT(1 + i / 2), NULL);
        const int after = fedisableexcept(FE_ALL_EXCEPT);
        assert_true(converted);
        assert_true(before < 0 || after == FE_ALL_EXCEPT); /* Arm CPUs need not trap at all */
        assert_first_bytes(to[i / 2], 4, expected[i % 2]);
    }
}
#endif

#ifdef __linux__
static struct {
    uint8_t *start, *last_page;
    size_t page_size;
    volatile uint8_t first_byte; /* of the buffer, when its last page was first touched */
} watched;

static void on_first_touch(int signal_number) {
    (void)signal_number;
    watched.first_byte = *watched.start;
    mprotect(watched.last_page, watched.page_size, PROT_READ | PROT_WRITE);
}

/* A call that zeroed the buffer first would reach its end before it had finished its start. */
static void check_records_are_stored_once(size_t source_count) {
    static uint8_t values[8 << 10];
    static vtx_source sources[200];
    member_name *names = member_names(source_count);
    const vtx_layout *layout = make_wide_layout(source_count, VTX_U8X2, VTX_RULES_TIGHT, false);
    memset(values, 7, sizeof values);
    for (size_t i = 0; i < source_count; i++)
        sources[i] = (vtx_source){OVER(names[i].text, VTX_U8X2, values)};
    watched.page_size = (size_t)sysconf(_SC_PAGESIZE);
    const size_t size = 5 * watched.page_size;
    watched.start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    watched.last_page = watched.start + size - watched.page_size;
    watched.first_byte = 0;
    assert_int_equal(mprotect(watched.last_page, watched.page_size, PROT_NONE), 0);
    struct sigaction before;
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_first_touch}, &before);
    const bool written = vtx_write_records(
        layout, watched.start, size, COUNT(size / layout->stride), sources, source_count, NULL);
    sigaction(SIGSEGV, &before, NULL);
    munmap(watched.start, size);
    test_free(names);
    assert_true(written);
    assert_int_equal(watched.first_byte, 7);
}

TEST(records_of_many_sources_are_stored_once) {
    check_records_are_stored_once(40);
    check_records_are_stored_once(200);
}
#endif

int test_strategy(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_strategy_goes_by_the_record_and_the_kernels),
        cmocka_unit_test(a_few_members_of_a_wide_struct_are_not_shuffled),
        cmocka_unit_test(many_wide_structs_are_encoded_without_masks),
        cmocka_unit_test(long_moves_leave_zeros_in_their_gaps),
        cmocka_unit_test(a_bool_as_a_u32_costs_what_a_bool_does),
#ifdef UNMASKS_EXCEPTIONS
        cmocka_unit_test(unmasked_exceptions_do_not_trap),
#endif
#ifdef __linux__
        cmocka_unit_test(records_of_many_sources_are_stored_once),
#endif
    };
    RETURN_FAILURES_ON_EACH_KERNEL_SET(tests);
}
