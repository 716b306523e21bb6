/* The stated limits, and memory. */
#include "suites.h"

#include "core/layout/layout.h"
#include "support/allocator.h"

#include <stdio.h>
#include <stdlib.h>

#define assert_past_limit(desc, rules, ...)                                                        \
    assert_refused((desc), VTX_RULES_##rules, VTX_ERROR_LIMIT, __VA_ARGS__)

typedef struct chain {
    vtx_struct_desc structs[100];
    vtx_field fields[100][2];
} chain;

/* structs[n] has n + 1 levels, and holds the one before it `width` times. */
static const chain *make_chain(size_t width) {
    static chain c;
    for (size_t n = 0; n < VTX_COUNTOF(c.structs); n++) {
        const vtx_struct_desc *nested = n ? &c.structs[n - 1] : NULL;
        c.fields[n][0] =
            (vtx_field){.name = "a", .type = n ? VTX_TYPE_NONE : VTX_U8, .nested = nested};
        c.fields[n][1] = c.fields[n][0];
        c.fields[n][1].name = "b";
        c.structs[n] = (vtx_struct_desc){"S", c.fields[n], width, 0};
    }
    return &c;
}

TEST(cycles) {
    vtx_struct_desc first = {0};
    const vtx_struct_desc *second = STRUCT(F("v", .type = VTX_F32), F("back", .nested = &first));
    first = *STRUCT(F("next", .nested = second));
    assert_refused(&first, VTX_RULES_STD430, VTX_ERROR_ARGUMENT, "next.back:", "cycle");
    assert_refused(STRUCT(F("x", .nested = second)), VTX_RULES_STD430, VTX_ERROR_ARGUMENT,
                   "x.back.next:", "cycle");
}

TEST(nesting) {
    const chain *c = make_chain(1);
    const vtx_layout *deepest = laid_out(&c->structs[63], VTX_RULES_STD430);
    assert_int_equal(deepest->size, 1);
    assert_true(vtx_layout_match(deepest, deepest, NULL));
    assert_past_limit(&c->structs[64], STD430, "a.a: structs are nested more than 64");
    assert_past_limit(&c->structs[99], STD430, "64");
    /* The second use of a struct is deeper than the first. */
    assert_past_limit(STRUCT(F("x", .nested = &c->structs[62]), F("y", .nested = &c->structs[63])),
                      STD430, "y.a:", "64");
}

TEST(a_struct_that_doubles) {
    const chain *c = make_chain(2);
    assert_past_limit(&c->structs[49], STD430, "1048576");
    /* 2 + 4 + ... + 2^19 members: two short of the limit. */
    const vtx_struct_desc *most = &c->structs[18];
    assert_int_equal(
        laid_out(STRUCT(F("x", .nested = most), F("y", .type = VTX_U8)), VTX_RULES_STD430)->size,
        (1 << 19) + 1);
    assert_past_limit(
        STRUCT(F("x", .nested = most), F("y", .type = VTX_U8), F("z", .type = VTX_U8)), STD430,
        "x:", "1048576");
    const vtx_struct_desc too_many = {NULL, most->fields, VTX_MAX_MEMBERS + 1, 0};
    assert_past_limit(&too_many, STD430, "1048577");
}

TEST(sizes_that_overflow) {
    const uint32_t most = VTX_MAX_RECORD_SIZE;
    assert_int_equal(
        laid_out(STRUCT(F("x", .type = VTX_U8, .array = {most})), VTX_RULES_STD430)->stride, most);
    assert_past_limit(STRUCT(F("x", .type = VTX_U8, .array = {most + 1})), STD430,
                      "x:", "2147483648", "2147483647");
    assert_past_limit(STRUCT(F("x", .type = VTX_VEC4F, .array = {1U << 28})), STD430, "4294967296");
    assert_past_limit(STRUCT(F("x", .type = VTX_U8, .array = {65536, 65536, 65536, 65536})), SCALAR,
                      "x:");
    assert_past_limit(STRUCT(F("x", .type = VTX_F32, .array = {VTX_RUNTIME_SIZED, most})), STD430,
                      "x: array_stride");
    assert_past_limit(STRUCT(F("x", .type = VTX_U8, .array = {most}), F("y", .type = VTX_U8)),
                      STD430, "y:");
    assert_past_limit(STRUCT(F("x", .type = VTX_F32), F("y", .type = VTX_U8, .array = {most - 4})),
                      STD430, "stride 2147483648");
    assert_past_limit(STRUCT(F("x", .type = VTX_VEC4F, .offset = UINT32_MAX - 15)), STD430,
                      "x: offset");
    assert_past_limit(STRUCT(F("x", .type = VTX_U8, .offset = UINT32_MAX, .align = 2)), STD430,
                      "4294967296");
    assert_past_limit(STRUCT(F("x", .type = VTX_F32, .offset = 4, .size = UINT32_MAX)), STD430,
                      "x:");
    assert_past_limit(STRUCT(F("x", .type = VTX_F32, .align = most + 1)), STD430, "2147483648");
    assert_past_limit(STRUCT(F("x", .type = VTX_MAT4X4F, .matrix_stride = most)), EXPLICIT, "x:");
    assert_past_limit(STRIDED(UINT32_MAX, F("x", .type = VTX_U8)), EXPLICIT, "stride 4294967295");
}

TEST(name_lengths) {
    char name[VTX_MAX_NAME_LENGTH + 2] = {0};
    memset(name, 'n', VTX_MAX_NAME_LENGTH + 1);
    vtx_struct_desc desc = *STRUCT(F(name + 1, .type = VTX_F32));
    desc.name = name + 1;
    const vtx_layout *layout = laid_out(&desc, VTX_RULES_STD140);
    assert_string_equal(member_at(layout, name + 1).name, layout->name);
    desc.name = name;
    assert_past_limit(&desc, STD140, "struct's name", "1024");
    assert_past_limit(STRUCT(F(name, .type = VTX_F32)), STD140, "field 0", "1024");
}

TEST(a_layout_is_one_small_allocation) {
    allocation_counts counts = {0};
    const vtx_allocator allocator = counting_allocator(&counts);
    const vtx_struct_desc *doubled = &make_chain(2)->structs[9];
    vtx_layout *layout = vtx_layout_create(STRUCT(F("x", .nested = doubled, .array = {1000000})),
                                           VTX_RULES_STD430, &allocator, NULL);
    assert_non_null(layout);
    assert_int_equal(counts.requests, 1);
    assert_in_range(counts.live_bytes, 1, 4096);
    const vtx_member *halves = layout->members[0].nested->members;
    assert_ptr_equal(halves[0].nested, halves[1].nested);
    vtx_layout *clone = vtx_layout_clone(layout, &allocator, NULL);
    assert_int_equal(counts.requests, 2);
    assert_in_range(counts.live_bytes, 1, 8192);
    vtx_layout_destroy(layout);
    vtx_layout_destroy(clone);
    assert_null(
        vtx_layout_create(STRUCT(F("x", .type = VTX_F64)), VTX_RULES_METAL, &allocator, NULL));
    assert_int_equal(counts.live, 0);
}

static void *allocate_from_arena(void *arena, size_t size) {
    return size <= 1024 ? arena : NULL;
}

TEST(an_arena_needs_no_release) {
    max_align_t arena[1024 / sizeof(max_align_t)];
    const vtx_allocator allocator = {allocate_from_arena, NULL, arena};
    vtx_layout *layout =
        vtx_layout_create(STRUCT(F("x", .type = VTX_F32)), VTX_RULES_TIGHT, &allocator, NULL);
    assert_in_range((uintptr_t)layout - (uintptr_t)arena, 0, sizeof arena);
    vtx_layout_destroy(layout);
}

TEST(a_layout_needs_nothing_it_was_made_from) {
    char name[] = "name";
    vtx_field field = F(name, .type = VTX_VEC2F);
    const vtx_struct_desc inner = {name, &field, 1, 0};
    vtx_layout *layout = vtx_layout_create(
        STRUCT(F("a", .type = VTX_F32), F(name, .nested = &inner)), VTX_RULES_STD430, NULL, NULL);
    memset(name, 0, sizeof name);
    memset(&field, 0, sizeof field);
    vtx_layout *whole = vtx_layout_clone(layout, NULL, NULL);
    vtx_layout *part = vtx_layout_clone(layout->members[1].nested, NULL, NULL);
    assert_ptr_not_equal(whole->members[1].nested, layout->members[1].nested);
    assert_ptr_not_equal(whole->members[1].name, layout->members[1].name);
    assert_ptr_not_equal(part->name, layout->members[1].nested->name);
    vtx_layout_destroy(layout);
    assert_int_equal(member_at(whole, "name.name").offset, 8);
    vtx_layout_destroy(whole);
    assert_string_equal(part->name, "name");
    assert_int_equal(member_at(part, "name").type, VTX_VEC2F);
    vtx_layout_destroy(part);
}

TEST(borrowed_structs_count_toward_the_limits) {
    const vtx_struct_desc *holder = STRUCT(F("a", .type = VTX_U8), F("x", .type = VTX_TYPE_NONE));
    vtx_layout *inner =
        vtx_layout_create(STRUCT(F("v", .type = VTX_VEC4F)), VTX_RULES_STD430, NULL, NULL);
    const vtx_layout *nested[] = {NULL, inner};
    vtx_layout *over = vtx_layout_create_over(holder, nested, VTX_RULES_STD430, NULL, NULL);
    assert_ptr_equal(over->members[1].nested, inner);
    vtx_layout *clone = vtx_layout_clone(over, NULL, NULL);
    vtx_layout_destroy(over);
    vtx_layout_destroy(inner);
    assert_int_equal(member_at(clone, "x.v").offset, 16);
    vtx_layout_destroy(clone);

    vtx_error error;
#define CREATE() vtx_layout_create_over(holder, nested, VTX_RULES_STD430, NULL, &error)
    nested[1] = laid_out(&make_chain(1)->structs[63], VTX_RULES_STD430);
    assert_fails(CREATE(), error, VTX_ERROR_LIMIT, "x:", "64");
    nested[1] = laid_out(STRUCT(F("y", .nested = &make_chain(2)->structs[18])), VTX_RULES_STD430);
    assert_fails(CREATE(), error, VTX_ERROR_LIMIT, "x:", "1048576");
    nested[1] =
        laid_out(STRUCT(F("v", .type = VTX_F32, .array = {VTX_RUNTIME_SIZED})), VTX_RULES_STD430);
    assert_fails(CREATE(), error, VTX_ERROR_ARGUMENT, "x:", "runtime-sized");
#undef CREATE
}

enum {
    MANY = 1000
};

/* So many distinct structs that the table of them has to grow twice. */
static const vtx_struct_desc *many_structs(void) {
    static const vtx_field leaf = F("v", .type = VTX_F32);
    static vtx_struct_desc structs[MANY];
    static vtx_field fields[MANY];
    static char names[MANY][8];
    static const vtx_struct_desc root = {NULL, fields, MANY, 0};
    for (unsigned i = 0; i < MANY; i++) {
        snprintf(names[i], sizeof names[i], "s%u", i);
        structs[i] = (vtx_struct_desc){names[i], &leaf, 1, 0};
        fields[i] = (vtx_field){.name = names[i], .nested = &structs[i]};
    }
    return &root;
}

/* Clones `original`, or creates the layout if that is NULL. */
static void fail_each_allocation(const vtx_layout *original) {
    allocation_counts counts = {0};
    const vtx_allocator allocator = counting_allocator(&counts);
    vtx_layout *layout = NULL;
    while (!layout) {
        counts = (allocation_counts){.fail_at = counts.fail_at + 1};
        vtx_error error = {0};
        layout = original ? vtx_layout_clone(original, &allocator, &error)
                          : vtx_layout_create(many_structs(), VTX_RULES_STD430, &allocator, &error);
        assert_int_equal(error.status, layout ? VTX_OK : VTX_ERROR_MEMORY);
        assert_int_equal(counts.live, layout ? 1 : 0);
    }
    assert_in_range(counts.requests, 3, counts.fail_at - 1);
    assert_int_equal(member_at(layout, "s999.v").offset, 3996);
    assert_string_equal(member_at(layout, "s17").nested->name, "s17");
    vtx_layout_destroy(layout);
    assert_int_equal(counts.live, 0);
}

TEST(each_allocation_fails_in_turn) {
    fail_each_allocation(NULL);
    fail_each_allocation(laid_out(many_structs(), VTX_RULES_STD430));
}

/* "Ez" and "FY" hash alike, and so does any string of them: all the names share one bucket. */
TEST(names_that_collide_at_falling_offsets) {
    enum {
        BITS = 10,
        COUNT = 1 << BITS
    };
    static char names[COUNT][2 * BITS + 1];
    static vtx_field fields[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        for (size_t bit = 0; bit < BITS; bit++)
            memcpy(&names[i][2 * bit], i >> bit & 1 ? "Ez" : "FY", 2);
        fields[i] = (vtx_field){.name = names[i], .type = VTX_U8, .offset = COUNT - 1 - i};
    }
    const vtx_struct_desc desc = {NULL, fields, COUNT, 0};
    const vtx_layout *layout = laid_out(&desc, VTX_RULES_EXPLICIT);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(member_at(layout, names[i]).offset, COUNT - 1 - i);
        assert_int_equal(vtx_member_by_offset(layout, i)->offset, i);
    }
    fields[700].name = names[3];
    assert_refused(&desc, VTX_RULES_EXPLICIT, VTX_ERROR_ARGUMENT, names[3], "duplicate");
}

int run_limit_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cycles),
        cmocka_unit_test(nesting),
        cmocka_unit_test(a_struct_that_doubles),
        cmocka_unit_test(sizes_that_overflow),
        cmocka_unit_test(name_lengths),
        cmocka_unit_test(a_layout_is_one_small_allocation),
        cmocka_unit_test(an_arena_needs_no_release),
        cmocka_unit_test(a_layout_needs_nothing_it_was_made_from),
        cmocka_unit_test(borrowed_structs_count_toward_the_limits),
        cmocka_unit_test(each_allocation_fails_in_turn),
        cmocka_unit_test(names_that_collide_at_falling_offsets),
    };
    return RUN_NAMED_TESTS("limits", tests, NULL, NULL);
}
