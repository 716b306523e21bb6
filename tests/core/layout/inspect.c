/* inspect.h: other rules, inferred rules, padding and better orders. */
#include "suites.h"

#include "core/layout/cache.h"
#include "support/allocator.h"
#include "support/declaration.h"

static vtx_error error;

static const vtx_field a_scalar = F("a", .type = VTX_F32);
static const vtx_field b_vec3 = F("b", .type = VTX_VEC3F);

TEST(the_same_members_under_other_rules) {
    const vtx_struct_desc *inner = STRUCT(a_scalar, b_vec3);
    const vtx_layout *given = laid_out(STRUCT(F("x", .type = VTX_F32, .size = 64),
                                              F("s", .nested = inner), F("t", .nested = inner)),
                                       VTX_RULES_STD140);
    vtx_layout *again = vtx_layout_create_like(given, VTX_RULES_HLSL_CBUFFER, NULL, &error);
    assert_succeeds(again, error);
    assert_int_equal(member_at(again, "s.b").offset, 20);
    assert_int_equal(member_at(again, "t.b").offset, 36);
    assert_ptr_equal(again->members[1].nested, again->members[2].nested);
    vtx_layout_destroy(again);

    assert_fails(vtx_layout_create_like(given, VTX_RULES_EXPLICIT, NULL, &error), error,
                 VTX_ERROR_ARGUMENT, "explicit");
    assert_fails(vtx_layout_create_like(NULL, VTX_RULES_STD140, NULL, &error), error,
                 VTX_ERROR_ARGUMENT, "NULL");
    given = laid_out(STRUCT(F("d", .type = VTX_F64)), VTX_RULES_STD140);
    assert_fails(vtx_layout_create_like(given, VTX_RULES_METAL, NULL, &error), error,
                 VTX_ERROR_UNSUPPORTED, "d: ");
}

/* The long way round: lay it out again, and compare. */
TEST(a_layout_follows_the_rules_that_give_it_again) {
    rng random = {.state = 7};
    size_t verdicts[2] = {0};
    for (int round = 0; round < 400; round++) {
        declaration declared;
        const vtx_rules own = (vtx_rules)(round % VTX_RULES_METAL);
        const declaration_options options = {.scalars = SET_OF(VTX_F32) | SET_OF(VTX_U32),
                                             .no_offsets = true,
                                             .no_sizes = true,
                                             .no_packed = true};
        declaration_generate(&declared, &random, own, &options);
        vtx_layout *layout = vtx_layout_create(declared.root, own, NULL, NULL);
        vtx_layout_cache *cache = vtx_layout_cache_create(NULL, NULL);
        for (vtx_rules rules = 0; rules < RULES_COUNT; rules++) {
            vtx_layout *again = vtx_layout_create_like(layout, rules, NULL, NULL);
            const bool same = again && vtx_layout_match(layout, again, NULL);
            assert_int_equal(vtx_layout_follows(layout, rules), same);
            const vtx_layout *cached = vtx_cached_layout_like(cache, layout, rules, NULL);
            assert_true(again ? vtx_layout_match(cached, again, NULL) &&
                                    cached->stride == again->stride
                              : !cached);
            assert_true(rules >= VTX_RULES_EXPLICIT ||
                        vtx_cached_follows(cache, layout, rules) == same);
            verdicts[same]++;
            vtx_layout_destroy(again);
        }
        vtx_layout_cache_destroy(cache);
        vtx_layout_destroy(layout);
    }
    assert_true(verdicts[0] > 300 && verdicts[1] > 300);
    assert_false(vtx_layout_follows(NULL, VTX_RULES_STD140));
}

static vtx_rules rules_at(vtx_block_kind kind, uint32_t offset) {
    const vtx_layout *layout =
        laid_out(STRUCT(a_scalar, F("b", .type = VTX_VEC3F, .offset = offset)), VTX_RULES_EXPLICIT);
    return vtx_block_rules(&(vtx_block){.kind = kind, .layout = layout});
}

TEST(the_likeliest_rules_are_inferred) {
    assert_int_equal(rules_at(VTX_BLOCK_UNIFORM, 16), VTX_RULES_STD140);
    assert_int_equal(rules_at(VTX_BLOCK_PUSH_CONSTANT, 16), VTX_RULES_STD430);
    assert_int_equal(rules_at(VTX_BLOCK_UNIFORM, 4), VTX_RULES_SCALAR);
    assert_int_equal(rules_at(VTX_BLOCK_UNIFORM, 32), VTX_RULES_EXPLICIT);
    assert_int_equal(
        vtx_block_rules(&(vtx_block){.layout = laid_out(STRUCT(a_scalar), VTX_RULES_METAL)}),
        VTX_RULES_METAL);
    assert_int_equal(vtx_block_rules(NULL), VTX_RULES_EXPLICIT);
}

#define assert_usage(usage, bytes, padding_bytes)                                                  \
    assert_true((usage).size == (bytes) && (usage).padding == (padding_bytes))

TEST(padding_is_counted_at_every_depth) {
    const vtx_struct_desc *inner = STRUCT(a_scalar, b_vec3);
    const vtx_layout *layout =
        laid_out(STRUCT(F("m", .type = VTX_MAT3X3F), F("_pad", .type = VTX_VEC4U),
                        F("s", .nested = inner, .array = {3}),
                        F("rest", .nested = inner, .array = {VTX_RUNTIME_SIZED, 2})),
                 VTX_RULES_STD430);
    assert_usage(vtx_layout_usage(layout), 48 + 16 + 96, 12 + 16 + 48);
    assert_usage(vtx_member_usage(&layout->members[2]), 96, 48);
    assert_usage(vtx_member_usage(&layout->members[3]), 64, 32);
    assert_usage(vtx_layout_usage(laid_out(STRUCT(F("on", .type = VTX_VEC3B)), VTX_RULES_METAL)), 4,
                 1);
    assert_usage(vtx_layout_usage(NULL), 0, 0);
    assert_usage(vtx_member_usage(NULL), 0, 0);
}

/* The least stride of all orders of the fields from `first` on. */
static uint32_t least_stride(vtx_field *fields, size_t count, size_t first, vtx_rules rules) {
    uint32_t least = UINT32_MAX;
    if (first == count) {
        vtx_layout *layout =
            vtx_layout_create(&(vtx_struct_desc){NULL, fields, count, 0}, rules, NULL, NULL);
        least = layout->stride;
        vtx_layout_destroy(layout);
    }
    for (size_t i = first; i < count; i++) {
        const vtx_field held = fields[first];
        fields[first] = fields[i];
        fields[i] = held;
        const uint32_t stride = least_stride(fields, count, first + 1, rules);
        least = stride < least ? stride : least;
        fields[i] = fields[first];
        fields[first] = held;
    }
    return least;
}

TEST(the_better_order_is_the_best_of_all) {
    static const char *const names[] = {"a", "b", "c", "d", "e"};
    const vtx_type types[] = {VTX_F16,   VTX_F32,   VTX_VEC3H,  VTX_VEC2F,
                              VTX_VEC3F, VTX_VEC4F, VTX_MAT2X3F};
    const vtx_rules sets[] = {VTX_RULES_STD140, VTX_RULES_STD430, VTX_RULES_HLSL_CBUFFER,
                              VTX_RULES_METAL};
    rng random = {.state = 8};
    int improved = 0;
    for (int round = 0; round < 80; round++) {
        vtx_field fields[VTX_COUNTOF(names)];
        for (size_t i = 0; i < VTX_COUNTOF(names); i++)
            fields[i] =
                (vtx_field)F(names[i], .type = types[rng_below(&random, VTX_COUNTOF(types))]);
        const vtx_layout *layout =
            laid_out(&(vtx_struct_desc){NULL, fields, VTX_COUNTOF(names), 0}, sets[round % 4]);
        vtx_layout *better = NULL;
        assert_succeeds(vtx_layout_create_reordered(layout, &better, NULL, &error), error);
        assert_int_equal((better ? better : layout)->stride,
                         least_stride(fields, VTX_COUNTOF(names), 0, layout->rules));
        assert_true(!better || better->stride < layout->stride);
        improved += better != NULL;
        vtx_layout_destroy(better);
    }
    assert_true(improved > 20);
    assert_false(vtx_layout_create_reordered(NULL, &(vtx_layout *){NULL}, NULL, NULL));
}

TEST(each_failed_allocation_is_reported_and_nothing_leaks) {
    const vtx_layout *layout =
        laid_out(STRUCT(a_scalar, F("s", .nested = STRUCT(b_vec3)), F("c", .type = VTX_F32)),
                 VTX_RULES_STD430);
    for (int reorders = 0; reorders < 2; reorders++) {
        vtx_layout *result = NULL;
        for (size_t refused = 1; !result; refused++) {
            allocation_counts counts = {.fail_at = refused};
            const vtx_allocator allocator = counting_allocator(&counts);
            error.status = VTX_OK;
            if (reorders)
                vtx_layout_create_reordered(layout, &result, &allocator, &error);
            else
                result = vtx_layout_create_like(layout, VTX_RULES_SCALAR, &allocator, &error);
            assert_int_equal(error.status, result ? VTX_OK : VTX_ERROR_MEMORY);
            assert_true(!result || result->stride == (reorders ? 32 : 20));
            vtx_layout_destroy(result);
            assert_int_equal(counts.live, 0);
        }
    }
}

TEST(a_cache_shares_structs_and_survives_failed_allocations) {
    const vtx_layout *outer =
        laid_out(STRUCT(a_scalar, F("s", .nested = STRUCT(a_scalar, F("d", .type = VTX_F64)))),
                 VTX_RULES_STD140);
    bool was_refused = true;
    for (size_t refused = 1; was_refused; refused++) {
        allocation_counts counts = {.fail_at = refused};
        const vtx_allocator allocator = counting_allocator(&counts);
        vtx_layout_cache *cache = vtx_layout_cache_create(&allocator, NULL);
        const vtx_layout *again = vtx_cached_layout_like(cache, outer, VTX_RULES_SCALAR, NULL);
        assert_true(!cache || again->members[1].offset == 8);
        was_refused = counts.requests >= refused;
        if (!was_refused) {
            counts.fail_at = 0;
            assert_ptr_equal(
                vtx_cached_layout_like(cache, outer->members[1].nested, VTX_RULES_SCALAR, NULL),
                again->members[1].nested);
            assert_fails(vtx_cached_layout_like(cache, outer, VTX_RULES_METAL, &error), error,
                         VTX_ERROR_UNSUPPORTED, "s.d: ");
        }
        vtx_layout_cache_destroy(cache);
        assert_int_equal(counts.live, 0);
    }
}

int run_inspect_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_members_under_other_rules),
        cmocka_unit_test(a_layout_follows_the_rules_that_give_it_again),
        cmocka_unit_test(the_likeliest_rules_are_inferred),
        cmocka_unit_test(padding_is_counted_at_every_depth),
        cmocka_unit_test(the_better_order_is_the_best_of_all),
        cmocka_unit_test(a_cache_shares_structs_and_survives_failed_allocations),
        cmocka_unit_test(each_failed_allocation_is_reported_and_nothing_leaks),
    };
    return RUN_NAMED_TESTS("inspect", tests, NULL, NULL);
}
